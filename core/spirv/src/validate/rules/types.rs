//! Type declarations.

use rustc_hash::FxHashSet;

use super::image_types::{self, Image};
use crate::spv::{Capability, Decoration, Op, Scope, StorageClass};
use crate::validate::facts::{Holds, Role, Type};
use crate::validate::report::{Check, Cite, section};
use crate::validate::site::Site;
use crate::validate::want::{FLOATS, INT, NUMBERS};
use crate::{Id, InstIndex, Version};

const MAX_MEMBERS: usize = 16_383;
const MAX_STRUCTURE_DEPTH: usize = 255;
const MAX_PARAMETERS: usize = 255;

/// A type's opcode and operands, with its place beside them.
pub(in crate::validate) struct Declaration<'m>(Op, &'m [u32], InstIndex);

impl PartialEq for Declaration<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.0, self.1) == (other.0, other.1)
    }
}

impl Eq for Declaration<'_> {}

impl std::hash::Hash for Declaration<'_> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.0, self.1).hash(state);
    }
}

/// Only aggregates and pointers may be declared twice.
pub(in crate::validate) fn check_unique<'v>(site: &Site<'v>, seen: &mut FxHashSet<Declaration<'v>>) -> Check {
    let ty = site.ty(site.result_id());
    if !ty.exists() || ty.is_pointer() || ty.is_array() || matches!(ty.op, Op::TypeStruct | Op::Nop) {
        return Ok(());
    }
    let Some(Declaration(.., first)) = seen.replace(Declaration(site.op, site.args, site.inst.index()))
    else {
        return Ok(());
    };
    site.definition(ty.id).is_exempt.set(true);
    site.fail(format_args!("declares {} a second time", site.spell(ty.id)))
        .label(first, "it is already declared here")
        .section(section::TYPES)
}

pub(super) fn check(site: &Site<'_>) -> Check {
    match site.op {
        Op::TypeInt => integer(site),
        Op::TypeFloat => float(site),
        Op::TypeVector => vector(site),
        Op::TypeMatrix => {
            let is_column = site.fits(site.named_type(0)?, FLOATS.vector());
            require_part(site, 0, is_column, "a floating-point vector")?;
            site.require((2..=4).contains(&site.args[1]), "needs 2, 3 or 4 columns")
        }
        Op::TypeArray | Op::TypeRuntimeArray => array(site),
        Op::TypeStruct => structure(site),
        Op::TypePointer => site.named_type(1).and_then(|_| storage_class(site)),
        Op::TypeUntypedPointerKHR => storage_class(site),
        Op::TypeForwardPointer => forward_pointer(site),
        Op::TypeFunction => {
            site.named_type(0)?;
            (1..site.args.len()).try_for_each(|parameter| value_type(site, parameter).map(drop))?;
            site.require_at_most(site.args.len() - 1, MAX_PARAMETERS, "parameters")
        }
        Op::TypeCooperativeMatrixKHR => cooperative_matrix(site),
        Op::TypeImage => image_types::check(site),
        Op::TypeSampledImage => {
            let image = Image::of(site.named_type(0)?);
            require_part(site, 0, image.is_some(), "an image type")?;
            require_part(
                site,
                0,
                image.is_some_and(|image| image.sampled < 2),
                "an image with Sampled 0 or 1",
            )?;
            let is_buffer = image.is_some_and(|image| image.dim == crate::spv::Dim::DimBuffer);
            require_part(site, 0, !is_buffer || site.version < Version::V1_6, "no buffer from SPIR-V 1.6 on")
        }
        _ => Ok(()),
    }
}

/// Requires something of an operand that is a type.
pub(super) fn require_part(site: &Site<'_>, operand: usize, holds: bool, wanted: &str) -> Check {
    if holds {
        return Ok(());
    }
    let (role, ty) = (site.operand_name(operand), site.id(operand));
    site.fail(format_args!("needs its {role} to be {wanted}, but it is {}", site.spell(ty))).see(site, ty)
}

fn value_type<'v>(site: &Site<'v>, operand: usize) -> Check<&'v Type<'v>> {
    let ty = site.named_type(operand)?;
    require_part(site, operand, ty.op != Op::TypeVoid, "the type of a value").map(|()| ty)
}

fn integer(site: &Site<'_>) -> Check {
    let (width, signedness) = (site.args[0], site.args[1]);
    if !matches!(width, 4 | 8 | 16 | 32 | 64)
        && (width == 0 || !site.has(Capability::ArbitraryPrecisionIntegersALTERA))
    {
        return site.fail(format_args!("cannot have {width} bits: integers have 8, 16, 32 or 64"));
    }
    site.require(signedness <= 1, "needs a Signedness of 0 or 1").warning_if(width != 32)?;
    site.require(
        signedness == 0 || !site.has(Capability::Kernel),
        "needs a Signedness of 0 in a Kernel module",
    )
    .section(section::KERNEL)
    .warning_if(width != 32)
}

fn float(site: &Site<'_>) -> Check {
    use crate::spv::FPEncoding::*;
    let width = site.args[0];
    let fits = match site.args.get(1).map(|&encoding| crate::spv::FPEncoding::from_u32(encoding)) {
        None => matches!(width, 16 | 32 | 64),
        Some(Some(BFloat16KHR)) => width == 16,
        Some(Some(Float8E4M3EXT | Float8E5M2EXT)) => width == 8,
        Some(_) => true,
    };
    if fits { Ok(()) } else { site.fail(format_args!("cannot have {width} bits in this encoding")) }
}

