//! Registers for ids, and the ways of emitting steps that all families share.

use std::ops::Range;

use spvlab_spirv::Id;
use spvlab_spirv::spv::Op;

use super::{Decoded, Decoder, Type, refuse};
use crate::machine::{Binary, Context, Function, Position, Register, Step, Stopped, Value};
use crate::numeric::float;

/// The registers of a value. There is always at least one, so an ill-typed module reads wrong registers but
/// never missing ones.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Operand {
    pub first: Register,
    pub count: u32,
    /// The width of the first scalar.
    pub width: u8,
}

impl Operand {
    /// A scalar stands for each lane.
    pub fn lane(self, index: u32) -> Register {
        self.first + index.min(self.count - 1)
    }

    pub fn registers(self) -> Range<Register> {
        self.first..self.first + self.count
    }

    /// At most `count` of the registers from `start` on.
    pub fn slice(self, start: u64, count: u64) -> Self {
        let start = start.min((self.count - 1).into()) as u32;
        Self { first: self.first + start, count: count.clamp(1, (self.count - start).into()) as u32, ..self }
    }

    /// The two members of a struct such as the result of `OpIAddCarry`.
    pub fn halves(self) -> (Self, Self) {
        let half = u64::from(self.count / 2);
        (self.slice(0, half), self.slice(half, half))
    }
}

/// Computes a vector or matrix of the given length from others. Columns follow each other.
pub type VectorFunction = fn(&[Vec<f64>; 3], usize) -> Vec<f64>;

