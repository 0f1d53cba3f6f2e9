//! Numeric literals, between text and words.

use std::fmt::Write;

use super::float::Format;
use crate::NumberType;

pub(super) const WORD: NumberType = NumberType::Int { width: 32, signed: false };
pub(super) const FLOAT: NumberType = NumberType::Float { width: 32, encoding: None };

fn float_format(ty: NumberType) -> Option<Format> {
    match ty {
        NumberType::Float { width, encoding } => Format::of(width, encoding),
        NumberType::Int { .. } => None,
    }
}

/// What is wider than 64 bits, or a float of no known format, is written as a hexadecimal integer.
pub(crate) fn write(out: &mut String, ty: NumberType, words: &[u32]) {
    let bits = words.iter().take(2).rev().fold(0, |bits, &word| bits << 32 | u64::from(word));
    let mut decimal = itoa::Buffer::new();
    match (ty, words.len(), float_format(ty)) {
        (_, _, Some(format)) => format.write(out, bits),
        (NumberType::Int { signed: true, .. }, 1, _) => out.push_str(decimal.format(bits as i32)),
        (NumberType::Int { signed: true, .. }, 2, _) => out.push_str(decimal.format(bits as i64)),
        (NumberType::Int { .. }, 1 | 2, _) => out.push_str(decimal.format(bits)),
        _ => {
            let top = words.iter().rposition(|&word| word != 0).unwrap_or(0);
            write!(out, "{:#x}", words[top]).expect("writing to a string");
            out.extend(words[..top].iter().rev().map(|word| format!("{word:08x}")));
        }
    }
}

/// Appends the words of `text` as a literal of type `ty`. `None` if it is none, or does not fit.
pub(super) fn parse(text: &str, ty: NumberType, words: &mut Vec<u32>) -> Option<()> {
    // Nearly every literal is a short decimal word.
    if ty == WORD
        && !text.starts_with('0')
        && let Ok(word) = text.parse()
    {
        words.push(word);
        return Some(());
    }
    let start = words.len();
    if ty.word_count() > crate::MAX_INSTRUCTION_WORDS {
        return None;
    }
    words.resize(start + ty.word_count(), 0);
    let literal = &mut words[start..];
    let Some(format) = float_format(ty) else {
        return parse_integer(text, ty.width(), matches!(ty, NumberType::Int { signed: true, .. }), literal);
    };
    let bits = format.parse(text)?;
    literal.iter_mut().zip([bits as u32, (bits >> 32) as u32]).for_each(|(word, half)| *word = half);
    Some(())
}

/// Decimal, octal after `0`, or hexadecimal after `0x`, which may set the sign bit.
fn parse_integer(text: &str, width: u32, signed: bool, literal: &mut [u32]) -> Option<()> {
    let negative = text.starts_with('-');
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (radix, digits) = match unsigned.as_bytes() {
        [] | [b'0', b'x' | b'X'] => return None,
        [b'0', b'x' | b'X', ..] => (16, &unsigned[2..]),
        [b'0', ..] => (8, unsigned),
        _ => (10, unsigned),
    };
    let mut used = 1;
    for digit in digits.chars() {
        let mut carry = u64::from(digit.to_digit(radix)?);
        for word in &mut literal[..used] {
            carry += u64::from(*word) * u64::from(radix);
            (*word, carry) = (carry as u32, carry >> 32);
        }
        if carry != 0 {
            *literal.get_mut(used)? = carry as u32;
            used += 1;
        }
    }
    let spare_bits = (literal.len() as u32 * 32 - width).min(31);
    let (top, is_zero) = (literal.len() - 1, literal.iter().all(|&word| word == 0));
    if literal[top].leading_zeros() < spare_bits || negative && !signed {
        return None;
    }
    if negative {
        let mut carry = true;
        literal.iter_mut().for_each(|word| (*word, carry) = (!*word).overflowing_add(carry.into()));
    }
    if signed {
        literal[top] = ((literal[top] << spare_bits) as i32 >> spare_bits) as u32;
        let has_its_sign = ((literal[top] as i32) < 0) == (negative && !is_zero);
        return (has_its_sign || radix == 16 && !negative).then_some(());
    }
    Some(())
}
