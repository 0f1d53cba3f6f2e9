//! Extended instruction sets.

mod functions;
mod glsl;
mod opencl;
mod print;

use spvlab_spirv::grammar::ExtSet;
use spvlab_spirv::spv::{GlslStd450Op, OpenclStd100Op};

use super::{Decoded, Decoder};
use crate::machine::{Function, Step, size_in_memory};

/// A function with two results, and whether the second is a 32-bit integer.
type TwoResults = (Function, Function, bool);

impl Decoder<'_> {
    pub fn extended(&mut self) -> Decoded {
        let Some((set, number)) = self.module.inst(self.current.source).ext_inst() else {
            return self.unsupported();
        };
        self.current.args = &self.current.args[2..];
        self.current.name = set.instruction(number).map_or(self.current.name, |item| item.name());
        match (set, OpenclStd100Op::from_u32(number), GlslStd450Op::from_u32(number)) {
            (ExtSet::OpenClStd, Some(op), _) => self.opencl(op),
            (ExtSet::GlslStd450, _, Some(op)) => self.glsl(op),
            (ExtSet::DebugPrintf, ..) => self.debug_printf(),
            _ if set.is_non_semantic() || set.is_debug_info() => Ok(()),
            _ => self.unsupported(),
        }
    }

    /// Returns the first result, and stores the second through the last operand.
    fn with_stored_result(&mut self, (first, second, is_integer): TwoResults) -> Decoded {
        let inputs = self.current.args.len().saturating_sub(1);
        let (to, pointer) = (self.result()?, self.arg(inputs)?);
        self.current.args = &self.current.args[..inputs];
        let operands = self.args(0)?;
        let stored = self.temporary(to.count.into(), if is_integer { 32 } else { to.width })?;
        self.compute(first, to, operands)?;
        self.compute(second, stored, operands)?;
        self.access_lanes(Step::Store, stored, pointer, size_in_memory(stored.width) as u64)
    }
}
