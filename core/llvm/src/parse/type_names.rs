//! The names that a module gives its types.

use spvlab_diagnostics::Span;

use super::table::NameTable;
use super::{Parser, Result};
use crate::ir::{Name, TypeId};
use crate::limits::MAX_TYPE_ALIAS_CHARS;
use crate::print::is_type_longer_than;

pub struct State {
    by_name: NameTable<Option<Named>>,
    /// Names that were used before their definition.
    forward: Vec<Name>,
}

#[derive(Clone, Copy)]
struct Named {
    ty: TypeId,
    /// The definition or, until there is one, the first use.
    span: Span,
    is_defined: bool,
}

impl State {
    pub fn new(text: &str) -> Self {
        Self { by_name: NameTable::new(text), forward: Vec::new() }
    }
}

impl Parser<'_> {
    pub(super) fn named_type(&mut self) -> Result<TypeId> {
        let start = self.position;
        let name = self.name()?;
        let span = self.span_from(start);
        let named = self.type_names.by_name.entry(name).get_or_insert_with(|| {
            self.type_names.forward.push(name);
            Named { ty: self.module.types.declare_struct(name), span, is_defined: false }
        });
        Ok(named.ty)
    }

    #[inline]
    pub(super) fn is_type_name(&self, name: Name) -> bool {
        self.type_names.by_name.get(name).is_some_and(Option::is_some)
    }

    /// `name '=' 'type' ('opaque' | struct | type)`
    pub(super) fn type_definition(&mut self) -> Result {
        let start = self.position;
        let name = self.name()?;
        let span = self.span_from(start);
        self.expect(b'=')?;
        let earlier = *self.type_names.by_name.entry(name);
        if let Some(Named { is_defined: true, span: first, .. }) = earlier {
            return Err(self.redefined('%', name, span, first));
        }
        let has_keyword = self.expect_word("type");
        if has_keyword.is_ok() && !self.at_struct_body() && !self.at_word("opaque") {
            let alias = self.type_alias(name, span);
            // The uses of a faulty name need some type, or each would be an error too.
            let ty = alias.as_ref().map_or_else(|_| self.module.types.declare_struct(name), |&ty| ty);
            *self.type_names.by_name.entry(name) = Some(Named { ty, span, is_defined: true });
            return alias.map(drop);
        }
        let ty = earlier.map_or_else(|| self.module.types.declare_struct(name), |named| named.ty);
        *self.type_names.by_name.entry(name) = Some(Named { ty, span, is_defined: true });
        has_keyword?;
        self.module.type_spans.push((ty, span));
        match self.struct_body()? {
            Some((fields, packed)) => self.module.types.define_struct(ty, fields.into(), packed),
            None => self.expect_word("opaque")?,
        }
        Ok(())
    }

    fn type_alias(&mut self, name: Name, span: Span) -> Result<TypeId> {
        let ty = self.any_type()?;
        if self.type_names.by_name.entry(name).is_some() {
            return Err(self.error(span, "only a struct type can be used before its definition"));
        }
        if is_type_longer_than(&self.module, ty, MAX_TYPE_ALIAS_CHARS) {
            let message =
                format!("this name stands for more than the limit of {MAX_TYPE_ALIAS_CHARS} characters");
            return Err(self.error(span, message));
        }
        Ok(ty)
    }

    /// Forgets the uses of undefined types from `start` on, where a statement failed.
    pub(super) fn forget_types_from(&mut self, start: usize) {
        while let Some(&name) = self.type_names.forward.last() {
            let entry = self.type_names.by_name.entry(name);
            if entry.take_if(|named| !named.is_defined && named.span.start as usize >= start).is_none() {
                break;
            }
            self.type_names.forward.pop();
        }
    }

    pub(super) fn finish_types(&mut self) {
        for name in std::mem::take(&mut self.type_names.forward) {
            if let Some(Named { is_defined: false, span, .. }) = *self.type_names.by_name.entry(name) {
                self.error(span, format!("the type `{}` is not defined", self.show_name('%', name)));
            }
        }
    }
}
