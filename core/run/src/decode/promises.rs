//! What a module promises about its values. A broken promise gives an undefined value, and no report of its
//! own, since compilers speculate such instructions.

use spvlab_spirv::spv::{Decoration, FPFastMathMode, Op};

use super::{Decoded, Decoder};
use crate::ScalarKind;
use crate::machine::{NoWrap, Space, Step, Value, Wrapping, mask};
use crate::numeric::float;

impl Decoder<'_> {
    pub fn promise(&mut self, op: Op) -> Option<Decoded> {
        let operation = match op {
            Op::AssumeTrueKHR => return Some(self.assume()),
            Op::LifetimeStart | Op::LifetimeStop => return Some(self.lifetime_boundary()),
            Op::IAdd => Wrapping::Add,
            Op::ISub | Op::SNegate => Wrapping::Subtract,
            Op::IMul => Wrapping::Multiply,
            Op::ShiftLeftLogical => Wrapping::ShiftLeft,
            _ => return None,
        };
        let [signed, unsigned] = [Decoration::NoSignedWrap, Decoration::NoUnsignedWrap]
            .map(|decoration| self.decorations.has(self.current.result, decoration));
        (signed || unsigned)
            .then(|| self.without_wrap(NoWrap { operation, signed, unsigned }, op == Op::SNegate))
    }

    fn without_wrap(&mut self, promise: NoWrap, is_negation: bool) -> Decoded {
        let (to, [left, right]) = (self.result()?, self.args(0)?);
        let left = if is_negation { self.number(0, to.width)? } else { left };
        self.binary(&|operands| Step::WithoutWrap { promise, operands }, to, left, right)
    }

    /// Follows an instruction, and holds its result to its `FPFastMathMode`.
    pub fn check_fast_math(&mut self) -> Decoded {
        let mode = self.decorations.value(self.current.result, None, Decoration::FPFastMathMode);
        let rules_out =
            |flag: FPFastMathMode| mode.is_some_and(|mode| mode & (flag | FPFastMathMode::FAST).bits() != 0);
        let (no_nan, no_infinity) = (rules_out(FPFastMathMode::NOT_NAN), rules_out(FPFastMathMode::NOT_INF));
        if !(no_nan || no_infinity)
            || self.type_of(self.current.result)?.component().kind != ScalarKind::Float
        {
            return Ok(());
        }
        let to = self.result()?;
        self.act(move |context| {
            for register in to.registers() {
                let value = context.get(register);
                let number = float::decode(value.bits, to.width);
                if value.is_defined() && (no_nan && number.is_nan() || no_infinity && number.is_infinite()) {
                    let why = "this gave a NaN or an infinity, which its FPFastMathMode rules out";
                    context.device.reports.suspect(context.thread, why);
                    context.set(register, Value { undefined: mask(to.width), ..value });
                }
            }
            Ok(())
        })
    }

    /// What a variable holds at either end of its lifetime is undefined.
    fn lifetime_boundary(&mut self) -> Decoded {
        let (pointer, stated) = (self.arg(0)?.first, u64::from(self.literal(1)?));
        let size = if stated == 0 { self.pointee(self.id(0)?).map_or(0, |ty| ty.size) } else { stated };
        self.act(move |context| {
            let address = context.get(pointer).bits;
            let object = context.device.memory.object_at_mut(address);
            if let Some(offset) = object.offset_of(address, size).filter(|_| object.space == Space::Private) {
                object.undefined[offset..][..size as usize].fill(u8::MAX);
                context.device.extra_steps += size / 64;
            }
            Ok(())
        })
    }

    fn assume(&mut self) -> Decoded {
        let condition = self.arg(0)?.first;
        self.act(move |context| {
            if context.get(condition) == Value::defined(0) {
                context.warn(&|| "the assumption is false".into());
            }
            Ok(())
        })
    }
}
