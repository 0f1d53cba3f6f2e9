//! Block order, unreachable blocks and repeated predecessors.

use spvlab_diagnostics::Diagnostic;
use spvlab_graph::Dominators;
use spvlab_llvm::ir::{BlockId, Body, EntityRef, GlobalId, InstId, Module, Value};

use super::Pass;
use crate::Target;
use crate::queries::phis;

/// Drops unreachable blocks, and puts every block after its dominators.
pub const BLOCK_ORDER: Pass =
    Pass { name: "block-order", run: |module, _| Ok(each_body(module, may_be_out_of_order, reorder)) };

/// LLVM's phi has an entry for each edge, and SPIR-V's for each predecessor.
pub const PHI_PREDECESSORS: Pass = Pass { name: "phi-predecessors", run: merge_phi_predecessors };

fn each_body(module: &mut Module, needs_it: fn(&Body) -> bool, edit: fn(&mut Body) -> bool) -> bool {
    let mut changed = false;
    for position in 0..module.order.len() {
        let id: GlobalId = module.order[position];
        if module.function(id).is_some_and(|function| needs_it(&function.body)) {
            changed |= module.function_mut(id).is_some_and(|function| edit(&mut function.body));
        }
    }
    changed
}

/// Says whether anything changed.
pub fn order_blocks(body: &mut Body) -> bool {
    may_be_out_of_order(body) && reorder(body)
}

fn may_be_out_of_order(body: &Body) -> bool {
    body.order.len() > 1 && !each_block_follows_a_predecessor(body)
}

fn reorder(body: &mut Body) -> bool {
    let graph = body.graph();
    let entry = body.order[0].index() as u32;
    let dominators = Dominators::new(&graph, entry);
    let is_reachable = |block: BlockId| dominators.is_reachable(block.index() as u32);
    let old_count = body.order.len();
    body.order.retain(|&block| is_reachable(block));
    let dropped = body.order.len() < old_count;
    if dropped {
        retain_phi_entries(body, &mut |_, block| is_reachable(block));
    }
    let mut seen = vec![false; body.blocks.len()];
    let in_order = body.order.iter().all(|block| {
        seen[block.index()] = true;
        dominators.idom(block.index() as u32).is_none_or(|dominator| seen[dominator as usize])
    });
    if !in_order {
        body.order =
            graph.reverse_post_order(entry).into_iter().map(|node| BlockId::new(node as usize)).collect();
    }
    dropped || !in_order
}

/// If so, a path through earlier blocks reaches each block, and its dominators lie on that path.
fn each_block_follows_a_predecessor(body: &Body) -> bool {
    let mut reached = vec![false; body.blocks.len()];
    reached[body.order[0].index()] = true;
    body.order.iter().all(|&block| {
        let was_reached = reached[block.index()];
        body.successors(block).for_each(|successor| reached[successor.index()] = true);
        was_reached
    })
}

fn merge_phi_predecessors(module: &mut Module, _: &Target) -> Result<bool, Diagnostic> {
    let needs_it = |body: &Body| {
        let mut terminators = body.order.iter().filter_map(|&block| body.terminator(block));
        terminators.any(|last| may_repeat_an_edge(body.operands(last)))
    };
    Ok(each_body(module, needs_it, |body| {
        let mut last_phi = Vec::new();
        let block_count = body.blocks.len();
        retain_phi_entries(body, &mut |phi, block| {
            last_phi.resize(block_count, None);
            last_phi[block.index()].replace(phi) != Some(phi)
        })
    }))
}

fn may_repeat_an_edge(terminator_operands: &[Value]) -> bool {
    match terminator_operands {
        [_, if_true, if_false] => if_true == if_false,
        operands => operands.len() > 3,
    }
}

/// Says whether any entry went.
fn retain_phi_entries(body: &mut Body, keep: &mut dyn FnMut(InstId, BlockId) -> bool) -> bool {
    let mut shortened = Vec::new();
    let mut kept = Vec::new();
    for &block in &body.order {
        for phi in phis(body, block) {
            let entries = body.operands(phi).chunks(2);
            kept.clear();
            kept.extend(
                entries.filter(|entry| matches!(entry[1], Value::Block(from) if keep(phi, from))).flatten(),
            );
            if kept.len() < body.operands(phi).len() {
                shortened.push((phi, kept.clone()));
            }
        }
    }
    for (phi, operands) in &shortened {
        body.set_operands(*phi, operands);
    }
    !shortened.is_empty()
}
