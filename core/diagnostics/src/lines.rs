//! Lines and columns of byte offsets.

use crate::Span;

/// Where each line of a text starts. Lines count from 1 and end at `\n`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineIndex {
    starts: Vec<u32>,
}

impl LineIndex {
    pub fn new(text: &str) -> Self {
        let later = memchr::memchr_iter(b'\n', text.as_bytes()).map(|end| end as u32 + 1);
        Self { starts: std::iter::once(0).chain(later).collect() }
    }

    /// The empty line after a final `\n` counts.
    #[inline]
    pub fn count(&self) -> u32 {
        self.starts.len() as u32
    }

    #[inline]
    pub fn line_of(&self, offset: u32) -> u32 {
        self.starts.partition_point(|&start| start <= offset) as u32
    }
}

/// A named text with its lines.
///
/// ```
/// use spvlab_diagnostics::{LineIndex, SourceFile};
///
/// let text = "; 🦀\r\nret void";
/// let file = SourceFile { name: "a.ll", text, lines: &LineIndex::new(text) };
/// assert_eq!(file.utf16_position(6), (1, 5));
/// assert_eq!(file.slice(file.line_span(2)), "ret void");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct SourceFile<'a> {
    pub name: &'a str,
    pub text: &'a str,
    pub lines: &'a LineIndex,
}

impl<'a> SourceFile<'a> {
    /// A line without its ending. A line past the last is empty, at the end of the text.
    pub fn line_span(self, line: u32) -> Span {
        let offset =
            |index: u32| self.lines.starts.get(index as usize).map_or(self.text.len(), |&at| at as usize);
        let start = offset(line.saturating_sub(1));
        let content = self.text[start..offset(line)].trim_end_matches(['\r', '\n']);
        Span::new(start, start + content.len())
    }

    /// The text of a span, cut to whole characters and to the text's end.
    pub fn slice(self, span: Span) -> &'a str {
        let end = self.text.floor_char_boundary(span.end as usize);
        &self.text[self.text.floor_char_boundary(span.start as usize).min(end)..end]
    }

    /// The line of an offset, and the text on that line before it.
    pub fn line_and_prefix(self, offset: u32) -> (u32, &'a str) {
        let line = self.lines.line_of(offset);
        let span = self.line_span(line);
        (line, self.slice(Span { end: offset.min(span.end), ..span }))
    }

    /// The line and the column in UTF-16 code units, both from 1.
    pub fn utf16_position(self, offset: u32) -> (u32, u32) {
        let (line, before) = self.line_and_prefix(offset);
        let width = if before.is_ascii() { before.len() } else { before.encode_utf16().count() };
        (line, width as u32 + 1)
    }
}
