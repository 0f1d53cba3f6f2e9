//! The optional operands of image instructions.

use super::image_types::Image;
use super::images::Access;
use super::scopes;
use crate::grammar::{self, OperandKind};
use crate::spv::{Capability, Dim, ImageOperands as Mask, Op};
use crate::validate::report::{Check, Cite, section};
use crate::validate::site::Site;
use crate::validate::want::*;

/// `first` is the position of the mask, which may be absent.
pub(super) fn check(site: &Site<'_>, image: Image, access: Access, first: usize) -> Check {
    let mask = Mask::from_bits_retain(site.args.get(first).copied().unwrap_or(0));
    combination(site, image, mask).section(section::IMAGE_OPERANDS)?;
    let mut operand = first + 1;
    for bit in grammar::mask_bits(mask.bits()) {
        let Some(item) = OperandKind::ImageOperands.enumerant(bit) else { continue };
        if !suits(site, image, access, mask, Mask::from_bits_retain(bit)) {
            return site
                .fail(format_args!("cannot have the image operand {} with this image", item.name()))
                .section(section::IMAGE_OPERANDS);
        }
        parameter(site, image, access, Mask::from_bits_retain(bit), operand)
            .section(section::IMAGE_OPERANDS)?;
        operand += item.operands().len();
    }
    Ok(())
}

fn combination(site: &Site<'_>, image: Image, mask: Mask) -> Check {
    let count = |bits: Mask| (mask & bits).bits().count_ones();
    site.require(
        mask.contains(Mask::SAMPLE) || !image.is_multisampled,
        "needs a Sample operand for a multisampled image",
    )?;
    site.require(
        count(Mask::OFFSET | Mask::CONST_OFFSET | Mask::CONST_OFFSETS | Mask::OFFSETS) <= 1,
        "can have only one kind of offset",
    )?;
    site.require(count(Mask::LOD | Mask::GRAD) <= 1, "cannot have both Lod and Grad")?;
    site.tolerate(
        site.require(
            count(Mask::SIGN_EXTEND | Mask::ZERO_EXTEND) <= 1,
            "cannot have both SignExtend and ZeroExtend",
        )
        .warning(),
    )?;
    let is_scoped = mask.intersects(Mask::MAKE_TEXEL_AVAILABLE | Mask::MAKE_TEXEL_VISIBLE);
    site.require(
        !is_scoped || mask.contains(Mask::NON_PRIVATE_TEXEL),
        "needs NonPrivateTexel to make a texel available or visible",
    )?;
    site.require(!(site.is_opencl() && mask.contains(Mask::CONST_OFFSET)), "cannot have a ConstOffset")
        .opencl()
}

fn suits(site: &Site<'_>, image: Image, access: Access, mask: Mask, bit: Mask) -> bool {
    let is_levelled = image.has_levels() && !image.is_multisampled;
    let gathers_levels = access == Access::Gather && site.has(Capability::ImageGatherBiasLodAMD);
    match bit {
        Mask::BIAS => is_levelled && (access == Access::ImplicitLod || gathers_levels),
        Mask::LOD if matches!(access, Access::Read | Access::Write) => {
            is_levelled && site.has(Capability::ImageReadWriteLodAMD)
        }
        Mask::LOD => is_levelled && (matches!(access, Access::ExplicitLod | Access::Fetch) || gathers_levels),
        Mask::GRAD => access == Access::ExplicitLod,
        Mask::CONST_OFFSET => image.dim != Dim::DimCube,
        Mask::OFFSET => image.dim != Dim::DimCube && (access == Access::Gather || !site.is_vulkan()),
        Mask::CONST_OFFSETS => image.dim != Dim::DimCube && access == Access::Gather,
        Mask::SAMPLE => {
            image.is_multisampled && matches!(access, Access::Fetch | Access::Read | Access::Write)
        }
        Mask::MIN_LOD => is_levelled && (access == Access::ImplicitLod || mask.contains(Mask::GRAD)),
        Mask::SIGN_EXTEND | Mask::ZERO_EXTEND => extends(site, image, access, bit),
        Mask::MAKE_TEXEL_AVAILABLE => access == Access::Write,
        Mask::MAKE_TEXEL_VISIBLE => access == Access::Read,
        _ => true,
    }
}

/// Only integers are extended, and in Vulkan as the format's signedness says.
fn extends(site: &Site<'_>, image: Image, access: Access, bit: Mask) -> bool {
    let is_signed = bit == Mask::SIGN_EXTEND;
    let is_integer = access == Access::Write
        || site.result.op == Op::TypeStruct
        || site.fits(site.result, if is_signed { INTS } else { UNSIGNEDS });
    let format = OperandKind::ImageFormat.enumerant_name(image.format);
    is_integer && !(site.is_vulkan() && format.ends_with('i') && format.ends_with("ui") == is_signed)
}

fn parameter(site: &Site<'_>, image: Image, access: Access, bit: Mask, operand: usize) -> Check {
    let axes = image.axes() as u8;
    match bit {
        Mask::LOD if matches!(access, Access::Fetch | Access::Read | Access::Write) => {
            site.want(operand, INT32)
        }
        Mask::BIAS | Mask::LOD | Mask::MIN_LOD => site.want(operand, FLOAT32),
        Mask::GRAD => {
            (operand..operand + 2).try_for_each(|operand| site.want(operand, FLOATS.bits(32).lanes(axes)))
        }
        Mask::CONST_OFFSET => {
            site.want(operand, INTS.bits(32).lanes(axes)).and_then(|()| site.require_constant(operand))
        }
        Mask::OFFSET => site.want(operand, INTS.bits(32).lanes(axes)),
        Mask::CONST_OFFSETS => {
            let ty = site.type_at(operand);
            let fits = ty.op == Op::TypeArray
                && ty.length == Some(4)
                && site.fits(site.ty(ty.element), INTS.bits(32).lanes(2));
            site.require_operand(operand, fits, "an array of four vectors of two 32-bit integers")?;
            site.require_constant(operand)
        }
        Mask::SAMPLE => site.want(operand, INT32),
        Mask::MAKE_TEXEL_AVAILABLE | Mask::MAKE_TEXEL_VISIBLE => scopes::memory_scope(site, operand),
        _ => Ok(()),
    }
}
