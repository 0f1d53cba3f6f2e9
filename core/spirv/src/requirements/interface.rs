//! The global variables that an entry point uses, directly or through calls and constants.

use rustc_hash::FxHashMap;

use crate::grammar::Class;
use crate::spv::{Op, StorageClass};
use crate::{Id, Inst, InstIndex, Module, Version};

/// A variable of an interface, and one instruction that uses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InterfaceUse {
    pub variable: Id,
    pub user: InstIndex,
}

/// Answers for any number of entry points, and reads each function at most once.
pub struct Interfaces<'m> {
    module: &'m Module,
    has_listed_variables: bool,
    /// By id: whether it is a function, a global variable or a constant built from those.
    leads_on: Vec<bool>,
    /// What each function or global that was read refers to, with the referring instruction.
    references: FxHashMap<Id, Vec<(Id, InstIndex)>>,
    /// By id: the last search that reached it.
    reached: Vec<u32>,
    search: u32,
}

/// Whether the global `inst` belongs in the interface of an entry point that uses it.
pub(crate) fn is_listed(inst: Inst<'_>) -> bool {
    inst.is_variable()
        && (inst.module().version() >= Version::V1_4
            || [StorageClass::Input as u32, StorageClass::Output as u32].contains(&inst.arg(0)))
}

impl<'m> Interfaces<'m> {
    pub fn new(module: &'m Module) -> Self {
        let mut leads_on = vec![false; module.id_limit()];
        let mut has_listed_variables = false;
        for inst in module.globals() {
            let Some(id) = inst.result_id() else { continue };
            has_listed_variables |= is_listed(inst);
            let mut leads = inst.is_variable() || inst.op() == Op::ConstantFunctionPointerINTEL;
            if inst.result_type().is_some() && inst.op() != Op::ExtInst {
                inst.for_each_id(|_, part| leads |= leads_on.get(part.index()) == Some(&true));
            }
            leads_on[id.index()] = leads;
        }
        let reached = vec![0; module.id_limit()];
        Self { module, has_listed_variables, leads_on, references: FxHashMap::default(), reached, search: 0 }
    }

    /// The variables that an entry point for `function` must list, in the order of their definitions.
    pub fn of(&mut self, function: Id) -> Vec<InterfaceUse> {
        let mut uses = Vec::new();
        let mut pending = Vec::from_iter(self.has_listed_variables.then_some(function));
        self.search += 1;
        while let Some(id) = pending.pop() {
            let read = || references(self.module, &self.leads_on, id);
            for &(target, user) in self.references.entry(id).or_insert_with(read).iter() {
                if std::mem::replace(&mut self.reached[target.index()], self.search) != self.search {
                    pending.push(target);
                    if self.module.def(target).is_some_and(is_listed) {
                        uses.push(InterfaceUse { variable: target, user });
                    }
                }
            }
        }
        uses.sort_unstable_by_key(|found| self.module.def_index(found.variable));
        uses
    }
}

fn references(module: &Module, leads_on: &[bool], id: Id) -> Vec<(Id, InstIndex)> {
    let mut found = Vec::new();
    let Some(definition) = module.def(id) else { return found };
    for inst in module.insts_from(definition.index()) {
        let may_name_function = match inst.op() {
            Op::FunctionCall | Op::ConstantFunctionPointerINTEL => true,
            _ => inst.info().class == Class::DeviceSideEnqueue,
        };
        inst.for_each_id(|_, target| {
            if leads_on.get(target.index()) == Some(&true)
                || may_name_function && module.def(target).is_some_and(|it| it.op() == Op::Function)
            {
                found.push((target, inst.index()));
            }
        });
        if definition.op() != Op::Function || inst.op() == Op::FunctionEnd {
            break;
        }
    }
    found
}
