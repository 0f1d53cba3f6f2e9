//! Atomic instructions and fences, with their scopes and memory semantics.

use spvlab_llvm::ir::{Access, Ordering, RmwOp, Value};
use spvlab_spirv::spv::Op;
pub(crate) use spvlab_spirv::spv::{MemorySemantics as Semantics, Scope};

use super::function::Operation;
use super::{Emitter, Ty, Typed};
use crate::queries::covering_ordering;

impl Emitter<'_> {
    /// An unknown scope is the widest one, which is right for any.
    fn scope(&self, access: Access) -> Scope {
        match access.scope.map_or("", |name| &self.module.names[name]) {
            "singlethread" | "work_item" => Scope::Invocation,
            "subgroup" | "sub_group" | "wavefront" => Scope::Subgroup,
            "workgroup" | "work_group" => Scope::Workgroup,
            "device" | "agent" => Scope::Device,
            _ if self.target.is_vulkan() => Scope::Device,
            _ => Scope::CrossDevice,
        }
    }

    /// An invocation sees its own accesses in order, so Vulkan forbids asking for that.
    fn is_unordered(&self, access: Access) -> bool {
        self.target.is_vulkan() && self.scope(access) == Scope::Invocation
    }

    /// An LLVM ordering orders all memory, not only the kind that the access is in. Vulkan has no
    /// sequential consistency, and takes `strongest` in its place.
    fn semantics(&mut self, access: Access, strongest: Semantics) -> u32 {
        let vulkan = self.target.is_vulkan();
        let order = match access.ordering.filter(|_| !self.is_unordered(access)) {
            None | Some(Ordering::Unordered | Ordering::Monotonic) => return self.word(0),
            Some(Ordering::Acquire) => Semantics::ACQUIRE,
            Some(Ordering::Release) => Semantics::RELEASE,
            Some(Ordering::AcqRel) => Semantics::ACQUIRE_RELEASE,
            Some(Ordering::SeqCst) if vulkan => strongest,
            Some(Ordering::SeqCst) => Semantics::SEQUENTIALLY_CONSISTENT,
        };
        let global = if vulkan { Semantics::UNIFORM_MEMORY } else { Semantics::CROSS_WORKGROUP_MEMORY };
        self.word((order | global | Semantics::WORKGROUP_MEMORY).bits())
    }

    /// The pointer, scope and semantics that open an atomic instruction.
    fn atomic_operands(&mut self, address: Value, ty: Ty, access: Access, strongest: Semantics) -> [u32; 3] {
        let pointer = self.core_pointer_to(address, ty);
        [self.writable(pointer).id, self.word(self.scope(access) as u32), self.semantics(access, strongest)]
    }

    /// Atomics take no pointers, so a pointer goes through them as an integer.
    fn atomic_type(&self, ty: Ty) -> Ty {
        if self.as_pointer(ty).is_some() { self.size_type() } else { ty }
    }

    fn atomic_operand(&mut self, value: Typed) -> Typed {
        let ty = self.atomic_type(value.ty);
        if ty == value.ty { value } else { self.inst(Op::ConvertPtrToU, ty, &[value.id]) }
    }

    fn atomic_result(&mut self, value: Typed, ty: Ty) -> Typed {
        if ty == value.ty { value } else { self.inst(Op::ConvertUToPtr, ty, &[value.id]) }
    }

    pub(super) fn atomic_load(&mut self, address: Value, ty: Ty, access: Access) -> Typed {
        // Nothing writes constant memory, and atomic instructions do not reach it.
        let pointer = self.pointer(address);
        if self.is_read_only(pointer) {
            let pointer = self.repoint(pointer, ty);
            return self.inst(Op::Load, ty, &[pointer.id]);
        }
        let stored = self.atomic_type(ty);
        let operands = self.atomic_operands(address, stored, access, Semantics::ACQUIRE);
        let loaded = self.inst(Op::AtomicLoad, stored, &operands);
        self.atomic_result(loaded, ty)
    }

    pub(super) fn atomic_store(&mut self, address: Value, value: Typed, access: Access) -> Typed {
        let value = self.atomic_operand(value);
        let [pointer, scope, semantics] = self.atomic_operands(address, value.ty, access, Semantics::RELEASE);
        self.effect(Op::AtomicStore, &[pointer, scope, semantics, value.id])
    }

    pub(super) fn read_modify_write(
        &mut self,
        op: RmwOp,
        access: Access,
        operation: &Operation<'_>,
    ) -> Typed {
        let given = self.operand(operation.operands[1]);
        let mut value = self.atomic_operand(given);
        let op = match op {
            RmwOp::Xchg => Op::AtomicExchange,
            RmwOp::Add => Op::AtomicIAdd,
            RmwOp::Sub => Op::AtomicISub,
            RmwOp::And => Op::AtomicAnd,
            RmwOp::Or => Op::AtomicOr,
            RmwOp::Xor => Op::AtomicXor,
            RmwOp::Max => Op::AtomicSMax,
            RmwOp::Min => Op::AtomicSMin,
            RmwOp::UMax => Op::AtomicUMax,
            RmwOp::UMin => Op::AtomicUMin,
            RmwOp::FAdd => Op::AtomicFAddEXT,
            RmwOp::FMax => Op::AtomicFMaxEXT,
            RmwOp::FMin => Op::AtomicFMinEXT,
            RmwOp::FSub => {
                value = self.inst(Op::FNegate, value.ty, &[value.id]);
                Op::AtomicFAddEXT
            }
            _ => {
                self.refuse(format!("SPIR-V has no atomic `{}`", op.keyword()));
                return given;
            }
        };
        let [pointer, scope, semantics] =
            self.atomic_operands(operation.operands[0], value.ty, access, Semantics::ACQUIRE_RELEASE);
        let old = self.inst(op, value.ty, &[pointer, scope, semantics, value.id]);
        self.atomic_result(old, given.ty)
    }

    pub(super) fn compare_exchange(
        &mut self,
        access: Access,
        on_failure: Ordering,
        operation: &Operation<'_>,
    ) -> Typed {
        let given = [1, 2].map(|at| self.operand(operation.operands[at]));
        let [expected, new] = given.map(|value| self.atomic_operand(value));
        // SPIR-V forbids an ordering on failure that is stronger than the one on success.
        let access = Access {
            ordering: access.ordering.map(|ordering| covering_ordering(ordering, on_failure)),
            ..access
        };
        let [pointer, scope, equal] =
            self.atomic_operands(operation.operands[0], new.ty, access, Semantics::ACQUIRE_RELEASE);
        let unequal = self.semantics(Access { ordering: Some(on_failure), ..access }, Semantics::ACQUIRE);
        let old = self.inst(
            Op::AtomicCompareExchange,
            new.ty,
            &[pointer, scope, equal, unequal, new.id, expected.id],
        );
        self.because("SPIR-V gives only the old value, and `cmpxchg` also says whether it matched.", |this| {
            let matched = this.inst(Op::IEqual, Ty::BOOL, &[old.id, expected.id]);
            let (old, ty) = (this.atomic_result(old, given[0].ty), this.lower(operation.ty));
            this.inst(Op::CompositeConstruct, ty, &[old.id, matched.id])
        })
    }

    pub(super) fn fence(&mut self, access: Access) -> Typed {
        if self.is_unordered(access) {
            return Typed::NONE;
        }
        let operands =
            [self.word(self.scope(access) as u32), self.semantics(access, Semantics::ACQUIRE_RELEASE)];
        self.effect(Op::MemoryBarrier, &operands)
    }
}
