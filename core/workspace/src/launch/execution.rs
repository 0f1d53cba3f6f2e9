//! A launch from its text to its end, on one module or on two with the same input.

use spvlab_model::{CellIndex, Launch, RunProgress, Side, Verdict, View};
use spvlab_run::{Argument, Dispatch, Element, EntryPoint, Run};

use super::binding::{LaunchError, ReadFile, bind, entry_point, issue, valid_module};
use super::buffer::Buffer;
use super::form::complete;
use crate::sides::Chosen;
use crate::{Issue, Session};

/// One module's part in a launch.
pub(super) struct Contender {
    pub side: Side,
    pub name: String,
    pub run: Run,
    pub printed: Vec<u8>,
    /// Filled when the run ends.
    pub issues: Vec<Issue>,
    has_ended: bool,
}

/// A launch in progress. Its methods take the session that started it.
pub struct Execution {
    launch: Launch,
    entry: EntryPoint,
    entry_point_count: usize,
    arguments: Vec<Argument>,
    elements: Vec<Element>,
    /// The launch's module, and the one that it runs against.
    pub(super) contenders: Vec<Contender>,
}

impl Execution {
    pub fn start(session: &Session, read_file: ReadFile) -> Result<Self, LaunchError> {
        let given = session.workspace().launch.clone().unwrap_or_default();
        let ours = session.side(&given.module);
        let (module, entry) = entry_point(&ours, &given)?;
        let launch = complete(module, &entry, &given, read_file);
        let (dispatch, elements) = bind(&entry, &launch, read_file).map_err(LaunchError::Launch)?;
        let mut contenders = vec![Contender::start(&ours, &launch.module, &dispatch)?];
        if let Some(side) = &launch.against {
            contenders.push(Contender::start(&session.side(side), side, &dispatch)?);
        }
        let entry_point_count = spvlab_run::entry_names(module).len();
        Ok(Self { launch, entry, entry_point_count, arguments: dispatch.arguments, elements, contenders })
    }

    /// The launch, with all that it left empty filled in.
    pub fn launch(&self) -> &Launch {
        &self.launch
    }

    /// How many entry points the launch's module has.
    pub fn entry_point_count(&self) -> usize {
        self.entry_point_count
    }

    /// Takes about this many steps, and returns whether all runs have ended.
    pub fn advance(&mut self, session: &Session, steps: u64) -> bool {
        if let Some(contender) = self.contenders.iter_mut().find(|contender| !contender.has_ended) {
            contender.has_ended = contender.run.advance(steps);
            contender.printed.append(&mut contender.run.take_printed());
            if contender.has_ended {
                let chosen = session.side(&contender.side);
                contender.issues =
                    contender.run.take_reports().into_iter().map(|report| issue(&chosen, report)).collect();
            }
        }
        self.contenders.iter().all(|contender| contender.has_ended)
    }

    pub fn progress(&self) -> RunProgress {
        self.contenders.iter().map(|contender| contender.run.progress()).fold(
            RunProgress::default(),
            |sum, own| RunProgress {
                steps: sum.steps + own.steps,
                invocations_finished: sum.invocations_finished + own.invocations_finished,
                invocations: sum.invocations + own.invocations,
            },
        )
    }

    /// All that the launch's own module has printed so far.
    pub fn printed(&self) -> &[u8] {
        &self.contenders[0].printed
    }

    /// The reports of the runs that have ended.
    pub fn issues(&self) -> Vec<Issue> {
        self.contenders.iter().flat_map(|contender| contender.issues.clone()).collect()
    }

    /// An argument that is a buffer or an image.
    pub fn buffer(&self, argument: usize) -> Option<Buffer<'_>> {
        let (before, image) = match self.arguments.get(argument)? {
            Argument::Bytes(bytes) => (bytes, None),
            Argument::Image(layout, bytes) => (bytes, Some(*layout)),
            Argument::Local(_) | Argument::Sampler(_) => return None,
        };
        Some(Buffer {
            argument,
            name: self.entry.parameters.get(argument).map_or("unused", |parameter| &parameter.name),
            element: &self.elements[argument],
            image,
            before,
            bytes: self.contenders[0].run.buffer(argument)?,
            against: self.contenders.get(1).and_then(|other| other.run.buffer(argument)),
        })
    }

    pub fn buffers(&self) -> impl Iterator<Item = Buffer<'_>> {
        (0..self.arguments.len()).filter_map(|argument| self.buffer(argument))
    }

    /// How two modules compare, if both ran to their end.
    pub fn verdict(&self) -> Option<Verdict> {
        let [ours, theirs] = &self.contenders[..] else { return None };
        if ours.issues.iter().chain(&theirs.issues).any(Issue::is_error) {
            return None;
        }
        let (one, other) = (&ours.name, &theirs.name);
        let differing = self.buffers().find_map(|buffer| Some((buffer.first_difference()?, buffer)));
        let message = match &differing {
            Some((cell, buffer)) => {
                let [own, others] = buffer.spell_difference(*cell);
                format!(
                    "{} differs first: {one} gives {own}, {other} gives {others}",
                    buffer.spell_cell(*cell)
                )
            }
            None if ours.printed != theirs.printed => format!("{one} and {other} print different text"),
            None => format!("{one} and {other} give the same output"),
        };
        let cell = differing.map(|(cell, buffer)| CellIndex { argument: buffer.argument, cell });
        Some(Verdict { same: cell.is_none() && ours.printed == theirs.printed, message, cell })
    }
}

impl Contender {
    fn start(chosen: &Chosen, side: &Side, dispatch: &Dispatch) -> Result<Self, LaunchError> {
        let run = Run::new(valid_module(chosen)?, dispatch)
            .map_err(|report| LaunchError::Module(vec![issue(chosen, *report)]))?;
        let name = chosen.session().name_of(chosen.view.unit().map_or(View::Linked, View::Source));
        let name = if side.options.is_some() { format!("{name} with other options") } else { name };
        Ok(Self { side: side.clone(), name, run, printed: Vec::new(), issues: Vec::new(), has_ended: false })
    }
}
