//! Instructions: their common frame, and those that neither touch memory nor call.
//!
//! A rule reads what follows the opcode and its flags, and adds the operands to the body's pool.
//! Whether their types suit the opcode is for the verifier to say.

use spvlab_diagnostics::{Origin, Span};

use super::forms::Form;
use super::{Failed, Parser, Result};
use crate::ir::{
    AttachmentsId, BinaryOp, CastOp, Flags, FloatPredicate, HostOp, Inst, IntPredicate, MetadataId, Name,
    Opcode, Operands, Type, TypeId, Value,
};

/// The opcode and the type of the result.
pub type Operation = (Opcode, TypeId);

const OTHER_OPCODES: &[&str] = &[
    "ret",
    "br",
    "switch",
    "unreachable",
    "fneg",
    "icmp",
    "fcmp",
    "extractelement",
    "insertelement",
    "shufflevector",
    "extractvalue",
    "insertvalue",
    "alloca",
    "load",
    "store",
    "fence",
    "cmpxchg",
    "atomicrmw",
    "getelementptr",
    "phi",
    "select",
    "freeze",
    "call",
    "tail",
    "invoke",
    "callbr",
];

impl Parser<'_> {
    /// `(name '=')? opcode flags operands (',' attachment)*`, and whether it ends its block.
    #[inline(always)]
    pub(super) fn instruction(&mut self) -> Result<bool> {
        let start = self.position;
        let mut name = Name::None;
        if self.next == b'%' {
            name = self.result_name()?;
        }
        let first_operand = self.body.pool.len();
        let form = self.form(start)?;
        let (location, attachments) = if self.next == b'%' { (None, None) } else { self.instruction_end()? };
        let (span, ty) = (Span::new(start, self.end), self.forms.known[form].ty);
        if ty != TypeId::VOID {
            name = self.define_local(name, Value::Inst(self.body.insts.next_key()), ty, span);
        } else if name != Name::None {
            let keyword = self.forms.known[form].op.keyword();
            return Err(self.error(span, format!("this `{keyword}` has no result to name")));
        } else if std::mem::take(&mut self.calls.was_debug_intrinsic) {
            self.body.pool.truncate(first_operand);
            return Ok(false);
        }
        let operands =
            Operands { start: first_operand as u32, len: (self.body.pool.len() - first_operand) as u32 };
        let Form { op, flags, ends_block, number, ref mut example_list, .. } = self.forms.known[form];
        let origin = Origin::written(span);
        let id = self.body.insts.push(Inst { op, flags, ty, operands, name, origin, location, attachments });
        if std::mem::replace(example_list, self.forms.example_list) != self.forms.example_list {
            self.examples.push((id, number));
        }
        Ok(ends_block)
    }

    /// `(',' attachment)*`, as the location and all others.
    #[inline(always)]
    fn instruction_end(&mut self) -> Result<(Option<MetadataId>, Option<AttachmentsId>)> {
        let attached = if self.eat(b',') { self.instruction_attachments()? } else { (None, None) };
        if self.next == b'=' {
            // The last operand was the name of the next line's result.
            return Err(self.expected("the end of the instruction"));
        }
        Ok(attached)
    }

    /// `name '='`
    #[inline(always)]
    fn result_name(&mut self) -> Result<Name> {
        if let Some((name, end)) = self.plain_name_at(self.position + 1)
            && self.skip_exactly(end, b" = ")
        {
            self.end = end + " =".len();
            return Ok(name);
        }
        let name = self.name()?;
        self.expect(b'=').map(|()| name)
    }

    pub(super) fn operation_with_flags(&mut self, flags: &mut Flags) -> Result<Operation> {
        // These two read their own flags.
        if self.eat_word("load") {
            return self.load(flags);
        }
        if self.eat_word("store") {
            return self.store(flags);
        }
        let (start, word) = (self.position, self.word());
        self.take(word);
        *flags = self.flags();
        match word {
            "getelementptr" => self.element_pointer(),
            "alloca" => self.alloca(),
            "br" => self.branch(),
            "call" => self.call(Opcode::Call),
            "tail" => self.marked_call(Flags::TAIL, flags),
            "musttail" => self.marked_call(Flags::MUSTTAIL, flags),
            "notail" => self.marked_call(Flags::NOTAIL, flags),
            "icmp" => {
                let predicate = self.keyword("a predicate such as `eq`", IntPredicate::from_keyword)?;
                self.comparison(Opcode::ICmp(predicate))
            }
            "fcmp" => {
                let predicate = self.keyword("a predicate such as `oeq`", FloatPredicate::from_keyword)?;
                self.comparison(Opcode::FCmp(predicate))
            }
            "phi" => self.phi(),
            "select" => self.typed_operands().map(|[_, ty, _]| (Opcode::Select, ty)),
            "extractelement" => {
                self.typed_operands().map(|[ty, _]| (Opcode::ExtractElement, self.module.types.scalar(ty)))
            }
            "insertelement" => self.typed_operands().map(|[ty, _, _]| (Opcode::InsertElement, ty)),
            "shufflevector" => self.shuffle(),
            "ret" => self.ret(),
            _ if let Some(op) = BinaryOp::from_keyword(word) => {
                Ok((Opcode::Binary(op), self.operand_pair()?))
            }
            _ if let Some(op) = CastOp::from_keyword(word) => self.cast(op),
            _ => self.rare_operation(word, start, flags),
        }
    }

    fn rare_operation(&mut self, word: &str, start: usize, flags: &mut Flags) -> Result<Operation> {
        match word {
            "fneg" => Ok((Opcode::FNeg, self.typed_operand()?)),
            "freeze" => Ok((Opcode::Freeze, self.typed_operand()?)),
            "extractvalue" => {
                let aggregate = self.typed_operand()?;
                Ok((Opcode::ExtractValue, self.member_indices(aggregate)?))
            }
            "insertvalue" => {
                let [aggregate, _] = self.typed_operands()?;
                self.member_indices(aggregate).map(|_| (Opcode::InsertValue, aggregate))
            }
            "switch" => self.switch(),
            "unreachable" => Ok((Opcode::Unreachable, TypeId::VOID)),
            "fence" => self.fence(),
            "cmpxchg" => self.compare_exchange(),
            "atomicrmw" => self.read_modify_write(),
            "invoke" => self.invoke(),
            "callbr" => self.call_branch(),
            _ if let Some(op) = HostOp::from_keyword(word) => {
                self.forms.is_unrepeatable = true;
                Ok((Opcode::Host(op), self.host(op, flags)?))
            }
            _ => {
                self.advance_to(start);
                let known = [OTHER_OPCODES, BinaryOp::KEYWORDS, CastOp::KEYWORDS, HostOp::KEYWORDS];
                Err(self.expected_one_of("an instruction", &known))
            }
        }
    }

    /// Any flags, of whichever instruction.
    #[inline]
    pub(super) fn flags(&mut self) -> Flags {
        let mut flags = Flags::empty();
        loop {
            let first = self.next;
            flags |= match first {
                b'n' if self.eat_word("nsw") => Flags::NSW,
                b'n' if self.eat_word("nuw") => Flags::NUW,
                b'n' if self.eat_word("nneg") => Flags::NNEG,
                b'n' if self.eat_word("nusw") => Flags::NUSW,
                b'n' if self.eat_word("nnan") => Flags::NNAN,
                b'n' if self.eat_word("ninf") => Flags::NINF,
                b'n' if self.eat_word("nsz") => Flags::NSZ,
                b'i' if self.eat_word("inbounds") => Flags::INBOUNDS,
                b'i' if self.eat_word("inalloca") => Flags::INALLOCA,
                b'e' if self.eat_word("exact") => Flags::EXACT,
                b'd' if self.eat_word("disjoint") => Flags::DISJOINT,
                b's' if self.eat_word("samesign") => Flags::SAMESIGN,
                b's' if self.eat_word("swifterror") => Flags::SWIFTERROR,
                b'v' if self.eat_word("volatile") => Flags::VOLATILE,
                b'w' if self.eat_word("weak") => Flags::WEAK,
                b'a' if self.eat_word("arcp") => Flags::ARCP,
                b'a' if self.eat_word("afn") => Flags::AFN,
                b'c' if self.eat_word("contract") => Flags::CONTRACT,
                b'r' if self.eat_word("reassoc") => Flags::REASSOC,
                b'f' if self.eat_word("fast") => Flags::FAST,
                _ => return flags,
            };
        }
    }

    #[inline]
    pub(super) fn check_flags(&mut self, op: Opcode, flags: Flags, start: usize) -> Result {
        let stray = flags - op.allowed_flags();
        if stray.is_empty() { Ok(()) } else { Err(self.stray_flags(op, stray, start)) }
    }

    #[cold]
    fn stray_flags(&mut self, op: Opcode, stray: Flags, start: usize) -> Failed {
        let words = crate::print::flag_words(stray);
        self.error(self.span_from(start), format!("`{}` cannot be `{}`", op.keyword(), words.trim_start()))
    }

    #[inline]
    pub(super) fn push_operand(&mut self, ty: TypeId) -> Result {
        let value = self.operand(ty)?;
        self.body.pool.push(value);
        Ok(())
    }

    /// `type value`
    #[inline(always)]
    pub(super) fn typed_operand(&mut self) -> Result<TypeId> {
        let ty = self.ty()?;
        self.push_operand(ty)?;
        Ok(ty)
    }

    /// `type value`, `N` times with commas between.
    #[inline]
    pub(super) fn typed_operands<const N: usize>(&mut self) -> Result<[TypeId; N]> {
        let mut types = [self.typed_operand()?; N];
        for ty in &mut types[1..] {
            self.expect(b',')?;
            *ty = self.typed_operand()?;
        }
        Ok(types)
    }

    /// `type value ',' value`
    fn operand_pair(&mut self) -> Result<TypeId> {
        let ty = self.typed_operand()?;
        self.expect(b',')?;
        self.push_operand(ty)?;
        Ok(ty)
    }

    /// Moves past a comma unless an attachment follows it.
    #[inline(always)]
    pub(super) fn eat_operand_comma(&mut self) -> bool {
        if self.next != b',' {
            return false;
        }
        let (comma, end) = (self.position, self.end);
        self.bump();
        let is_attachment = self.next == b'!';
        if is_attachment {
            (self.position, self.next, self.end) = (comma, b',', end);
        }
        !is_attachment
    }

    /// `'label' name`
    pub(super) fn label_operand(&mut self) -> Result {
        self.expect_word("label")?;
        self.push_block()
    }

    fn push_block(&mut self) -> Result {
        let block = self.block_operand()?;
        self.body.pool.push(block);
        Ok(())
    }

    fn comparison(&mut self, op: Opcode) -> Result<Operation> {
        let ty = self.operand_pair()?;
        Ok((op, self.module.types.shaped_like(ty, TypeId::I1)))
    }

    /// `type value 'to' type`
    fn cast(&mut self, op: CastOp) -> Result<Operation> {
        let (from_bytes, from) = (self.at_byte_type(), self.typed_operand()?);
        self.expect_word("to")?;
        let (to_bytes, to) = (self.at_byte_type(), self.ty()?);
        let op = match op {
            CastOp::Bitcast if from_bytes && self.module.types.is_pointer(to) => CastOp::IntToPtr,
            CastOp::Bitcast if to_bytes && self.module.types.is_pointer(from) => CastOp::PtrToInt,
            _ => op,
        };
        Ok((Opcode::Cast(op), to))
    }

    fn shuffle(&mut self) -> Result<Operation> {
        let [vector, _, mask] = self.typed_operands()?;
        let types = &mut self.module.types;
        let is_vector = types.lanes(vector).is_some();
        Ok((
            Opcode::ShuffleVector,
            if is_vector { types.shaped_like(mask, types.scalar(vector)) } else { vector },
        ))
    }

    /// `(',' number)+`, and the type of the member that they select.
    fn member_indices(&mut self, mut ty: TypeId) -> Result<TypeId> {
        self.expect(b',')?;
        loop {
            let start = self.position;
            let index = self.unsigned32()?;
            let types = &self.module.types;
            let is_inside = types.is_aggregate(ty) && types.member_count(ty) > Some(index.into());
            let member = types.member(ty, index.into()).filter(|_| is_inside);
            ty = member.ok_or_else(|| {
                self.error(self.span_from(start), format!("`{}` has no member {index}", self.show_type(ty)))
            })?;
            let index = self.int(TypeId::I32, index.into());
            self.body.pool.push(Value::Const(index));
            if !self.eat_operand_comma() {
                return Ok(ty);
            }
        }
    }

    /// `type ('[' value ',' block ']'),*`
    fn phi(&mut self) -> Result<Operation> {
        let ty = self.ty()?;
        let mut is_more = self.next == b'[';
        while is_more {
            self.expect(b'[')?;
            self.push_operand(ty)?;
            self.expect(b',')?;
            self.push_block()?;
            self.expect(b']')?;
            is_more = self.eat_operand_comma();
        }
        Ok((Opcode::Phi, ty))
    }

    /// `'void' | type value`
    fn ret(&mut self) -> Result<Operation> {
        let start = self.position;
        let ty = self.any_type()?;
        if self.module.types[ty] != Type::Void {
            self.require_value_type(ty, start)?;
            self.push_operand(ty)?;
        }
        Ok((Opcode::Ret, TypeId::VOID))
    }

    /// `label | type value ',' label ',' label`
    fn branch(&mut self) -> Result<Operation> {
        if !self.at_word("label") {
            self.typed_operand()?;
            self.expect(b',')?;
            self.label_operand()?;
            self.expect(b',')?;
        }
        self.label_operand()?;
        Ok((Opcode::Br, TypeId::VOID))
    }

    /// `type value ',' label '[' (type constant ',' label)* ']'`
    fn switch(&mut self) -> Result<Operation> {
        let ty = self.typed_operand()?;
        self.expect(b',')?;
        self.label_operand()?;
        self.expect(b'[')?;
        while !self.eat(b']') {
            self.expect_type(ty)?;
            let case = self.constant(ty)?;
            self.body.pool.push(Value::Const(case));
            self.expect(b',')?;
            self.label_operand()?;
        }
        Ok((Opcode::Switch, TypeId::VOID))
    }
}
