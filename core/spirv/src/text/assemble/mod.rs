//! Turns assembly into the words that `spirv-as` gives. After an error it resumes at the next
//! instruction.

mod failure;
mod operands;

use rustc_hash::{FxHashMap, FxHashSet};
use spvlab_diagnostics::{Diagnostic, Origin, Span};

use self::failure::{Failure, error, expected, quoted, unknown};
use super::ids::Ids;
use super::lexer::{Lexer, Token};
use crate::grammar::{self, Instruction, OperandKind};
use crate::{Id, MAX_INSTRUCTION_WORDS, Module, Version};

/// Assembling stops after this many errors.
const MAX_ERRORS: usize = 100;

#[derive(Clone, Copy, Debug, Default)]
pub struct AssembleOptions {
    /// `%12` gets the id 12.
    pub preserve_numeric_ids: bool,
    /// Overrides a `; Version:` header. Without either, the version is the latest.
    pub version: Option<Version>,
}

/// Gives the instructions that could be assembled, each with its text as its origin, and the errors.
pub fn assemble(source: &str, options: AssembleOptions) -> (Module, Vec<Diagnostic>) {
    run(source, options, true)
}

/// The same in less memory, for a module that will only be written out: it has origins only after errors.
pub fn assemble_for_output(source: &str, options: AssembleOptions) -> (Module, Vec<Diagnostic>) {
    let assembled = Some(run(source, options, false)).filter(|(_, errors)| errors.is_empty());
    assembled.unwrap_or_else(|| assemble(source, options))
}

fn run(source: &str, options: AssembleOptions, keeps_origins: bool) -> (Module, Vec<Diagnostic>) {
    let mut errors = Vec::new();
    let source = if u32::try_from(source.len()).is_ok() {
        source
    } else {
        errors.push(Diagnostic::error(Span::default(), "the text is longer than 4 GiB"));
        ""
    };
    let version = options.version.or_else(|| header_version(source, &mut errors)).unwrap_or(Version::LATEST);
    let mut words = Vec::with_capacity(source.len() / 10);
    words.extend(Module::header(version, 1));
    let mut assembler = Assembler {
        lexer: Lexer::new(source),
        ids: Ids::new(source, options.preserve_numeric_ids),
        module: Module::with_pending(words),
        opcodes: FxHashMap::default(),
        enumerants: FxHashMap::default(),
        broken: FxHashSet::default(),
        keeps_origins,
    };
    while !assembler.lexer.is_at_end() && errors.len() < MAX_ERRORS {
        assembler.instruction_or_recover(&mut errors);
    }
    let Assembler { mut module, ids, .. } = assembler;
    module.words[3] = ids.bound;
    module.written_names = Some(ids.names);
    (module, errors)
}

/// Where the number of `; Version: 1.4` starts, among the comments that the source opens with.
pub fn version_header(source: &str) -> Option<usize> {
    let opening = &source[..Lexer::new(source).current.start];
    let mut labels = opening.match_indices("Version:");
    labels.find(|&(at, _)| opening[..at].trim_end().ends_with(';')).map(|(at, label)| at + label.len())
}

fn header_version(source: &str, errors: &mut Vec<Diagnostic>) -> Option<Version> {
    let start = version_header(source)?;
    let line = source[start..].lines().next()?;
    let version = Version::parse(line.trim());
    if version.is_none() {
        let message = format!("expected a version from 1.0 to {}", Version::LATEST);
        errors.push(Diagnostic::error(Span::new(start, start + line.len()), message));
    }
    version
}

struct Assembler<'s> {
    lexer: Lexer<'s>,
    ids: Ids,
    /// A module repeats a few names, and hashing finds them sooner than the grammar's search does.
    opcodes: FxHashMap<&'s str, &'static Instruction>,
    enumerants: FxHashMap<(OperandKind, &'s str), u32>,
    module: Module,
    /// The results of instructions that had errors.
    broken: FxHashSet<Id>,
    keeps_origins: bool,
}

