//! The loops of a reducible graph. A loop is known by its header.

use rustc_hash::FxHashMap;
use spvlab_diagnostics::Diagnostic;
use spvlab_graph::{Dominators, Graph};
use spvlab_llvm::ir::{BlockId, Body, EntityRef, Module, Value};

use super::{MAX_NESTING, too_deep};
use crate::passes::shader::calls::{callee_name, convergence_token, is_convergent};

pub struct Flow {
    pub graph: Graph,
    pub dominators: Dominators,
    /// Reverse post-order.
    pub order: Vec<u32>,
}

impl Flow {
    pub fn new(body: &Body) -> Self {
        let (graph, entry) = (body.graph(), body.order[0].index() as u32);
        Self { dominators: Dominators::new(&graph, entry), order: graph.reverse_post_order(entry), graph }
    }

    pub fn is_back_edge(&self, from: u32, to: u32) -> bool {
        self.dominators.dominates(to, from)
    }

    pub fn latches(&self, header: u32) -> impl Iterator<Item = u32> + '_ {
        self.graph.predecessors(header).iter().copied().filter(move |&from| self.is_back_edge(from, header))
    }

    /// Whether all edges to `node`, back edges aside, leave one block.
    pub fn has_one_source(&self, node: u32) -> bool {
        let sources = self.graph.predecessors(node).iter().filter(|&&from| !self.is_back_edge(from, node));
        sources.copied().all(|from| Some(from) == self.dominators.idom(node))
    }

    fn is_latch(&self, node: u32) -> bool {
        self.graph.successors(node).iter().any(|&to| self.is_back_edge(node, to))
    }
}

pub struct Loops {
    /// For each node; a header is in its own loop.
    innermost: Vec<Option<u32>>,
    /// For each header.
    parent: Vec<Option<u32>>,
    depth: Vec<u32>,
}

impl Loops {
    pub fn new(module: &Module, body: &Body, flow: &Flow) -> Result<Self, Diagnostic> {
        let count = flow.graph.node_count();
        let mut loops =
            Self { innermost: vec![None; count], parent: vec![None; count], depth: vec![0; count] };
        let bound = Graph::from_edges(count, &token_uses(module, body));
        let mut outermost: Vec<u32> = (0..count as u32).collect();
        let mut pending = Vec::new();
        for &header in flow.order.iter().rev() {
            pending.extend(flow.latches(header));
            if pending.is_empty() {
                continue;
            }
            pending.extend(
                bound.successors(header).iter().filter(|&&user| flow.dominators.dominates(header, user)),
            );
            loops.innermost[header as usize] = Some(header);
            while let Some(node) = pending.pop() {
                let node = representative(&mut outermost, node);
                if node != header {
                    outermost[node as usize] = header;
                    let place = if loops.is_header(node) { &mut loops.parent } else { &mut loops.innermost };
                    place[node as usize] = Some(header);
                    pending.extend(flow.graph.predecessors(node));
                }
            }
        }
        loops.measure_depths(body, flow)?;
        loops.adopt_short_exits(module, body, flow);
        Ok(loops)
    }

    fn measure_depths(&mut self, body: &Body, flow: &Flow) -> Result<(), Diagnostic> {
        for &header in flow.order.iter().filter(|&&node| self.innermost[node as usize] == Some(node)) {
            self.depth[header as usize] =
                self.parent[header as usize].map_or(0, |outer| self.depth[outer as usize]) + 1;
            if self.depth[header as usize] > MAX_NESTING {
                return Err(too_deep(body.blocks[BlockId::new(header as usize)].origin.span));
            }
        }
        Ok(())
    }

    /// The loops that hold `from` but not `to`, innermost first.
    pub fn left_between(&self, from: u32, to: u32) -> impl Iterator<Item = u32> + '_ {
        let mut holding_target = self.innermost(to);
        std::iter::successors(self.innermost(from), |&header| self.around(header)).take_while(
            move |&header| {
                while let Some(deeper) =
                    holding_target.filter(|&other| self.depth[other as usize] > self.depth[header as usize])
                {
                    holding_target = self.around(deeper);
                }
                holding_target != Some(header)
            },
        )
    }

    pub fn is_header(&self, node: u32) -> bool {
        self.innermost[node as usize] == Some(node)
    }

    pub fn innermost(&self, node: u32) -> Option<u32> {
        self.innermost[node as usize]
    }

    /// The loop around `node`, or around the loop that it heads.
    pub fn around(&self, node: u32) -> Option<u32> {
        if self.is_header(node) { self.parent[node as usize] } else { self.innermost(node) }
    }

    /// A lone block on a side way out of a loop, as in `if (found) { ...; break; }`, stays inside it.
    /// The loop then ends in one place, and needs no record of the way that was taken.
    fn adopt_short_exits(&mut self, module: &Module, body: &Body, flow: &Flow) {
        let is_main_way = |loops: &Self, node: u32| loops.is_header(node) || flow.is_latch(node);
        let mut has_main_exit = vec![false; self.innermost.len()];
        for &node in flow.order.iter().filter(|&&node| is_main_way(self, node)) {
            if let Some(header) = self.innermost(node) {
                has_main_exit[header as usize] |=
                    flow.graph.successors(node).iter().any(|&to| self.leaves(header, to));
            }
        }
        for &node in &flow.order {
            if let Some(source) = flow.dominators.idom(node)
                && let Some(header) = self.innermost(source)
                && has_main_exit[header as usize]
                && self.innermost(node) != Some(header)
                && !is_main_way(self, source)
                && !is_main_way(self, node)
                && flow.has_one_source(node)
                && flow.dominators.children(node).is_empty()
                && !has_convergent_call(module, body, node)
            {
                self.innermost[node as usize] = Some(header);
            }
        }
    }

    /// Whether an edge to `target` from a block directly in this loop leaves it.
    fn leaves(&self, header: u32, target: u32) -> bool {
        target != header && self.around(target) != Some(header)
    }
}

/// Union-find, with path halving.
fn representative(links: &mut [u32], mut node: u32) -> u32 {
    while links[node as usize] != node {
        links[node as usize] = links[links[node as usize] as usize];
        node = links[node as usize];
    }
    node
}

fn has_convergent_call(module: &Module, body: &Body, node: u32) -> bool {
    body.blocks[BlockId::new(node as usize)].insts.iter().any(|&inst| is_convergent(module, body, inst))
}

/// Pairs each block that makes a loop's token with the blocks that use it. A call that is bound
/// to an iteration runs within the loop, even on a path that leaves it.
fn token_uses(module: &Module, body: &Body) -> Vec<(u32, u32)> {
    let mut makers = FxHashMap::default();
    let mut uses = Vec::new();
    for &block in &body.order {
        for &inst in &body.blocks[block].insts {
            let Some(token) = convergence_token(module, body, inst) else { continue };
            uses.extend(makers.get(&token).map(|&maker| (maker, block.index() as u32)));
            if callee_name(module, body, inst) == "llvm.experimental.convergence.loop" {
                makers.insert(Value::Inst(inst), block.index() as u32);
            }
        }
    }
    uses
}
