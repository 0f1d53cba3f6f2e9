//! Tells what a unit holds, and gives it to the readers in the one form that they take.

mod foreign;
mod hex_dump;
mod markdown;
mod syntax;

use std::borrow::Cow;

use spvlab_diagnostics::{Diagnostic, Span};
use spvlab_model::{Bytes, Content, Kind, Unit};

pub(crate) use self::hex_dump::decode as decode_hex_dump;
use self::syntax::Syntax;

/// The largest unit that is read. Its disassembly must still have 32-bit offsets.
pub const MAX_UNIT_BYTES: usize = 256 << 20;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// A text here has the offsets and lines of the unit's own: what is not code is blanked, not removed.
pub(crate) enum Input<'a> {
    LlvmIr(Cow<'a, str>),
    Assembly(Cow<'a, str>),
    Binary(&'a [u8]),
    HexDump(Cow<'a, str>),
    Unusable(Diagnostic),
}

impl<'a> Input<'a> {
    pub fn detect(unit: &'a Unit, warnings: &mut Vec<Diagnostic>) -> Self {
        match &unit.content {
            _ if unit.bytes().len() > MAX_UNIT_BYTES => {
                let message = format!("the input is over the limit of {} MiB", MAX_UNIT_BYTES >> 20);
                Self::Unusable(Diagnostic::error(Span::default(), message))
            }
            Content::Binary(bytes) if Bytes::is_spirv(&bytes.0) => Self::Binary(&bytes.0),
            Content::Text(text) if !foreign::is_utf16(text.as_bytes()) => Self::from_text(text, warnings),
            _ => Self::Unusable(foreign::explain_bytes(unit.bytes())),
        }
    }

    fn from_text(text: &'a str, warnings: &mut Vec<Diagnostic>) -> Self {
        let mut code = keep_only(text, Span::new(text.len() - without_mark(text).len(), text.len()));
        if !code.contains('\n') && code.contains('\r') {
            code = code.replace('\r', "\n").into();
        }
        let mut syntax = Syntax::of(&code);
        if syntax == Some(Syntax::Markdown) {
            let block = markdown::code_block(&code, warnings);
            code = keep_only(text, block);
            syntax = Syntax::of(&code);
        }
        match syntax {
            Some(Syntax::LlvmIr | Syntax::Markdown) | None => Self::LlvmIr(code),
            Some(Syntax::Assembly) => Self::Assembly(code),
            Some(Syntax::HexDump) => Self::HexDump(code),
            Some(Syntax::Foreign(format)) => Self::Unusable(format.explain()),
        }
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::LlvmIr(_) => Kind::LlvmIr,
            Self::Assembly(_) => Kind::SpirvAssembly,
            Self::Binary(_) => Kind::SpirvBinary,
            Self::HexDump(_) => Kind::SpirvHexDump,
            Self::Unusable(_) => Kind::Unusable,
        }
    }
}

fn without_mark(text: &str) -> &str {
    text.trim_start_matches(BYTE_ORDER_MARK)
}

/// The text up to the end of `kept`, with spaces for all but the line ends before it.
fn keep_only(text: &str, kept: Span) -> Cow<'_, str> {
    if kept.start == 0 {
        return Cow::Borrowed(&text[kept.range()]);
    }
    let blanks = text.bytes().take(kept.start as usize).map(|byte| if byte == b'\n' { '\n' } else { ' ' });
    Cow::Owned(blanks.collect::<String>() + &text[kept.range()])
}

/// Terminal colours cannot be removed safely, as they may lie inside strings. So they are only named.
pub(crate) fn colour_note(unit: &Unit) -> Option<&'static str> {
    let note = "the text holds a terminal's colour codes: make it again without colour, as with `--no-color`";
    unit.as_text()?.contains("\u{1b}[").then_some(note)
}

/// Compiler Explorer shows `@f(int)(i32 %x)` for a mangled name, from which the name cannot be had back.
pub(crate) fn demangling_note(unit: &Unit, error: Span) -> Option<&'static str> {
    let note = "this name seems demangled: in Compiler Explorer, turn off demangling and copy the IR again";
    let (before, after) = unit.as_text()?.split_at_checked(error.start as usize)?;
    (before.rsplit('\n').next()?.contains('@') && after.lines().next()?.contains(")(")).then_some(note)
}

/// Where `part`, a slice of `text`, lies in it.
pub(crate) fn span_in(text: &str, part: &str) -> Span {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    Span::new(start, start + part.len())
}
