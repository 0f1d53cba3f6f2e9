//! `spvlab open`

use std::fs;
use std::path::{Path, PathBuf};

use spvlab_workspace::Session;
use spvlab_workspace::model::{Launch, Workspace, flags, permalink};

use crate::failure::warn;
use crate::{Failure, Outcome, files};

#[derive(clap::Args)]
pub struct Arguments {
    /// A permalink, a file that holds one, or a workspace file
    link: String,
    /// The folder to write to. It is made if need be
    #[arg(short, long, value_name = "FOLDER", default_value = ".")]
    output: PathBuf,
    /// Replaces files that have other contents
    #[arg(long)]
    force: bool,
}

pub fn execute(arguments: Arguments) -> Outcome {
    let session = Session::new(read_workspace(&arguments.link)?);
    let workspace = session.workspace();
    let paths: Vec<_> = workspace.file_names().iter().map(|name| arguments.output.join(name)).collect();
    for (path, unit) in paths.iter().zip(&workspace.units) {
        let is_there = path.symlink_metadata().is_ok();
        if is_there && !arguments.force && !fs::read(path).is_ok_and(|existing| existing == unit.bytes()) {
            let message =
                format!("{} has other contents: choose another folder, or pass `--force`", path.display());
            return Err(Failure::Refused(message));
        }
    }
    fs::create_dir_all(&arguments.output)
        .map_err(|error| Failure::Refused(format!("cannot make {}: {error}", arguments.output.display())))?;
    for (path, unit) in paths.iter().zip(&workspace.units) {
        files::write(path, unit.bytes())?;
        files::print(&format!("{}\n", path.display()))?;
    }
    files::print(&settings(workspace))?;
    if let Some(notice) = workspace.stamp.as_ref().and_then(|shared| shared.change_notice(&session.stamp())) {
        warn(&notice);
    }
    Ok(())
}

/// A line for each part of the workspace that the units' files do not hold.
fn settings(workspace: &Workspace) -> String {
    let launch = workspace.launch.as_ref().map_or(Vec::new(), Launch::flags);
    let parts = [
        ("title", &workspace.title),
        ("note", &workspace.note),
        ("run", &flags::shell_line(&launch)),
        ("flags", &flags::format(&workspace.options, &workspace.link)),
    ];
    let lines = parts.iter().flat_map(|(name, text)| text.lines().map(move |line| (name, line)));
    lines.map(|(name, line)| format!("{name}: {}\n", line.replace(char::is_control, "\u{fffd}"))).collect()
}

fn read_workspace(argument: &str) -> Outcome<Workspace> {
    let is_link =
        !Path::new(argument).exists() && (argument.contains("://") || permalink::is_permalink(argument));
    let result = if is_link {
        permalink::decode(argument)
    } else {
        permalink::read(&String::from_utf8_lossy(&files::read(Path::new(argument))?))
    };
    result.map_err(|error| Failure::Refused(error.to_string()))
}
