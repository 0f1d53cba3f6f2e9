//! Spans, origins and diagnostics shared by spvlab's crates.

mod diagnostic;
mod lines;
mod origin;
mod render;
mod span;

pub use diagnostic::{Diagnostic, Label, Severity, has_errors};
pub use lines::{LineIndex, SourceFile};
pub use origin::{Origin, Reason, Reasons};
pub use render::{FileSpan, MAX_RENDERED, render};
pub use span::Span;
