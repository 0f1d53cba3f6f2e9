//! What the table says about one intrinsic.

use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{Flags, FloatKind, Type, TypeId, Types};
use spvlab_spirv::spv::{self, GlslStd450Op, OpenclStd100Op};

use super::{Call, Expanded};
use crate::Target;
use crate::passes::{Builder, Rewrite};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Native {
    /// A number in OpenCL.std or GLSL.std.450, as the target has it.
    Extended(u32),
    Core(spv::Op),
}

/// When a native instruction has the intrinsic's meaning.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Domain {
    /// On all standard integers, and on `half`, `float` and `double`.
    Any,
    Int32,
    NotDouble,
    /// The instruction may give either zero where LLVM orders them.
    NoSignedZeros,
    /// The second argument has an `i32` for each lane.
    Int32Exponent,
    /// SPV_KHR_bit_instructions is allowed.
    BitInstructions,
}

pub type Expand = fn(&mut Builder, &Call) -> Expanded;

/// What is done where no native instruction serves.
#[derive(Clone, Copy)]
pub enum Expansion {
    None,
    /// The emitter translates the call.
    Emitter,
    /// Never sees a first argument of a floating-point type that the target cannot compute in.
    Value(Expand),
    /// Only moves bits, so it serves every type.
    Bitwise(Expand),
    /// May keep the call, or has no result.
    Effect(fn(&mut Builder, &Call) -> Result<Rewrite, Diagnostic>),
}

pub struct Row {
    /// Without `llvm.` and without type suffixes.
    pub name: &'static str,
    /// In the notation of [`super::signature`].
    pub signature: &'static str,
    pub expansion: Expansion,
    opencl: Option<(Native, Domain)>,
    vulkan: Option<(Native, Domain)>,
}

impl Row {
    pub const fn new(name: &'static str, signature: &'static str, expansion: Expansion) -> Self {
        Self { name, signature, expansion, opencl: None, vulkan: None }
    }

    pub const fn opencl(self, instruction: OpenclStd100Op, domain: Domain) -> Self {
        Self { opencl: Some((Native::Extended(instruction as u32), domain)), ..self }
    }

    pub const fn vulkan(self, instruction: GlslStd450Op, domain: Domain) -> Self {
        Self { vulkan: Some((Native::Extended(instruction as u32), domain)), ..self }
    }

    pub const fn core(self, op: spv::Op, opencl: Domain, vulkan: Domain) -> Self {
        Self { opencl: Some((Native::Core(op), opencl)), vulkan: Some((Native::Core(op), vulkan)), ..self }
    }

    pub fn native(&self, target: &Target) -> Option<(Native, Domain)> {
        if target.is_vulkan() { self.vulkan } else { self.opencl }
    }

    /// Whether the native instruction serves arguments of these types, however many lanes they have.
    pub fn is_native_on_lanes(
        &self,
        types: &Types,
        target: &Target,
        arguments: &[TypeId],
        flags: Flags,
    ) -> bool {
        let (Some((_, domain)), Some(&first)) = (self.native(target), arguments.first()) else {
            return false;
        };
        let scalar = types.scalar(first);
        let is_standard = matches!(
            types[scalar],
            Type::Int(8 | 16 | 32 | 64) | Type::Float(FloatKind::Half | FloatKind::Float | FloatKind::Double)
        );
        is_standard
            && match domain {
                Domain::Any => true,
                Domain::Int32 => scalar == TypeId::I32,
                Domain::NotDouble => scalar != TypeId::DOUBLE,
                Domain::NoSignedZeros => flags.contains(Flags::NSZ),
                Domain::Int32Exponent => arguments.get(1).is_some_and(|&exponent| {
                    types.scalar(exponent) == TypeId::I32 && types.lanes(exponent) == types.lanes(first)
                }),
                Domain::BitInstructions => target.allows("SPV_KHR_bit_instructions"),
            }
    }
}
