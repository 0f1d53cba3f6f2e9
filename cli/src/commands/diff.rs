//! `spvlab diff`

use std::path::PathBuf;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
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
    let text = format!("--- {}\n+++ {}\n{}", units[0].name, units[1].name, diff.text);
    let has_colour = AutoStream::choice(&std::io::stdout()) != ColorChoice::Never;
    files::print(&if has_colour { text.lines().map(coloured).collect() } else { text })?;
    Err(Failure::Reported)
}

fn coloured(line: &str) -> String {
    let style = match line.bytes().next() {
        Some(b'-') => AnsiColor::Red.on_default(),
        Some(b'+') => AnsiColor::Green.on_default(),
        Some(b'@') => AnsiColor::Cyan.on_default(),
        _ => Style::new(),
    };
    format!("{style}{line}{style:#}\n")
}
