//! Branches, phis and returns, and the order and dominance of a function's blocks.

use std::ops::Range;

use super::branches::Branches;
use super::{stages, structured};
use crate::spv::{Capability, LoopControl, Op, SelectionControl, StorageClass};
use crate::validate::facts::{Block, Facts, Function, Role};
use crate::validate::report::{Check, Cite, fail, section};
use crate::validate::site::Site;
use crate::validate::want::{BOOL, INT};
use crate::{Id, Inst, InstIndex, Version};

const MAX_CASES: usize = 16_383;

/// The graph of one function, and the block that the walk is in. Nodes count from its first block.
#[derive(Default)]
pub(in crate::validate) struct Flow {
    blocks: Range<u32>,
    current: u32,
    /// Absent for one block without branches, and where a block or a branch is faulty.
    branches: Option<Branches>,
    /// For each block, the last phi that named it.
    last_phi: Vec<InstIndex>,
}

impl Function {
    /// The node of one of this function's labels.
    pub(super) fn node(&self, facts: &Facts<'_>, label: Id) -> Option<u32> {
        let block = facts.definition(label).block;
        (facts.role(label) == Role::Label && self.blocks.contains(&block)).then(|| block - self.blocks.start)
    }

    pub(super) fn blocks<'f>(&self, facts: &'f Facts<'_>) -> &'f [Block] {
        &facts.outline.blocks[self.blocks.start as usize..self.blocks.end as usize]
    }
}

impl Flow {
    pub fn of(facts: &Facts<'_>, function: &Function) -> Self {
        let mut flow =
            Self { blocks: function.blocks.clone(), current: function.blocks.start, ..Self::default() };
        if function.is_malformed || !function.has_body {
            return flow;
        }
        let blocks = function.blocks(facts);
        let (mut edges, mut is_complete) = (Vec::with_capacity(2 * blocks.len() - 2), true);
        let mut last_source = vec![u32::MAX; if blocks.len() > 1 { blocks.len() } else { 0 }];
        for (from, block) in (0..).zip(blocks) {
            is_complete &= facts.definition(block.label).block == function.blocks.start + from;
            facts.module.inst(block.terminator).for_each_target(|label| match function.node(facts, label) {
                Some(to @ 1..) if std::mem::replace(&mut last_source[to as usize], from) != from => {
                    edges.push((from, to))
                }
                Some(1..) => {}
                _ => is_complete = false,
            });
        }
        if is_complete && blocks.len() > 1 {
            flow.branches = Some(Branches::new(blocks.len(), edges));
            flow.last_phi = vec![InstIndex(0); blocks.len()];
        }
        flow
    }

    pub fn enter(&mut self, block: u32) {
        self.current = if self.blocks.contains(&block) { block } else { self.current };
    }

    pub fn is_current(&self, block: u32) -> bool {
        block == self.current
    }

    /// Whether what `block` defines may be used here.
    #[inline(always)]
    pub fn is_available(&self, block: u32) -> bool {
        block == 0 || block == self.current || block == self.blocks.start || self.reaches(block, self.current)
    }

    /// Module scope sees everything, since it holds the names and decorations of everything.
    #[inline(never)]
    fn reaches(&self, definition: u32, user: u32) -> bool {
        let is_local = self.blocks.contains(&definition);
        match &self.branches {
            Some(branches) => {
                let (tree, user) = (branches.tree(), user - self.blocks.start);
                is_local && tree.dominates(definition - self.blocks.start, user) || !tree.is_reachable(user)
            }
            None => is_local || self.blocks.is_empty(),
        }
    }

    #[cold]
    pub fn refuse_unavailable(&self, site: &Site<'_>, id: Id) -> Check {
        let is_local = self.blocks.contains(&site.definition(id).block);
        let problem = if is_local {
            "whose definition does not dominate this block"
        } else {
            "which belongs to another function"
        };
        site.fail(format_args!("uses {}, {problem}", site.name(id))).see(site, id).section(section::UNIVERSAL)
    }

