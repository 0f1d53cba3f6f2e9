//! How a module uses its variables in address space 0, which decides where they can live.

use spvlab_llvm::ir::{CastOp, GlobalId, Module, Opcode, SecondaryMap, Value};

use super::globals::{builtin_of, referenced_globals, variable, variables};
use crate::Target;

/// What a module does with its variables in address space 0, whose storage class, `Function`,
/// SPIR-V forbids at module scope.
#[derive(Default)]
pub(super) struct PrivateGlobals {
    /// One's address mixes with other `ptr` values, so `ptr` must be a generic pointer.
    pub escape: bool,
    /// One is cast to another address space, which a `UniformConstant` variable cannot be.
    pub cast: bool,
}

impl PrivateGlobals {
    pub fn of(module: &Module, target: &Target) -> Self {
        let is_private = |id: GlobalId| {
            module.globals[id].space == 0
                && variable(module, id).is_some()
                && builtin_of(module, id).is_none()
        };
        let mut found = Self::default();
        if target.is_vulkan() || !module.order.iter().any(|&id| is_private(id)) {
            return found;
        }
        for (id, _) in variables(module) {
            found.escape |= referenced_globals(module, id).any(is_private);
        }
        for (_, function) in module.functions() {
            let body = &function.body;
            let mut derived = SecondaryMap::<_, bool>::new();
            for inst in body.inst_ids() {
                let operands = body.operands(inst);
                let callee = operands.first().and_then(|&callee| module.as_global(callee));
                for (position, &operand) in operands.iter().enumerate() {
                    if !matches!(operand, Value::Inst(from) if derived[from])
                        && !module.as_global(operand).is_some_and(is_private)
                    {
                        continue;
                    }
                    match body[inst].op {
                        Opcode::GetElementPtr { .. } => derived[inst] = true,
                        Opcode::Cast(CastOp::AddrSpaceCast) => found.cast = true,
                        Opcode::Load(_) | Opcode::Cast(CastOp::PtrToInt) => {}
                        Opcode::Store(_) if position == 1 => {}
                        Opcode::Call(_)
                            if callee.is_some_and(|id| takes_any_space(module.global_name(id))) => {}
                        _ => found.escape = true,
                    }
                }
            }
        }
        found
    }
}

fn takes_any_space(callee: &str) -> bool {
    callee.starts_with("llvm.") || callee == "printf"
}
