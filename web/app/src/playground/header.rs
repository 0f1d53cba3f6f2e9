//! The top bar, and the switch between panes that a narrow window has at its foot.

use spvlab_model::Pane;
use yew::prelude::*;

use super::files;
use crate::app::Store;
use crate::panes::name;
use crate::state::{Action, Dialog, LOWER_PANES, UPPER_PANES};
use crate::widgets::{Icon, TextField, icon_button};

pub fn header(store: &Store, chooser: &NodeRef) -> Html {
    let show = |dialog| store.on(move |_| Action::ShowDialog(Some(dialog)));
    let chooser = chooser.clone();
    html! {
        <header>
            <h1>{"spv"}<span>{"lab"}</span></h1>
            <button class="quiet" onclick={show(Dialog::Examples)}>{"Examples"}</button>
            <button class="quiet" onclick={show(Dialog::Drafts)}>{"Drafts"}</button>
            <button class="quiet" onclick={move |_| files::choose(&chooser)}>{"Open"}</button>
            <a href="manual/" target="_blank">{"Manual"}</a>
            {title_field(store, "title")}
            <div class="toggles" role="group" aria-label="Panes">
                {pane_buttons(store, |pane| store.shows(pane), Action::TogglePane)}
            </div>
            <button class="primary" onclick={show(Dialog::Share)}>{"Share"}</button>
            {icon_button(Icon::Help, "Keyboard shortcuts", show(Dialog::Help))}
        </header>
    }
}

pub fn title_field(store: &Store, class: &'static str) -> Html {
    let onchange = store.on(|title| Action::Describe(Box::new(|workspace| workspace.title = title)));
    html!(<TextField {class} label="Title" placeholder="Untitled" value={store.workspace.title.clone()} {onchange} />)
}

pub fn pane_switch(store: &Store) -> Html {
    let buttons = pane_buttons(store, |pane| store.front_pane() == Some(pane), Action::ShowPane);
    html!(<nav class="pane-switch" aria-label="Panes">{buttons}</nav>)
}

fn pane_buttons(store: &Store, is_pressed: impl Fn(Pane) -> bool, action: fn(Pane) -> Action) -> Html {
    let button = |pane| {
        let onclick = store.on(move |_| action(pane));
        html!(<button aria-pressed={is_pressed(pane).to_string()} {onclick}>{name(pane)}</button>)
    };
    UPPER_PANES.into_iter().chain(LOWER_PANES).map(button).collect()
}
