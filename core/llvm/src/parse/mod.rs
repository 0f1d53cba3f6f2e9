//! Text to module, by recursive descent straight over the bytes.
//!
//! There is no token stream: each rule asks the [`cursor`] for what it expects next. A rule that
//! fails has reported why, and the loop over statements picks up again at a later line.

mod attributes;
mod calls;
mod constants;
mod cursor;
mod eight_bytes;
mod excerpt;
mod float_format;
mod floats;
mod forms;
mod function;
mod globals;
mod host;
mod instructions;
mod locals;
mod memo;
mod memory;
mod metadata;
mod names;
mod numbers;
mod recovery;
mod scope;
mod sixteen_bytes;
mod spelling;
mod symbols;
mod table;
mod top_level;
mod type_names;
mod types;
mod upgrade;

use std::mem;

use spvlab_diagnostics::{Diagnostic, Span};

pub use self::cursor::is_plain_name;

use crate::ir::{Body, InstId, Module, Symbol};
use crate::layout::DataLayout;
use crate::limits::{MAX_ERRORS, MAX_NESTING, MAX_TEXT_BYTES};

pub struct Parsed {
    pub module: Module,
    pub diagnostics: Vec<Diagnostic>,
    /// No error lies outside function bodies, so the instructions that did parse can be checked.
    pub is_outline_sound: bool,
}

/// The reason is already among the parser's errors.
struct Failed;

type Result<T = ()> = std::result::Result<T, Failed>;

struct Parser<'a> {
    text: &'a str,
    /// Where the next token starts, and its first byte (0 at the end of the text).
    position: usize,
    next: u8,
    /// Where the last token ended.
    end: usize,
    depth: u32,
    module: Module,
    /// Gives the address spaces that the text leaves out or names by a letter.
    layout: DataLayout,
    errors: Vec<Diagnostic>,
    errors_in_bodies: usize,
    warnings: Vec<Diagnostic>,
    /// The function being read. Its buffers are used again for the next one.
    body: Body,
    /// Those of the function being read, as in [`crate::ir::Examples`].
    examples: Vec<(InstId, u32)>,
    locals: scope::Locals,
    symbols: symbols::Symbols,
    types: types::State,
    type_names: type_names::State,
    attributes: attributes::State,
    metadata: metadata::State,
    calls: calls::State,
    forms: forms::Forms,
    spelling: spelling::Spelling,
    words: memo::Memo<Symbol, 256>,
    small_ints: numbers::SmallInts,
    wide_literal_bits: u64,
}

pub fn module(text: &str) -> Parsed {
    let mut parser = Parser {
        text,
        position: 0,
        next: 0,
        end: 0,
        depth: 0,
        module: Module::default(),
        layout: DataLayout::default(),
        errors: Vec::new(),
        errors_in_bodies: 0,
        warnings: Vec::new(),
        body: Body::default(),
        examples: Vec::new(),
        locals: scope::Locals::new(text),
        symbols: symbols::Symbols::new(text),
        types: types::State::new(),
        type_names: type_names::State::new(text),
        attributes: attributes::State::new(text),
        metadata: metadata::State::new(text),
        calls: calls::State::default(),
        forms: forms::Forms::new(),
        spelling: spelling::Spelling::default(),
        words: memo::Memo::new(),
        small_ints: numbers::SmallInts::default(),
        wide_literal_bits: 0,
    };
    if text.len() > MAX_TEXT_BYTES {
        parser.error(Span::default(), format!("the text is over the limit of {MAX_TEXT_BYTES} bytes"));
    } else {
        parser.advance_to(0);
        parser.entities();
    }
    parser.finish()
}

impl Parser<'_> {
    fn finish(&mut self) -> Parsed {
        if !self.has_given_up() {
            self.finish_types();
            self.finish_globals();
            self.finish_attributes();
            self.finish_metadata();
        }
        let is_outline_sound = self.errors.len() == self.errors_in_bodies && !self.has_given_up();
        self.errors.append(&mut self.warnings);
        Parsed {
            module: mem::take(&mut self.module),
            diagnostics: mem::take(&mut self.errors),
            is_outline_sound,
        }
    }

    fn has_given_up(&self) -> bool {
        self.errors.len() >= MAX_ERRORS
    }

    #[cold]
    fn report(&mut self, error: Diagnostic) -> Failed {
        if !self.has_given_up() {
            self.errors.push(error);
        }
        Failed
    }

    #[cold]
    #[inline(never)]
    fn error(&mut self, span: Span, message: impl Into<String>) -> Failed {
        self.report(Diagnostic::error(span, message))
    }

    /// Runs a rule that may come back to itself.
    #[inline]
    fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth >= MAX_NESTING {
            return Err(self.too_deep());
        }
        self.depth += 1;
        let result = rule(self);
        self.depth -= 1;
        result
    }

    #[cold]
    fn too_deep(&mut self) -> Failed {
        self.error(self.next_span(), format!("this is nested deeper than the limit of {MAX_NESTING} levels"))
    }

    /// `(item (',' item)*)? close`
    #[inline]
    fn list(&mut self, close: u8, mut item: impl FnMut(&mut Self) -> Result) -> Result {
        if self.next != close {
            item(self)?;
            while self.eat(b',') {
                item(self)?;
            }
        }
        if self.eat(close) { Ok(()) } else { Err(self.expected_comma_or(close)) }
    }

    #[cold]
    fn expected_comma_or(&mut self, close: u8) -> Failed {
        self.expected(&format!("`,` or `{}`", close as char))
    }
}
