//! Arithmetic and conversions with a stated rounding mode. Devices have no floating-point
//! exceptions, and their dynamic mode is always to nearest.

use spvlab_llvm::ir::{BinaryOp, CastOp, FloatKind, FloatPredicate, Type, TypeId, Value};

use super::rounding::{self, Rounding, narrow};
use super::{Call, Expanded, metadata_text, on_legal_lanes, signature, spirv_call};
use crate::passes::Builder;

/// What `llvm.get.rounding` gives.
pub const TO_NEAREST: i64 = 1;

fn rounding_of(builder: &Builder, call: &Call) -> Rounding {
    let mode =
        call.arguments.iter().find_map(|&argument| metadata_text(builder, argument)?.strip_prefix("round."));
    match mode {
        Some("tonearestaway") => Rounding::NearestAway,
        Some("towardzero") => Rounding::TowardZero,
        Some("upward") => Rounding::Upward,
        Some("downward") => Rounding::Downward,
        _ => Rounding::NearestEven,
    }
}

pub fn expand(builder: &mut Builder, call: &Call) -> Expanded {
    let name = call.member_name(builder).split('.').next().unwrap_or_default().to_owned();
    let rounding = rounding_of(builder, call);
    let count =
        call.arguments.iter().take_while(|&&argument| builder.type_of(argument) != TypeId::METADATA).count();
    let plain = Call { arguments: &call.arguments[..count], ..*call };
    let check = |builder: &Builder, signature| signature::check(builder, signature, &plain);

    if let Some(op) = BinaryOp::from_keyword(&name).filter(|&op| op >= BinaryOp::FAdd) {
        check(builder, "F:FF")?;
        return match rounding == Rounding::NearestEven || op == BinaryOp::FRem {
            true => Ok(builder.binary(op, plain.arguments[0], plain.arguments[1])),
            false => rounding::arithmetic(builder, &plain, op, rounding),
        };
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
        let predicate = call
            .arguments
            .get(2)
            .and_then(|&word| FloatPredicate::from_keyword(metadata_text(builder, word)?));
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
            check(builder, "F:FFF").and_then(|()| rounding::multiply_add(builder, &plain, rounding))
        }
        "sqrt" => check(builder, "F:F").and_then(|()| rounding::square_root(builder, &plain, rounding)),
        "ldexp" => check(builder, "F:Fi").and_then(|()| rounding::scale(builder, &plain, rounding)),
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

/// For the types that no `fma` instruction takes.
pub fn fused_multiply_add(builder: &mut Builder, call: &Call) -> Expanded {
    rounding::multiply_add(builder, call, Rounding::NearestEven)
}

pub fn truncate_rounding(builder: &mut Builder, call: &Call) -> Expanded {
    convert(builder, call, CastOp::FpTrunc, rounding_of(builder, call))
}

fn convert(builder: &mut Builder, call: &Call, op: CastOp, rounding: Rounding) -> Expanded {
    let [value] = call.take();
    if !matches!(op, CastOp::FpTrunc | CastOp::SiToFp | CastOp::UiToFp) {
        return Ok(builder.cast(op, value, call.result));
    }
    let is_stated =
        !call.arguments.iter().any(|&argument| metadata_text(builder, argument) == Some("round.dynamic"));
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
) -> Option<Expanded> {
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
