//! Atomic operations and fences. Only one invocation runs at a time, so each is a load and a store.

use spvlab_spirv::spv::{MemorySemantics, Op};

use super::memory::alignment_mask;
use super::{Decoded, Decoder, Operand};
use crate::machine::{Context, Fence, Function, Step, Use, Value, size_in_memory};
use crate::numeric::{Scalars, math};

/// The kinds of memory that these Memory Semantics order.
pub fn fence(semantics: u64) -> Fence {
    let semantics = MemorySemantics::from_bits_truncate(semantics as u32);
    let global = MemorySemantics::CROSS_WORKGROUP_MEMORY
        | MemorySemantics::UNIFORM_MEMORY
        | MemorySemantics::IMAGE_MEMORY;
    Fence {
        local: semantics.contains(MemorySemantics::WORKGROUP_MEMORY),
        global: semantics.intersects(global),
    }
}

fn synchronise(context: &mut Context, semantics: Operand, is_atomic: bool) {
    let semantics = MemorySemantics::from_bits_truncate(context.get(semantics.first).bits as u32);
    let both = MemorySemantics::ACQUIRE_RELEASE | MemorySemantics::SEQUENTIALLY_CONSISTENT;
    if semantics.intersects(both | MemorySemantics::RELEASE) {
        context.device.clock.release(context.thread);
    }
    if is_atomic {
        context.device.clock.observe(context.thread);
    }
    if semantics.intersects(both | MemorySemantics::ACQUIRE) {
        context.thread.acquire();
    }
}

#[derive(Clone, Copy)]
enum Update {
    Load,
    Store,
    Exchange,
    CompareExchange,
    Combine(Function),
}

impl Decoder<'_> {
    pub fn atomic(&mut self, op: Op) -> Option<Decoded> {
        let update = match op {
            Op::MemoryBarrier => return Some(self.memory_barrier()),
            Op::AtomicLoad => Update::Load,
            Op::AtomicStore | Op::AtomicFlagClear => Update::Store,
            Op::AtomicExchange | Op::AtomicFlagTestAndSet => Update::Exchange,
            Op::AtomicCompareExchange | Op::AtomicCompareExchangeWeak => Update::CompareExchange,
            Op::AtomicIAdd | Op::AtomicIIncrement => Update::Combine(|s| s.a.wrapping_add(s.b)),
            Op::AtomicISub | Op::AtomicIDecrement => Update::Combine(|s| s.a.wrapping_sub(s.b)),
            Op::AtomicSMin => Update::Combine(Scalars::signed_minimum),
            Op::AtomicSMax => Update::Combine(Scalars::signed_maximum),
            Op::AtomicUMin => Update::Combine(|s| s.a.min(s.b)),
            Op::AtomicUMax => Update::Combine(|s| s.a.max(s.b)),
            Op::AtomicAnd => Update::Combine(|s| s.a & s.b),
            Op::AtomicOr => Update::Combine(|s| s.a | s.b),
            Op::AtomicXor => Update::Combine(|s| s.a ^ s.b),
            Op::AtomicFAddEXT => Update::Combine(Scalars::float_sum),
            Op::AtomicFMinEXT => Update::Combine(|s| s.map2(math::minimum)),
            Op::AtomicFMaxEXT => Update::Combine(|s| s.map2(math::maximum)),
            _ => return None,
        };
        Some(self.atomic_instruction(op, update))
    }

    fn memory_barrier(&mut self) -> Decoded {
        let semantics = self.arg(1)?;
        self.act(move |context| {
            synchronise(context, semantics, false);
            context.thread.fenced = context.thread.fenced.union(fence(context.get(semantics.first).bits));
            Ok(())
        })
    }

    /// Finds the value that an instruction brings and the registers that take the old one.
    fn atomic_instruction(&mut self, op: Op, update: Update) -> Decoded {
        let value = match op {
            Op::AtomicLoad => self.result()?,
            Op::AtomicFlagClear => self.number(0, 32)?,
            Op::AtomicFlagTestAndSet => self.number(1, 32)?,
            Op::AtomicIIncrement | Op::AtomicIDecrement => {
                self.number(1, self.type_of(self.current.result)?.component().width)?
            }
            Op::AtomicCompareExchange | Op::AtomicCompareExchangeWeak => self.arg(4)?,
            _ => self.arg(3)?,
        };
        let has_own_result = !matches!(op, Op::AtomicStore | Op::AtomicFlagClear | Op::AtomicFlagTestAndSet);
        let old = if has_own_result { self.result()? } else { self.temporary_like(value)? };
        self.update_atomically(update, old, value)?;
        if op == Op::AtomicFlagTestAndSet {
            let (to, zero) = (self.result()?, self.number(0, 32)?);
            self.binary(&Step::NotEqual, to, old, zero)?;
        }
        Ok(())
    }

    fn update_atomically(&mut self, update: Update, to: Operand, value: Operand) -> Decoded {
        let (pointer, semantics, width) = (self.arg(0)?.first, self.arg(2)?, to.width);
        let comparator = if matches!(update, Update::CompareExchange) { self.arg(5)? } else { value }.first;
        let size = size_in_memory(width) as u64;
        self.emit(Step::Poll(Box::new(move |context| {
            let mut pointer = context.get(pointer);
            context.device.check_alignment(context.thread, pointer, alignment_mask(size));
            for lane in 0..to.count {
                let value = context.get(value.lane(lane));
                let old = match update {
                    Update::Store => value,
                    _ => context.device.load(context.thread, pointer, width, Use::AtomicRead)?,
                };
                let new = match update {
                    Update::Load => None,
                    Update::Store | Update::Exchange => Some(value),
                    Update::CompareExchange => {
                        let differs = old.differs(context.get(comparator));
                        (context.device.decide(context.thread, differs, "an atomic exchange") == 0)
                            .then_some(value)
                    }
                    Update::Combine(function) => {
                        let bits = function(Scalars::pair(old.bits, value.bits, width));
                        Some(Value::derived(bits, old.undefined | value.undefined, width))
                    }
                };
                if let Some(new) = new {
                    context.device.store(context.thread, pointer, width, new, Use::AtomicWrite)?;
                }
                context.set(to.lane(lane), old);
                pointer.bits = pointer.bits.wrapping_add(size);
            }
            synchronise(context, semantics, true);
            Ok(())
        })))
    }
}
