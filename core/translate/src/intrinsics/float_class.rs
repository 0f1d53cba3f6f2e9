//! `llvm.is.fpclass`. Read as unsigned integers, the floats of each class form one range for each
//! sign, so a set of classes is a few range tests.

use num_bigint::BigUint;
use spvlab_llvm::ir::{IntPredicate, Value};

use super::float::{as_bits, format_of};
use super::{Call, Expanded};
use crate::passes::Builder;

/// The mask's bit for zeros, subnormals, normals, infinities, signalling NaNs and quiet NaNs.
const POSITIVE: [u32; 6] = [6, 7, 8, 9, 0, 1];
const NEGATIVE: [u32; 6] = [5, 4, 3, 2, 0, 1];

pub fn test(builder: &mut Builder, call: &Call) -> Expanded {
    let [value, mask] = call.take();
    let (format, mask) = (format_of(builder, call)?, builder.module.as_int(mask).unwrap_or(0));
    let power = |exponent: u32| BigUint::from(1u8) << exponent;
    let sign = power(format.bits - 1);
    let infinity = &sign - power(format.fraction_bits);
    let quiet = &infinity + power(format.fraction_bits - 1);
    let starts =
        [BigUint::ZERO, power(0), power(format.fraction_bits), infinity.clone(), infinity + 1u8, quiet];

    let [positive, negative] = [POSITIVE, NEGATIVE].map(|bits| bits.map(|bit| mask >> bit & 1 == 1));
    let mut classes: Vec<(BigUint, bool)> = starts.iter().cloned().zip(positive).collect();
    let mut bits = as_bits(builder, value);
    let mut end = sign.clone();
    if positive == negative {
        let magnitude = builder.mask(builder.type_of(bits), 0, format.bits - 1);
        bits = builder.and(bits, magnitude);
    } else {
        classes.extend(starts.iter().map(|start| start + &sign).zip(negative));
        end += &sign;
    }
    classes.dedup_by_key(|class| class.1);

    let mut result = builder.int(call.result, 0);
    for (position, (start, _)) in classes.iter().enumerate().filter(|(_, class)| class.1) {
        let next = classes.get(position + 1).map(|class| &class.0);
        let is_inside = in_range(builder, bits, start, next.unwrap_or(&end), next.is_none());
        result = builder.or(result, is_inside);
    }
    Ok(result)
}

fn in_range(builder: &mut Builder, bits: Value, start: &BigUint, end: &BigUint, is_last: bool) -> Value {
    let ty = builder.type_of(bits);
    let length = end - start;
    let is_single = length.bits() == 1;
    let [start, length] =
        [start.clone(), length].map(|number| Value::Const(builder.module.wide_int_const(ty, number)));
    if is_last || is_single {
        return builder.compare(if is_last { IntPredicate::Uge } else { IntPredicate::Eq }, bits, start);
    }
    let distance = builder.sub(bits, start);
    builder.compare(IntPredicate::Ult, distance, length)
}
