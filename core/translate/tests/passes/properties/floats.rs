//! Conversions and intrinsics on floats, to the last bit and with the sign of zero.

use std::num::FpCategory;

use num_bigint::BigInt;

use super::numbers::Rounding::{self, Downward, NearestAway, NearestEven, TowardZero, Upward};
use super::numbers::Scalar::{self, BFloat, Double, Float, Half, Int};
use super::numbers::{SCALE, power, read, saturate, scaled};
use super::{check, check_kernels};

const TYPES: [Scalar; 4] = [Half, BFloat, Float, Double];

const MODES: [(&str, Rounding); 5] = [
    ("tonearest", NearestEven),
    ("tonearestaway", NearestAway),
    ("towardzero", TowardZero),
    ("upward", Upward),
    ("downward", Downward),
];

/// For an operation whose result the type holds exactly.
fn exact(code: &str, ty: Scalar, count: usize, model: &dyn Fn(&[f64]) -> f64) {
    check(code, &vec![ty; count], ty, &|x| {
        let values: Vec<f64> = x.iter().map(|pattern| ty.decode(pattern)).collect();
        (!x.iter().any(|pattern| ty.is_signalling(pattern))).then(|| ty.encode(model(&values)))
    });
}

/// The exact value's whole part, or a huge number for an infinity.
fn whole_part(value: f64) -> BigInt {
    if value.is_finite() { scaled(value) / power(SCALE) } else { power(2000) * value.signum() as i32 }
}

#[test]
fn conversions_with_integers() {
    for (ty, bits) in [
        (Half, 100),
        (BFloat, 64),
        (BFloat, 128),
        (Float, 1),
        (Float, 24),
        (Float, 150),
        (Double, 33),
        (Double, 128),
    ] {
        for (sign, signed) in [('s', true), ('u', false)] {
            check(&format!("%r = {sign}itofp $A %a to $R"), &[Int(bits)], ty, &|x| {
                Some(ty.round(&(read(&x[0], bits, signed) << SCALE), &power(0), NearestEven))
            });
            check(&format!("%r = fpto{sign}i $A %a to $R"), &[ty], Int(bits), &|x| {
                let whole = whole_part(Some(ty.decode(&x[0])).filter(|value| value.is_finite())?);
                (saturate(whole.clone(), bits, signed) == whole).then_some(whole)
            });
        }
    }
}

#[test]
fn saturating_conversions() {
    for (ty, bits) in
        [(Half, 32), (BFloat, 8), (Float, 1), (Float, 24), (Float, 32), (Float, 128), (Double, 64)]
    {
        for (sign, signed) in [('s', true), ('u', false)] {
            check(&format!("%r = call $R @llvm.fpto{sign}i.sat($A %a)"), &[ty], Int(bits), &|x| {
                Some(saturate(whole_part(ty.decode(&x[0])), bits, signed))
            });
        }
    }
}

#[test]
fn whole_numbers_and_signs() {
    type Function = fn(f64) -> f64;
    let functions: [(&str, Function); 7] = [
        ("fabs", f64::abs),
        ("floor", f64::floor),
        ("ceil", f64::ceil),
        ("trunc", f64::trunc),
        ("round", f64::round),
        ("roundeven", f64::round_ties_even),
        ("canonicalize", |value| value),
    ];
    for ty in [BFloat, Float, Double] {
        for (name, model) in functions {
            exact(&format!("%r = call $R @llvm.{name}($A %a)"), ty, 1, &|x| model(x[0]));
        }
        for (name, model) in [("lround", f64::round as Function), ("lrint", f64::round_ties_even)] {
            check(&format!("%r = call $R @llvm.{name}($A %a)"), &[ty], Int(32), &|x| {
                Some(model(ty.decode(&x[0]))).filter(|whole| whole.abs() < 2e9).map(whole_part)
            });
        }
        check("%r = call $R @llvm.copysign($A %a, $B %b)", &[ty; 2], ty, &|x| {
            let sign = power(ty.bits() - 1);
            Some((&x[0] % &sign) | (&x[1] & sign))
        });
    }
}

