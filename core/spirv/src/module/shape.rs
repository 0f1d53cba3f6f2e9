//! Where an instruction has its ids. Knowing that spares the commonest ones the walk along the grammar.

use super::Module;
use crate::grammar::{ExtSet, Instruction, OperandInfo, OperandKind, Quantifier};
use crate::spv::{Decoration, MemoryAccess, Op, StorageClass};
use crate::{Id, LiteralString};

/// With any shape but `Mixed`, the operands follow the grammar. They need nothing beyond `Kernel` and
/// what those of the instruction before need.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// This many ids, and then only literals.
    Plain(u8),
    /// The set and number of an extended instruction, and then only ids.
    Extended(ExtSet),
    Mixed,
}

/// An id is any word from 1 to this.
const MAX: u32 = u32::MAX;

impl Module {
    /// `results` are the result type and id, and `args` the words after them.
    #[inline(always)]
    pub(super) fn shape(&self, info: &Instruction, results: &[u32], args: &[u32]) -> Shape {
        const ALIGNED: u32 = MemoryAccess::ALIGNED.bits();
        const ALIGNMENT: u32 = Decoration::Alignment as u32;
        const FUNCTION: u32 = StorageClass::Function as u32;
        match (info.op, args) {
            _ if matches!(results, [0, ..]) => Shape::Mixed,
            _ if info.takes_ids(args.len()) => only_ids(args),
            (Op::Load, [1..=MAX] | [1..=MAX, ALIGNED, _])
            | (Op::CompositeExtract, [1..=MAX, ..])
            | (Op::Line, [1..=MAX, _, _])
            | (Op::Decorate, [1..=MAX, ALIGNMENT, _]) => Shape::Plain(1),
            (Op::Store, [1..=MAX, 1..=MAX] | [1..=MAX, 1..=MAX, ALIGNED, _])
            | (Op::CompositeInsert | Op::VectorShuffle, [1..=MAX, 1..=MAX, ..]) => Shape::Plain(2),
            (Op::Variable, [FUNCTION]) => Shape::Plain(0),
            (Op::BranchConditional, [1..=MAX, 1..=MAX, 1..=MAX]) => Shape::Plain(3),
            _ => self.rarer_shape(info.op, results, args),
        }
    }

    #[inline(never)]
    fn rarer_shape(&self, op: Op, results: &[u32], args: &[u32]) -> Shape {
        let fills = |ty: u32| self.number_type(Id(ty)).is_some_and(|ty| ty.word_count() == args.len());
        match (op, args) {
            (Op::Phi, _) if args.len().is_multiple_of(2) => only_ids(args),
            (Op::Name, [1..=MAX, name @ ..]) if LiteralString::word_count(name) == Some(name.len()) => {
                Shape::Plain(1)
            }
            (Op::Decorate, &[1..=MAX, decoration]) if self.ends_in(decoration) => Shape::Plain(1),
            (Op::Constant, _) if fills(results[0]) => Shape::Plain(0),
            (Op::ExtInst, &[import, number, ref ids @ ..])
                if let Some(set) = self.ext_set(Id(import))
                    && takes_ids(set, number, ids.len())
                    && only_ids(ids) != Shape::Mixed =>
            {
                Shape::Extended(set)
            }
            _ => Shape::Mixed,
        }
    }

    /// Whether the last instruction applies this decoration, with no parameters.
    fn ends_in(&self, decoration: u32) -> bool {
        self.insts()
            .next_back()
            .is_some_and(|last| last.op() == Op::Decorate && last.args()[1..] == [decoration])
    }
}

#[inline(always)]
fn only_ids(args: &[u32]) -> Shape {
    match u8::try_from(args.len()) {
        Ok(count) if args.iter().all(|&id| id != 0) => Shape::Plain(count),
        _ => Shape::Mixed,
    }
}

/// Whether an extended instruction takes exactly `count` ids, and needs no capability.
fn takes_ids(set: ExtSet, number: u32, count: usize) -> bool {
    let is_one_id = |it: &OperandInfo| it.kind == OperandKind::IdRef && it.quantifier == Quantifier::One;
    set.instruction(number).is_some_and(|item| {
        item.operands().len() == count
            && item.operands().iter().all(is_one_id)
            && item.requirements().is_empty()
    })
}
