//! Constants and constant expressions.

use super::names::unescape;
use super::{Failed, Parser, Result};
use crate::ir::{BinaryOp, CastOp, ConstId, ConstKind, FloatPredicate, IntPredicate, Opcode, Type, TypeId};

impl Parser<'_> {
    /// `type constant`
    pub(super) fn typed_constant(&mut self) -> Result<ConstId> {
        let ty = self.ty()?;
        self.constant(ty)
    }

    #[inline]
    pub(super) fn constant(&mut self, ty: TypeId) -> Result<ConstId> {
        match self.next {
            b'0'..=b'9' | b'-' | b'+' => self.number(ty),
            b'@' => self.global_address(ty),
            _ => self.nested(|parser| parser.other_constant(ty)),
        }
    }

    fn other_constant(&mut self, ty: TypeId) -> Result<ConstId> {
        let word = self.word();
        let kind = match (word, &self.module.types[ty]) {
            ("", _) => return self.aggregate(ty),
            ("null", Type::Pointer { .. }) | ("none", Type::Token) => ConstKind::Null,
            ("undef", _) => ConstKind::Undef,
            ("poison", _) => ConstKind::Poison,
            ("true" | "false", Type::Int(1)) => ConstKind::Int((word == "true").into()),
            ("zeroinitializer", _) => {
                self.take(word);
                return Ok(self.module.zero(ty));
            }
            ("c", &Type::Array { element: TypeId::I8, len }) => return self.bytes(ty, len),
            ("splat", &Type::Vector { element, .. }) => {
                self.take(word);
                self.expect(b'(')?;
                let lane = self.member(element)?;
                self.expect(b')')?;
                return Ok(self.module.constants.intern(ty, ConstKind::Splat(lane)));
            }
            (_, Type::Int(_)) if word.starts_with("u0x") || word.starts_with("s0x") => {
                return self.hex_int(ty);
            }
            (_, &Type::Float(kind)) if word.starts_with("f0x") => return self.float(ty, kind),
            _ => return self.expression(Some(ty)),
        };
        self.take(word);
        Ok(self.module.constants.intern(ty, kind))
    }

    /// `'c' string`
    fn bytes(&mut self, ty: TypeId, len: u64) -> Result<ConstId> {
        let start = self.position;
        self.bump();
        if self.next != b'"' {
            return Err(self.expected("a string"));
        }
        let bytes = unescape(self.raw_string_at(self.position)?);
        if bytes.len() as u64 != len {
            return Err(self.wrong_count(ty, start, bytes.len(), len));
        }
        Ok(self.module.constants.intern(ty, ConstKind::Bytes(bytes.into())))
    }

    /// `'[' members ']' | '<' members '>' | '{' members '}' | '<{' members '}>'`
    fn aggregate(&mut self, ty: TypeId) -> Result<ConstId> {
        let start = self.position;
        let (open, close, is_packed) = match self.module.types[ty] {
            Type::Array { .. } => (b'[', b']', false),
            Type::Vector { scalable: false, .. } => (b'<', b'>', false),
            Type::Struct { packed, opaque: false, .. } => (b'{', b'}', packed),
            _ => return Err(self.not_a_value_of(ty)),
        };
        if (is_packed && !self.eat_packed()) || !self.eat(open) {
            return Err(self.not_a_value_of(ty));
        }
        let count = self.module.types.member_count(ty).unwrap_or(0);
        let mut members = Vec::with_capacity(count.min(64) as usize);
        self.list(close, |parser| {
            members.push(match parser.module.types.member(ty, members.len() as u64) {
                Some(member) => parser.member(member)?,
                None => parser.typed_constant()?,
            });
            Ok(())
        })?;
        if is_packed {
            self.expect(b'>')?;
        }
        if members.len() as u64 != count {
            return Err(self.wrong_count(ty, start, members.len(), count));
        }
        Ok(self.module.constants.intern(ty, ConstKind::Aggregate(members.into())))
    }

    #[cold]
    fn wrong_count(&mut self, ty: TypeId, start: usize, found: usize, count: u64) -> Failed {
        let message = format!("`{}` has {count} members, but this constant has {found}", self.show_type(ty));
        self.error(self.span_from(start), message)
    }

    /// `type constant`, where the type is known.
    fn member(&mut self, ty: TypeId) -> Result<ConstId> {
        self.expect_type(ty)?;
        self.constant(ty)
    }

    pub(super) fn expect_type(&mut self, expected: TypeId) -> Result {
        let start = self.position;
        let found = self.ty()?;
        if found == expected {
            return Ok(());
        }
        let message = format!("expected `{}`, found `{}`", self.show_type(expected), self.show_type(found));
        Err(self.error(self.span_from(start), message))
    }

    /// A constant made from others. Only what an alias points to comes without its type.
    pub(super) fn expression(&mut self, ty: Option<TypeId>) -> Result<ConstId> {
        let start = self.position;
        let (ty, kind) = match (self.word(), ty.filter(|&ty| self.module.types.is_pointer(ty))) {
            (word @ "blockaddress", Some(ty)) => (ty, self.block_address(word, ty)?),
            (word @ ("dso_local_equivalent" | "no_cfi" | "ptrauth"), Some(ty)) => {
                (ty, self.wrapper(word, ty)?)
            }
            _ => self.operation(ty)?,
        };
        if let ConstKind::Expression { op: Opcode::Cast(CastOp::Bitcast), operands, .. } = &kind
            && self.module.constants[operands[0]].ty == ty
        {
            return Ok(operands[0]);
        }
        let (constant, span) = (self.module.constants.intern(ty, kind), self.span_from(start));
        self.module.constant_spans.entry(constant).or_insert(span);
        Ok(constant)
    }

    /// `'blockaddress' '(' function ',' block ')'`
    fn block_address(&mut self, word: &str, ty: TypeId) -> Result<ConstKind> {
        self.take(word);
        self.expect(b'(')?;
        let (function, _) = self.global_use(ty)?;
        self.expect(b',')?;
        let block = self.local_name()?;
        self.expect(b')')?;
        Ok(ConstKind::BlockAddress { function, block })
    }

    /// `('dso_local_equivalent' | 'no_cfi') global | 'ptrauth' '(' constants ')'`
    fn wrapper(&mut self, word: &str, ty: TypeId) -> Result<ConstKind> {
        self.take(word);
        let mut operands = Vec::new();
        if word == "ptrauth" {
            self.expect(b'(')?;
            self.list(b')', |parser| parser.typed_constant().map(|operand| operands.push(operand)))?;
        } else {
            operands.push(self.global_address(ty)?);
        }
        Ok(ConstKind::Wrapper { keyword: self.module.names.intern(word), operands: operands.into() })
    }

    /// `opcode flags predicate? '(' operands ')'`, the operations that LLVM has dropped since 14 included.
    fn operation(&mut self, expected: Option<TypeId>) -> Result<(TypeId, ConstKind)> {
        let start = self.position;
        let Some(mut op) = self.eat_keyword(expression_opcode) else {
            return Err(self.not_a_value_of(expected.unwrap_or(TypeId::PTR)));
        };
        let flags = self.flags();
        match &mut op {
            Opcode::ICmp(predicate) => {
                *predicate = self.keyword("a predicate", IntPredicate::from_keyword)?
            }
            Opcode::FCmp(predicate) => {
                *predicate = self.keyword("a predicate", FloatPredicate::from_keyword)?
            }
            Opcode::GetElementPtr { .. } if self.eat_word("inrange") => _ = self.parenthesized_text()?,
            _ => {}
        }
        self.check_flags(op, flags, start)?;
        self.expect(b'(')?;
        if let Opcode::GetElementPtr { source } = &mut op {
            *source = self.ty()?;
            self.expect(b',')?;
        }
        let mut operands = vec![self.typed_constant()?];
        let mut ty = expected.unwrap_or(self.module.constants[operands[0]].ty);
        if let Opcode::Cast(_) = op {
            self.expect_word("to")?;
            match expected {
                Some(expected) => self.expect_type(expected)?,
                None => ty = self.ty()?,
            }
        }
        while self.eat(b',') {
            self.eat_word("inrange");
            let is_index =
                matches!(op, Opcode::ExtractValue | Opcode::InsertValue) && self.next.is_ascii_digit();
            operands.push(if is_index { self.number(TypeId::I32)? } else { self.typed_constant()? });
        }
        self.expect(b')')?;
        Ok((ty, ConstKind::Expression { op, flags, operands: operands.into() }))
    }
}

/// Predicates and the source type are filled in as they are read.
fn expression_opcode(word: &str) -> Option<Opcode> {
    Some(match word {
        "getelementptr" => Opcode::GetElementPtr { source: TypeId::I8 },
        "icmp" => Opcode::ICmp(IntPredicate::Eq),
        "fcmp" => Opcode::FCmp(FloatPredicate::Oeq),
        "select" => Opcode::Select,
        "fneg" => Opcode::FNeg,
        "extractelement" => Opcode::ExtractElement,
        "insertelement" => Opcode::InsertElement,
        "shufflevector" => Opcode::ShuffleVector,
        "extractvalue" => Opcode::ExtractValue,
        "insertvalue" => Opcode::InsertValue,
        _ => CastOp::from_keyword(word)
            .map(Opcode::Cast)
            .or(BinaryOp::from_keyword(word).map(Opcode::Binary))?,
    })
}