#[test]
fn extrema() {
    for (ty, name) in [Half, Float, Double].into_iter().flat_map(|ty| ["min", "max"].map(|name| (ty, name))) {
        let ordered = |x: &[f64]| if x[0].total_cmp(&x[1]).is_lt() == (name == "min") { x[0] } else { x[1] };
        let skipping = |x: &[f64]| {
            x.iter().position(|value| value.is_nan()).map_or_else(|| ordered(x), |nan| x[1 - nan])
        };
        let spreading = |x: &[f64]| if x.iter().any(|value| value.is_nan()) { f64::NAN } else { ordered(x) };
        let code = |suffix| format!("%r = call $R @llvm.{name}{suffix}($A %a, $B %b)");
        exact(&code("num"), ty, 2, &skipping);
        exact(&code("imumnum"), ty, 2, &skipping);
        exact(&code("imum"), ty, 2, &spreading);
    }
}

#[test]
fn classes() {
    let mut random = fastrand::Rng::with_seed(1);
    let masks =
        (0..10).map(|bit| 1 << bit).chain([0, 3, 504, 1023]).chain((0..10).map(|_| random.u32(..1024)));
    for (mask, ty) in masks.zip(TYPES.into_iter().cycle()) {
        check(&format!("%r = call $R @llvm.is.fpclass($A %a, i32 {mask})"), &[ty], Int(1), &|x| {
            let value = ty.decode(&x[0]);
            let has_exponent = (&x[0] & ty.encode(f64::INFINITY)) != BigInt::ZERO;
            let rank = match value.classify() {
                FpCategory::Nan => return Some((mask >> u8::from(!ty.is_signalling(&x[0]))).into()),
                FpCategory::Zero => 0,
                FpCategory::Infinite => 3,
                _ => 1 + u32::from(has_exponent),
            };
            Some((mask >> if value.is_sign_negative() { 5 - rank } else { 6 + rank }).into())
        });
    }
}

#[test]
fn exponents_and_fractions() {
    for ty in TYPES {
        let part = |name: &str, second: &str, index: u32| {
            format!(
                "%pair = call {{ $A, {second} }} @llvm.{name}($A %a)\n%r = extractvalue {{ $A, {second} }} %pair, {index}"
            )
        };
        exact(&part("modf", "$A", 1), ty, 1, &|x| x[0].trunc());
        exact(&part("modf", "$A", 0), ty, 1, &|x| {
            (if x[0].is_infinite() { 0.0 } else { x[0].fract() }).copysign(x[0])
        });
        exact(&part("frexp", "$W", 0), ty, 1, &|x| libm::frexp(x[0]).0);
        check(&part("frexp", "$W", 1), &[ty], Int(32), &|x| {
            Some(ty.decode(&x[0])).filter(|value| value.is_finite()).map(|value| libm::frexp(value).1.into())
        });
        for bits in [13, 32, 64] {
            check("%r = call $R @llvm.ldexp($A %a, $B %b)", &[ty, Int(bits)], ty, &|x| {
                let value = ty.decode(&x[0]);
                let exponent = i32::try_from(saturate(read(&x[1], bits, true), 13, true)).unwrap();
                let [up, down] = [exponent, -exponent].map(|exponent| power(exponent.max(0) as u32));
                Some(rounded(ty, value, &|| (scaled(value) * &up, down.clone()), NearestEven))
            });
        }
    }
}

/// `fraction` gives the exact result, unless `estimate` is zero or not finite and so exact itself.
fn rounded(ty: Scalar, estimate: f64, fraction: &dyn Fn() -> (BigInt, BigInt), rounding: Rounding) -> BigInt {
    if estimate == 0.0 || !estimate.is_finite() {
        return ty.encode(estimate);
    }
    let (numerator, denominator) = fraction();
    ty.round(&numerator, &denominator, rounding)
}

