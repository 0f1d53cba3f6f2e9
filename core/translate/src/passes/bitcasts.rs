//! Spells out, in shifts and masks, the bitcasts whose vectors are illegal or hold `i1`.

use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{Body, CastOp, InstId, Module, Opcode, TypeId};

use super::{Pass, Rewrite, bit_strings, functions_with, is_illegal, rewrite};
use crate::Target;

pub const PASS: Pass = Pass { name: "bitcasts", run };

fn run(module: &mut Module, target: &Target) -> Result<bool, Diagnostic> {
    let is_uncastable = |ty| {
        (ty != TypeId::I1 && module.types.scalar(ty) == TypeId::I1) || is_illegal(&module.types, target, ty)
    };
    if !module.types.iter().any(|(ty, _)| is_uncastable(ty)) {
        return Ok(false);
    }
    let functions = functions_with(module, |body, inst| is_missing(module, target, body, inst));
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
fn is_missing(module: &Module, target: &Target, body: &Body, inst: InstId) -> bool {
    matches!(body[inst].op, Opcode::Cast(CastOp::Bitcast)) && has_uncastable_side(module, target, body, inst)
}

fn has_uncastable_side(module: &Module, target: &Target, body: &Body, inst: InstId) -> bool {
    let types = &module.types;
    let sides = [body[inst].ty, body.type_of(body.operands(inst)[0], &module.constants)];
    sides.iter().any(|&ty| types.lanes(ty).is_some())
        && sides.iter().any(|&ty| types.scalar(ty) == TypeId::I1 || is_illegal(types, target, ty))
}
