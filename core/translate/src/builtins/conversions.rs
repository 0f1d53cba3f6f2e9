//! `convert_<type>` with its saturation and rounding.

use spvlab_spirv::spv::{Decoration, Op};

use super::{Call, Lowered, misfit};
use crate::emit::Emitter;

impl Emitter<'_> {
    pub(super) fn conversion(&mut self, call: &Call<'_>) -> Lowered {
        let (value, suffixes) = (self.argument(call, 0)?, call.builtin.suffixes);
        let (from_unsigned, to_unsigned) = (call.param(0).unsigned, suffixes.unsigned_result);
        if self.lanes(value.ty) != self.lanes(call.result) {
            return misfit("keeps the number of components");
        }
        let (op, saturates, rounds) = match (self.int_bits(value.ty), self.int_bits(call.result)) {
            (Some(_), Some(_)) if suffixes.saturated && from_unsigned != to_unsigned => {
                (if from_unsigned { Op::SatConvertUToS } else { Op::SatConvertSToU }, false, false)
            }
            _ if value.ty == call.result => return Ok(value),
            (Some(from), Some(to)) => {
                (if from_unsigned { Op::UConvert } else { Op::SConvert }, to < from, false)
            }
            (Some(_), None) => (if from_unsigned { Op::ConvertUToF } else { Op::ConvertSToF }, false, true),
            (None, Some(_)) => (if to_unsigned { Op::ConvertFToU } else { Op::ConvertFToS }, true, true),
            (None, None) => (Op::FConvert, false, true),
        };
        let result = self.inst(op, call.result, &[value.id]);
        if saturates && suffixes.saturated {
            self.decorate(result.id, Decoration::SaturatedConversion, &[]);
        }
        if let Some(mode) = suffixes.rounding.filter(|_| rounds) {
            self.decorate(result.id, Decoration::FPRoundingMode, &[mode as u32]);
        }
        Ok(result)
    }
}
