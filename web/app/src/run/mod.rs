//! The Run pane: a form for the launch, and what its last run did.
//!
//! The interpreter has a worker of its own, which is started when this pane is first drawn. A run is a
//! series of short questions to it, so stopping one is asking no further.

mod buffers;
mod drawing;
mod form;

use std::rc::Rc;

use futures::lock::Mutex;
use spvlab_model::protocol::Level;
use spvlab_model::{LaunchForm, Pane, RunProgress, RunReply, RunReport, RunRequest, Workspace};
use yew::prelude::*;

use self::buffers::Buffers;
use crate::app::{Store, WithStore};
use crate::js;
use crate::panes::{Frame, finding_item, placeholder};
use crate::state::Shared;
use crate::widgets::count;

#[derive(Clone, PartialEq)]
struct Interpreter(Shared<Connection>);

struct Connection {
    worker: js::WorkerClient,
    turn: Mutex<()>,
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.worker.stop();
    }
}

impl Interpreter {
    /// Questions take turns. `is_wanted` is asked when this one's has come.
    async fn ask(
        self,
        request: RunRequest,
        is_wanted: impl Fn() -> bool,
    ) -> Option<Result<RunReply, String>> {
        let Connection { worker, turn } = &*self.0;
        let _turn = turn.lock().await;
        is_wanted().then_some(())?;
        let answer = worker.ask(&js::to_json(&request)).await.map_err(js::message_of);
        let json = answer.map(|json| json.map(String::from).unwrap_or_default());
        let reply = json.and_then(|json| serde_json::from_str(&json).map_err(|error| error.to_string()));
        is_wanted().then_some(reply)
    }
}

#[derive(Default)]
enum Phase {
    #[default]
    Idle,
    Running(RunProgress),
    Stopped,
    Ended(Shared<RunReport>),
    Failed(String),
}

pub enum Message {
    Run,
    Stop,
    Form(Box<LaunchForm>),
    /// An answer to a question of the current run.
    Answer(Result<RunReply, String>),
}

pub struct RunPane {
    interpreter: Interpreter,
    form: Option<LaunchForm>,
    phase: Phase,
    /// The answers to the form's and to the run's open questions count only while these are alive.
    form_ticket: Rc<()>,
    run_ticket: Rc<()>,
    /// The workspace that was last run.
    ran: Workspace,
}

impl RunPane {
    fn ask(
        &self,
        context: &Context<Self>,
        ticket: &Rc<()>,
        request: RunRequest,
        wrap: fn(Result<RunReply, String>) -> Message,
    ) {
        let ticket = Rc::downgrade(ticket);
        let answer = self.interpreter.clone().ask(request, move || ticket.strong_count() > 0);
        context.link().send_future_batch(async move { answer.await.map(wrap) });
    }

    fn refresh_form(&mut self, context: &Context<Self>) {
        self.form_ticket = Rc::new(());
        let request = RunRequest::Form(Box::new(Workspace::clone(&context.props().store.workspace)));
        self.ask(context, &self.form_ticket, request, |answer| match answer {
            Ok(RunReply::Form(form)) => Message::Form(form),
            other => Message::Answer(other),
        });
    }

    /// The launch is written out in full, so that a link to it does not depend on today's defaults.
    fn start(&mut self, context: &Context<Self>, form: &LaunchForm) {
        let store = &context.props().store;
        let workspace = Workspace { launch: Some(form.launch.clone()), ..Workspace::clone(&store.workspace) };
        if form.problem.is_none() && workspace.launch != store.workspace.launch {
            form::edit(store, form.launch.clone());
        }
        self.ran = workspace.clone();
        self.ask(context, &self.run_ticket, RunRequest::Start(Box::new(workspace)), Message::Answer);
    }

    fn status(&self, store: &Store) -> Html {
        let badge =
            |tone: &'static str, text: String| html!(<span class={classes!("badge", tone)}>{text}</span>);
        let Phase::Ended(report) = &self.phase else {
            return match &self.phase {
                Phase::Running(RunProgress { steps, invocations_finished, invocations }) => html! {
                    <>
                        <progress aria-label="Invocations finished" value={invocations_finished.to_string()} max={invocations.max(&1).to_string()} />
                        {format!(" {} million steps", steps / 1_000_000)}
                    </>
                },
                Phase::Stopped => badge("note", "stopped".into()),
                _ => Html::default(),
            };
        };
        let has = |level| report.findings.iter().any(|finding| finding.severity == level);
        let outcome = match &report.verdict {
            _ if report.problem.is_some() || has(Level::Error) => badge("error", "failed".into()),
            Some(verdict) if !verdict.same => badge("error", "different".into()),
            _ if has(Level::Warning) => badge("warning", count(report.findings.len(), "report")),
            Some(_) => badge("good", "same".into()),
            None => badge("good", "no reports".into()),
        };
        let (ran, now) = (&self.ran, &*store.workspace);
        let is_current = (&ran.units, &ran.options, ran.link) == (&now.units, &now.options, now.link)
            && (ran.launch == now.launch || report.steps == 0);
        html! {
            <span role="status">
                {outcome}
                {if is_current { format!("{} steps", report.steps) } else { "The input has changed since.".into() }}
            </span>
        }
    }

