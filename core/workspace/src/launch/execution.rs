//! A launch from its text to its end, on one module or on two with the same input.

use spvlab_diagnostics::{Diagnostic, Span};
use spvlab_model::protocol::Stage;
use spvlab_model::{CellIndex, Launch, RunProgress, Side, Verdict, View};
use spvlab_run::{Argument, Dispatch, Element, EntryPoint, Limits, Parameter, Report, Role, Run, Scalar};
use spvlab_spirv::Module;

use super::argument::Parser;
use super::buffer::Buffer;
use super::form::complete;
use super::scalar::parse_value;
use crate::task::Chosen;
use crate::{Issue, Place, Session, Task};

/// Gives the content of the file in an argument `@FILE`.
pub type ReadFile<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>, String>;

pub(super) fn no_files(_: &str) -> Result<Vec<u8>, String> {
    Err("only the command line reads files: give the values, or `hex:DIGITS`".to_owned())
}

/// Why a launch cannot start.
#[derive(Debug)]
pub enum LaunchError {
    /// Its entry point, sizes or arguments are wrong.
    Launch(String),
    /// A module has errors, or holds something that cannot be run.
    Module(Vec<Issue>),
}

fn issue(chosen: &Chosen, report: Report) -> Issue {
    chosen.session().locate(Stage::Run, chosen.view, report)
}

fn valid_module<'a>(chosen: &'a Chosen) -> Result<&'a Module, LaunchError> {
    let session = chosen.session();
    if chosen.view.unit().unwrap_or(0) >= session.workspace().units.len() {
        return Err(LaunchError::Launch(
            "the launch names a unit that the workspace does not have".to_owned(),
        ));
    }
    let issues = match chosen.view {
        View::Linked => session.perform(Task::Link).issues,
        View::Source(unit) | View::Spirv(unit) => session.unit_issues(unit),
    };
    chosen.module().filter(|_| !issues.iter().any(Issue::is_error)).ok_or(LaunchError::Module(issues))
}

/// The entry point that the launch names, or else the first, with the launch's specialisation constants.
pub(super) fn entry_point<'a>(
    chosen: &'a Chosen,
    launch: &Launch,
) -> Result<(&'a Module, EntryPoint), LaunchError> {
    let module = valid_module(chosen)?;
    let names = spvlab_run::entry_names(module);
    let Some(name) = names.iter().find(|&name| launch.entry.is_empty() || *name == launch.entry) else {
        return Err(LaunchError::Module(vec![missing_entry_point(chosen, launch, &names)]));
    };
    let find = |constants: &[(u32, u64)]| {
        spvlab_run::entry_point(module, name, constants)
            .map_err(|report| LaunchError::Module(vec![issue(chosen, *report)]))
    };
    let entry = find(&[])?;
    if launch.constants.is_empty() {
        return Ok((module, entry));
    }
    // A wrong constant is reported with the arguments, so that a form can still show it.
    let specialised = find(&constants(&entry, launch).unwrap_or_default())?;
    Ok((module, EntryPoint { constants: entry.constants, ..specialised }))
}

fn missing_entry_point(chosen: &Chosen, launch: &Launch, names: &[String]) -> Issue {
    let place = Place::Source(chosen.view.unit().unwrap_or(0), Span::default());
    let diagnostic = match names.is_empty() {
        true => Diagnostic::error(place, "the module has no entry point")
            .with_note("only a kernel or a compute shader can be run"),
        false => Diagnostic::error(place, format!("the module has no entry point `{}`", launch.entry))
            .with_note(format!("it has `{}`", names.join("`, `"))),
    };
    Issue::new(Stage::Run, diagnostic)
}

fn constants(entry: &EntryPoint, launch: &Launch) -> Result<Vec<(u32, u64)>, String> {
    let value = |(&spec_id, text): (&u32, &String)| {
        let constant = entry.constants.iter().find(|constant| constant.spec_id == spec_id);
        let constant =
            constant.ok_or_else(|| format!("the module has no specialisation constant {spec_id}"))?;
        Ok((
            spec_id,
            parse_value(text, constant.scalar)
                .map_err(|problem| format!("`{}`: {problem}", constant.name))?,
        ))
    };
    launch.constants.iter().map(value).collect()
}

/// Reads a complete launch. It also gives the type that each argument is shown as.
pub(super) fn bind(
    entry: &EntryPoint,
    launch: &Launch,
    read_file: ReadFile,
) -> Result<(Dispatch, Vec<Element>), String> {
    let (wanted, given) = (entry.parameters.len(), launch.arguments.len());
    if given > wanted && !entry.is_shader {
        return Err(format!(
            "`{}` takes {wanted} argument{}, not {given}",
            entry.name,
            if wanted == 1 { "" } else { "s" }
        ));
    }
    let default = Limits::default();
    let mut dispatch = Dispatch {
        entry: entry.name.clone(),
        global: launch.global.clone(),
        local: launch.local.clone(),
        arguments: Vec::new(),
        constants: constants(entry, launch)?,
        sub_group_size: launch.sub_group_size,
        limits: Limits {
            steps: launch.max_steps.unwrap_or(default.steps),
            memory: launch.max_memory.map_or(default.memory, |mebibytes| u64::from(mebibytes) << 20),
        },
    };
    dispatch.local_size(entry)?;
    let invocations = launch.global.iter().map(|&size| u64::from(size)).product();
    let mut parser = Parser { read_file, invocations, bytes_left: dispatch.limits.memory / 8 };
    let unused = unused_binding();
    let mut elements = Vec::new();
    for (index, text) in launch.arguments.iter().enumerate() {
        let parameter = entry.parameters.get(index).unwrap_or(&unused);
        let parsed = parser
            .parse(text, parameter)
            .map_err(|problem| format!("argument {index} (`{}`): {problem}", parameter.name))?;
        dispatch.arguments.push(parsed.argument);
        elements.push(parsed.element);
    }
    Ok((dispatch, elements))
}

fn unused_binding() -> Parameter {
    let element = Element::packed(Scalar::WORD, 1);
    Parameter { name: "unused".to_owned(), role: Role::Buffer { is_writable: false }, element, count: 0 }
}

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
        Ok(Self { launch, entry, arguments: dispatch.arguments, elements, contenders })
    }

    /// The launch, with all that it left empty filled in.
    pub fn launch(&self) -> &Launch {
        &self.launch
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
