//! A view of one instruction of a module.

use std::fmt;

use spvlab_diagnostics::Origin;

use crate::grammar::{ExtSet, Instruction};
use crate::module::Shape;
use crate::spv::Op;
use crate::{Id, InstIndex, Module, Operands};

/// Operands are counted in words from the first one after the result type and the result id.
/// Those that the grammar requires are present, so reading them cannot fail.
#[derive(Clone, Copy)]
pub struct Inst<'m> {
    pub(crate) module: &'m Module,
    pub(crate) words: &'m [u32],
    pub(crate) info: &'static Instruction,
    pub(crate) index: InstIndex,
    pub(crate) shape: Shape,
}

impl<'m> Inst<'m> {
    #[inline]
    pub fn index(self) -> InstIndex {
        self.index
    }

    #[inline]
    pub fn module(self) -> &'m Module {
        self.module
    }

    /// `Op::Nop` for the few opcodes that are newer than the enum; `info()` tells them apart.
    #[inline]
    pub fn op(self) -> Op {
        self.info.op
    }

    #[inline]
    pub fn info(self) -> &'static Instruction {
        self.info
    }

    #[inline]
    pub fn origin(self) -> Origin {
        self.module.origin(self.index)
    }

    /// All words, starting with the word count and opcode.
    #[inline]
    pub fn words(self) -> &'m [u32] {
        self.words
    }

    #[inline]
    pub fn result_type(self) -> Option<Id> {
        self.info.has_result_type().then(|| Id(self.words[1]))
    }

    #[inline]
    pub fn result_id(self) -> Option<Id> {
        self.info.has_result().then(|| Id(self.words[self.info.result_words()]))
    }

    /// The words after the result type and the result id.
    #[inline]
    pub fn args(self) -> &'m [u32] {
        &self.words[1 + self.info.result_words()..]
    }

    /// Panics if there is no such word; use `args().get(..)` for an optional operand.
    #[inline]
    pub fn arg(self, at: usize) -> u32 {
        self.words[1 + self.info.result_words() + at]
    }

    #[inline]
    pub fn id_arg(self, at: usize) -> Id {
        Id(self.arg(at))
    }

    /// The string that starts at `args()[at]`.
    pub fn string_arg(self, at: usize) -> LiteralString<'m> {
        LiteralString::at_start_of(self.args().get(at..).unwrap_or_default())
    }

    /// Classifies the operands after the result type and the result id.
    #[inline]
    pub fn operands(self) -> Operands<'m> {
        Operands::new(self)
    }

    /// Calls `visit` with the position in `args()` and the value of each id among them.
    #[inline]
    pub fn for_each_id(self, mut visit: impl FnMut(usize, Id)) {
        if let Shape::Plain(count) = self.shape {
            self.args()[..count.into()].iter().enumerate().for_each(|(at, &word)| visit(at, Id(word)));
        } else {
            self.operands().filter(|operand| operand.is_id()).for_each(|id| visit(id.at, id.id()));
        }
    }

    #[inline]
    pub fn is_variable(self) -> bool {
        matches!(self.op(), Op::Variable | Op::UntypedVariableKHR)
    }

    /// Calls `visit` with each label that a terminator branches to, repeats included. A default comes first.
    #[inline]
    pub fn for_each_target(self, mut visit: impl FnMut(Id)) {
        match self.op() {
            Op::Branch => visit(self.id_arg(0)),
            Op::BranchConditional => (1..3).for_each(|at| visit(self.id_arg(at))),
            Op::Switch => self.for_each_id(|at, id| (at != 0).then_some(id).into_iter().for_each(&mut visit)),
            _ => {}
        }
    }

    /// The `OpFunctionParameter`s of an `OpFunction`. Debug information may stand among them.
    #[inline]
    pub fn parameters(self) -> impl Iterator<Item = Inst<'m>> + Clone {
        (self.module.insts_from(InstIndex(self.index.0 + 1)))
            .take_while(|inst| {
                matches!(inst.op(), Op::FunctionParameter | Op::Line | Op::NoLine | Op::ExtInst)
            })
            .filter(|inst| inst.op() == Op::FunctionParameter)
    }

    /// The ids that an `OpEntryPoint` lists.
    pub(crate) fn interface(self) -> &'m [u32] {
        &self.args()[2 + self.string_arg(2).words().len()..]
    }

    /// Whether it holds further operands of the instruction before it.
    pub(crate) fn is_continuation(self) -> bool {
        use Op::*;
        matches!(
            self.op(),
            SourceContinued
                | TypeStructContinuedINTEL
                | ConstantCompositeContinuedINTEL
                | SpecConstantCompositeContinuedINTEL
        )
    }

    pub(crate) fn continuations(self) -> impl Iterator<Item = Inst<'m>> {
        self.module.insts_from(InstIndex(self.index.0 + 1)).take_while(|next| next.is_continuation())
    }

    /// The set and number of an extended instruction. Its own operands start at `args()[2]`.
    #[inline]
    pub fn ext_inst(self) -> Option<(ExtSet, u32)> {
        let set = match (self.shape, self.op()) {
            (Shape::Extended(set), _) => set,
            (_, Op::ExtInst | Op::ExtInstWithForwardRefsKHR) => self.module.ext_set(self.id_arg(0))?,
            _ => return None,
        };
        Some((set, self.arg(1)))
    }
}

impl fmt::Debug for Inst<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {:?}", self.info.name(), &self.words[1..])
    }
}

/// A string as it is packed into words. It displays with anything that is not UTF-8 replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LiteralString<'m>(&'m [u32]);

impl<'m> LiteralString<'m> {
    /// Takes the words up to the first that holds a zero byte, or else all.
    pub fn at_start_of(words: &'m [u32]) -> Self {
        Self(&words[..Self::word_count(words).unwrap_or(words.len())])
    }

    #[inline]
    pub(crate) fn word_count(words: &[u32]) -> Option<usize> {
        let has_zero_byte = |word: &u32| word.wrapping_sub(0x0101_0101) & !word & 0x8080_8080 != 0;
        words.iter().position(has_zero_byte).map(|last| last + 1)
    }

    /// With the terminator and the padding.
    pub fn words(self) -> &'m [u32] {
        self.0
    }

    pub fn bytes(self) -> impl Iterator<Item = u8> + 'm {
        self.0.iter().flat_map(|word| word.to_le_bytes()).take_while(|&byte| byte != 0)
    }
}

impl PartialEq<&str> for LiteralString<'_> {
    fn eq(&self, text: &&str) -> bool {
        self.bytes().eq(text.bytes())
    }
}

impl fmt::Display for LiteralString<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.bytes().collect::<Vec<_>>()))
    }
}
