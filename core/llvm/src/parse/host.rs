//! Instructions for exceptions, variadic functions and computed jumps.

use super::instructions::Operation;
use super::{Parser, Result};
use crate::ir::{Flags, HostOp, Opcode, Type, TypeId};

impl Parser<'_> {
    /// `call 'to' label 'unwind' label`
    pub(super) fn invoke(&mut self) -> Result<Operation> {
        let operation = self.call(Opcode::Invoke)?;
        self.expect_word("to")?;
        self.label_operand()?;
        self.expect_word("unwind")?;
        self.label_operand()?;
        Ok(operation)
    }

    /// `call 'to' label '[' labels ']'`
    pub(super) fn call_branch(&mut self) -> Result<Operation> {
        let operation = self.call(Opcode::CallBr)?;
        self.expect_word("to")?;
        self.label_operand()?;
        self.labels()?;
        Ok(operation)
    }

    /// The operands of `op`, and the type of its result.
    pub(super) fn host(&mut self, op: HostOp, flags: &mut Flags) -> Result<TypeId> {
        let token = self.module.types.intern(Type::Token);
        match op {
            HostOp::LandingPad => return self.landing_pad(flags),
            HostOp::Resume => _ = self.typed_operand()?,
            HostOp::VaArg | HostOp::IndirectBr => {
                self.typed_operand()?;
                self.expect(b',')?;
                if op == HostOp::VaArg {
                    return self.ty();
                }
                self.labels()?;
            }
            HostOp::CatchRet => {
                self.pad("from", token)?;
                self.expect_word("to")?;
                self.label_operand()?;
            }
            HostOp::CleanupRet => {
                self.pad("from", token)?;
                self.unwind_target()?;
            }
            HostOp::CatchSwitch => {
                self.pad("within", token)?;
                self.labels()?;
                // `unwind to caller` leaves no operand; the flag tells it from a last handler.
                flags.set(Flags::UNWINDS, self.unwind_target()?);
                return Ok(token);
            }
            HostOp::CatchPad | HostOp::CleanupPad => {
                self.pad("within", token)?;
                self.expect(b'[')?;
                self.list(b']', Self::bundle_operand)?;
                return Ok(token);
            }
        }
        Ok(TypeId::VOID)
    }

    /// `type 'cleanup'? (('catch' | 'filter') type constant)*`. A filter is an array.
    fn landing_pad(&mut self, flags: &mut Flags) -> Result<TypeId> {
        let ty = self.ty()?;
        flags.set(Flags::CLEANUP, self.eat_word("cleanup"));
        while self.eat_word("catch") || self.eat_word("filter") {
            self.typed_operand()?;
        }
        Ok(ty)
    }

    fn pad(&mut self, preposition: &str, token: TypeId) -> Result {
        self.expect_word(preposition)?;
        self.push_operand(token)
    }

    fn labels(&mut self) -> Result {
        self.expect(b'[')?;
        self.list(b']', Self::label_operand)
    }

    /// `'unwind' ('to' 'caller' | label)`, and whether it is a label.
    fn unwind_target(&mut self) -> Result<bool> {
        self.expect_word("unwind")?;
        if self.eat_word("to") {
            self.expect_word("caller").map(|()| false)
        } else {
            self.label_operand().map(|()| true)
        }
    }
}
