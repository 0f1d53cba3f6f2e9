//! Refuses the types that are too large to take apart.

use spvlab_diagnostics::{Diagnostic, Span};
use spvlab_llvm::ir::{Module, Type, TypeId, Types};

use super::Pass;
use super::type_set::TypeSet;
use crate::Target;

pub const MAX_INTEGER_BITS: u32 = 32_768;
pub const MAX_VECTOR_LANES: u32 = 4096;
/// Into how many accesses one load or store of an aggregate may be split.
pub const MAX_SPLIT_ACCESSES: u64 = 65_536;
/// How many instructions one pass may add to a module.
pub const MAX_ADDED_INSTRUCTIONS: usize = 4_000_000;

pub const PASS: Pass = Pass { name: "limits", run };

fn run(module: &mut Module, _: &Target) -> Result<bool, Diagnostic> {
    let types = &module.types;
    let is_scalable = |ty| matches!(types[ty], Type::Vector { scalable: true, .. });
    if let Some(span) = first_use(module, types, &is_scalable) {
        return Err(Diagnostic::error(
            span,
            "a scalable vector has no translation: SPIR-V's have a fixed length",
        ));
    }
    if let Some(span) = first_use(module, types, &|ty| types.int_bits(ty) > Some(MAX_INTEGER_BITS)) {
        return Err(Diagnostic::error(
            span,
            format!("an integer is wider than the limit of {MAX_INTEGER_BITS} bits"),
        ));
    }
    if let Some(span) = first_use(module, types, &|ty| types.lanes(ty) > Some(MAX_VECTOR_LANES)) {
        return Err(Diagnostic::error(
            span,
            format!("a vector is longer than the limit of {MAX_VECTOR_LANES} lanes"),
        ));
    }
    Ok(false)
}

fn first_use(module: &Module, types: &Types, wanted: &dyn Fn(TypeId) -> bool) -> Option<Span> {
    let set = TypeSet::containing(types, wanted)?;
    module.order.iter().find_map(|&id| {
        if set.contains(module.globals[id].value_type) {
            return Some(module.globals[id].origin.span);
        }
        let body = &module.function(id)?.body;
        body.inst_ids()
            .find(|&inst| set.is_introduced_by(module, body, inst))
            .map(|inst| body[inst].origin.span)
    })
}
