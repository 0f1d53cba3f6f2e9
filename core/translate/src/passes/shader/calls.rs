//! Tells what a call calls.

use spvlab_llvm::ir::{Body, InstId, Module, Opcode, Value};

use crate::passes::callee;

pub const LOOP_MERGE: &str = "llvm.spv.loop.merge";
pub const SELECTION_MERGE: &str = "llvm.spv.selection.merge";

/// Empty for anything but a direct call.
#[inline]
pub fn callee_name<'m>(module: &'m Module, body: &Body, inst: InstId) -> &'m str {
    callee(module, body, inst).map_or("", |function| module.global_name(function))
}

/// Whether `name` is `intrinsic`, with or without the types of an overload.
#[inline]
pub fn is_overload_of(name: &str, intrinsic: &str) -> bool {
    let Some(rest) = name.strip_prefix(intrinsic) else { return false };
    // A further word makes another intrinsic: `wave.all.equal` is no `wave.all`.
    let is_type = |word: &str| word == "tspirv" || word.contains(|it: char| !it.is_ascii_lowercase());
    rest.is_empty() || rest.strip_prefix('.').and_then(|types| types.split('.').next()).is_some_and(is_type)
}

/// The convergence token that a call is bound to.
pub fn convergence_token(module: &Module, body: &Body, inst: InstId) -> Option<Value> {
    let Opcode::Call(site) = body[inst].op else { return None };
    let mut position = 1 + module.arguments(body, inst).len();
    for &(tag, count) in &module.call_sites[site].bundles {
        if &module.names[tag] == "convergencectrl" {
            return body.operands(inst).get(position).copied();
        }
        position += count as usize;
    }
    None
}

/// Whether the call's effect may depend on which other invocations make it too.
pub fn is_convergent(module: &Module, body: &Body, inst: InstId) -> bool {
    const COOPERATIVE: [&str; 8] =
        ["wave.", "quad.", "subgroup.ballot", "subgroup.prefix.", ".with.group.sync", "ddx", "ddy", "fwidth"];
    let Some(function) = callee(module, body, inst) else { return false };
    match module.global_name(function).strip_prefix("llvm.") {
        Some(intrinsic) => (intrinsic.strip_prefix("spv."))
            .is_some_and(|name| COOPERATIVE.iter().any(|part| name.contains(part))),
        None => true,
    }
}
