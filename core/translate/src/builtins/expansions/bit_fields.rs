//! The bit instructions, as shifts and masks. No shift here is by the whole width.

use spvlab_llvm::ir::{IntPredicate, Type, TypeId, Value};
use spvlab_spirv::spv::Op;

use crate::passes::Builder;

/// `(base)`, `(base, offset, count)` or `(base, inserted, offset, count)`
pub fn expand(builder: &mut Builder, op: Op, ty: TypeId, arguments: &[Value]) -> Option<Value> {
    let (data, place) = arguments.split_at_checked(if op == Op::BitFieldInsert { 2 } else { 1 })?;
    let types = &builder.module.types;
    let is_number = |&value: &Value| matches!(types[builder.type_of(value)], Type::Int(_));
    if !matches!(types.int_bits(ty)?, 8 | 16 | 32 | 64)
        || data.iter().any(|&value| builder.type_of(value) != ty)
        || !place.iter().all(is_number)
    {
        return None;
    }
    match (op, place) {
        (Op::BitReverse, []) => {
            Some(builder.call_named(&format!("llvm.bitreverse.{}", builder.mangle(ty)), ty, data))
        }
        (Op::BitFieldInsert, &[offset, count]) => Some(insert(builder, data[0], data[1], offset, count)),
        (Op::BitFieldSExtract | Op::BitFieldUExtract, &[offset, count]) => {
            Some(extract(builder, data[0], offset, count, op == Op::BitFieldSExtract))
        }
        _ => None,
    }
}

/// `number` as an amount by which each lane of `value` can be shifted.
fn amount(builder: &mut Builder, value: Value, number: Value) -> Value {
    let bits = builder.bits_of(value);
    let number = builder.resize(number, bits, false);
    let number = builder.and(number, bits - 1);
    builder.splat(builder.type_of(value), number)
}

/// The lowest `count` bits, in the type of `value`.
fn low_bits(builder: &mut Builder, value: Value, count: Value) -> Value {
    let [none, all] = [0, -1].map(|number| builder.int(builder.type_of(value), number));
    let others = builder.subtract_from(0, count);
    let others = amount(builder, value, others);
    let (some, is_empty) = (builder.lshr(all, others), builder.compare(IntPredicate::Eq, count, 0));
    builder.select(is_empty, none, some)
}

fn insert(builder: &mut Builder, base: Value, inserted: Value, offset: Value, count: Value) -> Value {
    let (offset, mask) = (amount(builder, base, offset), low_bits(builder, base, count));
    let (field, moved) = (builder.shl(mask, offset), builder.shl(inserted, offset));
    let differences = builder.xor(base, moved);
    let changes = builder.and(differences, field);
    builder.xor(base, changes)
}

fn extract(builder: &mut Builder, base: Value, offset: Value, count: Value, signed: bool) -> Value {
    let (offset, mask) = (amount(builder, base, offset), low_bits(builder, base, count));
    let moved = builder.lshr(base, offset);
    let field = builder.and(moved, mask);
    if !signed {
        return field;
    }
    let below_sign = builder.lshr(mask, 1);
    let sign = builder.xor(mask, below_sign);
    let biased = builder.xor(field, sign);
    builder.sub(biased, sign)
}
