//! Operations that were read before, on other local values.
//!
//! With the names of its local operands left out, nine lines in ten of real IR repeat an earlier
//! one. The rules read each such form once. A line that spells it again only looks its names up.

use std::cell::Cell;
use std::ops::Range;

use super::instructions::Operation;
use super::sixteen_bytes::Piece;
use super::{Parser, Result};
use crate::ir::{ConstId, Flags, TypeId, Value};

/// All forms are forgotten at this many, which keeps them in the processor's cache.
const MOST_FORMS: usize = 4000;
const SLOTS: usize = 1 << 13;

pub struct Forms {
    known: Vec<Form>,
    /// By a hash of the spelling: the only one of `known` that is worth comparing.
    slots: Box<[u16; SLOTS]>,
    pieces: Vec<Piece>,
    operands: Vec<Operand>,
    /// A rule sets this if reading the same text again would do more than give the same operation.
    pub is_unrepeatable: bool,
    /// Changes when each form needs a new one of [`crate::ir::Body::examples`].
    pub round: u32,
    /// Whether the last operation has no example yet.
    pub is_new: bool,
}

struct Form {
    pieces: Range<u32>,
    operands: Range<u32>,
    operation: Operation,
    flags: Flags,
    /// How many bytes of the spelling come after the operation.
    trailing: u32,
    /// The last round in which it got an example.
    round: Cell<u32>,
}

#[derive(Clone, Copy)]
enum Operand {
    Const(ConstId),
    Local(TypeId),
}

fn indices(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

impl Forms {
    pub fn new() -> Self {
        let (known, pieces, operands) = Default::default();
        Self {
            known,
            slots: Box::new([0; SLOTS]),
            pieces,
            operands,
            is_unrepeatable: false,
            round: 0,
            is_new: false,
        }
    }

    /// For when the same text may come to mean something else.
    pub fn forget(&mut self) {
        self.known.clear();
        self.pieces.clear();
        self.operands.clear();
    }

    #[inline(always)]
    fn find(&self, hash: u64, spelt: &[Piece]) -> Option<&Form> {
        let form = self.known.get(usize::from(self.slots[hash as usize % SLOTS]))?;
        let pieces = &self.pieces[indices(&form.pieces)];
        (pieces.len() == spelt.len() && pieces.iter().zip(spelt).all(|(known, piece)| known == piece))
            .then_some(form)
    }
}

impl Parser<'_> {
    /// Does what [`Self::operation_with_flags`] would.
    #[inline(always)]
    pub(super) fn remembered_operation(&mut self) -> Result<(Operation, Flags)> {
        let (start, is_spelt) = (self.position, self.spell().is_some());
        let found = if is_spelt { self.forms.find(self.spelling.hash, self.spelling.pieces()) } else { None };
        let Some(&Form { ref operands, operation, flags, trailing, ref round, .. }) = found else {
            return self.learn(is_spelt);
        };
        let (operands, is_new) = (indices(operands), round.replace(self.forms.round) != self.forms.round);
        self.forms.is_new = is_new;
        // With a branch here, the processor can start on the next line before it has found this form.
        if trailing == 0 {
            self.advance_past_line(self.spelling.end);
        } else {
            self.advance_to(self.spelling.end - trailing as usize);
        }
        if !self.at_operation_end() {
            self.forms.round += 1;
            self.advance_to(start);
            return self.learn(false);
        }
        let mut names = self.spelling.names.iter();
        for &operand in &self.forms.operands[operands] {
            self.body.pool.push(match operand {
                Operand::Const(constant) => Value::Const(constant),
                Operand::Local(ty) => {
                    let &(name, span) = names.next().expect("a form has a name for each local operand");
                    match ty {
                        TypeId::LABEL => self.locals.block(&mut self.body.blocks, name, span)?,
                        _ => self.locals.value(name, ty, span)?,
                    }
                }
            });
        }
        Ok((operation, flags))
    }

    /// White space has no meaning, so a line's end is not yet an operation's. These cannot continue one.
    #[inline(always)]
    fn at_operation_end(&self) -> bool {
        self.next == b'%' || self.at_word("store") || self.at_rarer_operation_end()
    }

    #[inline(never)]
    fn at_rarer_operation_end(&self) -> bool {
        match self.next {
            b'}' | b'0'..=b'9' => true,
            b',' => self.chunk(self.position, 3) == Some(b", !"),
            b'#' => !self.byte_at(self.position + 1).is_ascii_digit(),
            _ => {
                self.at_word("br")
                    || self.at_word("call")
                    || self.at_word("tail")
                    || self.at_word("ret")
                    || self.at_word("switch")
                    || self.at_label()
            }
        }
    }

    #[inline(never)]
    fn learn(&mut self, is_spelt: bool) -> Result<(Operation, Flags)> {
        let (first_operand, errors, mut flags) = (self.body.pool.len(), self.errors.len(), Flags::empty());
        (self.forms.is_unrepeatable, self.forms.is_new) = (!is_spelt, true);
        let operation = self.operation_with_flags(&mut flags)?;
        // A name that gave no operand is something else, such as a type that was not known yet.
        let locals = self.body.pool[first_operand..].iter().filter(|value| !matches!(value, Value::Const(_)));
        if !self.forms.is_unrepeatable
            && locals.count() == self.spelling.name_count
            && self.end <= self.spelling.end
            && self.errors.len() == errors
            && self.at_operation_end()
        {
            self.remember(operation, flags, first_operand);
        }
        Ok((operation, flags))
    }

    fn remember(&mut self, operation: Operation, flags: Flags, first_operand: usize) {
        let (forms, spelling) = (&mut self.forms, &self.spelling);
        if forms.known.len() == MOST_FORMS {
            forms.forget();
        }
        let operands = self.body.pool[first_operand..].iter().map(|&value| match value {
            Value::Const(constant) => Operand::Const(constant),
            local => Operand::Local(self.locals.type_of_use(local, &self.body, &self.module.constants)),
        });
        let form = Form {
            pieces: append(&mut forms.pieces, spelling.pieces().iter().copied()),
            operands: append(&mut forms.operands, operands),
            operation,
            flags,
            round: Cell::new(forms.round),
            trailing: (spelling.end - self.end) as u32,
        };
        forms.slots[spelling.hash as usize % SLOTS] = forms.known.len() as u16;
        forms.known.push(form);
    }
}

fn append<T>(list: &mut Vec<T>, items: impl Iterator<Item = T>) -> Range<u32> {
    let start = list.len() as u32;
    list.extend(items);
    start..list.len() as u32
}
