//! A module: flat words, with an index of instructions and definitions.

mod build;
mod shape;

use std::ops::Range;

use rustc_hash::FxHashMap;
use spvlab_diagnostics::{Origin, Reasons};

pub(crate) use self::shape::Shape;
use crate::grammar::{self, ExtSet};
use crate::names::Names;
use crate::spv::Op;
use crate::{Id, Inst, InstIndex, Version};

/// The specification's universal limit on the id bound. Larger result ids are refused.
pub const MAX_ID_BOUND: u32 = 0x3f_ffff;
pub(crate) const HEADER_WORDS: usize = 5;

/// Every instruction follows the grammar: its opcode and enumerants are known, its required operands
/// are present, and no id is 0. Nothing else is promised: an id may be undefined, defined twice, of
/// the wrong kind, or beyond the header's bound.
#[derive(Clone, Debug)]
pub struct Module {
    /// With the header.
    pub(crate) words: Vec<u32>,
    /// One for each instruction.
    entries: Vec<Entry>,
    /// Where the last instruction ends. The words from here on are pending.
    pub(crate) pending_offset: usize,
    /// For each id, one more than the index of its first definition, or 0.
    definitions: Vec<u32>,
    ext_sets: FxHashMap<Id, ExtSet>,
    /// One for each instruction, or none at all.
    pub(crate) origins: Vec<Origin>,
    pub(crate) reasons: Reasons,
    /// What the ids were called in the assembly that the module came from.
    pub(crate) written_names: Option<Names>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    offset: u32,
    /// The opcode's position in the grammar.
    row: u16,
    shape: Shape,
}

/// An `OpTypeInt` or `OpTypeFloat`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberType {
    Int { width: u32, signed: bool },
    Float { width: u32, encoding: Option<u32> },
}

impl NumberType {
    #[inline]
    pub fn width(self) -> u32 {
        let (Self::Int { width, .. } | Self::Float { width, .. }) = self;
        width
    }

    /// The length of a literal of this type.
    #[inline]
    pub fn word_count(self) -> usize {
        self.width().div_ceil(32).max(1) as usize
    }
}

impl Module {
    #[inline]
    pub fn version(&self) -> Version {
        Version::from_word(self.words[1])
    }

    pub fn generator(&self) -> u32 {
        self.words[2]
    }

    /// What the header says, which may be anything. Size tables with `id_limit`.
    #[inline]
    pub fn bound(&self) -> u32 {
        self.words[3]
    }

    /// Above every defined id, and at most `MAX_ID_BOUND`.
    #[inline]
    pub fn id_limit(&self) -> usize {
        self.definitions.len()
    }

    /// With the header.
    pub fn words(&self) -> &[u32] {
        &self.words
    }

    /// The binary, in the machine's byte order.
    pub fn as_bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.words)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.as_bytes().to_vec()
    }

    /// The number of instructions.
    #[inline]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn inst(&self, index: InstIndex) -> Inst<'_> {
        self.view(self.entries[index.index()], index)
    }

    #[inline(always)]
    fn view(&self, Entry { offset, row, shape }: Entry, index: InstIndex) -> Inst<'_> {
        let (start, info) = (offset as usize, &grammar::instructions()[usize::from(row)]);
        let words = &self.words[start..start + (self.words[start] >> 16) as usize];
        Inst { module: self, words, info, index, shape }
    }

    #[inline]
    pub fn insts(&self) -> impl ExactSizeIterator<Item = Inst<'_>> + DoubleEndedIterator + Clone {
        self.insts_from(InstIndex(0))
    }

    #[inline]
    pub fn insts_from(
        &self,
        first: InstIndex,
    ) -> impl ExactSizeIterator<Item = Inst<'_>> + DoubleEndedIterator + Clone {
        self.insts_in(first.0.min(self.len() as u32)..self.len() as u32)
    }

    #[inline(always)]
    pub(crate) fn insts_in(
        &self,
        range: Range<u32>,
    ) -> impl ExactSizeIterator<Item = Inst<'_>> + DoubleEndedIterator + Clone {
        let entries = self.entries[range.start as usize..range.end as usize].iter().enumerate();
        entries.map(
            #[inline(always)]
            move |(at, &entry)| self.view(entry, InstIndex(range.start + at as u32)),
        )
    }

    /// The instructions before the first function.
    pub fn globals(&self) -> impl Iterator<Item = Inst<'_>> + Clone {
        self.insts().take_while(|inst| inst.op() != Op::Function)
    }

    /// Counted from the start of the header.
    pub fn word_offset(&self, index: InstIndex) -> usize {
        self.entries.get(index.index()).map_or(self.pending_offset, |entry| entry.offset as usize)
    }

    /// The position of the first instruction that defines `id`.
    #[inline]
    pub fn def_index(&self, id: Id) -> Option<InstIndex> {
        self.definitions.get(id.index())?.checked_sub(1).map(InstIndex)
    }

    #[inline]
    pub fn def(&self, id: Id) -> Option<Inst<'_>> {
        self.def_index(id).map(|index| self.inst(index))
    }

    /// The result type of the definition of `value`.
    #[inline]
    pub fn type_of(&self, value: Id) -> Option<Id> {
        self.def(value)?.result_type()
    }

    #[inline]
    pub fn number_type(&self, ty: Id) -> Option<NumberType> {
        let ty = self.def(ty)?;
        match ty.op() {
            Op::TypeInt => Some(NumberType::Int { width: ty.arg(0), signed: ty.arg(1) != 0 }),
            Op::TypeFloat => {
                Some(NumberType::Float { width: ty.arg(0), encoding: ty.args().get(1).copied() })
            }
            _ => None,
        }
    }

    pub(crate) fn selector_type(&self, selector: Id) -> Option<NumberType> {
        self.number_type(self.type_of(selector)?).filter(|ty| matches!(ty, NumberType::Int { .. }))
    }

    /// The low 64 bits of an integer `OpConstant` or `OpConstantNull`.
    pub fn constant_int(&self, id: Id) -> Option<u64> {
        let constant = self.def(id)?;
        self.selector_type(id)?;
        match (constant.op(), constant.args()) {
            (Op::ConstantNull, _) => Some(0),
            (Op::Constant, &[low]) => Some(low.into()),
            (Op::Constant, &[low, high, ..]) => Some(u64::from(high) << 32 | u64::from(low)),
            _ => None,
        }
    }

    /// The set that the `OpExtInstImport` with this id imports.
    #[inline]
    pub fn ext_set(&self, import: Id) -> Option<ExtSet> {
        self.ext_sets.get(&import).copied()
    }

    /// False for a module that was read from a binary.
    pub fn has_origins(&self) -> bool {
        !self.origins.is_empty()
    }

    /// The default origin if the module has none.
    #[inline]
    pub fn origin(&self, index: InstIndex) -> Origin {
        self.origins.get(index.index()).copied().unwrap_or_default()
    }

    /// Explains the `reason` of each origin.
    pub fn reasons(&self) -> &Reasons {
        &self.reasons
    }
}