/// Vulkan cannot measure the error of a `double`, so only kernels are tried.
#[test]
fn directed_rounding_of_doubles() {
    type Fraction = fn(BigInt, BigInt) -> (BigInt, BigInt);
    let operations: [(&str, Fraction); 4] = [
        ("fadd", |a, b| (a + b, power(0))),
        ("fsub", |a, b| (a - b, power(0))),
        ("fmul", |a, b| (a * b, power(SCALE))),
        ("fdiv", |a, b| (a << SCALE, b)),
    ];
    for &(mode, rounding) in &MODES[2..] {
        for (name, fraction) in operations {
            check_kernels(&constrained(name, "$A %a, $B %b", mode), &[Double; 2], Double, &|x| {
                let [a, b] = [0, 1]
                    .map(|position| Some(Double.decode(&x[position])).filter(|value| value.is_finite()));
                let (numerator, denominator) = fraction(scaled(a?), scaled(b?));
                (&numerator * &denominator != BigInt::ZERO)
                    .then(|| Double.round(&numerator, &denominator, rounding))
            });
        }
        for ty in [Float, Double] {
            check_kernels(&constrained("sqrt", "$A %a", mode), &[ty], ty, &|x| {
                let square =
                    scaled(Some(ty.decode(&x[0])).filter(|value| value.is_finite() && *value > 0.0)?)
                        << SCALE;
                let root = square.sqrt();
                Some(ty.round(&(&root * 2 + u8::from(&root * &root != square)), &power(1), rounding))
            });
        }
    }
}

fn constrained(name: &str, operands: &str, mode: &str) -> String {
    let modes = format!(r#"metadata !"round.{mode}", metadata !"fpexcept.ignore""#);
    format!("%r = call $R @llvm.experimental.constrained.{name}({operands}, {modes})")
}

/// `a * b + c`, rounded once. `double` holds the product of the types that come here exactly.
fn multiply_add(ty: Scalar, [a, b, c]: [f64; 3], rounding: Rounding) -> BigInt {
    let estimate = if rounding == Downward { -(-(a * b) - c) } else { a * b + c };
    rounded(ty, estimate, &|| (scaled(a * b) + scaled(c), power(0)), rounding)
}

fn arithmetic(ty: Scalar, rounding: Rounding, code: &dyn Fn(&str, &str) -> String) {
    let two = |name, model: &dyn Fn(f64, f64) -> BigInt| {
        check(&code(name, "$A %a, $B %b"), &[ty; 2], ty, &|x| {
            Some(model(ty.decode(&x[0]), ty.decode(&x[1])))
        });
    };
    two("fadd", &|a, b| multiply_add(ty, [a, 1.0, b], rounding));
    two("fsub", &|a, b| multiply_add(ty, [a, 1.0, -b], rounding));
    two("fmul", &|a, b| rounded(ty, a * b, &|| (scaled(a * b), power(0)), rounding));
    two("fdiv", &|a, b| rounded(ty, a / b, &|| (scaled(a) << SCALE, scaled(b)), rounding));
    check(&code("fma", "$A %a, $B %b, $C %c"), &[ty; 3], ty, &|x| {
        Some(multiply_add(ty, [0, 1, 2].map(|position| ty.decode(&x[position])), rounding))
    });
}

#[test]
fn bfloat_arithmetic() {
    arithmetic(BFloat, NearestEven, &|name, operands| match name {
        "fma" => format!("%r = call $R @llvm.fma({operands})"),
        _ => format!("%r = {name} $A %a, %b"),
    });
    for source in [Float, Double] {
        narrowing("%r = fptrunc $A %a to $R", source, BFloat, NearestEven);
    }
}

fn narrowing(code: &str, source: Scalar, ty: Scalar, rounding: Rounding) {
    check(code, &[source], ty, &|x| {
        let value = source.decode(&x[0]);
        Some(rounded(ty, value, &|| (scaled(value), power(0)), rounding))
    });
}

#[test]
fn stated_rounding_modes() {
    for (mode, rounding) in MODES {
        let code = |name: &str, operands: &str| constrained(name, operands, mode);
        arithmetic(Float, rounding, &code);
        narrowing(&code("fptrunc", "$A %a"), Double, Float, rounding);
        narrowing(
            &format!(r#"%r = call $R @llvm.fptrunc.round($A %a, metadata !"round.{mode}")"#),
            Float,
            Half,
            rounding,
        );
        check(&code("sitofp", "$A %a"), &[Int(32)], Float, &|x| {
            Some(Float.round(&(read(&x[0], 32, true) << SCALE), &power(0), rounding))
        });
    }
}
