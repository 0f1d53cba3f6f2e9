//! Moves the long operations on wide integers into functions, one for each operation and width.
//! The functions are written in the wide type itself, with the operations that stay inline.

use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::BinaryOp::{self, AShr, LShr, Mul, SDiv, SRem, Shl, UDiv, URem};
use spvlab_llvm::ir::CastOp::{self, FpToSi, FpToUi, SiToFp, UiToFp};
use spvlab_llvm::ir::IntPredicate::{Eq, Ne, Sgt, Slt, Uge, Ult};
use spvlab_llvm::ir::{Body, InstId, Module, Opcode, Type, TypeId, Value};

use super::is_wide;
use crate::Target;
use crate::intrinsics::{Format, as_bits, leading_zeros};
use crate::passes::{Builder, Pass, Rewrite, functions_with, rewrite};

/// Up to this width, a multiplication or a variable shift is short enough to stay inline.
const MAX_INLINE_BITS: u32 = 128;

pub const PASS: Pass = Pass { name: "wide-integer-helpers", run };

fn run(module: &mut Module, target: &Target) -> Result<bool, Diagnostic> {
    if !module.types.iter().any(|(_, ty)| matches!(*ty, Type::Int(bits) if is_wide(target, bits))) {
        return Ok(false);
    }
    let functions = functions_with(module, |body, inst| is_long(module, target, body, inst));
    let reason = "stands for a long operation on an integer of more than 64 bits";
    rewrite(module, target, &functions, reason, &mut |builder, inst| {
        if !is_long(builder.module, builder.target, builder.body, inst) {
            return Ok(Rewrite::Keep);
        }
        let (ty, operands) = (builder.body[inst].ty, builder.body.operands(inst).to_vec());
        Ok(Rewrite::Replace(match builder.body[inst].op {
            Opcode::Binary(op) => binary(builder, op, operands[0], operands[1]),
            Opcode::Cast(op) => convert(builder, op, operands[0], ty)?,
            _ => return Ok(Rewrite::Keep),
        }))
    })
}

fn is_long(module: &Module, target: &Target, body: &Body, inst: InstId) -> bool {
    let (integer, inline_bits) = match (body[inst].op, body.operands(inst)) {
        (Opcode::Binary(UDiv | SDiv | URem | SRem) | Opcode::Cast(FpToUi | FpToSi), _) => {
            (Value::Inst(inst), 0)
        }
        (Opcode::Cast(UiToFp | SiToFp), &[source]) => (source, 0),
        (Opcode::Binary(Shl | LShr | AShr), [_, Value::Const(_)]) => return false,
        (Opcode::Binary(Mul | Shl | LShr | AShr), _) => (Value::Inst(inst), MAX_INLINE_BITS),
        _ => return false,
    };
    let bits = module.types.int_bits(body.type_of(integer, &module.constants));
    bits.is_some_and(|bits| bits > inline_bits && is_wide(target, bits))
}

const HELPER: &str = "computes an operation on an integer of more than 64 bits";

fn binary(builder: &mut Builder, op: BinaryOp, left: Value, right: Value) -> Value {
    let ty = builder.type_of(left);
    if !matches!(op, UDiv | SDiv | URem | SRem) {
        let name = format!("{}.{}", op.keyword(), builder.mangle(ty));
        return builder.call_helper(&name, HELPER, ty, &[left, right], &mut |builder, operands| {
            Some(builder.binary(op, operands[0], operands[1]))
        });
    }
    let signed = matches!(op, SDiv | SRem);
    let [(dividend, dividend_sign), (divisor, divisor_sign)] =
        [left, right].map(|side| magnitude(builder, side, signed));
    let pair = builder.module.types.array(ty, 2);
    let name = format!("udivrem.{}", builder.mangle(ty));
    let results = builder.call_helper(&name, HELPER, pair, &[dividend, divisor], &mut |builder, operands| {
        let results = divide(builder, operands[0], operands[1]);
        Some(builder.assemble(pair, &results))
    });
    let is_quotient = matches!(op, UDiv | SDiv);
    let result = builder.member(results, u64::from(!is_quotient));
    let is_negative = if is_quotient { builder.xor(dividend_sign, divisor_sign) } else { dividend_sign };
    negated_if(builder, is_negative, result)
}

/// The absolute value, and whether the value is negative.
fn magnitude(builder: &mut Builder, value: Value, signed: bool) -> (Value, Value) {
    let is_negative = if signed { builder.compare(Slt, value, 0) } else { builder.int(TypeId::I1, 0) };
    (negated_if(builder, is_negative, value), is_negative)
}

fn negated_if(builder: &mut Builder, condition: Value, value: Value) -> Value {
    let negated = builder.subtract_from(0, value);
    builder.select(condition, negated, value)
}

