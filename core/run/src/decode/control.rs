//! Blocks, branches and phis. A phi is a move on each edge that leads to it.

use rustc_hash::FxHashMap;
use spvlab_graph::Graph;
use spvlab_spirv::spv::Op;
use spvlab_spirv::{Id, Inst};

use super::block_order::block_order;
use super::{Decoded, Decoder, refuse};
use crate::machine::{Position, Scope, Step, mask};

struct Block<'m> {
    label: Id,
    /// The last one ends the block.
    insts: Vec<Inst<'m>>,
    /// A switch's default comes first.
    successors: Vec<u32>,
    /// If it heads a construct of a shader: a loop's continue target, and then the merge block.
    ends: Vec<u32>,
}

/// A function while it is decoded. Until it is complete, its jumps hold indices into `targets`.
struct Body<'m> {
    blocks: Vec<Block<'m>>,
    /// The position of each block, and then of each edge that has steps of its own.
    targets: Vec<Option<Position>>,
    /// For a predecessor's label and a block: each phi with the value that it takes.
    moves: FxHashMap<(Id, u32), Vec<(Inst<'m>, Id)>>,
}

fn construct_ends(merge: Inst) -> Vec<Id> {
    match merge.op() {
        Op::LoopMerge => vec![merge.id_arg(1), merge.id_arg(0)],
        Op::SelectionMerge => vec![merge.id_arg(0)],
        _ => Vec::new(),
    }
}

