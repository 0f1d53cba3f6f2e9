//! Finds the loops that must be left from their top for their results to be safe.
//!
//! A driver that runs invocations as SIMD lanes may keep computing a loop's temporaries for the
//! lanes that have left, and protect only the variables that go round. Mesa 22's lavapipe does. If
//! such a variable changes before the exit, a temporary that is used after the loop gets the value
//! of a round that never ran. A loop that is left from its top has its results in phis.

use spvlab_llvm::ir::{BlockId, Body, EntityRef, InstId, Module, Opcode, Value};

use super::loops::{Flow, Loops};
use crate::queries::{incoming, phis};

#[derive(Clone, Copy, Default)]
struct Definition {
    node: u32,
    /// Instructions are counted in reverse post-order.
    position: u32,
    last_use: u32,
    /// It is a variable that goes round, or can be computed in the place of one.
    is_protected: bool,
}

/// For each header, whether its loop is one of those.
pub fn loops_to_leave_at_top(module: &Module, body: &Body, flow: &Flow, loops: &Loops) -> Vec<bool> {
    let mut found = vec![false; flow.graph.node_count()];
    if !flow.order.iter().any(|&node| loops.is_header(node)) {
        return found;
    }
    let mut definitions = definitions(body, flow);
    let mut first_update = vec![u32::MAX; found.len()];
    for &header in flow.order.iter().filter(|&&node| loops.is_header(node)) {
        first_update[header as usize] = protect_variables(module, body, flow, header, &mut definitions);
    }
    let mut changes_before_exit = vec![false; found.len()];
    for &node in &flow.order {
        let end =
            body.terminator(BlockId::new(node as usize)).map_or(0, |last| definitions[last.index()].position);
        for header in flow.graph.successors(node).iter().flat_map(|&to| loops.left_between(node, to)) {
            changes_before_exit[header as usize] |= first_update[header as usize] < end;
        }
    }
    for (node, user) in instructions(body, flow) {
        let used =
            used_by(body, user).map(|used| definitions[used.index()]).filter(|used| !used.is_protected);
        for header in used.flat_map(|used| loops.left_between(used.node, node)) {
            found[header as usize] = changes_before_exit[header as usize];
        }
    }
    found
}

fn instructions<'a>(body: &'a Body, flow: &'a Flow) -> impl Iterator<Item = (u32, InstId)> + 'a {
    flow.order.iter().flat_map(|&node| {
        body.blocks[BlockId::new(node as usize)].insts.iter().map(move |&inst| (node, inst))
    })
}

fn used_by(body: &Body, user: InstId) -> impl Iterator<Item = InstId> + '_ {
    body.operands(user)
        .iter()
        .filter_map(|&operand| if let Value::Inst(used) = operand { Some(used) } else { None })
}

fn definitions(body: &Body, flow: &Flow) -> Vec<Definition> {
    let mut definitions = vec![Definition::default(); body.insts.len()];
    for (position, (node, inst)) in (0..).zip(instructions(body, flow)) {
        (definitions[inst.index()].node, definitions[inst.index()].position) = (node, position);
        let time_of_use = if body[inst].op == Opcode::Phi { u32::MAX } else { position };
        for used in used_by(body, inst) {
            let last_use = &mut definitions[used.index()].last_use;
            *last_use = time_of_use.max(*last_use);
        }
    }
    definitions
}

/// Gives the position of the first value that goes round. Vectors are computed lane by lane, apart.
fn protect_variables(
    module: &Module,
    body: &Body,
    flow: &Flow,
    header: u32,
    definitions: &mut [Definition],
) -> u32 {
    let mut first_update = u32::MAX;
    for phi in phis(body, BlockId::new(header as usize)) {
        definitions[phi.index()].is_protected = true;
        let (last_use, is_scalar) =
            (definitions[phi.index()].last_use, module.types.member_count(body[phi].ty).is_none());
        for (value, from) in incoming(body, phi) {
            if let Value::Inst(next) = value
                && flow.is_back_edge(from.index() as u32, header)
            {
                let next = &mut definitions[next.index()];
                next.is_protected |= is_scalar && last_use <= next.position;
                first_update = first_update.min(next.position);
            }
        }
    }
    first_update
}
