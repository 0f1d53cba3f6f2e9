//! bfloat16. Registers and memory hold its bits, and an instruction computes with it in a wider float.

use spvlab_spirv::Id;
use spvlab_spirv::grammar::{self, Class};
use spvlab_spirv::spv::{Decoration, Op};

use super::conversion::NEAREST;
use super::{Decoded, Decoder, Operand};
use crate::numeric::float::{self, Rounding};

impl Decoder<'_> {
    /// The current instruction's result and operands that are of bfloat16.
    fn brain_float_values(&self) -> Vec<Id> {
        let mut ids = vec![self.current.result];
        self.module.inst(self.current.source).for_each_id(|_, id| ids.push(id));
        ids.retain(|&id| self.module.type_of(id).is_some_and(|ty| self.brain_floats.contains(&ty)));
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    pub fn computes_with_brain_floats(&self, op: Op) -> bool {
        use Class::*;
        !self.brain_floats.is_empty()
            && !matches!(op, Op::Select | Op::Bitcast)
            && matches!(
                grammar::info(op).class,
                Arithmetic | Conversion | RelationalAndLogical | Extension | Atomic | Group | NonUniform
            )
            && !self.brain_float_values().is_empty()
    }

    /// Decodes the instruction while wider registers stand in for its values. A conversion takes doubles, so
    /// that it is rounded once.
    pub fn in_wider_floats(&mut self, op: Op) -> Decoded {
        let width = match grammar::info(op).class {
            Class::Atomic => return self.unsupported(),
            Class::Conversion => 64,
            _ => 32,
        };
        let (result, mut replaced) = (self.current.result, Vec::<(Id, Operand, Operand)>::new());
        for id in self.brain_float_values() {
            let narrow = self.operand(id)?;
            let wide = self.temporary(narrow.count.into(), width)?;
            if id != result {
                self.compute(|s| s.float(float::decode(s.a << 16, 32)), wide, [narrow; 3])?;
            }
            self.values.insert(id, Ok(wide));
            replaced.push((id, narrow, wide));
        }
        let decoded = self.by_family(op);
        for (id, narrow, wide) in replaced {
            self.values.insert(id, Ok(narrow));
            if id == result {
                let mode = self.decorations.value(id, None, Decoration::FPRoundingMode);
                let mode = self.number(mode.map_or(NEAREST, u64::from), 32)?;
                self.compute(
                    |s| float::encode_brain(s.floats()[0], Rounding::from_mode(s.b)),
                    narrow,
                    [wide, mode, mode],
                )?;
            }
        }
        decoded
    }
}
