//! A modal dialog. The browser keeps the focus inside it, closes it on Escape, and gives the focus back.

use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::{Icon, icon_button};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub title: AttrValue,
    pub onclose: Callback<Event>,
    pub children: Html,
}

#[component]
pub fn Modal(Props { title, onclose, children }: &Props) -> Html {
    let dialog = use_node_ref();
    use_effect_with(dialog.clone(), |dialog| {
        dialog.cast::<HtmlDialogElement>().map(|dialog| dialog.show_modal());
    });
    let close = Callback::from({
        let dialog = dialog.clone();
        move |_| dialog.cast().iter().for_each(HtmlDialogElement::close)
    });
    html! {
        <dialog ref={dialog} aria-label={title} closedby="any" {onclose}>
            <div class="dialog-head"><h2>{title}</h2>{icon_button(Icon::Close, "Close", close)}</div>
            <div class="dialog-body">{children.clone()}</div>
        </dialog>
    }
}
