//! Integers of the widths that SPIR-V lacks. A narrow one lives in the next wider integer, and one
//! of more than 64 bits in an array of words, lowest first. Bits beyond the width are always zero.

mod casts;
mod helpers;
mod narrow;
mod wide;

pub use helpers::PASS as HELPERS;
use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{
    CastOp, ConstId, ConstKind, EntityRef, GlobalId, Module, Opcode, ParamId, Type, TypeId, Types, Value,
};

use super::retype::{Lowering, Operation, retype};
use super::{Builder, Pass, constants};
use crate::Target;

pub const PASS: Pass = Pass { name: "integers", run };

const LOWERING: Lowering = Lowering {
    reason: "part of an operation on an integer whose width SPIR-V lacks",
    is_illegal,
    replacement: |types, target, ty| container(types, target, types.int_bits(ty).unwrap_or(0)),
    constant,
    operation,
};

fn run(module: &mut Module, target: &Target) -> Result<bool, Diagnostic> {
    freeze_kernel_arguments(module, target);
    retype(module, target, &LOWERING)
}

pub fn is_illegal(types: &Types, target: &Target, ty: TypeId) -> bool {
    matches!(types[ty], Type::Int(bits) if !target.is_legal_int(bits))
}

/// Whether the integer lives in an array of words.
fn is_wide(target: &Target, bits: u32) -> bool {
    bits > 64 && !target.is_legal_int(bits)
}

fn container(types: &mut Types, target: &Target, bits: u32) -> TypeId {
    match is_wide(target, bits) {
        true => types.array(TypeId::I64, bits.div_ceil(64).into()),
        false => types.int(container_bits(target, bits)),
    }
}

/// For an integer that is not wide. Vulkan devices need not have 8- and 16-bit arithmetic.
pub fn container_bits(target: &Target, bits: u32) -> u32 {
    let least = if target.is_vulkan() { 32 } else { 8 };
    if target.is_legal_int(bits) { bits } else { bits.next_power_of_two().max(least) }
}

fn constant(module: &mut Module, constant: ConstId, ty: TypeId) -> Option<ConstId> {
    let bits = constants::bits(&module.constants[constant].kind)?;
    let Some(count) = module.types.member_count(ty) else { return Some(module.wide_int_const(ty, bits)) };
    let words = bits.iter_u64_digits().chain(std::iter::repeat(0)).take(count as usize);
    let words = words.map(|word| module.int_const(TypeId::I64, word)).collect();
    Some(module.constants.intern(ty, ConstKind::Aggregate(words)))
}

/// The host may pass anything in the spare bits of an argument, and `freeze` clears them.
fn freeze_kernel_arguments(module: &mut Module, target: &Target) {
    let is_odd = |types: &Types, ty| is_illegal(types, target, ty);
    let kernels: Vec<GlobalId> = (module.functions())
        .filter(|(_, function)| function.convention.is_kernel() && !function.is_declaration())
        .filter(|(_, function)| function.body.params.values().any(|param| is_odd(&module.types, param.ty)))
        .map(|(id, _)| id)
        .collect();
    for kernel in kernels {
        Builder::edit(module, target, kernel, LOWERING.reason, |builder| {
            let (entry, old_operands) = (builder.block(), builder.body.all_operands().len());
            let rest = std::mem::take(&mut builder.body.blocks[entry].insts);
            let mut frozen: Vec<Value> =
                (0..builder.body.params.len()).map(ParamId::new).map(Value::Param).collect();
            for value in &mut frozen {
                if is_odd(&builder.module.types, builder.type_of(*value)) {
                    *value = builder.push(Opcode::Freeze, builder.type_of(*value), &[*value]);
                }
            }
            builder.body.blocks[entry].insts.extend(rest);
            for operand in &mut builder.body.all_operands_mut()[..old_operands] {
                if let Value::Param(param) = *operand {
                    *operand = frozen[param.index()];
                }
            }
        });
    }
}

/// The position from which an instruction's operands are counts, indices or addresses, and whether
/// they are signed. Any width serves there.
#[inline]
pub fn counting_operands(op: Opcode) -> Option<(usize, bool)> {
    match op {
        Opcode::GetElementPtr { .. } => Some((1, true)),
        Opcode::Alloca { .. } | Opcode::Cast(CastOp::IntToPtr) => Some((0, false)),
        Opcode::ExtractElement => Some((1, false)),
        Opcode::InsertElement => Some((2, false)),
        _ => None,
    }
}

/// An integer of any width, in its container.
#[derive(Clone, Copy)]
struct Integer {
    value: Value,
    bits: u32,
}

fn operation(builder: &mut Builder, operation: &Operation) -> Result<Option<Value>, Diagnostic> {
    let types = &builder.module.types;
    let integers: Vec<Integer> = (operation.operands.iter().zip(operation.old_operand_types))
        .map(|(&value, &ty)| Integer { value, bits: types.int_bits(ty).unwrap_or(0) })
        .collect();
    if let Some((first, signed)) = counting_operands(operation.op) {
        for (position, &index) in integers.iter().enumerate().skip(first) {
            if !builder.target.is_legal_int(index.bits) {
                let bits = if index.bits > 32 { 64 } else { 32 };
                builder.body.operands_mut(operation.inst)[position] =
                    casts::resize(builder, index, bits, signed);
            }
        }
        return Ok(None);
    }
    let has_words = is_wide(builder.target, integers[0].bits);
    Ok(Some(match (operation.op, &integers[..]) {
        (Opcode::Cast(op), &[source]) => casts::lower(builder, op, source, operation),
        (Opcode::Freeze, &[source]) if source.bits > 0 => {
            let value = builder.push(Opcode::Freeze, operation.new_type, &[source.value]);
            casts::clear_spare_bits(builder, Integer { value, ..source })
        }
        (Opcode::Binary(op), &[left, right]) if has_words => wide::binary(builder, op, left, right),
        (Opcode::Binary(op), &[left, right]) => narrow::binary(builder, op, left, right),
        (Opcode::ICmp(predicate), &[left, right]) if has_words => {
            wide::compare(builder, predicate, left, right)
        }
        (Opcode::ICmp(predicate), &[left, right]) => narrow::compare(builder, predicate, left, right),
        _ => return Ok(None),
    }))
}
