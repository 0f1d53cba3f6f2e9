//! Constants, arithmetic, comparisons, casts and memory accesses.

use num_bigint::BigUint;
use spvlab_llvm::ir::{
    Access, Align, BinaryOp, CastOp, ConstKind, Flags, FloatKind, FloatPredicate, IntPredicate, Opcode,
    TypeId, Value,
};

use super::Builder;
use crate::queries::float_bits;

/// A right operand: a value, or a number that takes the type of the left operand.
#[derive(Clone, Copy)]
pub enum Operand {
    Value(Value),
    Number(i64),
}

impl From<Value> for Operand {
    fn from(value: Value) -> Self {
        Self::Value(value)
    }
}

impl From<i32> for Operand {
    fn from(number: i32) -> Self {
        Self::Number(number.into())
    }
}

impl From<u32> for Operand {
    fn from(number: u32) -> Self {
        Self::Number(number.into())
    }
}

macro_rules! binary_operations {
    ($($name:ident = $op:ident),*) => {$(
        #[inline]
        pub fn $name(&mut self, left: Value, right: impl Into<Operand>) -> Value {
            let right = self.operand(left, right.into());
            self.binary(BinaryOp::$op, left, right)
        }
    )*};
}

impl Builder<'_> {
    /// `value`, sign-extended or cut, in every lane of an integer type.
    pub fn int(&mut self, ty: TypeId, value: i64) -> Value {
        Value::Const(self.module.signed_const(ty, value))
    }

    /// An integer whose bits from `start` up to, but without, `end` are set.
    pub fn mask(&mut self, ty: TypeId, start: u32, end: u32) -> Value {
        let one = BigUint::from(1u8);
        Value::Const(self.module.wide_int_const(ty, (&one << end) - (one << start)))
    }

    /// `value`, rounded, in every lane of a floating-point type of at most 64 bits.
    pub fn float(&mut self, ty: TypeId, value: f64) -> Value {
        let bits = float_bits(self.module.types.float_kind(ty).unwrap_or(FloatKind::Double), value);
        Value::Const(self.module.splat(ty, ConstKind::Float(bits)))
    }

    pub fn zero(&mut self, ty: TypeId) -> Value {
        Value::Const(self.module.zero(ty))
    }

    pub fn poison(&mut self, ty: TypeId) -> Value {
        Value::Const(self.module.constants.intern(ty, ConstKind::Poison))
    }

    /// An integer type with the lanes of `shape`.
    pub fn int_type(&mut self, shape: TypeId, bits: u32) -> TypeId {
        let scalar = self.module.types.int(bits);
        self.module.types.shaped_like(shape, scalar)
    }

    fn operand(&mut self, left: Value, right: Operand) -> Value {
        match right {
            Operand::Value(value) => value,
            Operand::Number(number) => self.int(self.type_of(left), number),
        }
    }

    pub fn binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Value {
        let flags = if op >= BinaryOp::FAdd { self.fast_math } else { Flags::empty() };
        self.fold_binary(op, left, right).unwrap_or_else(|| {
            self.push_flagged(Opcode::Binary(op), flags, self.type_of(left), &[left, right])
        })
    }

    binary_operations!(
        add = Add,
        sub = Sub,
        mul = Mul,
        udiv = UDiv,
        urem = URem,
        and = And,
        or = Or,
        xor = Xor,
        shl = Shl,
        lshr = LShr,
        ashr = AShr
    );

    pub fn not(&mut self, value: Value) -> Value {
        self.xor(value, -1)
    }

    /// `number - value`.
    pub fn subtract_from(&mut self, number: impl Into<Operand>, value: Value) -> Value {
        let left = self.operand(value, number.into());
        self.sub(left, value)
    }

    #[inline]
    pub fn compare(&mut self, predicate: IntPredicate, left: Value, right: impl Into<Operand>) -> Value {
        let right = self.operand(left, right.into());
        self.compare_values(predicate, left, right)
    }

    fn compare_values(&mut self, predicate: IntPredicate, left: Value, right: Value) -> Value {
        let ty = self.int_type(self.type_of(left), 1);
        match self.fold_compare(predicate, left, right) {
            Some(holds) => self.int(ty, holds.into()),
            None => self.push(Opcode::ICmp(predicate), ty, &[left, right]),
        }
    }

    pub fn compare_floats(&mut self, predicate: FloatPredicate, left: Value, right: Value) -> Value {
        let ty = self.int_type(self.type_of(left), 1);
        self.push(Opcode::FCmp(predicate), ty, &[left, right])
    }

    pub fn select(&mut self, condition: Value, if_true: Value, if_false: Value) -> Value {
        match self.known(condition) {
            Some(0) => if_false,
            Some(_) => if_true,
            None if if_true == if_false => if_true,
            None => self.push(Opcode::Select, self.type_of(if_true), &[condition, if_true, if_false]),
        }
    }

    /// A cast to the type that `value` already has is `value`.
    pub fn cast(&mut self, op: CastOp, value: Value, ty: TypeId) -> Value {
        self.fold_cast(op, value, ty).unwrap_or_else(|| self.push(Opcode::Cast(op), ty, &[value]))
    }

    pub fn bitcast(&mut self, value: Value, ty: TypeId) -> Value {
        self.cast(CastOp::Bitcast, value, ty)
    }

    /// A bitcast that may also go to or from a pointer.
    pub fn reinterpret(&mut self, value: Value, ty: TypeId) -> Value {
        let types = &self.module.types;
        let pointers =
            [self.type_of(value), ty].into_iter().find(|&side| types.address_space(side).is_some());
        let Some(pointers) = pointers else { return self.bitcast(value, ty) };
        let addresses = self.int_type(pointers, self.target.pointer_bits);
        if pointers == ty {
            let value = self.bitcast(value, addresses);
            return self.cast(CastOp::IntToPtr, value, ty);
        }
        let value = self.cast(CastOp::PtrToInt, value, addresses);
        self.bitcast(value, ty)
    }

    /// Cuts or extends an integer, or each lane, to `bits`.
    pub fn resize(&mut self, value: Value, bits: u32, signed: bool) -> Value {
        let extend = if signed { CastOp::SExt } else { CastOp::ZExt };
        let op = if bits < self.bits_of(value) { CastOp::Trunc } else { extend };
        let ty = self.int_type(self.type_of(value), bits);
        self.cast(op, value, ty)
    }

    pub fn load(&mut self, ty: TypeId, pointer: Value, align: Align, flags: Flags) -> Value {
        let access = Access { align: Some(align), ..Access::default() };
        self.push_flagged(Opcode::Load(access), flags, ty, &[pointer])
    }

    pub fn store(&mut self, value: Value, pointer: Value, align: Align, flags: Flags) {
        let access = Access { align: Some(align), ..Access::default() };
        self.push_flagged(Opcode::Store(access), flags, TypeId::VOID, &[value, pointer]);
    }

    /// The address of element `index` of an array of `source` that starts at `pointer`.
    pub fn element_address(&mut self, source: TypeId, pointer: Value, index: Value) -> Value {
        if self.is_zero(index) {
            return pointer;
        }
        self.push(Opcode::GetElementPtr { source }, self.type_of(pointer), &[pointer, index])
    }

    /// The address that lies `bytes` after `pointer`.
    pub fn offset_address(&mut self, pointer: Value, bytes: u64) -> Value {
        let ty = self.module.types.int(self.target.pointer_bits);
        let bytes = self.int(ty, bytes as i64);
        self.element_address(TypeId::I8, pointer, bytes)
    }
}
