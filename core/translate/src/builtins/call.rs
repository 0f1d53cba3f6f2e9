//! One call of a builtin, and access to its arguments.

use spvlab_llvm::ir::{CallSiteId, ConstKind, Type, TypeId, Value};
use spvlab_spirv::spv::Op;

use super::lowering::ByType;
use super::{Builtin, Lowering, Parameter, passed_type};
use crate::emit::{Emitter, SpirvType, Ty, Typed};

pub(super) struct Call<'a> {
    pub builtin: &'a Builtin,
    /// Without the `sret` one.
    pub arguments: &'a [Value],
    pub result: Ty,
}

/// Why a call does not fit its builtin: the end of a sentence that starts with the builtin's name.
pub(super) struct Misfit(pub String);

pub(super) type Lowered = Result<Typed, Misfit>;

pub(super) fn misfit<T>(reason: &str) -> Result<T, Misfit> {
    Err(Misfit(reason.to_owned()))
}

impl Call<'_> {
    pub fn argument(&self, position: usize) -> Result<Value, Misfit> {
        let missing = || Misfit(format!("takes more than {} arguments", self.arguments.len()));
        self.arguments.get(position).copied().ok_or_else(missing)
    }

    pub fn param(&self, position: usize) -> Parameter {
        self.builtin.params.get(position).copied().unwrap_or_default()
    }
}

impl Emitter<'_> {
    pub(crate) fn builtin_call(
        &mut self,
        builtin: &Builtin,
        site: CallSiteId,
        arguments: &[Value],
        result: Ty,
    ) -> Typed {
        let through = builtin
            .returns_through
            .or_else(|| passed_type(self.module, &self.module.call_sites[site].attributes, 0, "sret"));
        let (destination, call) = match (through, arguments) {
            (Some(ty), [destination, arguments @ ..]) => {
                (Some(*destination), Call { builtin, arguments, result: self.unwrapped(ty, builtin) })
            }
            _ => (None, Call { builtin, arguments, result }),
        };
        self.spelt_out.push(self.origin.span);
        let lowered =
            builtin.lowering.emit(self, &call).and_then(|value| self.as_declared(value, call.result));
        let value = lowered.unwrap_or_else(|Misfit(reason)| {
            self.refuse(format!("the builtin `{}` {reason}", builtin.name));
            self.undefined(call.result)
        });
        match destination {
            Some(destination) => {
                let pointer = self.pointer_to(destination, value.ty);
                self.effect(Op::Store, &[pointer.id, value.id])
            }
            None if result == Ty::VOID => Typed::NONE,
            None if value == Typed::NONE => self.null(result),
            None => value,
        }
    }

    /// Users of a call count on its declared type, unless that is a pointer or a handle.
    fn as_declared(&mut self, value: Typed, declared: Ty) -> Lowered {
        use SpirvType::{Array, Bool, Float, Int, Struct, Vector};
        let is_data = matches!(
            self.kind(declared),
            Bool | Int { .. } | Float(_) | Vector(..) | Array { .. } | Struct { .. }
        );
        if value.ty == declared || value == Typed::NONE || !is_data {
            return Ok(value);
        }
        match (self.int_bits(value.ty), self.int_bits(declared)) {
            (Some(_), Some(_)) if self.lanes(value.ty) == self.lanes(declared) => {
                Ok(self.resize(value, declared, false))
            }
            _ => misfit("does not return the type that this call gives it"),
        }
    }

    /// C++ passes a class such as `sycl::half` through memory; the instruction wants the number in it.
    fn unwrapped(&mut self, mut ty: TypeId, builtin: &Builtin) -> Ty {
        while let Type::Struct { fields, .. } = &self.module.types[ty]
            && let [only] = fields[..]
            && !matches!(builtin.lowering, Lowering::SpecConstantComposite)
        {
            ty = only;
        }
        self.lower(ty)
    }

    pub(super) fn argument(&mut self, call: &Call<'_>, position: usize) -> Lowered {
        Ok(self.value(call.argument(position)?))
    }

    /// An argument, with the handle type or pointee that the builtin's name gives it.
    pub(super) fn typed_argument(&mut self, call: &Call<'_>, position: usize) -> Lowered {
        let (argument, param) = (call.argument(position)?, call.param(position));
        if let Some(passed) = param.by_value {
            let ty = self.unwrapped(passed, call.builtin);
            let pointer = self.pointer_to(argument, ty);
            return Ok(self.inst(Op::Load, ty, &[pointer.id]));
        }
        let (written, constant) =
            (&self.module.types[self.type_of(argument)], self.module.const_kind(argument));
        Ok(match (param.handle, param.pointee, written) {
            (Some(handle), _, Type::Pointer { .. } | Type::Int(_)) if constant.is_some() => {
                let ty = self.lower(handle);
                self.coerced(argument, ty)
            }
            (_, Some(pointee), Type::Pointer { .. }) => {
                let pointee = self.lower(pointee);
                self.pointer_to(argument, pointee)
            }
            _ if matches!(constant, Some(ConstKind::Global(_))) => self.pointer(argument),
            _ => {
                let value = self.value(argument);
                self.usable_here(value)
            }
        })
    }

    /// An integer argument at the width that the instruction wants.
    pub(super) fn integer_argument(&mut self, call: &Call<'_>, position: usize, ty: Ty) -> Lowered {
        let argument = call.argument(position)?;
        if let Some(constant) = self.module.as_int(argument) {
            return Ok(self.int(ty, constant));
        }
        if !matches!(self.module.types[self.type_of(argument)], Type::Int(_)) {
            return Err(Misfit(format!("takes an integer as argument {}", position + 1)));
        }
        let value = self.value(argument);
        Ok(self.resize(value, ty, false))
    }

    /// An argument that the instruction holds as a literal.
    pub(super) fn literal_argument(&self, call: &Call<'_>, position: usize) -> Result<u32, Misfit> {
        let constant = self.module.as_int(call.argument(position)?);
        constant
            .map(|bits| bits as u32)
            .ok_or_else(|| Misfit(format!("takes a constant as argument {}", position + 1)))
    }

    /// Picks by the type of the first argument.
    pub(super) fn by_type<T: Copy>(&self, choices: ByType<T>, call: &Call<'_>) -> Result<T, Misfit> {
        let is_float = self.module.types.float_kind(self.type_of(call.argument(0)?)).is_some();
        Ok(if is_float { choices[0] } else { choices[1 + usize::from(call.param(0).unsigned)] })
    }
}
