//! The controls of merge instructions, from the metadata on branches.

use spvlab_llvm::ir::{Inst, MetadataId, Module, Value};
use spvlab_spirv::spv::{LoopControl, SelectionControl};

use crate::Target;

fn number(module: &Module, tuple: MetadataId) -> Option<u32> {
    let constant = module.metadata_const((*module.metadata_items(tuple).get(1)?)?)?;
    module.as_int(Value::Const(constant))?.try_into().ok()
}

/// HLSL's `[branch]` and `[flatten]`.
pub fn selection_control(module: &Module, branch: &Inst) -> u32 {
    match module.attached(branch.attachments, "hlsl.controlflow.hint").and_then(|hint| number(module, hint)) {
        Some(1) => SelectionControl::DONT_FLATTEN.bits(),
        Some(2) => SelectionControl::FLATTEN.bits(),
        _ => 0,
    }
}

/// The control and, for `PartialCount`, the count.
pub fn loop_control(module: &Module, target: &Target, latch: &Inst) -> Option<[u32; 2]> {
    let hints = module.metadata_items(module.attached(latch.attachments, "llvm.loop")?);
    hints.iter().flatten().find_map(|&hint| {
        match module.metadata_string((*module.metadata_items(hint).first()?)?)? {
            "llvm.loop.unroll.disable" => Some([LoopControl::DONT_UNROLL.bits(), 0]),
            // A count of zero says nothing, and SPIR-V forbids it.
            "llvm.loop.unroll.count" if number(module, hint)? == 0 => None,
            "llvm.loop.unroll.count" if number(module, hint)? == 1 => {
                Some([LoopControl::DONT_UNROLL.bits(), 0])
            }
            "llvm.loop.unroll.count" if target.guarantees(4) => {
                Some([LoopControl::PARTIAL_COUNT.bits(), number(module, hint)?])
            }
            "llvm.loop.unroll.enable" | "llvm.loop.unroll.full" | "llvm.loop.unroll.count" => {
                Some([LoopControl::UNROLL.bits(), 0])
            }
            _ => None,
        }
    })
}
