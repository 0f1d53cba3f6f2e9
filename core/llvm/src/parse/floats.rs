//! Floating-point literals, in the forms of LLVM 23 and in those before it.

use half::{bf16, f16};
use num_bigint::BigUint;
use spvlab_diagnostics::{Diagnostic, Span};

use super::float_format::Format;
use super::{Parser, Result};
use crate::ir::{ConstId, ConstKind, FloatKind, TypeId};
use crate::limits::MAX_LITERAL_DIGITS;

/// Past this power of two or ten, every literal within the limit of digits overflows or underflows.
const LARGEST_EXPONENT: u32 = 5 * MAX_LITERAL_DIGITS as u32;

impl Parser<'_> {
    /// `'f0x' bits | '0x' [HRKLM]? bits | sign? (decimal | '0x' hexadecimal) | sign ('inf' | 'qnan' | nan)`
    pub(super) fn float(&mut self, ty: TypeId, kind: FloatKind) -> Result<ConstId> {
        let end = self.float_end();
        let literal = &self.text[self.position..end];
        let bits = if let Some(digits) = literal.strip_prefix("f0x") {
            hex(digits).filter(|_| digits.len() * 4 == kind.bits() as usize)
        } else if let Some(digits) = literal.strip_prefix("0x").filter(|digits| !digits.contains('.')) {
            match hex(digits).filter(|_| kind.bits() <= 64).and_then(|bits| u64::try_from(bits).ok()) {
                Some(double) => Some(self.narrow(f64::from_bits(double), kind, end)?.into()),
                None => lettered_bits(digits, kind),
            }
        } else {
            signed_value(literal, kind)
        };
        let Some(bits) = bits else { return Err(self.not_a_value_of(ty)) };
        self.advance_to(end);
        let halves = [bits as u64, (bits >> 64) as u64];
        let value =
            if kind.bits() <= 64 { ConstKind::Float(halves[0]) } else { ConstKind::WideFloat(halves) };
        Ok(self.module.constants.intern(ty, value))
    }

    fn float_end(&self) -> usize {
        let end = self.name_end(self.position + 1);
        match (self.byte_at(end - 1), self.byte_at(end)) {
            (b'e' | b'E' | b'p' | b'P', b'+') => self.digits(end + 1).1,
            (b'n', b'(')
                if let close = self.name_end(end + 1)
                    && self.byte_at(close) == b')' =>
            {
                close + 1
            }
            _ => end,
        }
    }

    /// A narrow float that is written as the bits of a double must lose nothing on the way back.
    fn narrow(&mut self, double: f64, kind: FloatKind, end: usize) -> Result<u64> {
        let (bits, nearest, fraction_bits) = match kind {
            FloatKind::Half => (f16::from_f64(double).to_bits().into(), f16::from_f64(double).to_f64(), 10),
            FloatKind::BFloat => {
                (bf16::from_f64(double).to_bits().into(), bf16::from_f64(double).to_f64(), 7)
            }
            FloatKind::Float => ((double as f32).to_bits().into(), f64::from(double as f32), 23),
            _ => return Ok(double.to_bits()),
        };
        if nearest == double {
            return Ok(bits);
        }
        // Converting a NaN may change its payload, so its bits are moved by hand.
        let dropped = 52 - fraction_bits;
        if double.is_nan() && double.to_bits().trailing_zeros() >= dropped {
            let sign = u64::from(double.is_sign_negative()) << (kind.bits() - 1);
            return Ok(sign | (double.to_bits() >> dropped) & ((1 << (kind.bits() - 1)) - 1));
        }
        let span = Span::new(self.position, end);
        let message = format!("`{}` cannot hold this number exactly", kind.keyword());
        let error = Diagnostic::error(span, message);
        Err(self
            .report(error.with_note(format!("the nearest that it can hold is 0x{:016X}", nearest.to_bits()))))
    }
}

fn hex(digits: &str) -> Option<u128> {
    u128::from_str_radix(digits, 16).ok()
}

/// The bits of a type that the first letter names. For 128 of them, the low half is written first.
fn lettered_bits(text: &str, kind: FloatKind) -> Option<u128> {
    match (text.split_at_checked(1)?, kind) {
        (("H", digits), FloatKind::Half) | (("R", digits), FloatKind::BFloat) => {
            hex(digits).filter(|&bits| bits <= 0xffff)
        }
        (("L", digits), FloatKind::Fp128) | (("M", digits), FloatKind::PpcFp128) => {
            let (low, high) = digits.split_at_checked(16)?;
            Some(u128::from(u64::try_from(hex(high)?).ok()?) << 64 | hex(low)?)
        }
        (("K", digits), FloatKind::X86Fp80) => {
            let (high, low) = digits.split_at_checked(4)?;
            Some(hex(high)? << 64 | u128::from(u64::try_from(hex(low)?).ok()?))
        }
        _ => None,
    }
}

fn signed_value(literal: &str, kind: FloatKind) -> Option<u128> {
    let (format, unsigned) = (Format::of(kind), literal.strip_prefix(['+', '-']));
    let payload = |rest: &str| hex(rest.strip_prefix("(0x")?.strip_suffix(')')?);
    let magnitude = match unsigned {
        Some("inf") => format.infinity(),
        Some("qnan") => format.quiet_nan(0),
        Some(text) if let Some(rest) = text.strip_prefix("nan") => format.quiet_nan(payload(rest)?),
        Some(text) if let Some(rest) = text.strip_prefix("snan") => format.signalling_nan(payload(rest)?),
        _ => finite(unsigned.unwrap_or(literal), kind)?,
    };
    Some(format.encode(literal.starts_with('-'), magnitude))
}

/// The nearest magnitude, unless it overflows or underflows. A double may do both, as it could up to LLVM 22.
fn finite(text: &str, kind: FloatKind) -> Option<u128> {
    if !text.starts_with(|first: char| first.is_ascii_digit()) || !text.contains('.') {
        return None;
    }
    match kind {
        FloatKind::Double if let Ok(double) = text.parse::<f64>() => Some(double.to_bits().into()),
        FloatKind::Float if let Some(float) = text.parse::<f32>().ok().filter(|it| it.is_normal()) => {
            Some(float.to_bits().into())
        }
        // The commonest literal needs no arithmetic.
        _ if text == "0.000000e+00" => Some(0),
        _ => {
            let (numerator, denominator) = fraction(text)?;
            Format::of(kind).round(numerator, denominator)
        }
    }
}

/// `digits '.' digits? ('e' power)? | '0x' digits '.' digits? 'p' power`
fn fraction(text: &str) -> Option<(BigUint, BigUint)> {
    let (radix, base, (digits, power)) = match text.strip_prefix("0x") {
        Some(text) => (16, 2u32, text.split_once(['p', 'P'])?),
        None => (10, 10, text.split_once(['e', 'E']).unwrap_or((text, "0"))),
    };
    let (whole, places) = digits.split_once('.').filter(|_| digits.len() <= MAX_LITERAL_DIGITS)?;
    let power = power.parse::<i32>().ok().filter(|power| power.unsigned_abs() <= LARGEST_EXPONENT)?;
    let digits: Option<Vec<u8>> =
        whole.chars().chain(places.chars()).map(|digit| Some(digit.to_digit(radix)? as u8)).collect();
    let numerator = BigUint::from_radix_be(&digits?, radix)?;
    let denominator = BigUint::from(radix).pow(places.len() as u32);
    let scale = BigUint::from(base).pow(if numerator == BigUint::ZERO { 0 } else { power.unsigned_abs() });
    Some(if power < 0 { (numerator, denominator * scale) } else { (numerator * scale, denominator) })
}
