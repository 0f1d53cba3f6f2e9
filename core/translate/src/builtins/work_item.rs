//! Work-item functions, which read built-in variables.

use spvlab_spirv::spv::{BuiltIn, Op};

use super::{Call, Lowered};
use crate::emit::{Emitter, Ty, Typed};

const DIMENSIONS: u32 = 3;

impl Emitter<'_> {
    /// The type that the OpenCL environment gives a built-in variable.
    fn variable_type(&mut self, builtin: u32, called_as: Ty) -> Ty {
        use BuiltIn::*;
        let size = if self.target.is_vulkan() { Ty::U32 } else { self.size_type() };
        match BuiltIn::from_u32(builtin) {
            Some(
                GlobalInvocationId
                | LocalInvocationId
                | WorkgroupId
                | GlobalOffset
                | GlobalSize
                | WorkgroupSize
                | EnqueuedWorkgroupSize
                | NumWorkgroups,
            ) => self.vector_type(size, DIMENSIONS),
            Some(GlobalLinearId | LocalInvocationIndex) => size,
            Some(SubgroupEqMask | SubgroupGeMask | SubgroupGtMask | SubgroupLeMask | SubgroupLtMask) => {
                self.vector_type(Ty::U32, 4)
            }
            _ => called_as,
        }
    }

    pub(super) fn read_variable(&mut self, builtin: u32, otherwise: u64, call: &Call<'_>) -> Lowered {
        let ty = self.variable_type(builtin, call.result);
        let is_indexed = self.lanes(ty) > self.lanes(call.result);
        let constant = if is_indexed { self.module.as_int(call.argument(0)?) } else { None };
        if constant.is_some_and(|dimension| dimension >= self.lanes(ty).into()) {
            return Ok(self.int(call.result, otherwise));
        }
        let variable = self.builtin_variable(builtin, ty);
        let whole = self.inst(Op::Load, ty, &[variable.id]);
        let value = match constant {
            Some(dimension) => self.extract(whole, dimension as u32),
            None if is_indexed => {
                let dimension = self.integer_argument(call, 0, Ty::U32)?;
                self.any_dimension(whole, dimension, otherwise)
            }
            None => whole,
        };
        Ok(self.resize(value, call.result, false))
    }

    /// OpenCL C defines the value of a dimension that does not exist, and SPIR-V does not.
    fn any_dimension(&mut self, vector: Typed, dimension: Typed, otherwise: u64) -> Typed {
        let ty = self.scalar(vector.ty);
        let (count, zero, otherwise) =
            (self.word(self.lanes(vector.ty)), self.word(0), self.int(ty, otherwise));
        let exists = self.inst(Op::ULessThan, Ty::BOOL, &[dimension.id, count]);
        let index = self.inst(Op::Select, Ty::U32, &[exists.id, dimension.id, zero]);
        let lane = self.inst(Op::VectorExtractDynamic, ty, &[vector.id, index.id]);
        self.inst(Op::Select, ty, &[exists.id, lane.id, otherwise.id])
    }
}
