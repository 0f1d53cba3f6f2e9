//! Orders a kernel's blocks so that a loop's blocks come before those that follow it.
//!
//! The scheduler lets the invocations that are earliest in this order go first, which makes those that have
//! diverged meet again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use spvlab_graph::Graph;

/// Deeper loops are not told apart, as each level takes a walk over all that lies within it.
const MAX_LOOP_DEPTH: u32 = 64;

/// The blocks that block 0 reaches. Each comes after its predecessors, except along an edge back to a loop's
/// head, and of those that could come next it is the one in the most loops.
pub fn block_order(graph: &Graph) -> Vec<u32> {
    let reverse_post_order = graph.reverse_post_order(0);
    let mut rank = vec![u32::MAX; graph.node_count()];
    reverse_post_order.iter().zip(0..).for_each(|(&block, index)| rank[block as usize] = index);
    let depth = loop_depths(graph, &reverse_post_order, &rank);
    let is_forward = |from: u32, to: u32| rank[from as usize] < rank[to as usize];

    let mut unplaced: Vec<_> = (0..graph.node_count() as u32)
        .map(|block| graph.predecessors(block).iter().filter(|&&from| is_forward(from, block)).count())
        .collect();
    let mut order = Vec::with_capacity(reverse_post_order.len());
    let mut ready = BinaryHeap::from([(0, Reverse(0))]);
    while let Some((_, Reverse(block))) = ready.pop() {
        order.push(block);
        for &next in graph.successors(block).iter().filter(|&&next| is_forward(block, next)) {
            unplaced[next as usize] -= 1;
            if unplaced[next as usize] == 0 {
                ready.push((depth[next as usize], Reverse(next)));
            }
        }
    }
    order
}

fn loop_depths(graph: &Graph, reverse_post_order: &[u32], rank: &[u32]) -> Vec<u32> {
    let mut depth = vec![0; graph.node_count()];
    let mut last_head = vec![u32::MAX; graph.node_count()];
    for &head in reverse_post_order {
        if depth[head as usize] >= MAX_LOOP_DEPTH {
            continue;
        }
        let may_be_inside = |block: &u32| (rank[head as usize]..u32::MAX).contains(&rank[*block as usize]);
        let mut pending: Vec<_> = graph.predecessors(head).iter().copied().filter(may_be_inside).collect();
        while let Some(block) = pending.pop() {
            if std::mem::replace(&mut last_head[block as usize], head) != head {
                depth[block as usize] += 1;
                pending.extend(graph.predecessors(block).iter().copied().filter(may_be_inside));
            }
        }
    }
    depth
}
