//! Names and decorations, by the id that they are about.

use rustc_hash::FxHashMap;
use spvlab_spirv::spv::{Decoration, Op};
use spvlab_spirv::{Id, LiteralString, Module};

/// An id, or one member of it.
type Target = (Id, Option<u32>);

#[derive(Default)]
pub struct Annotations<'m> {
    names: FxHashMap<Id, LiteralString<'m>>,
    /// Each entry is a decoration followed by its operands.
    decorations: FxHashMap<Target, Vec<&'m [u32]>>,
}

impl<'m> Annotations<'m> {
    pub fn new(module: &'m Module) -> Self {
        let mut this = Self::default();
        for inst in module.globals() {
            let args = inst.args();
            match inst.op() {
                Op::Name => drop(this.names.insert(inst.id_arg(0), inst.string_arg(1))),
                Op::Decorate => this.decorations.entry((Id(args[0]), None)).or_default().push(&args[1..]),
                Op::MemberDecorate => {
                    this.decorations.entry((Id(args[0]), Some(args[1]))).or_default().push(&args[2..]);
                }
                Op::GroupDecorate => {
                    args[1..].iter().for_each(|&id| this.apply_group(args[0], (Id(id), None)))
                }
                Op::GroupMemberDecorate => {
                    for &[id, member] in args[1..].as_chunks().0 {
                        this.apply_group(args[0], (Id(id), Some(member)));
                    }
                }
                _ => {}
            }
        }
        this
    }

    fn apply_group(&mut self, group: u32, target: Target) {
        let decorations = self.decorations.get(&(Id(group), None)).cloned().unwrap_or_default();
        let known = self.decorations.entry(target).or_default();
        for decoration in decorations {
            if !known.contains(&decoration) {
                known.push(decoration);
            }
        }
    }

    fn all(&self, target: Target, decoration: Decoration) -> impl Iterator<Item = &'m [u32]> {
        let entries = self.decorations.get(&target).into_iter().flatten();
        entries.filter(move |words| words[0] == decoration as u32).map(|words| &words[1..])
    }

    pub fn has(&self, id: Id, decoration: Decoration) -> bool {
        self.all((id, None), decoration).next().is_some()
    }

    /// Whether the id has the decoration with this last operand.
    pub fn has_with(&self, id: Id, decoration: Decoration, operand: u32) -> bool {
        self.all((id, None), decoration).any(|operands| operands.last() == Some(&operand))
    }

    /// The decoration's first operand.
    pub fn value(&self, id: Id, decoration: Decoration) -> Option<u32> {
        self.all((id, None), decoration).next()?.first().copied()
    }

    /// The operands of a member's decoration.
    pub fn of_member(&self, id: Id, member: u32, decoration: Decoration) -> Option<&'m [u32]> {
        self.all((id, Some(member)), decoration).next()
    }

    pub fn given_name(&self, id: Id) -> Option<String> {
        let linked =
            || self.all((id, None), Decoration::LinkageAttributes).next().map(LiteralString::at_start_of);
        self.names
            .get(&id)
            .copied()
            .or_else(linked)
            .map(|name| name.to_string())
            .filter(|name| !name.is_empty())
    }

    /// Its name in backquotes, or else its number.
    pub fn quoted(&self, id: Id) -> String {
        self.given_name(id).map_or_else(|| id.to_string(), |name| format!("`{}`", name.escape_debug()))
    }
}
