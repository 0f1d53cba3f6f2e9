//! Operations that a mask limits to some lanes.

use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::IntPredicate::{Eq, Ne, Ugt};
use spvlab_llvm::ir::{Align, Flags, Opcode, TypeId};

use super::memory::stated_align;
use super::vector::lane_count;
use super::{Call, Expanded, signature};
use crate::passes::{Builder, Rewrite};

/// Loads, stores, gathers, scatters, expanding loads and compressing stores: a branch for each lane.
pub fn access(builder: &mut Builder, call: &Call) -> Result<Rewrite, Diagnostic> {
    let is_store = call.result == TypeId::VOID;
    let align = stated_align(builder, call, usize::from(is_store));
    let (data, address, mask) = match call.take() {
        [data, address, mask] if is_store => (data, address, mask),
        [address, mask, passed_through] => (passed_through, address, mask),
    };

    let element = builder.module.types.scalar(builder.type_of(data));
    let is_scattered = builder.module.types.lanes(builder.type_of(address)).is_some();
    let (layout, types) = (&builder.target.layout, &builder.module.types);
    let size = layout.size(types, element);
    if !is_scattered && layout.bits(types, element) != size * 8 {
        return Err(call.refuse(builder, "for lanes that do not fill whole elements of memory"));
    }
    let align = align.map_or(Align(0), |align| if is_scattered { align } else { align.min(Align::of(size)) });

    let is_dense = call.name.contains("expand") || call.name.contains("compress");
    let (addresses, mut lanes) = (builder.members(address), builder.members(data));
    let mut index = builder.int(TypeId::I32, 0);
    for (position, (lane, is_active)) in lanes.iter_mut().zip(builder.members(mask)).enumerate() {
        let loaded = builder.when(is_active, Some(*lane), &mut |builder| {
            let address = match is_scattered {
                true => addresses[position],
                false => builder.element_address(element, address, index),
            };
            if is_store {
                builder.store(*lane, address, align, Flags::empty());
            }
            (!is_store).then(|| builder.load(element, address, align, Flags::empty()))
        });
        *lane = loaded.unwrap_or(*lane);
        let step = if is_dense { builder.resize(is_active, 32, false) } else { builder.int(TypeId::I32, 1) };
        index = builder.add(index, step);
    }
    Ok(if is_store { Rewrite::Remove } else { Rewrite::Replace(builder.assemble(call.result, &lanes)) })
}

/// Lane `i` says whether `base + i < end`, without wrapping.
pub fn active_lanes(builder: &mut Builder, call: &Call) -> Expanded {
    signature::check(builder, "X:nn", call)?;
    let remaining = call.using(builder, "usub.sat", &[call.arguments[1], call.arguments[0]])?;
    let remaining = builder.resize(remaining, builder.bits_of(remaining).max(32), false);
    let remaining = builder.splat(call.result, remaining);
    let steps = call.using_for(builder, "stepvector", builder.type_of(remaining), &[])?;
    let active = builder.compare(Ugt, remaining, steps);
    Ok(builder.resize(active, builder.module.types.int_bits(call.result).unwrap_or(1), false))
}

pub fn trailing_zero_lanes(builder: &mut Builder, call: &Call) -> Expanded {
    let lanes = builder.members(call.arguments[0]);
    let mut count = builder.int(call.result, lanes.len() as i64);
    for (position, &lane) in lanes.iter().enumerate().rev() {
        let (is_set, position) = (builder.compare(Ne, lane, 0), builder.int(call.result, position as i64));
        count = builder.select(is_set, position, count);
    }
    Ok(count)
}

pub fn compress(builder: &mut Builder, call: &Call) -> Expanded {
    let [data, mask, mut result] = call.take();
    let mut index = builder.int(TypeId::I32, 0);
    for position in 0..lane_count(builder, call.result) {
        let (lane, is_active) = (builder.member(data, position), builder.member(mask, position));
        let extended = builder.push(Opcode::InsertElement, call.result, &[result, lane, index]);
        result = builder.select(is_active, extended, result);
        let step = builder.resize(is_active, 32, false);
        index = builder.add(index, step);
    }
    Ok(result)
}

pub fn last_active(builder: &mut Builder, call: &Call) -> Expanded {
    let [data, mask, otherwise] = call.take();
    let lanes = builder.members(data).into_iter().zip(builder.members(mask));
    Ok(lanes.fold(otherwise, |earlier, (lane, is_active)| builder.select(is_active, lane, earlier)))
}

pub fn matching_lanes(builder: &mut Builder, call: &Call) -> Expanded {
    let [data, wanted, mask] = call.take();
    let mut found = builder.int(call.result, 0);
    for lane in builder.members(wanted) {
        let everywhere = builder.splat(call.result, lane);
        let is_equal = builder.compare(Eq, data, everywhere);
        found = builder.or(found, is_equal);
    }
    Ok(builder.and(found, mask))
}
