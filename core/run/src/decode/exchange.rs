//! Broadcasts, shuffles and ballots: group operations that move values between invocations.

use spvlab_spirv::spv::{GroupOperation, Op};

use super::group::{acts_on_active_invocations, index_in};
use super::{Decoded, Decoder, Operand};
use crate::machine::{Grid, Invocation, Scope, Use, Value, mask, size_in_memory};

/// What the choice of a source invocation can depend on.
struct Choice {
    own: u64,
    /// The operand that selects, such as an id or a distance.
    selector: u64,
    /// The lowest index of those that take part.
    first: u64,
    /// The size of a cluster, or else of a whole sub-group.
    size: u64,
}

/// The index of the invocation whose value this one gets.
type Source = fn(Choice) -> u64;

/// Answers a question about a ballot, from the ballot, the asker's index and an operand.
type BallotQuery = fn(u64, u64, u64) -> u64;

fn below(index: u64) -> u64 {
    (1 << index) - 1
}

/// The local index that one to three coordinates stand for.
fn linear_selector(invocation: &Invocation, selector: Operand, grid: &Grid) -> Value {
    let size = grid.size_of_group(grid.split(invocation.thread.index).0);
    selector.registers().zip(size).rev().fold(Value::default(), |index, (register, size)| {
        index.multiply(Value::defined(size.into()), 64).add(invocation.get(register), 64)
    })
}

