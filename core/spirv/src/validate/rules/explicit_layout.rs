//! Buffers have an explicit layout whose offsets and strides respect alignment and do not overlap.
//!
//! Types are declared bottom-up, so one walk backwards finds the rules that each is under, and one
//! walk forwards gives sizes and alignments.

use rustc_hash::FxHashMap;

use crate::Id;
use crate::spv::{Capability, Decoration, Op, StorageClass};
use crate::validate::Api;
use crate::validate::facts::{Facts, Type};
use crate::validate::report::{Check, Cite, section};
use crate::validate::site::Site;

const OFFSETS_AND_STRIDES: &str = "Offset and Stride Assignment";
/// The alignment of arrays and structures in a uniform buffer, and the unit that a vector may not straddle.
const QUAD: u64 = 16;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Rules {
    Storage,
    Uniform,
}

#[derive(Clone, Copy)]
struct Extent {
    size: u64,
    alignment: u64,
}

/// The decorations of the member that a matrix is, or is in.
#[derive(Clone, Copy, Default)]
struct MatrixLayout {
    stride: u64,
    is_row_major: bool,
}

struct Layouts<'v> {
    facts: &'v Facts<'v>,
    rules: Rules,
    /// Of the structures seen so far. One that has an error is absent.
    structures: FxHashMap<Id, Extent>,
}

pub(super) fn check<'v>(facts: &'v Facts<'v>) {
    let mut needed = FxHashMap::<Id, Rules>::default();
    let mut require = |ty: Id, rules: Rules| {
        let known = needed.entry(ty).or_insert(rules);
        *known = if rules == Rules::Uniform { rules } else { *known };
    };
    for pointer in facts.types.iter().filter(|ty| ty.points_into(&[StorageClass::PhysicalStorageBuffer])) {
        require(facts.ty(pointer.element).innermost, Rules::Storage);
    }
    for variable in facts.module.globals().filter(|inst| inst.op() == Op::Variable) {
        let pointer = facts.ty(variable.result_type().unwrap_or_default());
        let block = facts.ty(pointer.element).innermost;
        match pointer.storage.filter(|_| facts.decorations.is_block(block)) {
            Some(StorageClass::Uniform) if facts.decorations.has(block, Decoration::Block) => {
                require(block, Rules::Uniform)
            }
            Some(class) if has_layout(facts, class) => require(block, Rules::Storage),
            _ => {}
        }
    }
    let mut under_uniform_rules = needed.clone();
    under_uniform_rules.retain(|_, rules| *rules == Rules::Uniform);
    if check_under(facts, Rules::Storage, needed) && facts.is_vulkan() {
        check_under(facts, Rules::Uniform, under_uniform_rules);
    }
    facts.record(nested_blocks(facts).section(section::SHADER));
}

pub(super) fn has_layout(facts: &Facts<'_>, class: StorageClass) -> bool {
    use StorageClass::*;
    matches!(class, Uniform | StorageBuffer | PushConstant | PhysicalStorageBuffer | ShaderRecordBufferKHR)
        || class == Workgroup && facts.has(Capability::WorkgroupMemoryExplicitLayoutKHR)
}

/// Tells whether all of `needed`, and all structures within them, follow the rules.
fn check_under<'v>(facts: &'v Facts<'v>, rules: Rules, mut needed: FxHashMap<Id, Rules>) -> bool {
    let structures = || facts.types.iter().filter(|ty| ty.op == Op::TypeStruct && facts.is_sound(ty.id));
    for structure in structures().rev() {
        if needed.contains_key(&structure.id) {
            needed.extend(structure.members.iter().map(|&member| (facts.ty(Id(member)).innermost, rules)));
        }
    }
    let mut layouts = Layouts { facts, rules, structures: FxHashMap::default() };
    let mut holds = true;
    for structure in structures().filter(|structure| needed.contains_key(&structure.id)) {
        let check = layouts.structure(&facts.site(facts.definition(structure.id).at, None), structure);
        holds &= facts.record(check.section(section::MEMORY_LAYOUT));
    }
    holds
}

fn nested_blocks<'v>(facts: &'v Facts<'v>) -> Check {
    let mut inner_block = FxHashMap::<Id, Id>::default();
    for structure in facts.types.iter().filter(|ty| ty.op == Op::TypeStruct) {
        let inner = structure
            .members
            .iter()
            .find_map(|&member| inner_block.get(&facts.ty(Id(member)).innermost).copied());
        let is_block = facts.decorations.is_block(structure.id);
        if let Some(inner) = inner.filter(|_| is_block) {
            let site = facts.site(facts.definition(structure.id).at, None);
            return site
                .fail(format_args!("is a block, so it cannot contain the block {}", facts.name(inner)))
                .see(facts, inner);
        }
        inner_block.extend(inner.or(is_block.then_some(structure.id)).map(|block| (structure.id, block)));
    }
    Ok(())
}

impl<'v> Layouts<'v> {
    fn rounded(&self, alignment: u64) -> u64 {
        if self.rules == Rules::Uniform { alignment.next_multiple_of(QUAD) } else { alignment }
    }

