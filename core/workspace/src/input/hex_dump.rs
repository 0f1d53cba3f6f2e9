//! Hex dumps of SPIR-V binaries: the output of `xxd`, `hexdump` and `od`, and arrays in source code.
//!
//! A module starts with the magic number, so the first line shows how the dump is laid out.

use spvlab_diagnostics::Diagnostic;
use spvlab_model::Bytes;

use super::span_in;

/// How many columns of the first line can hold an offset and the magic number.
const LEADING_COLUMNS: usize = 5;

#[derive(Clone, Copy)]
enum Style {
    /// Numbers of `width` bytes with commas, starting `start` bytes into the first line.
    Array { start: usize, width: usize },
    /// Groups of digits. `reversed` groups are little-endian numbers rather than runs of bytes.
    Columns { has_offsets: bool, reversed: bool },
}

pub(super) fn starts_dump(line: &str) -> bool {
    style_of(line).is_some()
}

fn style_of(line: &str) -> Option<Style> {
    let shows_magic = |style: &Style| {
        let mut bytes = Vec::new();
        let _ =
            style.columns(line).take(LEADING_COLUMNS).try_for_each(|column| style.append(column, &mut bytes));
        Bytes::is_spirv(&bytes)
    };
    let arrays =
        line.find("0x").into_iter().flat_map(|start| [4, 1].map(|width| Style::Array { start, width }));
    let columns = [(false, false), (false, true), (true, false), (true, true)]
        .map(|(has_offsets, reversed)| Style::Columns { has_offsets, reversed });
    arrays.chain(columns).find(shows_magic)
}

impl Style {
    /// The numbers on a trimmed line, without the offset, a comment or the column of characters.
    fn columns(self, line: &str) -> impl Iterator<Item = &str> {
        let (data, skipped) = match self {
            Self::Array { start, .. } => (line[start..].split(['/', '}', ']', ';']).next(), 0),
            Self::Columns { has_offsets, .. } => match line.split_once(": ") {
                Some((offset, rest)) if has_offsets && !offset.contains(' ') => (rest.split("  ").next(), 0),
                _ => (line.split(['|', '>', ';']).next(), usize::from(has_offsets)),
            },
        };
        data.unwrap_or_default().split([' ', '\t', ',']).filter(|column| !column.is_empty()).skip(skipped)
    }

    fn append(self, column: &str, bytes: &mut Vec<u8>) -> Option<()> {
        match self {
            Self::Array { width, .. } => {
                let number = column.trim_end_matches(['u', 'U']);
                let (digits, radix) = number.strip_prefix("0x").map_or((number, 10), |digits| (digits, 16));
                let value =
                    u32::from_str_radix(digits, radix).ok().filter(|&value| width == 4 || value < 256)?;
                bytes.extend(&value.to_le_bytes()[..width]);
            }
            Self::Columns { reversed, .. } => {
                let mut group = hex::decode(column).ok()?;
                if reversed {
                    group.reverse();
                }
                bytes.append(&mut group);
            }
        }
        Some(())
    }
}

/// The bytes of a text that has a line for which [`starts_dump`] holds.
pub(crate) fn decode(text: &str) -> Result<Vec<u8>, Diagnostic> {
    let mut lines = text.lines().map(str::trim).skip_while(|line| !starts_dump(line)).peekable();
    let mut bytes = Vec::new();
    let Some(mut style) = lines.peek().copied().and_then(style_of) else { return Ok(bytes) };
    for line in lines {
        if line == "*" {
            return Err(Diagnostic::error(
                span_in(text, line),
                "the hex dump leaves out repeated lines here",
            )
            .with_note("make it again with `xxd`, `hexdump -v` or `od -v`"));
        }
        for column in style.columns(line) {
            style.append(column, &mut bytes).ok_or_else(|| {
                Diagnostic::error(
                    span_in(text, column),
                    "this does not fit the hex dump that the first line began",
                )
            })?;
        }
        if let Style::Array { start, .. } = &mut style {
            let data = line[std::mem::take(start)..].split('/').next();
            if data.is_some_and(|data| data.contains(['}', ']', ';'])) {
                break;
            }
        }
    }
    Ok(bytes)
}
