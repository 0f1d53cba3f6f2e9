//! `spvlab share`

use std::path::{Path, PathBuf};

use spvlab_workspace::Session;
use spvlab_workspace::model::permalink;

use crate::arguments::{Linking, Translation};
use crate::failure::warn;
use crate::{Failure, Outcome, files};

#[derive(clap::Args)]
pub struct Arguments {
    /// LLVM IR, SPIR-V assembly or binaries. They may have errors: that can be the point
    #[arg(required = true)]
    inputs: Vec<PathBuf>,
    /// The address of the playground
    #[arg(long, value_name = "URL", required_unless_present = "file")]
    base: Option<String>,
    /// Writes a workspace file, which the playground and `spvlab open` read, instead of a link
    #[arg(long, value_name = "FILE", conflicts_with = "base")]
    file: Option<PathBuf>,
    /// Prints the Markdown of an issue: the link, the sources, the diagnostics and the commands
    #[arg(long, conflicts_with = "file")]
    issue: bool,
    /// A title for the page to show
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// A sentence on what to look at
    #[arg(long, value_name = "TEXT")]
    note: Option<String>,
    #[command(flatten)]
    linking: Linking,
    #[command(flatten)]
    translation: Translation,
}

pub fn execute(arguments: Arguments) -> Outcome {
    let mut workspace = files::with_units(arguments.translation.workspace(), &arguments.inputs)?;
    workspace.title = arguments.title.unwrap_or_default();
    workspace.note = arguments.note.unwrap_or_default();
    workspace.link = arguments.linking.options();
    // A link is made to be published, and the folders of this machine are nobody's business.
    for unit in &mut workspace.units {
        unit.name = Path::new(&unit.name).file_name().unwrap_or_default().to_string_lossy().into_owned();
    }
    let session = Session::new(workspace);
    let stamped = session.stamped_workspace();
    if let Some(path) = arguments.file {
        files::spare_sources(&session, &arguments.inputs, &path)?;
        return files::write(&path, permalink::to_file(&stamped).as_bytes());
    }
    let link = permalink::link(&arguments.base.unwrap_or_default(), &stamped)
        .map_err(|error| Failure::Refused(format!("{error}: use `--file` instead")))?;
    if link.len() > permalink::GITHUB_COMMENT_LIMIT {
        warn(&format!(
            "the link has {} characters, and a GitHub comment holds {}: `--file repro.{}` makes a file to attach",
            link.len(),
            permalink::GITHUB_COMMENT_LIMIT,
            permalink::FILE_EXTENSION
        ));
    }
    files::print(&if arguments.issue { session.issue_markdown(&link) } else { link + "\n" })
}
