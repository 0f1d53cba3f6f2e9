//! The instructions that sample, read, write and query images.

use super::image_types::Image;
use super::{image_operands, stages};
use crate::Id;
use crate::spv::{Capability, Dim, ImageFormat, Op, StorageClass};
use crate::validate::facts::{Stages, Type};
use crate::validate::report::{Check, Cite};
use crate::validate::site::Site;
use crate::validate::want::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    ImplicitLod,
    ExplicitLod,
    Gather,
    Fetch,
    Read,
    Write,
}

pub(super) fn check(site: &Site<'_>) -> Check {
    use Op::*;
    match site.op {
        SampledImage => {
            site.check_signature(&[
                Want::Kind(TypeSampledImage),
                Want::Kind(TypeImage),
                Want::Kind(TypeSampler),
            ])?;
            let (given, stated) = (site.type_at(0).members, site.ty(site.result.element).members);
            let differs_in_depth_only = site.type_at(0).element == site.ty(site.result.element).element
                && given.first() == stated.first()
                && given.get(2..) == stated.get(2..);
            if differs_in_depth_only { Ok(()) } else { site.require_type(0, site.result.element) }
        }
        Image => image_at(site, true).and_then(|_| site.require_result_type(site.type_at(0).element)),
        ImageSampleImplicitLod
        | ImageSampleDrefImplicitLod
        | ImageSampleProjImplicitLod
        | ImageSampleProjDrefImplicitLod
        | ImageSparseSampleImplicitLod
        | ImageSparseSampleDrefImplicitLod => sample(site, Access::ImplicitLod),
        ImageSampleExplicitLod
        | ImageSampleDrefExplicitLod
        | ImageSampleProjExplicitLod
        | ImageSampleProjDrefExplicitLod
        | ImageSparseSampleExplicitLod
        | ImageSparseSampleDrefExplicitLod => sample(site, Access::ExplicitLod),
        ImageGather | ImageDrefGather | ImageSparseGather | ImageSparseDrefGather => {
            sample(site, Access::Gather)
        }
        ImageSparseSampleProjImplicitLod
        | ImageSparseSampleProjExplicitLod
        | ImageSparseSampleProjDrefImplicitLod
        | ImageSparseSampleProjDrefExplicitLod => site.refuse("is reserved"),
        ImageFetch | ImageSparseFetch => fetch(site),
        ImageRead | ImageSparseRead => read(site),
        ImageWrite => write(site),
        ImageSparseTexelsResident => site.check_signature(&[BOOL, INT]),
        ImageQueryFormat | ImageQueryOrder => site.check_signature(&[INT, Want::Kind(TypeImage)]),
        ImageQuerySizeLod | ImageQuerySize | ImageQueryLod | ImageQueryLevels | ImageQuerySamples => {
            query(site)
        }
        _ => Ok(()),
    }
}

/// The first operand's image type.
fn image_at(site: &Site<'_>, with_sampler: bool) -> Check<Image> {
    site.want(0, Want::Kind(if with_sampler { Op::TypeSampledImage } else { Op::TypeImage }))?;
    let ty = site.type_at(0);
    Image::of(if with_sampler { site.ty(ty.element) } else { ty })
        .map_or_else(|| site.wrong_operand(0, "an image"), Ok)
}

/// The type of the texel that is returned, after the residency code of a sparse instruction.
fn returned_texel<'v>(site: &Site<'v>, image: Image, want: Want) -> Check<&'v Type<'v>> {
    let texel = match *site.result.members {
        _ if !site.inst.info().name().contains("Sparse") => site.result,
        [code, texel] if site.result.op == Op::TypeStruct && site.fits(site.ty(Id(code)), INT) => {
            site.facts.ty(Id(texel))
        }
        _ => return site.wrong_result("a structure of an integer and a texel"),
    };
    if !site.fits(texel, want) {
        return site.wrong_result(&site.describe_want(want));
    }
    if !holds_texels(site, image, texel) {
        return site.wrong_result(&format!("made of {}, as the image is", site.spell(image.texel)));
    }
    Ok(texel)
}

fn holds_texels(site: &Site<'_>, image: Image, ty: &Type<'_>) -> bool {
    site.ty(image.texel).op == Op::TypeVoid || ty.component() == image.texel
}

