//! A reader, verifier and printer for textual LLVM IR.
//!
//! ```
//! let (module, diagnostics) = spvlab_llvm::read("define i32 @same(i32 %x) { ret i32 %x }");
//! assert!(diagnostics.is_empty());
//! assert!(spvlab_llvm::print::module(&module).contains("\n  ret i32 %x\n"));
//!
//! let (_, diagnostics) = spvlab_llvm::read("define i32 @broken() { ret i32 %absent }");
//! assert!(diagnostics[0].message.contains("%absent"));
//! ```

mod attribute_rules;
pub mod intrinsic;
pub mod ir;
pub mod layout;
pub mod limits;
mod parse;
pub mod print;
mod verify;

use spvlab_diagnostics::{Diagnostic, Severity, Span, has_errors};

use ir::Module;
use limits::MAX_ERRORS;
use verify::Extent;

/// Parses and verifies. The module may be used only if there is no error.
pub fn read(text: &str) -> (Module, Vec<Diagnostic>) {
    let parse::Parsed { module, mut diagnostics, is_outline_sound } = parse::module(text);
    if is_outline_sound {
        let extent = if has_errors(&diagnostics) { Extent::Instructions } else { Extent::Everything };
        let found = verify::module(&module, extent);
        // The uses of a faulty instruction's result disagree with it only because it is faulty.
        let is_faulty = |span: Span| found.iter().any(|error| error.is_error() && error.place == span);
        diagnostics.retain(|error| {
            !is_faulty(error.place) && !error.labels.iter().any(|label| is_faulty(label.place))
        });
        diagnostics.extend(found);
    }
    diagnostics.sort_by_key(|diagnostic| (diagnostic.severity, diagnostic.place));
    let has_stopped = diagnostics.get(MAX_ERRORS - 1).is_some_and(Diagnostic::is_error);
    diagnostics.dedup_by_key(|diagnostic| (diagnostic.severity, diagnostic.place.start));
    if has_stopped {
        diagnostics.truncate(MAX_ERRORS);
        let message = format!("reading stopped at the limit of {MAX_ERRORS} errors");
        diagnostics.push(Diagnostic::new(Severity::Note, diagnostics[diagnostics.len() - 1].place, message));
    }
    (module, diagnostics)
}

/// Checks a module as [`read`] does, such as one that a pass has edited.
pub fn verify(module: &Module) -> Vec<Diagnostic> {
    verify::module(module, Extent::Everything)
}
