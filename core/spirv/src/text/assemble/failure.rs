//! Why an instruction cannot be assembled, and how that is worded.

use spvlab_diagnostics::{Diagnostic, Span};

use crate::nearest::nearest;
use crate::text::lexer::Token;

/// A message quotes at most this many characters of the source.
const MAX_QUOTED: usize = 60;

pub(super) enum Failure {
    Error(Box<Diagnostic>),
    /// Follows from an earlier error, so it is not worth a message.
    Consequence,
}

pub(super) fn error<T>(span: Span, message: impl Into<String>) -> Result<T, Failure> {
    Err(Failure::Error(Box::new(Diagnostic::error(span, message))))
}

pub(super) fn quoted(text: &str) -> String {
    let shown: String = text.lines().next().unwrap_or_default().chars().take(MAX_QUOTED).collect();
    format!("`{shown}{}`", if shown.len() < text.len() { "…" } else { "" })
}

pub(super) fn expected<T>(what: &str, token: Token<'_>) -> Result<T, Failure> {
    let found = if token.text.is_empty() { "the end of the text".to_owned() } else { quoted(token.text) };
    error(token.span(), format!("expected {what}, found {found}"))
}

pub(super) fn unknown<T>(
    what: &str,
    token: Token<'_>,
    known: &mut dyn Iterator<Item = &str>,
) -> Result<T, Failure> {
    let hint = nearest(token.text, known).map(|name| format!("; did you mean `{name}`?"));
    error(token.span(), format!("unknown {what} {}{}", quoted(token.text), hint.unwrap_or_default()))
}
