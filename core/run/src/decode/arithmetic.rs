//! Core arithmetic, logical, relational and bit instructions.

use spvlab_spirv::spv::Op;

use super::emit::VectorFunction;
use super::{Decoded, Decoder};
use crate::machine::{Binary, Division, Function, Step, Value, mask, sign_extend};
use crate::numeric::{Scalars, float, math};

type BinaryStep = fn(Binary) -> Step;

/// The step of an instruction with two operands, and whether it takes them in the other order.
fn binary_step(op: Op) -> Option<(BinaryStep, bool)> {
    let step: BinaryStep = match op {
        Op::IAdd => Step::Add,
        Op::ISub => Step::Subtract,
        Op::IMul => Step::Multiply,
        Op::BitwiseAnd | Op::LogicalAnd => Step::And,
        Op::BitwiseOr | Op::LogicalOr => Step::Or,
        Op::BitwiseXor => Step::Xor,
        Op::ShiftLeftLogical => Step::ShiftLeft,
        Op::ShiftRightLogical => Step::ShiftRight,
        Op::ShiftRightArithmetic => Step::ShiftRightSigned,
        Op::IEqual | Op::LogicalEqual | Op::PtrEqual => Step::Equal,
        Op::INotEqual | Op::LogicalNotEqual | Op::PtrNotEqual => Step::NotEqual,
        Op::ULessThan | Op::UGreaterThan => Step::Less,
        Op::UGreaterThanEqual | Op::ULessThanEqual => Step::AtLeast,
        Op::SLessThan | Op::SGreaterThan => Step::LessSigned,
        Op::SGreaterThanEqual | Op::SLessThanEqual => Step::AtLeastSigned,
        Op::UDiv => |operands| Step::Divide { kind: Division::Unsigned, operands },
        Op::UMod => |operands| Step::Divide { kind: Division::UnsignedRemainder, operands },
        Op::SDiv => |operands| Step::Divide { kind: Division::Signed, operands },
        Op::SRem => |operands| Step::Divide { kind: Division::SignedRemainder, operands },
        Op::SMod => |operands| Step::Divide { kind: Division::SignedModulo, operands },
        _ => return None,
    };
    Some((step, matches!(op, Op::UGreaterThan | Op::ULessThanEqual | Op::SGreaterThan | Op::SLessThanEqual)))
}

fn is_unordered(x: f64, y: f64) -> bool {
    x.is_nan() || y.is_nan()
}

fn scalar_function(op: Op) -> Option<Function> {
    Some(match op {
        Op::FAdd => Scalars::float_sum,
        Op::FSub => |s| s.map2(|x, y| x - y),
        Op::FMul | Op::VectorTimesScalar | Op::MatrixTimesScalar => Scalars::float_product,
        Op::FDiv => |s| s.map2(|x, y| x / y),
        Op::FRem => |s| s.map2(libm::fmod),
        Op::FMod => |s| s.map2(math::modulo),
        Op::FNegate => |s| s.a ^ s.sign_bit(),
        Op::FmaKHR => Scalars::fused_multiply_add,
        Op::FOrdEqual => |s| s.test(|x, y| x == y),
        Op::FOrdNotEqual | Op::LessOrGreater => |s| s.test(|x, y| x != y && !is_unordered(x, y)),
        Op::FOrdLessThan => |s| s.test(|x, y| x < y),
        Op::FOrdGreaterThan => |s| s.test(|x, y| x > y),
        Op::FOrdLessThanEqual => |s| s.test(|x, y| x <= y),
        Op::FOrdGreaterThanEqual => |s| s.test(|x, y| x >= y),
        Op::FUnordEqual => |s| s.test(|x, y| x == y || is_unordered(x, y)),
        Op::FUnordNotEqual => |s| s.test(|x, y| x != y),
        Op::FUnordLessThan => |s| s.test(|x, y| x >= y) ^ 1,
        Op::FUnordGreaterThan => |s| s.test(|x, y| x <= y) ^ 1,
        Op::FUnordLessThanEqual => |s| s.test(|x, y| x > y) ^ 1,
        Op::FUnordGreaterThanEqual => |s| s.test(|x, y| x < y) ^ 1,
        Op::Ordered => |s| s.test(is_unordered) ^ 1,
        Op::Unordered | Op::IsNan => |s| s.test(is_unordered),
        Op::IsInf => |s| s.test(|x, _| x.is_infinite()),
        Op::IsFinite => |s| s.test(|x, _| x.is_finite()),
        Op::IsNormal => |s| float::is_normal(s.a, s.width).into(),
        Op::SignBitSet => |s| (s.a & s.sign_bit() != 0).into(),
        Op::SNegate => |s| s.a.wrapping_neg(),
        Op::BitCount => |s| s.a.count_ones().into(),
        Op::BitReverse => |s| s.a.reverse_bits() >> (64 - s.width),
        Op::BitFieldUExtract => |s| (s.a & field(s.b, s.c)) >> (s.b & 63),
        Op::BitFieldSExtract => {
            |s| sign_extend((s.a & field(s.b, s.c)) >> (s.b & 63), s.c.clamp(1, 64) as u8) as u64
        }
        _ => return None,
    })
}

/// The mask of `count` bits from `offset` on.
fn field(offset: u64, count: u64) -> u64 {
    if count == 0 { 0 } else { mask(count.min(64) as u8) << (offset & 63) }
}

/// `left` has `rows` rows. A vector is a matrix of one row or one column.
fn matrix_product(left: &[f64], right: &[f64], rows: usize) -> Vec<f64> {
    let columns = right.chunks((left.len() / rows).max(1));
    let element = |row: usize, column: &[f64]| {
        left.iter().skip(row).step_by(rows).zip(column).map(|(x, y)| x * y).sum()
    };
    columns.flat_map(|column| (0..rows).map(move |row| element(row, column))).collect()
}

