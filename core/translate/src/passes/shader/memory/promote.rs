//! Turns variables that are only loaded and stored whole into values, with phis at the iterated
//! dominance frontiers of their stores.

use spvlab_graph::{Dominators, Graph};
use spvlab_llvm::ir::{BlockId, Body, EntityRef, Flags, InstId, Opcode, TypeId, Value};

use crate::passes::Builder;
use crate::passes::rewrite::Replacements;
use crate::passes::shader::editing::{inherited, retain_insts, substitute};
use crate::queries::{incoming, is_undefined};

struct Variable {
    alloca: InstId,
    ty: TypeId,
    promotable: bool,
    /// Whether some load may see a store of another block, or of an earlier visit to its own.
    crosses_blocks: bool,
    last_stored_in: Option<BlockId>,
}

/// Promotes those of the `candidates` that allow it, and says whether there were any. Phis that
/// turn out to be of no use are left to be removed. Once the new phis have `max_phi_entries`, the
/// variables that would need more stay in memory.
pub fn promote(builder: &mut Builder, candidates: &[InstId], max_phi_entries: usize) -> bool {
    if candidates.is_empty() {
        return false;
    }
    let mut promoter = Promoter::new(builder.body, candidates);
    let stores = promoter.survey(builder);
    for variable in promoter.variables.iter().filter(|variable| !variable.promotable) {
        promoter.position[variable.alloca.index()] = None;
    }
    if !promoter.variables.iter().any(|variable| variable.promotable) {
        return false;
    }
    let graph = builder.body.graph();
    let dominators = Dominators::new(&graph, builder.body.order[0].index() as u32);
    promoter.place_phis(builder, &graph, &dominators, stores, max_phi_entries);
    promoter.rename(builder, &dominators);
    promoter.finish(builder);
    true
}

struct Phi {
    variable: usize,
    inst: InstId,
    operands: Vec<Value>,
}

struct Promoter {
    variables: Vec<Variable>,
    /// For each instruction, its place among the variables.
    position: Vec<Option<u32>>,
    /// For each block.
    phis: Vec<Vec<Phi>>,
    loads: Replacements,
}

impl Promoter {
    fn new(body: &Body, candidates: &[InstId]) -> Self {
        let mut position = vec![None; body.insts.len()];
        let mut variables = Vec::with_capacity(candidates.len());
        for &alloca in candidates {
            if let Opcode::Alloca { allocated: ty, .. } = body[alloca].op {
                position[alloca.index()] = Some(variables.len() as u32);
                variables.push(Variable {
                    alloca,
                    ty,
                    promotable: true,
                    crosses_blocks: false,
                    last_stored_in: None,
                });
            }
        }
        let phis = body.blocks.keys().map(|_| Vec::new()).collect();
        Self { variables, position, phis, loads: Replacements::default() }
    }

    #[inline]
    fn variable(&self, pointer: Value) -> Option<usize> {
        let Value::Inst(inst) = pointer else { return None };
        self.position.get(inst.index()).copied().flatten().map(|position| position as usize)
    }

    fn resolve(&self, mut value: Value) -> Value {
        self.loads.apply(std::slice::from_mut(&mut value));
        value
    }

    /// Finds how each variable is used. Gives the blocks that store to each.
    fn survey(&mut self, builder: &Builder) -> Vec<(usize, BlockId)> {
        let body = &*builder.body;
        let mut stores = Vec::new();
        for &block in &body.order {
            for &inst in &body.blocks[block].insts {
                for (slot, &operand) in body.operands(inst).iter().enumerate() {
                    let Some(position) = self.variable(operand) else { continue };
                    let variable = &mut self.variables[position];
                    let is_plain = !body[inst].flags.contains(Flags::VOLATILE);
                    match (body[inst].op, slot) {
                        (Opcode::Load(_), 0) if is_plain && body[inst].ty == variable.ty => {
                            variable.crosses_blocks |= variable.last_stored_in != Some(block);
                        }
                        (Opcode::Store(_), 1)
                            if is_plain && builder.type_of(body.operands(inst)[0]) == variable.ty =>
                        {
                            if variable.last_stored_in.replace(block) != Some(block) {
                                stores.push((position, block));
                            }
                        }
                        _ => variable.promotable = false,
                    }
                }
            }
        }
        stores
    }

    fn place_phis(
        &mut self,
        builder: &mut Builder,
        graph: &Graph,
        dominators: &Dominators,
        mut stores: Vec<(usize, BlockId)>,
        mut budget: usize,
    ) {
        stores.retain(|&(position, _)| {
            self.variables[position].promotable && self.variables[position].crosses_blocks
        });
        if stores.is_empty() {
            return;
        }
        stores.sort_by_key(|&(position, _)| position);
        let frontiers = dominance_frontiers(graph, dominators);
        let mut last_placed = vec![usize::MAX; graph.node_count()];
        let mut pending = Vec::new();
        for group in stores.chunk_by(|first, second| first.0 == second.0) {
            let variable = group[0].0;
            let Variable { alloca, ty, .. } = self.variables[variable];
            if budget == 0 {
                self.position[alloca.index()] = None;
                continue;
            }
            builder.stand_for(alloca);
            pending.extend(group.iter().map(|(_, block)| block.index() as u32));
            while let Some(node) = pending.pop() {
                for &join in frontiers.successors(node) {
                    if std::mem::replace(&mut last_placed[join as usize], variable) != variable {
                        let inst = builder.create(Opcode::Phi, Flags::empty(), ty, &[]);
                        builder.body[inst].name = inherited(builder.body[alloca].name);
                        self.phis[join as usize].push(Phi { variable, inst, operands: Vec::new() });
                        budget = budget.saturating_sub(graph.predecessors(join).len());
                        pending.push(join);
                    }
                }
            }
        }
    }

