//! Every `llvm.spv.*` intrinsic, and what it becomes in a shader.

use spvlab_spirv::spv::{BuiltIn, GlslStd450Op as Glsl, GroupOperation, Op};

use self::Lowering::*;
use crate::passes::shader::calls::is_overload_of;

#[derive(Clone, Copy, Debug)]
pub enum Lowering {
    Extended(Glsl),
    Core(Op),
    /// Defined on 32-bit floats only.
    Derivative(Op),
    /// With an argument, one component of the variable.
    Input(BuiltIn),
    WorkgroupSize,
    GlobalSize,
    Zero,
    FirstArgument,
    Nothing,
    /// The instruction takes the subgroup's scope first.
    Wave(Op),
    /// For integers and for floats.
    WaveReduce(Op, Op),
    /// The same, over the invocations before this one.
    WavePrefix(Op, Op),
    WaveCountBits(GroupOperation),
    /// Compares each lane of a vector on its own.
    WaveAllEqual,
    /// With the direction of `OpGroupNonUniformQuadSwap`.
    QuadSwap(u32),
    /// Orders this memory.
    Fence(Memory),
    /// Also waits for the rest of the workgroup.
    Barrier(Memory),
    Discard,
    Saturate,
    Sign,
    /// Whether all lanes, or any, are not zero.
    Test(Op),
    Dot,
    PackedDot {
        signed: bool,
    },
    FindBit(Glsl),
    Handle,
    ElementPointer,
    Length,
    UpdateCounter,
    ReadTexel,
    WriteTexel,
}

#[derive(Clone, Copy, Debug)]
pub enum Memory {
    Group,
    Device,
    All,
}

#[derive(Debug)]
pub struct Row {
    /// After `llvm.spv.`.
    name: &'static str,
    pub arguments: usize,
    pub lowering: Lowering,
}

const fn row(name: &'static str, arguments: usize, lowering: Lowering) -> Row {
    Row { name, arguments, lowering }
}

