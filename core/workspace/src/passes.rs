//! The IR after each pass of the translator.

use similar::{Algorithm, TextDiff};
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
        let describe = |pair: &[PassResult]| {
            let diff =
                TextDiff::configure().algorithm(Algorithm::Patience).diff_lines(&pair[0].ir, &pair[1].ir);
            PassDiff { name: pair[1].name.to_owned(), diff: diff.unified_diff().to_string() }
        };
        self.passes(unit).windows(2).map(describe).collect()
    }
}
