//! Operations that were read before, on other local values.
//!
//! With the names of its local operands left out, nine lines in ten of real IR repeat an earlier
//! one. The rules read each such form once. A line that spells it again only looks its names up.

use std::ops::Range;

use super::sixteen_bytes::Piece;
use super::{Parser, Result};
use crate::ir::{ConstId, Flags, Opcode, TypeId, Value};

/// All forms are forgotten at this many, which keeps them in the processor's cache.
const MOST_FORMS: usize = 4000;
const SLOTS: usize = 1 << 13;

pub struct Forms {
    /// The first stands for the last operation that could not be remembered.
    pub known: Vec<Form>,
    /// By a hash of the spelling: the only one of `known` that is worth comparing.
    slots: Box<[u16; SLOTS]>,
    pieces: Vec<Piece>,
    operands: Vec<Operand>,
    /// With those that were forgotten.
    count: u32,
    /// A rule sets this if the same text with other names may mean more than other operands.
    pub is_unrepeatable: bool,
    /// Counts the lists of examples: each entry block has one, and the rest of its function another.
    pub example_list: u32,
}

pub struct Form {
    pub op: Opcode,
    pub flags: Flags,
    pub ty: TypeId,
    pub ends_block: bool,
    /// No other form of the module has it.
    pub number: u32,
    /// The last list that got an example of it.
    pub example_list: u32,
    pieces: Range<u32>,
    operands: Range<u32>,
    /// How many bytes of the spelling come after the operation.
    trailing: u32,
}

#[derive(Clone, Copy)]
enum Operand {
    Const(ConstId),
    Local(TypeId),
}

impl Form {
    fn unspelt(number: u32, op: Opcode, flags: Flags, ty: TypeId) -> Self {
        let (pieces, operands, ends_block) = (0..0, 0..0, op.is_terminator());
        Self { op, flags, ty, ends_block, number, example_list: 0, pieces, operands, trailing: 0 }
    }
}

impl Forms {
    pub fn new() -> Self {
        Self {
            known: vec![Form::unspelt(0, Opcode::Unreachable, Flags::empty(), TypeId::VOID)],
            slots: Box::new([0; SLOTS]),
            pieces: Vec::new(),
            operands: Vec::new(),
            count: 0,
            is_unrepeatable: false,
            example_list: 0,
        }
    }

    /// For when the same text may come to mean something else.
    pub fn forget(&mut self) {
        self.known.truncate(1);
        self.pieces.clear();
        self.operands.clear();
    }

    #[inline(always)]
    fn find(&self, hash: u64, spelt: &[Piece]) -> Option<usize> {
        let index = usize::from(self.slots[hash as usize % SLOTS]);
        let pieces = &self.pieces[indices(&self.known.get(index)?.pieces)];
        let is_same =
            pieces.len() == spelt.len() && pieces.iter().zip(spelt).all(|(known, piece)| known == piece);
        is_same.then_some(index)
    }
}

impl Parser<'_> {
    /// Reads the operation of the statement that starts at `statement`, adds its operands to the body's, and
    /// gives its position among the known forms.
    #[inline(always)]
    pub(super) fn form(&mut self, statement: usize) -> Result<usize> {
        let (start, is_spelt) = (self.position, self.spell().is_some());
        let found = if is_spelt { self.forms.find(self.spelling.hash, self.spelling.pieces()) } else { None };
        let Some(index) = found else { return self.learn(statement, is_spelt) };
        let Form { ref operands, trailing, .. } = self.forms.known[index];
        let operands = indices(operands);
        // With a branch here, the processor can start on the next line before it has found this form.
        if trailing == 0 {
            self.advance_past_line(self.spelling.end);
        } else {
            self.advance_to(self.spelling.end - trailing as usize);
        }
        if !self.at_operation_end() {
            self.advance_to(start);
            return self.learn(statement, false);
        }
        let mut next_name = 0;
        for &operand in &self.forms.operands[operands] {
            self.body.pool.push(match operand {
                Operand::Const(constant) => Value::Const(constant),
                Operand::Local(ty) => {
                    let (name, span) = self.spelling.name(next_name);
                    next_name += 1;
                    match ty {
                        TypeId::LABEL => self.locals.block(&mut self.body.blocks, *name, *span)?,
                        _ => self.locals.value(*name, ty, span)?,
                    }
                }
            });
        }
        Ok(index)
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
    fn learn(&mut self, statement: usize, is_spelt: bool) -> Result<usize> {
        let (first_operand, errors, mut flags) = (self.body.pool.len(), self.errors.len(), Flags::empty());
        self.forms.is_unrepeatable = !is_spelt;
        let (op, ty) = self.operation_with_flags(&mut flags)?;
        self.check_flags(op, flags, statement)?;
        // A name may be something else, such as a type that was not known yet.
        let operands = self.body.pool[first_operand..].iter();
        let used = operands.filter_map(|&value| Some(self.locals.use_of(value, &self.body)?.0));
        let is_repeatable = !self.forms.is_unrepeatable
            && used.eq((0..self.spelling.name_count).map(|position| self.spelling.name(position).0))
            && self.end <= self.spelling.end
            && self.errors.len() == errors
            && self.at_operation_end();
        self.forms.count += 1;
        let form = Form::unspelt(self.forms.count, op, flags, ty);
        if is_repeatable {
            return Ok(self.remember(form, first_operand));
        }
        self.forms.known[0] = form;
        Ok(0)
    }

    fn remember(&mut self, form: Form, first_operand: usize) -> usize {
        let (forms, spelling) = (&mut self.forms, &self.spelling);
        if forms.known.len() == MOST_FORMS {
            forms.forget();
        }
        let operands = self.body.pool[first_operand..].iter().map(|&value| match value {
            Value::Const(constant) => Operand::Const(constant),
            local => Operand::Local(self.locals.use_of(local, &self.body).map_or(TypeId::VOID, |(_, ty)| ty)),
        });
        forms.slots[spelling.hash as usize % SLOTS] = forms.known.len() as u16;
        forms.known.push(Form {
            pieces: append(&mut forms.pieces, spelling.pieces().iter().copied()),
            operands: append(&mut forms.operands, operands),
            trailing: (spelling.end - self.end) as u32,
            ..form
        });
        forms.known.len() - 1
    }
}

#[inline(always)]
fn indices(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

fn append<T>(list: &mut Vec<T>, items: impl Iterator<Item = T>) -> Range<u32> {
    let start = list.len() as u32;
    list.extend(items);
    start..list.len() as u32
}
