//! Scalar types, samples of them that favour the edges, and exact arithmetic to compare with.

use std::fmt;

use half::{bf16, f16};
use num_bigint::{BigInt, Sign};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    Int(u32),
    Half,
    BFloat,
    Float,
    Double,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    NearestEven,
    NearestAway,
    TowardZero,
    Upward,
    Downward,
}

/// Every finite float is a whole multiple of two to the minus this.
pub const SCALE: u32 = 1074;

pub fn power(exponent: u32) -> BigInt {
    BigInt::from(1) << exponent
}

/// The number that `bits` bits stand for.
pub fn read(pattern: &BigInt, bits: u32, signed: bool) -> BigInt {
    if signed && pattern.bit(u64::from(bits - 1)) { pattern - power(bits) } else { pattern.clone() }
}

pub fn saturate(number: BigInt, bits: u32, signed: bool) -> BigInt {
    let least = if signed { -power(bits - 1) } else { BigInt::ZERO };
    number.clamp(least.clone(), least + power(bits) - 1)
}

/// A finite value times two to the [`SCALE`].
pub fn scaled(value: f64) -> BigInt {
    let (field, fraction) = (value.abs().to_bits() >> 52, value.to_bits() & ((1 << 52) - 1));
    let magnitude = BigInt::from(fraction | u64::from(field > 0) << 52) << field.saturating_sub(1);
    if value < 0.0 { -magnitude } else { magnitude }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(bits) => write!(f, "i{bits}"),
            float => f.write_str(&format!("{float:?}").to_lowercase()),
        }
    }
}

impl Scalar {
    pub fn bits(self) -> u32 {
        match self {
            Self::Int(bits) => bits,
            Self::Half | Self::BFloat => 16,
            Self::Float => 32,
            Self::Double => 64,
        }
    }

    pub fn decode(self, pattern: &BigInt) -> f64 {
        let bits = u64::try_from(pattern).unwrap();
        match self {
            Self::Half => f16::from_bits(bits as u16).to_f64(),
            Self::BFloat => bf16::from_bits(bits as u16).to_f64(),
            Self::Float => f32::from_bits(bits as u32).into(),
            _ => f64::from_bits(bits),
        }
    }

    /// For a value that the type holds exactly, or an infinity, or a NaN.
    pub fn encode(self, value: f64) -> BigInt {
        match self {
            Self::Half => f16::from_f64(value).to_bits().into(),
            Self::BFloat => bf16::from_f64(value).to_bits().into(),
            Self::Float => (value as f32).to_bits().into(),
            _ => value.to_bits().into(),
        }
    }

    pub fn is_nan(self, pattern: &BigInt) -> bool {
        !matches!(self, Self::Int(_)) && self.decode(pattern).is_nan()
    }

    pub fn is_signalling(self, pattern: &BigInt) -> bool {
        self.is_nan(pattern) && (pattern & self.encode(f64::NAN)) != self.encode(f64::NAN)
    }

    /// The pattern of `numerator / denominator` times two to the minus [`SCALE`], found by bisection.
    pub fn round(self, numerator: &BigInt, denominator: &BigInt, rounding: Rounding) -> BigInt {
        let is_negative = numerator.sign() * denominator.sign() == Sign::Minus;
        let (wanted, unit) =
            (BigInt::from(numerator.magnitude().clone()), BigInt::from(denominator.magnitude().clone()));
        let infinity = u64::try_from(self.encode(f64::INFINITY)).unwrap();
        let finite = |pattern: u64| scaled(self.decode(&pattern.into())) * &unit;
        let value = |pattern| {
            if pattern < infinity { finite(pattern) } else { finite(pattern - 1) * 2 - finite(pattern - 2) }
        };
        let (mut below, mut above) = (0, infinity);
        while above - below > 1 {
            let middle = below.midpoint(above);
            *(if value(middle) <= wanted { &mut below } else { &mut above }) = middle;
        }
        let nearness = (&wanted - value(below)).cmp(&(value(above) - &wanted));
        let goes_outward = match rounding {
            _ if value(below) == wanted => false,
            Rounding::NearestEven => nearness.is_gt() || (nearness.is_eq() && below % 2 == 1),
            Rounding::NearestAway => nearness.is_ge(),
            Rounding::TowardZero => false,
            Rounding::Upward => !is_negative,
            Rounding::Downward => is_negative,
        };
        BigInt::from(below + u64::from(goes_outward)) + (BigInt::from(is_negative) << (self.bits() - 1))
    }

    pub fn sample(self, random: &mut fastrand::Rng) -> BigInt {
        let bits = self.bits();
        let bytes: Vec<u8> = (0..bits.div_ceil(8)).map(|_| random.u8(..)).collect();
        let noise = BigInt::from_bytes_le(Sign::Plus, &bytes);
        let sign = if random.bool() { -1 } else { 1 };
        let nudge = random.i32(-1..=1);
        let number = match (self, random.u8(..6)) {
            (_, 0) => noise,
            (Self::Int(_), 1) => BigInt::from(random.u32(..=bits)),
            (Self::Int(_), 2) => power(bits - u32::from(random.bool())) + nudge,
            (Self::Int(_), 3) => (power(random.u32(..bits)) + power(random.u32(..bits))) * sign + nudge,
            (Self::Int(_), _) => (noise >> random.u32(..bits)) * sign,
            (_, 1) => self.encode(0f64.copysign(sign.into())) + random.u8(..2),
            (_, 2) => {
                self.encode(random.choice([f64::INFINITY, f64::NAN]).unwrap().copysign(sign.into())) + nudge
            }
            (_, 3) => self.encode(f64::from(random.i32(-9..=9)) / 2.0) + nudge * i32::from(random.bool()),
            (_, 4) => {
                self.encode(
                    2f64.powi(random.choice([1, 7, 8, 23, 31, 32, 63, 64, 127]).unwrap()) * f64::from(sign),
                ) + nudge
            }
            _ => self.encode((random.f64() - 0.5) * 2f64.powi(random.i32(-20..130))),
        };
        number & (power(bits) - 1)
    }
}
