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

impl Workspace {
    /// A lone unit is not linked unless a link option asks for it: its imports are no fault. Nor are
    /// two units that a launch runs against each other, as they are versions of one program.
    pub fn wants_link(&self) -> bool {
        let are_rivals = self.launch.as_ref().is_some_and(|launch| {
            let other = launch.against.as_ref().and_then(|side| side.unit);
            self.units.len() == 2 && launch.module.unit.zip(other).is_some_and(|(one, other)| one != other)
        });
        self.units.len() > 1 && !are_rivals || !is_default(&self.link)
    }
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
