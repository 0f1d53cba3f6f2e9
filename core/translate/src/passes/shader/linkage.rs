//! Which functions a shader module is for, and which of them call which.

use spvlab_diagnostics::Diagnostic;
use spvlab_graph::{Components, Graph};
use spvlab_llvm::ir::{AttributeValue, EntityRef, Function, GlobalId, Linkage, Module, Visibility};

use super::editing::definitions;
use crate::Target;
use crate::passes::callee;

/// The stage, as HLSL calls it, of an entry point.
pub fn stage_of<'m>(module: &'m Module, function: &Function) -> Option<&'m str> {
    match module.attribute(function.attributes.function, "hlsl.shader")? {
        AttributeValue::String(stage) => Some(&module.names[stage]),
        _ => None,
    }
}

/// The functions that must stay.
pub struct Roots {
    pub entries: Vec<GlobalId>,
    /// Vulkan runs no module that has linkage, so only a library exports.
    pub exports: Vec<GlobalId>,
}

impl Roots {
    pub fn of(module: &Module, target: &Target) -> Self {
        let (entries, mut exports): (Vec<_>, Vec<_>) = definitions(module)
            .into_iter()
            .partition(|&id| module.function(id).and_then(|it| stage_of(module, it)).is_some());
        let is_library = entries.is_empty() || names_library(target);
        exports.retain(|&function| {
            let global = &module.globals[function];
            let is_hidden = module.details[function].visibility == Some(Visibility::Hidden);
            is_library && !is_hidden && !matches!(global.linkage, Linkage::Internal | Linkage::Private)
        });
        Self { entries, exports }
    }

    pub fn all(&self) -> Vec<GlobalId> {
        [&self.entries[..], &self.exports[..]].concat()
    }
}

pub fn names_library(target: &Target) -> bool {
    target.triple.ends_with("-library")
}

/// Direct calls. A node is the index of a global.
pub struct CallGraph(Graph);

impl CallGraph {
    pub fn new(module: &Module) -> Self {
        let mut edges = Vec::new();
        for (caller, function) in module.functions() {
            let callees = function.body.inst_ids().filter_map(|inst| callee(module, &function.body, inst));
            edges.extend(callees.map(|callee| (caller.index() as u32, callee.index() as u32)));
        }
        Self(Graph::from_edges(module.globals.len(), &edges))
    }

    pub fn is_called(&self, function: GlobalId) -> bool {
        !self.0.predecessors(function.index() as u32).is_empty()
    }

    /// For each global, whether it is one of `functions` or is called from one, at any depth.
    pub fn with_callees(&self, functions: &[GlobalId]) -> Vec<bool> {
        self.closure(functions, Graph::successors)
    }

    pub fn with_callers(&self, functions: &[GlobalId]) -> Vec<bool> {
        self.closure(functions, Graph::predecessors)
    }

    fn closure(&self, functions: &[GlobalId], neighbours: fn(&Graph, u32) -> &[u32]) -> Vec<bool> {
        let mut reached = vec![false; self.0.node_count()];
        let mut pending: Vec<u32> = functions.iter().map(|function| function.index() as u32).collect();
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut reached[node as usize], true) {
                pending.extend(neighbours(&self.0, node));
            }
        }
        reached
    }

    pub fn refuse_recursion(&self, module: &Module, reachable: &[bool]) -> Result<(), Diagnostic> {
        let components = Components::new(&self.0);
        let component = |function: GlobalId| components.component_of(function.index() as u32);
        for (caller, function) in module.functions() {
            if !reachable[caller.index()] || !components.is_on_cycle(caller.index() as u32) {
                continue;
            }
            let body = &function.body;
            let comes_back =
                |&call: &_| callee(module, body, call).is_some_and(|to| component(to) == component(caller));
            if let Some(call) = body.inst_ids().find(comes_back) {
                let message = format!("this call makes `@{}` recursive", module.global_name(caller));
                return Err(Diagnostic::error(body[call].origin.span, message)
                    .with_note("a shader has no stack, so Vulkan forbids cycles among calls"));
            }
        }
        Ok(())
    }
}
