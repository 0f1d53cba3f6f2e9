//! One instruction under examination, with the questions that rules ask about it.

use std::fmt;
use std::ops::Deref;

use super::facts::{Facts, Function, Scalars, Stages, Type};
use super::report::{Check, Cite, enumerant_alternatives, fail, instruction_name, section};
use crate::grammar::OperandKind;
use crate::spv::{Capability, Op, StorageClass};
use crate::{Id, Inst, InstIndex};

/// Every message starts with the instruction's name, so a rule's text continues from there.
#[derive(Clone, Copy)]
pub(super) struct Site<'v> {
    pub facts: &'v Facts<'v>,
    pub inst: Inst<'v>,
    /// For `OpSpecConstantOp`, once unwrapped, the operation that it holds.
    pub op: Op,
    /// The operation's own operands, which for an extended instruction follow its number.
    pub args: &'v [u32],
    pub result: &'v Type<'v>,
    pub function: Option<&'v Function>,
}

impl<'v> Deref for Site<'v> {
    type Target = Facts<'v>;

    #[inline]
    fn deref(&self) -> &Facts<'v> {
        self.facts
    }
}

impl<'v> Facts<'v> {
    /// The definition of an id that has one.
    #[inline]
    pub fn site_of(&'v self, id: Id) -> Site<'v> {
        self.site(self.place(id), None)
    }

    pub fn site(&'v self, index: InstIndex, function: Option<&'v Function>) -> Site<'v> {
        self.view(self.module.inst(index), function)
    }

    #[inline(always)]
    pub fn view(&'v self, inst: Inst<'v>, function: Option<&'v Function>) -> Site<'v> {
        let result = inst.result_type().map_or(&Type::NONE, |ty| self.ty(ty));
        Site { facts: self, inst, op: inst.op(), args: inst.args(), result, function }
    }
}

impl<'v> Site<'v> {
    /// The id 0, which nothing defines, if the operand is absent.
    #[inline]
    pub fn id(&self, operand: usize) -> Id {
        Id(self.args.get(operand).copied().unwrap_or(0))
    }

    #[inline]
    pub fn result_id(&self) -> Id {
        self.inst.result_id().unwrap_or_default()
    }

    /// The type of an operand that is a value.
    #[inline]
    pub fn type_at(&self, operand: usize) -> &'v Type<'v> {
        self.facts.type_of(self.id(operand))
    }

    /// Whether an operand is a constant of a signed type, and below zero.
    pub fn is_negative(&self, operand: usize) -> bool {
        let ty = self.type_at(operand);
        let sign =
            self.module.constant_int(self.id(operand)).map(|bits| bits >> (ty.width.clamp(1, 64) - 1) & 1);
        ty.scalar == Scalars::SIGNED && sign == Some(1)
    }

    /// The operands from `first` on, as those of `op`.
    pub fn unwrapped(&self, op: Op, first: usize) -> Self {
        Self { op, args: &self.args[first..], ..*self }
    }

    /// The stages from whose entry points this instruction is reached.
    pub fn stages(&self) -> Stages {
        self.function.map_or(Stages::NONE, |function| function.stages)
    }

    #[cold]
    pub fn fail<T>(&self, problem: fmt::Arguments<'_>) -> Check<T> {
        fail(self.inst.index(), format_args!("{} {problem}", instruction_name(self.inst)))
    }

    #[inline]
    pub fn require(&self, holds: bool, problem: &str) -> Check {
        if holds { Ok(()) } else { self.refuse(problem) }
    }

    #[cold]
    pub fn refuse<T>(&self, problem: &str) -> Check<T> {
        self.fail(format_args!("{problem}"))
    }

    /// Requires something of an operand's type. `wanted` follows "to be".
    #[inline]
    pub fn require_operand(&self, operand: usize, holds: bool, wanted: &str) -> Check {
        if holds { Ok(()) } else { self.wrong_operand(operand, wanted) }
    }

    #[inline]
    pub fn require_result(&self, holds: bool, wanted: &str) -> Check {
        if holds { Ok(()) } else { self.wrong_result(wanted) }
    }

    /// Requires something of the instruction that defines an operand.
    #[inline]
    pub fn require_definition(&self, operand: usize, holds: bool, wanted: &str) -> Check {
        if holds { Ok(()) } else { self.wrong_definition(operand, wanted) }
    }

    #[inline]
    pub fn require_type(&self, operand: usize, wanted: Id) -> Check {
        let actual = self.type_at(operand).id;
        if actual == wanted { Ok(()) } else { self.wrong_type(operand, wanted) }
    }

    #[inline]
    pub fn require_result_type(&self, wanted: Id) -> Check {
        if self.result.id == wanted { Ok(()) } else { self.wrong_result_type(wanted) }
    }

