//! Checks a module against the rules of the specification and of a client environment.
//!
//! One walk gathers [`facts`]; a second applies the [`rules`] to each instruction; the rules about
//! the whole module come last. An instruction gets at most one error from its own rules, and
//! whatever uses a faulty result is left alone, so one slip gives one error.
//!
//! A rule takes a [`site::Site`], and most are a row of patterns from [`want`], result first:
//!
//! ```text
//! ShiftLeftLogical => &[INTS, INTS.like_result(), INTS.per_lane()]
//! ```
//!
//! Its test is a line in the family's file in `tests/validate/data`, marked `; error: TEXT` or
//! `; warning: TEXT`. A line of `; ---` starts another module, and `; Environment: NAME` sets its
//! environment. With `SPVLAB_ROUNDS=5000`, the tests damage each of those modules that many times.

mod facts;
mod report;
mod rules;
mod site;
mod target_env;
mod walk;
mod want;

use spvlab_diagnostics::Diagnostic;
pub use target_env::{Api, TargetEnv};

use crate::{Inst, InstIndex, Module};

/// Every independent error and warning, in the order of the instructions. A finding about the module
/// as a whole is placed at instruction 0, which an empty module does not have.
pub fn validate(module: &Module, env: Option<TargetEnv>) -> Vec<Diagnostic<InstIndex>> {
    let facts = facts::Facts::gather(module, env);
    let references = walk::check_instructions(&facts);
    rules::check_module(&facts, &references);
    let mut findings = facts.findings.take();
    findings.sort_by_key(|finding| (finding.place, finding.severity));
    findings.dedup_by(|later, earlier| {
        later.place == earlier.place && (!later.is_error() || facts.is_misplaced(later.place))
    });
    findings
}

/// Whether a finding leaves the module's meaning clear: it is about debug information, or it is there only
/// because `spirv-val` is stricter than the specification.
pub fn is_harmless(module: &Module, finding: &Diagnostic<InstIndex>) -> bool {
    let extended = module.insts_from(finding.place).next().and_then(Inst::ext_inst);
    extended.is_some_and(|(set, _)| set.is_debug_info())
        || finding.notes.first().is_some_and(|citation| citation == report::ONLY_SPIRV_VAL)
}
