//! What the page asks the worker, and what it answers.
//!
//! The worker holds a copy of the workspace. A message is a JSON array of [`Request`]s, and its
//! answer an array with one [`Reply`] for each. Changes are cheap: a unit is built, linked or
//! disassembled only when a query needs it, and then kept until it changes. So a keystroke is
//! `[Edit, Listing(Spirv(unit)), UnitReport(unit)]`, and `[Listing(Linked), Report]` follows it.

mod reading;
mod report;

use serde::{Deserialize, Serialize};

pub use self::reading::{
    Completion, CompletionKind, Completions, Diff, Hover, Listing, OutlineItem, PassDiff, References,
    SourceLine,
};
pub use self::report::{Finding, Level, Location, Related, Report, Stage, Summary, Symbol, UnitReport};
use crate::{Bytes, Comparison, Filters, Position, Side, Stamp, TextEdit, View, Workspace};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Request {
    /// Replaces the workspace. Units whose content and options are unchanged are not built again.
    /// Answered by [`Reply::Done`], as are the next two.
    Load(Box<Workspace>),
    Edit {
        unit: usize,
        edits: Vec<TextEdit>,
    },
    SetFilters(Filters),
    /// One unit's findings, without building the others or linking.
    UnitReport(usize),
    Report,
    Listing(View),
    Hover(View, Position),
    References(View, Position),
    /// What could be typed at a position in a unit.
    Completions(usize, Position),
    Outline(View),
    Passes(usize),
    Compare(Box<Comparison>),
    /// A module as a `.spv` file.
    Binary(View),
    /// A module's whole disassembly, whatever the filters hide. Answered by [`Reply::Text`].
    Assembly(View),
    Stamp,
    /// The workspace as the Markdown of an issue. Answered by [`Reply::Text`].
    Issue {
        link: String,
    },
    /// A unit of LLVM IR as a lit test. Answered by [`Reply::Text`].
    LitTest(usize),
    /// The values that the controls for options offer.
    Choices,
}

/// Each variant answers the [`Request`] of the same name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Reply {
    Done,
    /// There is no such thing: no module, as its source has errors, or nothing at that position.
    Nothing,
    UnitReport(UnitReport),
    Report(Report),
    Listing(Listing),
    Hover(Hover),
    References(References),
    Completions(Completions),
    Outline(Vec<OutlineItem>),
    Passes(Vec<PassDiff>),
    Compare(Diff),
    Binary(Bytes),
    Text(String),
    Stamp(Stamp),
    Choices(Choices),
}

impl View {
    /// The unit that the view shows.
    pub fn unit(self) -> Option<usize> {
        match self {
            Self::Source(unit) | Self::Spirv(unit) => Some(unit),
            Self::Linked => None,
        }
    }
}

impl Comparison {
    pub fn of_units(left: usize, right: usize) -> Self {
        let [left, right] = [left, right].map(|unit| Side { unit: Some(unit), options: None });
        Self { left, right }
    }
}

/// The known values of [`Options`](crate::Options)' fields.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Choices {
    pub targets: Vec<String>,
    pub versions: Vec<String>,
    pub extensions: Vec<String>,
    pub target_envs: Vec<String>,
}
