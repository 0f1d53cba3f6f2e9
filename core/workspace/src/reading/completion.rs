//! What could be typed at a position.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use spvlab_diagnostics::Span;
use spvlab_model::protocol::{Completion, CompletionKind, Completions};
use spvlab_model::{Position, View};
use spvlab_spirv::grammar::{self, ExtSet};
use spvlab_spirv::spv::Op;

use super::hover_spirv::operand_list;
use super::references::mentions;
use super::words::{Language, is_name_byte};
use super::{Document, vocabulary};
use crate::Session;

const MAX_COMPLETIONS: usize = 1000;

/// The candidates that start with what has been typed, whatever their case. Each is offered once.
struct Offers<'a> {
    typed: &'a str,
    items: IndexMap<String, (CompletionKind, String), FxBuildHasher>,
}

impl Offers<'_> {
    fn offer(&mut self, label: &str, kind: CompletionKind, detail: &dyn Fn() -> String) {
        let fits = label.get(..self.typed.len()).is_some_and(|start| start.eq_ignore_ascii_case(self.typed));
        if fits && self.items.len() < MAX_COMPLETIONS {
            self.items.entry(label.to_owned()).or_insert_with(|| (kind, detail()));
        }
    }

    fn offer_each<'a>(&mut self, labels: impl Iterator<Item = &'a str>, kind: CompletionKind, detail: &str) {
        labels.for_each(|label| self.offer(label, kind, &|| detail.to_owned()));
    }
}

impl Session {
    pub fn completions(&self, unit: usize, position: Position) -> Option<Completions> {
        let document = self.document(View::Source(unit))?;
        let typed = document.typed_before(document.offset(position))?;
        let mut offers = Offers { typed: document.file.slice(typed), items: IndexMap::default() };
        match (offers.typed.bytes().next(), document.language) {
            (Some(sigil @ (b'%' | b'@')), _) => document.offer_names(sigil, typed, &mut offers),
            (_, Language::LlvmIr) => offer_ir_keywords(&mut offers),
            (_, Language::Assembly) => document.offer_spirv_keywords(typed, &mut offers),
        }
        let items =
            offers.items.into_iter().map(|(label, (kind, detail))| Completion { label, kind, detail });
        Some(Completions { range: document.range(typed), items: items.collect() })
    }
}

impl Document<'_> {
    /// The start of a word up to the offset, which may be empty. `None` in a comment or a string.
    fn typed_before(&self, offset: u32) -> Option<Span> {
        let before = self.code.get(self.line_around(offset).start as usize..offset as usize)?;
        let unquoted = before.split('"').step_by(2);
        if before.matches('"').count() % 2 == 1 || unquoted.into_iter().any(|part| part.contains(';')) {
            return None;
        }
        let name_length = before.bytes().rev().take_while(|&byte| is_name_byte(byte)).count();
        let has_sigil = before[..before.len() - name_length].ends_with(['%', '@']);
        Some(Span::new(offset as usize - name_length - usize::from(has_sigil), offset as usize))
    }

    fn offer_names(&self, sigil: u8, typed: Span, offers: &mut Offers<'_>) {
        let functions = self.functions();
        let is_local = self.language == Language::LlvmIr && sigil == b'%';
        let scope = functions
            .iter()
            .map(|function| function.span)
            .find(|span| is_local && span.range().contains(&(typed.start as usize)));
        for function in functions.iter().filter(|function| function.name.span.start != typed.start) {
            offers.offer(function.name.text, CompletionKind::Function, &String::new);
        }
        for mention in mentions(self.words()).filter(|mention| mention.sigil == sigil) {
            let start = mention.word.span.start;
            let defined_as = || if mention.is_defining { self.word_after(mention.word, 1) } else { "" };
            let is_type = defined_as() == "type" || defined_as().starts_with("OpType");
            let is_in_scope = scope.is_some_and(|scope| (scope.start..scope.end).contains(&start));
            if start != typed.start && (is_type || is_in_scope || !is_local && mention.is_defining) {
                let is_label = mention.word.text.as_bytes()[0] != sigil;
                let label = [if is_label { "%" } else { "" }, mention.word.text].concat();
                let kind = if is_type { CompletionKind::Type } else { CompletionKind::Variable };
                offers.offer(&label, kind, &|| if is_label { "label" } else { defined_as() }.to_owned());
            }
        }
        if self.language == Language::LlvmIr {
            let common = spvlab_translate::intrinsics::names().map(|name| format!("llvm.{name}"));
            for name in common.chain(spvlab_translate::shader_intrinsic_names()) {
                offers.offer(&format!("@{name}"), CompletionKind::Function, &|| "intrinsic".to_owned());
            }
        }
    }

    /// An opcode, or after one the enumerants that its operands take.
    fn offer_spirv_keywords(&self, typed: Span, offers: &mut Offers<'_>) {
        let earlier = self.words_in(Span { end: typed.start, ..self.line_around(typed.start) });
        let Some(info) = earlier.clone().find_map(|word| grammar::instruction_named(word.text)) else {
            for info in grammar::instructions() {
                offers.offer(info.name(), CompletionKind::Keyword, &|| operand_list(info.operands()));
            }
            return;
        };
        if info.op == Op::ExtInst {
            let sets = self
                .words()
                .filter(|word| word.text.starts_with('"'))
                .filter_map(|word| ExtSet::named(word.name()));
            for item in sets.flat_map(ExtSet::instructions) {
                offers.offer(item.name(), CompletionKind::Function, &|| operand_list(item.operands()));
            }
        }
        let chosen = earlier.last().and_then(|last| {
            info.operands().iter().find_map(|operand| operand.kind.enumerant_named(last.text))
        });
        let operands = chosen.map(|item| item.operands()).filter(|parameters| !parameters.is_empty());
        for kind in operands.unwrap_or(info.operands()).iter().map(|operand| operand.kind) {
            offers.offer_each(
                kind.enumerants().iter().map(|item| item.name()),
                CompletionKind::Enumerant,
                kind.name(),
            );
        }
    }
}

fn offer_ir_keywords(offers: &mut Offers<'_>) {
    offers.offer_each(vocabulary::instructions(), CompletionKind::Keyword, "instruction");
    offers.offer_each(vocabulary::TYPES.split(' '), CompletionKind::Type, "");
    offers.offer_each(vocabulary::MODIFIERS.split(' '), CompletionKind::Keyword, "");
}
