//! The examples in static/examples, fetched when they are asked for.

use serde::Deserialize;
use spvlab_model::{Content, Unit, Workspace};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::WithNavigator;
use super::navigator::EXAMPLE_PREFIX;
use crate::js;
use crate::panes::placeholder;

/// An entry of gallery.json. Its units have only names: their texts are files in the folder `name`.
#[derive(Deserialize)]
struct Example {
    name: String,
    workspace: Workspace,
}

/// What a first visit shows. It is built in, so that it costs no request.
pub fn welcome() -> Workspace {
    let units = vec![
        Unit::text("kernel.ll", include_str!("../../../../static/examples/welcome/kernel.ll")),
        Unit::text("library.ll", include_str!("../../../../static/examples/welcome/library.ll")),
    ];
    Workspace { units, ..Workspace::default() }
}

async fn fetch(file: &str) -> Result<String, String> {
    js::fetch_asset(&format!("examples/{file}")).await.map(String::from).map_err(js::message_of)
}

async fn examples() -> Result<Vec<Example>, String> {
    serde_json::from_str(&fetch("gallery.json").await?).map_err(|error| error.to_string())
}

pub async fn load(name: &str) -> Result<Workspace, String> {
    let example = examples().await?.into_iter().find(|example| example.name == name);
    let mut workspace = example.ok_or_else(|| format!("none is named \"{name}\""))?.workspace;
    for unit in &mut workspace.units {
        unit.content = Content::Text(fetch(&format!("{name}/{}", unit.name)).await?);
    }
    Ok(workspace)
}

#[component]
pub(super) fn Gallery(WithNavigator { navigator, .. }: &WithNavigator) -> Html {
    let listed = use_state(|| Ok(Vec::new()));
    let set_listed = listed.setter();
    use_effect_with((), |()| spawn_local(async move { set_listed.set(examples().await) }));
    let card = |Example { name, workspace }: &Example| {
        let (navigator, fragment) = (navigator.clone(), format!("{EXAMPLE_PREFIX}{name}"));
        html! {
            <li>
                <button class="card" onclick={move |_| navigator.visit(&fragment)}>
                    <b>{&workspace.title}</b><span>{&workspace.note}</span>
                </button>
            </li>
        }
    };
    match &*listed {
        Ok(examples) => html!(<ul class="cards gallery">{for examples.iter().map(card)}</ul>),
        Err(cause) => placeholder(format!("The examples did not load: {cause}.")),
    }
}
