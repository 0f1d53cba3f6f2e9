//! The ways in which a builtin becomes SPIR-V.

use spvlab_spirv::grammar::Item;
use spvlab_spirv::spv::{GroupOperation, Op};

use super::float8::Conversion;
use super::instruction::{self, Role};
use super::{Call, Handle, Lowered};
use crate::emit::{Emitter, Scope, Semantics};

/// The choice for floats, for signed integers and for unsigned integers.
pub(super) type ByType<T> = [T; 3];

#[derive(Clone, Copy)]
pub(super) enum Lowering {
    /// The arguments are the instruction's operands, as the grammar lists them.
    Instruction(Op),
    /// The same, after an execution scope.
    Scoped(Op, Scope),
    Extended(ByType<&'static Item>),
    /// A `BuiltIn` variable, and the value of a dimension that does not exist.
    Variable(u32, u64),
    Convert,
    AnyOrAll(Op),
    Dot,
    /// A dot product with an accumulator, of packed bytes, or both.
    IntegerDot {
        accumulates: bool,
        packed_unsigned: Option<[bool; 2]>,
    },
    /// An atomic of OpenCL C 1.x or, if `ordered`, of 2.0.
    Atomic {
        ops: ByType<Op>,
        ordered: bool,
    },
    AtomicInit,
    AtomicCompareExchange,
    Barrier(Op, Scope),
    /// With its order, unless that is an argument.
    Fence(Option<Semantics>),
    GetFence,
    GroupArithmetic(ByType<Op>, Scope, GroupOperation),
    Broadcast(Scope),
    AsyncCopy,
    BlockAccess {
        buffer: Op,
        image: Op,
    },
    /// With the bytes that each work-item fetches.
    BlockPrefetch(u32),
    Float8(Conversion),
    ReadImage,
    WriteImage,
    ImageExtent(u32),
    ImageExtents,
    ImageLayers,
    /// A query, and the value of OpenCL C's first enumerant for it.
    ImageProperty(Op, u32),
    SamplerInitializer,
    NdRange(u64),
    EnqueueKernel {
        events: bool,
    },
    KernelQuery(Op),
    SpecConstant,
    SpecConstantComposite,
}

impl Lowering {
    pub fn emit(self, emitter: &mut Emitter<'_>, call: &Call<'_>) -> Lowered {
        match self {
            Self::Instruction(op) => emitter.instruction_call(op, &[], call),
            Self::Scoped(op, scope) => emitter.scoped_call(op, scope, None, call),
            Self::Extended(instructions) => emitter.extended_call(instructions, call),
            Self::Variable(builtin, otherwise) => emitter.read_variable(builtin, otherwise, call),
            Self::Convert => emitter.conversion(call),
            Self::AnyOrAll(op) => emitter.any_or_all(op, call),
            Self::Dot => emitter.dot(call),
            Self::IntegerDot { accumulates, packed_unsigned } => {
                emitter.integer_dot(accumulates, packed_unsigned, call)
            }
            Self::Atomic { ops, ordered } => emitter.atomic_call(ops, ordered, call),
            Self::AtomicInit => emitter.atomic_init(call),
            Self::AtomicCompareExchange => emitter.atomic_compare_exchange(call),
            Self::Barrier(op, scope) => emitter.barrier(op, scope, call),
            Self::Fence(order) => emitter.memory_fence(order, call),
            Self::GetFence => emitter.get_fence(call),
            Self::GroupArithmetic(ops, scope, operation) => {
                emitter.scoped_call(emitter.by_type(ops, call)?, scope, Some(operation), call)
            }
            Self::Broadcast(scope) => emitter.broadcast(scope, call),
            Self::AsyncCopy => emitter.async_copy(call),
            Self::BlockAccess { buffer, image } => emitter.block_access(buffer, image, call),
            Self::BlockPrefetch(bytes) => emitter.block_prefetch(bytes, call),
            Self::Float8(conversion) => emitter.convert_float8(conversion, call),
            Self::ReadImage => emitter.read_image(call),
            Self::WriteImage => emitter.write_image(call),
            Self::ImageExtent(position) => emitter.image_extent(Some(position), call),
            Self::ImageLayers => emitter.image_extent(None, call),
            Self::ImageExtents => emitter.image_extents(call),
            Self::ImageProperty(op, first) => emitter.image_property(op, first, call),
            Self::SamplerInitializer => emitter.sampler_initializer(call),
            Self::NdRange(dimensions) => emitter.nd_range(dimensions, call),
            Self::EnqueueKernel { events } => emitter.enqueue_kernel(events, call),
            Self::KernelQuery(op) => emitter.kernel_query(op, call),
            Self::SpecConstant => emitter.spec_constant(call),
            Self::SpecConstantComposite => emitter.spec_constant_composite(call),
        }
    }

    /// The handle at one of `count` positions, where the mangled name does not give it.
    pub fn parameter_handle(self, position: usize, count: usize, access: u32) -> Option<Handle> {
        let role = match self {
            Self::Instruction(op) => instruction::role_at(op, position),
            Self::Scoped(op, _) => instruction::role_at(op, position + 1),
            Self::AsyncCopy if position + 1 == count => Role::Handle(Handle::EVENT),
            Self::EnqueueKernel { .. } if position == 0 => Role::Handle(Handle::QUEUE),
            _ => Role::Any,
        };
        match role {
            Role::Handle(Handle::Pipe(_)) => Some(Handle::Pipe(access)),
            Role::Handle(handle) => Some(handle),
            _ => None,
        }
    }

    pub fn result_handle(self) -> Option<Handle> {
        match self {
            Self::Instruction(op) | Self::Scoped(op, _) => instruction::result_handle(op),
            Self::AsyncCopy => Some(Handle::EVENT),
            Self::SamplerInitializer => Some(Handle::SAMPLER),
            _ => None,
        }
    }
}
