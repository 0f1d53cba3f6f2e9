//! Finds what a misspelt name was meant to be.

/// Longer names get no suggestion: comparing two takes the product of their lengths.
const MAX_LENGTH: usize = 256;

/// The closest of `known`, if at most a third of `name` must change. Case costs nothing.
pub(crate) fn nearest<'a>(name: &str, known: &mut dyn Iterator<Item = &'a str>) -> Option<&'a str> {
    if name.len() > MAX_LENGTH {
        return None;
    }
    let (name, limit) = (name.to_ascii_lowercase(), name.len().div_ceil(3));
    let plausible = known.filter(|candidate| candidate.len().abs_diff(name.len()) <= limit);
    let scored =
        plausible.map(|candidate| (strsim::osa_distance(&name, &candidate.to_ascii_lowercase()), candidate));
    scored
        .filter(|&(distance, _)| distance <= limit)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}
