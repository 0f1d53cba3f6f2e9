//! Control flow: terminators, phis, and that each value is computed on every path to its uses.

use std::cell::OnceCell;

use spvlab_diagnostics::{Diagnostic, Span};
use spvlab_graph::{Dominators, Graph};

use super::{Verifier, ensure};
use crate::ir::{BlockId, Body, EntityRef, Inst, InstId, Opcode, Value};
use crate::print::name_to_string;

/// The mark of what the entry block computes.
const ALWAYS: u32 = u32::MAX;

/// Most uses are in the defining block or of a value from the entry block, and need no analysis.
struct Flow<'a> {
    body: &'a Body,
    entry: BlockId,
    /// By the index of the instruction: the number of the last block that is known to be able to use it.
    marks: Vec<u32>,
    /// The block that the walk is in, and its number from 1.
    block: BlockId,
    number: u32,
    /// By the index of the instruction.
    homes: OnceCell<Vec<Option<BlockId>>>,
    /// By the index of the block: its edges that the phi at hand has yet to match, and its value.
    incoming: Vec<(u32, Option<Value>)>,
    graph: OnceCell<Graph>,
    dominators: OnceCell<Dominators>,
}

fn node(block: BlockId) -> u32 {
    block.index() as u32
}

impl<'a> Flow<'a> {
    fn of(body: &'a Body) -> Self {
        let (entry, (homes, incoming, graph, dominators)) = (body.order[0], Default::default());
        let marks = vec![0; body.insts.len()];
        Self { body, entry, marks, block: entry, number: 0, homes, incoming, graph, dominators }
    }

    fn graph(&self) -> &Graph {
        self.graph.get_or_init(|| self.body.graph())
    }

    /// What the block's instructions get.
    fn mark(&self) -> u32 {
        if self.number == 1 { ALWAYS } else { self.number }
    }

    /// Passes `insts` up to a phi, a terminator or a use that is not known to be sound, and gives the rest.
    #[inline(never)]
    fn pass_plain<'i>(&mut self, mut insts: &'i [InstId]) -> &'i [InstId] {
        let (body, number, mark, marks) = (self.body, self.number, self.mark(), &mut self.marks[..]);
        while let [id, rest @ ..] = insts {
            let inst = &body[*id];
            let is_known =
                |operand: &Value| !matches!(operand, Value::Inst(it) if marks[it.index()] < number);
            if matches!(inst.op, Opcode::Phi)
                || inst.op.is_terminator()
                || !body.operands(*id).iter().all(is_known)
            {
                break;
            }
            marks[id.index()] = mark;
            insts = rest;
        }
        insts
    }

    fn homes(&self) -> Vec<Option<BlockId>> {
        let mut homes = vec![None; self.body.insts.len()];
        for &block in &self.body.order {
            self.body.blocks[block].insts.iter().for_each(|inst| homes[inst.index()] = Some(block));
        }
        homes
    }

    /// Whether `value` can be used at the start of `block`, or at its end. Code that never runs may use anything.
    fn reaches(&self, value: InstId, block: BlockId, is_at_end: bool) -> bool {
        let Some(home) = self.homes.get_or_init(|| self.homes())[value.index()] else { return false };
        let tree = || self.dominators.get_or_init(|| Dominators::new(self.graph(), node(self.entry)));
        (if home == block { is_at_end } else { tree().dominates(node(home), node(block)) })
            || !tree().is_reachable(node(block))
    }
}

