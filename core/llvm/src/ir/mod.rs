//! The IR: interned names, types and constants, and function bodies as arenas of instructions.

mod attributes;
mod body;
mod constants;
mod convention;
mod details;
mod forms;
mod ids;
mod instruction;
mod metadata;
mod module;
mod names;
mod types;

pub use attributes::*;
pub use body::*;
pub use constants::*;
pub use convention::*;
pub use details::*;
pub use forms::*;
pub use ids::*;
pub use instruction::*;
pub use metadata::*;
pub use module::*;
pub use names::*;
pub use types::*;
