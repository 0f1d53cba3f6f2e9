//! Builds the atomic operations that SPIR-V lacks out of compare-exchange loops. An 8- or 16-bit
//! operation works on the 32-bit word around its bytes.

use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::IntPredicate::{Eq, Uge, Ugt};
use spvlab_llvm::ir::{
    Access, Align, BinaryOp, Body, CastOp, ConstKind, Flags, InstId, Module, Opcode, Ordering, RmwOp, Type,
    TypeId, Value,
};

use super::{Builder, Needs, Rewrite, Step, Survey, constants, rewrite};
use crate::Target;
use crate::queries::initialiser;
use crate::queries::{base_pointer, covering_ordering};

pub const PASS: Step = Step::Surveyed("atomics", run);

pub const REASON: &str = "part of an atomic operation that SPIR-V has no instruction for";

fn run(module: &mut Module, survey: &mut Survey) -> Result<bool, Diagnostic> {
    let functions = survey.functions_with(module, Needs::ATOMICS);
    rewrite(module, survey.target, &functions, REASON, &mut expand_if_missing)
}

pub fn expand_if_missing(builder: &mut Builder, inst: InstId) -> Result<Rewrite, Diagnostic> {
    missing(builder.module, builder.target, builder.body, inst)
        .map_or(Ok(Rewrite::Keep), |atomic| expand(builder, inst, atomic))
}

#[derive(Clone, Copy)]
pub struct Atomic {
    pub pointer: Value,
    /// The type of what is in memory.
    ty: TypeId,
    access: Access,
}

pub fn is_missing(module: &Module, target: &Target, body: &Body, inst: InstId) -> bool {
    missing(module, target, body, inst).is_some()
}

impl Atomic {
    #[inline]
    pub fn of(module: &Module, body: &Body, inst: InstId) -> Option<Self> {
        let (access, pointer, data) = match body[inst].op {
            Opcode::Load(access @ Access { ordering: Some(_), .. }) => (access, 0, Value::Inst(inst)),
            Opcode::Store(access @ Access { ordering: Some(_), .. }) => (access, 1, body.operands(inst)[0]),
            Opcode::CmpXchg { access, .. } | Opcode::AtomicRmw { access, .. } => {
                (access, 0, body.operands(inst)[1])
            }
            _ => return None,
        };
        Some(Self {
            pointer: body.operands(inst)[pointer],
            ty: body.type_of(data, &module.constants),
            access,
        })
    }
}

fn missing(module: &Module, target: &Target, body: &Body, inst: InstId) -> Option<Atomic> {
    Atomic::of(module, body, inst).filter(|atomic| !has_instruction(module, target, body[inst].op, atomic.ty))
}

fn has_instruction(module: &Module, target: &Target, op: Opcode, ty: TypeId) -> bool {
    use RmwOp::{Add, And, FAdd, FMax, FMin, FSub, Max, Min, Or, Sub, UMax, UMin, Xchg, Xor};
    let op = if let Opcode::AtomicRmw { op, .. } = op { op } else { Xchg };
    if let Type::Vector { element, len, .. } = module.types[ty] {
        return matches!((element, len, op), (TypeId::HALF, 2 | 4, FAdd | FSub | FMin | FMax))
            && target.allows("SPV_NV_shader_atomic_fp16_vector");
    }
    match (op, ty) {
        (Xchg, TypeId::FLOAT | TypeId::DOUBLE) => true,
        (Xchg, _) if module.types.is_pointer(ty) => true,
        (Xchg | Add | Sub | And | Or | Xor | Min | Max | UMin | UMax, TypeId::I32 | TypeId::I64) => true,
        _ => has_float_instruction(target, op, ty),
    }
}

pub fn has_float_instruction(target: &Target, op: RmwOp, ty: TypeId) -> bool {
    use RmwOp::{FAdd, FMax, FMin, FSub};
    match (op, ty) {
        (FAdd | FSub, TypeId::FLOAT | TypeId::DOUBLE) => target.allows("SPV_EXT_shader_atomic_float_add"),
        (FAdd | FSub, TypeId::HALF) => target.allows("SPV_EXT_shader_atomic_float16_add"),
        (FMin | FMax, TypeId::HALF | TypeId::FLOAT | TypeId::DOUBLE) => {
            target.allows("SPV_EXT_shader_atomic_float_min_max")
        }
        _ => false,
    }
}

/// The word that atomic instructions work on, and where the value lies in it.
struct Word {
    pointer: Value,
    ty: TypeId,
    access: Access,
    flags: Flags,
    value_type: TypeId,
    value_bits: u32,
    shift: Value,
}