/// Long division, a bit in each round, from the dividend's highest set bit on. The quotient grows
/// into the bits that the dividend leaves.
fn divide(builder: &mut Builder, dividend: Value, divisor: Value) -> [Value; 2] {
    let bits = builder.bits_of(dividend);
    let nonzero = builder.or(dividend, 1);
    let skipped = leading_zeros(builder, nonzero);
    let first = [
        builder.shl(dividend, skipped),
        builder.int(builder.type_of(dividend), 0),
        builder.resize(skipped, 32, false),
    ];
    let [quotient, remainder, _] =
        builder.repeat_until(first, &mut |builder, [quotient, remainder, done]| {
            let (doubled, next_bit) = (builder.shl(*remainder, 1), builder.lshr(*quotient, bits - 1));
            let trial = builder.or(doubled, next_bit);
            let (fits, reduced) = (builder.compare(Uge, trial, divisor), builder.sub(trial, divisor));
            *remainder = builder.select(fits, reduced, trial);
            let (shifted, digit) = (builder.shl(*quotient, 1), builder.resize(fits, bits, false));
            *quotient = builder.or(shifted, digit);
            *done = builder.add(*done, 1);
            builder.compare(Eq, *done, bits)
        });
    [quotient, remainder]
}

fn convert(builder: &mut Builder, op: CastOp, value: Value, ty: TypeId) -> Result<Value, Diagnostic> {
    let is_to_float = matches!(op, UiToFp | SiToFp);
    let format = Format::of(&builder.module.types, if is_to_float { ty } else { builder.type_of(value) });
    let Some(format) = format.filter(|format| format.bits <= 64) else {
        return Err(builder.error("a conversion with a float of more than 64 bits has no translation"));
    };
    let name = format!("{}.{}.{}", op.keyword(), builder.mangle(ty), builder.mangle(builder.type_of(value)));
    Ok(builder.call_helper(&name, HELPER, ty, &[value], &mut |builder, source| {
        let define = if is_to_float { to_float } else { to_integer };
        Some(define(builder, source[0], ty, format, matches!(op, SiToFp | FpToSi)))
    }))
}

/// Converts the highest 64 bits, with the lowest set if any below them is, and scales the result.
fn to_float(builder: &mut Builder, value: Value, ty: TypeId, format: Format, signed: bool) -> Value {
    let bits = builder.bits_of(value);
    let (magnitude, is_negative) = magnitude(builder, value, signed);
    let floor = builder.mask(builder.type_of(value), 63, 64);
    let at_least_a_word = builder.or(magnitude, floor);
    let zeros = leading_zeros(builder, at_least_a_word);
    let dropped = builder.subtract_from(bits - 64, zeros);
    let top = builder.lshr(magnitude, dropped);
    let restored = builder.shl(top, dropped);
    let is_inexact = builder.compare(Ne, restored, magnitude);
    let (word, sticky) = (builder.resize(top, 64, false), builder.resize(is_inexact, 64, false));
    let word = builder.or(word, sticky);
    let rounded = builder.cast(UiToFp, word, ty);

    // With any bit dropped the word is at least 2^63, so the greatest factor gives infinity.
    let (exponent, greatest) =
        (builder.resize(dropped, 32, false), builder.int(TypeId::I32, format.bias().into()));
    let is_in_range = builder.compare(Ult, exponent, greatest);
    let exponent = builder.select(is_in_range, exponent, greatest);
    let biased = builder.add(exponent, greatest);
    let biased = builder.resize(biased, format.bits, false);
    let sign = builder.resize(is_negative, format.bits, false);
    let (field, sign) = (builder.shl(biased, format.fraction_bits), builder.shl(sign, format.bits - 1));
    let factor = builder.or(field, sign);
    let factor = builder.bitcast(factor, ty);
    builder.binary(BinaryOp::FMul, rounded, factor)
}

/// Shifts the significand by the exponent. A value out of range is poison, and gives anything.
fn to_integer(builder: &mut Builder, value: Value, ty: TypeId, format: Format, signed: bool) -> Value {
    let bits = builder.module.types.int_bits(ty).unwrap_or(0);
    let pattern = as_bits(builder, value);
    let is_negative = if signed { builder.compare(Slt, pattern, 0) } else { builder.int(TypeId::I1, 0) };
    let pattern = builder.resize(pattern, 64, false);
    let field = builder.lshr(pattern, format.fraction_bits);
    let biased = builder.and(field, 2 * format.bias() + 1);
    let exponent = builder.sub(biased, format.bias() + format.fraction_bits);
    let fraction_mask = builder.mask(TypeId::I64, 0, format.fraction_bits);
    let (fraction, hidden_bit) = (builder.and(pattern, fraction_mask), builder.add(fraction_mask, 1));
    let significand = builder.or(fraction, hidden_bit);

    let [zero, most] = [0, 63].map(|number| builder.int(TypeId::I64, number));
    let (grows, down) = (builder.compare(Sgt, exponent, 0), builder.subtract_from(0, exponent));
    let is_near = builder.compare(Slt, down, most);
    let down = builder.select(is_near, down, most);
    let (down, up) = (builder.select(grows, zero, down), builder.select(grows, exponent, zero));
    let whole = builder.lshr(significand, down);
    let (whole, up) = (builder.resize(whole, bits, false), builder.resize(up, bits, false));
    let magnitude = builder.shl(whole, up);
    negated_if(builder, is_negative, magnitude)
}
