//! Conversions between numbers, booleans and pointers.

use spvlab_llvm::ir::{CastOp, ConstKind};
use spvlab_spirv::spv::{Op, StorageClass};

use super::function::Operation;
use super::{Emitter, SpirvType, Ty, Typed};
use crate::queries::float_bits;

impl Emitter<'_> {
    pub(super) fn cast(&mut self, op: CastOp, operation: &Operation<'_>) -> Typed {
        let (source, ty) = (operation.operands[0], self.lower(operation.ty));
        let value = self.value(source);
        let op = match op {
            _ if self.is_bool(value.ty) && op != CastOp::Bitcast => return self.extend_bool(op, value, ty),
            CastOp::Trunc if self.is_bool(ty) => {
                let one = self.int(value.ty, 1);
                let bit = self.inst(Op::BitwiseAnd, value.ty, &[value.id, one.id]);
                return self.is_nonzero(bit);
            }
            CastOp::Trunc | CastOp::ZExt => Op::UConvert,
            CastOp::SExt => Op::SConvert,
            CastOp::FpTrunc | CastOp::FpExt => Op::FConvert,
            CastOp::FpToUi => Op::ConvertFToU,
            CastOp::FpToSi => Op::ConvertFToS,
            CastOp::UiToFp => Op::ConvertUToF,
            CastOp::SiToFp => Op::ConvertSToF,
            CastOp::PtrToInt | CastOp::PtrToAddr => {
                let pointer = self.pointer(source);
                return self.inst(Op::ConvertPtrToU, ty, &[pointer.id]);
            }
            CastOp::IntToPtr => {
                let ty = self.with_pointee(operation.ty, self.inferred_pointee(operation));
                return self.inst(Op::ConvertUToPtr, ty, &[value.id]);
            }
            CastOp::AddrSpaceCast if self.module.const_kind(source) == Some(&ConstKind::Null) => {
                return self.null(ty);
            }
            CastOp::AddrSpaceCast => return self.address_space_cast(value, ty),
            CastOp::Bitcast if value.ty == ty || self.module.types.is_pointer(operation.ty) => return value,
            CastOp::Bitcast => Op::Bitcast,
        };
        self.inst(op, ty, &[value.id])
    }

    /// Where SPIR-V has no such cast, the pointer keeps its storage class for as long as it can:
    /// loads, stores and access chains take any.
    fn address_space_cast(&mut self, value: Typed, ty: Ty) -> Typed {
        match (self.as_pointer(value.ty), self.as_pointer(ty)) {
            (Some((from, _)), Some((to, _)))
                if from == StorageClass::Generic || to == StorageClass::Generic =>
            {
                self.generic_cast(value, to).unwrap_or(value)
            }
            _ => value,
        }
    }

    fn extend_bool(&mut self, op: CastOp, value: Typed, ty: Ty) -> Typed {
        let if_true = match op {
            CastOp::SExt => self.all_ones(ty),
            CastOp::SiToFp => self.float(ty, -1.0),
            CastOp::UiToFp => self.float(ty, 1.0),
            _ => self.int(ty, 1),
        };
        let zero = self.null(ty);
        self.inst(Op::Select, ty, &[value.id, if_true.id, zero.id])
    }

    /// A float constant, in every lane if `ty` is a vector.
    pub fn float(&mut self, ty: Ty, value: f64) -> Typed {
        let SpirvType::Float(kind) = *self.kind(self.scalar(ty)) else { return self.null(ty) };
        self.int(ty, float_bits(kind, value))
    }

    /// An integer as a boolean, lane by lane. A boolean stays as it is.
    pub fn is_nonzero(&mut self, value: Typed) -> Typed {
        if self.is_bool(value.ty) {
            return value;
        }
        let (ty, zero) = (self.shaped_like(value.ty, Ty::BOOL), self.null(value.ty));
        self.inst(Op::INotEqual, ty, &[value.id, zero.id])
    }

    /// A boolean as OpenCL C has it: 1 in a scalar, all ones in a vector's lane.
    pub fn truth_value(&mut self, value: Typed, ty: Ty) -> Typed {
        match self.lanes(ty) {
            _ if self.is_bool(ty) => value,
            1 => self.extend_bool(CastOp::ZExt, value, ty),
            _ => self.extend_bool(CastOp::SExt, value, ty),
        }
    }

    /// An integer at another width. A value of any other type stays as it is.
    pub fn resize(&mut self, value: Typed, ty: Ty, signed: bool) -> Typed {
        match (self.int_bits(value.ty), self.int_bits(ty)) {
            (None, Some(_)) if self.is_bool(value.ty) => self.extend_bool(CastOp::ZExt, value, ty),
            (Some(_), None) if self.is_bool(ty) => self.is_nonzero(value),
            (Some(from), Some(to)) if from != to => {
                self.inst(if signed { Op::SConvert } else { Op::UConvert }, ty, &[value.id])
            }
            _ => value,
        }
    }
}
