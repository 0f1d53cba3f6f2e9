//! Replaces the calls that clang makes in a shader although nothing in Vulkan defines them.

use rustc_hash::FxHashMap;
use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{Align, Flags, IntPredicate, Module, Type, TypeId, Value};

use super::calls::is_overload_of;
use super::editing::call_overloaded;
use super::resources::{GET_POINTER, Resource, space};
use crate::Target;
use crate::passes::{Builder, Pass, Rewrite, rewrite_calls};
use crate::queries::is_undefined;

pub const RUNTIME_CALLS: Pass = Pass { name: "runtime-calls", run };

/// Gets the call's result type and arguments. `None` if they do not fit.
type Replacement = fn(&mut Builder, TypeId, &[Value]) -> Option<Rewrite>;

const CALLS: [(&str, Replacement); 4] = [
    ("__cxa_guard_acquire", acquire_guard),
    ("__cxa_guard_release", release_guard),
    ("llvm.dx.resource.load.rawbuffer", load_with_status),
    ("llvm.dx.resource.load.typedbuffer", load_with_status),
];

fn run(module: &mut Module, target: &Target) -> Result<bool, Diagnostic> {
    let declarations = module.functions().filter(|(_, function)| function.is_declaration());
    let known = |id| CALLS.iter().find(|(name, _)| is_overload_of(module.global_name(id), name));
    let replacements: FxHashMap<_, _> = declarations.filter_map(|(id, _)| Some((id, known(id)?.1))).collect();
    let reason = "stands for a function that Vulkan does not have";
    rewrite_calls(module, target, &replacements, reason, |builder, call, _, replace| {
        let arguments = builder.module.arguments(builder.body, call).to_vec();
        Ok(replace(builder, builder.body[call].ty, &arguments).unwrap_or(Rewrite::Keep))
    })
}

/// Each invocation has its own `static` variables, so a guard is only a flag in its first byte.
fn guard(builder: &Builder, arguments: &[Value]) -> Option<Value> {
    arguments.first().copied().filter(|&guard| builder.module.types.is_pointer(builder.type_of(guard)))
}

fn acquire_guard(builder: &mut Builder, result: TypeId, arguments: &[Value]) -> Option<Rewrite> {
    let guard = guard(builder, arguments).filter(|_| result == TypeId::I32)?;
    let flag = builder.load(TypeId::I8, guard, Align(0), Flags::empty());
    let is_first_time = builder.compare(IntPredicate::Eq, flag, 0);
    Some(Rewrite::Replace(builder.resize(is_first_time, 32, false)))
}

fn release_guard(builder: &mut Builder, result: TypeId, arguments: &[Value]) -> Option<Rewrite> {
    let guard = guard(builder, arguments).filter(|_| result == TypeId::VOID)?;
    let done = builder.int(TypeId::I8, 1);
    builder.store(done, guard, Align(0), Flags::empty());
    Some(Rewrite::Remove)
}

/// `Load(index, out status)`, as `(handle, index, offset?)`. Vulkan tells of no unmapped part of a buffer.
fn load_with_status(builder: &mut Builder, result: TypeId, arguments: &[Value]) -> Option<Rewrite> {
    let (&[handle, index], offset) = arguments.split_first_chunk()?;
    let Type::Struct { fields, .. } = &builder.module.types[result] else { return None };
    let [element, TypeId::I1] = fields[..] else { return None };
    let handle_type = builder.type_of(handle);
    Resource::of(builder.module, handle_type)?;
    if arguments[1..].iter().any(|&number| builder.type_of(number) != TypeId::I32) {
        return None;
    }
    let ty = builder.module.types.pointer(space::STORAGE_BUFFER);
    let mut pointer = call_overloaded(builder, GET_POINTER, &[ty, handle_type], ty, &[handle, index]);
    if let Some(&offset) = offset.first().filter(|&&offset| !is_undefined(builder.module, offset)) {
        pointer = builder.element_address(TypeId::I8, pointer, offset);
    }
    let pair = [builder.load(element, pointer, Align(0), Flags::empty()), builder.int(TypeId::I1, 1)];
    Some(Rewrite::Replace(builder.assemble(result, &pair)))
}
