//! Edits and reloads: what is kept, and that a kept result is never a stale one.

use fastrand::Rng;
use spvlab_workspace::Session;
use spvlab_workspace::model::protocol::{Reply, Request};
use spvlab_workspace::model::{Position, Range, TextEdit, View};

use crate::{ASSEMBLY, KERNEL, LIBRARY, binary_of, listing_text, position, session_of, two_units};

fn address_of_words(session: &Session, view: View) -> *const u32 {
    session.module(view).unwrap().words().as_ptr()
}

#[test]
fn an_edit_rebuilds_its_unit_and_the_link_only() {
    let mut session = two_units();
    assert!(listing_text(&mut session, View::Linked).unwrap().contains("OpIAdd"));
    let (kernel, stamp) = (address_of_words(&session, View::Spirv(0)), session.stamp());
    let range = Range { start: position(LIBRARY, "|add"), end: position(LIBRARY, "add|") };
    session.handle(Request::Edit { unit: 1, edits: vec![TextEdit { range, text: "mul".into() }] });
    assert!(listing_text(&mut session, View::Linked).unwrap().contains("OpIMul"));
    assert_eq!(address_of_words(&session, View::Spirv(0)), kernel);
    assert!(stamp.change_notice(&session.stamp()).is_some());
}

/// Links hold digests like this one, so it never changes: they would all report another output.
#[test]
fn the_digest_is_that_of_format_1() {
    assert_eq!(session_of(&[("store.spvasm", ASSEMBLY.as_bytes())]).stamp().digest, "a7f36ac156ae9f37");
}

#[test]
fn renaming_and_reordering_rebuild_no_unit() {
    let mut session = two_units();
    let library = address_of_words(&session, View::Spirv(1));
    let mut workspace = session.workspace().clone();
    workspace.units.reverse();
    workspace.units[0].name = "renamed.ll".into();
    session.load(workspace);
    assert_eq!(address_of_words(&session, View::Spirv(0)), library);
}

fn random_position(random: &mut Rng) -> Position {
    Position { line: random.u32(..26), column: random.u32(..60) }
}

fn random_change(random: &mut Rng, session: &Session) -> Request {
    let mut workspace = session.workspace().clone();
    match random.u8(..8) {
        0 => random.shuffle(&mut workspace.units),
        1 => workspace.options.target = random.bool().then(|| "spir".into()),
        2 => workspace.link.create_library ^= true,
        3 => workspace.layout.filters.hide_names ^= true,
        _ => {
            let start = random_position(random);
            let range = Range { start, end: Position { column: start.column + random.u32(..3), ..start } };
            let text = ["", " ", "\n", "\"", "%", "é🦀", "{", "\\", "```\n", ";"][random.usize(..10)].into();
            return Request::Edit { unit: random.usize(..5), edits: vec![TextEdit { range, text }] };
        }
    }
    Request::Load(Box::new(workspace))
}

fn random_query(random: &mut Rng) -> Request {
    let unit = random.usize(..5);
    let view = [View::Source(unit), View::Spirv(unit), View::Linked][random.usize(..3)];
    match random.u8(..12) {
        0 => Request::Report,
        1 => Request::Listing(view),
        2 => Request::Outline(view),
        3 => Request::LitTest(unit),
        4 => Request::Stamp,
        5 | 6 => Request::Completions(unit, random_position(random)),
        7 | 8 => Request::References(view, random_position(random)),
        _ => Request::Hover(view, random_position(random)),
    }
}

#[test]
fn after_any_changes_a_session_answers_as_a_new_one_does() {
    let mut random = Rng::with_seed(1);
    let binary = binary_of(&ASSEMBLY.replace("\"store\"", "\"second\""));
    let units =
        [KERNEL.as_bytes(), LIBRARY.as_bytes(), ASSEMBLY.as_bytes(), &binary].map(|bytes| ("unit", bytes));
    let mut answered = 0;
    for _ in 0..30 {
        let mut session = session_of(&units);
        for _ in 0..8 {
            session.handle(random_change(&mut random, &session));
            let mut fresh = Session::new(session.workspace().clone());
            for query in std::iter::repeat_with(|| random_query(&mut random)).take(8) {
                let reply = session.handle(query.clone());
                assert_eq!(reply, fresh.handle(query));
                answered += usize::from(reply != Reply::Nothing);
            }
        }
    }
    assert!(answered > 500, "{answered}");
}
