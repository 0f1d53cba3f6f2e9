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
    name.strip_prefix(intrinsic).is_some_and(|types| types.is_empty() || types.starts_with('.'))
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
    const COOPERATIVE: [&str; 5] = ["wave.", "group.memory.", "ddx", "ddy", "fwidth"];
    let Some(function) = callee(module, body, inst) else { return false };
    match module.global_name(function).strip_prefix("llvm.") {
        Some(intrinsic) => (intrinsic.strip_prefix("spv."))
            .is_some_and(|name| COOPERATIVE.iter().any(|prefix| name.starts_with(prefix))),
        None => true,
    }
}
