//! What makes a module valid, beyond its syntax.
//!
//! Code that gets a verified module relies on it: every instruction and constant has the operands
//! and types that its opcode asks for, and no type is recursive or nested past the limit.

mod attachments;
mod attributes;
mod calls;
mod constants;
mod flow;
mod globals;
mod memory;
mod operations;
mod types;

use rustc_hash::FxHashSet;
use spvlab_diagnostics::{Diagnostic, Span};

pub use self::calls::wrong_intrinsic_signature;
use crate::ir::{
    AttributeSetId, Body, ByForm, EntityRef, Global, GlobalKind, InstId, Module, Opcode, Type, TypeId, Value,
};
use crate::limits::MAX_ERRORS;
use crate::print::type_to_string;

#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    /// Leaves out control flow, for bodies from which faulty statements are missing.
    Instructions,
    Everything,
}

/// The message of what is wrong. Whoever asked knows the place.
type Fault = Box<str>;

type Check = Result<(), Fault>;

macro_rules! fault {
    ($($format:tt)*) => {
        $crate::verify::format_fault(format_args!($($format)*))
    };
}
use fault;

#[cold]
#[inline(never)]
fn format_fault(message: std::fmt::Arguments) -> Fault {
    message.to_string().into()
}

struct Verifier<'a> {
    module: &'a Module,
    sizing: Vec<types::Sizing>,
    errors: Vec<Diagnostic>,
    /// By the index of the constant: whether it is the address of an intrinsic.
    is_intrinsic: Vec<bool>,
    sound_attributes: FxHashSet<(AttributeSetId, attributes::Holder)>,
    is_form_faulty: ByForm<bool>,
    calls: calls::Memory,
    attachments: attachments::Memory,
}

pub fn module(module: &Module, extent: Extent) -> Vec<Diagnostic> {
    let sizing = match types::sizing(module) {
        Ok(sizing) => sizing,
        Err(error) => return vec![error],
    };
    let mut verifier = Verifier {
        module,
        sizing,
        errors: Vec::new(),
        is_intrinsic: constants::intrinsic_addresses(module),
        sound_attributes: FxHashSet::default(),
        is_form_faulty: ByForm::default(),
        calls: calls::Memory::new(module),
        attachments: attachments::Memory::new(module),
    };
    verifier.constants();
    for &id in &module.order {
        if verifier.has_given_up() {
            break;
        }
        let global = &module.globals[id];
        let check = verifier.global(id, global);
        verifier.report(global.origin.span, check);
        if let GlobalKind::Function(function) = &global.kind
            && !function.is_declaration()
        {
            verifier.body(global, &function.body, extent);
        }
    }
    verifier.aliases();
    verifier.errors.extend(verifier.attachments.debug_warning());
    verifier.errors
}

impl Verifier<'_> {
    #[inline(never)]
    fn body(&mut self, function: &Global, body: &Body, extent: Extent) {
        let Type::Function { result, .. } = self.module.types[function.value_type] else { return };
        let earlier_errors = self.errors.len();
        if self.has_faulty_form(body, result) {
            for id in body.inst_ids() {
                let check = self.form(body, id, result).and_then(|()| self.attached(&body[id]));
                self.report(body[id].origin.span, check);
            }
        } else {
            self.all_attached(body);
        }
        // Where a type is wrong, faults of flow are mostly echoes.
        if extent == Extent::Everything && self.errors.len() == earlier_errors {
            self.flow(body);
        }
    }

    fn has_faulty_form(&mut self, body: &Body, result: TypeId) -> bool {
        // Only its function decides whether a `ret` is right, so no earlier answer holds for it.
        let is_return = |id: &InstId| matches!(body[*id].op, Opcode::Ret);
        let mut known = std::mem::take(&mut self.is_form_faulty);
        let has_one = known.any(body, |id| !is_return(&id) && self.form(body, id, result).is_err());
        self.is_form_faulty = known;
        let terminators = body.order.iter().filter_map(|&block| body.terminator(block));
        has_one || terminators.filter(is_return).any(|id| self.form(body, id, result).is_err())
    }

    /// What an instruction's opcode, flags, types and constants decide. `result` is its function's.
    #[inline(never)]
    fn form(&mut self, body: &Body, id: InstId, result: TypeId) -> Check {
        let (inst, mut operands) = (&body[id], body.operands(id));
        match inst.op {
            Opcode::Call(site) | Opcode::Invoke(site) | Opcode::CallBr(site) => {
                self.call(body, id, site)?;
                operands = &operands[1..];
            }
            Opcode::Ret => self.ret(body, operands, result)?,
            op => self.operation(body, op, inst.flags, inst.ty, operands)?,
        }
        let is_intrinsic =
            |&operand: &Value| matches!(operand, Value::Const(it) if self.is_intrinsic[it.index()]);
        ensure(!operands.iter().any(is_intrinsic), constants::ADDRESS_OF_INTRINSIC)
    }

    #[inline]
    fn report(&mut self, span: Span, check: Check) {
        if let Err(message) = check {
            self.push_fault(span, message);
        }
    }

    #[cold]
    #[inline(never)]
    fn push_fault(&mut self, span: Span, message: Fault) {
        self.push(Diagnostic::error(span, message));
    }

    #[cold]
    fn push(&mut self, error: Diagnostic) {
        if !self.has_given_up() {
            self.errors.push(error);
        }
    }

    fn has_given_up(&self) -> bool {
        self.errors.len() >= MAX_ERRORS
    }

    fn show(&self, ty: TypeId) -> String {
        type_to_string(self.module, ty)
    }

    /// "`what` must be `kind`, not `ty`", unless `holds`.
    #[inline]
    fn require(&self, holds: bool, what: &str, kind: &str, ty: TypeId) -> Check {
        if holds { Ok(()) } else { Err(self.must_be(what, kind, ty)) }
    }

    #[cold]
    fn must_be(&self, what: &str, kind: &str, ty: TypeId) -> Fault {
        fault!("{what} must be {kind}, not `{}`", self.show(ty))
    }

    #[inline]
    fn require_type(&self, what: &str, expected: TypeId, found: TypeId) -> Check {
        if expected == found { Ok(()) } else { Err(self.must_have_type(what, expected, found)) }
    }

    #[cold]
    fn must_have_type(&self, what: &str, expected: TypeId, found: TypeId) -> Fault {
        self.must_be(what, &format!("`{}`", self.show(expected)), found)
    }
}

#[inline]
fn ensure(holds: bool, message: &str) -> Check {
    if holds { Ok(()) } else { Err(fault!("{message}")) }
}
