//! A vector that SPIR-V lacks becomes an array, and what is computed on it is computed lane by lane.

use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{IntPredicate, Opcode, Type, TypeId, Types, Value};

use super::retype::{Lowering, Operation, retype, with_members};
use super::{Builder, Pass, floats, integers};
use crate::Target;

pub const PASS: Pass = Pass { name: "vectors", run: |module, target| retype(module, target, &LOWERING) };

const LOWERING: Lowering = Lowering {
    reason: "one lane of an operation on a vector whose length or element SPIR-V lacks",
    is_illegal,
    replacement: |types, _, ty| types.array(types.scalar(ty), types.lanes(ty).unwrap_or(1).into()),
    constant: with_members,
    operation,
};

pub fn is_illegal(types: &Types, target: &Target, ty: TypeId) -> bool {
    let Type::Vector { element, len, .. } = types[ty] else { return false };
    !target.is_legal_lanes(len)
        || !matches!(types[element], Type::Int(_) | Type::Float(_))
        || integers::is_illegal(types, target, element)
        || floats::is_illegal(types, target, element)
}

fn operation(builder: &mut Builder, operation: &Operation) -> Result<Option<Value>, Diagnostic> {
    let ty = operation.new_type;
    Ok(Some(match (operation.op, operation.operands) {
        (Opcode::Freeze, _) => return Ok(None),
        (Opcode::ExtractElement, &[vector, index]) => extract(builder, ty, vector, index),
        (Opcode::InsertElement, &[vector, element, index]) => insert(builder, vector, element, index),
        (Opcode::ShuffleVector, &[first, second, mask]) => shuffle(builder, ty, [first, second], mask),
        (_, operands) => {
            let lane_type = builder.module.types.scalar(operation.old_type);
            builder.map_lanes(ty, operands, &mut |builder, lanes| {
                Ok(builder.copy(operation.inst, lane_type, lanes))
            })?
        }
    }))
}

fn is_within(builder: &Builder, vector: Value, index: u64) -> bool {
    Some(index) < builder.module.types.member_count(builder.type_of(vector))
}

/// Each lane, and whether `index` chooses it.
fn lanes_by_choice(builder: &mut Builder, vector: Value, index: Value) -> Vec<(Value, Value)> {
    let index = builder.resize(index, 32, false);
    let lanes = (0u32..).zip(builder.members(vector));
    lanes.map(|(position, lane)| (lane, builder.compare(IntPredicate::Eq, index, position))).collect()
}

fn extract(builder: &mut Builder, ty: TypeId, vector: Value, index: Value) -> Value {
    match builder.module.as_int(index) {
        Some(index) if is_within(builder, vector, index) => builder.member(vector, index),
        Some(_) => builder.poison(ty),
        None => {
            let lanes = lanes_by_choice(builder, vector, index);
            lanes[1..]
                .iter()
                .fold(lanes[0].0, |other, &(lane, is_chosen)| builder.select(is_chosen, lane, other))
        }
    }
}

fn insert(builder: &mut Builder, vector: Value, element: Value, index: Value) -> Value {
    let ty = builder.type_of(vector);
    match builder.module.as_int(index) {
        Some(index) if is_within(builder, vector, index) => builder.with_member(vector, index, element),
        Some(_) => builder.poison(ty),
        None => {
            let lanes = lanes_by_choice(builder, vector, index).into_iter();
            let lanes: Vec<Value> =
                lanes.map(|(lane, is_chosen)| builder.select(is_chosen, element, lane)).collect();
            builder.assemble(ty, &lanes)
        }
    }
}

fn shuffle(builder: &mut Builder, ty: TypeId, sources: [Value; 2], mask: Value) -> Value {
    let available = sources.map(|source| builder.members(source)).concat();
    let poison = builder.poison(builder.type_of(available[0]));
    let mask = builder.members(mask);
    let chosen = |index| available.get(builder.module.as_int(index)? as usize).copied();
    let lanes: Vec<Value> = mask.into_iter().map(|index| chosen(index).unwrap_or(poison)).collect();
    builder.assemble(ty, &lanes)
}