impl Verifier<'_> {
    #[inline(never)]
    pub(super) fn flow(&mut self, body: &Body) {
        let flow = &mut Flow::of(body);
        for &block in &body.order {
            (flow.block, flow.number) = (block, flow.number + 1);
            let mut insts = &body.blocks[block].insts[..];
            while let [phi, rest @ ..] = insts
                && matches!(body[*phi].op, Opcode::Phi)
            {
                self.phi(flow, block, *phi);
                (flow.marks[phi.index()], insts) = (flow.mark(), rest);
            }
            let Some((&last, mut insts)) = insts.split_last() else {
                self.report(body.blocks[block].origin.span, ensure(false, "this block has no terminator"));
                continue;
            };
            while let [next, rest @ ..] = flow.pass_plain(insts) {
                self.in_flow(flow, *next, false);
                insts = rest;
            }
            self.in_flow(flow, last, true);
        }
    }

    /// Checks an instruction that follows its block's phis.
    #[inline(always)]
    fn in_flow(&mut self, flow: &mut Flow, user: InstId, is_last: bool) {
        let body = flow.body;
        let Inst { op, origin, .. } = &body[user];
        if matches!(op, Opcode::Phi) {
            flow.marks[user.index()] = flow.mark();
            return self.report(origin.span, ensure(false, "a `phi` must come before all else in its block"));
        }
        let is_ended_well = op.is_terminator() == is_last;
        self.report(origin.span, ensure(is_ended_well, "a block must have one terminator, at its end"));
        for &operand in body.operands(user) {
            match operand {
                Value::Inst(value) if flow.marks[value.index()] >= flow.number => {}
                Value::Inst(value) if flow.reaches(value, flow.block, false) => {
                    flow.marks[value.index()] = flow.number;
                }
                Value::Inst(value) => self.not_dominated(body, value, user),
                Value::Block(target) if target == flow.entry && op.is_terminator() => {
                    self.report(origin.span, ensure(false, "nothing can branch to a function's first block"));
                }
                _ => {}
            }
        }
        flow.marks[user.index()] = flow.mark();
    }

    fn has_pointed_at(&self, span: Span) -> bool {
        self.errors.iter().any(|error| error.labels.first().is_some_and(|label| label.place == span))
    }

    #[cold]
    fn not_dominated(&mut self, body: &Body, value: InstId, user: InstId) {
        let (definition, span) = (body[value].origin.span, body[user].origin.span);
        if self.has_given_up() || self.has_pointed_at(definition) {
            return;
        }
        let name = name_to_string(self.module, '%', body[value].name);
        let error = Diagnostic::error(span, format!("`{name}` can be used here before it is computed"));
        self.push(error.with_label(definition, "this definition does not dominate the use"));
    }

    fn phi(&mut self, flow: &mut Flow, block: BlockId, phi: InstId) {
        if self.has_given_up() {
            return;
        }
        let (body, mut incoming) = (flow.body, std::mem::take(&mut flow.incoming));
        let (operands, predecessors) = (body.operands(phi), flow.graph().predecessors(node(block)));
        incoming.resize(body.blocks.len(), (0, None));
        predecessors.iter().for_each(|&from| incoming[from as usize].0 += 1);
        let mut fault = None;
        for pair in operands.chunks_exact(2) {
            let Value::Block(from) = pair[1] else { continue };
            let (edges, value) = &mut incoming[from.index()];
            if *edges == 0 {
                let what = if value.is_some() {
                    "has more values than edges from"
                } else {
                    "has a value but no edge from"
                };
                fault = fault.or(Some((what, from)));
                continue;
            }
            *edges -= 1;
            if *value.get_or_insert(pair[0]) != pair[0] {
                fault = fault.or(Some(("has two different values for", from)));
            }
            if let Value::Inst(value) = pair[0]
                && flow.marks[value.index()] != ALWAYS
                && !flow.reaches(value, from, true)
            {
                self.not_dominated(body, value, phi);
            }
        }
        for &from in predecessors {
            if std::mem::take(&mut incoming[from as usize]).0 > 0 {
                fault = fault.or(Some(("has no value for an edge from", BlockId::new(from as usize))));
            }
        }
        flow.incoming = incoming;
        if let Some((what, from)) = fault {
            self.faulty_phi(body, phi, what, from);
        }
    }

    /// A wrong edge upsets every phi of its target, and only the first is reported.
    #[cold]
    fn faulty_phi(&mut self, body: &Body, phi: InstId, what: &str, from: BlockId) {
        let message =
            format!("this `phi` {what} `{}`", name_to_string(self.module, '%', body.blocks[from].name));
        let exit = body.terminator(from).map_or(body.blocks[from].origin.span, |last| body[last].origin.span);
        if !self.has_pointed_at(exit) {
            self.push(
                Diagnostic::error(body[phi].origin.span, message).with_label(exit, "that block ends here"),
            );
        }
    }
}
