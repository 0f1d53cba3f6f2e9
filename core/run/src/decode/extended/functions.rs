//! The instructions of OpenCL.std that are pure functions. GLSL.std.450 has many of the same.
//!
//! Floats are computed as doubles and then rounded, so the `half_` and `native_` forms are as exact as the
//! plain ones.

use std::f64::consts::PI;

use spvlab_spirv::spv::OpenclStd100Op as Op;

use super::TwoResults;
use crate::decode::emit::VectorFunction;
use crate::machine::{Function, mask, sign_extend};
use crate::numeric::{Scalars, float, math};

pub fn scalar_function(op: Op) -> Option<Function> {
    float_function(op).or_else(|| integer_function(op))
}

fn three(s: Scalars, function: fn(f64, f64, f64) -> f64) -> u64 {
    let [a, b, c] = s.floats();
    s.float(function(a, b, c))
}

fn float_function(op: Op) -> Option<Function> {
    Some(match op {
        Op::acos => |s| s.map(libm::acos),
        Op::acosh => |s| s.map(|x| if x < 1.0 { f64::NAN } else { libm::acosh(x) }),
        Op::acospi => |s| s.map(|x| libm::acos(x) / PI),
        Op::asin => |s| s.map(libm::asin),
        Op::asinh => |s| s.map(libm::asinh),
        Op::asinpi => |s| s.map(|x| libm::asin(x) / PI),
        Op::atan => |s| s.map(libm::atan),
        Op::atan2 => |s| s.map2(libm::atan2),
        Op::atan2pi => |s| s.map2(|y, x| libm::atan2(y, x) / PI),
        Op::atanh => |s| s.map(libm::atanh),
        Op::atanpi => |s| s.map(|x| libm::atan(x) / PI),
        Op::cbrt => |s| s.map(libm::cbrt),
        Op::ceil => |s| s.map(libm::ceil),
        Op::copysign => |s| s.a & !s.sign_bit() | s.b & s.sign_bit(),
        Op::cos | Op::half_cos | Op::native_cos => |s| s.map(libm::cos),
        Op::cosh => |s| s.map(libm::cosh),
        Op::cospi => |s| s.map(math::cos_pi),
        Op::degrees => |s| s.map(f64::to_degrees),
        Op::half_divide | Op::native_divide => |s| s.map2(|x, y| x / y),
        Op::erf => |s| s.map(libm::erf),
        Op::erfc => |s| s.map(libm::erfc),
        Op::exp | Op::half_exp | Op::native_exp => |s| s.map(libm::exp),
        Op::exp2 | Op::half_exp2 | Op::native_exp2 => |s| s.map(libm::exp2),
        Op::exp10 | Op::half_exp10 | Op::native_exp10 => |s| s.map(libm::exp10),
        Op::expm1 => |s| s.map(libm::expm1),
        Op::fabs => |s| s.a & !s.sign_bit(),
        Op::fclamp => |s| three(s, math::clamp),
        Op::fdim => |s| s.map2(libm::fdim),
        Op::floor => |s| s.map(libm::floor),
        Op::fma | Op::mad => Scalars::fused_multiply_add,
        Op::fmax | Op::fmax_common => |s| s.map2(math::maximum),
        Op::fmin | Op::fmin_common => |s| s.map2(math::minimum),
        Op::fmod => |s| s.map2(libm::fmod),
        Op::hypot => |s| s.map2(libm::hypot),
        Op::ilogb => |s| math::ilogb(s.floats()[0]) as u64,
        Op::ldexp => |s| s.map(|x| libm::ldexp(x, s.b as i32)),
        Op::lgamma => |s| s.map(libm::lgamma),
        Op::log | Op::half_log | Op::native_log => |s| s.map(libm::log),
        Op::log2 | Op::half_log2 | Op::native_log2 => |s| s.map(libm::log2),
        Op::log10 | Op::half_log10 | Op::native_log10 => |s| s.map(libm::log10),
        Op::log1p => |s| s.map(libm::log1p),
        Op::logb => |s| s.map(math::logb),
        Op::maxmag => |s| s.map2(|x, y| math::by_magnitude(x, y, math::maximum)),
        Op::minmag => |s| s.map2(|x, y| math::by_magnitude(x, y, math::minimum)),
        Op::mix => |s| three(s, |x, y, a| x + (y - x) * a),
        Op::nan => |s| float::quiet_nan(s.result_width) | s.a & mask(s.result_width) >> 1,
        Op::nextafter => |s| float::next_after(s.a, s.b, s.width),
        Op::pow => |s| s.map2(libm::pow),
        Op::pown => |s| s.map(|x| libm::pow(x, (s.b as i32).into())),
        Op::powr | Op::half_powr | Op::native_powr => |s| s.map2(math::powr),
        Op::radians => |s| s.map(f64::to_radians),
        Op::half_recip | Op::native_recip => |s| s.map(f64::recip),
        Op::remainder => |s| s.map2(libm::remainder),
        Op::rint => |s| s.map(libm::rint),
        Op::rootn => |s| s.map(|x| math::rootn(x, s.b as i32)),
        Op::round => |s| s.map(libm::round),
        Op::rsqrt | Op::half_rsqrt | Op::native_rsqrt => |s| s.map(|x| libm::sqrt(x).recip()),
        Op::sign => |s| s.map(math::sign),
        Op::sin | Op::half_sin | Op::native_sin => |s| s.map(libm::sin),
        Op::sinh => |s| s.map(libm::sinh),
        Op::sinpi => |s| s.map(math::sin_pi),
        Op::smoothstep => |s| three(s, math::smooth_step),
        Op::sqrt | Op::half_sqrt | Op::native_sqrt => |s| s.map(libm::sqrt),
        Op::step => |s| s.map2(|edge, x| if x < edge { 0.0 } else { 1.0 }),
        Op::tan | Op::half_tan | Op::native_tan => |s| s.map(libm::tan),
        Op::tanh => |s| s.map(libm::tanh),
        Op::tanpi => |s| s.map(|x| math::sin_pi(x) / math::cos_pi(x)),
        Op::tgamma => |s| s.map(libm::tgamma),
        Op::trunc => |s| s.map(libm::trunc),
        _ => return None,
    })
}

