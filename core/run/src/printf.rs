//! Formats text as OpenCL C's `printf` does: C's conversions, and `%v4hlf` and the like for vectors.

use crate::machine::{mask, sign_extend};
use crate::numeric::float;

/// The widest field and the highest precision.
const MAX_FIELD: usize = 4096;

/// The components of a scalar or vector.
pub struct Printable {
    pub components: Vec<u64>,
    pub width: u8,
    pub is_float: bool,
}

#[derive(Default)]
struct Conversion<'a> {
    flags: &'a [u8],
    field: usize,
    precision: Option<usize>,
    components: usize,
    /// The width that a length modifier gives.
    width: Option<u8>,
    letter: u8,
}

fn take_while<'a>(text: &mut &'a [u8], accept: impl Fn(&u8) -> bool) -> &'a [u8] {
    let (taken, rest) = text.split_at(text.iter().take_while(|byte| accept(byte)).count());
    *text = rest;
    taken
}

fn take_number(text: &mut &[u8]) -> usize {
    let digits = take_while(text, u8::is_ascii_digit).iter();
    digits.fold(0, |number, digit| (number * 10 + usize::from(digit - b'0')).min(MAX_FIELD))
}

fn take_number_after(text: &mut &[u8], mark: u8) -> Option<usize> {
    *text = text.strip_prefix(&[mark])?;
    Some(take_number(text))
}

impl<'a> Conversion<'a> {
    /// flags* field? ("." precision)? ("v" components)? length? letter
    fn parse(text: &mut &'a [u8]) -> Option<Self> {
        Some(Self {
            flags: take_while(text, |byte| b"-+ #0".contains(byte)),
            field: take_number(text),
            precision: take_number_after(text, b'.'),
            components: take_number_after(text, b'v').unwrap_or(1),
            width: match take_while(text, |byte| b"hlz".contains(byte)) {
                b"" => None,
                b"hh" => Some(8),
                b"h" => Some(16),
                b"hl" => Some(32),
                _ => Some(64),
            },
            letter: *text.split_off_first()?,
        })
    }

    fn has(&self, flag: u8) -> bool {
        self.flags.contains(&flag)
    }

    fn sign(&self, is_negative: bool) -> &'static str {
        match () {
            () if is_negative => "-",
            () if self.has(b'+') => "+",
            () if self.has(b' ') => " ",
            () => "",
        }
    }

    fn pad(&self, prefix: &str, body: &[u8], may_take_zeros: bool, output: &mut Vec<u8>) {
        let missing = self.field.saturating_sub(prefix.len() + body.len());
        let (before, zeros, after) = match () {
            () if self.has(b'-') => (0, 0, missing),
            () if self.has(b'0') && may_take_zeros => (0, missing, 0),
            () => (missing, 0, 0),
        };
        output.extend(
            [&b" ".repeat(before), prefix.as_bytes(), &b"0".repeat(zeros), body, &b" ".repeat(after)]
                .concat(),
        );
    }

    fn integer(&self, bits: u64, own_width: u8) -> (String, String) {
        let width = self.width.unwrap_or(32).min(own_width);
        let (signed, unsigned) = (sign_extend(bits, width), bits & mask(width));
        let (prefix, digits) = match self.letter {
            b'd' | b'i' => (self.sign(signed < 0), signed.unsigned_abs().to_string()),
            b'u' => ("", unsigned.to_string()),
            b'o' => ("", format!("{unsigned:o}")),
            b'p' => ("0x", format!("{bits:x}")),
            _ => (if self.has(b'#') && unsigned != 0 { "0x" } else { "" }, format!("{unsigned:x}")),
        };
        let mut digits = format!("{:0>1$}", digits.trim_start_matches('0'), self.precision.unwrap_or(1));
        if self.letter == b'o' && self.has(b'#') && !digits.starts_with('0') {
            digits.insert(0, '0');
        }
        (prefix.into(), digits)
    }

    fn float(&self, value: f64) -> (String, String) {
        let (sign, magnitude) = (self.sign(value.is_sign_negative() && !value.is_nan()), value.abs());
        let precision = self.precision.unwrap_or(6);
        let letter = self.letter.to_ascii_lowercase();
        let (mut digits, exponent) = match letter {
            _ if value.is_nan() => return (sign.into(), "nan".into()),
            _ if value.is_infinite() => return (sign.into(), "inf".into()),
            b'f' => (format!("{magnitude:.precision$}"), String::new()),
            b'a' => hexadecimal(magnitude, self.precision),
            b'e' => with_exponent(scientific(magnitude, precision)),
            _ => match scientific(magnitude, precision.max(1) - 1) {
                (_, exponent) if (-4..precision.max(1) as i32).contains(&exponent) => (
                    format!("{magnitude:.*}", (precision.max(1) as i32 - 1 - exponent) as usize),
                    String::new(),
                ),
                parts => with_exponent(parts),
            },
        };
        match (self.has(b'#'), digits.contains('.')) {
            (true, false) => digits.push('.'),
            (false, true) if letter == b'g' => {
                digits = digits.trim_end_matches('0').trim_end_matches('.').into()
            }
            _ => {}
        }
        (format!("{sign}{}", if letter == b'a' { "0x" } else { "" }), digits + &exponent)
    }

    fn number(&self, bits: u64, argument: &Printable, output: &mut Vec<u8>) {
        let ((mut prefix, mut body), may_take_zeros) = if argument.is_float {
            let value = float::decode(bits, argument.width);
            (self.float(value), value.is_finite())
        } else {
            (self.integer(bits, argument.width), self.precision.is_none())
        };
        if self.letter.is_ascii_uppercase() {
            prefix.make_ascii_uppercase();
            body.make_ascii_uppercase();
        }
        self.pad(&prefix, body.as_bytes(), may_take_zeros, output);
    }
}

