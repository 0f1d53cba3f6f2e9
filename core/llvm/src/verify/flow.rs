//! Control flow: terminators, phis, and that each value is computed on every path to its uses.

use std::cell::OnceCell;

use spvlab_diagnostics::{Diagnostic, Span};
use spvlab_graph::{Dominators, Graph};

use super::constants::ADDRESS_OF_INTRINSIC;
use super::{Verifier, ensure};
use crate::ir::{BlockId, Body, EntityRef, Inst, InstId, Opcode, Value};
use crate::print::name_to_string;

#[derive(Clone, Copy)]
struct Place {
    block: BlockId,
    position: u32,
}

/// Most uses are in the defining block or of a value from the entry block, and need no analysis.
pub struct Flow<'a> {
    body: &'a Body,
    entry: BlockId,
    /// By the index of the instruction.
    places: Vec<Option<Place>>,
    /// The last instruction of the block that the walk is in.
    last: Option<InstId>,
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
        let mut places = vec![None; body.insts.len()];
        for &block in &body.order {
            for (&inst, position) in body.blocks[block].insts.iter().zip(0..) {
                places[inst.index()] = Some(Place { block, position });
            }
        }
        let (last, incoming, graph, dominators) = Default::default();
        Self { body, entry: body.order[0], places, last, incoming, graph, dominators }
    }

    fn graph(&self) -> &Graph {
        self.graph.get_or_init(|| self.body.graph())
    }

    #[inline]
    fn reaches(&self, definition: Place, used: Place) -> bool {
        let is_plain = match definition.block == used.block {
            true => definition.position < used.position,
            false => definition.block == self.entry,
        };
        is_plain || self.reaches_by_dominance(definition.block, used.block)
    }

    /// Code that never runs may use anything.
    fn reaches_by_dominance(&self, definition: BlockId, used: BlockId) -> bool {
        let dominators = self.dominators.get_or_init(|| Dominators::new(self.graph(), node(self.entry)));
        (definition != used && dominators.dominates(node(definition), node(used)))
            || !dominators.is_reachable(node(used))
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
        flow.last = insts.last().copied();
        phis
    }

    /// Checks an instruction that follows its block's phis.
    #[inline(always)]
    pub(super) fn in_flow(&mut self, flow: &Flow, id: InstId, inst: &Inst, operands: &[Value]) {
        let span = inst.origin.span;
        if matches!(inst.op, Opcode::Phi) {
            return self.report(span, ensure(false, "a `phi` must come before all else in its block"));
        }
        let is_ended_well = inst.op.is_terminator() == (flow.last == Some(id));
        self.report(span, ensure(is_ended_well, "a block must have one terminator, at its end"));
        let Some(place) = flow.places[id.index()] else { return };
        let is_call = matches!(inst.op, Opcode::Call(_) | Opcode::Invoke(_) | Opcode::CallBr(_));
        let is_direct_call = is_call && matches!(operands[0], Value::Const(_));
        for &operand in &operands[usize::from(is_direct_call)..] {
            self.operand(flow, id, operand, place);
        }
    }

    #[inline(always)]
    fn operand(&mut self, flow: &Flow, user: InstId, operand: Value, used: Place) {
        let body = flow.body;
        match operand {
            Value::Inst(value)
                if !flow.places[value.index()].is_some_and(|place| flow.reaches(place, used)) =>
            {
                self.not_dominated(body, value, user);
            }
            Value::Block(target) if target == flow.entry && body[user].op.is_terminator() => {
                self.report(
                    body[user].origin.span,
                    ensure(false, "nothing can branch to a function's first block"),
                );
            }
            Value::Const(constant) if self.is_intrinsic[constant.index()] => {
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
            self.operand(flow, phi, pair[0], Place { block: from, position: u32::MAX });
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
