//! Walks an instruction's operands along the grammar, without allocating.

use crate::grammar::{self, Category, ExtSet, Instruction, Item, OperandInfo, OperandKind, Quantifier};
use crate::{Id, Inst, LiteralString, NumberType};

const fn one(kind: OperandKind) -> OperandInfo {
    OperandInfo::unnamed(kind, Quantifier::One)
}

const ID: OperandInfo = one(OperandKind::IdRef);
static ANY_IDS: [OperandInfo; 1] = [OperandInfo::unnamed(OperandKind::IdRef, Quantifier::Any)];
static CASE: [OperandInfo; 2] = [one(OperandKind::LiteralContextDependentNumber), ID];
static ID_AND_LITERAL: [OperandInfo; 2] = [ID, one(OperandKind::LiteralInteger)];
static TWO_IDS: [OperandInfo; 2] = [ID, ID];

/// Which operands may still follow. The assembler fills these places, and the walker reads them.
#[derive(Clone)]
pub(crate) struct Expected {
    operands: &'static [OperandInfo],
    /// These come first: the rest of an enumerant's parameters or of a pair.
    parameters: &'static [OperandInfo],
    /// The bits of the last mask whose parameters are still to come.
    mask: (OperandKind, u32),
}

impl Expected {
    #[inline]
    pub(crate) fn new(info: &Instruction) -> Self {
        Self { operands: info.operands(), parameters: &[], mask: (OperandKind::IdRef, 0) }
    }

    /// The place of the next operand, which is never a pair.
    #[inline(always)]
    pub(crate) fn take(&mut self) -> Option<&'static OperandInfo> {
        if self.mask.1 != 0 {
            self.open_mask();
        }
        let list = if self.parameters.is_empty() { &mut self.operands } else { &mut self.parameters };
        let (first, rest) = list.split_first()?;
        if first.quantifier != Quantifier::Any {
            *list = rest;
            return Some(first);
        }
        let pair = match first.kind {
            OperandKind::PairLiteralIntegerIdRef => &CASE,
            OperandKind::PairIdRefLiteralInteger => &ID_AND_LITERAL,
            OperandKind::PairIdRefIdRef => &TWO_IDS,
            _ => return Some(first),
        };
        self.parameters = &pair[1..];
        Some(&pair[0])
    }

    /// The next operand, if the instruction may not end without it.
    #[inline]
    pub(crate) fn required(&mut self) -> Option<&'static OperandInfo> {
        self.open_mask();
        let next = self.parameters.first().or(self.operands.first());
        next.filter(|operand| operand.quantifier == Quantifier::One)
    }

    #[inline]
    fn open_mask(&mut self) {
        while self.parameters.is_empty() && self.mask.1 != 0 {
            let bit = 1 << self.mask.1.trailing_zeros();
            self.mask.1 ^= bit;
            self.parameters = self.mask.0.enumerant(bit).map_or(&[], Item::operands);
        }
    }

    /// Expects what the value of an enum, a mask or an opcode operand brings with it.
    /// Returns false if the grammar has no such value.
    pub(crate) fn follow(&mut self, kind: OperandKind, value: u32) -> bool {
        if kind == OperandKind::LiteralSpecConstantOpInteger {
            let inner = u16::try_from(value).ok().and_then(grammar::instruction);
            let inner = inner.filter(|inner| is_spec_constant_operation(inner));
            return inner.map(|inner| self.operands = inner.operands()).is_some();
        }
        if kind.category() == Category::ValueEnum {
            let Some(enumerant) = kind.enumerant(value) else { return false };
            if self.parameters.is_empty() {
                self.parameters = enumerant.operands();
            }
            return true;
        }
        self.mask = (kind, value);
        grammar::mask_bits(value).all(|bit| kind.enumerant(bit).is_some())
    }

    /// Like `follow`, for the number of an extended instruction.
    pub(crate) fn follow_ext_inst(&mut self, set: ExtSet, number: u32) -> bool {
        let known = set.instruction(number);
        self.operands = known.map_or(&ANY_IDS, Item::operands);
        known.is_some() || set.is_non_semantic()
    }
}

/// Whether `OpSpecConstantOp` can hold this opcode, under any capability.
pub(crate) fn is_spec_constant_operation(info: &Instruction) -> bool {
    use crate::spv::Op::*;
    let opcode = u32::from(info.opcode);
    let between = |first, last| (first as u32..=last as u32).contains(&opcode);
    between(ConvertFToU, ConvertPtrToU)
        || between(SNegate, FMod)
        || between(LogicalEqual, SLessThanEqual)
        || between(ShiftRightLogical, Not)
        || between(AccessChain, PtrAccessChain)
        || between(ConvertUToPtr, GenericCastToPtr)
        || between(UntypedAccessChainKHR, UntypedInBoundsAccessChainKHR)
        || between(UntypedPtrAccessChainKHR, UntypedInBoundsPtrAccessChainKHR)
        || matches!(
            info.op,
            InBoundsPtrAccessChain
                | Bitcast
                | VectorShuffle
                | CompositeExtract
                | CompositeInsert
                | CooperativeMatrixLengthNV
                | CooperativeMatrixLengthKHR
        )
}

