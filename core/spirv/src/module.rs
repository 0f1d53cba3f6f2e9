//! A module: flat words, with an index of instructions and definitions.

use rustc_hash::FxHashMap;
use spvlab_diagnostics::{Origin, Reasons};

use crate::grammar::{self, ExtSet, Instruction, OperandKind};
use crate::names::Names;
use crate::operands::Mismatch;
use crate::spv::{self, Op};
use crate::{Id, Inst, InstIndex, LiteralString, Stream, Version};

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
    /// Where each instruction starts, and then where the last one ends.
    offsets: Vec<u32>,
    /// For each id, one more than the index of its first definition, or 0.
    definitions: Vec<u32>,
    ext_sets: FxHashMap<Id, ExtSet>,
    /// One for each instruction, or none at all.
    pub(crate) origins: Vec<Origin>,
    pub(crate) reasons: Reasons,
    /// What the ids were called in the assembly that the module came from.
    pub(crate) written_names: Option<Names>,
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
        self.offsets.len() - 1
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn inst(&self, index: InstIndex) -> Inst<'_> {
        let (start, end) = (self.offsets[index.index()], self.offsets[index.index() + 1]);
        Inst::new(self, &self.words[start as usize..end as usize], index)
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
        (first.0..self.len() as u32).map(|index| self.inst(InstIndex(index)))
    }

    /// The instructions before the first function.
    pub fn globals(&self) -> impl Iterator<Item = Inst<'_>> + Clone {
        self.insts().take_while(|inst| inst.op() != Op::Function)
    }

    /// Counted from the start of the header.
    pub fn word_offset(&self, index: InstIndex) -> usize {
        self.offsets[index.index()] as usize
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

/// Building. Words are appended to `words` and then admitted, one instruction at a time.
impl Module {
    /// `words` starts with a header. What follows it is pending.
    pub(crate) fn with_pending(words: Vec<u32>) -> Self {
        let mut offsets = Vec::with_capacity(words.capacity() / 4);
        offsets.push(HEADER_WORDS as u32);
        let definitions = vec![0; words[3].min(MAX_ID_BOUND).min(words.capacity() as u32) as usize];
        let (ext_sets, origins, reasons, written_names) = Default::default();
        Self { words, offsets, definitions, ext_sets, origins, reasons, written_names }
    }

    pub(crate) fn header(version: Version, bound: u32) -> [u32; HEADER_WORDS] {
        [spv::MAGIC_NUMBER, version.word(), 0, bound, 0]
    }

    /// The offset of the first word that is not yet admitted.
    #[inline]
    pub(crate) fn pending_offset(&self) -> usize {
        self.offsets[self.len()] as usize
    }

    /// Admits pending instructions up to the first that breaks the grammar, and says how it does.
    pub(crate) fn admit_pending(&mut self) -> Result<(), String> {
        let mut start = self.pending_offset();
        while let Some(&first) = self.words.get(start) {
            let end = start + (first >> 16) as usize;
            let info = self.checked(start, end)?.info();
            self.admit(info, end)?;
            start = end;
        }
        Ok(())
    }

    /// Admits the first pending instruction, which follows the grammar and ends at `end`.
    #[inline]
    pub(crate) fn admit(&mut self, info: &Instruction, end: usize) -> Result<(), String> {
        if info.has_result() {
            let at = self.pending_offset() + info.result_words();
            let id = Id(self.words[at]);
            if info.op == Op::ExtInstImport {
                let name = LiteralString::at_start_of(&self.words[at + 1..end]).to_string();
                let set = ExtSet::named(&name)
                    .ok_or_else(|| format!("unknown extended instruction set {name:?}"))?;
                self.ext_sets.entry(id).or_insert(set);
            }
            self.define(id)?;
        }
        self.offsets.push(end as u32);
        Ok(())
    }

    #[inline]
    fn checked(&self, start: usize, end: usize) -> Result<Inst<'_>, String> {
        let opcode = self.words[start] as u16;
        let info = grammar::instruction(opcode).ok_or_else(|| format!("unknown opcode {opcode}"))?;
        let Some(words) = self.words.get(start..end) else {
            return Err(format!("the module ends inside an {} of {} words", info.name(), end - start));
        };
        if words.len() <= info.result_words() {
            return Err(format!("{} cannot have a word count of {}", info.name(), words.len()));
        }
        let inst = Inst { module: self, words, info, index: InstIndex(self.len() as u32) };
        let checked = match inst.plain_ids() {
            _ if inst.result_type() == Some(Id(0)) => Err(Mismatch::ZeroId),
            Some(ids) if ids.iter().all(|&id| id != 0) => Ok(()),
            _ => inst.operands().check(),
        };
        checked.map(|()| inst).map_err(|mismatch| describe(info, mismatch))
    }

    #[inline]
    fn define(&mut self, id: Id) -> Result<(), String> {
        if !(1..MAX_ID_BOUND).contains(&id.0) {
            return Err(format!("the result id {} is not between 1 and {}", id.0, MAX_ID_BOUND - 1));
        }
        if id.index() >= self.definitions.len() {
            self.definitions.resize(id.index() + 1, 0);
        }
        if self.definitions[id.index()] == 0 {
            self.definitions[id.index()] = self.offsets.len() as u32;
        }
        Ok(())
    }

    /// Inserts well-formed instructions that define no id.
    pub(crate) fn insert(&mut self, before: InstIndex, stream: &Stream) {
        let (at, start) = (before.index(), self.offsets[before.index()]);
        self.words.splice(start as usize..start as usize, stream.words().iter().copied());
        self.origins.splice(at..at, stream.origins().iter().copied());
        self.offsets[at..].iter_mut().for_each(|offset| *offset += stream.words().len() as u32);
        let lengths = stream.iter().map(|(words, _)| words.len() as u32);
        let starts = lengths.scan(start, |next, length| Some(std::mem::replace(next, *next + length)));
        self.offsets.splice(at..at, starts.collect::<Vec<_>>());
        for definition in &mut self.definitions {
            *definition += if *definition > before.0 { stream.len() as u32 } else { 0 };
        }
    }
}

#[cold]
fn describe(info: &Instruction, mismatch: Mismatch) -> String {
    let problem = match mismatch {
        Mismatch::Missing(operand) => format!("lacks its operand `{}`", operand.name()),
        Mismatch::Surplus => "has more words than operands".to_owned(),
        Mismatch::ZeroId => "uses the id 0".to_owned(),
        Mismatch::UnknownValue(OperandKind::LiteralExtInstInteger, number) => {
            format!("names instruction {number}, which its set does not have")
        }
        Mismatch::UnknownValue(OperandKind::LiteralSpecConstantOpInteger, opcode) => {
            format!("cannot hold opcode {opcode}")
        }
        Mismatch::UnknownValue(kind, value) => format!("has the unknown {} {value}", kind.name()),
        Mismatch::UnknownSet(id) => format!("takes its set from {id}, which is no earlier OpExtInstImport"),
        Mismatch::UnterminatedString => "has a string without an end".to_owned(),
        Mismatch::NotANumberType if info.op == Op::Switch => {
            "needs a selector that is an integer defined before it".to_owned()
        }
        Mismatch::NotANumberType => "needs an integer or floating-point type defined before it".to_owned(),
    };
    format!("{} {problem}", info.name())
}
