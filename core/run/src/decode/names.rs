//! What messages and signatures call an id.

use rustc_hash::FxHashMap;
use spvlab_spirv::spv::{Decoration, Op};
use spvlab_spirv::{Id, LiteralString, Module};

use super::Decoder;

pub type GivenNames<'m> = FxHashMap<Id, LiteralString<'m>>;

pub fn given_names(module: &Module) -> GivenNames<'_> {
    let names = module.globals().filter(|inst| inst.op() == Op::Name);
    names.map(|inst| (inst.id_arg(0), inst.string_arg(1))).collect()
}

impl Decoder<'_> {
    /// Its `OpName`, or else its linkage name.
    pub fn given_name(&self, id: Id) -> Option<String> {
        let linkage = self.decorations.find(id, None, Decoration::LinkageAttributes);
        let linked = linkage.map(|linkage| LiteralString::at_start_of(linkage.parameters));
        Some(self.names.get(&id).copied().or(linked)?.to_string()).filter(|name| !name.is_empty())
    }

    /// Its name in backquotes, or else its number.
    pub fn quoted(&self, id: Id) -> String {
        self.given_name(id).map_or_else(|| id.to_string(), |name| format!("`{}`", name.escape_debug()))
    }
}
