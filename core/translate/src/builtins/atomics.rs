//! The atomic functions of OpenCL C.

use spvlab_spirv::spv::{Op, StorageClass};

use super::lowering::ByType;
use super::synchronisation::Word;
use super::{Call, Lowered};
use crate::emit::{Emitter, Scope, Semantics, SpirvType, Ty, Typed};

impl Emitter<'_> {
    /// An order applies to the kind of memory that the object is in.
    fn atomic_semantics(&mut self, order: Word, object: Typed) -> u32 {
        let memory = match self.class_of(object) {
            _ if matches!(order, Word::Constant(0)) => Semantics::empty(),
            StorageClass::Workgroup => Semantics::WORKGROUP_MEMORY,
            StorageClass::Generic => Semantics::WORKGROUP_MEMORY | Semantics::CROSS_WORKGROUP_MEMORY,
            _ => Semantics::CROSS_WORKGROUP_MEMORY,
        };
        let semantics = self.combine(Op::BitwiseOr, order, Word::Constant(memory.bits()));
        self.word_id(semantics)
    }

    pub(super) fn atomic_call(&mut self, ops: ByType<Op>, ordered: bool, call: &Call<'_>) -> Lowered {
        use Op::{AtomicFlagClear, AtomicFlagTestAndSet, AtomicIDecrement, AtomicIIncrement, AtomicLoad};
        let value_count = match ops[1] {
            AtomicLoad | AtomicIIncrement | AtomicIDecrement | AtomicFlagTestAndSet | AtomicFlagClear => 0,
            Op::AtomicCompareExchange => 2,
            _ => 1,
        };
        let ty = match ops[1] {
            AtomicFlagTestAndSet | AtomicFlagClear => Ty::U32,
            _ if call.result == Ty::VOID => self.argument(call, 1)?.ty,
            _ => call.result,
        };
        let op = if self.is_float(ty) { ops[0] } else { ops[1 + usize::from(call.param(0).unsigned)] };
        let object = self.core_pointer_to(call.argument(0)?, ty);
        let order = if ordered { self.order_argument(call, 1 + value_count)? } else { Word::Constant(0) };
        let is_local = !ordered && self.class_of(object) == StorageClass::Workgroup;
        let scope = self.scope_argument(
            call,
            2 + value_count,
            if is_local { Scope::Workgroup } else { Scope::Device },
        )?;
        let semantics = self.atomic_semantics(order, object);
        let mut operands = vec![object.id, scope, semantics];
        operands.extend((op == Op::AtomicCompareExchange).then_some(semantics));
        // A compare-exchange takes the new value first.
        for position in (1..=value_count).rev() {
            let value = self.argument(call, position)?;
            let mut value = self.resize(value, ty, true);
            if op == Op::AtomicFAddEXT && ops[1] == Op::AtomicISub {
                value = self.inst(Op::FNegate, ty, &[value.id]);
            }
            operands.push(value.id);
        }
        Ok(match op {
            Op::AtomicStore | AtomicFlagClear => self.effect(op, &operands),
            AtomicFlagTestAndSet => {
                let was_set = self.inst(op, Ty::BOOL, &operands);
                self.truth_value(was_set, call.result)
            }
            _ => self.inst(op, ty, &operands),
        })
    }

    pub(super) fn atomic_init(&mut self, call: &Call<'_>) -> Lowered {
        let value = self.argument(call, 1)?;
        let object = self.core_pointer_to(call.argument(0)?, value.ty);
        Ok(self.effect(Op::Store, &[object.id, value.id]))
    }

    /// Floats are compared by their bits.
    fn bits_of(&mut self, value: Typed) -> Typed {
        let &SpirvType::Float(kind) = self.kind(value.ty) else { return value };
        let ty = self.int_type(kind.bits());
        self.inst(Op::Bitcast, ty, &[value.id])
    }

    /// `(object, expected*, desired, success order, failure order, scope)`, where `expected` is private by now.
    pub(super) fn atomic_compare_exchange(&mut self, call: &Call<'_>) -> Lowered {
        let desired = self.argument(call, 2).map(|desired| self.bits_of(desired))?;
        let object = self.core_pointer_to(call.argument(0)?, desired.ty);
        let expected_at = self.pointer_to(call.argument(1)?, desired.ty);
        let expected = self.inst(Op::Load, desired.ty, &[expected_at.id]);
        let (success, failure) = (self.order_argument(call, 3)?, self.order_argument(call, 4)?);
        let failure = match failure {
            Word::Constant(order) if order == Semantics::RELEASE.bits() => Word::Constant(0),
            Word::Constant(order) if order == Semantics::ACQUIRE_RELEASE.bits() => {
                Word::Constant(Semantics::ACQUIRE.bits())
            }
            order => order,
        };
        let scope = self.scope_argument(call, 5, Scope::Device)?;
        let [success, failure] = [success, failure].map(|order| self.atomic_semantics(order, object));
        let operands = [object.id, scope, success, failure, desired.id, expected.id];
        let old = self.inst(Op::AtomicCompareExchange, desired.ty, &operands);
        let exchanged = self.inst(Op::IEqual, Ty::BOOL, &[old.id, expected.id]);
        self.effect(Op::Store, &[expected_at.id, old.id]);
        Ok(self.truth_value(exchanged, call.result))
    }
}
