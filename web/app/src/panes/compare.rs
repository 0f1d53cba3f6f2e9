//! The Compare pane: two modules, whatever their ids.

use spvlab_model::protocol::{Reply, Request};
use spvlab_model::{Comparison, LinkOptions, Options, Pane, Side, flags};
use yew::prelude::*;

use super::{Frame, placeholder};
use crate::app::{Store, WithStore};
use crate::compiler::use_reply;
use crate::editor::DiffView;
use crate::state::Action;
use crate::widgets::{Select, TextField};

#[component]
pub fn ComparePane(WithStore { store }: &WithStore) -> Html {
    let comparison = store.workspace.layout.comparison.clone().unwrap_or_else(|| {
        let side = |unit: usize| Side { unit: Some(unit.min(store.tabs.len() - 1)), options: None };
        Comparison { left: side(0), right: side(1) }
    });
    let reply = use_reply(store, Some(Request::Compare(Box::new(comparison.clone()))));
    let (status, body) = match reply.as_deref() {
        Some(Ok(Reply::Compare(diff))) if diff.same => (
            html!(<span class="badge good">{"same"}</span>),
            placeholder("The two modules are the same, ids and order aside."),
        ),
        Some(Ok(Reply::Compare(diff))) => (
            html!(<span class="badge warning">{"different"}</span>),
            html!(<DiffView label="Differences" text={diff.text.clone()} />),
        ),
        Some(Err(failure)) => (Html::default(), placeholder(failure.clone())),
        Some(_) => (Html::default(), placeholder("One side gives no module: it has errors under its flags.")),
        None => (Html::default(), placeholder("Working…")),
    };
    let Comparison { left, right } = comparison;
    let set_left = store.on({
        let right = right.clone();
        move |left| Action::SetComparison(Comparison { left, right: right.clone() })
    });
    let set_right = store.on({
        let left = left.clone();
        move |right| Action::SetComparison(Comparison { left: left.clone(), right })
    });
    html! {
        <Frame store={store.clone()} pane={Pane::Compare} {status}>
            {side(store, ("−", "First"), left, set_left)}
            {side(store, ("+", "Second"), right, set_right)}
            {body}
        </Frame>
    }
}

fn side(store: &Store, (sign, name): (&'static str, &str), side: Side, set: Callback<Side>) -> Html {
    let Side { unit, options } = side;
    let units = store.tabs.len();
    let mut choices = store.unit_names();
    choices.push("The linked module".into());
    let value =
        options.as_ref().map(|options| flags::format(options, &LinkOptions::default())).unwrap_or_default();
    let choose =
        set.reform(move |index| Side { unit: (index < units).then_some(index), options: options.clone() });
    let store = store.clone();
    let set_flags = set.reform(move |text: String| {
        let mut options = Options::default();
        flags::apply(&text, &mut options, &mut LinkOptions::default())
            .into_iter()
            .for_each(|warning| store.warn(warning));
        Side { unit, options: (!text.trim().is_empty()).then_some(options) }
    });
    html! {
        <div class="pane-bar">
            <span class="code" aria-hidden="true">{sign}</span>
            <Select label={format!("{name} module")} {choices} chosen={unit.unwrap_or(units)} onchange={choose} />
            <TextField class="code grow" label={format!("{name} module's flags")} placeholder="Other flags" {value} onchange={set_flags} />
        </div>
    }
}
