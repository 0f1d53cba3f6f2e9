//! Prints what a session found.

use std::io::Write;

use anstream::{AutoStream, ColorChoice};
use spvlab_workspace::model::View;
use spvlab_workspace::{Issue, Session, Task};

use crate::{Failure, Outcome};

/// Prints the issues on standard error, and fails if one of them is an error.
pub fn issues(session: &Session, issues: &[Issue]) -> Outcome {
    if issues.is_empty() {
        return Ok(());
    }
    let colour = AutoStream::choice(&std::io::stderr()) != ColorChoice::Never;
    // The exit status still tells the result if standard error is closed.
    let _ = anstream::stderr().write_all(session.render(issues, colour).as_bytes());
    if issues.iter().any(Issue::is_error) { Err(Failure::Reported) } else { Ok(()) }
}

/// Performs a task and prints its issues. On success the view has a module.
pub fn perform(session: &Session, task: Task) -> Outcome<View> {
    let outcome = session.perform(task);
    issues(session, &outcome.issues).map(|()| outcome.view)
}
