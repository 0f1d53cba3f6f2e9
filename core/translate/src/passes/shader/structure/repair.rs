//! Mends phis and dominance after edges were rerouted: what no longer holds goes through a
//! variable, and the variables become values again.

use rustc_hash::FxHashMap;
use spvlab_graph::{Dominators, Graph};
use spvlab_llvm::ir::{
    Access, BlockId, Body, EntityRef, Flags, InstId, Module, Name, Opcode, Type, TypeId, Value,
};

use crate::passes::Builder;
use crate::passes::shader::calls::{LOOP_MERGE, SELECTION_MERGE, callee_name};
use crate::passes::shader::editing::{Insertions, inherited};
use crate::passes::shader::memory::promote;
use crate::passes::shader::resources::OpaqueTypes;
use crate::passes::shader::unused;
use crate::queries::{incoming, phis};

/// Where many paths share a block, each value that passes through needs a phi entry for every path.
/// This bound keeps growth linear: past it, values pass through memory.
const PHI_ENTRIES_PER_OPERAND: usize = 4;

/// A variable that is in no block until [`restore_values`].
#[derive(Clone, Copy)]
pub struct Variable {
    alloca: InstId,
    ty: TypeId,
}

impl Variable {
    pub fn new(builder: &mut Builder, ty: TypeId, name: &str) -> Self {
        let name = Name::Text(builder.module.names.intern(name));
        Self::named(builder, ty, name)
    }

    fn named(builder: &mut Builder, ty: TypeId, name: Name) -> Self {
        let alloca =
            builder.create(Opcode::Alloca { allocated: ty, align: None }, Flags::empty(), TypeId::PTR, &[]);
        builder.body[alloca].name = inherited(name);
        Self { alloca, ty }
    }

    fn standing_for(builder: &mut Builder, inst: InstId) -> Self {
        builder.stand_for(inst);
        Self::named(builder, builder.body[inst].ty, builder.body[inst].name)
    }

    pub fn load(self, builder: &mut Builder) -> Value {
        builder.push(Opcode::Load(Access::default()), self.ty, &[Value::Inst(self.alloca)])
    }

    pub fn store(self, builder: &mut Builder, value: Value) {
        builder.push(Opcode::Store(Access::default()), TypeId::VOID, &[value, Value::Inst(self.alloca)]);
    }
}

/// Phis still name the blocks that their values came from before the rerouting.
pub fn restore_values(builder: &mut Builder, routing: Variable) {
    let graph = builder.body.graph();
    let mut variables = vec![routing.alloca];
    demote_phis(builder, &graph, &mut variables);
    demote_undominated(builder, &graph, &mut variables);
    let entry = builder.body.order[0];
    builder.body.blocks[entry].insts.splice(..0, variables.iter().copied());
    promote(builder, &variables, PHI_ENTRIES_PER_OPERAND * builder.body.all_operands().len());
    unused::remove_instructions(builder.module, builder.body, &OpaqueTypes::default());
}

/// The terminator, or the merge before it.
fn end_of(module: &Module, body: &Body, block: BlockId) -> InstId {
    let insts = &body.blocks[block].insts;
    let merge = insts
        .iter()
        .nth_back(1)
        .filter(|&&inst| matches!(callee_name(module, body, inst), LOOP_MERGE | SELECTION_MERGE));
    *merge.unwrap_or(&insts[insts.len() - 1])
}

fn demote_phis(builder: &mut Builder, graph: &Graph, variables: &mut Vec<InstId>) {
    let mut insertions = Insertions::default();
    for position in 0..builder.body.order.len() {
        let block = builder.body.order[position];
        let Some(first) = phis(builder.body, block).next() else { continue };
        let mut named: Vec<u32> =
            incoming(builder.body, first).map(|(_, from)| from.index() as u32).collect();
        named.sort_unstable();
        if named == graph.predecessors(block.index() as u32) {
            continue;
        }
        for phi in phis(builder.body, block).collect::<Vec<_>>() {
            let variable = Variable::standing_for(builder, phi);
            variables.push(variable.alloca);
            for (value, from) in incoming(builder.body, phi).collect::<Vec<_>>() {
                insertions.before(builder, end_of(builder.module, builder.body, from), |builder| {
                    variable.store(builder, value)
                });
            }
            builder.body[phi].op = Opcode::Load(Access::default());
            builder.body.set_operands(phi, &[Value::Inst(variable.alloca)]);
        }
    }
    insertions.apply(builder.body);
}

fn demote_undominated(builder: &mut Builder, graph: &Graph, variables: &mut Vec<InstId>) {
    let mut insertions = Insertions::default();
    let mut demoted = FxHashMap::default();
    for Stray { definition, after_definition, user, slot, before_use } in strays(builder, graph) {
        let ty = builder.body[definition].ty;
        if builder.module.types[ty] == Type::Token {
            builder.body.operands_mut(user)[slot] = builder.zero(ty);
            continue;
        }
        let variable = *demoted.entry(definition).or_insert_with(|| {
            let variable = Variable::standing_for(builder, definition);
            variables.push(variable.alloca);
            insertions.before(builder, after_definition, |builder| {
                variable.store(builder, Value::Inst(definition))
            });
            variable
        });
        builder.body.operands_mut(user)[slot] =
            insertions.before(builder, before_use, |builder| variable.load(builder));
    }
    insertions.apply(builder.body);
}

/// A use that its definition does not dominate.
struct Stray {
    definition: InstId,
    after_definition: InstId,
    user: InstId,
    slot: usize,
    before_use: InstId,
}

fn strays(builder: &Builder, graph: &Graph) -> Vec<Stray> {
    let (module, body) = (&*builder.module, &*builder.body);
    let dominators = Dominators::new(graph, body.order[0].index() as u32);
    let mut homes = vec![None; body.insts.len()];
    for &block in &body.order {
        body.blocks[block].insts.iter().for_each(|inst| homes[inst.index()] = Some(block));
    }
    let mut strays = Vec::new();
    for &block in &body.order {
        for &user in &body.blocks[block].insts {
            let operands = body.operands(user);
            for (slot, &operand) in operands.iter().enumerate() {
                let Value::Inst(definition) = operand else { continue };
                let Some(home) = homes[definition.index()] else { continue };
                let (place, is_at_end) = match (body[user].op, operands.get(slot + 1)) {
                    (Opcode::Phi, Some(&Value::Block(from))) => (from, true),
                    (op, _) => (block, op.is_terminator()),
                };
                if !dominators.dominates(home.index() as u32, place.index() as u32) {
                    let before_use = if is_at_end { end_of(module, body, place) } else { user };
                    strays.push(Stray {
                        definition,
                        after_definition: end_of(module, body, home),
                        user,
                        slot,
                        before_use,
                    });
                }
            }
        }
    }
    strays
}
