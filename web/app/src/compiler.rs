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

/// How long the worker may take over one message before it is replaced.
const PATIENCE_SECONDS: u32 = 60;
/// The same, once the input has changed and the answer is of no more use.
const PATIENCE_WHEN_STALE_SECONDS: u32 = 5;

#[derive(Clone, Default, PartialEq)]
pub struct Compiler(Shared<Connection>);

struct Connection {
    worker: js::WorkerClient,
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
            worker: js::WorkerClient::new("compiler", "spvlab-worker"),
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
            worker.limit(PATIENCE_WHEN_STALE_SECONDS);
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
            fresh()?;
            let load = || vec![Request::Load(Box::new(Workspace::clone(&connection.workspace.borrow())))];
            let mut message = connection.backlog.replace(Some(Vec::new())).unwrap_or_else(load);
            message.extend(requests);
            let answer = connection.worker.ask(&js::to_json(&message), Some(PATIENCE_SECONDS)).await;
            if answer.is_err() {
                connection.backlog.take();
            }
            fresh()?;
            answer.map_err(|error| Unanswered::Failed(js::message_of(error)))
        }
    }

    /// One reply for each request.
    pub fn ask<const COUNT: usize>(
        &self,
        requests: [Request; COUNT],
    ) -> impl Future<Output = Result<[Reply; COUNT], Unanswered>> + use<COUNT> {
        let answer = self.exchange(requests.into());
        async move {
            let replies = last_replies(&answer.await?, COUNT)?;
            replies.try_into().map_err(|_| Unanswered::Failed("a reply is missing".into()))
        }
    }
}

fn last_replies(json: &JsString, count: usize) -> Result<Vec<Reply>, Unanswered> {
    let mut replies: Vec<Reply> =
        serde_json::from_str(&String::from(json)).map_err(|error| Unanswered::Failed(error.to_string()))?;
    Ok(replies.split_off(replies.len().saturating_sub(count)))
}

/// The reply to `request`, kept up to date with the input. It lags behind an edit until the worker has
/// answered again, but is never the reply to another request. A failure reads as [`Reply::Nothing`].
#[hook]
pub fn use_reply(store: &Store, request: Option<Request>) -> Option<Shared<Reply>> {
    let latest = use_state(|| None);
    let (compiler, set_latest) = (store.compiler.clone(), latest.setter());
    use_effect_with((compiler.revision(), request.clone()), move |(_, request)| {
        let Some(request) = request.clone() else { return };
        let answer = compiler.ask([request.clone()]);
        spawn_local(async move {
            let reply = match answer.await {
                Ok([reply]) => reply,
                Err(Unanswered::Failed(_)) => Reply::Nothing,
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
                Err(Unanswered::Failed(cause)) => store.warn(format!("The compiler failed: {cause}")),
            }
        });
    }
}
