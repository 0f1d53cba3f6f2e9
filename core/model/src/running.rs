//! What the page asks the interpreter, and what a run gives. None of this is stored.

use serde::{Deserialize, Serialize};

use crate::protocol::{Finding, Related};
use crate::{Bytes, Launch, Workspace};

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
