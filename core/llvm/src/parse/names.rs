//! Names and strings.

use std::borrow::Cow;

use spvlab_diagnostics::Span;

use super::memo::Window;
use super::sixteen_bytes::equal;
use super::{Parser, Result};
use crate::ir::{Name, Symbol};

impl<'a> Parser<'a> {
    /// A sigil, then `number | name | string`.
    #[inline(always)]
    pub(super) fn name(&mut self) -> Result<Name> {
        self.name_at(self.position + 1)
    }

    #[inline(always)]
    pub(super) fn name_at(&mut self, start: usize) -> Result<Name> {
        let Some((name, end)) = self.plain_name_at(start) else { return self.unusual_name(start) };
        self.advance_to(end);
        Ok(name)
    }

    /// A name without quotes, and its end. The cursor stays where it is.
    #[inline(always)]
    pub(super) fn plain_name_at(&mut self, start: usize) -> Option<(Name, usize)> {
        match self.eight_bytes(start).short_number() {
            Some((number, length)) => Some((Name::Number(number), start + length)),
            None => self.word_or_long_number_at(start),
        }
    }

    #[inline(never)]
    fn word_or_long_number_at(&mut self, start: usize) -> Option<(Name, usize)> {
        if self.byte_at(start).is_ascii_digit() {
            let (number, end) = self.digits(start);
            return Some((Name::Number(number.try_into().ok()?), end));
        }
        let end = self.name_end(start);
        (end > start).then(|| (Name::Text(self.symbol(start, end)), end))
    }

    #[cold]
    fn unusual_name(&mut self, start: usize) -> Result<Name> {
        if !self.byte_at(start).is_ascii_digit() {
            return self.quoted_name(start).map(Name::Text);
        }
        self.advance_to(self.digits(start).1);
        Err(self.over_32_bits(start))
    }

    #[inline(never)]
    pub(super) fn text_name(&mut self, start: usize) -> Result<Symbol> {
        let end = self.name_end(start);
        if end == start {
            return self.quoted_name(start);
        }
        self.advance_to(end);
        Ok(self.symbol(start, end))
    }

    /// Interns this range of the text.
    #[inline]
    pub(super) fn symbol(&mut self, start: usize, end: usize) -> Symbol {
        let word = self.window(start).and_then(|window| window.cut(end - start));
        match word.and_then(|word| self.words.get(word, word)) {
            Some((symbol, length)) if length == end - start => symbol,
            _ => self.intern_and_remember(start, end, word),
        }
    }

    #[inline(never)]
    fn intern_and_remember(&mut self, start: usize, end: usize, word: Option<Window>) -> Symbol {
        let symbol = self.module.names.intern(&self.text[start..end]);
        word.inspect(|&word| self.words.set(word, word, end - start, symbol));
        symbol
    }

    #[cold]
    fn quoted_name(&mut self, start: usize) -> Result<Symbol> {
        let sigil = self.position;
        if self.byte_at(start) != b'"' {
            return Err(self.error(Span::new(sigil, start), "a name must follow this"));
        }
        let name = self.string_at(start)?;
        let text = &self.module.names[name];
        if text.is_empty() || text.contains('\0') {
            return Err(self.error(self.span_from(sigil), "a name cannot be empty or hold a zero byte"));
        }
        Ok(name)
    }

    pub(super) fn string(&mut self) -> Result<Symbol> {
        if self.next != b'"' {
            return Err(self.expected("a string"));
        }
        self.string_at(self.position)
    }

    /// Escapes that spell no UTF-8 stay as they were written.
    pub(super) fn string_at(&mut self, quote: usize) -> Result<Symbol> {
        let written = self.raw_string_at(quote)?;
        Ok(match unescape(written) {
            Cow::Borrowed(_) => self.module.names.intern(written),
            Cow::Owned(bytes) => self.module.names.intern(std::str::from_utf8(&bytes).unwrap_or(written)),
        })
    }

    /// What stands between the quote at `quote` and the next one.
    pub(super) fn raw_string_at(&mut self, quote: usize) -> Result<&'a str> {
        let end = self.search(quote + 1, |text| equal(text, b'"'));
        if end == self.text.len() {
            return Err(self.error(Span::new(quote, self.line_end(quote)), "this string has no closing `\"`"));
        }
        self.advance_to(end + 1);
        Ok(&self.text[quote + 1..end])
    }
}

/// Resolves `\\` and `\0A`. Any other backslash stands for itself.
pub fn unescape(written: &str) -> Cow<'_, [u8]> {
    let mut rest = written.as_bytes();
    if !rest.contains(&b'\\') {
        return Cow::Borrowed(rest);
    }
    let hex = |digit: u8| char::from(digit).to_digit(16);
    let mut bytes = Vec::with_capacity(rest.len());
    loop {
        let (byte, length) = match *rest {
            [b'\\', b'\\', ..] => (b'\\', 2),
            [b'\\', high, low, ..] if let (Some(high), Some(low)) = (hex(high), hex(low)) => {
                ((high << 4 | low) as u8, 3)
            }
            [byte, ..] => (byte, 1),
            [] => return Cow::Owned(bytes),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
}
