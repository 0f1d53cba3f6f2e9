//! Blocks, branches, conditionals and loops.

use smallvec::SmallVec;
use spvlab_llvm::ir::{Block, BlockId, InstId, IntPredicate, Opcode, TypeId, Value};

use super::Builder;

impl Builder<'_> {
    #[inline]
    pub fn block(&self) -> BlockId {
        self.block
    }

    /// A block that is not yet part of the function.
    pub fn add_block(&mut self) -> BlockId {
        let origin = self.origin();
        self.body.blocks.push(Block { origin, ..Block::default() })
    }

    /// Puts `block` last in the function's order and goes on in it.
    #[inline]
    pub fn start_block(&mut self, block: BlockId) {
        self.body.order.push(block);
        self.block = block;
    }

    /// Goes on at the end of a block that is already part of the function.
    pub fn switch_to(&mut self, block: BlockId) {
        self.block = block;
    }

    pub fn jump(&mut self, target: BlockId) {
        self.push(Opcode::Br, TypeId::VOID, &[Value::Block(target)]);
    }

    pub fn branch(&mut self, condition: Value, if_true: BlockId, if_false: BlockId) {
        self.push(Opcode::Br, TypeId::VOID, &[condition, Value::Block(if_true), Value::Block(if_false)]);
    }

    /// `incoming` is not empty.
    pub fn phi(&mut self, incoming: &[(Value, BlockId)]) -> Value {
        let operands: SmallVec<[Value; 4]> =
            incoming.iter().flat_map(|&(value, block)| [value, Value::Block(block)]).collect();
        self.push(Opcode::Phi, self.type_of(incoming[0].0), &operands)
    }

    /// Runs `then` only if `condition` holds. Gives its value, or else `otherwise`.
    pub fn when(
        &mut self,
        condition: Value,
        otherwise: Option<Value>,
        then: &mut dyn FnMut(&mut Self) -> Option<Value>,
    ) -> Option<Value> {
        if let Some(known) = self.module.as_int(condition) {
            return if known == 0 { otherwise } else { then(self) };
        }
        let (before, taken, after) = (self.block, self.add_block(), self.add_block());
        self.branch(condition, taken, after);
        self.start_block(taken);
        let (value, taken) = (then(self), self.block);
        self.jump(after);
        self.start_block(after);
        Some(self.phi(&[(value?, taken), (otherwise?, before)]))
    }

    /// A loop that carries values from round to round. `round` gets them, replaces them with
    /// those for the next round, and says whether to stop. Gives the values that it left last.
    pub fn repeat_until<const N: usize>(
        &mut self,
        first: [Value; N],
        round: &mut dyn FnMut(&mut Self, &mut [Value; N]) -> Value,
    ) -> [Value; N] {
        let (before, head, after) = (self.block, self.add_block(), self.add_block());
        self.jump(head);
        self.start_block(head);
        let mut carried = first.map(|value| self.phi(&[(value, before), (value, before)]));
        let phis: SmallVec<[InstId; N]> = self.body.blocks[head].insts.as_slice().into();
        let stop = round(self, &mut carried);
        for (phi, next) in phis.into_iter().zip(carried) {
            self.body.operands_mut(phi)[2..].copy_from_slice(&[next, Value::Block(self.block)]);
        }
        self.branch(stop, after, head);
        self.start_block(after);
        carried
    }

    /// Runs `step` on each index from 0 up to, but without, `count`.
    pub fn for_each_index(&mut self, count: Value, step: &mut dyn FnMut(&mut Self, Value)) {
        let any = self.compare(IntPredicate::Ne, count, 0);
        let zero = self.int(self.type_of(count), 0);
        self.when(any, None, &mut |builder| {
            builder.repeat_until([zero], &mut |builder, [index]| {
                step(builder, *index);
                *index = builder.add(*index, 1);
                builder.compare(IntPredicate::Eq, *index, count)
            });
            None
        });
    }
}
