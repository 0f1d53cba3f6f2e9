//! What variables may hold, and how they are decorated, in each storage class.

use rustc_hash::FxHashSet;

use super::builtins;
use crate::spv::{Capability, Decoration, Op, StorageClass};
use crate::validate::facts::{Facts, Holds};
use crate::validate::report::{Check, Cite};
use crate::validate::rules::decorations::Subject;
use crate::validate::rules::explicit_layout::has_layout;
use crate::validate::rules::types::RUNTIME_ARRAYS;
use crate::validate::rules::variables::{Variable, class_name};
use crate::validate::site::Site;
use crate::validate::want::NUMBERS;
use crate::{Id, Version};

pub(in crate::validate::rules) fn check_variable(site: &Site<'_>, variable: &Variable<'_>) -> Check {
    use StorageClass::*;
    let (Some(class), data) = (variable.class, variable.data) else { return Ok(()) };
    let element = if data.is_array() { site.ty(data.element) } else { data };
    let require_data = |holds: bool, wanted: &str| match holds || !data.exists() {
        true => Ok(()),
        false => site
            .fail(format_args!("in {} must hold {wanted}, not {}", class_name(site), site.spell(data.id)))
            .see(site, data.id),
    };
    let is_block = site.decorations.has(element.id, Decoration::Block);
    match class {
        UniformConstant => {
            let is_handle = matches!(
                element.op,
                Op::TypeImage | Op::TypeSampler | Op::TypeSampledImage | Op::TypeAccelerationStructureKHR
            );
            require_data(is_handle, "images, samplers or acceleration structures")
                .vuid("UniformConstant-04655")
        }
        Uniform => {
            require_data(site.decorations.is_block(element.id), "a Block or BufferBlock, or an array of them")
                .vuid("Uniform-06676")
        }
        StorageBuffer => require_data(is_block, "a Block, or an array of them").vuid("PushConstant-06675"),
        PushConstant => require_data(is_block && !data.is_array(), "one Block").vuid("PushConstant-06675"),
        _ => Ok(()),
    }?;
    if matches!(class, Uniform | StorageBuffer | UniformConstant) {
        let has = |kind| site.decorations.has(site.result_id(), kind);
        let is_bound = has(Decoration::DescriptorSet) && has(Decoration::Binding) || has(Decoration::BuiltIn);
        site.require(is_bound, "is a resource, so it needs a DescriptorSet and a Binding")
            .vuid("UniformConstant-06677")?;
    }
    if let Some(operand) = variable.initialiser {
        site.require(
            matches!(class, Output | Private | Function | Workgroup),
            "cannot have an initialiser in this storage class",
        )
        .vuid("OpVariable-04651")?;
        let is_null = site.op_of(site.id(operand)) == Op::ConstantNull;
        site.require_definition(
            operand,
            class != Workgroup || is_null,
            "an OpConstantNull in Workgroup storage",
        )
        .vuid("OpVariable-04734")?;
    }
    if data.op == Op::TypeRuntimeArray {
        require_data(matches!(class, Uniform | StorageBuffer | UniformConstant), "something of a fixed size")
            .and_then(|()| {
                site.require_capability(&[Capability::RuntimeDescriptorArray], "to hold a runtime array")
            })
            .vuid(RUNTIME_ARRAYS)?;
    } else if data.op == Op::TypeStruct
        && data.members.last().is_some_and(|&member| site.ty(Id(member)).op == Op::TypeRuntimeArray)
    {
        require_data(matches!(class, StorageBuffer | Uniform), "something of a fixed size")
            .vuid(RUNTIME_ARRAYS)?;
    }
    let is_invariant = [site.result_id(), data.id]
        .iter()
        .any(|&id| site.decorations.has_anywhere(id, Decoration::Invariant));
    site.require(
        !is_invariant || matches!(class, Input | Output),
        "can be Invariant only as an input or output",
    )
    .vuid("Invariant-04677")
}

