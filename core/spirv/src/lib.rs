//! A SPIR-V reader, assembler, disassembler, validator, linker and diff.
//!
//! A [`Module`] comes from [`binary::read`], [`text::assemble`] or [`link::link`]. To write one, fill
//! a [`Draft`] and pass it to [`requirements::finish`].
//!
//! ```
//! use spvlab_spirv::{diff, link, text, validate};
//!
//! let unit = |linkage: &str| {
//!     let source = format!(
//!         "OpCapability Addresses  OpCapability Linkage  OpCapability Kernel
//!          OpMemoryModel Physical64 OpenCL
//!          OpDecorate %count LinkageAttributes \"count\" {linkage}
//!          %u32 = OpTypeInt 32 0
//!          %pointer = OpTypePointer CrossWorkgroup %u32
//!          %count = OpVariable %pointer CrossWorkgroup"
//!     );
//!     let (module, errors) = text::assemble(&source, text::AssembleOptions::default());
//!     assert!(errors.is_empty());
//!     module
//! };
//! let (user, owner) = (unit("Import"), unit("Export"));
//!
//! let linked = link::link(&[&user, &owner], &link::Options::default()).module.unwrap();
//! assert!(validate::validate(&linked, None).is_empty());
//! assert!(diff::diff(&linked, &owner).is_empty());
//! ```

pub mod binary;
pub mod decorations;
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
