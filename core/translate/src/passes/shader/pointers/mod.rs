//! Logical pointers. SPIR-V for Vulkan has no addresses: it names a part of an object by a path
//! through the object's type. So each pointer is read as an object and an offset in bytes, and the
//! offset is turned into a path. An object that is used against its type becomes an array of words.

mod access;
mod address;
mod block_layout;
mod chains;
mod choices;
mod copies;
mod initializers;
mod locate;
mod logical;
mod objects;
mod offset;
mod plan;
mod survey;
mod texels;

pub use address::{Addresses, derives_pointer, member_offset};
pub use chains::CHAINS;
pub use choices::{CHOICES, resolve_choices};
pub use copies::{COPIES, expand_copies};
pub use locate::locate;
pub use logical::LOGICAL;
pub use offset::Offset;
pub use texels::TEXELS;
