//! Issues as people see them: data with lines and columns, or text that quotes the lines.

use spvlab_diagnostics::{Diagnostic, FileSpan, Label, Severity, SourceFile, Span};
use spvlab_model::protocol::{Finding, Level, Location, Related};
use spvlab_model::{Kind, Position, Range, View};

use crate::{Issue, Place, Session};

/// The most findings that are listed for one unit, for the link, or for a task.
pub const MAX_FINDINGS: usize = 200;

impl Session {
    pub(crate) fn resolve(&self, place: Place) -> (View, SourceFile<'_>, Span) {
        match place {
            Place::Source(unit, span) => (View::Source(unit), self.source(unit), span),
            Place::Inst(view, inst) => match self.disassembly(view) {
                Some(disassembly) => (view, disassembly.file(), disassembly.span_of(inst)),
                None => self.resolve(Place::Source(view.unit().unwrap_or(0), Span::default())),
            },
        }
    }

    pub fn location(&self, place: Place) -> Location {
        let (view, file, span) = self.resolve(place);
        Location { view, range: range_in(file, span) }
    }

    /// An issue as data, with UTF-16 positions.
    pub fn finding(&self, issue: &Issue) -> Finding {
        let Diagnostic { severity, message, place, labels, notes, flag } = issue.diagnostic.clone();
        let related =
            |label: Label<Place>| Related { location: self.location(label.place), message: label.message };
        Finding {
            severity: match severity {
                Severity::Error => Level::Error,
                Severity::Warning => Level::Warning,
                Severity::Note => Level::Note,
            },
            stage: issue.stage,
            message,
            location: self.location(place),
            labels: labels.into_iter().map(related).collect(),
            notes,
            flag,
            spvlab_bug: issue.spvlab_bug,
        }
    }

    /// The first findings, errors before the others, and how many more there are.
    pub fn findings(&self, issues: &[Issue]) -> (Vec<Finding>, usize) {
        let listed = errors_first(issues).take(MAX_FINDINGS).map(|issue| self.finding(issue));
        (listed.collect(), issues.len().saturating_sub(MAX_FINDINGS))
    }

    /// What a view is called in messages. The lines of a binary are those of its disassembly.
    pub fn name_of(&self, view: View) -> String {
        match view {
            View::Spirv(unit) if self.kind(unit) != Kind::SpirvBinary => {
                format!("{} (as SPIR-V)", self.workspace().units[unit].name)
            }
            View::Source(unit) | View::Spirv(unit) => self.workspace().units[unit].name.clone(),
            View::Linked => "(linked)".to_owned(),
        }
    }

    /// Issues as text that quotes their lines, errors first. Only the first few are shown.
    pub fn render(&self, issues: &[Issue], colour: bool) -> String {
        if issues.is_empty() {
            return String::new();
        }
        let unit_names: Vec<_> = self.unit_indices().map(|unit| self.name_of(View::Spirv(unit))).collect();
        let linked_name = self.name_of(View::Linked);
        let in_file = |place| {
            let (view, file, span) = self.resolve(place);
            let name = match view {
                View::Source(_) => file.name,
                View::Spirv(unit) => &unit_names[unit],
                View::Linked => &linked_name,
            };
            FileSpan { file: SourceFile { name, ..file }, span }
        };
        let diagnostics = errors_first(issues).map(|issue| issue.diagnostic.clone().map_places(in_file));
        spvlab_diagnostics::render(diagnostics, colour)
    }
}

/// So that a cap on the number shown never hides an error behind warnings.
fn errors_first(issues: &[Issue]) -> impl ExactSizeIterator<Item = &Issue> {
    let (mut errors, others): (Vec<_>, Vec<_>) = issues.iter().partition(|issue| issue.is_error());
    errors.extend(others);
    errors.into_iter()
}

pub(crate) fn range_in(file: SourceFile<'_>, span: Span) -> Range {
    let [start, end] = [span.start, span.end].map(|offset| {
        let (line, column) = file.utf16_position(offset);
        Position { line, column }
    });
    Range { start, end }
}
