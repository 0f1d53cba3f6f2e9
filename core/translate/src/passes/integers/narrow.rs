//! Arithmetic on an integer that lives in a wider one.

use spvlab_llvm::ir::BinaryOp::{self, AShr, And, LShr, Or, SDiv, SRem, UDiv, URem, Xor};
use spvlab_llvm::ir::IntPredicate::{self, Sge, Sgt, Sle, Slt};
use spvlab_llvm::ir::Value;

use super::Integer;
use crate::passes::Builder;

/// Fills the spare bits with the sign.
pub fn signed(builder: &mut Builder, integer: Integer) -> Value {
    let spare = builder.bits_of(integer.value) - integer.bits;
    let raised = builder.shl(integer.value, spare);
    builder.ashr(raised, spare)
}

/// Clears the spare bits.
pub fn masked(builder: &mut Builder, integer: Integer) -> Value {
    let mask = builder.mask(builder.type_of(integer.value), 0, integer.bits);
    builder.and(integer.value, mask)
}

pub fn binary(builder: &mut Builder, op: BinaryOp, left: Integer, right: Integer) -> Value {
    let first = if matches!(op, SDiv | SRem | AShr) { signed(builder, left) } else { left.value };
    let second = if matches!(op, SDiv | SRem) { signed(builder, right) } else { right.value };
    let value = builder.binary(op, first, second);
    match op {
        And | Or | Xor | UDiv | URem | LShr => value,
        _ => masked(builder, Integer { value, ..left }),
    }
}

pub fn compare(builder: &mut Builder, predicate: IntPredicate, left: Integer, right: Integer) -> Value {
    let is_signed = matches!(predicate, Sgt | Sge | Slt | Sle);
    let [left, right] = [left, right].map(|side| if is_signed { signed(builder, side) } else { side.value });
    builder.compare(predicate, left, right)
}
