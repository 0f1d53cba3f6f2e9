//! Half, single and double floats as bits, and conversions in each rounding mode.

use std::cmp::Ordering;

use half::{bf16, f16};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    Nearest,
    TowardZero,
    Up,
    Down,
}

impl Rounding {
    /// From SPIR-V's FP Rounding Mode.
    pub fn from_mode(mode: u64) -> Self {
        [Self::Nearest, Self::TowardZero, Self::Up, Self::Down][mode as usize & 3]
    }

    pub fn to_integer(self, value: f64) -> f64 {
        match self {
            Self::Nearest => libm::rint(value),
            Self::TowardZero => libm::trunc(value),
            Self::Up => libm::ceil(value),
            Self::Down => libm::floor(value),
        }
    }

    /// Whether a directed mode rounds an inexact magnitude up.
    fn is_away_from_zero(self, is_negative: bool) -> bool {
        self == if is_negative { Self::Down } else { Self::Up }
    }
}

/// The digits of a float of this width, with the hidden one.
pub fn precision(width: u8) -> u32 {
    match width {
        16 => f16::MANTISSA_DIGITS,
        32 => f32::MANTISSA_DIGITS,
        _ => f64::MANTISSA_DIGITS,
    }
}

/// The value of a float of 16, 32 or 64 bits.
#[inline]
pub fn decode(bits: u64, width: u8) -> f64 {
    match width {
        32 => f32::from_bits(bits as u32).into(),
        16 => decode_half(bits),
        _ => f64::from_bits(bits),
    }
}

#[inline(never)]
fn decode_half(bits: u64) -> f64 {
    f16::from_bits(bits as u16).to_f64()
}

/// The nearest float of 16, 32 or 64 bits. Hosts disagree on the sign and payload of a computed NaN, so
/// every NaN becomes the same one.
#[inline]
pub fn encode(value: f64, width: u8) -> u64 {
    match width {
        _ if value.is_nan() => quiet_nan(width),
        32 => (value as f32).to_bits().into(),
        16 => encode_half(value),
        _ => value.to_bits(),
    }
}

#[cold]
pub fn quiet_nan(width: u8) -> u64 {
    match width {
        16 => 0x7e00,
        32 => 0x7fc0_0000,
        _ => 0x7ff8 << 48,
    }
}

/// The bits of a single that is rounded to odd, which keeps a second rounding from seeing a false tie.
fn odd_single(value: f64) -> u32 {
    let single = encode_rounded(value, 32, Rounding::TowardZero);
    single as u32 | u32::from(decode(single, 32) != value)
}

#[inline(never)]
fn encode_half(value: f64) -> u64 {
    f16::from_f32(f32::from_bits(odd_single(value))).to_bits().into()
}

/// A bfloat16, which is the upper half of a single.
pub fn encode_brain(value: f64, rounding: Rounding) -> u64 {
    let single = odd_single(value);
    let is_inexact = single as u16 != 0 && !value.is_nan();
    match rounding {
        Rounding::Nearest => bf16::from_f32(f32::from_bits(single)).to_bits().into(),
        _ => u64::from(single >> 16) + u64::from(is_inexact && rounding.is_away_from_zero(value < 0.0)),
    }
}

pub fn encode_rounded(value: f64, width: u8, rounding: Rounding) -> u64 {
    let nearest = encode(value, width);
    let away = rounding.is_away_from_zero(value < 0.0);
    match decode(nearest, width).abs().partial_cmp(&value.abs()) {
        _ if rounding == Rounding::Nearest => nearest,
        Some(Ordering::Less) if away => nearest + 1,
        Some(Ordering::Greater) if !away => nearest - 1,
        _ => nearest,
    }
}

pub fn from_integer(value: i128, width: u8, rounding: Rounding) -> u64 {
    let magnitude = value.unsigned_abs();
    let unit = 1u128 << (128 - magnitude.leading_zeros()).saturating_sub(precision(width));
    let rest = magnitude & (unit - 1);
    let rounds_up = match rounding {
        Rounding::Nearest => 2 * rest > unit || (2 * rest == unit && magnitude & unit != 0),
        _ => rest != 0 && rounding.is_away_from_zero(value < 0),
    };
    let rounded = (magnitude - rest + if rounds_up { unit } else { 0 }) as f64;
    encode_rounded(if value < 0 { -rounded } else { rounded }, width, rounding)
}

/// The neighbour of `from` in the direction of `toward`.
pub fn next_after(from: u64, toward: u64, width: u8) -> u64 {
    let (start, goal) = (decode(from, width), decode(toward, width));
    match start.partial_cmp(&goal) {
        None => quiet_nan(width),
        Some(Ordering::Equal) => toward,
        _ if start == 0.0 => toward & (1 << (width - 1)) | 1,
        _ if (start < goal) == (start > 0.0) => from + 1,
        _ => from - 1,
    }
}

pub fn is_normal(bits: u64, width: u8) -> bool {
    let (value, smallest) = (decode(bits, width), decode(1 << (precision(width) - 1), width));
    value.is_finite() && value.abs() >= smallest
}

#[cfg(test)]
mod tests {
    use super::*;

    const DIRECTED: [Rounding; 3] = [Rounding::TowardZero, Rounding::Up, Rounding::Down];

    #[test]
    fn a_half_is_rounded_once() {
        let tie = 1.0 + 2f64.powi(-11);
        assert_eq!(encode(tie, 16), 0x3c00);
        assert_eq!(encode(tie + 2f64.powi(-50), 16), 0x3c01);
        assert_eq!(encode(1e300, 16), 0x7c00);
        assert_eq!(DIRECTED.map(|mode| encode_rounded(1e300, 16, mode)), [0x7bff, 0x7c00, 0x7bff]);
        assert_eq!(DIRECTED.map(|mode| encode_rounded(-1e-300, 16, mode)), [0x8000, 0x8000, 0x8001]);
    }

    #[test]
    fn integers_round_as_rust_rounds_them_and_directed_modes_bracket_them() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let value = random.i64(..) >> random.u32(..64) << random.u32(..40);
            assert_eq!(
                from_integer(value.into(), 32, Rounding::Nearest),
                u64::from((value as f32).to_bits())
            );
            assert_eq!(from_integer(value.into(), 64, Rounding::Nearest), (value as f64).to_bits());
            let [toward_zero, up, down] = DIRECTED.map(|mode| from_integer(value.into(), 32, mode));
            assert!((decode(down, 32) as i128..=decode(up, 32) as i128).contains(&value.into()));
            assert!(up.abs_diff(down) <= 1);
            assert_eq!(toward_zero, up.min(down));
        }
    }
}