fn vector(site: &Site<'_>) -> Check {
    let is_extended = site.ty(site.result_id()).holds.any(Holds::FOREIGN);
    require_part(site, 0, site.named_type(0)?.is_scalar() || is_extended, "a scalar")?;
    match site.args[1] {
        2 | 3 | 4 | 8 | 16 => Ok(()),
        1.. if site.has(Capability::LongVectorEXT) => Ok(()),
        lanes => {
            let check =
                site.fail(format_args!("cannot have {lanes} components: vectors have 2, 3, 4, 8 or 16"));
            if site.has(Capability::VectorAnyINTEL) { check.stricter() } else { check }
        }
    }
}

fn cooperative_matrix(site: &Site<'_>) -> Check {
    require_part(site, 0, site.fits(site.named_type(0)?, NUMBERS.lanes(1)), "a number")?;
    (1..site.args.len())
        .try_for_each(|operand| site.require_constant(operand).and_then(|()| site.want(operand, INT)))?;
    let scope = site.module.constant_int(site.id(1));
    let is_group =
        scope.is_none_or(|scope| [Scope::Workgroup as u64, Scope::Subgroup as u64].contains(&scope));
    site.require(is_group, "needs Workgroup or Subgroup scope")
}

fn array(site: &Site<'_>) -> Check {
    let element = value_type(site, 0)?;
    if site.is_vulkan() {
        require_part(site, 0, element.op != Op::TypeRuntimeArray, "of a fixed size").vuid(RUNTIME_ARRAYS)?;
    }
    if site.is_shader() && site.decorations.is_block(element.id) {
        let has_stride = site.decorations.has(site.result_id(), Decoration::ArrayStride);
        site.require(!has_stride, "of blocks cannot have an ArrayStride")?;
    }
    if site.op == Op::TypeRuntimeArray {
        return Ok(());
    }
    site.require_constant(1)?;
    site.want(1, INT)?;
    let is_empty = site.module.constant_int(site.id(1)) == Some(0) || site.is_negative(1);
    site.require(!is_empty, "needs a Length of at least 1").see(site, site.id(1))
}

pub(super) const RUNTIME_ARRAYS: &str = "OpTypeRuntimeArray-04680";

fn structure(site: &Site<'_>) -> Check {
    let ty = site.ty(site.result_id());
    site.require_at_most(site.args.len(), MAX_MEMBERS, "members")?;
    site.require_at_most(ty.depth as usize, MAX_STRUCTURE_DEPTH, "levels of structures")?;
    for operand in 0..site.args.len() {
        let member = value_type(site, operand)?;
        if member.op == Op::TypeStruct && site.decorations.has_anywhere(member.id, Decoration::BuiltIn) {
            require_part(site, operand, false, "free of builtins").section(section::UNIVERSAL)?;
        }
        if member.op == Op::TypeRuntimeArray && site.is_vulkan() {
            let is_last = operand + 1 == site.args.len();
            site.require(is_last, "can have a runtime array only as its last member").vuid(RUNTIME_ARRAYS)?;
            site.require(
                site.decorations.is_block(ty.id),
                "with a runtime array must be a Block or BufferBlock",
            )
            .vuid(RUNTIME_ARRAYS)?;
        }
    }
    let decorations = site.decorations.all_of(ty.id).iter();
    let builtins = decorations.filter(|it| it.is(Decoration::BuiltIn) && it.member.is_some()).count();
    site.require(builtins == 0 || builtins >= site.args.len(), "cannot mix builtin members with others")
        .section(section::UNIVERSAL)?;
    let is_opaque =
        site.is_vulkan() && ty.holds.any(Holds::OPAQUE) && !site.has(Capability::BindlessTextureNV);
    site.require(!is_opaque, "cannot contain an opaque type").vuid("None-04667")
}

fn storage_class(site: &Site<'_>) -> Check {
    use StorageClass::*;
    let class = StorageClass::from_u32(site.args[0]);
    let is_foreign = matches!(class, Some(CrossWorkgroup | Generic | AtomicCounter | CodeSectionINTEL));
    site.require(!(is_foreign && site.is_vulkan()), "has a storage class that Vulkan lacks")
        .vuid("None-04643")
}

fn forward_pointer(site: &Site<'_>) -> Check {
    let pointer = site.ty(site.id(0));
    site.require_definition(
        0,
        site.role(site.id(0)) == Role::Type && pointer.is_pointer(),
        "a pointer type",
    )?;
    let same_class = pointer.storage == StorageClass::from_u32(site.args[1]);
    require_part(site, 0, same_class, "a pointer into the storage class named here")?;
    let pointee = site.op_of(pointer.element);
    require_part(site, 0, pointee == Op::TypeStruct || pointer.element == Id(0), "a pointer to a structure")?;
    let is_allowed = !site.is_vulkan() || pointer.points_into(&[StorageClass::PhysicalStorageBuffer]);
    require_part(site, 0, is_allowed, "a pointer into PhysicalStorageBuffer")
        .vuid("OpTypeForwardPointer-04711")
}
