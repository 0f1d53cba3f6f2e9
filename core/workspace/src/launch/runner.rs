//! Launches for the page and the JavaScript API: results as data.

use spvlab_diagnostics::Diagnostic;
use spvlab_model::protocol::{Related, Stage};
use spvlab_model::{BufferReport, Bytes, Cell, CellIndex, CellWriter, RunReply, RunReport, RunRequest};

use super::binding::no_files;
use super::execution::Contender;
use super::scalar::spell_element;
use super::{Execution, LaunchError};
use crate::Session;

/// The steps between two reports of progress: a few hundredths of a second.
const STEPS_PER_SLICE: u64 = 4_000_000;
/// A report holds this much of what was printed.
const MAX_PRINTED_BYTES: usize = 1 << 20;

impl Session {
    /// Runs the workspace's launch to its end.
    pub fn run(&self) -> RunReport {
        match Execution::start(self, &no_files) {
            Ok(mut execution) => {
                while !execution.advance(self, u64::MAX) {}
                execution.report(self, true)
            }
            Err(error) => error.report(self),
        }
    }
}

impl LaunchError {
    fn report(self, session: &Session) -> RunReport {
        match self {
            Self::Launch(problem) => RunReport { problem: Some(problem), ..RunReport::default() },
            Self::Module(issues) => {
                RunReport { findings: session.findings(&issues).0, ..RunReport::default() }
            }
        }
    }
}

impl Execution {
    fn report(&self, session: &Session, is_whole: bool) -> RunReport {
        let buffers = self.buffers().map(|buffer| BufferReport {
            argument: buffer.argument,
            name: buffer.name.to_owned(),
            element: spell_element(buffer.element),
            cells: buffer.cell_count(),
            cells_per_element: buffer.element.fields.len(),
            changed_cells: buffer.changed_cells(),
            picture: buffer.picture(&self.launch().global),
            plot: buffer.plot(),
            bytes: is_whole.then(|| Bytes(buffer.bytes.to_vec())),
        });
        let printed = match self.printed().split_at_checked(MAX_PRINTED_BYTES).filter(|_| !is_whole) {
            Some((shown, rest)) => format!("{}\n[{} more bytes]", String::from_utf8_lossy(shown), rest.len()),
            None => String::from_utf8_lossy(self.printed()).into_owned(),
        };
        RunReport {
            problem: None,
            findings: session.findings(&self.issues()).0,
            printed,
            steps: self.progress().steps,
            buffers: buffers.collect(),
            verdict: self.verdict(),
        }
    }

    fn cells(&self, first: CellIndex, count: usize) -> Option<Vec<Cell>> {
        let buffer = self.buffer(first.argument)?;
        Some((first.cell..buffer.cell_count()).take(count).map(|cell| buffer.cell(cell)).collect())
    }

    /// Who last wrote a cell, in each module's run.
    pub fn writers(&self, session: &Session, index: CellIndex) -> Vec<CellWriter> {
        let Some(buffer) = self.buffer(index.argument).filter(|buffer| index.cell < buffer.cell_count())
        else {
            return Vec::new();
        };
        let offset = buffer.place(index.cell).0;
        self.contenders.iter().map(|contender| writer(session, contender, index.argument, offset)).collect()
    }
}

fn writer(session: &Session, contender: &Contender, argument: usize, offset: usize) -> CellWriter {
    let module = contender.name.clone();
    let Some(writer) = contender.run.last_writer(argument, offset) else {
        return CellWriter { module, invocation: None, lines: Vec::new() };
    };
    let chosen = session.side(&contender.side);
    let placed = chosen
        .session()
        .locate(Stage::Run, chosen.view, Diagnostic::warning(writer.instruction, ""))
        .diagnostic;
    let line = |place| {
        let (location, (_, file, _)) = (chosen.session().location(place), chosen.session().resolve(place));
        let text = file.slice(file.line_span(location.range.start.line));
        Related { location, message: text.trim().to_owned() }
    };
    let places = [placed.place].into_iter().chain(placed.labels.iter().map(|label| label.place));
    CellWriter { module, invocation: Some(writer.invocation), lines: places.map(line).collect() }
}

/// Answers the page's requests. A run keeps the workspace that it started with while the form follows edits.
#[derive(Default)]
pub struct Runner {
    edited: Session,
    launched: Session,
    execution: Option<Execution>,
}

impl Runner {
    pub fn answer(&mut self, request: RunRequest) -> RunReply {
        let execution = self.execution.as_ref();
        match request {
            RunRequest::Form(workspace) => {
                self.edited.load(*workspace);
                RunReply::Form(Box::new(self.edited.launch_form()))
            }
            RunRequest::Start(workspace) => {
                self.execution = None;
                self.launched.load(*workspace);
                match Execution::start(&self.launched, &no_files) {
                    Ok(execution) => self.execution = Some(execution),
                    Err(error) => return RunReply::Report(error.report(&self.launched)),
                }
                self.advance()
            }
            RunRequest::Continue => self.advance(),
            RunRequest::Cells { first, count } => RunReply::Cells(
                first,
                execution.and_then(|execution| execution.cells(first, count)).unwrap_or_default(),
            ),
            RunRequest::Writers(cell) => RunReply::Writers(
                cell,
                execution.map_or(Vec::new(), |execution| execution.writers(&self.launched, cell)),
            ),
        }
    }

    fn advance(&mut self) -> RunReply {
        let Some(execution) = &mut self.execution else { return RunReply::Report(RunReport::default()) };
        match execution.advance(&self.launched, STEPS_PER_SLICE) {
            true => RunReply::Report(execution.report(&self.launched, false)),
            false => RunReply::Progress(execution.progress()),
        }
    }
}
