//! Makes a `getelementptr` walk stored types.

use spvlab_llvm::ir::{ConstKind, InstId, Opcode, Type, TypeId, Value};

use super::StoredTypes;
use crate::passes::Builder;

/// Where a stored type has no members that match the old ones, a second instruction goes on.
pub fn lower(builder: &mut Builder, stored: &mut StoredTypes, inst: InstId, source: TypeId) -> Value {
    let old = builder.body.operands(inst).to_vec();
    let mut operands = old[..old.len().min(2)].to_vec();
    let (mut start, mut current) = (stored.of(builder.module, source), source);
    for &index in old.iter().skip(2) {
        let types = &builder.module.types;
        let field = known_index(builder, index);
        let member = builder.module.types.member(current, field).unwrap_or(current);
        match types[current] {
            Type::Struct { .. } => {
                operands.push(builder.int(TypeId::I32, stored.position(current, field) as i64))
            }
            Type::Array { len: 1.., .. } => operands.push(index),
            _ if stored.is_plain(types, current) || stored.has_lanes_as_elements(types, current) => {
                operands.push(index)
            }
            _ => {
                operands = vec![address(builder, inst, start, &operands), index];
                start = stored.of(builder.module, member);
            }
        }
        current = member;
    }
    let result = address(builder, inst, start, &operands);
    // The only vector among the operands may have been a struct's index.
    let ty = builder.body[inst].ty;
    if builder.type_of(result) == ty { result } else { builder.splat(ty, result) }
}

/// A struct's index is a constant, the same in every lane.
fn known_index(builder: &Builder, index: Value) -> u64 {
    let first_lane = match builder.module.const_kind(index) {
        Some(ConstKind::Aggregate(lanes)) => Value::Const(lanes[0]),
        _ => index,
    };
    builder.known(first_lane).unwrap_or(0)
}

fn address(builder: &mut Builder, inst: InstId, source: TypeId, operands: &[Value]) -> Value {
    if operands[1..].iter().all(|&index| builder.module.as_int(index) == Some(0)) {
        return operands[0];
    }
    let (ty, flags) = (builder.body[inst].ty, builder.body[inst].flags);
    let types = &builder.module.types;
    let has_lanes = operands.iter().any(|&operand| types.lanes(builder.type_of(operand)).is_some());
    let own_type = if has_lanes { ty } else { types.scalar(ty) };
    builder.push_flagged(Opcode::GetElementPtr { source }, flags, own_type, operands)
}