impl<'m> Decoder<'m> {
    fn split_into_blocks(&mut self, first_label: Inst<'m>) -> Decoded<Body<'m>> {
        let (mut blocks, mut moves) = (Vec::<Block>::new(), FxHashMap::<_, Vec<_>>::default());
        for inst in
            self.module.insts_from(first_label.index()).take_while(|inst| inst.op() != Op::FunctionEnd)
        {
            let block = blocks.len().saturating_sub(1);
            match (inst.op(), inst.result_id()) {
                (Op::Label, Some(label)) => {
                    blocks.push(Block { label, insts: Vec::new(), successors: Vec::new(), ends: Vec::new() })
                }
                (Op::Line | Op::NoLine, _) => {}
                (Op::Phi, _) => inst.args().as_chunks().0.iter().for_each(|&[value, from]| {
                    moves.entry((Id(from), block as u32)).or_default().push((inst, Id(value)));
                }),
                _ => blocks[block].insts.push(inst),
            }
        }
        let numbers: FxHashMap<_, _> =
            blocks.iter().zip(0..).map(|(block, number)| (block.label, number)).collect();
        for block in &mut blocks {
            let Some(&terminator) = block.insts.last() else {
                return refuse("a block of this function is empty");
            };
            self.enter(terminator);
            let number = |label| {
                numbers.get(&label).copied().map_or_else(|| refuse(format!("{label} is no block here")), Ok)
            };
            let mut targets = Vec::new();
            terminator.for_each_target(|label| targets.push(number(label)));
            block.successors = targets.into_iter().collect::<Decoded<_>>()?;
            if let ([.., merge, _], true) = (&block.insts[..], self.is_shader) {
                block.ends = construct_ends(*merge).into_iter().map(number).collect::<Decoded<_>>()?;
            }
        }
        Ok(Body { targets: vec![None; blocks.len()], blocks, moves })
    }

    pub fn body(&mut self, first_label: Inst<'m>) -> Decoded {
        let (mut body, start) = (self.split_into_blocks(first_label)?, self.position() as usize);
        let graph = Graph::from_successors(body.blocks.len(), |block| {
            let Block { successors, ends, .. } = &body.blocks[block as usize];
            successors.iter().filter(|next| !ends.contains(next)).chain(ends).copied()
        });
        // A shader says where its invocations meet again, and a block on the way out of a loop comes before that.
        let order = if self.is_shader { graph.reverse_post_order(0) } else { block_order(&graph) };
        for (place, &block) in order.iter().enumerate() {
            body.targets[block as usize] = Some(self.position());
            let insts = std::mem::take(&mut body.blocks[block as usize].insts);
            for (index, &inst) in insts.iter().enumerate() {
                self.enter(inst);
                match index + 1 == insts.len() {
                    true => self.terminator(inst.op(), &mut body, block, order.get(place + 1).copied())?,
                    false => self.instruction(inst.op())?,
                }
            }
        }
        let resolve = |target: &mut Position| *target = body.targets[*target as usize].unwrap_or_default();
        for step in &mut self.program.steps[start..] {
            match step {
                Step::Jump(target) => resolve(target),
                Step::Branch { if_true, if_false, .. } => [if_true, if_false].into_iter().for_each(resolve),
                Step::Switch { default, cases, .. } => {
                    cases.iter_mut().map(|(_, target)| target).chain([default]).for_each(resolve);
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn terminator(&mut self, op: Op, body: &mut Body<'m>, block: u32, next: Option<u32>) -> Decoded {
        match op {
            Op::Branch => self.edge(body, block, body.blocks[block as usize].successors[0], next),
            Op::BranchConditional | Op::Switch => self.fork(op, body, block, next),
            Op::Return => self.leave(),
            Op::ReturnValue => {
                let (to, from) = (self.returned(self.id(0)?)?, self.arg(0)?);
                self.copy(to, from)?;
                self.leave()
            }
            Op::Unreachable => self.act(|context| Err(context.stop("an OpUnreachable is reached"))),
            _ if self.current.name == "OpAbortKHR" => {
                self.act(|context| Err(context.stop("the program aborts")))
            }
            _ => refuse(format!("cannot run a block that ends with {}", self.current.name)),
        }
    }

    /// A block that already has its position is the head of a loop.
    fn waits_on_edge(&self, body: &Body, to: u32) -> bool {
        self.reconverges && body.targets[to as usize].is_some()
    }

    fn fork(&mut self, op: Op, body: &mut Body<'m>, block: u32, next: Option<u32>) -> Decoded {
        let (selector, label) = (self.arg(0)?, body.blocks[block as usize].label);
        let mut edges = FxHashMap::default();
        let mut own_edges = Vec::new();
        let mut targets = body.blocks[block as usize].successors.clone();
        for target in &mut targets {
            if self.waits_on_edge(body, *target) || body.moves.contains_key(&(label, *target)) {
                *target = *edges.entry(*target).or_insert_with(|| {
                    own_edges.push(*target);
                    (body.targets.len() + own_edges.len() - 1) as u32
                });
            }
        }
        self.emit(match op {
            Op::BranchConditional => {
                Step::Branch { condition: selector.first, if_true: targets[0], if_false: targets[1] }
            }
            _ => {
                let words = if selector.width > 32 { 2 } else { 1 };
                let literals = self.current.args[2..].chunks_exact(words + 1).map(|case| {
                    case[..words].iter().rfold(0, |high, &low| high << 32 | u64::from(low))
                        & mask(selector.width)
                });
                let mut cases: Box<[_]> = literals.zip(targets[1..].iter().copied()).collect();
                cases.sort_unstable();
                Step::Switch { selector: selector.first, default: targets[0], cases }
            }
        })?;
        for (index, &to) in own_edges.iter().enumerate() {
            body.targets.push(Some(self.position()));
            self.edge(body, block, to, next.filter(|_| index + 1 == own_edges.len()))?;
        }
        Ok(())
    }

    /// `next` is the block that is decoded next, which needs no jump.
    fn edge(&mut self, body: &Body<'m>, from: u32, to: u32, next: Option<u32>) -> Decoded {
        if let Some(moves) = body.moves.get(&(body.blocks[from as usize].label, to)) {
            self.move_at_once(moves)?;
        }
        if self.waits_on_edge(body, to) {
            self.meet(Scope::SubGroup, false, |_, _| Ok(()))?;
        }
        if next == Some(to) { Ok(()) } else { self.emit(Step::Jump(to)) }
    }

    /// The phis of a block take their values at once, so one that reads an earlier one gets a copy of it.
    fn move_at_once(&mut self, moves: &[(Inst<'m>, Id)]) -> Decoded {
        let mut copies = Vec::new();
        for &(phi, value) in moves {
            let (to, mut from) = (self.operand(phi.result_id().unwrap_or_default())?, self.operand(value)?);
            if (moves[0].0.index()..phi.index()).contains(&self.definition(value)?.index()) {
                let saved = self.temporary_like(from)?;
                self.copy(saved, from)?;
                from = saved;
            }
            copies.push((to, from));
        }
        copies.into_iter().try_for_each(|(to, from)| self.copy(to, from))
    }
}
