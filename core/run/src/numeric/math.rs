//! The functions of OpenCL.std and GLSL.std.450 that libm lacks, with the edge cases that OpenCL C gives.

use std::f64::consts::PI;

use libm::{copysign, floor, fmod, pow, sqrt};

/// The lesser operand, or the one that is a number. Of two zeros it takes the negative one.
pub fn minimum(x: f64, y: f64) -> f64 {
    if x.is_nan() || y < x || (y == x && y.is_sign_negative()) { y } else { x }
}

pub fn maximum(x: f64, y: f64) -> f64 {
    -minimum(-x, -y)
}

pub fn clamp(x: f64, low: f64, high: f64) -> f64 {
    minimum(maximum(x, low), high)
}

/// Picks between two operands by their magnitudes, and by their values if those are equal.
pub fn by_magnitude(x: f64, y: f64, pick: fn(f64, f64) -> f64) -> f64 {
    match pick(x.abs(), y.abs()) {
        _ if x.abs() == y.abs() => pick(x, y),
        picked if picked == x.abs() => x,
        _ => y,
    }
}

/// The remainder with the sign of the divisor.
pub fn modulo(x: f64, y: f64) -> f64 {
    let remainder = fmod(x, y);
    if remainder != 0.0 && (remainder < 0.0) != (y < 0.0) { remainder + y } else { copysign(remainder, y) }
}

pub fn sign(x: f64) -> f64 {
    match x {
        _ if x.is_nan() => 0.0,
        0.0 => x,
        _ => copysign(1.0, x),
    }
}

