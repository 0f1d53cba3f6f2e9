//! Decorations: what each may be applied to, how often, and together with which others.

use super::{functions, names, vulkan};
use crate::decorations::Applied;
use crate::grammar::{Category, OperandKind};
use crate::spv::{BuiltIn, Decoration, Op, StorageClass};
use crate::validate::facts::{Facts, Role};
use crate::validate::report::{Check, Cite, fail, section};
use crate::validate::site::Site;
use crate::{Id, Version};

#[inline(always)]
pub(super) fn check_instruction(site: &Site<'_>) -> Check {
    let is_alignment = site.op == Op::Decorate && site.args[1] == Decoration::Alignment as u32;
    if is_alignment { Ok(()) } else { check_operands(site) }
}

#[inline(never)]
fn check_operands(site: &Site<'_>) -> Check {
    let is_group = |operand| site.op_of(site.id(operand)) == Op::DecorationGroup;
    match site.op {
        Op::Decorate | Op::DecorateId | Op::DecorateString => {
            let parameters =
                OperandKind::Decoration.enumerant(site.args[1]).map_or(&[][..], |item| item.operands());
            let takes_ids = parameters.iter().any(|parameter| parameter.kind.category() == Category::Id);
            site.require(takes_ids || site.op != Op::DecorateId, "is only for decorations that take ids")?;
            site.require(
                !takes_ids || site.op != Op::Decorate,
                "cannot hold a decoration that takes ids; OpDecorateId can",
            )
        }
        Op::MemberDecorate | Op::MemberDecorateString => names::member(site, 0),
        Op::GroupDecorate => {
            site.require_definition(0, is_group(0), "an OpDecorationGroup")?;
            (1..site.args.len())
                .try_for_each(|target| site.require_definition(target, !is_group(target), "no group"))
        }
        Op::GroupMemberDecorate => {
            site.require_definition(0, is_group(0), "an OpDecorationGroup")?;
            (1..site.args.len()).step_by(2).try_for_each(|target| names::member(site, target))
        }
        _ => Ok(()),
    }
}

/// One decoration, with the instruction that defines its target.
pub(super) struct Subject<'v> {
    pub decoration: &'v Applied<'v>,
    pub target: Site<'v>,
}

impl Subject<'_> {
    /// The message continues from the decoration's name.
    pub fn require(&self, holds: bool, problem: &str) -> Check {
        if holds {
            return Ok(());
        }
        let (Applied { target, member, at, .. }, name) = (*self.decoration, self.decoration.name());
        let member = member.map_or(String::new(), |member| format!("member {member} of "));
        fail(at, format_args!("{name} on {member}{} {problem}", self.target.name(target)))
            .see(&self.target, target)
    }

    fn require_target(&self, holds: bool, wanted: &str) -> Check {
        if holds {
            return Ok(());
        }
        self.require(
            false,
            &format!("needs {wanted}, but that is {}", self.target.describe(self.decoration.target)),
        )
    }

    /// The type of the member, or what the variable or parameter points to, or the constant's type.
    pub fn data(&self) -> Id {
        match self.decoration.member {
            Some(member) => self.target.ty(self.decoration.target).part(member.into()).unwrap_or_default(),
            None if self.target.result.is_pointer() => self.target.result.element,
            None => self.target.result.id,
        }
    }
}

pub(super) fn check_module<'v>(facts: &'v Facts<'v>) {
    let mut previous: Option<&Applied<'_>> = None;
    for decoration in facts.decorations.all() {
        let earlier = previous.replace(decoration).filter(|earlier| earlier.key() == decoration.key());
        if decoration.is(Decoration::Alignment)
            && decoration.value().is_power_of_two()
            && earlier.is_none()
            && decoration.member.is_none()
        {
            // Most decorations of a kernel are these, which suit any target.
            continue;
        }
        let Some(kind) = decoration.kind().filter(|_| facts.is_sound(decoration.target)) else { continue };
        let subject = &Subject { decoration, target: facts.site_of(decoration.target) };
        let is_lost_member =
            decoration.member.is_some() && (subject.target.op != Op::TypeStruct || subject.data() == Id(0));
        if subject.target.op == Op::DecorationGroup && earlier.is_none() || is_lost_member {
            continue;
        }
        let check = match earlier.filter(|_| !may_repeat(kind)) {
            Some(earlier) => subject
                .require(false, "is applied a second time")
                .label(earlier.at, "it is first applied here"),
            None if decoration.member.is_some() => subject.require(suits_member(kind), "is not for members"),
            None if subject.target.op == Op::DecorationGroup => Ok(()),
            None => check_target(subject, kind)
                .warning_if(facts.module.inst(decoration.at).op() == Op::GroupDecorate),
        };
        let check = check.and_then(|()| check_exclusions(subject, kind));
        let check = check
            .and_then(|()| if facts.is_vulkan() { vulkan::check_decoration(subject, kind) } else { Ok(()) });
        facts.record(check.section(section::DECORATION));
    }
}

fn may_repeat(kind: Decoration) -> bool {
    use Decoration::*;
    matches!(kind, FuncParamAttr | UserSemantic | CacheControlLoadINTEL | CacheControlStoreINTEL)
}

fn suits_member(kind: Decoration) -> bool {
    use Decoration::*;
    !matches!(
        kind,
        SpecId
            | Block
            | BufferBlock
            | ArrayStride
            | GLSLShared
            | GLSLPacked
            | CPacked
            | Aliased
            | Constant
            | Uniform
            | UniformId
            | SaturatedConversion
            | Index
            | Binding
            | DescriptorSet
            | FuncParamAttr
            | FPRoundingMode
            | FPFastMathMode
            | LinkageAttributes
            | NoContraction
            | InputAttachmentIndex
            | Alignment
            | MaxByteOffset
            | AlignmentId
            | MaxByteOffsetId
            | NoSignedWrap
            | NoUnsignedWrap
            | NonUniform
            | RestrictPointer
            | AliasedPointer
            | CounterBuffer
    )
}

