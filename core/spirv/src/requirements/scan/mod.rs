//! What each instruction needs: first what the grammar states, then what only the prose does.

use super::Environment;
use super::needs::{Cause, Needs};
use crate::grammar::{self, Category, Class, OperandKind};
use crate::module::Shape;
use crate::spv::{Capability, MemoryModel, Op};
use crate::{Draft, Id, Inst, Version};

/// Flags for the scalar types that a type holds, not counting those behind pointers.
const HOLDS_8_BITS: u8 = 1;
const HOLDS_16_BITS: u8 = 2;
const HOLDS_HALF: u8 = 4;
const HOLDS_BFLOAT: u8 = 8;

/// `need!(scan, inst, "what it is", A | B)` records that `inst` needs capability A or B.
macro_rules! need {
    ($scan:expr, $inst:expr, $what:expr, $($capability:ident)|+) => {
        $scan.needs.any_of(&[$(crate::spv::Capability::$capability as u32),+], Cause::new($what, $inst.origin()))
    };
}

mod operations;
mod types;

pub(super) struct Scan {
    is_kernel: bool,
    has_vulkan_memory_model: bool,
    /// The `HOLDS_` flags of each type, as far as the last that has any.
    holds: Vec<u8>,
    /// Whether the type of any result may bring a need.
    looks_at_values: bool,
    /// For the commoner opcodes: it was seen, and plain operands add nothing to its needs.
    is_settled: [bool; 256],
    pub needs: Needs,
}

impl Scan {
    pub fn new(draft: &Draft, environment: Environment) -> Self {
        let mut scan = Self {
            is_kernel: environment == Environment::Kernel,
            has_vulkan_memory_model: draft.memory_model == MemoryModel::Vulkan,
            holds: Vec::new(),
            looks_at_values: environment != Environment::Kernel,
            is_settled: [false; _],
            needs: Needs::default(),
        };
        scan.modes(draft);
        scan
    }

    fn modes(&mut self, draft: &Draft) {
        let origin = draft.model_origin;
        self.needs.enumerant(OperandKind::AddressingModel, draft.addressing_model as u32, origin);
        self.needs.enumerant(OperandKind::MemoryModel, draft.memory_model as u32, origin);
        for entry in &draft.entry_points {
            self.needs.enumerant(OperandKind::ExecutionModel, entry.model as u32, entry.origin);
        }
        if draft.entry_points.is_empty() {
            self.needs
                .any_of(&[Capability::Linkage as u32], Cause::new("a module without entry points", origin));
        }
    }

    /// Whether [`Self::visit`] would find nothing new.
    #[inline(always)]
    pub fn ignores(&self, inst: Inst<'_>) -> bool {
        inst.shape != Shape::Mixed && self.is_settled.get(usize::from(inst.info().opcode)) == Some(&true)
    }

    /// Takes a module's instructions in order.
    pub fn visit(&mut self, inst: Inst<'_>) {
        let (info, is_plain) = (inst.info(), inst.shape != Shape::Mixed);
        self.needs.grammar(info.requirements(), || Cause::new(info.name(), inst.origin()));
        if !is_plain {
            self.operands(inst);
        }
        if self.looks_at_values {
            self.result(inst);
        }
        match info.class {
            Class::TypeDeclaration => self.type_declaration(inst),
            Class::Atomic | Class::Barrier => self.atomic_or_barrier(inst),
            Class::Image => self.image_access(inst),
            Class::NonUniform => self.non_uniform(inst),
            Class::Extension if !is_plain => self.extended(inst),
            _ if let Some(rule) = Self::rule_of(info.op) => rule(self, inst),
            _ if self.looks_at_values && info.has_result_type() => {}
            _ => self.is_settled.get_mut(usize::from(info.opcode)).into_iter().for_each(|it| *it = true),
        }
    }

    fn result(&mut self, inst: Inst<'_>) {
        let Some(ty) = inst.result_type() else { return };
        if self.holds(ty) & HOLDS_HALF != 0 {
            need!(self, inst, "a 16-bit floating-point value", Float16);
        }
        if !self.is_kernel {
            self.variable_pointer(inst, ty);
        }
    }

    #[inline(never)]
    fn operands(&mut self, inst: Inst<'_>) {
        for operand in inst.operands() {
            match operand.kind.category() {
                Category::ValueEnum => self.needs.enumerant(operand.kind, operand.word(), inst.origin()),
                Category::BitEnum => grammar::mask_bits(operand.word())
                    .for_each(|bit| self.needs.enumerant(operand.kind, bit, inst.origin())),
                _ => {}
            }
        }
    }

    #[inline]
    fn holds(&self, ty: Id) -> u8 {
        self.holds.get(ty.index()).copied().unwrap_or(0)
    }

    fn since(&mut self, version: Version, what: &'static str, inst: Inst<'_>) {
        self.needs.feature(Some(version), None, Cause::new(what, inst.origin()));
    }
}

/// Whether `ty` is declared with `op` in the module of `user`.
fn is_type(user: Inst<'_>, ty: Option<Id>, op: Op) -> bool {
    ty.and_then(|ty| user.module().def(ty)).is_some_and(|ty| ty.op() == op)
}