impl Decoder<'_> {
    pub fn temporary(&mut self, count: u64, width: u8) -> Decoded<Operand> {
        let (first, count) = (self.program.registers.len(), count.max(1));
        self.device.memory.budget.spend(count * size_of::<Value>() as u64)?;
        if first as u64 + count >= 1 << 26 {
            return refuse("the values of this module hold more than 67 million scalars");
        }
        self.program.registers.resize(first + count as usize, Value::default());
        Ok(Operand { first: first as Register, count: count as u32, width })
    }

    pub fn temporary_like(&mut self, operand: Operand) -> Decoded<Operand> {
        self.temporary(operand.count.into(), operand.width)
    }

    pub fn registers_for(&mut self, ty: &Type) -> Decoded<Operand> {
        self.temporary(ty.scalars, ty.component().width)
    }

    pub fn constant(&mut self, value: Value, width: u8) -> Decoded<Operand> {
        let value = value.truncated(width);
        if let Some(&first) = self.constants.get(&(value.bits, value.undefined)) {
            return Ok(Operand { first, count: 1, width });
        }
        let operand = self.temporary(1, width)?;
        self.program.registers[operand.first as usize] = value;
        self.constants.insert((value.bits, value.undefined), operand.first);
        Ok(operand)
    }

    pub fn number(&mut self, bits: u64, width: u8) -> Decoded<Operand> {
        self.constant(Value::defined(bits), width)
    }

    /// The registers of an id, which it gets when it is first named.
    pub fn operand(&mut self, id: Id) -> Decoded<Operand> {
        if let Some(known) = self.values.get(&id) {
            return known.clone();
        }
        let (definition, ty) = (self.definition(id)?, self.type_of(id)?);
        let operand = match definition.op() {
            Op::Variable | Op::UntypedVariableKHR => self.variable_operand(definition)?,
            _ if super::constants::is_constant(definition) => self.constant_operand(id, &ty)?,
            _ => self.registers_for(&ty)?,
        };
        self.values.insert(id, Ok(operand));
        Ok(operand)
    }

    pub fn literal(&self, at: usize) -> Decoded<u32> {
        let word = self.current.args.get(at);
        word.copied().map_or_else(|| refuse(format!("{} lacks an operand", self.current.name)), Ok)
    }

    pub fn id(&self, at: usize) -> Decoded<Id> {
        self.literal(at).map(Id)
    }

    pub fn arg(&mut self, at: usize) -> Decoded<Operand> {
        self.operand(self.id(at)?)
    }

    /// The operands from `first` on. Where there are fewer than `N`, the last repeats.
    pub fn args<const N: usize>(&mut self, first: usize) -> Decoded<[Operand; N]> {
        let mut operands = [self.arg(first)?; N];
        for (operand, at) in operands.iter_mut().zip(first..) {
            *operand = self.arg(at.min(self.current.args.len() - 1))?;
        }
        Ok(operands)
    }

    pub fn result(&mut self) -> Decoded<Operand> {
        self.operand(self.current.result)
    }

    pub fn position(&self) -> Position {
        self.program.steps.len() as Position
    }

    pub fn emit(&mut self, step: Step) -> Decoded {
        self.device.memory.budget.spend(64)?;
        // An access's history keeps a position in 30 bits.
        if self.position() == 1 << 26 {
            return refuse("this module decodes to more than 67 million steps");
        }
        self.program.steps.push(step);
        self.device.reports.sources.push(self.current.source);
        Ok(())
    }

    pub fn act(&mut self, action: impl Fn(&mut Context) -> Result<(), Stopped> + 'static) -> Decoded {
        self.emit(Step::Act(Box::new(action)))
    }

    /// The current instruction, as an action that gives its one scalar.
    pub fn give(&mut self, action: impl Fn(&mut Context) -> Result<u64, Stopped> + 'static) -> Decoded {
        let to = self.result()?;
        self.act(move |context| {
            action(context).map(|bits| context.set(to.first, Value::derived(bits, 0, to.width)))
        })
    }

    pub fn copy(&mut self, to: Operand, from: Operand) -> Decoded {
        self.emit(match to.count.min(from.count) {
            1 => Step::Move { to: to.first, from: from.first },
            count => Step::MoveRange { to: to.first, from: from.first, count },
        })
    }

    /// One step for each lane of `to`.
    pub fn lanes(&mut self, to: Operand, step: &dyn Fn(Register, u32) -> Step) -> Decoded {
        (0..to.count).try_for_each(|lane| self.emit(step(to.lane(lane), lane)))
    }

    pub fn binary(
        &mut self,
        step: &dyn Fn(Binary) -> Step,
        to: Operand,
        left: Operand,
        right: Operand,
    ) -> Decoded {
        self.lanes(to, &|to, lane| {
            step(Binary { to, left: left.lane(lane), right: right.lane(lane), width: left.width })
        })
    }

    pub fn select(&mut self, to: Operand, [condition, if_true, if_false]: [Operand; 3]) -> Decoded {
        self.lanes(to, &|to, lane| Step::Select {
            to,
            condition: condition.lane(lane),
            if_true: if_true.lane(lane),
            if_false: if_false.lane(lane),
        })
    }

    pub fn compute(&mut self, function: Function, to: Operand, operands: [Operand; 3]) -> Decoded {
        let (width, result_width) = (operands[0].width, to.width);
        self.lanes(to, &|to, lane| Step::Compute {
            width,
            result_width,
            to,
            operands: operands.map(|operand| operand.lane(lane)),
            function,
        })
    }

    /// The current instruction, as a function of each lane of its operands.
    pub fn lanewise(&mut self, function: Function) -> Decoded {
        let (to, operands) = (self.result()?, self.args(0)?);
        self.compute(function, to, operands)
    }

    /// The current instruction, as a function of its float operands as wholes.
    pub fn vectorwise(&mut self, function: VectorFunction) -> Decoded {
        self.whole(move |operands, to| {
            let floats = operands
                .each_ref()
                .map(|(lanes, width)| lanes.iter().map(|&bits| float::decode(bits, *width)).collect());
            function(&floats, to.count as usize)
                .into_iter()
                .map(|value| float::encode(value, to.width))
                .collect()
        })
    }

    /// The current instruction, as a function of the lanes and the width of each operand. The result is
    /// undefined if any lane is.
    pub fn whole(
        &mut self,
        function: impl Fn(&[(Vec<u64>, u8); 3], Operand) -> Vec<u64> + 'static,
    ) -> Decoded {
        let (to, operands) = (self.result()?, self.args::<3>(0)?);
        self.act(move |context| {
            let registers = operands.iter().flat_map(|operand| operand.registers());
            let undefined =
                registers.fold(0, |undefined, register| undefined | context.get(register).undefined);
            let lanes = operands.map(|operand| (context.bits(operand.registers()), operand.width));
            for (register, bits) in to.registers().zip(function(&lanes, to)) {
                context.set(register, Value::derived(bits, undefined, to.width));
            }
            context.device.extra_steps += u64::from(operands[0].count);
            Ok(())
        })
    }
}
