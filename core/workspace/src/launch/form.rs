//! Fills what a launch leaves empty with values that work, and describes it for a form.

use spvlab_model::{Launch, LaunchForm};
use spvlab_run::{Dispatch, EntryPoint, Parameter, Role, Run, ScalarKind};
use spvlab_spirv::Module;

use super::LaunchError;
use super::binding::{bind, entry_point, no_files};
use super::scalar::{spell_element, spell_value};
use crate::Session;

/// The default global size for a kernel that reads one, two or three dimensions.
const DEFAULT_GLOBAL: [&[u32]; 3] = [&[64], &[16, 16], &[4, 4, 4]];
/// A trial run finds out how much of each buffer the kernel uses, within these bounds.
const TRIAL_BYTES: u64 = 256 << 10;
const TRIAL_STEPS: u64 = 2_000_000;

fn default_global(entry: &EntryPoint, local: &[u32]) -> Vec<u32> {
    let demanded = entry.local_size.unwrap_or([1; 3]);
    let local = if local.is_empty() { &demanded[..] } else { local };
    let dimensions =
        entry.dimensions.max(local.iter().rposition(|&size| size > 1).map_or(0, |last| last + 1));
    let sizes = DEFAULT_GLOBAL[dimensions.min(3) - 1].iter().zip(local.iter().chain(&[1; 3]));
    sizes.map(|(size, &local)| size.checked_next_multiple_of(local).unwrap_or(1)).collect()
}

/// An integer is most often a length or a width, so it gets the first global size.
fn default_argument(
    parameter: &Parameter,
    is_shader: bool,
    launch: &Launch,
    elements: u64,
    is_read: bool,
) -> String {
    let content = if is_read { "iota" } else { "zeros" };
    match parameter.role {
        Role::Value if parameter.count > 1 || parameter.count == 0 => "zeros".to_owned(),
        Role::Value | Role::Queue => {
            let value = |scalar: spvlab_run::Scalar| match scalar.kind {
                ScalarKind::Signed | ScalarKind::Unsigned if scalar.width > 8 => launch.global[0].to_string(),
                ScalarKind::Pointer => "0".to_owned(),
                _ => spell_value(scalar.bits(1.0), scalar),
            };
            parameter.element.fields.iter().map(|&(_, scalar)| value(scalar)).collect::<Vec<_>>().join(",")
        }
        Role::Buffer { .. } | Role::Pipe { .. } => format!("{content}:{elements}"),
        Role::Local => format!("local:{elements}"),
        Role::Image { dimensions, is_cube, format, is_writable } => {
            let sides: Vec<_> = launch.global.iter().chain(&[1; 2]).take(dimensions).copied().collect();
            let sides = if is_cube { vec![sides[0], sides[0], 6] } else { sides };
            let content = if is_writable { "zeros" } else { "random" };
            format!("image:{}:{format}:{content}", Launch::spell_sizes(&sides).replace(',', "x"))
        }
        Role::Sampler if is_shader => "sampler:nearest,clamp-to-edge,normalized".to_owned(),
        Role::Sampler => "sampler:nearest,clamp-to-edge".to_owned(),
    }
}

/// The launch with nothing left empty.
pub fn complete(module: &Module, entry: &EntryPoint, given: &Launch, read_file: super::ReadFile) -> Launch {
    let mut launch = Launch { entry: entry.name.clone(), ..given.clone() };
    if launch.global.is_empty() {
        launch.global = default_global(entry, &launch.local);
    }
    if launch.local.is_empty() {
        let sizes = Dispatch { global: launch.global.clone(), ..Dispatch::default() };
        launch.local = sizes
            .local_size(entry)
            .map_or(Vec::new(), |local| local.into_iter().take(launch.global.len()).collect());
    }
    launch.arguments.resize(launch.arguments.len().max(entry.parameters.len()), String::new());
    let missing: Vec<_> = entry
        .parameters
        .iter()
        .enumerate()
        .filter(|&(index, _)| launch.arguments[index].trim().is_empty())
        .collect();
    if missing.is_empty() {
        return launch;
    }
    for &(index, parameter) in &missing {
        let elements = parameter.count.max(TRIAL_BYTES / parameter.element.size);
        launch.arguments[index] = default_argument(parameter, entry.is_shader, &launch, elements, true);
    }
    let trial =
        bind(entry, &launch, read_file).ok().and_then(|(dispatch, _)| Run::new(module, &dispatch).ok());
    let trial = trial.map(|mut run| (run.advance(TRIAL_STEPS), run));
    let product =
        |sizes: &[u32]| sizes.iter().fold(1u64, |product, &size| product.saturating_mul(size.into()));
    for (index, parameter) in missing {
        let extents =
            trial.as_ref().filter(|(has_ended, _)| *has_ended).and_then(|(_, run)| run.extents(index));
        let least = product(if parameter.role == Role::Local { &launch.local } else { &launch.global });
        let elements = match extents {
            Some((read, written)) => {
                (read.max(written) as u64).div_ceil(parameter.element.size).max(1).next_multiple_of(16)
            }
            None => least.max(TRIAL_BYTES / parameter.element.size),
        };
        let is_read = extents.is_none_or(|(read, written)| read > 0 || written == 0);
        launch.arguments[index] =
            default_argument(parameter, entry.is_shader, &launch, elements.max(parameter.count), is_read);
    }
    launch
}

fn describe(parameter: &Parameter) -> (String, String) {
    let element = spell_element(&parameter.element);
    let description = match parameter.role {
        Role::Value if parameter.count != 1 => format!("{} of {element}", parameter.count),
        Role::Value => element,
        Role::Buffer { is_writable: true } => format!("buffer of {element}"),
        Role::Buffer { is_writable: false } => format!("read-only buffer of {element}"),
        Role::Local => format!("local memory of {element}"),
        Role::Image { dimensions, .. } => format!("{dimensions}D image"),
        Role::Sampler => "sampler".to_owned(),
        Role::Pipe { .. } => "pipe".to_owned(),
        Role::Queue => "device queue".to_owned(),
    };
    (parameter.name.clone(), description)
}

impl Session {
    /// The form of the workspace's launch. If its entry point is gone, it is that of a new launch.
    pub fn launch_form(&self) -> LaunchForm {
        let mut launch = self.workspace().launch.clone().unwrap_or_default();
        let chosen = self.side(&launch.module);
        let Some(module) = chosen.module() else {
            return LaunchForm {
                launch,
                problem: Some("there is no module to run".to_owned()),
                ..LaunchForm::default()
            };
        };
        let entry_points = spvlab_run::entry_names(module);
        if !launch.entry.is_empty() && !entry_points.contains(&launch.entry) {
            launch = Launch { module: launch.module, against: launch.against, ..Launch::default() };
        }
        let mut form = LaunchForm { entry_points, launch, ..LaunchForm::default() };
        match entry_point(&chosen, &form.launch) {
            Ok((module, entry)) => {
                form.launch.arguments.truncate(if entry.is_shader {
                    usize::MAX
                } else {
                    entry.parameters.len()
                });
                form.launch = complete(module, &entry, &form.launch, &no_files);
                form.parameters = entry.parameters.iter().map(describe).collect();
                let constants = entry.constants.into_iter();
                form.constants =
                    constants.map(|it| (it.spec_id, it.name, spell_value(it.bits, it.scalar))).collect();
            }
            Err(LaunchError::Launch(problem)) => form.problem = Some(problem),
            Err(LaunchError::Module(issues)) => {
                form.problem =
                    issues.into_iter().find(crate::Issue::is_error).map(|issue| issue.diagnostic.message);
            }
        }
        form
    }
}
