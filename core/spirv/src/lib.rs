//! A SPIR-V reader, assembler, disassembler, validator, linker and diff.

pub mod binary;
pub mod diff;
mod draft;
pub mod grammar;
mod id;
mod inst;
mod layout;
pub mod link;
pub mod mangling;
mod module;
pub mod names;
mod nearest;
mod operands;
pub mod requirements;
mod stream;
pub mod text;
pub mod types;
pub mod validate;

pub use draft::{Draft, EntryPoint};
pub use id::{Id, InstIndex, Version};
pub use inst::{Inst, LiteralString};
pub use module::{MAX_ID_BOUND, Module, NumberType};
pub use operands::{Operand, Operands};
pub use rspirv::spirv as spv;
pub use stream::{MAX_INSTRUCTION_WORDS, Stream, encode_string};
