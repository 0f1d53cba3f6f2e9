//! Small IR-to-IR passes that leave only what SPIR-V can say.

mod builder;
mod control_flow;
mod rewrite;
mod shader;

pub use builder::Builder;
pub use rewrite::{Rewrite, functions_with, rewrite};
use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::Module;

use crate::Target;

#[derive(Clone, Copy)]
pub struct Pass {
    /// The heading in the pass view.
    pub name: &'static str,
    /// Says whether it changed the module.
    pub run: fn(&mut Module, &Target) -> Result<bool, Diagnostic>,
}

/// Every later pass counts on what these establish.
const FIRST: &[Pass] = &[control_flow::BLOCK_ORDER];

/// Each pass may use what a later one legalises.
const COMMON: &[Pass] = &[];

/// The result is no longer valid LLVM IR.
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
