//! What every pane has: a named region with a heading.

use spvlab_model::Pane;
use yew::prelude::*;

use crate::app::Store;
use crate::state::Part;

pub fn name(pane: Pane) -> &'static str {
    match pane {
        Pane::Source => "Source",
        Pane::Spirv => "SPIR-V",
        Pane::Linker => "Linker",
        Pane::Diagnostics => "Diagnostics",
        Pane::Run => "Run",
        Pane::Passes => "Passes",
        Pane::Compare => "Compare",
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub store: Store,
    pub pane: Pane,
    /// Follows the heading.
    #[prop_or_default]
    pub status: Html,
    /// Buttons at the heading's far end.
    #[prop_or_default]
    pub tools: Html,
    pub children: Html,
}

#[component]
pub fn Frame(Props { store, pane, status, tools, children }: &Props) -> Html {
    let class = classes!("pane", (store.front_pane() == Some(*pane)).then_some("front"));
    let style = format!("--size: {}", store.size(Part::Pane(*pane)));
    html! {
        <section {class} {style} role="region" aria-label={name(*pane)} tabindex="-1">
            <div class="pane-head">
                <h2>{name(*pane)}</h2>
                <div class="status">{status.clone()}</div>
                {tools.clone()}
            </div>
            {children.clone()}
        </section>
    }
}

/// Says why a pane has nothing to show.
pub fn placeholder(text: impl Into<AttrValue>) -> Html {
    html!(<p class="placeholder">{text.into()}</p>)
}
