//! Calls: of functions, through pointers, and of the intrinsics that legalisation leaves.

use smallvec::SmallVec;
use spvlab_llvm::ir::{CallSiteId, ConstKind, Function, GlobalId, Module, Type, TypeId, Value};
use spvlab_spirv::spv::{Op, StorageClass};

use super::function::Operation;
use super::memory::VARIABLE_LENGTH_ARRAYS;
use super::pointers::FUNCTION_POINTERS;
use super::{Emitter, SpirvType, Ty, Typed};
use crate::builtins::Callee;
use crate::intrinsics::Native;
use crate::queries::{argument_align, as_alloca};

impl Emitter<'_> {
    pub(super) fn call(&mut self, site: CallSiteId, operation: &Operation<'_>) -> Typed {
        let module = self.module;
        let arguments = operation.inst.map_or(&[][..], |inst| module.arguments(self.frame.body, inst));
        if operation.ty == TypeId::VOID && is_empty_assembly(module, operation.operands[0]) {
            return Typed::NONE;
        }
        let callee = self.value(operation.operands[0]);
        let &SpirvType::FunctionAddress(id) = self.kind(callee.ty) else {
            return self.indirect_call(site, arguments, operation);
        };
        let result = self.lower(operation.ty);
        let value = match self.builtins.callee(id) {
            Callee::Function if self.is_call_of_a_cast(id, site) => {
                return self.indirect_call(site, arguments, operation);
            }
            Callee::Function => None,
            Callee::Builtin(builtin) => Some(self.builtin_call(builtin, site, arguments, result)),
            Callee::Native(native, count) => Some(self.native_call(*native, &arguments[..*count], result)),
            Callee::Intrinsic => self.intrinsic_call(id, site, arguments, operation),
        };
        match (value, module.function(id)) {
            (Some(value), _)
                if self.is_float(result) && operation.inst.is_some() && value.id + 1 == self.out.bound =>
            {
                self.newer_fast_math(value, operation.flags)
            }
            (Some(value), _) => value,
            (None, Some(function)) => self.direct_call(id, function, arguments, result),
            (None, None) => self.undefined(result),
        }
    }

    /// A call at another type than the callee's has a faithful translation only through a pointer.
    fn is_call_of_a_cast(&self, callee: GlobalId, site: CallSiteId) -> bool {
        self.module.call_sites[site].signature != self.module.globals[callee].value_type
            && self.target.allows(FUNCTION_POINTERS)
    }

    fn native_call(&mut self, native: Native, arguments: &[Value], result: Ty) -> Typed {
        let operands = self.ids(arguments);
        match native {
            Native::Extended(number) => self.extended(number, result, &operands),
            Native::Core(op) => self.inst(op, result, &operands),
        }
    }

    /// `None` for an intrinsic that stays an import.
    fn intrinsic_call(
        &mut self,
        id: GlobalId,
        site: CallSiteId,
        arguments: &[Value],
        operation: &Operation<'_>,
    ) -> Option<Typed> {
        let name = self.module.global_name(id);
        let mut words = name.split('.').skip(1);
        match (words.next()?, arguments) {
            ("memcpy", _) => {
                let aligns = [0, 1].map(|position| argument_align(self.module, site, position));
                self.copy_memory(arguments, aligns, operation);
            }
            ("lifetime", &[.., pointer]) => self.lifetime(pointer, words.next() == Some("start")),
            // SPIR-V cannot stop an invocation; the `unreachable` that follows says the rest.
            ("trap" | "debugtrap" | "ubsantrap", _) => {}
            ("stacksave", _) if self.target.allows(VARIABLE_LENGTH_ARRAYS) => {
                let ty = self.pointer_type(StorageClass::Function, Ty::U8);
                return Some(self.inst(Op::SaveMemoryINTEL, ty, &[]));
            }
            ("stackrestore", &[saved]) if self.target.allows(VARIABLE_LENGTH_ARRAYS) => {
                let saved = self.pointer_to(saved, Ty::U8);
                self.effect(Op::RestoreMemoryINTEL, &[saved.id]);
            }
            // Without variable-length arrays there is nothing to free.
            ("stacksave", _) => {
                let ty = self.lower(operation.ty);
                return Some(self.null(ty));
            }
            ("stackrestore", _) => {}
            ("assume", &[condition]) => {
                let condition = self.value(condition);
                self.effect(Op::AssumeTrueKHR, &[condition.id]);
            }
            ("expect", [_, _, ..]) => {
                let ty = self.lower(operation.ty);
                return Some(self.native_call(Native::Core(Op::ExpectKHR), &arguments[..2], ty));
            }
            _ if self.target.allows_unknown_intrinsic(name) => return None,
            _ => {
                let error = self.error(format!("`{name}` has no translation for this target"));
                self.report(error.with_flag("--spirv-allow-unknown-intrinsics"));
                return None;
            }
        }
        Some(Typed::NONE)
    }

    fn lifetime(&mut self, pointer: Value, starts: bool) {
        if as_alloca(self.frame.body, pointer).is_some() && !self.target.is_vulkan() {
            let variable = self.value(pointer);
            self.effect(if starts { Op::LifetimeStart } else { Op::LifetimeStop }, &[variable.id, 0]);
        }
    }

    fn direct_call(&mut self, id: GlobalId, function: &Function, arguments: &[Value], result: Ty) -> Typed {
        let callee = self.function(id, function);
        let variadic = matches!(
            self.module.types[self.module.globals[id].value_type],
            Type::Function { variadic: true, .. }
        );
        if variadic && arguments.len() > function.body.params.len() {
            let name = self.module.global_name(id);
            self.refuse(format!("SPIR-V has no variadic functions, so `{name}` cannot take these arguments"));
        }
        self.call_with(Op::FunctionCall, callee.id, callee.ty, arguments, result)
    }

    fn indirect_call(&mut self, site: CallSiteId, arguments: &[Value], operation: &Operation<'_>) -> Typed {
        let result = self.lower(operation.ty);
        if !self.need_extension(FUNCTION_POINTERS, "a call through a pointer") {
            return self.undefined(result);
        }
        let signature = self.lower(self.module.call_sites[site].signature);
        let callee = self.pointer_to(operation.operands[0], signature);
        self.call_with(Op::FunctionPointerCallINTEL, callee.id, signature, arguments, result)
    }

    /// A call whose types are not its callee's is valid IR, and undefined if it runs.
    fn call_with(&mut self, op: Op, callee: u32, signature: Ty, arguments: &[Value], wanted: Ty) -> Typed {
        let (result, params) = self.result_and_params(signature);
        let mut fits =
            params.len() == arguments.len() && (wanted == Ty::VOID || self.is_alike(result, wanted));
        let mut operands: SmallVec<[u32; 8]> = smallvec::smallvec![callee];
        for (position, &param) in params.iter().enumerate() {
            let argument = arguments.get(position).filter(|&&argument| {
                let given = self.lower(self.type_of(argument));
                self.is_alike(given, param)
                    || matches!(argument, Value::Const(_)) && self.is_image_or_sampler(param)
            });
            fits &= argument.is_some();
            operands.push(match argument {
                Some(&argument) => self.coerced(argument, param).id,
                None => self.undefined(param).id,
            });
        }
        if !fits {
            self.warn("this call's types are not those of its callee, so its behaviour is undefined");
        }
        let value = self.inst(op, result, &operands);
        match wanted {
            Ty::VOID => Typed::NONE,
            _ if self.is_alike(result, wanted) => value,
            _ => self.undefined(wanted),
        }
    }

    fn is_alike(&self, a: Ty, b: Ty) -> bool {
        a == b || (self.as_pointer(a).is_some() && self.as_pointer(b).is_some())
    }
}

/// `asm ""` only hides values from an optimiser, as Rust's `black_box` does.
fn is_empty_assembly(module: &Module, callee: Value) -> bool {
    matches!(module.const_kind(callee), Some(&ConstKind::InlineAsm(text)) if module.names[text].split('"').nth(1) == Some(""))
}
