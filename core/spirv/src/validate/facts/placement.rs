//! Where in a module each instruction may stand.

use crate::Inst;
use crate::grammar::{Class, ExtSet};
use crate::module::Shape;
use crate::spv::{NonsemanticShaderDebuginfo100Op as DebugOp, Op};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Section {
    Capabilities,
    Extensions,
    Imports,
    MemoryModel,
    SamplerAddressing,
    EntryPoints,
    Modes,
    Sources,
    Names,
    Processes,
    Annotations,
    Declarations,
    Functions,
}

/// Where an instruction may stand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Home {
    Section(Section),
    Block,
    DeclarationsOrBlock,
    /// Among the declarations, between functions or in a block.
    NonSemantic,
    /// Anywhere from the declarations on.
    Line,
    /// Anywhere in a function.
    Function,
    Anywhere,
}

pub(super) fn is_constant(inst: Inst<'_>) -> bool {
    inst.info().class == Class::ConstantCreation
        || matches!(inst.op(), Op::ConstantFunctionPointerINTEL | Op::ConstantPipeStorage)
}

/// Whether it computes or accesses memory, and means nothing for the outline.
#[inline(always)]
pub(super) fn is_ordinary(inst: Inst<'_>) -> bool {
    use Class::*;
    matches!(inst.info().class, Memory | Conversion | Composite | Arithmetic | Bit | RelationalAndLogical)
        && !inst.is_variable()
        || inst.shape == Shape::Extended(ExtSet::OpenClStd)
}

#[inline]
pub(super) fn is_terminator(op: Op) -> bool {
    use Op::*;
    matches!(
        op,
        Branch
            | BranchConditional
            | Switch
            | Return
            | ReturnValue
            | Unreachable
            | Kill
            | TerminateInvocation
            | IgnoreIntersectionKHR
            | TerminateRayKHR
            | EmitMeshTasksEXT
    )
}

#[inline]
pub(super) fn home(inst: Inst<'_>) -> Home {
    use Op::*;
    Home::Section(match inst.op() {
        Capability | ConditionalCapabilityINTEL => Section::Capabilities,
        Extension | ConditionalExtensionINTEL => Section::Extensions,
        ExtInstImport => Section::Imports,
        MemoryModel => Section::MemoryModel,
        SamplerImageAddressingModeNV => Section::SamplerAddressing,
        EntryPoint | ConditionalEntryPointINTEL => Section::EntryPoints,
        ExecutionMode | ExecutionModeId => Section::Modes,
        String | Source | SourceContinued | SourceExtension => Section::Sources,
        Name | MemberName => Section::Names,
        ModuleProcessed => Section::Processes,
        Line | NoLine => return Home::Line,
        Undef | Variable | UntypedVariableKHR => return Home::DeclarationsOrBlock,
        ExtInst | ExtInstWithForwardRefsKHR => return extended_home(inst),
        AliasDomainDeclINTEL | AliasScopeDeclINTEL | AliasScopeListDeclINTEL => return Home::Anywhere,
        AsmTargetINTEL | AsmINTEL | ConstantFunctionPointerINTEL | ConstantPipeStorage => {
            Section::Declarations
        }
        _ => match inst.info().class {
            Class::Annotation => Section::Annotations,
            Class::TypeDeclaration | Class::ConstantCreation => Section::Declarations,
            Class::Reserved | Class::Exclude if inst.info().name().starts_with("OpType") => {
                Section::Declarations
            }
            Class::Miscellaneous if inst.info().name() == "OpPoisonKHR" => return Home::DeclarationsOrBlock,
            _ => return Home::Block,
        },
    })
}

fn extended_home(inst: Inst<'_>) -> Home {
    use DebugOp::*;
    match inst.ext_inst() {
        Some((set, number)) if set.is_debug_info() => match DebugOp::from_u32(number) {
            Some(DebugScope | DebugNoScope | DebugDeclare | DebugValue) => Home::Function,
            Some(DebugLine | DebugNoLine | DebugFunctionDefinition) if set == ExtSet::ShaderDebugInfo => {
                Home::Function
            }
            _ => Home::Section(Section::Declarations),
        },
        Some((set, _)) if set.is_non_semantic() => Home::NonSemantic,
        _ => Home::Block,
    }
}
