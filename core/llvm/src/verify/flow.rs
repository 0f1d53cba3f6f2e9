//! Control flow: terminators, phis, and that each value is computed on every path to its uses.

use std::cell::OnceCell;

use spvlab_diagnostics::{Diagnostic, Span};
use spvlab_graph::{Dominators, Graph};

use super::constants::ADDRESS_OF_INTRINSIC;
use super::{Verifier, ensure};
use crate::ir::{BlockId, Body, EntityRef, InstId, Opcode, Value};

use crate::print::name_to_string;

#[derive(Default)]
pub struct Buffers {
    /// By the index of the instruction.
    places: Vec<Option<Place>>,
    /// By the index of the block: its edges that the phi at hand has yet to match, and its value.
    incoming: Vec<(u32, Option<Value>)>,
}

#[derive(Clone, Copy)]
struct Place {
    block: BlockId,
    position: u32,
}

/// Most uses are in the defining block or of a value from the entry block, and need no analysis.
struct Analysis<'a> {
    body: &'a Body,
    entry: BlockId,
    graph: OnceCell<Graph>,
    dominators: OnceCell<Dominators>,
}

fn node(block: BlockId) -> u32 {
    block.index() as u32
}

impl Analysis<'_> {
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
    #[inline(never)]
    pub(super) fn flow(&mut self, body: &Body) {
        let mut buffers = std::mem::take(&mut self.flow);
        buffers.places.clear();
        buffers.places.resize(body.insts.len(), None);
        for &block in &body.order {
            for (&inst, position) in body.blocks[block].insts.iter().zip(0..) {
                buffers.places[inst.index()] = Some(Place { block, position });
            }
        }
        let analysis =
            Analysis { body, entry: body.order[0], graph: OnceCell::new(), dominators: OnceCell::new() };
        for &block in &body.order {
            self.block(&analysis, &mut buffers, block);
        }
        self.flow = buffers;
    }

    fn block(&mut self, analysis: &Analysis, buffers: &mut Buffers, block: BlockId) {
        let body = analysis.body;
        let insts = &body.blocks[block].insts;
        let phis = insts.iter().take_while(|&&inst| matches!(body[inst].op, Opcode::Phi)).count();
        for &phi in &insts[..phis] {
            self.phi(analysis, buffers, block, phi);
        }
        for (position, &id) in insts.iter().enumerate().skip(phis) {
            let inst = &body[id];
            if matches!(inst.op, Opcode::Phi) {
                self.report(
                    inst.origin.span,
                    ensure(false, "a `phi` must come before all else in its block"),
                );
                continue;
            }
            if inst.op.is_terminator() != (position + 1 == insts.len()) {
                self.report(inst.origin.span, ensure(false, "a block must have one terminator, at its end"));
            }
            let is_call = matches!(inst.op, Opcode::Call(_) | Opcode::Invoke(_) | Opcode::CallBr(_));
            let (operands, place) = (body.operands(id), Place { block, position: position as u32 });
            let is_direct_call = is_call && matches!(operands[0], Value::Const(_));
            for &operand in &operands[usize::from(is_direct_call)..] {
                self.operand(analysis, &buffers.places, id, operand, place);
            }
        }
        self.report(
            body.blocks[block].origin.span,
            ensure(phis < insts.len(), "this block has no terminator"),
        );
    }

    #[inline(always)]
    fn operand(
        &mut self,
        analysis: &Analysis,
        places: &[Option<Place>],
        user: InstId,
        operand: Value,
        used: Place,
    ) {
        let body = analysis.body;
        match operand {
            Value::Inst(value)
                if !places[value.index()].is_some_and(|place| analysis.reaches(place, used)) =>
            {
                self.not_dominated(body, value, user);
            }
            Value::Block(target) if target == analysis.entry && body[user].op.is_terminator() => {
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

    fn phi(&mut self, analysis: &Analysis, buffers: &mut Buffers, block: BlockId, phi: InstId) {
        let body = analysis.body;
        let (operands, predecessors) = (body.operands(phi), analysis.graph().predecessors(node(block)));
        if self.has_given_up() {
            return;
        }
        if buffers.incoming.len() < body.blocks.len() {
            buffers.incoming.resize(body.blocks.len(), (0, None));
        }
        predecessors.iter().for_each(|&from| buffers.incoming[from as usize].0 += 1);
        let mut fault = None;
        for pair in operands.chunks_exact(2) {
            let Value::Block(from) = pair[1] else { continue };
            let (edges, value) = &mut buffers.incoming[from.index()];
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
            self.operand(analysis, &buffers.places, phi, pair[0], Place { block: from, position: u32::MAX });
        }
        for &from in predecessors {
            if std::mem::take(&mut buffers.incoming[from as usize]).0 > 0 {
                fault = fault.or(Some(("has no value for an edge from", BlockId::new(from as usize))));
            }
        }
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
