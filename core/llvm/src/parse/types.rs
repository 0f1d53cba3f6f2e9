//! Types.

use smallvec::SmallVec;
use spvlab_diagnostics::Span;

use super::memo::{Memo, Window};
use super::{Failed, Parser, Result};
use crate::ir::{EntityRef, FloatKind, TargetLayout, Type, TypeId};
use crate::limits::MAX_INT_BITS;

const TYPE_WORDS: &[&str] = &["ptr", "void", "label", "metadata", "token", "target", "x86_amx", "x86_mmx"];

const REMEMBERED_TARGETS: usize = 8;

pub struct State {
    /// Vectors and arrays, whose closing bracket says where they end.
    bracketed: Memo<TypeId, 64>,
    /// The first few target types, which are too long for `bracketed`, and where each was written.
    targets: SmallVec<[(Span, TypeId); REMEMBERED_TARGETS]>,
    /// What the last typed pointer pointed to, and where its text ended.
    last_pointee: Option<(TypeId, usize)>,
}

impl State {
    pub fn new() -> Self {
        Self { bracketed: Memo::new(), targets: SmallVec::new(), last_pointee: None }
    }
}

impl Parser<'_> {
    /// The type of a value: not `void`, `label`, `metadata` or a function type.
    pub(super) fn ty(&mut self) -> Result<TypeId> {
        let start = self.position;
        let ty = self.base_type()?;
        if ty.index() > TypeId::METADATA.index() && !self.at_type_suffix() {
            return Ok(ty);
        }
        self.value_type_after(ty, start)
    }

    #[cold]
    fn value_type_after(&mut self, base: TypeId, start: usize) -> Result<TypeId> {
        let ty = self.type_suffixes(base)?;
        self.require_value_type(ty, start)
    }

    pub(super) fn require_value_type(&mut self, ty: TypeId, start: usize) -> Result<TypeId> {
        match self.module.types[ty] {
            Type::Void | Type::Label | Type::Metadata | Type::Function { .. } => {
                Err(self.misplaced_type(ty, start, "a value"))
            }
            _ => Ok(ty),
        }
    }

    /// The type of a parameter or an argument.
    #[inline]
    pub(super) fn parameter_type(&mut self) -> Result<TypeId> {
        if self.eat_word("metadata") { Ok(TypeId::METADATA) } else { self.ty() }
    }

    /// `base ('*' | 'addrspace(' n ')*' | '(' parameters ')')*`
    pub(super) fn any_type(&mut self) -> Result<TypeId> {
        let ty = self.base_type()?;
        if self.at_type_suffix() { self.type_suffixes(ty) } else { Ok(ty) }
    }

    /// What the type that was just read pointed to, if it was a typed pointer.
    #[inline]
    pub(super) fn pointee(&self) -> Option<TypeId> {
        self.types.last_pointee.filter(|&(_, end)| end == self.end).map(|(pointee, _)| pointee)
    }

    #[cold]
    pub(super) fn misplaced_type(&mut self, ty: TypeId, start: usize, place: &str) -> Failed {
        self.error(self.span_from(start), format!("{place} cannot have type `{}`", self.show_type(ty)))
    }

    /// LLVM 23's `b8` and its kin hold raw bytes, as an integer does here.
    #[inline]
    pub(super) fn at_byte_type(&self) -> bool {
        self.next == b'b' && self.byte_at(self.position + 1).is_ascii_digit()
    }

    pub(super) fn at_type_word(&self) -> bool {
        let word = self.word();
        let is_int = self.next == b'i' && self.byte_at(self.position + 1).is_ascii_digit();
        is_int || self.at_byte_type() || TYPE_WORDS.contains(&word) || FloatKind::from_keyword(word).is_some()
    }

    #[inline(always)]
    fn base_type(&mut self) -> Result<TypeId> {
        if self.eat_word("i32") {
            Ok(TypeId::I32)
        } else if self.eat_word("ptr") {
            if self.next == b'a' { self.pointer_type() } else { Ok(TypeId::PTR) }
        } else if self.eat_word("float") {
            Ok(TypeId::FLOAT)
        } else {
            self.rarer_base_type()
        }
    }

    #[inline(never)]
    fn rarer_base_type(&mut self) -> Result<TypeId> {
        const KEY_LENGTH: usize = "[1 x i8]".len();
        if self.next == b'i' || self.at_byte_type() {
            return self.int_type();
        }
        let start = self.position;
        let window = self.window(start).filter(|_| matches!(self.next, b'<' | b'['));
        let Some((key, window)) = window.and_then(|window| Some((window.cut(KEY_LENGTH)?, window))) else {
            return self.nested(Self::other_type);
        };
        if let Some((ty, length)) = self.types.bracketed.get(key, window) {
            self.advance_to(start + length);
            return Ok(ty);
        }
        let ty = self.nested(Self::other_type)?;
        // A name is left out because each use of an undefined one must be noted.
        if !self.text.as_bytes()[start..self.end].iter().take(size_of::<Window>()).any(|&byte| byte == b'%') {
            self.types.bracketed.set(key, window, self.end - start, ty);
        }
        Ok(ty)
    }

    #[inline(never)]
    fn pointer_type(&mut self) -> Result<TypeId> {
        let space = self.address_space()?.unwrap_or(0);
        Ok(self.module.types.pointer(space))
    }

    fn int_type(&mut self) -> Result<TypeId> {
        let (bits, end) = self.digits(self.position + 1);
        if bits == 0 || !self.is_token_end(end) {
            return Err(self.expected("a type"));
        }
        if bits > MAX_INT_BITS.into() {
            let message = format!("this integer type is wider than the limit of {MAX_INT_BITS} bits");
            return Err(self.error(self.next_span(), message));
        }
        self.advance_to(end);
        Ok(self.module.types.int(bits as u32))
    }

    #[inline(never)]
    fn other_type(&mut self) -> Result<TypeId> {
        let first = self.next;
        let ty = match first {
            b'%' => return self.named_type(),
            b'<' | b'{' if let Some((fields, packed)) = self.struct_body()? => {
                return Ok(self.module.types.literal_struct(&fields, packed));
            }
            b'<' => self.vector_type()?,
            b'[' => self.array_type()?,
            _ if self.eat_word("void") => return Ok(TypeId::VOID),
            _ if self.eat_word("double") => return Ok(TypeId::DOUBLE),
            _ if self.at_word("target") => return self.remembered_target_type(),
            _ if self.eat_word("x86_mmx") => Type::Vector { element: TypeId::I64, len: 1, scalable: false },
            _ => self
                .eat_keyword(|word| match word {
                    "label" => Some(Type::Label),
                    "metadata" => Some(Type::Metadata),
                    "token" => Some(Type::Token),
                    "x86_amx" => Some(Type::X86Amx),
                    _ => FloatKind::from_keyword(word).map(Type::Float),
                })
                .ok_or_else(|| self.expected_one_of("a type", &[TYPE_WORDS, FloatKind::KEYWORDS]))?,
        };
        Ok(self.module.types.intern(ty))
    }

    /// `('addrspace' '(' (number | '"A"' | '"G"' | '"P"') ')')?`
    #[inline]
    pub(super) fn address_space(&mut self) -> Result<Option<u32>> {
        if self.eat_word("addrspace") { self.address_space_number().map(Some) } else { Ok(None) }
    }

    fn address_space_number(&mut self) -> Result<u32> {
        self.expect(b'(')?;
        let start = self.position;
        let space = match self.next {
            b'"' => match self.raw_string_at(start)? {
                "A" => self.layout.alloca_space,
                "G" => self.layout.globals_space,
                "P" => self.layout.program_space,
                _ => u32::MAX,
            },
            _ => self.unsigned32()?,
        };
        if space >= 1 << 24 {
            let message = "an address space is a number of 24 bits, or \"A\", \"G\" or \"P\"";
            return Err(self.error(self.span_from(start), message));
        }
        self.expect(b')')?;
        Ok(space)
    }

    /// `'<' ('vscale' 'x')? number 'x' type '>'`
    fn vector_type(&mut self) -> Result<Type> {
        let start = self.position;
        self.bump();
        let scalable = self.eat_word("vscale");
        if scalable {
            self.expect_word("x")?;
        }
        let len = self.unsigned32()?;
        self.expect_word("x")?;
        let element_start = self.position;
        let element = self.ty()?;
        if !matches!(self.module.types[element], Type::Int(_) | Type::Float(_) | Type::Pointer { .. }) {
            return Err(self.misplaced_type(element, element_start, "a vector's element"));
        }
        self.expect(b'>')?;
        if len == 0 {
            return Err(self.error(self.span_from(start), "a vector needs at least one element"));
        }
        Ok(Type::Vector { element, len, scalable })
    }

    /// `'[' number 'x' type ']'`
    fn array_type(&mut self) -> Result<Type> {
        self.bump();
        let len = self.unsigned()?;
        self.expect_word("x")?;
        let element = self.member_type()?;
        self.expect(b']')?;
        Ok(Type::Array { element, len })
    }

    fn member_type(&mut self) -> Result<TypeId> {
        let start = self.position;
        let ty = self.ty()?;
        match self.module.types[ty] {
            Type::Token | Type::X86Amx => Err(self.misplaced_type(ty, start, "a member")),
            _ => Ok(ty),
        }
    }

    pub(super) fn at_struct_body(&self) -> bool {
        self.next == b'{'
            || self.next == b'<' && self.text[self.position + 1..].trim_ascii_start().starts_with('{')
    }

    /// Moves past `<` if `{` follows it.
    pub(super) fn eat_packed(&mut self) -> bool {
        self.at_struct_body() && self.eat(b'<')
    }

    /// `('{' types '}' | '<{' types '}>')?`, and whether it is packed.
    pub(super) fn struct_body(&mut self) -> Result<Option<(Vec<TypeId>, bool)>> {
        let packed = self.eat_packed();
        if !self.eat(b'{') {
            return Ok(None);
        }
        let mut fields = Vec::new();
        self.list(b'}', |parser| parser.member_type().map(|field| fields.push(field)))?;
        if packed {
            self.expect(b'>')?;
        }
        Ok(Some((fields, packed)))
    }

    fn remembered_target_type(&mut self) -> Result<TypeId> {
        let (text, start) = (self.text, self.position);
        if let Some(&(span, ty)) =
            self.types.targets.iter().find(|(span, _)| text[start..].starts_with(&text[span.range()]))
        {
            self.advance_to(start + span.range().len());
            return Ok(ty);
        }
        let (ty, span) = (self.target_type()?, self.span_from(start));
        let ty = self.module.types.intern(ty);
        if self.types.targets.len() < REMEMBERED_TARGETS && !text[span.range()].contains('%') {
            self.types.targets.push((span, ty));
        }
        Ok(ty)
    }

    /// `'target' '(' string (',' type)* (',' number)* ')'`
    fn target_type(&mut self) -> Result<Type> {
        self.expect_word("target")?;
        self.expect(b'(')?;
        let name = self.string()?;
        let (mut types, mut ints) = (Vec::new(), Vec::new());
        while self.eat(b',') {
            if self.next.is_ascii_digit() || !ints.is_empty() {
                ints.push(self.unsigned32()?);
            } else {
                types.push(self.any_type()?);
            }
        }
        self.expect(b')')?;
        let layout = match &self.module.names[name] {
            "spirv.Padding" => TargetLayout::Padding,
            "spirv.Type" => TargetLayout::Stated,
            _ => TargetLayout::Pointer,
        };
        if self.module.types.target_layout(name) != layout {
            self.module.types.target_layouts.push((name, layout));
        }
        Ok(Type::Target { name, types: types.into(), ints: ints.into() })
    }

    #[inline]
    fn at_type_suffix(&self) -> bool {
        matches!(self.next, b'*' | b'(') || self.at_word("addrspace")
    }

    fn type_suffixes(&mut self, mut ty: TypeId) -> Result<TypeId> {
        while self.at_type_suffix() {
            let start = self.position;
            if self.eat(b'(') {
                ty = self.nested(|parser| parser.function_type(ty, start))?;
                continue;
            }
            let space = self.address_space()?.unwrap_or(0);
            self.expect(b'*')?;
            let is_opaque_pointer = self.module.types.is_pointer(ty) && self.text[..start].ends_with("ptr");
            if ty.index() <= TypeId::METADATA.index() || is_opaque_pointer {
                let message = format!("there is no pointer to `{}`; write `ptr`", self.show_type(ty));
                return Err(self.error(self.span_from(start), message));
            }
            self.types.last_pointee = Some((ty, self.end));
            ty = self.module.types.pointer(space);
        }
        Ok(ty)
    }

    /// `(type ',')* (type | '...')? ')'`
    fn function_type(&mut self, result: TypeId, start: usize) -> Result<TypeId> {
        self.require_result_type(result, start)?;
        let mut params = SmallVec::<[TypeId; 8]>::new();
        let variadic = self.parameter_list(|parser| parser.parameter_type().map(|ty| params.push(ty)))?;
        Ok(self.module.types.intern(Type::Function { result, params: params[..].into(), variadic }))
    }

    /// Reads up to the closing parenthesis, and says whether the list ends in `...`.
    #[inline]
    pub(super) fn parameter_list(&mut self, mut parameter: impl FnMut(&mut Self) -> Result) -> Result<bool> {
        let mut variadic = false;
        self.list(b')', |parser| {
            variadic = parser.eat_word("...");
            match variadic {
                true if parser.next != b')' => Err(parser.expected("`)`")),
                true => Ok(()),
                false => parameter(parser),
            }
        })?;
        Ok(variadic)
    }

    pub(super) fn require_result_type(&mut self, ty: TypeId, start: usize) -> Result {
        match self.module.types[ty] {
            Type::Label | Type::Metadata | Type::Function { .. } => {
                Err(self.misplaced_type(ty, start, "a function's result"))
            }
            _ => Ok(()),
        }
    }
}
