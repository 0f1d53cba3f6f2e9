//! Disjoint sets of nodes, each set with at most one type.

use std::ops::Range;

use spvlab_llvm::ir::TypeId;

#[derive(Clone, Copy, Default)]
struct Node {
    /// The parent's index plus one; 0 in a root.
    parent: u32,
    label: Option<TypeId>,
    rank: u8,
    /// The label is a fact, not a guess.
    pinned: bool,
}

/// Union by rank keeps every path logarithmic, so look-ups need not change anything.
#[derive(Default)]
pub(super) struct Classes(Vec<Node>);

impl Classes {
    pub fn new(count: u32) -> Self {
        Self(vec![Node::default(); count as usize])
    }

    /// No other node may be in a set with one of these.
    pub fn forget(&mut self, nodes: Range<u32>) {
        self.0[nodes.start as usize..nodes.end as usize].fill(Node::default());
    }

    pub fn add(&mut self) -> u32 {
        self.0.push(Node::default());
        self.0.len() as u32 - 1
    }

    #[inline]
    fn root(&self, mut node: u32) -> usize {
        while let Some(parent) = self.0[node as usize].parent.checked_sub(1) {
            node = parent;
        }
        node as usize
    }

    #[inline]
    pub fn label(&mut self, node: u32) -> &mut Option<TypeId> {
        let root = self.root(node);
        &mut self.0[root].label
    }

    /// `None` also for a node that does not exist.
    pub fn label_of(&self, node: u32) -> Option<TypeId> {
        self.0.get(node as usize).and_then(|_| self.0[self.root(node)].label)
    }

    pub fn pin(&mut self, node: u32) {
        let root = self.root(node);
        self.0[root].pinned = true;
    }

    #[inline]
    pub fn is_pinned(&self, node: u32) -> bool {
        self.0[self.root(node)].pinned
    }

    /// Sets with different types stay apart.
    pub fn join(&mut self, a: u32, b: u32) {
        let (mut root, mut child) = (self.root(a), self.root(b));
        if root == child || self.0[root].label.zip(self.0[child].label).is_some_and(|(a, b)| a != b) {
            return;
        }
        if self.0[root].rank < self.0[child].rank {
            (root, child) = (child, root);
        }
        let joined = self.0[child];
        self.0[child].parent = root as u32 + 1;
        let root = &mut self.0[root];
        root.rank = root.rank.max(joined.rank + 1);
        root.label = root.label.or(joined.label);
        root.pinned |= joined.pinned;
    }
}
