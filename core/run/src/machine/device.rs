//! Checked access to memory: bounds, alignment, undefined addresses and races.
//!
//! A faulty read gives zero and a faulty write is dropped, so one fault makes one report.

use rustc_hash::FxHashMap;

use super::race::{Clock, Event, Touch, Use};
use super::{
    Access, Fault, Memory, Object, Queue, Register, Reports, Space, Stopped, Thread, Value, size_in_memory,
};
use crate::Limits;

/// What all invocations share.
pub struct Device {
    pub memory: Memory,
    pub clock: Clock,
    pub reports: Reports,
    pub queue: Queue,
    /// For each pipe, by its address.
    pub taken_packets: FxHashMap<u64, u64>,
    /// Memory that recursion no longer needs, by the register of its variable.
    pub spare_variables: FxHashMap<Register, Vec<u64>>,
    pub printed: Vec<u8>,
    pub limits: Limits,
    /// The steps that long instructions have taken beyond their one, and that are not counted yet.
    pub extra_steps: u64,
}

/// An offset in an object, given by its index.
type Location = (usize, usize);

impl Device {
    pub fn new(pointer_width: u8, limits: Limits) -> Self {
        Self {
            memory: Memory::new(pointer_width, limits.memory),
            clock: Clock::default(),
            reports: Reports::default(),
            queue: Queue::default(),
            taken_packets: FxHashMap::default(),
            spare_variables: FxHashMap::default(),
            printed: Vec::new(),
            limits,
            extra_steps: 0,
        }
    }

    #[cold]
    pub fn out_of_memory(&mut self, thread: &Thread) -> Stopped {
        let (message, flag) = self.limits.memory_refusal();
        self.reports.stop_at_budget(thread, message, flag)
    }

    /// Reports an undefined value that decides `what`.
    #[inline(always)]
    pub fn decide(&mut self, thread: &Thread, value: Value, what: &str) -> u64 {
        if !value.is_defined() {
            self.reports.undefined_use(Fault::UndefinedUse, thread, what);
        }
        value.bits
    }

    #[inline(always)]
    pub fn locate(&mut self, thread: &Thread, pointer: Value, size: u64, usage: Use) -> Option<Location> {
        let index = self.memory.index_at(pointer.bits);
        let object = &self.memory.objects[index];
        match object.offset_of(pointer.bits, size) {
            Some(offset) if pointer.is_defined() && !(usage.writes() && object.space == Space::Constant) => {
                Some((index, offset))
            }
            _ => self.locate_faulty(thread, pointer, size, usage),
        }
    }

    #[cold]
    #[inline(never)]
    fn locate_faulty(&mut self, thread: &Thread, pointer: Value, size: u64, usage: Use) -> Option<Location> {
        let index = self.memory.index_at(pointer.bits);
        let object = &self.memory.objects[index];
        let is_allowed = !(usage.writes() && object.space == Space::Constant);
        let offset = object.offset_of(pointer.bits, size);
        if !pointer.is_defined() {
            self.reports.undefined_use(Fault::UndefinedUse, thread, "an address");
        } else if let Some(report) = self
            .reports
            .warn(Fault::Address, thread, &|| describe_bad_address(object, pointer.bits, size, usage))
        {
            report
                .notes
                .push(if usage.writes() { "the write is dropped" } else { "the read gives zero" }.into());
        }
        offset.filter(|_| is_allowed).map(|offset| (index, offset))
    }

    #[inline(always)]
    pub fn check_alignment(&mut self, thread: &Thread, pointer: Value, alignment_mask: u16) {
        if pointer.bits & u64::from(alignment_mask) != 0 && pointer.is_defined() {
            self.report_misalignment(thread, pointer.bits, u32::from(alignment_mask) + 1);
        }
    }

    #[cold]
    #[inline(never)]
    fn report_misalignment(&mut self, thread: &Thread, address: u64, alignment: u32) {
        let object = self.memory.object_at(address);
        if let Some(offset) = object.offset_of(address, 1) {
            self.reports.warn(Fault::Alignment, thread, &|| {
                format!("misaligned access: offset {offset} of {} is no multiple of {alignment}", object.name)
            });
        }
    }

