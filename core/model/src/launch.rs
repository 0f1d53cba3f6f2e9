//! A kernel launch and its outcome, as data.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::protocol::{Finding, Related};
use crate::{Bytes, Side, Workspace, is_default};

/// What to run, and with which arguments. Whatever is left empty gets a value that works.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Launch {
    /// The module to run. By default it is the only unit's, or else the linked one.
    #[serde(skip_serializing_if = "is_default")]
    pub module: Side,
    /// A second module that runs on the same input.
    #[serde(skip_serializing_if = "is_default")]
    pub against: Option<Side>,
    #[serde(skip_serializing_if = "is_default")]
    pub entry: String,
    /// `--global`: the invocations in each of one to three dimensions.
    #[serde(skip_serializing_if = "is_default")]
    pub global: Vec<u32>,
    /// `--local`: the size of a work-group.
    #[serde(skip_serializing_if = "is_default")]
    pub local: Vec<u32>,
    /// `--arg`: each argument as the command line spells it, such as `f32:iota:64`.
    #[serde(skip_serializing_if = "is_default")]
    pub arguments: Vec<String>,
    /// `--spec`: the values of specialisation constants, by their `SpecId`.
    #[serde(skip_serializing_if = "is_default")]
    pub constants: BTreeMap<u32, String>,
    #[serde(skip_serializing_if = "is_default")]
    pub sub_group_size: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub max_steps: Option<u64>,
    /// `--max-memory`, in MiB.
    #[serde(skip_serializing_if = "is_default")]
    pub max_memory: Option<u32>,
}

/// What a form needs to edit a launch.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LaunchForm {
    pub entry_points: Vec<String>,
    /// The workspace's launch, with all that it left empty filled in.
    pub launch: Launch,
    /// The name and the type of each argument, such as `("out", "buffer of f32x4")`.
    pub parameters: Vec<(String, String)>,
    /// The `SpecId`, the name and the default of each specialisation constant.
    pub constants: Vec<(u32, String, String)>,
    /// Why there is nothing to launch.
    pub problem: Option<String>,
}

/// What a launch did.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RunReport {
    /// What is wrong with the launch itself, such as an argument that cannot be read. Nothing ran.
    pub problem: Option<String>,
    /// Of both modules, if there are two. A warning is undefined behaviour; an error ended a run.
    pub findings: Vec<Finding>,
    pub printed: String,
    pub steps: u64,
    pub buffers: Vec<BufferReport>,
    /// Present if two modules ran to their end.
    pub verdict: Option<Verdict>,
}

/// Whether two modules gave the same output.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Verdict {
    pub same: bool,
    pub message: String,
    /// The first cell that differs.
    pub cell: Option<CellIndex>,
}

/// A scalar in a buffer. Cells are counted through all elements, and padding is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CellIndex {
    pub argument: usize,
    pub cell: usize,
}

impl CellIndex {
    /// Such as `out[3]`, or `out[3].1` for a field of an element.
    pub fn spell(buffer: &str, cell: usize, cells_per_element: usize) -> String {
        match cells_per_element {
            1 => format!("{buffer}[{cell}]"),
            fields => format!("{buffer}[{}].{}", cell / fields, cell % fields),
        }
    }
}

/// A buffer or an image after a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BufferReport {
    pub argument: usize,
    pub name: String,
    /// Such as `f32x4`.
    pub element: String,
    pub cells: usize,
    pub cells_per_element: usize,
    pub changed_cells: usize,
    /// For an image, or a buffer with an element for each invocation of a launch in two dimensions.
    pub picture: Option<Picture>,
    /// For a buffer of scalars: its finite values, thinned to about a thousand, as index and value.
    pub plot: Vec<(u32, f64)>,
    /// The whole content. The page does without it, and asks for the cells that it shows.
    pub bytes: Option<Bytes>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Picture {
    pub width: u32,
    pub height: u32,
    /// Four bytes for each pixel, row by row.
    pub rgba: Bytes,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cell {
    pub value: String,
    /// What it held before the run, if that was something else.
    pub before: Option<String>,
    /// What the second module left there, if that is something else.
    pub against: Option<String>,
}

/// Who last wrote a cell in one module's run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CellWriter {
    pub module: String,
    /// Absent if nobody wrote it.
    pub invocation: Option<String>,
    /// The instruction in the source and in SPIR-V, each with the text of its line.
    pub lines: Vec<Related>,
}

/// What the page asks the interpreter's worker, which holds one run at a time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum RunRequest {
    Form(Box<Workspace>),
    /// Starts the workspace's launch. This and `Continue` are answered by progress or by the report.
    Start(Box<Workspace>),
    Continue,
    Cells {
        first: CellIndex,
        count: usize,
    },
    Writers(CellIndex),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum RunReply {
    Form(Box<LaunchForm>),
    Progress(RunProgress),
    Report(RunReport),
    Cells(CellIndex, Vec<Cell>),
    Writers(CellIndex, Vec<CellWriter>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RunProgress {
    pub steps: u64,
    pub invocations_finished: u64,
    pub invocations: u64,
}

impl Launch {
    /// Reads sizes as `--global` spells them, such as `16,16`. An empty text leaves them to the default.
    pub fn parse_sizes(text: &str) -> Result<Vec<u32>, String> {
        let size = |size: &str| size.trim().parse().ok().filter(|&size| size > 0);
        let sizes: Option<Vec<_>> = text.trim().split_terminator(',').map(size).collect();
        (sizes.filter(|sizes| sizes.len() <= 3))
            .ok_or_else(|| "expected one to three numbers above zero, such as `64` or `16,16`".to_owned())
    }

    pub fn spell_sizes(sizes: &[u32]) -> String {
        sizes.iter().map(u32::to_string).collect::<Vec<_>>().join(",")
    }
}
