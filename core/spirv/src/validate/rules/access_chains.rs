//! Access chains, typed and untyped, with and without an element operand.

use super::composites::{MAX_INDEXES, refuse_index};
use super::types::require_part;
use crate::Id;
use crate::spv::{Capability, Decoration, Op, StorageClass};
use crate::validate::facts::{Scalars, Type};
use crate::validate::report::{Check, Cite, section};
use crate::validate::site::Site;
use crate::validate::want::{INT, Want};

#[inline]
pub(super) fn check(site: &Site<'_>, is_untyped: bool, has_element: bool) -> Check {
    let (result_kind, base_operand) =
        if is_untyped { (Op::TypeUntypedPointerKHR, 1) } else { (Op::TypePointer, 0) };
    site.require_result(
        site.result.op == result_kind,
        if is_untyped { "an untyped pointer" } else { "a typed pointer" },
    )?;
    let base = site.pointer_at(base_operand)?;
    if base.storage != site.result.storage {
        let [from, to] = site.contrast(base.id, site.result.id);
        return site
            .fail(format_args!("cannot change the storage class, from {from} to {to}"))
            .see(site, site.id(base_operand));
    }
    let root = if is_untyped {
        let root = site.named_type(0)?;
        require_part(site, 0, !root.is_pointer(), "no pointer").map(|()| root)?
    } else {
        site.want(0, Want::Kind(Op::TypePointer)).map(|()| site.ty(base.element))?
    };
    let first_index = base_operand + 1 + usize::from(has_element);
    if has_element {
        site.require(site.args.len() >= first_index, "needs an Element")?;
        element(site, base_operand, base)?;
    }
    let reached = follow_indexes(site, root, first_index)?;
    if is_untyped || reached == site.result.element {
        return Ok(());
    }
    let [reached, stated] = site.contrast(reached, site.result.element);
    site.fail(format_args!("leads to {reached}, but its Result Type points to {stated}"))
        .see(site, site.id(0))
}

#[inline]
fn follow_indexes<'v>(site: &Site<'v>, mut ty: &'v Type<'v>, first: usize) -> Check<Id> {
    site.require_at_most(site.args.len() - first, MAX_INDEXES, "indexes")?;
    for operand in first..site.args.len() {
        let index_type = site.type_at(operand);
        if index_type.op != Op::TypeInt {
            site.want(operand, INT)?;
        }
        let mut index = 0;
        if ty.op == Op::TypeStruct {
            let Some(member) = site.module.constant_int(site.id(operand)) else {
                return site.wrong_definition(operand, "an OpConstant where it selects a member");
            };
            index = member;
        } else if index_type.scalar == Scalars::SIGNED && site.features.has_logical_pointers() {
            refuse_negative(site, operand)?;
        }
        match ty.part(index) {
            Some(part) => ty = site.facts.ty(part),
            None => return refuse_index(site, ty, index),
        }
    }
    Ok(ty.id)
}

fn refuse_negative(site: &Site<'_>, operand: usize) -> Check {
    let is_logical = !site.result.points_into(&[StorageClass::PhysicalStorageBuffer]);
    site.require(
        !(site.is_negative(operand) && is_logical),
        "cannot have a negative index into a logical pointer",
    )
    .see(site, site.id(operand))
    .section(section::UNIVERSAL)
}

#[inline]
fn element(site: &Site<'_>, base_operand: usize, base: &Type<'_>) -> Check {
    use StorageClass::*;
    if site.type_at(base_operand + 1).op != Op::TypeInt {
        site.tolerate(site.want(base_operand + 1, INT).warning_if(site.op == Op::InBoundsPtrAccessChain))?;
    }
    if !site.is_shader() {
        return Ok(());
    }
    let is_laid_out = base.points_into(&[Uniform, StorageBuffer, PhysicalStorageBuffer, PushConstant])
        || base.points_into(&[Workgroup]) && site.has(Capability::WorkgroupMemoryExplicitLayoutKHR);
    let has_stride = site.decorations.has(base.id, Decoration::ArrayStride);
    site.require_operand(base_operand, has_stride || !is_laid_out, "of a pointer type with an ArrayStride")?;
    if site.is_vulkan() && site.op == Op::PtrAccessChain {
        site.require_storage(base_operand, &[Workgroup, StorageBuffer, PhysicalStorageBuffer])
            .vuid("Base-07650")?;
    }
    Ok(())
}
