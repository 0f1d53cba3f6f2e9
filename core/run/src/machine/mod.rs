//! The machine that runs decoded steps. It knows no SPIR-V instruction.

mod device;
mod execute;
mod frame;
mod grid;
mod memory;
mod queue;
mod race;
mod report;
mod schedule;
mod step;
mod value;

use std::ops::Range;
use std::rc::Rc;

pub use device::Device;
pub use execute::{Pause, execute};
pub use frame::Frame;
pub use grid::{Builtin, Grid};
pub use memory::{Memory, Object, OutOfMemory, Space, size_in_memory};
pub use queue::{Command, Kernel, Queue};
use race::BarrierTimes;
pub use race::{Fence, Use};
pub use report::{Fault, MAX_REPORTS, Report, Reports, Stopped};
pub use schedule::{OwnVariable, Program, Scheduler};
pub use step::*;
pub use value::{Value, mask, sign_extend};

/// Who an invocation is and where it stands.
#[derive(Default)]
pub struct Thread {
    /// Its number in the [`Grid`].
    pub index: u32,
    /// The numbers of its sub-group's invocations.
    pub sub_group: Range<u32>,
    pub position: Position,
    /// The calls that it is in, outermost first.
    pub calls: Vec<Position>,
    /// The registers of the recursive functions among those calls.
    put_aside: Vec<Value>,
    /// The memory that its fences have named since its work-group's last barrier.
    pub fenced: Fence,
    sub_group_barriers: BarrierTimes,
    /// The time of its last atomic operation.
    observed: u32,
    /// What was released before this time is ordered before what it does now.
    acquired: u32,
    polls: u32,
}

impl Thread {
    pub fn acquire(&mut self) {
        self.acquired = self.acquired.max(self.observed);
    }
}

#[derive(Default)]
pub struct Invocation {
    pub registers: Vec<Value>,
    pub thread: Thread,
}

impl Invocation {
    pub fn get(&self, register: Register) -> Value {
        self.registers[register as usize]
    }

    pub fn set(&mut self, register: Register, value: Value) {
        self.registers[register as usize] = value;
    }
}

/// What an [`Action`] works on.
pub struct Context<'a> {
    pub registers: &'a mut [Value],
    pub thread: &'a mut Thread,
    pub device: &'a mut Device,
    /// A function to call when the action is done.
    pub call: Option<Position>,
}

impl Context<'_> {
    pub fn get(&self, register: Register) -> Value {
        self.registers[register as usize]
    }

    pub fn set(&mut self, register: Register, value: Value) {
        self.registers[register as usize] = value;
    }

    pub fn bits(&self, registers: Range<Register>) -> Vec<u64> {
        registers.map(|register| self.get(register).bits).collect()
    }

    /// The bits of a register, with a report if an undefined one decides `what`.
    pub fn decide(&mut self, register: Register, what: &str) -> u64 {
        self.device.decide(self.thread, self.get(register), what)
    }

    pub fn spend(&mut self, bytes: u64) -> Result<(), Stopped> {
        self.device.memory.budget.spend(bytes).map_err(|_| self.device.out_of_memory(self.thread))
    }

    /// The address of new memory, which is never given back.
    pub fn allocate(&mut self, space: Space, size: u64, name: Rc<str>) -> Result<u64, Stopped> {
        let address = self.device.memory.allocate(space, size, name).map(|object| object.address);
        address.map_err(|_| self.device.out_of_memory(self.thread))
    }

    pub fn stop(&mut self, message: &str) -> Stopped {
        self.device.reports.stop(self.thread, message)
    }

    /// Reports operands for which the instruction's behaviour is undefined.
    pub fn warn(&mut self, message: &dyn Fn() -> String) {
        self.device.reports.warn(Fault::Operand, self.thread, message);
    }
}
