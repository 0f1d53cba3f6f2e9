//! Carries ids and origins from the units into the linked module.

use rustc_hash::FxHashMap;
use spvlab_diagnostics::{Origin, Reason, Reasons};

use super::symbols::Bindings;
use super::unit::{Entity, Unit};
use crate::spv::Op;
use crate::{Draft, Id, Inst, Stream};

#[derive(Clone, Copy, Default)]
struct Slot {
    /// 0 until it is needed.
    linked: u32,
    /// Whether this unit's definition is the one that the linked module has.
    is_kept: bool,
}

pub(super) struct Mapper {
    /// By unit and id.
    slots: Vec<Vec<Slot>>,
    /// Further functions and parameters that take over the names and decorations of these.
    pub twins: FxHashMap<Entity, Id>,
    bound: u32,
    reasons: Reasons,
    carried_reasons: FxHashMap<(u16, Reason), Reason>,
}

impl Mapper {
    /// Functions get their ids at once, since anything may name one before it is defined.
    pub fn new(units: &[Unit<'_>], bindings: &Bindings) -> Self {
        let slots = units.iter().map(|unit| vec![Slot::default(); unit.module.id_limit()]).collect();
        let (twins, reasons, carried_reasons) = Default::default();
        let mut mapper = Self { slots, twins, bound: 1, reasons, carried_reasons };
        for unit in units {
            for entity in unit.functions.iter().map(|function| unit.entity(function.id)) {
                let linked = mapper.map(bindings.get(&entity).map_or(entity, |binding| binding.definition));
                mapper.set(entity, linked);
            }
        }
        mapper
    }

    pub fn close(self, draft: &mut Draft) {
        (draft.bound, draft.reasons) = (self.bound, self.reasons);
    }

    #[inline]
    pub fn fresh(&mut self) -> Id {
        self.bound += 1;
        Id(self.bound - 1)
    }

    #[inline]
    fn slot(&self, entity: Entity) -> Slot {
        self.slots[usize::from(entity.unit)].get(entity.id.index()).copied().unwrap_or_default()
    }

    #[inline]
    pub fn get(&self, entity: Entity) -> Option<Id> {
        Some(Id(self.slot(entity).linked)).filter(|id| id.0 != 0)
    }

    #[inline]
    pub fn is_kept(&self, entity: Entity) -> bool {
        self.slot(entity).is_kept
    }

    #[inline]
    pub fn set(&mut self, entity: Entity, linked: Id) {
        if let Some(slot) = self.slots[usize::from(entity.unit)].get_mut(entity.id.index()) {
            slot.linked = linked.0;
        }
    }

    /// The linked id, which is chosen now if it was not yet.
    #[inline]
    pub fn map(&mut self, entity: Entity) -> Id {
        self.get(entity).unwrap_or_else(|| {
            let linked = self.fresh();
            self.set(entity, linked);
            linked
        })
    }

    /// Like `map`, for the result of an instruction that goes into the linked module.
    #[inline]
    pub fn keep(&mut self, entity: Entity) -> Id {
        self.slots[usize::from(entity.unit)][entity.id.index()].is_kept = true;
        self.map(entity)
    }

    #[inline]
    pub fn origin(&mut self, unit: &Unit<'_>, inst: Inst<'_>) -> Origin {
        let reason = inst.origin().reason.map(|reason| {
            let carry = || self.reasons.intern(unit.module.reasons().text(reason).to_owned());
            *self.carried_reasons.entry((unit.number, reason)).or_insert_with(carry)
        });
        Origin { span: unit.span_of(inst), unit: unit.number, reason }
    }

    /// The origin of an instruction that `inst` makes necessary.
    pub fn because(&mut self, unit: &Unit<'_>, inst: Inst<'_>, reason: &'static str) -> Origin {
        self.origin(unit, inst).because(self.reasons.intern(reason))
    }

    /// Appends the operands of `inst` with linked ids, and with 0 for its result.
    #[inline]
    pub fn write_operands(&mut self, unit: &Unit<'_>, inst: Inst<'_>, words: &mut Vec<u32>) {
        if let Some(ty) = inst.result_type() {
            words.push(self.map(unit.entity(ty)).0);
        }
        if inst.info().has_result() {
            words.push(0);
        }
        let start = words.len();
        words.extend_from_slice(inst.args());
        inst.for_each_id(|at, id| words[start + at] = self.map(unit.entity(id)).0);
    }

    #[inline]
    pub fn copy(&mut self, unit: &Unit<'_>, inst: Inst<'_>, out: &mut Stream) {
        self.copy_edited(unit, inst, inst.info().opcode, out, |_| {});
    }

    pub fn copy_as(&mut self, unit: &Unit<'_>, inst: Inst<'_>, op: Op, out: &mut Stream) {
        self.copy_edited(unit, inst, op as u16, out, |_| {});
    }

    /// `edit` gets the linked operands, result type and result included.
    #[inline]
    pub fn copy_edited(
        &mut self,
        unit: &Unit<'_>,
        inst: Inst<'_>,
        opcode: u16,
        out: &mut Stream,
        edit: impl FnOnce(&mut [u32]),
    ) {
        out.push_with(opcode, self.origin(unit, inst), |words| {
            let start = words.len();
            self.write_operands(unit, inst, words);
            if let Some(result) = inst.result_id() {
                words[start + inst.info().result_words() - 1] = self.keep(unit.entity(result)).0;
            }
            edit(&mut words[start..]);
        });
    }
}
