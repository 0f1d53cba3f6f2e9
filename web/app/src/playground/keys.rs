//! The playground's keyboard shortcuts, and the list of all of them.

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use yew::prelude::*;

use super::files;
use crate::app::Store;
use crate::js;
use crate::state::{Action, Dialog, UnitAction};

/// "Ctrl" stands for ⌘ on a Mac. The editors' own keys are bound in web/js/editor.
const SHORTCUTS: [(&str, &str); 15] = [
    ("F6", "Next pane; with Shift, the one before"),
    ("Alt PageDown", "Next unit; with PageUp, the one before"),
    ("Ctrl Enter", "Scroll the other panes to this line's counterparts"),
    ("Ctrl I", "Explain what is at the cursor"),
    ("Ctrl B", "Go to the definition; so does a click with Ctrl"),
    ("F8", "Next diagnostic in this pane; with Shift, the one before"),
    ("Ctrl Space", "Complete an opcode, a value or an intrinsic"),
    ("Ctrl F", "Search this pane"),
    ("Ctrl Alt G", "Go to a line"),
    ("Ctrl Alt [", "Fold all functions; with ], unfold them"),
    ("Ctrl /", "Comment lines out, or back in"),
    ("Ctrl Z", "Undo; with Shift, redo"),
    ("Ctrl O", "Open files"),
    ("Ctrl S", "Share"),
    ("F1", "This list"),
];

#[hook]
pub fn use_shortcuts(store: &Store, chooser: &NodeRef) {
    let (dispatch, chooser) = (store.dispatch.clone(), chooser.clone());
    let units = (store.active_unit(), store.tabs.len().max(1));
    use_effect_with((units, store.dialog.is_none()), move |&((active, count), enabled)| {
        let options = EventListenerOptions::enable_prevent_default();
        let listener = EventListener::new_with_options(&js::window(), "keydown", options, move |event| {
            let Some(key) = event.dyn_ref::<KeyboardEvent>().filter(|_| enabled) else { return };
            let activate = |step| dispatch.emit(Action::Units(UnitAction::Activate((active + step) % count)));
            match (key.ctrl_key() || key.meta_key(), key.alt_key(), key.key().as_str()) {
                (false, false, "F1") => dispatch.emit(Action::ShowDialog(Some(Dialog::Help))),
                (false, false, "F6") => js::focus_pane(if key.shift_key() { -1 } else { 1 }),
                (false, true, "PageDown") => activate(1),
                (false, true, "PageUp") => activate(count - 1),
                // With Caps Lock, a letter is a capital. With Shift, the shortcut is the browser's.
                (true, false, "o" | "O") if !key.shift_key() => files::choose(&chooser),
                (true, false, "s" | "S") if !key.shift_key() => {
                    dispatch.emit(Action::ShowDialog(Some(Dialog::Share)))
                }
                _ => return,
            }
            event.prevent_default();
        });
        || drop(listener)
    });
}

pub fn help() -> Html {
    let row = |&(keys, effect): &(&'static str, &'static str)| html!(<><dt>{for keys.split(' ').map(|key| html!(<kbd>{key}</kbd>))}</dt><dd>{effect}</dd></>);
    html! {
        <>
            <dl class="shortcuts">{for SHORTCUTS.iter().map(row)}</dl>
            <p class="hint">
                {"On a Mac, ⌘ takes the place of Ctrl, except to complete and to fold. "}
                {format!("This is spvlab {}. It runs in your browser, and sends nothing anywhere.", spvlab_model::VERSION)}
                {" "}<a href="manual/" target="_blank">{"Manual"}</a>
                {" · "}<a href="THIRD-PARTY-LICENSES.txt" target="_blank">{"Licences"}</a>
            </p>
        </>
    }
}
