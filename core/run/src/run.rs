//! A launch in progress, and what it leaves behind.

use rustc_hash::FxHashSet;
use spvlab_spirv::{InstIndex, Module};

use crate::decode::{Prepared, prepare};
use crate::machine::{Device, Object, Program, Scheduler};
use crate::{Dispatch, Report};

/// A launch that can be advanced in slices. Its result does not depend on their lengths.
pub struct Run {
    program: Program,
    device: Device,
    scheduler: Scheduler,
    /// For each argument that is memory, its address.
    buffers: Vec<Option<u64>>,
    has_ended: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub steps: u64,
    pub invocations_finished: u64,
    pub invocations: u64,
}

/// Who last wrote a byte.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Writer {
    pub instruction: InstIndex,
    /// Such as "invocation 9 of work-group 1".
    pub invocation: String,
}

impl Run {
    /// Decodes all that the entry point can reach, and refuses by name what it could not run.
    pub fn new(module: &Module, dispatch: &Dispatch) -> Result<Self, Box<Report>> {
        let Prepared { program, device, buffers } = prepare(module, dispatch)?;
        Ok(Self { program, device, scheduler: Scheduler::default(), buffers, has_ended: false })
    }

    /// Takes about this many steps, and returns whether the run has ended.
    pub fn advance(&mut self, steps: u64) -> bool {
        self.has_ended =
            self.has_ended || self.scheduler.advance(&self.program, &mut self.device, steps).unwrap_or(true);
        self.has_ended
    }

    pub fn progress(&self) -> Progress {
        Progress {
            steps: self.scheduler.steps_taken,
            invocations_finished: self.scheduler.invocations_finished,
            invocations: self.scheduler.invocations,
        }
    }

    /// What `printf` has printed since the last call.
    pub fn take_printed(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.device.printed)
    }

    fn object(&self, argument: usize) -> Option<&Object> {
        Some(self.device.memory.object_at((*self.buffers.get(argument)?)?))
    }

    /// The content of an argument that is memory.
    pub fn buffer(&self, argument: usize) -> Option<&[u8]> {
        Some(&self.object(argument)?.bytes)
    }

    /// How far an argument was read and how far it was written, in bytes. Constant memory is not watched.
    pub fn extents(&self, argument: usize) -> Option<(usize, usize)> {
        Some(&self.object(argument)?.history)
            .filter(|history| history.is_kept())
            .map(|history| history.extents())
    }

    /// Nothing if the byte was never written.
    pub fn last_writer(&self, argument: usize, offset: usize) -> Option<Writer> {
        let (write, reports) = (self.object(argument)?.history.last_write(offset)?, &self.device.reports);
        let invocation = self.scheduler.grid_at(write.time)?.describe(write.invocation);
        Some(Writer { instruction: reports.source(write.position()), invocation })
    }

    /// A warning is undefined behaviour that the run went on from. An error ended it, and comes last.
    pub fn take_reports(&mut self) -> Vec<Report> {
        let mut undefined_writers = FxHashSet::default();
        if self.device.reports.suspects_outputs() {
            for object in (0..self.buffers.len()).filter_map(|argument| self.object(argument)) {
                let offsets = (0..object.bytes.len()).filter(|&offset| object.undefined[offset] != 0);
                let writes = offsets.filter_map(|offset| object.history.last_write(offset));
                undefined_writers.extend(writes.map(|write| self.device.reports.source(write.position())));
            }
        }
        self.device.reports.finish(|instruction| undefined_writers.contains(&instruction))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// One for each argument, and empty for those that are not memory.
    pub buffers: Vec<Vec<u8>>,
    pub printed: String,
    pub reports: Vec<Report>,
}

impl Outcome {
    pub fn words(&self, argument: usize) -> Vec<u32> {
        self.buffers[argument].as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
    }
}

/// Runs a launch to its end. If it cannot start, the only report says why and the buffers are empty.
pub fn run(module: &Module, dispatch: &Dispatch) -> Outcome {
    let arguments = 0..dispatch.arguments.len();
    match Run::new(module, dispatch) {
        Ok(mut run) => {
            run.advance(u64::MAX);
            Outcome {
                buffers: arguments
                    .map(|argument| run.buffer(argument).unwrap_or_default().to_vec())
                    .collect(),
                printed: String::from_utf8_lossy(&run.take_printed()).into_owned(),
                reports: run.take_reports(),
            }
        }
        Err(refusal) => Outcome {
            buffers: vec![Vec::new(); arguments.len()],
            printed: String::new(),
            reports: vec![*refusal],
        },
    }
}
