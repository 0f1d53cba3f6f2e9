//! A button that opens a small panel. The browser's popover closes it on Escape or a click elsewhere.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::Icon;
use crate::js;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: AttrValue,
    /// Shown in place of the label.
    #[prop_or_default]
    pub icon: Option<Icon>,
    /// Drawn only while the menu is open.
    pub children: Html,
}

#[component]
pub fn Menu(Props { label, icon, children }: &Props) -> Html {
    let panel = use_node_ref();
    let open = use_state_eq(|| false);
    let id = use_memo((), |()| format!("menu-{}", (js_sys::Math::random() * 1e15) as u64));
    let ontoggle = Callback::from({
        let open = open.setter();
        move |event: Event| {
            open.set(event.target_unchecked_into::<Element>().matches(":popover-open") == Ok(true))
        }
    });
    use_effect_with((panel.clone(), *open), |(panel, open)| {
        panel.cast().filter(|_| *open).iter().for_each(js::place_menu);
    });
    let onclick = Callback::from(|event: MouseEvent| {
        let target: Element = event.target_unchecked_into();
        if let (Ok(true), Ok(Some(panel))) = (target.matches(".item"), target.closest("[popover]")) {
            // Fails only if it is closed already.
            let _ = panel.unchecked_into::<HtmlElement>().hide_popover();
        }
    });
    let popovertarget = id.to_string();
    html! {
        <>
            if let Some(icon) = icon {
                <button class="quiet square" aria-label={label} title={label} {popovertarget}>{icon.draw()}</button>
            } else {
                <button class="select" {popovertarget}>{label}{Icon::Expand.draw()}</button>
            }
            <div class="menu" id={id.to_string()} popover="auto" ref={panel} {ontoggle} {onclick}>
                if *open { {children.clone()} }
            </div>
        </>
    }
}

/// A command in a menu, which closes it.
pub fn menu_item(label: impl Into<AttrValue>, enabled: bool, onclick: Callback<MouseEvent>) -> Html {
    html!(<button class="item" disabled={!enabled} {onclick}>{label.into()}</button>)
}
