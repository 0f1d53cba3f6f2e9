//! The lexical layer: white space, punctuation, words and digits.

use spvlab_diagnostics::Span;

use super::eight_bytes::EightBytes;
use super::sixteen_bytes::{equal, outside_names};
use super::{Failed, Parser, Result};

/// White space, or what may start a comment or one of [`INVISIBLE`].
const TRIVIA: u8 = 1;
const NAME: u8 = 2;
/// A byte that, after a keyword, would make it part of a longer word or of a label.
const GLUE: u8 = 4;

/// What editors and web pages leave in text: a byte order mark and a no-break space.
const INVISIBLE: [char; 2] = ['\u{feff}', '\u{a0}'];

static CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        classes[byte] = match byte as u8 {
            b' ' | b'\t' | b'\n' | b'\r' | b';' | b'/' | 0xc2 | 0xef => TRIVIA,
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

    /// The `length` bytes from `start`, for one bounds check.
    #[inline(always)]
    pub(super) fn chunk(&self, start: usize, length: usize) -> Option<&'a [u8]> {
        // Offsets fit 32 bits. Saying so spares the check that the sum has not wrapped.
        let start = start as u32 as usize;
        self.text.as_bytes().get(start..start + length)
    }

    /// Zeros close to the end of the text.
    #[inline(always)]
    pub(super) fn eight_bytes(&self, start: usize) -> EightBytes {
        EightBytes::new(self.chunk(start, 8).and_then(|chunk| chunk.try_into().ok()).unwrap_or_default())
    }

    #[inline]
    pub(super) fn at_end(&self) -> bool {
        self.position >= self.text.len()
    }

    /// Ends the current token at `end` and moves to the start of the next.
    #[inline(always)]
    pub(super) fn advance_to(&mut self, end: usize) {
        self.end = end;
        match self.chunk(end, 2) {
            Some(&[b' ', next]) if !is(TRIVIA, next) => (self.position, self.next) = (end + 1, next),
            Some(&[next, _]) if !is(TRIVIA, next) => (self.position, self.next) = (end, next),
            _ => self.skip_white_space(end),
        }
    }

    /// The same, for a token that is likely to end a statement.
    #[inline(always)]
    pub(super) fn advance_past_line(&mut self, end: usize) {
        self.end = end;
        if !self.skip_exactly(end, b"\n  ") {
            self.skip_white_space(end);
        }
    }

    /// Moves on if `usual` stands at `start`, and a token right after it.
    #[inline(always)]
    pub(super) fn skip_exactly(&mut self, start: usize, usual: &[u8; 3]) -> bool {
        let Some(&[a, b, c, next]) = self.chunk(start, 4) else { return false };
        let usual = u32::from_le_bytes([usual[0], usual[1], usual[2], 0]);
        let is_usual = u32::from_le_bytes([a, b, c, next]) & 0x00ff_ffff == usual && !is(TRIVIA, next);
        if is_usual {
            (self.position, self.next) = (start + 3, next);
        }
        is_usual
    }

    /// Comments count as white space.
    #[inline(never)]
    fn skip_white_space(&mut self, mut position: usize) {
        loop {
            position = self.search(position, |text| !(equal(text, b' ') | equal(text, b'\n')));
            (self.position, self.next) = (position, self.byte_at(position));
            position = match self.next {
                next if !is(TRIVIA, next) => return,
                b';' => self.line_end(position),
                _ if let Some(end) = self.rarer_white_space_end() => end,
                _ => return,
            };
        }
    }

    #[inline(never)]
    fn rarer_white_space_end(&self) -> Option<usize> {
        match self.next {
            b'\t' | b'\r' => Some(self.position + 1),
            b'/' => self.block_comment_end(self.position),
            _ => Some(self.text.len() - self.text[self.position..].strip_prefix(INVISIBLE)?.len()),
        }
    }

    #[cold]
    fn block_comment_end(&self, start: usize) -> Option<usize> {
        Some(start + self.text[start..].strip_prefix("/*")?.find("*/")? + "/**/".len())
    }

    pub(super) fn line_end(&self, position: usize) -> usize {
        self.search(position, |text| equal(text, b'\n') | equal(text, b'\r'))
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
        self.next == word.as_bytes()[0]
            && self.chunk(self.position, word.len()) == Some(word.as_bytes())
            && self.is_token_end(self.position + word.len())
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
    #[inline(never)]
    pub(super) fn name_end(&self, start: usize) -> usize {
        self.search(start, outside_names)
    }

    /// The word at the cursor, which stays where it is. Empty before punctuation.
    #[inline(always)]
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
    #[inline(always)]
    pub(super) fn digits(&self, start: usize) -> (u64, usize) {
        let bytes = self.eight_bytes(start);
        match bytes.run_within(b'0', b'9') {
            0 | 8 => self.more_digits(start),
            length => (bytes.decimal(length), start + length),
        }
    }

    #[inline(never)]
    fn more_digits(&self, mut end: usize) -> (u64, usize) {
        let mut value = 0u64;
        while let Some(digit) = char::from(self.byte_at(end)).to_digit(10) {
            value = value.saturating_mul(10).saturating_add(digit.into());
            end += 1;
        }
        (value, end)
    }

    #[inline]
    pub(super) fn is_token_end(&self, position: usize) -> bool {
        !is(GLUE, self.byte_at(position))
    }

    #[inline(always)]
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
    pub(super) fn over_32_bits(&mut self, start: usize) -> Failed {
        self.error(self.span_from(start), "this number does not fit 32 bits")
    }
}

#[test]
fn the_search_for_the_end_of_a_name_agrees_with_the_classes() {
    for byte in 0..=u8::MAX {
        assert_eq!(outside_names(byte.into()).any(), !is(NAME, byte), "{byte}");
    }
}
