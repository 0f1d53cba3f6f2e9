//! Strongly connected components, by Kosaraju's two walks.

use crate::graph::Lists;
use crate::{Graph, NONE};

/// The strongly connected components of a whole graph, numbered so that no edge leads to a lower
/// number: in a call graph, callers come before their callees.
#[derive(Clone, Debug)]
pub struct Components {
    component_of: Vec<u32>,
    members: Lists,
    cyclic: Vec<bool>,
}

impl Components {
    pub fn new(graph: &Graph) -> Self {
        let node_count = graph.node_count();
        let mut finished = Vec::with_capacity(node_count);
        let mut seen = vec![false; node_count];
        for root in (0..node_count as u32).rev() {
            graph.depth_first(root, &mut seen, |_, _| {}, |node| finished.push(node));
        }

        let mut component_of = vec![NONE; node_count];
        let mut cyclic = Vec::new();
        let mut pending = Vec::new();
        for &root in finished.iter().rev() {
            if component_of[root as usize] != NONE {
                continue;
            }
            let component = cyclic.len() as u32;
            let mut has_cycle = false;
            component_of[root as usize] = component;
            pending.push(root);
            while let Some(node) = pending.pop() {
                for &before in graph.predecessors(node) {
                    if component_of[before as usize] == NONE {
                        component_of[before as usize] = component;
                        pending.push(before);
                    }
                    has_cycle |= component_of[before as usize] == component;
                }
            }
            cyclic.push(has_cycle);
        }

        let pairs = finished.iter().rev().map(|&node| (component_of[node as usize], node));
        Self { members: Lists::new(cyclic.len(), pairs), component_of, cyclic }
    }

    #[inline]
    pub fn count(&self) -> u32 {
        self.cyclic.len() as u32
    }

    #[inline]
    pub fn component_of(&self, node: u32) -> u32 {
        self.component_of[node as usize]
    }

    #[inline]
    pub fn members(&self, component: u32) -> &[u32] {
        self.members.of(component)
    }

    /// Whether some path leads from `node` back to itself.
    #[inline]
    pub fn is_on_cycle(&self, node: u32) -> bool {
        self.cyclic[self.component_of(node) as usize]
    }
}
