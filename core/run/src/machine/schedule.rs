//! Runs work-groups one after another, and the invocations of each in turn from one meeting to the next.
//!
//! The order depends only on the program and its input, never on where a run is paused.

use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

use super::{
    Builtin, Device, Fault, Grid, Invocation, Kernel, Meeting, Pause, Position, Register, Scope, Space, Step,
    Stopped, Thread, Value, execute, size_in_memory,
};

/// A variable of which each invocation has its own.
#[derive(Clone)]
pub struct OwnVariable {
    pub register: Register,
    pub size: u64,
    pub name: Rc<str>,
    /// What fills it, and the width of its components.
    pub builtin: Option<(Builtin, u8)>,
}

#[derive(Default)]
pub struct Program {
    pub steps: Vec<Step>,
    /// An invocation's registers at its start, which hold the constants.
    pub registers: Vec<Value>,
    /// Short routines that an invocation runs first, to initialise its module-scope variables.
    pub preludes: Vec<Position>,
    pub own_variables: Vec<OwnVariable>,
    /// The addresses of local memory, each with that of its initial value if it has one.
    pub local_variables: Vec<(u64, Option<u64>)>,
}

impl Program {
    fn meeting(&self, invocation: &Invocation) -> &Meeting {
        match &self.steps[invocation.thread.position as usize] {
            Step::Meet(meeting) => meeting,
            _ => unreachable!("an invocation waits only at a meeting"),
        }
    }
}

#[derive(Default)]
pub struct Scheduler {
    kernel: Kernel,
    /// The grid of each kernel that has been started, and when that was.
    grids: Vec<(u32, Grid)>,
    /// The current kernel's work-groups that are yet to start.
    groups: Range<u32>,
    /// The numbers of the current group's invocations.
    members: Range<u32>,
    next_member: u32,
    ready: VecDeque<Invocation>,
    waiting: Vec<Invocation>,
    /// Finished invocations, whose registers and variables the next ones take over.
    spare: Vec<Invocation>,
    pub steps_taken: u64,
    pub invocations_finished: u64,
    /// Of all kernels that have been started.
    pub invocations: u64,
}

impl Scheduler {
    /// Runs about `slice` steps, and returns whether the launch is complete.
    pub fn advance(&mut self, program: &Program, device: &mut Device, slice: u64) -> Result<bool, Stopped> {
        let end = self.steps_taken.saturating_add(slice);
        while self.steps_taken < end {
            let Some(mut invocation) = self.next(program, device)? else { return Ok(true) };
            if self.steps_taken >= device.limits.steps {
                let (message, flag) = device.limits.step_refusal();
                return Err(device.reports.stop_at_budget(&invocation.thread, message, flag));
            }
            let granted = (end.min(device.limits.steps) - self.steps_taken).min(1 << 62) as i64;
            let mut fuel = granted;
            let pause = execute(&program.steps, &mut invocation, device, &mut fuel);
            self.steps_taken += (granted - fuel) as u64;
            match pause? {
                Pause::Finished => {
                    self.invocations_finished += 1;
                    self.spare.push(invocation);
                }
                Pause::Waiting => self.waiting.push(invocation),
                Pause::OutOfSteps => self.ready.push_front(invocation),
                Pause::Yielded => {
                    while let Some(other) = self.start_next_member(program, device)? {
                        self.ready.push_back(other);
                    }
                    self.ready.push_back(invocation);
                }
            }
        }
        Ok(false)
    }

    fn next(&mut self, program: &Program, device: &mut Device) -> Result<Option<Invocation>, Stopped> {
        loop {
            if let Some(invocation) = self.ready.pop_front() {
                return Ok(Some(invocation));
            } else if let Some(invocation) = self.start_next_member(program, device)? {
                return Ok(Some(invocation));
            } else if !self.waiting.is_empty() {
                self.hold_meetings(program, device)?;
            } else if let Some(group) = self.groups.next() {
                self.start_group(group, program, device);
            } else if !self.start_kernel(device)? {
                return Ok(None);
            }
        }
    }

    /// The grid of the kernel that was running at a time.
    pub fn grid_at(&self, time: u32) -> Option<Grid> {
        self.grids.iter().rfind(|&&(start, _)| start <= time).map(|&(_, grid)| grid)
    }

    /// Returns whether there was one.
    fn start_kernel(&mut self, device: &mut Device) -> Result<bool, Stopped> {
        let next = device.queue.next_kernel().map_err(|position| {
            let message = "this enqueued kernel waits for an event that nothing completes";
            device.reports.stop(&Thread { position, ..Thread::default() }, message)
        })?;
        let Some(kernel) = next else { return Ok(false) };
        device.reports.grid = kernel.grid;
        self.grids.push((device.clock.start_kernel(), kernel.grid));
        self.invocations += kernel.grid.global.iter().map(|&size| u64::from(size)).product::<u64>();
        (self.groups, self.kernel) = (0..kernel.grid.group_count(), kernel);
        Ok(true)
    }

    fn start_group(&mut self, group: u32, program: &Program, device: &mut Device) {
        let first = group * self.kernel.grid.full_group_size();
        self.members = first..first + self.kernel.grid.size_of_group(group).iter().product::<u32>();
        self.next_member = first;

        device.clock.start_group();
        let arguments = self.kernel.local_arguments.iter().map(|&address| (address, None));
        for (address, pattern) in program.local_variables.iter().copied().chain(arguments) {
            let content = pattern.map(|pattern| device.memory.object_at(pattern).bytes.clone());
            let object = device.memory.object_at_mut(address);
            object.forget_content();
            object.set_content(&content.unwrap_or_default());
            self.steps_taken += object.bytes.len() as u64 / 64;
        }
    }

