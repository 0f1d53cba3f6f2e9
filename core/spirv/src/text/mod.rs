//! SPIR-V assembly, in the syntax of SPIRV-Tools.

mod assemble;
mod disassemble;
mod float;
mod ids;
mod lexer;
pub(crate) mod number;

pub use assemble::{AssembleOptions, assemble, assemble_for_output, version_header};
pub use disassemble::{Disassembler, Style, disassemble};
