//! Turns OpenCL C's float atomics into `atomicrmw` where their extension is not allowed, so that
//! legalisation builds them from compare-exchange loops.

use rustc_hash::FxHashMap;
use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{Access, GlobalId, Module, Opcode, Ordering, RmwOp, TypeId};
use spvlab_spirv::spv::Op;

use super::{Lowering, names};
use crate::Target;
use crate::inference::result_type;
use crate::passes::{Pass, Rewrite, functions_with, rewrite};

pub(crate) const PASS: Pass = Pass { name: "float-atomics", run };

fn run(module: &mut Module, target: &Target) -> Result<bool, Diagnostic> {
    let declarations = module.functions().filter(|(_, function)| function.is_declaration());
    let missing: FxHashMap<_, _> =
        declarations.filter_map(|(id, _)| Some((id, missing_operation(module, target, id)?))).collect();
    if missing.is_empty() {
        return Ok(false);
    }
    let functions = functions_with(module, |body, inst| matches!(body[inst].op, Opcode::Call(_)));
    let reason = "The extension for this float atomic is not allowed.";
    rewrite(module, target, &functions, reason, &mut |builder, inst| {
        let (module, ty) = (&*builder.module, builder.body[inst].ty);
        let &[pointer, value, ..] = module.arguments(builder.body, inst) else { return Ok(Rewrite::Keep) };
        let op = module.as_global(builder.body.operands(inst)[0]).and_then(|callee| missing.get(&callee));
        let fits = module.types.is_pointer(builder.type_of(pointer)) && builder.type_of(value) == ty;
        let Some(&op) = op.filter(|_| fits && module.types.float_kind(ty).is_some()) else {
            return Ok(Rewrite::Keep);
        };
        // The strongest order and the widest scope are right for whatever the call asks.
        let access = Access { ordering: Some(Ordering::SeqCst), ..Access::default() };
        Ok(Rewrite::Replace(builder.push(Opcode::AtomicRmw { op, access }, ty, &[pointer, value])))
    })
}

fn missing_operation(module: &Module, target: &Target, id: GlobalId) -> Option<RmwOp> {
    let ty = result_type(module, id);
    module.types.float_kind(ty).filter(|_| module.global_name(id).contains("atom"))?;
    let (name, _) = names::base_name(module.global_name(id))?;
    let (Lowering::Atomic { ops: [float, integer, _], .. }, _) = names::resolve(&name)? else { return None };
    let add = if ty == TypeId::HALF {
        "SPV_EXT_shader_atomic_float16_add"
    } else {
        "SPV_EXT_shader_atomic_float_add"
    };
    let (op, extension) = match float {
        Op::AtomicFAddEXT if integer == Op::AtomicISub => (RmwOp::FSub, add),
        Op::AtomicFAddEXT => (RmwOp::FAdd, add),
        Op::AtomicFMinEXT => (RmwOp::FMin, "SPV_EXT_shader_atomic_float_min_max"),
        Op::AtomicFMaxEXT => (RmwOp::FMax, "SPV_EXT_shader_atomic_float_min_max"),
        _ => return None,
    };
    (!target.allows(extension)).then_some(op)
}
