//! Matrices, which are vectors that hold one column after another.

use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{Align, BinaryOp, TypeId, Value};

use super::memory::{stated_align, volatility};
use super::vector::{lane_count, shuffle};
use super::{Call, Expanded};
use crate::passes::{Builder, Rewrite};

/// The rows and columns of a matrix of type `ty`.
fn shape(builder: &Builder, call: &Call, ty: TypeId, sides: [Value; 2]) -> Result<[u64; 2], Diagnostic> {
    let [rows, columns] = sides.map(|side| builder.module.as_int(side).unwrap_or(0));
    if rows.checked_mul(columns) != Some(lane_count(builder, ty)) {
        return Err(
            builder.error(format!("`llvm.{}` states a shape that its vector does not have", call.name))
        );
    }
    Ok([rows, columns])
}

pub fn transpose(builder: &mut Builder, call: &Call) -> Expanded {
    let [matrix, rows, columns] = call.take();
    let [rows, columns] = shape(builder, call, call.result, [rows, columns])?;
    shuffle(builder, call, call.result, &[matrix], &|lane| lane % columns * rows + lane / columns)
}

pub fn multiply(builder: &mut Builder, call: &Call) -> Expanded {
    let [left, right, rows, inner, columns] = call.take();
    shape(builder, call, builder.type_of(left), [rows, inner])?;
    shape(builder, call, call.result, [rows, columns])?;
    let [inner, columns] =
        shape(builder, call, builder.type_of(right), [inner, columns])?.map(|side| side as usize);
    let (left, right) = (builder.members(left), builder.members(right));
    let rows = left.len() / inner;
    let (multiply, add) = match builder.module.types.float_kind(call.result) {
        Some(_) => (BinaryOp::FMul, BinaryOp::FAdd),
        None => (BinaryOp::Mul, BinaryOp::Add),
    };
    let mut lanes = Vec::new();
    for (column, row) in (0..rows * columns).map(|lane| (lane / rows, lane % rows)) {
        let mut sum = None;
        for step in 0..inner {
            let product = builder.binary(multiply, left[step * rows + row], right[column * inner + step]);
            sum = Some(sum.map_or(product, |sum| builder.binary(add, sum, product)));
        }
        lanes.extend(sum);
    }
    Ok(builder.assemble(call.result, &lanes))
}

/// The address of each element, and the alignment that they all have. The call's pointer is at `position`.
fn addresses(
    builder: &mut Builder,
    call: &Call,
    ty: TypeId,
    position: usize,
) -> Result<(Vec<Value>, Align), Diagnostic> {
    let [pointer, stride, _, rows, columns] = Call { arguments: &call.arguments[position..], ..*call }.take();
    let [rows, columns] = shape(builder, call, ty, [rows, columns])?;
    let element = builder.module.types.scalar(ty);
    let natural = Align::of(builder.target.layout.align(&builder.module.types, element));
    let stride = builder.resize(stride, builder.target.pointer_bits, false);
    let mut addresses = Vec::new();
    for column in 0..columns as u32 {
        let start = builder.mul(stride, column);
        for row in 0..rows as u32 {
            let index = builder.add(start, row);
            addresses.push(builder.element_address(element, pointer, index));
        }
    }
    Ok((addresses, stated_align(builder, call, position).map_or(natural, |stated| stated.min(natural))))
}

pub fn load(builder: &mut Builder, call: &Call) -> Expanded {
    let (addresses, align) = addresses(builder, call, call.result, 0)?;
    let (element, flags) = (builder.module.types.scalar(call.result), volatility(builder, call.arguments[2]));
    let lanes: Vec<Value> =
        addresses.into_iter().map(|address| builder.load(element, address, align, flags)).collect();
    Ok(builder.assemble(call.result, &lanes))
}

pub fn store(builder: &mut Builder, call: &Call) -> Result<Rewrite, Diagnostic> {
    let [matrix, _, _, is_volatile] = call.take();
    let (addresses, align) = addresses(builder, call, builder.type_of(matrix), 1)?;
    for (lane, address) in builder.members(matrix).into_iter().zip(addresses) {
        builder.store(lane, address, align, volatility(builder, is_volatile));
    }
    Ok(Rewrite::Remove)
}
