//! Image types.

use super::types::require_part;
use crate::Id;
use crate::grammar::OperandKind;
use crate::spv::{Capability, Dim, Op};
use crate::validate::facts::{Scalars, Type};
use crate::validate::report::{Check, Cite};
use crate::validate::site::Site;
use crate::validate::want::{INT, NUMBERS};

/// The operands of an `OpTypeImage`.
#[derive(Clone, Copy)]
pub(super) struct Image {
    pub texel: Id,
    pub dim: Dim,
    pub is_arrayed: bool,
    pub is_multisampled: bool,
    /// 1 for use with a sampler, 2 for use without, and 0 if that is not known.
    pub sampled: u32,
    pub format: u32,
}

impl Image {
    pub fn of(ty: &Type<'_>) -> Option<Self> {
        let (Op::TypeImage, &[dim, _, arrayed, multisampled, sampled, format, ..]) = (ty.op, ty.members)
        else {
            return None;
        };
        let (is_arrayed, is_multisampled) = (arrayed != 0, multisampled != 0);
        Some(Self {
            texel: ty.element,
            dim: Dim::from_u32(dim)?,
            is_arrayed,
            is_multisampled,
            sampled,
            format,
        })
    }

    /// The number of coordinates within one layer.
    pub fn axes(self) -> u32 {
        match self.dim {
            Dim::Dim1D | Dim::DimBuffer => 1,
            Dim::Dim3D | Dim::DimCube => 3,
            _ => 2,
        }
    }

    pub fn has_levels(self) -> bool {
        matches!(self.dim, Dim::Dim1D | Dim::Dim2D | Dim::Dim3D | Dim::DimCube)
    }

    /// The number of coordinates of a texel that is read or written: a cube's face and layer are one.
    pub fn storage_axes(self) -> u32 {
        self.axes() + u32::from(self.is_arrayed && self.dim != Dim::DimCube)
    }
}

pub(super) fn check(site: &Site<'_>) -> Check {
    let texel = site.named_type(0)?;
    let Some(image) = Image::of(site.ty(site.result_id())) else { return Ok(()) };
    let [depth, arrayed, multisampled, sampled] = [2, 3, 4, 5].map(|operand| site.args[operand]);
    site.require(depth <= 2 && sampled <= 2, "needs Depth and Sampled to be 0, 1 or 2")?;
    site.require(arrayed <= 1 && multisampled <= 1, "needs Arrayed and MS to be 0 or 1")?;
    require_part(
        site,
        0,
        texel.op == Op::TypeVoid || site.fits(texel, NUMBERS.lanes(1)),
        "void or a number",
    )?;
    if site.fits(texel, INT.bits(64)) {
        site.tolerate(site.require_capability(&[Capability::Int64ImageEXT], "for 64-bit texels").warning())?;
    }
    if image.dim == Dim::DimSubpassData {
        site.require(
            sampled == 2 && image.format == 0,
            "of subpass data needs Sampled 2 and an Unknown format",
        )?;
    } else if image.is_multisampled && sampled == 2 && image.dim != Dim::DimTileImageDataEXT {
        site.require_capability(&[Capability::StorageImageMultisample], "for a multisampled storage image")?;
    }
    if site.is_opencl() {
        opencl_type(site, image, texel).opencl()?;
    }
    if site.is_vulkan() { vulkan_type(site, image, texel) } else { Ok(()) }
}

fn opencl_type(site: &Site<'_>, image: Image, texel: &Type<'_>) -> Check {
    require_part(site, 0, texel.op == Op::TypeVoid, "void")?;
    site.require(image.sampled == 0 && !image.is_multisampled, "needs Sampled and MS to be 0")?;
    site.require(
        !image.is_arrayed || matches!(image.dim, Dim::Dim1D | Dim::Dim2D),
        "can be Arrayed only in 1D or 2D",
    )?;
    site.require(site.args.len() > 7, "needs an Access Qualifier")
}

fn vulkan_type(site: &Site<'_>, image: Image, texel: &Type<'_>) -> Check {
    let is_texel = site.fits(texel, NUMBERS.lanes(1).bits(32)) || site.fits(texel, INT.bits(64));
    require_part(site, 0, is_texel, "a 32-bit number or a 64-bit integer").vuid("OpTypeImage-04656")?;
    site.require(image.sampled != 0, "needs Sampled to be 1 or 2").vuid("OpTypeImage-04657")?;
    site.require(
        !(image.dim == Dim::DimSubpassData && image.is_arrayed),
        "of subpass data cannot be Arrayed",
    )
    .vuid("OpTypeImage-06214")?;
    site.require(image.dim != Dim::DimRect, "cannot be a Rect").vuid("OpTypeImage-09638")?;
    let format = OperandKind::ImageFormat.enumerant_name(image.format);
    let is_suited = format.ends_with('i') == Scalars::INT.includes(texel.scalar)
        && format.contains("64") == (texel.width == 64);
    require_part(site, 0, image.format == 0 || is_suited, "the kind of number that its format holds")
        .vuid("Image-04965")
}
