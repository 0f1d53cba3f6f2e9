//! Cuts a sequence of integers, read as one string of bits with the first lowest, into other widths.

use spvlab_llvm::ir::{TypeId, Value};

use super::{Builder, integers};
use crate::intrinsics::as_bits;

/// Integers of these widths. Bits beyond the end of `pieces` are zero.
pub fn regroup(builder: &mut Builder, pieces: &[Value], widths: &[u32]) -> Vec<Value> {
    let pieces: Vec<Value> = pieces.iter().flat_map(|&piece| split(builder, piece, 64)).collect();
    let word_widths = |&width: &u32| (0..width).step_by(64).map(move |start| (width - start).min(64));
    let words = cut(builder, &pieces, &widths.iter().flat_map(word_widths).collect::<Vec<_>>());
    let mut rest = &words[..];
    let joined = |width: &u32| {
        let own;
        (own, rest) = rest.split_at(width.div_ceil(64) as usize);
        join(builder, own)
    };
    widths.iter().map(joined).collect()
}

/// An integer, or each lane, in parts of `width` bits and a rest. Halving keeps the work on a wide
/// integer from growing with the square of its width.
pub fn split(builder: &mut Builder, value: Value, width: u32) -> Vec<Value> {
    let bits = builder.bits_of(value);
    if bits <= width {
        return vec![value];
    }
    let middle = bits.div_ceil(width) / 2 * width;
    let (low, shifted) = (builder.resize(value, middle, false), builder.lshr(value, middle));
    let high = builder.resize(shifted, bits - middle, false);
    [low, high].map(|half| split(builder, half, width)).concat()
}

fn join(builder: &mut Builder, words: &[Value]) -> Value {
    if let [only] = *words {
        return only;
    }
    let (low, high) = words.split_at(words.len() / 2);
    let (low, high) = (join(builder, low), join(builder, high));
    let (middle, bits) = (builder.bits_of(low), builder.bits_of(low) + builder.bits_of(high));
    let (low, high) = (builder.resize(low, bits, false), builder.resize(high, bits, false));
    let raised = builder.shl(high, middle);
    builder.or(low, raised)
}

fn cut(builder: &mut Builder, mut pieces: &[Value], widths: &[u32]) -> Vec<Value> {
    let mut consumed = 0;
    let group = |&width: &u32| {
        // An odd width would be masked after every step.
        let is_joined = pieces.first().is_some_and(|&piece| builder.bits_of(piece) - consumed < width);
        let working_width =
            if is_joined && width < 64 { integers::container_bits(builder.target, width) } else { width };
        let ty = builder.module.types.int(working_width);
        let (mut group, mut filled) = (builder.int(ty, 0), 0);
        while let Some(&piece) = pieces.first().filter(|_| filled < width) {
            let rest = builder.lshr(piece, consumed);
            let rest = builder.resize(rest, working_width, false);
            let placed = builder.shl(rest, filled);
            group = builder.or(group, placed);
            let taken = (builder.bits_of(piece) - consumed).min(width - filled);
            (filled, consumed) = (filled + taken, consumed + taken);
            if consumed == builder.bits_of(piece) {
                (pieces, consumed) = (&pieces[1..], 0);
            }
        }
        builder.resize(group, width, false)
    };
    widths.iter().map(group).collect()
}

/// The bits of a number, or of a vector of numbers, as integers of these widths.
pub fn take_apart(builder: &mut Builder, value: Value, widths: &[u32]) -> Vec<Value> {
    let lanes: Vec<Value> = builder.members(value).into_iter().map(|lane| as_bits(builder, lane)).collect();
    regroup(builder, &lanes, widths)
}

/// The width of each lane of a number or a vector of numbers.
pub fn lane_widths(builder: &Builder, ty: TypeId) -> Vec<u32> {
    let types = &builder.module.types;
    vec![builder.target.layout.bits(types, types.scalar(ty)) as u32; types.lanes(ty).unwrap_or(1) as usize]
}

/// The number or vector whose lanes have these bits.
pub fn from_lane_bits(builder: &mut Builder, ty: TypeId, lanes: Vec<Value>) -> Value {
    let element = builder.module.types.scalar(ty);
    let lanes: Vec<Value> = lanes.into_iter().map(|lane| builder.bitcast(lane, element)).collect();
    builder.assemble(ty, &lanes)
}
