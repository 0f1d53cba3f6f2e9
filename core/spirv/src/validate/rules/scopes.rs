//! Scope and memory-semantics operands.

use crate::Version;
use crate::grammar::{Class, OperandKind};
use crate::spv::{Capability, MemoryModel, MemorySemantics as Semantics, Op, Scope};
use crate::validate::Api;
use crate::validate::facts::Stages;
use crate::validate::report::{Check, Cite, section};
use crate::validate::site::Site;
use crate::validate::want::INT32;

/// The value of a 32-bit integer operand, which in a shader must be a constant.
fn constant_word(site: &Site<'_>, operand: usize) -> Check<Option<u32>> {
    site.want(operand, INT32)?;
    let value = site.module.constant_int(site.id(operand));
    if value.is_none() && site.is_shader() {
        let may_specialise =
            site.has_any(&[Capability::CooperativeMatrixNV, Capability::CooperativeMatrixKHR]);
        let is_allowed = may_specialise && site.is_constant(site.id(operand));
        site.require_definition(operand, is_allowed, "an OpConstant in a shader").section(section::SHADER)?;
    }
    Ok(value.map(|value| value as u32))
}

pub(super) fn scope(site: &Site<'_>, operand: usize) -> Check<Option<Scope>> {
    let Some(value) = constant_word(site, operand)? else { return Ok(None) };
    match Scope::from_u32(value) {
        None => site
            .fail(format_args!("has the scope {value}, which does not exist"))
            .see(site, site.id(operand))
            .section(section::SCOPE),
        known => Ok(known),
    }
}

fn require_scope(site: &Site<'_>, operand: usize, scope: Scope, holds: bool) -> Check {
    if holds {
        return Ok(());
    }
    let (role, name) = (site.operand_name(operand), OperandKind::Scope.enumerant_name(scope as u32));
    site.fail(format_args!("cannot have {name} as its {role} scope")).see(site, site.id(operand))
}

pub(in crate::validate) fn execution_scope(site: &Site<'_>, operand: usize) -> Check {
    let Some(scope) = scope(site, operand)? else { return Ok(()) };
    let is_non_uniform = site.inst.info().class == Class::NonUniform;
    let rotates = site.op == Op::GroupNonUniformRotateKHR;
    let is_group = matches!(scope, Scope::Workgroup | Scope::Subgroup);
    if site.is_vulkan() {
        require_scope(site, operand, scope, !(is_non_uniform || rotates) || scope == Scope::Subgroup)
            .vuid("None-04642")?;
        require_scope(site, operand, scope, is_group).vuid("None-04636")?;
        if scope == Scope::Workgroup {
            site.require_stages(Stages::WORKGROUPS | Stages::TESSELLATION_CONTROL, "with Workgroup scope ")
                .vuid("None-04637")?;
        }
    }
    require_scope(
        site,
        operand,
        scope,
        if rotates { is_group } else { !is_non_uniform || scope == Scope::Subgroup },
    )
}

pub(in crate::validate) fn memory_scope(site: &Site<'_>, operand: usize) -> Check {
    let Some(scope) = scope(site, operand)? else { return Ok(()) };
    match scope {
        Scope::QueueFamily => {
            site.require_capability(&[Capability::VulkanMemoryModel], "for QueueFamily scope")
        }
        Scope::Device if site.has(Capability::VulkanMemoryModel) => {
            site.require_capability(&[Capability::VulkanMemoryModelDeviceScope], "for Device scope")
        }
        _ => Ok(()),
    }
    .section(section::SCOPE)?;
    match (site.api, scope) {
        (Api::Vulkan { .. }, Scope::CrossDevice) => {
            require_scope(site, operand, scope, false).vuid("None-04638")
        }
        (Api::Vulkan { version: (1, 0) }, Scope::Subgroup) => {
            let capabilities = [Capability::SubgroupBallotKHR, Capability::SubgroupVoteKHR];
            site.require_capability(&capabilities, "for Subgroup scope").vuid("SubgroupVoteKHR-07951")
        }
        (Api::Vulkan { .. }, Scope::ShaderCallKHR) => {
            site.require_stages(Stages::RAYS, "with ShaderCallKHR scope ").vuid("None-04640")
        }
        (Api::Vulkan { .. }, Scope::Workgroup) => {
            let has_model = site.features.memory_model == Some(MemoryModel::Vulkan);
            let stages =
                Stages::WORKGROUPS | if has_model { Stages::TESSELLATION_CONTROL } else { Stages::NONE };
            site.require_stages(stages, "with Workgroup memory scope ").vuid("None-07321")
        }
        _ => Ok(()),
    }
}

const ORDERS: Semantics = Semantics::ACQUIRE
    .union(Semantics::RELEASE)
    .union(Semantics::ACQUIRE_RELEASE)
    .union(Semantics::SEQUENTIALLY_CONSISTENT);
const VULKAN_MEMORY: Semantics = Semantics::UNIFORM_MEMORY
    .union(Semantics::WORKGROUP_MEMORY)
    .union(Semantics::IMAGE_MEMORY)
    .union(Semantics::OUTPUT_MEMORY);
const ACQUIRING: Semantics = Semantics::ACQUIRE.union(Semantics::ACQUIRE_RELEASE);
const RELEASING: Semantics = Semantics::RELEASE.union(Semantics::ACQUIRE_RELEASE);

