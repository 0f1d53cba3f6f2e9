//! Cuts a sequence of integers, read as one string of bits with the first lowest, into other widths.

use spvlab_llvm::ir::{TypeId, Value};

use super::{Builder, integers};
use crate::intrinsics::as_bits;

/// Integers of these widths. Bits beyond the end of `pieces` are zero.
pub fn regroup(builder: &mut Builder, pieces: &[Value], widths: &[u32]) -> Vec<Value> {
    let piece_widths: Vec<u32> = pieces.iter().map(|&piece| builder.bits_of(piece)).collect();
    // Going through words keeps the number of wide operations down.
    let span = |widths: &[u32]| (widths[0] > 64, widths[0] < 64 && widths.len() > 1);
    let ((from_wide, from_narrow), (to_wide, to_narrow)) = (span(&piece_widths), span(widths));
    if (from_wide && to_narrow) || (from_narrow && to_wide) {
        let word_count = piece_widths.iter().sum::<u32>().div_ceil(64);
        let words = cut(builder, pieces, &vec![64; word_count as usize]);
        return cut(builder, &words, widths);
    }
    cut(builder, pieces, widths)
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
