//! Ties the workspace to the address, the history and its draft, so that nothing is lost.
//!
//! A link or an example is named by the address and is never written to. The first change makes a new
//! draft and a new history entry, whose state is the draft's key. A draft that another tab has written
//! since is not overwritten either: this tab goes on in a new one.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::callback::Timeout;
use spvlab_model::{Workspace, permalink};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::drafts::{self, Draft};
use super::gallery;
use crate::app::Store;
use crate::js;
use crate::state::{Action, Notice, Shared};

/// A change is saved after a pause of this many milliseconds.
const PAUSE: u32 = 300;
/// After this many, typing on no longer puts the saving off.
const LONGEST_DELAY: f64 = 2700.0;

pub const BLANK: &str = "#new";
pub const EXAMPLE_PREFIX: &str = "#example=";
/// The history's state where a first visit shows the first example.
const WELCOME: &str = "welcome";

#[derive(Clone, PartialEq)]
pub struct Navigator(Shared<Keeper>);

#[derive(Default)]
struct Keeper {
    dispatch: Callback<Action>,
    /// The key of the draft that is shown.
    key: RefCell<Option<String>>,
    /// Its entry, as this tab last read or wrote it.
    entry: RefCell<Option<String>>,
    /// What is still to be saved, and since when.
    pending: RefCell<Option<(Shared<Workspace>, f64)>>,
    timer: RefCell<Option<Timeout>>,
    /// What the storage refused, so that Back and Forward still find it.
    unsaved: RefCell<BTreeMap<String, Shared<Workspace>>>,
    /// Counts navigations, so that a slow example does not replace what was opened after it.
    visits: Cell<u32>,
}

#[hook]
pub fn use_navigator(store: &Store) -> Navigator {
    let keeper = || Keeper { dispatch: store.dispatch.clone(), ..Keeper::default() };
    let navigator = Navigator::clone(&use_state(|| Navigator(Shared::new(keeper()))));
    let store = store.clone();
    use_effect_with(navigator.clone(), move |navigator| {
        let watching = navigator.clone();
        store.watch(move |before, after| {
            let changed = before.opened == after.opened && before.workspace != after.workspace;
            if changed && (after.modified || watching.key().is_some()) {
                watching.keep(after.workspace.clone());
            }
        });
        navigator.arrive();
        let listeners = navigator.listen();
        || drop(listeners)
    });
    navigator
}

/// The page's address without a fragment.
pub fn base_address() -> String {
    let address = js::window().location().href().unwrap_or_default();
    address.split('#').next().unwrap_or_default().to_owned()
}

fn history_state() -> Option<String> {
    js::window().history().ok()?.state().ok()?.as_string()
}

/// Whether the page shows the first visit's example, unchanged.
pub fn is_welcoming() -> bool {
    history_state().is_some_and(|state| state == WELCOME)
}

/// Sets the history's state and the fragment, in a new entry or in the current one.
fn record(new_entry: bool, state: Option<&str>, fragment: &str) {
    let (state, address) = (JsValue::from(state), base_address() + fragment);
    // A browser that refuses still saves drafts. They are then reached through their list.
    let _ = js::window().history().and_then(|history| match new_entry {
        true => history.push_state_with_url(&state, "", Some(&address)),
        false => history.replace_state_with_url(&state, "", Some(&address)),
    });
}

impl Navigator {
    pub fn key(&self) -> Option<String> {
        self.0.key.borrow().clone()
    }

    pub fn visit(&self, fragment: &str) {
        self.go(None, fragment);
    }

    pub fn visit_draft(&self, key: &str) {
        self.go(Some(key), "");
    }

    /// Shows a workspace from a file, as a new draft.
    pub fn adopt(&self, workspace: Workspace) {
        self.leave();
        self.keep(Shared::new(workspace.clone()));
        self.0.dispatch.emit(Action::Open(Box::new(workspace)));
    }

    fn go(&self, state: Option<&str>, fragment: &str) {
        self.save(true);
        record(true, state, fragment);
        self.arrive();
    }

    fn listen(&self) -> [EventListener; 4] {
        let on = |event, act: fn(&Self, &Event)| {
            let (navigator, options) = (self.clone(), EventListenerOptions::enable_prevent_default());
            EventListener::new_with_options(&js::window(), event, options, move |event| {
                act(&navigator, event)
            })
        };
        [
            on("popstate", |navigator, _| navigator.arrive()),
            on("pagehide", |navigator, _| navigator.save(false)),
            on("visibilitychange", |navigator, _| navigator.save(true)),
            on("beforeunload", |navigator, event| {
                navigator.save(true);
                if !navigator.0.unsaved.borrow().is_empty() {
                    event.prevent_default();
                }
            }),
        ]
    }

