//! Variables: their storage classes, initialisers and contents.

use super::vulkan;
use crate::Version;
use crate::grammar::OperandKind;
use crate::spv::{Capability, Decoration, Op, StorageClass};
use crate::validate::facts::{Holds, Role, Type};
use crate::validate::report::{Check, Cite, section};
use crate::validate::site::Site;
use crate::validate::want::Want;

/// What `OpVariable` and `OpUntypedVariableKHR` have in common.
pub(super) struct Variable<'v> {
    pub class: Option<StorageClass>,
    pub data: &'v Type<'v>,
    /// The position of the initialiser among the operands.
    pub initialiser: Option<usize>,
}

impl<'v> Variable<'v> {
    #[inline]
    pub fn of(site: &Site<'v>) -> Self {
        let (data, initialiser) =
            if site.op == Op::Variable { (site.result.element, 1) } else { (site.id(1), 2) };
        let initialiser = (initialiser < site.args.len()).then_some(initialiser);
        Self { class: site.result.storage, data: site.facts.ty(data), initialiser }
    }
}

#[inline]
pub(super) fn check(site: &Site<'_>) -> Check {
    site.want_result(Want::Kind(if site.op == Op::Variable {
        Op::TypePointer
    } else {
        Op::TypeUntypedPointerKHR
    }))?;
    let variable = &Variable::of(site);
    storage_class(site, variable)?;
    if let Some(operand) = variable.initialiser {
        initialiser(site, variable, operand)?;
    }
    if variable.data.holds.any(Holds::BOOL) {
        booleans(site, variable)?;
    }
    if variable.data.holds.any(Holds::LOGICAL_POINTER) && site.features.has_logical_pointers() {
        pointers(site, variable).section(section::UNIVERSAL)?;
    }
    if site.is_shader() {
        small_numbers(site, variable).section(section::UNIVERSAL)?;
        layout_decorations(site, variable).see(site, variable.data.id)?;
    }
    if site.is_vulkan() { vulkan::check_variable(site, variable) } else { Ok(()) }
}

#[inline]
fn storage_class(site: &Site<'_>, variable: &Variable<'_>) -> Check {
    if StorageClass::from_u32(site.args[0]) != variable.class {
        return site.wrong_result(&format!("a pointer into {}", class_name(site)));
    }
    match (variable.class, site.function) {
        (Some(StorageClass::Function), Some(_)) => Ok(()),
        (Some(StorageClass::Function), None) => {
            site.refuse("in the Function storage class must stand in a function")
        }
        (_, Some(_)) => {
            site.fail(format_args!("in a function must be in Function storage, not {}", class_name(site)))
        }
        (Some(StorageClass::Generic | StorageClass::PhysicalStorageBuffer), _) => {
            site.fail(format_args!("cannot be in the {} storage class", class_name(site)))
        }
        _ => Ok(()),
    }
}

pub(super) fn class_name(site: &Site<'_>) -> &'static str {
    OperandKind::StorageClass.enumerant_name(site.args[0])
}

fn initialiser(site: &Site<'_>, variable: &Variable<'_>, operand: usize) -> Check {
    use StorageClass::*;
    let id = site.id(operand);
    let is_static = site.is_constant(id) || site.role(id) == Role::Global && site.is_variable(id);
    site.require_definition(operand, is_static, "a constant or a module-scope variable")?;
    site.require_type(operand, variable.data.id)?;
    if matches!(variable.class, Some(Input | PushConstant | TaskPayloadWorkgroupEXT)) {
        return site
            .fail(format_args!("in the {} storage class cannot have an initialiser", class_name(site)));
    }
    Ok(())
}

fn booleans(site: &Site<'_>, variable: &Variable<'_>) -> Check {
    use StorageClass::*;
    match variable.class {
        Some(Input | Output) => {
            let is_builtin = [site.result_id(), variable.data.innermost]
                .into_iter()
                .any(|id| site.decorations.has_anywhere(id, Decoration::BuiltIn));
            let check = site.require(is_builtin, "for input or output can hold a Boolean only as a builtin");
            if site.is_vulkan() { check.vuid("Input-07290") } else { check }
        }
        Some(Uniform | StorageBuffer | PushConstant | AtomicCounter | Image | ShaderRecordBufferKHR) => site
            .fail(format_args!("in {} storage cannot hold a Boolean, which has no layout", class_name(site))),
        _ => Ok(()),
    }
}

fn layout_decorations(site: &Site<'_>, variable: &Variable<'_>) -> Check {
    let structure = variable.data.id;
    match variable.class {
        Some(StorageClass::Workgroup)
            if site.version >= Version::V1_4 && site.decorations.has(structure, Decoration::Block) =>
        {
            site.require_capability(
                &[Capability::WorkgroupMemoryExplicitLayoutKHR],
                "to hold a Block in Workgroup storage",
            )
        }
        Some(StorageClass::Output) if site.decorations.has_anywhere(structure, Decoration::Offset) => {
            let check = site.require_capability(
                &[Capability::TransformFeedback],
                "for an output whose members have an Offset",
            );
            if site.is_vulkan() { check.vuid("Offset-04716") } else { check }
        }
        _ => Ok(()),
    }
}

fn pointers(site: &Site<'_>, variable: &Variable<'_>) -> Check {
    let holds = variable.data.holds;
    site.require(
        !holds.any(Holds::OTHER_POINTER),
        "can hold logical pointers only into StorageBuffer or Workgroup",
    )?;
    let in_workgroup = holds.any(Holds::WORKGROUP_POINTER);
    let needed =
        if in_workgroup { Capability::VariablePointers } else { Capability::VariablePointersStorageBuffer };
    site.require_capability(&[needed], "to hold a logical pointer")?;
    let is_private = matches!(variable.class, Some(StorageClass::Function | StorageClass::Private));
    site.require(is_private, "can hold a logical pointer only in Function or Private storage")
}

/// Without the arithmetic capability, each storage class has its own for 8- and 16-bit numbers.
fn small_numbers(site: &Site<'_>, variable: &Variable<'_>) -> Check {
    use Capability::*;
    let limited = variable.data.holds & super::logical::storage_only_types(site);
    let is_buffer_block = || site.decorations.has(variable.data.innermost, Decoration::BufferBlock);
    let [for_8, for_16] = match variable.class {
        _ if limited.is_empty() => return Ok(()),
        Some(StorageClass::StorageBuffer) => [StorageBuffer8BitAccess, StorageBuffer16BitAccess],
        Some(StorageClass::Uniform) if is_buffer_block() => {
            [StorageBuffer8BitAccess, StorageBuffer16BitAccess]
        }
        Some(StorageClass::Uniform) => {
            [UniformAndStorageBuffer8BitAccess, UniformAndStorageBuffer16BitAccess]
        }
        Some(StorageClass::PushConstant) => [StoragePushConstant8, StoragePushConstant16],
        Some(StorageClass::Input | StorageClass::Output) => [Int8, StorageInputOutput16],
        Some(StorageClass::Workgroup) => {
            [WorkgroupMemoryExplicitLayout8BitAccessKHR, WorkgroupMemoryExplicitLayout16BitAccessKHR]
        }
        _ => [Int8, if limited.any(Holds::FLOAT16) { Float16 } else { Int16 }],
    };
    if limited.any(Holds::INT8) {
        site.require_capability(&[for_8], "to hold an 8-bit number in this storage class")?;
    }
    if limited.any(Holds::INT16 | Holds::FLOAT16) {
        site.require_capability(&[for_16], "to hold a 16-bit number in this storage class")?;
    }
    Ok(())
}
