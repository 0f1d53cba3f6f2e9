//! Orders and dominators of directed graphs, without recursion.

mod components;
mod dominators;
mod graph;

pub use components::Components;
pub use dominators::Dominators;
pub use graph::Graph;

/// Stands for a missing node in the tables of this crate.
const NONE: u32 = u32::MAX;
