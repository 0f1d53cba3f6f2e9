//! The table of builtins, by their OpenCL C names. Math, integer, common and geometric functions
//! are not listed: they have their names in the grammar of OpenCL.std.

use spvlab_spirv::spv::{BuiltIn, GroupOperation, Op};

use super::lowering::ByType;
use super::lowering::Lowering::{self, *};
use crate::emit::{Scope, Semantics};

const fn variable(builtin: BuiltIn, otherwise: u64) -> Lowering {
    Variable(builtin as u32, otherwise)
}

const fn subgroup(op: Op) -> Lowering {
    Scoped(op, Scope::Subgroup)
}

const fn workgroup(op: Op) -> Lowering {
    Scoped(op, Scope::Workgroup)
}

const fn ballot_count(operation: GroupOperation) -> Lowering {
    GroupArithmetic([Op::GroupNonUniformBallotBitCount; 3], Scope::Subgroup, operation)
}

#[rustfmt::skip]
pub(super) const BUILTINS: &[(&str, Lowering)] = &[
    ("get_global_id", variable(BuiltIn::GlobalInvocationId, 0)),
    ("get_local_id", variable(BuiltIn::LocalInvocationId, 0)),
    ("get_group_id", variable(BuiltIn::WorkgroupId, 0)),
    ("get_global_offset", variable(BuiltIn::GlobalOffset, 0)),
    ("get_global_size", variable(BuiltIn::GlobalSize, 1)),
    ("get_local_size", variable(BuiltIn::WorkgroupSize, 1)),
    ("get_enqueued_local_size", variable(BuiltIn::EnqueuedWorkgroupSize, 1)),
    ("get_num_groups", variable(BuiltIn::NumWorkgroups, 1)),
    ("get_work_dim", variable(BuiltIn::WorkDim, 0)),
    ("get_global_linear_id", variable(BuiltIn::GlobalLinearId, 0)),
    ("get_local_linear_id", variable(BuiltIn::LocalInvocationIndex, 0)),
    ("get_sub_group_size", variable(BuiltIn::SubgroupSize, 0)),
    ("get_max_sub_group_size", variable(BuiltIn::SubgroupMaxSize, 0)),
    ("get_num_sub_groups", variable(BuiltIn::NumSubgroups, 0)),
    ("get_enqueued_num_sub_groups", variable(BuiltIn::NumEnqueuedSubgroups, 0)),
    ("get_sub_group_id", variable(BuiltIn::SubgroupId, 0)),
    ("get_sub_group_local_id", variable(BuiltIn::SubgroupLocalInvocationId, 0)),
    ("get_sub_group_eq_mask", variable(BuiltIn::SubgroupEqMask, 0)),
    ("get_sub_group_ge_mask", variable(BuiltIn::SubgroupGeMask, 0)),
    ("get_sub_group_gt_mask", variable(BuiltIn::SubgroupGtMask, 0)),
    ("get_sub_group_le_mask", variable(BuiltIn::SubgroupLeMask, 0)),
    ("get_sub_group_lt_mask", variable(BuiltIn::SubgroupLtMask, 0)),

    ("isequal", Instruction(Op::FOrdEqual)),
    ("isnotequal", Instruction(Op::FUnordNotEqual)),
    ("isgreater", Instruction(Op::FOrdGreaterThan)),
    ("isgreaterequal", Instruction(Op::FOrdGreaterThanEqual)),
    ("isless", Instruction(Op::FOrdLessThan)),
    ("islessequal", Instruction(Op::FOrdLessThanEqual)),
    ("islessgreater", Instruction(Op::FOrdNotEqual)),
    ("isordered", Instruction(Op::Ordered)),
    ("isunordered", Instruction(Op::Unordered)),
    ("isfinite", Instruction(Op::IsFinite)),
    ("isinf", Instruction(Op::IsInf)),
    ("isnan", Instruction(Op::IsNan)),
    ("isnormal", Instruction(Op::IsNormal)),
    ("signbit", Instruction(Op::SignBitSet)),
    ("any", AnyOrAll(Op::Any)),
    ("all", AnyOrAll(Op::All)),

    ("dot", Dot),
    ("dot_acc_sat", IntegerDot { accumulates: true, packed_unsigned: None }),
    ("bit_reverse", Instruction(Op::BitReverse)),
    ("bitfield_insert", Instruction(Op::BitFieldInsert)),
    ("bitfield_extract_signed", Instruction(Op::BitFieldSExtract)),
    ("bitfield_extract_unsigned", Instruction(Op::BitFieldUExtract)),

    ("atomic_init", AtomicInit),
    ("barrier", Barrier(Op::ControlBarrier, Scope::Workgroup)),
    ("work_group_barrier", Barrier(Op::ControlBarrier, Scope::Workgroup)),
    ("sub_group_barrier", Barrier(Op::ControlBarrier, Scope::Subgroup)),
    ("intel_work_group_barrier_arrive", Barrier(Op::ControlBarrierArriveINTEL, Scope::Workgroup)),
    ("intel_work_group_barrier_wait", Barrier(Op::ControlBarrierWaitINTEL, Scope::Workgroup)),
    ("mem_fence", Fence(Some(Semantics::ACQUIRE_RELEASE))),
    ("read_mem_fence", Fence(Some(Semantics::ACQUIRE))),
    ("write_mem_fence", Fence(Some(Semantics::RELEASE))),
    ("atomic_work_item_fence", Fence(None)),
    ("get_fence", GetFence),
    ("to_global", Instruction(Op::GenericCastToPtrExplicit)),
    ("to_local", Instruction(Op::GenericCastToPtrExplicit)),
    ("to_private", Instruction(Op::GenericCastToPtrExplicit)),
    ("async_work_group_copy", AsyncCopy),
    ("async_work_group_strided_copy", AsyncCopy),
    ("wait_group_events", workgroup(Op::GroupWaitEvents)),

    ("work_group_all", workgroup(Op::GroupAll)),
    ("work_group_any", workgroup(Op::GroupAny)),
    ("work_group_broadcast", Broadcast(Scope::Workgroup)),
    ("sub_group_all", subgroup(Op::GroupAll)),
    ("sub_group_any", subgroup(Op::GroupAny)),
    ("sub_group_broadcast", Broadcast(Scope::Subgroup)),
    ("intel_sub_group_broadcast", Broadcast(Scope::Subgroup)),
    ("sub_group_elect", subgroup(Op::GroupNonUniformElect)),
    ("sub_group_non_uniform_all", subgroup(Op::GroupNonUniformAll)),
    ("sub_group_non_uniform_any", subgroup(Op::GroupNonUniformAny)),
    ("sub_group_non_uniform_all_equal", subgroup(Op::GroupNonUniformAllEqual)),
    ("sub_group_non_uniform_broadcast", subgroup(Op::GroupNonUniformBroadcast)),
    ("sub_group_broadcast_first", subgroup(Op::GroupNonUniformBroadcastFirst)),
    ("sub_group_ballot", subgroup(Op::GroupNonUniformBallot)),
    ("sub_group_inverse_ballot", subgroup(Op::GroupNonUniformInverseBallot)),
    ("sub_group_ballot_bit_extract", subgroup(Op::GroupNonUniformBallotBitExtract)),
    ("sub_group_ballot_bit_count", ballot_count(GroupOperation::Reduce)),
    ("sub_group_ballot_inclusive_scan", ballot_count(GroupOperation::InclusiveScan)),
    ("sub_group_ballot_exclusive_scan", ballot_count(GroupOperation::ExclusiveScan)),
    ("sub_group_ballot_find_lsb", subgroup(Op::GroupNonUniformBallotFindLSB)),
    ("sub_group_ballot_find_msb", subgroup(Op::GroupNonUniformBallotFindMSB)),
    ("sub_group_shuffle", subgroup(Op::GroupNonUniformShuffle)),
    ("sub_group_shuffle_xor", subgroup(Op::GroupNonUniformShuffleXor)),
    ("sub_group_shuffle_up", subgroup(Op::GroupNonUniformShuffleUp)),
    ("sub_group_shuffle_down", subgroup(Op::GroupNonUniformShuffleDown)),
    ("sub_group_rotate", subgroup(Op::GroupNonUniformRotateKHR)),
    ("sub_group_clustered_rotate", subgroup(Op::GroupNonUniformRotateKHR)),
    ("intel_sub_group_shuffle", Instruction(Op::SubgroupShuffleINTEL)),
    ("intel_sub_group_shuffle_xor", Instruction(Op::SubgroupShuffleXorINTEL)),
    ("intel_sub_group_shuffle_up", Instruction(Op::SubgroupShuffleUpINTEL)),
    ("intel_sub_group_shuffle_down", Instruction(Op::SubgroupShuffleDownINTEL)),
    ("clock_read_device", Scoped(Op::ReadClockKHR, Scope::Device)),
    ("clock_read_work_group", workgroup(Op::ReadClockKHR)),
    ("clock_read_sub_group", subgroup(Op::ReadClockKHR)),
    ("clock_read_hilo_device", Scoped(Op::ReadClockKHR, Scope::Device)),
    ("clock_read_hilo_work_group", workgroup(Op::ReadClockKHR)),
    ("clock_read_hilo_sub_group", subgroup(Op::ReadClockKHR)),

    ("read_imagef", ReadImage), ("read_imageh", ReadImage), ("read_imagei", ReadImage), ("read_imageui", ReadImage),
    ("write_imagef", WriteImage), ("write_imageh", WriteImage), ("write_imagei", WriteImage), ("write_imageui", WriteImage),
    ("get_image_width", ImageExtent(0)),
    ("get_image_height", ImageExtent(1)),
    ("get_image_depth", ImageExtent(2)),
    ("get_image_dim", ImageExtents),
    ("get_image_array_size", ImageLayers),
    ("get_image_channel_order", ImageProperty(Op::ImageQueryOrder, 0x10b0)),
    ("get_image_channel_data_type", ImageProperty(Op::ImageQueryFormat, 0x10d0)),
    ("get_image_num_mip_levels", Instruction(Op::ImageQueryLevels)),
    ("get_image_num_samples", Instruction(Op::ImageQuerySamples)),
    ("translate_sampler_initializer", SamplerInitializer),

    ("read_pipe_2", Instruction(Op::ReadPipe)),
    ("write_pipe_2", Instruction(Op::WritePipe)),
    ("read_pipe_2_bl", Instruction(Op::ReadPipeBlockingALTERA)),
    ("write_pipe_2_bl", Instruction(Op::WritePipeBlockingALTERA)),
    ("read_pipe_4", Instruction(Op::ReservedReadPipe)),
    ("write_pipe_4", Instruction(Op::ReservedWritePipe)),
    ("reserve_read_pipe", Instruction(Op::ReserveReadPipePackets)),
    ("reserve_write_pipe", Instruction(Op::ReserveWritePipePackets)),
    ("commit_read_pipe", Instruction(Op::CommitReadPipe)),
    ("commit_write_pipe", Instruction(Op::CommitWritePipe)),
    ("work_group_reserve_read_pipe", workgroup(Op::GroupReserveReadPipePackets)),
    ("work_group_reserve_write_pipe", workgroup(Op::GroupReserveWritePipePackets)),
    ("work_group_commit_read_pipe", workgroup(Op::GroupCommitReadPipe)),
    ("work_group_commit_write_pipe", workgroup(Op::GroupCommitWritePipe)),
    ("sub_group_reserve_read_pipe", subgroup(Op::GroupReserveReadPipePackets)),
    ("sub_group_reserve_write_pipe", subgroup(Op::GroupReserveWritePipePackets)),
    ("sub_group_commit_read_pipe", subgroup(Op::GroupCommitReadPipe)),
    ("sub_group_commit_write_pipe", subgroup(Op::GroupCommitWritePipe)),
    ("get_pipe_num_packets_ro", Instruction(Op::GetNumPipePackets)),
    ("get_pipe_num_packets_wo", Instruction(Op::GetNumPipePackets)),
    ("get_pipe_max_packets_ro", Instruction(Op::GetMaxPipePackets)),
    ("get_pipe_max_packets_wo", Instruction(Op::GetMaxPipePackets)),
    ("is_valid_reserve_id", Instruction(Op::IsValidReserveId)),

    ("get_default_queue", Instruction(Op::GetDefaultQueue)),
    ("enqueue_marker", Instruction(Op::EnqueueMarker)),
    ("retain_event", Instruction(Op::RetainEvent)),
    ("release_event", Instruction(Op::ReleaseEvent)),
    ("create_user_event", Instruction(Op::CreateUserEvent)),
    ("is_valid_event", Instruction(Op::IsValidEvent)),
    ("set_user_event_status", Instruction(Op::SetUserEventStatus)),
    ("capture_event_profiling_info", Instruction(Op::CaptureEventProfilingInfo)),
    ("ndrange_1D", NdRange(1)), ("ndrange_2D", NdRange(2)), ("ndrange_3D", NdRange(3)),
    ("enqueue_kernel_basic", EnqueueKernel { events: false }),
    ("enqueue_kernel_varargs", EnqueueKernel { events: false }),
    ("enqueue_kernel_basic_events", EnqueueKernel { events: true }),
    ("enqueue_kernel_events_varargs", EnqueueKernel { events: true }),
    ("get_kernel_work_group_size_impl", KernelQuery(Op::GetKernelWorkGroupSize)),
    ("get_kernel_preferred_work_group_size_multiple_impl", KernelQuery(Op::GetKernelPreferredWorkGroupSizeMultiple)),
    ("get_kernel_max_sub_group_size_for_ndrange_impl", KernelQuery(Op::GetKernelNDrangeMaxSubGroupSize)),
    ("get_kernel_sub_group_count_for_ndrange_impl", KernelQuery(Op::GetKernelNDrangeSubGroupCount)),
];

