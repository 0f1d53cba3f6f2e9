//! Reductions and rearrangements of lanes.

use spvlab_llvm::ir::{BinaryOp, FloatPredicate, IntPredicate, Opcode, TypeId, Value};

use super::{Call, Expanded};
use crate::passes::Builder;

pub fn lane_count(builder: &Builder, ty: TypeId) -> u64 {
    builder.module.types.lanes(ty).map_or(0, u64::from)
}

/// From the first lane to the last, as the ordered reductions demand.
pub fn reduce(builder: &mut Builder, call: &Call) -> Expanded {
    let operation = call.name.trim_start_matches("vector.reduce.");
    let terms: Vec<Value> = call.arguments.iter().flat_map(|&argument| builder.members(argument)).collect();
    terms[1..]
        .iter()
        .try_fold(terms[0], |so_far, &term| reduce_pair(builder, call, operation, [so_far, term]))
}

/// One step of the reduction that `operation` names.
pub fn reduce_pair(builder: &mut Builder, call: &Call, operation: &str, pair: [Value; 2]) -> Expanded {
    let operation = match operation {
        "fmax" => "maxnum",
        "fmin" => "minnum",
        "fmaximum" => "maximum",
        "fminimum" => "minimum",
        other => other,
    };
    match BinaryOp::from_keyword(operation) {
        Some(op) => Ok(builder.binary(op, pair[0], pair[1])),
        None => call.using(builder, operation, &pair),
    }
}

/// Whether `all` lanes, or `any`, are not zero.
pub fn test_lanes(builder: &mut Builder, call: &Call) -> Expanded {
    let [vector] = call.take();
    let ty = builder.type_of(vector);
    let zero = builder.zero(ty);
    let is_set = match builder.module.types.float_kind(ty) {
        Some(_) => builder.compare_floats(FloatPredicate::Une, vector, zero),
        None => builder.compare(IntPredicate::Ne, vector, zero),
    };
    let reduction = if call.name == "all" { "vector.reduce.and" } else { "vector.reduce.or" };
    call.using_for(builder, reduction, call.result, &[is_set])
}

pub fn dot(builder: &mut Builder, call: &Call) -> Expanded {
    let [left, right] = call.take();
    let (multiply, add) =
        if call.name == "fdot" { (BinaryOp::FMul, BinaryOp::FAdd) } else { (BinaryOp::Mul, BinaryOp::Add) };
    let products = builder.binary(multiply, left, right);
    let terms = builder.members(products);
    Ok(terms[1..].iter().fold(terms[0], |sum, &term| builder.binary(add, sum, term)))
}

pub fn partial_reduce(builder: &mut Builder, call: &Call) -> Expanded {
    let [mut sums, terms] = call.take();
    let op = if call.name.ends_with("fadd") { BinaryOp::FAdd } else { BinaryOp::Add };
    let step = lane_count(builder, call.result);
    for start in (0..lane_count(builder, builder.type_of(terms))).step_by(step as usize) {
        let part = shuffle(builder, call, call.result, &[terms], &|lane| start + lane)?;
        sums = builder.binary(op, sums, part);
    }
    Ok(sums)
}

/// A vector of type `ty` whose lanes come from one or two vectors of one type, laid end to end.
pub fn shuffle(
    builder: &mut Builder,
    call: &Call,
    ty: TypeId,
    sources: &[Value],
    source_lane: &dyn Fn(u64) -> u64,
) -> Expanded {
    let source_type = builder.type_of(sources[0]);
    let available = lane_count(builder, source_type) * sources.len() as u64;
    let lanes: Vec<u64> = (0..lane_count(builder, ty)).map(source_lane).collect();
    if lanes.iter().any(|&lane| lane >= available) {
        return Err(builder.error(format!("`llvm.{}` reaches beyond the lanes of its vector", call.name)));
    }
    let lanes: Vec<Value> = lanes.into_iter().map(|lane| builder.int(TypeId::I32, lane as i64)).collect();
    let mask_type = builder.int_type(ty, 32);
    let mask = builder.assemble(mask_type, &lanes);
    let second = sources.get(1).copied().unwrap_or_else(|| builder.poison(source_type));
    Ok(builder.push(Opcode::ShuffleVector, ty, &[sources[0], second, mask]))
}

pub fn extract(builder: &mut Builder, call: &Call) -> Expanded {
    let [vector, start] = call.take();
    let start = builder.module.as_int(start).unwrap_or(0);
    shuffle(builder, call, call.result, &[vector], &|lane| start.saturating_add(lane))
}

pub fn insert(builder: &mut Builder, call: &Call) -> Expanded {
    let [vector, part, start] = call.take();
    let start = builder.module.as_int(start).unwrap_or(0);
    let (count, part_count) = (lane_count(builder, call.result), lane_count(builder, builder.type_of(part)));
    let lengthened = shuffle(builder, call, call.result, &[part], &|lane| lane % part_count)?;
    let source_lane = |lane: u64| match lane.checked_sub(start) {
        Some(offset) if offset < part_count => count + offset,
        _ => lane,
    };
    shuffle(builder, call, call.result, &[vector, lengthened], &source_lane)
}

pub fn reverse(builder: &mut Builder, call: &Call) -> Expanded {
    let last = lane_count(builder, call.result) - 1;
    shuffle(builder, call, call.result, call.arguments, &|lane| last - lane)
}

pub fn splice(builder: &mut Builder, call: &Call) -> Expanded {
    let [first, second, offset] = call.take();
    let (count, offset) = (lane_count(builder, call.result), builder.module.as_signed(offset).unwrap_or(0));
    let counts_back = offset < 0 || call.name.ends_with("right");
    let start = if counts_back { count.wrapping_sub(offset.unsigned_abs()) } else { offset as u64 };
    shuffle(builder, call, call.result, &[first, second], &|lane| start.saturating_add(lane))
}

pub fn interleave(builder: &mut Builder, call: &Call) -> Expanded {
    let half = lane_count(builder, call.result) / 2;
    shuffle(builder, call, call.result, call.arguments, &|lane| lane % 2 * half + lane / 2)
}

pub fn deinterleave(builder: &mut Builder, call: &Call) -> Expanded {
    let mut every_other = |start: u64| {
        let ty = builder.module.types.member(call.result, start).unwrap_or(call.result);
        shuffle(builder, call, ty, call.arguments, &|lane| 2 * lane + start)
    };
    let halves = [every_other(0)?, every_other(1)?];
    Ok(builder.assemble(call.result, &halves))
}

pub fn steps(builder: &mut Builder, call: &Call) -> Expanded {
    let element = builder.module.types.scalar(call.result);
    let lanes: Vec<Value> =
        (0..lane_count(builder, call.result)).map(|lane| builder.int(element, lane as i64)).collect();
    Ok(builder.assemble(call.result, &lanes))
}