impl Decoder<'_> {
    pub fn exchange(&mut self, op: Op) -> Option<Decoded> {
        let source: Source = match op {
            Op::GroupBroadcast | Op::GroupNonUniformBroadcast | Op::SubgroupReadInvocationKHR => {
                |at| at.selector
            }
            Op::GroupNonUniformShuffle | Op::SubgroupShuffleINTEL => |at| at.selector,
            Op::GroupNonUniformBroadcastFirst | Op::SubgroupFirstInvocationKHR => |at| at.first,
            Op::GroupNonUniformShuffleXor | Op::SubgroupShuffleXorINTEL => |at| at.own ^ at.selector,
            Op::GroupNonUniformShuffleUp => |at| at.own.wrapping_sub(at.selector),
            Op::GroupNonUniformShuffleDown => |at| at.own.saturating_add(at.selector),
            Op::GroupNonUniformQuadBroadcast => |at| (at.own & !3).saturating_add(at.selector),
            Op::GroupNonUniformQuadSwap => |at| at.own ^ at.selector.saturating_add(1),
            Op::GroupNonUniformRotateKHR => {
                |at| at.own - at.own % at.size + at.own.wrapping_add(at.selector) % at.size
            }
            Op::SubgroupShuffleDownINTEL => {
                return Some(self.shuffle_pair(|at| at.own.wrapping_add(at.selector)));
            }
            Op::SubgroupShuffleUpINTEL => {
                return Some(self.shuffle_pair(|at| (at.own + at.size).wrapping_sub(at.selector)));
            }
            _ => return self.ballot_family(op),
        };
        Some(self.shuffle_one(source, !acts_on_active_invocations(op)))
    }

    fn ballot_family(&mut self, op: Op) -> Option<Decoded> {
        Some(match op {
            Op::GroupNonUniformElect => self.elect(),
            Op::GroupNonUniformAllEqual | Op::SubgroupAllEqualKHR => self.all_equal(),
            Op::GroupNonUniformBallot | Op::SubgroupBallotKHR => self.ballot(),
            Op::GroupNonUniformInverseBallot => self.query_ballot(0, |ballot, own, _| ballot >> own),
            Op::GroupNonUniformBallotBitExtract => {
                self.query_ballot(0, |ballot, _, index| ballot >> (index & 63))
            }
            Op::GroupNonUniformBallotFindLSB => {
                self.query_ballot(0, |ballot, _, _| ballot.trailing_zeros().into())
            }
            Op::GroupNonUniformBallotFindMSB => {
                self.query_ballot(0, |ballot, _, _| ballot.max(1).ilog2().into())
            }
            Op::GroupNonUniformBallotBitCount => self.query_ballot(
                1,
                match GroupOperation::from_u32(*self.current.args.get(1)?)? {
                    GroupOperation::InclusiveScan => {
                        |ballot, own, _| (ballot & mask(own as u8 + 1)).count_ones().into()
                    }
                    GroupOperation::ExclusiveScan => {
                        |ballot, own, _| (ballot & below(own)).count_ones().into()
                    }
                    _ => |ballot, _, _| ballot.count_ones().into(),
                },
            ),
            Op::SubgroupBlockReadINTEL => self.block_access(Use::Read),
            Op::SubgroupBlockWriteINTEL => self.block_access(Use::Write),
            _ => return None,
        })
    }

    fn shuffle_one(&mut self, source: Source, needs_all: bool) -> Decoded {
        let (scope, value) = (self.take_scope()?, self.arg(0)?);
        let selector = if self.current.args.len() > 1 { self.arg(1)? } else { self.number(0, 32)? };
        let cluster = self.id(2).ok().and_then(|size| self.known(size)).filter(|&size| size > 0);
        self.permute(scope, needs_all, [value, value], selector, move |mut at| {
            at.size = cluster.unwrap_or(at.size);
            (0, source(at))
        })
    }

    /// Two values of each invocation are numbered as one row of twice the sub-group's size.
    fn shuffle_pair(&mut self, source: Source) -> Decoded {
        let [first, second, selector] = self.args(0)?;
        self.permute(Scope::SubGroup, false, [first, second], selector, move |at| {
            let (size, index) = (at.size, source(at));
            if index < size { (0, index) } else { (1, index - size) }
        })
    }

    /// `source` picks one of the values and an invocation. If that takes no part, the result is undefined.
    fn permute(
        &mut self,
        scope: Scope,
        needs_all: bool,
        values: [Operand; 2],
        selector: Operand,
        source: impl Fn(Choice) -> (usize, u64) + 'static,
    ) -> Decoded {
        let to = self.result()?;
        self.meet(scope, needs_all, move |present, device| {
            let indices: Vec<_> =
                present.iter().map(|member| index_in(scope, &member.thread, device)).collect();
            let grid = &device.reports.grid;
            for (member, &own) in indices.iter().enumerate() {
                let selector = linear_selector(present[member], selector, grid);
                let choice = Choice {
                    own,
                    selector: selector.bits,
                    first: indices[0],
                    size: grid.sub_group_size.into(),
                };
                let (value, index) = source(choice);
                let other = indices.binary_search(&index).ok().filter(|_| selector.is_defined());
                for lane in 0..to.count {
                    let value = other.map_or(Value::undefined(to.width), |other| {
                        present[other].get(values[value].lane(lane))
                    });
                    present[member].set(to.lane(lane), value);
                }
            }
            Ok(())
        })
    }

    fn elect(&mut self) -> Decoded {
        let (scope, to) = (self.take_scope()?, self.result()?.first);
        self.meet(scope, false, move |present, _| {
            present
                .iter_mut()
                .enumerate()
                .for_each(|(place, member)| member.set(to, Value::defined((place == 0).into())));
            Ok(())
        })
    }

    fn all_equal(&mut self) -> Decoded {
        let (scope, to, value) = (self.take_scope()?, self.result()?.first, self.arg(0)?);
        let is_float = self.type_of(self.id(0)?)?.component().kind == crate::ScalarKind::Float;
        self.meet(scope, false, move |present, _| {
            let mut any_differs = Value::default();
            for (member, register) in
                present.iter().flat_map(|member| value.registers().map(move |lane| (member, lane)))
            {
                let (first, own) = (present[0].get(register), member.get(register));
                let mut differs = first.differs(own);
                if is_float {
                    differs.bits =
                        crate::numeric::Scalars::pair(first.bits, own.bits, value.width).test(|x, y| x != y);
                }
                any_differs = any_differs.or(differs);
            }
            present.iter_mut().for_each(|member| member.set(to, any_differs.flipped(1)));
            Ok(())
        })
    }

    fn ballot(&mut self) -> Decoded {
        let (scope, to, predicate) = (self.take_scope()?, self.result()?, self.arg(0)?.first);
        self.meet(scope, false, move |present, device| {
            let ballot = present.iter().fold(Value::default(), |ballot, member| {
                let index = Value::defined(index_in(scope, &member.thread, device));
                ballot.or(member.get(predicate).shifted(index, 64, |bit, index| bit << index))
            });
            let high = Value { bits: ballot.bits >> 32, undefined: ballot.undefined >> 32 };
            for member in present {
                let words = [ballot.truncated(32), high, Value::default(), Value::default()];
                to.registers().zip(words).for_each(|(register, word)| member.set(register, word));
            }
            Ok(())
        })
    }

    /// The ballot is the operand at `at` after the scope. Bits beyond the sub-group's size do not count.
    fn query_ballot(&mut self, at: usize, query: BallotQuery) -> Decoded {
        self.take_scope()?;
        let (to, [ballot, operand]) = (self.result()?, self.args(at)?);
        self.act(move |context| {
            let [low, high, operand] =
                [ballot.lane(0), ballot.lane(1), operand.first].map(|register| context.get(register));
            let lanes = mask(context.device.reports.grid.sub_group_size as u8);
            let own = index_in(Scope::SubGroup, context.thread, context.device);
            let bits = query((high.bits << 32 | low.bits) & lanes, own, operand.bits);
            let undefined = (high.undefined << 32 | low.undefined) & lanes | operand.undefined;
            context.set(to.first, Value::derived(bits, undefined, to.width));
            Ok(())
        })
    }

    /// Lane `n` of invocation `i` is element `i + n * size` of the block.
    fn block_access(&mut self, usage: Use) -> Decoded {
        let (pointer, data) =
            (self.arg(0)?.first, if usage == Use::Read { self.result()? } else { self.arg(1)? });
        self.act(move |context| {
            let own = index_in(Scope::SubGroup, context.thread, context.device);
            for (register, lane) in data.registers().zip(0..) {
                let element = own + lane * u64::from(context.device.reports.grid.sub_group_size);
                let address =
                    context.get(pointer).add(Value::defined(element * size_in_memory(data.width) as u64), 64);
                if usage == Use::Read {
                    let value = context.device.load(context.thread, address, data.width, usage)?;
                    context.set(register, value);
                } else {
                    context.device.store(
                        context.thread,
                        address,
                        data.width,
                        context.get(register),
                        usage,
                    )?;
                }
            }
            Ok(())
        })
    }
}
