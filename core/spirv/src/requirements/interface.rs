//! The global variables that an entry point uses, directly or through calls and constants.

use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};
use spvlab_graph::{Graph, reached_targets};

use crate::grammar::Class;
use crate::module::Shape;
use crate::spv::{Op, StorageClass};
use crate::{Id, Inst, InstIndex, Module, Version};

/// Answers for any number of entry points after one pass over the module.
pub struct Interfaces<'m> {
    pub(super) module: &'m Module,
    pub(super) references: References,
}

/// Whether the global `inst` belongs in the interface of an entry point that uses it.
pub(super) fn is_listed(inst: Inst<'_>) -> bool {
    inst.is_variable()
        && (inst.module().version() >= Version::V1_4
            || [StorageClass::Input as u32, StorageClass::Output as u32].contains(&inst.arg(0)))
}

impl<'m> Interfaces<'m> {
    pub fn new(module: &'m Module) -> Self {
        let mut references = References::new(module.id_limit());
        module.insts().for_each(|inst| references.visit(inst));
        Self { module, references }
    }

    /// For each function, the variables that its entry point must list, in the order of their definitions.
    pub fn of_each(&self, functions: &[Id]) -> Vec<Vec<Id>> {
        let References { edges, edges_of, variables, .. } = &self.references;
        let listed: Vec<_> =
            variables.iter().copied().filter(|&id| self.module.def(id).is_some_and(is_listed)).collect();
        if listed.is_empty() {
            return vec![Vec::new(); functions.len()];
        }
        // What is never defined gets a last node, which has no edges.
        let node = |id: &Id| edges_of.get_index_of(id).unwrap_or(edges_of.len()) as u32;
        let graph = Graph::from_successors(edges_of.len() + 1, |from| {
            let own = edges_of.get_index(from as usize).map(|(_, own)| own.clone());
            edges[own.unwrap_or_default()].iter().map(|(target, _)| node(target))
        });
        let [sources, targets] = [functions, &listed].map(|ids| ids.iter().map(node).collect::<Vec<_>>());
        let variables = |positions: Vec<u32>| positions.into_iter().map(|at| listed[at as usize]).collect();
        reached_targets(&graph, &sources, &targets).into_iter().map(variables).collect()
    }

    /// An instruction that uses `variable`, and that `function` reaches.
    pub fn user(&self, function: Id, variable: Id) -> Option<InstIndex> {
        let References { edges, edges_of, .. } = &self.references;
        let (mut pending, mut reached) = (vec![function], FxHashSet::default());
        while let Some(id) = pending.pop() {
            for &(target, user) in &edges[edges_of.get(&id).cloned().unwrap_or_default()] {
                if target == variable {
                    return Some(user);
                }
                pending.extend(reached.insert(target).then_some(target));
            }
        }
        None
    }
}

/// Which functions and globals refer to which, as far as that can lead to a variable.
pub(super) struct References {
    /// By id: whether it is a global variable, or a constant built from one or from a function.
    leads_on: Vec<bool>,
    /// The global ones, in order.
    variables: Vec<Id>,
    /// What is referred to, and by which instruction.
    edges: Vec<(Id, InstIndex)>,
    edges_of: IndexMap<Id, Range<usize>, FxBuildHasher>,
    /// The function being visited, and its first edge.
    function: Option<(Id, usize)>,
}

impl References {
    pub fn new(id_limit: usize) -> Self {
        let (variables, edges, edges_of, function) = Default::default();
        Self { leads_on: vec![false; id_limit], variables, edges, edges_of, function }
    }

    /// Whether [`Self::visit`] would find nothing.
    #[inline(always)]
    pub fn ignores(&self, inst: Inst<'_>) -> bool {
        let ids = match (inst.shape, inst.info().class) {
            (Shape::Plain(0), _) if inst.op() != Op::FunctionEnd => return true,
            (Shape::Mixed, _) | (_, Class::Function | Class::DeviceSideEnqueue) => return false,
            _ if inst.op() == Op::ConstantFunctionPointerINTEL => return false,
            (Shape::Plain(count), _) => &inst.args()[..count.into()],
            (Shape::Extended(_), _) => &inst.args()[2..],
        };
        ids.iter().all(|&id| self.leads_on.get(id as usize) != Some(&true))
    }

    #[inline]
    fn refer(&mut self, target: Id, user: InstIndex) {
        if self.leads_on.get(target.index()) == Some(&true) {
            self.edges.push((target, user));
        }
    }

    /// Takes a module's instructions in order.
    pub fn visit(&mut self, inst: Inst<'_>) {
        if self.function.is_none() && !inst.info().has_result_type() || self.ignores(inst) {
            return;
        }
        let (first_edge, result) = (self.edges.len(), inst.result_id().unwrap_or_default());
        inst.for_each_id(|at, id| {
            // A function may be defined later, and is then still unknown.
            let names_function = match inst.op() {
                Op::FunctionCall | Op::ConstantFunctionPointerINTEL => at == 0,
                _ if inst.info().class == Class::DeviceSideEnqueue => {
                    inst.module().def(id).is_none_or(|it| it.op() == Op::Function)
                }
                _ => false,
            };
            if names_function { self.edges.push((id, inst.index())) } else { self.refer(id, inst.index()) }
        });
        match (inst.op(), self.function) {
            (Op::Function, _) => self.function = Some((result, first_edge)),
            (Op::FunctionEnd, Some((function, first_edge))) => {
                self.edges_of.insert(function, first_edge..self.edges.len());
                self.function = None;
            }
            // Debug information names variables without using them.
            (Op::ExtInst | Op::ExtInstWithForwardRefsKHR, _) | (_, Some(_)) => {}
            _ if inst.is_variable() || self.edges.len() > first_edge => {
                self.variables.extend(inst.is_variable().then_some(result));
                self.edges_of.insert(result, first_edge..self.edges.len());
                self.leads_on.get_mut(result.index()).into_iter().for_each(|leads| *leads = true);
            }
            _ => {}
        }
    }
}
