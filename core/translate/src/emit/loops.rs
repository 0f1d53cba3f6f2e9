//! `!llvm.loop` hints of kernels as loop controls.

use rustc_hash::FxHashSet;
use spvlab_diagnostics::Origin;
use spvlab_graph::Dominators;
use spvlab_llvm::ir::{BlockId, EntityRef, InstId, Opcode, Value};
use spvlab_spirv::grammar::OperandKind;
use spvlab_spirv::spv::Op;

use super::Emitter;

/// Each hint, and the loop control that it stands for. A control's parameter is the hint's operand.
const CONTROLS: &[(&str, &str)] = &[
    ("llvm.loop.unroll.disable", "DontUnroll"),
    ("llvm.loop.unroll.enable", "Unroll"),
    ("llvm.loop.unroll.full", "Unroll"),
    ("llvm.loop.ivdep.enable", "DependencyInfinite"),
    ("llvm.loop.ivdep.safelen", "DependencyLength"),
    ("llvm.loop.unroll.count", "PartialCount"),
    ("llvm.loop.ii.count", "InitiationIntervalINTEL"),
    ("llvm.loop.max_concurrency.count", "MaxConcurrencyINTEL"),
    ("llvm.loop.intel.pipelining.enable", "PipelineEnableINTEL"),
    ("llvm.loop.coalesce.count", "LoopCoalesceINTEL"),
    ("llvm.loop.max_interleaving.count", "MaxInterleavingINTEL"),
    ("llvm.loop.intel.speculated.iterations.count", "SpeculatedIterationsINTEL"),
    ("llvm.loop.fusion.disable", "NoFusionINTEL"),
    ("llvm.loop.intel.max_reinvocation_delay.count", "MaxReinvocationDelayINTEL"),
];

const UNSTRUCTURED: &str = "SPV_INTEL_unstructured_loop_controls";

/// The `OpLoopMerge` of a loop's header.
pub(super) struct LoopHint {
    merge: u32,
    /// The loop has no exit of its own, so `merge` labels an unreachable block.
    merge_is_new: bool,
    latch: u32,
    control: Vec<u32>,
    origin: Origin,
}

impl Emitter<'_> {
    /// The loop control mask for a latch's branch, then its parameters. `None` without a hint.
    pub(super) fn loop_control_of(&self, branch: InstId) -> Option<Vec<u32>> {
        let module = self.module;
        let hints = module.attached(self.frame.body[branch].attachments, "llvm.loop")?;
        let mut controls = Vec::new();
        for hint in module.metadata_items(hints).iter().flatten() {
            let Some((Some(name), operands)) = module.metadata_items(*hint).split_first() else { continue };
            let name = module.metadata_string(*name);
            let Some(&(_, mut control)) = CONTROLS.iter().find(|(hint, _)| Some(*hint) == name) else {
                continue;
            };
            let operand = operands.first().and_then(|&operand| self.metadata_int(operand));
            match (control, operand.unwrap_or(0) as u32) {
                // A count of zero says nothing, and SPIR-V forbids it.
                ("PartialCount", 0) => continue,
                ("PartialCount", 1) => control = "DontUnroll",
                _ => {}
            }
            let known = OperandKind::LoopControl.enumerant_named(control);
            if let Some(control) = known.filter(|control| self.permits(control.requirements())) {
                controls
                    .push((control.value, control.operands().first().map(|_| operand.unwrap_or(0) as u32)));
            }
        }
        controls.sort_unstable();
        controls.dedup_by_key(|(bit, _)| *bit);
        let dont_unroll = spvlab_spirv::spv::LoopControl::DONT_UNROLL.bits();
        if controls.iter().any(|&(bit, _)| bit == dont_unroll) {
            use spvlab_spirv::spv::LoopControl;
            controls.retain(|&(bit, _)| bit & (LoopControl::UNROLL | LoopControl::PARTIAL_COUNT).bits() == 0);
        }
        let mask = controls.iter().map(|&(bit, _)| bit).reduce(|mask, bit| mask | bit)?;
        Some([mask].into_iter().chain(controls.into_iter().filter_map(|(_, parameter)| parameter)).collect())
    }

    /// Finds the header and a merge block for each loop that has a hint.
    pub(super) fn plan_loops(&mut self) {
        if self.target.is_vulkan()
            || self.module.names.find("llvm.loop").is_none()
            || self.target.allows(UNSTRUCTURED)
        {
            return;
        }
        let body = self.frame.body;
        let (mut dominators, mut merges) = (None, FxHashSet::default());
        for &latch in &body.order {
            let Some(branch) = body.terminator(latch) else { continue };
            let Some(control) = self.loop_control_of(branch) else { continue };
            let tree = dominators
                .get_or_insert_with(|| Dominators::new(&body.graph(), body.order[0].index() as u32));
            let dominates = |a: BlockId, b: BlockId| tree.dominates(a.index() as u32, b.index() as u32);
            let Some(header) = body.successors(latch).find(|&block| dominates(block, latch)) else {
                continue;
            };
            let ends_in_branch =
                body.terminator(header).is_some_and(|last| matches!(body[last].op, Opcode::Br));
            if !ends_in_branch || self.frame.loop_hints.contains_key(&header) {
                continue;
            }
            let stays_inside = body.successors(header).any(|block| dominates(block, latch));
            let exit = (body.successors(latch).chain(body.successors(header).filter(|_| stays_inside)))
                .find(|&block| !dominates(block, latch) && dominates(header, block) && merges.insert(block));
            let hint = LoopHint {
                merge: match exit {
                    Some(exit) => self.frame.labels[exit.index()],
                    None => self.fresh_id(),
                },
                merge_is_new: exit.is_none(),
                latch: self.value(Value::Block(latch)).id,
                control,
                origin: body[branch].origin,
            };
            self.frame.loop_hints.insert(header, hint);
        }
    }

    /// Goes right before the block's terminator.
    pub(super) fn loop_control(&mut self, block: BlockId, terminator: InstId) {
        if let Some(hint) = self.frame.loop_hints.get(&block) {
            self.frame.code.push_parts(Op::LoopMerge, &[hint.merge, hint.latch], &hint.control, hint.origin);
        } else if self.frame.body[terminator].attachments.is_some()
            && matches!(self.frame.body[terminator].op, Opcode::Br)
            && self.target.allows(UNSTRUCTURED)
            && let Some(control) = self.loop_control_of(terminator)
        {
            self.effect(Op::LoopControlINTEL, &control);
        }
    }

    pub(super) fn unreachable_merge_blocks(&mut self) {
        if self.frame.loop_hints.is_empty() {
            return;
        }
        let mut hints: Vec<_> = std::mem::take(&mut self.frame.loop_hints).into_values().collect();
        hints.sort_by_key(|hint| hint.merge);
        for hint in hints.into_iter().filter(|hint| hint.merge_is_new) {
            self.origin = hint.origin;
            self.because(
                "A loop control needs a merge block, and no exit of this loop can be one.",
                |this| {
                    this.effect(Op::Label, &[hint.merge]);
                    this.effect(Op::Unreachable, &[]);
                },
            );
        }
    }
}
