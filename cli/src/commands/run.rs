//! `spvlab run`

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use spvlab_workspace::launch::{Execution, LaunchError};
use spvlab_workspace::model::{Launch, Side, Verdict};
use spvlab_workspace::{Session, Task};

use crate::arguments::Translation;
use crate::{Failure, Outcome, failure, files, report};

/// The steps between two looks at the clock and at printed text.
const STEPS_PER_SLICE: u64 = 10_000_000;
/// A shorter run shows no progress.
const PROGRESS_DELAY: Duration = Duration::from_millis(500);

const FORMS: &str = "\
An argument is one of these. N counts elements of the parameter's type, or of a leading type as in `f32x4:iota:64`.
  7   1.5   1,2,3      a scalar, a vector, a struct's fields or a buffer's values
  zeros:N   iota:N   random:N:SEED   fill:N:VALUE   hex:DIGITS   @FILE
  local:N              local memory
  image:64x48:rgba8:random   sampler:linear,repeat,normalized
Sizes and arguments that are left out get values that work.";

/// The sizes of one to three dimensions. Under this name, clap takes them as one value.
type Sizes = Vec<u32>;

#[derive(clap::Args)]
#[command(after_help = FORMS)]
pub struct Arguments {
    /// LLVM IR, SPIR-V assembly or a binary. Several are linked first
    #[arg(required = true)]
    inputs: Vec<PathBuf>,
    /// The kernel or compute shader [default: the first]
    #[arg(long, value_name = "NAME")]
    entry: Option<String>,
    /// The number of invocations
    #[arg(long, value_name = "N[,N,N]", value_parser = Launch::parse_sizes)]
    global: Option<Sizes>,
    /// The size of a work-group
    #[arg(long, value_name = "N[,N,N]", value_parser = Launch::parse_sizes)]
    local: Option<Sizes>,
    /// The next parameter of a kernel, or the next binding of a shader
    #[arg(long = "arg", value_name = "ARGUMENT", allow_hyphen_values = true)]
    arguments: Vec<String>,
    /// Writes an argument's bytes to a file after the run, and prints no buffers
    #[arg(long, value_name = "INDEX=FILE", value_parser = numbered)]
    dump: Vec<(u32, String)>,
    /// Runs this module on the same input too, and shows the first value that differs
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// Sets a specialisation constant
    #[arg(long, value_name = "ID=VALUE", value_parser = numbered)]
    spec: Vec<(u32, String)>,
    /// The size of a sub-group, up to 64 [default: 32]
    #[arg(long, value_name = "N")]
    sub_group_size: Option<u32>,
    /// Stops after this many steps [default: 1000000000]
    #[arg(long, value_name = "N")]
    max_steps: Option<u64>,
    /// The memory budget [default: 1024]
    #[arg(long, value_name = "MIB")]
    max_memory: Option<u32>,
    #[command(flatten)]
    translation: Translation,
}

fn numbered(text: &str) -> Result<(u32, String), String> {
    let parts = text.split_once('=').and_then(|(number, rest)| Some((number.parse().ok()?, rest.to_owned())));
    parts.filter(|(_, rest)| !rest.is_empty()).ok_or_else(|| "expected a number, `=` and a value".to_owned())
}

pub fn execute(mut arguments: Arguments) -> Outcome {
    let unit = |unit| Side { unit: Some(unit), options: None };
    if arguments.against.is_some() && arguments.inputs.len() > 1 {
        return Err(Failure::Usage("`--against` compares with one input: link the others first".to_owned()));
    }
    let given = Launch {
        module: if arguments.against.is_some() { unit(0) } else { Side::default() },
        against: arguments.against.is_some().then(|| unit(1)),
        entry: arguments.entry.unwrap_or_default(),
        global: arguments.global.unwrap_or_default(),
        local: arguments.local.unwrap_or_default(),
        arguments: arguments.arguments,
        constants: arguments.spec.into_iter().collect(),
        sub_group_size: arguments.sub_group_size,
        max_steps: arguments.max_steps,
        max_memory: arguments.max_memory,
    };
    arguments.inputs.extend(arguments.against);
    let mut workspace = arguments.translation.workspace();
    workspace.launch = Some(given.clone());
    let session = files::load(workspace, &arguments.inputs)?;
    for (_, path) in &arguments.dump {
        files::spare_sources(session, &arguments.inputs, Path::new(path))?;
    }

    let mut execution = start(session)?;
    if let Some((index, _)) =
        arguments.dump.iter().find(|(index, _)| execution.buffer(*index as usize).is_none())
    {
        return Err(Failure::Usage(format!("`--dump`: argument {index} is no buffer or image")));
    }
    // The module is valid. An error here is about a unit alone, and the link has mended it.
    let warnings: Vec<_> =
        session.perform(Task::Read).issues.into_iter().filter(|issue| !issue.is_error()).collect();
    report::issues(session, &warnings)?;
    note_defaults(&given, &execution);
    run_to_end(session, &mut execution)?;
    report::issues(session, &execution.issues())?;
    if let Some(verdict) = execution.verdict() {
        print_verdict(session, &execution, verdict)?;
    } else if arguments.dump.is_empty() {
        execution.buffers().try_for_each(|buffer| files::print(&buffer.table()))?;
    }
    let mut dumps =
        arguments.dump.iter().filter_map(|(index, path)| Some((execution.buffer(*index as usize)?, path)));
    dumps.try_for_each(|(buffer, path)| files::write(Path::new(path), buffer.bytes))
}

