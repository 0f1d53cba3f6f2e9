//! The names of one function's values and blocks.
//!
//! A use that cannot be resolved when it is read, because the value comes later or has another
//! type, is kept until the function ends. Only then is it clear which line to blame.

use rustc_hash::FxHashSet;
use spvlab_diagnostics::{Diagnostic, Origin, Span};

use super::scope::{FIRST_PENDING, Marks, Slot, Use};
use super::{Parser, Result};
use crate::ir::{Block, BlockId, ConstKind, EntityRef, Name, TypeId, Value};

impl Parser<'_> {
    pub(super) fn start_locals(&mut self) {
        let (locals, body) = (&mut self.locals, &mut self.body);
        locals.forget_names();
        locals.next_number = 0;
        locals.misnumbered = 0;
        locals.is_block_defined.clear();
        body.params.clear();
        body.order.clear();
        body.insts.clear();
        body.pool.clear();
    }

    pub(super) fn local_name(&mut self) -> Result<Name> {
        if self.next == b'%' { self.name() } else { Err(self.expected("a name such as `%x`")) }
    }

    /// `'%' name | constant`
    pub(super) fn operand(&mut self, ty: TypeId) -> Result<Value> {
        if self.next != b'%' {
            return self.constant(ty).map(Value::Const);
        }
        let start = self.position;
        let name = self.name()?;
        self.locals.value(name, ty, &self.span_from(start))
    }

    /// `'%' name`, where a block is meant.
    pub(super) fn block_operand(&mut self) -> Result<Value> {
        let start = self.position;
        let (name, span) = (self.local_name()?, self.span_from(start));
        self.locals.block(&mut self.body.blocks, name, span)
    }

    pub(super) fn define_block(&mut self, name: Name, span: Span) -> BlockId {
        let name = self.count(name, span);
        let id = match self.locals.get(name).and_then(|slot| slot.value) {
            Some(Value::Block(id)) if !self.locals.is_block_defined[id.index()] => id,
            earlier => {
                earlier.inspect(|&earlier| self.defined_twice(name, earlier, span));
                self.locals.new_block(&mut self.body.blocks, name, span)
            }
        };
        self.locals.is_block_defined[id.index()] = true;
        self.body.blocks[id].origin = Origin::written(span);
        id
    }

    /// Binds a name, or the next number in place of a missing one, and returns which it was.
    #[inline(always)]
    pub(super) fn define_local(&mut self, name: Name, value: Value, ty: TypeId, span: Span) -> Name {
        let name = self.count(name, span);
        let (generation, slot) = (self.locals.generation, self.locals.slots.entry(name));
        match slot.value {
            Some(earlier) if slot.generation == generation => self.defined_twice(name, earlier, span),
            _ => *slot = Slot { generation, value: Some(value), ty },
        }
        name
    }

    /// Numbers may skip, but must rise.
    #[inline]
    fn count(&mut self, name: Name, span: Span) -> Name {
        let number = match name {
            Name::Text(_) => return name,
            Name::Number(number) => number,
            Name::None => self.locals.next_number as u32,
        };
        if u64::from(number) < self.locals.next_number {
            self.out_of_order(number, span);
        }
        self.locals.next_number = u64::from(number) + 1;
        Name::Number(number)
    }

    #[cold]
    fn out_of_order(&mut self, number: u32, span: Span) {
        self.locals.misnumbered += 1;
        let earlier = self.locals.get(Name::Number(number)).and_then(|slot| slot.value);
        if earlier.is_some_and(|value| !self.is_forward_block(value)) {
            return;
        }
        let least = self.locals.next_number;
        let mut error =
            Diagnostic::error(span, format!("`%{number}` is out of order: expected `%{least}` or higher"));
        // The slip may as well be in the number before, whose rightful owner is still to come.
        let previous = Name::Number((least - 1) as u32);
        if let Some(value) = self.locals.get(previous).and_then(|slot| slot.value) {
            error = error.with_label(self.definition_span(value), "the number before");
            self.locals.set(previous, None, TypeId::VOID);
        }
        self.report(error.with_note("parameters, blocks and results without a name take a number too"));
    }

    fn is_forward_block(&self, value: Value) -> bool {
        matches!(value, Value::Block(id) if !self.locals.is_block_defined[id.index()])
    }

    fn definition_span(&self, value: Value) -> Span {
        match value {
            Value::Inst(inst) => self.body[inst].origin.span,
            Value::Param(param) => self.body.params[param].span,
            Value::Block(block) => self.body.blocks[block].origin.span,
            Value::Const(_) => Span::default(),
        }
    }

    #[cold]
    fn defined_twice(&mut self, name: Name, earlier: Value, span: Span) {
        let first = self.definition_span(earlier);
        if let (Value::Block(id), true) = (earlier, self.is_forward_block(earlier)) {
            self.locals.is_block_defined[id.index()] = true;
            let message = format!("`{}` is a value, not a block", self.show_name('%', name));
            self.report(Diagnostic::error(first, message).with_label(span, "defined here"));
        } else {
            self.redefined('%', name, span, first);
        }
        self.locals.set(name, None, TypeId::VOID);
    }

    /// Takes back what a failed statement used, and excuses the name that it meant to define.
    #[cold]
    pub(super) fn abandon_statement(&mut self, start: usize, marks: Marks) {
        self.locals.pending.truncate(marks.pending);
        self.body.pool.truncate(marks.operands);
        for index in marks.blocks..self.body.blocks.len() {
            if !std::mem::replace(&mut self.locals.is_block_defined[index], true) {
                *self.locals.slots.entry(self.body.blocks[BlockId::new(index)].name) = Slot::default();
            }
        }
        self.calls.old_lifetime_markers.pop_if(|marker| marker.index() == self.body.insts.len());
        self.calls.was_debug_intrinsic = false;
        self.forms.forget();
        self.forget_types_from(start);
        self.forget_globals_from(start);
        let errors = self.errors.len();
        self.advance_to(start);
        let is_result = self.next == b'%';
        if let Ok(name) = self.name_at(start + usize::from(is_result)) {
            match self.locals.get(name).and_then(|slot| slot.value) {
                None => self.locals.set(name, None, TypeId::VOID),
                Some(Value::Block(id)) if !is_result && !self.locals.is_block_defined[id.index()] => {
                    self.locals.is_block_defined[id.index()] = true;
                }
                Some(_) => {}
            }
        }
        self.locals.misnumbered += usize::from(is_result && self.next != b'=');
        self.errors.truncate(errors);
    }

    /// Resolves the uses that came before their definitions, and reports those that fit none.
    pub(super) fn finish_locals(&mut self) {
        let mut resolved = Vec::with_capacity(self.locals.pending.len());
        let mut faults = std::mem::take(&mut self.locals.mismatched);
        for index in 0..self.locals.pending.len() {
            let used = self.locals.pending[index];
            resolved.push(match self.locals.get(used.name) {
                Some(Slot { value: Some(value), ty, .. }) if ty == used.ty => value,
                _ => {
                    faults.push(used);
                    Value::Const(self.module.constants.intern(used.ty, ConstKind::Poison))
                }
            });
        }
        self.locals.pending.clear();
        if !resolved.is_empty() {
            for operand in &mut self.body.pool {
                if let Value::Inst(inst) = *operand
                    && inst.index() >= FIRST_PENDING
                {
                    *operand = resolved[inst.index() - FIRST_PENDING];
                }
            }
        }
        if !faults.is_empty() {
            self.report_faults(faults);
        }
        for index in 0..self.locals.is_block_defined.len() {
            if !self.locals.is_block_defined[index] {
                let Block { name, origin, .. } = self.body.blocks[BlockId::new(index)];
                self.error(origin.span, format!("the block `{}` is not defined", self.show_name('%', name)));
            }
        }
    }

    /// One error for each value and type it was wrongly taken for, at the first such use.
    #[cold]
    fn report_faults(&mut self, mut faults: Vec<Use>) {
        faults.sort_unstable_by_key(|used| used.span);
        let rightly_used: FxHashSet<Value> = self.body.pool.iter().copied().collect();
        let mut reported = FxHashSet::default();
        for Use { name, ty: expected, span } in faults {
            let slot = self.locals.get(name);
            if !reported.insert((name, slot.map(|_| expected))) || self.has_given_up() {
                continue;
            }
            let (is_number, name) = (matches!(name, Name::Number(_)), self.show_name('%', name));
            let (value, ty) = match slot {
                Some(Slot { value: Some(value), ty, .. }) => (value, self.show_type(ty)),
                Some(_) => continue,
                None if is_number && self.locals.misnumbered > 0 => {
                    self.locals.misnumbered -= 1;
                    continue;
                }
                None => {
                    self.error(span, format!("`{name}` is not defined"));
                    continue;
                }
            };
            let (definition, expected) = (self.definition_span(value), self.show_type(expected));
            self.report(if definition > span && !rightly_used.contains(&value) {
                Diagnostic::error(
                    definition,
                    format!("`{name}` has type `{ty}`, but is used as `{expected}`"),
                )
                .with_label(span, "used here")
            } else {
                Diagnostic::error(span, format!("`{name}` has type `{ty}`, but `{expected}` is expected"))
                    .with_label(definition, "defined here")
            });
        }
    }
}
