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
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Operand,
    /// An id before `=`, which counts as one token with it.
    Result,
    Opcode,
    End,
}

/// Looks one token ahead, as an instruction ends only where `%id =` or an opcode begins the next.
pub(super) struct Lexer<'s> {
    source: &'s str,
    /// Where the token after `current` starts.
    position: usize,
    pub current: Token<'s>,
    role: Role,
    /// Where the last token that was taken ends.
    pub previous_end: usize,
}

const ONES: u64 = u64::MAX / 0xff;

/// Sets the top bit of the first byte of `chunk` that is below `limit`, and maybe of later ones.
#[inline]
fn first_below(chunk: u64, limit: u8) -> u64 {
    chunk.wrapping_sub(ONES * u64::from(limit)) & !chunk & ONES << 7
}

/// Marks the first byte that cannot continue a bare word. 0xc2 may begin a no-break space.
#[inline]
fn word_end(chunk: u64) -> u64 {
    let first = |byte: u8| first_below(chunk ^ (ONES * u64::from(byte)), 1);
    first_below(chunk, b' ' + 1) | first(b';') | first(b'=') | first(0xc2)
}

#[cold]
#[inline(never)]
fn last_chunk(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |chunk, &byte| chunk << 8 | u64::from(byte))
}

/// The position of the first byte from `at` on that `mark` sets a bit in, going eight at a time.
/// Past the end, bytes read as 0, which `mark` must accept.
#[inline]
fn find(bytes: &[u8], mut at: usize, mark: impl Fn(u64) -> u64) -> usize {
    loop {
        let rest = &bytes[at..];
        let chunk = rest.first_chunk().map_or_else(|| last_chunk(rest), |&chunk| u64::from_le_bytes(chunk));
        match mark(chunk) {
            0 => at += 8,
            marks => return at + marks.trailing_zeros() as usize / 8,
        }
    }
}

/// Where the next token starts, past white space and comments.
#[inline(always)]
fn skip_blanks(bytes: &[u8], mut at: usize) -> usize {
    loop {
        at = match bytes[at..] {
            [b' ', b'%' | b'0'..=b'9' | b'='..=b'z', ..] => return at + 1,
            [0..=b' ', ..] => find(bytes, at + 1, |chunk| chunk ^ (ONES * u64::from(b' '))),
            [b';', ..] => memchr::memchr(b'\n', &bytes[at..]).map_or(bytes.len(), |length| at + length),
            [0xc2, 0xa0, ..] => at + 2,
            _ => return at,
        };
    }
}

impl<'s> Lexer<'s> {
    pub fn new(source: &'s str) -> Self {
        let position =
            skip_blanks(source.as_bytes(), source.len() - source.trim_start_matches('\u{feff}').len());
        let mut lexer = Self {
            source,
            position,
            current: Token { text: "", start: 0 },
            role: Role::End,
            previous_end: 0,
        };
        lexer.take();
        lexer
    }

    #[inline]
    pub fn take(&mut self) -> Token<'s> {
        let taken = self.current;
        self.previous_end = taken.start + taken.text.len();
        self.advance();
        taken
    }

    pub fn is_at_end(&self) -> bool {
        self.role == Role::End
    }

    pub fn is_on_new_line(&self) -> bool {
        self.source[self.previous_end..self.current.start].contains('\n')
    }

    #[inline]
    pub fn is_at_result(&self) -> bool {
        self.role == Role::Result
    }

    /// Whether the current instruction has no more operands.
    #[inline]
    pub fn is_between_instructions(&self) -> bool {
        self.role != Role::Operand
    }

    fn advance(&mut self) {
        let (bytes, start) = (self.source.as_bytes(), self.position);
        let rest = &bytes[start..];
        let end = match rest {
            [] => start,
            [b'"', ..] => string_length(rest).map_or(bytes.len(), |length| start + length),
            _ => find(bytes, start + 1, word_end),
        };
        self.current = Token { text: &self.source[start..end], start };
        self.position = skip_blanks(bytes, end);
        self.role = match rest {
            [b'%', ..] if bytes.get(self.position) == Some(&b'=') => {
                self.position = skip_blanks(bytes, self.position + 1);
                Role::Result
            }
            // `OpenCL` is no opcode.
            [b'O', b'p', b'A'..=b'Z', ..] => Role::Opcode,
            [] => Role::End,
            _ => Role::Operand,
        };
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
