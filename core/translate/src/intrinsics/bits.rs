//! Bit counts, reversals and funnel shifts, on integers of any width.

use num_bigint::BigUint;
use spvlab_llvm::ir::IntPredicate::{Eq, Ne};
use spvlab_llvm::ir::{TypeId, Value};

use super::{Call, Expanded, has_legal_lanes, on_legal_lanes, spirv_call};
use crate::passes::{Builder, split};

/// The width in which the target counts the bits of an integer, or of each piece of it.
fn counting_width(builder: &Builder, bits: u32) -> u32 {
    if builder.target.is_vulkan() { 32 } else { bits.next_power_of_two().clamp(8, 64) }
}

/// The value in pieces of the counting width, lowest first, each with the position of its lowest bit.
fn pieces(builder: &mut Builder, value: Value) -> Vec<(Value, u32)> {
    let width = counting_width(builder, builder.bits_of(value));
    let parts = split(builder, value, width).into_iter();
    parts.map(|part| builder.resize(part, width, false)).zip((0..).step_by(width as usize)).collect()
}

pub fn population(builder: &mut Builder, call: &Call) -> Expanded {
    let [value] = call.take();
    let mut total = None;
    for (piece, _) in pieces(builder, value) {
        let count = call.using(builder, "ctpop", &[piece])?;
        total = Some(total.map_or(count, |total| builder.add(total, count)));
    }
    Ok(builder.resize(total.unwrap_or(value), builder.bits_of(value), false))
}

/// Calls a native intrinsic on a piece.
fn count(builder: &mut Builder, name: &str, piece: Value) -> Value {
    let mut one = |builder: &mut Builder, lanes: &[Value]| {
        let ty = builder.type_of(lanes[0]);
        let zero_is_poison = builder.int(TypeId::I1, 0);
        let arguments = if name.starts_with("spv") { &[lanes[0]][..] } else { &[lanes[0], zero_is_poison] };
        Ok(builder.call_named(&format!("llvm.{name}.{}", builder.mangle(ty)), ty, arguments))
    };
    on_legal_lanes(builder, builder.type_of(piece), &[piece], &mut one).unwrap_or(piece)
}

/// The width itself for zero.
pub fn leading_zeros(builder: &mut Builder, value: Value) -> Value {
    let bits = builder.bits_of(value);
    let mut result = None;
    for (piece, start) in pieces(builder, value) {
        let zeros = if builder.target.is_vulkan() {
            let highest = count(builder, "spv.firstbituhigh", piece);
            builder.subtract_from(bits - start - 1, highest)
        } else {
            let zeros = count(builder, "ctlz", piece);
            builder.add(zeros, (bits - start) as i32 - builder.bits_of(piece) as i32)
        };
        result = Some(unless_empty(builder, piece, zeros, result));
    }
    builder.resize(result.unwrap_or(value), bits, false)
}

pub fn trailing_zeros(builder: &mut Builder, call: &Call) -> Expanded {
    let [value] = call.take();
    let bits = builder.bits_of(value);
    let is_vulkan = builder.target.is_vulkan();
    let mut result = None;
    for (piece, start) in pieces(builder, value).into_iter().rev() {
        let ty = builder.type_of(piece);
        if result.is_none() && (is_vulkan || bits - start < builder.bits_of(piece)) {
            result = Some(builder.int(ty, bits.into()));
        }
        let zeros = count(builder, if is_vulkan { "spv.firstbitlow" } else { "cttz" }, piece);
        let zeros = builder.add(zeros, start);
        result = Some(unless_empty(builder, piece, zeros, result));
    }
    Ok(builder.resize(result.unwrap_or(value), bits, false))
}

fn unless_empty(builder: &mut Builder, piece: Value, zeros: Value, otherwise: Option<Value>) -> Value {
    let Some(otherwise) = otherwise else { return zeros };
    let has_bits = builder.compare(Ne, piece, 0);
    builder.select(has_bits, zeros, otherwise)
}

/// Reverses bits or bytes by swapping ever larger neighbours.
pub fn reverse(builder: &mut Builder, call: &Call) -> Expanded {
    let [mut value] = call.take();
    let bits = builder.bits_of(value);
    let mut unit = if call.name == "bswap" { 8 } else { 1 };
    let width = bits.next_power_of_two().max(if unit == 1 { counting_width(builder, 1) } else { 8 });
    if width > bits {
        let wide = builder.resize(value, width, false);
        let reversed = call.using(builder, call.name, &[wide])?;
        let shifted = builder.lshr(reversed, width - bits);
        return Ok(builder.resize(shifted, bits, false));
    }
    while unit < bits {
        let (mut low, mut high) = (value, builder.lshr(value, unit));
        if 2 * unit < bits {
            let one = BigUint::from(1u8);
            let low_units = ((&one << bits) - 1u8) / ((one << unit) + 1u8);
            let mask = Value::Const(builder.module.wide_int_const(call.result, low_units));
            (low, high) = (builder.and(low, mask), builder.and(high, mask));
        }
        let raised = builder.shl(low, unit);
        value = builder.or(raised, high);
        unit *= 2;
    }
    Ok(value)
}

/// No shift here is by the whole width, which LLVM and SPIR-V both leave undefined.
pub fn funnel_shift(builder: &mut Builder, call: &Call) -> Expanded {
    let [high, low, amount] = call.take();
    let (bits, is_left) = (builder.bits_of(high), call.name == "fshl");
    let unshifted = if is_left { high } else { low };
    if bits == 1 {
        return Ok(unshifted);
    }
    let has_rotate = !builder.target.is_vulkan() && matches!(bits, 8 | 16 | 32 | 64);
    if high == low && has_rotate && has_legal_lanes(builder, call.result) {
        let amount = if is_left { amount } else { builder.subtract_from(0, amount) };
        return Ok(spirv_call(builder, "ocl_rotate", call.result, &[high, amount]));
    }
    let amount =
        if bits.is_power_of_two() { builder.and(amount, bits - 1) } else { builder.urem(amount, bits) };
    let (high, low, rest) = match builder.known(amount) {
        Some(0) => return Ok(unshifted),
        Some(_) => (high, low, builder.subtract_from(bits, amount)),
        None if is_left => (high, builder.lshr(low, 1), builder.subtract_from(bits - 1, amount)),
        None => (builder.shl(high, 1), low, builder.subtract_from(bits - 1, amount)),
    };
    let (up, down) = if is_left { (amount, rest) } else { (rest, amount) };
    let (high, low) = (builder.shl(high, up), builder.lshr(low, down));
    Ok(builder.or(high, low))
}

pub fn carryless_multiply(builder: &mut Builder, call: &Call) -> Expanded {
    let name = format!("clmul.{}", builder.mangle(call.result));
    let reason = "multiplies without carries, for `llvm.clmul`";
    Ok(builder.call_helper(&name, reason, call.result, call.arguments, &mut |builder, factors| {
        let (bits, zero) = (builder.bits_of(factors[0]), builder.int(call.result, 0));
        if bits == 1 {
            return Some(builder.and(factors[0], factors[1]));
        }
        let first = [zero, factors[0], factors[1], builder.int(TypeId::I32, bits.into())];
        let [product, ..] = builder.repeat_until(first, &mut |builder, [product, left, right, rounds]| {
            let is_set = builder.resize(*right, 1, false);
            let term = builder.select(is_set, *left, zero);
            *product = builder.xor(*product, term);
            (*left, *right, *rounds) =
                (builder.shl(*left, 1), builder.lshr(*right, 1), builder.sub(*rounds, 1));
            builder.compare(Eq, *rounds, 0)
        });
        Some(product)
    }))
}
