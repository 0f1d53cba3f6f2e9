//! Binds a launch to a module: finds its entry point, and reads its constants and arguments.

use spvlab_diagnostics::{Diagnostic, Span};
use spvlab_model::protocol::Stage;
use spvlab_model::{Launch, View};
use spvlab_run::{Dispatch, Element, EntryPoint, Limits, Parameter, Report, Role, Scalar};
use spvlab_spirv::Module;

use super::argument::Parser;
use super::scalar::parse_value;
use crate::sides::Chosen;
use crate::{Issue, Place, Task};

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

pub(super) fn issue(chosen: &Chosen, report: Report) -> Issue {
    chosen.session().locate(Stage::Run, chosen.view, report)
}

pub(super) fn valid_module<'a>(chosen: &'a Chosen) -> Result<&'a Module, LaunchError> {
    let session = chosen.session();
    if chosen.view.unit().unwrap_or(0) >= session.workspace().units.len() {
        return Err(LaunchError::Launch(
            "the launch names a unit that the workspace does not have".to_owned(),
        ));
    }
    let issues = || match chosen.view {
        View::Linked => session.perform(Task::Link).issues,
        View::Source(unit) | View::Spirv(unit) => session.unit_issues(unit),
    };
    session.meaningful_module(chosen.view).ok_or_else(|| LaunchError::Module(issues()))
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
