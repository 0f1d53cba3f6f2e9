//! `spvlab link`

use std::path::PathBuf;

use spvlab_workspace::Task;
use spvlab_workspace::model::Workspace;

use crate::arguments::{Linking, Output, Translation};
use crate::{Outcome, files, report};

#[derive(clap::Args)]
pub struct Arguments {
    /// LLVM IR, SPIR-V assembly or binaries, in any mixture
    #[arg(required = true)]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    output: Output,
    /// Writes assembly instead of a binary
    #[arg(short = 'S')]
    assembly: bool,
    #[command(flatten)]
    linking: Linking,
    #[command(flatten)]
    translation: Translation,
}

pub fn execute(arguments: Arguments) -> Outcome {
    let workspace = Workspace { link: arguments.linking.options(), ..arguments.translation.workspace() };
    let session = files::load(workspace, &arguments.inputs)?;
    files::spare_sources(session, &arguments.inputs, &arguments.output.path)?;
    let view = report::perform(session, Task::Link)?;
    files::write_module(session, view, &arguments.output.path, arguments.assembly)
}