pub fn smooth_step(low: f64, high: f64, x: f64) -> f64 {
    let t = clamp((x - low) / (high - low), 0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// The argument is reduced before it is multiplied by pi, so whole and half turns are exact.
pub fn sin_pi(x: f64) -> f64 {
    let turn = fmod(x.abs(), 2.0);
    let half_turn = if turn >= 1.0 { turn - 1.0 } else { turn };
    let magnitude = libm::sin(PI * if half_turn > 0.5 { 1.0 - half_turn } else { half_turn });
    (if turn > 1.0 { -magnitude } else { magnitude }) * copysign(1.0, x)
}

pub fn cos_pi(x: f64) -> f64 {
    let turn = fmod(x.abs(), 2.0);
    let half_turn = if turn > 1.0 { 2.0 - turn } else { turn };
    if half_turn < 0.25 { libm::cos(PI * half_turn) } else { libm::sin(PI * (0.5 - half_turn)) }
}

/// `pow` for a base that is not negative.
pub fn powr(x: f64, y: f64) -> f64 {
    let is_indeterminate = (y == 0.0 && (x == 0.0 || x.is_infinite())) || (x == 1.0 && y.is_infinite());
    if x < 0.0 || x.is_nan() || y.is_nan() || is_indeterminate { f64::NAN } else { pow(x.abs(), y) }
}

pub fn rootn(x: f64, n: i32) -> f64 {
    if n == 0 || (x < 0.0 && n % 2 == 0) {
        return f64::NAN;
    }
    let degree = f64::from(n);
    let estimate = pow(x.abs(), 1.0 / degree);
    // One step of Newton's method removes the error that rounding 1/n causes.
    let correction = estimate * (x.abs() / pow(estimate, degree) - 1.0) / degree;
    let root = if correction.is_finite() && x.is_normal() { estimate + correction } else { estimate };
    if n % 2 == 0 { root } else { copysign(root, x) }
}

pub fn logb(x: f64) -> f64 {
    match x {
        0.0 => f64::NEG_INFINITY,
        _ if x.is_finite() => libm::ilogb(x).into(),
        _ => x.abs(),
    }
}

/// OpenCL C's `FP_ILOGBNAN` is the largest integer, unlike libm's.
pub fn ilogb(x: f64) -> i32 {
    if x.is_nan() { i32::MAX } else { libm::ilogb(x) }
}

/// `x - floor(x)`, kept at or below `largest`, which is the float next below one.
pub fn fract(x: f64, largest: f64) -> f64 {
    match x {
        _ if x.is_nan() => x,
        _ if x == 0.0 || x.is_infinite() => copysign(0.0, x),
        _ => minimum(x - floor(x), largest),
    }
}

pub fn dot(x: &[f64], y: &[f64]) -> f64 {
    x.iter().zip(y).map(|(x, y)| x * y).sum()
}

/// The vector scaled by a power of two so that its squares neither overflow nor vanish, and that power.
fn rescaled(vector: &[f64]) -> (Vec<f64>, i32) {
    let exponent = libm::frexp(vector.iter().fold(0.0, |largest, x| maximum(largest, x.abs()))).1;
    (vector.iter().map(|&x| libm::ldexp(x, -exponent)).collect(), exponent)
}

pub fn length(vector: &[f64]) -> f64 {
    let (scaled, exponent) = rescaled(vector);
    libm::ldexp(sqrt(dot(&scaled, &scaled)), exponent)
}

pub fn distance(x: &[f64], y: &[f64]) -> f64 {
    length(&x.iter().zip(y).map(|(x, y)| x - y).collect::<Vec<_>>())
}

pub fn normalize(vector: &[f64]) -> Vec<f64> {
    let direction = if vector.iter().any(|x| x.is_infinite()) {
        vector.iter().map(|&x| if x.is_infinite() { copysign(1.0, x) } else { 0.0 * x }).collect()
    } else {
        rescaled(vector).0
    };
    match length(&direction) {
        0.0 => direction,
        length => direction.iter().map(|x| x / length).collect(),
    }
}

/// A fourth component of the result is zero.
pub fn cross(x: &[f64], y: &[f64]) -> Vec<f64> {
    let (&[x0, x1, x2, ..], &[y0, y1, y2, ..]) = (x, y) else { return Vec::new() };
    vec![x1 * y2 - x2 * y1, x2 * y0 - x0 * y2, x0 * y1 - x1 * y0, 0.0]
}

pub fn refract(incident: &[f64], normal: &[f64], eta: f64) -> Vec<f64> {
    let cosine = dot(normal, incident);
    let k = 1.0 - eta * eta * (1.0 - cosine * cosine);
    let component = |(i, n): (&f64, &f64)| if k < 0.0 { 0.0 } else { eta * i - (eta * cosine + sqrt(k)) * n };
    incident.iter().zip(normal).map(component).collect()
}

/// The cofactor of an element of a square matrix whose columns follow each other.
fn cofactor(matrix: &[f64], column: usize, row: usize) -> f64 {
    let order = matrix.len().isqrt();
    let kept = (0..order * order).filter(|index| index / order != column && index % order != row);
    let minor = determinant(&kept.map(|index| matrix[index]).collect::<Vec<_>>());
    if (column + row).is_multiple_of(2) { minor } else { -minor }
}

pub fn determinant(matrix: &[f64]) -> f64 {
    match matrix.len().isqrt() {
        0 => 1.0,
        order @ 1..=4 => (0..order).map(|row| matrix[row] * cofactor(matrix, 0, row)).sum(),
        _ => f64::NAN,
    }
}

pub fn inverse(matrix: &[f64]) -> Vec<f64> {
    let (order, determinant) = (matrix.len().isqrt(), determinant(matrix));
    (0..order * order).map(|index| cofactor(matrix, index % order, index / order) / determinant).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edge_cases_are_those_of_opencl_c() {
        let same = |actual: f64, expected: f64| assert_eq!(actual.to_bits(), expected.to_bits(), "{actual}");
        same(sin_pi(3.0), 0.0);
        same(sin_pi(-3.0), -0.0);
        same(sin_pi(1.5), -1.0);
        same(cos_pi(2.5), 0.0);
        same(cos_pi(-1.0), -1.0);
        same(rootn(-27.0, 3), -3.0);
        same(rootn(-0.0, -3), f64::NEG_INFINITY);
        same(fract(-1e-30, 0.99), 0.99);
        same(length(&[3e300, 4e300]), 5e300);
        same(maximum(f64::NAN, -2.0), -2.0);
        same(by_magnitude(-3.0, 2.0, maximum), -3.0);
        assert!(powr(0.0, 0.0).is_nan() && powr(-1.0, 2.0).is_nan());
        assert_eq!(normalize(&[f64::NEG_INFINITY, 5.0]), [-1.0, 0.0]);
        assert_eq!(inverse(&[1.0, 2.0, 3.0, 4.0]), [-2.0, 1.0, 1.5, -0.5]);
    }
}
