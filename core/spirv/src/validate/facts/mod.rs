//! What one walk over a module finds out, in tables that the rules index by id.

mod calls;
mod features;
mod outline;
mod placement;
mod stages;
mod types;

use std::cell::{Cell, OnceCell, RefCell};

pub(super) use features::Features;
pub(super) use outline::{Block, Function, Outline};
use rustc_hash::{FxHashMap, FxHashSet};
pub(super) use stages::Stages;
pub(super) use types::{Holds, Scalars, Type};

use super::report::Finding;
use super::{Api, TargetEnv};
use crate::decorations::Decorations;
use crate::grammar::{Class, ExtSet};
use crate::names::Names;
use crate::spv::{ExecutionMode, Op};
use crate::{Id, Inst, InstIndex, Module, Version};

/// What an id stands for, as far as that decides where it may be used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Role {
    #[default]
    Undefined,
    Value,
    /// A module-scope variable, or a constant that is made from one.
    Global,
    SampledImage,
    NonSemantic,
    Function,
    Type,
    Label,
    /// A string, an import or a decoration group.
    Untyped,
}

#[derive(Clone, Default)]
pub(super) struct Definition {
    /// The position in `Outline::blocks`, where 0 stands for module scope. For a function, its
    /// position in `Outline::functions`.
    pub block: u32,
    /// The positions in `Facts::types` of the type that it declares, and of a value's type.
    declared: u32,
    value_type: u32,
    pub role: Cell<Role>,
    /// The walk of the rules has left the definition behind.
    pub is_passed: Cell<bool>,
    /// Its definition has an error, so no rule looks at the instructions that use it.
    pub is_exempt: Cell<bool>,
}

impl Definition {
    #[inline(always)]
    fn of(role: Role, block: u32, value_type: u32) -> Self {
        Self { block, value_type, role: Cell::new(role), ..Self::default() }
    }
}

pub(super) struct EntryPoint<'m> {
    pub inst: Inst<'m>,
    pub model: u32,
    pub stage: Stages,
    pub function: Id,
    pub interface: &'m [u32],
}

pub(super) struct Facts<'m> {
    pub module: &'m Module,
    pub version: Version,
    pub bound: u32,
    pub env: Option<TargetEnv>,
    pub api: Api,
    pub features: Features,
    definitions: Vec<Definition>,
    /// Stands for all the ids beyond the table.
    beyond: Definition,
    /// In the order of declaration, after one that stands for no type.
    pub types: Vec<Type<'m>>,
    /// All that the module's types hold.
    pub declared_kinds: Holds,
    /// Whether there can be values, such as logical pointers, that any instruction might misuse.
    pub has_limited_values: bool,
    pub imports_shader_debug_info: bool,
    /// Some `OpEntryPoint` names no function.
    pub has_lost_entry_point: bool,
    pub decorations: Decorations<'m>,
    pub outline: Outline,
    /// The instructions that have an error about their place, in order.
    pub misplaced: Vec<InstIndex>,
    pub entry_points: Vec<EntryPoint<'m>>,
    /// The execution modes of each function that is an entry point.
    pub modes: FxHashMap<Id, Vec<Inst<'m>>>,
    /// The `OpTypeForwardPointer` of each pointer type that has one.
    pub forward_pointers: FxHashMap<Id, InstIndex>,
    /// One entry point of each stage.
    stage_examples: Vec<usize>,
    pub names: OnceCell<Names>,
    pub lacks: RefCell<FxHashSet<String>>,
    pub findings: RefCell<Vec<Finding>>,
}

impl<'m> Facts<'m> {
    pub fn gather(module: &'m Module, env: Option<TargetEnv>) -> Self {
        let mut facts = Self {
            module,
            version: module.version(),
            bound: module.bound(),
            env,
            api: env.map_or(Api::Universal, TargetEnv::api),
            features: Features::default(),
            definitions: vec![Definition::default(); module.id_limit()],
            beyond: Definition::default(),
            types: vec![Type::NONE],
            declared_kinds: Holds::empty(),
            has_limited_values: false,
            imports_shader_debug_info: false,
            has_lost_entry_point: false,
            decorations: Decorations::default(),
            outline: Outline::default(),
            misplaced: Vec::new(),
            entry_points: Vec::new(),
            modes: FxHashMap::default(),
            forward_pointers: FxHashMap::default(),
            stage_examples: Vec::new(),
            names: OnceCell::new(),
            lacks: RefCell::default(),
            findings: RefCell::default(),
        };
        let mut reader = outline::Reader::new(module);
        for inst in module.insts() {
            if !reader.changes_nothing(inst) {
                facts.note(inst.index(), &mut reader);
            } else if inst.op() == Op::Decorate {
                facts.decorations.declare(inst);
            } else if let [_, ty, id, ..] = *inst.words()
                && inst.info().has_result_type()
            {
                let value_type = facts.definition(Id(ty)).declared;
                facts.define(Id(id), Definition::of(Role::Value, reader.block(), value_type));
            }
        }
        let (outline, complete) = reader.finish();
        facts.record(complete);
        facts.outline = outline;
        facts.decorations.finish();
        facts.declared_kinds = facts.types.iter().map(|ty| ty.holds).collect();
        facts.has_limited_values = facts.is_shader()
            || facts.features.has_logical_pointers()
            || facts.declared_kinds.any(Holds::FOREIGN);
        facts.trace_calls();
        facts
    }

