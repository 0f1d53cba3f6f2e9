//! Finds the addresses that may outlive a round of a loop, following them into callees.

use rustc_hash::FxHashSet;
use spvlab_graph::Graph;
use spvlab_llvm::ir::{
    AttributeList, AttributeValue, Body, CallSiteId, EntityRef, GlobalId, InstId, Module, Opcode, Value,
};

use super::callee;
use crate::builtins;

/// The node that stands for memory, and for code that is not in the module.
const OUTSIDE: u32 = 0;

pub struct Escapes {
    nodes: Nodes,
    escaping: FxHashSet<u32>,
}

impl Escapes {
    /// An address escapes through memory, and in the `looping` functions also through a phi.
    pub fn new(module: &Module, looping: &FxHashSet<GlobalId>) -> Self {
        let (nodes, count) = Nodes::new(module);
        let mut flows = Flows { module, nodes, edges: Vec::new() };
        for (id, function) in module.functions() {
            let (body, has_loop) = (&function.body, looping.contains(&id));
            for inst in body.inst_ids() {
                let operands = body.operands(inst);
                match body[inst].op {
                    Opcode::Phi if has_loop => flows.add(OUTSIDE, id, operands),
                    Opcode::Store(_) => flows.add(OUTSIDE, id, &operands[..1]),
                    Opcode::CmpXchg { .. } | Opcode::AtomicRmw { .. } => {
                        flows.add(OUTSIDE, id, &operands[1..])
                    }
                    Opcode::Ret => flows.add(flows.nodes.result(id), id, operands),
                    Opcode::Call(site) => flows.add_call(id, body, inst, site),
                    Opcode::Load(_) | Opcode::ICmp(_) => {}
                    _ => flows.add(flows.nodes.inst(id, inst), id, operands),
                }
            }
        }
        let escaping = Graph::from_edges(count, &flows.edges).reverse_post_order(OUTSIDE);
        Self { nodes: flows.nodes, escaping: escaping.into_iter().collect() }
    }

    pub fn contains(&self, function: GlobalId, inst: InstId) -> bool {
        self.escaping.contains(&self.nodes.inst(function, inst))
    }
}

/// For each function, the node of its result, which its parameters follow, and that of its first instruction.
struct Nodes(Vec<(u32, u32)>);

impl Nodes {
    fn new(module: &Module) -> (Self, usize) {
        let (mut starts, mut count) = (vec![(0, 0); module.globals.len()], OUTSIDE as usize + 1);
        for (id, function) in module.functions() {
            let first_inst = count + 1 + function.body.params.len();
            starts[id.index()] = (count as u32, first_inst as u32);
            count = first_inst + function.body.insts.len();
        }
        (Self(starts), count)
    }

    fn result(&self, function: GlobalId) -> u32 {
        self.0[function.index()].0
    }

    fn param(&self, function: GlobalId, position: usize) -> u32 {
        self.result(function) + 1 + position as u32
    }

    fn inst(&self, function: GlobalId, inst: InstId) -> u32 {
        self.0[function.index()].1 + inst.index() as u32
    }
}

/// Edges from each value to those that it is made from.
struct Flows<'m> {
    module: &'m Module,
    nodes: Nodes,
    edges: Vec<(u32, u32)>,
}

impl Flows<'_> {
    fn add(&mut self, user: u32, function: GlobalId, sources: &[Value]) {
        for &source in sources {
            match source {
                Value::Inst(inst) => self.edges.push((user, self.nodes.inst(function, inst))),
                Value::Param(param) => self.edges.push((user, self.nodes.param(function, param.index()))),
                Value::Const(_) | Value::Block(_) => {}
            }
        }
    }

    /// An intrinsic or a builtin keeps no address, but may return one. An import may keep any.
    fn add_call(&mut self, caller: GlobalId, body: &Body, inst: InstId, site: CallSiteId) {
        let (module, call) = (self.module, self.nodes.inst(caller, inst));
        let arguments = module.arguments(body, inst);
        let called = callee(module, body, inst).and_then(|id| Some((id, module.function(id)?)));
        let defined = called.filter(|(_, function)| !function.is_declaration());
        if let Some((id, _)) = defined {
            self.edges.push((call, self.nodes.result(id)));
        } else if called.is_some_and(|(id, _)| is_built_in(module.global_name(id))) {
            if module.types.is_pointer(body[inst].ty) {
                self.add(call, caller, arguments);
            }
            return;
        }
        let attributes = [Some(&module.call_sites[site].attributes), called.map(|(_, it)| &it.attributes)];
        for (position, &argument) in arguments.iter().enumerate() {
            if !attributes.iter().flatten().any(|list| is_only_lent(module, list, position)) {
                let receiver = defined.filter(|(_, function)| position < function.body.params.len());
                self.add(
                    receiver.map_or(OUTSIDE, |(id, _)| self.nodes.param(id, position)),
                    caller,
                    &[argument],
                );
            }
        }
    }
}

fn is_built_in(name: &str) -> bool {
    name.starts_with("llvm.") || builtins::is_known(name)
}

fn is_only_lent(module: &Module, attributes: &AttributeList, position: usize) -> bool {
    let attribute = |key| module.attribute(attributes.param(position), key);
    attribute("nocapture").or(attribute("byval")).is_some()
        || matches!(attribute("captures"), Some(AttributeValue::Other(what)) if &module.names[what] == "none")
}
