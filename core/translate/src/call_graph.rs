//! What each function can reach through its calls.

use spvlab_graph::{Components, Graph};
use spvlab_llvm::ir::{
    BinaryOp, Body, ByForm, EntityRef, Flags, Function, GlobalId, InstId, Module, Opcode, SecondaryMap,
};

use crate::builtins::{Builtins, Callee};

const MULTIPLY: u8 = 1;
const ADD: u8 = 2;
/// A multiply or an add without the `contract` flag.
const STRICT: u8 = 4;
const ALL: u8 = MULTIPLY | ADD | STRICT;

/// What the definitions do themselves. Each is noted as it is emitted, while it is in the cache.
#[derive(Default)]
pub(crate) struct Calls {
    edges: Vec<(u32, u32)>,
    arithmetic: SecondaryMap<GlobalId, u8>,
    by_form: ByForm<(u8, Option<GlobalId>)>,
}

impl Calls {
    pub fn note(&mut self, module: &Module, id: GlobalId, body: &Body) {
        let mut found = 0;
        self.by_form.survey(
            body,
            |inst| effect_of(module, body, inst),
            |(arithmetic, callee), _| {
                found |= arithmetic;
                if let Some(callee) = callee {
                    self.edges.push((id.index() as u32, callee.index() as u32));
                }
            },
        );
        self.arithmetic[id] = found;
    }
}

/// An instruction's own arithmetic, and what it calls.
#[inline(always)]
fn effect_of(module: &Module, body: &Body, inst: InstId) -> (u8, Option<GlobalId>) {
    let strict = || if body[inst].flags.contains(Flags::CONTRACT) { 0 } else { STRICT };
    match body[inst].op {
        Opcode::Binary(BinaryOp::FMul) => (MULTIPLY | strict(), None),
        Opcode::Binary(BinaryOp::FAdd | BinaryOp::FSub) => (ADD | strict(), None),
        Opcode::Call(_) => {
            module.as_global(body.operands(inst)[0]).map_or((ALL, None), |callee| (0, Some(callee)))
        }
        _ => (0, None),
    }
}

pub(crate) struct CallGraph {
    graph: Graph,
    components: Components,
    /// The kinds of float arithmetic that each component reaches.
    arithmetic: Vec<u8>,
}

impl CallGraph {
    /// `calls` has noted every definition.
    pub fn new(module: &Module, builtins: &Builtins, calls: &Calls) -> Self {
        // Another unit may define an import as anything.
        let is_import = |id| {
            module.function(id).is_some_and(Function::is_declaration)
                && matches!(builtins.callee(id), Callee::Function)
        };
        let own = |id| if is_import(id) { ALL } else { calls.arithmetic[id] };
        let graph = Graph::from_edges(module.globals.len(), &calls.edges);
        let components = Components::new(&graph);
        let mut arithmetic = vec![0; components.count() as usize];
        for component in (0..components.count()).rev() {
            for &member in components.members(component) {
                let callees = graph.successors(member).iter();
                let reached = callees.fold(own(GlobalId::new(member as usize)), |all, &callee| {
                    all | arithmetic[components.component_of(callee) as usize]
                });
                arithmetic[component as usize] |= reached;
            }
        }
        Self { graph, components, arithmetic }
    }

    pub fn is_called(&self, function: GlobalId) -> bool {
        !self.graph.predecessors(function.index() as u32).is_empty()
    }

    pub fn is_recursive(&self, function: GlobalId) -> bool {
        self.components.is_on_cycle(function.index() as u32)
    }

    /// Whether a consumer could fuse a multiply and an add that the IR keeps apart. They may be in
    /// different functions, since consumers inline.
    pub fn forbids_fusing(&self, kernel: GlobalId) -> bool {
        self.arithmetic[self.components.component_of(kernel.index() as u32) as usize] == ALL
    }
}