static ROWS: &[Row] = &[
    row("resource.getpointer", 2, ElementPointer),
    row("resource.handlefrombinding", 4, Handle),
    row("resource.getdimensions.x", 1, Length),
    row("resource.updatecounter", 2, UpdateCounter),
    row("resource.load.typedbuffer", 2, ReadTexel),
    row("resource.store.typedbuffer", 3, WriteTexel),
    row("resource.nonuniformindex", 1, FirstArgument),
    row("loop.merge", 0, Nothing),
    row("selection.merge", 0, Nothing),
    row("assume", 1, Nothing),
    row("expect", 2, FirstArgument),
    row("discard", 0, Discard),
    row("group.memory.barrier", 0, Fence(Memory::Group)),
    row("group.memory.barrier.with.group.sync", 0, Barrier(Memory::Group)),
    row("device.memory.barrier", 0, Fence(Memory::Device)),
    row("device.memory.barrier.with.group.sync", 0, Barrier(Memory::Device)),
    row("all.memory.barrier", 0, Fence(Memory::All)),
    row("all.memory.barrier.with.group.sync", 0, Barrier(Memory::All)),
    row("thread.id.in.group", 1, Input(BuiltIn::LocalInvocationId)),
    row("thread.id", 1, Input(BuiltIn::GlobalInvocationId)),
    row("flattened.thread.id.in.group", 0, Input(BuiltIn::LocalInvocationIndex)),
    row("group.id", 1, Input(BuiltIn::WorkgroupId)),
    row("num.workgroups", 1, Input(BuiltIn::NumWorkgroups)),
    row("workgroup.size", 1, WorkgroupSize),
    row("global.size", 1, GlobalSize),
    row("global.offset", 1, Zero),
    row("num.subgroups", 0, Input(BuiltIn::NumSubgroups)),
    row("subgroup.id", 0, Input(BuiltIn::SubgroupId)),
    row("subgroup.local.invocation.id", 0, Input(BuiltIn::SubgroupLocalInvocationId)),
    row("subgroup.size", 0, Input(BuiltIn::SubgroupSize)),
    row("subgroup.max.size", 0, Input(BuiltIn::SubgroupSize)),
    row("wave.get.lane.count", 0, Input(BuiltIn::SubgroupSize)),
    row("wave.is.first.lane", 0, Wave(Op::GroupNonUniformElect)),
    row("wave.all", 1, Wave(Op::GroupNonUniformAll)),
    row("wave.any", 1, Wave(Op::GroupNonUniformAny)),
    row("wave.ballot", 1, Wave(Op::GroupNonUniformBallot)),
    row("wave.readlane", 2, Wave(Op::GroupNonUniformShuffle)),
    row("wave.all.equal", 1, WaveAllEqual),
    row("wave.active.countbits", 1, WaveCountBits(GroupOperation::Reduce)),
    row("subgroup.ballot", 1, Wave(Op::GroupNonUniformBallot)),
    row("subgroup.prefix.bit.count", 1, WaveCountBits(GroupOperation::ExclusiveScan)),
    row("quad.read.across.x", 1, QuadSwap(0)),
    row("quad.read.across.y", 1, QuadSwap(1)),
    row("quad.read.across.diagonal", 1, QuadSwap(2)),
    row("wave.prefix.sum", 1, WavePrefix(Op::GroupNonUniformIAdd, Op::GroupNonUniformFAdd)),
    row("wave.prefix.product", 1, WavePrefix(Op::GroupNonUniformIMul, Op::GroupNonUniformFMul)),
    row("wave.product", 1, WaveReduce(Op::GroupNonUniformIMul, Op::GroupNonUniformFMul)),
    row("wave.reduce.and", 1, WaveReduce(Op::GroupNonUniformBitwiseAnd, Op::GroupNonUniformBitwiseAnd)),
    row("wave.reduce.or", 1, WaveReduce(Op::GroupNonUniformBitwiseOr, Op::GroupNonUniformBitwiseOr)),
    row("wave.reduce.xor", 1, WaveReduce(Op::GroupNonUniformBitwiseXor, Op::GroupNonUniformBitwiseXor)),
    row("wave.reduce.sum", 1, WaveReduce(Op::GroupNonUniformIAdd, Op::GroupNonUniformFAdd)),
    row("wave.reduce.max", 1, WaveReduce(Op::GroupNonUniformSMax, Op::GroupNonUniformFMax)),
    row("wave.reduce.umax", 1, WaveReduce(Op::GroupNonUniformUMax, Op::GroupNonUniformFMax)),
    row("wave.reduce.min", 1, WaveReduce(Op::GroupNonUniformSMin, Op::GroupNonUniformFMin)),
    row("wave.reduce.umin", 1, WaveReduce(Op::GroupNonUniformUMin, Op::GroupNonUniformFMin)),
    row("ddx.coarse", 1, Derivative(Op::DPdxCoarse)),
    row("ddx.fine", 1, Derivative(Op::DPdxFine)),
    row("ddx", 1, Derivative(Op::DPdx)),
    row("ddy.coarse", 1, Derivative(Op::DPdyCoarse)),
    row("ddy.fine", 1, Derivative(Op::DPdyFine)),
    row("ddy", 1, Derivative(Op::DPdy)),
    row("fwidth", 1, Derivative(Op::Fwidth)),
    row("all", 1, Test(Op::All)),
    row("any", 1, Test(Op::Any)),
    row("cross", 2, Extended(Glsl::Cross)),
    row("degrees", 1, Extended(Glsl::Degrees)),
    row("distance", 2, Extended(Glsl::Distance)),
    row("dot4add.i8packed", 3, PackedDot { signed: true }),
    row("dot4add.u8packed", 3, PackedDot { signed: false }),
    row("faceforward", 3, Extended(Glsl::FaceForward)),
    row("fdot", 2, Dot),
    row("firstbitlow", 1, FindBit(Glsl::FindILsb)),
    row("firstbitshigh", 1, FindBit(Glsl::FindSMsb)),
    row("firstbituhigh", 1, FindBit(Glsl::FindUMsb)),
    row("frac", 1, Extended(Glsl::Fract)),
    row("isinf", 1, Core(Op::IsInf)),
    row("isnan", 1, Core(Op::IsNan)),
    row("length", 1, Extended(Glsl::Length)),
    row("lerp", 3, Extended(Glsl::FMix)),
    row("nclamp", 3, Extended(Glsl::NClamp)),
    row("normalize", 1, Extended(Glsl::Normalize)),
    row("packhalf2x16", 1, Extended(Glsl::PackHalf2x16)),
    row("radians", 1, Extended(Glsl::Radians)),
    row("reflect", 2, Extended(Glsl::Reflect)),
    row("refract", 3, Extended(Glsl::Refract)),
    row("rsqrt", 1, Extended(Glsl::InverseSqrt)),
    row("saturate", 1, Saturate),
    row("sclamp", 3, Extended(Glsl::SClamp)),
    row("sdot", 2, Dot),
    row("sign", 1, Sign),
    row("smoothstep", 3, Extended(Glsl::SmoothStep)),
    row("step", 2, Extended(Glsl::Step)),
    row("uclamp", 3, Extended(Glsl::UClamp)),
    row("udot", 2, Dot),
    row("unpackhalf2x16", 1, Extended(Glsl::UnpackHalf2x16)),
];

/// These become `handlefrombinding` before emission.
const REBOUND: [&str; 3] = [
    "resource.handlefromimplicitbinding",
    "resource.counterhandlefrombinding",
    "resource.counterhandlefromimplicitbinding",
];

pub const PREFIX: &str = "llvm.spv.";

pub fn find(name: &str) -> Option<&'static Row> {
    let name = match name {
        "__hlsl_wave_get_lane_index" => "subgroup.local.invocation.id",
        _ => name.strip_prefix(PREFIX)?,
    };
    ROWS.iter().find(|row| is_overload_of(name, row.name))
}

/// The `llvm.spv.*` intrinsics that shaders can use, sorted. The rest are the internal notes of
/// LLVM's backend, or serve OpenCL.
pub fn intrinsic_names() -> Vec<String> {
    let mut names: Vec<String> =
        ROWS.iter().map(|row| row.name).chain(REBOUND).map(|name| [PREFIX, name].concat()).collect();
    names.sort_unstable();
    names
}
