//! Tells what a unit holds, and gives it to the readers in the one form that they take.

mod causes;
mod foreign;
mod hex_dump;
mod margin;
mod markdown;
mod syntax;

use std::borrow::Cow;

use spvlab_diagnostics::{Diagnostic, Span};
use spvlab_model::{Bytes, Content, Kind, Unit};

pub(crate) use self::causes::name_cause;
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
        let mut code = Cow::Borrowed(text);
        if !text.contains('\n') && text.contains('\r') {
            code = text.replace('\r', "\n").into();
        }
        let module = span_in(&code, without_trimmings(&code));
        code = only(code, module);
        let mut syntax = Syntax::of(&code);
        if syntax == Some(Syntax::Markdown) {
            let block = markdown::code_block(&code, warnings);
            code = only(code, block);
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

/// Without a byte order mark, the shell's command that printed it, and a fence that closes no block.
fn without_trimmings(text: &str) -> &str {
    let mut text = text.trim_start_matches(BYTE_ORDER_MARK);
    if let Some((_, printed)) = text.strip_prefix("$ ").and_then(|command| command.split_once('\n')) {
        text = printed;
    }
    match text.trim_end().rsplit_once('\n') {
        Some((code, last)) if markdown::fence(last.trim()).is_some() => code,
        _ => text,
    }
}

/// The text up to the end of `kept`, with spaces for its margin and for all but the line ends before it.
fn only(text: Cow<'_, str>, kept: Span) -> Cow<'_, str> {
    let code = if kept.range() == (0..text.len()) {
        text
    } else {
        let blanks =
            text.bytes().take(kept.start as usize).map(|byte| if byte == b'\n' { '\n' } else { ' ' });
        Cow::Owned(blanks.collect::<String>() + &text[kept.range()])
    };
    margin::blanked(&code).map_or(code, Cow::Owned)
}

/// Where `part`, a slice of `text`, lies in it.
pub(crate) fn span_in(text: &str, part: &str) -> Span {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    Span::new(start, start + part.len())
}
