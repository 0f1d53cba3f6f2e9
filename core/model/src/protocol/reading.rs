//! Answers that help to read and write: listings, hovers, references, completions and diffs.

use serde::{Deserialize, Serialize};

use crate::Range;

/// A disassembly under the current filters, with the origin of each line.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Listing {
    pub text: String,
    /// For each line of `text`, the source line that it came from, or 0. A binary or a hex dump has no
    /// source, so the lines of its own listing stand in for one.
    pub source_lines: Vec<u32>,
    /// Where the unit changes: `(line, unit)` holds from that line of `text` up to the next entry's.
    pub unit_runs: Vec<(u32, usize)>,
    /// The ascending lines of `text` that nobody wrote. Their hover says why they are there.
    pub added_lines: Vec<u32>,
}

/// A line of a unit's source, counted from 1. Lines that share one belong together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SourceLine {
    pub unit: usize,
    pub line: u32,
}

impl Listing {
    /// Where a line of the listing, counted from 1, came from.
    pub fn origin(&self, line: u32) -> Option<SourceLine> {
        let source_line = *self.source_lines.get((line as usize).checked_sub(1)?)?;
        let run = self.unit_runs.partition_point(|&(first, _)| first <= line).checked_sub(1)?;
        (source_line != 0).then(|| SourceLine { unit: self.unit_runs[run].1, line: source_line })
    }

    /// The lines of the listing that came from a source line.
    pub fn counterparts(&self, source: SourceLine) -> impl Iterator<Item = u32> {
        (1..)
            .zip(&self.source_lines)
            .filter(move |&(line, &from)| from == source.line && self.origin(line) == Some(source))
            .map(|(line, _)| line)
    }
}

/// What to show for the word at a position. Every field is plain text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Hover {
    pub range: Range,
    /// A definition, a signature or a layout, for a fixed-width font. May be empty.
    pub code: String,
    /// Pairs such as `("Type", "ptr addrspace(1)")`.
    pub facts: Vec<(String, String)>,
    /// The answer to "why is this here?", on an instruction that nobody wrote.
    pub why: Option<String>,
    /// The address of the specification's section.
    pub link: Option<String>,
}

/// The definition and uses of an id or a value, in the view that was asked about.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct References {
    pub definition: Option<Range>,
    pub uses: Vec<Range>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Completions {
    /// The typed prefix, which a chosen label replaces.
    pub range: Range,
    pub items: Vec<Completion>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Completion {
    pub label: String,
    pub kind: CompletionKind,
    pub detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum CompletionKind {
    Keyword,
    Variable,
    Function,
    Type,
    Enumerant,
}

/// A function and the lines that it covers, which are also what folds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct OutlineItem {
    pub name: String,
    pub is_entry_point: bool,
    pub is_declaration: bool,
    pub first_line: u32,
    pub last_line: u32,
}

/// What one pass did to the IR.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PassDiff {
    pub name: String,
    /// A unified diff: each line starts with a space, `+`, `-` or `@@`.
    pub diff: String,
}

/// How two modules differ, whatever their ids.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diff {
    pub same: bool,
    /// A unified diff: each line starts with a space, `+`, `-` or `@@`.
    pub text: String,
}
