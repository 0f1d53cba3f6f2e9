//! The arithmetic of shaders that takes more than one instruction.

use spvlab_llvm::ir::Value;
use spvlab_spirv::spv::{GlslStd450Op as Glsl, Op, PackedVectorFormat};

use crate::emit::{Emitter, Ty, Typed};

impl Emitter<'_> {
    pub(super) fn convert_float(&mut self, value: Typed, ty: Ty) -> Typed {
        if value.ty == ty { value } else { self.inst(Op::FConvert, ty, &[value.id]) }
    }

    pub(super) fn signed_remainder(&mut self, dividend: Value, divisor: Value) -> Typed {
        let (dividend, divisor) = (self.value(dividend), self.value(divisor));
        let multiple = self.because("Vulkan leaves `OpSRem` undefined if an operand is negative.", |this| {
            let quotient = this.inst(Op::SDiv, dividend.ty, &[dividend.id, divisor.id]);
            this.inst(Op::IMul, dividend.ty, &[quotient.id, divisor.id])
        });
        self.inst(Op::ISub, dividend.ty, &[dividend.id, multiple.id])
    }

    pub(super) fn derivative(&mut self, op: Op, value: Value, result: Ty) -> Typed {
        let (value, wide) = (self.value(value), self.shaped_like(result, Ty::F32));
        let value = self.convert_float(value, wide);
        let derivative = self.inst(op, wide, &[value.id]);
        self.convert_float(derivative, result)
    }

    pub(super) fn sign_of(&mut self, value: Value, result: Ty) -> Typed {
        let value = self.value(value);
        if self.is_float(value.ty) {
            let sign = self.extended(Glsl::FSign as u32, value.ty, &[value.id]);
            return self.inst(Op::ConvertFToS, result, &[sign.id]);
        }
        let sign = self.extended(Glsl::SSign as u32, value.ty, &[value.id]);
        self.resize(sign, result, true)
    }

    pub(super) fn test_lanes(&mut self, op: Op, value: Value) -> Typed {
        let value = self.value(value);
        let lanes = if self.is_float(value.ty) {
            let (ty, zero) = (self.shaped_like(value.ty, Ty::BOOL), self.null(value.ty));
            self.inst(Op::FUnordNotEqual, ty, &[value.id, zero.id])
        } else {
            self.is_nonzero(value)
        };
        if lanes.ty == Ty::BOOL { lanes } else { self.inst(op, Ty::BOOL, &[lanes.id]) }
    }

    /// The instructions for integer dot products are an optional feature, and wrapping sums need none.
    pub(super) fn dot_of(&mut self, arguments: &[Value], result: Ty) -> Typed {
        let (left, right) = (self.value(arguments[0]), self.value(arguments[1]));
        match (self.is_float(result), self.lanes(left.ty)) {
            (true, 1) => self.inst(Op::FMul, result, &[left.id, right.id]),
            (true, _) => self.inst(Op::Dot, result, &[left.id, right.id]),
            (false, 1) => self.inst(Op::IMul, result, &[left.id, right.id]),
            (false, lanes) => {
                let products = self.inst(Op::IMul, left.ty, &[left.id, right.id]);
                (1..lanes).fold(self.extract(products, 0), |sum, lane| {
                    let product = self.extract(products, lane);
                    self.inst(Op::IAdd, result, &[sum.id, product.id])
                })
            }
        }
    }

    /// The accumulator comes first.
    pub(super) fn add_packed_dot(&mut self, arguments: &[Value], signed: bool) -> Typed {
        let [sum, left, right] = [0, 1, 2].map(|position| self.value(arguments[position]));
        let (dot, extract) =
            if signed { (Op::SDot, Op::BitFieldSExtract) } else { (Op::UDot, Op::BitFieldUExtract) };
        if self.target.guarantees(6) || self.target.allows("SPV_KHR_integer_dot_product") {
            let product = self.inst(
                dot,
                Ty::U32,
                &[left.id, right.id, PackedVectorFormat::PackedVectorFormat4x8Bit as u32],
            );
            return self.inst(Op::IAdd, Ty::U32, &[sum.id, product.id]);
        }
        (0..4).fold(sum, |sum, byte| {
            let (start, width) = (self.word(8 * byte), self.word(8));
            let factors =
                [left, right].map(|packed| self.inst(extract, Ty::U32, &[packed.id, start, width]).id);
            let product = self.inst(Op::IMul, Ty::U32, &factors);
            self.inst(Op::IAdd, Ty::U32, &[sum.id, product.id])
        })
    }

    /// GLSL.std.450 finds bits in 32-bit integers only. Gives -1 if there is none.
    pub(super) fn find_bit(&mut self, op: Glsl, value: Value, result: Ty) -> Typed {
        let value = self.value(value);
        let word = self.shaped_like(value.ty, Ty::U32);
        let position = if self.int_bits(value.ty) == Some(64) {
            self.find_bit_in_halves(op, value, word)
        } else {
            let value = self.resize(value, word, op == Glsl::FindSMsb);
            self.extended(op as u32, word, &[value.id])
        };
        self.resize(position, result, true)
    }

    fn find_bit_in_halves(&mut self, mut op: Glsl, mut value: Typed, word: Ty) -> Typed {
        if op == Glsl::FindSMsb {
            let top = self.int(value.ty, 63);
            let sign = self.inst(Op::ShiftRightArithmetic, value.ty, &[value.id, top.id]);
            (op, value) = (Glsl::FindUMsb, self.inst(Op::BitwiseXor, value.ty, &[value.id, sign.id]));
        }
        let half = self.int(value.ty, 32);
        let high = self.inst(Op::ShiftRightLogical, value.ty, &[value.id, half.id]);
        let [in_low, in_high] = [value, high].map(|part| {
            let part = self.resize(part, word, false);
            self.extended(op as u32, word, &[part.id])
        });
        // Setting bit 5 adds 32 to a position and leaves -1, which is least signed and greatest unsigned.
        let half = self.int(word, 32);
        let in_high = self.inst(Op::BitwiseOr, word, &[in_high.id, half.id]);
        let choose = if op == Glsl::FindILsb { Glsl::UMin } else { Glsl::SMax };
        self.extended(choose as u32, word, &[in_low.id, in_high.id])
    }
}
