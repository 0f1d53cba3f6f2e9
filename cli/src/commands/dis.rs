//! `spvlab dis`

use std::path::PathBuf;

use spvlab_workspace::Task;

use crate::arguments::{Output, Translation};
use crate::{Outcome, files, report};

#[derive(clap::Args)]
pub struct Arguments {
    /// A SPIR-V binary, or anything else that gives a module
    input: PathBuf,
    #[command(flatten)]
    output: Output,
    /// Shows ids as numbers instead of friendly names
    #[arg(long)]
    raw_id: bool,
    #[command(flatten)]
    translation: Translation,
}

pub fn execute(arguments: Arguments) -> Outcome {
    let mut workspace = arguments.translation.workspace();
    workspace.layout.filters.raw_ids = arguments.raw_id;
    let inputs = [arguments.input];
    let session = files::load(workspace, &inputs)?;
    files::spare_sources(session, &inputs, &arguments.output.path)?;
    let outcome = session.perform(Task::Read);
    // What could be read of a damaged module is worth seeing, but must not replace a good file.
    let is_wanted = outcome.succeeded() || files::is_standard_stream(&arguments.output.path);
    let written = is_wanted.then(|| files::write_module(session, outcome.view, &arguments.output.path, true));
    report::issues(session, &outcome.issues)?;
    written.unwrap_or(Ok(()))
}