    /// The rules about the graph as a whole.
    pub fn check(&self, facts: &Facts<'_>, function: &Function) {
        let Some(branches) = &self.branches else { return };
        let blocks = function.blocks(facts);
        let mut is_ordered = true;
        let doubtful = if branches.is_reached_forwards() { &[] } else { blocks };
        for (node, block) in (0..).zip(doubtful) {
            if let Some(dominator) = branches.tree().idom(node).filter(|&dominator| dominator > node) {
                let dominator = blocks[dominator as usize].label;
                let (name, other) = (facts.name(block.label), facts.name(dominator));
                let check = fail(
                    facts.place(block.label),
                    format_args!("block {name} comes before {other}, which dominates it"),
                );
                is_ordered &= facts.record(check.see(facts, dominator).section(section::UNIVERSAL));
            }
        }
        if is_ordered {
            facts.record(structured::check(facts, function, branches));
        }
    }
}

/// A phi has one pair for each predecessor, whose value is available there.
pub(in crate::validate) fn phi_parents(site: &Site<'_>, flow: &mut Flow) -> Check {
    let (Some(branches), Some(function)) = (&flow.branches, site.function) else { return Ok(()) };
    let predecessors = branches.graph().predecessors(flow.current - flow.blocks.start);
    for &[value, parent] in site.args.as_chunks().0 {
        let (value, parent) = (Id(value), Id(parent));
        let Some(node) = function.node(site, parent).filter(|node| predecessors.binary_search(node).is_ok())
        else {
            return site
                .fail(format_args!("names {}, which does not branch to this block", site.name(parent)))
                .see(site, parent);
        };
        if std::mem::replace(&mut flow.last_phi[node as usize], site.inst.index()) == site.inst.index() {
            return site.fail(format_args!("names the predecessor {} twice", site.name(parent)));
        }
        let home = site.definition(value).block;
        if home != 0 && !flow.reaches(home, flow.blocks.start + node) {
            let (value_name, parent) = (site.name(value), site.name(parent));
            return site
                .fail(format_args!(
                    "takes {value_name} from {parent}, which its definition does not dominate"
                ))
                .see(site, value);
        }
    }
    match predecessors.iter().find(|&&node| flow.last_phi[node as usize] != site.inst.index()) {
        Some(&node) => {
            let label = function.blocks(site)[node as usize].label;
            site.fail(format_args!("has no value for the predecessor {}", site.name(label))).see(site, label)
        }
        None => Ok(()),
    }
}

#[inline]
pub(super) fn check(site: &Site<'_>) -> Check {
    let Some(function) = site.function else { return Ok(()) };
    match site.op {
        Op::Label | Op::Unreachable => Ok(()),
        Op::Branch => branch_target(site, function, 0),
        Op::BranchConditional => conditional(site, function),
        Op::Switch => {
            site.want(0, INT)?;
            site.require_at_most(site.inst.operands().count() / 2 - 1, MAX_CASES, "cases")?;
            let mut labels = site.inst.operands().skip(1).filter(|operand| operand.is_id());
            labels.try_for_each(|label| branch_target(site, function, label.at))
        }
        Op::Phi => phi(site),
        Op::Return | Op::ReturnValue => return_value(site, function),
        Op::SelectionMerge | Op::LoopMerge => merge(site, function),
        Op::LifetimeStart | Op::LifetimeStop => {
            site.require_storage(0, &[StorageClass::Function])?;
            site.require_operand(0, site.type_at(0).op == Op::TypePointer, "a typed pointer").stricter()?;
            let pointee = site.ty(site.type_at(0).element);
            let is_bytes = pointee.op == Op::TypeVoid || site.fits(pointee, INT.bits(8));
            if site.args[1] == 0 {
                return Ok(());
            }
            site.require_capability(&[Capability::Addresses], "for a Size other than 0")?;
            site.require(is_bytes, "needs a Size of 0 unless its pointer is to bytes").warning()
        }
        _ => stages::check(site),
    }
}

