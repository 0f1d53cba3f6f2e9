//! Arithmetic and conversions with a stated rounding mode. Devices have no floating-point
//! exceptions, and their dynamic mode is always to nearest.

use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::BinaryOp::{self, FAdd, FDiv, FMul, FSub};
use spvlab_llvm::ir::FloatPredicate::{self, Oeq, Ogt, Olt, One};
use spvlab_llvm::ir::{CastOp, ConstKind, Flags, FloatKind, IntPredicate, Opcode, Type, TypeId, Value};

use super::float::as_bits;
use super::{Call, Expanded, on_legal_lanes, signature, spirv_call};
use crate::passes::Builder;

/// What `llvm.get.rounding` gives.
pub const TO_NEAREST: i64 = 1;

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

fn text<'b>(builder: &'b Builder, argument: Value) -> Option<&'b str> {
    match *builder.module.const_kind(argument)? {
        ConstKind::Metadata(node) => builder.module.metadata_string(node),
        _ => None,
    }
}

fn rounding_of(builder: &Builder, call: &Call) -> Rounding {
    let mode = call.arguments.iter().find_map(|&argument| text(builder, argument)?.strip_prefix("round."));
    match mode {
        Some("tonearestaway") => Rounding::NearestAway,
        Some("towardzero") => Rounding::TowardZero,
        Some("upward") => Rounding::Upward,
        Some("downward") => Rounding::Downward,
        _ => Rounding::NearestEven,
    }
}

pub fn expand(builder: &mut Builder, call: &Call) -> Expanded {
    let callee = builder.module.as_global(builder.body.operands(call.inst)[0]);
    let name = callee.and_then(|callee| builder.module.global_name(callee).split('.').nth(3));
    let name = name.unwrap_or_default().to_owned();
    let rounding = rounding_of(builder, call);
    let count =
        call.arguments.iter().take_while(|&&argument| builder.type_of(argument) != TypeId::METADATA).count();
    let plain = Call { arguments: &call.arguments[..count], ..*call };
    let check = |builder: &Builder, signature| signature::check(builder, signature, &plain);

    if let Some(op) = BinaryOp::from_keyword(&name).filter(|&op| op >= FAdd) {
        check(builder, "F:FF")?;
        return arithmetic(builder, &plain, op, plain.take(), rounding);
    }
    if let Some(op) = CastOp::from_keyword(&name).filter(|_| name.contains("fp")) {
        check(
            builder,
            if name.ends_with("fp") {
                "f:I"
            } else if name.ends_with('i') {
                "i:F"
            } else {
                "f:F"
            },
        )?;
        return convert(builder, call, op, rounding);
    }
    if name.starts_with("fcmp") {
        check(builder, "b:FF")?;
        let predicate =
            call.arguments.get(2).and_then(|&word| FloatPredicate::from_keyword(text(builder, word)?));
        let predicate = predicate.ok_or_else(|| call.refuse(builder, "without a predicate"))?;
        return Ok(builder.compare_floats(predicate, plain.arguments[0], plain.arguments[1]));
    }
    match name.as_str() {
        _ if rounding == Rounding::NearestEven => {
            plain.using_for(builder, &name, call.result, plain.arguments)
        }
        "rint" | "nearbyint" | "lrint" | "llrint" => {
            check(builder, if name.starts_with('l') { "i:F" } else { "F:F" })?;
            let whole = plain.using(builder, rounding.to_whole_number(), plain.arguments)?;
            Ok(builder.cast(CastOp::FpToSi, whole, call.result))
        }
        "fma" | "fmuladd" => {
            check(builder, "F:FFF")?;
            multiply_add(builder, &plain, rounding)
        }
        "sqrt" | "ldexp" => {
            check(builder, "F:F*")?;
            let mut arguments = plain.arguments.to_vec();
            arguments[0] = widen(builder, &plain, arguments[0])?;
            if let [_, exponent] = &mut arguments[..] {
                *exponent = bounded_exponent(builder, &plain, *exponent)?;
            }
            let precise = plain.using(builder, &name, &arguments)?;
            Ok(narrow(builder, precise, call.result, rounding))
        }
        // The rest are exact, or are not correctly rounded in any mode.
        _ => plain.using_for(builder, &name, call.result, plain.arguments),
    }
}

impl Rounding {
    fn to_whole_number(self) -> &'static str {
        match self {
            Self::NearestAway => "round",
            Self::TowardZero => "trunc",
            Self::Upward => "ceil",
            Self::Downward => "floor",
            Self::NearestEven | Self::Odd => "rint",
        }
    }

    fn suffix(self) -> Option<&'static str> {
        match self {
            Self::NearestEven => Some("rte"),
            Self::TowardZero => Some("rtz"),
            Self::Upward => Some("rtp"),
            Self::Downward => Some("rtn"),
            Self::NearestAway | Self::Odd => None,
        }
    }
}

/// Far enough to take any `float` out of its range, and none out of a `double`'s.
fn bounded_exponent(builder: &mut Builder, call: &Call, exponent: Value) -> Expanded {
    let exponent = builder.resize(exponent, builder.bits_of(exponent).max(32), true);
    super::float::clamp(builder, call, exponent, -512, 512)
}

/// SPIR-V rounds arithmetic only to nearest, so other modes compute in `double` and round afterwards.
fn widen(builder: &mut Builder, call: &Call, value: Value) -> Expanded {
    let ty = builder.type_of(value);
    let Some(kind) = builder.module.types.float_kind(ty).filter(|kind| kind.bits() > 32) else {
        builder.fast_math = Flags::empty();
        let wide = builder.module.types.shaped_like(ty, TypeId::DOUBLE);
        return Ok(builder.cast(CastOp::FpExt, value, wide));
    };
    Err(call.refuse(builder, &format!("for {} in this rounding mode", kind.keyword())))
}

