//! Dot products of floats and of integers.

use spvlab_spirv::grammar;
use spvlab_spirv::spv::{Op, OpenclStd100Op, PackedVectorFormat};

use super::{Call, Lowered, misfit};
use crate::emit::{Emitter, Ty, Typed};

impl Emitter<'_> {
    pub(super) fn dot(&mut self, call: &Call<'_>) -> Lowered {
        let (left, right) = (self.argument(call, 0)?, self.argument(call, 1)?);
        if !self.is_float(left.ty) {
            return self.integer_dot(false, None, call);
        }
        let op = if self.lanes(left.ty) == 1 { Op::FMul } else { Op::Dot };
        Ok(self.inst(op, call.result, &[left.id, right.id]))
    }

    pub(super) fn integer_dot(
        &mut self,
        accumulates: bool,
        packed_unsigned: Option<[bool; 2]>,
        call: &Call<'_>,
    ) -> Lowered {
        let unsigned = packed_unsigned.unwrap_or([0, 1].map(|side| call.param(side).unsigned));
        let mut sides = [(self.argument(call, 0)?, unsigned[0]), (self.argument(call, 1)?, unsigned[1])];
        if sides[0].0.ty != sides[1].0.ty || self.int_bits(sides[0].0.ty).is_none() {
            return misfit("takes two operands of one integer type");
        }
        // The mixed instructions take the signed side first.
        sides.sort_by_key(|&(_, unsigned)| unsigned);
        let accumulator = if accumulates { Some(self.argument(call, 2)?) } else { None };
        let op = match sides.map(|(_, unsigned)| unsigned) {
            [true, _] => [Op::UDot, Op::UDotAccSat],
            [false, true] => [Op::SUDot, Op::SUDotAccSat],
            [false, false] => [Op::SDot, Op::SDotAccSat],
        }[usize::from(accumulates)];
        let is_packed = self.lanes(sides[0].0.ty) == 1;
        if !self.permits(grammar::info(op).requirements()) {
            let reason = "The allowed versions and extensions have no integer dot product.";
            return Ok(
                self.because(reason, |this| this.expanded_dot(sides, is_packed, accumulator, call.result))
            );
        }
        let mut operands: Vec<_> =
            sides.iter().map(|(side, _)| *side).chain(accumulator).map(|it| it.id).collect();
        operands.extend(is_packed.then_some(PackedVectorFormat::PackedVectorFormat4x8Bit as u32));
        Ok(self.inst(op, call.result, &operands))
    }

    fn expanded_dot(
        &mut self,
        sides: [(Typed, bool); 2],
        is_packed: bool,
        accumulator: Option<Typed>,
        ty: Ty,
    ) -> Typed {
        let [left, right] = sides.map(|(mut side, unsigned)| {
            if is_packed {
                let bytes = self.vector_type(Ty::U8, 4);
                side = self.inst(Op::Bitcast, bytes, &[side.id]);
            }
            let wide = self.shaped_like(side.ty, ty);
            self.resize(side, wide, !unsigned)
        });
        let products = self.inst(Op::IMul, left.ty, &[left.id, right.id]);
        let mut sum = self.extract(products, 0);
        for lane in 1..self.lanes(products.ty) {
            let product = self.extract(products, lane);
            sum = self.inst(Op::IAdd, ty, &[sum.id, product.id]);
        }
        let add = if sides[0].1 { OpenclStd100Op::u_add_sat } else { OpenclStd100Op::s_add_sat };
        accumulator.map_or(sum, |accumulator| self.extended(add as u32, ty, &[sum.id, accumulator.id]))
    }
}
