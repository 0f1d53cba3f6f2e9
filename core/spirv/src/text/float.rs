//! Floating-point literals of every width. Hexadecimal ones spell infinities and NaNs with the
//! exponent that follows the largest finite one.

use std::fmt::Write;

use crate::spv::FPEncoding;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Format {
    exponent_bits: u32,
    fraction_bits: u32,
}

pub(super) const SINGLE: Format = Format { exponent_bits: 8, fraction_bits: 23 };
const DOUBLE: Format = Format { exponent_bits: 11, fraction_bits: 52 };
/// Has no infinity: its top exponent holds finite values, and one NaN.
const E4M3: Format = Format { exponent_bits: 4, fraction_bits: 3 };

/// The value `significand * 2^(exponent - 63)`, with the top bit set unless it is zero.
#[derive(Clone, Copy)]
struct Unpacked {
    negative: bool,
    significand: u64,
    exponent: i64,
}

impl Unpacked {
    /// The value `integer * 2^scale`.
    fn new(negative: bool, integer: u64, scale: i64) -> Self {
        let shift = integer.leading_zeros() % 64;
        let exponent = if integer == 0 { 0 } else { scale + 63 - i64::from(shift) };
        Self { negative, significand: integer << shift, exponent }
    }
}

impl Format {
    pub fn of(width: u32, encoding: Option<u32>) -> Option<Self> {
        Some(match (width, encoding.and_then(FPEncoding::from_u32)) {
            (8, Some(FPEncoding::Float8E4M3EXT)) => E4M3,
            (8, Some(FPEncoding::Float8E5M2EXT)) => Self { exponent_bits: 5, fraction_bits: 2 },
            (16, Some(FPEncoding::BFloat16KHR)) => Self { exponent_bits: 8, fraction_bits: 7 },
            (16, None) => Self { exponent_bits: 5, fraction_bits: 10 },
            (32, None) => SINGLE,
            (64, None) => DOUBLE,
            _ => return None,
        })
    }

    fn bias(self) -> i64 {
        (1 << (self.exponent_bits - 1)) - 1
    }

    fn sign_bit(self) -> u64 {
        1 << (self.exponent_bits + self.fraction_bits)
    }

    fn infinity(self) -> u64 {
        self.sign_bit() - (1 << self.fraction_bits)
    }

    fn unpack(self, bits: u64) -> Unpacked {
        let biased = ((bits & self.infinity()) >> self.fraction_bits) as i64;
        let integer = bits & ((1 << self.fraction_bits) - 1) | u64::from(biased != 0) << self.fraction_bits;
        let scale = biased.max(1) - self.bias() - i64::from(self.fraction_bits);
        Unpacked::new(bits & self.sign_bit() != 0, integer, scale)
    }

    /// Rounds toward zero, as `spirv-as` does.
    fn pack(self, value: Unpacked) -> u64 {
        let biased = value.exponent + self.bias();
        let magnitude = if value.significand == 0 {
            0
        } else if biased >= 1 << self.exponent_bits {
            self.infinity()
        } else {
            let shift = i64::from(63 - self.fraction_bits) + (1 - biased).max(0);
            let integer = if shift < 64 { value.significand >> shift } else { 0 };
            integer + (((biased - 1).max(0) as u64) << self.fraction_bits)
        };
        magnitude | if value.negative { self.sign_bit() } else { 0 }
    }

    pub fn write(self, out: &mut String, bits: u64) {
        let (single, double) = (f32::from_bits(bits as u32), f64::from_bits(bits));
        match self {
            SINGLE if single.is_normal() || single == 0.0 => write_decimal(out, single.into(), 9),
            DOUBLE if double.is_normal() || double == 0.0 => write_decimal(out, double, 17),
            _ => {
                let Unpacked { negative, significand, exponent } = self.unpack(bits);
                let fraction = format!(".{:016x}", significand << 1);
                let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
                let sign = if negative { "-" } else { "" };
                write!(out, "{sign}0x{}{fraction}p{exponent:+}", significand >> 63)
                    .expect("writing to a string");
            }
        }
    }

    /// `None` if `text` is no number, or a decimal one that is too large.
    pub fn parse(self, text: &str) -> Option<u64> {
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
        if let Some(digits) = unsigned.strip_prefix("0x").or_else(|| unsigned.strip_prefix("0X")) {
            return Some(self.pack(parse_hexadecimal(text.starts_with('-'), digits)?));
        }
        if self == DOUBLE {
            return text.parse::<f64>().ok().filter(|value| value.is_finite()).map(f64::to_bits);
        }
        let single = text.parse::<f32>().ok().filter(|value| value.is_finite())?;
        let value = SINGLE.unpack(single.to_bits().into());
        let largest = if self == E4M3 { self.sign_bit() - 2 } else { self.infinity() - 1 };
        let bits = self.pack(value);
        (value.exponent <= self.bias() + 1 && bits & !self.sign_bit() <= largest).then_some(bits)
    }
}

/// `digits` is what follows `0x`, as in `1.8p+3`.
fn parse_hexadecimal(negative: bool, digits: &str) -> Option<Unpacked> {
    let (digits, exponent) = digits.split_once(['p', 'P'])?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let mut scale = i64::from(exponent.parse::<i32>().ok()?) - 4 * fraction.len() as i64;
    let mut integer = 0u64;
    for digit in whole.chars().chain(fraction.chars()) {
        let digit = u64::from(digit.to_digit(16)?);
        if integer >> 60 == 0 {
            integer = integer << 4 | digit;
        } else {
            scale += 4;
        }
    }
    Some(Unpacked::new(negative, integer, scale))
}

/// As C's `%.*g` does.
fn write_decimal(out: &mut String, value: f64, precision: usize) {
    let trim = |digits: &str| {
        if digits.contains('.') { digits.trim_end_matches('0').trim_end_matches('.') } else { digits }
            .to_owned()
    };
    let scientific = format!("{value:.*e}", precision - 1);
    let (digits, exponent) = scientific.split_once('e').expect("scientific notation");
    let exponent: i32 = exponent.parse().expect("an exponent");
    if (-4..precision as i32).contains(&exponent) {
        *out += &trim(&format!("{value:.*}", (precision as i32 - 1 - exponent) as usize));
    } else {
        *out += &format!("{}e{exponent:+03}", trim(digits));
    }
}
