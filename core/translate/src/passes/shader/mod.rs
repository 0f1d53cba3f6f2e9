//! The passes that only Vulkan needs: shaders have no addresses, no handles in memory and no
//! unstructured branches.

mod atomics;
mod bindings;
mod bundles;
pub mod calls;
mod constant_buffers;
mod discards;
mod editing;
mod inline;
mod linkage;
mod memory;
mod pointers;
pub mod resources;
mod runtime_calls;
pub mod shape;
mod structure;
mod unused;

use super::Pass;

pub use discards::can_demote;
pub use linkage::{names_library, stage_of};

/// Runs before the common passes, on blocks that are reachable and follow their dominators.
pub const EARLY: &[Pass] = &[
    bundles::RESOURCE_TOKENS,
    runtime_calls::RUNTIME_CALLS,
    crate::intrinsics::ON_POINTERS,
    constant_buffers::CONSTANT_BUFFERS,
    inline::INLINE,
    memory::LOCALISE_HANDLES,
    memory::PROMOTE,
    bindings::BINDINGS,
    pointers::CHAINS,
    pointers::CHOICES,
    atomics::ATOMICS,
    pointers::COPIES,
    pointers::TEXELS,
    pointers::LOGICAL,
    unused::UNUSED_GLOBALS,
];

/// Runs after the common passes.
pub const LATE: &[Pass] = &[discards::DISCARDS, structure::SINGLE_ENTRY_LOOPS, structure::STRUCTURE];