    /// Enters an access into its object's history.
    #[inline(always)]
    fn track(&mut self, thread: &Thread, index: usize, touch: Touch) -> Result<(), Stopped> {
        if self.memory.objects[index].history.is_too_coarse_for(touch.offset, touch.size) {
            self.split_history(thread, index)?;
        }
        if let Some(rival) = self.memory.objects[index].history.record(touch, &self.clock, thread) {
            self.report_race(thread, (index, touch.offset), touch.usage, rival);
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn split_history(&mut self, thread: &Thread, index: usize) -> Result<(), Stopped> {
        let cost = self.memory.objects[index].history.cost_of_splitting();
        self.memory.budget.spend(cost).map_err(|_| self.out_of_memory(thread))?;
        self.memory.objects[index].history.split_cells();
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn report_race(&mut self, thread: &Thread, (index, offset): Location, usage: Use, rival: Event) {
        let name = &self.memory.objects[index].name;
        let noun = |writes| if writes { "write" } else { "read" };
        let message = || {
            let (ours, theirs) = (noun(usage.writes()), noun(rival.writes()));
            format!(
                "data race: nothing orders this {ours} at offset {offset} of {name} with another {theirs}"
            )
        };
        let (place, grid) = (self.reports.source(rival.position()), self.reports.grid);
        if let Some(report) = self.reports.warn(Fault::Race, thread, &message) {
            let message =
                format!("the other {}, in {}", noun(rival.writes()), grid.describe(rival.invocation));
            report.labels.insert(0, spvlab_diagnostics::Label { place, message });
        }
    }

    #[inline(always)]
    pub fn read(&mut self, thread: &Thread, pointer: Value, width: u8, usage: Use) -> Result<Value, Stopped> {
        let size = size_in_memory(width);
        let Some((index, offset)) = self.locate(thread, pointer, size as u64, usage) else {
            return Ok(Value::default());
        };
        let object = &self.memory.objects[index];
        let value = object.read(offset, width);
        if object.history.is_kept() {
            self.track(
                thread,
                index,
                Touch { offset, size, usage, space: object.space, repeats_value: false },
            )?;
        }
        Ok(value)
    }

    #[inline(always)]
    pub fn write(
        &mut self,
        thread: &Thread,
        pointer: Value,
        width: u8,
        value: Value,
        usage: Use,
    ) -> Result<(), Stopped> {
        let size = size_in_memory(width);
        let Some((index, offset)) = self.locate(thread, pointer, size as u64, usage) else { return Ok(()) };
        let object = &mut self.memory.objects[index];
        let (space, is_shared) = (object.space, object.history.is_kept());
        let repeats_value = is_shared && usage == Use::Write && object.read(offset, width) == value;
        object.write(offset, width, value);
        if is_shared {
            self.track(thread, index, Touch { offset, size, usage, space, repeats_value })?;
        }
        Ok(())
    }

    /// Padding never comes first in a struct, so a scalar whose lowest bit is undefined is not a struct that
    /// the compiler copies as an integer.
    #[inline(always)]
    pub fn check_output(&mut self, thread: &Thread, pointer: Value, value: Value) {
        if value.undefined & 1 != 0 && self.memory.object_at(pointer.bits).space == Space::Global {
            self.reports.undefined_use(Fault::UndefinedOutput, thread, "an output");
        }
    }

    /// The address of an access, once its alignment is checked.
    #[inline(always)]
    pub fn address(&mut self, thread: &Thread, pointer: Value, access: Access) -> Value {
        self.check_alignment(thread, pointer, access.alignment_mask);
        Value { bits: pointer.bits.wrapping_add(access.offset.into()), ..pointer }
    }

    /// [`Self::read`] for rare instructions, which share one copy of its code.
    #[inline(never)]
    pub fn load(&mut self, thread: &Thread, pointer: Value, width: u8, usage: Use) -> Result<Value, Stopped> {
        self.read(thread, pointer, width, usage)
    }

    /// [`Self::write`] of a result, for rare instructions.
    #[inline(never)]
    pub fn store(
        &mut self,
        thread: &Thread,
        pointer: Value,
        width: u8,
        value: Value,
        usage: Use,
    ) -> Result<(), Stopped> {
        self.check_output(thread, pointer, value);
        self.write(thread, pointer, width, value, usage)
    }

    /// Copies bytes as they are, undefined ones too. The two ranges may overlap.
    pub fn copy(&mut self, thread: &Thread, target: Value, source: Value, size: u64) -> Result<(), Stopped> {
        if size == 0 {
            return Ok(());
        }
        let from = self.locate(thread, source, size, Use::Read);
        let Some((target_index, target_offset)) = self.locate(thread, target, size, Use::Write) else {
            return Ok(());
        };
        self.extra_steps += size / 8;
        let size = size as usize;
        let (bytes, undefined) = match from {
            Some((index, offset)) => {
                self.track_range(thread, (index, offset), size, Use::Read, false)?;
                let object = &self.memory.objects[index];
                (object.bytes[offset..][..size].to_vec(), object.undefined[offset..][..size].to_vec())
            }
            None => (vec![0; size], vec![0; size]),
        };
        let object = &mut self.memory.objects[target_index];
        let repeats_value = object.bytes[target_offset..][..size] == bytes;
        object.bytes[target_offset..][..size].copy_from_slice(&bytes);
        object.undefined[target_offset..][..size].copy_from_slice(&undefined);
        self.track_range(thread, (target_index, target_offset), size, Use::Write, repeats_value)
    }

    fn track_range(
        &mut self,
        thread: &Thread,
        (index, offset): Location,
        size: usize,
        usage: Use,
        repeats_value: bool,
    ) -> Result<(), Stopped> {
        let object = &self.memory.objects[index];
        if !object.history.is_kept() {
            return Ok(());
        }
        self.track(thread, index, Touch { offset, size, usage, space: object.space, repeats_value })
    }

    /// Printed text counts against the memory budget.
    pub fn print(&mut self, thread: &Thread, text: &[u8]) -> Result<(), Stopped> {
        self.memory.budget.spend(4 * text.len() as u64).map_err(|_| self.out_of_memory(thread))?;
        self.extra_steps += text.len() as u64;
        self.printed.extend(text);
        Ok(())
    }

    /// The bytes from `pointer` up to the first zero.
    pub fn string(&mut self, thread: &Thread, mut pointer: Value) -> Result<Vec<u8>, Stopped> {
        let mut text = Vec::new();
        loop {
            let character = self.load(thread, pointer, 8, Use::Read)?;
            self.extra_steps += 1;
            match self.decide(thread, character, "printed text") {
                0 => return Ok(text),
                character => text.push(character as u8),
            }
            pointer.bits += 1;
        }
    }
}

fn describe_bad_address(object: &Object, address: u64, size: u64, usage: Use) -> String {
    let access = format!("{} of {size} byte{}", if usage.writes() { "write" } else { "read" }, plural(size));
    let (offset, name, length) =
        (address.wrapping_sub(object.address) as i64, &object.name, object.bytes.len());
    if object.address == 0 && offset.unsigned_abs() < 1 << 20 {
        format!("{access} through a null pointer")
    } else if object.address == 0 {
        format!("out-of-bounds {access} at address {address:#x}, which is in no object")
    } else if object.has_ended() {
        format!("{access} at offset {offset} of {name}, whose function has returned")
    } else if object.offset_of(address, size).is_some() {
        format!("{access} to {name}, which is read-only")
    } else {
        format!(
            "out-of-bounds {access} at offset {offset} of {name}, which has {length} byte{}",
            plural(length as u64)
        )
    }
}

fn plural(count: u64) -> &'static str {
    if count == 1 { "" } else { "s" }
}
