//! The root component: applies actions to the state, and keeps the worker in step with it.

use std::ops::Deref;
use std::rc::Rc;

use yew::prelude::*;

use crate::compiler::Compiler;
use crate::embed::Embedded;
use crate::playground::Playground;
use crate::results;
use crate::state::{Action, Shared, State};

/// The state, with the means to change it and to question the worker.
#[derive(Clone, PartialEq)]
pub struct Store {
    state: Shared<State>,
    pub dispatch: Callback<Action>,
    pub compiler: Compiler,
}

impl Store {
    /// An event handler that dispatches an action.
    pub fn on<Event: 'static>(&self, action: impl Fn(Event) -> Action + 'static) -> Callback<Event> {
        self.dispatch.reform(action)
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

pub struct App(Store);

impl Component for App {
    type Message = Action;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let dispatch = context.link().callback(|action| action);
        Self(Store { state: Shared::default(), dispatch, compiler: Compiler::default() })
    }

    fn update(&mut self, _: &Context<Self>, action: Action) -> bool {
        let store = &mut self.0;
        let change = Rc::make_mut(&mut store.state.0).reduce(action);
        let rebuilds = change.needs_results();
        store.compiler.follow(store.workspace.clone(), change);
        if rebuilds {
            results::refresh(store);
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let store = self.0.clone();
        if context.props().embedded { html!(<Embedded {store} />) } else { html!(<Playground {store} />) }
    }
}
