//! Names and source lines. Neither changes the code.

use spvlab_llvm::ir::{Field, GlobalId, MetadataId, Name};
use spvlab_spirv::Stream;
use spvlab_spirv::spv::Op;

use super::Emitter;

/// The operands of `OpLine`: file, line and column.
pub(super) type Line = [u32; 3];

/// Longer names and paths are cut, so that they fit an instruction.
const MAX_TEXT_BYTES: usize = 65_000;
/// Scopes may form a cycle in damaged debug information.
const MAX_SCOPE_DEPTH: usize = 64;

impl Emitter<'_> {
    #[inline]
    pub fn name(&mut self, target: u32, name: Name) {
        if let Name::Text(text) = name {
            self.name_text(target, &self.module.names[text]);
        }
    }

    pub fn name_text(&mut self, target: u32, name: &str) {
        self.out.names.push_string(Op::Name, &[target], shortened(name), &[], self.origin);
    }

    pub(super) fn string(&mut self, text: &str) -> u32 {
        if let Some(&known) = self.strings.get(text) {
            return known;
        }
        let id = self.fresh_id();
        self.out.sources.push_string(Op::String, &[id], shortened(text), &[], self.origin);
        self.strings.insert(text.to_owned(), id);
        id
    }

    /// Makes the `!dbg` location the line of what follows.
    #[inline]
    pub(super) fn line(&mut self, location: Option<MetadataId>) {
        if location.is_none() && self.frame.line.is_none() {
            return;
        }
        let line = location.and_then(|location| self.resolve_line(location));
        if line != std::mem::replace(&mut self.frame.line, line) {
            match line {
                Some(line) => self.effect(Op::Line, &line),
                None => self.effect(Op::NoLine, &[]),
            };
        }
    }

    pub(super) fn function_line(&mut self, id: GlobalId, into: &mut Stream) {
        let subprogram = self.module.attached(self.module.globals[id].attachments, "dbg");
        self.frame.line = subprogram.and_then(|subprogram| self.resolve_line(subprogram));
        if let Some(line) = self.frame.line {
            into.push(Op::Line, &line, self.origin);
        }
    }

    fn resolve_line(&mut self, node: MetadataId) -> Option<Line> {
        let module = self.module;
        let link = |node, name| match module.metadata_field(node, name)? {
            Field::Node(linked) => Some(linked),
            _ => None,
        };
        let number = |name| match module.metadata_field(node, name) {
            Some(Field::Int(number)) => u32::try_from(number).unwrap_or(0),
            _ => 0,
        };
        let scopes = std::iter::successors(Some(node), |&scope| link(scope, "scope"));
        let file = scopes.take(MAX_SCOPE_DEPTH).find_map(|scope| link(scope, "file"))?;
        Some([self.file_string(file), number("line"), number("column")])
    }

    fn file_string(&mut self, file: MetadataId) -> u32 {
        if let Some(&known) = self.files.get(&file) {
            return known;
        }
        let text = |name| match self.module.metadata_field(file, name) {
            Some(Field::String(text)) => &self.module.names[text],
            _ => "",
        };
        let (directory, name) = (text("directory"), text("filename"));
        let is_absolute = name.starts_with(['/', '\\']) || name.get(1..2) == Some(":");
        let path =
            if is_absolute || directory.is_empty() { name.to_owned() } else { format!("{directory}/{name}") };
        let id = self.string(&path);
        self.files.insert(file, id);
        id
    }
}

pub(super) fn shortened(text: &str) -> &str {
    &text[..text.floor_char_boundary(MAX_TEXT_BYTES)]
}
