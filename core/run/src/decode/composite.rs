//! Building and taking apart vectors and aggregates, which is moving registers.

use spvlab_spirv::spv::Op;

use super::{Decoded, Decoder, Operand};
use crate::machine::{Step, Value};

/// In an `OpVectorShuffle`, a lane that comes from nowhere.
const UNDEFINED_LANE: u32 = u32::MAX;

/// The register of a lane of two vectors that are numbered as one.
pub fn lane_of_pair(first: Operand, second: Operand, index: u32) -> u32 {
    index.checked_sub(first.count).map_or(first.lane(index), |index| second.lane(index))
}

impl Decoder<'_> {
    pub fn composite(&mut self, op: Op) -> Option<Decoded> {
        Some(match op {
            Op::CopyObject | Op::CopyLogical | Op::ExpectKHR | Op::ArithmeticFenceEXT | Op::Image => {
                self.bitcast()
            }
            Op::CompositeConstruct | Op::SampledImage => self.construct(false),
            Op::CompositeConstructReplicateEXT => self.construct(true),
            Op::CompositeExtract => self.extract(),
            Op::CompositeInsert => self.insert(),
            Op::VectorShuffle => self.shuffle(),
            Op::Transpose => self.transpose(),
            Op::VectorExtractDynamic => self.extract_lane(),
            Op::VectorInsertDynamic => self.insert_lane(),
            _ => return None,
        })
    }

    fn construct(&mut self, repeats: bool) -> Decoded {
        let (to, mut filled) = (self.result()?, 0);
        for at in 0..if repeats { to.count as usize } else { self.current.args.len() } {
            let at = if repeats { 0 } else { at };
            let (part, scalars) = (self.arg(at)?, self.type_of(self.id(at)?)?.scalars);
            if scalars > 0 && filled < to.count.into() {
                self.copy(to.slice(filled, scalars), part)?;
            }
            filled += scalars;
        }
        Ok(())
    }

    /// The registers that the indices after the operand at `at` select in a value of its type, if any.
    fn selected_part(&mut self, at: usize, whole: Operand) -> Decoded<Option<Operand>> {
        let (mut ty, mut first) = (self.type_of(self.id(at)?)?, 0);
        for &index in &self.current.args[at + 1..] {
            let part = ty.part(index.into())?;
            (ty, first) = (part.ty, first + part.first_scalar);
        }
        Ok((ty.scalars > 0).then(|| whole.slice(first, ty.scalars)))
    }

    fn extract(&mut self) -> Decoded {
        let (to, whole) = (self.result()?, self.arg(0)?);
        self.selected_part(0, whole)?.map_or(Ok(()), |part| self.copy(to, part))
    }

    fn insert(&mut self) -> Decoded {
        let (to, [object, whole]) = (self.result()?, self.args(0)?);
        self.copy(to, whole)?;
        self.selected_part(1, to)?.map_or(Ok(()), |part| self.copy(part, object))
    }

    fn shuffle(&mut self) -> Decoded {
        let (to, [first, second]) = (self.result()?, self.args(0)?);
        let undefined = self.constant(Value::undefined(to.width), to.width)?.first;
        let indices = self.current.args.get(2..).unwrap_or_default();
        self.lanes(to, &|to, lane| match indices.get(lane as usize) {
            None | Some(&UNDEFINED_LANE) => Step::Move { to, from: undefined },
            Some(&index) => Step::Move { to, from: lane_of_pair(first, second, index) },
        })
    }

    fn transpose(&mut self) -> Decoded {
        let (to, matrix) = (self.result()?, self.arg(0)?);
        let rows = self.type_of(self.current.result)?.part(0)?.ty.scalars.max(1) as u32;
        let columns = to.count / rows;
        self.lanes(to, &|to, lane| Step::Move { to, from: matrix.lane(lane % rows * columns + lane / rows) })
    }

    /// Compilers speculate this, so an index out of range gives an undefined value and no report.
    fn extract_lane(&mut self) -> Decoded {
        let (to, [vector, index]) = (self.result()?, self.args(0)?);
        self.act(move |context| {
            let lane = chosen_lane(context.get(index.first), vector);
            context.set(to.first, lane.map_or(Value::undefined(to.width), |lane| context.get(lane)));
            Ok(())
        })
    }

    fn insert_lane(&mut self) -> Decoded {
        let (to, [vector, component, index]) = (self.result()?, self.args(0)?);
        self.copy(to, vector)?;
        self.act(move |context| {
            match chosen_lane(context.get(index.first), to) {
                Some(lane) => context.set(lane, context.get(component.first)),
                None => to.registers().for_each(|lane| context.set(lane, Value::undefined(to.width))),
            }
            Ok(())
        })
    }

    pub fn freeze(&mut self) -> Decoded {
        let (to, from) = (self.result()?, self.arg(0)?);
        self.act(move |context| {
            (0..to.count).for_each(|lane| {
                context.set(to.lane(lane), Value::defined(context.get(from.lane(lane)).bits))
            });
            Ok(())
        })
    }
}

fn chosen_lane(index: Value, vector: Operand) -> Option<u32> {
    (index.is_defined() && index.bits < vector.count.into()).then(|| vector.lane(index.bits as u32))
}
