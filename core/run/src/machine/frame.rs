//! Recursion. A function that may be entered again during a call puts its registers aside, and leaves new
//! variables for that next activation.

use super::{Context, OwnVariable, Register, Space, Stopped, Value};

/// Calls may nest this deep through recursion.
const MAX_CALL_DEPTH: usize = 10_000;

/// All that one activation of a function has.
#[derive(Default)]
pub struct Frame {
    pub registers: Vec<Register>,
    pub variables: Vec<OwnVariable>,
}

impl Frame {
    fn cost(&self) -> u64 {
        (self.registers.len() * size_of::<Value>()) as u64
    }
}

impl Context<'_> {
    pub fn put_aside(&mut self, frame: &Frame) -> Result<(), Stopped> {
        if self.thread.calls.len() >= MAX_CALL_DEPTH {
            return Err(
                self.stop(&format!("calls nest {MAX_CALL_DEPTH} deep: this may be an endless recursion"))
            );
        }
        self.spend(frame.cost())?;
        self.device.extra_steps += frame.registers.len() as u64 / 8;
        self.thread
            .put_aside
            .extend(frame.registers.iter().map(|&register| self.registers[register as usize]));
        for variable in &frame.variables {
            let address = match self.device.spare_variables.entry(variable.register).or_default().pop() {
                Some(spare) => spare,
                None => self.allocate(Space::Private, variable.size, variable.name.clone())?,
            };
            self.set(variable.register, Value::defined(address));
        }
        Ok(())
    }

    pub fn take_back(&mut self, frame: &Frame) {
        for variable in &frame.variables {
            let address = self.get(variable.register).bits;
            self.device.spare_variables.entry(variable.register).or_default().push(address);
        }
        for &register in frame.registers.iter().rev() {
            self.registers[register as usize] = self.thread.put_aside.pop().unwrap_or_default();
        }
        self.device.memory.budget.refund(frame.cost());
    }
}
