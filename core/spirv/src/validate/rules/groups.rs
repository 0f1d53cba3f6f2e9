//! Group, subgroup and enqueue instructions.

use crate::Version;
use crate::spv::{GroupOperation, Op, StorageClass};
use crate::validate::report::{Check, Cite};
use crate::validate::site::Site;
use crate::validate::want::*;

const SCOPE: Want = Want::ExecutionScope;
const BALLOT: Want = UNSIGNEDS.lanes(4);
const EVENT: Want = Want::Kind(Op::TypeEvent);
const DEVICE_EVENT: Want = Want::Kind(Op::TypeDeviceEvent);
const QUEUE: Want = Want::Kind(Op::TypeQueue);
const POINTER: Want = Want::Pointer;

fn non_uniform_signature(op: Op) -> Option<Signature> {
    use Op::*;
    Some(match op {
        GroupNonUniformElect | GroupNonUniformAll | GroupNonUniformAny => &[BOOL, SCOPE, BOOL],
        GroupNonUniformAllEqual => &[BOOL, SCOPE, VALUES],
        GroupNonUniformBroadcast
        | GroupNonUniformBroadcastFirst
        | GroupNonUniformShuffle
        | GroupNonUniformShuffleXor
        | GroupNonUniformShuffleUp
        | GroupNonUniformShuffleDown
        | GroupNonUniformQuadBroadcast
        | GroupNonUniformQuadSwap
        | GroupNonUniformRotateKHR => &[VALUES, SCOPE, SAME, UNSIGNED, UNSIGNED],
        GroupNonUniformBallot => &[BALLOT, SCOPE, BOOL],
        GroupNonUniformInverseBallot | GroupNonUniformBallotBitExtract => &[BOOL, SCOPE, BALLOT, UNSIGNED],
        GroupNonUniformBallotBitCount => &[UNSIGNED, SCOPE, ANY, BALLOT],
        GroupNonUniformBallotFindLSB | GroupNonUniformBallotFindMSB => &[UNSIGNED, SCOPE, BALLOT],
        GroupNonUniformIAdd
        | GroupNonUniformIMul
        | GroupNonUniformSMin
        | GroupNonUniformSMax
        | GroupNonUniformBitwiseAnd
        | GroupNonUniformBitwiseOr
        | GroupNonUniformBitwiseXor => &[INTS, SCOPE, ANY, SAME],
        GroupNonUniformUMin | GroupNonUniformUMax => &[UNSIGNEDS, SCOPE, ANY, SAME],
        GroupNonUniformFAdd | GroupNonUniformFMul | GroupNonUniformFMin | GroupNonUniformFMax => {
            &[FLOATS, SCOPE, ANY, SAME]
        }
        GroupNonUniformLogicalAnd | GroupNonUniformLogicalOr | GroupNonUniformLogicalXor => {
            &[BOOLS, SCOPE, ANY, SAME]
        }
        _ => return None,
    })
}

fn uniform_signature(op: Op) -> Option<Signature> {
    use Op::*;
    Some(match op {
        GroupAll | GroupAny => &[BOOL, ANY, BOOL],
        GroupBroadcast => &[VALUES, ANY, SAME],
        GroupIAdd | GroupUMin | GroupSMin | GroupUMax | GroupSMax => &[INTS, ANY, ANY, SAME],
        GroupFAdd | GroupFMin | GroupFMax => &[FLOATS, ANY, ANY, SAME],
        GroupAsyncCopy => &[EVENT, ANY, POINTER, POINTER, SIZE_T, SIZE_T, EVENT],
        GroupWaitEvents => &[ANY, ANY, INT32, Want::Kind(TypePointer)],
        _ => return None,
    })
}

/// What the specification asks of instructions whose operands spirv-val does not look at.
fn advisory_signature(op: Op) -> Option<Signature> {
    use Op::*;
    Some(match op {
        GroupIMulKHR | GroupBitwiseAndKHR | GroupBitwiseOrKHR | GroupBitwiseXorKHR => &[INTS, ANY, ANY, SAME],
        GroupFMulKHR => &[FLOATS, ANY, ANY, SAME],
        GroupLogicalAndKHR | GroupLogicalOrKHR | GroupLogicalXorKHR => &[BOOLS, ANY, ANY, SAME],
        EnqueueMarker => &[INT32, QUEUE, INT32, POINTER, POINTER],
        EnqueueKernel => &[INT32, QUEUE, INT32, ANY, INT32, POINTER, POINTER, ANY, POINTER, INT32, INT32],
        RetainEvent | ReleaseEvent | SetUserEventStatus => &[ANY, DEVICE_EVENT, INT32],
        CreateUserEvent => &[DEVICE_EVENT],
        IsValidEvent => &[BOOL, DEVICE_EVENT],
        CaptureEventProfilingInfo => &[ANY, DEVICE_EVENT, INT32, POINTER],
        GetDefaultQueue => &[QUEUE],
        _ => return None,
    })
}

pub(super) fn check(site: &Site<'_>) -> Check {
    if let Some(signature) = non_uniform_signature(site.op) {
        site.check_signature(signature)?;
        return non_uniform(site);
    }
    if let Some(signature) = advisory_signature(site.op) {
        return site.check_signature(signature).warning();
    }
    uniform_signature(site.op).map_or(Ok(()), |signature| site.check_signature(signature))?;
    match site.op {
        Op::GroupAsyncCopy => async_copy(site),
        Op::GroupWaitEvents => site.want_pointee(2, EVENT),
        _ => Ok(()),
    }
}

fn non_uniform(site: &Site<'_>) -> Check {
    use Op::*;
    match site.op {
        GroupNonUniformBroadcast | GroupNonUniformQuadBroadcast if site.version < Version::V1_5 => {
            site.require_definition(2, site.is_constant(site.id(2)), "a constant before SPIR-V 1.5")
        }
        GroupNonUniformQuadSwap => site.require_constant(2),
        GroupNonUniformRotateKHR if site.args.len() > 3 => {
            site.require_constant(3)?;
            site.require(
                site.module.constant_int(site.id(3)).is_none_or(u64::is_power_of_two),
                "needs a ClusterSize that is a power of two",
            )
        }
        GroupNonUniformBallotBitCount if site.is_vulkan() => site
            .require(site.args[1] <= GroupOperation::ExclusiveScan as u32, "can only reduce or scan")
            .vuid("OpGroupNonUniformBallotBitCount-04685"),
        op if (GroupNonUniformIAdd as u32..=GroupNonUniformLogicalXor as u32).contains(&(op as u32)) => {
            let is_partitioned = site.args[1] > GroupOperation::ClusteredReduce as u32;
            match site.args.len() {
                3 => site.require(
                    site.args[1] < GroupOperation::ClusteredReduce as u32,
                    "needs a ClusterSize for this operation",
                ),
                _ if is_partitioned => site.want(3, INTS.lanes(4)),
                _ => site.want(3, UNSIGNED).and_then(|()| site.require_constant(3)),
            }
        }
        _ => Ok(()),
    }
}

fn async_copy(site: &Site<'_>) -> Check {
    use StorageClass::{CrossWorkgroup, Workgroup};
    site.require_storage(1, &[Workgroup, CrossWorkgroup])?;
    site.want_pointee(1, VALUES)?;
    let (destination, source) = (site.type_at(1), site.type_at(2));
    site.require_storage(
        2,
        &[if destination.points_into(&[Workgroup]) { CrossWorkgroup } else { Workgroup }],
    )?;
    site.require_operand(
        2,
        source.element == destination.element,
        "a pointer to the same type as the Destination",
    )
}
