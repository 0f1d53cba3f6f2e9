//! Pointing at lines, and following them from pane to pane.

use spvlab_model::protocol::{Location, SourceLine};
use spvlab_model::{Kind, Pane, Position, Range, Selection, View};

use super::{Change, Output, Reveal, Shared, State};

impl State {
    /// Known once the worker has seen the unit.
    pub fn kind(&self, unit: usize) -> Option<Kind> {
        Some(self.tabs.get(unit)?.report.as_ref()?.kind)
    }

    /// The listing that a view shows or, for a source, that was made from it.
    pub fn output(&self, view: View) -> Option<&Output> {
        match view {
            // The origins of a hex dump's instructions are lines of its listing, not of its text.
            View::Source(unit) if self.kind(unit) == Some(Kind::SpirvHexDump) => None,
            View::Source(unit) | View::Spirv(unit) => self.tabs.get(unit).map(|tab| &tab.output),
            View::Linked => Some(&self.linked),
        }
    }

    pub(super) fn origin(&self, view: View, line: u32) -> Option<SourceLine> {
        let output = self.output(view)?;
        match view {
            View::Source(unit) => (line > 0).then_some(SourceLine { unit, line }),
            _ => output.listing.as_ref()?.origin(line),
        }
    }

    /// The source line whose counterparts are lit: that under the pointer, or else under the cursor.
    pub fn pointed(&self) -> Option<SourceLine> {
        self.hovered.or_else(|| self.cursor.and_then(|(view, line)| self.origin(view, line)))
    }

    /// The lines of a view that belong with a source line.
    pub fn counterparts(&self, view: View, source: SourceLine) -> Vec<u32> {
        match (view, self.output(view).and_then(|output| output.listing.as_ref())) {
            (View::Source(unit), _) if unit == source.unit => vec![source.line],
            (View::Spirv(_) | View::Linked, Some(listing)) => listing.counterparts(source).collect(),
            _ => Vec::new(),
        }
    }

    pub(super) fn move_cursor(&mut self, view: View, line: u32, selection: Option<Selection>) {
        (self.cursor, self.hovered) = (Some((view, line)), None);
        if self.workspace.selection != selection {
            self.arrange().selection = selection;
        }
    }

    pub(super) fn follow(&mut self, view: View, line: u32) -> Change {
        let Some(source) = self.origin(view, line) else { return Change::View };
        let change = self.activate(source.unit);
        self.reveal = Some(Shared::new(Reveal::Counterparts { of: source, asked_in: view }));
        change
    }

    pub(super) fn go_to(&mut self, location: Location) -> Change {
        let (pane, unit) = match location.view {
            View::Source(unit) => (Pane::Source, unit),
            View::Spirv(unit) => (Pane::Spirv, unit),
            View::Linked => (Pane::Linker, self.active_unit()),
        };
        let changes = [self.activate(unit), self.set_pane(pane, true)];
        self.cursor = Some((location.view, location.range.start.line));
        self.reveal = Some(Shared::new(Reveal::Place(location)));
        if changes.contains(&Change::Interest) { Change::Interest } else { Change::View }
    }

    pub(super) fn reveal_selection(&mut self) {
        if let Some(Selection { view, first_line, last_line }) = self.workspace.selection {
            let start = Position { line: first_line, column: 1 };
            let end = Position { line: last_line, column: u32::MAX };
            self.go_to(Location { view, range: Range { start, end } });
        }
    }
}