fn check_target(subject: &Subject<'_>, kind: Decoration) -> Check {
    use Decoration::*;
    let target = &subject.target;
    let is_variable = matches!(target.op, Op::Variable | Op::UntypedVariableKHR);
    match kind {
        RowMajor | ColMajor | MatrixStride => subject.require(false, "is only for members"),
        SpecId => {
            let is_scalar = matches!(
                target.op,
                Op::SpecConstant | Op::SpecConstantTrue | Op::SpecConstantFalse | Op::Nop
            );
            subject.require_target(is_scalar, "a scalar specialisation constant")
        }
        Block | BufferBlock | GLSLShared | GLSLPacked | CPacked => {
            subject.require_target(target.op == Op::TypeStruct, "a structure type")
        }
        ArrayStride => {
            let ty = target.ty(subject.decoration.target);
            subject.require_target(ty.is_array() || ty.is_pointer(), "an array or pointer type")
        }
        BuiltIn
            if subject.decoration.value() == self::BuiltIn::WorkgroupSize as u32 && target.is_shader() =>
        {
            subject.require_target(target.is_constant(subject.decoration.target), "a constant")?;
            let is_zero = |&size: &u32| target.module.constant_int(Id(size)) == Some(0);
            subject.require(
                target.op != Op::ConstantComposite || !target.args.iter().any(is_zero),
                "gives an empty workgroup",
            )
        }
        BuiltIn | Invariant | Constant | Location | Index | Binding | DescriptorSet
        | InputAttachmentIndex => subject.require_target(is_variable, "a variable"),
        NoPerspective | Flat | Patch | Centroid | Sample | Restrict | Aliased | Volatile | Coherent
        | NonWritable | NonReadable | Stream | Component | XfbBuffer | XfbStride | PerPrimitiveEXT
        | RestrictPointer | AliasedPointer => {
            let is_declaration = is_variable
                || matches!(target.op, Op::FunctionParameter | Op::RawAccessChainNV | Op::BufferPointerEXT);
            subject.require_target(is_declaration, "a variable or a parameter")?;
            subject.require(target.result.is_pointer(), "needs a pointer")?;
            check_memory_object(subject, kind)
        }
        RelaxedPrecision => {
            subject.require_target(target.role(subject.decoration.target) != Role::Type, "a value")
        }
        Uniform | UniformId => {
            subject.require_target(target.result.exists() && target.result.op != Op::TypeVoid, "a value")
        }
        NoSignedWrap | NoUnsignedWrap => {
            let wraps = matches!(
                target.op,
                Op::IAdd | Op::ISub | Op::IMul | Op::ShiftLeftLogical | Op::SNegate | Op::ExtInst
            );
            subject.require_target(wraps, "integer arithmetic that can overflow")
        }
        FPRoundingMode => rounding(subject),
        LinkageAttributes if is_variable => {
            let is_initialised = super::variables::Variable::of(target).initialiser.is_some();
            let imports = functions::is_import(subject.decoration.parameters);
            subject
                .require(!(imports && is_initialised), "imports a variable that has an initialiser")
                .section(section::UNIVERSAL)
        }
        Alignment => subject.require(false, "needs a power of two").warning(),
        _ => Ok(()),
    }
}

fn check_memory_object(subject: &Subject<'_>, kind: Decoration) -> Check {
    use StorageClass::*;
    let (target, pointer) = (&subject.target, subject.target.result);
    match kind {
        Decoration::Component if target.op == Op::Variable => {
            subject.require(pointer.points_into(&[Input, Output]), "needs an input or an output")
        }
        Decoration::NonWritable | Decoration::NonReadable => {
            let data = target.ty(target.ty(pointer.element).innermost);
            let is_resource = super::image_types::Image::of(data).is_some_and(|image| image.sampled != 1)
                || pointer.points_into(&[Uniform, StorageBuffer])
                    && (target.decorations.is_block(data.id) || !data.exists());
            let is_constant = kind == Decoration::NonWritable
                && target.version >= Version::V1_4
                && target.op == Op::Variable
                && pointer.points_into(&[Function, Private]);
            subject.require(
                is_resource || is_constant || target.op == Op::RawAccessChainNV,
                "needs a storage image or a buffer",
            )
        }
        _ => Ok(()),
    }
}

fn rounding(subject: &Subject<'_>) -> Check {
    use Op::*;
    let target = &subject.target;
    if target.is_shader() {
        return subject.require_target(target.op == FConvert, "an OpFConvert").section(section::SHADER);
    }
    let converts = matches!(target.op, ConvertFToU | ConvertFToS | ConvertSToF | ConvertUToF | FConvert);
    subject.require_target(converts, "a conversion to or from floating point")
}

fn check_exclusions(subject: &Subject<'_>, kind: Decoration) -> Check {
    use Decoration::*;
    let rival = match kind {
        BufferBlock => Block,
        ColMajor => RowMajor,
        Aliased => Restrict,
        AliasedPointer => RestrictPointer,
        FPFastMathMode => NoContraction,
        Coherent | Volatile => {
            let has_model = subject.target.features.memory_model == Some(crate::spv::MemoryModel::Vulkan);
            return subject.require(!has_model, "is not part of the Vulkan memory model");
        }
        _ => return Ok(()),
    };
    match subject.target.decorations.find(subject.decoration.target, subject.decoration.member, rival) {
        Some(other) => subject
            .require(false, &format!("contradicts {}", other.name()))
            .label(other.at, "which is applied here"),
        None => Ok(()),
    }
}