impl Word {
    fn around(builder: &mut Builder, atomic: Atomic, flags: Flags) -> Result<Self, Diagnostic> {
        let value_bits = builder.target.layout.bits(&builder.module.types, atomic.ty);
        if value_bits > 64 {
            return Err(builder.error("an atomic operation on more than 64 bits has no translation"));
        }
        let (ty, align) = if value_bits > 32 { (TypeId::I64, Align(3)) } else { (TypeId::I32, Align(2)) };
        let (mut pointer, mut shift) = (atomic.pointer, builder.int(ty, 0));
        if value_bits < 32 && !builder.target.is_vulkan() {
            pad_to_words(builder, pointer);
        }
        if value_bits < 32 && atomic.access.align < Some(align) {
            let address = builder.cast(CastOp::PtrToInt, pointer, ty);
            let offset = builder.and(address, 3);
            let back = builder.subtract_from(0, offset);
            pointer = builder.element_address(TypeId::I8, pointer, back);
            shift = builder.shl(offset, 3);
        }
        let access = Access { align: Some(align), ..atomic.access };
        Ok(Self { pointer, ty, access, flags, value_type: atomic.ty, value_bits: value_bits as u32, shift })
    }

    fn load(&self, builder: &mut Builder, ordering: Option<Ordering>) -> Value {
        builder.push_flagged(
            Opcode::Load(Access { ordering, ..self.access }),
            self.flags,
            self.ty,
            &[self.pointer],
        )
    }

    fn value_in(&self, builder: &mut Builder, word: Value) -> Value {
        let shifted = builder.lshr(word, self.shift);
        let bits = builder.resize(shifted, self.value_bits, false);
        builder.reinterpret(bits, self.value_type)
    }

    fn with_value(&self, builder: &mut Builder, word: Value, value: Value) -> Value {
        let bits = builder.module.types.int(self.value_bits);
        let bits = builder.reinterpret(value, bits);
        let wide = builder.resize(bits, builder.bits_of(word), false);
        let (field, mask) = (builder.shl(wide, self.shift), builder.mask(self.ty, 0, self.value_bits));
        let mask = builder.shl(mask, self.shift);
        let others = builder.not(mask);
        let kept = builder.and(word, others);
        builder.or(kept, field)
    }

    /// Replaces the value by what `change` makes of it, and gives the old one.
    fn update(&self, builder: &mut Builder, change: &mut dyn FnMut(&mut Builder, Value) -> Value) -> Value {
        let pair = builder.module.types.literal_struct(&[self.ty, TypeId::I1], false);
        let access = Access { ordering: self.access.ordering.max(Some(Ordering::Monotonic)), ..self.access };
        let exchange = Opcode::CmpXchg { access, on_failure: Ordering::Monotonic };
        let first = self.load(builder, Some(Ordering::Monotonic));
        let [word] = builder.repeat_until([first], &mut |builder, [word]| {
            let old = self.value_in(builder, *word);
            let new = change(builder, old);
            let new_word = self.with_value(builder, *word, new);
            let outcome = builder.push_flagged(exchange, self.flags, pair, &[self.pointer, *word, new_word]);
            *word = builder.member(outcome, 0);
            builder.member(outcome, 1)
        });
        self.value_in(builder, word)
    }
}

/// Makes the variable that `pointer` visibly points into end on a whole word.
fn pad_to_words(builder: &mut Builder, pointer: Value) {
    let pointer = base_pointer(builder.body, pointer);
    let (module, layout) = (&mut *builder.module, &builder.target.layout);
    let padded = |module: &mut Module, ty: TypeId| {
        let spare = layout.size(&module.types, ty).wrapping_neg() % 4;
        let padding = module.types.array(TypeId::I8, spare);
        (spare > 0).then(|| (module.types.literal_struct(&[ty, padding], false), module.zero(padding)))
    };
    let aligned = |module: &Module, ty: TypeId, stated: Option<Align>| {
        Some(stated.unwrap_or_else(|| Align::of(layout.align(&module.types, ty))).max(Align(2)))
    };
    if let Value::Inst(inst) = pointer
        && let Opcode::Alloca { allocated, align } = builder.body[inst].op
        && builder.body.operands(inst).is_empty()
    {
        let align = aligned(module, allocated, align);
        let allocated = padded(module, allocated).map_or(allocated, |(ty, _)| ty);
        builder.body[inst].op = Opcode::Alloca { allocated, align };
    } else if let Some(id) = module.as_global(pointer)
        && let Some(old) = initialiser(module, id)
    {
        let (old_type, align) = (module.globals[id].value_type, module.globals[id].align);
        module.globals[id].align = aligned(module, old_type, align);
        if let Some((ty, padding)) = padded(module, old_type) {
            let kind = match &module.constants[old].kind {
                kind @ (ConstKind::Undef | ConstKind::Poison) => kind.clone(),
                _ => ConstKind::Aggregate([old, padding].into()),
            };
            let new = module.constants.intern(ty, kind);
            constants::set_initialiser(module, id, new);
        }
    }
}

