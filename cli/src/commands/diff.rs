//! `spvlab diff`

use std::path::PathBuf;

use spvlab_workspace::Task;
use spvlab_workspace::model::Comparison;

use crate::arguments::Translation;
use crate::{Failure, Outcome, files, report};

#[derive(clap::Args)]
pub struct Arguments {
    /// The module whose lines are marked `-`
    left: PathBuf,
    /// The module whose lines are marked `+`
    right: PathBuf,
    #[command(flatten)]
    translation: Translation,
}

pub fn execute(arguments: Arguments) -> Outcome {
    let session = files::load(arguments.translation.workspace(), &[arguments.left, arguments.right])?;
    report::perform(session, Task::Read)?;
    let diff = session.compare(&Comparison::of_units(0, 1)).ok_or(Failure::Reported)?;
    if diff.same {
        return Ok(());
    }
    let units = &session.workspace().units;
    files::print(&format!("--- {}\n+++ {}\n{}", units[0].name, units[1].name, diff.text))?;
    Err(Failure::Reported)
}
