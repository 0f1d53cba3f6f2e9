//! Integer arithmetic: extrema, overflow, saturation and fixed point.

use spvlab_llvm::ir::IntPredicate::{self, Ne, Sgt, Slt, Ugt, Ult};
use spvlab_llvm::ir::{BinaryOp, TypeId, Value};

use super::{Call, Expanded, has_legal_lanes, spirv_call};
use crate::passes::Builder;

fn less(signed: bool) -> IntPredicate {
    if signed { Slt } else { Ult }
}

fn greater(signed: bool) -> IntPredicate {
    if signed { Sgt } else { Ugt }
}

/// The least and the greatest integer of `bits` bits, extended to `ty`.
pub fn range(builder: &mut Builder, ty: TypeId, bits: u32, signed: bool) -> (Value, Value) {
    let width = builder.module.types.int_bits(ty).unwrap_or(bits);
    match signed {
        true => (builder.mask(ty, bits - 1, width), builder.mask(ty, 0, bits - 1)),
        false => (builder.int(ty, 0), builder.mask(ty, 0, bits)),
    }
}

pub fn absolute(builder: &mut Builder, call: &Call) -> Expanded {
    let [value] = call.take();
    let is_negative = builder.compare(Slt, value, 0);
    let negated = builder.subtract_from(0, value);
    Ok(builder.select(is_negative, negated, value))
}

pub fn extremum(builder: &mut Builder, call: &Call) -> Expanded {
    let [left, right] = call.take();
    let predicate = if call.name.ends_with("max") { greater } else { less };
    let is_left = builder.compare(predicate(call.is_signed()), left, right);
    Ok(builder.select(is_left, left, right))
}

pub fn three_way(builder: &mut Builder, call: &Call) -> Expanded {
    let [left, right] = call.take();
    let is_less = builder.compare(less(call.is_signed()), left, right);
    let is_greater = builder.compare(greater(call.is_signed()), left, right);
    let [below, same, above] = [-1, 0, 1].map(|number| builder.int(call.result, number));
    let otherwise = builder.select(is_greater, above, same);
    Ok(builder.select(is_less, below, otherwise))
}

pub fn with_overflow(builder: &mut Builder, call: &Call) -> Expanded {
    let pair = wrapping(builder, call);
    Ok(builder.assemble(call.result, &pair))
}

/// The wrapped result of the operation that the name has after its first letter, and whether it wrapped.
fn wrapping(builder: &mut Builder, call: &Call) -> [Value; 2] {
    let [left, right] = call.take();
    let op = BinaryOp::from_keyword(&call.name[1..4]).unwrap_or(BinaryOp::Add);
    let signed = call.is_signed();
    let result = builder.binary(op, left, right);
    let overflowed = match (op, signed) {
        (BinaryOp::Add, false) => builder.compare(Ult, result, left),
        (BinaryOp::Sub, false) => builder.compare(Ult, left, right),
        (BinaryOp::Add | BinaryOp::Sub, true) => {
            let predicate = if op == BinaryOp::Add { Slt } else { Sgt };
            let should_fall = builder.compare(predicate, right, 0);
            let fell = builder.compare(Slt, result, left);
            builder.xor(should_fall, fell)
        }
        (BinaryOp::Shl, _) => {
            let restored =
                builder.binary(if signed { BinaryOp::AShr } else { BinaryOp::LShr }, result, right);
            builder.compare(Ne, restored, left)
        }
        (_, true) => {
            let high = multiply_high(builder, left, right, true);
            let sign = builder.ashr(result, builder.bits_of(result) - 1);
            builder.compare(Ne, high, sign)
        }
        (_, false) => {
            let high = multiply_high(builder, left, right, false);
            builder.compare(Ne, high, 0)
        }
    };
    [result, overflowed]
}

/// The upper half of the full product.
pub fn multiply_high(builder: &mut Builder, left: Value, right: Value, signed: bool) -> Value {
    let (ty, bits) = (builder.type_of(left), builder.bits_of(left));
    let is_vulkan = builder.target.is_vulkan();
    if matches!(bits, 8 | 16 | 32 | 64) && has_legal_lanes(builder, ty) {
        // Intel's CPU runtime rejects the extended multiplications.
        if !is_vulkan {
            return spirv_call(
                builder,
                if signed { "ocl_s_mul_hi" } else { "ocl_u_mul_hi" },
                ty,
                &[left, right],
            );
        }
        let pair = builder.module.types.literal_struct(&[ty, ty], false);
        let halves =
            spirv_call(builder, if signed { "SMulExtended" } else { "UMulExtended" }, pair, &[left, right]);
        return builder.member(halves, 1);
    }
    let [left, right] = [left, right].map(|factor| builder.resize(factor, 2 * bits, signed));
    let product = builder.mul(left, right);
    let high = builder.lshr(product, bits);
    builder.resize(high, bits, false)
}

pub fn saturating(builder: &mut Builder, call: &Call) -> Expanded {
    let [left] = call.take();
    let [result, overflowed] = wrapping(builder, call);
    let (least, greatest) = range(builder, call.result, builder.bits_of(left), call.is_signed());
    let bound = match call.name {
        "usub.sat" => least,
        "uadd.sat" | "ushl.sat" => greatest,
        // A signed result overflows only on the side of its left operand.
        _ => {
            let is_negative = builder.compare(Slt, left, 0);
            builder.select(is_negative, least, greatest)
        }
    };
    Ok(builder.select(overflowed, bound, result))
}

/// Computes in twice the width, rounding down as LLVM's own targets do.
pub fn fixed_point(builder: &mut Builder, call: &Call) -> Expanded {
    let [left, right, scale] = call.take();
    let (bits, signed) = (builder.bits_of(left), call.is_signed());
    let scale = builder.module.as_int(scale).filter(|&scale| scale + u64::from(signed) <= u64::from(bits));
    let scale = scale.ok_or_else(|| call.refuse(builder, "with a scale beyond its width"))? as u32;
    let [left, right] = [left, right].map(|operand| builder.resize(operand, 2 * bits, signed));
    let mut result = if call.name.contains("mul") {
        let product = builder.mul(left, right);
        if signed { builder.ashr(product, scale) } else { builder.lshr(product, scale) }
    } else {
        let dividend = builder.shl(left, scale);
        if signed { floor_divide(builder, dividend, right) } else { builder.udiv(dividend, right) }
    };
    if call.name.ends_with("sat") {
        let (least, greatest) = range(builder, builder.type_of(result), bits, signed);
        if signed {
            result = call.using(builder, "smax", &[result, least])?;
        }
        result = call.using(builder, if signed { "smin" } else { "umin" }, &[result, greatest])?;
    }
    Ok(builder.resize(result, bits, false))
}

fn floor_divide(builder: &mut Builder, dividend: Value, divisor: Value) -> Value {
    let quotient = builder.binary(BinaryOp::SDiv, dividend, divisor);
    let product = builder.mul(quotient, divisor);
    let is_inexact = builder.compare(Ne, product, dividend);
    let signs = builder.xor(dividend, divisor);
    let is_negative = builder.compare(Slt, signs, 0);
    let was_rounded_up = builder.and(is_inexact, is_negative);
    let excess = builder.resize(was_rounded_up, builder.bits_of(quotient), false);
    builder.sub(quotient, excess)
}
