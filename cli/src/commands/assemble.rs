//! `spvlab as`

use std::mem::ManuallyDrop;
use std::path::PathBuf;

use spvlab_workspace::model::Workspace;
use spvlab_workspace::{Session, Task};

use crate::arguments::{Environment, Output};
use crate::{Outcome, files, report};

#[derive(clap::Args)]
#[command(mut_arg("target_env", |flag| flag.help("Gives the module the version of an environment, such as spv1.4")))]
pub struct Arguments {
    /// SPIR-V assembly, or a hex dump
    input: PathBuf,
    #[command(flatten)]
    output: Output,
    /// Gives an id that is written as a number, such as %12, that number
    #[arg(long)]
    preserve_numeric_ids: bool,
    #[command(flatten)]
    environment: Environment,
}

pub fn execute(arguments: Arguments) -> Outcome {
    let inputs = [arguments.input];
    let mut workspace = files::with_units(Workspace::default(), &inputs)?;
    workspace.options.target_env = arguments.environment.target_env;
    let session = ManuallyDrop::new(Session::like_spirv_as(workspace, arguments.preserve_numeric_ids));
    files::spare_sources(&session, &inputs, &arguments.output.path)?;
    let view = report::perform(&session, Task::Assemble)?;
    files::write_module(&session, view, &arguments.output.path, false)
}
