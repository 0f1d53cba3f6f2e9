//! The process's heap, tuned for a run of a few milliseconds.

mod huge_pages;
mod small_blocks;

pub use huge_pages::prepare_for;

#[global_allocator]
static ALLOCATOR: small_blocks::SmallBlocks = small_blocks::SmallBlocks;