fn scientific(magnitude: f64, precision: usize) -> (String, i32) {
    let text = format!("{magnitude:.precision$e}");
    let (digits, exponent) = text.split_once('e').unwrap_or_default();
    (digits.into(), exponent.parse().unwrap_or_default())
}

fn with_exponent((digits, exponent): (String, i32)) -> (String, String) {
    (digits, format!("e{exponent:+03}"))
}

fn hexadecimal(magnitude: f64, precision: Option<usize>) -> (String, String) {
    let exponent = if magnitude == 0.0 { 0 } else { libm::ilogb(magnitude).max(-1022) };
    let places = precision.unwrap_or(13).min(13);
    let scaled = libm::rint(libm::ldexp(magnitude, 4 * places as i32 - exponent)) as u64;
    let digits = format!("{scaled:0>0$x}", places + 1);
    let fraction = format!("{:0<1$}", digits[1..].trim_end_matches('0'), precision.unwrap_or(0));
    let point = if fraction.is_empty() { "" } else { "." };
    (format!("{}{point}{fraction}", &digits[..1]), format!("p{exponent:+}"))
}

/// Appends the text to `output`, or says how the format and the arguments disagree. `string` gives the text
/// that an argument points to.
pub fn format(
    mut format: &[u8],
    arguments: &[Printable],
    string: &mut dyn FnMut(u64) -> Vec<u8>,
    output: &mut Vec<u8>,
) -> Result<(), String> {
    let mut arguments = arguments.iter().zip(1..);
    loop {
        output.extend(take_while(&mut format, |&byte| byte != b'%'));
        if format.split_off_first().is_none() {
            return Ok(());
        }
        let conversion = Conversion::parse(&mut format).ok_or("ends inside a conversion")?;
        let letter = conversion.letter.escape_ascii();
        let wants_float = match conversion.letter {
            b'%' => {
                output.push(b'%');
                continue;
            }
            known if b"fFeEgGaA".contains(&known) => true,
            known if b"diouxXcsp".contains(&known) => false,
            _ => return Err(format!("has the unknown conversion `%{letter}`")),
        };
        let (argument, number) = arguments.next().ok_or("has more conversions than there are arguments")?;
        if argument.is_float != wants_float || argument.components.len() != conversion.components {
            return Err(format!("has a `%{letter}` that does not suit the type of argument {number}"));
        }
        for (index, &bits) in argument.components.iter().enumerate() {
            output.extend((index > 0).then_some(b','));
            match conversion.letter {
                b'c' => conversion.pad("", &[bits as u8], false, output),
                b's' => {
                    let mut text = string(bits);
                    text.truncate(conversion.precision.unwrap_or(usize::MAX));
                    conversion.pad("", &text, false, output);
                }
                _ => conversion.number(bits, argument, output),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives every conversion the same argument.
    fn print(text: &str, components: &[u64], width: u8, is_float: bool) -> Result<String, String> {
        let arguments: Vec<_> =
            (0..12).map(|_| Printable { components: components.to_vec(), width, is_float }).collect();
        let mut output = Vec::new();
        format(text.as_bytes(), &arguments, &mut |_| b"text".to_vec(), &mut output)?;
        Ok(String::from_utf8(output).unwrap())
    }

    #[test]
    fn integers_and_strings() {
        let printed = print("%d|%5u|%-5x|%#X|%#o|%+05d|%.4d|%c|%6.2s|%%", &[65], 32, false);
        assert_eq!(printed.unwrap(), "65|   65|41   |0X41|0101|+0065|0065|A|    te|%");
        assert_eq!(print("%d %hhu %hx", &[0xffff_fffe], 32, false).unwrap(), "-2 254 fffe");
        assert_eq!(print("%v2hlx", &[1, 255], 32, false).unwrap(), "1,ff");
        assert_eq!(print("[%.0d]%d", &[0], 32, false).unwrap(), "[]0");
    }

    #[test]
    fn floats() {
        let all = |value: f64| print("%f %.1e %g %G %a %08.2f %#.0f", &[value.to_bits()], 64, true).unwrap();
        assert_eq!(all(-1.5), "-1.500000 -1.5e+00 -1.5 -1.5 -0x1.8p+0 -0001.50 -2.");
        assert_eq!(all(1e-5), "0.000010 1.0e-05 1e-05 1E-05 0x1.4f8b588e368f1p-17 00000.00 0.");
        assert_eq!(all(100_000.0), "100000.000000 1.0e+05 100000 100000 0x1.86ap+16 100000.00 100000.");
        assert_eq!(all(f64::INFINITY), "inf inf inf INF inf      inf inf");
    }

    #[test]
    fn a_mismatch_is_named() {
        assert!(print("%f", &[1], 32, false).unwrap_err().contains("argument 1"));
        assert!(print("%5", &[1], 32, false).unwrap_err().contains("ends inside"));
    }
}
