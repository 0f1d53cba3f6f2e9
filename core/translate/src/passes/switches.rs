//! Makes every `switch` fit one `OpSwitch`: on a number of at most 64 bits, and not too long.

use rustc_hash::FxHashMap;
use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{BlockId, Body, InstId, IntPredicate, Module, Opcode, TypeId, Value};

use super::{Builder, Needs, Step, Survey};
use crate::queries::phis;

/// One of SPIR-V's universal limits.
const MAX_CASES: usize = 16_383;

pub const PASS: Step = Step::Surveyed("switches", run);

fn run(module: &mut Module, survey: &mut Survey) -> Result<bool, Diagnostic> {
    let (target, functions) = (survey.target, survey.functions_with(module, Needs::SWITCHES));
    for &function in &functions {
        Builder::edit(
            module,
            target,
            function,
            "part of a `switch` that one `OpSwitch` cannot hold",
            |builder| {
                for block in std::mem::take(&mut builder.body.order) {
                    builder.start_block(block);
                    let last = builder.body.terminator(block);
                    if let Some(switch) = last.filter(|&last| is_unfit(builder.module, builder.body, last)) {
                        builder.stand_for(switch);
                        builder.body.blocks[block].insts.pop();
                        switch_on_word(builder, switch);
                        place_in_parts(builder, switch);
                    }
                }
            },
        );
    }
    Ok(!functions.is_empty())
}

fn has_fit_selector(module: &Module, body: &Body, switch: InstId) -> bool {
    matches!(module.types.int_bits(body.type_of(body.operands(switch)[0], &module.constants)), Some(2..=64))
}

pub fn is_unfit(module: &Module, body: &Body, inst: InstId) -> bool {
    body[inst].op == Opcode::Switch
        && (body.operands(inst).len() > 2 + 2 * MAX_CASES || !has_fit_selector(module, body, inst))
}

/// Numbers the cases from 1, and switches on the number of the one that matches.
fn switch_on_word(builder: &mut Builder, switch: InstId) {
    if has_fit_selector(builder.module, builder.body, switch) {
        return;
    }
    let mut operands = builder.body.operands(switch).to_vec();
    let selector = operands[0];
    operands[0] = builder.int(TypeId::I32, 0);
    for position in (2..operands.len()).step_by(2) {
        let matches = builder.compare(IntPredicate::Eq, selector, operands[position]);
        operands[position] = builder.int(TypeId::I32, position as i64 / 2);
        operands[0] = builder.select(matches, operands[position], operands[0]);
    }
    builder.body.set_operands(switch, &operands);
}

/// Each part's default is the next part.
fn place_in_parts(builder: &mut Builder, switch: InstId) {
    let operands = builder.body.operands(switch).to_vec();
    let (selector, default, cases) = (operands[0], operands[1], &operands[2..]);
    if cases.len() <= 2 * MAX_CASES {
        builder.place(switch);
        return;
    }
    let first = builder.block();
    let mut predecessors: FxHashMap<Value, Vec<BlockId>> = FxHashMap::default();
    let mut parts = cases.chunks(2 * MAX_CASES).peekable();
    while let Some(part) = parts.next() {
        let next = parts.peek().map(|_| builder.add_block());
        let part = [&[selector, next.map_or(default, Value::Block)], part].concat();
        for &successor in part.iter().skip(1).step_by(2) {
            predecessors.entry(successor).or_default().push(builder.block());
        }
        builder.push(Opcode::Switch, TypeId::VOID, &part);
        next.into_iter().for_each(|next| builder.start_block(next));
    }
    for &successor in operands.iter().skip(1).step_by(2) {
        if let (Value::Block(block), Some(edges)) = (successor, predecessors.remove(&successor)) {
            repoint_phis(builder.body, block, first, &edges);
        }
    }
}

/// The edges from `old` to `block` now come from these blocks, one each.
fn repoint_phis(body: &mut Body, block: BlockId, old: BlockId, edges: &[BlockId]) {
    for phi in phis(body, block).collect::<Vec<_>>() {
        let entries = body.operands_mut(phi).iter_mut().filter(|operand| **operand == Value::Block(old));
        entries.zip(edges).for_each(|(entry, &new)| *entry = Value::Block(new));
    }
}
