//! What surrounds the panes in the playground: the header, the options, dialogs, drafts and the address.

mod drafts;
mod drafts_dialog;
mod files;
mod gallery;
mod header;
mod keys;
mod navigator;
mod options;
mod share;

use yew::prelude::*;

use self::navigator::{Navigator, use_navigator};
use crate::app::{Store, WithStore};
use crate::js;
use crate::panes::Panes;
use crate::state::{Action, Dialog};
use crate::widgets::Modal;

#[derive(PartialEq, Properties)]
struct WithNavigator {
    store: Store,
    navigator: Navigator,
}

#[component]
pub fn Playground(WithStore { store }: &WithStore) -> Html {
    let navigator = use_navigator(store);
    let chooser = use_node_ref();
    keys::use_shortcuts(store, &chooser);
    let dragging = files::use_drop(store, &navigator);
    use_effect_with(store.workspace.title.clone(), |title| {
        let title = if title.is_empty() { "spvlab".into() } else { format!("{title} · spvlab") };
        js::window().document().iter().for_each(|document| document.set_title(&title));
    });
    // The files for use offline wait for the first result.
    use_effect_with(store.choices.is_some(), |&ready| {
        if ready {
            js::keep_for_offline();
        }
    });
    let note = &store.workspace.note;
    html! {
        <>
            {header::header(store, &chooser)}
            <main class={classes!(dragging.then_some("dragging"))}>
                {options::bar(store)}
                if !note.is_empty() { <p class="workspace-note" data-title={store.workspace.title.clone()} tabindex="0">{note}</p> }
                <Panes store={store.clone()} />
            </main>
            {header::pane_switch(store)}
            {files::chooser(store, &navigator, &chooser)}
            {store.dialog.map(|shown| dialog(store, navigator.clone(), shown)).unwrap_or_default()}
        </>
    }
}

fn dialog(store: &Store, navigator: Navigator, dialog: Dialog) -> Html {
    let onclose = store.on(|_| Action::ShowDialog(None));
    let store = store.clone();
    let (title, content) = match dialog {
        Dialog::Examples => ("Examples", html!(<gallery::Gallery {store} {navigator} />)),
        Dialog::Drafts => ("Drafts", html!(<drafts_dialog::DraftList {store} {navigator} />)),
        Dialog::Share => ("Share", html!(<share::Share {store} />)),
        Dialog::Help => ("Keyboard shortcuts", keys::help()),
    };
    html!(<Modal {title} {onclose}>{content}</Modal>)
}
