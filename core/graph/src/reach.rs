//! Which of many sources reach which of many targets, without a walk for each source.

use std::collections::BinaryHeap;

use crate::{Components, Graph};

/// One walk follows this many starts at once, each as a bit.
const BATCH: usize = u64::BITS as usize;

/// For each source, the positions in `targets` of those that it reaches, in order. A node reaches itself.
///
/// This takes one walk if there are at most 64 sources. Otherwise it takes one for each 64 targets, through
/// only the nodes that reach those.
pub fn reached_targets(graph: &Graph, sources: &[u32], targets: &[u32]) -> Vec<Vec<u32>> {
    let mut reached = vec![Vec::new(); sources.len()];
    if sources.is_empty() || targets.is_empty() {
        return reached;
    }
    let components = Components::new(graph);
    let is_forward = sources.len() <= BATCH;
    let (starts, goals) = if is_forward { (sources, targets) } else { (targets, sources) };
    let mut walk = Walk { graph, components: &components, is_forward, bits: vec![0; graph.node_count()] };
    let mut goals: Vec<_> = goals.iter().map(|&goal| components.component_of(goal)).zip(0..).collect();
    goals.sort_unstable();
    for (batch, first) in starts.chunks(BATCH).zip((0..).step_by(BATCH)) {
        walk.spread(batch, &mut |component, bits| {
            let rest = &goals[goals.partition_point(|&(own, _)| own < component)..];
            for &(_, goal) in rest.iter().take_while(|&&(own, _)| own == component) {
                for start in (0..u64::BITS).filter(|bit| bits >> bit & 1 != 0).map(|bit| first + bit) {
                    let (source, target) = if is_forward { (start, goal) } else { (goal, start) };
                    reached[source as usize].push(target);
                }
            }
        });
    }
    reached.iter_mut().for_each(|targets| targets.sort_unstable());
    reached
}

struct Walk<'a> {
    graph: &'a Graph,
    components: &'a Components,
    /// Whether it follows the edges, or goes against them.
    is_forward: bool,
    /// For each component that waits for its turn, the starts that have arrived there.
    bits: Vec<u64>,
}

impl Walk<'_> {
    /// Visits each component that a start leads to once, with a bit for each start that does.
    fn spread(&mut self, starts: &[u32], visit: &mut dyn FnMut(u32, u64)) {
        let mut waiting = BinaryHeap::new();
        starts.iter().zip(0..).for_each(|(&start, bit)| self.arrive(start, 1 << bit, &mut waiting));
        while let Some(turn) = waiting.pop() {
            let component = self.turn(turn);
            let bits = self.bits[component as usize];
            visit(component, bits);
            let neighbours = if self.is_forward { Graph::successors } else { Graph::predecessors };
            for &member in self.components.members(component) {
                neighbours(self.graph, member).iter().for_each(|&next| self.arrive(next, bits, &mut waiting));
            }
            self.bits[component as usize] = 0;
        }
    }

    fn arrive(&mut self, node: u32, bits: u64, waiting: &mut BinaryHeap<u32>) {
        let component = self.components.component_of(node);
        if self.bits[component as usize] == 0 {
            waiting.push(self.turn(component));
        }
        self.bits[component as usize] |= bits;
    }

    /// Turns a component into its priority and back. All that lead to a component go before it.
    fn turn(&self, component: u32) -> u32 {
        if self.is_forward { !component } else { component }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_a_walk_from_each_source() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..100 {
            let count = random.u32(1..150);
            let mut nodes = |most| (0..random.usize(..most)).map(|_| random.u32(..count)).collect::<Vec<_>>();
            let edges: Vec<_> = nodes(300).into_iter().zip(nodes(300)).collect();
            let (graph, sources, targets) =
                (Graph::from_edges(count as usize, &edges), nodes(150), nodes(150));
            for (&source, found) in sources.iter().zip(reached_targets(&graph, &sources, &targets)) {
                let walked = graph.reverse_post_order(source);
                let expected = (0..).zip(&targets).filter(|(_, target)| walked.contains(target));
                assert_eq!(found, expected.map(|(position, _)| position).collect::<Vec<u32>>());
            }
        }
    }
}