impl<'s> Assembler<'s> {
    fn instruction_or_recover(&mut self, errors: &mut Vec<Diagnostic>) {
        let start = self.lexer.current.start;
        let result = if self.lexer.is_at_result() { Some(self.lexer.take()) } else { None };
        let Err(failure) = self.instruction(start, result) else { return };
        if let Failure::Error(error) = failure {
            errors.push(*error);
        }
        if let Some(Ok(id)) = result.map(|token| self.id(token)) {
            self.broken.insert(id);
        }
        self.module.words.truncate(self.module.pending_offset);
        let is_misspelt_opcode =
            |lexer: &Lexer<'_>| lexer.current.text.starts_with("op") && lexer.is_on_new_line();
        while !self.lexer.is_between_instructions() && !is_misspelt_opcode(&self.lexer) {
            self.lexer.take();
        }
    }

    /// instruction := [id "="] opcode operand*
    fn instruction(&mut self, start: usize, result: Option<Token<'s>>) -> Result<(), Failure> {
        if result.is_none() && self.lexer.current.text.starts_with('!') {
            return self.raw_instruction(start);
        }
        let (info, opcode) = self.opcode()?;
        let first_word = self.module.words.len();
        self.module.words.push(0);
        match result {
            None if info.has_result() => {
                return error(opcode.span(), format!("{0} needs a result, as in `%name = {0}`", info.name()));
            }
            Some(result) if !info.has_result() => {
                return error(result.span(), format!("{} has no result", info.name()));
            }
            _ => {}
        }
        if info.has_result_type() {
            if self.lexer.is_between_instructions() {
                return error(opcode.span(), format!("{} lacks its result type", info.name()));
            }
            let ty = self.lexer.take();
            self.push_id(ty)?;
        }
        if let Some(result) = result {
            let id = self.push_id(result)?;
            self.refuse_redefinition(id, result)?;
        }
        let follows_grammar = self.operands(info, start)?;
        let (span, length) =
            (Span::new(start, self.lexer.previous_end), self.module.words.len() - first_word);
        if length > MAX_INSTRUCTION_WORDS {
            return error(
                opcode.span(),
                format!("this has {length} words, but SPIR-V allows {MAX_INSTRUCTION_WORDS}"),
            );
        }
        self.module.words[first_word] = (length as u32) << 16 | u32::from(info.opcode);
        self.module.admit(follows_grammar, &|_| false).or_else(|problem| error(span, problem))?;
        self.note_origin(span);
        Ok(())
    }

    /// raw-instruction := "!" first-word operand*
    #[cold]
    fn raw_instruction(&mut self, start: usize) -> Result<(), Failure> {
        let first_word = self.lexer.take();
        self.raw_operands(first_word)?;
        let (span, admitted) = (Span::new(start, self.lexer.previous_end), self.module.admit_pending());
        self.note_origin(span);
        admitted.or_else(|problem| error(span, problem))
    }

    /// For the instructions that were just admitted.
    fn note_origin(&mut self, span: Span) {
        if self.keeps_origins {
            self.module.origins.resize(self.module.len(), Origin::written(span));
        }
    }

    fn opcode(&mut self) -> Result<(&'static Instruction, Token<'s>), Failure> {
        if self.lexer.is_at_result() {
            return expected("an opcode", self.lexer.current);
        }
        let token = self.lexer.take();
        if let Some(&info) = self.opcodes.get(token.text) {
            return Ok((info, token));
        }
        match grammar::instruction_named(token.text) {
            Some(info) => Ok((self.opcodes.entry(token.text).or_insert(info), token)),
            None if token.text.starts_with(char::is_alphabetic) => {
                unknown("opcode", token, &mut grammar::instructions().iter().map(Instruction::name))
            }
            None => expected("an opcode or `%name =`", token),
        }
    }

    /// `spirv-as` lets the validator find an id that is defined twice, unless later operands hang on it.
    fn refuse_redefinition(&self, id: Id, token: Token<'_>) -> Result<(), Failure> {
        let Some(first) = self.module.def(id).filter(|first| first.result_type().is_none()) else {
            return Ok(());
        };
        if first.info().class != grammar::Class::TypeDeclaration && self.module.ext_set(id).is_none() {
            return Ok(());
        }
        let error = Diagnostic::error(token.span(), format!("{} is defined twice", quoted(token.text)));
        Err(Failure::Error(Box::new(error.with_label(first.origin().span, "first defined here"))))
    }
}
