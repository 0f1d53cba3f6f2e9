//! A module's text, and where each instruction is in it.

use spvlab_diagnostics::{LineIndex, SourceFile, Span};
use spvlab_model::protocol::Listing;
use spvlab_model::{Filters, View};
use spvlab_spirv::grammar::Class;
use spvlab_spirv::names::Names;
use spvlab_spirv::spv::Op;
use spvlab_spirv::text::{self, Disassembler};
use spvlab_spirv::{Inst, InstIndex, Module};

use crate::input::span_in;
use crate::{Place, Session};

const LOCATION_INSTRUCTIONS: [&str; 4] = ["DebugLine", "DebugNoLine", "DebugScope", "DebugNoScope"];

pub(crate) struct Disassembly {
    disassembler: Disassembler,
    text: String,
    lines: LineIndex,
    /// Where each instruction's line starts, and then the text's end. A hidden instruction is empty.
    starts: Vec<u32>,
}

impl Disassembly {
    pub fn new(module: &Module, filters: Filters) -> Self {
        let disassembler = Disassembler::new(module, style(filters));
        let mut text = String::new();
        disassembler.header(module, &mut text);
        let mut starts = Vec::with_capacity(module.len() + 1);
        for inst in module.insts() {
            starts.push(text.len() as u32);
            if !is_hidden(inst, filters) {
                disassembler.instruction(inst, &mut text);
            }
        }
        starts.push(text.len() as u32);
        Self { disassembler, lines: LineIndex::new(&text), text, starts }
    }

    pub fn names(&self) -> &Names {
        self.disassembler.names()
    }

    pub fn file(&self) -> SourceFile<'_> {
        SourceFile { name: "", text: &self.text, lines: &self.lines }
    }

    /// With its indentation and its line ending.
    fn lines_of(&self, inst: InstIndex) -> &str {
        match self.starts.get(inst.index()..inst.index() + 2) {
            Some(&[start, end]) => &self.text[Span { start, end }.range()],
            _ => &self.text[..0],
        }
    }

    /// For a hidden instruction, the empty span where it would be.
    pub fn span_of(&self, inst: InstIndex) -> Span {
        span_in(&self.text, self.lines_of(inst).trim())
    }

    pub fn inst_at(&self, offset: u32) -> Option<InstIndex> {
        let after = self.starts.partition_point(|&start| start <= offset);
        (1..self.starts.len()).contains(&after).then(|| InstIndex(after as u32 - 1))
    }
}

fn style(filters: Filters) -> text::Style {
    text::Style { raw_ids: filters.raw_ids, ..text::Style::default() }
}

fn is_hidden(inst: Inst<'_>, filters: Filters) -> bool {
    match inst.op() {
        Op::Name | Op::MemberName => filters.hide_names,
        Op::Line | Op::NoLine => filters.hide_lines,
        Op::ExtInst if filters.hide_lines => inst.ext_inst().is_some_and(|(set, number)| {
            set.is_debug_info()
                && set.instruction(number).is_some_and(|item| LOCATION_INSTRUCTIONS.contains(&item.name()))
        }),
        _ => filters.hide_decorations && inst.info().class == Class::Annotation,
    }
}

impl Session {
    /// A module's whole disassembly, with raw or friendly ids as the filters say. For a damaged
    /// binary, that of the part which could be read.
    pub fn assembly(&self, view: View) -> Option<String> {
        Some(text::disassemble(&self.product(view)?.module, style(self.workspace().layout.filters)))
    }

    /// A module's disassembly under the filters, with each line's origin.
    pub fn listing(&self, view: View) -> Option<Listing> {
        let (module, disassembly) = (&self.product(view)?.module, self.disassembly(view)?);
        let mut listing = Listing { text: disassembly.text.clone(), ..Listing::default() };
        let header_lines = disassembly.lines.line_of(disassembly.starts[0]) - 1;
        listing.source_lines.resize(header_lines as usize, 0);
        for inst in module.insts() {
            let own = (!module.has_origins()).then_some(Place::Inst(view, inst.index()));
            let origin = own.or_else(|| self.origin(view, inst.index())).and_then(|place| {
                let (view, file, span) = self.resolve(place);
                Some((view.unit()?, file.lines.line_of(span.start)))
            });
            for _ in memchr::memchr_iter(b'\n', disassembly.lines_of(inst.index()).as_bytes()) {
                listing.source_lines.push(origin.map_or(0, |(_, line)| line));
                let line = listing.source_lines.len() as u32;
                if let Some((unit, _)) = origin
                    && listing.unit_runs.last().is_none_or(|&(_, current)| current != unit)
                {
                    listing.unit_runs.push((line, unit));
                }
                listing.added_lines.extend(inst.origin().reason.map(|_| line));
            }
        }
        Some(listing)
    }
}