fn start(session: &Session) -> Outcome<Execution> {
    let unreadable = Cell::new(None);
    // A trial run may ask for a file too, and standard input can be read only once.
    let contents = RefCell::new(BTreeMap::new());
    let read_file = |path: &str| {
        if !contents.borrow().contains_key(path) {
            let bytes = files::read(Path::new(path)).map_err(|failure| {
                unreadable.set(Some(failure));
                String::new()
            })?;
            contents.borrow_mut().insert(path.to_owned(), bytes);
        }
        Ok(contents.borrow()[path].clone())
    };
    Execution::start(session, &read_file).map_err(|error| match error {
        LaunchError::Launch(problem) => unreadable.take().unwrap_or(Failure::Usage(problem)),
        LaunchError::Module(issues) => report::issues(session, &issues).err().unwrap_or(Failure::Reported),
    })
}

fn note_defaults(given: &Launch, execution: &Execution) {
    let (launch, entry_points) = (execution.launch(), execution.entry_point_count());
    let mut flags = String::new();
    if given.global.is_empty() {
        flags += &format!(" --global {}", Launch::spell_sizes(&launch.global));
    }
    flags.extend(
        launch.arguments.iter().skip(given.arguments.len()).map(|argument| format!(" --arg {argument}")),
    );
    if given.entry.is_empty() && entry_points > 1 {
        failure::note(&format!(
            "`{}` is the first of {entry_points} entry points: `--entry` chooses",
            launch.entry
        ));
    }
    if !flags.is_empty() {
        failure::note(&format!("running `{}` with{flags}", launch.entry));
    }
}

fn run_to_end(session: &Session, execution: &mut Execution) -> Outcome {
    let (started, mut terminal) = (Instant::now(), std::io::stderr());
    let (mut printed, mut shows_progress) = (0, false);
    loop {
        let has_ended = execution.advance(session, STEPS_PER_SLICE);
        // Progress is a courtesy, so a failure to show it is none of the run's.
        if shows_progress {
            let _ = write!(terminal, "\r\x1b[K");
        }
        files::write(Path::new("-"), &execution.printed()[printed..])?;
        printed = execution.printed().len();
        if has_ended {
            return Ok(());
        }
        let is_at_line_start = execution.printed().last().is_none_or(|&last| last == b'\n');
        shows_progress = terminal.is_terminal() && is_at_line_start && started.elapsed() > PROGRESS_DELAY;
        if shows_progress {
            let progress = execution.progress();
            let (finished, all) = (progress.invocations_finished, progress.invocations);
            let _ = write!(
                terminal,
                "{finished} of {all} invocations, {} million steps",
                progress.steps / 1_000_000
            );
        }
    }
}

/// Fails if the modules differ.
fn print_verdict(session: &Session, execution: &Execution, verdict: Verdict) -> Outcome {
    let mut text = format!("{}\n", verdict.message);
    for writer in verdict.cell.map_or(Vec::new(), |cell| execution.writers(session, cell)) {
        text += &format!(
            "in {} it was last written by {}\n",
            writer.module,
            writer.invocation.as_deref().unwrap_or("nobody")
        );
        for line in writer.lines {
            let (name, start) = (session.name_of(line.location.view), line.location.range.start);
            text += &format!("  {name}:{}:{}: {}\n", start.line, start.column, line.message);
        }
    }
    files::print(&text)?;
    if verdict.same { Ok(()) } else { Err(Failure::Reported) }
}
