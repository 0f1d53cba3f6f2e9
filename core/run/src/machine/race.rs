//! Finds data races: two accesses to one byte, one of them a write, that nothing orders.
//!
//! Work-groups run one after another, so one clock that ticks at each synchronisation can say whether an
//! earlier access is ordered before the present. Release and acquire are paired by time alone, not by their
//! address: that can hide a race, and never invents one.

use rustc_hash::FxHashMap;

use super::{Position, Scope, Space, Thread};

const WRITES: u32 = 1 << 31;
const ATOMIC: u32 = 1 << 30;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum Use {
    Read = 0,
    Write = WRITES,
    AtomicRead = ATOMIC,
    AtomicWrite = ATOMIC | WRITES,
}

impl Use {
    #[inline(always)]
    pub fn writes(self) -> bool {
        self as u32 & WRITES != 0
    }
}

/// One access. The default stands for none.
#[derive(Clone, Copy, Default)]
pub struct Event {
    pub invocation: u32,
    pub time: u32,
    position_and_use: u32,
}

impl Event {
    pub fn happened(self) -> bool {
        self.time != 0
    }

    pub fn position(self) -> Position {
        self.position_and_use & !(WRITES | ATOMIC)
    }

    pub fn writes(self) -> bool {
        self.position_and_use & WRITES != 0
    }

    fn conflicts_with(self, usage: Use) -> bool {
        let (earlier, later) = (self.position_and_use, usage as u32);
        (earlier | later) & WRITES != 0 && earlier & later & ATOMIC == 0
    }
}

#[derive(Clone, Copy, Default)]
struct Cell {
    last_write: Event,
    /// The oldest read or atomic operation that was not ordered before the later ones.
    oldest_read: Event,
}

/// The accesses to one object. A cell covers a word until the first access that splits one.
#[derive(Default)]
pub struct History {
    cells: Vec<Cell>,
    cell_size_log2: u32,
}

impl History {
    /// The memory that a history takes for each byte of its object, with cells of a word.
    pub const BYTES_PER_BYTE: u64 = size_of::<Cell>() as u64 / 4;

    pub fn new(size: usize) -> Self {
        Self { cells: vec![Cell::default(); size.div_ceil(4)], cell_size_log2: 2 }
    }

    /// Whether the object is shared between invocations and can be written.
    #[inline(always)]
    pub fn is_kept(&self) -> bool {
        !self.cells.is_empty()
    }

    #[inline(always)]
    pub fn is_too_coarse_for(&self, offset: usize, size: usize) -> bool {
        (offset | size) & ((1 << self.cell_size_log2) - 1) != 0
    }

    /// The further memory that [`Self::split_cells`] takes.
    pub fn cost_of_splitting(&self) -> u64 {
        3 * size_of_val(&self.cells[..]) as u64
    }

    pub fn split_cells(&mut self) {
        self.cells = self.cells.iter().flat_map(|&cell| [cell; 4]).collect();
        self.cell_size_log2 = 0;
    }

    pub fn last_write(&self, offset: usize) -> Option<Event> {
        self.cells
            .get(offset >> self.cell_size_log2)
            .map(|cell| cell.last_write)
            .filter(|write| write.happened())
    }

    /// The offsets past the last byte that was read, and past the last that was written.
    pub fn extents(&self) -> (usize, usize) {
        let end = |event: fn(&Cell) -> Event| {
            self.cells
                .iter()
                .rposition(|cell| event(cell).happened())
                .map_or(0, |last| (last + 1) << self.cell_size_log2)
        };
        (end(|cell| cell.oldest_read), end(|cell| cell.last_write))
    }

    /// Records an access, and returns an earlier one that it races with. A write that changes nothing does
    /// not race with the write before it: the result is the same in either order.
    #[inline(always)]
    pub fn record(&mut self, touch: Touch, clock: &Clock, thread: &Thread) -> Option<Event> {
        let Touch { offset, size, usage, space, repeats_value } = touch;
        let position_and_use = thread.position | usage as u32;
        let event = Event { invocation: thread.index, time: clock.now, position_and_use };
        let mut rival = None;
        for cell in &mut self.cells[offset >> self.cell_size_log2..(offset + size) >> self.cell_size_log2] {
            if !clock.orders(cell.last_write, space, thread)
                && cell.last_write.conflicts_with(usage)
                && !repeats_value
            {
                rival = Some(cell.last_write);
            }
            if clock.orders(cell.oldest_read, space, thread) {
                if usage != Use::Write {
                    cell.oldest_read = event;
                }
            } else if cell.oldest_read.conflicts_with(usage) {
                rival = Some(cell.oldest_read);
            }
            if usage.writes() {
                cell.last_write = event;
            }
        }
        rival
    }
}

