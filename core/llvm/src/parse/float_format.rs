//! The bits of each floating-point type.
//!
//! A magnitude is an exponent above a fraction, as in IEEE 754, with no sign and no leading bit.

use num_bigint::BigUint;

use crate::ir::FloatKind;

#[derive(Clone, Copy)]
pub struct Format {
    kind: FloatKind,
    exponent_bits: u32,
    fraction_bits: u32,
}

impl Format {
    /// A `ppc_fp128` is the sum of two doubles, of which this gives only the first.
    pub fn of(kind: FloatKind) -> Self {
        let (exponent_bits, fraction_bits) = match kind {
            FloatKind::Half => (5, 10),
            FloatKind::BFloat => (8, 7),
            FloatKind::Float => (8, 23),
            FloatKind::Double | FloatKind::PpcFp128 => (11, 52),
            FloatKind::X86Fp80 => (15, 63),
            FloatKind::Fp128 => (15, 112),
        };
        Self { kind, exponent_bits, fraction_bits }
    }

    pub fn infinity(self) -> u128 {
        ((1 << self.exponent_bits) - 1) << self.fraction_bits
    }

    fn quiet_bit(self) -> u128 {
        1 << (self.fraction_bits - 1)
    }

    pub fn quiet_nan(self, payload: u128) -> u128 {
        self.infinity() | self.quiet_bit() | (payload % self.quiet_bit())
    }

    /// Without a payload it would be an infinity, so it then gets the one that LLVM gives it.
    pub fn signalling_nan(self, payload: u128) -> u128 {
        let payload = payload % self.quiet_bit();
        self.infinity() | if payload == 0 { self.quiet_bit() >> 1 } else { payload }
    }

    /// The nearest magnitude, with ties to even. There is none for what would become infinite or zero, nor for
    /// a `ppc_fp128` that needs its second double.
    pub fn round(self, numerator: BigUint, denominator: BigUint) -> Option<u128> {
        if numerator == BigUint::ZERO {
            return Some(0);
        }
        let scaled = |shift: i64| (&numerator << shift.max(0), &denominator << (-shift).max(0));
        let least_exponent = 2 - (1 << (self.exponent_bits - 1));
        let estimate = numerator.bits() as i64 - denominator.bits() as i64;
        let (above, below) = scaled(-estimate);
        let exponent = (estimate - i64::from(above < below)).max(least_exponent);
        let (above, below) = scaled(i64::from(self.fraction_bits) - exponent);
        let (significand, rest) = (u128::try_from(&above / &below).ok()?, above % &below);
        if self.kind == FloatKind::PpcFp128 && rest != BigUint::ZERO {
            return None;
        }
        let rounds_up = (rest << 1u8) + (significand & 1) > below;
        // The leading bit, and a carry out of the fraction, each add one to the exponent.
        let field =
            u128::try_from(exponent - least_exponent).ok().filter(|it| it >> self.exponent_bits == 0)?;
        let magnitude = (field << self.fraction_bits) + significand + u128::from(rounds_up);
        (1..self.infinity()).contains(&magnitude).then_some(magnitude)
    }

    pub fn encode(self, is_negative: bool, magnitude: u128) -> u128 {
        let signed = u128::from(is_negative) << (self.exponent_bits + self.fraction_bits) | magnitude;
        if self.kind != FloatKind::X86Fp80 {
            return signed;
        }
        // This one stores its leading bit.
        let leading_bit = u128::from(magnitude >> self.fraction_bits != 0);
        ((signed >> self.fraction_bits << 1 | leading_bit) << self.fraction_bits)
            | (magnitude % (1 << self.fraction_bits))
    }
}

#[test]
fn rounding_agrees_with_the_processor() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        // Few bits make ties common, and the shifts reach both ends of the range.
        let (significand, shift) = (random.u32(1..1 << 26), random.i32(-180..130));
        let expected = (f64::from(significand) * 2f64.powi(shift)) as f32;
        let numerator = BigUint::from(significand) << shift.max(0);
        assert_eq!(
            Format::of(FloatKind::Float).round(numerator, BigUint::from(1u8) << (-shift).max(0)),
            (expected.is_finite() && expected != 0.0).then_some(expected.to_bits().into()),
        );
    }
}
