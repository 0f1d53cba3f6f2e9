//! Turns into plain IR the builtins that need a loop or a branch, or whose extension is not allowed.

mod atomics;
mod bit_fields;

use rustc_hash::FxHashMap;
use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{Function, GlobalId, InstId, Module, RmwOp, Value};
use spvlab_spirv::spv::Op;

use super::{Lowering, recognise};
use crate::Target;
use crate::passes::{Builder, Pass, Rewrite, rewrite_calls};
use crate::queries::result_type;

pub(crate) const PASS: Pass = Pass { name: "builtin-expansions", run };

#[derive(Clone, Copy)]
enum Expansion {
    FloatAtomic(RmwOp),
    CompareExchange,
    Bits(Op),
}

/// Every name with an expansion has one of these in it, which spares the others a look-up.
const NAME_PARTS: [&str; 3] = ["atom", "bit", "Bit"];

fn run(module: &mut Module, target: &Target) -> Result<bool, Diagnostic> {
    let is_candidate = |(id, function): &(GlobalId, &Function)| {
        function.is_declaration() && NAME_PARTS.iter().any(|part| module.global_name(*id).contains(part))
    };
    let candidates = module.functions().filter(is_candidate);
    let expansions: FxHashMap<_, _> =
        candidates.filter_map(|(id, _)| Some((id, expansion(module, target, id)?))).collect();
    let reason = "part of a builtin that no allowed instruction matches";
    rewrite_calls(module, target, &expansions, reason, |builder, call, _, expansion| {
        Ok(expand(builder, call, expansion).map_or(Rewrite::Keep, Rewrite::Replace))
    })
}

fn expansion(module: &Module, target: &Target, id: GlobalId) -> Option<Expansion> {
    match recognise(module.global_name(id), target)?.lowering {
        Lowering::Atomic { ops, .. } => {
            atomics::missing_operation(target, ops, result_type(module, id)).map(Expansion::FloatAtomic)
        }
        Lowering::AtomicCompareExchange => Some(Expansion::CompareExchange),
        Lowering::Instruction(
            op @ (Op::BitReverse | Op::BitFieldInsert | Op::BitFieldSExtract | Op::BitFieldUExtract),
        ) => {
            (!target.is_vulkan() && !target.allows("SPV_KHR_bit_instructions")).then_some(Expansion::Bits(op))
        }
        _ => None,
    }
}

/// `None` leaves the call to the emitter, which also reports arguments that do not fit.
fn expand(builder: &mut Builder, call: InstId, expansion: Expansion) -> Option<Value> {
    let (arguments, ty) = (builder.module.arguments(builder.body, call).to_vec(), builder.body[call].ty);
    match expansion {
        Expansion::FloatAtomic(op) => atomics::read_modify_write(builder, op, ty, &arguments),
        Expansion::CompareExchange => atomics::with_private_expected(builder, call, arguments),
        Expansion::Bits(op) => bit_fields::expand(builder, op, ty, &arguments),
    }
}
