//! A spelling for each type, global and local, distinct from all others of its kind.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::names::write_text_name;
use crate::ir::{
    BlockId, Body, GlobalId, InstId, Module, Name, Names, ParamId, SecondaryMap, Symbol, Type, TypeId, Value,
};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Label {
    /// Referred to, but not part of the module.
    #[default]
    Removed,
    Number(u32),
    /// With a suffix unless that is 0.
    Text(Symbol, u32),
}

impl Label {
    pub fn write(self, out: &mut String, names: &Names) {
        match self {
            Self::Removed => out.push_str("<removed>"),
            Self::Number(number) => _ = write!(out, "{number}"),
            Self::Text(name, 0) => write_text_name(out, &names[name]),
            Self::Text(name, suffix) => write_text_name(out, &format!("{}.{suffix}", &names[name])),
        }
    }
}

struct Scope<'a> {
    names: &'a Names,
    next_number: u32,
    last_suffixes: FxHashMap<Symbol, u32>,
}

impl<'a> Scope<'a> {
    fn new(names: &'a Names) -> Self {
        Self { names, next_number: 0, last_suffixes: FxHashMap::default() }
    }

    fn label(&mut self, name: Name) -> Label {
        match name {
            Name::Text(name) if !self.names[name].is_empty() => {
                // A suffix must not make a name that the module has anywhere.
                let is_free =
                    |suffix: &u32| self.names.find(&format!("{}.{suffix}", &self.names[name])).is_none();
                let next = |last: &mut u32| *last = (*last + 1..).find(is_free).unwrap_or(u32::MAX);
                Label::Text(name, *self.last_suffixes.entry(name).and_modify(next).or_insert(0))
            }
            _ => {
                self.next_number += 1;
                Label::Number(self.next_number - 1)
            }
        }
    }
}

/// The structs that have a definition of their own, with their names.
pub fn structs(module: &Module) -> FxHashMap<TypeId, String> {
    let mut scope = Scope::new(&module.names);
    let spell = |(id, ty): (TypeId, &Type)| match *ty {
        Type::Struct { name, opaque, .. } if name != Name::None || opaque => {
            let mut text = String::new();
            scope.label(name).write(&mut text, &module.names);
            Some((id, text))
        }
        _ => None,
    };
    module.types.iter().filter_map(spell).collect()
}

pub fn globals(module: &Module) -> SecondaryMap<GlobalId, Label> {
    let mut scope = Scope::new(&module.names);
    let mut labels = SecondaryMap::new();
    for &id in &module.order {
        labels[id] = scope.label(module.globals[id].name);
    }
    labels
}

#[derive(Default)]
pub struct Locals {
    params: SecondaryMap<ParamId, Label>,
    blocks: SecondaryMap<BlockId, Label>,
    insts: SecondaryMap<InstId, Label>,
}

impl Locals {
    pub fn new(names: &Names, body: &Body) -> Self {
        let (mut scope, mut locals) = (Scope::new(names), Self::default());
        for (id, param) in &body.params {
            locals.params[id] = scope.label(param.name);
        }
        for &block in &body.order {
            locals.blocks[block] = scope.label(body.blocks[block].name);
            for &inst in body.blocks[block].insts.iter().filter(|&&inst| body[inst].ty != TypeId::VOID) {
                locals.insts[inst] = scope.label(body[inst].name);
            }
        }
        locals
    }

    pub fn label(&self, value: Value) -> Label {
        match value {
            Value::Inst(inst) => self.insts[inst],
            Value::Param(param) => self.params[param],
            Value::Block(block) => self.blocks[block],
            Value::Const(_) => Label::Removed,
        }
    }
}