fn arithmetic(
    builder: &mut Builder,
    call: &Call,
    op: BinaryOp,
    operands: [Value; 2],
    rounding: Rounding,
) -> Expanded {
    if rounding == Rounding::NearestEven || op == BinaryOp::FRem {
        return Ok(builder.binary(op, operands[0], operands[1]));
    }
    let (left, mut right) = (widen(builder, call, operands[0])?, widen(builder, call, operands[1])?);
    if op == FSub {
        right = negate(builder, right);
    }
    let precise = match op {
        FMul | FDiv => builder.binary(op, left, right),
        _ => sum_to_odd(builder, left, right, rounding),
    };
    Ok(narrow(builder, precise, call.result, rounding))
}

/// For the types that no `fma` instruction takes.
pub fn fused_multiply_add(builder: &mut Builder, call: &Call) -> Expanded {
    multiply_add(builder, call, Rounding::NearestEven)
}

fn multiply_add(builder: &mut Builder, call: &Call, rounding: Rounding) -> Expanded {
    let [left, right, addend] = call.take().map(|operand| widen(builder, call, operand));
    let product = builder.binary(FMul, left?, right?);
    let sum = sum_to_odd(builder, product, addend?, rounding);
    Ok(narrow(builder, sum, call.result, rounding))
}

fn negate(builder: &mut Builder, value: Value) -> Value {
    builder.push(Opcode::FNeg, builder.type_of(value), &[value])
}

/// The sum, rounded to odd. Knuth's TwoSum gives what the addition lost.
fn sum_to_odd(builder: &mut Builder, left: Value, right: Value, rounding: Rounding) -> Value {
    // Only when rounding downward does an exact cancellation give -0.
    if rounding == Rounding::Downward {
        let (left, right) = (negate(builder, left), negate(builder, right));
        let sum = sum_to_odd(builder, left, right, Rounding::Upward);
        return negate(builder, sum);
    }
    let sum = builder.binary(FAdd, left, right);
    let right_part = builder.binary(FSub, sum, left);
    let left_part = builder.binary(FSub, sum, right_part);
    let (left_lost, right_lost) =
        (builder.binary(FSub, left, left_part), builder.binary(FSub, right, right_part));
    let lost = builder.binary(FAdd, left_lost, right_lost);
    let zero = builder.float(builder.type_of(sum), 0.0);
    adjust(builder, sum, (lost, zero), Rounding::Odd)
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

pub fn truncate_rounding(builder: &mut Builder, call: &Call) -> Expanded {
    convert(builder, call, CastOp::FpTrunc, rounding_of(builder, call))
}

fn convert(builder: &mut Builder, call: &Call, op: CastOp, rounding: Rounding) -> Expanded {
    let [value] = call.take();
    if !matches!(op, CastOp::FpTrunc | CastOp::SiToFp | CastOp::UiToFp) {
        return Ok(builder.cast(op, value, call.result));
    }
    let is_stated = !call.arguments.iter().any(|&argument| text(builder, argument) == Some("round.dynamic"));
    if let Some(suffix) = rounding.suffix().filter(|_| is_stated)
        && let Some(converted) = decorated_conversion(builder, op, value, call.result, suffix)
    {
        return converted;
    }
    if rounding == Rounding::NearestEven {
        return Ok(builder.cast(op, value, call.result));
    }
    if op != CastOp::FpTrunc && builder.bits_of(value) > f64::MANTISSA_DIGITS {
        return Err(call.refuse(builder, "for an integer this wide in this rounding mode"));
    }
    let wide = builder.module.types.shaped_like(call.result, TypeId::DOUBLE);
    let exact = if op == CastOp::FpTrunc { value } else { builder.cast(op, value, wide) };
    Ok(narrow(builder, exact, call.result, rounding))
}

/// A conversion that is saturated or rounded by a decoration, if the target has one for these types.
pub fn decorated_conversion(
    builder: &mut Builder,
    op: CastOp,
    value: Value,
    result: TypeId,
    suffix: &str,
) -> Option<Result<Value, Diagnostic>> {
    let name_of = |ty: TypeId| match builder.module.types[builder.module.types.scalar(ty)] {
        Type::Int(8) => Some("char"),
        Type::Int(16) => Some("short"),
        Type::Int(32) => Some("int"),
        Type::Int(64) => Some("long"),
        Type::Float(kind @ (FloatKind::Half | FloatKind::Float | FloatKind::Double)) => Some(kind.keyword()),
        _ => None,
    };
    let element =
        name_of(builder.type_of(value)).and(name_of(result)).filter(|_| !builder.target.is_vulkan())?;
    let instruction = match op {
        CastOp::FpToSi => "ConvertFToS_R",
        CastOp::FpToUi => "ConvertFToU_Ru",
        CastOp::SiToFp => "ConvertSToF_R",
        CastOp::UiToFp => "ConvertUToF_R",
        _ => "FConvert_R",
    };
    let lane_type = builder.module.types.scalar(result);
    Some(on_legal_lanes(builder, result, &[value], &mut |builder, source| {
        let shape = builder.type_of(source[0]);
        let lanes = builder.module.types.lanes(shape).map(|lanes| lanes.to_string()).unwrap_or_default();
        let ty = builder.module.types.shaped_like(shape, lane_type);
        Ok(spirv_call(builder, &format!("{instruction}{element}{lanes}_{suffix}"), ty, source))
    }))
}