    #[inline(never)]
    fn note(&mut self, index: InstIndex, reader: &mut outline::Reader<'m>) {
        let inst = self.module.inst(index);
        if !self.record(reader.read(inst)) {
            self.misplaced.push(inst.index());
        }
        if let Some(id) = inst.result_id() {
            let definition = self.definition_by(id, inst, reader);
            return self.define(id, definition);
        }
        match inst.op() {
            Op::Capability | Op::Extension | Op::MemoryModel => self.features.declare(inst),
            Op::EntryPoint => self.declare_entry_point(inst),
            Op::ExecutionMode | Op::ExecutionModeId => {
                self.modes.entry(inst.id_arg(0)).or_default().push(inst);
            }
            Op::TypeForwardPointer => {
                self.forward_pointers.entry(inst.id_arg(0)).or_insert(inst.index());
            }
            _ if inst.info().class == Class::Annotation => self.decorations.declare(inst),
            _ => {}
        }
    }

    /// The first definition counts.
    #[inline(always)]
    fn define(&mut self, id: Id, definition: Definition) {
        let known = &mut self.definitions[id.index()];
        if known.role.get() == Role::Undefined {
            *known = definition;
        }
    }

    #[inline(always)]
    fn definition_by(&mut self, id: Id, inst: Inst<'m>, reader: &outline::Reader<'_>) -> Definition {
        let (mut block, mut declared) = (reader.block(), 0);
        let value_type = inst.result_type().map_or(0, |ty| self.definition(ty).declared);
        let role = match inst.op() {
            _ if self.role(id) != Role::Undefined => Role::Undefined,
            Op::Label => Role::Label,
            Op::Function => {
                block = reader.function();
                Role::Function
            }
            Op::Variable | Op::UntypedVariableKHR if block == 0 => Role::Global,
            Op::ExtInstImport => {
                self.imports_shader_debug_info |= self.module.ext_set(id) == Some(ExtSet::ShaderDebugInfo);
                Role::Untyped
            }
            Op::SampledImage => Role::SampledImage,
            _ if inst.ext_inst().is_some_and(|(set, _)| set.is_non_semantic()) => Role::NonSemantic,
            _ if inst.info().has_result_type() => Role::Value,
            _ if inst.info().name().starts_with("OpType") => {
                declared = self.types.len() as u32;
                self.types.push(Type::declared_by(inst, self));
                Role::Type
            }
            _ => Role::Untyped,
        };
        Definition { declared, ..Definition::of(role, block, value_type) }
    }

    fn declare_entry_point(&mut self, inst: Inst<'m>) {
        let (model, function) = (inst.arg(0), inst.id_arg(1));
        let stage = Stages::of_model(model);
        if self.entry_point_among(stage).is_none() {
            self.stage_examples.push(self.entry_points.len());
        }
        self.entry_points.push(EntryPoint { inst, model, stage, function, interface: inst.interface() });
    }

    pub fn entry_point_among(&self, stages: Stages) -> Option<&EntryPoint<'m>> {
        self.stage_examples.iter().map(|&at| &self.entry_points[at]).find(|entry| stages.any(entry.stage))
    }

    pub fn is_misplaced(&self, index: InstIndex) -> bool {
        self.misplaced.binary_search(&index).is_ok()
    }

    pub fn mode(&self, function: Id, mode: ExecutionMode) -> Option<Inst<'m>> {
        self.modes.get(&function)?.iter().copied().find(|inst| inst.arg(1) == mode as u32)
    }

    #[inline]
    pub fn definition(&self, id: Id) -> &Definition {
        self.definitions.get(id.index()).unwrap_or(&self.beyond)
    }

    /// Where `id` is first defined.
    #[inline]
    pub fn place(&self, id: Id) -> InstIndex {
        self.module.def_index(id).unwrap_or_default()
    }

    #[inline]
    pub fn role(&self, id: Id) -> Role {
        self.definition(id).role.get()
    }

    /// Whether `id` is defined, and is open to the rules.
    pub fn is_sound(&self, id: Id) -> bool {
        self.role(id) != Role::Undefined && !self.definition(id).is_exempt.get()
    }

    /// The type that `id` declares, or `Type::NONE`.
    #[inline]
    pub fn ty(&self, id: Id) -> &Type<'m> {
        &self.types[self.definition(id).declared as usize]
    }

    /// The type of the value `id`, or `Type::NONE`.
    #[inline]
    pub fn type_of(&self, id: Id) -> &Type<'m> {
        &self.types[self.definition(id).value_type as usize]
    }

    pub fn function(&self, id: Id) -> Option<&Function> {
        let definition = self.definition(id);
        (definition.role.get() == Role::Function).then(|| &self.outline.functions[definition.block as usize])
    }

    /// `Op::Nop` if `id` is not defined.
    pub fn op_of(&self, id: Id) -> Op {
        self.module.def(id).map_or(Op::Nop, Inst::op)
    }

    pub fn is_variable(&self, id: Id) -> bool {
        matches!(self.op_of(id), Op::Variable | Op::UntypedVariableKHR)
    }

    /// Specialisation constants count.
    pub fn is_constant(&self, id: Id) -> bool {
        self.module.def(id).is_some_and(placement::is_constant)
    }

    #[inline]
    pub fn is_vulkan(&self) -> bool {
        matches!(self.api, Api::Vulkan { .. })
    }

    #[inline]
    pub fn is_opencl(&self) -> bool {
        matches!(self.api, Api::OpenCl { .. })
    }
}
