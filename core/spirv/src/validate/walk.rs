//! The walk that applies the rules to each instruction, once its ids are known to be usable.

use rustc_hash::FxHashSet;

use super::facts::{Facts, Function};
use super::rules::control_flow::Flow;
use super::rules::ids::{Ids, Reference};

use super::rules::{self, control_flow, requirements};
use super::site::Site;
use crate::spv::Op;
use crate::{Id, InstIndex};

struct Walk<'v> {
    facts: &'v Facts<'v>,
    ids: Ids,

    /// The opcode and operands of the types that may be declared only once.
    unique_types: FxHashSet<rules::types::Declaration<'v>>,
}

/// Returns the uses of functions and module-scope variables, which decide the interfaces.
pub(super) fn check_instructions<'v>(facts: &'v Facts<'v>) -> Vec<Reference> {
    let mut walk = Walk { facts, ids: Ids::default(), unique_types: FxHashSet::default() };
    let mut next = 0;
    for function in &facts.outline.functions {
        walk.module_scope(next..function.instructions.start);
        walk.function(function);
        next = function.instructions.end;
    }
    walk.module_scope(next..facts.module.len() as u32);
    walk.ids.references
}

impl<'v> Walk<'v> {
    fn module_scope(&mut self, instructions: std::ops::Range<u32>) {
        let flow = Flow::default();
        for index in instructions {
            let site = self.facts.site(InstIndex(index), None);
            if self.instruction(&site, &flow) {
                self.facts.record(rules::types::check_unique(&site, &mut self.unique_types));
            }
        }
    }

    fn function(&mut self, function: &'v Function) {
        let mut flow = Flow::of(self.facts, function);
        for index in function.instructions.clone() {
            let site = self.facts.site(InstIndex(index), Some(function));
            if site.op == Op::Label {
                flow.enter(self.facts.definition(site.result_id()).block);
            }
            if self.instruction(&site, &flow) && site.op == Op::Phi {
                self.facts.record(control_flow::phi_parents(&site, &mut flow));
            }
        }
        flow.check(self.facts, function);
    }

    /// Tells whether the instruction's own rules were applied, and hold.
    #[inline(always)]
    fn instruction(&mut self, site: &Site<'v>, flow: &Flow) -> bool {
        requirements::check_opcode(site);
        let mut usable = self.ids.check_result(site);
        let mut check_id = |operand: usize, id: Id| usable &= self.ids.check_use(site, flow, operand, id);
        if site.inst.info().has_only_ids() {
            site.args.iter().enumerate().for_each(|(operand, &id)| check_id(operand, Id(id)));
        } else {
            for operand in site.inst.operands() {
                if operand.is_id() {
                    check_id(operand.at, operand.id());
                } else {
                    requirements::check_operand(site, &operand);
                }
            }
        }
        let holds = usable && self.facts.record(rules::check_instruction(site));
        if !holds {
            exempt_result(site, usable);
        }
        holds
    }
}

/// Keeps the users of a doubtful result from repeating its error. A value that merely has a doubtful
/// operand is still of its stated type, so its users are checked.
#[cold]
fn exempt_result(site: &Site<'_>, has_own_error: bool) {
    let Some(id) = site.inst.result_id() else { return };
    let definition = site.definition(id);
    let is_doubtful = has_own_error || !site.is_sound(site.result.id);
    if is_doubtful && definition.at == site.inst.index() && site.op != Op::Label {
        definition.is_exempt.set(true);
    }
}
