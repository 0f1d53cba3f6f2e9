//! `any` and `all`, which test the top bit of each component.

use spvlab_spirv::spv::Op;

use super::{Call, Lowered};
use crate::emit::{Emitter, Ty};

impl Emitter<'_> {
    pub(super) fn any_or_all(&mut self, op: Op, call: &Call<'_>) -> Lowered {
        let mut truth = self.argument(call, 0)?;
        if !self.is_bool(truth.ty) {
            let (ty, zero) = (self.shaped_like(truth.ty, Ty::BOOL), self.null(truth.ty));
            truth = self.inst(Op::SLessThan, ty, &[truth.id, zero.id]);
        }
        if truth.ty != Ty::BOOL {
            truth = self.inst(op, Ty::BOOL, &[truth.id]);
        }
        Ok(self.truth_value(truth, call.result))
    }
}
