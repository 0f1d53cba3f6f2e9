//! Removes the pointers, handles and globals that nothing uses. What the user computed stays.

use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{Body, CastOp, EntityRef, Flags, GlobalId, GlobalKind, InstId, Module, Opcode, Value};

use super::calls::{callee_name, is_overload_of};
use super::editing::{definitions, retain_insts, visit_globals};
use super::resources::{OpaqueTypes, ResourceCall};
use crate::Target;
use crate::passes::Pass;

pub const UNUSED_GLOBALS: Pass = Pass { name: "unused-globals", run: remove_globals };

/// Calls that only tell an optimiser about memory, or free variables of a size that no shader has.
const HINTS: [&str; 8] = [
    "llvm.lifetime.start",
    "llvm.lifetime.end",
    "llvm.stacksave",
    "llvm.stackrestore",
    "llvm.invariant.start",
    "llvm.invariant.end",
    "llvm.experimental.noalias.scope.decl",
    "llvm.prefetch",
];

/// Says whether anything went.
pub fn remove_instructions(module: &Module, body: &mut Body, opaque: &OpaqueTypes) -> bool {
    let mut live = vec![false; body.insts.len()];
    let mut pending: Vec<InstId> =
        body.inst_ids().filter(|&inst| !may_go(module, body, opaque, inst)).collect();
    pending.iter().for_each(|inst| live[inst.index()] = true);
    while let Some(inst) = pending.pop() {
        for &operand in body.operands(inst) {
            if let Value::Inst(used) = operand
                && !std::mem::replace(&mut live[used.index()], true)
            {
                pending.push(used);
            }
        }
    }
    retain_insts(body, |inst| live[inst.index()])
}

fn may_go(module: &Module, body: &Body, opaque: &OpaqueTypes, id: InstId) -> bool {
    let inst = &body[id];
    match inst.op {
        Opcode::Call(site) => {
            let name = callee_name(module, body, id);
            ResourceCall::of(module, body, id)
                .is_some_and(|call| call.makes_handle() || call == ResourceCall::Pointer)
                || HINTS.iter().any(|hint| is_overload_of(name, hint))
                || (name == "llvm.assume" && !module.call_sites[site].bundles.is_empty())
        }
        Opcode::Store(_) | Opcode::Fence(_) | Opcode::AtomicRmw { .. } | Opcode::CmpXchg { .. } => false,
        op if op.is_terminator() || inst.flags.contains(Flags::VOLATILE) => false,
        // An index that was widened for an address would ask for 64-bit integers.
        Opcode::Cast(CastOp::ZExt | CastOp::SExt) => true,
        _ => inst.origin.reason.is_some() || opaque.contains(module, inst.ty),
    }
}

fn remove_globals(module: &mut Module, _: &Target) -> Result<bool, Diagnostic> {
    let mut used = vec![false; module.globals.len()];
    let mut seen = vec![false; module.constants.iter().len()];
    let mut pending: Vec<GlobalId> = definitions(module);
    while let Some(global) = pending.pop() {
        if std::mem::replace(&mut used[global.index()], true) {
            continue;
        }
        let mut visit =
            |constant| visit_globals(module, constant, &mut seen, &mut |global| pending.push(global));
        match &module.globals[global].kind {
            GlobalKind::Function(function) => {
                for operand in function.body.inst_ids().flat_map(|inst| function.body.operands(inst)) {
                    if let Value::Const(constant) = *operand {
                        visit(constant);
                    }
                }
            }
            GlobalKind::Variable(variable) => variable.initializer.into_iter().for_each(visit),
            GlobalKind::Alias(constant) | GlobalKind::IFunc(constant) => visit(*constant),
        }
    }
    let count = module.order.len();
    module.retain_globals(|global| used[global.index()]);
    Ok(module.order.len() < count)
}
