//! Ways to edit a body that do not go through it instruction by instruction.

use rustc_hash::FxHashMap;
use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{
    BlockId, Body, ConstId, ConstKind, EntityRef, GlobalId, InstId, Module, Name, TypeId, Value,
};

use crate::Target;
use crate::passes::rewrite::Replacements;
use crate::passes::{Builder, constants};
use crate::queries::global_under;

pub fn definitions(module: &Module) -> Vec<GlobalId> {
    module.functions().filter(|(_, function)| !function.is_declaration()).map(|(id, _)| id).collect()
}

/// Runs `edit` on every definition, and says whether it changed any.
pub fn edit_each(
    module: &mut Module,
    target: &Target,
    reason: &'static str,
    edit: &mut dyn FnMut(&mut Builder) -> Result<bool, Diagnostic>,
) -> Result<bool, Diagnostic> {
    let mut changed = false;
    for function in definitions(module) {
        changed |= Builder::edit(module, target, function, reason, &mut *edit).unwrap_or(Ok(false))?;
    }
    Ok(changed)
}

/// Instructions that wait to be put before others, all in one sweep.
#[derive(Default)]
pub struct Insertions {
    scratch: Option<BlockId>,
    waiting: Vec<(InstId, InstId)>,
}

impl Insertions {
    /// What `build` adds, which is no control flow, will come before `anchor`.
    pub fn before<T>(
        &mut self,
        builder: &mut Builder,
        anchor: InstId,
        build: impl FnOnce(&mut Builder) -> T,
    ) -> T {
        let (current, scratch) = (builder.block(), *self.scratch.get_or_insert_with(|| builder.add_block()));
        builder.switch_to(scratch);
        let result = build(builder);
        builder.switch_to(current);
        self.waiting.extend(builder.body.blocks[scratch].insts.drain(..).map(|inst| (anchor, inst)));
        result
    }

    pub fn apply(mut self, body: &mut Body) {
        if self.waiting.is_empty() {
            return;
        }
        self.waiting.sort_by_key(|&(anchor, _)| anchor);
        let mut first = vec![u32::MAX; body.insts.len()];
        for (position, (anchor, _)) in self.waiting.iter().enumerate().rev() {
            first[anchor.index()] = position as u32;
        }
        for &block in &body.order {
            let insts = &mut body.blocks[block].insts;
            for inst in std::mem::take(insts) {
                let waiting = self.waiting.get(first[inst.index()] as usize..).unwrap_or_default();
                insts.extend(waiting.iter().take_while(|&&(anchor, _)| anchor == inst).map(|&(_, new)| new));
                insts.push(inst);
            }
        }
    }
}

/// Replaces all uses of the replaced instructions, and removes those.
pub fn substitute(body: &mut Body, replacements: &Replacements) {
    if !replacements.is_empty() {
        replacements.apply(body.all_operands_mut());
        retain_insts(body, |inst| !replacements.contains(inst));
    }
}

/// Says whether any instruction went.
pub fn retain_insts(body: &mut Body, keep: impl Fn(InstId) -> bool) -> bool {
    let mut removed = false;
    for &block in &body.order {
        let insts = &mut body.blocks[block].insts;
        let count = insts.len();
        insts.retain(|&inst| keep(inst));
        removed |= insts.len() < count;
    }
    removed
}

/// A name for a copy or a successor of what had `name`.
pub fn inherited(name: Name) -> Name {
    if matches!(name, Name::Text(_)) { name } else { Name::None }
}

/// Calls an intrinsic that is overloaded on `overloads`.
pub fn call_overloaded(
    builder: &mut Builder,
    intrinsic: &str,
    overloads: &[TypeId],
    result: TypeId,
    arguments: &[Value],
) -> Value {
    let mut name = String::with_capacity(96);
    name.push_str(intrinsic);
    for &ty in overloads {
        name.push('.');
        mangle(builder, ty, &mut name);
    }
    builder.call_named(&name, result, arguments)
}

/// Spells a type as the names of intrinsics do.
fn mangle(builder: &Builder, ty: TypeId, name: &mut String) {
    use std::fmt::Write;

    use spvlab_llvm::ir::Type;
    let names = &builder.module.names;
    match &builder.module.types[ty] {
        Type::Array { element, len } => {
            _ = write!(name, "a{len}");
            mangle(builder, *element, name);
        }
        Type::Struct { name: Name::None, fields, .. } => {
            name.push_str("sl_");
            fields.iter().for_each(|&field| mangle(builder, field, name));
            name.push('s');
        }
        Type::Struct { name: own, .. } => name.extend(["s_", names.text(*own), "s"]),
        Type::Target { name: own, types, ints } => {
            name.extend(["t", &names[*own]]);
            for &part in types {
                name.push('_');
                mangle(builder, part, name);
            }
            ints.iter().for_each(|int| _ = write!(name, "_{int}"));
            name.push('t');
        }
        _ => name.push_str(&builder.mangle(ty)),
    }
}

/// Calls `visit` on each global whose address is part of `constant`, unless `seen` has that part.
pub fn visit_globals(module: &Module, constant: ConstId, seen: &mut [bool], visit: &mut dyn FnMut(GlobalId)) {
    if std::mem::replace(&mut seen[constant.index()], true) {
        return;
    }
    match &module.constants[constant].kind {
        ConstKind::Global(global) => visit(*global),
        kind => constants::parts(kind).iter().for_each(|&part| visit_globals(module, part, seen, visit)),
    }
}

type StandIn<'a> = &'a mut dyn FnMut(&mut Builder, GlobalId) -> Result<Option<Value>, Diagnostic>;

/// Replaces the globals for which `stand_in` builds a pointer, once each, at the function's start.
pub fn replace_globals(builder: &mut Builder, stand_in: StandIn) -> Result<bool, Diagnostic> {
    let mut known = FxHashMap::default();
    let mut insertions = Insertions::default();
    let insts: Vec<InstId> = builder.body.inst_ids().collect();
    let mut changed = false;
    for &inst in &insts {
        for position in 0..builder.body.operands(inst).len() {
            let Value::Const(constant) = builder.body.operands(inst)[position] else { continue };
            if global_under(builder.module, constant).is_none() {
                continue;
            }
            builder.stand_for(inst);
            let rebuild = |builder: &mut Builder| rebuild_address(builder, constant, &mut known, stand_in);
            if let Some(pointer) = insertions.before(builder, insts[0], rebuild)? {
                builder.body.operands_mut(inst)[position] = pointer;
                changed = true;
            }
        }
    }
    insertions.apply(builder.body);
    Ok(changed)
}

fn rebuild_address(
    builder: &mut Builder,
    address: ConstId,
    known: &mut FxHashMap<ConstId, Option<Value>>,
    stand_in: StandIn,
) -> Result<Option<Value>, Diagnostic> {
    if let Some(&pointer) = known.get(&address) {
        return Ok(pointer);
    }
    let constant = builder.module.constants[address].clone();
    let pointer = match constant.kind {
        ConstKind::Global(global) => stand_in(builder, global)?
            .map(|pointer| builder.cast(spvlab_llvm::ir::CastOp::AddrSpaceCast, pointer, constant.ty)),
        ConstKind::Expression { op, flags, operands } => {
            rebuild_address(builder, operands[0], known, stand_in)?.map(|base| {
                let indices = operands[1..].iter().map(|&index| Value::Const(index));
                builder.push_flagged(
                    op,
                    flags,
                    constant.ty,
                    &[base].into_iter().chain(indices).collect::<Vec<_>>(),
                )
            })
        }
        _ => None,
    };
    known.insert(address, pointer);
    Ok(pointer)
}
