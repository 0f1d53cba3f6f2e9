//! The assembler, then the disassembler, validator, diff, linker and interpreter.
#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use spvlab_spirv::text::{AssembleOptions, assemble};

fuzz_target!(|data: &[u8]| {
    let options = AssembleOptions { preserve_numeric_ids: data.len() % 2 == 0, version: None };
    let (module, diagnostics) = assemble(&String::from_utf8_lossy(data), options);
    if !diagnostics.iter().any(|found| found.is_error()) {
        spvlab_fuzz::exercise(&module);
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    spvlab_fuzz::mutate_text(data, size, max_size, seed)
});
