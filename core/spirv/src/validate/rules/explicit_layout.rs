//! Buffers have an explicit layout whose offsets and strides respect alignment and do not overlap.
//!
//! Types are declared bottom-up, so one walk backwards finds the rules that each is under, and one
//! walk forwards gives sizes and alignments.

use rustc_hash::FxHashMap;

use crate::spv::{Capability, Decoration, Op, StorageClass};
use crate::validate::Api;
use crate::validate::facts::{Facts, Type};
use crate::validate::report::{Check, Cite, section};
use crate::validate::site::Site;
use crate::{Id, Inst};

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
    /// The alignment that spirv-val insists on, which counts a vector as its component.
    enforced: u64,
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
    if facts.has(Capability::PhysicalStorageBufferAddresses) {
        let types = facts.module.insts().filter_map(Inst::result_type).map(|ty| facts.ty(ty));
        for pointer in types.filter(|ty| ty.points_into(&[StorageClass::PhysicalStorageBuffer])) {
            require(facts.ty(pointer.element).innermost, Rules::Storage);
        }
    }
    for variable in facts.module.globals().filter(|inst| inst.op() == Op::Variable) {
        let pointer = facts.ty(variable.result_type().unwrap_or_default());
        let block = facts.ty(pointer.element).innermost;
        match pointer.storage.filter(|_| facts.decorations.is_block(block)) {
            Some(StorageClass::Uniform) if facts.decorations.has(block, Decoration::Block) => {
                require(block, Rules::Uniform)
            }
            Some(class) if has_layout(facts, class) || class == StorageClass::Workgroup => {
                require(block, Rules::Storage)
            }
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
        let check = layouts.structure(&facts.site_of(structure.id), structure);
        holds &= facts.record(check.section(section::MEMORY_LAYOUT).warning_if(!facts.is_vulkan()));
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
            let site = facts.site_of(structure.id);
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
        let mut whole = Extent { size: 0, alignment: self.rounded(1), enforced: self.rounded(1) };
        let (mut free_from, mut enforced_from) = (0, 0);
        for (offset, member, ty, extent) in members {
            if site.is_vulkan() {
                site.tolerate(self.placement(site, member, offset, ty, extent).vulkan(OFFSETS_AND_STRIDES))?;
                if offset < free_from {
                    let check = site.fail(format_args!("has member {member} at offset {offset}, but the one before it takes up to {free_from}"));
                    site.tolerate(check.vulkan(OFFSETS_AND_STRIDES).warning_if(offset >= enforced_from))?;
                }
            }
            let end = offset.saturating_add(extent.size);
            let is_padded = ty.is_array() || ty.op == Op::TypeStruct;
            [free_from, enforced_from] = [extent.alignment, extent.enforced]
                .map(|to| end.checked_next_multiple_of(to).filter(|_| is_padded).unwrap_or(end));
            whole = Extent {
                size: end,
                alignment: whole.alignment.max(extent.alignment),
                enforced: whole.enforced.max(extent.enforced),
            };
        }
        self.structures.insert(structure.id, whole);
        Ok(())
    }

    fn is_relaxed(&self) -> bool {
        self.facts.api != Api::Vulkan { version: (1, 0) }
    }

    fn placement(&self, site: &Site<'_>, member: u32, offset: u64, ty: &Type<'_>, extent: Extent) -> Check {
        let is_relaxed = ty.op == Op::TypeVector && self.is_relaxed();
        let alignment = if is_relaxed { extent.enforced } else { extent.alignment };
        if !offset.is_multiple_of(alignment) {
            return site
                .fail(format_args!(
                    "has member {member} at offset {offset}, which is no multiple of {alignment}"
                ))
                .warning_if(offset.is_multiple_of(extent.enforced));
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
            _ if ty.lanes != 0 => self.vector(ty.width, ty.lanes.into()),
            _ => self.vector(64, 1),
        };
        for array in arrays.into_iter().rev() {
            extent = self.array(array, extent)?;
        }
        Ok(Some(extent))
    }

    fn matrix(&self, site: &Site<'_>, member: u32, matrix: &Type<'_>) -> Check<Extent> {
        let value = |kind| site.decorations.value(site.result_id(), Some(member), kind);
        let (stride, is_row_major) = match (
            value(Decoration::MatrixStride).filter(|&stride| stride != 0),
            value(Decoration::RowMajor),
            value(Decoration::ColMajor),
        ) {
            (None, ..) => {
                return site
                    .fail(format_args!("is in a buffer, so its member {member} needs a MatrixStride"));
            }
            (_, None, None) => {
                return site
                    .fail(format_args!("is in a buffer, so its member {member} needs RowMajor or ColMajor"));
            }
            (Some(stride), row_major, _) => (u64::from(stride), row_major.is_some()),
        };
        let (rows, columns) = (u64::from(self.facts.ty(matrix.element).lanes), matrix.length.unwrap_or(0));
        let (lanes, count) = if is_row_major { (columns, rows) } else { (rows, columns) };
        let line = self.vector(matrix.width, lanes);
        let alignment = self.rounded(line.alignment);
        if site.is_vulkan() && !stride.is_multiple_of(alignment) {
            return site
                .fail(format_args!(
                    "has the MatrixStride {stride} on member {member}, which is no multiple of {alignment}"
                ))
                .vulkan(OFFSETS_AND_STRIDES);
        }
        let size = if is_row_major { count.saturating_sub(1) * stride + line.size } else { count * stride };
        Ok(Extent { size, alignment, enforced: alignment })
    }

    fn array(&self, array: &Type<'_>, element: Extent) -> Check<Extent> {
        let site = self.facts.site_of(array.id);
        let stride = u64::from(site.decorations.value(array.id, None, Decoration::ArrayStride).unwrap_or(0));
        site.require(stride != 0, "is in a buffer, so it needs an ArrayStride above 0")?;
        let (size, alignment) = (element.size, self.rounded(element.alignment));
        if site.is_vulkan() && (stride < size || !stride.is_multiple_of(alignment)) {
            return site.fail(format_args!("has the ArrayStride {stride}, but its elements take {size} bytes and align to {alignment}"))
                .vulkan(OFFSETS_AND_STRIDES);
        }
        let size = array
            .length
            .map_or(0, |length| length.saturating_sub(1).saturating_mul(stride).saturating_add(size));
        Ok(Extent { size, alignment, enforced: alignment })
    }

    fn vector(&self, width: u32, lanes: u64) -> Extent {
        let component = u64::from(width / 8).max(1);
        let alignment = component * lanes.next_power_of_two().min(4);
        Extent {
            size: component * lanes,
            alignment,
            enforced: if self.is_relaxed() { component } else { alignment },
        }
    }
}