fn signed(s: Scalars, function: fn(i128, i128, i128) -> i128) -> i128 {
    let [a, b, c] = s.signed();
    function(a, b, c)
}

fn unsigned(s: Scalars, function: fn(i128, i128, i128) -> i128) -> i128 {
    let [a, b, c] = s.unsigned();
    function(a, b, c)
}

fn signed_product_24(s: Scalars) -> u64 {
    (sign_extend(s.a, 24) * sign_extend(s.b, 24)) as u64
}

fn unsigned_product_24(s: Scalars) -> u64 {
    (s.a & mask(24)) * (s.b & mask(24))
}

fn rotate_left(s: Scalars) -> u64 {
    let (width, count) = (u64::from(s.width), s.b % u64::from(s.width));
    s.a << count | s.a >> ((width - count) % width)
}

fn integer_function(op: Op) -> Option<Function> {
    Some(match op {
        Op::s_abs => |s| sign_extend(s.a, s.width).unsigned_abs(),
        Op::u_abs => |s| s.a,
        Op::s_abs_diff => |s| signed(s, |a, b, _| (a - b).abs()) as u64,
        Op::u_abs_diff => |s| s.a.abs_diff(s.b),
        Op::s_add_sat => |s| s.saturate_signed(signed(s, |a, b, _| a + b)),
        Op::u_add_sat => |s| s.saturate_unsigned(unsigned(s, |a, b, _| a + b)),
        Op::s_sub_sat => |s| s.saturate_signed(signed(s, |a, b, _| a - b)),
        Op::u_sub_sat => |s| s.a.saturating_sub(s.b),
        Op::s_hadd => |s| signed(s, |a, b, _| (a + b) >> 1) as u64,
        Op::u_hadd => |s| s.a.midpoint(s.b),
        Op::s_rhadd => |s| signed(s, |a, b, _| (a + b + 1) >> 1) as u64,
        Op::u_rhadd => |s| unsigned(s, |a, b, _| (a + b + 1) >> 1) as u64,
        Op::s_clamp => |s| signed(s, |x, low, high| x.max(low).min(high)) as u64,
        Op::u_clamp => |s| s.a.max(s.b).min(s.c),
        Op::s_max => Scalars::signed_maximum,
        Op::u_max => |s| s.a.max(s.b),
        Op::s_min => Scalars::signed_minimum,
        Op::u_min => |s| s.a.min(s.b),
        Op::clz => |s| (s.a << (64 - s.width)).leading_zeros().min(s.width.into()).into(),
        Op::ctz => |s| s.a.trailing_zeros().min(s.width.into()).into(),
        Op::popcount => |s| s.a.count_ones().into(),
        Op::rotate => rotate_left,
        Op::s_mul_hi => Scalars::signed_high_product,
        Op::u_mul_hi => Scalars::unsigned_high_product,
        Op::s_mad_hi => |s| s.signed_high_product().wrapping_add(s.c),
        Op::u_mad_hi => |s| s.unsigned_high_product().wrapping_add(s.c),
        Op::s_mad_sat => |s| s.saturate_signed(signed(s, |a, b, c| a * b + c)),
        Op::u_mad_sat => |s| s.a.saturating_mul(s.b).saturating_add(s.c).min(mask(s.width)),
        Op::s_mul24 => signed_product_24,
        Op::u_mul24 => unsigned_product_24,
        Op::s_mad24 => |s| signed_product_24(s).wrapping_add(s.c),
        Op::u_mad24 => |s| unsigned_product_24(s).wrapping_add(s.c),
        Op::s_upsample | Op::u_upsample => |s| s.a << (s.width & 63) | s.b,
        _ => return None,
    })
}

