//! Answers that need no instruction. They let one expansion serve constant and variable operands.

use spvlab_llvm::ir::{BinaryOp, CastOp, ConstKind, IntPredicate, TypeId, Value};

use super::Builder;

fn signed(value: u64, bits: u32) -> i64 {
    (value << (64 - bits)) as i64 >> (64 - bits)
}

impl Builder<'_> {
    /// The value of an integer constant of at most 64 bits, or of all lanes of a vector of them.
    pub fn known(&self, value: Value) -> Option<u64> {
        let kind = self.module.const_kind(value).filter(|_| (1..=64).contains(&self.bits_of(value)))?;
        match *kind {
            ConstKind::Int(bits) => Some(bits),
            ConstKind::Splat(lane) => self.module.as_int(Value::Const(lane)),
            ConstKind::Null => Some(0),
            _ => None,
        }
    }

    pub(super) fn is_zero(&self, value: Value) -> bool {
        self.known(value).or(self.module.as_int(value)) == Some(0)
    }

    fn is_all_ones(&self, value: Value) -> bool {
        self.known(value).is_some_and(|bits| signed(bits, self.bits_of(value)) == -1)
    }

    pub(super) fn fold_binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Option<Value> {
        use BinaryOp::{AShr, Add, And, LShr, Mul, Or, Shl, Sub, UDiv, URem, Xor};
        if let (Some(a), Some(b)) = (self.known(left), self.known(right)) {
            let bits = self.bits_of(left);
            let amount = b.min(u64::from(bits - 1));
            let result = match op {
                Add => a.wrapping_add(b),
                Sub => a.wrapping_sub(b),
                Mul => a.wrapping_mul(b),
                UDiv => a.checked_div(b)?,
                URem => a.checked_rem(b)?,
                And => a & b,
                Or => a | b,
                Xor => a ^ b,
                Shl => a << amount,
                LShr => a >> amount,
                AShr => (signed(a, bits) >> amount) as u64,
                _ => return None,
            };
            return Some(self.int(self.type_of(left), result as i64));
        }
        match op {
            Add | Sub | Or | Xor | Shl | LShr | AShr if self.is_zero(right) => Some(left),
            Add | Or | Xor if self.is_zero(left) => Some(right),
            Mul | And if self.is_zero(right) => Some(right),
            Mul | And | Shl | LShr | AShr if self.is_zero(left) => Some(left),
            Mul | UDiv if self.known(right) == Some(1) => Some(left),
            And if self.is_all_ones(right) => Some(left),
            And if self.is_all_ones(left) => Some(right),
            _ => None,
        }
    }

    pub(super) fn fold_compare(&self, predicate: IntPredicate, left: Value, right: Value) -> Option<bool> {
        use IntPredicate::{Eq, Ne, Sge, Sgt, Sle, Slt, Uge, Ugt, Ule, Ult};
        let order = match (self.known(left), self.known(right)) {
            (Some(a), Some(b)) if matches!(predicate, Sgt | Sge | Slt | Sle) => {
                signed(a, self.bits_of(left)).cmp(&signed(b, self.bits_of(left)))
            }
            (Some(a), Some(b)) => a.cmp(&b),
            (_, Some(0)) if predicate == Ult => return Some(false),
            _ if left == right => std::cmp::Ordering::Equal,
            _ => return None,
        };
        Some(match predicate {
            Eq => order.is_eq(),
            Ne => order.is_ne(),
            Ugt | Sgt => order.is_gt(),
            Uge | Sge => order.is_ge(),
            Ult | Slt => order.is_lt(),
            Ule | Sle => order.is_le(),
        })
    }

    pub(super) fn fold_cast(&mut self, op: CastOp, value: Value, ty: TypeId) -> Option<Value> {
        if self.type_of(value) == ty {
            return Some(value);
        }
        let bits = self.known(value)?;
        match op {
            CastOp::Trunc | CastOp::ZExt => Some(Value::Const(self.module.int_const(ty, bits))),
            CastOp::SExt => Some(self.int(ty, signed(bits, self.bits_of(value)))),
            _ => None,
        }
    }
}
