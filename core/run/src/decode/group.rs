//! Barriers, async copies, and the operations in which a work-group or sub-group computes together.

use spvlab_spirv::spv::{self, GroupOperation, Op};

use super::atomic::fence;
use super::{Decoded, Decoder, Operand, refuse};
use crate::machine::{
    Device, Fence, Function, Invocation, Meeting, Scope, Step, Stopped, Thread, Value, mask,
};
use crate::numeric::{Scalars, float, math};

/// Whether the instruction's result depends on which invocations execute it together.
pub fn acts_on_active_invocations(op: Op) -> bool {
    (Op::GroupNonUniformElect as u32..=Op::GroupNonUniformQuadSwap as u32).contains(&(op as u32))
        || (Op::SubgroupBallotKHR as u32..=Op::SubgroupReadInvocationKHR as u32).contains(&(op as u32))
        || (Op::SubgroupShuffleINTEL as u32..=Op::SubgroupShuffleXorINTEL as u32).contains(&(op as u32))
}

/// How two values combine, and the identity for a width.
type Reduction = (Function, fn(u8) -> u64);

fn reduction(op: Op) -> Option<Reduction> {
    Some(match op {
        Op::GroupIAdd | Op::GroupNonUniformIAdd => (|s| s.a.wrapping_add(s.b), |_| 0),
        Op::GroupIMulKHR | Op::GroupNonUniformIMul => (|s| s.a.wrapping_mul(s.b), |_| 1),
        Op::GroupFAdd | Op::GroupNonUniformFAdd => (Scalars::float_sum, |_| 0),
        Op::GroupFMulKHR | Op::GroupNonUniformFMul => {
            (Scalars::float_product, |width| float::encode(1.0, width))
        }
        Op::GroupUMin | Op::GroupNonUniformUMin => (|s| s.a.min(s.b), mask),
        Op::GroupUMax | Op::GroupNonUniformUMax => (|s| s.a.max(s.b), |_| 0),
        Op::GroupSMin | Op::GroupNonUniformSMin => (Scalars::signed_minimum, |width| mask(width) >> 1),
        Op::GroupSMax | Op::GroupNonUniformSMax => (Scalars::signed_maximum, |width| 1 << (width - 1)),
        Op::GroupFMin | Op::GroupNonUniformFMin => {
            (|s| s.map2(math::minimum), |width| float::encode(f64::INFINITY, width))
        }
        Op::GroupFMax | Op::GroupNonUniformFMax => {
            (|s| s.map2(math::maximum), |width| float::encode(-f64::INFINITY, width))
        }
        Op::GroupBitwiseAndKHR
        | Op::GroupNonUniformBitwiseAnd
        | Op::GroupLogicalAndKHR
        | Op::GroupNonUniformLogicalAnd => ALL,
        Op::GroupBitwiseOrKHR
        | Op::GroupNonUniformBitwiseOr
        | Op::GroupLogicalOrKHR
        | Op::GroupNonUniformLogicalOr => ANY,
        Op::GroupBitwiseXorKHR
        | Op::GroupNonUniformBitwiseXor
        | Op::GroupLogicalXorKHR
        | Op::GroupNonUniformLogicalXor => (|s| s.a ^ s.b, |_| 0),
        _ => return None,
    })
}

const ALL: Reduction = (|s| s.a & s.b, mask);
const ANY: Reduction = (|s| s.a | s.b, |_| 0);

/// An invocation's index in its group or sub-group.
pub fn index_in(scope: Scope, thread: &Thread, device: &Device) -> u64 {
    match scope {
        Scope::SubGroup => (thread.index - thread.sub_group.start).into(),
        Scope::WorkGroup => device.reports.grid.split(thread.index).1.into(),
    }
}

pub type Present<'a, 'b> = &'a mut [&'b mut Invocation];

fn order_memory(scope: Scope, fence: Fence, present: Present, device: &mut Device) {
    let threads = present.iter_mut().map(|invocation| &mut invocation.thread).collect();
    device.clock.barrier(scope, fence, threads);
}

