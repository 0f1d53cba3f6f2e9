//! The app inside the widget's frame: the panes, and a bar with Reset and a link to the playground.

mod example;
mod host_page;

use std::rc::Rc;

use spvlab_model::{Workspace, permalink};
use wasm_bindgen::prelude::*;
use yew::prelude::*;

use self::example::Opening;
use self::host_page::{HostPage, Opener};
use crate::app::{Store, WithStore};
use crate::js;
use crate::panes::Panes;
use crate::state::Action;

/// The playground's address, from the frame's.
const PLAYGROUND: &str = "./";

#[component]
pub fn Embedded(WithStore { store }: &WithStore) -> Html {
    let connection = use_memo((), |()| connect(store));
    let host = connection.0.clone();
    let link = use_memo(store.workspace.clone(), |workspace| playground_link(workspace));

    use_effect({
        let (settled, revealing, host) = (store.settled, store.reveal.is_some(), host.clone());
        move || {
            if settled {
                host.drawn(revealing);
            }
        }
    });
    // The dialogs are the playground's.
    use_effect_with(store.dialog, {
        let (store, link) = (store.clone(), link.clone());
        move |dialog| {
            if let (Some(_), Ok(link)) = (dialog, &*link) {
                store.dispatch.emit(Action::ShowDialog(None));
                // A browser that blocks the tab says so itself.
                let _ = js::window().open_with_url(link);
            }
        }
    });

    let note = &store.workspace.note;
    html! {
        <div class={classes!("widget", store.read_only.then_some("read-only"))}>
            if !note.is_empty() { <p class="workspace-note" tabindex="0">{note}</p> }
            <Panes store={store.clone()} />
            <div class="widget-bar">
                <span class="grow">{"spvlab"}</span>
                if !store.read_only {
                    <button class="quiet" onclick={move |_| host.reset()}>{"Reset"}</button>
                }
                if let Ok(link) = &*link {
                    <a href={link} target="_blank" rel="noopener">{"Open in playground"}</a>
                }
            </div>
        </div>
    }
}

/// The host page calls the opener, which must therefore live as long.
fn connect(store: &Store) -> (Rc<HostPage>, Opener) {
    let opener = Opener::new({
        let store = store.clone();
        move |opening| open(&store, &opening)
    });
    let host = Rc::new(HostPage::new(&opener));
    store.watch({
        let host = host.clone();
        move |before, after| {
            if before.workspace != after.workspace {
                host.show_workspace(&js::to_json(&*after.workspace));
            }
            if after.settled && !before.settled {
                host.report(after);
            }
        }
    });
    (host, opener)
}

fn open(store: &Store, opening: &Opening) -> Result<(), JsError> {
    let (workspace, warnings) = opening.workspace()?;
    store.dispatch.emit(Action::Open(Box::new(workspace)));
    store.dispatch.emit(Action::SetReadOnly(opening.read_only()));
    if !warnings.is_empty() {
        store.warn(format!("In this example, {}.", warnings.join("; ")));
    }
    Ok(())
}

/// The playground has room for more than the panes that a widget falls back on.
fn playground_link(workspace: &Workspace) -> Result<AttrValue, permalink::Error> {
    let mut workspace = workspace.clone();
    if workspace.layout.panes == example::usual_panes(&workspace) {
        workspace.layout.panes.clear();
    }
    permalink::link(PLAYGROUND, &workspace).map(AttrValue::from)
}
