//! Files that are chosen or dropped: a workspace file opens as a draft, and any other becomes a unit.

use gloo_events::{EventListener, EventListenerOptions};
use js_sys::Uint8Array;
use spvlab_model::{Unit, permalink};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{File, FileList, HtmlElement, HtmlInputElement};
use yew::prelude::*;

use super::navigator::{BLANK, Navigator, is_welcoming};
use crate::app::Store;
use crate::js;
use crate::state::{Action, UnitAction};

pub fn chooser(store: &Store, navigator: &Navigator, node: &NodeRef) -> Html {
    let (store, navigator) = (store.clone(), navigator.clone());
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        open(&store, &navigator, input.files());
        // So that the same file can be chosen again.
        input.set_value("");
    };
    html!(<input type="file" multiple=true hidden=true ref={node} {onchange} />)
}

pub fn choose(chooser: &NodeRef) {
    chooser.cast().iter().for_each(HtmlElement::click);
}

/// Takes files that are dropped anywhere in the window. Returns whether some are being dragged over it.
#[hook]
pub fn use_drop(store: &Store, navigator: &Navigator) -> bool {
    let dragging = use_state_eq(|| false);
    let (store, navigator, set_dragging) = (store.clone(), navigator.clone(), dragging.setter());
    use_effect_with((), move |()| {
        let listeners = ["dragover", "dragleave", "drop"].map(|kind| {
            let (store, navigator, set_dragging) = (store.clone(), navigator.clone(), set_dragging.clone());
            let options = EventListenerOptions::enable_prevent_default();
            EventListener::new_with_options(&js::window(), kind, options, move |event| {
                let transfer = event.unchecked_ref::<DragEvent>().data_transfer();
                let Some(transfer) = transfer.filter(|it| it.types().includes(&"Files".into(), 0)) else {
                    return;
                };
                event.prevent_default();
                set_dragging.set(kind == "dragover");
                if kind == "drop" {
                    open(&store, &navigator, transfer.files());
                }
            })
        });
        || drop(listeners)
    });
    *dragging
}

fn open(store: &Store, navigator: &Navigator, list: Option<FileList>) {
    let files: Vec<File> = (0..).map_while(|index| list.as_ref()?.get(index)).collect();
    let (store, navigator) = (store.clone(), navigator.clone());
    spawn_local(async move {
        let (mut units, mut problems) = (Vec::new(), Vec::new());
        for file in files {
            let opened = read(&file).await.and_then(|unit| {
                match unit.as_text().filter(|text| permalink::is_workspace_file(text)) {
                    Some(text) => {
                        navigator.adopt(permalink::from_file(text).map_err(|cause| cause.to_string())?)
                    }
                    None => units.push(unit),
                }
                Ok(())
            });
            problems.extend(opened.err().map(|cause| format!("{} did not open: {cause}.", file.name())));
        }
        if !units.is_empty() {
            // Nobody asked for the example, so their files should not be linked with it.
            if is_welcoming() {
                navigator.visit(BLANK);
            }
            store.dispatch.emit(Action::Units(UnitAction::Add(units)));
        }
        problems.into_iter().for_each(|problem| store.warn(problem));
    });
}

async fn read(file: &File) -> Result<Unit, String> {
    if file.size() > permalink::MAX_WORKSPACE_BYTES as f64 {
        return Err(format!("it is larger than {} MiB", permalink::MAX_WORKSPACE_BYTES >> 20));
    }
    let buffer = JsFuture::from(file.array_buffer()).await.map_err(js::message_of)?;
    Ok(Unit::from_file(file.name(), Uint8Array::new(&buffer).to_vec()))
}
