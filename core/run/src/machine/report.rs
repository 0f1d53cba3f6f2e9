//! Collects what a run finds: one report for each instruction and kind of fault.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use spvlab_diagnostics::{Diagnostic, Label, Severity};
use spvlab_spirv::InstIndex;

use super::{Grid, Position, Thread};

/// After this many reports, a run only counts the rest.
pub const MAX_REPORTS: usize = 100;

/// A report shows this many of the innermost calls.
const MAX_CALLS_SHOWN: usize = 16;

const ORIGINS: &str = "it stems from memory that is unwritten or out of its lifetime, an OpUndef, an overflow, \
                       or a shift by the width or more";

pub type Report = Diagnostic<InstIndex>;

/// The run cannot go on, and its last report says why.
pub struct Stopped;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Fault {
    Address,
    Alignment,
    Race,
    UndefinedUse,
    /// Stands only if the output is still undefined when the run ends.
    UndefinedOutput,
    Divergence,
    Operand,
}

struct Entry {
    report: Report,
    repeats: u64,
}

#[derive(Default)]
pub struct Reports {
    /// The instruction that each step was decoded from.
    pub sources: Vec<InstIndex>,
    pub grid: Grid,
    entries: IndexMap<(InstIndex, Fault), Entry, FxBuildHasher>,
    /// The last instruction that broke a promise: its invocation, and a label that says how.
    suspect: Option<(u32, Position, &'static str)>,
    error: Option<Report>,
}

impl Reports {
    pub fn source(&self, position: Position) -> InstIndex {
        self.sources[position as usize]
    }

    fn place(&self, severity: Severity, thread: &Thread, message: String) -> Report {
        let mut report = Diagnostic::new(severity, self.source(thread.position), message);
        for &call in thread.calls.iter().rev().take(MAX_CALLS_SHOWN) {
            report = report.with_label(self.source(call), "called from here");
        }
        report.with_note(format!("in {}", self.grid.describe(thread.index)))
    }

    /// Reports a fault at the thread's instruction. The first time, it returns the report for more detail.
    #[cold]
    pub fn warn(
        &mut self,
        fault: Fault,
        thread: &Thread,
        message: &dyn Fn() -> String,
    ) -> Option<&mut Report> {
        let key = (self.source(thread.position), fault);
        if let Some(entry) = self.entries.get_mut(&key) {
            entry.repeats += 1;
            return None;
        }
        let report = self.place(Severity::Warning, thread, message());
        Some(&mut self.entries.entry(key).or_insert(Entry { report, repeats: 0 }).report)
    }

    /// Notes that the thread's instruction gave an undefined value, which is a fault only if it comes to matter.
    #[cold]
    pub fn suspect(&mut self, thread: &Thread, why: &'static str) {
        self.suspect = Some((thread.index, thread.position, why));
    }

    /// Reports that an undefined value decides `what`, such as "a branch".
    #[cold]
    pub fn undefined_use(&mut self, fault: Fault, thread: &Thread, what: &str) {
        let suspect = self.suspect.filter(|&(invocation, ..)| invocation == thread.index);
        let cause = suspect.map(|(_, position, why)| (self.source(position), why));
        let kind = if cause.is_some() { "undefined" } else { "uninitialised" };
        let Some(report) = self.warn(fault, thread, &|| format!("an {kind} value decides {what}")) else {
            return;
        };
        match cause {
            Some((place, why)) => {
                report.labels.insert(0, Label { place, message: format!("perhaps because {why}") })
            }
            None => report.notes.push(ORIGINS.into()),
        }
    }

    #[cold]
    pub fn stop(&mut self, thread: &Thread, message: impl Into<String>) -> Stopped {
        self.error = Some(self.place(Severity::Error, thread, message.into()));
        Stopped
    }

    /// Stops the run at a budget that `flag` raises.
    #[cold]
    pub fn stop_at_budget(&mut self, thread: &Thread, message: String, flag: String) -> Stopped {
        self.error = Some(self.place(Severity::Error, thread, message).with_flag(flag));
        Stopped
    }

    pub fn suspects_outputs(&self) -> bool {
        self.entries.keys().any(|&(_, fault)| fault == Fault::UndefinedOutput)
    }

    /// All reports in the order they arose. `left_undefined` says whether an undefined value that an
    /// instruction stored is still in an output.
    pub fn finish(&mut self, left_undefined: impl Fn(InstIndex) -> bool) -> Vec<Report> {
        let standing = (self.entries.drain(..))
            .filter(|&((source, fault), _)| fault != Fault::UndefinedOutput || left_undefined(source));
        let mut reports: Vec<_> = standing
            .map(|(_, Entry { report, repeats })| match repeats {
                0 => report,
                1 => report.with_note("it happened once more"),
                _ => report.with_note(format!("it happened {repeats} more times")),
            })
            .collect();
        if reports.len() > MAX_REPORTS {
            let note = format!("{} more reports are left out", reports.len() - MAX_REPORTS);
            reports.truncate(MAX_REPORTS);
            reports[MAX_REPORTS - 1].notes.push(note);
        }
        reports.extend(self.error.take());
        reports
    }
}
