//! The branches between a function's blocks, which count from its first.

use std::cell::OnceCell;

use spvlab_graph::{Dominators, Graph};

/// Unoptimised code seldom needs more than the edges, so the rest is made when it is asked for.
pub(super) struct Branches {
    node_count: usize,
    /// In the order of their sources.
    edges: Vec<(u32, u32)>,
    graph: OnceCell<Graph>,
    tree: OnceCell<Dominators>,
}

impl Branches {
    pub fn new(node_count: usize, edges: Vec<(u32, u32)>) -> Self {
        Self { node_count, edges, graph: OnceCell::new(), tree: OnceCell::new() }
    }

    pub fn graph(&self) -> &Graph {
        self.graph.get_or_init(|| Graph::from_edges(self.node_count, &self.edges))
    }

    #[inline]
    pub fn tree(&self) -> &Dominators {
        self.tree.get_or_init(|| Dominators::new(self.graph(), 0))
    }

    /// If forward edges alone reach every block, each comes after all that dominate it.
    pub fn is_reached_forwards(&self) -> bool {
        let mut is_reached = vec![false; self.node_count];
        is_reached[0] = true;
        for &(from, to) in self.edges.iter().filter(|(from, to)| from < to) {
            is_reached[to as usize] |= is_reached[from as usize];
        }
        !is_reached.contains(&false)
    }
}
