//! Takes pointers, handles and the numbers of bindings out of memory.

mod promote;
mod split;

use rustc_hash::FxHashMap;
use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{Access, Body, ConstKind, GlobalId, GlobalKind, InstId, Module, Opcode, TypeId, Value};

pub use self::promote::promote;
use super::editing::{edit_each, inherited, replace_globals, retain_insts};
use super::pointers::{expand_copies, resolve_choices};
use super::resources::OpaqueTypes;
use super::unused;
use crate::Target;
use crate::passes::{Builder, Pass};
use crate::queries::is_undefined;

/// After inlining, all that uses such a global is one function, of which it becomes a local.
pub const LOCALISE_HANDLES: Pass = Pass { name: "localise-handles", run: localise_handles };

/// Splits the variables that hold handles, and turns variables into values.
pub const PROMOTE: Pass = Pass { name: "promote-memory", run: promote_memory };

/// A round undoes one level of pointers to variables that hold pointers.
const MAX_ROUNDS: usize = 64;

fn localise_handles(module: &mut Module, target: &Target) -> Result<bool, Diagnostic> {
    let opaque = OpaqueTypes::new(module);
    edit_each(
        module,
        target,
        "a global cannot hold a handle or a pointer, so it is a local",
        &mut |builder| {
            let mut locals = FxHashMap::default();
            let mut local = |builder: &mut Builder, global| {
                Ok(*locals.entry(global).or_insert_with(|| localise(builder, &opaque, global)))
            };
            // An initial value may be the address of another such global.
            let mut changed = false;
            while replace_globals(builder, &mut local)? {
                changed = true;
            }
            Ok(changed)
        },
    )
}

fn localise(builder: &mut Builder, opaque: &OpaqueTypes, id: GlobalId) -> Option<Value> {
    let global = &builder.module.globals[id];
    let GlobalKind::Variable(variable) = &global.kind else { return None };
    let (ty, name) = (global.value_type, global.name);
    let initial = Value::Const(variable.initializer.filter(|_| opaque.contains(builder.module, ty))?);
    let local = builder.variable(ty);
    if let Value::Inst(local) = local {
        builder.body[local].name = inherited(name);
    }
    if !is_undefined(builder.module, initial) {
        builder.push(Opcode::Store(Access::default()), TypeId::VOID, &[initial, local]);
    }
    Some(local)
}

fn promote_memory(module: &mut Module, target: &Target) -> Result<bool, Diagnostic> {
    let opaque = OpaqueTypes::new(module);
    let mut changed = false;
    for function in super::editing::definitions(module) {
        for _ in 0..MAX_ROUNDS {
            let (progress, unfinished) = round(module, target, function, &opaque)?;
            changed |= progress;
            if !progress || !unfinished {
                break;
            }
        }
    }
    Ok(changed)
}

/// Says whether anything changed, and whether another round may do more.
fn round(
    module: &mut Module,
    target: &Target,
    function: GlobalId,
    opaque: &OpaqueTypes,
) -> Result<(bool, bool), Diagnostic> {
    let reason = "a variable became a value, which depends on the path taken";
    let outcome = Builder::edit(module, target, function, reason, |builder| {
        let tidied = hoist_variables(builder.module, builder.body)
            | unused::remove_instructions(builder.module, builder.body, opaque);
        let variables = variables(builder.body);
        let holds_opaque = variables.iter().any(|&(_, ty)| opaque.contains(builder.module, ty));
        let scalars: Vec<InstId> = (variables.into_iter())
            .filter_map(|(variable, ty)| (!builder.module.types.is_aggregate(ty)).then_some(variable))
            .collect();
        let promoted = promote(builder, &scalars, usize::MAX);
        if promoted {
            unused::remove_instructions(builder.module, builder.body, opaque);
        }
        (tidied, promoted, holds_opaque)
    });
    let (tidied, promoted, holds_opaque) = outcome.unwrap_or_default();
    if promoted || !holds_opaque {
        return Ok((tidied || promoted, holds_opaque));
    }
    let progress = split::split_variables(module, target, function, opaque)?
        || resolve_choices(module, target, function)?
        || expand_copies(module, target, function)?;
    Ok((tidied || progress, progress))
}

/// The single objects that the entry block allocates, with their types.
fn variables(body: &Body) -> Vec<(InstId, TypeId)> {
    let entry = body.blocks[body.order[0]].insts.iter();
    let as_variable = |&inst: &InstId| match body[inst].op {
        Opcode::Alloca { allocated, .. } if body.operands(inst).is_empty() => Some((inst, allocated)),
        _ => None,
    };
    entry.filter_map(as_variable).collect()
}

/// Moves each `alloca` of a constant size to the top, with its count made part of its type.
fn hoist_variables(module: &mut Module, body: &mut Body) -> bool {
    let is_alloca = |inst: &InstId| matches!(body[*inst].op, Opcode::Alloca { .. });
    let is_constant = |count: &Value| matches!(module.const_kind(*count), Some(ConstKind::Int(_)));
    let in_place =
        body.inst_ids().take_while(|inst| is_alloca(inst) && body.operands(*inst).is_empty()).count();
    let mut moved: Vec<InstId> = body.inst_ids().skip(in_place).filter(is_alloca).collect();
    moved.retain(|&inst| body.operands(inst).iter().all(is_constant));
    for &inst in &moved {
        let count = body.operands(inst).first().and_then(|&count| module.as_int(count)).unwrap_or(1);
        if let Opcode::Alloca { allocated, .. } = &mut body[inst].op
            && count != 1
        {
            *allocated = module.types.array(*allocated, count);
        }
        body.set_operands(inst, &[]);
    }
    if moved.is_empty() {
        return false;
    }
    moved.sort_unstable();
    retain_insts(body, |inst| moved.binary_search(&inst).is_err());
    let entry = body.order[0];
    body.blocks[entry].insts.splice(in_place..in_place, moved);
    true
}
