//! Turns the operands of one instruction into words, each as its place in the grammar asks.

use spvlab_diagnostics::Span;

use super::Assembler;
use super::failure::{Failure, error, expected, unknown};
use crate::grammar::{self, Category, Instruction, Item, OperandInfo, OperandKind};
use crate::operands::Expected;
use crate::text::lexer::{Token, string_length};
use crate::text::number;
use crate::{Id, NumberType, encode_string};

impl<'s> Assembler<'s> {
    /// Returns whether the words are known to follow the grammar.
    pub(super) fn operands(&mut self, info: &Instruction, start: usize) -> Result<bool, Failure> {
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
    pub(super) fn raw_operands(&mut self, mut token: Token<'s>) -> Result<(), Failure> {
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
    pub(super) fn id(&mut self, token: Token<'s>) -> Result<Id, Failure> {
        let Some(name) = token.text.strip_prefix('%') else { return expected("an id", token) };
        self.ids.get(name).or_else(|problem| error(token.span(), problem))
    }

    #[inline(always)]
    pub(super) fn push_id(&mut self, token: Token<'s>) -> Result<Id, Failure> {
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
        let first = Id(self.module.words[self.module.pending_offset + 1]);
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
