//! Specialisation constants.

use spvlab_llvm::ir::{ConstKind, Value};
use spvlab_spirv::spv::{Decoration, Op};

use super::{Call, Lowered, misfit};
use crate::emit::{Emitter, Ty};

impl Emitter<'_> {
    /// `__spirv_SpecConstant(id, default)`. Each id is one constant, however often it is read.
    pub(super) fn spec_constant(&mut self, call: &Call<'_>) -> Lowered {
        let number = self.literal_argument(call, 0)?;
        if let Some(&known) = self.spec_constants.get(&(number, call.result)) {
            return Ok(known);
        }
        let Some(&(ConstKind::Int(bits) | ConstKind::Float(bits))) =
            self.module.const_kind(call.argument(1)?)
        else {
            return misfit("takes a constant number as its default");
        };
        let constant = match call.result {
            Ty::BOOL => self.declare_anew(
                if bits == 0 { Op::SpecConstantFalse } else { Op::SpecConstantTrue },
                Ty::BOOL,
                &[],
            ),
            ty => self.declare_anew(
                Op::SpecConstant,
                ty,
                &self.literal(ty, &[bits as u32, (bits >> 32) as u32]),
            ),
        };
        self.decorate(constant.id, Decoration::SpecId, &[number]);
        self.spec_constants.insert((number, call.result), constant);
        Ok(constant)
    }

    pub(super) fn spec_constant_composite(&mut self, call: &Call<'_>) -> Lowered {
        let members: Vec<_> = (0..call.arguments.len())
            .map(|at| Ok(self.typed_argument(call, at)?.id))
            .collect::<Result<_, _>>()?;
        let is_constant =
            |(&member, &id): (&Value, &u32)| matches!(member, Value::Const(_)) || self.is_specialised(id);
        Ok(match call.arguments.iter().zip(&members).all(is_constant) {
            true => self.declare(Op::SpecConstantComposite, call.result, &members),
            false => self.inst(Op::CompositeConstruct, call.result, &members),
        })
    }
}
