//! Capabilities, extensions and versions: a module declares what its opcodes and enumerants need.

use crate::Operand;
use crate::grammar::{Class, Item, OperandKind, Requirements};
use crate::spv::{BuiltIn, Capability, Op};
use crate::validate::report::{Check, Cite, alternatives, enumerant_alternatives, fail, section};
use crate::validate::site::Site;

/// An opcode, an enumerant or an extended instruction.
struct Feature {
    kind: &'static str,
    name: &'static str,
    needs: &'static Requirements,
}

#[inline(always)]
pub(in crate::validate) fn check_opcode(site: &Site<'_>) {
    let info = site.inst.info();
    if info.has_requirements() || info.class == Class::TypeDeclaration {
        check_demanding_opcode(site, info.requirements());
    }
}

fn check_demanding_opcode(site: &Site<'_>, needs: &'static Requirements) {
    let is_enabled = needs.capabilities().iter().any(|&capability| site.features.enables(capability));
    if is_enabled && needs.last_version().is_none() && site.op != Op::TerminateInvocation {
        return;
    }
    let feature = Feature { kind: "", name: site.inst.info().name(), needs };
    let check = check_size(site).and_then(|()| check_capabilities(site, &feature));
    // An opcode that a capability enables takes its version from that capability.
    let has_own_version = needs.capabilities().is_empty() || site.op == Op::TerminateInvocation;
    let is_removed = needs.last_version().is_some_and(|last| last < site.version);
    if site.record(check) && (has_own_version || is_removed) {
        site.record(check_version(site, &feature));
    }
}

#[inline(always)]
pub(in crate::validate) fn check_operand(site: &Site<'_>, operand: &Operand<'_>) {
    match operand.kind {
        OperandKind::LiteralInteger | OperandKind::LiteralString => {}
        _ => check_enumerants(site, operand),
    }
}

fn check_enumerants(site: &Site<'_>, operand: &Operand<'_>) {
    let check = |kind: OperandKind, item: &'static Item| {
        if kind == OperandKind::InitializationModeQualifier {
            site.record(site.refuse("has an operand that SPIRV-Tools cannot read").stricter());
        } else if !item.requirements().is_empty() && !is_free(site, kind, item.value) {
            site.record(check_item(site, kind, item));
        }
    };
    if operand.kind == OperandKind::LiteralExtInstInteger {
        let item = site.inst.ext_inst().and_then(|(set, number)| set.instruction(number));
        item.into_iter().for_each(|item| check(operand.kind, item));
    } else {
        operand.enumerants().for_each(|item| check(operand.kind, item));
    }
}

fn check_item(site: &Site<'_>, kind: OperandKind, item: &'static Item) -> Check {
    let is_instruction = kind == OperandKind::LiteralExtInstInteger;
    let kind = if is_instruction { "" } else { kind.name() };
    let feature = Feature { kind, name: item.name(), needs: item.requirements() };
    if site.op != Op::Capability {
        check_capabilities(site, &feature)?;
    }
    if is_instruction { Ok(()) } else { check_version(site, &feature) }
}

fn check_capabilities(site: &Site<'_>, feature: &Feature) -> Check {
    let capabilities = feature.needs.capabilities();
    if capabilities.is_empty() || capabilities.iter().any(|&it| site.features.enables(it)) {
        return Ok(());
    }
    let names = enumerant_alternatives(OperandKind::Capability, capabilities.iter().copied());
    once(site, feature, format!("the capability {names}")).section(section::CAPABILITY)
}

fn check_version(site: &Site<'_>, feature: &Feature) -> Check {
    let (first, extensions, version) = (feature.needs.version(), feature.needs.extensions(), site.version);
    let lack = match feature.needs.last_version() {
        Some(last) if last < version => format!("SPIR-V {last} or earlier, but the module is {version}"),
        _ if first.map_or(extensions.is_empty() && !feature.kind.is_empty(), |first| first <= version)
            || extensions.iter().any(|&extension| site.features.extensions.contains(extension)) =>
        {
            return Ok(());
        }
        _ => match (first, alternatives(&mut extensions.iter().map(|extension| extension.name()))) {
            (Some(first), names) if names.is_empty() => {
                format!("SPIR-V {first}, but the module is {version}")
            }
            (Some(first), names) => format!("SPIR-V {first} or the extension {names}"),
            (None, names) if names.is_empty() => "a later specification, since it is reserved".to_owned(),
            (None, names) => format!("the extension {names}"),
        },
    };
    once(site, feature, lack).section(section::VERSIONS)
}

#[cold]
fn once(site: &Site<'_>, feature: &Feature, lack: String) -> Check {
    let subject = format!("{} {}", feature.kind, feature.name);
    let check = fail(site.inst.index(), format_args!("{} needs {lack}", subject.trim_start()));
    if site.is_first_mention(lack) { check } else { Ok(()) }
}

/// The widths and lengths that only a capability allows.
fn check_size(site: &Site<'_>) -> Check {
    use Capability::*;
    const STORAGE_16: [Capability; 3] =
        [StorageBuffer16BitAccess, StoragePushConstant16, StorageInputOutput16];
    let (capability, is_enabled_otherwise) = match (site.op, site.args) {
        (Op::TypeInt, _)
            if site.has(ArbitraryPrecisionIntegersALTERA) && !matches!(site.args[0], 8 | 16 | 64) =>
        {
            return Ok(());
        }
        (Op::TypeInt, [4, _]) => (Int4TypeINTEL, false),
        (Op::TypeInt, [8, _]) => (
            Int8,
            site.has_any(&[
                StorageBuffer8BitAccess,
                StoragePushConstant8,
                WorkgroupMemoryExplicitLayout8BitAccessKHR,
            ]),
        ),
        (Op::TypeInt, [16, _]) => {
            let otherwise =
                site.has_any(&STORAGE_16) || site.has(WorkgroupMemoryExplicitLayout16BitAccessKHR);
            (Int16, otherwise || site.has_extension("SPV_AMD_gpu_shader_int16"))
        }
        (Op::TypeInt, [64, _]) => (Int64, false),
        (Op::TypeFloat, [16]) => {
            let otherwise = site.has_any(&[Float16Buffer, WorkgroupMemoryExplicitLayout16BitAccessKHR]);
            (
                Float16,
                otherwise || site.has_any(&STORAGE_16) || site.has_extension("SPV_AMD_gpu_shader_half_float"),
            )
        }
        (Op::TypeFloat, [64]) => (Float64, false),
        (Op::TypeVector, [_, 8 | 16]) => (Vector16, site.has(LongVectorEXT)),
        _ => return Ok(()),
    };
    if is_enabled_otherwise || site.has(capability) {
        return Ok(());
    }
    // In a shader, every use of the type would be one more error.
    site.definition(site.result_id()).is_exempt.set(site.is_shader());
    site.require_capability(&[capability], &format!("to declare {}", site.spell(site.result_id())))
        .section(section::CAPABILITY)
}

/// Enumerants that may be named without the capability that the grammar lists.
fn is_free(site: &Site<'_>, kind: OperandKind, value: u32) -> bool {
    match kind {
        // Front ends declare these as members of every per-vertex block, used or not.
        OperandKind::BuiltIn => matches!(
            BuiltIn::from_u32(value),
            Some(BuiltIn::PointSize | BuiltIn::ClipDistance | BuiltIn::CullDistance)
        ),
        OperandKind::GroupOperation => value <= 2 && site.has_extension("SPV_AMD_shader_ballot"),
        _ => false,
    }
}
