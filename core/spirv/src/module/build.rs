//! Builds a module's index. Words are appended first, and then admitted one instruction at a time
//! if they follow the grammar.

use spvlab_diagnostics::Origin;

use super::{Entry, HEADER_WORDS, MAX_ID_BOUND, Module, Shape};
use crate::grammar::{self, ExtSet, Instruction, OperandKind};
use crate::operands::Mismatch;
use crate::spv::{self, Op};
use crate::stream::SPARE;
use crate::{Id, Inst, InstIndex, Stream, Version};

impl Module {
    /// `words` starts with a header. What follows it is pending.
    pub(crate) fn with_pending(words: Vec<u32>) -> Self {
        Self::with_origins(words, Vec::new())
    }

    /// The same, with an origin for each pending instruction, or none at all.
    pub(crate) fn with_origins(words: Vec<u32>, origins: Vec<Origin>) -> Self {
        let entries =
            Vec::with_capacity(if origins.is_empty() { words.capacity() / 4 } else { origins.len() + SPARE });
        let definitions = vec![0; words[3].min(MAX_ID_BOUND).min(words.capacity() as u32) as usize];
        let (ext_sets, reasons, written_names) = Default::default();
        Self {
            words,
            entries,
            pending_offset: HEADER_WORDS,
            definitions,
            ext_sets,
            origins,
            reasons,
            written_names,
        }
    }

    pub(crate) fn header(version: Version, bound: u32) -> [u32; HEADER_WORDS] {
        [spv::MAGIC_NUMBER, version.word(), 0, bound, 0]
    }

    /// Admits pending instructions up to the first that breaks the grammar, and says how it does.
    pub(crate) fn admit_pending(&mut self) -> Result<(), String> {
        self.admit_until(|_| false).map(drop)
    }

    /// The same, but stops after the first that is `wanted`.
    #[inline(never)]
    pub(crate) fn admit_until(
        &mut self,
        wanted: impl Fn(Inst<'_>) -> bool,
    ) -> Result<Option<InstIndex>, String> {
        while self.pending_offset < self.words.len() {
            if self.admit(false, &wanted)? {
                return Ok(Some(InstIndex(self.len() as u32 - 1)));
            }
        }
        Ok(None)
    }

    /// Admits the first pending instruction, whose operands need no check if they are `trusted`, and says
    /// whether it is `wanted`.
    #[inline(always)]
    pub(crate) fn admit(
        &mut self,
        trusted: bool,
        wanted: &impl Fn(Inst<'_>) -> bool,
    ) -> Result<bool, String> {
        let start = self.pending_offset;
        let (opcode, length) = (self.words[start] as u16, (self.words[start] >> 16) as usize);
        let (Some((row, info)), Some(words @ [_, operands @ ..])) =
            (grammar::row(opcode), self.words[start..].get(..length))
        else {
            return Err(self.describe_framing());
        };
        let Some((results, args)) = operands.split_at_checked(info.result_words()) else {
            return Err(self.describe_framing());
        };
        let (shape, result) = (self.shape(info, results, args), results.last().copied().map(Id));
        let entry = Entry { offset: start as u32, row, shape };
        let is_wanted =
            wanted(Inst { module: self, words, info, index: InstIndex(self.len() as u32), shape });
        if shape == Shape::Mixed {
            self.admit_operands(entry, trusted)?;
        }
        if let Some(id) = result {
            if id.0 == 0 || id.index() >= self.definitions.len() {
                self.make_room_for(id)?;
            }
            if self.definitions[id.index()] == 0 {
                self.definitions[id.index()] = self.entries.len() as u32 + 1;
            }
        }
        self.entries.push(entry);
        self.pending_offset = start + length;
        Ok(is_wanted)
    }

    #[inline(never)]
    fn admit_operands(&mut self, entry: Entry, trusted: bool) -> Result<(), String> {
        let inst = self.view(entry, InstIndex(self.len() as u32));
        if !trusted {
            inst.operands().check().map_err(|mismatch| describe(inst.info, mismatch))?;
        }
        if let (Op::ExtInstImport, Some(id)) = (inst.op(), inst.result_id()) {
            let name = inst.string_arg(0).to_string();
            let set =
                ExtSet::named(&name).ok_or_else(|| format!("unknown extended instruction set {name:?}"))?;
            self.ext_sets.entry(id).or_insert(set);
        }
        Ok(())
    }

    #[cold]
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
        let old_end = self.word_offset(InstIndex(replaced as u32));
        let growth = HEADER_WORDS + opening.words().len() - old_end;
        self.words.splice(HEADER_WORDS..old_end, opening.words().iter().copied());
        self.origins.splice(..replaced, opening.origins().iter().copied());
        self.pending_offset += growth;
        self.entries.iter_mut().for_each(|entry| entry.offset += growth as u32);
        let mut end = HEADER_WORDS;
        let entries = opening.iter().map(|(words, _)| {
            let (row, _) = grammar::row(words[0] as u16).expect("the opening has known opcodes");
            end += words.len();
            Entry { offset: (end - words.len()) as u32, row, shape: Shape::Mixed }
        });
        self.entries.splice(..replaced, entries.collect::<Vec<_>>());
        let (replaced, shift, added) = (replaced as u32, shift as u32, (opening.len() - replaced) as u32);
        for definition in &mut self.definitions {
            *definition += if *definition > replaced { added } else { shift * u32::from(*definition != 0) };
        }
    }

    /// Why the first pending word starts no instruction.
    #[cold]
    fn describe_framing(&self) -> String {
        let pending = &self.words[self.pending_offset..];
        let (opcode, length) = (pending[0] as u16, (pending[0] >> 16) as usize);
        match grammar::instruction(opcode).map(Instruction::name) {
            None => format!("unknown opcode {opcode}"),
            Some(name) if length <= pending.len() => format!("{name} cannot have a word count of {length}"),
            Some(name) => format!("the module ends inside an {name} of {length} words"),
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
