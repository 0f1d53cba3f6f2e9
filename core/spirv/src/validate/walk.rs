//! The walk that applies the rules to each instruction, once its ids are known to be usable.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::facts::{Facts, Function};
use super::rules::control_flow::Flow;
use super::rules::ids::{Ids, Reference};
use super::rules::{self, control_flow, requirements};
use super::site::Site;
use crate::grammar::{self, Class};
use crate::module::Shape;
use crate::spv::{Capability, Op};
use crate::{Id, Inst};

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
    fn module_scope(&mut self, range: Range<u32>) {
        let flow = Flow::default();
        for inst in self.facts.module.insts_in(range) {
            let site = self.facts.view(inst, None);
            if self.instruction(&site, &flow) && site.inst.info().class == Class::TypeDeclaration {
                self.facts.record(rules::types::check_unique(&site, &mut self.unique_types));
            }
        }
    }

    fn function(&mut self, function: &'v Function) {
        let mut flow = Flow::of(self.facts, function);
        for inst in self.facts.module.insts_in(function.instructions.clone()) {
            // Half of unoptimised code. With its row and shape as constants, the same checks compile to far less.
            let known = |op, shape| Inst { info: grammar::info(op), shape, ..inst };
            match (inst.op(), inst.shape) {
                (Op::Load, shape @ Shape::Plain(1)) => {
                    self.in_function(known(Op::Load, shape), function, &mut flow)
                }
                (Op::Store, shape @ Shape::Plain(2)) => {
                    self.in_function(known(Op::Store, shape), function, &mut flow)
                }
                _ => self.in_function(inst, function, &mut flow),
            }
        }
        flow.check(self.facts, function);
    }

    #[inline(always)]
    fn in_function(&mut self, inst: Inst<'v>, function: &'v Function, flow: &mut Flow) {
        let site = self.facts.view(inst, Some(function));
        if site.op == Op::Label {
            flow.enter(self.facts.definition(site.result_id()).block);
        }
        if self.instruction(&site, flow) && site.op == Op::Phi {
            self.facts.record(control_flow::phi_parents(&site, flow));
        }
    }

    /// Tells whether the instruction's own rules were applied, and hold.
    #[inline(always)]
    fn instruction(&mut self, site: &Site<'v>, flow: &Flow) -> bool {
        requirements::check_opcode(site);
        let result = site.inst.result_id().map(|id| (id, site.definition(id)));
        let mut usable = match result {
            Some((id, definition)) => self.ids.check_result(site, id, definition),
            None => true,
        };
        match site.inst.shape {
            Shape::Plain(count) if site.op != Op::Decorate || site.has(Capability::Kernel) => {
                usable &= self.uses(site, flow, 0..count.into());
            }
            _ => usable &= self.mixed_operands(site, flow),
        }
        if let Some((_, definition)) = result {
            definition.is_passed.set(true);
        }
        let holds = usable && self.facts.record(rules::check_instruction(site));
        if !holds {
            exempt_result(site, usable);
        }
        holds
    }

    #[inline(always)]
    fn uses(&mut self, site: &Site<'v>, flow: &Flow, operands: Range<usize>) -> bool {
        let mut usable = true;
        for operand in operands {
            usable &= self.ids.check_use(site, flow, operand, Id(site.args[operand]));
        }
        usable
    }

    #[inline(never)]
    fn mixed_operands(&mut self, site: &Site<'v>, flow: &Flow) -> bool {
        if matches!(site.inst.shape, Shape::Extended(_)) && site.definition(site.id(0)).is_passed.get() {
            return self.uses(site, flow, 2..site.args.len());
        }
        let mut usable = true;
        for operand in site.inst.operands() {
            if operand.is_id() {
                usable &= self.ids.check_use(site, flow, operand.at, operand.id());
            } else {
                requirements::check_operand(site, &operand);
            }
        }
        usable
    }
}

/// Keeps the users of a doubtful result from repeating its error. A value that merely has a doubtful
/// operand is still of its stated type, so its users are checked.
#[cold]
fn exempt_result(site: &Site<'_>, has_own_error: bool) {
    let Some(id) = site.inst.result_id() else { return };
    let definition = site.definition(id);
    let is_doubtful = has_own_error || !site.is_sound(site.result.id);
    if is_doubtful && site.place(id) == site.inst.index() && site.op != Op::Label {
        definition.is_exempt.set(true);
    }
}
