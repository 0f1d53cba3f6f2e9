//! Gives each block its place in the nest of constructs, and each edge its way there.

use smallvec::SmallVec;
use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{Body, Module};

use super::live_out::loops_to_leave_at_top;
use super::loops::{Flow, Loops};

/// Nodes are numbered in the order of the tree: a block, its arms, its joins, the end of the loop
/// that it heads, and that loop's exits. Every edge but a back edge leads to a greater number.
#[derive(Clone, Default)]
pub struct Node {
    /// The blocks that only this one branches to.
    arms: SmallVec<[u32; 2]>,
    /// The blocks where paths from this one meet, in order.
    pub joins: SmallVec<[u32; 2]>,
    pub heads: Option<Box<Loop>>,
    is_arm: bool,
    pub number: u32,
    last_number: u32,
    /// The greatest number that is reached from here on without a break or a continue.
    reach: u32,
    /// Whether some path must pass over this block and its subtree.
    pub is_guarded: bool,
}

#[derive(Clone, Default)]
pub struct Loop {
    /// A break goes round once more, and a test of its destination then ends the loop.
    pub leaves_at_top: bool,
    /// The number that stands for going round again.
    pub end_number: u32,
    /// The blocks where paths out of the loop go on, in order.
    pub exits: Vec<u32>,
    /// As a node's reach, for the breaks that stay in the enclosing loop; 0 if there is none.
    pub reach: u32,
    pub breaks_outer: bool,
    pub continues_outer: bool,
}

impl Node {
    pub fn size(&self) -> u32 {
        self.last_number - self.number
    }

    /// Whether some path runs off the end of the subtree.
    pub fn falls_through(&self) -> bool {
        self.reach > self.last_number
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// Straight to the target, which is laid out here.
    Arm,
    /// To the innermost loop's continue target.
    Continue,
    /// Out of the innermost loop, and on to this number.
    Break(u32),
    /// Through the merge blocks that follow, up to this number.
    Fall(u32),
}

pub struct Tree {
    flow: Flow,
    pub loops: Loops,
    nodes: Vec<Node>,
    /// For each number, the greatest one up to it that is guarded.
    last_guard: Vec<u32>,
}

impl std::ops::Index<u32> for Tree {
    type Output = Node;

    fn index(&self, node: u32) -> &Node {
        &self.nodes[node as usize]
    }
}

impl Tree {
    pub fn new(module: &Module, body: &Body) -> Result<Self, Diagnostic> {
        let flow = Flow::new(body);
        let loops = Loops::new(module, body, &flow)?;
        let nodes = vec![Node::default(); flow.graph.node_count()];
        let mut tree = Self { flow, loops, nodes, last_guard: Vec::new() };
        tree.place(module, body);
        let order = tree.number();
        tree.follow_edges();
        tree.find_guards(&order);
        Ok(tree)
    }

    pub fn nodes(&self) -> &[u32] {
        &self.flow.order
    }

    pub fn entry(&self) -> u32 {
        self.flow.order[0]
    }

    pub fn latches(&self, header: u32) -> impl Iterator<Item = u32> + '_ {
        self.flow.latches(header)
    }

    pub fn loop_of(&self, header: u32) -> Option<&Loop> {
        self[header].heads.as_deref()
    }

    fn loop_mut(&mut self, header: u32) -> &mut Loop {
        self.nodes[header as usize].heads.get_or_insert_default()
    }

    fn place(&mut self, module: &Module, body: &Body) {
        let leaves_at_top = loops_to_leave_at_top(module, body, &self.flow, &self.loops);
        for position in 1..self.flow.order.len() {
            let node = self.flow.order[position];
            let Some(dominator) = self.flow.dominators.idom(node) else { continue };
            if self.loops.is_header(node) {
                self.loop_mut(node).leaves_at_top = leaves_at_top[node as usize];
            }
            match self.loops.left_between(dominator, node).last() {
                Some(left) => self.loop_mut(left).exits.push(node),
                None if self.flow.has_one_source(node) => {
                    self.nodes[node as usize].is_arm = true;
                    self.nodes[dominator as usize].arms.push(node);
                }
                None => self.nodes[dominator as usize].joins.push(node),
            }
        }
    }

