//! A directed graph in compact adjacency form, and its depth-first orders.

/// One list of nodes for each node, in a single allocation: the lists' bounds, then their items.
#[derive(Clone, Debug)]
pub(crate) struct Lists(Vec<u32>);

impl Lists {
    /// Groups `(node, item)` pairs by node, and keeps their order within each list.
    pub(crate) fn new(node_count: usize, pairs: impl DoubleEndedIterator<Item = (u32, u32)> + Clone) -> Self {
        let mut table = vec![0; node_count + 1 + pairs.clone().count()];
        let bounds = &mut table[..=node_count];
        for (node, _) in pairs.clone() {
            bounds[node as usize] += 1;
        }
        let mut end = node_count as u32 + 1;
        for bound in bounds {
            end += *bound;
            *bound = end;
        }
        for (node, item) in pairs.rev() {
            table[node as usize] -= 1;
            let slot = table[node as usize] as usize;
            table[slot] = item;
        }
        Self(table)
    }

    #[inline]
    pub(crate) fn of(&self, node: u32) -> &[u32] {
        &self.0[self.0[node as usize] as usize..self.0[node as usize + 1] as usize]
    }
}

/// A directed graph over the nodes `0..node_count`. Edges keep their order, and may repeat.
#[derive(Clone, Debug)]
pub struct Graph {
    node_count: usize,
    successors: Lists,
    predecessors: Lists,
}

impl Graph {
    /// Each edge is `(from, to)`, with both ends below `node_count`.
    pub fn from_edges(node_count: usize, edges: &[(u32, u32)]) -> Self {
        Self {
            node_count,
            successors: Lists::new(node_count, edges.iter().copied()),
            predecessors: Lists::new(node_count, edges.iter().map(|&(from, to)| (to, from))),
        }
    }

    /// Asks `successors` once for each node, in order.
    pub fn from_successors<I: IntoIterator<Item = u32>>(
        node_count: usize,
        mut successors: impl FnMut(u32) -> I,
    ) -> Self {
        let mut edges = Vec::with_capacity(2 * node_count);
        for from in 0..node_count as u32 {
            edges.extend(successors(from).into_iter().map(|to| (from, to)));
        }
        Self::from_edges(node_count, &edges)
    }

    #[inline]
    pub fn node_count(&self) -> usize {
        self.node_count
    }

    #[inline]
    pub fn successors(&self, node: u32) -> &[u32] {
        self.successors.of(node)
    }

    #[inline]
    pub fn predecessors(&self, node: u32) -> &[u32] {
        self.predecessors.of(node)
    }

    /// The same graph with every edge turned round. Its dominators are this graph's post-dominators.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self { node_count: self.node_count, successors: self.predecessors, predecessors: self.successors }
    }

    /// The nodes that `entry` reaches, each before its successors except along back edges.
    /// Where the edges leave a choice, a node's first successor comes first.
    pub fn reverse_post_order(&self, entry: u32) -> Vec<u32> {
        let mut order = Vec::with_capacity(self.node_count);
        self.depth_first(entry, &mut vec![false; self.node_count], |_, _| {}, |node| order.push(node));
        order.reverse();
        order
    }

    /// Walks the nodes not yet `seen` from `root`, last successor first. `enter` gets a node and
    /// its parent in the walk, which for the root is the root itself.
    pub(crate) fn depth_first(
        &self,
        root: u32,
        seen: &mut [bool],
        mut enter: impl FnMut(u32, u32),
        mut leave: impl FnMut(u32),
    ) {
        if std::mem::replace(&mut seen[root as usize], true) {
            return;
        }
        enter(root, root);
        let mut stack = Vec::with_capacity(self.node_count.min(32));
        stack.push((root, self.successors(root).iter()));
        while let Some((node, remaining)) = stack.last_mut() {
            let node = *node;
            if let Some(&next) = remaining.rfind(|&&next| !seen[next as usize]) {
                seen[next as usize] = true;
                enter(next, node);
                stack.push((next, self.successors(next).iter()));
            } else {
                leave(node);
                stack.pop();
            }
        }
    }
}
