//! What the page shows of a workspace.

use serde::{Deserialize, Serialize};

use crate::{Options, is_default};

/// A text that the page can show. Units are named by their index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum View {
    /// A unit as it was written.
    Source(usize),
    /// The disassembly of a unit's module.
    Spirv(usize),
    /// The disassembly of the linked module.
    Linked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Pane {
    Source,
    Spirv,
    Linker,
    Diagnostics,
    Run,
    Passes,
    Compare,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Layout {
    /// The open panes. Empty means the page's default.
    #[serde(skip_serializing_if = "is_default")]
    pub panes: Vec<Pane>,
    /// Relative sizes: of the upper and the lower row, then of Source, Passes, SPIR-V, Compare, Linker,
    /// Diagnostics and Run within their rows. Empty means the page's default.
    #[serde(skip_serializing_if = "is_default")]
    pub sizes: Vec<u16>,
    #[serde(skip_serializing_if = "is_default")]
    pub active_unit: usize,
    #[serde(skip_serializing_if = "is_default")]
    pub filters: Filters,
    #[serde(skip_serializing_if = "is_default")]
    pub comparison: Option<Comparison>,
}

/// What a disassembly leaves out, and how it spells ids.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Filters {
    pub hide_names: bool,
    pub hide_decorations: bool,
    pub hide_lines: bool,
    pub raw_ids: bool,
}

/// Two modules to compare.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Comparison {
    pub left: Side,
    pub right: Side,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Side {
    /// A unit's module, or else the whole program: the linked module, or a lone unit's.
    pub unit: Option<usize>,
    /// Replaces the workspace's options on this side.
    pub options: Option<Options>,
}

/// The lines that a link points at, counted from 1, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Selection {
    pub view: View,
    pub first_line: u32,
    pub last_line: u32,
}
