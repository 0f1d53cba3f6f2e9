//! Gives memory only types whose layout in OpenCL is the one that the data layout prescribes. Any
//! other type gets a stored type of the same size, and its loads and stores are split.

mod accesses;
mod addresses;
mod initialisers;
mod stored_types;

use rustc_hash::FxHashMap;
use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{
    Align, Attribute, AttributeSetId, AttributeValue, Body, EntityRef, Function, GlobalKind, InstId, Module,
    Opcode, TypeId,
};
pub use stored_types::StoredTypes;

use super::{Builder, Needs, Rewrite, Step, Survey, rewrite};

pub const PASS: Step = Step::Surveyed("memory-layout", run);

fn run(module: &mut Module, survey: &mut Survey) -> Result<bool, Diagnostic> {
    // Vulkan's memory has explicit layouts, and is the shader passes' concern.
    if survey.target.is_vulkan() {
        return Ok(false);
    }
    let functions = survey.functions_with(module, Needs::MEMORY_LAYOUT);
    let (target, stored) = (survey.target, &mut survey.stored);
    let changed = initialisers::retype_variables(module, stored)? | retype_pointees(module, stored);
    let reason = "reaches memory whose type SPIR-V lacks, or would lay out differently";
    rewrite(module, target, &functions, reason, &mut |builder, inst| match type_needing_work(
        builder.module,
        stored,
        builder.body,
        inst,
    ) {
        Some(ty) => lower(builder, stored, inst, ty),
        None => Ok(Rewrite::Keep),
    })?;
    Ok(changed || !functions.is_empty())
}

/// The type that the instruction has in memory, if that is not plain, or if an access that states
/// no alignment has less of it than OpenCL would assume.
#[inline(always)]
pub fn type_needing_work(
    module: &Module,
    stored: &mut StoredTypes,
    body: &Body,
    inst: InstId,
) -> Option<TypeId> {
    let (ty, is_unstated) = match &body[inst].op {
        Opcode::Load(access) => (body[inst].ty, access.align.is_none()),
        Opcode::Store(access) => {
            (body.type_of(body.operands(inst)[0], &module.constants), access.align.is_none())
        }
        &(Opcode::Alloca { allocated: ty, .. } | Opcode::GetElementPtr { source: ty }) => (ty, false),
        _ => return None,
    };
    match stored.plain_alignment(&module.types, ty) {
        Some(assumed) if !is_unstated || assumed <= stored.target.layout.align(&module.types, ty) => None,
        _ => Some(ty),
    }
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
    let mut replacements = FxHashMap::default();
    let set_count = module.attributes.iter().len();
    for set in (0..set_count).map(AttributeSetId::new).map(Some) {
        let mut is_other = |found: &Attribute| matches!(found.value, AttributeValue::Type(ty) if !stored.is_plain(&module.types, ty));
        if module.attributes[set].iter().any(&mut is_other) {
            replacements.insert(set, with_stored_types(module, stored, set));
        }
    }
    let mut hinted = Vec::new();
    for (id, global) in module.globals.iter_mut() {
        let GlobalKind::Function(function) = &mut global.kind else { continue };
        if pointees(function).any(|ty| !stored.is_plain(&module.types, *ty)) {
            hinted.push(id);
        }
    }
    for id in hinted {
        let Some(mut function) = module.function_mut(id).map(std::mem::take) else { continue };
        pointees(&mut function).for_each(|ty| *ty = stored.of_object(module, *ty));
        module.globals[id].kind = GlobalKind::Function(Box::new(function));
    }
    if replacements.is_empty() {
        return false;
    }
    let declared = module.globals.values_mut().filter_map(|global| match &mut global.kind {
        GlobalKind::Function(function) => Some(&mut function.attributes),
        _ => None,
    });
    for list in declared.chain(module.call_sites.values_mut().map(|site| &mut site.attributes)) {
        list.params.iter_mut().for_each(|set| *set = replacements.get(set).copied().unwrap_or(*set));
    }
    true
}

fn pointees(function: &mut Function) -> impl Iterator<Item = &mut TypeId> {
    let params = function.body.params.values_mut().map(|param| &mut param.pointee);
    params.chain([&mut function.result_pointee]).flatten()
}

fn with_stored_types(
    module: &mut Module,
    stored: &mut StoredTypes,
    set: Option<AttributeSetId>,
) -> Option<AttributeSetId> {
    let mut attributes = module.attributes[set].to_vec();
    for attribute in &mut attributes {
        if let AttributeValue::Type(ty) = &mut attribute.value {
            *ty = stored.of_object(module, *ty);
        }
    }
    module.attributes.intern(&attributes)
}
