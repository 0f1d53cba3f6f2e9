//! Offsets and indices as a constant plus multiples of values.

use smallvec::SmallVec;
use spvlab_llvm::ir::{BinaryOp, Body, CastOp, Flags, Module, Opcode, TypeId, Value};

use crate::passes::Builder;
use crate::passes::shader::calls::{callee_name, is_overload_of};

/// How far back the instructions that compute an index are read.
const LOOK_BACK: u32 = 6;

/// `(value >> shift) * scale`, where the shift loses no set bit.
#[derive(Clone, Copy, Debug)]
pub struct Term {
    value: Value,
    is_signed: bool,
    shift: u32,
    pub scale: i64,
    /// How many low bits of the shifted value are known to be clear.
    pub zeros: u32,
    /// If set, the shifted value lies between zero and this.
    pub max: Option<u64>,
}

impl Term {
    /// An index of a `getelementptr`, which is signed.
    pub fn new(module: &Module, body: &Body, mut value: Value, scale: i64) -> Self {
        let mut is_signed = true;
        if let Value::Inst(inst) = value
            && let Opcode::Cast(op @ (CastOp::ZExt | CastOp::SExt)) = body[inst].op
        {
            (value, is_signed) = (body.operands(inst)[0], op == CastOp::SExt);
        }
        let facts = Facts::of(module, body, value, LOOK_BACK);
        let bits = module.types.int_bits(body.type_of(value, &module.constants)).unwrap_or(64).min(32);
        let max = (facts.max < 1 << (bits - u32::from(is_signed))).then_some(facts.max);
        Self { value, is_signed, shift: 0, scale, zeros: facts.zeros.min(16), max }
    }

    /// The term's values are multiples of this.
    pub fn step(&self) -> u64 {
        self.scale.unsigned_abs().checked_mul(1 << self.zeros).unwrap_or(self.scale.unsigned_abs())
    }

    pub fn divided_by(mut self, divisor: u64) -> Option<Self> {
        if !self.step().is_multiple_of(divisor) {
            return None;
        }
        let common = gcd(self.scale.unsigned_abs(), divisor);
        let shift = (divisor / common).trailing_zeros();
        self.scale /= common as i64;
        (self.shift, self.zeros, self.max) =
            (self.shift + shift, self.zeros - shift, self.max.map(|max| max >> shift));
        Some(self)
    }

    fn build(&self, builder: &mut Builder) -> Value {
        let value = builder.resize(self.value, 32, self.is_signed);
        let value = builder.ashr(value, self.shift);
        builder.mul(value, self.scale as i32)
    }
}

pub fn gcd(mut first: u64, mut second: u64) -> u64 {
    while second != 0 {
        (first, second) = (second, first % second);
    }
    first
}

#[derive(Clone, Debug, Default)]
pub struct Offset {
    pub constant: i64,
    pub terms: SmallVec<[Term; 1]>,
}

impl Offset {
    pub fn constant(constant: i64) -> Self {
        Self { constant, terms: SmallVec::new() }
    }

    pub fn is_constant(&self) -> bool {
        self.terms.is_empty()
    }

    pub fn is_zero(&self) -> bool {
        self.constant == 0 && self.is_constant()
    }

    pub fn plus(&self, bytes: u64) -> Self {
        Self { constant: self.constant.wrapping_add_unsigned(bytes), terms: self.terms.clone() }
    }

    /// Adds `index * scale`, where the index is known not to exceed `max`.
    pub fn add_index(&mut self, module: &Module, body: &Body, index: Value, scale: u64, max: Option<u64>) {
        if let Some(index) = module.as_signed(index) {
            self.constant = self.constant.wrapping_add(index.wrapping_mul(scale as i64));
        } else if scale != 0 {
            let term = Term::new(module, body, index, scale as i64);
            self.terms.push(Term { max: term.max.into_iter().chain(max).min(), ..term });
        }
    }

    pub fn add_scaled(&mut self, other: &Offset, scale: u64) {
        self.constant = self.constant.wrapping_add(other.constant.wrapping_mul(scale as i64));
        let scaled = |term: &Term| Term { scale: term.scale.wrapping_mul(scale as i64), ..*term };
        self.terms.extend(other.terms.iter().map(scaled));
    }

    /// `None` unless the quotient is known to be whole.
    pub fn divided_by(&self, divisor: u64) -> Option<Self> {
        let signed =
            i64::try_from(divisor).ok().filter(|&divisor| self.constant.checked_rem(divisor) == Some(0))?;
        let terms = self.terms.iter().map(|term| term.divided_by(divisor)).collect::<Option<_>>()?;
        Some(Self { constant: self.constant / signed, terms })
    }

    /// What divides the variable part; 0 if there is none.
    pub fn step(&self) -> u64 {
        self.terms.iter().fold(0, |step, term| gcd(step, term.step()))
    }

    /// The least and the greatest value, if the terms are bounded.
    pub fn range(&self) -> Option<(i64, i64)> {
        self.terms.iter().try_fold((self.constant, self.constant), |(least, greatest), term| {
            let extreme = term.scale.checked_mul(term.max?.try_into().ok()?)?;
            Some((least.checked_add(extreme.min(0))?, greatest.checked_add(extreme.max(0))?))
        })
    }

