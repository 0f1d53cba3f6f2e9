//! Settles which atomic instructions a shader has before its objects get their types. Vulkan has
//! none on private memory, and a compare-exchange loop needs its object to be integers.

use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{Module, Value};

use super::pointers::Addresses;
use super::resources::space;
use crate::Target;
use crate::passes::atomics::{Atomic, REASON, as_plain_accesses, expand_if_missing};
use crate::passes::{Builder, Pass, functions_with, rewrite};

pub const ATOMICS: Pass = Pass { name: "shader-atomics", run };

fn run(module: &mut Module, target: &Target) -> Result<bool, Diagnostic> {
    let mut changed = false;
    for function in functions_with(module, |body, inst| Atomic::of(module, body, inst).is_some()) {
        let mut addresses = Addresses::default();
        changed |= rewrite(module, target, &[function], REASON, &mut |builder, inst| match Atomic::of(
            builder.module,
            builder.body,
            inst,
        ) {
            Some(atomic) if is_private(builder, &mut addresses, atomic.pointer) => {
                Ok(as_plain_accesses(builder, inst, atomic))
            }
            _ => expand_if_missing(builder, inst),
        })?;
    }
    Ok(changed)
}

fn is_private(builder: &Builder, addresses: &mut Addresses, pointer: Value) -> bool {
    let object = addresses.of(builder.module, builder.body, builder.target, pointer).base;
    matches!(builder.module.types.address_space(builder.type_of(object)), Some(0 | space::PRIVATE))
}
