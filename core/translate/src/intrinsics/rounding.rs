//! Floating-point results in any rounding mode, out of instructions that round to nearest.

use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::BinaryOp::{self, FAdd, FDiv, FMul, FSub};
use spvlab_llvm::ir::FloatPredicate::{Oeq, Ogt, Olt, One};
use spvlab_llvm::ir::{CastOp, Flags, IntPredicate, Opcode, TypeId, Value};

use super::float::{as_bits, clamp};
use super::{Call, Expanded};
use crate::passes::Builder;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rounding {
    NearestEven,
    NearestAway,
    TowardZero,
    Upward,
    Downward,
    /// An inexact result gets an odd last bit, so that rounding it again is like rounding once.
    Odd,
}

/// Whether the call is on `double`s, whose errors an `fma` can measure. Narrower types are computed
/// in `double` instead.
fn measures_error(builder: &mut Builder, call: &Call, rounding: Rounding) -> bool {
    builder.fast_math = Flags::empty();
    builder.module.types.scalar(call.result) == TypeId::DOUBLE
        && rounding != Rounding::NearestAway
        && !builder.target.is_vulkan()
}

fn widen(builder: &mut Builder, call: &Call, value: Value) -> Expanded {
    let ty = builder.type_of(value);
    if let Some(kind) = builder.module.types.float_kind(ty).filter(|kind| kind.bits() > 32) {
        return Err(call.refuse(builder, &format!("for {} in this rounding mode", kind.keyword())));
    }
    builder.fast_math = Flags::empty();
    let wide = builder.module.types.shaped_like(ty, TypeId::DOUBLE);
    Ok(builder.cast(CastOp::FpExt, value, wide))
}

fn negate(builder: &mut Builder, value: Value) -> Value {
    builder.push(Opcode::FNeg, builder.type_of(value), &[value])
}

/// `fadd`, `fsub`, `fmul` or `fdiv`.
pub fn arithmetic(builder: &mut Builder, call: &Call, op: BinaryOp, rounding: Rounding) -> Expanded {
    let [left, right] = call.take();
    let right = if op == FSub { negate(builder, right) } else { right };
    if measures_error(builder, call, rounding) {
        return match op {
            FMul | FDiv => product_or_quotient(builder, call, op, rounding),
            _ => sum(builder, call, [left, right], rounding, rounding),
        };
    }
    let (left, right) = (widen(builder, call, left)?, widen(builder, call, right)?);
    let precise = match op {
        FMul | FDiv => builder.binary(op, left, right),
        _ => sum(builder, call, [left, right], Rounding::Odd, rounding)?,
    };
    Ok(narrow(builder, precise, call.result, rounding))
}

pub fn multiply_add(builder: &mut Builder, call: &Call, rounding: Rounding) -> Expanded {
    let [left, right, addend] = call.take().map(|operand| widen(builder, call, operand));
    let product = builder.binary(FMul, left?, right?);
    let precise = sum(builder, call, [product, addend?], Rounding::Odd, rounding)?;
    Ok(narrow(builder, precise, call.result, rounding))
}

pub fn square_root(builder: &mut Builder, call: &Call, rounding: Rounding) -> Expanded {
    let [value] = call.take();
    if !measures_error(builder, call, rounding) {
        let wide = widen(builder, call, value)?;
        let precise = call.using(builder, "sqrt", &[wide])?;
        return Ok(narrow(builder, precise, call.result, rounding));
    }
    let nearest = call.using(builder, "sqrt", &[value])?;
    let [root, exponent] = split(builder, call, nearest)?;
    let exponent = builder.mul(exponent, -2);
    let (square, minus_root) = (call.using(builder, "ldexp", &[value, exponent])?, negate(builder, root));
    let error = call.using(builder, "fma", &[minus_root, root, square])?;
    Ok(adjust_by_error(builder, nearest, error, rounding))
}

/// `ldexp`.
pub fn scale(builder: &mut Builder, call: &Call, rounding: Rounding) -> Expanded {
    /// Far enough to take any `float` out of its range, and none out of a `double`'s.
    const REACH: i64 = 512;
    let [value, exponent] = call.take();
    let exponent = builder.resize(exponent, builder.bits_of(exponent).max(32), true);
    let arguments = [widen(builder, call, value)?, clamp(builder, call, exponent, -REACH, REACH)?];
    let exact = call.using(builder, "ldexp", &arguments)?;
    Ok(narrow(builder, exact, call.result, rounding))
}

