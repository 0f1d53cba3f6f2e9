//! A tab for each unit, and the commands on units.

use spvlab_model::Unit;
use spvlab_model::protocol::Level;
use web_sys::HtmlElement;
use yew::prelude::*;

use crate::app::{Store, WithStore};
use crate::state::{Action, UnitAction};
use crate::widgets::{Icon, Menu, TextField, icon_button, menu_item};

#[component]
pub fn Tabs(WithStore { store }: &WithStore) -> Html {
    let (active, count) = (store.active_unit(), store.tabs.len());
    let (list, selected) = (use_node_ref(), use_node_ref());
    use_effect_with((list.clone(), selected.clone(), store.tab().key), |(list, selected, _)| {
        let (Some(list), Some(tab)) = (list.cast::<HtmlElement>(), selected.cast::<HtmlElement>()) else {
            return;
        };
        list.set_scroll_left(tab.offset_left() + (tab.offset_width() - list.offset_width()) / 2);
        if list.matches(":focus-within") == Ok(true) {
            let _ = tab.focus();
        }
    });
    let activate = store.on(|unit| Action::Units(UnitAction::Activate(unit)));
    let tabs = store.workspace.units.iter().zip(&store.tabs).enumerate().map(|(index, (unit, tab))| {
        let mut findings = tab.report.iter().flat_map(|report| &report.findings);
        let broken = findings.any(|finding| finding.severity == Level::Error);
        let is_active = index == active;
        html! {
            <button key={tab.key} role="tab" class={classes!(broken.then_some("broken"))}
                ref={if is_active { selected.clone() } else { NodeRef::default() }}
                aria-selected={is_active.to_string()} tabindex={if is_active { "0" } else { "-1" }}
                title={broken.then_some("Has errors")} onclick={activate.reform(move |_| index)}>
                {&unit.name}
            </button>
        }
    });
    let onkeydown = {
        let activate = activate.clone();
        move |event: KeyboardEvent| match event.key().as_str() {
            "ArrowLeft" => activate.emit((active + count - 1) % count),
            "ArrowRight" => activate.emit((active + 1) % count),
            _ => {}
        }
    };
    let add = store.on(|_| Action::Units(UnitAction::Add(vec![Unit::text("unit.ll", "")])));
    html! {
        <div class="pane-bar tabs">
            <div role="tablist" aria-label="Units" ref={list} {onkeydown}>{for tabs}</div>
            {icon_button(Icon::Add, "Add a unit", add)}
            <Menu label="Rename, move or remove" icon={Icon::More}>{commands(store)}</Menu>
        </div>
    }
}

fn commands(store: &Store) -> Html {
    let (active, count) = (store.active_unit(), store.tabs.len());
    let move_to = |index| store.on(move |_| Action::Units(UnitAction::MoveTo(index)));
    let rename = store.on(|name| Action::Units(UnitAction::Rename(name)));
    html! {
        <>
            <TextField label="Name of the unit" value={store.unit().name.clone()} onchange={rename} />
            {menu_item("Move left", active > 0, move_to(active.saturating_sub(1)))}
            {menu_item("Move right", active + 1 < count, move_to(active + 1))}
            {menu_item("Remove", count > 1, store.on(|_| Action::Units(UnitAction::Remove)))}
            if let Some(removed) = store.removed.last() {
                {menu_item(format!("Restore {}", removed.unit.name), true, store.on(|_| Action::Units(UnitAction::Restore)))}
            }
        </>
    }
}
