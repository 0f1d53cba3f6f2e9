//! The editors: keeps CodeMirror showing what the state says, and passes on only what changed.

mod host;
mod marks;

use std::cell::Cell;
use std::rc::Rc;

use spvlab_model::protocol::{Listing, Report, SourceLine, UnitReport};
use spvlab_model::{Kind, View};
use yew::prelude::*;

pub use self::host::Host;
use crate::app::Store;
use crate::js;
use crate::state::{Reveal, Shared, State};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub store: Store,
    pub view: View,
    pub label: AttrValue,
    /// Each increase opens the search panel.
    pub searches: u32,
}

/// What an editor has been told, so that it is told nothing twice.
#[derive(Default)]
struct Drawn {
    key: Option<u32>,
    listing: Option<Shared<Listing>>,
    language: &'static str,
    unit_reports: Vec<Option<Shared<UnitReport>>>,
    link_report: Option<Shared<Report>>,
    pointed: Option<SourceLine>,
}

/// Shows a source or a listing.
pub struct CodeView {
    parent: NodeRef,
    editor: Option<js::Editor>,
    view: Rc<Cell<View>>,
    drawn: Drawn,
    revealed: Option<Shared<Reveal>>,
    searches: u32,
}

/// Stores `value`, and says whether it is news.
fn note<T: PartialEq>(known: &mut T, value: T) -> bool {
    std::mem::replace(known, value) != *known
}

impl Drawn {
    fn update(&mut self, editor: &js::Editor, state: &State, view: View) {
        let key = if view == View::Linked { 0 } else { state.tab().key };
        let switched = self.key != Some(key);
        if switched {
            *self = Self { key: Some(key), ..Self::default() };
        }
        let listed = note(&mut self.listing, state.output(view).and_then(|output| output.listing.clone()));
        let listing = self.listing.as_deref();
        match view {
            View::Source(_) if switched && state.read_only => {
                editor.open_output(key, state.unit().as_text().unwrap_or_default())
            }
            View::Source(_) if switched => {
                editor.open_source(key, state.unit().as_text().unwrap_or_default())
            }
            View::Spirv(_) | View::Linked if switched || listed => {
                editor.open_output(key, listing.map_or("", |listing| &listing.text));
            }
            _ => {}
        }
        if note(&mut self.language, language(state, view)) {
            editor.set_language(self.language);
        }
        if listed {
            editor.set_shades(&listing.map(|listing| marks::shades(view, listing)).unwrap_or_default());
        }
        if note(&mut self.pointed, state.pointed()) || switched {
            editor.light(&self.pointed.map(|line| state.counterparts(view, line)).unwrap_or_default());
        }
        let reported =
            note(&mut self.unit_reports, state.tabs.iter().map(|tab| tab.report.clone()).collect());
        if note(&mut self.link_report, state.link_report.clone()) || reported || listed {
            self.underline(editor, view);
        }
        editor.draw();
    }

    fn underline(&self, editor: &js::Editor, view: View) {
        let of_units = self.unit_reports.iter().flatten().flat_map(|report| &report.findings);
        let of_link = self.link_report.iter().flat_map(|report| &report.link_findings);
        editor.set_underlines(&js::to_json(&marks::underlines(view, of_units.chain(of_link))));
    }
}

fn language(state: &State, view: View) -> &'static str {
    match (view, state.kind(state.active_unit())) {
        (View::Source(_), None | Some(Kind::LlvmIr | Kind::Unusable)) => "llvm",
        _ => "spirv",
    }
}

/// Where to look for a source line's counterparts: at the start of their last run, since the names and
/// types that the line needs come earlier. For a function's header, that is not the function's end.
fn main_line(mut counterparts: &[u32], listing: Option<&Listing>) -> Option<u32> {
    if let ([others @ .., last], Some(listing)) = (counterparts, listing)
        && listing.text.lines().nth(*last as usize - 1).is_some_and(|text| text.ends_with("OpFunctionEnd"))
    {
        counterparts = others;
    }
    counterparts.chunk_by(|line, next| line + 1 == *next).next_back().map(|run| run[0])
}

fn reveal(editor: &js::Editor, state: &State, view: View, target: &Reveal) {
    match *target {
        Reveal::Place(location) if location.view == view => editor.select(&js::to_json(&location.range)),
        Reveal::Counterparts { of, asked_in } if asked_in != view => {
            let output = state.output(view).filter(|_| !matches!(view, View::Source(_)));
            let listing = output.and_then(|output| output.listing.as_deref());
            if let Some(line) = main_line(&state.counterparts(view, of), listing) {
                editor.scroll_to_line(line);
            }
        }
        _ => {}
    }
}

impl Component for CodeView {
    type Message = ();
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let Props { view, searches, .. } = *context.props();
        let (parent, drawn) = Default::default();
        Self { parent, editor: None, view: Rc::new(Cell::new(view)), drawn, revealed: None, searches }
    }

    fn view(&self, _: &Context<Self>) -> Html {
        html!(<div class="editor" ref={&self.parent} />)
    }

    fn rendered(&mut self, context: &Context<Self>, _: bool) {
        let Props { ref store, view, ref label, searches } = *context.props();
        let Some(parent) = self.parent.cast() else { return };
        self.view.set(view);
        let create = || js::Editor::new(&parent, label, Some(Host::new(store, self.view.clone())));
        let editor = self.editor.get_or_insert_with(create);
        self.drawn.update(editor, store, view);
        let has_text = matches!(view, View::Source(_)) || self.drawn.listing.is_some();
        if has_text
            && note(&mut self.revealed, store.reveal.clone())
            && let Some(target) = &self.revealed
        {
            reveal(editor, store, view, target);
        }
        if note(&mut self.searches, searches) {
            editor.search();
        }
    }

    fn destroy(&mut self, _: &Context<Self>) {
        self.editor.iter().for_each(js::Editor::destroy);
    }
}

#[derive(PartialEq, Properties)]
pub struct DiffProps {
    pub label: AttrValue,
    /// A unified diff.
    pub text: AttrValue,
}

#[component]
pub fn DiffView(props: &DiffProps) -> Html {
    let parent = use_node_ref();
    let editor = use_mut_ref(|| None);
    use_effect_with((parent.clone(), props.label.clone()), {
        let editor = editor.clone();
        move |(parent, label)| {
            editor.replace(parent.cast().map(|parent| js::Editor::new(&parent, label, None)));
            move || editor.borrow().iter().for_each(js::Editor::destroy)
        }
    });
    use_effect_with(props.text.clone(), move |text| {
        if let Some(editor) = &*editor.borrow() {
            editor.open_output(0, text);
            editor.set_language("diff");
            editor.draw();
        }
    });
    html!(<div class="editor diff" ref={parent} />)
}
