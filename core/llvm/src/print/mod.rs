//! The IR as text.

mod names;
mod types;

use crate::ir::{Flags, Module, Name, TypeId};

/// A type for a message, cut short if it is very long.
pub fn type_to_string(module: &Module, ty: TypeId) -> String {
    const LONGEST: usize = 200;
    let mut text = types::TypeWriter::bounded(module, ty, LONGEST);
    if text.len() > LONGEST {
        text.truncate(text.floor_char_boundary(LONGEST));
        text.push_str("...");
    }
    text
}

pub(crate) fn is_type_longer_than(module: &Module, ty: TypeId, length: usize) -> bool {
    types::TypeWriter::bounded(module, ty, length).len() > length
}

/// A name as the text spells it, such as `%4` or `@"a b"`.
pub fn name_to_string(module: &Module, sigil: char, name: Name) -> String {
    let mut text = String::from(sigil);
    names::write_name(&mut text, &module.names, name);
    text
}

/// Each flag's keyword, after a space.
pub(crate) fn flag_words(mut flags: Flags) -> String {
    let mut words = String::new();
    for first in [Flags::WEAK, Flags::INBOUNDS, Flags::NUSW, Flags::FAST, Flags::all()] {
        if first == Flags::FAST && !flags.contains(first) {
            continue;
        }
        let names = (flags & first).iter_names().map(|(name, _)| name);
        for name in if first == Flags::FAST { vec!["fast"] } else { names.collect() } {
            words.push(' ');
            words.push_str(&name.to_ascii_lowercase());
        }
        flags -= first;
    }
    words
}