/// `scope` is the position of the memory scope that goes with the semantics.
pub(super) fn semantics(site: &Site<'_>, operand: usize, scope: usize) -> Check {
    let Some(value) = constant_word(site, operand)? else { return Ok(()) };
    let semantics = Semantics::from_bits_retain(value);
    let is_unequal = operand == scope + 2;
    universal_semantics(site, semantics, is_unequal)
        .see(site, site.id(operand))
        .section(section::SEMANTICS)?;
    if site.is_vulkan() || site.features.memory_model == Some(MemoryModel::Vulkan) {
        vulkan_semantics(site, semantics, scope).see(site, site.id(operand))?;
    }
    match site.module.constant_int(site.id(operand - 1)).filter(|_| is_unequal) {
        Some(equal) => unequal_semantics(site, Semantics::from_bits_retain(equal as u32), semantics),
        None => Ok(()),
    }
}

/// A comparison that fails promises no more than one that succeeds.
fn unequal_semantics(site: &Site<'_>, equal: Semantics, unequal: Semantics) -> Check {
    let sequential = Semantics::SEQUENTIALLY_CONSISTENT;
    let is_stronger = (unequal - equal).contains(sequential)
        || unequal.contains(Semantics::ACQUIRE) && !equal.intersects(ACQUIRING | sequential);
    let check = site.require(!is_stronger, "cannot have a stronger memory order in Unequal than in Equal");
    site.tolerate(check.warning_if(equal.contains(Semantics::RELEASE) && !unequal.contains(sequential)))?;
    site.require(
        !site.is_vulkan() || !(unequal - equal).intersects(VULKAN_MEMORY),
        "cannot name a storage class in Unequal that Equal lacks",
    )
    .vuid("UnequalMemorySemantics-10877")
}

fn universal_semantics(site: &Site<'_>, semantics: Semantics, is_unequal: bool) -> Check {
    let modelled =
        Semantics::OUTPUT_MEMORY | Semantics::MAKE_AVAILABLE | Semantics::MAKE_VISIBLE | Semantics::VOLATILE;
    if semantics.contains(Semantics::UNIFORM_MEMORY) {
        site.require_capability(&[Capability::Shader], "for UniformMemory semantics")?;
    }
    if semantics.intersects(modelled) {
        site.require_capability(&[Capability::VulkanMemoryModel], "for these memory semantics")?;
    }
    site.require(
        (semantics & ORDERS).bits().count_ones() <= 1,
        "can have only one memory order in its semantics",
    )?;
    let only_reads = site.op == Op::AtomicLoad || is_unequal;
    site.require(!(only_reads && semantics.intersects(RELEASING)), "cannot release where it only reads")?;
    let only_writes = matches!(site.op, Op::AtomicStore | Op::AtomicFlagClear);
    site.require(!(only_writes && semantics.intersects(ACQUIRING)), "cannot acquire where it only writes")?;
    let is_sequential = semantics.contains(Semantics::SEQUENTIALLY_CONSISTENT);
    site.require(
        !(is_sequential && site.features.memory_model == Some(MemoryModel::Vulkan)),
        "cannot be SequentiallyConsistent in the Vulkan memory model",
    )?;
    site.require(
        !semantics.contains(Semantics::MAKE_AVAILABLE) || semantics.intersects(RELEASING),
        "must release to MakeAvailable",
    )?;
    site.require(
        !semantics.contains(Semantics::MAKE_VISIBLE) || semantics.intersects(ACQUIRING),
        "must acquire to MakeVisible",
    )?;
    site.require(
        !semantics.contains(Semantics::VOLATILE) || site.inst.info().class == Class::Atomic,
        "is no atomic, so it cannot be Volatile",
    )
}

fn vulkan_semantics(site: &Site<'_>, semantics: Semantics, scope: usize) -> Check {
    let (is_ordered, names_memory) = (semantics.intersects(ORDERS), semantics.intersects(VULKAN_MEMORY));
    site.require(!semantics.contains(Semantics::SEQUENTIALLY_CONSISTENT), "cannot be SequentiallyConsistent")
        .vuid("MemorySemantics-10866")?;
    site.require(is_ordered || site.op != Op::MemoryBarrier, "cannot be relaxed")
        .vuid("MemorySemantics-10869")?;
    site.require(!is_ordered || names_memory, "orders memory, so its semantics must name a storage class")
        .vuid("MemorySemantics-10870")?;
    site.require(is_ordered || !names_memory, "is relaxed, so its semantics cannot name a storage class")
        .vuid("MemorySemantics-10871")?;
    let is_alone = site.module.constant_int(site.id(scope)) == Some(Scope::Invocation as u64);
    site.require(!(is_alone && is_ordered), "must be relaxed with Invocation scope").vuid("None-04641")
}

/// Before SPIR-V 1.3, only stages with workgroups can wait for each other.
pub(super) fn barrier_stages(site: &Site<'_>) -> Check {
    let allowed = Stages::WORKGROUPS | Stages::TESSELLATION_CONTROL | Stages::KERNEL;
    if site.version < Version::V1_3 { site.require_stages(allowed, "") } else { Ok(()) }
}
