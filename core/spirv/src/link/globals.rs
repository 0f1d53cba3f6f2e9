//! Merges what stands before the functions: strings, types, constants, variables and debug
//! information. Equal things become one, and everything is defined before its use.

use std::iter;

use rustc_hash::{FxHashMap, FxHashSet};
use spvlab_diagnostics::Diagnostic;

use super::mapper::Mapper;
use super::symbols::Resolution;
use super::unit::{Entity, Unit};
use super::{Diagnostics, recursive};
use crate::grammar::Class;
use crate::spv::{Decoration, MemoryModel, Op, StorageClass};
use crate::{Draft, Id, Inst};

const VIEW: &str = "this unit declares the variable with another type than its definition has";

pub(super) fn merge(
    units: &[Unit<'_>],
    resolution: &Resolution,
    mapper: &mut Mapper,
    draft: &mut Draft,
    diagnostics: &mut Diagnostics,
) {
    let (by_key, key, forward_defined, views) = Default::default();
    let mut merger = Merger { units, resolution, mapper, draft, by_key, key, forward_defined, views };
    // An address may come from a later unit, so whatever hangs on one waits for all types.
    let waiting: Vec<Entity> = units.iter().flat_map(|unit| merger.add_independent(unit)).collect();
    for root in waiting {
        if let Err(cycle) = merger.add_with_dependencies(root) {
            diagnostics.push(cyclic(units, &cycle));
            return;
        }
    }
    for unit in units {
        unit.globals.iter().filter(|inst| is_extended(**inst)).for_each(|&inst| merger.add(unit, inst));
    }
}

fn is_extended(inst: Inst<'_>) -> bool {
    matches!(inst.op(), Op::ExtInst | Op::ExtInstWithForwardRefsKHR)
}

/// Whether two such instructions with equal operands and decorations mean the same.
pub(super) fn is_mergeable(unit: &Unit<'_>, inst: Inst<'_>) -> bool {
    let id = inst.result_id().unwrap_or_default();
    let is_bound = |decoration| unit.decoration(id, decoration).is_some();
    let by_kind = match inst.info().class {
        Class::TypeDeclaration | Class::ConstantCreation | Class::Debug => true,
        _ if inst.is_variable() => {
            inst.arg(0) == StorageClass::PushConstant as u32
                || [Decoration::BuiltIn, Decoration::Binding, Decoration::Location].into_iter().any(is_bound)
        }
        _ => {
            matches!(inst.op(), Op::Undef | Op::ExtInstImport)
                || inst.ext_inst().is_some_and(|(set, _)| set.is_debug_info())
        }
    };
    by_kind && !unit.annotations_of(id).iter().any(|annotation| annotation.has_ids())
}

/// Appends the decorations of `id` to a key.
pub(super) fn write_decorations(unit: &Unit<'_>, id: Id, key: &mut Vec<u32>) {
    let decorations = unit.sorted_decorations(id);
    key.push(decorations.len() as u32);
    for (member, words) in decorations {
        key.extend([member.unwrap_or(u32::MAX), words.len() as u32]);
        key.extend_from_slice(words);
    }
}

/// The ids that a global and its continuations use.
fn for_each_dependency(inst: Inst<'_>, mut visit: impl FnMut(Id)) {
    inst.result_type().into_iter().for_each(&mut visit);
    iter::once(inst).chain(inst.continuations()).for_each(|part| part.for_each_id(|_, id| visit(id)));
}

fn cyclic(units: &[Unit<'_>], cycle: &[Entity]) -> Diagnostic<super::Place> {
    let is_variable = |it: &&Entity| it.unit(units).module.def(it.id).is_some_and(Inst::is_variable);
    let place = |entity: &Entity| entity.unit(units).place_of(entity.id);
    let name = cycle.iter().find(is_variable).unwrap_or(&cycle[0]);
    let message =
        format!("the initialiser of `%{}` leads back to itself", name.unit(units).id_names().of(name.id));
    let error = Diagnostic::error(place(name), message)
        .with_note("SPIR-V defines every global before its use, so initialisers cannot form a cycle");
    let others = cycle.iter().filter(is_variable).skip(1).take(8);
    others.fold(error, |error, other| error.with_label(place(other), "through this variable"))
}

struct Merger<'a, 'm> {
    units: &'a [Unit<'m>],
    resolution: &'a Resolution,
    mapper: &'a mut Mapper,
    draft: &'a mut Draft,
    by_key: FxHashMap<Vec<u32>, Id>,
    /// Scratch space for the key of the instruction being added.
    key: Vec<u32>,
    /// Linked ids that were used before their definition, and have one by now.
    forward_defined: FxHashSet<Id>,
    /// The variable behind each cast of one.
    views: FxHashMap<u32, u32>,
}

impl<'m> Merger<'_, 'm> {
    /// Adds the globals that hang on no variable, and returns the others.
    fn add_independent(&mut self, unit: &Unit<'m>) -> Vec<Entity> {
        let declarations = unit.globals.iter().filter(|inst| inst.op() == Op::TypeForwardPointer);
        let forward: FxHashSet<Id> = declarations.map(|inst| inst.id_arg(0)).collect();
        let mut waiting = Vec::new();
        for &inst in unit.globals.iter().filter(|inst| !is_extended(**inst) && !inst.is_continuation()) {
            let mut is_ready = !inst.is_variable();
            for_each_dependency(inst, |id| is_ready &= self.mapper.get(unit.entity(id)).is_some());
            match inst.result_id() {
                _ if inst.op() == Op::TypeForwardPointer => self.declare_forward(unit, inst, &forward),
                Some(id) if !is_ready => waiting.push(unit.entity(id)),
                _ => self.add(unit, inst),
            }
        }
        waiting
    }

    fn declare_forward(&mut self, unit: &Unit<'m>, inst: Inst<'m>, forward: &FxHashSet<Id>) {
        let pointer = unit.entity(inst.id_arg(0));
        let key =
            recursive::key(unit, pointer.id, forward).map(|key| [&[inst.words()[0]], &key[..]].concat());
        if let Some(&linked) = key.as_ref().and_then(|key| self.by_key.get(key)) {
            return self.mapper.set(pointer, linked);
        }
        self.mapper.copy(unit, inst, &mut self.draft.globals);
        self.by_key.extend(key.map(|key| (key, self.mapper.map(pointer))));
    }

    /// Adds `root` after all that it uses. Fails with the globals of a cycle.
    fn add_with_dependencies(&mut self, root: Entity) -> Result<(), Vec<Entity>> {
        let mut path = indexmap::IndexSet::<Entity, rustc_hash::FxBuildHasher>::default();
        let mut stack = vec![(root, false)];
        while let Some((entity, is_expanded)) = stack.pop() {
            let unit = entity.unit(self.units);
            let Some(inst) = unit.module.def(entity.id) else { continue };
            let definition = self.resolution.bindings.get(&entity).map(|binding| binding.definition);
            if is_expanded {
                path.pop();
                match definition {
                    Some(definition) => self.add_view(unit, inst, definition),
                    None => self.add(unit, inst),
                }
            } else if let Some(start) = path.get_index_of(&entity) {
                return Err(path.into_iter().skip(start).filter(|&it| self.resolution.keeps(it)).collect());
            } else if self.mapper.get(entity).is_none() && !self.resolution.unused.contains(&entity) {
                path.insert(entity);
                stack.push((entity, true));
                match definition {
                    Some(definition) => stack.push((definition, false)),
                    None => for_each_dependency(inst, |id| stack.push((unit.entity(id), false))),
                }
            }
        }
        Ok(())
    }

    /// Lets a declared variable stand for its definition, through a cast if their types differ.
    fn add_view(&mut self, unit: &Unit<'m>, declaration: Inst<'m>, definition: Entity) {
        let (Some(id), Some(ty)) = (declaration.result_id(), declaration.result_type()) else { return };
        let owner = definition.unit(self.units);
        let defined_type = owner.module.type_of(definition.id).map(|ty| self.mapper.map(owner.entity(ty)));
        let (ty, variable) = (self.mapper.map(unit.entity(ty)), self.mapper.map(definition));
        if defined_type == Some(ty) {
            return self.mapper.set(unit.entity(id), variable);
        }
        let view = *self.by_key.entry(vec![Op::Bitcast as u32, ty.0, variable.0]).or_insert_with(|| {
            let (view, origin) = (self.mapper.fresh(), self.mapper.because(unit, declaration, VIEW));
            self.draft.globals.push(
                Op::SpecConstantOp,
                &[ty.0, view.0, Op::Bitcast as u32, variable.0],
                origin,
            );
            view
        });
        self.views.insert(view.0, variable.0);
        self.mapper.set(unit.entity(id), view);
    }

    /// Copies `inst`, unless the linked module already has its equal.
    fn add(&mut self, unit: &Unit<'m>, inst: Inst<'m>) {
        let entity = inst.result_id().map(|id| unit.entity(id));
        let is_keyed = is_mergeable(unit, inst);
        if is_keyed {
            self.write_key(unit, inst);
        }
        let equal = if is_keyed { self.by_key.get(&self.key).copied() } else { None };
        match (entity.and_then(|entity| self.mapper.get(entity)), equal) {
            (Some(promised), _) if !self.forward_defined.insert(promised) => return,
            (None, Some(equal)) => {
                return entity.into_iter().for_each(|entity| self.mapper.set(entity, equal));
            }
            _ => self.copy(unit, inst),
        }
        if is_keyed && equal.is_none() {
            let linked = entity.map(|entity| self.mapper.map(entity));
            self.by_key.insert(self.key.clone(), linked.unwrap_or_default());
        }
    }

    fn write_key(&mut self, unit: &Unit<'m>, inst: Inst<'m>) {
        self.key.clear();
        for part in iter::once(inst).chain(inst.continuations()) {
            self.key.push(part.words()[0]);
            self.mapper.write_operands(unit, part, &mut self.key);
        }
        let id = inst.result_id().unwrap_or_default();
        // Producers differ in what else they say about a kernel's builtin, and none of it matters.
        match unit.decoration(id, Decoration::BuiltIn) {
            Some(builtin) if self.draft.memory_model == MemoryModel::OpenCL => {
                self.key.extend_from_slice(builtin)
            }
            _ => write_decorations(unit, id, &mut self.key),
        }
    }

    fn copy(&mut self, unit: &Unit<'m>, inst: Inst<'m>) {
        let out = match inst.info().class {
            _ if inst.op() == Op::ExtInstImport => &mut self.draft.imports,
            Class::Debug => &mut self.draft.sources,
            _ => &mut self.draft.globals,
        };
        let line = inst.result_id().and_then(|id| unit.lines.get(&id));
        line.into_iter().for_each(|&line| self.mapper.copy(unit, line, out));
        self.mapper.copy_edited(unit, inst, inst.info().opcode, out, |operands| {
            // Debug information must name a variable itself, not a cast of it.
            if is_extended(inst) && !self.views.is_empty() {
                inst.for_each_id(|at, _| {
                    let operand = &mut operands[2 + at];
                    *operand = self.views.get(operand).copied().unwrap_or(*operand);
                });
            }
        });
        inst.continuations().for_each(|part| self.mapper.copy(unit, part, out));
        if let Some(&line) = line {
            out.push(Op::NoLine, &[], self.mapper.origin(unit, line));
        }
    }
}
