//! Builds a module's index. Words are appended first, and then admitted one instruction at a time
//! if they follow the grammar.

use std::mem;
use std::ops::Range;

use super::{HEADER_WORDS, MAX_ID_BOUND, Module};
use crate::grammar::{self, ExtSet, Instruction, OperandKind};
use crate::operands::Mismatch;
use crate::spv::{self, Op};
use crate::{Id, Inst, InstIndex, LiteralString, Stream, Version};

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
        self.admit_pending_with(|_, _| {})
    }

    /// Shows `visit` each instruction that it admits, with its `plain_ids` or `plain_extended_ids`.
    #[inline]
    pub(crate) fn admit_pending_with(
        &mut self,
        mut visit: impl FnMut(Inst<'_>, Option<&[u32]>),
    ) -> Result<(), String> {
        let mut start = self.pending_offset();
        while start < self.words.len() {
            let inst = self.framed(start)?;
            let plain_ids = inst.plain_ids().or_else(|| inst.plain_extended_ids());
            let plain_ids = plain_ids.filter(|ids| ids.iter().all(|&id| id != 0));
            if plain_ids.is_none() || inst.result_type() == Some(Id(0)) {
                inst.operands().check().map_err(|mismatch| describe(inst.info, mismatch))?;
            }
            let (info, index, end) = (inst.info, inst.index, start + inst.words.len());
            let first_id = start + 1 + info.result_words() + if info.op == Op::ExtInst { 2 } else { 0 };
            let id_count = plain_ids.map(<[u32]>::len);
            self.admit(info, start..end)?;
            let inst = Inst { module: self, words: &self.words[start..end], info, index };
            visit(inst, id_count.map(|count| &self.words[first_id..first_id + count]));
            start = end;
        }
        Ok(())
    }

    /// Admits the first pending instruction, which follows the grammar and lies at `words`.
    #[inline(always)]
    pub(crate) fn admit(&mut self, info: &Instruction, words: Range<usize>) -> Result<(), String> {
        if info.has_result() {
            let at = words.start + info.result_words();
            let id = Id(self.words[at]);
            if info.op == Op::ExtInstImport {
                self.import(id, at + 1..words.end)?;
            }
            if id.0 == 0 || id.index() >= self.definitions.len() {
                self.make_room_for(id)?;
            }
            if self.definitions[id.index()] == 0 {
                self.definitions[id.index()] = self.offsets.len() as u32;
            }
        }
        self.offsets.push(words.end as u32);
        Ok(())
    }

    /// The instruction at `start`, if it has a known opcode and room for its results.
    #[inline(always)]
    fn framed(&self, start: usize) -> Result<Inst<'_>, String> {
        let (opcode, length) = (self.words[start] as u16, (self.words[start] >> 16) as usize);
        match (grammar::instruction(opcode), self.words.get(start..start + length)) {
            (Some(info), Some(words)) if length > info.result_words() => {
                Ok(Inst { module: self, words, info, index: InstIndex(self.len() as u32) })
            }
            (_, words) => Err(describe_framing(opcode, length, words.is_some())),
        }
    }

    #[cold]
    fn import(&mut self, id: Id, name: Range<usize>) -> Result<(), String> {
        let name = LiteralString::at_start_of(&self.words[name]).to_string();
        let set = ExtSet::named(&name).ok_or_else(|| format!("unknown extended instruction set {name:?}"))?;
        self.ext_sets.entry(id).or_insert(set);
        Ok(())
    }

    fn make_room_for(&mut self, id: Id) -> Result<(), String> {
        if !(1..MAX_ID_BOUND).contains(&id.0) {
            return Err(format!("the result id {} is not between 1 and {}", id.0, MAX_ID_BOUND - 1));
        }
        self.definitions.resize(id.index() + 1, 0);
        Ok(())
    }

    /// Puts `opening` in place of the first `replaced` instructions. It must repeat those that
    /// define ids, `shift` places further on, and define no others.
    pub(crate) fn replace_opening(&mut self, replaced: usize, shift: usize, opening: &Stream) {
        let old_end = self.offsets[replaced] as usize;
        let growth = (HEADER_WORDS + opening.words().len() - old_end) as u32;
        self.words.splice(HEADER_WORDS..old_end, opening.words().iter().copied());
        self.origins.splice(..replaced, opening.origins().iter().copied());
        self.offsets.iter_mut().for_each(|offset| *offset += growth);
        let advance =
            |next: &mut u32, (words, _): (&[u32], _)| Some(mem::replace(next, *next + words.len() as u32));
        self.offsets
            .splice(..replaced, opening.iter().scan(HEADER_WORDS as u32, advance).collect::<Vec<_>>());
        let (replaced, shift, added) = (replaced as u32, shift as u32, (opening.len() - replaced) as u32);
        for definition in &mut self.definitions {
            *definition += if *definition > replaced { added } else { shift * u32::from(*definition != 0) };
        }
    }
}

#[cold]
fn describe_framing(opcode: u16, length: usize, fits: bool) -> String {
    match grammar::instruction(opcode).map(Instruction::name) {
        None => format!("unknown opcode {opcode}"),
        Some(name) if fits => format!("{name} cannot have a word count of {length}"),
        Some(name) => format!("the module ends inside an {name} of {length} words"),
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
