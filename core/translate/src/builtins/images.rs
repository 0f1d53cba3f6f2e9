//! Reading, writing and querying images.

use spvlab_llvm::ir::Value;
use spvlab_spirv::spv::{Dim, ImageOperands, Op};

use super::{Call, Lowered, Misfit, misfit};
use crate::emit::{Emitter, Image, SpirvType, Ty, Typed};

impl Emitter<'_> {
    fn image_argument(&mut self, call: &Call<'_>) -> Result<(Typed, Image), Misfit> {
        let value = self.typed_argument(call, 0)?;
        match *self.kind(value.ty) {
            SpirvType::Image(image) => Ok((value, image)),
            _ => misfit("takes an image as its first argument"),
        }
    }

    pub(super) fn sampler_argument(&mut self, call: &Call<'_>, position: usize) -> Lowered {
        let ty = self.sampler_type();
        Ok(self.coerced(call.argument(position)?, ty))
    }

    /// The image operands: a mask, then `parameters`. From SPIR-V 1.4 on, the mask also says
    /// whether integer texels are signed.
    fn image_operands(&self, mut mask: ImageOperands, parameters: &[u32], call: &Call<'_>) -> Vec<u32> {
        let name = &call.builtin.name;
        if name.ends_with('i') && self.target.may_use(4) {
            mask |=
                if name.ends_with("ui") { ImageOperands::ZERO_EXTEND } else { ImageOperands::SIGN_EXTEND };
        }
        if mask.is_empty() { Vec::new() } else { [&[mask.bits()], parameters].concat() }
    }

    /// `(image, coordinate, sample?)` or `(image, sampler, coordinate, lod or gradients?)`
    pub(super) fn read_image(&mut self, call: &Call<'_>) -> Lowered {
        let (value, image) = self.image_argument(call)?;
        if image.multisampled == 1 || call.arguments.len() == 2 {
            let coordinate = self.argument(call, 1)?;
            let sample = self.ids(&call.arguments[2..]);
            let mask = if sample.is_empty() { ImageOperands::empty() } else { ImageOperands::SAMPLE };
            let operands =
                [&[value.id, coordinate.id], &self.image_operands(mask, &sample, call)[..]].concat();
            return Ok(self.inst(Op::ImageRead, call.result, &operands));
        }
        let (sampler, coordinate) = (self.sampler_argument(call, 1)?, self.argument(call, 2)?);
        let mut level: Vec<_> = call.arguments[3..].iter().map(|&it| self.level_or_gradient(it)).collect();
        if level.is_empty() {
            level.push(self.float(Ty::F32, 0.0).id);
        }
        let mask = if level.len() == 1 { ImageOperands::LOD } else { ImageOperands::GRAD };
        let sampled = self.sampled_image(value, sampler);
        let operands = [&[sampled.id, coordinate.id], &self.image_operands(mask, &level, call)[..]].concat();
        // Sampling gives four components even of a depth image.
        let ty = self.vector_type(self.scalar(call.result), 4);
        let texel = self.inst(Op::ImageSampleExplicitLod, ty, &operands);
        Ok(if ty == call.result { texel } else { self.extract(texel, 0) })
    }

    /// OpenCL C has a fourth component in a 3D image's gradients, and SPIR-V does not.
    fn level_or_gradient(&mut self, argument: Value) -> u32 {
        let value = self.value(argument);
        if self.lanes(value.ty) < 4 {
            return value.id;
        }
        let ty = self.vector_type(self.scalar(value.ty), 3);
        self.inst(Op::VectorShuffle, ty, &[value.id, value.id, 0, 1, 2]).id
    }

    /// `(image, coordinate, level?, texel)`
    pub(super) fn write_image(&mut self, call: &Call<'_>) -> Lowered {
        let (image, _) = self.image_argument(call)?;
        let has_level = call.arguments.len() > 3;
        if has_level && self.module.as_int(call.arguments[2]) != Some(0) {
            return misfit("writes only mipmap level 0: spirv-val refuses any other in a kernel");
        }
        let ids = [image.id, self.argument(call, 1)?.id, self.argument(call, 2 + usize::from(has_level))?.id];
        let operands = [&ids, &self.image_operands(ImageOperands::empty(), &[], call)[..]].concat();
        Ok(self.effect(Op::ImageWrite, &operands))
    }

    /// The extents, then the number of layers; and how many extents there are.
    fn image_size(&mut self, call: &Call<'_>) -> Result<(Typed, u32), Misfit> {
        let (value, image) = self.image_argument(call)?;
        let extents = image.extents();
        let ty = self.vector_type(Ty::U32, extents + image.arrayed.min(1));
        let size = if image.multisampled == 1 || image.dim == Dim::DimBuffer as u32 {
            self.inst(Op::ImageQuerySize, ty, &[value.id])
        } else {
            let level = self.word(0);
            self.inst(Op::ImageQuerySizeLod, ty, &[value.id, level])
        };
        Ok((size, extents))
    }

    /// Without a position, the number of layers.
    pub(super) fn image_extent(&mut self, position: Option<u32>, call: &Call<'_>) -> Lowered {
        let (size, extents) = self.image_size(call)?;
        let extent = match position.unwrap_or(extents) {
            position if position >= self.lanes(size.ty) => {
                return misfit("does not apply to an image of this shape");
            }
            _ if size.ty == Ty::U32 => size,
            position => self.extract(size, position),
        };
        Ok(self.resize(extent, call.result, false))
    }

    /// `get_image_dim` gives two components, or four with a zero at the end.
    pub(super) fn image_extents(&mut self, call: &Call<'_>) -> Lowered {
        let (size, extents) = self.image_size(call)?;
        if size.ty == call.result {
            return Ok(size);
        }
        let lanes = self.lanes(size.ty);
        let mut operands = vec![size.id, self.null(size.ty).id];
        operands.extend((0..self.lanes(call.result)).map(|lane| if lane < extents { lane } else { lanes }));
        Ok(self.inst(Op::VectorShuffle, call.result, &operands))
    }

    pub(super) fn image_property(&mut self, op: Op, first: u32, call: &Call<'_>) -> Lowered {
        let (image, _) = self.image_argument(call)?;
        let (number, first) = (self.inst(op, Ty::U32, &[image.id]), self.word(first));
        Ok(self.because("OpenCL C's enumerants start at this value, and SPIR-V's at 0.", |this| {
            this.inst(Op::IAdd, Ty::U32, &[number.id, first])
        }))
    }
}
