//! Moves fixed-size `alloca`s to the entry block, the only place where SPIR-V has variables.

use rustc_hash::FxHashSet;
use spvlab_diagnostics::Diagnostic;
use spvlab_graph::Components;
use spvlab_llvm::ir::{BlockId, Body, EntityRef, Function, GlobalId, InstId, Module, Opcode, TypeId, Value};

use super::escapes::Escapes;
use super::{Builder, Needs, Rewrite, Step, Survey, callee, rewrite};

pub const PASS: Step = Step::Surveyed("allocas", run);

fn run(module: &mut Module, survey: &mut Survey) -> Result<bool, Diagnostic> {
    let (target, functions) = (survey.target, survey.functions_with(module, Needs::ALLOCAS));
    let mut changed = false;
    for (id, fresh) in needing_fresh_memory(module, &functions) {
        changed |= rewrite(
            module,
            target,
            &[id],
            "asks for new memory in each round",
            &mut |builder, inst| {
                if !fresh.contains(&inst) {
                    Ok(Rewrite::Keep)
                } else if target.allows("SPV_INTEL_variable_length_array") {
                    Ok(Rewrite::Replace(with_computed_count(builder, inst)))
                } else {
                    Err(builder
                    .error("this `alloca` needs new memory in each round of a loop")
                    .with_note("its address may outlive the round, and a SPIR-V variable exists once for each call")
                    .with_note("if it does not, end it with `llvm.lifetime.end`, or move it to the entry block")
                    .with_flag("--spirv-ext=+SPV_INTEL_variable_length_array"))
                }
            },
        )?;
    }
    for id in functions {
        let Some(Function { body, .. }) = module.function_mut(id) else { continue };
        let movable: Vec<InstId> = late_allocas(body).map(|(_, alloca)| alloca).collect();
        changed |= !movable.is_empty();
        hoist(body, movable);
    }
    Ok(changed)
}

/// The same `alloca` as a variable-length array, which is made anew each time it runs.
fn with_computed_count(builder: &mut Builder, alloca: InstId) -> Value {
    let count = builder.body.operands(alloca).first().copied();
    let count = count.unwrap_or_else(|| builder.int(TypeId::I32, 1));
    let count = builder.push(Opcode::Freeze, builder.type_of(count), &[count]);
    builder.push(builder.body[alloca].op, builder.body[alloca].ty, &[count])
}

pub fn is_fixed(body: &Body, inst: InstId) -> bool {
    matches!(body[inst].op, Opcode::Alloca { .. })
        && body.operands(inst).iter().all(|count| matches!(count, Value::Const(_)))
}

fn late_allocas(body: &Body) -> impl Iterator<Item = (BlockId, InstId)> {
    let insts = body
        .order
        .iter()
        .skip(1)
        .flat_map(|&block| body.blocks[block].insts.iter().map(move |&inst| (block, inst)));
    insts.filter(|&(_, inst)| is_fixed(body, inst))
}

fn hoist(body: &mut Body, allocas: Vec<InstId>) {
    let moved: FxHashSet<InstId> = allocas.iter().copied().collect();
    for block in body.blocks.values_mut() {
        block.insts.retain(|inst| !moved.contains(inst));
    }
    let entry = body.order[0];
    body.blocks[entry].insts.splice(..0, allocas);
}

/// By function, the `alloca`s in loops whose memory from one round may still be in use in the next.
fn needing_fresh_memory(module: &Module, functions: &[GlobalId]) -> Vec<(GlobalId, FxHashSet<InstId>)> {
    let repeated = |&id: &GlobalId| Some((id, piling_up(module, &module.function(id)?.body)));
    let mut found: Vec<_> = functions.iter().filter_map(repeated).filter(|(_, it)| !it.is_empty()).collect();
    if !found.is_empty() {
        let escapes = Escapes::new(module, &found.iter().map(|&(id, _)| id).collect());
        for (id, allocas) in &mut found {
            allocas.retain(|&alloca| escapes.contains(*id, alloca));
        }
    }
    found
}

/// The `alloca`s in a loop that does not free them.
fn piling_up(module: &Module, body: &Body) -> FxHashSet<InstId> {
    let loops = Components::new(&body.graph());
    let loop_of = |block: BlockId| loops.component_of(block.index() as u32);
    let (mut restoring, mut ended) = (FxHashSet::default(), FxHashSet::default());
    for &block in &body.order {
        for &inst in &body.blocks[block].insts {
            let name = callee(module, body, inst).map_or("", |id| module.global_name(id));
            if name.starts_with("llvm.stackrestore") {
                restoring.insert(loop_of(block));
            } else if name.starts_with("llvm.lifetime.end") {
                ended.extend(body.operands(inst).last().map(|&pointer| (loop_of(block), pointer)));
            }
        }
    }
    let piles_up = |&(block, alloca): &(BlockId, InstId)| {
        loops.is_on_cycle(block.index() as u32)
            && !restoring.contains(&loop_of(block))
            && !ended.contains(&(loop_of(block), Value::Inst(alloca)))
    };
    late_allocas(body).filter(piles_up).map(|(_, alloca)| alloca).collect()
}
