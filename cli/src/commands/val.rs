//! `spvlab val`

use std::path::PathBuf;

use spvlab_workspace::Task;

use crate::arguments::Translation;
use crate::{Outcome, files, report};

#[derive(clap::Args)]
pub struct Arguments {
    /// LLVM IR, SPIR-V assembly or a binary
    input: PathBuf,
    #[command(flatten)]
    translation: Translation,
}

pub fn execute(arguments: Arguments) -> Outcome {
    let session = files::load(arguments.translation.workspace(), &[arguments.input])?;
    report::perform(session, Task::Validate).map(drop)
}
