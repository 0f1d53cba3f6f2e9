//! The root component and the store, which applies actions and keeps the worker in step with them.

use std::cell::RefCell;
use std::ops::Deref;
use std::rc::{Rc, Weak};

use yew::prelude::*;

use crate::compiler::Compiler;
use crate::embed::Embedded;
use crate::playground::Playground;
use crate::results;
use crate::state::{Action, Shared, State};

/// The state as it was when the page was drawn, with the means to change it and to question the worker.
#[derive(Clone, PartialEq)]
pub struct Store {
    state: Shared<State>,
    live: Shared<Live>,
    /// Takes effect at once. Only drawing waits for Yew's scheduler, which may lag behind the user.
    pub dispatch: Callback<Action>,
    pub compiler: Compiler,
}

/// Takes the states before and after an action.
type Watcher = Box<dyn Fn(&State, &State)>;

#[derive(Default)]
struct Live {
    state: RefCell<Shared<State>>,
    watchers: RefCell<Vec<Watcher>>,
}

impl Store {
    /// An event handler that dispatches an action.
    pub fn on<Event: 'static>(&self, action: impl Fn(Event) -> Action + 'static) -> Callback<Event> {
        self.dispatch.reform(action)
    }

    /// Calls `watcher` with each action from now on, whether or not the page is ever drawn again.
    pub fn watch(&self, watcher: impl Fn(&State, &State) + 'static) {
        self.live.watchers.borrow_mut().push(Box::new(watcher));
    }

    fn latest(&self) -> Self {
        Self { state: self.live.state.borrow().clone(), ..self.clone() }
    }

    fn apply(&self, action: Action) {
        let before = self.live.state.borrow().clone();
        let change = Rc::make_mut(&mut self.live.state.borrow_mut().0).reduce(action);
        let (after, needs_results) = (self.latest(), change.needs_results());
        let is_typing = change.is_keystroke() && before.failure.is_none();
        self.compiler.follow(after.workspace.clone(), change);
        if needs_results {
            results::refresh(&after, is_typing);
        }
        self.live.watchers.borrow().iter().for_each(|watcher| watcher(&before, &after));
    }
}

impl Deref for Store {
    type Target = State;

    fn deref(&self) -> &State {
        &self.state
    }
}

/// The properties of most components.
#[derive(PartialEq, Properties)]
pub struct WithStore {
    pub store: Store,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub embedded: bool,
}

pub struct App(Rc<Store>);

impl Component for App {
    type Message = ();
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let link = context.link().clone();
        Self(Rc::new_cyclic(|store: &Weak<Store>| {
            let store = store.clone();
            let dispatch = Callback::from(move |action| {
                if let Some(store) = store.upgrade() {
                    store.apply(action);
                }
                link.send_message(());
            });
            Store {
                state: Shared::default(),
                live: Shared::default(),
                dispatch,
                compiler: Compiler::default(),
            }
        }))
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let store = self.0.latest();
        if context.props().embedded { html!(<Embedded {store} />) } else { html!(<Playground {store} />) }
    }
}
