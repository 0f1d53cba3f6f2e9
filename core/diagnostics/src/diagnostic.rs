//! Errors as data, rendered last.

use crate::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    Error,
    Warning,
    Note,
}

/// A related place and what to see there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label<P = Span> {
    pub place: P,
    pub message: String,
}

/// One finding. Each stage names places in its own terms `P` (a span, an instruction, an
/// instruction of one of several modules), and the workspace maps them to lines of files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic<P = Span> {
    pub severity: Severity,
    /// One line, in lower case, without a full stop.
    pub message: String,
    pub place: P,
    pub labels: Vec<Label<P>>,
    pub notes: Vec<String>,
    /// A command-line flag that makes the finding go away, such as `--spirv-ext=+SPV_KHR_bfloat16`.
    pub flag: Option<String>,
}

impl<P> Diagnostic<P> {
    pub fn new(severity: Severity, place: P, message: impl Into<String>) -> Self {
        Self { severity, message: message.into(), place, labels: Vec::new(), notes: Vec::new(), flag: None }
    }

    pub fn error(place: P, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, place, message)
    }

    pub fn warning(place: P, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, place, message)
    }

    #[must_use]
    pub fn with_label(mut self, place: P, message: impl Into<String>) -> Self {
        self.labels.push(Label { place, message: message.into() });
        self
    }

    #[must_use]
    pub fn with_note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    #[must_use]
    pub fn with_flag(mut self, flag: impl Into<String>) -> Self {
        self.flag = Some(flag.into());
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub fn map_places<Q>(self, mut map: impl FnMut(P) -> Q) -> Diagnostic<Q> {
        Diagnostic {
            severity: self.severity,
            message: self.message,
            place: map(self.place),
            labels: (self.labels.into_iter())
                .map(|label| Label { place: map(label.place), message: label.message })
                .collect(),
            notes: self.notes,
            flag: self.flag,
        }
    }
}

pub fn has_errors<P>(diagnostics: &[Diagnostic<P>]) -> bool {
    diagnostics.iter().any(Diagnostic::is_error)
}