    /// Gives the nodes by ascending number.
    fn number(&mut self) -> Vec<u32> {
        enum Visit {
            Enter(u32),
            EndLoop(u32),
            Leave(u32),
        }
        let mut order = Vec::with_capacity(self.flow.order.len());
        let mut pending = vec![Visit::Enter(self.entry())];
        let mut number = 0;
        while let Some(visit) = pending.pop() {
            match visit {
                Visit::Enter(node) => {
                    number += 1;
                    self.nodes[node as usize].number = number;
                    order.push(node);
                    pending.push(Visit::Leave(node));
                    if let Some(headed) = self.loop_of(node) {
                        pending.extend(headed.exits.iter().rev().map(|&exit| Visit::Enter(exit)));
                        pending.push(Visit::EndLoop(node));
                    }
                    pending.extend(
                        self[node]
                            .arms
                            .iter()
                            .chain(&self[node].joins)
                            .rev()
                            .map(|&child| Visit::Enter(child)),
                    );
                }
                Visit::EndLoop(header) => {
                    number += 1;
                    self.loop_mut(header).end_number = number;
                }
                Visit::Leave(node) => self.nodes[node as usize].last_number = number,
            }
        }
        self.last_guard = vec![0; number as usize + 1];
        order
    }

    pub fn way(&self, from: u32, to: u32) -> Way {
        let round = self.loop_of(to).filter(|_| self.flow.is_back_edge(from, to));
        match round {
            _ if self.loops.left_between(from, to).next().is_some() => {
                Way::Break(round.map_or(self[to].number, |round| round.end_number))
            }
            Some(_) => Way::Continue,
            None if self[to].is_arm => Way::Arm,
            None => Way::Fall(self[to].number),
        }
    }

    /// The number that must be recorded before going this way from `node`.
    pub fn record(&self, node: u32, way: Way) -> Option<u32> {
        match way {
            Way::Break(number) => Some(number),
            Way::Continue => {
                let innermost = self.loop_of(self.loops.innermost(node)?)?;
                innermost.leaves_at_top.then_some(innermost.end_number)
            }
            Way::Fall(number) if self.last_guard[number as usize] > self[node].number => Some(number),
            _ => None,
        }
    }

    fn follow_edges(&mut self) {
        for position in 0..self.flow.order.len() {
            let from = self.flow.order[position];
            for edge in 0..self.flow.graph.successors(from).len() {
                let to = self.flow.graph.successors(from)[edge];
                match self.way(from, to) {
                    Way::Fall(number) => self.nodes[from as usize].reach = self[from].reach.max(number),
                    Way::Break(number) => self.note_break(from, to, number),
                    Way::Arm | Way::Continue => {}
                }
            }
        }
    }

    fn note_break(&mut self, from: u32, to: u32, number: u32) {
        let goes_round = self.flow.is_back_edge(from, to);
        let left: SmallVec<[u32; 4]> = self.loops.left_between(from, to).collect();
        let Some((&outermost, inner)) = left.split_last() else { return };
        inner.iter().for_each(|&header| self.loop_mut(header).breaks_outer = true);
        let outermost = self.loop_mut(outermost);
        if goes_round {
            outermost.continues_outer = true;
        } else {
            outermost.reach = outermost.reach.max(number);
        }
    }

    fn find_guards(&mut self, order: &[u32]) {
        for &node in order.iter().rev() {
            let reach =
                self[node].arms.iter().fold(self[node].reach, |reach, &arm| reach.max(self[arm].reach));
            let mut reach = self.guard(&self[node].joins.clone(), reach);
            if let Some(headed) = self.loop_of(node) {
                reach = self.guard(&headed.exits.clone(), headed.reach);
            }
            self.nodes[node as usize].reach = reach;
        }
        for number in 1..self.last_guard.len() {
            self.last_guard[number] = self.last_guard[number].max(self.last_guard[number - 1]);
        }
    }

    /// Guards those in `sequence` that something before them reaches past. Gives the whole reach.
    fn guard(&mut self, sequence: &[u32], mut reach: u32) -> u32 {
        for &node in sequence {
            let node = &mut self.nodes[node as usize];
            node.is_guarded = reach > node.number;
            if node.is_guarded {
                self.last_guard[node.number as usize] = node.number;
            }
            reach = reach.max(node.reach);
        }
        reach
    }
}
