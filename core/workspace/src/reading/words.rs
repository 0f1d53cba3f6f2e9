//! Splits IR or assembly into words. It needs no valid text, so navigation works in mid-edit.

use spvlab_diagnostics::Span;

/// A name with its sigil, a keyword, a number, a string with its quotes, or one punctuation mark.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Word<'a> {
    pub text: &'a str,
    pub span: Span,
}

impl<'a> Word<'a> {
    /// Without the sigil and the quotes.
    pub fn name(self) -> &'a str {
        self.text.trim_start_matches(['%', '@']).trim_matches('"')
    }

    pub fn is_punctuation(self) -> bool {
        !self.text.bytes().any(is_name_byte)
    }
}

pub(crate) fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'$' | b'-') || !byte.is_ascii()
}

pub(crate) fn is_sigil(byte: u8) -> bool {
    matches!(byte, b'%' | b'@' | b'!' | b'#')
}

/// The two languages differ only in whether a backslash can hide a quote.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    LlvmIr,
    Assembly,
}

/// The words of a part of a text, without comments.
#[derive(Clone)]
pub(crate) struct Words<'a> {
    text: &'a str,
    at: usize,
    language: Language,
}

impl<'a> Words<'a> {
    pub fn new(text: &'a str, part: Span, language: Language) -> Self {
        Self { text: &text[..part.end as usize], at: part.start as usize, language }
    }

    fn skip_while(&mut self, wanted: impl Fn(u8) -> bool) {
        self.at += self.text.as_bytes()[self.at..].iter().take_while(|&&byte| wanted(byte)).count();
    }

    fn peek_byte(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    /// From after the opening quote. In IR a string that is not closed ends with its line.
    fn skip_string(&mut self) {
        while let Some(byte) = self.peek_byte() {
            match (byte, self.language) {
                (b'\n', Language::LlvmIr) => return,
                (b'\\', Language::Assembly) => self.at = (self.at + 2).min(self.text.len()),
                _ => self.at += 1,
            }
            if byte == b'"' {
                return;
            }
        }
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = Word<'a>;

    fn next(&mut self) -> Option<Word<'a>> {
        self.skip_while(|byte| byte.is_ascii_whitespace());
        while self.peek_byte()? == b';' {
            self.skip_while(|byte| byte != b'\n');
            self.skip_while(|byte| byte.is_ascii_whitespace());
        }
        let (start, first) = (self.at, self.peek_byte()?);
        self.at += 1;
        if is_sigil(first) && self.peek_byte() == Some(b'"') {
            self.at += 1;
            self.skip_string();
        } else if first == b'"' {
            self.skip_string();
        } else if is_sigil(first) || is_name_byte(first) {
            self.skip_while(is_name_byte);
        }
        Some(Word { text: &self.text[start..self.at], span: Span::new(start, self.at) })
    }
}