#[inline]
fn own_label(site: &Site<'_>, function: &Function, operand: usize) -> Check<u32> {
    match function.node(site, site.id(operand)) {
        Some(node) => Ok(node),
        None if function.is_malformed && site.role(site.id(operand)) == Role::Label => Ok(u32::MAX),
        None if site.role(site.id(operand)) == Role::Label => {
            let label = site.id(operand);
            site.fail(format_args!("names {}, which is a block of another function", site.name(label)))
                .see(site, label)
        }
        None => site.wrong_definition(operand, "a label"),
    }
}

#[inline]
fn branch_target(site: &Site<'_>, function: &Function, operand: usize) -> Check {
    let node = own_label(site, function, operand)?;
    site.require(node != 0 || function.is_malformed, "cannot branch to its function's first block")
        .section(section::UNIVERSAL)
}

fn conditional(site: &Site<'_>, function: &Function) -> Check {
    site.want(0, BOOL)?;
    (1..3).try_for_each(|operand| branch_target(site, function, operand))?;
    site.require(matches!(site.args.len(), 3 | 5), "needs two branch weights or none")?;
    let differs = site.args[1] != site.args[2] || site.version < Version::V1_6;
    site.require(differs, "needs two different labels from SPIR-V 1.6 on")
}

fn phi(site: &Site<'_>) -> Check {
    site.require_result(site.result.op != Op::TypeVoid, "the type of a value")?;
    if matches!(site.result.op, Op::TypeImage | Op::TypeSampler | Op::TypeSampledImage) && site.is_shader() {
        site.require_capability(&[Capability::BindlessTextureNV], "to choose between images or samplers")?;
    }
    for value in (0..site.args.len()).step_by(2) {
        if site.type_at(value).exists() || site.module.type_of(site.id(value)).is_none() {
            site.require_type(value, site.result.id)?;
        }
    }
    Ok(())
}

fn return_value(site: &Site<'_>, function: &Function) -> Check {
    let returned = site.ty(function.return_type);
    if !returned.exists() || !site.is_sound(function.id) {
        return Ok(());
    }
    match (site.op, returned.op) {
        (Op::Return, Op::TypeVoid) => Ok(()),
        (Op::Return, _) => {
            site.fail(format_args!("gives no value, but its function returns {}", site.spell(returned.id)))
        }
        (_, Op::TypeVoid) => site.refuse("gives a value, but its function returns void"),
        _ => site.require_type(0, returned.id),
    }
    .see(site, function.id)
}

fn merge(site: &Site<'_>, function: &Function) -> Check {
    let next = site.module.insts_from(InstIndex(site.inst.index().0 + 1)).next().map(Inst::op);
    own_label(site, function, 0)?;
    if site.op == Op::SelectionMerge {
        let is_placed = matches!(next, Some(Op::BranchConditional | Op::Switch));
        site.require(is_placed, "must be followed at once by OpBranchConditional or OpSwitch")?;
        let both = SelectionControl::FLATTEN | SelectionControl::DONT_FLATTEN;
        let control = SelectionControl::from_bits_retain(site.args[1]);
        return site.require(!control.contains(both), "cannot have both Flatten and DontFlatten").warning();
    }
    own_label(site, function, 1)?;
    let is_placed = matches!(next, Some(Op::Branch | Op::BranchConditional));
    site.require(is_placed, "must be followed at once by OpBranch or OpBranchConditional")?;
    site.require(site.args[0] != site.args[1], "needs its merge block and continue target to differ")?;
    let own_block =
        next.and(function.node(site, site.id(0))).map(|node| function.blocks(site)[node as usize].terminator);
    site.require(
        own_block != Some(InstIndex(site.inst.index().0 + 1)),
        "cannot have its own block as merge block",
    )?;
    let control = LoopControl::from_bits_retain(site.args[2]);
    let unrolls =
        control.intersects(LoopControl::UNROLL | LoopControl::PEEL_COUNT | LoopControl::PARTIAL_COUNT);
    site.require(
        !(unrolls && control.contains(LoopControl::DONT_UNROLL)),
        "cannot both ask for and forbid unrolling",
    )
}
