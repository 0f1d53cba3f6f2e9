//! What makes a module valid.

use spvlab_diagnostics::{Diagnostic, Span};

use crate::ir::{GlobalId, Module, TypeId};
use crate::print::{name_to_string, type_to_string};

pub fn wrong_intrinsic_signature(
    module: &Module,
    callee: GlobalId,
    called: TypeId,
    span: Span,
) -> Diagnostic {
    let declared = &module.globals[callee];
    let (name, called) = (name_to_string(module, '@', declared.name), type_to_string(module, called));
    let message = format!(
        "`{name}` has type `{}`, but is called as `{called}`",
        type_to_string(module, declared.value_type)
    );
    Diagnostic::error(span, message).with_label(declared.origin.span, "declared here")
}
