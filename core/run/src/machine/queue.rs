//! The kernels that a run still has to start: the launch's own, and those that kernels enqueue.
//!
//! A child starts when its parent has ended, and before the kernels that were already waiting. That order
//! suits every flag of `OpEnqueueKernel`.

use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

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

/// Of the commands that wait for nothing, the one with the highest runs first.
type Priority = u64;

pub struct Command {
    /// A marker has none.
    pub kernel: Option<Kernel>,
    pub waits_for: Vec<EventHandle>,
    pub completes: Option<EventHandle>,
}

#[derive(Default)]
pub struct Queue {
    /// The commands that have not run, each with the number of events that it still waits for.
    waiting: FxHashMap<Priority, (Command, usize)>,
    ready: BinaryHeap<Priority>,
    admitted: Priority,
    /// What the running kernel has enqueued, in order.
    children: Vec<Command>,
    /// For each event, the commands that wait for it, or nothing once it is complete.
    waiters: Vec<Option<Vec<Priority>>>,
}

impl Queue {
    pub fn enqueue(&mut self, command: Command) {
        self.children.push(command);
    }

    pub fn new_event(&mut self) -> EventHandle {
        self.waiters.push(Some(Vec::new()));
        self.waiters.len() as EventHandle
    }

    pub fn has_event(&self, event: EventHandle) -> bool {
        (1..=self.waiters.len() as EventHandle).contains(&event)
    }

    pub fn complete(&mut self, event: EventHandle) {
        if !self.has_event(event) {
            return;
        }
        for priority in self.waiters[event as usize - 1].take().unwrap_or_default() {
            if let Some((_, missing)) = self.waiting.get_mut(&priority) {
                *missing -= 1;
                self.ready.extend((*missing == 0).then_some(priority));
            }
        }
    }

    fn admit(&mut self, command: Command) {
        self.admitted += 1;
        let mut missing = 0;
        for &event in &command.waits_for {
            if let Some(waiters) = &mut self.waiters[event as usize - 1] {
                waiters.push(self.admitted);
                missing += 1;
            }
        }
        self.ready.extend((missing == 0).then_some(self.admitted));
        self.waiting.insert(self.admitted, (command, missing));
    }

    /// The next kernel that waits for nothing. `Err` if kernels are left that nothing can start any more.
    pub fn next_kernel(&mut self) -> Result<Option<Kernel>, Position> {
        while let Some(child) = self.children.pop() {
            self.admit(child);
        }
        while let Some((command, _)) = self.ready.pop().and_then(|priority| self.waiting.remove(&priority)) {
            command.completes.into_iter().for_each(|event| self.complete(event));
            if command.kernel.is_some() {
                return Ok(command.kernel);
            }
        }
        let stuck = self.waiting.values().filter_map(|(command, _)| Some(command.kernel.as_ref()?.entry));
        stuck.min().map_or(Ok(None), Err)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kernel(entry: Position, waits_for: &[EventHandle], completes: Option<EventHandle>) -> Command {
        Command {
            kernel: Some(Kernel { entry, ..Kernel::default() }),
            waits_for: waits_for.to_vec(),
            completes,
        }
    }

    #[test]
    fn children_go_first_and_events_hold_commands_back() {
        let mut queue = Queue::default();
        let [early, never] = [queue.new_event(), queue.new_event()];
        let next = |queue: &mut Queue| queue.next_kernel().map(|kernel| kernel.map(|kernel| kernel.entry));
        queue.enqueue(kernel(1, &[early, early], None));
        queue.enqueue(kernel(2, &[early, never], None));
        queue.enqueue(kernel(3, &[], None));
        queue.enqueue(kernel(4, &[], Some(early)));
        assert_eq!(next(&mut queue), Ok(Some(3)));
        queue.enqueue(kernel(5, &[], None));
        assert_eq!([(); 4].map(|()| next(&mut queue)), [Ok(Some(5)), Ok(Some(4)), Ok(Some(1)), Err(2)]);
    }
}