    /// Learns from an access that the offset is a multiple of `align`.
    pub fn assume_aligned(&mut self, align: u64) {
        let mut loose = self.terms.iter_mut().filter(|term| !term.step().is_multiple_of(align));
        if let (Some(term), None) = (loose.next(), loose.next())
            && self.constant.unsigned_abs().is_multiple_of(align)
        {
            term.zeros = align.trailing_zeros() - term.scale.trailing_zeros();
        }
    }

    /// The value as an `i32`.
    pub fn build(&self, builder: &mut Builder) -> Value {
        let zero = builder.int(TypeId::I32, 0);
        let sum = self.terms.iter().fold(zero, |sum, term| {
            let value = term.build(builder);
            builder.add(sum, value)
        });
        builder.add(sum, self.constant as i32)
    }

    /// The address this many bytes after `pointer`, in a form that tells as much as this does.
    pub fn apply_to(&self, builder: &mut Builder, mut pointer: Value) -> Value {
        for term in &self.terms {
            let size = term.scale.unsigned_abs();
            let index = Term { scale: term.scale.signum(), ..*term }.build(builder);
            let element = builder.module.types.array(TypeId::I8, size);
            pointer = match term.max.filter(|_| term.scale > 0) {
                Some(max) => {
                    let (source, zero) =
                        (builder.module.types.array(element, max + 1), builder.int(TypeId::I32, 0));
                    let (op, ty) = (Opcode::GetElementPtr { source }, builder.type_of(pointer));
                    builder.push_flagged(op, Flags::INBOUNDS, ty, &[pointer, zero, index])
                }
                None => builder.element_address(element, pointer, index),
            };
        }
        builder.offset_address(pointer, self.constant as u64)
    }
}

/// What is known of an integer, read as unsigned.
#[derive(Clone, Copy)]
pub struct Facts {
    max: u64,
    pub zeros: u32,
}

impl Facts {
    pub fn of_value(module: &Module, body: &Body, value: Value) -> Self {
        Self::of(module, body, value, LOOK_BACK)
    }

    fn of(module: &Module, body: &Body, value: Value, depth: u32) -> Self {
        if let Some(known) = module.as_int(value) {
            return Self { max: known, zeros: known.trailing_zeros() };
        }
        let bits = module.types.int_bits(body.type_of(value, &module.constants)).unwrap_or(64);
        let any = Self { max: u64::MAX >> 64u32.saturating_sub(bits), zeros: 0 };
        let (Value::Inst(inst), 1.., ..=64) = (value, depth, bits) else { return any };
        let operands = body.operands(inst);
        let operand = |position: usize| Self::of(module, body, operands[position], depth - 1);
        let facts = match body[inst].op {
            Opcode::Binary(op) => Self::of_binary(op, operand(0), operand(1), module.as_int(operands[1])),
            Opcode::Cast(CastOp::ZExt) | Opcode::Freeze => operand(0),
            Opcode::Cast(CastOp::Trunc)
                if module.types.int_bits(body.type_of(operands[0], &module.constants)) <= Some(64) =>
            {
                operand(0)
            }
            Opcode::Cast(CastOp::SExt) => Self { zeros: operand(0).zeros, ..any },
            Opcode::Select => operand(1).or(operand(2)),
            Opcode::Phi if operands.len() == 4 => operand(0).or(operand(2)),
            _ if operands.len() == 3 && is_overload_of(callee_name(module, body, inst), "llvm.umin") => {
                Self { max: operand(1).max.min(operand(2).max), zeros: 0 }
            }
            _ => any,
        };
        Self { max: facts.max.min(any.max), ..facts }
    }

    fn or(self, other: Self) -> Self {
        Self { max: self.max.max(other.max), zeros: self.zeros.min(other.zeros) }
    }

    fn of_binary(op: BinaryOp, left: Self, right: Self, constant: Option<u64>) -> Self {
        let common_zeros = left.zeros.min(right.zeros);
        let (max, zeros) = match (op, constant) {
            (BinaryOp::And, _) => (left.max.min(right.max), left.zeros.max(right.zeros)),
            (BinaryOp::Add, _) => (left.max.saturating_add(right.max), common_zeros),
            (BinaryOp::Or | BinaryOp::Xor, _) => {
                let all_bits = u64::MAX.checked_shr((left.max | right.max).leading_zeros()).unwrap_or(0);
                (left.max.saturating_add(right.max).min(all_bits), common_zeros)
            }
            (BinaryOp::Sub, _) => (u64::MAX, common_zeros),
            (BinaryOp::Mul, _) => (left.max.saturating_mul(right.max), left.zeros + right.zeros),
            (BinaryOp::Shl, Some(amount @ ..64)) => {
                (left.max.saturating_mul(1 << amount), left.zeros + amount as u32)
            }
            (BinaryOp::LShr, Some(amount @ ..64)) => {
                (left.max >> amount, left.zeros.saturating_sub(amount as u32))
            }
            (BinaryOp::UDiv, Some(divisor @ 1..)) => (left.max / divisor, 0),
            (BinaryOp::URem, _) => (left.max.min(right.max.saturating_sub(1)), 0),
            _ => (u64::MAX, 0),
        };
        Self { max, zeros: zeros.min(64) }
    }
}
