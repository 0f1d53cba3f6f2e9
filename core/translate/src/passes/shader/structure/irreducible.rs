//! Gives each cycle with several entries a single one, which switches to the others.

use rustc_hash::FxHashMap;
use spvlab_diagnostics::Diagnostic;
use spvlab_graph::{Components, Dominators, Graph};
use spvlab_llvm::ir::{BlockId, Body, EntityRef, Opcode, TypeId, Value};

use super::repair::{self, Variable};
use super::{MAX_NESTING, too_deep};
use crate::passes::Builder;
use crate::passes::control_flow::order_blocks;

pub fn add_dispatchers(builder: &mut Builder) -> Result<bool, Diagnostic> {
    if builder.body.order.len() < 3 {
        return Ok(false);
    }
    let graph = builder.body.graph();
    let entry = builder.body.order[0].index() as u32;
    let order = graph.reverse_post_order(entry);
    if is_reducible(&graph, &order) {
        return Ok(false);
    }
    let meant = Variable::new(builder, TypeId::I32, "entry");
    let mut detours = vec![None; graph.node_count()];
    for entries in entry_groups(builder.body, &graph, order)? {
        let blocks: Vec<BlockId> = entries.iter().map(|&node| BlockId::new(node as usize)).collect();
        let dispatcher = add_dispatcher(builder, meant, &blocks);
        (0..).zip(entries).for_each(|(case, node)| detours[node as usize] = Some((dispatcher, case)));
    }
    for block in (0..graph.node_count()).filter(|&node| !graph.successors(node as u32).is_empty()) {
        redirect(builder, BlockId::new(block), meant, &detours);
    }
    repair::restore_values(builder, meant);
    order_blocks(builder.body);
    Ok(true)
}

/// Whether every edge that goes back in `order` goes to a dominator.
fn is_reducible(graph: &Graph, order: &[u32]) -> bool {
    let mut seen = vec![false; graph.node_count()];
    let mut dominators = None;
    order.iter().all(|&node| {
        seen[node as usize] = true;
        let mut earlier = graph.successors(node).iter().filter(|&&next| seen[next as usize]);
        earlier.all(|&next| {
            dominators.get_or_insert_with(|| Dominators::new(graph, order[0])).dominates(next, node)
        })
    })
}

/// The entries of each cycle that has several. Without its entries, a cycle falls into its inner cycles.
fn entry_groups(body: &Body, graph: &Graph, nodes: Vec<u32>) -> Result<Vec<Vec<u32>>, Diagnostic> {
    let mut groups = Vec::new();
    let mut local = vec![None; graph.node_count()];
    let mut pending = vec![(nodes, 0)];
    while let Some((nodes, depth)) = pending.pop() {
        (0..).zip(&nodes).for_each(|(index, &node)| local[node as usize] = Some(index));
        let successors = |index: u32| {
            graph.successors(nodes[index as usize]).iter().filter_map(|&next| local[next as usize])
        };
        let components = Components::new(&Graph::from_successors(nodes.len(), successors));
        for cycle in (0..components.count()).filter(|&cycle| components.members(cycle).len() > 1) {
            let is_outside = |&node: &u32| {
                local[node as usize].is_none_or(|index| components.component_of(index) != cycle)
            };
            let members = components.members(cycle).iter().map(|&index| nodes[index as usize]);
            let (entries, inner): (Vec<u32>, Vec<u32>) =
                members.partition(|&node| graph.predecessors(node).iter().any(is_outside));
            if depth == MAX_NESTING {
                return Err(too_deep(body.blocks[BlockId::new(entries[0] as usize)].origin.span));
            }
            groups.extend((entries.len() > 1).then_some(entries));
            pending.push((inner, depth + 1));
        }
        nodes.iter().for_each(|&node| local[node as usize] = None);
    }
    Ok(groups)
}

fn add_dispatcher(builder: &mut Builder, meant: Variable, entries: &[BlockId]) -> BlockId {
    builder.stand_for(builder.body.blocks[entries[0]].insts[0]);
    let dispatcher = builder.add_block();
    builder.start_block(dispatcher);
    let mut operands = vec![meant.load(builder), Value::Block(entries[0])];
    for (case, &entry) in (1..).zip(&entries[1..]) {
        operands.extend([builder.int(TypeId::I32, case), Value::Block(entry)]);
    }
    builder.push(Opcode::Switch, TypeId::VOID, &operands);
    dispatcher
}

/// Sends each edge to an entry through a block that records the entry.
fn redirect(builder: &mut Builder, block: BlockId, meant: Variable, detours: &[Option<(BlockId, i64)>]) {
    let Some(branch) = builder.body.terminator(block) else { return };
    builder.stand_for(branch);
    let mut made = FxHashMap::default();
    for slot in 0..builder.body.operands(branch).len() {
        let Value::Block(entry) = builder.body.operands(branch)[slot] else { continue };
        let Some((dispatcher, case)) = detours[entry.index()] else { continue };
        let edge = *made.entry(entry).or_insert_with(|| {
            let (edge, case) = (builder.add_block(), builder.int(TypeId::I32, case));
            builder.start_block(edge);
            meant.store(builder, case);
            builder.jump(dispatcher);
            edge
        });
        builder.body.operands_mut(branch)[slot] = Value::Block(edge);
    }
}
