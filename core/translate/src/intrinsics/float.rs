//! Floating-point intrinsics that no instruction matches at every edge.

use std::f64::consts::{LOG2_10, LOG10_2};

use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::BinaryOp::{FAdd, FDiv, FMul, FSub};
use spvlab_llvm::ir::FloatPredicate::{Oeq, Oge, Ogt, Olt, One, Uno};
use spvlab_llvm::ir::{Align, CastOp, ConstKind, Flags, FloatKind, IntPredicate, TypeId, Types, Value};

use super::arithmetic::range;
use super::constrained::decorated_conversion;
use super::{Call, Expanded, has_legal_lanes, on_legal_lanes, spirv_call};
use crate::passes::Builder;

/// The fields of an IEEE 754 type.
#[derive(Clone, Copy)]
pub struct Format {
    pub bits: u32,
    /// Without the hidden bit.
    pub fraction_bits: u32,
}

impl Format {
    /// `None` for the types that are not laid out as IEEE 754 says.
    pub fn of(types: &Types, ty: TypeId) -> Option<Self> {
        let kind = types.float_kind(ty)?;
        let fraction_bits = match kind {
            FloatKind::Half => 10,
            FloatKind::BFloat => 7,
            FloatKind::Float => 23,
            FloatKind::Double => 52,
            FloatKind::Fp128 => 112,
            FloatKind::X86Fp80 | FloatKind::PpcFp128 => return None,
        };
        Some(Self { bits: kind.bits(), fraction_bits })
    }

    /// Also the greatest exponent.
    pub fn bias(self) -> u32 {
        (1 << (self.bits - self.fraction_bits - 2)) - 1
    }
}

pub fn format_of(builder: &Builder, call: &Call) -> Result<Format, Diagnostic> {
    Format::of(&builder.module.types, builder.type_of(call.arguments[0]))
        .ok_or_else(|| call.refuse(builder, "for a type that IEEE 754 does not define"))
}

/// The bits of a float, or of each lane.
pub fn as_bits(builder: &mut Builder, value: Value) -> Value {
    let ty = builder.type_of(value);
    let Some(kind) = builder.module.types.float_kind(ty) else { return value };
    let bits = builder.int_type(ty, kind.bits());
    builder.bitcast(value, bits)
}

/// The sign of the second argument, or none, on the first.
pub fn with_sign(builder: &mut Builder, call: &Call) -> Expanded {
    let sign_bit = format_of(builder, call)?.bits - 1;
    let bits = as_bits(builder, call.arguments[0]);
    let mask = builder.mask(builder.type_of(bits), 0, sign_bit);
    let mut result = builder.and(bits, mask);
    if let Some(&source) = call.arguments.get(1) {
        let source = as_bits(builder, source);
        let mask = builder.mask(builder.type_of(bits), sign_bit, sign_bit + 1);
        let sign = builder.and(source, mask);
        result = builder.or(result, sign);
    }
    Ok(builder.bitcast(result, call.result))
}

fn times(builder: &mut Builder, value: Value, factor: f64) -> Value {
    let factor = builder.float(builder.type_of(value), factor);
    builder.binary(FMul, value, factor)
}

pub fn canonicalize(builder: &mut Builder, call: &Call) -> Expanded {
    Ok(times(builder, call.arguments[0], 1.0))
}

pub fn multiply_then_add(builder: &mut Builder, call: &Call) -> Expanded {
    let [left, right, addend] = call.take();
    builder.fast_math |= Flags::CONTRACT;
    let product = builder.binary(FMul, left, right);
    Ok(builder.binary(FAdd, product, addend))
}

/// GLSL's `Round` may take a half either way.
pub fn round_half_away(builder: &mut Builder, call: &Call) -> Expanded {
    let [value] = call.take();
    let whole = call.using(builder, "trunc", &[value])?;
    let fraction = builder.binary(FSub, value, whole);
    let distance = call.using(builder, "fabs", &[fraction])?;
    let [half, one] = [0.5, 1.0].map(|number| builder.float(call.result, number));
    let step = call.using(builder, "copysign", &[one, value])?;
    let next = builder.binary(FAdd, whole, step);
    let is_nearer_next = builder.compare_floats(Oge, distance, half);
    Ok(builder.select(is_nearer_next, next, whole))
}

