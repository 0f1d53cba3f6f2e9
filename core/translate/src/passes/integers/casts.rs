//! Conversions to and from integers in containers.

use spvlab_llvm::ir::{CastOp, TypeId, Value};

use super::{Integer, container, is_wide, narrow};
use crate::passes::Builder;
use crate::passes::retype::Operation;

/// Conversions between floats and wide integers have become calls of helpers by now.
pub fn lower(builder: &mut Builder, op: CastOp, source: Integer, operation: &Operation) -> Value {
    let bits = builder.module.types.int_bits(operation.old_type).unwrap_or(0);
    match op {
        CastOp::Trunc | CastOp::ZExt | CastOp::SExt | CastOp::Bitcast => {
            resize(builder, source, bits, op == CastOp::SExt)
        }
        CastOp::SiToFp => {
            let value = narrow::signed(builder, source);
            builder.cast(op, value, operation.new_type)
        }
        CastOp::UiToFp => builder.cast(op, source.value, operation.new_type),
        _ => {
            let ty = if bits > 32 { TypeId::I64 } else { TypeId::I32 };
            let value = builder.cast(op, source.value, ty);
            resize(builder, Integer { value, bits: builder.bits_of(value) }, bits, false)
        }
    }
}

/// Cuts or extends to `bits`, in the container of that width.
pub fn resize(builder: &mut Builder, source: Integer, bits: u32, signed: bool) -> Value {
    let ty = container(&mut builder.module.types, builder.target, bits);
    let signed = signed && bits > source.bits;
    let value = if source.bits > 64 || bits > 64 {
        let mut words = words(builder, source, signed);
        let fill =
            if signed { builder.ashr(words[words.len() - 1], 63) } else { builder.int(TypeId::I64, 0) };
        words.resize(bits.div_ceil(64) as usize, fill);
        match builder.module.types.int_bits(ty) {
            Some(width @ ..=64) => builder.resize(words[0], width, false),
            Some(width) => join_legal(builder, &words, width),
            None => builder.assemble(ty, &words),
        }
    } else {
        let value = if signed { narrow::signed(builder, source) } else { source.value };
        builder.resize(value, builder.module.types.int_bits(ty).unwrap_or(bits), signed)
    };
    if signed || bits < source.bits { clear_spare_bits(builder, Integer { value, bits }) } else { value }
}

/// For an integer of arbitrary precision, which an extension has made legal.
fn join_legal(builder: &mut Builder, words: &[Value], bits: u32) -> Value {
    let ty = builder.module.types.int(bits);
    words.iter().rev().fold(builder.int(ty, 0), |higher, &word| {
        let (raised, word) = (builder.shl(higher, 64), builder.resize(word, bits, false));
        builder.or(raised, word)
    })
}

/// The integer in 64-bit words. If `signed`, the sign fills the spare bits of the last.
pub fn words(builder: &mut Builder, integer: Integer, signed: bool) -> Vec<Value> {
    let count = integer.bits.div_ceil(64);
    if count == 1 {
        return vec![resize(builder, integer, 64, signed)];
    }
    let mut words = match is_wide(builder.target, integer.bits) {
        true => builder.members(integer.value),
        false => (0..count)
            .map(|index| {
                let shifted = builder.lshr(integer.value, 64 * index);
                builder.resize(shifted, 64, false)
            })
            .collect(),
    };
    if let Some(last) = words.last_mut().filter(|_| signed) {
        *last = narrow::signed(builder, Integer { value: *last, bits: integer.bits - 64 * (count - 1) });
    }
    words
}

pub fn clear_spare_bits(builder: &mut Builder, integer: Integer) -> Value {
    if !is_wide(builder.target, integer.bits) {
        return narrow::masked(builder, integer);
    }
    let words = builder.members(integer.value);
    from_words(builder, words, integer.bits)
}

/// A wide integer whose last word may have spare bits set.
pub fn from_words(builder: &mut Builder, mut words: Vec<Value>, bits: u32) -> Value {
    let last = words.len() - 1;
    words[last] = narrow::masked(builder, Integer { value: words[last], bits: bits - 64 * last as u32 });
    let ty = builder.module.types.array(TypeId::I64, words.len() as u64);
    builder.assemble(ty, &words)
}
