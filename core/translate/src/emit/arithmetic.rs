//! Arithmetic, logic and comparisons, with their flags.

use spvlab_llvm::ir::{BinaryOp, Flags, FloatPredicate, IntPredicate};
use spvlab_spirv::spv::{Decoration, FPFastMathMode, Op};

use super::function::Operation;
use super::{Emitter, Typed};

const FAST_MATH: [(Flags, FPFastMathMode); 4] = [
    (Flags::NNAN, FPFastMathMode::NOT_NAN),
    (Flags::NINF, FPFastMathMode::NOT_INF),
    (Flags::NSZ, FPFastMathMode::NSZ),
    (Flags::ARCP, FPFastMathMode::ALLOW_RECIP),
];

impl Emitter<'_> {
    fn two_operands(&mut self, op: Op, operation: &Operation<'_>) -> Typed {
        let operands = [self.value(operation.operands[0]).id, self.value(operation.operands[1]).id];
        let ty = self.lower(operation.ty);
        self.inst(op, ty, &operands)
    }

    pub(super) fn negate(&mut self, operation: &Operation<'_>) -> Typed {
        let value = self.value(operation.operands[0]);
        let result = self.inst(Op::FNegate, value.ty, &[value.id]);
        self.newer_fast_math(result, operation.flags)
    }

    pub(super) fn binary(&mut self, op: BinaryOp, operation: &Operation<'_>) -> Typed {
        let logical = self.module.types.int_bits(operation.ty) == Some(1);
        let op = match op {
            BinaryOp::And if logical => Op::LogicalAnd,
            BinaryOp::Or if logical => Op::LogicalOr,
            BinaryOp::Xor if logical && self.module.as_int(operation.operands[1]) == Some(1) => {
                let value = self.value(operation.operands[0]);
                return self.inst(Op::LogicalNot, value.ty, &[value.id]);
            }
            BinaryOp::Xor if logical => Op::LogicalNotEqual,
            BinaryOp::And => Op::BitwiseAnd,
            BinaryOp::Or => Op::BitwiseOr,
            BinaryOp::Xor => Op::BitwiseXor,
            BinaryOp::Add => Op::IAdd,
            BinaryOp::Sub => Op::ISub,
            BinaryOp::Mul => Op::IMul,
            BinaryOp::UDiv => Op::UDiv,
            BinaryOp::SDiv => Op::SDiv,
            BinaryOp::URem => Op::UMod,
            BinaryOp::SRem => Op::SRem,
            BinaryOp::Shl => Op::ShiftLeftLogical,
            BinaryOp::LShr => Op::ShiftRightLogical,
            BinaryOp::AShr => Op::ShiftRightArithmetic,
            BinaryOp::FAdd => Op::FAdd,
            BinaryOp::FSub => Op::FSub,
            BinaryOp::FMul => Op::FMul,
            BinaryOp::FDiv => Op::FDiv,
            BinaryOp::FRem => Op::FRem,
        };
        let result = self.two_operands(op, operation);
        if !operation.flags.is_empty() && self.in_function {
            if !self.frame.freezes {
                self.no_wrap(result, operation.flags);
            }
            self.fast_math(result, operation.flags);
        }
        result
    }

    fn no_wrap(&mut self, result: Typed, flags: Flags) {
        for (flag, decoration) in
            [(Flags::NSW, Decoration::NoSignedWrap), (Flags::NUW, Decoration::NoUnsignedWrap)]
        {
            if flags.contains(flag)
                && (self.target.may_use(4) || self.target.allows("SPV_KHR_no_integer_wrap_decoration"))
            {
                self.decorate(result.id, decoration, &[]);
            }
        }
    }

    fn fast_math(&mut self, result: Typed, mut flags: Flags) {
        if self.frame.freezes {
            flags -= Flags::NNAN | Flags::NINF;
        }
        if !flags.intersects(Flags::FAST) || self.target.is_vulkan() {
            return;
        }
        let mut mode: FPFastMathMode =
            FAST_MATH.iter().filter(|(flag, _)| flags.contains(*flag)).map(|&(_, mode)| mode).collect();
        if self.target.allows("SPV_KHR_float_controls2") {
            mode.set(FPFastMathMode::ALLOW_CONTRACT, flags.contains(Flags::CONTRACT));
            mode.set(FPFastMathMode::ALLOW_REASSOC, flags.contains(Flags::REASSOC));
            mode.set(FPFastMathMode::ALLOW_TRANSFORM, flags.contains(Flags::FAST));
        } else {
            mode.set(FPFastMathMode::FAST, flags.contains(Flags::FAST));
        }
        if !mode.is_empty() {
            self.decorate(result.id, Decoration::FPFastMathMode, &[mode.bits()]);
        }
    }

    /// Negations, comparisons and extended instructions take fast-math flags from SPIR-V 1.6 on.
    pub fn newer_fast_math(&mut self, result: Typed, flags: Flags) -> Typed {
        if flags.intersects(Flags::FAST)
            && self.in_function
            && (self.target.guarantees(6) || self.target.allows("SPV_KHR_float_controls2"))
        {
            self.fast_math(result, flags);
        }
        result
    }

    pub(super) fn compare_integers(&mut self, predicate: IntPredicate, operation: &Operation<'_>) -> Typed {
        let compared = self.type_of(operation.operands[0]);
        let logical = self.module.types.int_bits(compared) == Some(1);
        let op = match predicate {
            IntPredicate::Eq if logical => Op::LogicalEqual,
            IntPredicate::Ne if logical => Op::LogicalNotEqual,
            IntPredicate::Eq => Op::IEqual,
            IntPredicate::Ne => Op::INotEqual,
            IntPredicate::Ugt => Op::UGreaterThan,
            IntPredicate::Uge => Op::UGreaterThanEqual,
            IntPredicate::Ult => Op::ULessThan,
            IntPredicate::Ule => Op::ULessThanEqual,
            IntPredicate::Sgt => Op::SGreaterThan,
            IntPredicate::Sge => Op::SGreaterThanEqual,
            IntPredicate::Slt => Op::SLessThan,
            IntPredicate::Sle => Op::SLessThanEqual,
        };
        if self.module.types.is_pointer(compared) {
            self.compare_pointers(op, operation)
        } else {
            self.two_operands(op, operation)
        }
    }

    fn compare_pointers(&mut self, op: Op, operation: &Operation<'_>) -> Typed {
        let (left, right) = (operation.operands[0], operation.operands[1]);
        let common = self.common_pointer_type(left, right);
        let pointers = [self.coerced(left, common), self.coerced(right, common)];
        let has_pointer_equality = self.target.guarantees(4) && self.in_function;
        let (op, operands) = match op {
            Op::IEqual if has_pointer_equality => (Op::PtrEqual, pointers),
            Op::INotEqual if has_pointer_equality => (Op::PtrNotEqual, pointers),
            _ => self.because("SPIR-V compares these pointers as integers.", |this| {
                (op, pointers.map(|pointer| this.inst(Op::ConvertPtrToU, this.size_type(), &[pointer.id])))
            }),
        };
        self.inst(op, super::Ty::BOOL, &operands.map(|operand| operand.id))
    }

    pub(super) fn compare_floats(&mut self, predicate: FloatPredicate, operation: &Operation<'_>) -> Typed {
        let op = match predicate {
            FloatPredicate::False | FloatPredicate::True => {
                let ty = self.lower(operation.ty);
                return self.int(ty, (predicate == FloatPredicate::True).into());
            }
            FloatPredicate::Ord | FloatPredicate::Uno if self.target.is_vulkan() => {
                return self.ordered_by_nan_tests(predicate, operation);
            }
            FloatPredicate::Oeq => Op::FOrdEqual,
            FloatPredicate::Ogt => Op::FOrdGreaterThan,
            FloatPredicate::Oge => Op::FOrdGreaterThanEqual,
            FloatPredicate::Olt => Op::FOrdLessThan,
            FloatPredicate::Ole => Op::FOrdLessThanEqual,
            FloatPredicate::One => Op::FOrdNotEqual,
            FloatPredicate::Ord => Op::Ordered,
            FloatPredicate::Ueq => Op::FUnordEqual,
            FloatPredicate::Ugt => Op::FUnordGreaterThan,
            FloatPredicate::Uge => Op::FUnordGreaterThanEqual,
            FloatPredicate::Ult => Op::FUnordLessThan,
            FloatPredicate::Ule => Op::FUnordLessThanEqual,
            FloatPredicate::Une => Op::FUnordNotEqual,
            FloatPredicate::Uno => Op::Unordered,
        };
        let result = self.two_operands(op, operation);
        self.newer_fast_math(result, operation.flags)
    }

    /// `OpOrdered` and `OpUnordered` are for kernels only.
    fn ordered_by_nan_tests(&mut self, predicate: FloatPredicate, operation: &Operation<'_>) -> Typed {
        let ty = self.lower(operation.ty);
        let is_nan = [0, 1].map(|side| {
            let value = self.value(operation.operands[side]).id;
            self.inst(Op::IsNan, ty, &[value]).id
        });
        let unordered = self.inst(Op::LogicalOr, ty, &is_nan);
        if predicate == FloatPredicate::Uno {
            unordered
        } else {
            self.inst(Op::LogicalNot, ty, &[unordered.id])
        }
    }
}