/// One operand. A pair counts as two, and so do an enumerant and its parameter.
#[derive(Clone, Copy, Debug)]
pub struct Operand<'m> {
    /// A literal of `OpSwitch` is a `LiteralContextDependentNumber`, as that of `OpConstant` is.
    pub kind: OperandKind,
    pub info: &'static OperandInfo,
    /// The position of its first word in `Inst::args`.
    pub at: usize,
    /// One word, unless it is a string or a wide number.
    pub words: &'m [u32],
}

impl<'m> Operand<'m> {
    #[inline]
    pub fn is_id(&self) -> bool {
        matches!(self.kind, OperandKind::IdRef | OperandKind::IdScope | OperandKind::IdMemorySemantics)
    }

    #[inline]
    pub fn word(&self) -> u32 {
        self.words[0]
    }

    #[inline]
    pub fn id(&self) -> Id {
        Id(self.word())
    }

    pub fn string(&self) -> LiteralString<'m> {
        LiteralString::at_start_of(self.words)
    }

    /// The enumerant of an enum, or those of a mask's set bits. Nothing for other operands.
    #[inline]
    pub fn enumerants(&self) -> impl Iterator<Item = &'static Item> + use<> {
        let (kind, category) = (self.kind, self.kind.category());
        let value = (category == Category::ValueEnum).then_some(self.word());
        let bits = grammar::mask_bits(if category == Category::BitEnum { self.word() } else { 0 });
        value.into_iter().chain(bits).filter_map(move |value| kind.enumerant(value))
    }
}

/// How an instruction's words depart from the grammar.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Mismatch {
    Missing(&'static OperandInfo),
    Surplus,
    ZeroId,
    UnknownValue(OperandKind, u32),
    UnknownSet(Id),
    UnterminatedString,
    NotANumberType,
}

/// The iterator of [`Inst::operands`].
#[derive(Clone)]
pub struct Operands<'m> {
    inst: Inst<'m>,
    args: &'m [u32],
    at: usize,
    expected: Expected,
}

impl<'m> Operands<'m> {
    #[inline]
    pub(crate) fn new(inst: Inst<'m>) -> Self {
        Self { inst, args: inst.args(), at: 0, expected: Expected::new(inst.info()) }
    }

    /// Walks to the end, and tells whether the words follow the grammar.
    pub(crate) fn check(mut self) -> Result<(), Mismatch> {
        if self.inst.result_type() == Some(Id(0)) {
            return Err(Mismatch::ZeroId);
        }
        while self.at < self.args.len() {
            let operand = self.step()?;
            if operand.is_id() && operand.word() == 0 {
                return Err(Mismatch::ZeroId);
            }
        }
        self.expected.required().map_or(Ok(()), |missing| Err(Mismatch::Missing(missing)))
    }

    #[inline(always)]
    fn step(&mut self) -> Result<Operand<'m>, Mismatch> {
        let info = self.expected.take().ok_or(Mismatch::Surplus)?;
        let length = match info.kind {
            OperandKind::IdRef
            | OperandKind::IdScope
            | OperandKind::IdMemorySemantics
            | OperandKind::LiteralInteger
            | OperandKind::LiteralFloat => 1,
            kind => self.measure_and_follow(kind)?,
        };
        let at = self.at;
        self.at += length;
        let words = self.args.get(at..self.at).ok_or(Mismatch::Missing(info))?;
        Ok(Operand { kind: info.kind, info, at, words })
    }

    /// The length of an operand that is more than a plain word.
    fn measure_and_follow(&mut self, kind: OperandKind) -> Result<usize, Mismatch> {
        let word = self.args[self.at];
        let known = match kind {
            OperandKind::LiteralString => {
                return LiteralString::word_count(&self.args[self.at..]).ok_or(Mismatch::UnterminatedString);
            }
            OperandKind::LiteralContextDependentNumber => {
                return self.inst.literal_type().map(NumberType::word_count).ok_or(Mismatch::NotANumberType);
            }
            OperandKind::LiteralExtInstInteger => {
                let import = Id(self.args[0]);
                let set = self.inst.module().ext_set(import).ok_or(Mismatch::UnknownSet(import))?;
                self.expected.follow_ext_inst(set, word)
            }
            _ => self.expected.follow(kind, word),
        };
        if known { Ok(1) } else { Err(Mismatch::UnknownValue(kind, word)) }
    }
}

impl<'m> Iterator for Operands<'m> {
    type Item = Operand<'m>;

    #[inline]
    fn next(&mut self) -> Option<Operand<'m>> {
        if self.at < self.args.len() { self.step().ok() } else { None }
    }
}

impl<'m> Inst<'m> {
    /// The type of the literals of `OpConstant`, `OpSpecConstant` or `OpSwitch`.
    pub fn literal_type(self) -> Option<NumberType> {
        match self.result_type() {
            Some(ty) => self.module.number_type(ty),
            None => self.module.selector_type(Id(*self.args().first()?)),
        }
    }
}
