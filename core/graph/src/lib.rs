//! Orders, dominators and reachability in directed graphs, without recursion.
//!
//! ```
//! use spvlab_graph::{Components, Dominators, Graph};
//!
//! // 0 branches to 1 and 2, which join in 3, which loops on itself.
//! let graph = Graph::from_edges(4, &[(0, 1), (0, 2), (1, 3), (2, 3), (3, 3)]);
//! assert_eq!(graph.reverse_post_order(0), [0, 1, 2, 3]);
//! assert_eq!(Dominators::new(&graph, 0).idom(3), Some(0));
//! assert!(Components::new(&graph).is_on_cycle(3));
//!
//! let post_dominators = Dominators::new(&graph.reversed(), 3);
//! assert!(post_dominators.dominates(3, 0));
//! ```

mod components;
mod dominators;
mod graph;
mod reach;

pub use components::Components;
pub use dominators::Dominators;
pub use graph::Graph;
pub use reach::reached_targets;

/// Stands for a missing node in the tables of this crate.
const NONE: u32 = u32::MAX;
