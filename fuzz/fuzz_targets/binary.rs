//! The binary reader, then the disassembler, validator, diff, linker and interpreter.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| spvlab_fuzz::exercise(&spvlab_spirv::binary::read(data).0));
