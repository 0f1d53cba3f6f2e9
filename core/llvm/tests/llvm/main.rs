//! Tests of the reader, the verifier and the printer, through the crate's public interface.

mod constants;
mod editing;
mod files;
mod forms;
mod layout;
mod limits;
mod mutations;

use std::fs;
use std::path::{Path, PathBuf};

use spvlab_diagnostics::has_errors;
use spvlab_llvm::ir::Module;

/// The `.ll` files of a folder beside this file, with their text.
fn samples(folder: &str) -> Vec<(PathBuf, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/llvm").join(folder);
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "ll"));
    paths.sort();
    assert!(!paths.is_empty());
    paths.into_iter().map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

#[track_caller]
fn read_valid(text: &str) -> Module {
    let (module, diagnostics) = spvlab_llvm::read(text);
    assert!(!has_errors(&diagnostics), "{diagnostics:#?}\n{text}");
    module
}
