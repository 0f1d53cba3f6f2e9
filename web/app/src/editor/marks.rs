//! What an editor draws on its text, as web/js/editor takes it: shades and underlines.

use serde::Serialize;
use spvlab_model::protocol::{Finding, Level, Listing, SourceLine};
use spvlab_model::{Range, View};

/// As many as editor.css has.
const COLOURS: usize = 6;
const ADDED: u8 = 0x80;

fn colour(source: SourceLine) -> u8 {
    1 + ((source.line as usize + source.unit) % COLOURS) as u8
}

/// A shade for each line of `view`, which is `listing` or the source of it.
pub fn shades(view: View, listing: &Listing) -> Vec<u8> {
    let origins = (1..=listing.source_lines.len() as u32).map(|line| listing.origin(line));
    if let View::Source(_) = view {
        let mut shades = vec![0; listing.source_lines.iter().copied().max().unwrap_or(0) as usize];
        origins.flatten().for_each(|source| shades[source.line as usize - 1] = colour(source));
        return shades;
    }
    let mut shades: Vec<u8> = origins.map(|origin| origin.map_or(0, colour)).collect();
    for &line in &listing.added_lines {
        shades[line as usize - 1] |= ADDED;
    }
    shades
}

#[derive(Serialize)]
pub struct Underline<'a> {
    range: Range,
    severity: Level,
    message: &'a str,
}

/// A finding is underlined where it is, and its related places as notes.
pub fn underlines<'a>(view: View, findings: impl Iterator<Item = &'a Finding>) -> Vec<Underline<'a>> {
    let places = findings.flat_map(|finding| {
        let related = finding.labels.iter().map(|label| (label.location, Level::Note, &label.message));
        [(finding.location, finding.severity, &finding.message)].into_iter().chain(related)
    });
    places
        .filter(|(location, ..)| location.view == view)
        .map(|(location, severity, message)| Underline { range: location.range, severity, message })
        .collect()
}
