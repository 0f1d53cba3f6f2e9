//! The buttons in the heading of a pane of code: search, outline and download.

use spvlab_model::protocol::{Location, OutlineItem, Reply, Request};
use spvlab_model::{Position, Range, View};
use yew::prelude::*;

use super::placeholder;
use crate::app::Store;
use crate::compiler::use_reply;
use crate::editor::CodeView;
use crate::js;
use crate::state::Action;
use crate::widgets::{Icon, Menu, icon_button, menu_item};

/// The tools for a view, and its editor.
#[hook]
pub fn use_code(store: &Store, view: View, label: &'static str) -> (Html, Html) {
    let searches = use_state(|| 0);
    let editor = html!(<CodeView store={store.clone()} {view} {label} searches={*searches} />);
    let tools = html! {
        <>
            {icon_button(Icon::Search, "Search", Callback::from(move |_| searches.set(*searches + 1)))}
            <Menu label="Outline" icon={Icon::Outline}><Outline store={store.clone()} {view} /></Menu>
            <Menu label="Download" icon={Icon::Download}>{downloads(store, view)}</Menu>
        </>
    };
    (tools, editor)
}

#[derive(PartialEq, Properties)]
struct OutlineProps {
    store: Store,
    view: View,
}

#[component]
fn Outline(&OutlineProps { ref store, view }: &OutlineProps) -> Html {
    let entry = |item: &OutlineItem| {
        let start = Position { line: item.first_line, column: 1 };
        let onclick = store.on(move |_| Action::GoTo(Location { view, range: Range { start, end: start } }));
        let kind = match (item.is_entry_point, item.is_declaration) {
            (true, _) => Some("entry point"),
            (_, true) => Some("declaration"),
            _ => None,
        };
        html!(<button class="item code" data-detail={kind} {onclick}>{&item.name}</button>)
    };
    match use_reply(store, Some(Request::Outline(view))).as_deref() {
        Some(Ok(Reply::Outline(items))) if !items.is_empty() => items.iter().map(entry).collect(),
        Some(Err(failure)) => placeholder(failure.clone()),
        Some(_) => placeholder("No functions."),
        None => Html::default(),
    }
}

/// A file name without its extension.
pub fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

fn downloads(store: &Store, view: View) -> Html {
    if let View::Source(_) = view {
        let (name, store) = (store.unit().name.clone(), store.clone());
        return menu_item(
            name,
            true,
            Callback::from(move |_| js::download(&store.unit().name, store.unit().bytes())),
        );
    }
    let stem = if view == View::Linked { "linked" } else { stem(&store.unit().name) };
    let exists = store.output(view).is_some_and(|output| output.listing.is_some() && !output.stale);
    let item = |extension, request: Request| {
        let (store, name) = (store.clone(), format!("{stem}.{extension}"));
        let label = name.clone();
        let onclick = move |_| {
            let name = name.clone();
            store.ask_then(request.clone(), move |store, reply| match reply {
                Reply::Binary(bytes) => js::download(&name, &bytes.0),
                Reply::Text(text) => js::download(&name, text.as_bytes()),
                _ => store.warn("There is no module to download while the source has errors."),
            });
        };
        menu_item(label, exists, onclick.into())
    };
    html!(<>{item("spv", Request::Binary(view))}{item("spvasm", Request::Assembly(view))}</>)
}
