//! The rules, one family to a file.

mod access_chains;
mod arithmetic;
mod atomics;
mod branches;
mod composites;
mod constants;
pub(super) mod control_flow;
mod conversions;
mod debug_info;
mod debug_positions;
mod decorations;
mod entry_points;
mod environments;
mod explicit_layout;
mod functions;
mod glsl_std;
mod groups;
pub(super) mod ids;
mod image_operands;
mod image_types;
mod images;
mod interfaces;
mod logical;
mod memory;
mod names;
mod opencl_std;
mod pipes;
pub(super) mod requirements;
pub(super) mod scopes;
mod stages;
mod structured;
pub(super) mod types;
mod variables;
mod vulkan;

use super::facts::{Facts, Holds};
use super::report::Check;
use super::site::Site;
use crate::grammar::{Class, ExtSet};
use crate::spv::Op;

/// The rules of one instruction, all of whose ids are defined and sound.
#[inline(always)]
pub(super) fn check_instruction(site: &Site<'_>) -> Check {
    if site.has_limited_values { check_with_limits(site) } else { check_family(site, site.inst.info().class) }
}

#[inline(never)]
fn check_with_limits(site: &Site<'_>) -> Check {
    if site.declared_kinds.any(Holds::FOREIGN) && is_extended(site) {
        return Ok(());
    }
    check_family(site, site.inst.info().class)?;
    if site.features.has_logical_pointers() {
        logical::check_pointers(site)?;
    }
    if site.is_shader() { logical::check_small_types(site) } else { Ok(()) }
}

/// Extensions let most instructions work on their types, such as cooperative matrices, by other rules.
fn is_extended(site: &Site<'_>) -> bool {
    let mut is_foreign = site.result.holds.any(Holds::FOREIGN);
    site.inst.for_each_id(|_, id| is_foreign |= site.type_of(id).holds.any(Holds::FOREIGN));
    let is_general =
        matches!(site.inst.info().class, Class::Function | Class::ControlFlow | Class::TypeDeclaration)
            || matches!(site.op, Op::Load | Op::Store | Op::CopyObject);
    let yields_addresses =
        site.result.op == Op::TypeVector && site.inst.info().name().ends_with("AccessChain");
    let fills_matrix = site.op == Op::CompositeConstruct && site.result.op == Op::TypeCooperativeMatrixKHR;
    is_foreign && !(is_general || fills_matrix || yields_addresses)
}

#[inline(always)]
fn check_family(site: &Site<'_>, class: Class) -> Check {
    match class {
        Class::Memory => memory::check(site),
        Class::Arithmetic | Class::Bit | Class::RelationalAndLogical => arithmetic::check(site),
        Class::Conversion => conversions::check(site),
        Class::ControlFlow => control_flow::check(site),
        Class::Composite => composites::check(site),
        Class::Function => functions::check(site),
        Class::TypeDeclaration => types::check(site),
        Class::ConstantCreation | Class::Miscellaneous => constants::check(site),
        Class::Debug => names::check(site),
        Class::Annotation => decorations::check_instruction(site),
        Class::ModeSetting => entry_points::check(site),
        Class::Extension => check_extension(site),
        Class::Atomic | Class::Barrier => atomics::check(site),
        Class::Image => images::check(site),
        Class::Pipe => pipes::check(site),
        Class::Group | Class::NonUniform | Class::DeviceSideEnqueue => groups::check(site),
        Class::Derivative | Class::Primitive | Class::Reserved => stages::check(site),
        Class::Exclude if site.op == Op::ConstantFunctionPointerINTEL => functions::pointer(site),
        Class::Exclude | Class::Tensor | Class::Graph => Ok(()),
    }
}

fn check_extension(site: &Site<'_>) -> Check {
    let Some((set, number)) = site.inst.ext_inst() else { return environments::check_extension(site) };
    let has_forward_references = site.op == Op::ExtInstWithForwardRefsKHR;
    site.require(
        !has_forward_references || set.is_non_semantic(),
        "needs a non-semantic set to refer forward",
    )?;
    let site = &site.unwrapped(site.op, 2);
    match set {
        ExtSet::OpenClStd => opencl_std::check(site, number),
        ExtSet::GlslStd450 => glsl_std::check(site, number),
        ExtSet::OpenClDebugInfo | ExtSet::ShaderDebugInfo => debug_info::check(site, set, number),
        _ => Ok(()),
    }
}

/// The rules that relate instructions all over the module.
pub(super) fn check_module<'v>(facts: &'v Facts<'v>, references: &[ids::Reference]) {
    environments::check_module(facts);
    entry_points::check_module(facts);
    functions::check_linkage(facts);
    decorations::check_module(facts);
    interfaces::check(facts, references);
    if facts.is_shader() {
        explicit_layout::check(facts);
    }
    if facts.imports_shader_debug_info {
        debug_positions::check(facts);
    }
    if facts.is_vulkan() {
        vulkan::check_module(facts);
    }
}