pub fn vector_function(op: Op) -> Option<VectorFunction> {
    Some(match op {
        Op::cross => |[x, y, _], _| math::cross(x, y),
        Op::distance | Op::fast_distance => |[x, y, _], _| vec![math::distance(x, y)],
        Op::length | Op::fast_length => |[x, ..], _| vec![math::length(x)],
        Op::normalize | Op::fast_normalize => |[x, ..], _| math::normalize(x),
        _ => return None,
    })
}

pub const MODF: TwoResults = (|s| s.map(|x| libm::modf(x).0), |s| s.map(libm::trunc), false);
pub const FREXP: TwoResults =
    (|s| s.map(|x| libm::frexp(x).0), |s| libm::frexp(s.floats()[0]).1 as u64, true);

fn fraction(s: Scalars) -> u64 {
    s.map(|x| math::fract(x, float::decode(s.float(1.0) - 1, s.width)))
}

/// The sign of the quotient and its low bits, of which OpenCL.std asks for at least seven.
fn quotient_bits(s: Scalars) -> u64 {
    let [x, y, _] = s.floats();
    libm::remquo(x, y).1 as u64
}

/// Zero where the function has a pole.
fn gamma_sign(s: Scalars) -> u64 {
    let x = s.floats()[0];
    if x <= 0.0 && x == libm::floor(x) { 0 } else { libm::lgamma_r(x).1 as u64 }
}

pub fn with_two_results(op: Op) -> Option<TwoResults> {
    Some(match op {
        Op::modf => MODF,
        Op::frexp => FREXP,
        Op::fract => (fraction, scalar_function(Op::floor)?, false),
        Op::sincos => (scalar_function(Op::sin)?, scalar_function(Op::cos)?, false),
        Op::remquo => (scalar_function(Op::remainder)?, quotient_bits, true),
        Op::lgamma_r => (scalar_function(Op::lgamma)?, gamma_sign, true),
        _ => return None,
    })
}