pub fn round_to_integer(builder: &mut Builder, call: &Call) -> Expanded {
    let whole = call.using(builder, call.name.trim_start_matches('l'), call.arguments)?;
    Ok(builder.cast(CastOp::FpToSi, whole, call.result))
}

/// The native instructions skip NaNs and take the two zeros as equal.
pub fn extremum(builder: &mut Builder, call: &Call) -> Expanded {
    let [left, right] = call.take();
    let (flags, is_min) = (builder.fast_math, call.name.starts_with("min"));
    builder.fast_math |= Flags::NSZ;
    let mut result = call.using(builder, if is_min { "minnum" } else { "maxnum" }, &[left, right])?;
    builder.fast_math = flags;
    if !flags.contains(Flags::NSZ) && may_be_zero(builder, left) && may_be_zero(builder, right) {
        let are_equal = builder.compare_floats(Oeq, left, right);
        let [left, right] = [left, right].map(|operand| as_bits(builder, operand));
        let merged = if is_min { builder.or(left, right) } else { builder.and(left, right) };
        let merged = builder.bitcast(merged, call.result);
        result = builder.select(are_equal, merged, result);
    }
    if call.name.ends_with("mum") && !flags.contains(Flags::NNAN) {
        let has_nan = builder.compare_floats(Uno, left, right);
        let nan = builder.float(call.result, f64::NAN);
        result = builder.select(has_nan, nan, result);
    }
    Ok(result)
}

fn may_be_zero(builder: &mut Builder, value: Value) -> bool {
    let Value::Const(_) = value else { return true };
    let sign_bit = builder.module.types.float_kind(builder.type_of(value)).map_or(0, |kind| kind.bits() - 1);
    builder.members(value).into_iter().any(|lane| match builder.module.const_kind(lane) {
        Some(&ConstKind::Float(bits)) => bits & !(1 << sign_bit) == 0,
        _ => true,
    })
}

pub fn power_of_ten(builder: &mut Builder, call: &Call) -> Expanded {
    let exponent = times(builder, call.arguments[0], LOG2_10);
    call.using(builder, "exp2", &[exponent])
}

pub fn logarithm_to_ten(builder: &mut Builder, call: &Call) -> Expanded {
    let logarithm = call.using(builder, "log2", call.arguments)?;
    Ok(times(builder, logarithm, LOG10_2))
}

/// Squares and multiplies where there is no `pown`: GLSL's `Pow` takes no negative base.
pub fn integer_power(builder: &mut Builder, call: &Call) -> Expanded {
    let [base, exponent] = call.take();
    if !builder.target.is_vulkan() && builder.bits_of(exponent) <= 32 {
        let exponent = builder.resize(exponent, 32, true);
        let exponents = builder.splat(call.result, exponent);
        return super::native_call(builder, &Call { arguments: &[base, exponents], ..*call });
    }
    let exponent = builder.resize(exponent, builder.bits_of(exponent).max(32), true);
    let one = builder.float(call.result, 1.0);
    let zero_is_poison = builder.int(TypeId::I1, 0);
    let first = [one, base, call.using(builder, "abs", &[exponent, zero_is_poison])?];
    let [power, ..] = builder.repeat_until(first, &mut |builder, [power, square, rest]| {
        let is_odd = builder.resize(*rest, 1, false);
        let product = builder.binary(FMul, *power, *square);
        *power = builder.select(is_odd, product, *power);
        (*square, *rest) = (builder.binary(FMul, *square, *square), builder.lshr(*rest, 1));
        builder.compare(IntPredicate::Eq, *rest, 0)
    });
    let reciprocal = builder.binary(FDiv, one, power);
    let is_negative = builder.compare(IntPredicate::Slt, exponent, 0);
    Ok(builder.select(is_negative, reciprocal, power))
}

pub fn clamp(builder: &mut Builder, call: &Call, value: Value, least: i64, greatest: i64) -> Expanded {
    let [least, greatest] = [least, greatest].map(|bound| builder.int(builder.type_of(value), bound));
    let raised = call.using(builder, "smax", &[value, least])?;
    call.using(builder, "smin", &[raised, greatest])
}