/// The sum in mode `rounding`, whose zero has the sign that mode `last` gives it. Dekker's
/// Fast2Sum finds what the addition lost.
fn sum(
    builder: &mut Builder,
    call: &Call,
    terms: [Value; 2],
    rounding: Rounding,
    last: Rounding,
) -> Expanded {
    // Only when rounding downward does an exact cancellation give -0.
    if last == Rounding::Downward {
        let terms = terms.map(|term| negate(builder, term));
        let mirrored = if rounding == last { Rounding::Upward } else { rounding };
        let sum = sum(builder, call, terms, mirrored, Rounding::Upward)?;
        return Ok(negate(builder, sum));
    }
    let [left, right] = terms;
    let sizes = (call.using(builder, "fabs", &[left])?, call.using(builder, "fabs", &[right])?);
    let is_left_larger = builder.compare_floats(Ogt, sizes.0, sizes.1);
    let (larger, smaller) =
        (builder.select(is_left_larger, left, right), builder.select(is_left_larger, right, left));
    let nearest = builder.binary(FAdd, left, right);
    let added = builder.binary(FSub, nearest, larger);
    Ok(adjust(builder, nearest, (smaller, added), rounding))
}

/// The fraction and the exponent.
fn split(builder: &mut Builder, call: &Call, value: Value) -> Result<[Value; 2], Diagnostic> {
    let fields = [call.result, builder.int_type(call.result, 32)];
    let ty = builder.module.types.literal_struct(&fields, false);
    let pair = call.using_for(builder, "frexp", ty, &[value])?;
    Ok([0, 1].map(|index| builder.member(pair, index)))
}

/// Measures the error on the operands' fractions, where it cannot underflow.
fn product_or_quotient(builder: &mut Builder, call: &Call, op: BinaryOp, rounding: Rounding) -> Expanded {
    let [left, right] = call.take();
    let nearest = builder.binary(op, left, right);
    let ([left, left_exponent], [right, right_exponent]) =
        (split(builder, call, left)?, split(builder, call, right)?);
    let exponent =
        builder.binary(if op == FMul { BinaryOp::Add } else { BinaryOp::Sub }, left_exponent, right_exponent);
    let exponent = builder.subtract_from(0, exponent);
    let scaled = call.using(builder, "ldexp", &[nearest, exponent])?;
    let minus_scaled = negate(builder, scaled);
    let error = if op == FMul {
        call.using(builder, "fma", &[left, right, minus_scaled])?
    } else {
        let remainder = call.using(builder, "fma", &[minus_scaled, right, left])?;
        builder.binary(FMul, remainder, right)
    };
    Ok(adjust_by_error(builder, nearest, error, rounding))
}

fn adjust_by_error(builder: &mut Builder, nearest: Value, error: Value, rounding: Rounding) -> Value {
    let zero = builder.float(builder.type_of(error), 0.0);
    adjust(builder, nearest, (error, zero), rounding)
}

/// Turns a value that was rounded to nearest into one rounded in a directed mode. The exact value
/// compares with `nearest` as the first of `comparison` does with the second.
fn adjust(builder: &mut Builder, nearest: Value, comparison: (Value, Value), rounding: Rounding) -> Value {
    let bits = as_bits(builder, nearest);
    let is_negative = builder.compare(IntPredicate::Slt, bits, 0);
    let mut holds = |predicate| builder.compare_floats(predicate, comparison.0, comparison.1);
    let (is_too_low, is_too_high) = (holds(Ogt), holds(Olt));
    let (smaller, larger) = (builder.sub(bits, 1), builder.add(bits, 1));
    let (moves, neighbour) = match rounding {
        Rounding::Upward => (is_too_low, builder.select(is_negative, smaller, larger)),
        Rounding::Downward => (is_too_high, builder.select(is_negative, larger, smaller)),
        _ => (builder.select(is_negative, is_too_low, is_too_high), smaller),
    };
    let mut result = builder.select(moves, neighbour, bits);
    if rounding == Rounding::Odd {
        let is_inexact = builder.or(is_too_low, is_too_high);
        let sticky = builder.resize(is_inexact, builder.bits_of(bits), false);
        result = builder.or(result, sticky);
    }
    builder.bitcast(result, builder.type_of(nearest))
}

/// `fptrunc` in any mode, out of conversions to nearest.
pub fn narrow(builder: &mut Builder, value: Value, ty: TypeId, rounding: Rounding) -> Value {
    let wide = builder.type_of(value);
    let nearest = builder.cast(CastOp::FpTrunc, value, ty);
    let restored = builder.cast(CastOp::FpExt, nearest, wide);
    match rounding {
        Rounding::NearestEven => nearest,
        Rounding::NearestAway => {
            // A tie that went inward has the next value outward as its mirror image.
            let bits = as_bits(builder, nearest);
            let outward = builder.add(bits, 1);
            let outward = builder.bitcast(outward, ty);
            let outer = builder.cast(CastOp::FpExt, outward, wide);
            let (inner_gap, outer_gap) =
                (builder.binary(FSub, value, restored), builder.binary(FSub, outer, value));
            let is_tie = builder.compare_floats(Oeq, inner_gap, outer_gap);
            let is_inexact = builder.compare_floats(One, value, restored);
            let moves = builder.and(is_tie, is_inexact);
            builder.select(moves, outward, nearest)
        }
        _ => adjust(builder, nearest, (value, restored), rounding),
    }
}
