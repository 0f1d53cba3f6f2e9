//! Everything that a draft, a workspace file or a permalink holds.

use serde::{Deserialize, Serialize};

use crate::{Launch, Layout, LinkOptions, Options, Selection, Unit, is_default};

/// Units, the options that they are built with, and how they are shown.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Workspace {
    #[serde(skip_serializing_if = "is_default")]
    pub title: String,
    #[serde(skip_serializing_if = "is_default")]
    pub note: String,
    pub units: Vec<Unit>,
    #[serde(skip_serializing_if = "is_default")]
    pub options: Options,
    #[serde(skip_serializing_if = "is_default")]
    pub link: LinkOptions,
    #[serde(skip_serializing_if = "is_default")]
    pub launch: Option<Launch>,
    #[serde(skip_serializing_if = "is_default")]
    pub layout: Layout,
    #[serde(skip_serializing_if = "is_default")]
    pub selection: Option<Selection>,
    /// What the output was when the workspace was shared.
    #[serde(skip_serializing_if = "is_default")]
    pub stamp: Option<Stamp>,
}

/// Identifies a result, so that a later release can tell whether it still gives the same one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    /// The version of spvlab that gave the result.
    pub version: String,
    /// Covers each module's words, the linked module's, and which of them have errors.
    pub digest: String,
}

impl Stamp {
    /// What to tell the reader of a shared workspace if today's result is another.
    pub fn change_notice(&self, today: &Stamp) -> Option<String> {
        (self.digest != today.digest).then(|| {
            format!(
                "this was shared from spvlab {}, whose output differed from what spvlab {} gives now",
                self.version, today.version
            )
        })
    }
}