/// An access that lies within its object.
#[derive(Clone, Copy)]
pub struct Touch {
    pub offset: usize,
    pub size: usize,
    pub usage: Use,
    pub space: Space,
    pub repeats_value: bool,
}

/// Which memory a barrier orders.
#[derive(Clone, Copy, Default)]
pub struct Fence {
    pub local: bool,
    pub global: bool,
}

impl Fence {
    pub const ALL: Self = Self { local: true, global: true };

    pub fn union(self, other: Self) -> Self {
        Self { local: self.local || other.local, global: self.global || other.global }
    }
}

/// The times of the last barriers that ordered global and local memory.
#[derive(Clone, Copy, Default)]
pub struct BarrierTimes([u32; 2]);

impl BarrierTimes {
    fn note(&mut self, fence: Fence, now: u32) {
        for (time, fenced) in self.0.iter_mut().zip([fence.global, fence.local]) {
            *time = if fenced { now } else { *time };
        }
    }

    #[inline(always)]
    fn of(self, space: Space) -> u32 {
        self.0[usize::from(space == Space::Local)]
    }
}

#[derive(Default)]
pub struct Clock {
    now: u32,
    kernel_start: u32,
    group_start: u32,
    barriers: BarrierTimes,
    /// When each invocation last released its accesses.
    releases: FxHashMap<u32, u32>,
    /// For each group with a release, by the time of its start: its last barrier before that release.
    group_releases: Vec<(u32, u32)>,
}

impl Clock {
    fn tick(&mut self) -> u32 {
        self.now = self.now.saturating_add(1);
        self.now
    }

    /// All that earlier kernels did is ordered before a new one. Returns the time of its start.
    pub fn start_kernel(&mut self) -> u32 {
        self.releases.clear();
        self.kernel_start = self.tick();
        self.now
    }

    pub fn start_group(&mut self) {
        self.group_start = self.tick();
        self.barriers.note(Fence::ALL, self.now);
    }

    /// What one of the threads has acquired or could acquire, all of them have after a barrier. It also orders
    /// the memory that one of them has fenced, as in GLSL's `memoryBarrierBuffer(); barrier();`.
    pub fn barrier(&mut self, scope: Scope, fence: Fence, mut threads: Vec<&mut Thread>) {
        let now = self.tick();
        let fence = threads.iter().fold(fence, |fence, thread| fence.union(thread.fenced));
        if scope == Scope::WorkGroup {
            self.barriers.note(fence, now);
            threads.iter_mut().for_each(|thread| thread.fenced = Fence::default());
        }
        let latest = threads.iter().map(|thread| thread.acquired.max(thread.observed)).max().unwrap_or(0);
        for thread in threads {
            thread.sub_group_barriers.note(fence, now);
            thread.acquired = latest;
        }
    }

    /// Publishes the thread's accesses, and those that a barrier has ordered before them.
    pub fn release(&mut self, thread: &Thread) {
        let now = self.tick();
        self.releases.insert(thread.index, now);
        self.group_releases.pop_if(|(start, _)| *start == self.group_start);
        self.group_releases.push((self.group_start, self.barriers.of(Space::Global)));
    }

    /// Notes an atomic operation, through which the thread can learn of the releases before it.
    pub fn observe(&mut self, thread: &mut Thread) {
        thread.observed = self.tick();
    }

    /// Whether `event` happens before what the thread does now.
    #[inline(always)]
    fn orders(&self, event: Event, space: Space, thread: &Thread) -> bool {
        // Local memory is new for each group, so what earlier groups did to it does not count.
        let is_in_reach = event.time >= self.group_start || space == Space::Local;
        event.time < self.kernel_start
            || event.invocation == thread.index
            || (is_in_reach && event.time < self.barriers.of(space))
            || (thread.sub_group.contains(&event.invocation)
                && event.time < thread.sub_group_barriers.of(space))
            || (event.time < thread.acquired && self.was_released(event))
    }

    #[cold]
    fn was_released(&self, event: Event) -> bool {
        let groups_before = self.group_releases.partition_point(|&(start, _)| start <= event.time);
        self.releases.get(&event.invocation).is_some_and(|&release| event.time < release)
            || self.group_releases[..groups_before].last().is_some_and(|&(_, barrier)| event.time < barrier)
    }
}
