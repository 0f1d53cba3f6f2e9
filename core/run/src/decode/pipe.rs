//! Pipes. A pipe that is read starts full of its argument's bytes, and one that is written fills them.
//!
//! A reservation is the number of its first packet.

use spvlab_spirv::spv::{AccessQualifier, Op};

use super::{Decoded, Decoder, Operand};
use crate::machine::{Context, Device, Stopped, Value, mask};

/// OpenCL C's `CLK_NULL_RESERVE_ID`, and the result of a read or write that fails, in any width.
const FAILED: u64 = u64::MAX;

/// The packets that a pipe has room for, and how many of them are taken.
fn packets(device: &mut Device, pipe: u64, packet_size: u64) -> (u64, &mut u64) {
    let capacity = device.memory.object_at(pipe).bytes.len() as u64 / packet_size.max(1);
    (capacity, device.taken_packets.entry(pipe).or_default())
}

fn reserve(device: &mut Device, pipe: u64, count: u64, packet_size: u64) -> u64 {
    let (capacity, taken) = packets(device, pipe, packet_size);
    if count > capacity.saturating_sub(*taken) { FAILED } else { std::mem::replace(taken, *taken + count) }
}

fn transfer(
    context: &mut Context,
    is_read: bool,
    [pipe, pointer, size]: [Operand; 3],
    packet: u64,
) -> Result<u64, Stopped> {
    let (pipe, pointer, size) =
        (context.get(pipe.first), context.get(pointer.first), context.get(size.first).bits);
    if packet >= packets(context.device, pipe.bits, size).0 {
        return Ok(FAILED);
    }
    let packet = pipe.add(Value::defined(packet * size), 64);
    let (target, source) = if is_read { (pointer, packet) } else { (packet, pointer) };
    context.device.copy(context.thread, target, source, size).map(|()| 0)
}

impl Decoder<'_> {
    pub fn pipe(&mut self, op: Op) -> Option<Decoded> {
        Some(match op {
            Op::ReadPipe | Op::WritePipe => self.next_packet(op == Op::ReadPipe),
            Op::ReservedReadPipe | Op::ReservedWritePipe => self.reserved_packet(op == Op::ReservedReadPipe),
            Op::ReserveReadPipePackets | Op::ReserveWritePipePackets => {
                self.args(0).and_then(|operands: [_; 3]| {
                    self.give(move |context| {
                        let [pipe, count, size] =
                            operands.map(|operand| context.decide(operand.first, "a reservation"));
                        Ok(reserve(context.device, pipe, count, size))
                    })
                })
            }
            Op::GroupReserveReadPipePackets | Op::GroupReserveWritePipePackets => self.reserve_together(),
            Op::CommitReadPipe | Op::CommitWritePipe | Op::GroupCommitReadPipe | Op::GroupCommitWritePipe => {
                Ok(())
            }
            Op::IsValidReserveId => self.lanewise(|s| (s.a != mask(s.width)).into()),
            Op::GetNumPipePackets | Op::GetMaxPipePackets => self.count_packets(op == Op::GetMaxPipePackets),
            _ => return None,
        })
    }

    fn next_packet(&mut self, is_read: bool) -> Decoded {
        let operands @ [pipe, _, size] = self.args(0)?;
        self.give(move |context| {
            let [pipe, size] = [pipe, size].map(|operand| context.get(operand.first).bits);
            let packet = reserve(context.device, pipe, 1, size);
            transfer(context, is_read, operands, packet)
        })
    }

    fn reserved_packet(&mut self, is_read: bool) -> Decoded {
        let [pipe, reservation, index, pointer, size] = self.args(0)?;
        self.give(move |context| {
            let [first, index] =
                [reservation, index].map(|operand| context.decide(operand.first, "an address"));
            transfer(context, is_read, [pipe, pointer, size], first.saturating_add(index))
        })
    }

    fn reserve_together(&mut self) -> Decoded {
        let (scope, to, operands) = (self.take_scope()?, self.result()?, self.args::<3>(0)?);
        self.meet(scope, true, move |present, device| {
            let [pipe, count, size] = operands.map(|operand| present[0].get(operand.first).bits);
            let reservation = Value::derived(reserve(device, pipe, count, size), 0, to.width);
            present.iter_mut().for_each(|member| member.set(to.first, reservation));
            Ok(())
        })
    }

    fn count_packets(&mut self, wants_capacity: bool) -> Decoded {
        let operands = self.args::<2>(0)?;
        let is_read = self.type_declaration(self.id(0)?)?.args() == [AccessQualifier::ReadOnly as u32];
        self.give(move |context| {
            let [pipe, size] = operands.map(|operand| context.get(operand.first).bits);
            Ok(match packets(context.device, pipe, size) {
                (capacity, _) if wants_capacity => capacity,
                (capacity, taken) if is_read => capacity.saturating_sub(*taken),
                (_, taken) => *taken,
            })
        })
    }
}
