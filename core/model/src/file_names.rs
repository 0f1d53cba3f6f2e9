//! File names for units, whose own names may be anything.

use std::collections::HashMap;

use crate::Workspace;

const MAX_NAME_CHARACTERS: usize = 60;

impl Workspace {
    /// A name for each unit's file. Each is its own, even where case is ignored, and is plain: it
    /// names no folder, is not hidden, and cannot be taken for a flag.
    pub fn file_names(&self) -> Vec<String> {
        let mut next_numbers = HashMap::<String, usize>::new();
        let unique = |name: String| {
            let (stem, extension) = name.split_at(name.find('.').unwrap_or(name.len()));
            let mut candidate = name.clone();
            while next_numbers.contains_key(&candidate.to_lowercase()) {
                let number =
                    next_numbers.entry(name.to_lowercase()).and_modify(|number| *number += 1).or_default();
                candidate = format!("{stem}-{number}{extension}");
            }
            next_numbers.insert(candidate.to_lowercase(), 1);
            candidate
        };
        self.units.iter().map(|unit| plain(&unit.name)).map(unique).collect()
    }
}

fn plain(name: &str) -> String {
    let last = name.rsplit(['/', '\\']).next().unwrap_or(name);
    let is_safe = |character: &char| !character.is_control() && !"<>:\"|?*".contains(*character);
    let safe: Vec<_> = last.chars().filter(is_safe).collect();
    let tail: String = safe[safe.len().saturating_sub(MAX_NAME_CHARACTERS)..].iter().collect();
    let trimmed = tail.trim_start_matches(['.', '-', ' ']).trim_end_matches(['.', ' ']);
    if trimmed.is_empty() { "unit" } else { trimmed }.to_owned()
}
