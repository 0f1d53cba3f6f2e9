//! Calls: arguments against the signature, and intrinsics against what LLVM defines.

use spvlab_diagnostics::{Diagnostic, Span};

use super::{Check, Fault, Verifier, ensure, fault};
use crate::intrinsic::{self, Signature};
use crate::ir::{
    Body, CallSiteId, ConstKind, EntityRef, GlobalId, InstId, Module, Opcode, Type, TypeId, Value,
};
use crate::print::{name_to_string, type_to_string};

/// What has been checked already, since many calls share a site and a callee.
pub struct Memory {
    is_site_sound: Vec<bool>,
    /// By the index of the global: a sound intrinsic's signature, if it has a known one.
    intrinsics: Vec<Option<Option<Known>>>,
}

#[derive(Clone, Copy)]
struct Known {
    signature: Signature,
    is_lifetime_marker: bool,
}

impl Memory {
    pub fn new(module: &Module) -> Self {
        Self {
            is_site_sound: vec![false; module.call_sites.len()],
            intrinsics: vec![None; module.globals.len()],
        }
    }
}

pub fn wrong_intrinsic_signature(
    module: &Module,
    callee: GlobalId,
    called: TypeId,
    span: Span,
) -> Diagnostic {
    Diagnostic::error(span, signature_message(module, callee, called))
        .with_label(module.globals[callee].origin.span, "declared here")
}

fn signature_message(module: &Module, callee: GlobalId, called: TypeId) -> String {
    let name = name_to_string(module, '@', module.globals[callee].name);
    let [declared, called] = [module.globals[callee].value_type, called].map(|ty| type_to_string(module, ty));
    format!("`{name}` has type `{declared}`, but is called as `{called}`")
}

impl Verifier<'_> {
    #[inline(never)]
    pub(super) fn call(&mut self, body: &Body, inst: InstId, site_id: CallSiteId) -> Check {
        let (module, site) = (self.module, &self.module.call_sites[site_id]);
        let type_of = |value: Value| body.type_of(value, &module.constants);
        let (Type::Function { result, params, variadic }, [callee, rest @ ..]) =
            (&module.types[site.signature], body.operands(inst))
        else {
            return ensure(false, "a call needs a callee and a function type");
        };
        let (arguments, ..) = site.split_operands(body[inst].op, rest);
        let count = arguments.len();
        if count < params.len() || (count > params.len() && !variadic) {
            return Err(fault!(
                "`{}` takes {} arguments, not {count}",
                self.show(site.signature),
                params.len()
            ));
        }
        self.require(module.types.is_pointer(type_of(*callee)), "the callee", "a pointer", type_of(*callee))?;
        self.require_type("the result", *result, body[inst].ty)?;
        self.fast_math(body[inst].flags, *result)?;
        for (&param, &argument) in params.iter().zip(arguments) {
            self.require_type("an argument", param, type_of(argument))?;
        }
        if *variadic || !self.calls.is_site_sound[site_id.index()] {
            self.attribute_list(
                &site.attributes,
                *result,
                arguments.iter().map(|&argument| type_of(argument)),
            )?;
            self.calls.is_site_sound[site_id.index()] = true;
        }
        match (*callee, module.as_global(*callee)) {
            (Value::Const(address), Some(global)) if self.is_intrinsic[address.index()] => {
                self.intrinsic_call(body, global, site.signature, arguments)
            }
            _ => {
                let is_special =
                    |&argument: &Value| matches!(type_of(argument), TypeId::METADATA | TypeId::LABEL);
                ensure(!arguments.iter().any(is_special), "only an intrinsic can take metadata")
            }
        }
    }

    fn intrinsic_call(
        &mut self,
        body: &Body,
        callee: GlobalId,
        called: TypeId,
        arguments: &[Value],
    ) -> Check {
        if self.module.globals[callee].value_type != called {
            return Err(signature_message(self.module, callee, called).into());
        }
        let known = match self.calls.intrinsics[callee.index()] {
            Some(known) => known,
            None => *self.calls.intrinsics[callee.index()].insert(known_intrinsic(self.module, callee)?),
        };
        let Some(Known { signature, is_lifetime_marker }) = known else { return Ok(()) };
        for position in signature.literals() {
            if !matches!(
                self.module.const_kind(arguments[position]),
                Some(ConstKind::Int(_) | ConstKind::Float(_))
            ) {
                return Err(fault!("argument {} of this intrinsic must be a literal", position + 1));
            }
        }
        let is_variable = || match arguments[0] {
            Value::Inst(inst) => matches!(body[inst].op, Opcode::Alloca { .. }),
            other => self.module.const_kind(other) == Some(&ConstKind::Poison),
        };
        ensure(!is_lifetime_marker || is_variable(), "a lifetime marker takes an `alloca` or `poison`")
    }
}

fn known_intrinsic(module: &Module, id: GlobalId) -> Result<Option<Known>, Fault> {
    let Some((base, signature)) = intrinsic::lookup(module.global_name(id)) else { return Ok(None) };
    let (types, ty) = (&module.types, module.globals[id].value_type);
    let result = if let Type::Function { result, .. } = types[ty] { result } else { ty };
    let is_result_possible = match base {
        "bswap" => types.int_bits(result).is_some_and(|bits| bits % 16 == 0),
        "scmp" | "ucmp" => types.int_bits(result) > Some(1),
        "masked.load" | "masked.expandload" | "vector.reverse" | "stepvector" => {
            types.lanes(result).is_some()
        }
        _ => true,
    };
    if !is_result_possible || !signature.admits(types, ty) {
        return Err(fault!("there is no `llvm.{base}` of type `{}`", type_to_string(module, ty)));
    }
    Ok(Some(Known { signature, is_lifetime_marker: base.starts_with("lifetime") }))
}