fn vector_function(op: Op) -> Option<VectorFunction> {
    Some(match op {
        Op::Dot | Op::VectorTimesMatrix => |[x, y, _], _| matrix_product(x, y, 1),
        Op::MatrixTimesVector => |[x, y, _], rows| matrix_product(x, y, rows),
        Op::OuterProduct => |[x, y, _], _| matrix_product(x, y, x.len()),
        // An r by k matrix times a k by c one has r * c elements.
        Op::MatrixTimesMatrix => {
            |[x, y, _], length| matrix_product(x, y, (x.len() * length / y.len()).isqrt().max(1))
        }
        _ => return None,
    })
}

impl Decoder<'_> {
    pub fn arithmetic(&mut self, op: Op) -> Option<Decoded> {
        Some(match op {
            Op::Select => self.selection(),
            Op::Not | Op::LogicalNot => self.complement(),
            Op::Any => self.fold_lanes(Step::Or),
            Op::All => self.fold_lanes(Step::And),
            Op::IAddCarry => {
                self.with_second_member(Step::Add, |s| (s.a.wrapping_add(s.b) & mask(s.width) < s.a).into())
            }
            Op::ISubBorrow => self.with_second_member(Step::Subtract, |s| (s.a < s.b).into()),
            Op::UMulExtended => self.with_second_member(Step::Multiply, Scalars::unsigned_high_product),
            Op::SMulExtended => self.with_second_member(Step::Multiply, Scalars::signed_high_product),
            Op::BitFieldInsert => self.insert_bit_field(),
            Op::SDot | Op::UDot | Op::SUDot | Op::SDotAccSat | Op::UDotAccSat | Op::SUDotAccSat => {
                self.integer_dot(op)
            }
            _ => {
                return (binary_step(op).map(|(step, is_swapped)| self.two_operands(step, is_swapped)))
                    .or_else(|| scalar_function(op).map(|function| self.lanewise(function)))
                    .or_else(|| vector_function(op).map(|function| self.vectorwise(function)));
            }
        })
    }

    fn two_operands(&mut self, step: BinaryStep, is_swapped: bool) -> Decoded {
        let (to, [left, right]) = (self.result()?, self.args(0)?);
        if is_swapped { self.binary(&step, to, right, left) } else { self.binary(&step, to, left, right) }
    }

    fn selection(&mut self) -> Decoded {
        let (to, operands) = (self.result()?, self.args(0)?);
        self.select(to, operands)
    }

    fn complement(&mut self) -> Decoded {
        let (to, value) = (self.result()?, self.arg(0)?);
        let ones = self.number(u64::MAX, to.width)?;
        self.binary(&Step::Xor, to, value, ones)
    }

    fn fold_lanes(&mut self, step: BinaryStep) -> Decoded {
        let (to, vector) = (self.result()?, self.arg(0)?);
        self.copy(to, vector)?;
        (1..vector.count).try_for_each(|lane| self.binary(&step, to, to, vector.slice(lane.into(), 1)))
    }

    fn with_second_member(&mut self, first: BinaryStep, second: Function) -> Decoded {
        let ((low, high), operands) = (self.result()?.halves(), self.args(0)?);
        self.binary(&first, low, operands[0], operands[1])?;
        self.compute(second, high, operands)
    }

    fn insert_bit_field(&mut self) -> Decoded {
        let (to, [base, insert, offset, count]) = (self.result()?, self.args(0)?);
        self.act(move |context| {
            let (offset, count) = (context.get(offset.first), context.get(count.first));
            let field =
                Value::derived(field(offset.bits, count.bits), offset.undefined | count.undefined, to.width);
            for lane in 0..to.count {
                let moved =
                    context.get(insert.lane(lane)).shifted(offset, to.width, |bits, count| bits << count);
                let kept = context.get(base.lane(lane)).and(field.flipped(u64::MAX));
                context.set(to.lane(lane), kept.or(moved.and(field)));
            }
            Ok(())
        })
    }

    /// A scalar operand holds four bytes.
    fn integer_dot(&mut self, op: Op) -> Decoded {
        let accumulates = matches!(op, Op::SDotAccSat | Op::UDotAccSat | Op::SUDotAccSat);
        let is_signed = !matches!(op, Op::UDot | Op::UDotAccSat);
        let is_second_signed = matches!(op, Op::SDot | Op::SDotAccSat);
        self.current.args = &self.current.args[..self.current.args.len().min(2 + usize::from(accumulates))];
        self.whole(move |[x, y, (accumulator, _)], to| {
            let extend = |bits, width, is_signed| {
                if is_signed { sign_extend(bits, width).into() } else { i128::from(bits) }
            };
            let numbers = |(lanes, width): &(Vec<u64>, u8), is_signed| -> Vec<i128> {
                match lanes[..] {
                    [packed] => {
                        (0..4).map(|byte| extend(packed >> (8 * byte) & 0xff, 8, is_signed)).collect()
                    }
                    _ => lanes.iter().map(|&lane| extend(lane, *width, is_signed)).collect(),
                }
            };
            let pairs = numbers(x, is_signed).into_iter().zip(numbers(y, is_second_signed));
            let sum = pairs.fold(0i128, |sum, (x, y)| sum.wrapping_add(x.wrapping_mul(y)));
            let total = sum.saturating_add(extend(accumulator[0], to.width, is_signed));
            vec![if accumulates { crate::numeric::saturate(total, to.width, is_signed) } else { sum as u64 }]
        })
    }
}