    /// Walks the dominator tree with each variable's current value, and a log to undo stores by.
    fn rename(&mut self, builder: &mut Builder, dominators: &Dominators) {
        let mut current: Vec<Value> =
            self.variables.iter().map(|variable| undefined(builder, variable.ty)).collect();
        let mut log: Vec<(usize, Value)> = Vec::new();
        let body = &*builder.body;
        let mut pending = vec![(body.order[0], 0)];
        while let Some((block, log_length)) = pending.pop() {
            log.drain(log_length..).rev().for_each(|(variable, value)| current[variable] = value);
            let mut assign = |current: &mut [Value], variable: usize, value| {
                log.push((variable, std::mem::replace(&mut current[variable], value)));
            };
            for phi in &self.phis[block.index()] {
                assign(&mut current, phi.variable, Value::Inst(phi.inst));
            }
            for &inst in &body.blocks[block].insts {
                match (body[inst].op, body.operands(inst)) {
                    (Opcode::Load(_), &[pointer]) => {
                        self.variable(pointer)
                            .into_iter()
                            .for_each(|variable| self.loads.insert(inst, current[variable]));
                    }
                    (Opcode::Store(_), &[value, pointer]) => {
                        let value = self.resolve(value);
                        self.variable(pointer)
                            .into_iter()
                            .for_each(|variable| assign(&mut current, variable, value));
                    }
                    _ => {}
                }
            }
            for successor in body.successors(block) {
                for phi in &mut self.phis[successor.index()] {
                    phi.operands.extend([current[phi.variable], Value::Block(block)]);
                }
            }
            let children = dominators.children(block.index() as u32).iter();
            pending.extend(children.map(|&child| (BlockId::new(child as usize), log.len())));
        }
    }

    fn finish(mut self, builder: &mut Builder) {
        let mut removed = vec![false; builder.body.insts.len()];
        for inst in builder.body.inst_ids() {
            let pointer = match builder.body[inst].op {
                Opcode::Store(_) => builder.body.operands(inst)[1],
                _ => Value::Inst(inst),
            };
            removed[inst.index()] = self.variable(pointer).is_some();
        }
        for position in 0..builder.body.order.len() {
            let block = builder.body.order[position];
            let phis = std::mem::take(&mut self.phis[block.index()]);
            builder.body.blocks[block].insts.splice(..0, phis.iter().map(|phi| phi.inst));
            for phi in phis {
                builder.body.set_operands(phi.inst, &phi.operands);
                if let Some(value) = self.only_value(builder, phi.inst) {
                    self.loads.insert(phi.inst, value);
                }
            }
        }
        retain_insts(builder.body, |inst| !removed[inst.index()]);
        substitute(builder.body, &self.loads);
    }

    /// What a phi is equal to, if it has no real choice.
    fn only_value(&self, builder: &Builder, phi: InstId) -> Option<Value> {
        let values = || {
            let values = incoming(builder.body, phi).map(|(value, _)| self.resolve(value));
            values.filter(|&value| value != Value::Inst(phi))
        };
        let first = values().find(|&value| !is_undefined(builder.module, value)).or(values().next())?;
        // An instruction need not dominate the paths on which the variable has no value.
        let is_everywhere = !matches!(first, Value::Inst(_));
        values()
            .all(|value| value == first || (is_everywhere && is_undefined(builder.module, value)))
            .then_some(first)
    }
}

fn undefined(builder: &mut Builder, ty: TypeId) -> Value {
    Value::Const(builder.module.constants.intern(ty, spvlab_llvm::ir::ConstKind::Undef))
}

/// An edge leads from each node to the joins where its dominance ends.
fn dominance_frontiers(graph: &Graph, dominators: &Dominators) -> Graph {
    let mut edges = Vec::new();
    let mut last_join = vec![u32::MAX; graph.node_count()];
    for join in (0..graph.node_count() as u32).filter(|&node| graph.predecessors(node).len() > 1) {
        for &predecessor in graph.predecessors(join).iter().filter(|&&node| dominators.is_reachable(node)) {
            let mut runner = Some(predecessor);
            while let Some(node) = runner.filter(|_| runner != dominators.idom(join))
                && std::mem::replace(&mut last_join[node as usize], join) != join
            {
                edges.push((node, join));
                runner = dominators.idom(node);
            }
        }
    }
    Graph::from_edges(graph.node_count(), &edges)
}
