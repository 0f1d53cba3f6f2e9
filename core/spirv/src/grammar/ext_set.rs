//! Extended instruction sets.

use super::Item;
use super::generated::SETS;

/// The variants up to `Tosa` are in the order of the generated table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ExtSet {
    OpenClStd,
    GlslStd450,
    DebugInfo,
    OpenClDebugInfo,
    ShaderDebugInfo,
    ClspvReflection,
    VkspReflection,
    DebugPrintf,
    DebugBreak,
    AmdGcnShader,
    AmdShaderBallot,
    AmdExplicitVertexParameter,
    AmdTrinaryMinMax,
    ArmMotionEngine,
    Tosa,
    /// Any other `NonSemantic.*` set. All operands are ids.
    OtherNonSemantic,
}

impl ExtSet {
    /// The set that an `OpExtInstImport` of this name imports.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "OpenCL.std" => Self::OpenClStd,
            "GLSL.std.450" => Self::GlslStd450,
            "DebugInfo" => Self::DebugInfo,
            "OpenCL.DebugInfo.100" => Self::OpenClDebugInfo,
            "NonSemantic.DebugPrintf" => Self::DebugPrintf,
            "NonSemantic.DebugBreak" => Self::DebugBreak,
            "SPV_AMD_gcn_shader" => Self::AmdGcnShader,
            "SPV_AMD_shader_ballot" => Self::AmdShaderBallot,
            "SPV_AMD_shader_explicit_vertex_parameter" => Self::AmdExplicitVertexParameter,
            "SPV_AMD_shader_trinary_minmax" => Self::AmdTrinaryMinMax,
            "Arm.MotionEngine.100" => Self::ArmMotionEngine,
            "TOSA.001000.1" => Self::Tosa,
            _ if name.starts_with("NonSemantic.Shader.DebugInfo.") => Self::ShaderDebugInfo,
            _ if name.starts_with("NonSemantic.ClspvReflection.") => Self::ClspvReflection,
            _ if name.starts_with("NonSemantic.VkspReflection") => Self::VkspReflection,
            _ if name.starts_with("NonSemantic.") => Self::OtherNonSemantic,
            _ => return None,
        })
    }

    /// Whether its name starts with `NonSemantic.`. Such a set may have instructions that the
    /// grammar lacks.
    pub fn is_non_semantic(self) -> bool {
        use ExtSet::*;
        matches!(
            self,
            ShaderDebugInfo | ClspvReflection | VkspReflection | DebugPrintf | DebugBreak | OtherNonSemantic
        )
    }

    pub fn is_debug_info(self) -> bool {
        matches!(self, Self::DebugInfo | Self::OpenClDebugInfo | Self::ShaderDebugInfo)
    }

    /// Sorted by number.
    pub fn instructions(self) -> &'static [Item] {
        SETS.get(self as usize).map_or(&[], |set| set.all())
    }

    #[inline]
    pub fn instruction(self, number: u32) -> Option<&'static Item> {
        SETS.get(self as usize)?.by_value(number)
    }

    pub fn instruction_named(self, name: &str) -> Option<&'static Item> {
        SETS.get(self as usize)?.by_name(name)
    }
}