fn coordinate(site: &Site<'_>, want: Want, axes: u32) -> Check {
    site.want(1, want.bits(32))?;
    if site.type_at(1).lanes >= axes {
        Ok(())
    } else {
        site.wrong_operand(1, &format!("of at least {axes} components"))
    }
}

fn sample(site: &Site<'_>, access: Access) -> Check {
    let name = site.inst.info().name();
    let (compares, projects) = (name.contains("Dref"), name.contains("Proj"));
    let image = image_at(site, true)?;
    returned_texel(site, image, NUMBERS.lanes(if compares && access != Access::Gather { 1 } else { 4 }))?;
    site.require_operand(0, !image.is_multisampled, "single-sampled")?;
    if projects {
        let is_flat =
            matches!(image.dim, Dim::Dim1D | Dim::Dim2D | Dim::Dim3D | Dim::DimRect) && !image.is_arrayed;
        site.require_operand(0, is_flat, "one 1D, 2D, 3D or Rect image")?;
    }
    let takes_integers = matches!(site.op, Op::ImageSampleExplicitLod | Op::ImageSparseSampleExplicitLod);
    coordinate(
        site,
        if takes_integers { NUMBERS } else { FLOATS },
        image.axes() + u32::from(image.is_arrayed || projects),
    )?;
    if compares {
        site.want(2, FLOAT32)?;
        site.require_operand(0, image.dim != Dim::Dim3D || !site.is_vulkan(), "not 3D")
            .vuid("OpImage-04777")?;
    }
    if access == Access::Gather {
        site.require_operand(
            0,
            matches!(image.dim, Dim::Dim2D | Dim::DimCube | Dim::DimRect),
            "2D, a Cube or a Rect",
        )?;
        if !compares {
            site.want(2, INT32)?;
            site.require_definition(2, site.is_constant(site.id(2)) || !site.is_vulkan(), "a constant")
                .vuid("OpImageGather-04664")?;
        }
    }
    image_operands::check(site, image, access, 2 + usize::from(compares || access == Access::Gather))?;
    if access == Access::ImplicitLod { stages::require_derivatives(site) } else { Ok(()) }
}

fn fetch(site: &Site<'_>) -> Check {
    let image = image_at(site, false)?;
    returned_texel(site, image, NUMBERS.lanes(4))?;
    site.require_operand(
        0,
        image.dim != Dim::DimCube && image.sampled == 1,
        "an image with Sampled 1 that is no Cube",
    )?;
    coordinate(site, INTS, image.storage_axes())?;
    image_operands::check(site, image, Access::Fetch, 2)
}

fn read(site: &Site<'_>) -> Check {
    let image = storage_image(site, Capability::StorageImageReadWithoutFormat)?;
    let texel = returned_texel(site, image, NUMBERS)?;
    if site.is_vulkan() {
        site.require_result(texel.lanes == 4, "a vector of 4").vuid("Result-04780")?;
    } else if site.is_opencl() {
        let is_depth = site.type_at(0).members[1] == 1;
        site.want_result(if is_depth { FLOAT } else { NUMBERS.lanes(4) }).opencl()?;
    }
    if image.dim == Dim::DimSubpassData {
        site.require_stages(Stages::FRAGMENT, "of subpass data ")?;
        let is_zero = |id: &u32| site.module.constant_int(Id(*id)) == Some(0);
        let is_origin = site.module.def(site.id(1)).is_some_and(|def| {
            def.op() == Op::ConstantNull
                || def.op() == Op::ConstantComposite && def.args().iter().all(is_zero)
        });
        site.require_definition(1, is_origin, "the constant (0, 0)")?;
    }
    image_operands::check(site, image, Access::Read, 2)
}

fn write(site: &Site<'_>) -> Check {
    let image = storage_image(site, Capability::StorageImageWriteWithoutFormat)?;
    site.require_operand(0, image.dim != Dim::DimSubpassData, "no subpass data")?;
    site.want(2, NUMBERS)?;
    if !holds_texels(site, image, site.type_at(2)) {
        return site.wrong_operand(2, &format!("made of {}, as the image is", site.spell(image.texel)));
    }
    image_operands::check(site, image, Access::Write, 3)
}

