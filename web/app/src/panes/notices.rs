//! Messages above the panes.

use spvlab_model::protocol::{Reply, Request};
use yew::prelude::*;

use crate::app::{Store, WithStore};
use crate::compiler::use_reply;
use crate::state::{Action, Notice, UnitAction};
use crate::widgets::{Icon, icon_button};

impl Store {
    pub fn warn(&self, message: impl Into<String>) {
        self.dispatch.emit(Action::Notify(Notice::Warning(message.into())));
    }
}

#[component]
pub fn Notices(WithStore { store }: &WithStore) -> Html {
    let stamp = store.workspace.stamp.as_ref();
    let today = use_reply(store, stamp.filter(|_| store.link_report.is_some()).map(|_| Request::Stamp));
    let changed = match (stamp, today.as_deref()) {
        (Some(stamp), Some(Ok(Reply::Stamp(today)))) => stamp.change_notice(today),
        _ => None,
    };
    use_effect_with(changed, {
        let store = store.clone();
        move |changed| {
            changed.iter().for_each(|change| store.warn(format!("The output has changed: {change}.")))
        }
    });
    let notices = store.notices.iter().enumerate().map(|(index, notice)| {
        let dismiss = icon_button(Icon::Close, "Dismiss", store.on(move |_| Action::Dismiss(index)));
        match notice {
            Notice::Warning(message) | Notice::Flags(message) => {
                html!(<div class="notice warning"><p>{message}</p>{dismiss}</div>)
            }
            Notice::Removed(name) => html! {
                <div class="notice">
                    <p>{format!("Removed {name}.")}</p>
                    <button onclick={store.on(|_| Action::Units(UnitAction::Restore))}>{"Undo"}</button>
                    {dismiss}
                </div>
            },
        }
    });
    html! {
        <div role="alert">
            {for notices}
            if let Some(cause) = &store.failure {
                <div class="notice warning">
                    <p>{format!("The compiler failed, and your text is unharmed. The cause: {cause}")}</p>
                    <button onclick={store.on(|_| Action::Retry)}>{"Try again"}</button>
                </div>
            }
        </div>
    }
}
