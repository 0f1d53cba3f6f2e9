//! Drafts as the browser's local storage holds them: one entry each, in a versioned format.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use spvlab_model::Workspace;
use web_sys::Storage;

use crate::js;

const KEY_PREFIX: &str = "spvlab.draft.";
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Draft<'a> {
    format: u32,
    /// In milliseconds since 1970.
    pub saved_at: u64,
    pub workspace: Cow<'a, Workspace>,
}

impl<'a> Draft<'a> {
    pub fn new(workspace: &'a Workspace, saved_at: u64) -> Self {
        Self { format: FORMAT, saved_at, workspace: Cow::Borrowed(workspace) }
    }

    /// An entry that is damaged, or of a later format, is no draft to this release, which leaves it alone.
    pub fn parse(entry: &str) -> Option<Self> {
        serde_json::from_str(entry).ok().filter(|draft: &Self| draft.format == FORMAT)
    }
}

pub fn new_key() -> String {
    format!("{KEY_PREFIX}{:x}", (js_sys::Math::random() * 2f64.powi(52)) as u64)
}

fn storage() -> Option<Storage> {
    js::window().local_storage().ok()?
}

pub fn read(key: &str) -> Option<String> {
    storage()?.get_item(key).ok()?
}

/// The error completes "This work is not saved: ".
pub fn write(key: &str, entry: &str) -> Result<(), &'static str> {
    let storage = storage().ok_or("the browser blocks this site's storage")?;
    storage.set_item(key, entry).map_err(|_| "the browser's storage is full; deleting drafts makes room")
}

pub fn delete(key: &str) {
    storage().map(|storage| storage.remove_item(key));
}

/// Every draft with its key, the newest first.
pub fn list() -> Vec<(String, Draft<'static>)> {
    let Some(storage) = storage() else { return Vec::new() };
    let keys = (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
    let mut drafts: Vec<(String, Draft)> = Vec::new();
    for key in keys.filter(|key| key.starts_with(KEY_PREFIX)) {
        if let Some(draft) = read(&key).and_then(|entry| Draft::parse(&entry)) {
            drafts.insert(drafts.partition_point(|(_, other)| other.saved_at > draft.saved_at), (key, draft));
        }
    }
    drafts
}

#[cfg(test)]
mod tests {
    use spvlab_model::{Pane, Unit};

    use super::*;

    /// Browsers hold entries like this one for good, so it is never edited.
    const FORMAT_1: &str = include_str!("../../fixtures/draft-format-1.json");

    #[test]
    fn a_draft_of_the_first_format_still_opens() {
        let Draft { saved_at, workspace, .. } = Draft::parse(FORMAT_1).unwrap();
        assert_eq!((saved_at, workspace.title.as_str()), (1_798_876_800_000, "Kept"));
        let binary = Unit::from_file("b.spv", vec![3, 2, 0x23, 7]);
        assert_eq!(workspace.units, [Unit::text("a.ll", "; π\r\n"), binary]);
        assert_eq!(workspace.options.max_version.as_deref(), Some("1.4"));
        assert!(workspace.link.strict);
        assert_eq!(workspace.layout.panes, [Pane::Source, Pane::Linker]);
    }

    #[test]
    fn a_later_format_or_a_damaged_entry_is_no_draft() {
        assert!(Draft::parse(&FORMAT_1.replace("\"format\":1", "\"format\":2")).is_none());
        assert!(Draft::parse(&FORMAT_1[..40]).is_none());
    }
}
