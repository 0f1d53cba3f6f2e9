//! The decorations of each id and member, with groups applied.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::grammar::{Class, OperandKind};
use crate::spv::{Decoration, Op};
use crate::{Id, Inst, InstIndex, Module};

/// One decoration on one target.
#[derive(Clone, Copy)]
pub struct Applied<'m> {
    pub target: Id,
    pub member: Option<u32>,
    pub number: u32,
    pub parameters: &'m [u32],
    pub at: InstIndex,
}

impl Applied<'_> {
    pub fn kind(&self) -> Option<Decoration> {
        Decoration::from_u32(self.number)
    }

    pub fn is(&self, kind: Decoration) -> bool {
        self.number == kind as u32
    }

    pub fn name(&self) -> &'static str {
        OperandKind::Decoration.enumerant_name(self.number)
    }

    /// The first parameter, or 0.
    pub fn value(&self) -> u32 {
        self.parameters.first().copied().unwrap_or(0)
    }

    pub fn key(&self) -> (Id, Option<u32>, u32) {
        (self.target, self.member, self.number)
    }
}

#[derive(Default)]
pub struct Decorations<'m> {
    /// Sorted by key, once finished.
    applied: Vec<Applied<'m>>,
    group_uses: Vec<Inst<'m>>,
    /// Each structure with the decorations that any of its members has.
    on_members: FxHashSet<(Id, u32)>,
}

impl<'m> Decorations<'m> {
    pub fn new(module: &'m Module) -> Self {
        let mut decorations = Self::default();
        let annotations = module.globals().filter(|inst| inst.info().class == Class::Annotation);
        annotations
            .filter(|inst| inst.op() != Op::DecorationGroup)
            .for_each(|inst| decorations.declare(inst));
        decorations.finish();
        decorations
    }

    #[inline(always)]
    pub(crate) fn declare(&mut self, inst: Inst<'m>) {
        let (member, rest) = match inst.op() {
            Op::Decorate | Op::DecorateId | Op::DecorateString => (None, &inst.args()[1..]),
            Op::MemberDecorate | Op::MemberDecorateString | Op::MemberDecorateIdEXT => {
                (Some(inst.arg(1)), &inst.args()[2..])
            }
            _ => return self.group_uses.push(inst),
        };
        let (target, at) = (inst.id_arg(0), inst.index());
        self.applied.push(Applied { target, member, number: rest[0], parameters: &rest[1..], at });
    }

    pub(crate) fn finish(&mut self) {
        self.applied.sort_by_key(Applied::key);
        let mut inherited = Vec::new();
        let mut groups = FxHashMap::default();
        for inst in &self.group_uses {
            let group = groups.entry(inst.arg(0)).or_insert_with(|| distinct(self.all_of(inst.id_arg(0))));
            let words_per_target = if inst.op() == Op::GroupMemberDecorate { 2 } else { 1 };
            for words in inst.args()[1..].chunks(words_per_target) {
                let (target, member) = (Id(words[0]), words.get(1).copied());
                inherited.extend(group.iter().map(|&it| Applied { target, member, at: inst.index(), ..it }));
            }
        }
        if !inherited.is_empty() {
            self.applied.append(&mut inherited);
            self.applied.sort_by_key(Applied::key);
        }
        self.on_members
            .extend(self.applied.iter().filter(|it| it.member.is_some()).map(|it| (it.target, it.number)));
    }

    pub fn all(&self) -> &[Applied<'m>] {
        &self.applied
    }

    /// Those of `target` itself, and then those of its members.
    pub fn all_of(&self, target: Id) -> &[Applied<'m>] {
        let rest = &self.applied[self.applied.partition_point(|it| it.target < target)..];
        &rest[..rest.partition_point(|it| it.target == target)]
    }

    pub fn find(&self, target: Id, member: Option<u32>, kind: Decoration) -> Option<&Applied<'m>> {
        let key = (target, member, kind as u32);
        self.applied.get(self.applied.partition_point(|it| it.key() < key)).filter(|it| it.key() == key)
    }

    pub fn value(&self, target: Id, member: Option<u32>, kind: Decoration) -> Option<u32> {
        self.find(target, member, kind).map(Applied::value)
    }

    pub fn has(&self, target: Id, kind: Decoration) -> bool {
        self.find(target, None, kind).is_some()
    }

    /// Whether `target` has the decoration with this last parameter.
    pub fn has_with(&self, target: Id, kind: Decoration, parameter: u32) -> bool {
        let mut own = self.all_of(target).iter().take_while(|it| it.member.is_none());
        own.any(|it| it.is(kind) && it.parameters.last() == Some(&parameter))
    }

    /// Whether `target` or one of its members has the decoration.
    pub fn has_anywhere(&self, target: Id, kind: Decoration) -> bool {
        self.on_members.contains(&(target, kind as u32)) || self.has(target, kind)
    }

    pub fn is_block(&self, target: Id) -> bool {
        self.has(target, Decoration::Block) || self.has(target, Decoration::BufferBlock)
    }
}

/// One of each kind and of each parameter attribute, which bounds what a target inherits from a group.
fn distinct<'m>(group: &[Applied<'m>]) -> Vec<Applied<'m>> {
    let kind = |it: &Applied<'_>| (it.number, it.is(Decoration::FuncParamAttr).then(|| it.value()));
    let mut seen = FxHashSet::default();
    group.iter().copied().filter(|it| seen.insert(kind(it))).collect()
}
