//! The IR as text.

mod attributes;
mod constants;
mod globals;
mod instructions;
mod metadata;
mod names;
mod numbering;
mod types;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use self::numbering::{Label, Locals};
use crate::ir::{AttributeSetId, Flags, GlobalId, MetadataId, Module, Name, SecondaryMap, Symbol, TypeId};

/// Appends formatted text to a printer's output.
macro_rules! put {
    ($printer:expr, $($format:tt)*) => {
        _ = std::fmt::Write::write_fmt(&mut $printer.out, format_args!($($format)*))
    };
}
use put;

/// The module as LLVM 22 reads it.
///
/// Passes may have edited it: unnamed values are numbered afresh, names that clash get a suffix,
/// and what was removed is left out. A module that would not verify still prints.
pub fn module(module: &Module) -> String {
    let mut printer = Printer {
        out: String::new(),
        module,
        structs: numbering::structs(module),
        globals: numbering::globals(module),
        locals: Locals::default(),
        groups: IndexSet::default(),
        nodes: IndexSet::default(),
    };
    printer.whole();
    printer.out
}

struct Printer<'a> {
    out: String,
    module: &'a Module,
    structs: FxHashMap<TypeId, String>,
    globals: SecondaryMap<GlobalId, Label>,
    locals: Locals,
    /// What has been referred to so far, numbered in that order.
    groups: IndexSet<AttributeSetId, FxBuildHasher>,
    nodes: IndexSet<MetadataId, FxBuildHasher>,
}

impl Printer<'_> {
    fn text(&mut self, text: &str) {
        self.out.push_str(text);
    }

    /// A keyword and a space, if there is one.
    fn word(&mut self, word: Option<&str>) {
        self.out.extend(word.into_iter().flat_map(|word| [word, " "]));
    }

    fn string(&mut self, text: Symbol) {
        names::write_string(&mut self.out, &self.module.names[text]);
    }

    fn type_writer(&mut self) -> types::TypeWriter<'_> {
        types::TypeWriter {
            out: &mut self.out,
            module: self.module,
            renamed: &self.structs,
            limit: usize::MAX,
        }
    }

    fn ty(&mut self, ty: TypeId) {
        self.type_writer().write(ty);
    }

    fn label(&mut self, sigil: &str, label: Label) {
        self.text(sigil);
        label.write(&mut self.out, &self.module.names);
    }

    fn commas<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T)) {
        for (position, item) in items.into_iter().enumerate() {
            self.text(if position > 0 { ", " } else { "" });
            write(self, item);
        }
    }

    /// Leaves one empty line after what has been written.
    fn paragraph(&mut self) {
        if !self.out.is_empty() && !self.out.ends_with("\n\n") {
            self.text("\n");
        }
    }
}

/// Bytes of a type or name in a message.
const LONGEST_QUOTED: usize = 200;

fn shorten(mut text: String) -> String {
    if text.len() > LONGEST_QUOTED {
        text.truncate(text.floor_char_boundary(LONGEST_QUOTED));
        text.push_str("...");
    }
    text
}

/// A type for a message, cut short if it is very long.
pub fn type_to_string(module: &Module, ty: TypeId) -> String {
    shorten(types::TypeWriter::bounded(module, ty, LONGEST_QUOTED))
}

pub(crate) fn is_type_longer_than(module: &Module, ty: TypeId, length: usize) -> bool {
    types::TypeWriter::bounded(module, ty, length).len() > length
}

/// A name for a message, such as `%4` or `@"a b"`, cut short if it is very long.
pub fn name_to_string(module: &Module, sigil: char, name: Name) -> String {
    let mut text = String::from(sigil);
    names::write_name(&mut text, &module.names, name);
    shorten(text)
}

/// Each flag's keyword, after a space.
pub(crate) fn flag_words(flags: Flags) -> String {
    let fast = if flags.contains(Flags::FAST) { Flags::FAST } else { Flags::empty() };
    let first = flags & (Flags::WEAK | Flags::INBOUNDS | Flags::NUSW);
    let names = first.iter_names().chain((flags - first - fast).iter_names()).map(|(name, _)| name);
    let mut words: String =
        names.chain((!fast.is_empty()).then_some("fast")).flat_map(|name| [" ", name]).collect();
    words.make_ascii_lowercase();
    words
}
