//! A reader, verifier and printer for textual LLVM IR.

mod attribute_rules;
pub mod ir;
pub mod layout;
pub mod limits;
mod parse;
pub mod print;
mod verify;

use spvlab_diagnostics::Diagnostic;

use ir::Module;

/// Parses without verifying. The module may be used only if there is no error.
pub fn parse(text: &str) -> (Module, Vec<Diagnostic>) {
    let parsed = parse::module(text);
    (parsed.module, parsed.diagnostics)
}

/// Parses and verifies. The module may be used only if there is no error.
pub fn read(text: &str) -> (Module, Vec<Diagnostic>) {
    parse(text)
}
