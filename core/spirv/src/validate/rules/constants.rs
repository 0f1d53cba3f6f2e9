//! Constants, specialisation constants and undefined values.

use super::composites;
use crate::spv::Capability::{Kernel, Shader};
use crate::spv::Op;
use crate::validate::facts::{Holds, Scalars};
use crate::validate::report::{Check, Cite};
use crate::validate::site::Site;
use crate::validate::want::*;
use crate::{Version, grammar};

pub(super) fn check(site: &Site<'_>) -> Check {
    use Op::*;
    match site.op {
        Constant | SpecConstant => literal(site),
        ConstantTrue | ConstantFalse | SpecConstantTrue | SpecConstantFalse => site.want_result(BOOL),
        ConstantComposite | SpecConstantComposite => {
            composites::constituents(site)?;
            constant_parts(site, site.op == SpecConstantComposite)
        }
        ConstantCompositeReplicateEXT | SpecConstantCompositeReplicateEXT => {
            composites::replicated(site)?;
            constant_parts(site, site.op == SpecConstantCompositeReplicateEXT)
        }
        ConstantSampler => site.want_result(Want::Kind(TypeSampler)),
        ConstantNull => {
            site.require_result(!site.result.holds.any(Holds::NOT_NULLABLE), "a type with a null value")
        }
        SpecConstantOp => operation(site),
        Undef => site.require_result(site.result.op != TypeVoid, "the type of a value"),
        AssumeTrueKHR => site.want(0, BOOL),
        ExpectKHR => {
            let fits = site.fits(site.result, INTS) || site.fits(site.result, BOOLS);
            site.require_result(fits, "an integer or Boolean scalar or vector")?;
            site.check_signature(&[ANY, SAME, SAME])
        }
        _ => Ok(()),
    }
}

/// The bits of a literal's last word that lie above the number are its sign, or zero.
fn literal(site: &Site<'_>) -> Check {
    let (spare, last) = (site.result.width.wrapping_neg() % 32, site.args.last().copied().unwrap_or(0));
    let (extended, filling) = match site.result.scalar {
        Scalars::SIGNED => (((last << spare).cast_signed() >> spare).cast_unsigned(), "copies of its sign"),
        _ => (last << spare >> spare, "zero"),
    };
    if extended == last {
        return Ok(());
    }
    let width = site.result.width;
    site.fail(format_args!("needs the bits above its {width} to be {filling}, but its word is {last:#010x}"))
        .section("2.2.1, Instructions")
}

fn constant_parts(site: &Site<'_>, is_specialisable: bool) -> Check {
    for operand in 0..site.args.len() {
        let Some(part) = site.module.def(site.id(operand)) else { continue };
        let name = part.info().name();
        let is_known = site.is_constant(site.id(operand)) || matches!(name, "OpUndef" | "OpPoisonKHR");
        site.require_definition(operand, is_known, "a constant or OpUndef")?;
        let is_fixed = !name.starts_with("OpSpecConstant");
        site.require_definition(operand, is_fixed || is_specialisable, "no specialisation constant")?;
    }
    Ok(())
}

fn operation(site: &Site<'_>) -> Check {
    use Op::*;
    let Some(inner) = grammar::instruction(site.args[0] as u16) else { return Ok(()) };
    let needed = match inner.op {
        QuantizeToF16 => Some(Shader),
        UConvert if site.version >= Version::V1_4 || site.has_extension("SPV_AMD_gpu_shader_int16") => None,
        UConvert
        | ConvertFToS
        | ConvertSToF
        | ConvertFToU
        | ConvertUToF
        | ConvertPtrToU
        | ConvertUToPtr
        | GenericCastToPtr
        | PtrCastToGeneric
        | Bitcast
        | FNegate
        | FAdd
        | FSub
        | FMul
        | FDiv
        | FRem
        | FMod
        | AccessChain
        | InBoundsAccessChain
        | PtrAccessChain
        | InBoundsPtrAccessChain => Some(Kernel),
        _ => None,
    };
    if let Some(capability) = needed.filter(|&capability| !site.has(capability)) {
        return site.require_capability(&[capability], &format!("to hold {}", inner.name()));
    }
    super::check_family(&site.unwrapped(inner.op, 1), inner.class)
        .warning_if(inner.class == grammar::Class::Memory)
}