fn expand(builder: &mut Builder, inst: InstId, mut atomic: Atomic) -> Result<Rewrite, Diagnostic> {
    let op = builder.body[inst].op;
    // The loop writes even where the comparison fails, so one ordering must serve both outcomes.
    if let Opcode::CmpXchg { access, on_failure } = op {
        atomic.access.ordering = access.ordering.map(|on_success| covering_ordering(on_success, on_failure));
    }
    let word = Word::around(builder, atomic, builder.body[inst].flags & Flags::VOLATILE)?;
    let old = if let Opcode::Load(access) = op {
        let loaded = word.load(builder, access.ordering);
        word.value_in(builder, loaded)
    } else {
        word.update(builder, &mut |builder, old| new_value(builder, inst, old))
    };
    Ok(outcome(builder, inst, old))
}

/// For memory that no other invocation reaches.
pub fn as_plain_accesses(builder: &mut Builder, inst: InstId, atomic: Atomic) -> Rewrite {
    let (align, flags) =
        (atomic.access.align.unwrap_or(Align(0)), builder.body[inst].flags & Flags::VOLATILE);
    let op = builder.body[inst].op;
    let old = match op {
        Opcode::Store(_) => builder.poison(atomic.ty),
        _ => builder.load(atomic.ty, atomic.pointer, align, flags),
    };
    if !matches!(op, Opcode::Load(_)) {
        let new = new_value(builder, inst, old);
        builder.store(new, atomic.pointer, align, flags);
    }
    outcome(builder, inst, old)
}

/// What an atomic instruction that writes leaves in memory.
fn new_value(builder: &mut Builder, inst: InstId, old: Value) -> Value {
    match (builder.body[inst].op, builder.body.operands(inst)) {
        (Opcode::AtomicRmw { op, .. }, &[_, operand]) => apply(builder, op, old, operand),
        (Opcode::CmpXchg { .. }, &[_, expected, new]) => {
            let is_expected = builder.compare(Eq, old, expected);
            builder.select(is_expected, new, old)
        }
        (_, operands) => operands[0],
    }
}

/// The result of an atomic instruction that found `old` in memory.
fn outcome(builder: &mut Builder, inst: InstId, old: Value) -> Rewrite {
    match builder.body[inst].op {
        Opcode::Store(_) => Rewrite::Remove,
        Opcode::CmpXchg { .. } => {
            let succeeded = builder.compare(Eq, old, builder.body.operands(inst)[1]);
            Rewrite::Replace(builder.assemble(builder.body[inst].ty, &[old, succeeded]))
        }
        _ => Rewrite::Replace(old),
    }
}

/// The value that `atomicrmw` leaves in memory.
fn apply(builder: &mut Builder, op: RmwOp, old: Value, operand: Value) -> Value {
    let ty = builder.type_of(old);
    let intrinsic = match op {
        RmwOp::Xchg => return operand,
        RmwOp::Nand => {
            let both = builder.and(old, operand);
            return builder.not(both);
        }
        RmwOp::UIncWrap => {
            let (wraps, next, zero) =
                (builder.compare(Uge, old, operand), builder.add(old, 1), builder.int(ty, 0));
            return builder.select(wraps, zero, next);
        }
        RmwOp::UDecWrap => {
            let (is_zero, is_above) = (builder.compare(Eq, old, 0), builder.compare(Ugt, old, operand));
            let (wraps, previous) = (builder.or(is_zero, is_above), builder.sub(old, 1));
            return builder.select(wraps, operand, previous);
        }
        RmwOp::USubCond => {
            let (fits, difference) = (builder.compare(Uge, old, operand), builder.sub(old, operand));
            return builder.select(fits, difference, old);
        }
        RmwOp::USubSat => "usub.sat",
        RmwOp::Max => "smax",
        RmwOp::Min => "smin",
        RmwOp::FMax => "maxnum",
        RmwOp::FMin => "minnum",
        RmwOp::FMaximum => "maximum",
        RmwOp::FMinimum => "minimum",
        other => other.keyword(),
    };
    match BinaryOp::from_keyword(intrinsic) {
        Some(op) => builder.binary(op, old, operand),
        None => builder.call_named(&format!("llvm.{intrinsic}.{}", builder.mangle(ty)), ty, &[old, operand]),
    }
}
