//! Checks a module against the rules of the specification.

mod target_env;

use spvlab_diagnostics::Diagnostic;
pub use target_env::{Api, TargetEnv};

use crate::{InstIndex, Module};

/// Every independent error and warning, in the order of the instructions. A finding about the module
/// as a whole is placed at instruction 0, which an empty module does not have.
pub fn validate(module: &Module, env: Option<TargetEnv>) -> Vec<Diagnostic<InstIndex>> {
    let too_old = env.filter(|env| module.version() > env.highest_version());
    let message = |env: TargetEnv| format!("{env} takes SPIR-V up to {}", env.highest_version());
    too_old.map(|env| Diagnostic::error(InstIndex(0), message(env))).into_iter().collect()
}
