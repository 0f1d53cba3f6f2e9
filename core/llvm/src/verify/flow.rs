//! Control flow: terminators, phis, and that each value is computed on every path to its uses.

use std::cell::OnceCell;

use spvlab_diagnostics::{Diagnostic, Span};
use spvlab_graph::{Dominators, Graph};

use super::constants::ADDRESS_OF_INTRINSIC;
use super::{Verifier, ensure};
use crate::ir::{BlockId, Body, EntityRef, Inst, InstId, Opcode, Value};
use crate::print::name_to_string;

/// Most uses are in the defining block or of a value from the entry block, and need no analysis.
pub struct Flow<'a> {
    body: &'a Body,
    entry: BlockId,
    /// By the index of the instruction: its block, once the walk has passed it.
    passed: Vec<Option<BlockId>>,
    /// The same for all instructions.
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
    pub fn of(body: &'a Body) -> Self {
        let (homes, incoming, graph, dominators) = Default::default();
        let passed = vec![None; body.insts.len()];
        Self { body, entry: body.order[0], passed, homes, incoming, graph, dominators }
    }

    fn graph(&self) -> &Graph {
        self.graph.get_or_init(|| self.body.graph())
    }

    #[inline(always)]
    pub fn pass(&mut self, inst: InstId, block: BlockId) {
        self.passed[inst.index()] = Some(block);
    }

    fn home(&self, inst: InstId) -> Option<BlockId> {
        let find_all = || {
            let mut homes = vec![None; self.passed.len()];
            for &block in &self.body.order {
                self.body.blocks[block].insts.iter().for_each(|inst| homes[inst.index()] = Some(block));
            }
            homes
        };
        self.passed[inst.index()].or_else(|| self.homes.get_or_init(find_all)[inst.index()])
    }

    /// Whether `value` can be used at this point of the walk, or at the end of `block` if `is_on_edge`.
    #[inline(always)]
    fn reaches(&self, value: InstId, block: BlockId, is_on_edge: bool) -> bool {
        let home = self.passed[value.index()];
        home == Some(block) || home == Some(self.entry) || self.reaches_by_dominance(value, block, is_on_edge)
    }

    /// Code that never runs may use anything.
    #[inline(never)]
    fn reaches_by_dominance(&self, value: InstId, block: BlockId, is_on_edge: bool) -> bool {
        let Some(home) = self.home(value) else { return false };
        let tree = || self.dominators.get_or_init(|| Dominators::new(self.graph(), node(self.entry)));
        (if home == block { is_on_edge } else { tree().dominates(node(home), node(block)) })
            || !tree().is_reachable(node(block))
    }
}

impl Verifier<'_> {
    /// Checks the phis that open the block, and counts them.
    pub(super) fn enter_block(&mut self, flow: &mut Flow, block: BlockId) -> usize {
        let (body, insts) = (flow.body, &flow.body.blocks[block].insts);
        let phis = insts.iter().take_while(|&&inst| matches!(body[inst].op, Opcode::Phi)).count();
        for &phi in &insts[..phis] {
            self.phi(flow, block, phi);
        }
        let span = body.blocks[block].origin.span;
        self.report(span, ensure(phis < insts.len(), "this block has no terminator"));
        phis
    }

    /// Checks an instruction that follows its block's phis.
    #[inline(always)]
    pub(super) fn in_flow(
        &mut self,
        flow: &Flow,
        block: BlockId,
        id: InstId,
        inst: &Inst,
        is_last: bool,
        operands: &[Value],
    ) {
        let span = inst.origin.span;
        if matches!(inst.op, Opcode::Phi) {
            return self.report(span, ensure(false, "a `phi` must come before all else in its block"));
        }
        self.report(
            span,
            ensure(inst.op.is_terminator() == is_last, "a block must have one terminator, at its end"),
        );
        let operands = match (inst.op, operands) {
            (Opcode::Call(_) | Opcode::Invoke(_) | Opcode::CallBr(_), [Value::Const(_), rest @ ..]) => rest,
            _ => operands,
        };
        for &operand in operands {
            self.operand(flow, id, operand, block, false);
        }
    }

    #[inline(always)]
    fn operand(&mut self, flow: &Flow, user: InstId, operand: Value, block: BlockId, is_on_edge: bool) {
        match operand {
            Value::Inst(value) if flow.reaches(value, block, is_on_edge) => {}
            Value::Const(constant) if !self.is_intrinsic[constant.index()] => {}
            _ => self.other_operand(flow, user, operand),
        }
    }

    #[inline(never)]
    fn other_operand(&mut self, flow: &Flow, user: InstId, operand: Value) {
        let body = flow.body;
        match operand {
            Value::Inst(value) => self.not_dominated(body, value, user),
            Value::Block(target) if target == flow.entry && body[user].op.is_terminator() => {
                self.report(
                    body[user].origin.span,
                    ensure(false, "nothing can branch to a function's first block"),
                );
            }
            Value::Const(_) => {
                self.report(body[user].origin.span, ensure(false, ADDRESS_OF_INTRINSIC));
            }
            _ => {}
        }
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
            self.operand(flow, phi, pair[0], from, true);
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
