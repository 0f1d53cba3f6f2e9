//! The digest by which a later release tells whether a shared workspace still gives the same output.

use spvlab_model::{Stamp, VERSION, View, Workspace};
use xxhash_rust::xxh64::Xxh64;

use crate::Session;

/// The header word that names the producer, and so changes with each release.
const GENERATOR_WORD: usize = 2;

impl Session {
    /// The workspace as it is shared.
    pub fn stamped_workspace(&self) -> Workspace {
        Workspace { stamp: Some(self.stamp()), ..self.workspace().clone() }
    }

    /// Identifies today's output. `docs/permalinks.md` specifies the digest.
    pub fn stamp(&self) -> Stamp {
        let linked = self.workspace().wants_link().then_some(View::Linked);
        let mut hasher = Xxh64::new(0);
        for view in self.unit_indices().map(View::Spirv).chain(linked) {
            let mut words = self.module(view).map_or(Vec::new(), |module| module.words().to_vec());
            if let Some(generator) = words.get_mut(GENERATOR_WORD) {
                *generator = 0;
            }
            let prefix = [u32::from(self.is_valid(view)), words.len() as u32];
            prefix.iter().chain(&words).for_each(|word| hasher.update(&word.to_le_bytes()));
        }
        Stamp { version: VERSION.to_owned(), digest: format!("{:016x}", hasher.digest()) }
    }
}
