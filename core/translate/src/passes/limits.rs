//! The limits of legalisation, and the refusal of types that are too large to take apart.

use spvlab_diagnostics::{Diagnostic, Span};
use spvlab_llvm::ir::{Module, Type, TypeId, Types};

use super::Pass;
use super::type_set::TypeSet;
use crate::Target;

pub const MAX_INTEGER_BITS: u32 = 32_768;
pub const MAX_VECTOR_LANES: u32 = 4096;
pub const MAX_VECTOR_BITS: u64 = 1 << 20;
/// Into how many accesses one load or store of an aggregate may be split.
pub const MAX_SPLIT_ACCESSES: u64 = 65_536;
/// How many instructions one pass may add to a module.
pub const MAX_ADDED_INSTRUCTIONS: usize = 2_000_000;
/// Of how many constants an alias may consist, once the aliases in it are replaced.
pub const MAX_ALIASEE_PARTS: u32 = 256;

pub const PASS: Pass = Pass { name: "limits", run };

fn run(module: &mut Module, _: &Target) -> Result<bool, Diagnostic> {
    let types = &module.types;
    let mut objections: Vec<String> = types.iter().filter_map(|(ty, _)| objection(types, ty)).collect();
    objections.sort();
    objections.dedup();
    for message in objections {
        if let Some(span) = first_use(module, &|ty| objection(types, ty).as_ref() == Some(&message)) {
            return Err(Diagnostic::error(span, message));
        }
    }
    Ok(false)
}

fn objection(types: &Types, ty: TypeId) -> Option<String> {
    let (bits, lanes) = (types.int_bits(ty).unwrap_or(0), types.lanes(ty).unwrap_or(1));
    if let Type::Vector { scalable: true, .. } = types[ty] {
        Some("a scalable vector has no translation: SPIR-V's have a fixed length".to_owned())
    } else if bits > MAX_INTEGER_BITS {
        Some(format!("an integer is wider than the limit of {MAX_INTEGER_BITS} bits"))
    } else if lanes > MAX_VECTOR_LANES {
        Some(format!("a vector is longer than the limit of {MAX_VECTOR_LANES} lanes"))
    } else {
        (u64::from(bits) * u64::from(lanes) > MAX_VECTOR_BITS)
            .then(|| format!("a vector is larger than the limit of {MAX_VECTOR_BITS} bits"))
    }
}

fn first_use(module: &Module, wanted: &dyn Fn(TypeId) -> bool) -> Option<Span> {
    let set = TypeSet::containing(&module.types, wanted)?;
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
