//! Spells out, in shifts and masks, the bitcasts whose vectors are illegal or hold `i1`.

use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{Body, CastOp, InstId, Module, Opcode, TypeId};

use super::{Needs, Rewrite, Step, Survey, bit_strings, is_illegal, rewrite};
use crate::Target;

pub const PASS: Step = Step::Surveyed("bitcasts", run);

fn run(module: &mut Module, survey: &mut Survey) -> Result<bool, Diagnostic> {
    let (target, functions) = (survey.target, survey.functions_with(module, Needs::BITCASTS));
    let reason = "moves the bits of a bitcast between types that SPIR-V cannot cast";
    rewrite(module, target, &functions, reason, &mut |builder, inst| {
        if !is_missing(builder.module, builder.target, builder.body, inst) {
            return Ok(Rewrite::Keep);
        }
        let (value, ty) = (builder.body.operands(inst)[0], builder.body[inst].ty);
        if builder.module.types.address_space(ty).is_some() {
            let lanes = builder.members(value);
            return Ok(Rewrite::Replace(builder.assemble(ty, &lanes)));
        }
        let lanes = bit_strings::take_apart(builder, value, &bit_strings::lane_widths(builder, ty));
        Ok(Rewrite::Replace(bit_strings::from_lane_bits(builder, ty, lanes)))
    })
}

#[inline]
pub fn is_missing(module: &Module, target: &Target, body: &Body, inst: InstId) -> bool {
    matches!(body[inst].op, Opcode::Cast(CastOp::Bitcast)) && has_uncastable_side(module, target, body, inst)
}

fn has_uncastable_side(module: &Module, target: &Target, body: &Body, inst: InstId) -> bool {
    let types = &module.types;
    let sides = [body[inst].ty, body.type_of(body.operands(inst)[0], &module.constants)];
    sides.iter().any(|&ty| types.lanes(ty).is_some())
        && sides.iter().any(|&ty| types.scalar(ty) == TypeId::I1 || is_illegal(types, target, ty))
}
