//! OpenCL.std: vector loads and stores, shuffles and selections.

use spvlab_spirv::spv::OpenclStd100Op as Op;

use super::functions::{scalar_function, vector_function, with_two_results};
use crate::decode::composite::lane_of_pair;
use crate::decode::conversion::{NEAREST, convert_float};
use crate::decode::{Decoded, Decoder, Operand};
use crate::machine::{Step, Value, size_in_memory};

impl Decoder<'_> {
    pub fn opencl(&mut self, op: Op) -> Decoded {
        match op {
            Op::vloadn => self.load_vector(),
            Op::vstoren => self.store_vector(),
            Op::vload_half | Op::vload_halfn => self.load_halves(false),
            Op::vloada_halfn => self.load_halves(true),
            Op::vstore_half | Op::vstore_half_r | Op::vstore_halfn | Op::vstore_halfn_r => {
                self.store_halves(false)
            }
            Op::vstorea_halfn | Op::vstorea_halfn_r => self.store_halves(true),
            Op::shuffle => self.shuffle_by_mask(1),
            Op::shuffle2 => self.shuffle_by_mask(2),
            Op::select => self.select_by_integer(),
            Op::bitselect => self.select_bits(),
            Op::printf => self.printf(),
            Op::prefetch => Ok(()),
            _ => (scalar_function(op).map(|function| self.lanewise(function)))
                .or_else(|| vector_function(op).map(|function| self.vectorwise(function)))
                .or_else(|| with_two_results(op).map(|functions| self.with_stored_result(functions)))
                .unwrap_or_else(|| self.unsupported()),
        }
    }

    /// Accesses the vector that the offset and pointer at `at` select. An aligned one of three lanes has the
    /// size of four.
    fn access_vector(&mut self, is_load: bool, value: Operand, at: usize, is_aligned: bool) -> Decoded {
        let [offset, pointer] = self.args(at)?;
        let (address, lane_size) = (self.temporary_like(pointer)?, size_in_memory(value.width) as u64);
        let size =
            lane_size * u64::from(if is_aligned { value.count.next_power_of_two() } else { value.count });
        self.index(address, pointer, offset, size)?;
        let step = if is_load { Step::Load } else { Step::Store };
        self.access_lanes(step, value, address, if is_aligned { size } else { lane_size })
    }

    fn load_vector(&mut self) -> Decoded {
        let to = self.result()?;
        self.access_vector(true, to, 0, false)
    }

    fn store_vector(&mut self) -> Decoded {
        let data = self.arg(0)?;
        self.access_vector(false, data, 1, false)
    }

    fn load_halves(&mut self, is_aligned: bool) -> Decoded {
        let (to, mode) = (self.result()?, self.number(NEAREST, 32)?);
        let halves = self.temporary(to.count.into(), 16)?;
        self.access_vector(true, halves, 0, is_aligned)?;
        self.compute(convert_float, to, [halves, mode, mode])
    }

    fn store_halves(&mut self, is_aligned: bool) -> Decoded {
        let (data, mode) = (self.arg(0)?, self.number(self.literal(3).map_or(NEAREST, u64::from), 32)?);
        let halves = self.temporary(data.count.into(), 16)?;
        self.compute(convert_float, halves, [data, mode, mode])?;
        self.access_vector(false, halves, 1, is_aligned)
    }

    /// Only the low bits of each index count.
    fn shuffle_by_mask(&mut self, vectors: usize) -> Decoded {
        let (to, first, second, mask) =
            (self.result()?, self.arg(0)?, self.arg(vectors - 1)?, self.arg(vectors)?);
        let low_bits = Value::defined(u64::from(first.count.next_power_of_two()) * vectors as u64 - 1);
        self.act(move |context| {
            for lane in 0..to.count {
                let index = context.get(mask.lane(lane)).and(low_bits);
                let value = context.get(lane_of_pair(first, second, index.bits as u32));
                context
                    .set(to.lane(lane), if index.is_defined() { value } else { Value::undefined(to.width) });
            }
            Ok(())
        })
    }

    /// A scalar selects by being other than zero, and a vector by each lane's highest bit.
    fn select_by_integer(&mut self) -> Decoded {
        let (to, [if_clear, if_set, selector]) = (self.result()?, self.args(0)?);
        let (condition, zero) = (self.temporary(to.count.into(), 1)?, self.number(0, selector.width)?);
        let test = if to.count == 1 { Step::NotEqual } else { Step::LessSigned };
        self.binary(&test, condition, selector, zero)?;
        self.select(to, [condition, if_set, if_clear])
    }

    fn select_bits(&mut self) -> Decoded {
        let (to, [if_clear, if_set, selector]) = (self.result()?, self.args(0)?);
        let (kept, ones) = (self.temporary_like(to)?, self.number(u64::MAX, to.width)?);
        self.binary(&Step::Xor, kept, selector, ones)?;
        self.binary(&Step::And, kept, kept, if_clear)?;
        self.binary(&Step::And, to, selector, if_set)?;
        self.binary(&Step::Or, to, to, kept)
    }
}
