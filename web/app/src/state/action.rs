//! All that can happen to the state, and what follows from it.

use spvlab_model::protocol::{Choices, Listing, Location, Report, Request, SourceLine, UnitReport};
use spvlab_model::{
    Comparison, Filters, LinkOptions, Options, Pane, Selection, TextEdit, Unit, View, Workspace,
};

use super::{Dialog, Notice};

pub enum Action {
    Open(Box<Workspace>),
    /// Holds for the documents that the editors open from now on.
    SetReadOnly(bool),
    /// Keystrokes in the document of a tab, which need no longer be the active one.
    Edit {
        key: u32,
        edits: Vec<TextEdit>,
    },
    Units(UnitAction),
    SetOptions(Options),
    SetLinkOptions(LinkOptions),
    /// Flags as people paste them, added to the options or in their place.
    ApplyFlags {
        flags: String,
        replace: bool,
    },
    /// Changes what no module depends on: the title, the note or the launch.
    Describe(Box<dyn FnOnce(&mut Workspace)>),
    SetFilters(Filters),
    SetComparison(Comparison),
    TogglePane(Pane),
    /// Opens a pane and, where only one fits, puts it in front.
    ShowPane(Pane),
    Resize(Vec<u16>),
    /// The pointer is on a line of a view, or on none.
    Hover(Option<(View, u32)>),
    MoveCursor {
        view: View,
        line: u32,
        selection: Option<Selection>,
    },
    /// Scrolls the other panes to what belongs with a line.
    Follow(View, u32),
    GoTo(Location),
    Receive(Outcome),
    /// Asks the worker again after it failed.
    Retry,
    Notify(Notice),
    Dismiss(usize),
    ShowDialog(Option<Dialog>),
}

/// All but the first two act on the active unit.
pub enum UnitAction {
    Activate(usize),
    Add(Vec<Unit>),
    Rename(String),
    /// Swaps places with the unit at an index.
    MoveTo(usize),
    /// Removes the unit, which can be undone, and puts another in its place.
    Replace(Unit),
    Remove,
    /// Brings back the unit that was removed last.
    Restore,
}

/// What the worker gave. A listing is absent if errors left no module.
pub enum Outcome {
    Unit { unit: usize, listing: Option<Listing>, report: UnitReport },
    Link { listing: Option<Listing>, report: Report },
    Choices(Choices),
    Failure(String),
}

/// What an action means to the worker.
#[derive(Debug, PartialEq)]
pub enum Change {
    /// Nothing.
    View,
    /// Its copy of the workspace is out of date, but no result is.
    Description,
    /// Other results are needed, of the same input.
    Interest,
    /// One request brings it up to date.
    Step(Request),
    /// It needs the whole workspace again.
    Input,
}

impl Change {
    pub fn needs_results(&self) -> bool {
        !matches!(self, Self::View | Self::Description)
    }

    /// Whether it is an edit that adds next to nothing, unlike a paste.
    pub fn is_keystroke(&self) -> bool {
        const MAX_BYTES: usize = 16;
        let Self::Step(Request::Edit { edits, .. }) = self else { return false };
        edits.iter().map(|edit| edit.text.len()).sum::<usize>() <= MAX_BYTES
    }
}

/// Where the editors should scroll.
#[derive(Debug, PartialEq)]
pub enum Reveal {
    Place(Location),
    Counterparts { of: SourceLine, asked_in: View },
}
