//! Small IR-to-IR passes that leave only what SPIR-V can say.

mod aliases;
mod allocas;
pub(crate) mod atomics;
mod bit_strings;
mod bitcasts;
mod booleans;
mod builder;
mod constant_expressions;
mod constants;
mod constructors;
mod control_flow;
mod empty_arrays;
mod escapes;
mod floats;
mod integers;
pub mod limits;
mod long_initialisers;
mod memory;
mod retype;
mod rewrite;
pub(crate) mod shader;
mod survey;
mod switches;
mod type_set;
mod vectors;

pub(crate) use bit_strings::split;
pub(crate) use builder::add_global;
pub use builder::{Builder, LaneRule};
pub use rewrite::{Rewrite, callee, functions_with, rewrite, rewrite_calls};

use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{Module, TypeId, Types};
pub(crate) use survey::{Needs, Survey};

use crate::{Target, builtins, intrinsics};

#[derive(Clone, Copy)]
pub struct Pass {
    /// The heading in the pass view.
    pub name: &'static str,
    /// Says whether it changed the module.
    pub run: fn(&mut Module, &Target) -> Result<bool, Diagnostic>,
}

/// A pass, or one that asks the survey which functions to work on.
#[derive(Clone, Copy)]
pub(crate) enum Step {
    Plain(Pass),
    Surveyed(&'static str, fn(&mut Module, &mut Survey) -> Result<bool, Diagnostic>),
}

impl Step {
    fn name(self) -> &'static str {
        match self {
            Self::Plain(Pass { name, .. }) | Self::Surveyed(name, _) => name,
        }
    }
}

/// Every later pass counts on what these establish.
const FIRST: &[Pass] =
    &[limits::PASS, aliases::PASS, constructors::PASS, control_flow::BLOCK_ORDER, builtins::expansions::PASS];

/// Each pass may use what a later one legalises.
const COMMON: &[Step] = &[
    Step::Plain(constant_expressions::PASS),
    allocas::PASS,
    atomics::PASS,
    intrinsics::PASS,
    memory::PASS,
    bitcasts::PASS,
    Step::Plain(vectors::PASS),
    Step::Plain(empty_arrays::PASS),
    switches::PASS,
    booleans::PASS,
    Step::Plain(integers::HELPERS),
    Step::Plain(floats::BFLOAT_ARITHMETIC),
    Step::Plain(floats::AS_INTEGERS),
    Step::Plain(integers::PASS),
    Step::Plain(long_initialisers::PASS),
];

/// The result is no longer valid LLVM IR. The order of blocks stays.
const LAST: &[Pass] = &[control_flow::PHI_PREDECESSORS];

fn steps(is_vulkan: bool) -> impl Iterator<Item = Step> {
    let (early, late) = if is_vulkan { (shader::EARLY, shader::LATE) } else { (&[][..], &[][..]) };
    let plain = |lists: [&'static [Pass]; 2]| lists.into_iter().flatten().copied().map(Step::Plain);
    plain([FIRST, early]).chain(COMMON.iter().copied()).chain(plain([late, LAST]))
}

/// Makes a verified module legal for the target. `after_change` sees it after each pass that changed it.
pub fn legalise(
    module: &mut Module,
    target: &Target,
    after_change: &mut dyn FnMut(&'static str, &Module),
) -> Result<(), Diagnostic> {
    let mut survey = Survey::new(target);
    for step in steps(target.is_vulkan()) {
        let changed = match step {
            Step::Plain(pass) => (pass.run)(module, target)?,
            Step::Surveyed(_, run) => run(module, &mut survey)?,
        };
        if changed {
            survey.note_change();
            after_change(step.name(), module);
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
    steps(true).map(Step::name)
}
