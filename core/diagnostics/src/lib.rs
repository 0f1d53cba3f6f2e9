//! Spans, origins and diagnostics shared by spvlab's crates.

mod diagnostic;
mod origin;
mod span;

pub use diagnostic::{Diagnostic, Label, Severity, has_errors};
pub use origin::{Origin, Reason, Reasons};
pub use span::Span;
