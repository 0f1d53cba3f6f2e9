//! Conversions to and from the 8-bit floats, which IR holds as `i8`.

use spvlab_spirv::spv::{Decoration, FPEncoding, Op};

use super::{Call, Lowered, misfit};
use crate::emit::{Emitter, SpirvType, Ty};

#[derive(Clone, Copy)]
pub(super) struct Conversion {
    encoding: FPEncoding,
    is_narrowing: bool,
    /// A number that is too large gives the largest finite one.
    clamps: bool,
}

impl Conversion {
    // {Clamp}Convert{From}To{To}{EXT|INTEL}
    pub fn named(name: &str) -> Option<Self> {
        let types = name.trim_start_matches("Clamp").strip_prefix("Convert")?;
        let (from, to) = types.strip_suffix("EXT").or(types.strip_suffix("INTEL"))?.split_once("To")?;
        let (is_narrowing, clamps) = (to.starts_with('E'), name.starts_with("Clamp"));
        let encoding = match if is_narrowing { (from, to) } else { (to, from) } {
            ("FP16" | "BF16", "E4M3") => FPEncoding::Float8E4M3EXT,
            ("FP16" | "BF16", "E5M2") => FPEncoding::Float8E5M2EXT,
            _ => return None,
        };
        (is_narrowing || !clamps).then_some(Self { encoding, is_narrowing, clamps })
    }
}

impl Emitter<'_> {
    pub(super) fn convert_float8(&mut self, conversion: Conversion, call: &Call<'_>) -> Lowered {
        self.need_extension("SPV_EXT_float8", "an 8-bit float");
        let value = self.argument(call, 0)?;
        let (wide, bytes) =
            if conversion.is_narrowing { (value.ty, call.result) } else { (call.result, value.ty) };
        let is_wide_float =
            self.is_float(wide) || matches!(self.kind(wide), SpirvType::CooperativeMatrix(..));
        let Some(floats) = self.as_float8(bytes, conversion.encoding).filter(|_| is_wide_float) else {
            return misfit("converts between floats and `i8`; `bfloat` needs SPV_KHR_bfloat16");
        };
        if !conversion.is_narrowing {
            let narrow = self.inst(Op::Bitcast, floats, &[value.id]);
            return Ok(self.inst(Op::FConvert, wide, &[narrow.id]));
        }
        let narrow = self.inst(Op::FConvert, floats, &[value.id]);
        if conversion.clamps {
            self.decorate(narrow.id, Decoration::SaturatedToLargestFloat8NormalConversionEXT, &[]);
        }
        Ok(self.inst(Op::Bitcast, bytes, &[narrow.id]))
    }

    /// The scalar, vector or matrix that has such a float for each byte of `bytes`.
    fn as_float8(&mut self, bytes: Ty, encoding: FPEncoding) -> Option<Ty> {
        let float = self.intern(SpirvType::Float8(encoding));
        match *self.kind(bytes) {
            SpirvType::CooperativeMatrix(Ty::U8, shape) => {
                Some(self.intern(SpirvType::CooperativeMatrix(float, shape)))
            }
            _ => (self.scalar(bytes) == Ty::U8).then(|| self.shaped_like(bytes, float)),
        }
    }
}