    fn start_next_member(
        &mut self,
        program: &Program,
        device: &mut Device,
    ) -> Result<Option<Invocation>, Stopped> {
        let (index, grid) = (self.next_member, device.reports.grid);
        if index == self.members.end {
            return Ok(None);
        }
        self.next_member += 1;
        let first = index - (index - self.members.start) % grid.sub_group_size;
        let sub_group = first..first.saturating_add(grid.sub_group_size).min(self.members.end);
        let thread = Thread { index, sub_group, position: self.kernel.entry, ..Thread::default() };
        let registers = match self.spare.pop() {
            Some(finished) => finished.registers,
            None => new_registers(program, device).map_err(|_| device.out_of_memory(&thread))?,
        };
        for variable in &program.own_variables {
            let Some((builtin, width)) = variable.builtin else { continue };
            let object = device.memory.object_at_mut(registers[variable.register as usize].bits);
            let [x, y, z] = builtin(&grid, index);
            let offsets = (0..object.bytes.len()).step_by(size_in_memory(width));
            for (offset, component) in offsets.zip([x, y, z, 0]) {
                object.write(offset, width, Value::defined(component.into()));
            }
        }
        let mut invocation = Invocation { registers, thread };
        self.kernel.arguments.iter().for_each(|&(register, value)| invocation.set(register, value));
        for &prelude in &program.preludes {
            invocation.thread.position = prelude;
            execute(&program.steps, &mut invocation, device, &mut { i64::MAX })?;
        }
        invocation.thread.position = self.kernel.entry;
        Ok(Some(invocation))
    }

    /// Everybody waits or has finished. Sub-groups meet first, as some of their invocations may be on their
    /// way to the others' barrier.
    fn hold_meetings(&mut self, program: &Program, device: &mut Device) -> Result<(), Stopped> {
        let mut waiting = std::mem::take(&mut self.waiting);
        if !waiting.is_sorted_by_key(|invocation| invocation.thread.index) {
            waiting.sort_unstable_by_key(|invocation| invocation.thread.index);
        }
        let mut any_met = false;
        for sub_group in waiting.chunk_by_mut(|a, b| a.thread.sub_group == b.thread.sub_group) {
            let size = sub_group[0].thread.sub_group.len();
            any_met |= self.hold_earliest(Scope::SubGroup, sub_group, size, program, device)?;
        }
        if !any_met {
            self.hold_earliest(Scope::WorkGroup, &mut waiting, self.members.len(), program, device)?;
        }
        waiting.retain(|invocation| !invocation.registers.is_empty());
        self.waiting = waiting;
        Ok(())
    }

    /// Holds the meeting of this scope that comes first in the program, since those who wait there may yet
    /// reach a later one. It leaves empty invocations in place of those who met.
    fn hold_earliest(
        &mut self,
        scope: Scope,
        waiting: &mut [Invocation],
        expected: usize,
        program: &Program,
        device: &mut Device,
    ) -> Result<bool, Stopped> {
        fn path(thread: &Thread) -> impl Iterator<Item = Position> {
            thread.calls.iter().copied().chain([thread.position])
        }
        let candidates = waiting.iter().filter(|invocation| program.meeting(invocation).scope == scope);
        let Some(earliest) = candidates.min_by(|a, b| path(&a.thread).cmp(path(&b.thread))) else {
            return Ok(false);
        };
        let (meeting, place) = (program.meeting(earliest), path(&earliest.thread).collect::<Vec<_>>());
        let (mut present, absent): (Vec<_>, Vec<_>) =
            waiting.iter_mut().partition(|invocation| path(&invocation.thread).eq(place.iter().copied()));
        if meeting.needs_all && present.len() < expected {
            report_divergence(scope, &present, absent.first().map(|other| &other.thread), expected, device);
        }
        (meeting.action)(&mut present, device)?;
        self.steps_taken += std::mem::take(&mut device.extra_steps);
        for invocation in present {
            invocation.thread.position += 1;
            self.ready.push_back(std::mem::take(invocation));
        }
        Ok(true)
    }
}

fn new_registers(program: &Program, device: &mut Device) -> Result<Vec<Value>, super::OutOfMemory> {
    device.memory.budget.spend((2 * size_of::<Invocation>() + size_of_val(&program.registers[..])) as u64)?;
    let mut registers = program.registers.clone();
    for variable in &program.own_variables {
        let object = device.memory.allocate(Space::Private, variable.size, variable.name.clone())?;
        registers[variable.register as usize] = Value::defined(object.address);
    }
    Ok(registers)
}

fn report_divergence(
    scope: Scope,
    present: &[&mut Invocation],
    elsewhere: Option<&Thread>,
    expected: usize,
    device: &mut Device,
) {
    let (group, count) = (if scope == Scope::WorkGroup { "work-group" } else { "sub-group" }, present.len());
    let message = || {
        format!("only {count} of the {group}'s {expected} invocations reach this barrier or group operation")
    };
    let elsewhere = elsewhere
        .map(|thread| (device.reports.source(thread.position), device.reports.grid.describe(thread.index)));
    let Some(report) = device.reports.warn(Fault::Divergence, &present[0].thread, &message) else { return };
    match elsewhere {
        Some((place, _)) if place == report.place => {
            report.notes.push("others reach it through another call".into())
        }
        Some((place, who)) => {
            report.labels.push(spvlab_diagnostics::Label { place, message: format!("{who} waits here") })
        }
        None => report.notes.push("the others have finished".into()),
    }
}
