//! `spvlab translate`

use std::io::Write;
use std::path::PathBuf;

use spvlab_workspace::{Session, Task};

use crate::arguments::{Output, Translation};
use crate::failure::warn;
use crate::{Outcome, files, report};

const EVERY_PASS: &str = "all";

#[derive(clap::Args)]
pub struct Arguments {
    /// Textual LLVM IR
    input: PathBuf,
    #[command(flatten)]
    output: Output,
    /// Writes assembly instead of a binary
    #[arg(short = 'S')]
    assembly: bool,
    #[command(flatten)]
    translation: Translation,
    /// Prints the IR on standard error after these passes, or else after each that changes it
    #[arg(long, value_name = "PASSES", num_args = 0..=1, require_equals = true, value_delimiter = ',')]
    #[arg(default_missing_value = EVERY_PASS, alias = "print-after-all")]
    print_after: Vec<String>,
}

pub fn execute(arguments: Arguments) -> Outcome {
    let session = files::load(arguments.translation.workspace(), &[arguments.input])?;
    if !arguments.print_after.is_empty() {
        print_passes(session, &arguments.print_after);
    }
    let view = report::perform(session, Task::Translate)?;
    files::write_module(session, view, &arguments.output.path, arguments.assembly)
}

fn print_passes(session: &Session, wanted: &[String]) {
    let passes = session.passes(0);
    let Some((_as_read, changes)) = passes.split_first() else { return };
    for pass in
        changes.iter().filter(|pass| wanted.iter().any(|name| name == EVERY_PASS || name == pass.name))
    {
        let _ = writeln!(std::io::stderr(), "; *** IR after {} ***\n{}", pass.name, pass.ir);
    }
    let names: Vec<_> = changes.iter().map(|pass| pass.name).collect();
    for name in wanted.iter().filter(|name| *name != EVERY_PASS && !names.contains(&name.as_str())) {
        let others = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
        warn(&format!("no pass named `{name}` changed the IR; those that did: {others}"));
    }
}
