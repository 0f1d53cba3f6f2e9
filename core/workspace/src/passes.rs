//! The IR after each pass of the translator.

use imara_diff::{Algorithm, BasicLineDiffPrinter, Diff, InternedInput, UnifiedDiffConfig};
use spvlab_model::protocol::PassDiff;
use spvlab_translate::PassResult;

use crate::input::Input;
use crate::{Session, options};

impl Session {
    /// A unit's IR as read, then after each pass that changed it. Empty unless the unit is readable IR.
    pub fn passes(&self, unit: usize) -> Vec<PassResult> {
        let workspace = self.workspace();
        let input = Input::detect(&workspace.units[unit], &mut Vec::new());
        let (Input::LlvmIr(code), Ok(options)) = (input, options::for_translator(&workspace.options)) else {
            return Vec::new();
        };
        spvlab_translate::translate(&code, &spvlab_translate::Options { record_passes: true, ..options })
            .passes
    }

    /// What each pass changed.
    pub fn pass_diffs(&self, unit: usize) -> Vec<PassDiff> {
        let describe = |[before, after]: &[PassResult; 2]| PassDiff {
            name: after.name.to_owned(),
            diff: unified_diff(&before.ir, &after.ir),
        };
        self.passes(unit).array_windows().map(describe).collect()
    }
}

/// A pass may change every other line, so this takes an algorithm that gives up being minimal for speed.
fn unified_diff(before: &str, after: &str) -> String {
    let input = InternedInput::new(before, after);
    let mut diff = Diff::compute(Algorithm::Myers, &input);
    diff.postprocess_lines(&input);
    diff.unified_diff(&BasicLineDiffPrinter(&input.interner), UnifiedDiffConfig::default(), &input)
        .to_string()
}
