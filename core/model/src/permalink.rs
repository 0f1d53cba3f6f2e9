//! A whole workspace in a link's fragment, or in a file. `docs/permalinks.md` specifies both.
//!
//! ```
//! use spvlab_model::{Unit, Workspace, permalink};
//!
//! let workspace = Workspace { units: vec![Unit::text("a.ll", "; empty")], ..Workspace::default() };
//! let link = permalink::link("https://example.org/spvlab/", &workspace)?;
//! assert!(link.starts_with("https://example.org/spvlab/#v1."));
//! assert_eq!(permalink::decode(&link)?, workspace);
//! # Ok::<(), permalink::Error>(())
//! ```

use std::fmt;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::{Deserialize, Serialize};

use crate::Workspace;

pub const FORMAT_VERSION: u32 = 1;
/// The most JSON that a link may hold. Decompression stops here.
pub const MAX_WORKSPACE_BYTES: usize = 64 << 20;
/// The characters in a GitHub issue or comment. A longer link needs a workspace file instead.
pub const GITHUB_COMMENT_LIMIT: usize = 65_536;
pub const FILE_EXTENSION: &str = "spvlab.json";

/// Tells a cut-off link from a damaged one, and keeps autolinkers from dropping a final `_` or `-`.
const END_MARK: &str = "end";
const COMPRESSION_LEVEL: u8 = 6;

/// Why a link or a workspace file could not be made or read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    NotAPermalink,
    CutOff,
    Damaged,
    NewerVersion(u32),
    TooLarge,
    /// The data is intact but is not a workspace. Holds the JSON reader's message.
    NotAWorkspace(String),
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAPermalink => formatter
                .write_str("this is not a spvlab permalink: the part after `#` should start with `v1.`"),
            Self::CutOff => formatter
                .write_str("the link is cut off: a whole one ends in `.end`, so copy it again in full"),
            Self::Damaged => {
                formatter.write_str("the link is damaged: characters in its middle were changed or lost")
            }
            Self::NewerVersion(version) => write!(
                formatter,
                "a newer spvlab made this (format {version}; this one reads up to {FORMAT_VERSION}), \
                 so open it with a later release"
            ),
            Self::TooLarge => {
                write!(formatter, "the workspace is over a link's limit of {} MiB", MAX_WORKSPACE_BYTES >> 20)
            }
            Self::NotAWorkspace(cause) => write!(formatter, "this is not a spvlab workspace: {cause}"),
        }
    }
}

impl std::error::Error for Error {}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::NotAWorkspace(error.to_string())
    }
}

/// The fragment of a workspace's link, without the `#`.
pub fn encode(workspace: &Workspace) -> Result<String, Error> {
    let json = serde_json::to_string(workspace)?;
    if json.len() > MAX_WORKSPACE_BYTES {
        return Err(Error::TooLarge);
    }
    let compressed = miniz_oxide::deflate::compress_to_vec_zlib(json.as_bytes(), COMPRESSION_LEVEL);
    Ok(format!("v{FORMAT_VERSION}.{}.{END_MARK}", BASE64_URL_SAFE_NO_PAD.encode(compressed)))
}

/// A link to the workspace in the playground at `base`. A fragment that `base` has is replaced.
pub fn link(base: &str, workspace: &Workspace) -> Result<String, Error> {
    let page = base.split_once('#').map_or(base, |(page, _)| page);
    Ok(format!("{page}#{}", encode(workspace)?))
}

/// Whether a link or fragment claims to be a permalink, of whatever version and however damaged.
pub fn is_permalink(link: &str) -> bool {
    split_version(link).is_some()
}

/// The first part of a text that starts as a fragment does. Markdown has other `#`s before its link.
fn split_version(link: &str) -> Option<(u32, &str)> {
    link.split('#').find_map(|fragment| {
        let (version, rest) = fragment.trim().strip_prefix('v')?.split_once('.')?;
        Some((version.parse().ok().filter(|&version| version > 0)?, rest))
    })
}

fn check_version(version: u32) -> Result<(), Error> {
    if version > FORMAT_VERSION { Err(Error::NewerVersion(version)) } else { Ok(()) }
}

/// Reads a link or its fragment. Line breaks inside it and punctuation after it do no harm.
pub fn decode(link: &str) -> Result<Workspace, Error> {
    let (version, rest) = split_version(link).ok_or(Error::NotAPermalink)?;
    check_version(version)?;
    let rest: String = rest.split_whitespace().collect();
    let (payload, end) = rest.split_once('.').unwrap_or((&rest, ""));
    let is_whole = end.starts_with(END_MARK) || rest.ends_with(&format!(".{END_MARK}"));
    let unreadable = if is_whole { Error::Damaged } else { Error::CutOff };
    let compressed = BASE64_URL_SAFE_NO_PAD.decode(payload).map_err(|_| unreadable.clone())?;
    let json = decompress_to_vec_zlib_with_limit(&compressed, MAX_WORKSPACE_BYTES).map_err(|error| {
        if error.status == TINFLStatus::HasMoreOutput { Error::TooLarge } else { unreadable }
    })?;
    Ok(serde_json::from_str(str::from_utf8(&json).map_err(|error| Error::NotAWorkspace(error.to_string()))?)?)
}

#[derive(Serialize, Deserialize)]
struct File<W> {
    spvlab: u32,
    workspace: W,
}

/// The text of a workspace file, which has no limit of size.
pub fn to_file(workspace: &Workspace) -> String {
    let file = File { spvlab: FORMAT_VERSION, workspace };
    serde_json::to_string_pretty(&file).expect("a workspace has only string keys") + "\n"
}

/// Whether a text is meant as a workspace file, even a damaged one.
pub fn is_workspace_file(text: &str) -> bool {
    text.trim_start_matches('\u{feff}').trim_start().starts_with('{') && text.contains("\"spvlab\"")
}

pub fn from_file(text: &str) -> Result<Workspace, Error> {
    let json = text.trim_start_matches('\u{feff}');
    check_version(serde_json::from_str::<File<serde::de::IgnoredAny>>(json)?.spvlab)?;
    Ok(serde_json::from_str::<File<Workspace>>(json)?.workspace)
}

/// Reads a link or the text of a workspace file, whichever it is.
pub fn read(text: &str) -> Result<Workspace, Error> {
    if is_workspace_file(text) { from_file(text) } else { decode(text) }
}
