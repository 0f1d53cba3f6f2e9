//! Values with limited uses: logical pointers, and 8- or 16-bit numbers that are only for storage.

use crate::grammar::Class;
use crate::spv::{Capability, Op, StorageClass};
use crate::validate::facts::{Holds, Type};
use crate::validate::report::{Check, Cite, section};
use crate::validate::site::Site;

fn is_logical_pointer(ty: &Type<'_>) -> bool {
    ty.is_pointer() && ty.holds.any(Holds::LOGICAL_POINTER)
}

/// The first operand whose type passes `test`.
fn find_operand(site: &Site<'_>, test: impl Fn(&Type<'_>) -> bool) -> Option<usize> {
    let mut found = None;
    site.inst.for_each_id(|operand, id| {
        let is_value = site.function(id).is_none();
        found = found.or((test(site.type_of(id)) && is_value).then_some(operand));
    });
    found
}

fn is_descriptive(class: Class) -> bool {
    matches!(class, Class::Debug | Class::Annotation | Class::ModeSetting)
}

pub(super) fn check_pointers(site: &Site<'_>) -> Check {
    use Op::*;
    let class = site.inst.info().class;
    if is_descriptive(class) || matches!(class, Class::Extension | Class::Reserved | Class::Exclude) {
        return Ok(());
    }
    if is_logical_pointer(site.result) {
        match site.op {
            Variable
            | AccessChain
            | InBoundsAccessChain
            | FunctionParameter
            | ImageTexelPointer
            | CopyObject
            | Undef
            | UntypedVariableKHR
            | UntypedAccessChainKHR
            | UntypedInBoundsAccessChainKHR
            | RawAccessChainNV
            | UntypedImageTexelPointerEXT
            | BufferPointerEXT => Ok(()),
            Select
            | Phi
            | Function
            | FunctionCall
            | PtrAccessChain
            | UntypedPtrAccessChainKHR
            | Load
            | ConstantNull => variable_pointer(site, site.result),
            _ => site.wrong_result("no logical pointer"),
        }
        .section(section::UNIVERSAL)?;
    }
    let operand = match site.op {
        Store => is_logical_pointer(site.type_at(1)).then_some(1),
        FunctionCall => return pointer_arguments(site).section(section::UNIVERSAL),
        CopyObject | Select | Phi | LifetimeStart | LifetimeStop => None,
        _ if matches!(class, Class::Memory | Class::Atomic) => None,
        _ => find_operand(site, is_logical_pointer),
    };
    match (operand, site.op) {
        (None, _) => Ok(()),
        (Some(operand), Store | ReturnValue) => variable_pointer(site, site.type_at(operand)),
        (Some(operand), _) => site.wrong_operand(operand, "no logical pointer"),
    }
    .section(section::UNIVERSAL)
}

/// A pointer that is chosen while the shader runs.
fn variable_pointer(site: &Site<'_>, pointer: &Type<'_>) -> Check {
    let needed = match pointer.storage {
        Some(StorageClass::StorageBuffer) => Capability::VariablePointersStorageBuffer,
        Some(StorageClass::Workgroup) => Capability::VariablePointers,
        _ => return site.refuse("can pass on logical pointers only into StorageBuffer or Workgroup"),
    };
    site.require_capability(&[needed], "to pass on a logical pointer")?;
    site.require(
        !site.ty(pointer.element).holds.any(Holds::MATRIX),
        "cannot make a variable pointer to a matrix",
    )
}

fn pointer_arguments(site: &Site<'_>) -> Check {
    use StorageClass::*;
    for operand in (1..site.args.len()).filter(|&operand| is_logical_pointer(site.type_at(operand))) {
        let is_variable_pointer = match site.type_at(operand).storage {
            Some(StorageBuffer) => {
                site.require_capability(
                    &[Capability::VariablePointersStorageBuffer],
                    "to pass a buffer's pointer",
                )?;
                true
            }
            Some(Workgroup) => site.has(Capability::VariablePointers),
            Some(UniformConstant | TileImageEXT) => true,
            _ => site
                .require_storage(operand, &[Function, Private, Workgroup, UniformConstant, AtomicCounter])
                .map(|()| false)?,
        };
        let is_declaration =
            site.is_variable(site.id(operand)) || site.op_of(site.id(operand)) == Op::FunctionParameter;
        site.require_definition(operand, is_declaration || is_variable_pointer, "a variable or a parameter")?;
    }
    Ok(())
}

/// The small types whose arithmetic capability the module lacks.
pub(super) fn storage_only_types(site: &Site<'_>) -> Holds {
    let pairs = [
        (Capability::Int8, Holds::INT8),
        (Capability::Int16, Holds::INT16),
        (Capability::Float16, Holds::FLOAT16),
    ];
    pairs.into_iter().filter(|&(capability, _)| !site.has(capability)).map(|(_, holds)| holds).collect()
}

pub(super) fn check_small_types(site: &Site<'_>) -> Check {
    use Op::*;
    let (limited, class) = (site.declared_kinds & storage_only_types(site), site.inst.info().class);
    if limited.is_empty() || is_descriptive(class) && site.op != Name {
        return Ok(());
    }
    const WANTED: &str = "free of the 8- and 16-bit types that the module may only load, store and convert";
    let is_whole = |ty: &Type<'_>| !ty.holds.any(limited) || ty.lanes != 0 || ty.op == TypeMatrix;
    match site.op {
        UConvert | SConvert | FConvert | CopyObject => Ok(()),
        Name => site.require_operand(0, !site.type_at(0).holds.any(limited), WANTED).stricter(),
        Load => site.require_result(is_whole(site.result), WANTED),
        Store => site.require_operand(1, is_whole(site.type_at(1)), WANTED),
        _ => {
            let makes_value = matches!(
                class,
                Class::ConstantCreation | Class::Conversion | Class::Composite | Class::Miscellaneous
            );
            site.require_result(!(makes_value && site.result.holds.any(limited)), WANTED)?;
            find_operand(site, |ty| ty.holds.any(limited))
                .map_or(Ok(()), |operand| site.wrong_operand(operand, WANTED))
        }
    }
    .section(section::UNIVERSAL)
}
