//! Wording syntax errors, and finding the line at which to go on after one.

use spvlab_diagnostics::{Diagnostic, Span};

use super::{Failed, Parser};
use crate::ir::{Name, TypeId};
use crate::print::{name_to_string, type_to_string};

const FOUND: &str = ", found ";

/// The closest of `known`, if `word` looks like a slip for it.
pub fn closest<'k>(word: &str, known: impl IntoIterator<Item = &'k str>) -> Option<&'k str> {
    let distances = known.into_iter().filter(|known| known.len().abs_diff(word.len()) <= 2);
    let (distance, best) = distances.map(|known| (strsim::osa_distance(word, known), known)).min()?;
    (distance <= 1 + word.len() / 6).then_some(best)
}

impl Parser<'_> {
    /// Roughly the next token, for messages.
    pub(super) fn next_span(&self) -> Span {
        const LONGEST: usize = 40;
        let start = self.position.min(self.text.len());
        let after_first = self.text.ceil_char_boundary(start + 1);
        let end = match self.next {
            b'%' | b'@' | b'!' | b'#' => self.name_end(after_first),
            _ => self.name_end(start).max(after_first),
        };
        Span::new(start, end.min(start + LONGEST))
    }

    #[cold]
    pub(super) fn expected(&mut self, what: &str) -> Failed {
        let error = self.unexpected(what);
        self.report(error)
    }

    /// As [`Self::expected`], with a suggestion if the next word is nearly one of `known`.
    #[cold]
    pub(super) fn expected_one_of(&mut self, what: &str, known: &[&[&str]]) -> Failed {
        let mut error = self.unexpected(what);
        let suggestion = closest(self.word(), known.iter().copied().flatten().copied());
        error.notes.extend(
            suggestion.filter(|&word| word != self.word()).map(|word| format!("did you mean `{word}`?")),
        );
        self.report(error)
    }

    fn unexpected(&self, what: &str) -> Diagnostic {
        let span = self.next_span();
        let found = match self.text[span.range()].chars().next() {
            None => "the end of the text".to_owned(),
            Some(first) if !first.is_ascii_graphic() => format!("the character U+{:04X}", u32::from(first)),
            Some(_) => format!("`{}`", &self.text[span.range()]),
        };
        Diagnostic::error(span, format!("expected {what}{FOUND}{found}"))
    }

    pub(super) fn show_type(&self, ty: TypeId) -> String {
        type_to_string(&self.module, ty)
    }

    pub(super) fn show_name(&self, sigil: char, name: Name) -> String {
        name_to_string(&self.module, sigil, name)
    }

    #[cold]
    pub(super) fn redefined(&mut self, sigil: char, name: Name, span: Span, first: Span) -> Failed {
        let message = format!("`{}` is defined twice", self.show_name(sigil, name));
        self.report(Diagnostic::error(span, message).with_label(first, "first defined here"))
    }

    /// Moves from a statement that failed to the next line at which `can_resume`.
    ///
    /// White space has no meaning, so a line that was cut short fails only in a later one. Its
    /// error, the one after `earlier_errors`, is moved back to where the missing part belongs.
    #[cold]
    pub(super) fn recover(&mut self, start: usize, earlier_errors: usize, can_resume: fn(&Self) -> bool) {
        self.position = start;
        let statement_end = loop {
            let line_end = self.line_end(self.position);
            let line = &self.text[self.position..line_end];
            let code = if line.contains('"') { line } else { line.split(';').next().unwrap_or(line) };
            let code_end = self.position + code.trim_end().len();
            self.advance_to(line_end);
            if self.at_end() || can_resume(self) {
                break code_end;
            }
        };
        if let Some(error) = self.errors.get_mut(earlier_errors)
            && error.place.start as usize >= self.position
        {
            let message = match error.message.split_once(FOUND) {
                Some((expected, _)) if error.place.start as usize == self.position => {
                    format!("{expected}{FOUND}the end of the line")
                }
                _ => "this line ends too early".to_owned(),
            };
            *error = Diagnostic::error(Span::new(statement_end, statement_end), message);
        }
    }

    /// If `name =` stands at the cursor, the text after it.
    fn after_assignment(&self) -> Option<&str> {
        let start = self.position + 1;
        let end = match self.text.get(start..)?.strip_prefix('"') {
            Some(rest) => start + rest.find(['"', '\n'])? + 2,
            None => self.name_end(start),
        };
        self.text[end..].trim_start_matches([' ', '\t']).strip_prefix('=').map(str::trim_start)
    }

    /// Whether what stands at the cursor can only be outside a function.
    pub(super) fn at_entity(&self) -> bool {
        match self.next {
            b'@' | b'!' | b'$' | b'^' => self.after_assignment().is_some(),
            b'%' => self.after_assignment().is_some_and(|rest| rest.starts_with("type")),
            _ => {
                ["define", "declare", "attributes", "source_filename", "module", "target"]
                    .iter()
                    .any(|word| self.at_word(word))
                    && !self.text[self.position..].starts_with("target(")
            }
        }
    }

    /// Whether the cursor is at anything but a further line of a `switch`, `invoke` or the like.
    pub(super) fn at_statement(&self) -> bool {
        match self.next {
            b'}' | b'#' | b'"' => true,
            b'%' => self.after_assignment().is_some(),
            b'a'..=b'z' if !self.at_label() => {
                !self.at_type_word()
                    && !matches!(self.word(), "to" | "unwind" | "cleanup" | "catch" | "filter")
            }
            _ => self.at_label() || self.at_entity(),
        }
    }
}
