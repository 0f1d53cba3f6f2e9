//! All that the app shows, and the one reducer that changes it. Nothing here touches the browser.

mod action;
mod panes;
mod reading;
mod shared;
#[cfg(test)]
mod tests;
mod units;

use std::rc::Rc;

use spvlab_model::protocol::{Choices, Listing, Report, Request, SourceLine, UnitReport};
use spvlab_model::{Pane, Unit, View, Workspace, flags};

pub use self::action::{Action, Change, Outcome, Reveal, UnitAction};
pub use self::panes::{LOWER_PANES, Part, UPPER_PANES};
pub use self::shared::Shared;

#[derive(Clone, Default)]
pub struct State {
    /// Has at least one unit, once something was opened.
    pub workspace: Shared<Workspace>,
    /// Counts the workspaces that were opened.
    pub opened: u32,
    /// Whether the user has changed more than the looks of the workspace since it was opened.
    pub modified: bool,
    /// Whether the sources are only shown, as a widget may ask.
    pub read_only: bool,
    /// One for each unit.
    pub tabs: Vec<Tab>,
    pub removed: Vec<Removed>,
    pub linked: Output,
    /// The link's part of the report. The units' parts are in their tabs.
    pub link_report: Option<Shared<Report>>,
    pub choices: Option<Shared<Choices>>,
    /// Whether the results are those of the input as it is now.
    pub settled: bool,
    /// Why the worker gave no result.
    pub failure: Option<String>,
    hovered: Option<SourceLine>,
    pub cursor: Option<(View, u32)>,
    pub reveal: Option<Shared<Reveal>>,
    front: Option<Pane>,
    pub notices: Vec<Notice>,
    pub dialog: Option<Dialog>,
    keys_given: u32,
}

#[derive(Clone, Default)]
pub struct Tab {
    /// Names the unit's document in the editors.
    pub key: u32,
    pub output: Output,
    pub report: Option<Shared<UnitReport>>,
}

#[derive(Clone)]
pub struct Removed {
    pub unit: Shared<Unit>,
    index: usize,
}

/// The last good listing of a module.
#[derive(Clone, Default, PartialEq)]
pub struct Output {
    pub listing: Option<Shared<Listing>>,
    /// The input no longer gives a module.
    pub stale: bool,
}