/// After `atomic_` or `atom_`, and after `atomic_fetch_`.
#[rustfmt::skip]
pub(super) const ATOMIC_OPERATIONS: &[(&str, ByType<Op>)] = &[
    ("add", [Op::AtomicFAddEXT, Op::AtomicIAdd, Op::AtomicIAdd]),
    ("sub", [Op::AtomicFAddEXT, Op::AtomicISub, Op::AtomicISub]),
    ("min", [Op::AtomicFMinEXT, Op::AtomicSMin, Op::AtomicUMin]),
    ("max", [Op::AtomicFMaxEXT, Op::AtomicSMax, Op::AtomicUMax]),
    ("and", [Op::AtomicAnd; 3]), ("or", [Op::AtomicOr; 3]), ("xor", [Op::AtomicXor; 3]),
    ("inc", [Op::AtomicIIncrement; 3]), ("dec", [Op::AtomicIDecrement; 3]),
    ("xchg", [Op::AtomicExchange; 3]), ("cmpxchg", [Op::AtomicCompareExchange; 3]),
];

/// After `atomic_`, with or without `_explicit`.
pub(super) const ORDERED_ATOMICS: &[(&str, Lowering)] = &[
    ("load", Atomic { ops: [Op::AtomicLoad; 3], ordered: true }),
    ("store", Atomic { ops: [Op::AtomicStore; 3], ordered: true }),
    ("exchange", Atomic { ops: [Op::AtomicExchange; 3], ordered: true }),
    ("flag_test_and_set", Atomic { ops: [Op::AtomicFlagTestAndSet; 3], ordered: true }),
    ("flag_clear", Atomic { ops: [Op::AtomicFlagClear; 3], ordered: true }),
    ("compare_exchange_strong", AtomicCompareExchange),
    ("compare_exchange_weak", AtomicCompareExchange),
];

