//! What each local name stands for, and the uses that are still open.

use spvlab_diagnostics::{Origin, Span};

use super::table::NameTable;
use super::{Failed, Result};
use crate::ir::{Block, BlockId, Body, EntityRef, InstId, Name, PrimaryMap, TypeId, Value};

/// Instruction ids from here on stand for entries of `Locals::pending`.
pub const FIRST_PENDING: usize = 1 << 31;

type Blocks = PrimaryMap<BlockId, Block>;

pub struct Locals {
    pub slots: NameTable<Slot>,
    /// Counts functions, so that the slots of earlier ones need no clearing.
    pub generation: u32,
    pub next_number: u64,
    pub pending: Vec<Use>,
    /// Uses with the wrong type, whose statements were abandoned.
    pub mismatched: Vec<Use>,
    /// By the index of the block. Until it is defined, its origin is its first use.
    pub is_block_defined: Vec<bool>,
    /// How many definitions have a garbled number. Each explains one number that is never defined.
    pub misnumbered: usize,
    pub is_in_function: bool,
}

#[derive(Clone, Copy)]
pub struct Slot {
    pub generation: u32,
    /// `None` if the definition has an error, so that its uses get none.
    pub value: Option<Value>,
    pub ty: TypeId,
}

impl Default for Slot {
    fn default() -> Self {
        Self { generation: 0, value: None, ty: TypeId::VOID }
    }
}

#[derive(Clone, Copy)]
pub struct Use {
    pub name: Name,
    pub ty: TypeId,
    pub span: Span,
}

/// How much there was before a statement.
#[derive(Clone, Copy)]
pub struct Marks {
    pub pending: usize,
    pub blocks: usize,
    pub operands: usize,
}

impl Locals {
    pub fn new(text: &str) -> Self {
        Self {
            slots: NameTable::new(text),
            generation: 1,
            next_number: 0,
            pending: Vec::new(),
            mismatched: Vec::new(),
            is_block_defined: Vec::new(),
            misnumbered: 0,
            is_in_function: false,
        }
    }

    pub fn forget_names(&mut self) {
        self.generation += 1;
    }

    #[inline]
    pub fn marks(&self, body: &Body) -> Marks {
        Marks { pending: self.pending.len(), blocks: body.blocks.len(), operands: body.pool.len() }
    }

    #[inline(always)]
    pub fn get(&self, name: Name) -> Option<Slot> {
        self.slots.get(name).copied().filter(|slot| slot.generation == self.generation)
    }

    #[inline]
    pub fn set(&mut self, name: Name, value: Option<Value>, ty: TypeId) {
        *self.slots.entry(name) = Slot { generation: self.generation, value, ty };
    }

    /// A use at `span` of a value as a `ty`.
    #[inline(always)]
    pub(super) fn value(&mut self, name: Name, ty: TypeId, span: &Span) -> Result<Value> {
        match self.get(name) {
            Some(Slot { value: Some(value), ty: known, .. }) if known == ty => Ok(value),
            _ => self.unresolved(Use { name, ty, span: *span }),
        }
    }

    /// A use at `span` of a block.
    #[inline(never)]
    pub(super) fn block(&mut self, blocks: &mut Blocks, name: Name, span: Span) -> Result<Value> {
        match self.get(name) {
            Some(Slot { value: Some(block @ Value::Block(_)), .. }) => Ok(block),
            Some(Slot { value: None, .. }) => Err(Failed),
            None => Ok(Value::Block(self.new_block(blocks, name, span))),
            _ => self.unresolved(Use { name, ty: TypeId::LABEL, span }),
        }
    }

    /// The name and the type of the use that gave `value`, unless that is a constant.
    pub fn use_of(&self, value: Value, body: &Body) -> Option<(Name, TypeId)> {
        Some(match value {
            Value::Inst(inst) if let Some(index) = inst.index().checked_sub(FIRST_PENDING) => {
                (self.pending[index].name, self.pending[index].ty)
            }
            Value::Inst(inst) => (body[inst].name, body[inst].ty),
            Value::Param(param) => (body.params[param].name, body.params[param].ty),
            Value::Block(block) => (body.blocks[block].name, TypeId::LABEL),
            Value::Const(_) => return None,
        })
    }

    #[cold]
    #[inline(never)]
    fn unresolved(&mut self, used: Use) -> Result<Value> {
        if let Some(Slot { value: Some(Value::Inst(_) | Value::Param(_)), .. }) = self.get(used.name) {
            self.mismatched.push(used);
            return Err(Failed);
        }
        self.pending.push(used);
        Ok(Value::Inst(InstId::new(FIRST_PENDING + self.pending.len() - 1)))
    }

    #[inline]
    pub fn new_block(&mut self, blocks: &mut Blocks, name: Name, span: Span) -> BlockId {
        let id = blocks.push(Block { name, origin: Origin::written(span), insts: Vec::new() });
        self.is_block_defined.push(false);
        self.set(name, Some(Value::Block(id)), TypeId::LABEL);
        id
    }
}
