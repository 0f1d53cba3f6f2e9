//! The lexical layer: white space, punctuation, words, names and strings.

use std::borrow::Cow;

use spvlab_diagnostics::Span;

use super::{Failed, Parser, Result};
use crate::ir::{Name, Symbol};

const TRIVIA: u8 = 1;
const NAME: u8 = 2;
/// A byte that, after a keyword, would make it part of a longer word or of a label.
const GLUE: u8 = 4;

static CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        classes[byte] = match byte as u8 {
            b' ' | b'\t' | b'\n' | b'\r' | b';' | b'/' => TRIVIA,
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'.' | b'$' | b'-' => NAME | GLUE,
            b':' => GLUE,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

#[inline]
fn is(class: u8, byte: u8) -> bool {
    CLASSES[usize::from(byte)] & class != 0
}

/// Whether a name can be written without quotes.
pub fn is_plain_name(name: &str) -> bool {
    name.bytes().all(|byte| is(NAME, byte))
        && name.bytes().next().is_some_and(|first| !first.is_ascii_digit())
}

impl<'a> Parser<'a> {
    #[inline]
    pub(super) fn byte_at(&self, position: usize) -> u8 {
        self.text.as_bytes().get(position).copied().unwrap_or(0)
    }

    #[inline]
    pub(super) fn at_end(&self) -> bool {
        self.position >= self.text.len()
    }

    /// Ends the current token at `end` and moves to the start of the next.
    #[inline]
    pub(super) fn advance_to(&mut self, end: usize) {
        self.end = end;
        let position = end + usize::from(self.byte_at(end) == b' ');
        self.position = position;
        self.next = self.byte_at(position);
        if is(TRIVIA, self.next) {
            self.skip_trivia();
        }
    }

    #[inline(never)]
    fn skip_trivia(&mut self) {
        let mut position = self.position;
        loop {
            match self.byte_at(position) {
                b' ' | b'\n' | b'\t' | b'\r' => position += 1,
                b';' => position = self.line_end(position),
                b'/' if let Some(end) = self.block_comment_end(position) => position = end,
                next => return (self.position, self.next) = (position, next),
            }
        }
    }

    #[cold]
    fn block_comment_end(&self, start: usize) -> Option<usize> {
        Some(start + self.text[start..].strip_prefix("/*")?.find("*/")? + "/**/".len())
    }

    pub(super) fn line_end(&self, position: usize) -> usize {
        let rest = &self.text.as_bytes()[position..];
        position + memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())
    }

    #[inline]
    pub(super) fn bump(&mut self) {
        self.advance_to(self.position + 1);
    }

    #[inline]
    pub(super) fn eat(&mut self, byte: u8) -> bool {
        let is_there = self.next == byte;
        if is_there {
            self.bump();
        }
        is_there
    }

    #[inline]
    pub(super) fn expect(&mut self, byte: u8) -> Result {
        if self.eat(byte) { Ok(()) } else { Err(self.expected_byte(byte)) }
    }

    #[cold]
    fn expected_byte(&mut self, byte: u8) -> Failed {
        self.expected(&format!("`{}`", byte as char))
    }

    /// Inlined so that the comparison is one with a constant.
    #[inline(always)]
    pub(super) fn at_word(&self, word: &str) -> bool {
        let end = self.position + word.len();
        self.next == word.as_bytes()[0]
            && self.text.as_bytes().get(self.position..end) == Some(word.as_bytes())
            && !is(GLUE, self.byte_at(end))
    }

    #[inline(always)]
    pub(super) fn eat_word(&mut self, word: &str) -> bool {
        let is_there = self.at_word(word);
        if is_there {
            self.advance_to(self.position + word.len());
        }
        is_there
    }

    #[inline(always)]
    pub(super) fn expect_word(&mut self, word: &str) -> Result {
        if self.eat_word(word) { Ok(()) } else { Err(self.expected_word(word)) }
    }

    #[cold]
    fn expected_word(&mut self, word: &str) -> Failed {
        self.expected(&format!("`{word}`"))
    }

    /// Where the run of name bytes from `start` ends.
    #[inline]
    pub(super) fn name_end(&self, start: usize) -> usize {
        let mut end = start;
        // A chunk of known length needs no bounds check for each byte.
        while let Some(chunk) = self.text.as_bytes().get(end..).and_then(<[u8]>::first_chunk::<16>) {
            match chunk.iter().position(|&byte| !is(NAME, byte)) {
                Some(length) => return end + length,
                None => end += chunk.len(),
            }
        }
        while is(NAME, self.byte_at(end)) {
            end += 1;
        }
        end
    }

    /// The word at the cursor, which stays where it is. Empty before punctuation.
    pub(super) fn word(&self) -> &'a str {
        &self.text[self.position..self.name_end(self.position)]
    }

    /// Moves past what [`Self::word`] gave.
    #[inline]
    pub(super) fn take(&mut self, word: &str) {
        self.advance_to(self.position + word.len());
    }

    /// The next word, if it is one that `from_keyword` knows.
    #[inline]
    pub(super) fn eat_keyword<T>(&mut self, from_keyword: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let word = self.word();
        let found = from_keyword(word)?;
        self.take(word);
        Some(found)
    }

    #[inline]
    pub(super) fn keyword<T>(
        &mut self,
        what: &str,
        from_keyword: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T> {
        self.eat_keyword(from_keyword).ok_or_else(|| self.expected(what))
    }

    /// From `start` to the end of the last token.
    #[inline]
    pub(super) fn span_from(&self, start: usize) -> Span {
        Span::new(start, self.end.max(start))
    }

    /// The value of the digits from `start`, saturated, and where they end.
    #[inline]
    pub(super) fn digits(&self, start: usize) -> (u64, usize) {
        const ALWAYS_FITS: usize = 19;
        let (mut value, mut end) = (0u64, start);
        while let digit @ 0..=9 = self.byte_at(end).wrapping_sub(b'0') {
            value = value.wrapping_mul(10).wrapping_add(digit.into());
            end += 1;
        }
        (if end - start <= ALWAYS_FITS { value } else { self.long_number(start, end) }, end)
    }

    #[cold]
    fn long_number(&self, start: usize, end: usize) -> u64 {
        self.text[start..end].parse().unwrap_or(u64::MAX)
    }

    #[inline]
    pub(super) fn is_token_end(&self, position: usize) -> bool {
        !is(GLUE, self.byte_at(position))
    }

    pub(super) fn unsigned(&mut self) -> Result<u64> {
        let (value, end) = self.digits(self.position);
        if end == self.position {
            return Err(self.expected("a number"));
        }
        self.advance_to(end);
        Ok(value)
    }

    #[inline]
    pub(super) fn unsigned32(&mut self) -> Result<u32> {
        let start = self.position;
        u32::try_from(self.unsigned()?).map_err(|_| self.over_32_bits(start))
    }

    #[cold]
    fn over_32_bits(&mut self, start: usize) -> Failed {
        self.error(self.span_from(start), "this number does not fit 32 bits")
    }

    /// A sigil, then `number | name | string`.
    #[inline]
    pub(super) fn name(&mut self) -> Result<Name> {
        self.name_at(self.position + 1)
    }

    #[inline]
    pub(super) fn name_at(&mut self, start: usize) -> Result<Name> {
        let (number, end) = self.digits(start);
        if end == start {
            return self.text_name(start).map(Name::Text);
        }
        self.advance_to(end);
        u32::try_from(number).map(Name::Number).map_err(|_| self.over_32_bits(start))
    }

    pub(super) fn text_name(&mut self, start: usize) -> Result<Symbol> {
        let end = self.name_end(start);
        if end == start {
            return self.quoted_name(start);
        }
        self.advance_to(end);
        Ok(self.module.names.intern(&self.text[start..end]))
    }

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
        let rest = &self.text[quote + 1..];
        let Some(length) = memchr::memchr(b'"', rest.as_bytes()) else {
            return Err(self.error(Span::new(quote, self.line_end(quote)), "this string has no closing `\"`"));
        };
        self.advance_to(quote + length + 2);
        Ok(&rest[..length])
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
