//! The parameters, blocks and instructions of one function.

use std::ops::{Index, IndexMut};

use spvlab_diagnostics::{Origin, Span};
use spvlab_graph::Graph;

use super::{
    BlockId, Constants, EntityRef, Examples, Inst, InstId, Name, Operands, ParamId, PrimaryMap, TypeId, Value,
};

#[derive(Clone, Copy, Debug)]
pub struct Param {
    pub ty: TypeId,
    pub name: Name,
    pub span: Span,
    /// What a typed pointer such as `i32*` pointed to.
    pub pointee: Option<TypeId>,
}

#[derive(Clone, Debug, Default)]
pub struct Block {
    pub name: Name,
    pub origin: Origin,
    /// Phis first, one terminator last.
    pub insts: Vec<InstId>,
}

/// Only blocks in `order`, and instructions in those blocks, are part of the function: the arenas
/// also keep what passes have removed. A declaration has parameters and no blocks.
#[derive(Clone, Debug, Default)]
pub struct Body {
    pub params: PrimaryMap<ParamId, Param>,
    pub blocks: PrimaryMap<BlockId, Block>,
    /// The entry block comes first.
    pub order: Vec<BlockId>,
    pub insts: PrimaryMap<InstId, Inst>,
    pub(crate) pool: Vec<Value>,
    pub(crate) examples: Option<Examples>,
}

impl Body {
    #[inline]
    pub fn add_operands(&mut self, values: &[Value]) -> Operands {
        let start = self.pool.len() as u32;
        self.pool.extend_from_slice(values);
        Operands { start, len: values.len() as u32 }
    }

    #[inline]
    pub fn operands(&self, inst: InstId) -> &[Value] {
        let Operands { start, len } = self.insts[inst].operands;
        &self.pool[start as usize..start as usize + len as usize]
    }

    #[inline]
    pub fn operands_mut(&mut self, inst: InstId) -> &mut [Value] {
        let Operands { start, len } = self.insts[inst].operands;
        &mut self.pool[start as usize..start as usize + len as usize]
    }

    pub fn set_operands(&mut self, inst: InstId, values: &[Value]) {
        self.insts[inst].operands = self.add_operands(values);
    }

    /// Every operand of every instruction, removed ones included.
    pub fn all_operands(&self) -> &[Value] {
        &self.pool
    }

    pub fn all_operands_mut(&mut self) -> &mut [Value] {
        &mut self.pool
    }

    /// The function's instructions, block by block.
    #[inline]
    pub fn inst_ids(&self) -> impl Iterator<Item = InstId> + '_ {
        self.order.iter().flat_map(|&block| self.blocks[block].insts.iter().copied())
    }

    #[inline]
    pub fn terminator(&self, block: BlockId) -> Option<InstId> {
        self.blocks[block].insts.last().copied()
    }

    /// One block for each edge, so a block may come twice.
    #[inline]
    pub fn successors(&self, block: BlockId) -> impl DoubleEndedIterator<Item = BlockId> + '_ {
        let operands = self.terminator(block).map_or(&[][..], |last| self.operands(last));
        operands.iter().filter_map(|operand| match *operand {
            Value::Block(target) => Some(target),
            _ => None,
        })
    }

    /// The control-flow graph. A node is a block's index; a block outside `order` has no edges.
    pub fn graph(&self) -> Graph {
        let mut placed = vec![false; self.blocks.len()];
        for block in &self.order {
            placed[block.index()] = true;
        }
        Graph::from_successors(placed.len(), |node| {
            let count = if placed[node as usize] { usize::MAX } else { 0 };
            self.successors(BlockId::new(node as usize)).take(count).map(|block| block.index() as u32)
        })
    }

    #[inline]
    pub fn type_of(&self, value: Value, constants: &Constants) -> TypeId {
        match value {
            Value::Inst(inst) => self.insts[inst].ty,
            _ => self.type_of_other(value, constants),
        }
    }

    #[inline(never)]
    fn type_of_other(&self, value: Value, constants: &Constants) -> TypeId {
        match value {
            Value::Const(constant) => constants[constant].ty,
            Value::Param(param) => self.params[param].ty,
            _ => TypeId::LABEL,
        }
    }
}

impl Index<InstId> for Body {
    type Output = Inst;

    #[inline]
    fn index(&self, inst: InstId) -> &Inst {
        &self.insts[inst]
    }
}

impl IndexMut<InstId> for Body {
    #[inline]
    fn index_mut(&mut self, inst: InstId) -> &mut Inst {
        &mut self.insts[inst]
    }
}
