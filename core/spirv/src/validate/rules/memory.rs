//! Loads, stores, copies and comparisons of pointers.

use super::{access_chains, images, scopes, variables};
use crate::spv::{Capability, Decoration, MemoryAccess, Op, StorageClass};
use crate::validate::facts::{Holds, Type};
use crate::validate::report::{Check, Cite, section};
use crate::validate::site::Site;
use crate::validate::want::*;
use crate::{Id, Version};

/// A pointer is traced back through at most this many instructions, as each store does so anew.
const MAX_DERIVATIONS: usize = 255;

#[inline(always)]
pub(super) fn check(site: &Site<'_>) -> Check {
    use Op::*;
    match site.op {
        Load => load(site),
        Store => store(site),
        AccessChain | InBoundsAccessChain => access_chains::check(site, false, false),
        PtrAccessChain | InBoundsPtrAccessChain => access_chains::check(site, false, true),
        UntypedAccessChainKHR | UntypedInBoundsAccessChainKHR => access_chains::check(site, true, false),
        UntypedPtrAccessChainKHR | UntypedInBoundsPtrAccessChainKHR => access_chains::check(site, true, true),
        Variable | UntypedVariableKHR => variables::check(site),
        CopyMemory | CopyMemorySized => copy(site),
        PtrEqual | PtrNotEqual | PtrDiff => comparison(site),
        ArrayLength | UntypedArrayLengthKHR => array_length(site),
        ImageTexelPointer => images::texel_pointer(site),
        _ => Ok(()),
    }
}

#[inline(always)]
fn load(site: &Site<'_>) -> Check {
    let pointer = site.pointer_at(0)?;
    if pointer.element != site.result.id && pointer.op == Op::TypePointer {
        return site.require_result_type(pointer.element).see(site, site.id(0));
    }
    site.require_result(!site.result.holds.any(Holds::RUNTIME_ARRAY), "of a fixed size")?;
    memory_operands(site, 1, pointer, MemoryAccess::MAKE_POINTER_AVAILABLE).map(drop)
}

#[inline(always)]
fn store(site: &Site<'_>) -> Check {
    let (pointer, object) = (site.pointer_at(0)?, site.type_at(1));
    if pointer.element != object.id && pointer.op == Op::TypePointer {
        return site.require_type(1, pointer.element).see(site, site.id(0));
    }
    site.require_operand(1, object.op != Op::TypeVoid, "a value")?;
    writable(site, pointer)?;
    if site.is_vulkan() {
        site.require_operand(1, !object.holds.any(Holds::OPAQUE), "no image, sampler or other opaque object")
            .vuid("OpTypeImage-06924")?;
    }
    memory_operands(site, 2, pointer, MemoryAccess::MAKE_POINTER_VISIBLE).map(drop)
}

/// Checks the first operand.
#[inline(always)]
fn writable(site: &Site<'_>, pointer: &Type<'_>) -> Check {
    use StorageClass::*;
    match pointer.storage {
        Some(UniformConstant | Input | PushConstant) => {
            site.wrong_operand(0, "a pointer into writable memory")
        }
        Some(Uniform) if site.is_vulkan() => {
            let block = site.ty(site.type_of(base_of(site, site.id(0))).element).innermost;
            site.require(!site.decorations.has(block, Decoration::Block), "cannot write to a uniform block")
                .vuid("Uniform-06925")
        }
        _ => Ok(()),
    }
}

/// The pointer from which access chains and copies have made `pointer`.
fn base_of(site: &Site<'_>, mut pointer: Id) -> Id {
    for _ in 0..MAX_DERIVATIONS {
        let Some(def) = site.module.def(pointer) else { break };
        let derives = matches!(
            def.op(),
            Op::AccessChain | Op::InBoundsAccessChain | Op::PtrAccessChain | Op::CopyObject
        );
        if !derives || site.place(def.id_arg(0)) >= def.index() {
            break;
        }
        pointer = def.id_arg(0);
    }
    pointer
}

/// Checks the mask at `first`, if there is one, and gives the position after its parameters.
#[inline(always)]
fn memory_operands(
    site: &Site<'_>,
    first: usize,
    pointer: &Type<'_>,
    forbidden: MemoryAccess,
) -> Check<usize> {
    const ORDINARY: MemoryAccess =
        MemoryAccess::VOLATILE.union(MemoryAccess::ALIGNED).union(MemoryAccess::NONTEMPORAL);
    let mask = MemoryAccess::from_bits_retain(site.args.get(first).copied().unwrap_or(0));
    let alignment = mask.contains(MemoryAccess::ALIGNED).then(|| site.args[first + 1]);
    if let Some(alignment) = alignment.filter(|alignment| !alignment.is_power_of_two()) {
        return site
            .fail(format_args!("has the alignment {alignment}, which is no power of two"))
            .section(section::MEMORY_OPERANDS);
    }
    if pointer.storage == Some(StorageClass::PhysicalStorageBuffer) {
        physical_alignment(site, pointer, alignment)?;
    }
    let next = first + 1 + usize::from(alignment.is_some());
    if ORDINARY.contains(mask) {
        return Ok(next);
    }
    coherent_access(site, mask, forbidden, next, pointer).section(section::MEMORY_OPERANDS)?;
    Ok(next + mask.difference(ORDINARY | MemoryAccess::NON_PRIVATE_POINTER).bits().count_ones() as usize)
}

