//! The jobs of the command line and the JavaScript API: what each checks, and when it has failed.

use serde::Deserialize;
use spvlab_diagnostics::{Diagnostic, Span};
use spvlab_model::protocol::Stage;
use spvlab_model::{Kind, View};

use crate::{Issue, Place, Session};

/// All but `Link` and `Read` are about the first unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Task {
    /// Translates LLVM IR, and validates the result.
    Translate,
    /// Assembles SPIR-V, valid or not.
    Assemble,
    /// Makes a module of any kind of unit, and validates it.
    Validate,
    /// Makes a module of every unit, and validates only those that we translated.
    Read,
    /// Links all units, and validates the result.
    Link,
}

/// What a [`Task`] found. Its module is [`Session::module`] of `view`.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub view: View,
    pub issues: Vec<Issue>,
}

impl Outcome {
    /// If so, there is a module.
    pub fn succeeded(&self) -> bool {
        !self.issues.iter().any(Issue::is_error)
    }
}

impl Session {
    /// The workspace must have a unit.
    pub fn perform(&self, task: Task) -> Outcome {
        let is_empty = |unit: &usize| self.workspace().units[*unit].bytes().trim_ascii().is_empty();
        // In a pipeline or a build, an empty file is what a failed step leaves.
        if let Some(unit) = self.unit_indices().find(is_empty) {
            let issues = refusal(unit, "the input is empty", "check the step that should have written it");
            return Outcome { view: View::Spirv(0), issues };
        }
        let issues = match (task, self.kind(0)) {
            (Task::Translate, Kind::SpirvAssembly | Kind::SpirvBinary | Kind::SpirvHexDump) => refusal(
                0,
                "this is SPIR-V already, not LLVM IR",
                "convert it with `spvlab dis` or `spvlab as`",
            ),
            (Task::Assemble, Kind::LlvmIr) => {
                refusal(0, "this is not SPIR-V assembly", "if it is LLVM IR, use `spvlab translate`")
            }
            (Task::Assemble, _) => self.build_issues(0),
            (Task::Translate | Task::Validate, _) => self.unit_issues(0),
            (Task::Read, _) => self.unit_indices().flat_map(|unit| self.read_issues(unit)).collect(),
            (Task::Link, _) => return Outcome { view: View::Linked, issues: self.linked_issues() },
        };
        Outcome { view: View::Spirv(0), issues }
    }

    pub(crate) fn unit_issues(&self, unit: usize) -> Vec<Issue> {
        let mut issues = self.build_issues(unit);
        issues.extend(self.validation_issues(View::Spirv(unit)));
        issues
    }

    fn read_issues(&self, unit: usize) -> Vec<Issue> {
        if self.kind(unit) == Kind::LlvmIr { self.unit_issues(unit) } else { self.build_issues(unit) }
    }

    /// The inputs are validated only to explain an invalid result: the linker mends some faults.
    fn linked_issues(&self) -> Vec<Issue> {
        let is_invalid = self.module(View::Linked).is_some() && !self.is_valid(View::Linked);
        let of_input = |unit| if is_invalid { self.unit_issues(unit) } else { self.build_issues(unit) };
        let inputs = self.unit_indices().flat_map(of_input);
        inputs.chain(self.link_issues()).chain(self.validation_issues(View::Linked)).collect()
    }
}

fn refusal(unit: usize, message: &str, remedy: &str) -> Vec<Issue> {
    vec![Issue::new(
        Stage::Read,
        Diagnostic::error(Place::Source(unit, Span::default()), message).with_note(remedy),
    )]
}