    fn structure(&mut self, site: &Site<'v>, structure: &Type<'_>) -> Check {
        let mut members = Vec::with_capacity(structure.members.len());
        for (member, &ty) in (0..).zip(structure.members) {
            let Some(offset) = site.decorations.value(structure.id, Some(member), Decoration::Offset) else {
                return site.fail(format_args!("is in a buffer, so its member {member} needs an Offset"));
            };
            let ty = self.facts.ty(Id(ty));
            let Some(extent) = self.member(site, member, ty)? else { return Ok(()) };
            members.push((u64::from(offset), member, ty, extent));
        }
        members.sort_by_key(|&(offset, ..)| offset);
        let (mut end, mut free_from, mut alignment) = (0, 0, 1);
        for (offset, member, ty, extent) in members {
            if site.is_vulkan() {
                self.placement(site, member, offset, ty, extent).vulkan(OFFSETS_AND_STRIDES)?;
                if offset < free_from {
                    return site.fail(format_args!("has member {member} at offset {offset}, but the one before it takes up to {free_from}"))
                        .vulkan(OFFSETS_AND_STRIDES);
                }
            }
            end = offset.saturating_add(extent.size);
            let is_padded = ty.is_array() || ty.op == Op::TypeStruct;
            free_from =
                if is_padded { end.checked_next_multiple_of(extent.alignment).unwrap_or(end) } else { end };
            alignment = alignment.max(extent.alignment);
        }
        self.structures.insert(structure.id, Extent { size: end, alignment: self.rounded(alignment) });
        Ok(())
    }

    fn placement(&self, site: &Site<'_>, member: u32, offset: u64, ty: &Type<'_>, extent: Extent) -> Check {
        let is_relaxed = ty.op == Op::TypeVector && site.api != Api::Vulkan { version: (1, 0) };
        let alignment = if is_relaxed { u64::from(ty.width / 8).max(1) } else { extent.alignment };
        if !offset.is_multiple_of(alignment) {
            return site.fail(format_args!(
                "has member {member} at offset {offset}, which is no multiple of {alignment}"
            ));
        }
        if is_relaxed && !offset.is_multiple_of(QUAD) && offset % QUAD + extent.size > QUAD {
            return site.fail(format_args!(
                "has member {member} at offset {offset}, where the vector straddles 16 bytes"
            ));
        }
        Ok(())
    }

    /// Nothing if a structure within has an error of its own.
    fn member(&self, site: &Site<'_>, member: u32, mut ty: &'v Type<'v>) -> Check<Option<Extent>> {
        let mut arrays = Vec::new();
        while ty.is_array() {
            arrays.push(ty);
            ty = self.facts.ty(ty.element);
        }
        let mut extent = match ty.op {
            Op::TypeStruct => match self.structures.get(&ty.id) {
                Some(&extent) => extent,
                None => return Ok(None),
            },
            Op::TypeMatrix => self.matrix(site, member, ty)?,
            _ if ty.lanes != 0 => vector(ty.width, ty.lanes.into()),
            _ => vector(64, 1),
        };
        for array in arrays.into_iter().rev() {
            extent = self.array(array, extent)?;
        }
        Ok(Some(extent))
    }

    fn matrix(&self, site: &Site<'_>, member: u32, matrix: &Type<'_>) -> Check<Extent> {
        let value = |kind| site.decorations.value(site.result_id(), Some(member), kind);
        let layout =
            match (value(Decoration::MatrixStride), value(Decoration::RowMajor), value(Decoration::ColMajor))
            {
                (None, ..) => {
                    return site
                        .fail(format_args!("is in a buffer, so its member {member} needs a MatrixStride"));
                }
                (_, None, None) => {
                    return site.fail(format_args!(
                        "is in a buffer, so its member {member} needs RowMajor or ColMajor"
                    ));
                }
                (Some(stride), row_major, _) => {
                    MatrixLayout { stride: stride.into(), is_row_major: row_major.is_some() }
                }
            };
        let (rows, columns) = (u64::from(self.facts.ty(matrix.element).lanes), matrix.length.unwrap_or(0));
        let (lanes, count) = if layout.is_row_major { (columns, rows) } else { (rows, columns) };
        let line = vector(matrix.width, lanes);
        let (stride, alignment) = (layout.stride, self.rounded(line.alignment));
        if site.is_vulkan() && !stride.is_multiple_of(alignment) {
            return site
                .fail(format_args!(
                    "has the MatrixStride {stride} on member {member}, which is no multiple of {alignment}"
                ))
                .vulkan(OFFSETS_AND_STRIDES);
        }
        let size =
            if layout.is_row_major { count.saturating_sub(1) * stride + line.size } else { count * stride };
        Ok(Extent { size, alignment })
    }

    fn array(&self, array: &Type<'_>, element: Extent) -> Check<Extent> {
        let site = self.facts.site(self.facts.definition(array.id).at, None);
        let stride = u64::from(site.decorations.value(array.id, None, Decoration::ArrayStride).unwrap_or(0));
        site.require(stride != 0, "is in a buffer, so it needs an ArrayStride above 0")?;
        let Extent { size, alignment } = Extent { alignment: self.rounded(element.alignment), ..element };
        if site.is_vulkan() && (stride < size || !stride.is_multiple_of(alignment)) {
            return site.fail(format_args!("has the ArrayStride {stride}, but its elements take {size} bytes and align to {alignment}"))
                .vulkan(OFFSETS_AND_STRIDES);
        }
        let size = array
            .length
            .map_or(0, |length| length.saturating_sub(1).saturating_mul(stride).saturating_add(size));
        Ok(Extent { size, alignment })
    }
}

fn vector(width: u32, lanes: u64) -> Extent {
    let component = u64::from(width / 8).max(1);
    Extent { size: component * lanes, alignment: component * lanes.next_power_of_two().min(4) }
}
