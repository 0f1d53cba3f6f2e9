//! The stages that are not connected yet.

use spvlab_diagnostics::Diagnostic;
use spvlab_spirv::{InstIndex, Module};
pub use spvlab_translate::translate;


pub fn diff(left: &Module, right: &Module) -> String {
    if left.words() == right.words() { "" } else { "the diff is not connected yet\n" }.to_owned()
}

#[allow(dead_code)]
pub mod link {
    use super::*;
    #[derive(Default)]
    pub struct Options {
        pub create_library: bool,
        pub allow_partial_linkage: bool,
        pub strict: bool,
        pub use_highest_version: bool,
        pub allow_pointer_mismatch: bool,
    }
    #[derive(Clone, Copy)]
    pub struct Place {
        pub unit: u16,
        pub inst: InstIndex,
    }
    pub struct Symbol {
        pub name: String,
        pub exports: Vec<Place>,
        pub imports: Vec<Place>,
    }
    pub struct Linked {
        pub module: Option<Module>,
        pub diagnostics: Vec<Diagnostic<Place>>,
        pub symbols: Vec<Symbol>,
    }
    pub fn link(_: &[&Module], _: &Options) -> Linked {
        let error =
            Diagnostic::error(Place { unit: 0, inst: InstIndex(0) }, "the linker is not connected yet");
        Linked { module: None, diagnostics: vec![error], symbols: Vec::new() }
    }
}
