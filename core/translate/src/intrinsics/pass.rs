//! Replaces the calls of intrinsics that the emitter does not take.

use rustc_hash::FxHashMap;
use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{
    Body, EntityRef, Flags, Function, GlobalId, InstId, Module, Opcode, Type, TypeId, Value,
};

use super::row::{Expansion, Row};
use super::{Call, has_legal_lanes, memory, signature, table, value_of};
use crate::Target;
use crate::passes::{Builder, Needs, Pass, Rewrite, Step, Survey, callee, rewrite, rewrite_calls};

pub const PASS: Step = Step::Surveyed("intrinsics", run);
/// A shader's pointers are resolved early, and must by then be used by plain loads and stores.
pub const ON_POINTERS: Pass = Pass { name: "pointer-intrinsics", run: run_on_pointers };

const REASON: &str = "part of the expansion of an intrinsic that no single instruction matches exactly";

/// Why the calls of a declaration need a look.
#[derive(Clone, Copy)]
enum Work {
    Known(&'static Row),
    /// A `memcpy`, which nearly always stays.
    Copy(&'static Row),
    /// One of `llvm.spv.*`, on vectors that the target lacks.
    LaneByLane,
    Unknown,
}

/// For each global, what its calls need.
#[derive(Default)]
pub struct Callees(Vec<Option<Work>>);

impl Callees {
    /// Looks at the globals that are new.
    pub fn update(&mut self, module: &Module, target: &Target) {
        let new = (self.0.len()..module.globals.len()).map(GlobalId::new);
        self.0.extend(new.map(|id| work_for(module, target, id)));
    }

    #[inline]
    pub fn needs_work(&self, module: &Module, body: &Body, inst: InstId) -> bool {
        self.work_at(module, body, inst).is_some()
    }

    #[inline]
    fn work_at(&self, module: &Module, body: &Body, inst: InstId) -> Option<(GlobalId, Work)> {
        let callee = callee(module, body, inst)?;
        match (*self.0.get(callee.index())?)? {
            Work::Copy(_) if memory::is_plain_length(module, body, body.operands(inst)[3]) => None,
            work => Some((callee, work)),
        }
    }
}

fn run(module: &mut Module, survey: &mut Survey) -> Result<bool, Diagnostic> {
    let functions = survey.functions_with(module, Needs::INTRINSICS);
    let is_replaced = |work: &Option<Work>| !matches!(work, None | Some(Work::Copy(_)));
    let mut unused: Vec<bool> = survey.callees.0.iter().map(is_replaced).collect();

    let changed = rewrite(module, survey.target, &functions, REASON, &mut |builder, inst| match survey
        .callees
        .work_at(builder.module, builder.body, inst)
    {
        Some((callee, work)) => lower(builder, inst, callee, work),
        None => Ok(look_through_expansion(builder, inst)),
    })?;

    // Helpers that expansions defined call only what needs no work.
    if unused.contains(&true) {
        unused.resize(module.globals.len(), false);
        for body in functions.iter().filter_map(|&id| module.function(id)).map(|function| &function.body) {
            body.inst_ids()
                .filter_map(|inst| callee(module, body, inst))
                .for_each(|callee| unused[callee.index()] = false);
        }
        module.retain_globals(|id| !unused[id.index()]);
    }
    Ok(changed)
}

/// Copies and fills are left to the shader pass that knows the types in memory.
fn run_on_pointers(module: &mut Module, target: &Target) -> Result<bool, Diagnostic> {
    let takes_pointer =
        |function: &Function| function.body.params.values().any(|param| module.types.is_pointer(param.ty));
    let declarations =
        module.functions().filter(|(_, function)| function.is_declaration() && takes_pointer(function));
    let row_of = |id| match work_for(module, target, id)? {
        Work::Known(row) if !row.name.starts_with("mem") => Some((id, row)),
        _ => None,
    };
    let rows: FxHashMap<_, _> = declarations.filter_map(|(id, _)| row_of(id)).collect();
    rewrite_calls(module, target, &rows, REASON, |builder, call, id, row| {
        lower(builder, call, id, Work::Known(row))
    })
}

fn work_for(module: &Module, target: &Target, declaration: GlobalId) -> Option<Work> {
    let full_name = module.global_name(declaration);
    let name = full_name.strip_prefix("llvm.")?;
    let Type::Function { result, params, .. } = &module.types[module.globals[declaration].value_type] else {
        return None;
    };
    let lacks_lanes =
        |&ty: &TypeId| module.types.lanes(ty).is_some_and(|lanes| !target.is_legal_lanes(lanes));
    if let Some(name) = name.strip_prefix("spv.") {
        if let Some(row) = table::find_shader_reduction(name).filter(|_| params.iter().any(lacks_lanes)) {
            return Some(Work::Known(row));
        }
        let has_one_lane = params.iter().any(|&ty| module.types.lanes(ty) == Some(1));
        return (has_one_lane || (lacks_lanes(result) && params.iter().any(lacks_lanes)))
            .then_some(Work::LaneByLane);
    }
    let Some(row) = table::find(name) else {
        return (!target.allows_unknown_intrinsic(full_name)).then_some(Work::Unknown);
    };
    let fits = signature::fits(&module.types, row.signature, *result, params);
    if fits && row.name.starts_with("memcpy") {
        return Some(Work::Copy(row));
    }
    let stays = matches!(row.expansion, Expansion::Emitter)
        || (row.is_native_on_lanes(&module.types, target, params, Flags::empty()) && !lacks_lanes(result));
    (!stays || !fits).then_some(Work::Known(row))
}

fn lower(builder: &mut Builder, inst: InstId, callee: GlobalId, work: Work) -> Result<Rewrite, Diagnostic> {
    let arguments = builder.module.arguments(builder.body, inst).to_vec();
    let result = builder.body[inst].ty;
    match work {
        Work::Known(row) | Work::Copy(row) => {
            lower_known(builder, row, &Call { name: row.name, result, arguments: &arguments, inst })
        }
        Work::LaneByLane => {
            let lane_type = builder.module.types.scalar(result);
            let name = format!("{}.{}", builder.module.global_name(callee), builder.mangle(lane_type));
            let mut lane =
                |builder: &mut Builder, lanes: &[Value]| Ok(builder.call_named(&name, lane_type, lanes));
            builder.map_lanes(result, &arguments, &mut lane).map(Rewrite::Replace)
        }
        Work::Unknown => {
            let name = builder.module.global_name(callee);
            Err(builder
                .error(format!("the intrinsic `{name}` has no translation"))
                .with_note("it can stay a call of an imported function")
                .with_flag("--spirv-allow-unknown-intrinsics"))
        }
    }
}

fn lower_known(builder: &mut Builder, row: &Row, call: &Call) -> Result<Rewrite, Diagnostic> {
    signature::check(builder, row.signature, call)?;
    if let Expansion::Effect(effect) = row.expansion {
        return effect(builder, call);
    }
    let types: Vec<TypeId> = call.arguments.iter().map(|&argument| builder.type_of(argument)).collect();
    if has_legal_lanes(builder, call.result)
        && row.is_native_on_lanes(&builder.module.types, builder.target, &types, builder.fast_math)
    {
        return Ok(Rewrite::Keep);
    }
    value_of(builder, row, call).map(Rewrite::Replace)
}

/// An expansion builds its pair of results only for the user's `extractvalue` to take it apart.
fn look_through_expansion(builder: &mut Builder, inst: InstId) -> Rewrite {
    if matches!(builder.body[inst].op, Opcode::ExtractValue)
        && let &[pair @ Value::Inst(source), index] = builder.body.operands(inst)
        && builder.body[source].op == Opcode::InsertValue
        && builder.body[source].origin.reason.is_some()
        && let Some(index) = builder.module.as_int(index)
    {
        return Rewrite::Replace(builder.member(pair, index));
    }
    Rewrite::Keep
}
