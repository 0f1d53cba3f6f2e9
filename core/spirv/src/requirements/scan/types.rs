//! The capabilities that types need.

use super::{Cause, HOLDS_8_BITS, HOLDS_16_BITS, HOLDS_BFLOAT, HOLDS_HALF, Scan, is_type};
use crate::spv::{AccessQualifier, Dim, FPEncoding, Op, StorageClass};
use crate::{Id, Inst, NumberType};

impl Scan {
    pub(super) fn type_declaration(&mut self, ty: Inst<'_>) {
        let Some(id) = ty.result_id() else { return };
        let mut holds = 0;
        match ty.op() {
            Op::TypeInt | Op::TypeFloat => holds = self.number(ty, id),
            Op::TypePointer => self.narrow_storage(ty),
            Op::TypeImage => self.image_type(ty),
            Op::TypeSampler if self.is_kernel => need!(self, ty, "a sampler", ImageBasic),
            Op::TypeFunction => {}
            Op::TypeArray => holds = self.holds(ty.id_arg(0)),
            _ => ty.for_each_id(|_, part| holds |= self.holds(part)),
        }
        if holds != 0 {
            self.holds.resize(self.holds.len().max(id.index() + 1), 0);
            self.holds[id.index()] = holds;
        }
        if holds & HOLDS_HALF != 0 && !std::mem::replace(&mut self.looks_at_values, true) {
            self.is_settled.fill(false);
        }
        match ty.op() {
            Op::TypeVector => self.vector(ty),
            Op::TypeCooperativeMatrixKHR if holds & HOLDS_BFLOAT != 0 => {
                need!(self, ty, "a cooperative matrix of bfloat16", BFloat16CooperativeMatrixKHR);
            }
            Op::TypeCooperativeMatrixKHR
                if holds & HOLDS_8_BITS != 0 && is_type(ty, Some(ty.id_arg(0)), Op::TypeFloat) =>
            {
                need!(self, ty, "a cooperative matrix of 8-bit floats", Float8CooperativeMatrixEXT);
            }
            _ => {}
        }
    }

    /// Returns the type's `HOLDS_` flags.
    fn number(&mut self, ty: Inst<'_>, id: Id) -> u8 {
        let Some(number) = ty.module().number_type(id) else { return 0 };
        let mut holds = 0;
        match number {
            NumberType::Int { width, .. } => match width {
                4 => need!(self, ty, "a 4-bit integer", ArbitraryPrecisionIntegersALTERA | Int4TypeINTEL),
                8 => need!(self, ty, "an 8-bit integer", Int8),
                16 => need!(self, ty, "a 16-bit integer", Int16),
                32 => {}
                64 => need!(self, ty, "a 64-bit integer", Int64),
                _ => need!(self, ty, "an integer of this width", ArbitraryPrecisionIntegersALTERA),
            },
            NumberType::Float { width: 16, encoding: None } => {
                holds = HOLDS_HALF;
                need!(self, ty, "a 16-bit floating-point type", Float16Buffer | Float16);
            }
            NumberType::Float { width: 64, .. } => need!(self, ty, "a 64-bit floating-point type", Float64),
            NumberType::Float { encoding, .. } if encoding == Some(FPEncoding::BFloat16KHR as u32) => {
                holds = HOLDS_BFLOAT;
            }
            NumberType::Float { .. } => {}
        }
        match number.width() {
            8 => holds | HOLDS_8_BITS,
            16 => holds | HOLDS_16_BITS,
            _ => holds,
        }
    }

    fn vector(&mut self, ty: Inst<'_>) {
        match ty.arg(1) {
            2..=4 => {}
            8 | 16 => need!(self, ty, "a vector of 8 or 16 components", Vector16 | LongVectorEXT),
            _ => need!(self, ty, "a vector of this length", VectorAnyINTEL | LongVectorEXT),
        }
        if is_type(ty, Some(ty.id_arg(0)), Op::TypePointer) {
            need!(self, ty, "a vector of pointers", MaskedGatherScatterINTEL);
        }
    }

    fn narrow_storage(&mut self, pointer: Inst<'_>) {
        use StorageClass::*;
        let holds = if self.is_kernel { 0 } else { self.holds(pointer.id_arg(1)) };
        let class = StorageClass::from_u32(pointer.arg(0));
        if holds & HOLDS_8_BITS != 0 {
            let what = "8-bit data in this storage class";
            match class {
                Some(StorageBuffer | PhysicalStorageBuffer) => {
                    need!(self, pointer, what, StorageBuffer8BitAccess)
                }
                Some(Uniform) => need!(self, pointer, what, UniformAndStorageBuffer8BitAccess),
                Some(PushConstant) => need!(self, pointer, what, StoragePushConstant8),
                _ => {}
            }
        }
        if holds & HOLDS_16_BITS != 0 {
            let what = "16-bit data in this storage class";
            match class {
                Some(StorageBuffer | PhysicalStorageBuffer) => {
                    need!(self, pointer, what, StorageBuffer16BitAccess)
                }
                Some(Uniform) => need!(self, pointer, what, UniformAndStorageBuffer16BitAccess),
                Some(PushConstant) => need!(self, pointer, what, StoragePushConstant16),
                Some(Input | Output) => need!(self, pointer, what, StorageInputOutput16),
                _ => {}
            }
        }
    }

    fn image_type(&mut self, ty: Inst<'_>) {
        let (arrayed, multisampled, access) = (ty.arg(3) != 0, ty.arg(4) != 0, ty.args().get(7).copied());
        if self.is_kernel {
            need!(self, ty, "an image", ImageBasic);
        }
        if access == Some(AccessQualifier::ReadWrite as u32) {
            need!(self, ty, "a read-write image", ImageReadWrite);
        }
        let is_storage = ty.arg(5) == 2 || access.is_some_and(|it| it != AccessQualifier::ReadOnly as u32);
        match (Dim::from_u32(ty.arg(1)), is_storage) {
            (Some(Dim::Dim1D), true) => need!(self, ty, "a writable 1D image", Image1D),
            (Some(Dim::DimBuffer), true) => need!(self, ty, "a writable buffer image", ImageBuffer),
            (Some(Dim::DimRect), true) => need!(self, ty, "a writable rectangle image", ImageRect),
            (Some(Dim::DimCube), true) if arrayed => need!(self, ty, "a writable cube array", ImageCubeArray),
            (Some(Dim::DimCube), false) if arrayed => need!(self, ty, "a cube array", SampledCubeArray),
            _ => {}
        }
        if multisampled && ty.arg(5) == 2 && ty.arg(1) != Dim::DimSubpassData as u32 {
            need!(self, ty, "a multisampled storage image", StorageImageMultisample);
            if arrayed {
                need!(self, ty, "an array of multisampled storage images", ImageMSArray);
            }
        }
    }
}
