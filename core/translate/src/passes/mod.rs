//! Small IR-to-IR passes that leave only what SPIR-V can say.

mod aliases;
mod allocas;
mod atomics;
mod bit_strings;
mod bitcasts;
mod booleans;
mod builder;
mod constant_expressions;
mod constants;
mod control_flow;
mod empty_arrays;
mod floats;
mod integers;
pub mod limits;
mod long_initialisers;
mod memory;
mod retype;
mod rewrite;
pub(crate) mod shader;
mod switches;
mod type_set;
mod vectors;

pub(crate) use bit_strings::split;
pub use builder::{Builder, LaneRule};
pub use rewrite::{Rewrite, functions_with, rewrite};
use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{Module, TypeId, Types};

use crate::{Target, intrinsics};

#[derive(Clone, Copy)]
pub struct Pass {
    /// The heading in the pass view.
    pub name: &'static str,
    /// Says whether it changed the module.
    pub run: fn(&mut Module, &Target) -> Result<bool, Diagnostic>,
}

/// Every later pass counts on what these establish.
const FIRST: &[Pass] = &[limits::PASS, aliases::PASS, control_flow::BLOCK_ORDER];

/// Each pass may use what a later one legalises.
const COMMON: &[Pass] = &[
    constant_expressions::PASS,
    allocas::PASS,
    atomics::PASS,
    intrinsics::PASS,
    memory::PASS,
    bitcasts::PASS,
    vectors::PASS,
    empty_arrays::PASS,
    switches::PASS,
    booleans::PASS,
    integers::HELPERS,
    floats::BFLOAT_ARITHMETIC,
    floats::AS_INTEGERS,
    integers::PASS,
    long_initialisers::PASS,
];

/// The result is no longer valid LLVM IR. The order of blocks stays.
const LAST: &[Pass] = &[control_flow::PHI_PREDECESSORS];

/// Makes a verified module legal for the target. `after_change` sees it after each pass that changed it.
pub fn legalise(
    module: &mut Module,
    target: &Target,
    after_change: &mut dyn FnMut(&'static str, &Module),
) -> Result<(), Diagnostic> {
    let stages: &[&[Pass]] = match target.is_vulkan() {
        true => &[FIRST, shader::EARLY, COMMON, shader::LATE, LAST],
        false => &[FIRST, COMMON, LAST],
    };
    for pass in stages.iter().copied().flatten() {
        if (pass.run)(module, target)? {
            after_change(pass.name, module);
        }
    }
    Ok(())
}

/// Whether this is a number or a vector that the target lacks.
fn is_illegal(types: &Types, target: &Target, ty: TypeId) -> bool {
    integers::is_illegal(types, target, ty)
        || floats::is_illegal(types, target, ty)
        || vectors::is_illegal(types, target, ty)
}

/// The name of every pass of either target, in order.
pub fn names() -> impl Iterator<Item = &'static str> {
    [FIRST, shader::EARLY, COMMON, shader::LATE, LAST].into_iter().flatten().map(|pass| pass.name)
}