/// The prefixes of group arithmetic, with their scope and whether all invocations take part.
pub(super) const GROUPS: &[(&str, Scope, bool)] = &[
    ("work_group_", Scope::Workgroup, true),
    ("sub_group_non_uniform_", Scope::Subgroup, false),
    ("sub_group_", Scope::Subgroup, true),
    ("intel_sub_group_", Scope::Subgroup, true),
];

pub(super) const GROUP_OPERATIONS: &[(&str, GroupOperation)] = &[
    ("reduce_", GroupOperation::Reduce),
    ("scan_inclusive_", GroupOperation::InclusiveScan),
    ("scan_exclusive_", GroupOperation::ExclusiveScan),
    ("clustered_reduce_", GroupOperation::ClusteredReduce),
];

/// Each operation's uniform and non-uniform instructions.
#[rustfmt::skip]
pub(super) const GROUP_ARITHMETIC: &[(&str, ByType<Op>, ByType<Op>)] = &[
    ("add", [Op::GroupFAdd, Op::GroupIAdd, Op::GroupIAdd],
        [Op::GroupNonUniformFAdd, Op::GroupNonUniformIAdd, Op::GroupNonUniformIAdd]),
    ("min", [Op::GroupFMin, Op::GroupSMin, Op::GroupUMin],
        [Op::GroupNonUniformFMin, Op::GroupNonUniformSMin, Op::GroupNonUniformUMin]),
    ("max", [Op::GroupFMax, Op::GroupSMax, Op::GroupUMax],
        [Op::GroupNonUniformFMax, Op::GroupNonUniformSMax, Op::GroupNonUniformUMax]),
    ("mul", [Op::GroupFMulKHR, Op::GroupIMulKHR, Op::GroupIMulKHR],
        [Op::GroupNonUniformFMul, Op::GroupNonUniformIMul, Op::GroupNonUniformIMul]),
    ("and", [Op::GroupBitwiseAndKHR; 3], [Op::GroupNonUniformBitwiseAnd; 3]),
    ("or", [Op::GroupBitwiseOrKHR; 3], [Op::GroupNonUniformBitwiseOr; 3]),
    ("xor", [Op::GroupBitwiseXorKHR; 3], [Op::GroupNonUniformBitwiseXor; 3]),
    ("logical_and", [Op::GroupLogicalAndKHR; 3], [Op::GroupNonUniformLogicalAnd; 3]),
    ("logical_or", [Op::GroupLogicalOrKHR; 3], [Op::GroupNonUniformLogicalOr; 3]),
    ("logical_xor", [Op::GroupLogicalXorKHR; 3], [Op::GroupNonUniformLogicalXor; 3]),
];

/// The `llvm.spv.*` that clang's `__builtin_spirv_*` leave in a kernel.
pub(super) const INTRINSICS: &[(&str, &str)] = &[
    ("thread.id.in.group", "get_local_id"),
    ("thread.id", "get_global_id"),
    ("group.id", "get_group_id"),
    ("num.workgroups", "get_num_groups"),
    ("workgroup.size", "get_local_size"),
    ("global.size", "get_global_size"),
    ("global.offset", "get_global_offset"),
    ("num.subgroups", "get_num_sub_groups"),
    ("subgroup.id", "get_sub_group_id"),
    ("subgroup.local.invocation.id", "get_sub_group_local_id"),
    ("subgroup.size", "get_sub_group_size"),
    ("subgroup.max.size", "get_max_sub_group_size"),
    ("wave.ballot", "sub_group_ballot"),
    ("wave.readlane", "sub_group_shuffle"),
    ("group.memory.barrier.with.group.sync", "work_group_barrier"),
    ("generic.cast.to.ptr.explicit", "to_global"),
    ("length", "length"),
    ("distance", "distance"),
    ("smoothstep", "smoothstep"),
];
