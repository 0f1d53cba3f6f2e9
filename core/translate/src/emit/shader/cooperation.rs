//! What invocations do together: wave operations, and the ordering of memory.

use spvlab_llvm::ir::Value;
use spvlab_spirv::spv::{GroupOperation, Op};

use super::table::Memory;
use crate::emit::{Emitter, Scope, Semantics, Ty, Typed};

impl Emitter<'_> {
    fn in_subgroup(&mut self, op: Op, result: Ty, operands: &[u32]) -> Typed {
        let scope = self.word(Scope::Subgroup as u32);
        self.inst(op, result, &[&[scope], operands].concat())
    }

    pub(super) fn wave(&mut self, op: Op, arguments: &[Value], result: Ty) -> Typed {
        let operands = self.ids(arguments);
        self.in_subgroup(op, result, &operands)
    }

    pub(super) fn wave_arithmetic(
        &mut self,
        [on_integers, on_floats]: [Op; 2],
        operation: GroupOperation,
        value: Value,
    ) -> Typed {
        let value = self.value(value);
        let op = if self.is_float(value.ty) { on_floats } else { on_integers };
        self.in_subgroup(op, value.ty, &[operation as u32, value.id])
    }

    pub(super) fn wave_count(&mut self, operation: GroupOperation, condition: &[Value], result: Ty) -> Typed {
        let mask = self.vector_type(Ty::U32, 4);
        let ballot = self.wave(Op::GroupNonUniformBallot, condition, mask);
        self.in_subgroup(Op::GroupNonUniformBallotBitCount, result, &[operation as u32, ballot.id])
    }

    pub(super) fn wave_all_equal(&mut self, value: Value) -> Typed {
        let value = self.value(value);
        let compare = |this: &mut Self, id| this.in_subgroup(Op::GroupNonUniformAllEqual, Ty::BOOL, &[id]);
        if self.lanes(value.ty) == 1 {
            return compare(self, value.id);
        }
        let lanes: Vec<_> = (0..self.lanes(value.ty)).map(|lane| self.extract(value, lane).id).collect();
        let answers: Vec<_> = lanes.into_iter().map(|lane| compare(self, lane).id).collect();
        let result = self.shaped_like(value.ty, Ty::BOOL);
        self.inst(Op::CompositeConstruct, result, &answers)
    }

    pub(super) fn quad_swap(&mut self, value: Value, direction: u32) -> Typed {
        let (value, direction) = (self.value(value), self.word(direction));
        self.in_subgroup(Op::GroupNonUniformQuadSwap, value.ty, &[value.id, direction])
    }

    /// The scope and the semantics of a barrier.
    pub(super) fn memory_order(&mut self, memory: Memory) -> [u32; 2] {
        let resources = Semantics::UNIFORM_MEMORY | Semantics::IMAGE_MEMORY;
        let (scope, ordered) = match memory {
            Memory::Group => (Scope::Workgroup, Semantics::WORKGROUP_MEMORY),
            Memory::Device => (Scope::Device, resources),
            Memory::All => (Scope::Device, resources | Semantics::WORKGROUP_MEMORY),
        };
        [self.word(scope as u32), self.word((Semantics::ACQUIRE_RELEASE | ordered).bits())]
    }
}