impl Output {
    fn receive(&mut self, listing: Option<Listing>) {
        self.stale = listing.is_none();
        if let Some(listing) = listing.filter(|new| self.listing.as_deref() != Some(new)) {
            self.listing = Some(Shared::new(listing));
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    Warning(String),
    /// What was wrong with the flags that were given last.
    Flags(String),
    /// Names a unit, and offers to bring it back.
    Removed(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dialog {
    Examples,
    Drafts,
    Share,
    Help,
}

impl State {
    pub fn reduce(&mut self, action: Action) -> Change {
        let change = self.apply(action);
        self.settled &= !change.needs_results();
        change
    }

    fn apply(&mut self, action: Action) -> Change {
        match action {
            Action::Open(workspace) => return self.open(*workspace),
            Action::Edit { key, edits } => {
                let Some(unit) = self.tabs.iter().position(|tab| tab.key == key) else { return Change::View };
                self.modify().units[unit].apply(&edits);
                (self.hovered, self.cursor) = (None, None);
                return Change::Step(Request::Edit { unit, edits });
            }
            Action::Units(action) => return self.change_units(action),
            Action::SetOptions(options) => {
                self.modify().options = options;
                return Change::Input;
            }
            Action::SetLinkOptions(options) => {
                self.modify().link = options;
                return Change::Input;
            }
            Action::ApplyFlags { flags, replace } => return self.apply_flags(&flags, replace),
            Action::Describe(change) => {
                self.modified = true;
                change(self.arrange());
                return Change::Description;
            }
            Action::SetFilters(filters) => {
                self.arrange().layout.filters = filters;
                self.cursor = None;
                return Change::Step(Request::SetFilters(filters));
            }
            Action::TogglePane(pane) => return self.set_pane(pane, !self.shows(pane)),
            Action::ShowPane(pane) => return self.set_pane(pane, true),
            Action::Follow(view, line) => return self.follow(view, line),
            Action::GoTo(location) => return self.go_to(location),
            Action::SetReadOnly(read_only) => self.read_only = read_only,
            Action::Retry => return Change::Input,
            Action::SetComparison(comparison) => self.arrange().layout.comparison = Some(comparison),
            Action::Resize(sizes) => self.arrange().layout.sizes = sizes,
            Action::Hover(place) => self.hovered = place.and_then(|(view, line)| self.origin(view, line)),
            Action::MoveCursor { view, line, selection } => self.move_cursor(view, line, selection),
            Action::Receive(outcome) => self.receive(outcome),
            Action::Notify(notice) => self.notify(notice),
            Action::Dismiss(index) => drop(self.notices.splice(index..self.notices.len().min(index + 1), [])),
            Action::ShowDialog(dialog) => self.dialog = dialog,
        }
        Change::View
    }

    pub fn active_unit(&self) -> usize {
        self.workspace.layout.active_unit
    }

    pub fn unit(&self) -> &Unit {
        &self.workspace.units[self.active_unit()]
    }

    pub fn unit_names(&self) -> Vec<String> {
        self.workspace.units.iter().map(|unit| unit.name.clone()).collect()
    }

    pub fn tab(&self) -> &Tab {
        &self.tabs[self.active_unit()]
    }

    /// The workspace, for a change of how it is shown.
    fn arrange(&mut self) -> &mut Workspace {
        Rc::make_mut(&mut self.workspace.0)
    }

    /// The workspace, for a change of input. What a link recorded of the old input no longer holds.
    fn modify(&mut self) -> &mut Workspace {
        (self.modified, self.reveal) = (true, None);
        let workspace = self.arrange();
        (workspace.stamp, workspace.selection) = (None, None);
        workspace
    }

    fn open(&mut self, mut workspace: Workspace) -> Change {
        if workspace.units.is_empty() {
            workspace.units.push(Unit::text("a.ll", ""));
        }
        workspace.layout.active_unit = workspace.layout.active_unit.min(workspace.units.len() - 1);
        let (opened, keys_given) = (self.opened + 1, self.keys_given);
        *self = Self { opened, keys_given, choices: self.choices.take(), ..Self::default() };
        self.tabs = workspace.units.iter().map(|_| self.new_tab()).collect();
        self.workspace = Shared::new(workspace);
        self.reveal_selection();
        Change::Input
    }

    fn new_tab(&mut self) -> Tab {
        self.keys_given += 1;
        Tab { key: self.keys_given, ..Tab::default() }
    }

    fn apply_flags(&mut self, text: &str, replace: bool) -> Change {
        let Workspace { options, link, .. } = self.modify();
        if replace {
            (*options, *link) = Default::default();
        }
        let warnings = flags::apply(text, options, link);
        self.notices.retain(|notice| !matches!(notice, Notice::Flags(_)));
        if !warnings.is_empty() {
            self.notify(Notice::Flags(format!("Flags: {}.", warnings.join("; "))));
        }
        Change::Input
    }

    fn notify(&mut self, notice: Notice) {
        if !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }

    fn receive(&mut self, outcome: Outcome) {
        self.failure = None;
        self.settled |= !matches!(outcome, Outcome::Unit { .. });
        match outcome {
            Outcome::Unit { unit, listing, report } => {
                if let Some(tab) = self.tabs.get_mut(unit) {
                    tab.output.receive(listing);
                    replace_if_changed(&mut tab.report, report);
                }
            }
            Outcome::Link { listing, mut report } => {
                self.linked.receive(listing);
                self.linked.listing.take_if(|_| !self.workspace.wants_link());
                for (tab, report) in self.tabs.iter_mut().zip(report.units.drain(..)) {
                    replace_if_changed(&mut tab.report, report);
                }
                replace_if_changed(&mut self.link_report, report);
            }
            Outcome::Choices(choices) => self.choices = Some(Shared::new(choices)),
            Outcome::Failure(cause) => {
                self.failure = Some(cause);
                self.linked.stale = true;
                self.tabs.iter_mut().for_each(|tab| tab.output.stale = true);
            }
        }
    }
}

/// Keeps an equal value's identity, so that nothing is drawn again for it.
fn replace_if_changed<T: PartialEq>(slot: &mut Option<Shared<T>>, value: T) {
    if slot.as_deref() != Some(&value) {
        *slot = Some(Shared::new(value));
    }
}
