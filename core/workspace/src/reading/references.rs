//! The definition and the uses of a name.

use spvlab_diagnostics::Span;
use spvlab_model::protocol::References;
use spvlab_model::{Position, View};

use super::Document;
use super::words::{Language, Word, Words, is_sigil};
use crate::Session;

/// No more uses than these are listed.
const MAX_USES: usize = 2000;

/// A name where it stands in the text. A block's label counts as the name with `%`.
#[derive(Clone, Copy)]
pub(super) struct Mention<'a> {
    pub word: Word<'a>,
    pub sigil: u8,
    /// It is assigned to, or is a label.
    pub is_defining: bool,
}

impl<'a> Mention<'a> {
    pub fn name(self) -> &'a str {
        self.word.name().trim_start_matches(['!', '#'])
    }
}

pub(super) fn mentions(words: Words<'_>) -> impl Iterator<Item = Mention<'_>> {
    let mut words = words.peekable();
    let mut previous = "";
    std::iter::from_fn(move || {
        loop {
            let word = words.next()?;
            let (first, next) = (word.text.as_bytes()[0], words.peek().map_or("", |next| next.text));
            // A field of a metadata node, as in `(line: 4, column: 2)`, is no label.
            let is_field = matches!(std::mem::replace(&mut previous, word.text), "(" | ",");
            if is_sigil(first) && word.text.len() > 1 {
                return Some(Mention { word, sigil: first, is_defining: next == "=" });
            } else if next == ":" && !is_field && !word.is_punctuation() {
                return Some(Mention { word, sigil: b'%', is_defining: true });
            }
        }
    })
}

/// Every mention of one entity.
pub(super) struct Entity<'a> {
    pub definition: Option<Mention<'a>>,
    pub mentions: Vec<Mention<'a>>,
}

impl Document<'_> {
    pub(super) fn entity(&self, word: Word<'_>) -> Option<Entity<'_>> {
        let line = self.words_in(self.line_around(word.span.start));
        let wanted = mentions(line).find(|mention| mention.word.span == word.span)?;
        let find = |scope: Span| -> Vec<_> {
            let same =
                |mention: &Mention<'_>| (mention.sigil, mention.name()) == (wanted.sigil, wanted.name());
            mentions(self.words_in(scope)).filter(same).collect()
        };
        let mut found = find(Span::new(0, self.code.len()));
        if self.language == Language::LlvmIr && wanted.sigil == b'%' {
            self.keep_scope_of(word, &mut found);
        }
        let definition = found.iter().find(|mention| mention.is_defining).copied();
        let definition =
            definition.or_else(|| found.iter().copied().find(|mention| self.is_in_header(*mention)));
        Some(Entity { definition, mentions: found })
    }

    /// In IR, `%name` belongs to its function unless it is a type.
    fn keep_scope_of(&self, word: Word<'_>, found: &mut Vec<Mention<'_>>) {
        let Some(function) = self.function_around(word.span.start) else { return };
        let is_inside =
            |mention: &Mention<'_>| function.span.range().contains(&mention.word.span.range().start);
        let is_type =
            |mention: &Mention<'_>| mention.is_defining && self.word_after(mention.word, 1) == "type";
        if !found.iter().any(is_type) || found.iter().any(|mention| mention.is_defining && is_inside(mention))
        {
            found.retain(is_inside);
        }
    }

    /// The word that follows, after `skipped` others.
    pub(super) fn word_after(&self, word: Word<'_>, skipped: usize) -> &str {
        let mut rest = self.words_in(Span::new(word.span.end as usize, self.code.len()));
        rest.nth(skipped).map_or("", |next| next.text)
    }

    /// Whether it is a function's name or a parameter, which have no `=`.
    fn is_in_header(&self, mention: Mention<'_>) -> bool {
        let mut line = self.words_in(self.line_around(mention.word.span.start));
        matches!(mention.sigil, b'@' | b'%')
            && line.next().is_some_and(|first| matches!(first.text, "define" | "declare"))
    }
}

impl Session {
    /// Where the name at a position is defined and used.
    pub fn references(&self, view: View, position: Position) -> Option<References> {
        let document = self.document(view)?;
        let entity = document.entity(document.word_at(document.offset(position))?)?;
        let definition = entity.definition.map(|mention| mention.word.span);
        let uses =
            entity.mentions.iter().map(|mention| mention.word.span).filter(|&span| Some(span) != definition);
        Some(References {
            definition: definition.map(|span| document.range(span)),
            uses: uses.take(MAX_USES).map(|span| document.range(span)).collect(),
        })
    }
}
