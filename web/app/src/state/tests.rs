//! The reducer, without a browser.

use spvlab_model::protocol::{Listing, Report};
use spvlab_model::{Comparison, Launch, Position, Range, Side, Stamp, TextEdit};

use super::*;

fn opened(workspace: Workspace) -> State {
    let mut state = State::default();
    state.reduce(Action::Open(Box::new(workspace)));
    state
}

fn with_units(names: &[&str]) -> State {
    opened(Workspace {
        units: names.iter().map(|&name| Unit::text(name, name)).collect(),
        ..Workspace::default()
    })
}

fn names_after(state: &mut State, actions: impl IntoIterator<Item = UnitAction>) -> String {
    actions.into_iter().for_each(|action| drop(state.reduce(Action::Units(action))));
    assert_eq!(state.tabs.len(), state.workspace.units.len());
    state.workspace.units.iter().map(|unit| unit.name.as_str()).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_workspace_from_anywhere_has_an_active_unit() {
    let mut workspace = Workspace::default();
    workspace.layout.active_unit = 7;
    workspace.layout.sizes = vec![0];
    workspace.selection = Some(spvlab_model::Selection { view: View::Spirv(9), first_line: 0, last_line: 0 });
    let state = opened(workspace);
    assert_eq!((state.unit().name.as_str(), state.modified), ("a.ll", false));
    assert_eq!(state.share(Part::Pane(Pane::Source), Part::Pane(Pane::Spirv)), 0.5);
}

#[test]
fn removals_are_undone_last_first_and_spare_the_last_unit() {
    use UnitAction::{Activate, Remove, Restore};
    let mut state = with_units(&["a", "b", "c"]);
    assert_eq!(names_after(&mut state, [Activate(2), Remove, Activate(0), Remove, Remove]), "b");
    assert_eq!(names_after(&mut state, [Restore]), "a b");
    assert_eq!(state.notices, [Notice::Removed("c".into())]);
    assert_eq!(names_after(&mut state, [Restore, Restore]), "a b c");
}

#[test]
fn a_late_keystroke_reaches_the_unit_that_it_was_typed_in() {
    let mut state = with_units(&["a", "b"]);
    let start = Position { line: 1, column: 1 };
    let edits = vec![TextEdit { range: Range { start, end: start }, text: "typed ".into() }];
    let key = state.tab().key;
    state.reduce(Action::Units(UnitAction::Activate(1)));
    state.reduce(Action::Edit { key, edits });
    assert_eq!(state.workspace.units, [Unit::text("a", "typed a"), Unit::text("b", "b")]);
}

#[test]
fn names_stay_distinct() {
    let mut state = with_units(&["a.ll"]);
    let add = || UnitAction::Add(vec![Unit::text("a.ll", "")]);
    assert_eq!(names_after(&mut state, [add(), add()]), "a.ll a-2.ll a-3.ll");
    let rename = |name: &str| UnitAction::Rename(name.into());
    assert_eq!(names_after(&mut state, [rename("é"), rename(" "), rename("é")]), "a.ll a-2.ll é");
}

#[test]
fn a_comparison_follows_its_units() {
    let mut state = with_units(&["a", "b", "c"]);
    let side = |unit| Side { unit: Some(unit), options: None };
    state.reduce(Action::SetComparison(Comparison { left: side(1), right: side(2) }));
    assert_eq!(names_after(&mut state, [UnitAction::Remove, UnitAction::MoveTo(1)]), "c b");
    assert_eq!(state.workspace.layout.comparison, Some(Comparison { left: side(1), right: side(0) }));
}

#[test]
fn a_launch_follows_its_units_and_drops_a_removed_rival() {
    let mut state = with_units(&["a", "b"]);
    let side = |unit| Side { unit: Some(unit), options: None };
    let launch = Launch { module: side(1), against: Some(side(0)), ..Launch::default() };
    state.reduce(Action::Describe(Box::new(|workspace| workspace.launch = Some(launch))));
    assert_eq!(names_after(&mut state, [UnitAction::Remove]), "b");
    assert_eq!(state.workspace.launch, Some(Launch { module: side(0), ..Launch::default() }));
}

#[test]
fn the_last_good_listing_stays_as_stale() {
    let mut state = with_units(&["a", "b"]);
    for listing in [Some(Listing { text: "OpNop".into(), ..Listing::default() }), None] {
        state.reduce(Action::Receive(Outcome::Link { listing, report: Report::default() }));
    }
    assert!(state.linked.stale);
    assert_eq!(state.linked.listing.unwrap().text, "OpNop");
}

#[test]
fn looking_is_no_modification_and_keeps_the_stamp() {
    let stamp = Some(Stamp { version: "0.1.0".into(), digest: "0".into() });
    let mut state = opened(Workspace { stamp: stamp.clone(), ..Workspace::default() });
    state.reduce(Action::TogglePane(Pane::Passes));
    assert_eq!((state.modified, &state.workspace.stamp), (false, &stamp));
    state.reduce(Action::ApplyFlags { flags: "--strict".into(), replace: false });
    assert_eq!((state.modified, &state.workspace.stamp), (true, &None));
}
