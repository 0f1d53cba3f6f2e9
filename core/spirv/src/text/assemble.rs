//! Turns assembly into the words that `spirv-as` gives. After an error it resumes at the next
//! instruction.

use rustc_hash::{FxHashMap, FxHashSet};
use spvlab_diagnostics::{Diagnostic, Origin, Span};

use super::ids::Ids;
use super::lexer::{Lexer, Token, string_length};
use super::number;
use crate::grammar::{self, Category, Instruction, Item, OperandInfo, OperandKind};
use crate::nearest::nearest;
use crate::operands::Expected;
use crate::{Id, MAX_INSTRUCTION_WORDS, Module, NumberType, Version, encode_string};

/// Assembling stops after this many errors.
const MAX_ERRORS: usize = 100;
/// A message quotes at most this many characters of the source.
const MAX_QUOTED: usize = 60;

#[derive(Clone, Copy, Debug, Default)]
pub struct AssembleOptions {
    /// `%12` gets the id 12.
    pub preserve_numeric_ids: bool,
    /// Overrides a `; Version:` header. Without either, the version is the latest.
    pub version: Option<Version>,
}

/// Gives the instructions that could be assembled, each with its text as its origin, and the errors.
pub fn assemble(source: &str, options: AssembleOptions) -> (Module, Vec<Diagnostic>) {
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

enum Failure {
    Error(Box<Diagnostic>),
    /// Follows from an earlier error, so it is not worth a message.
    Consequence,
}

fn error<T>(span: Span, message: impl Into<String>) -> Result<T, Failure> {
    Err(Failure::Error(Box::new(Diagnostic::error(span, message))))
}

fn quoted(text: &str) -> String {
    let shown: String = text.lines().next().unwrap_or_default().chars().take(MAX_QUOTED).collect();
    format!("`{shown}{}`", if shown.len() < text.len() { "…" } else { "" })
}

fn expected<T>(what: &str, token: Token<'_>) -> Result<T, Failure> {
    let found = if token.text.is_empty() { "the end of the text".to_owned() } else { quoted(token.text) };
    error(token.span(), format!("expected {what}, found {found}"))
}

fn unknown<T>(what: &str, token: Token<'_>, known: &mut dyn Iterator<Item = &str>) -> Result<T, Failure> {
    let hint = nearest(token.text, known).map(|name| format!("; did you mean `{name}`?"));
    error(token.span(), format!("unknown {what} {}{}", quoted(token.text), hint.unwrap_or_default()))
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
        self.module.words.truncate(self.module.pending_offset());
        let is_misspelt_opcode =
            |lexer: &Lexer<'_>| lexer.current.text.starts_with("op") && lexer.is_on_new_line();
        while !self.lexer.is_between_instructions() && !is_misspelt_opcode(&self.lexer) {
            self.lexer.take();
        }
    }

    /// instruction := [id "="] opcode operand*
    fn instruction(&mut self, start: usize, result: Option<Token<'s>>) -> Result<(), Failure> {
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
        let admitted = if follows_grammar {
            self.module.admit(info, first_word..first_word + length)
        } else {
            self.module.admit_pending()
        };
        admitted.or_else(|problem| error(span, problem))?;
        self.module.origins.push(Origin::written(span));
        Ok(())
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

    /// Returns whether the words are known to follow the grammar.
    fn operands(&mut self, info: &Instruction, start: usize) -> Result<bool, Failure> {
        let mut places = Expected::new(info);
        while !self.lexer.is_between_instructions() {
            let Some(place) = places.take() else { return self.surplus(info).map(|()| true) };
            let token = self.lexer.take();
            if token.text.starts_with('!') {
                return self.raw_operands(token).map(|()| false);
            }
            self.operand(token, place, info, &mut places)?;
        }
        match places.required() {
            None => Ok(true),
            Some(missing) => error(
                Span::new(start, self.lexer.previous_end),
                format!("{} lacks its operand `{}`", info.name(), missing.name()),
            ),
        }
    }

    /// A further word on the same line is one operand too many. On a later line it is a misspelt
    /// start of the next instruction.
    fn surplus(&self, info: &Instruction) -> Result<(), Failure> {
        if self.lexer.is_on_new_line() {
            return Ok(());
        }
        error(self.lexer.current.span(), format!("{} takes no more operands", info.name()))
    }

    /// After a word given as `!123`, each operand is told by its own form, not by the grammar.
    fn raw_operands(&mut self, mut token: Token<'s>) -> Result<(), Failure> {
        loop {
            match token.text.as_bytes()[0] {
                b'%' => drop(self.push_id(token)?),
                b'"' => self.string(token)?,
                b'!' => {
                    self.number(Token { text: &token.text[1..], start: token.start + 1 }, number::WORD)?
                }
                _ => self.number(token, number::WORD)?,
            }
            if self.lexer.is_between_instructions() {
                return Ok(());
            }
            token = self.lexer.take();
        }
    }

    #[inline]
    fn operand(
        &mut self,
        token: Token<'s>,
        place: &OperandInfo,
        info: &Instruction,
        places: &mut Expected,
    ) -> Result<(), Failure> {
        let value = match place.kind {
            kind if kind.category() == Category::Id => return self.push_id(token).map(drop),
            OperandKind::LiteralString => return self.string(token),
            OperandKind::LiteralInteger => return self.number(token, number::WORD),
            OperandKind::LiteralFloat => return self.number(token, number::FLOAT),
            OperandKind::LiteralContextDependentNumber => {
                return self.number(token, self.literal_type(token, info)?);
            }
            OperandKind::LiteralExtInstInteger => return self.ext_inst(token, places),
            OperandKind::LiteralSpecConstantOpInteger => spec_constant_operation(token)?,
            kind => self.enum_value(kind, token)?,
        };
        places.follow(place.kind, value);
        self.module.words.push(value);
        Ok(())
    }

    fn enum_value(&mut self, kind: OperandKind, token: Token<'s>) -> Result<u32, Failure> {
        if let Some(&value) = self.enumerants.get(&(kind, token.text)) {
            return Ok(value);
        }
        let value =
            if kind.category() == Category::BitEnum { mask(kind, token)? } else { enumerant(kind, token)? };
        self.enumerants.insert((kind, token.text), value);
        Ok(value)
    }

    #[inline(always)]
    fn id(&mut self, token: Token<'s>) -> Result<Id, Failure> {
        let Some(name) = token.text.strip_prefix('%') else { return expected("an id", token) };
        self.ids.get(name).or_else(|problem| error(token.span(), problem))
    }

    #[inline(always)]
    fn push_id(&mut self, token: Token<'s>) -> Result<Id, Failure> {
        let id = self.id(token)?;
        self.module.words.push(id.0);
        Ok(id)
    }

    fn string(&mut self, token: Token<'_>) -> Result<(), Failure> {
        if !token.text.starts_with('"') {
            return expected("a string in double quotes", token);
        }
        if string_length(token.text.as_bytes()).is_none() {
            return error(Span::new(token.start, token.start + 1), "this string has no closing quote");
        }
        let inner = &token.text.as_bytes()[1..token.text.len() - 1];
        if inner.contains(&0) {
            return error(token.span(), "a string cannot hold a zero byte");
        }
        if !inner.contains(&b'\\') {
            encode_string(inner, &mut self.module.words);
            return Ok(());
        }
        let mut is_escape = false;
        let unescaped = inner.iter().copied().filter(|&byte| {
            is_escape = byte == b'\\' && !is_escape;
            !is_escape
        });
        encode_string(&unescaped.collect::<Vec<_>>(), &mut self.module.words);
        Ok(())
    }

    fn number(&mut self, token: Token<'_>, ty: NumberType) -> Result<(), Failure> {
        if number::parse(token.text, ty, &mut self.module.words).is_some() {
            return Ok(());
        }
        let kind = match ty {
            NumberType::Int { signed: true, .. } => "a signed integer",
            NumberType::Int { .. } => "an unsigned integer",
            NumberType::Float { .. } => "a floating-point number",
        };
        expected(&format!("{kind} of {} bits", ty.width()), token)
    }

    /// The first operand of the instruction being assembled is a constant's type or a switch's selector.
    fn literal_type(&self, token: Token<'_>, info: &Instruction) -> Result<NumberType, Failure> {
        let first = Id(self.module.words[self.module.pending_offset() + 1]);
        match info.has_result_type() {
            true => self.depend_on(
                first,
                self.module.number_type(first),
                token,
                "an integer or floating-point type",
            ),
            false => self.depend_on(first, self.module.selector_type(first), token, "an integer"),
        }
    }

    /// Unwraps what reading `token` needs to know about `id`.
    fn depend_on<T>(&self, id: Id, known: Option<T>, token: Token<'_>, what: &str) -> Result<T, Failure> {
        let ty = self.module.type_of(id);
        match known {
            Some(known) => Ok(known),
            None if [Some(id), ty].into_iter().flatten().any(|id| self.broken.contains(&id)) => {
                Err(Failure::Consequence)
            }
            None => error(
                token.span(),
                format!("`%{}` must be {what} that is defined earlier", self.ids.names.of(id)),
            ),
        }
    }

    fn ext_inst(&mut self, token: Token<'_>, places: &mut Expected) -> Result<(), Failure> {
        let import = Id(self.module.words[self.module.words.len() - 1]);
        let set = self.depend_on(import, self.module.ext_set(import), token, "an OpExtInstImport")?;
        let numbered = || token.text.parse().ok().filter(|_| set.is_non_semantic());
        let Some(number) = set.instruction_named(token.text).map(|item| item.value).or_else(numbered) else {
            return unknown("extended instruction", token, &mut set.instructions().iter().map(Item::name));
        };
        places.follow_ext_inst(set, number);
        self.module.words.push(number);
        Ok(())
    }
}

fn enumerant(kind: OperandKind, token: Token<'_>) -> Result<u32, Failure> {
    match kind.enumerant_named(token.text) {
        Some(item) => Ok(item.value),
        None => unknown(kind.name(), token, &mut kind.enumerants().iter().map(Item::name)),
    }
}

/// mask := name ("|" name)*
fn mask(kind: OperandKind, token: Token<'_>) -> Result<u32, Failure> {
    let (mut value, mut start) = (0, token.start);
    for text in token.text.split('|') {
        value |= enumerant(kind, Token { text, start })?;
        start += text.len() + 1;
    }
    Ok(value)
}

fn spec_constant_operation(token: Token<'_>) -> Result<u32, Failure> {
    let allowed = |info: &&Instruction| crate::operands::is_spec_constant_operation(info);
    if let Some(info) = grammar::instruction_named(&format!("Op{}", token.text)).filter(allowed) {
        return Ok(info.opcode.into());
    }
    let mut known = grammar::instructions().iter().filter(allowed).map(|info| &info.name()["Op".len()..]);
    unknown("OpSpecConstantOp operation", token, &mut known)
}
