//! Sampler literals. SPIR-V has only constant ones, but LLVM merges the initialisers of two
//! branches into one call whose argument is computed.

use rustc_hash::FxHashSet;
use spvlab_llvm::ir::{Opcode, Value};
use spvlab_spirv::spv::Op;

use super::{Call, Lowered};
use crate::emit::{Emitter, Ty};
use crate::queries::is_undefined;

/// Every valid literal: each filter, with each addressing mode that its kind of coordinates allows.
const LITERALS: [u32; 16] =
    [0x10, 0x11, 0x12, 0x13, 0x14, 0x15, 0x17, 0x19, 0x20, 0x21, 0x22, 0x23, 0x24, 0x25, 0x27, 0x29];

/// A literal with more sources than this is taken to be any.
const MAX_SOURCES: usize = 64;

impl Emitter<'_> {
    pub(super) fn sampler_initializer(&mut self, call: &Call<'_>) -> Lowered {
        let argument = call.argument(0)?;
        if let Some(bits) = self.module.as_int(argument) {
            return Ok(self.sampler_constant(bits));
        }
        let given = self.integer_argument(call, 0, Ty::U32)?;
        let literals = self.possible_literals(argument).unwrap_or_else(|| LITERALS.into());
        Ok(self.because("SPIR-V has only constant samplers, so this chooses among them.", |this| {
            let first = this.sampler_constant(literals[0].into());
            literals[1..].iter().fold(first, |otherwise, &bits| {
                let (literal, sampler) = (this.word(bits), this.sampler_constant(bits.into()));
                let matches = this.inst(Op::IEqual, Ty::BOOL, &[given.id, literal]);
                this.select_through_memory(matches, [sampler, otherwise])
            })
        }))
    }

    /// The constants, at least one, that selects and phis choose among to give `value`.
    fn possible_literals(&self, value: Value) -> Option<Vec<u32>> {
        let (mut pending, mut seen, mut literals) = (vec![value], FxHashSet::default(), Vec::new());
        while let Some(value) = pending.pop() {
            if !seen.insert(value) || is_undefined(self.module, value) {
                continue;
            }
            match self.definition(value) {
                _ if seen.len() > MAX_SOURCES => return None,
                Some((Opcode::Select, operands)) => pending.extend(&operands[1..]),
                Some((Opcode::Phi, operands)) => pending.extend(operands.iter().step_by(2)),
                _ => literals.push(self.module.as_int(value)? as u32),
            }
        }
        (!literals.is_empty()).then_some(literals)
    }
}
