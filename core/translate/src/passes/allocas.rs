//! Moves fixed-size `alloca`s to the entry block, the only place where SPIR-V has variables.

use rustc_hash::FxHashSet;
use spvlab_diagnostics::Diagnostic;
use spvlab_graph::{Components, Graph};
use spvlab_llvm::ir::{BlockId, Body, EntityRef, InstId, Module, Opcode, Value};

use super::{Needs, Step, Survey, callee};

pub const PASS: Step = Step::Surveyed("allocas", run);

fn run(module: &mut Module, survey: &mut Survey) -> Result<bool, Diagnostic> {
    let (target, functions) = (survey.target, survey.functions_with(module, Needs::ALLOCAS));
    let mut changed = false;
    for id in functions {
        let Some(body) = module.function(id).map(|function| &function.body) else { continue };
        let mut movable: Vec<InstId> = late_allocas(body).map(|(_, alloca)| alloca).collect();
        let distinct = needing_fresh_memory(module, body);
        if let Some(&alloca) =
            distinct.iter().min().filter(|_| !target.allows("SPV_INTEL_variable_length_array"))
        {
            return Err(Diagnostic::error(
                body[alloca].origin.span,
                "this `alloca` needs new memory in each round of a loop",
            )
            .with_note("its address outlives the round, and a SPIR-V variable exists once for each call")
            .with_flag("--spirv-ext=+SPV_INTEL_variable_length_array"));
        }
        movable.retain(|alloca| !distinct.contains(alloca));
        changed |= !movable.is_empty();
        if let Some(function) = module.function_mut(id) {
            hoist(&mut function.body, movable);
        }
    }
    Ok(changed)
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

/// The `alloca`s in loops whose memory from one round may still be in use in the next.
fn needing_fresh_memory(module: &Module, body: &Body) -> FxHashSet<InstId> {
    let calls = |inst, prefix| {
        callee(module, body, inst).is_some_and(|id| module.global_name(id).starts_with(prefix))
    };
    if body.inst_ids().any(|inst| calls(inst, "llvm.stackrestore")) {
        return FxHashSet::default();
    }
    let mut escapes = escaping(module, body);
    for end in body.inst_ids().filter(|&inst| calls(inst, "llvm.lifetime.end")) {
        if let Some(Value::Inst(ended)) = body.operands(end).last() {
            escapes[ended.index()] = false;
        }
    }
    let loops = Components::new(&body.graph());
    let is_fresh = |&(block, alloca): &(BlockId, InstId)| {
        loops.is_on_cycle(block.index() as u32) && escapes[alloca.index()]
    };
    late_allocas(body).filter(is_fresh).map(|(_, alloca)| alloca).collect()
}

/// For each instruction, whether an address made from its result reaches a phi or memory. A callee
/// is taken to keep an address only if its result is a pointer.
fn escaping(module: &Module, body: &Body) -> Vec<bool> {
    let outside = body.insts.len() as u32;
    let mut sources = Vec::new();
    for inst in body.inst_ids() {
        let (this, operands) = (inst.index() as u32, body.operands(inst));
        let (user, passed_on) = match body[inst].op {
            Opcode::Phi => (outside, operands),
            Opcode::Store(_) => (outside, &operands[..1]),
            Opcode::CmpXchg { .. } | Opcode::AtomicRmw { .. } => (outside, &operands[1..]),
            Opcode::Call(_) if !module.types.is_pointer(body[inst].ty) => continue,
            Opcode::Load(_) | Opcode::ICmp(_) => continue,
            _ => (this, operands),
        };
        for operand in passed_on {
            if let Value::Inst(source) = operand {
                sources.push((user, source.index() as u32));
            }
        }
    }
    let mut escapes = vec![false; outside as usize + 1];
    for node in Graph::from_edges(escapes.len(), &sources).reverse_post_order(outside) {
        escapes[node as usize] = true;
    }
    escapes
}
