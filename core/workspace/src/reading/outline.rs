//! The functions of a text.

use rustc_hash::FxHashMap;
use spvlab_diagnostics::Span;
use spvlab_model::View;
use spvlab_model::protocol::OutlineItem;
use spvlab_spirv::mangling;

use super::Document;
use super::words::{Language, Word, Words};
use crate::Session;

pub(super) struct Function<'a> {
    /// With its sigil.
    pub name: Word<'a>,
    pub span: Span,
    /// The name that a SPIR-V module gives the id.
    title: Option<&'a str>,
    is_entry_point: bool,
    is_declaration: bool,
}

impl Document<'_> {
    pub(super) fn functions(&self) -> Vec<Function<'_>> {
        match self.language {
            Language::LlvmIr => ir_functions(self.words()),
            Language::Assembly => spirv_functions(self.words()),
        }
    }

    pub(super) fn function_around(&self, offset: u32) -> Option<Function<'_>> {
        self.functions()
            .into_iter()
            .find(|function| (function.span.start..=function.span.end).contains(&offset))
    }
}

fn starts_ir_function(word: &Word<'_>) -> bool {
    matches!(word.text, "define" | "declare")
}

/// A function whose closing bracket is missing ends where the next one starts.
fn ir_functions(words: Words<'_>) -> Vec<Function<'_>> {
    let mut functions = Vec::new();
    let mut words = words.peekable();
    while let Some(keyword) = words.find(starts_ir_function) {
        let is_declaration = keyword.text == "declare";
        let (mut name, mut span, mut depth, mut is_entry_point) = (None, keyword.span, 0, false);
        while let Some(word) = words.next_if(|word| !starts_ir_function(word)) {
            span = span.to(word.span);
            match word.text {
                "spir_kernel" | "ptx_kernel" | "amdgpu_kernel" if name.is_none() => is_entry_point = true,
                text if name.is_none() => name = text.starts_with('@').then_some(word),
                "(" | "{" => depth += 1,
                ")" | "}" => depth -= 1,
                _ => {}
            }
            if name.is_some() && depth <= 0 && word.text == if is_declaration { ")" } else { "}" } {
                break;
            }
        }
        functions.extend(name.map(|name| Function {
            name,
            span,
            title: None,
            is_entry_point,
            is_declaration,
        }));
    }
    functions
}

fn spirv_functions(words: Words<'_>) -> Vec<Function<'_>> {
    let mut functions: Vec<Function<'_>> = Vec::new();
    let (mut names, mut entry_points) = (FxHashMap::default(), FxHashMap::default());
    let mut recent = [Word { text: "", span: Span::default() }; 4];
    for word in words {
        recent = [recent[1], recent[2], recent[3], word];
        match (recent.map(|word| word.text), functions.last_mut()) {
            (["OpEntryPoint", _, id, _], _) => drop(entry_points.insert(id, word.name())),
            ([_, "OpName", id, _], _) => drop(names.insert(id, word.name())),
            ([_, id, "=", "OpFunction"], _) => functions.push(Function {
                name: recent[1],
                span: recent[1].span.to(word.span),
                title: entry_points.get(id).or(names.get(id)).copied(),
                is_entry_point: entry_points.contains_key(id),
                is_declaration: true,
            }),
            ([.., "OpLabel"], Some(function)) => function.is_declaration = false,
            ([.., "OpFunctionEnd"], Some(function)) => function.span = function.span.to(word.span),
            _ => {}
        }
    }
    functions
}

impl Session {
    /// Mangled names are shown as signatures.
    pub fn outline(&self, view: View) -> Option<Vec<OutlineItem>> {
        let document = self.document(view)?;
        let item = |function: Function<'_>| {
            let name = function.title.unwrap_or(function.name.name());
            OutlineItem {
                name: mangling::signature(name).unwrap_or_else(|| name.to_owned()),
                is_entry_point: function.is_entry_point,
                is_declaration: function.is_declaration,
                first_line: document.file.lines.line_of(function.span.start),
                last_line: document.file.lines.line_of(function.span.end),
            }
        };
        Some(document.functions().into_iter().map(item).collect())
    }
}
