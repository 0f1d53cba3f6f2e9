//! Barriers and fences, and OpenCL C's orders, scopes and fence flags as SPIR-V's.

use spvlab_spirv::spv::Op;

use super::{Call, Lowered, Misfit};
use crate::emit::{Emitter, Scope, Semantics, Ty, Typed};

/// The semantics of each `memory_order`. OpenCL C leaves `consume`, the second, unnamed.
const ORDERS: [u32; 6] = [
    0,
    Semantics::ACQUIRE.bits(),
    Semantics::ACQUIRE.bits(),
    Semantics::RELEASE.bits(),
    Semantics::ACQUIRE_RELEASE.bits(),
    Semantics::SEQUENTIALLY_CONSISTENT.bits(),
];

/// The scope of each `memory_scope`.
const SCOPES: [u32; 5] = [
    Scope::Invocation as u32,
    Scope::Workgroup as u32,
    Scope::Device as u32,
    Scope::CrossDevice as u32,
    Scope::Subgroup as u32,
];

/// `CLK_LOCAL_MEM_FENCE`
const LOCAL_FENCE: u32 = 1;
/// The width of an entry when a table is packed into one word.
const ENTRY_BITS: u32 = 5;

/// A 32-bit operand, which is folded while it is constant.
#[derive(Clone, Copy)]
pub(super) enum Word {
    Constant(u32),
    Computed(Typed),
}

impl Emitter<'_> {
    pub(super) fn word_id(&mut self, word: Word) -> u32 {
        match word {
            Word::Constant(value) => self.word(value),
            Word::Computed(value) => value.id,
        }
    }

    fn word_argument(&mut self, call: &Call<'_>, position: usize) -> Result<Word, Misfit> {
        Ok(match self.module.as_int(call.argument(position)?) {
            Some(value) => Word::Constant(value as u32),
            None => Word::Computed(self.integer_argument(call, position, Ty::U32)?),
        })
    }

    /// `op` is an and, an or, a multiplication or a logical right shift.
    pub(super) fn combine(&mut self, op: Op, left: Word, right: Word) -> Word {
        if let (Word::Constant(left), Word::Constant(right)) = (left, right) {
            return Word::Constant(match op {
                Op::BitwiseAnd => left & right,
                Op::BitwiseOr => left | right,
                Op::IMul => left.wrapping_mul(right),
                _ => left.checked_shr(right).unwrap_or(0),
            });
        }
        let operands = [self.word_id(left), self.word_id(right)];
        self.because("SPIR-V numbers its scopes and memory semantics differently from OpenCL C.", |this| {
            Word::Computed(this.inst(op, Ty::U32, &operands))
        })
    }

    fn look_up(&mut self, table: &[u32], index: Word) -> Word {
        let packed = table.iter().rev().fold(0, |packed, entry| packed << ENTRY_BITS | entry);
        let shift = self.combine(Op::IMul, index, Word::Constant(ENTRY_BITS));
        let shifted = self.combine(Op::ShiftRightLogical, Word::Constant(packed), shift);
        self.combine(Op::BitwiseAnd, shifted, Word::Constant((1 << ENTRY_BITS) - 1))
    }

    /// The `memory_order` at `position`, if the call has one.
    pub(super) fn order_argument(&mut self, call: &Call<'_>, position: usize) -> Result<Word, Misfit> {
        if position >= call.arguments.len() {
            return Ok(Word::Constant(Semantics::SEQUENTIALLY_CONSISTENT.bits()));
        }
        let order = self.word_argument(call, position)?;
        Ok(self.look_up(&ORDERS, order))
    }

    /// The `memory_scope` at `position`, if the call has one.
    pub(super) fn scope_argument(
        &mut self,
        call: &Call<'_>,
        position: usize,
        otherwise: Scope,
    ) -> Result<u32, Misfit> {
        if position >= call.arguments.len() {
            return Ok(self.word(otherwise as u32));
        }
        let scope = self.word_argument(call, position)?;
        let scope = self.look_up(&SCOPES, scope);
        Ok(self.word_id(scope))
    }

    /// The local, global and image fence flags, with an order unless no flag is set. A barrier that
    /// takes no flags, as the intrinsic does, is for local memory.
    fn fence_semantics(&mut self, call: &Call<'_>, order: Word) -> Result<u32, Misfit> {
        let flags = if call.arguments.is_empty() {
            Word::Constant(LOCAL_FENCE)
        } else {
            self.word_argument(call, 0)?
        };
        let [buffers, images] =
            [(3, Semantics::WORKGROUP_MEMORY.bits()), (4, Semantics::IMAGE_MEMORY.bits() / 4)].map(
                |(mask, scale)| {
                    let bits = self.combine(Op::BitwiseAnd, flags, Word::Constant(mask));
                    self.combine(Op::IMul, bits, Word::Constant(scale))
                },
            );
        let semantics = match self.combine(Op::BitwiseOr, buffers, images) {
            none @ Word::Constant(0) => none,
            memory => self.combine(Op::BitwiseOr, memory, order),
        };
        Ok(self.word_id(semantics))
    }

    pub(super) fn barrier(&mut self, op: Op, scope: Scope, call: &Call<'_>) -> Lowered {
        let order = match op {
            Op::ControlBarrierArriveINTEL => Semantics::RELEASE,
            Op::ControlBarrierWaitINTEL => Semantics::ACQUIRE,
            _ => Semantics::SEQUENTIALLY_CONSISTENT,
        };
        let semantics = self.fence_semantics(call, Word::Constant(order.bits()))?;
        let operands = [self.word(scope as u32), self.scope_argument(call, 1, scope)?, semantics];
        Ok(self.effect(op, &operands))
    }

    pub(super) fn memory_fence(&mut self, order: Option<Semantics>, call: &Call<'_>) -> Lowered {
        let order = match order {
            Some(order) => Word::Constant(order.bits()),
            None => self.order_argument(call, 1)?,
        };
        let operands = [self.scope_argument(call, 2, Scope::Workgroup)?, self.fence_semantics(call, order)?];
        Ok(self.effect(Op::MemoryBarrier, &operands))
    }

    pub(super) fn get_fence(&mut self, call: &Call<'_>) -> Lowered {
        let pointer = self.generic_argument(call)?;
        let semantics = self.inst(Op::GenericPtrMemSemantics, Ty::U32, &[pointer.id]);
        let shift = Word::Constant(Semantics::WORKGROUP_MEMORY.bits().trailing_zeros());
        let flags = self.combine(Op::ShiftRightLogical, Word::Computed(semantics), shift);
        Ok(Typed { id: self.word_id(flags), ty: Ty::U32 })
    }
}