    fn leave(&self) {
        self.save(false);
        self.0.key.take();
        self.0.entry.take();
        self.0.visits.set(self.0.visits.get() + 1);
    }

    /// Opens what the address and the history's state name.
    fn arrive(&self) {
        self.leave();
        let fragment = js::window().location().hash().unwrap_or_default();
        if let Some(name) = fragment.strip_prefix(EXAMPLE_PREFIX) {
            return self.open_example(name.to_owned());
        }
        match (fragment.as_str(), history_state()) {
            (BLANK, _) => self.open(Ok(Workspace::default())),
            ("", Some(state)) if state == WELCOME => self.open(Ok(gallery::welcome())),
            ("", Some(key)) => self.open_draft(key),
            ("", None) => {
                let newest = drafts::list().into_iter().next();
                let state = newest.as_ref().map_or(WELCOME, |(key, _)| key);
                record(false, Some(state), "");
                match newest {
                    Some((key, _)) => self.open_draft(key),
                    None => self.open(Ok(gallery::welcome())),
                }
            }
            _ => self.open(
                permalink::decode(&fragment).map_err(|cause| format!("This link did not open: {cause}.")),
            ),
        }
    }

    fn open(&self, workspace: Result<Workspace, String>) {
        let problem = workspace.as_ref().err().cloned();
        self.0.dispatch.emit(Action::Open(Box::new(workspace.unwrap_or_default())));
        problem.into_iter().for_each(|problem| self.warn(problem));
    }

    fn open_example(&self, name: String) {
        let (navigator, visit) = (self.clone(), self.0.visits.get());
        spawn_local(async move {
            let example = gallery::load(&name).await;
            if navigator.0.visits.get() == visit {
                navigator.leave();
                navigator.open(example.map_err(|cause| format!("The example did not open: {cause}.")));
            }
        });
    }

    fn open_draft(&self, key: String) {
        let entry = drafts::read(&key);
        let unsaved = self.0.unsaved.borrow().get(&key).map(|workspace| Workspace::clone(workspace));
        let workspace = unsaved.or_else(|| Some(Draft::parse(entry.as_ref()?)?.workspace.into_owned()));
        if workspace.is_some() {
            self.0.key.replace(Some(key));
            self.0.entry.replace(entry);
        }
        self.open(workspace.ok_or_else(|| "This draft is no longer in the browser's storage.".into()));
    }

    fn keep(&self, workspace: Shared<Workspace>) {
        let now = js_sys::Date::now();
        let since = self.0.pending.take().map_or(now, |(_, since)| since);
        self.0.pending.replace(Some((workspace, since)));
        if self.key().is_none() {
            let key = drafts::new_key();
            record(true, Some(&key), "");
            self.0.key.replace(Some(key));
        }
        if now - since < LONGEST_DELAY {
            let navigator = self.clone();
            self.0.timer.replace(Some(Timeout::new(PAUSE, move || navigator.save(true))));
        }
    }

    /// Writes what is pending. `is_current` says whether the history's entry is still the draft's own.
    pub fn save(&self, is_current: bool) {
        let (Some((workspace, _)), Some(mut key)) = (self.0.pending.take(), self.key()) else { return };
        let refused_before = self.0.unsaved.borrow_mut().remove(&key).is_some();
        if drafts::read(&key).is_some_and(|stored| Some(stored) != *self.0.entry.borrow()) {
            key = drafts::new_key();
            self.0.key.replace(Some(key.clone()));
            if is_current {
                record(false, Some(&key), "");
            }
        }
        let entry = js::to_json(&Draft::new(&workspace, js_sys::Date::now() as u64));
        match drafts::write(&key, &entry) {
            Ok(()) => drop(self.0.entry.replace(Some(entry))),
            Err(cause) => {
                self.0.unsaved.borrow_mut().insert(key, workspace);
                if !refused_before {
                    self.warn(format!(
                        "This work is not saved: {cause}. Share keeps it as a link or a file."
                    ));
                }
            }
        }
    }

    fn warn(&self, message: String) {
        self.0.dispatch.emit(Action::Notify(Notice::Warning(message)));
    }
}
