//! Calls of functions that have no declaration, as in a pass's dump or Compiler Explorer's filtered IR.

use spvlab_diagnostics::Diagnostic;

use super::Parser;
use super::symbols::State;
use crate::ir::{CallSite, EntityRef, GlobalId, Type};

/// Names that start so come from a compiler, and so are no slip of the hand.
const RESERVED_PREFIXES: [&str; 2] = ["_Z", "__"];

impl Parser<'_> {
    /// How a function that is not declared was called.
    fn undeclared_call(&self, id: GlobalId) -> Option<&CallSite> {
        let entry = &self.symbols.entries[id.index()];
        let site = entry.last_call.filter(|_| entry.state == State::Used)?;
        Some(&self.module.call_sites[site])
    }

    /// In a text without any declaration, gives each function with a reserved name that of its call.
    pub(super) fn declare_from_calls(&mut self) {
        if self.module.functions().any(|(_, function)| function.is_declaration()) {
            return;
        }
        let mut declared = Vec::new();
        for id in self.module.globals.keys() {
            let Some(site) = self.undeclared_call(id) else { continue };
            if RESERVED_PREFIXES.iter().any(|prefix| self.module.global_name(id).starts_with(prefix)) {
                let CallSite { signature, convention, mut attributes, .. } = site.clone();
                attributes.function = None;
                self.declare(id, signature, convention, attributes);
                declared.push(id);
            }
        }
        let Some(&first) = declared.first() else { return };
        let first = &self.module.globals[first];
        let name = self.show_name('@', first.name);
        let message = match declared.len() - 1 {
            0 => format!("`{name}` is not declared, and gets the type of its call"),
            more => format!("`{name}` and {more} more are not declared, and get the types of their calls"),
        };
        self.warnings.push(Diagnostic::warning(first.origin.span, message));
    }

    /// The line that an undeclared function lacks.
    pub(super) fn declaration_note(&self, id: GlobalId) -> Option<String> {
        let site = self.undeclared_call(id)?;
        let Type::Function { result, params, variadic } = &self.module.types[site.signature] else {
            return None;
        };
        let params = params.iter().map(|&ty| self.show_type(ty)).chain(variadic.then(|| "...".to_owned()));
        Some(format!(
            "if it is defined elsewhere, add `declare {}{} {}({})`: a copy from a pass's dump or from \
             Compiler Explorer may have lost that line",
            site.convention.keyword().map_or(String::new(), |keyword| format!("{keyword} ")),
            self.show_type(*result),
            self.show_name('@', self.module.globals[id].name),
            params.collect::<Vec<_>>().join(", "),
        ))
    }
}
