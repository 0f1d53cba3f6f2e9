//! The Passes pane: what each pass did to the active unit's IR.

use spvlab_model::Pane;
use spvlab_model::protocol::{Reply, Request};
use yew::prelude::*;

use super::{Frame, placeholder};
use crate::app::WithStore;
use crate::compiler::use_reply;
use crate::editor::DiffView;
use crate::widgets::Select;

#[component]
pub fn PassesPane(WithStore { store }: &WithStore) -> Html {
    let reply = use_reply(store, Some(Request::Passes(store.active_unit())));
    // By name, so that the choice outlives an edit that makes another pass run.
    let chosen = use_state(String::new);
    let (status, body) = match reply.as_deref() {
        Some(Ok(Reply::Passes(passes))) if !passes.is_empty() => {
            let choices: Vec<String> = passes.iter().map(|pass| pass.name.clone()).collect();
            let index = choices.iter().position(|name| *name == *chosen).unwrap_or(0);
            let onchange = {
                let choices = choices.clone();
                move |index: usize| chosen.set(choices[index].clone())
            };
            let body = html! {
                <>
                    <div class="pane-bar"><Select label="Pass" {choices} chosen={index} {onchange} /></div>
                    <DiffView label="Changes made by the pass" text={passes[index].diff.clone()} />
                </>
            };
            (format!("{} of {} that changed the IR", index + 1, passes.len()), body)
        }
        Some(Ok(Reply::Passes(_))) => (String::new(), placeholder("No pass had to change this unit.")),
        Some(Err(failure)) => (String::new(), placeholder(failure.clone())),
        Some(_) => (String::new(), placeholder("Passes run on LLVM IR that has no errors.")),
        None => (String::new(), placeholder("Working…")),
    };
    html!(<Frame store={store.clone()} pane={Pane::Passes} status={Html::from(status)}>{body}</Frame>)
}
