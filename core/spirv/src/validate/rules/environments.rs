//! The versions, capabilities, extensions and models that each environment takes.

use crate::grammar::{ExtSet, OperandKind};
use crate::spv::{AddressingModel, Capability, MemoryModel, Op};
use crate::validate::Api;
use crate::validate::facts::{Facts, Role};
use crate::validate::report::{Check, Cite, fail, section};
use crate::validate::site::Site;
use crate::{Id, InstIndex, Version};

const MAX_GLOBAL_VARIABLES: usize = 65_535;

pub(super) fn check_module<'v>(facts: &'v Facts<'v>) {
    let start = InstIndex(0);
    if let Some(env) = facts.env.filter(|env| facts.version > env.highest_version()) {
        let (version, highest) = (facts.version, env.highest_version());
        let check =
            fail(start, format_args!("the module is SPIR-V {version}, but {env} takes at most {highest}"));
        facts.record(check.section(section::VERSIONS));
    }
    if facts.features.model_declaration.is_none() {
        facts.record(fail(start, format_args!("the module has no OpMemoryModel")).section(section::LAYOUT));
    }
    if facts.module.bound() > crate::MAX_ID_BOUND {
        let (bound, limit) = (facts.module.bound(), crate::MAX_ID_BOUND);
        facts.record(
            fail(start, format_args!("the header's bound is {bound}, but the limit is {limit}"))
                .section(section::LIMITS),
        );
    }
    if facts.module.id_limit() > MAX_GLOBAL_VARIABLES {
        let ids = (0..facts.module.id_limit() as u32).map(Id);
        if let Some(id) = ids
            .filter(|&id| facts.role(id) == Role::Global && facts.is_variable(id))
            .nth(MAX_GLOBAL_VARIABLES)
        {
            let check = fail(
                facts.place(id),
                format_args!("the module has more than {MAX_GLOBAL_VARIABLES} module-scope variables"),
            );
            facts.record(check.section(section::LIMITS));
        }
    }
    for function in
        facts.outline.functions.iter().filter(|function| function.is_recursive && !function.stages.is_empty())
    {
        let check = fail(
            InstIndex(function.instructions.start),
            format_args!("{} is recursive", facts.name(function.id)),
        );
        match facts.api {
            Api::Vulkan { .. } => facts.record(check.vuid("None-04634")),
            Api::OpenCl { .. } => facts.record(check.opencl().warning()),
            Api::Universal => break,
        };
    }
}

pub(super) fn check_memory_model(site: &Site<'_>) -> Check {
    use AddressingModel::*;
    if let Some(first) = site.features.model_declaration.filter(|&first| first != site.inst.index()) {
        return site.refuse("can occur only once").label(first, "the first is here").section(section::LAYOUT);
    }
    let (addressing, model) = (site.features.addressing, site.features.memory_model);
    let has_capability = site.has(Capability::VulkanMemoryModel);
    site.require(
        !has_capability || model == Some(MemoryModel::Vulkan),
        "must be Vulkan, since the capability VulkanMemoryModel is declared",
    )?;
    match site.api {
        Api::OpenCl { .. } => {
            let fits =
                matches!((addressing, model), (Some(Physical32 | Physical64), Some(MemoryModel::OpenCL)));
            site.require(fits, "must be Physical32 or Physical64, and OpenCL").opencl()
        }
        Api::Vulkan { .. } => site
            .require(site.features.has_logical_pointers(), "must be Logical or PhysicalStorageBuffer64")
            .vuid("None-04635"),
        Api::Universal => Ok(()),
    }
}

pub(super) fn check_extension(site: &Site<'_>) -> Check {
    let name = site.inst.string_arg(0);
    match site.op {
        Op::ExtInstImport if site.module.ext_set(site.result_id()).is_some_and(ExtSet::is_non_semantic) => {
            let is_enabled = site.version >= Version::V1_6 || site.has_extension("SPV_KHR_non_semantic_info");
            site.require(
                is_enabled,
                "of a non-semantic set needs SPIR-V 1.6 or the extension SPV_KHR_non_semantic_info",
            )
        }
        Op::Extension if site.version < Version::V1_4 => {
            let later = [
                "SPV_KHR_workgroup_memory_explicit_layout",
                "SPV_EXT_mesh_shader",
                "SPV_NV_shader_invocation_reorder",
            ];
            site.require(later.iter().all(|later| name != *later), "names an extension that needs SPIR-V 1.4")
        }
        _ => Ok(()),
    }
}

pub(super) fn check_capability(site: &Site<'_>) -> Check {
    let Some(item) = OperandKind::Capability.enumerant(site.args[0]) else { return Ok(()) };
    let capability = Capability::from_u32(item.value);
    if capability == Some(Capability::CooperativeMatrixKHR) && site.is_shader() {
        site.require_capability(&[Capability::VulkanMemoryModel], "for cooperative matrices in a shader")?;
    }
    let is_extended = item
        .requirements()
        .extensions()
        .iter()
        .any(|&extension| site.features.extensions.contains(extension));
    let Some(env) = site.env.filter(|_| !is_extended) else { return Ok(()) };
    let refusal = || site.fail(format_args!("{} is not available in {env}", item.name()));
    match (site.api, capability) {
        (Api::Universal, _) => Ok(()),
        (Api::Vulkan { .. }, Some(known))
            if is_in_vulkan(known, item.requirements().version(), env.highest_version()) =>
        {
            Ok(())
        }
        (Api::Vulkan { .. }, _) => refusal().vulkan("Appendix A, Capabilities"),
        (Api::OpenCl { version, embedded }, Some(known)) if is_in_opencl(site, known, version, embedded) => {
            Ok(())
        }
        (Api::OpenCl { .. }, _) => refusal().opencl(),
    }
}

/// Vulkan takes what the core of its version of SPIR-V has, except what is for kernels.
fn is_in_vulkan(capability: Capability, since: Option<Version>, highest: Version) -> bool {
    use Capability::*;
    let is_foreign = matches!(
        capability,
        Addresses
            | Linkage
            | Kernel
            | Vector16
            | Float16Buffer
            | ImageBasic
            | ImageReadWrite
            | ImageMipmap
            | Pipes
            | Groups
            | DeviceEnqueue
            | LiteralSampler
            | AtomicStorage
            | ImageRect
            | SampledRect
            | GenericPointer
            | SubgroupDispatch
            | NamedBarrier
            | PipeStorage
            | UniformDecoration
    );
    !is_foreign && since.is_some_and(|since| since <= highest)
}

fn is_in_opencl(site: &Site<'_>, capability: Capability, version: (u8, u8), embedded: bool) -> bool {
    use Capability::*;
    match capability {
        Addresses | Linkage | Kernel | Vector16 | Float16Buffer | Float16 | Float64 | ImageBasic | Int16
        | Int8 => true,
        Int64 => !embedded,
        Pipes | Groups | DeviceEnqueue | GenericPointer => version >= (2, 0),
        SubgroupDispatch | PipeStorage => version >= (2, 2),
        LiteralSampler | Sampled1D | Image1D | SampledBuffer | ImageBuffer => site.has(ImageBasic),
        ImageReadWrite => version >= (2, 0) && site.has(ImageBasic),
        _ => false,
    }
}
