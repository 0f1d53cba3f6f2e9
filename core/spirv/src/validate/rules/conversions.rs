//! Conversions between numbers, and between pointers and numbers.

use crate::Version;
use crate::spv::{AddressingModel, Op, StorageClass};
use crate::validate::facts::{Holds, Type};
use crate::validate::report::{Check, Cite};
use crate::validate::site::Site;
use crate::validate::want::*;

const FROM_INTS: Want = INTS.per_lane();
const FROM_FLOATS: Want = FLOATS.per_lane();

/// The storage classes that `Generic` covers.
pub(super) const NAMED_SPACES: [StorageClass; 3] =
    [StorageClass::Function, StorageClass::Workgroup, StorageClass::CrossWorkgroup];

#[inline]
pub(super) fn check(site: &Site<'_>) -> Check {
    use Op::*;
    match site.op {
        ConvertFToU => site.check_signature(&[UNSIGNEDS, FROM_FLOATS]),
        ConvertFToS => site.check_signature(&[INTS, FROM_FLOATS]),
        ConvertSToF | ConvertUToF => site.check_signature(&[FLOATS, FROM_INTS]),
        SatConvertSToU | SatConvertUToS => site.check_signature(&[INTS, FROM_INTS]),
        UConvert => change_of_width(site, &[UNSIGNEDS, FROM_INTS]),
        SConvert => change_of_width(site, &[INTS, FROM_INTS]),
        FConvert => change_of_width(site, &[FLOATS, FROM_FLOATS]),
        QuantizeToF16 => site.check_signature(const { &[FLOATS.bits(32), SAME] }),
        ConvertPtrToU => {
            site.check_signature(&[UNSIGNED, Want::Pointer])?;
            address(site, site.type_at(0), site.result)
        }
        ConvertUToPtr => {
            site.check_signature(&[Want::Pointer, INT])?;
            address(site, site.result, site.type_at(0))
        }
        PtrCastToGeneric | GenericCastToPtr | GenericCastToPtrExplicit => generic_cast(site),
        Bitcast => bitcast(site),
        _ => Ok(()),
    }
}

fn change_of_width(site: &Site<'_>, signature: Signature) -> Check {
    site.check_signature(signature)?;
    let source = site.type_at(0);
    let changes_encoding =
        (source.holds | site.result.holds).any(Holds::ENCODED_FLOAT) && source.id != site.result.id;
    site.require_operand(
        0,
        source.width != site.result.width || changes_encoding,
        "of another width than the result",
    )
}

fn address(site: &Site<'_>, pointer: &Type<'_>, integer: &Type<'_>) -> Check {
    site.require(!site.features.is_logical(), "cannot be used with Logical addressing")?;
    if site.features.addressing == Some(AddressingModel::PhysicalStorageBuffer64) {
        let is_physical = pointer.points_into(&[StorageClass::PhysicalStorageBuffer]);
        site.require(is_physical, "needs a pointer into PhysicalStorageBuffer")?;
        site.require(integer.width == 64 || !site.is_vulkan(), "needs a 64-bit integer")
            .vuid("PhysicalStorageBuffer64-04710")?;
    }
    Ok(())
}

fn generic_cast(site: &Site<'_>) -> Check {
    site.want_result(Want::Pointer)?;
    let source = site.pointer_at(0)?;
    if site.op == Op::PtrCastToGeneric {
        site.require_result(site.result.points_into(&[StorageClass::Generic]), "a pointer into Generic")?;
        if !source.points_into(&[StorageClass::CodeSectionINTEL]) {
            site.require_storage(0, &NAMED_SPACES)?;
        }
    } else {
        let wanted = "a pointer into Function, Workgroup or CrossWorkgroup";
        let is_code = site.result.points_into(&[StorageClass::CodeSectionINTEL]);
        site.require_result(site.result.points_into(&NAMED_SPACES) || is_code, wanted)?;
        let named =
            site.args.get(1).is_none_or(|&class| site.result.storage == StorageClass::from_u32(class));
        site.require_result(named, "a pointer into the storage class that the instruction names")?;
        site.require_storage(0, &[StorageClass::Generic])?;
    }
    if source.element == site.result.element {
        return Ok(());
    }
    let [from, to] = site.contrast(source.element, site.result.element);
    site.fail(format_args!("cannot change the pointee type from {from} to {to}")).see(site, site.id(0))
}

#[inline]
fn bitcast(site: &Site<'_>) -> Check {
    const WANTED: &str = "a pointer, or a scalar or vector of numbers";
    let (source, result) = (site.type_at(0), site.result);
    site.require_result(result.is_pointer() || site.fits(result, NUMBERS), WANTED)?;
    site.require_operand(0, source.is_pointer() || site.fits(source, NUMBERS), WANTED)?;
    let is_address = |ty: &Type<'_>| {
        let takes_vectors =
            || site.version >= Version::V1_5 || site.has_extension("SPV_KHR_physical_storage_buffer");
        site.fits(ty, INT) || site.fits(ty, INTS.bits(32)) && takes_vectors()
    };
    let bits = |ty: &Type<'_>| u64::from(ty.width) * u64::from(ty.lanes);
    let problem = match (source.is_pointer(), result.is_pointer()) {
        (true, true) if source.storage == result.storage => return Ok(()),
        (true, true) => {
            return site.tolerate(
                site.refuse("cannot change a pointer's storage class").see(site, site.id(0)).warning(),
            );
        }
        (true, false) if is_address(result) => return Ok(()),
        (false, true) if is_address(source) => return Ok(()),
        (false, false) if bits(source) == bits(result) => return Ok(()),
        (false, false) => "they differ in size",
        _ => "a pointer's bits are an integer, or from SPIR-V 1.5 on a vector of 32-bit integers",
    };
    let [from, to] = site.contrast(source.id, result.id);
    site.fail(format_args!("cannot turn {from} into {to}: {problem}")).see(site, site.id(0))
}
