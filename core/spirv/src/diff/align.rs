//! Aligns two sequences in time that grows only with their length.
//!
//! imara-diff, which the pass view uses, is quadratic where every item is common, as opcodes are.

use similar::algorithms::{Capture, Replace, myers};
use similar::{DiffOp, DiffTag};

/// Myers's algorithm is quadratic on unlike input, so it sees this many items at a time.
const WINDOW: usize = 2048;

pub(super) fn align(old: &[usize], new: &[usize]) -> Vec<DiffOp> {
    let mut operations = Vec::new();
    let (mut old_start, mut new_start) = (0, 0);
    while old_start < old.len() || new_start < new.len() {
        let (old_end, new_end) = (old.len().min(old_start + WINDOW), new.len().min(new_start + WINDOW));
        let mut capture = Replace::new(Capture::new());
        let Ok(()) = myers::diff(&mut capture, old, old_start..old_end, new, new_start..new_end);
        let mut found = capture.into_inner().into_ops();
        (old_start, new_start) = (old_end, new_end);
        // What is unmatched at a window's end may match further on, so the next window starts there.
        let is_far_in =
            |equal: &DiffOp| old_end - equal.old_range().end + new_end - equal.new_range().end < WINDOW;
        if (old_end < old.len() || new_end < new.len())
            && let Some(last) = found.iter().rposition(|it| it.tag() == DiffTag::Equal && is_far_in(it))
        {
            found.truncate(last + 1);
            (old_start, new_start) = (found[last].old_range().end, found[last].new_range().end);
        }
        found.into_iter().for_each(|operation| push(&mut operations, operation));
    }
    operations
}

/// Joins the unchanged runs on both sides of a window's edge.
fn push(operations: &mut Vec<DiffOp>, next: DiffOp) {
    match (operations.last_mut(), next) {
        (Some(DiffOp::Equal { len, .. }), DiffOp::Equal { len: more, .. }) => *len += more,
        _ => operations.push(next),
    }
}