/// Checks the image and the coordinate of a read or a write.
fn storage_image(site: &Site<'_>, without_format: Capability) -> Check<Image> {
    let image = image_at(site, false)?;
    site.require_operand(0, image.sampled != 1, "an image with Sampled 0 or 2")?;
    let needed = match image.dim {
        _ if image.sampled != 2 => None,
        Dim::Dim1D => Some(Capability::Image1D),
        Dim::DimRect => Some(Capability::ImageRect),
        Dim::DimBuffer => Some(Capability::ImageBuffer),
        Dim::DimCube if image.is_arrayed => Some(Capability::ImageCubeArray),
        _ => (image.is_arrayed && image.is_multisampled).then_some(Capability::ImageMSArray),
    };
    needed.map_or(Ok(()), |needed| site.require_capability(&[needed], "for this kind of storage image"))?;
    if site.is_vulkan() && image.format == 0 && image.dim != Dim::DimSubpassData {
        site.require_capability(&[without_format], "for an image of Unknown format")?;
    }
    coordinate(site, NUMBERS, image.storage_axes())?;
    Ok(image)
}

fn query(site: &Site<'_>) -> Check {
    const LEVELLED: &str = "1D, 2D, 3D or a Cube";
    let image = image_at(site, site.op == Op::ImageQueryLod)?;
    let sizes =
        INTS.lanes((image.axes() - u32::from(image.dim == Dim::DimCube) + u32::from(image.is_arrayed)) as u8);
    match site.op {
        Op::ImageQuerySamples => {
            site.want_result(INT)?;
            return site.require_operand(
                0,
                image.dim == Dim::Dim2D && image.is_multisampled,
                "2D and multisampled",
            );
        }
        Op::ImageQuerySize => {
            let has_one_level = image.is_multisampled || image.sampled != 1;
            let has_size =
                matches!(image.dim, Dim::DimBuffer | Dim::DimRect) || image.has_levels() && has_one_level;
            site.require_operand(0, has_size, "an image with a size and without levels")?;
            return site.want_result(sizes);
        }
        Op::ImageQuerySizeLod => {
            site.require_operand(0, !image.is_multisampled, "single-sampled")?;
            site.want_result(sizes).and_then(|()| site.want(1, INT32))
        }
        Op::ImageQueryLod => {
            site.want_result(FLOATS.lanes(2))?;
            coordinate(site, if site.has(Capability::Kernel) { NUMBERS } else { FLOATS }, image.axes())?;
            stages::require_derivatives(site)
        }
        _ => site.want_result(INT),
    }?;
    site.require_operand(0, image.has_levels(), LEVELLED)?;
    site.require_operand(0, image.sampled == 1 || !site.is_vulkan(), "an image with Sampled 1")
        .vuid("OpImageQuerySizeLod-04659")
}

pub(super) fn texel_pointer(site: &Site<'_>) -> Check {
    use ImageFormat::{R32f, R32i, R32ui, R64i, R64ui};
    site.require_result(site.result.points_into(&[StorageClass::Image]), "a pointer into Image storage")?;
    let Some(image) = Image::of(site.ty(site.type_at(0).element)).filter(|_| site.type_at(0).is_pointer())
    else {
        return site.wrong_operand(0, "a pointer to an image");
    };
    let is_packed = site.has(Capability::AtomicFloat16VectorNV);
    site.require_result(
        site.result.element == image.texel || is_packed,
        "a pointer to the image's Sampled Type",
    )?;
    site.require_operand(0, image.dim != Dim::DimSubpassData, "no subpass data")?;
    site.want(1, INTS.lanes(image.storage_axes() as u8))?;
    site.want(2, INT)?;
    let is_first_sample = site.module.constant_int(site.id(2)) == Some(0);
    site.require_definition(
        2,
        image.is_multisampled || is_first_sample,
        "the constant 0 for a single-sampled image",
    )?;
    let is_atomic = matches!(ImageFormat::from_u32(image.format), Some(R32f | R32i | R32ui | R64i | R64ui));
    site.require_operand(
        0,
        is_atomic || is_packed || !site.is_vulkan(),
        "of a format with one 32- or 64-bit channel",
    )
    .vuid("OpImageTexelPointer-04658")
}
