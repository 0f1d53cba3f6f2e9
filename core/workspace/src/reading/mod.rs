//! Help with reading and writing: hovers, definitions and uses, outlines and completions.
//!
//! Names are found in the text, which works the same for a unit and for a disassembly, and goes on
//! working while the text is broken. Types and layouts come from the module.

mod completion;
mod hover_ir;
mod hover_spirv;
mod outline;
mod references;
mod vocabulary;
pub(crate) mod words;

use std::borrow::Cow;

use spvlab_diagnostics::{SourceFile, Span};
use spvlab_model::protocol::Hover;
use spvlab_model::{Position, Range, View};
use spvlab_spirv::mangling;

use self::words::{Language, Word, Words};
use crate::Session;
use crate::finding::range_in;
use crate::input::Input;

/// A hover quotes at most this many bytes of a definition.
const MAX_QUOTED_BYTES: usize = 600;

/// A view's text, as code.
struct Document<'a> {
    view: View,
    file: SourceFile<'a>,
    /// Has the offsets of `file`.
    code: Cow<'a, str>,
    language: Language,
}

impl Document<'_> {
    fn words(&self) -> Words<'_> {
        self.words_in(Span::new(0, self.code.len()))
    }

    fn words_in(&self, part: Span) -> Words<'_> {
        let [start, end] =
            [part.start, part.end].map(|offset| self.code.floor_char_boundary(offset as usize));
        Words::new(&self.code, Span::new(start, end), self.language)
    }

    fn line_around(&self, offset: u32) -> Span {
        self.file.line_span(self.file.lines.line_of(offset))
    }

    /// The word that the offset is in, or else the one that it ends.
    fn word_at(&self, offset: u32) -> Option<Word<'_>> {
        let before = self.words_in(self.line_around(offset)).take_while(|word| word.span.start <= offset);
        before.filter(|word| offset <= word.span.end && !word.is_punctuation()).last()
    }

    fn offset(&self, position: Position) -> u32 {
        position.offset_in(self.file.text) as u32
    }

    fn range(&self, span: Span) -> Range {
        range_in(self.file, span)
    }

    /// A hover over `word` that says nothing yet.
    fn hover(&self, word: Word<'_>) -> Hover {
        Hover { range: self.range(word.span), code: String::new(), facts: Vec::new(), why: None, link: None }
    }
}

/// The line that holds an offset, cut short if it is long.
fn quote_line(file: SourceFile<'_>, offset: u32) -> String {
    let line = file.slice(file.line_span(file.lines.line_of(offset))).trim();
    let (shown, rest) = line.split_at(line.floor_char_boundary(MAX_QUOTED_BYTES));
    [shown, if rest.is_empty() { "" } else { "..." }].concat()
}

fn add_fact(hover: &mut Hover, name: &str, value: impl Into<String>) {
    let value = value.into();
    if !value.is_empty() {
        hover.facts.push((name.to_owned(), value));
    }
}

impl Session {
    fn document(&self, view: View) -> Option<Document<'_>> {
        let file = self.file(view)?;
        let input = match view {
            View::Source(unit) => Input::detect(&self.workspace().units[unit], &mut Vec::new()),
            View::Spirv(_) | View::Linked => Input::Assembly(file.text.into()),
        };
        let (code, language) = match input {
            Input::LlvmIr(code) => (code, Language::LlvmIr),
            Input::Assembly(code) => (code, Language::Assembly),
            _ => return None,
        };
        Some(Document { view, file, code, language })
    }

    /// What there is to say about the word at a position.
    pub fn hover(&self, view: View, position: Position) -> Option<Hover> {
        let document = self.document(view)?;
        let word = document.word_at(document.offset(position))?;
        let mut hover = document.hover(word);
        add_fact(&mut hover, "Signature", mangling::signature(word.name()).unwrap_or_default());
        match document.language {
            Language::LlvmIr => self.describe_ir(&document, word, &mut hover),
            Language::Assembly => self.describe_spirv(&document, word, &mut hover),
        }
        (hover != document.hover(word)).then_some(hover)
    }
}
