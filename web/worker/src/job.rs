//! One call of the JavaScript API. Modules cross as bytes, since base64 in JSON would be slow.

use serde::Serialize;
use spvlab_workspace::model::protocol::Finding;
use spvlab_workspace::model::{Comparison, Unit, View, Workspace, flags, permalink};
use spvlab_workspace::{Session, Task};
use wasm_bindgen::prelude::*;

/// Inputs and options, then the result of one task.
#[wasm_bindgen]
pub struct Job {
    workspace: Workspace,
    done: Option<(Session, View)>,
}

#[derive(Serialize)]
struct Verdict {
    ok: bool,
    findings: Vec<Finding>,
    omitted: usize,
    report: String,
}

#[wasm_bindgen]
impl Job {
    /// Takes a workspace as JSON, and flags to add to its options.
    #[wasm_bindgen(constructor)]
    pub fn new(workspace: &str, flags: &str) -> Result<Self, JsError> {
        let mut workspace: Workspace = serde_json::from_str(workspace)?;
        match flags::apply(flags, &mut workspace.options, &mut workspace.link).first() {
            Some(complaint) => Err(JsError::new(complaint)),
            None => Ok(Self { workspace, done: None }),
        }
    }

    #[wasm_bindgen(js_name = addUnit)]
    pub fn add_unit(&mut self, name: String, contents: Vec<u8>) {
        self.workspace.units.push(Unit::from_file(name, contents));
    }

    /// Takes a task's name as JSON, and gives the verdict as JSON. With `preserve_numeric_ids`, true
    /// or false, assembly is read as `spirv-as` reads it.
    pub fn perform(&mut self, task: &str, preserve_numeric_ids: Option<bool>) -> Result<String, JsError> {
        let (task, workspace): (Task, _) = (serde_json::from_str(task)?, std::mem::take(&mut self.workspace));
        if workspace.units.is_empty() {
            return Err(JsError::new("there is no input"));
        }
        let session = match preserve_numeric_ids {
            Some(preserve) => Session::like_spirv_as(workspace, preserve),
            None => Session::new(workspace),
        };
        let outcome = session.perform(task);
        let (findings, omitted) = session.findings(&outcome.issues);
        let verdict = Verdict {
            ok: outcome.succeeded(),
            findings,
            omitted,
            report: session.render(&outcome.issues, false),
        };
        self.done = Some((session, outcome.view));
        Ok(serde_json::to_string(&verdict)?)
    }

    pub fn binary(&self) -> Option<Vec<u8>> {
        let (session, view) = self.done.as_ref()?;
        Some(session.module(*view)?.to_bytes())
    }

    pub fn assembly(&self) -> Option<String> {
        let (session, view) = self.done.as_ref()?;
        session.assembly(*view)
    }

    /// The difference between the first two units. It is empty if they are the same.
    pub fn diff(&self) -> Option<String> {
        Some(self.done.as_ref()?.0.compare(&Comparison::of_units(0, 1))?.text)
    }

    /// A link to the workspace, with a stamp of today's output.
    pub fn permalink(&self, base: &str) -> Result<String, JsError> {
        Ok(permalink::link(base, &Session::new(self.workspace.clone()).stamped_workspace())?)
    }
}

/// The workspace in a link or in the text of a workspace file, as JSON.
#[wasm_bindgen(js_name = readPermalink)]
pub fn read_permalink(link: &str) -> Result<String, JsError> {
    Ok(serde_json::to_string(&permalink::read(link)?)?)
}
