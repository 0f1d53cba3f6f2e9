//! Gives memory only types whose layout in OpenCL is the one that the data layout prescribes. Any
//! other type gets a stored type of the same size, and its loads and stores are split.

mod accesses;
mod addresses;
mod initialisers;
mod stored_types;

use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{Align, AttributeList, AttributeValue, Body, GlobalId, InstId, Module, Opcode, TypeId};
use stored_types::StoredTypes;

use super::type_set::named_type;
use super::{Builder, Pass, Rewrite, functions_with, rewrite};
use crate::Target;

/// Vulkan's memory has explicit layouts, and is the shader passes' concern.
pub const PASS: Pass = Pass {
    name: "memory-layout",
    run: |module, target| if target.is_vulkan() { Ok(false) } else { run(module, target) },
};

fn run(module: &mut Module, target: &Target) -> Result<bool, Diagnostic> {
    let mut stored = StoredTypes::new(target);
    let mut changed = initialisers::retype_variables(module, &mut stored)?;
    changed |= retype_pointees(module, &mut stored);
    let functions =
        functions_with(module, |body, inst| type_needing_work(module, &mut stored, body, inst).is_some());
    let reason = "reaches memory whose type SPIR-V lacks, or would lay out differently";
    rewrite(module, target, &functions, reason, &mut |builder, inst| match type_needing_work(
        builder.module,
        &mut stored,
        builder.body,
        inst,
    ) {
        Some(ty) => lower(builder, &mut stored, inst, ty),
        None => Ok(Rewrite::Keep),
    })?;
    Ok(changed || !functions.is_empty())
}

/// The type that the instruction has in memory, if that is not plain, or if an access that states
/// no alignment has less of it than OpenCL would assume.
#[inline]
fn type_needing_work(module: &Module, stored: &mut StoredTypes, body: &Body, inst: InstId) -> Option<TypeId> {
    let (ty, is_unstated) = match body[inst].op {
        Opcode::Load(access) => (body[inst].ty, access.align.is_none()),
        Opcode::Store(access) => {
            (body.type_of(body.operands(inst)[0], &module.constants), access.align.is_none())
        }
        op => (named_type(op)?, false),
    };
    let assumed = stored.plain_alignment(&module.types, ty);
    assumed
        .is_none_or(|assumed| is_unstated && assumed > stored.target.layout.align(&module.types, ty))
        .then_some(ty)
}

fn lower(
    builder: &mut Builder,
    stored: &mut StoredTypes,
    inst: InstId,
    ty: TypeId,
) -> Result<Rewrite, Diagnostic> {
    let usual = Align::of(builder.target.layout.align(&builder.module.types, ty));
    match builder.body[inst].op {
        Opcode::Alloca { align, .. } => {
            let allocated = stored.of_object(builder.module, ty);
            builder.body[inst].op = Opcode::Alloca { allocated, align: align.or(Some(usual)) };
            Ok(Rewrite::Keep)
        }
        Opcode::Load(access) | Opcode::Store(access) => {
            accesses::split(builder, stored, inst, access.align.unwrap_or(usual))
        }
        _ => Ok(Rewrite::Replace(addresses::lower(builder, stored, inst, ty))),
    }
}

/// The types that `byval`, `sret` and their kin name, and those that typed pointers pointed to.
fn retype_pointees(module: &mut Module, stored: &mut StoredTypes) -> bool {
    let mut changed = false;
    let functions: Vec<GlobalId> = module.functions().map(|(id, _)| id).collect();
    for id in functions {
        let Some(mut function) = module.function_mut(id).map(std::mem::take) else { continue };
        changed |= retype_attributes(module, stored, &mut function.attributes);
        let pointees = function.body.params.values_mut().map(|param| &mut param.pointee);
        for pointee in pointees.chain([&mut function.result_pointee]).flatten() {
            *pointee = stored.of_object(module, *pointee);
        }
        module.function_mut(id).into_iter().for_each(|slot| *slot = std::mem::take(&mut function));
    }
    let mut sites = std::mem::take(&mut module.call_sites);
    for site in sites.values_mut() {
        changed |= retype_attributes(module, stored, &mut site.attributes);
    }
    module.call_sites = sites;
    changed
}

fn retype_attributes(module: &mut Module, stored: &mut StoredTypes, attributes: &mut AttributeList) -> bool {
    let mut changed = false;
    for set in &mut attributes.params {
        for position in 0..module.attributes[*set].len() {
            if let AttributeValue::Type(ty) = module.attributes[*set][position].value
                && !stored.is_plain(&module.types, ty)
            {
                let mut list = module.attributes[*set].to_vec();
                list[position].value = AttributeValue::Type(stored.of_object(module, ty));
                *set = module.attributes.intern(&list);
                changed = true;
            }
        }
    }
    changed
}