impl Decoder<'_> {
    pub fn group(&mut self, op: Op) -> Option<Decoded> {
        let needs_all = !acts_on_active_invocations(op);
        Some(match op {
            // A split barrier may hold everybody at its second half.
            Op::ControlBarrier | Op::ControlBarrierWaitINTEL => self.barrier(),
            Op::ControlBarrierArriveINTEL => Ok(()),
            Op::GroupAsyncCopy => self.async_copy(false),
            Op::UntypedGroupAsyncCopyKHR => self.async_copy(true),
            Op::GroupWaitEvents => self.wait_for_copies(),
            Op::GroupAll | Op::GroupNonUniformAll | Op::SubgroupAllKHR => self.vote(ALL, needs_all),
            Op::GroupAny | Op::GroupNonUniformAny | Op::SubgroupAnyKHR => self.vote(ANY, needs_all),
            _ => match reduction(op) {
                Some(reduction) => self.reduce_or_scan(reduction, needs_all),
                None => return self.exchange(op),
            },
        })
    }

    pub fn meet(
        &mut self,
        scope: Scope,
        needs_all: bool,
        action: impl Fn(Present, &mut Device) -> Result<(), Stopped> + 'static,
    ) -> Decoded {
        self.emit(Step::Meet(Box::new(Meeting { scope, needs_all, action: Box::new(action) })))
    }

    /// Takes the execution scope off the operands. The instructions named `OpSubgroup...` have none.
    pub fn take_scope(&mut self) -> Decoded<Scope> {
        if self.current.name.starts_with("OpSubgroup") {
            return Ok(Scope::SubGroup);
        }
        let scope = self.required_constant(self.id(0)?)?;
        self.current.args = &self.current.args[1..];
        match spv::Scope::from_u32(scope as u32) {
            Some(spv::Scope::Workgroup) => Ok(Scope::WorkGroup),
            Some(spv::Scope::Subgroup) => Ok(Scope::SubGroup),
            _ => refuse(format!(
                "cannot run {} in a scope other than Workgroup or Subgroup",
                self.current.name
            )),
        }
    }

    fn barrier(&mut self) -> Decoded {
        let (scope, semantics) = (self.take_scope()?, self.arg(1)?.first);
        self.meet(scope, true, move |present, device| {
            order_memory(scope, fence(present[0].get(semantics).bits), present, device);
            Ok(())
        })
    }

    /// The copy is done at once, by the first invocation. Another that uses it without waiting races with it.
    fn async_copy(&mut self, is_untyped: bool) -> Decoded {
        let scope = self.take_scope()?;
        let (to, [target, source]) = (self.result()?.first, self.args(0)?);
        let size = if is_untyped { self.arg(2)? } else { self.number(self.pointee(self.id(0)?)?.size, 64)? };
        let [count, stride] = self.args(2 + usize::from(is_untyped))?;
        let gathers = self.type_declaration(self.id(0)?)?.args().first()
            == Some(&(spv::StorageClass::Workgroup as u32));
        self.meet(scope, true, move |present, device| {
            let first = &*present[0];
            let [size, count, stride] = [size, count, stride]
                .map(|operand| device.decide(&first.thread, first.get(operand.first), "a size"));
            let (mut target, mut source) = (first.get(target.first), first.get(source.first));
            // Once an element lies outside, the rest do too.
            for _ in 0..count {
                device.copy(&first.thread, target, source, size)?;
                if [target, source]
                    .iter()
                    .any(|at| device.memory.object_at(at.bits).offset_of(at.bits, size).is_none())
                    || size == 0
                {
                    break;
                }
                let (strided, packed) =
                    if gathers { (&mut source, &mut target) } else { (&mut target, &mut source) };
                strided.bits = strided.bits.wrapping_add(stride.wrapping_mul(size));
                packed.bits += size;
            }
            present.iter_mut().for_each(|invocation| invocation.set(to, Value::defined(1)));
            Ok(())
        })
    }

    fn wait_for_copies(&mut self) -> Decoded {
        let scope = self.take_scope()?;
        self.meet(scope, true, move |present, device| {
            order_memory(scope, Fence::ALL, present, device);
            Ok(())
        })
    }

    fn vote(&mut self, reduction: Reduction, needs_all: bool) -> Decoded {
        let (scope, value) = (self.take_scope()?, self.arg(0)?);
        self.combine(scope, needs_all, reduction, GroupOperation::Reduce, value, u64::MAX)
    }

    fn reduce_or_scan(&mut self, reduction: Reduction, needs_all: bool) -> Decoded {
        let (scope, value) = (self.take_scope()?, self.arg(1)?);
        match GroupOperation::from_u32(self.literal(0)?) {
            Some(GroupOperation::ClusteredReduce) => {
                let cluster = self.required_constant(self.id(2)?)?.max(1);
                self.combine(scope, needs_all, reduction, GroupOperation::Reduce, value, cluster)
            }
            Some(
                operation @ (GroupOperation::Reduce
                | GroupOperation::InclusiveScan
                | GroupOperation::ExclusiveScan),
            ) => self.combine(scope, needs_all, reduction, operation, value, u64::MAX),
            _ => refuse("cannot run a partitioned group operation"),
        }
    }

    /// Values are combined in the order of the invocations, within each run of `cluster` indices.
    fn combine(
        &mut self,
        scope: Scope,
        needs_all: bool,
        (function, identity): Reduction,
        operation: GroupOperation,
        value: Operand,
        cluster: u64,
    ) -> Decoded {
        let (to, width) = (self.result()?, value.width);
        self.meet(scope, needs_all, move |present, device| {
            let cluster_of = |invocation: &Invocation| index_in(scope, &invocation.thread, device) / cluster;
            for members in present.chunk_by_mut(|a, b| cluster_of(a) == cluster_of(b)) {
                for lane in 0..to.count {
                    let mut total = None;
                    for member in members.iter_mut() {
                        let own = member.get(value.lane(lane));
                        let next = total.map_or(own, |total: Value| {
                            let bits = function(Scalars::pair(total.bits, own.bits, width));
                            Value::derived(bits, total.undefined | own.undefined, width)
                        });
                        let before = total.replace(next).unwrap_or(Value::defined(identity(width)));
                        member.set(
                            to.lane(lane),
                            if operation == GroupOperation::ExclusiveScan { before } else { next },
                        );
                    }
                    if operation == GroupOperation::Reduce {
                        members
                            .iter_mut()
                            .for_each(|member| member.set(to.lane(lane), total.unwrap_or_default()));
                    }
                }
            }
            Ok(())
        })
    }
}
