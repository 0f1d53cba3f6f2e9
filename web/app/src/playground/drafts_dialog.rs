//! The list of drafts.

use wasm_bindgen::JsValue;
use yew::prelude::*;

use super::WithNavigator;
use super::drafts::{self, Draft};
use super::navigator::BLANK;
use crate::js;
use crate::panes::placeholder;

#[component]
pub(super) fn DraftList(WithNavigator { store, navigator }: &WithNavigator) -> Html {
    // A deleted draft stays in this list while it is open, from where it can be restored.
    let listed = use_memo((), |()| {
        navigator.save(true);
        drafts::list()
    });
    let deleted = use_state(Vec::<usize>::new);
    let row = |(index, (key, draft)): (usize, &(String, Draft))| {
        let is_deleted = deleted.contains(&index);
        let open = {
            let (navigator, key) = (navigator.clone(), key.clone());
            move |_| navigator.visit_draft(&key)
        };
        let toggle = {
            let (listed, deleted, store) = (listed.clone(), deleted.clone(), store.clone());
            move |_| {
                let (key, draft) = &listed[index];
                if !is_deleted {
                    drafts::delete(key);
                } else if let Err(cause) = drafts::write(key, &js::to_json(draft)) {
                    return store.warn(format!("The draft was not restored: {cause}."));
                }
                let others = deleted.iter().copied().filter(|&other| other != index);
                deleted.set(others.chain((!is_deleted).then_some(index)).collect());
            }
        };
        let workspace = &draft.workspace;
        let names: Vec<&str> = workspace.units.iter().map(|unit| unit.name.as_str()).collect();
        let saved = js_sys::Date::new(&JsValue::from(draft.saved_at as f64));
        let saved = String::from(saved.to_locale_string("default", &JsValue::UNDEFINED));
        html! {
            <li>
                <button class="card" disabled={is_deleted} onclick={open}>
                    <b>{if workspace.title.is_empty() { "Untitled" } else { &workspace.title }}</b>
                    <span>{format!("{saved} · {}", names.join(", "))}</span>
                </button>
                if navigator.key().as_ref() == Some(key) {
                    <span class="badge note">{"open"}</span>
                } else {
                    <button onclick={toggle}>{if is_deleted { "Restore" } else { "Delete" }}</button>
                }
            </li>
        }
    };
    let navigator = navigator.clone();
    html! {
        <>
            if listed.is_empty() {
                {placeholder("Whatever you change is kept here, in this browser.")}
            } else {
                <ul class="cards">{for listed.iter().enumerate().map(row)}</ul>
            }
            <div class="buttons"><button onclick={move |_| navigator.visit(BLANK)}>{"New workspace"}</button></div>
        </>
    }
}