pub(in crate::validate::rules) fn check_decoration(subject: &Subject<'_>, kind: Decoration) -> Check {
    use Decoration::*;
    use StorageClass as Class;
    let pointer = subject.target.result;
    let within = |classes: &[Class], problem: &str| {
        subject.require(!pointer.is_pointer() || pointer.points_into(classes), problem)
    };
    match kind {
        GLSLShared | GLSLPacked => subject.require(false, "is not part of Vulkan").vuid("GLSLShared-04669"),
        Location | Component => {
            let is_plain = pointer.storage.is_some_and(|class| class as u32 <= Class::StorageBuffer as u32);
            if is_plain || pointer.points_into(&[Class::PhysicalStorageBuffer]) {
                within(&[Class::Input, Class::Output], "needs an input or an output")
                    .vuid("Location-06672")?;
            }
            let is_builtin = subject
                .target
                .decorations
                .find(subject.decoration.target, subject.decoration.member, BuiltIn)
                .is_some();
            let check =
                subject.require(!is_builtin, "cannot be combined with BuiltIn").vuid("Location-04915");
            subject.target.tolerate(check.warning_if(subject.decoration.member.is_some()))?;
            if kind == Component { component(subject) } else { Ok(()) }
        }
        Index => within(&[Class::Output], "needs an output"),
        Binding | DescriptorSet => {
            let classes =
                [Class::StorageBuffer, Class::Uniform, Class::UniformConstant, Class::TileAttachmentQCOM];
            within(&classes, "needs a buffer, an image or a sampler").vuid("DescriptorSet-06491")
        }
        InputAttachmentIndex => {
            within(&[Class::UniformConstant], "needs an image").vuid("InputAttachmentIndex-06678")
        }
        Flat | NoPerspective | Centroid | Sample => {
            within(&[Class::Input, Class::Output], "needs an input or an output").vuid("Flat-04670")
        }
        BuiltIn => builtins::check_declaration(subject),
        _ => Ok(()),
    }
}

fn component(subject: &Subject<'_>) -> Check {
    let (site, first) = (&subject.target, subject.decoration.value());
    let data = site.ty(site.ty(subject.data()).innermost);
    subject
        .require(site.fits(data, NUMBERS), "needs scalars or vectors of numbers")
        .vuid("Component-10583")?;
    subject.require(first <= 3, "cannot be above 3").vuid("Component-04920")?;
    let words = if data.width == 64 { 2 } else { 1 };
    subject
        .require(first.is_multiple_of(words), "must be even for 64-bit numbers")
        .vuid("Component-04923")?;
    subject
        .require(first + words * data.lanes.min(16) <= 4, "leaves too few components in its location")
        .vuid("Component-04921")
}

/// Types with an explicit layout stay out of the storage classes that have none.
pub(in crate::validate::rules) fn check_module<'v>(facts: &'v Facts<'v>) {
    use Decoration::*;
    let mut laid_out = FxHashSet::<Id>::default();
    for ty in facts.types.iter().filter(|ty| ty.is_array() || ty.op == Op::TypeStruct) {
        let is_decorated =
            facts.decorations.all_of(ty.id).iter().any(|it| {
                matches!(it.kind(), Some(Offset | ArrayStride | MatrixStride | Block | BufferBlock))
            });
        if is_decorated
            || laid_out.contains(&ty.element)
            || ty.members.iter().any(|&member| laid_out.contains(&Id(member)))
        {
            laid_out.insert(ty.id);
        }
    }
    for inst in facts.module.insts().filter(|inst| inst.op() == Op::Variable) {
        let site = facts.site(inst.index(), None);
        let data = site.result.element;
        let lacks_layout = match site.result.storage {
            Some(StorageClass::Function | StorageClass::Private) => facts.version > Version::V1_4,
            Some(class @ StorageClass::Workgroup) => {
                !has_layout(facts, class) && !facts.decorations.has(data, Block)
            }
            class => class == Some(StorageClass::UniformConstant),
        };
        if lacks_layout
            && facts.is_sound(site.result_id())
            && laid_out.contains(&data)
            && !facts.ty(data).holds.any(Holds::FOREIGN)
        {
            let check = site
                .fail(format_args!("in {} cannot hold a type with an explicit layout", class_name(&site)));
            facts.record(check.see(facts, data).vuid("None-10684"));
        }
    }
}
