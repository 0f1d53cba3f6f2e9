//! The panes in their two rows, which the playground and the widget share.

mod compare;
mod diagnostics;
mod frame;
mod listing;
mod notices;
mod passes;
mod source;
mod splitter;
mod symbols;
mod tabs;
mod tools;

use spvlab_model::Pane;
use yew::prelude::*;

pub use self::diagnostics::finding_item;
pub use self::frame::{Frame, name, placeholder};
use self::splitter::Splitter;
pub use self::tools::stem;
use crate::app::{Store, WithStore};
use crate::js;
use crate::run::RunPane;
use crate::state::{LOWER_PANES, Part, UPPER_PANES};

/// Draws nothing until a workspace was opened.
#[component]
pub fn Panes(WithStore { store }: &WithStore) -> Html {
    // The choices are the last thing that the first result asks for.
    use_effect_with(store.choices.is_some(), |&is_shown| {
        if is_shown {
            js::prefetch();
        }
    });
    if store.tabs.is_empty() {
        return Html::default();
    }
    let row = |part, panes: &[Pane]| {
        let open = panes.iter().filter(|&&pane| store.shows(pane));
        let parts: Vec<_> = open.map(|&pane| (Part::Pane(pane), content(store, pane))).collect();
        let style = format!("--size: {}", store.size(part));
        (!parts.is_empty()).then(|| (part, html!(<div class="row" {style}>{divided(store, parts)}</div>)))
    };
    let rows = [row(Part::UpperRow, &UPPER_PANES), row(Part::LowerRow, &LOWER_PANES)];
    html! {
        <>
            <notices::Notices store={store.clone()} />
            // Each workspace gets new editors.
            <div class={classes!("panes", store.diagnostics_grow().then_some("growing"))} key={store.opened} aria-busy={(!store.settled).to_string()}>
                {divided(store, rows.into_iter().flatten().collect())}
            </div>
        </>
    }
}

/// The parts with a splitter between neighbours, keyed so that each outlives the closing of another.
fn divided(store: &Store, parts: Vec<(Part, Html)>) -> Html {
    let mut before = None;
    let parts = parts.into_iter().map(|(part, content)| {
        let splitter =
            before.replace(part).map(|first| html!(<Splitter store={store.clone()} {first} second={part} />));
        html!(<key={part.index()}>{splitter.unwrap_or_default()}{content}</>)
    });
    parts.collect()
}

fn content(store: &Store, pane: Pane) -> Html {
    let store = store.clone();
    match pane {
        Pane::Source => html!(<source::SourcePane {store} />),
        Pane::Spirv => html!(<listing::SpirvPane {store} />),
        Pane::Linker => html!(<listing::LinkerPane {store} />),
        Pane::Passes => html!(<passes::PassesPane {store} />),
        Pane::Compare => html!(<compare::ComparePane {store} />),
        Pane::Diagnostics => html!(<diagnostics::DiagnosticsPane {store} />),
        Pane::Run => html!(<RunPane {store} />),
    }
}
