//! Pairs the ids of two modules: first those that are unmistakable, then what those refer to, and
//! last whatever looks alike.

use rustc_hash::FxHashMap;
use similar::DiffTag;

use super::align::align;
use super::side::{Side, Trait};
use crate::spv::Op;
use crate::{Id, Inst};

/// One to one.
#[derive(Default)]
pub(super) struct Matching {
    new_by_old: FxHashMap<Id, Id>,
    old_by_new: FxHashMap<Id, Id>,
}

impl Matching {
    pub fn new(sides: &[Side<'_>; 2]) -> Self {
        let mut matcher = Matcher { sides, matching: Self::default(), pending: Vec::new() };
        [Trait::Everything, Trait::Name, Trait::Content].into_iter().for_each(|by| matcher.pair_unique(by));
        matcher.follow_pending();
        [Trait::Everything, Trait::Content, Trait::Name].into_iter().for_each(|by| matcher.pair_alike(by));
        matcher.pair_undefined();
        matcher.matching
    }

    pub fn new_of(&self, old: Id) -> Option<Id> {
        self.new_by_old.get(&old).copied()
    }

    pub fn old_of(&self, new: Id) -> Option<Id> {
        self.old_by_new.get(&new).copied()
    }

    /// Returns whether both were still free.
    fn insert(&mut self, old: Id, new: Id) -> bool {
        let are_free = self.new_of(old).is_none() && self.old_of(new).is_none();
        if are_free {
            self.new_by_old.insert(old, new);
            self.old_by_new.insert(new, old);
        }
        are_free
    }
}

/// The ids that `inst` uses.
fn ids(inst: Inst<'_>) -> impl Iterator<Item = Id> {
    inst.result_type().into_iter().chain(inst.operands().filter(|it| it.is_id()).map(|it| it.id()))
}

struct Matcher<'a, 'm> {
    sides: &'a [Side<'m>; 2],
    matching: Matching,
    /// Pairs whose operands or bodies are still to be paired.
    pending: Vec<(Id, Id)>,
}

impl<'m> Matcher<'_, 'm> {
    fn pair(&mut self, old: Id, new: Id) {
        if self.matching.insert(old, new) {
            self.pending.push((old, new));
        }
    }

    /// The unpaired globals and functions of a side by a trait, each list in order.
    fn unpaired(&self, side: usize, by: Trait) -> FxHashMap<usize, Vec<Id>> {
        let paired = [&self.matching.new_by_old, &self.matching.old_by_new][side];
        let mut groups = FxHashMap::<_, Vec<_>>::default();
        for id in self.sides[side].declared_ids().filter(|id| !paired.contains_key(id)) {
            self.sides[side]
                .recognise(id, by)
                .into_iter()
                .for_each(|key| groups.entry(key).or_default().push(id));
        }
        groups
    }

    fn pair_unique(&mut self, by: Trait) {
        let (old_groups, new_groups) = (self.unpaired(0, by), self.unpaired(1, by));
        for old in self.sides[0].declared_ids() {
            if let Some(key) = self.sides[0].recognise(old, by)
                && old_groups.get(&key).is_some_and(|group| *group == [old])
                && let Some(&[new]) = new_groups.get(&key).map(Vec::as_slice)
            {
                self.pair(old, new);
            }
        }
    }

    /// Goes backward, so that users are paired first and settle what they use.
    fn pair_alike(&mut self, by: Trait) {
        let mut new_groups = self.unpaired(1, by);
        for old in self.sides[0].declared_ids().rev() {
            let Some(group) = self.sides[0].recognise(old, by).and_then(|key| new_groups.get_mut(&key))
            else {
                continue;
            };
            while self.matching.new_of(old).is_none()
                && let Some(new) = group.pop()
            {
                self.pair(old, new);
            }
            self.follow_pending();
        }
    }

    /// Nothing is known about an id that is never defined, but its number.
    fn pair_undefined(&mut self) {
        let [old_side, new_side] = self.sides;
        for inst in old_side.module.insts() {
            for id in
                ids(inst).filter(|&id| old_side.module.def(id).is_none() && new_side.module.def(id).is_none())
            {
                self.matching.insert(id, id);
            }
        }
    }

    fn follow_pending(&mut self) {
        let [old_side, new_side] = self.sides;
        while let Some((old, new)) = self.pending.pop() {
            if let (Some(old), Some(new)) = (old_side.functions.get(&old), new_side.functions.get(&new)) {
                self.pair_bodies(old, new);
            } else if let (Some(old), Some(new)) = (old_side.module.def(old), new_side.module.def(new)) {
                self.pair_operands(old, new);
            }
        }
    }

    fn pair_bodies(&mut self, old: &[Inst<'m>], new: &[Inst<'m>]) {
        let [old_shapes, new_shapes] = [(0, old), (1, new)]
            .map(|(side, body)| body.iter().map(|&inst| self.sides[side].shape(inst)).collect::<Vec<_>>());
        let mut counterparts = Vec::new();
        for (tag, in_old, in_new) in align(&old_shapes, &new_shapes).iter().map(similar::DiffOp::as_tag_tuple)
        {
            let pairs = old[in_old].iter().copied().zip(new[in_new].iter().copied());
            counterparts
                .extend(pairs.filter(|&(old, new)| tag == DiffTag::Equal || self.is_edit_of(old, new)));
        }
        for (old, new) in counterparts.iter().filter_map(|(old, new)| old.result_id().zip(new.result_id())) {
            // An invalid module may give a function's id to a local too.
            if self.matching.insert(old, new) && self.sides[0].functions.contains_key(&old) {
                self.pending.push((old, new));
            }
        }
        counterparts.into_iter().for_each(|(old, new)| self.pair_operands(old, new));
    }

    /// A changed instruction keeps its id, or every use of it would look changed too.
    fn is_edit_of(&self, old: Inst<'m>, new: Inst<'m>) -> bool {
        old.op() == new.op()
            || old.result_type().zip(new.result_type()).is_some_and(|(old, new)| self.are_alike(old, new))
    }

    fn are_alike(&self, old: Id, new: Id) -> bool {
        self.sides[0].recognise(old, Trait::Content) == self.sides[1].recognise(new, Trait::Content)
    }

    /// A constant or a type is what it holds, but a variable or a function stays itself when it changes.
    fn pair_operands(&mut self, old: Inst<'m>, new: Inst<'m>) {
        for (old_id, new_id) in ids(old).zip(ids(new)) {
            if self.matching.new_of(old_id).is_some() {
                continue;
            }
            let op = old.module().def(old_id).map(Inst::op);
            if op == new.module().def(new_id).map(Inst::op)
                && (matches!(op, Some(Op::Function | Op::Variable)) || self.are_alike(old_id, new_id))
            {
                self.pair(old_id, new_id);
            }
        }
    }
}
