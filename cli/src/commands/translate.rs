//! `spvlab translate`

use std::io::Write;
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use spvlab_workspace::{Session, Task, pass_names};

use crate::arguments::{Output, Translation};
use crate::failure::warn;
use crate::{Outcome, files, heap, report};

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
    #[arg(value_parser = PossibleValuesParser::new(pass_names().chain([EVERY_PASS])), hide_possible_values = true)]
    print_after: Vec<String>,
}

pub fn execute(arguments: Arguments) -> Outcome {
    heap::prepare_for(&arguments.input);
    let inputs = [arguments.input];
    let session = files::load(arguments.translation.workspace(), &inputs)?;
    files::spare_sources(session, &inputs, &arguments.output.path)?;
    if !arguments.print_after.is_empty() {
        print_passes(session, &arguments.print_after);
    }
    let view = report::perform(session, Task::Translate)?;
    files::write_module(session, view, &arguments.output.path, arguments.assembly)
}

fn print_passes(session: &Session, wanted: &[String]) {
    let passes = session.passes(0);
    let is_wanted = |pass: &str| wanted.iter().any(|name| name == EVERY_PASS || name == pass);
    let mut shown = passes.iter().filter(|pass| is_wanted(pass.name)).peekable();
    if shown.peek().is_none() && !passes.is_empty() {
        warn("none of the passes that `--print-after` names changed the IR");
    }
    for pass in shown {
        let _ = writeln!(std::io::stderr(), "; *** IR after {} ***\n{}", pass.name, pass.ir);
    }
}
