//! What building a workspace found.

use serde::{Deserialize, Serialize};

use crate::{Kind, Range, View};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub units: Vec<UnitReport>,
    /// Absent if the link failed, or was not tried because a unit has no module.
    pub linked: Option<Summary>,
    pub link_findings: Vec<Finding>,
    /// How many more findings the link has than are listed.
    pub omitted_link_findings: usize,
    pub symbols: Vec<Symbol>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct UnitReport {
    pub kind: Kind,
    /// Absent if errors left no module. A module that is merely invalid is present.
    pub module: Option<Summary>,
    pub findings: Vec<Finding>,
    /// How many more findings the unit has than are listed.
    pub omitted_findings: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    /// Such as `1.4`.
    pub version: String,
    pub bytes: usize,
    pub instructions: usize,
    pub valid: bool,
    pub entry_points: Vec<String>,
}

/// A diagnostic, placed in the texts that the page shows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    pub severity: Level,
    pub stage: Stage,
    pub message: String,
    pub location: Location,
    /// Related places. A finding in a disassembly has its source line here.
    pub labels: Vec<Related>,
    pub notes: Vec<String>,
    /// A flag that makes the finding go away.
    pub flag: Option<String>,
    /// Our own output is invalid: offer the workspace as a bug report.
    pub spvlab_bug: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Level {
    Error,
    Warning,
    Note,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Stage {
    /// Detecting, decoding or assembling the input.
    Read,
    Translate,
    Validate,
    Link,
    Run,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    pub view: View,
    pub range: Range,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Related {
    pub location: Location,
    pub message: String,
}

/// A row of the linker's table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Symbol {
    pub name: String,
    /// The demangled signature, if the name is mangled.
    pub signature: Option<String>,
    /// The definitions, in their units' sources where those are text.
    pub exports: Vec<Location>,
    pub imports: Vec<Location>,
}