    fn results(&self, store: &Store) -> Html {
        let report = match &self.phase {
            Phase::Ended(report) => report,
            Phase::Running(_) => return placeholder("Running…"),
            Phase::Failed(cause) => return placeholder(format!("The interpreter failed: {cause}.")),
            Phase::Idle | Phase::Stopped => {
                return placeholder("A run shows what the kernel computes, and reports undefined behaviour.");
            }
        };
        let (names, dispatch) = (store.unit_names(), form::raising_budgets(store));
        html! {
            <>
                if let Some(problem) = &report.problem { <div class="notice error"><p>{problem}</p></div> }
                if let Some(verdict) = &report.verdict {
                    <div class={classes!("notice", "verdict", if verdict.same { "good" } else { "error" })}><p>{&verdict.message}</p></div>
                }
                <ul class="findings">{for report.findings.iter().map(|finding| finding_item(finding, &names, &dispatch))}</ul>
                if !report.printed.is_empty() { <pre class="printed" tabindex="0" role="log" aria-label="Printed text">{&report.printed}</pre> }
                if !report.buffers.is_empty() {
                    <Buffers report={report.clone()} interpreter={self.interpreter.clone()} {dispatch} />
                }
            </>
        }
    }
}

impl Component for RunPane {
    type Message = Message;
    type Properties = WithStore;

    /// A workspace that comes with a launch is run at once: that is what its link is for.
    fn create(context: &Context<Self>) -> Self {
        let worker = js::WorkerClient::new("Runner");
        let mut pane = Self {
            interpreter: Interpreter(Shared::new(Connection { worker, turn: Mutex::new(()) })),
            form: None,
            phase: Phase::Idle,
            form_ticket: Rc::new(()),
            run_ticket: Rc::new(()),
            ran: Workspace::default(),
        };
        pane.refresh_form(context);
        if context.props().store.workspace.launch.is_some() {
            context.link().send_message(Message::Run);
        }
        pane
    }

    fn changed(&mut self, context: &Context<Self>, before: &WithStore) -> bool {
        let (now, before) = (&context.props().store, &before.store);
        let is_new_launch = now.workspace.launch != before.workspace.launch;
        if is_new_launch || (now.settled && !before.settled) {
            self.refresh_form(context);
        }
        true
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Run => {
                (self.run_ticket, self.phase) = (Rc::new(()), Phase::Running(RunProgress::default()));
                let workspace = Box::new(Workspace::clone(&context.props().store.workspace));
                self.ask(context, &self.run_ticket, RunRequest::Form(workspace), Message::Answer);
            }
            Message::Stop => (self.run_ticket, self.phase) = (Rc::new(()), Phase::Stopped),
            Message::Form(form) => self.form = Some(*form),
            Message::Answer(Ok(RunReply::Form(form))) => self.start(context, &form),
            Message::Answer(Ok(RunReply::Progress(progress))) => {
                self.phase = Phase::Running(progress);
                self.ask(context, &self.run_ticket, RunRequest::Continue, Message::Answer);
            }
            Message::Answer(Ok(RunReply::Report(report))) => self.phase = Phase::Ended(Shared::new(report)),
            Message::Answer(Ok(RunReply::Cells(..) | RunReply::Writers(..))) => return false,
            Message::Answer(Err(cause)) => self.phase = Phase::Failed(cause),
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (store, link) = (&context.props().store, context.link());
        let tools = match self.phase {
            Phase::Running(_) => {
                html!(<button class="run-button" onclick={link.callback(|_| Message::Stop)}>{"Stop"}</button>)
            }
            _ => {
                html!(<button class="run-button primary" onclick={link.callback(|_| Message::Run)}>{"Run"}</button>)
            }
        };
        html! {
            <Frame store={store.clone()} pane={Pane::Run} status={self.status(store)} {tools}>
                <div class="run scroller">
                    <div class="launch">
                        {self.form.as_ref().map_or_else(|| placeholder("Loading the interpreter…"), |form| form::view(store, form))}
                    </div>
                    <div class="outcome">{self.results(store)}</div>
                </div>
            </Frame>
        }
    }
}
