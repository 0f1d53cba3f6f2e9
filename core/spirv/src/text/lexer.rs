//! Splits assembly into words. As in `spirv-as`, line ends are plain white space.

use spvlab_diagnostics::Span;

/// The text is empty at the end of the source.
#[derive(Clone, Copy)]
pub(super) struct Token<'s> {
    pub text: &'s str,
    pub start: usize,
}

impl Token<'_> {
    pub fn span(self) -> Span {
        Span::new(self.start, self.start + self.text.len())
    }

    /// `OpenCL` is not one.
    #[inline]
    pub fn is_opcode(self) -> bool {
        matches!(self.text.as_bytes(), [b'O', b'p', b'A'..=b'Z', ..])
    }
}

/// Looks two tokens ahead, as an instruction ends only where `%id =` or an opcode begins the next.
pub(super) struct Lexer<'s> {
    source: &'s str,
    position: usize,
    pub current: Token<'s>,
    following: Token<'s>,
    /// Where the last token that was taken ends.
    pub previous_end: usize,
}

/// Bytes that cannot continue a bare word. 0xc2 may begin a no-break space.
static ENDS_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < 256 {
        table[byte] = matches!(byte as u8, 0..=b' ' | b';' | b'=' | 0xc2);
        byte += 1;
    }
    table
};

impl<'s> Lexer<'s> {
    pub fn new(source: &'s str) -> Self {
        let nothing = Token { text: "", start: 0 };
        let position = source.len() - source.trim_start_matches('\u{feff}').len();
        let mut lexer = Self { source, position, current: nothing, following: nothing, previous_end: 0 };
        lexer.take();
        lexer.take();
        lexer
    }

    #[inline]
    pub fn take(&mut self) -> Token<'s> {
        let taken = self.current;
        self.previous_end = taken.start + taken.text.len();
        self.current = self.following;
        self.following = self.scan();
        taken
    }

    /// Takes `%id =`, if that comes next, and gives the id.
    #[inline]
    pub fn take_result(&mut self) -> Option<Token<'s>> {
        let id = self.is_at_result().then_some(self.current)?;
        self.take();
        self.take();
        Some(id)
    }

    pub fn is_at_end(&self) -> bool {
        self.current.text.is_empty()
    }

    pub fn is_on_new_line(&self) -> bool {
        self.source[self.previous_end..self.current.start].contains('\n')
    }

    #[inline]
    pub fn is_at_result(&self) -> bool {
        self.following.text == "=" && self.current.text.starts_with('%')
    }

    /// Whether the current instruction has no more operands.
    #[inline]
    pub fn is_between_instructions(&self) -> bool {
        self.is_at_result() || self.current.is_opcode() || self.is_at_end()
    }

    fn scan(&mut self) -> Token<'s> {
        let bytes = self.source.as_bytes();
        let mut start = self.position;
        loop {
            start += match bytes[start..] {
                [0..=b' ', ..] => 1,
                [b';', ..] => memchr::memchr(b'\n', &bytes[start..]).unwrap_or(bytes.len() - start),
                [0xc2, 0xa0, ..] => 2,
                _ => break,
            };
        }
        let rest = &bytes[start..];
        let length = match rest {
            [] => 0,
            [b'=', ..] => 1,
            [b'"', ..] => string_length(rest).unwrap_or(rest.len()),
            [_, tail @ ..] => {
                1 + tail.iter().position(|&byte| ENDS_WORD[usize::from(byte)]).unwrap_or(tail.len())
            }
        };
        self.position = start + length;
        Token { text: &self.source[start..self.position], start }
    }
}

/// The length of the string that `bytes` begin with, quotes included. `None` if it has no end.
pub(super) fn string_length(bytes: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        at += memchr::memchr2(b'"', b'\\', bytes.get(at..)?)?;
        if bytes[at] == b'"' {
            return Some(at + 1);
        }
        at += 2;
    }
}