/// GLSL's `Ldexp` is undefined where the result overflows, so Vulkan multiplies by powers of two.
pub fn scale(builder: &mut Builder, call: &Call) -> Expanded {
    let [mut value, mut exponent] = call.take();
    if builder.bits_of(exponent) > 32 {
        exponent = clamp(builder, call, exponent, i32::MIN.into(), i32::MAX.into())?;
    }
    exponent = builder.resize(exponent, 32, true);
    if !builder.target.is_vulkan() {
        return call.using(builder, "ldexp", &[value, exponent]);
    }
    // Four normal factors span every distance. The largest step comes last, so only it can round.
    let format = format_of(builder, call)?;
    let bias = i64::from(format.bias());
    let mut steps = Vec::new();
    for _ in 0..4 {
        let step = clamp(builder, call, exponent, 1 - bias, bias)?;
        exponent = builder.sub(exponent, step);
        steps.push(step);
    }
    for step in steps.into_iter().rev() {
        let biased = builder.add(step, format.bias());
        let biased = builder.resize(biased, format.bits, false);
        let bits = builder.shl(biased, format.fraction_bits);
        let factor = builder.bitcast(bits, call.result);
        value = builder.binary(FMul, value, factor);
    }
    Ok(value)
}

/// Calls an OpenCL.std instruction that gives its second result through a pointer.
fn with_second_result(builder: &mut Builder, name: &str, value: Value, second: TypeId) -> [Value; 2] {
    let ty = builder.type_of(value);
    if !has_legal_lanes(builder, ty) {
        let lane_type = builder.module.types.scalar(second);
        let pairs =
            builder.members(value).into_iter().map(|lane| with_second_result(builder, name, lane, lane_type));
        let (firsts, seconds): (Vec<_>, Vec<_>) = pairs.map(|[first, second]| (first, second)).unzip();
        return [builder.assemble(ty, &firsts), builder.assemble(second, &seconds)];
    }
    let variable = builder.variable(second);
    let first = spirv_call(builder, name, ty, &[value, variable]);
    let align = Align::of(builder.target.layout.align(&builder.module.types, second));
    [first, builder.load(second, variable, align, Flags::empty())]
}

pub fn split_exponent(builder: &mut Builder, call: &Call) -> Expanded {
    let [value] = call.take();
    let words = builder.int_type(builder.type_of(value), 32);
    let [fraction, exponent] = match builder.target.is_vulkan() {
        true => split_exponent_by_bits(builder, call)?,
        false => with_second_result(builder, "ocl_frexp", value, words),
    };
    let types = &builder.module.types;
    let bits = types.member(call.result, 1).and_then(|ty| types.int_bits(ty)).unwrap_or(32);
    let exponent = builder.resize(exponent, bits, true);
    Ok(builder.assemble(call.result, &[fraction, exponent]))
}

/// GLSL's `Frexp` is undefined on infinities and NaNs.
fn split_exponent_by_bits(builder: &mut Builder, call: &Call) -> Result<[Value; 2], Diagnostic> {
    let [value] = call.take();
    let (ty, format) = (builder.type_of(value), format_of(builder, call)?);
    let magnitude = call.using(builder, "fabs", &[value])?;
    let least_normal = builder.float(ty, 2f64.powi(1 - format.bias() as i32));
    let is_subnormal = builder.compare_floats(Olt, magnitude, least_normal);
    let raised = times(builder, value, 2f64.powi(format.fraction_bits as i32));
    let normal = builder.select(is_subnormal, raised, value);
    let bits = as_bits(builder, normal);
    let field_mask = builder.mask(builder.type_of(bits), format.fraction_bits, format.bits - 1);
    let field = builder.and(bits, field_mask);
    let rest = builder.xor(bits, field);
    let half = builder.mask(builder.type_of(bits), format.fraction_bits + 1, format.bits - 2);
    let fraction = builder.or(rest, half);
    let fraction = builder.bitcast(fraction, ty);

    let biased = builder.lshr(field, format.fraction_bits);
    let biased = builder.resize(biased, 32, false);
    let [usual, lowered, zero] = [format.bias() - 1, format.bias() - 1 + format.fraction_bits, 0]
        .map(|number| builder.int(builder.type_of(biased), number.into()));
    let bias = builder.select(is_subnormal, lowered, usual);
    let exponent = builder.sub(biased, bias);
    let is_nonzero = builder.compare(IntPredicate::Ne, field, 0);
    let is_finite = builder.compare(IntPredicate::Ne, field, field_mask);
    let is_ordinary = builder.and(is_nonzero, is_finite);
    Ok([builder.select(is_ordinary, fraction, value), builder.select(is_ordinary, exponent, zero)])
}

