//! Device-side enqueue. All queues are one, which never fills.

use spvlab_spirv::spv::Op;

use super::{Decoded, Decoder, Operand};
use crate::dispatch::{DEFAULT_GROUP_SIZE, dividing_size};
use crate::machine::{Command, Context, Grid, Kernel, Space, Step, Stopped, Use, Value, size_in_memory};

/// What the queries give as the largest work-group.
const MAX_GROUP_SIZE: u64 = 1024;
/// OpenCL C's `CLK_INVALID_NDRANGE` and `CLK_INVALID_EVENT_WAIT_LIST`.
const INVALID_RANGE: i32 = -160;
const INVALID_WAIT_LIST: i32 = -57;
/// What a command and an event are taken to cost of the memory budget.
const COMMAND_BYTES: u64 = 256;
const EVENT_BYTES: u64 = 32;

/// An `ndrange_t` holds the number of dimensions, and then three offsets, global sizes and local sizes.
const RANGE_SCALARS: u64 = 10;

fn grid_of(context: &Context, range: Operand) -> Option<Grid> {
    let dimensions = Some(context.get(range.first).bits as u32).filter(|count| (1..=3).contains(count))?;
    let triple = |first: u32, unused: u32| {
        let size = |axis| {
            if axis < dimensions {
                context.get(range.lane(first + axis)).bits.try_into().ok()
            } else {
                Some(unused)
            }
        };
        Some([size(0)?, size(1)?, size(2)?])
    };
    let (offset, global, local) = (triple(1, 0)?, triple(4, 1)?, triple(7, 1)?);
    let local = if local.contains(&0) { dividing_size(global) } else { local };
    let grid = Grid { dimensions, offset, global, local, ..context.device.reports.grid };
    (!global.contains(&0) && grid.is_countable()).then_some(grid)
}

/// Enqueues a command with the event operands of its instruction, and gives the instruction's result.
fn submit(
    context: &mut Context,
    kernel: Option<Kernel>,
    [count, list, event]: [Operand; 3],
) -> Result<i32, Stopped> {
    let mut waits_for = Vec::new();
    for index in 0..context.decide(count.first, "a size") {
        let address =
            context.get(list.first).add(Value::defined(index * size_in_memory(list.width) as u64), 64);
        let awaited = context.device.load(context.thread, address, list.width, Use::Read)?.bits;
        if !context.device.queue.has_event(awaited) {
            return Ok(INVALID_WAIT_LIST);
        }
        waits_for.push(awaited);
    }
    context.spend(COMMAND_BYTES + 8 * waits_for.len() as u64)?;
    let completes = (context.get(event.first).bits != 0).then(|| context.device.queue.new_event());
    if let Some(handle) = completes {
        context.device.store(
            context.thread,
            context.get(event.first),
            event.width,
            Value::defined(handle),
            Use::Write,
        )?;
    }
    context.device.queue.enqueue(Command { kernel, waits_for, completes });
    Ok(0)
}