#[inline(never)]
fn physical_alignment(site: &Site<'_>, pointer: &Type<'_>, alignment: Option<u32>) -> Check {
    let Some(alignment) = alignment else {
        return site
            .refuse("needs an Aligned operand for PhysicalStorageBuffer")
            .vuid("PhysicalStorageBuffer64-04708");
    };
    let pointee = site.ty(pointer.element);
    let largest = if pointee.is_pointer() { 8 } else { pointee.width / 8 };
    if alignment >= largest {
        return Ok(());
    }
    site.fail(format_args!("has the alignment {alignment}, but accesses a scalar of {largest} bytes"))
        .vuid("PhysicalStorageBuffer64-06314")
}

#[inline(never)]
fn coherent_access(
    site: &Site<'_>,
    mask: MemoryAccess,
    forbidden: MemoryAccess,
    first_scope: usize,
    pointer: &Type<'_>,
) -> Check {
    use StorageClass::*;
    const SHARED: [StorageClass; 8] = [
        Uniform,
        Workgroup,
        CrossWorkgroup,
        Generic,
        Image,
        StorageBuffer,
        PhysicalStorageBuffer,
        TaskPayloadWorkgroupEXT,
    ];
    site.require(
        !mask.intersects(forbidden),
        "can make only what it writes available, and what it reads visible",
    )?;
    let scoped = (mask & (MemoryAccess::MAKE_POINTER_AVAILABLE | MemoryAccess::MAKE_POINTER_VISIBLE)).bits();
    if mask.contains(MemoryAccess::NON_PRIVATE_POINTER) {
        site.require(pointer.points_into(&SHARED), "can have NonPrivatePointer only on shared memory")?;
    } else {
        site.require(scoped == 0, "needs NonPrivatePointer to make a pointer available or visible")?;
    }
    (0..scoped.count_ones() as usize).try_for_each(|scope| scopes::memory_scope(site, first_scope + scope))
}

#[inline(never)]
fn copy(site: &Site<'_>) -> Check {
    let (target, source) = (site.pointer_at(0)?, site.pointer_at(1)?);
    let first_mask = if site.op == Op::CopyMemory {
        site.require_operand(0, site.op_of(target.element) != Op::TypeVoid, "a pointer to a value")?;
        site.require(target.op == Op::TypePointer || source.op == Op::TypePointer, "needs a typed pointer")?;
        if target.op == source.op && target.element != source.element {
            return site.wrong_operand(1, &format!("a pointer to {}", site.spell(target.element)));
        }
        2
    } else {
        size(site).map(|()| 3)?
    };
    site.record(writable(site, target).warning());
    let second_mask = memory_operands(site, first_mask, target, MemoryAccess::NONE)?;
    if second_mask >= site.args.len() {
        return memory_operands(site, first_mask, source, MemoryAccess::NONE).map(drop);
    }
    site.require(site.version >= Version::V1_4, "needs SPIR-V 1.4 to have two masks of memory operands")?;
    memory_operands(site, first_mask, target, MemoryAccess::MAKE_POINTER_VISIBLE)?;
    memory_operands(site, second_mask, source, MemoryAccess::MAKE_POINTER_AVAILABLE).map(drop)
}

fn size(site: &Site<'_>) -> Check {
    site.want(2, INT)?;
    let is_empty = site.module.constant_int(site.id(2)) == Some(0) || site.is_negative(2);
    site.require(!is_empty, "cannot have a constant Size of zero or less").see(site, site.id(2))
}

#[inline(never)]
fn comparison(site: &Site<'_>) -> Check {
    site.want_result(if site.op == Op::PtrDiff { INT } else { BOOL })?;
    let (left, right) = (site.pointer_at(0)?, site.pointer_at(1)?);
    if site.op == Op::PtrDiff || left.op == Op::TypePointer && right.op == Op::TypePointer {
        site.want(1, SAME_AS_FIRST)?;
    }
    site.require_operand(1, left.storage == right.storage, "a pointer into the same storage class")?;
    if !site.features.is_logical() {
        let is_physical = left.points_into(&[StorageClass::PhysicalStorageBuffer]);
        return site.require_operand(0, !is_physical, "no pointer into PhysicalStorageBuffer");
    }
    site.require_storage(0, &[StorageClass::StorageBuffer, StorageClass::Workgroup])?;
    let in_workgroup = left.points_into(&[StorageClass::Workgroup]);
    let needed =
        if in_workgroup { Capability::VariablePointers } else { Capability::VariablePointersStorageBuffer };
    site.require_capability(&[needed], "to compare logical pointers")
}

#[inline(never)]
fn array_length(site: &Site<'_>) -> Check {
    site.want_result(UNSIGNED.width(Size::Between(32, 64)))?;
    let structure = if site.op == Op::ArrayLength {
        site.ty(site.pointer_at(0)?.element)
    } else {
        site.want(1, Want::Kind(Op::TypeUntypedPointerKHR)).and_then(|()| site.named_type(0))?
    };
    let last = structure.members.last().filter(|_| structure.op == Op::TypeStruct);
    let ends_open = last.is_some_and(|&last| site.ty(Id(last)).op == Op::TypeRuntimeArray);
    site.require(ends_open, "needs a structure that ends in a runtime array").see(site, structure.id)?;
    site.require(
        site.args.last() == Some(&(structure.members.len() as u32 - 1)),
        "must name the structure's last member",
    )
}