    /// The type of an operand that must be a pointer.
    #[inline]
    pub fn pointer_at(&self, operand: usize) -> Check<&'v Type<'v>> {
        let pointer = self.type_at(operand);
        self.require_operand(operand, pointer.is_pointer(), "a pointer").map(|()| pointer)
    }

    /// An operand that must itself be a type.
    pub fn named_type(&self, operand: usize) -> Check<&'v Type<'v>> {
        let ty = self.facts.ty(self.id(operand));
        self.require_definition(operand, ty.exists(), "a type").map(|()| ty)
    }

    pub fn require_storage(&self, operand: usize, allowed: &[StorageClass]) -> Check {
        if self.pointer_at(operand)?.points_into(allowed) {
            return Ok(());
        }
        let classes = allowed.iter().map(|&class| class as u32);
        let wanted = format!("a pointer into {}", enumerant_alternatives(OperandKind::StorageClass, classes));
        self.wrong_operand(operand, &wanted)
    }

    pub fn require_constant(&self, operand: usize) -> Check {
        self.require_definition(operand, self.is_constant(self.id(operand)), "a constant")
    }

    /// Any one of `capabilities` will do. `purpose` ends the sentence.
    pub fn require_capability(&self, capabilities: &[Capability], purpose: &str) -> Check {
        if self.has_any(capabilities) {
            return Ok(());
        }
        let names = enumerant_alternatives(OperandKind::Capability, capabilities.iter().map(|&it| it as u32));
        let check = self.fail(format_args!("needs the capability {names} {purpose}"));
        if self.is_first_mention(format!("the capability {names}")) { check } else { Ok(()) }
    }

    /// `purpose` says what about the instruction is limited, and may be empty.
    pub fn require_stages(&self, allowed: Stages, purpose: &str) -> Check {
        let Some(entry) = self.entry_point_among(self.stages().without(allowed)) else { return Ok(()) };
        let model = OperandKind::ExecutionModel.enumerant_name(entry.model);
        self.fail(format_args!("{purpose}cannot be reached from a {model} entry point"))
            .label(entry.inst.index(), "an entry point of that kind is declared here")
    }

    /// One of the specification's universal limits.
    #[inline]
    pub fn require_at_most(&self, count: usize, limit: usize, things: &str) -> Check {
        if count <= limit {
            return Ok(());
        }
        self.fail(format_args!("has {count} {things}, but the limit is {limit}")).section(section::LIMITS)
    }

    pub fn require_count(&self, actual: usize, wanted: u64, things: &str) -> Check {
        if actual as u64 == wanted {
            return Ok(());
        }
        self.fail(format_args!("has {actual} {things}, but needs {wanted}"))
    }

    /// The specification's name for an operand.
    #[cold]
    pub fn operand_name(&self, operand: usize) -> &'static str {
        let at = self.inst.args().len() - self.args.len() + operand;
        match self.inst.operands().find(|found| found.at == at).map(|found| found.info.name()) {
            None | Some("IdRef") => "operand",
            Some(list) if list.contains(',') => list.split([' ', ',']).next().unwrap_or(list),
            Some(name) => name,
        }
    }

    #[cold]
    fn mismatch<T>(&self, operand: usize, wanted: &str, actual: &str) -> Check<T> {
        let (role, id) = (self.operand_name(operand), self.id(operand));
        self.fail(format_args!("needs its {role} to be {wanted}, but {} is {actual}", self.name(id)))
            .see(self, id)
    }

    #[cold]
    pub fn wrong_operand<T>(&self, operand: usize, wanted: &str) -> Check<T> {
        match self.type_at(operand) {
            actual if actual.exists() => self.mismatch(operand, wanted, &self.spell(actual.id)),
            _ => self.wrong_definition(operand, wanted),
        }
    }

    #[cold]
    pub fn wrong_definition<T>(&self, operand: usize, wanted: &str) -> Check<T> {
        self.mismatch(operand, wanted, &self.describe(self.id(operand)))
    }

    #[cold]
    fn wrong_type(&self, operand: usize, wanted: Id) -> Check {
        match self.type_at(operand) {
            actual if actual.exists() => {
                let [wanted, actual] = self.contrast(wanted, actual.id);
                self.mismatch(operand, &wanted, &actual)
            }
            _ => self.wrong_definition(operand, &self.spell(wanted)),
        }
    }

    #[cold]
    fn result_mismatch<T>(&self, wanted: &str, actual: &str) -> Check<T> {
        self.fail(format_args!("needs its Result Type to be {wanted}, but it is {actual}"))
            .see(self, self.result.id)
    }

    #[cold]
    pub fn wrong_result<T>(&self, wanted: &str) -> Check<T> {
        self.result_mismatch(wanted, &self.spell(self.result.id))
    }

    #[cold]
    fn wrong_result_type(&self, wanted: Id) -> Check {
        let [wanted, actual] = self.contrast(wanted, self.result.id);
        self.result_mismatch(&wanted, &actual)
    }
}
