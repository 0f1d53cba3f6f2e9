//! Questions to the worker: one message at a time, each preceded by the changes that it has not heard of.

use std::cell::{Cell, RefCell};

use futures::lock::Mutex;
use js_sys::JsString;
use spvlab_model::Workspace;
use spvlab_model::protocol::{Reply, Request};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::app::Store;
use crate::js;
use crate::state::{Change, Shared};

/// The most bytes of input that the page translates on its own thread, which takes a few milliseconds.
const MAX_BYTES_ON_PAGE: usize = 48 << 10;

#[derive(Clone, Default, PartialEq)]
pub struct Compiler(Shared<Connection>);

struct Connection {
    worker: js::WorkerClient,
    on_page: js::PageCompiler,
    turn: Mutex<()>,
    workspace: RefCell<Shared<Workspace>>,
    /// What brings the worker's copy of the workspace up to date. `None` if only all of it will.
    backlog: RefCell<Option<Vec<Request>>>,
    /// Counts the changes that make earlier answers stale.
    revision: Cell<u32>,
}

impl Default for Connection {
    fn default() -> Self {
        Self {
            worker: js::WorkerClient::new("Session"),
            on_page: js::PageCompiler::new(),
            turn: Mutex::new(()),
            workspace: RefCell::default(),
            backlog: RefCell::default(),
            revision: Cell::new(0),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Unanswered {
    /// The input changed after the question was put.
    Stale,
    /// The worker crashed, got stuck or could not be loaded.
    Failed(String),
}

impl Compiler {
    pub fn follow(&self, workspace: Shared<Workspace>, change: Change) {
        let Connection { worker, backlog, revision, .. } = &*self.0;
        self.0.workspace.replace(workspace);
        if change.needs_results() {
            revision.set(revision.get() + 1);
            worker.hurry();
        }
        match (change, &mut *backlog.borrow_mut()) {
            (Change::Description | Change::Input, backlog) => *backlog = None,
            (Change::Step(request), Some(backlog)) => backlog.push(request),
            _ => {}
        }
    }

    pub fn revision(&self) -> u32 {
        self.0.revision.get()
    }

    /// The JSON of an array that ends in the replies to `requests`, about the input as it is at the call.
    pub fn exchange(
        &self,
        requests: Vec<Request>,
    ) -> impl Future<Output = Result<JsString, Unanswered>> + use<> {
        let (connection, revision) = (self.0.clone(), self.revision());
        async move {
            let fresh = || (connection.revision.get() == revision).then_some(()).ok_or(Unanswered::Stale);
            let _turn = connection.turn.lock().await;
            loop {
                fresh()?;
                let news = connection.backlog.replace(Some(Vec::new())).unwrap_or_else(|| connection.load());
                let message = js::to_json(&Vec::from_iter(news.iter().chain(&requests)));
                let answer = connection.worker.ask(&message).await;
                if !matches!(answer, Ok(Some(_))) {
                    connection.backlog.take();
                }
                if let Some(answer) = answer.transpose() {
                    fresh()?;
                    return answer.map_err(|error| Unanswered::Failed(js::message_of(error)));
                }
            }
        }
    }

    /// One reply for each request.
    pub fn ask<const COUNT: usize>(
        &self,
        requests: [Request; COUNT],
    ) -> impl Future<Output = Result<[Reply; COUNT], Unanswered>> + use<COUNT> {
        let answer = self.exchange(requests.into());
        async move { last_replies(&answer.await?) }
    }

    /// The same without the worker, if that is quick enough for the page's own thread.
    pub fn ask_on_page<const COUNT: usize>(&self, requests: [Request; COUNT]) -> Option<[Reply; COUNT]> {
        let bytes: usize = self.0.workspace.borrow().units.iter().map(|unit| unit.bytes().len()).sum();
        let news = (bytes <= MAX_BYTES_ON_PAGE).then(|| self.0.load())?;
        let message = js::to_json(&Vec::from_iter(news.iter().chain(&requests)));
        last_replies(&self.0.on_page.answer(&message)?).ok()
    }
}

impl Connection {
    fn load(&self) -> Vec<Request> {
        vec![Request::Load(Box::new(Workspace::clone(&self.workspace.borrow())))]
    }
}

fn last_replies<const COUNT: usize>(json: &JsString) -> Result<[Reply; COUNT], Unanswered> {
    let mut replies: Vec<Reply> =
        serde_json::from_str(&String::from(json)).map_err(|error| Unanswered::Failed(error.to_string()))?;
    let last = replies.split_off(replies.len().saturating_sub(COUNT));
    last.try_into().map_err(|_| Unanswered::Failed("a reply is missing".into()))
}

/// The reply to `request`, kept up to date with the input. It lags behind an edit until the worker has
/// answered again, but is never the reply to another request.
#[hook]
pub fn use_reply(store: &Store, request: Option<Request>) -> Option<Shared<Result<Reply, String>>> {
    let latest = use_state(|| None);
    let (compiler, set_latest) = (store.compiler.clone(), latest.setter());
    use_effect_with((compiler.revision(), request.clone()), move |(_, request)| {
        let Some(request) = request.clone() else { return };
        let answer = compiler.ask([request.clone()]);
        spawn_local(async move {
            let reply = match answer.await {
                Ok([reply]) => Ok(reply),
                Err(Unanswered::Failed(cause)) => Err(failure(&cause)),
                Err(Unanswered::Stale) => return,
            };
            set_latest.set(Some((request, Shared::new(reply))));
        });
    });
    (*latest).clone().filter(|(asked, _)| Some(asked) == request.as_ref()).map(|(_, reply)| reply)
}

impl Store {
    /// Asks on the user's behalf, and tells them if no reply comes.
    pub fn ask_then(&self, request: Request, then: impl FnOnce(&Store, Reply) + 'static) {
        let (store, answer) = (self.clone(), self.compiler.ask([request]));
        spawn_local(async move {
            match answer.await {
                Ok([reply]) => then(&store, reply),
                Err(Unanswered::Stale) => store.warn("The input changed meanwhile. Try again."),
                Err(Unanswered::Failed(cause)) => store.warn(failure(&cause)),
            }
        });
    }
}

fn failure(cause: &str) -> String {
    format!("The compiler failed: {cause}")
}
