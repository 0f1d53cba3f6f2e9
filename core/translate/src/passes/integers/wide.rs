//! Arithmetic on arrays of words. Division has become a call of a helper by now.

use spvlab_llvm::ir::IntPredicate::{self, Eq, Ne, Sge, Sgt, Sle, Slt, Uge, Ugt, Ule, Ult};
use spvlab_llvm::ir::{BinaryOp, TypeId, Value};

use super::Integer;
use super::casts::{from_words, words};
use crate::intrinsics::multiply_high;
use crate::passes::Builder;

pub fn binary(builder: &mut Builder, op: BinaryOp, left: Integer, right: Integer) -> Value {
    let (first, second) = (words(builder, left, op == BinaryOp::AShr), words(builder, right, false));
    let result = match op {
        BinaryOp::Add | BinaryOp::Sub => add_or_subtract(builder, op, &first, &second),
        BinaryOp::Mul => multiply(builder, &first, &second),
        BinaryOp::Shl | BinaryOp::LShr | BinaryOp::AShr => shift(builder, op, first, second[0]),
        _ => {
            let result: Vec<Value> =
                first.iter().zip(second).map(|(&a, b)| builder.binary(op, a, b)).collect();
            return builder.assemble(builder.type_of(left.value), &result);
        }
    };
    from_words(builder, result, left.bits)
}

/// The wrapped result, and the carry or borrow as a word.
fn with_carry(builder: &mut Builder, op: BinaryOp, left: Value, right: Value) -> (Value, Value) {
    let result = builder.binary(op, left, right);
    let wrapped = builder.compare(Ult, if op == BinaryOp::Add { result } else { left }, right);
    (result, builder.resize(wrapped, 64, false))
}

/// `left op right op carry`, and the next carry.
fn step(builder: &mut Builder, op: BinaryOp, [left, right, carry]: [Value; 3]) -> (Value, Value) {
    let (partial, first_carry) = with_carry(builder, op, left, right);
    let (result, second_carry) = with_carry(builder, op, partial, carry);
    (result, builder.add(first_carry, second_carry))
}

fn add_or_subtract(builder: &mut Builder, op: BinaryOp, left: &[Value], right: &[Value]) -> Vec<Value> {
    let mut carry = builder.int(TypeId::I64, 0);
    let word = |(&left, &right)| {
        let result;
        (result, carry) = step(builder, op, [left, right, carry]);
        result
    };
    left.iter().zip(right).map(word).collect()
}

/// Long multiplication, without the words beyond the result.
fn multiply(builder: &mut Builder, left: &[Value], right: &[Value]) -> Vec<Value> {
    let zero = builder.int(TypeId::I64, 0);
    let mut product = vec![zero; left.len()];
    for (start, &factor) in left.iter().enumerate() {
        let mut carry = zero;
        for (position, &other) in (start..left.len()).zip(right) {
            let low = builder.mul(factor, other);
            (product[position], carry) = step(builder, BinaryOp::Add, [product[position], low, carry]);
            if position + 1 < left.len() && factor != zero && other != zero {
                let high = multiply_high(builder, factor, other, false);
                carry = builder.add(high, carry);
            }
        }
    }
    product
}

/// Moves whole words by each bit of the amount in turn, then bits between neighbours.
fn shift(builder: &mut Builder, op: BinaryOp, mut words: Vec<Value>, amount: Value) -> Vec<Value> {
    let is_left = op == BinaryOp::Shl;
    let fill = if op == BinaryOp::AShr {
        builder.ashr(words[words.len() - 1], 63)
    } else {
        builder.int(TypeId::I64, 0)
    };
    // From here on, bits move towards the first word.
    if is_left {
        words.reverse();
    }
    let mut distance = 1;
    while distance < words.len() {
        let bit = builder.and(amount, 64 * distance as u32);
        let moves = builder.compare(Ne, bit, 0);
        for position in 0..words.len() {
            let moved = words.get(position + distance).copied().unwrap_or(fill);
            words[position] = builder.select(moves, moved, words[position]);
        }
        distance *= 2;
    }

    let (forth, back) =
        if is_left { (BinaryOp::Shl, BinaryOp::LShr) } else { (BinaryOp::LShr, BinaryOp::Shl) };
    let within = builder.and(amount, 63);
    // A shift by 64 is undefined, so a variable one goes back in two steps.
    let head_start = u32::from(builder.known(within).is_none_or(|bits| bits == 0));
    let steps = [builder.int(TypeId::I64, head_start.into()), builder.subtract_from(64 - head_start, within)];
    for position in 0..words.len() {
        words[position] = match words.get(position + 1) {
            None => builder.binary(op, words[position], within),
            Some(_) if builder.known(within) == Some(0) => words[position],
            Some(&next) => {
                let own = builder.binary(forth, words[position], within);
                let entering = steps.iter().fold(next, |bits, &step| builder.binary(back, bits, step));
                builder.or(own, entering)
            }
        };
    }
    if is_left {
        words.reverse();
    }
    words
}

/// The highest words that differ decide.
pub fn compare(builder: &mut Builder, predicate: IntPredicate, left: Integer, right: Integer) -> Value {
    let unsigned = match predicate {
        Sgt => Ugt,
        Sge => Uge,
        Slt => Ult,
        Sle => Ule,
        other => other,
    };
    let [left, right] = [left, right].map(|side| words(builder, side, unsigned != predicate));
    let mut holds = builder.compare(unsigned, left[0], right[0]);
    for position in 1..left.len() {
        let (a, b) = (left[position], right[position]);
        let holds_here = builder.compare(if position + 1 == left.len() { predicate } else { unsigned }, a, b);
        holds = match predicate {
            Eq => builder.and(holds, holds_here),
            Ne => builder.or(holds, holds_here),
            _ if builder.known(holds) == Some(0) && matches!(unsigned, Ugt | Ult) => holds_here,
            _ => {
                let are_equal = builder.compare(Eq, a, b);
                builder.select(are_equal, holds, holds_here)
            }
        };
    }
    holds
}
