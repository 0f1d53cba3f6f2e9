//! The names of globals, which may be used before they are defined.

use spvlab_diagnostics::{Diagnostic, Origin, Span};

use super::recovery::closest;
use super::table::NameTable;
use super::upgrade::Intrinsic;
use super::{Parser, Result};
use crate::ir::{
    CallSiteId, ConstId, ConstKind, EntityRef, Global, GlobalId, GlobalKind, Linkage, Name, Symbol, Type,
    TypeId, Variable,
};

pub struct Symbols {
    by_name: NameTable<Option<GlobalId>>,
    /// By the index of the global.
    pub entries: Vec<Entry>,
    pub comdats: NameTable<Option<Span>>,
    pub comdat_uses: Vec<(Symbol, Span)>,
}

pub struct Entry {
    pub state: State,
    address: Option<(ConstId, TypeId)>,
    pub intrinsic: Option<Intrinsic>,
    /// How it was called last, which is most likely how it is called next.
    pub last_call: Option<CallSiteId>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    /// The global is a placeholder whose origin is the first use.
    Used,
    Defined,
    /// Its definition has an error, so its uses get none.
    Broken,
}

impl Symbols {
    pub fn new(text: &str) -> Self {
        Self {
            by_name: NameTable::new(text),
            entries: Vec::new(),
            comdats: NameTable::new(text),
            comdat_uses: Vec::new(),
        }
    }
}

impl Global {
    pub(super) fn placeholder(name: Name, span: Span, space: u32) -> Self {
        Self {
            name,
            origin: Origin::written(span),
            linkage: Linkage::External,
            value_type: TypeId::I8,
            space,
            align: None,
            section: None,
            attachments: None,
            kind: GlobalKind::Variable(Variable::default()),
        }
    }
}

impl Parser<'_> {
    /// The global of this name, or a new placeholder in `space`.
    #[inline]
    pub(super) fn global_named(&mut self, name: Name, span: Span, space: u32) -> GlobalId {
        self.symbols.by_name.entry(name).unwrap_or_else(|| self.new_global(name, span, space))
    }

    fn new_global(&mut self, name: Name, span: Span, space: u32) -> GlobalId {
        let id = match self.current_name(name) {
            Some(current) => self.global_named(current, span, space),
            None => {
                let intrinsic = Intrinsic::named(self.module.names.text(name));
                self.symbols.entries.push(Entry {
                    state: State::Used,
                    address: None,
                    intrinsic,
                    last_call: None,
                });
                self.module.globals.push(Global::placeholder(name, span, space))
            }
        };
        *self.symbols.by_name.entry(name).insert(id)
    }

    #[inline]
    pub(super) fn global_address(&mut self, ty: TypeId) -> Result<ConstId> {
        Ok(self.global_use(ty)?.1)
    }

    /// `'@' name`, as a value of type `ty`.
    pub(super) fn global_use(&mut self, ty: TypeId) -> Result<(GlobalId, ConstId)> {
        let start = self.position;
        let (b'@', &Type::Pointer { space }) = (self.next, &self.module.types[ty]) else {
            return Err(self.not_a_value_of(ty));
        };
        let name = self.name()?;
        let span = self.span_from(start);
        let id = self.global_named(name, span, space);
        let entry = &mut self.symbols.entries[id.index()];
        if let Some((address, known_type)) = entry.address
            && known_type == ty
        {
            return Ok((id, address));
        }
        if self.module.globals[id].space != space && entry.state != State::Broken {
            let role = if entry.state == State::Defined { "defined here" } else { "first used here" };
            let Global { space: known, origin, .. } = self.module.globals[id];
            let message = format!("`{}` is in address space {known}, not {space}", self.show_name('@', name));
            return Err(self.report(Diagnostic::error(span, message).with_label(origin.span, role)));
        }
        let address = self.module.constants.intern(ty, ConstKind::Global(id));
        entry.address = Some((address, ty));
        Ok((id, address))
    }

    /// Fills the placeholder of `global`'s name.
    pub(super) fn define_global(&mut self, mut global: Global, name_span: Span) -> Result<GlobalId> {
        let id = self.global_named(global.name, name_span, global.space);
        let Global { name, space, origin, value_type, .. } = self.module.globals[id];
        let entry = &mut self.symbols.entries[id.index()];
        if std::mem::replace(&mut entry.state, State::Defined) == State::Defined {
            // An intrinsic may be declared under both its old name and its new one.
            let is_repeated_intrinsic = entry.intrinsic.is_some()
                && value_type == global.value_type
                && !self.text[origin.span.range()].contains(&self.text[name_span.range()]);
            return if is_repeated_intrinsic {
                Ok(id)
            } else {
                Err(self.redefined('@', name, name_span, origin.span))
            };
        }
        if space != global.space {
            let message =
                format!("`{}` is in address space {}, not {space}", self.show_name('@', name), global.space);
            self.report(Diagnostic::error(origin.span, message).with_label(name_span, "defined here"));
        }
        global.name = name;
        self.module.globals[id] = global;
        if self.symbols.entries[id.index()].intrinsic != Some(Intrinsic::Debug) {
            self.module.by_name.insert(name, id);
            self.module.order.push(id);
        }
        Ok(id)
    }

    /// Marks the first global on the line of a failed entity, which is the one it meant to define.
    pub(super) fn excuse_global_at(&mut self, start: usize) {
        let Some(offset) = self.text[start..self.line_end(start)].find('@') else { return };
        let errors = self.errors.len();
        self.advance_to(start + offset);
        if let Ok(name) = self.name() {
            let id = self.global_named(name, Span::default(), 0);
            let state = &mut self.symbols.entries[id.index()].state;
            *state = if *state == State::Used { State::Broken } else { *state };
        }
        self.errors.truncate(errors);
    }

    /// Excuses the globals that were first named in a statement that failed.
    pub(super) fn forget_globals_from(&mut self, start: usize) {
        let entries = self.symbols.entries.iter_mut().rev().zip(self.module.globals.values().rev());
        for (entry, _) in entries.take_while(|(_, global)| global.origin.span.start as usize >= start) {
            entry.state = if entry.state == State::Used { State::Broken } else { entry.state };
        }
    }

    pub(super) fn finish_globals(&mut self) {
        self.declare_from_calls();
        self.declare_missing_intrinsics();
        for id in self.module.globals.keys() {
            if self.symbols.entries[id.index()].state == State::Used && !self.has_given_up() {
                self.undefined_global(id);
            }
        }
        for (name, span) in std::mem::take(&mut self.symbols.comdat_uses) {
            if self.symbols.comdats.entry(Name::Text(name)).is_none() {
                self.error(
                    span,
                    format!("the comdat `{}` is not defined", self.show_name('$', Name::Text(name))),
                );
            }
        }
    }

    #[cold]
    fn undefined_global(&mut self, id: GlobalId) {
        const LONGEST_COMPARED: usize = 80;
        const MOST_COMPARED: usize = 1000;
        let Global { name, origin, .. } = self.module.globals[id];
        let mut error =
            Diagnostic::error(origin.span, format!("`{}` is not defined", self.show_name('@', name)));
        let text = self.module.global_name(id);
        if (3..LONGEST_COMPARED).contains(&text.len()) {
            let known =
                self.module.order.iter().take(MOST_COMPARED).map(|&other| self.module.global_name(other));
            error.notes.extend(closest(text, known).map(|other| format!("did you mean `@{other}`?")));
        }
        if error.notes.is_empty() {
            error.notes.extend(self.declaration_note(id));
        }
        self.report(error);
    }
}