impl Decoder<'_> {
    pub fn enqueue(&mut self, op: Op) -> Option<Decoded> {
        Some(match op {
            Op::BuildNDRange => self.build_range(),
            Op::EnqueueKernel => self.enqueue_kernel(),
            Op::EnqueueMarker => self
                .args(1)
                .and_then(|events| self.give(move |context| Ok(submit(context, None, events)? as u64))),
            Op::GetDefaultQueue => self.give(|_| Ok(1)),
            Op::CreateUserEvent => {
                self.give(|context| context.spend(EVENT_BYTES).map(|()| context.device.queue.new_event()))
            }
            Op::IsValidEvent => self.arg(0).and_then(|event| {
                self.give(move |context| {
                    Ok(context.device.queue.has_event(context.get(event.first).bits).into())
                })
            }),
            Op::SetUserEventStatus => self.arg(0).and_then(|event| {
                self.act(move |context| {
                    let event = context.decide(event.first, "which event is set");
                    context.device.queue.complete(event);
                    Ok(())
                })
            }),
            Op::RetainEvent | Op::ReleaseEvent => Ok(()),
            Op::CaptureEventProfilingInfo => self.capture_profile(),
            Op::GetKernelWorkGroupSize => self.give(|_| Ok(MAX_GROUP_SIZE)),
            Op::GetKernelPreferredWorkGroupSizeMultiple => self.give(|_| Ok(DEFAULT_GROUP_SIZE.into())),
            Op::GetKernelNDrangeMaxSubGroupSize => self.by_sub_group_size(|_, _, size| size),
            Op::GetKernelMaxNumSubgroups => {
                self.by_sub_group_size(|_, _, size| MAX_GROUP_SIZE.div_ceil(size))
            }
            Op::GetKernelLocalSizeForSubgroupCount => self.by_sub_group_size(|context, count, size| {
                Some(context.get(count.first).bits.saturating_mul(size))
                    .filter(|&size| size <= MAX_GROUP_SIZE)
                    .unwrap_or(0)
            }),
            Op::GetKernelNDrangeSubGroupCount => self.by_sub_group_size(|context, range, size| {
                grid_of(context, range).map_or(0, |grid| u64::from(grid.full_group_size()).div_ceil(size))
            }),
            _ => return None,
        })
    }

    /// An `ndrange_t`, which producers pass by value or through a pointer.
    fn range_operand(&mut self, at: usize) -> Decoded<Operand> {
        let (id, operand) = (self.id(at)?, self.arg(at)?);
        if self.type_declaration(id)?.op() != Op::TypePointer
            || self.current.name == "OpGetKernelMaxNumSubgroups"
        {
            return Ok(operand);
        }
        let (range, size) =
            (self.temporary(RANGE_SCALARS, operand.width)?, size_in_memory(operand.width) as u64);
        self.access_lanes(Step::Load, range, operand, size)?;
        Ok(range)
    }

    fn by_sub_group_size(&mut self, query: fn(&Context, Operand, u64) -> u64) -> Decoded {
        let operand = self.range_operand(0)?;
        self.give(move |context| {
            Ok(query(context, operand, context.device.reports.grid.sub_group_size.into()))
        })
    }

    fn build_range(&mut self) -> Decoded {
        let (to, [global, local, offset]) = (self.result()?, self.args(0)?);
        let (dimensions, zero) = (self.number(global.count.into(), 32)?, self.number(0, 64)?);
        self.lanes(to, &|to, _| Step::Move { to, from: zero.first })?;
        self.copy(to, dimensions)?;
        [(1, offset), (4, global), (7, local)]
            .into_iter()
            .try_for_each(|(first, sizes)| self.copy(to.slice(first, 3), sizes))
    }

    /// The block's captured values are copied now, as the parent's own variables end before the child starts.
    fn enqueue_kernel(&mut self) -> Decoded {
        let (range, events, [block, block_size]) = (self.range_operand(2)?, self.args(3)?, self.args(7)?);
        let (function, table) = (self.reach(self.id(6)?) as usize, self.functions.table.clone());
        let local_sizes = (10..self.current.args.len())
            .map(|at| self.local_size_operand(at))
            .collect::<Decoded<Vec<_>>>()?;
        self.give(move |context| {
            let (Some(grid), Some(callee)) =
                (grid_of(context, range), table.get().map(|table| &table[function]))
            else {
                return Ok(INVALID_RANGE as u64);
            };
            let size = context.decide(block_size.first, "a size");
            let copy = context.allocate(Space::Private, size, "the values that a block captured".into())?;
            context.device.copy(context.thread, Value::defined(copy), context.get(block.first), size)?;
            let mut local_arguments = Vec::new();
            for size in &local_sizes {
                let size = context.decide(size.first, "a size");
                local_arguments.push(context.allocate(
                    Space::Local,
                    size,
                    "a block's local memory".into(),
                )?);
            }
            let values = [copy].into_iter().chain(local_arguments.iter().copied()).map(Value::defined);
            let arguments = callee.parameters.iter().map(|parameter| parameter.first).zip(values).collect();
            Ok(submit(
                context,
                Some(Kernel { grid, entry: callee.start, arguments, local_arguments }),
                events,
            )? as u64)
        })
    }

    /// A size, which llvm-spirv passes through a pointer.
    fn local_size_operand(&mut self, at: usize) -> Decoded<Operand> {
        let operand = self.arg(at)?;
        let Ok(pointee) = self.pointee(self.id(at)?) else { return Ok(operand) };
        let size = self.temporary(1, pointee.component().width)?;
        self.access_lanes(Step::Load, size, operand, 1).map(|()| size)
    }

    /// A run has no clock, so a command takes no time.
    fn capture_profile(&mut self) -> Decoded {
        let (times, target) = (self.temporary(2, 64)?, self.arg(2)?);
        self.access_lanes(Step::Store, times, target, 8)
    }
}
