//! Places in a text as editors and JavaScript count them.

use serde::{Deserialize, Serialize};

/// Lines and columns both count from 1, and columns count UTF-16 code units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

impl Position {
    /// The byte offset in `text`. A position past the end of its line, or of the text, is that end.
    pub fn offset_in(self, text: &str) -> usize {
        let line_start = match (self.line as usize).checked_sub(2) {
            Some(skipped) => {
                memchr::memchr_iter(b'\n', text.as_bytes()).nth(skipped).map_or(text.len(), |end| end + 1)
            }
            None => 0,
        };
        let line = text[line_start..].lines().next().unwrap_or_default();
        let mut column = 1;
        let inside = line.char_indices().find(|(_, character)| {
            column += character.len_utf16();
            column > self.column as usize
        });
        line_start + inside.map_or(line.len(), |(offset, _)| offset)
    }
}

/// From `start` up to, and not including, `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Range {
    pub start: Position,
    pub end: Position,
}

/// Replaces a range with a text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TextEdit {
    pub range: Range,
    pub text: String,
}

impl TextEdit {
    pub(crate) fn apply(&self, text: &mut String) {
        let start = self.range.start.offset_in(text);
        let end = self.range.end.offset_in(text).max(start);
        text.replace_range(start..end, &self.text);
    }
}
