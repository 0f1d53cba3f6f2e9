//! Gives every handle an explicit set and binding, counters included.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{Body, InstId, Module, TypeId, Value};

use super::editing::{call_overloaded, definitions};
use super::resources::{HANDLE_FROM_BINDING, ResourceCall};
use crate::Target;
use crate::passes::{Builder, Pass, Rewrite, rewrite};

pub const BINDINGS: Pass = Pass { name: "bindings", run };

/// What a call asks for: a binding, or the first free one in its turn.
#[derive(Clone, Copy)]
struct Request {
    set: u32,
    binding_or_turn: u32,
    implicit: bool,
}

fn run(module: &mut Module, target: &Target) -> Result<bool, Diagnostic> {
    let mut taken = FxHashSet::default();
    let mut assigned = BTreeMap::new();
    let mut needed = false;
    for (_, function) in module.functions() {
        for inst in function.body.inst_ids() {
            let Some((call, request)) = request(module, &function.body, inst)? else { continue };
            needed |= call != ResourceCall::Handle;
            match request.implicit {
                true => _ = assigned.insert((request.binding_or_turn, request.set), 0),
                false => _ = taken.insert((request.set, request.binding_or_turn)),
            }
        }
    }
    let mut next_free = FxHashMap::default();
    for (&(_, set), binding) in &mut assigned {
        let next = next_free.entry(set).or_insert(0);
        while !taken.insert((set, *next)) {
            *next += 1;
        }
        *binding = *next;
    }
    let functions = if needed { definitions(module) } else { Vec::new() };
    let reason = "a resource without a binding gets the first free one of its set";
    rewrite(module, target, &functions, reason, &mut |builder, inst| match request(
        builder.module,
        builder.body,
        inst,
    )? {
        Some((call, request)) if call != ResourceCall::Handle => {
            let Request { set, binding_or_turn, implicit } = request;
            let binding = if implicit { assigned[&(binding_or_turn, set)] } else { binding_or_turn };
            bind(builder, inst, call, [set, binding]).map(Rewrite::Replace)
        }
        _ => Ok(Rewrite::Keep),
    })
}

fn request(
    module: &Module,
    body: &Body,
    inst: InstId,
) -> Result<Option<(ResourceCall, Request)>, Diagnostic> {
    let Some(call) = ResourceCall::of(module, body, inst) else { return Ok(None) };
    let (set, number, implicit) = match call {
        ResourceCall::Handle => (1, 2, false),
        ResourceCall::ImplicitHandle => (2, 1, true),
        ResourceCall::Counter => (3, 2, false),
        ResourceCall::ImplicitCounter => (3, 2, true),
        _ => return Ok(None),
    };
    let constant = |position: usize| {
        module.as_int(body.operands(inst)[position]).map(|number| number as u32).ok_or_else(|| {
            Diagnostic::error(
                body[inst].origin.span,
                "a resource's set, binding and array size must be constants",
            )
            .with_note("they become decorations of a variable")
        })
    };
    constant(3)?;
    Ok(Some((call, Request { set: constant(set)?, binding_or_turn: constant(number)?, implicit })))
}

/// A counter has the array size, the index and the name of its buffer.
fn bind(
    builder: &mut Builder,
    inst: InstId,
    call: ResourceCall,
    place: [u32; 2],
) -> Result<Value, Diagnostic> {
    let is_handle =
        |buffer| ResourceCall::of(builder.module, builder.body, buffer) == Some(ResourceCall::Handle);
    let described = match (call, builder.body.operands(inst)[1]) {
        (ResourceCall::ImplicitHandle, _) => inst,
        (_, Value::Inst(buffer)) if is_handle(buffer) => buffer,
        _ => return Err(builder.error("a counter's buffer must come straight from its binding")),
    };
    let mut arguments = place.map(|number| builder.int(TypeId::I32, number.into())).to_vec();
    arguments.extend(&builder.module.arguments(builder.body, described)[2..]);
    let ty = builder.body[inst].ty;
    Ok(call_overloaded(builder, HANDLE_FROM_BINDING, &[ty], ty, &arguments))
}
