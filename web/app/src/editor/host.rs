//! What an editor's script may tell and ask the app. web/js/editor/host.ts documents the methods.

use std::cell::Cell;
use std::rc::Rc;

use js_sys::Promise;
use spvlab_model::protocol::Request;
use spvlab_model::{Position, Selection, View};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;
use yew::Callback;

use crate::app::Store;
use crate::compiler::Compiler;
use crate::state::{Action, Notice};

#[wasm_bindgen]
pub struct Host {
    /// What the editor shows now.
    view: Rc<Cell<View>>,
    dispatch: Callback<Action>,
    compiler: Compiler,
}

impl Host {
    pub fn new(store: &Store, view: Rc<Cell<View>>) -> Self {
        Self { view, dispatch: store.dispatch.clone(), compiler: store.compiler.clone() }
    }
}

#[wasm_bindgen]
impl Host {
    pub fn edited(&self, key: u32, edits: &str) -> Result<(), JsError> {
        self.dispatch.emit(Action::Edit { key, edits: serde_json::from_str(edits)? });
        Ok(())
    }

    pub fn hovered(&self, line: u32) {
        self.dispatch.emit(Action::Hover(Some((self.view.get(), line))));
    }

    pub fn moved(&self, line: u32, first_line: u32, last_line: u32) {
        let view = self.view.get();
        let selection = (first_line > 0).then_some(Selection { view, first_line, last_line });
        self.dispatch.emit(Action::MoveCursor { view, line, selection });
    }

    pub fn followed(&self, line: u32) {
        self.dispatch.emit(Action::Follow(self.view.get(), line));
    }

    pub fn warn(&self, message: String) {
        self.dispatch.emit(Action::Notify(Notice::Warning(message)));
    }

    pub fn ask(&self, question: &str, line: u32, column: u32) -> Promise {
        let (compiler, view, position) = (self.compiler.clone(), self.view.get(), Position { line, column });
        let request = match (question, view) {
            ("completions", View::Source(unit)) => Request::Completions(unit, position),
            ("references", _) => Request::References(view, position),
            _ => Request::Hover(view, position),
        };
        future_to_promise(async move {
            Ok(compiler.exchange(vec![request]).await.unwrap_or_else(|_| "[]".into()).into())
        })
    }
}
