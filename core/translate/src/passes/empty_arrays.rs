//! SPIR-V has no array of length zero, so a value of such a type becomes an empty struct.

use spvlab_llvm::ir::Type;

use super::Pass;
use super::retype::{Lowering, retype};

/// In Vulkan these types describe the runtime arrays of buffers, and stay.
pub const PASS: Pass = Pass {
    name: "empty-arrays",
    run: |module, target| if target.is_vulkan() { Ok(false) } else { retype(module, target, &LOWERING) },
};

const LOWERING: Lowering = Lowering {
    reason: "stands for an array of length zero",
    is_illegal: |types, _, ty| matches!(types[ty], Type::Array { len: 0, .. }),
    replacement: |types, _, _| types.literal_struct(&[], false),
    constant: |module, _, ty| Some(module.zero(ty)),
    operation: |_, _| Ok(None),
};
