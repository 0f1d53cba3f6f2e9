//! How a module uses address space 0, which decides what a `ptr` is and where its variables can live.

use spvlab_llvm::ir::{
    CallingConvention, CastOp, GlobalId, Module, Opcode, Param, SecondaryMap, TypeId, Value,
};

use super::globals::{builtin_of, referenced_globals, variable, variables};
use crate::Target;

const GLOBAL_SPACE: u32 = 1;
const LOCAL_SPACE: u32 = 3;

/// What a module does with its variables in address space 0, whose storage class, `Function`,
/// SPIR-V forbids at module scope.
#[derive(Default)]
pub(super) struct PrivateGlobals {
    /// One's address, or one of shared memory, mixes with other `ptr` values, so `ptr` must be a
    /// generic pointer.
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
        if target.is_vulkan() {
            return Self::default();
        }
        let mut found = Self { escape: has_flat_pointers(module), cast: false };
        if !module.order.iter().any(|&id| is_private(id)) {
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

/// Whether the IR is of a target such as NVPTX, and has a `ptr` that reaches shared memory.
fn has_flat_pointers(module: &Module) -> bool {
    let is_spir = module.triple.is_some_and(|(triple, _)| module.names[triple].starts_with("spir"));
    module.functions().any(|(_, function)| {
        let body = &function.body;
        let is_foreign_kernel =
            function.convention.is_kernel() && function.convention != CallingConvention::SPIR_KERNEL;
        let is_buffer = |(position, param): (usize, &Param)| {
            param.ty == TypeId::PTR
                && module.attribute(function.attributes.param(position), "byval").is_none()
        };
        let flattens = |inst| {
            matches!(body[inst].op, Opcode::Cast(CastOp::AddrSpaceCast))
                && body[inst].ty == TypeId::PTR
                && matches!(
                    module.types.address_space(body.type_of(body.operands(inst)[0], &module.constants)),
                    Some(GLOBAL_SPACE | LOCAL_SPACE)
                )
        };
        (is_foreign_kernel && body.params.values().enumerate().any(is_buffer))
            || (!is_spir && body.inst_ids().any(flattens))
    })
}
