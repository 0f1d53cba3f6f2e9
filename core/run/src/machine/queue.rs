//! The kernels that a run still has to start: the launch's own, and those that kernels enqueue.
//!
//! A child starts when its parent has ended, and before the kernels that were already waiting. That order
//! suits every flag of `OpEnqueueKernel`.

use super::{Grid, Position, Register, Value};

#[derive(Default)]
pub struct Kernel {
    pub grid: Grid,
    pub entry: Position,
    /// What each invocation finds in the registers of its parameters.
    pub arguments: Vec<(Register, Value)>,
    /// The addresses of its arguments in local memory.
    pub local_arguments: Vec<u64>,
}

/// An event's handle is its number, counted from 1.
pub type EventHandle = u64;

pub struct Command {
    /// A marker has none.
    pub kernel: Option<Kernel>,
    pub waits_for: Vec<EventHandle>,
    pub completes: Option<EventHandle>,
}

#[derive(Default)]
pub struct Queue {
    /// The next to run is last.
    waiting: Vec<Command>,
    /// What the running kernel has enqueued, in order.
    children: Vec<Command>,
    is_complete: Vec<bool>,
}

impl Queue {
    pub fn enqueue(&mut self, command: Command) {
        self.children.push(command);
    }

    pub fn new_event(&mut self) -> EventHandle {
        self.is_complete.push(false);
        self.is_complete.len() as EventHandle
    }

    pub fn has_event(&self, event: EventHandle) -> bool {
        (1..=self.is_complete.len() as EventHandle).contains(&event)
    }

    pub fn complete(&mut self, event: EventHandle) {
        if self.has_event(event) {
            self.is_complete[event as usize - 1] = true;
        }
    }

    /// The next kernel that waits for nothing. `Err` if kernels are left that nothing can start any more.
    pub fn next_kernel(&mut self) -> Result<Option<Kernel>, Position> {
        self.waiting.extend(self.children.drain(..).rev());
        loop {
            let is_ready = |command: &Command| {
                command.waits_for.iter().all(|&event| self.is_complete[event as usize - 1])
            };
            let Some(ready) = self.waiting.iter().rposition(is_ready) else {
                return self
                    .waiting
                    .iter()
                    .find_map(|command| command.kernel.as_ref())
                    .map_or(Ok(None), |stuck| Err(stuck.entry));
            };
            let command = self.waiting.remove(ready);
            command.completes.into_iter().for_each(|event| self.complete(event));
            if command.kernel.is_some() {
                return Ok(command.kernel);
            }
        }
    }
}