pub fn split_fraction(builder: &mut Builder, call: &Call) -> Expanded {
    let [value] = call.take();
    let ty = builder.type_of(value);
    if !builder.target.is_vulkan() {
        let parts = with_second_result(builder, "ocl_modf", value, ty);
        return Ok(builder.assemble(call.result, &parts));
    }
    let whole = call.using(builder, "trunc", &[value])?;
    let (is_whole, zero) = (builder.compare_floats(Oeq, value, whole), builder.float(ty, 0.0));
    let difference = builder.binary(FSub, value, whole);
    let magnitude = builder.select(is_whole, zero, difference);
    let fraction = call.using(builder, "copysign", &[magnitude, value])?;
    Ok(builder.assemble(call.result, &[fraction, whole]))
}

pub fn sine_and_cosine(builder: &mut Builder, call: &Call) -> Expanded {
    let [angle] = call.take();
    let pair = match builder.target.is_vulkan() {
        true => [call.using(builder, "sin", &[angle])?, call.using(builder, "cos", &[angle])?],
        false => with_second_result(builder, "ocl_sincos", angle, builder.type_of(angle)),
    };
    Ok(builder.assemble(call.result, &pair))
}

pub fn sine_and_cosine_of_half_turns(builder: &mut Builder, call: &Call) -> Expanded {
    if builder.target.is_vulkan() {
        let angle = times(builder, call.arguments[0], std::f64::consts::PI);
        return call.using_for(builder, "sincos", call.result, &[angle]);
    }
    let mut apply = |name| {
        on_legal_lanes(builder, builder.type_of(call.arguments[0]), call.arguments, &mut |builder, angle| {
            Ok(spirv_call(builder, name, builder.type_of(angle[0]), angle))
        })
    };
    let pair = [apply("ocl_sinpi")?, apply("ocl_cospi")?];
    Ok(builder.assemble(call.result, &pair))
}

pub fn to_integer_saturating(builder: &mut Builder, call: &Call) -> Expanded {
    let [mut value] = call.take();
    let (ty, signed) = (builder.type_of(value), call.name == "fptosi.sat");
    let bits = builder.module.types.int_bits(call.result).unwrap_or(1);
    let op = if signed { CastOp::FpToSi } else { CastOp::FpToUi };
    // Intel's CPU runtime saturates a NaN to the greatest unsigned integer, not to zero.
    if !signed && !builder.target.is_vulkan() {
        let zero = builder.float(ty, 0.0);
        let is_positive = builder.compare_floats(Ogt, value, zero);
        value = builder.select(is_positive, value, zero);
    }
    if let Some(converted) = decorated_conversion(builder, op, value, call.result, "sat") {
        return converted;
    }
    // Both bounds are powers of two, and so exact or infinite.
    let limit = 2f64.powi((bits - u32::from(signed)) as i32);
    let [floor, ceiling, zero] =
        [if signed { -limit } else { 0.0 }, limit, 0.0].map(|bound| builder.float(ty, bound));
    let is_above_floor = builder.compare_floats(Ogt, value, floor);
    let is_below_ceiling = builder.compare_floats(Olt, value, ceiling);
    let is_inside = builder.and(is_above_floor, is_below_ceiling);
    let safe = builder.select(is_inside, value, zero);
    let converted = builder.cast(op, safe, call.result);
    let (least, greatest) = range(builder, call.result, bits, signed);
    let bound = builder.select(is_above_floor, greatest, least);
    let is_outside = builder.compare_floats(One, value, safe);
    Ok(builder.select(is_outside, bound, converted))
}

pub fn to_half_bits(builder: &mut Builder, call: &Call) -> Expanded {
    let ty = builder.module.types.shaped_like(call.result, TypeId::HALF);
    let half = builder.cast(CastOp::FpTrunc, call.arguments[0], ty);
    let bits = as_bits(builder, half);
    Ok(builder.resize(bits, builder.module.types.int_bits(call.result).unwrap_or(16), false))
}

pub fn from_half_bits(builder: &mut Builder, call: &Call) -> Expanded {
    let ty = builder.module.types.shaped_like(call.result, TypeId::HALF);
    let bits = builder.resize(call.arguments[0], 16, false);
    let half = builder.bitcast(bits, ty);
    Ok(builder.cast(CastOp::FpExt, half, call.result))
}
