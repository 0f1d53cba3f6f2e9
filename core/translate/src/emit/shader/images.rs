//! Typed buffers and other images. Their components are never narrower than 32 bits.

use spvlab_llvm::ir::{FloatKind, Type, TypeId, Value};
use spvlab_spirv::spv::{Dim, ImageOperands, Op, StorageClass};

use crate::emit::{Emitter, Image, SpirvType, Ty, Typed};
use crate::passes::shader::resources::Resource;

/// The `Sampled` operand of an image that is only read.
const READ_ONLY: u32 = 1;

impl Emitter<'_> {
    pub(in crate::emit) fn shader_handle_type(&mut self, ty: TypeId) -> Option<SpirvType> {
        let (component, signed, operands) = match Resource::of(self.module, ty)? {
            Resource::Image { component, signed, operands } => (component, signed, operands),
            Resource::Sampler => return Some(SpirvType::Handle(Op::TypeSampler, None)),
            Resource::Buffer { .. } => return None,
        };
        let texel = match self.module.types[component] {
            Type::Int(bits @ (16 | 32 | 64)) => self.intern(SpirvType::Int { bits: bits.max(32), signed }),
            Type::Float(FloatKind::Half | FloatKind::Float) => Ty::F32,
            _ => return None,
        };
        Some(SpirvType::Image(Image::new(texel, operands, None)))
    }

    fn image_behind(&mut self, descriptor: Typed) -> Option<Image> {
        if let SpirvType::Image(image) = *self.kind(self.pointee_of(descriptor)) {
            return Some(image);
        }
        self.refuse("this takes the handle of an image or a typed buffer");
        None
    }

    fn load_image(&mut self, descriptor: Typed) -> Option<(u32, Image)> {
        let image = self.image_behind(descriptor)?;
        let loaded = self.inst(Op::Load, self.pointee_of(descriptor), &[descriptor.id]);
        Some((self.follow_uniformity(descriptor, loaded).id, image))
    }

    /// Between the type of an image's components and that of the IR's values.
    fn convert_texel(&mut self, texel: Typed, ty: Ty, image: Image) -> Typed {
        match self.int_bits(ty) {
            _ if texel.ty == ty => texel,
            None => self.convert_float(texel, ty),
            bits if bits == self.int_bits(texel.ty) => self.inst(Op::Bitcast, ty, &[texel.id]),
            _ => {
                let is_signed = matches!(self.kind(image.texel), SpirvType::Int { signed: true, .. });
                self.inst(if is_signed { Op::SConvert } else { Op::UConvert }, ty, &[texel.id])
            }
        }
    }

    pub(super) fn read_texel(&mut self, handle: Value, coordinate: Value, result: Ty) -> Typed {
        let (descriptor, coordinate) = (self.value(handle), self.value(coordinate));
        let Some((id, image)) = self.load_image(descriptor) else { return self.undefined(result) };
        let (op, ty) = (
            if image.sampled == READ_ONLY { Op::ImageFetch } else { Op::ImageRead },
            self.vector_type(image.texel, 4),
        );
        let mut operands = vec![id, coordinate.id];
        if has_levels(image) {
            operands.extend([ImageOperands::LOD.bits(), self.word(0)]);
        }
        let texel = self.inst(op, ty, &operands);
        let texel = match self.lanes(result) {
            1 => self.extract(texel, 0),
            4 => texel,
            lanes => {
                let (ty, operands) = (self.vector_type(image.texel, lanes), [texel.id, texel.id, 0, 1, 2]);
                self.inst(Op::VectorShuffle, ty, &operands[..2 + lanes.min(3) as usize])
            }
        };
        self.convert_texel(texel, result, image)
    }

    pub(super) fn write_texel(&mut self, handle: Value, coordinate: Value, texel: Value) -> Typed {
        let [descriptor, coordinate, texel] = [handle, coordinate, texel].map(|value| self.value(value));
        let Some((id, image)) = self.load_image(descriptor) else { return Typed::NONE };
        if image.sampled == READ_ONLY {
            self.refuse("this writes to an image that can only be read");
        }
        let ty = self.shaped_like(texel.ty, image.texel);
        let texel = self.convert_texel(texel, ty, image);
        self.effect(Op::ImageWrite, &[id, coordinate.id, texel.id])
    }

    /// For atomic instructions.
    pub(super) fn texel_pointer(&mut self, descriptor: Typed, coordinate: Value) -> Typed {
        let Some(image) = self.image_behind(descriptor) else { return self.undefined(Ty::U32) };
        let operands = [descriptor.id, self.value(coordinate).id, self.word(0)];
        let ty = self.pointer_type(StorageClass::Image, image.texel);
        let pointer = self.inst(Op::ImageTexelPointer, ty, &operands);
        self.follow_uniformity(descriptor, pointer)
    }

    pub(super) fn image_width(&mut self, descriptor: Typed) -> Typed {
        let Some((id, image)) = self.load_image(descriptor) else { return self.undefined(Ty::U32) };

        let ty = self.vector_type(Ty::U32, image.extents() + u32::from(image.arrayed != 0));
        let size = if has_levels(image) {
            let level = self.word(0);
            self.inst(Op::ImageQuerySizeLod, ty, &[id, level])
        } else {
            self.inst(Op::ImageQuerySize, ty, &[id])
        };
        if ty == Ty::U32 { size } else { self.extract(size, 0) }
    }
}

fn has_levels(image: Image) -> bool {
    image.sampled == READ_ONLY && image.multisampled == 0 && image.dim != Dim::DimBuffer as u32
}
