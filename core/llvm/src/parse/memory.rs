//! Instructions that address, allocate or access memory.

use super::instructions::Operation;
use super::{Parser, Result};
use crate::ir::{Access, Align, Flags, Opcode, Ordering, RmwOp, TypeId};

impl Parser<'_> {
    #[inline(always)]
    pub(super) fn alignment(&mut self) -> Result<Align> {
        let start = self.position;
        let bytes = self.unsigned()?;
        if !bytes.is_power_of_two() || bytes > 1 << 32 {
            return Err(self.error(self.span_from(start), "an alignment is a power of two, up to 2^32"));
        }
        Ok(Align::of(bytes))
    }

    /// `(',' 'align' number)?`
    #[inline(always)]
    fn trailing_alignment(&mut self) -> Result<Option<Align>> {
        if !self.eat_operand_comma() {
            return Ok(None);
        }
        self.expect_word("align")?;
        self.alignment().map(Some)
    }

    /// `('syncscope' '(' string ')')? ordering`
    fn atomic_access(&mut self) -> Result<Access> {
        let mut scope = None;
        if self.eat_word("syncscope") {
            self.expect(b'(')?;
            scope = Some(self.string()?).filter(|&name| !self.module.names[name].is_empty());
            self.expect(b')')?;
        }
        Ok(Access { align: None, ordering: Some(self.ordering()?), scope })
    }

    fn ordering(&mut self) -> Result<Ordering> {
        self.eat_keyword(Ordering::from_keyword)
            .ok_or_else(|| self.expected_one_of("an ordering such as `seq_cst`", &[Ordering::KEYWORDS]))
    }

    /// `'atomic'? 'volatile'?`
    #[inline(always)]
    fn eat_atomic(&mut self, flags: &mut Flags) -> bool {
        let is_atomic = self.eat_word("atomic");
        flags.set(Flags::VOLATILE, self.eat_word("volatile"));
        is_atomic
    }

    #[inline(always)]
    fn access(&mut self, is_atomic: bool) -> Result<Access> {
        let access = if is_atomic { self.atomic_access()? } else { Access::default() };
        Ok(Access { align: self.trailing_alignment()?, ..access })
    }

    /// `'atomic'? type ',' type pointer access`
    pub(super) fn load(&mut self, flags: &mut Flags) -> Result<Operation> {
        let is_atomic = self.eat_atomic(flags);
        let ty = self.ty()?;
        self.expect(b',')?;
        self.typed_operand()?;
        Ok((Opcode::Load(self.access(is_atomic)?), ty))
    }

    /// `'atomic'? type value ',' type pointer access`
    pub(super) fn store(&mut self, flags: &mut Flags) -> Result<Operation> {
        let is_atomic = self.eat_atomic(flags);
        self.typed_operands::<2>()?;
        Ok((Opcode::Store(self.access(is_atomic)?), TypeId::VOID))
    }

    pub(super) fn fence(&mut self) -> Result<Operation> {
        Ok((Opcode::Fence(self.atomic_access()?), TypeId::VOID))
    }

    /// `type pointer ',' type expected ',' type new scope? ordering ordering alignment?`
    pub(super) fn compare_exchange(&mut self) -> Result<Operation> {
        let [_, ty, _] = self.typed_operands()?;
        let (access, on_failure) = (self.atomic_access()?, self.ordering()?);
        let access = Access { align: self.trailing_alignment()?, ..access };
        Ok((
            Opcode::CmpXchg { access, on_failure },
            self.module.types.literal_struct(&[ty, TypeId::I1], false),
        ))
    }

    /// `operation type pointer ',' type value access`
    pub(super) fn read_modify_write(&mut self) -> Result<Operation> {
        let op = self
            .eat_keyword(RmwOp::from_keyword)
            .ok_or_else(|| self.expected_one_of("an operation such as `add`", &[RmwOp::KEYWORDS]))?;
        let [_, ty] = self.typed_operands()?;
        Ok((Opcode::AtomicRmw { op, access: self.access(true)? }, ty))
    }

    /// `type (',' type count)? (',' 'align' number)? (',' addrspace)?`
    pub(super) fn alloca(&mut self) -> Result<Operation> {
        let allocated = self.ty()?;
        let (mut align, mut space, mut has_count) = (None, None, false);
        while space.is_none() && self.eat_operand_comma() {
            if align.is_none() && self.eat_word("align") {
                align = Some(self.alignment()?);
            } else if self.at_word("addrspace") {
                space = self.address_space()?;
            } else if align.is_none() && !has_count {
                has_count = self.typed_operand().map(|_| true)?;
            } else {
                return Err(self.expected("`addrspace` or an attachment"));
            }
        }
        Ok((Opcode::Alloca { allocated, align }, self.module.types.pointer(space.unwrap_or(0))))
    }

    /// `type ',' type pointer (',' type index)*`
    pub(super) fn element_pointer(&mut self) -> Result<Operation> {
        let source = self.ty()?;
        self.expect(b',')?;
        let mut ty = self.typed_operand()?;
        while self.eat_operand_comma() {
            let index = self.typed_operand()?;
            if self.module.types.lanes(index).is_some() && self.module.types.is_pointer(ty) {
                ty = self.module.types.shaped_like(index, ty);
            }
        }
        Ok((Opcode::GetElementPtr { source }, ty))
    }
}
