//! What building the workspace found, as data for the page.

use spvlab_diagnostics::{Diagnostic, Severity, Span};
use spvlab_model::protocol::{Report, Stage, Summary, Symbol, UnitReport};
use spvlab_model::{Pane, View};
use spvlab_spirv::spv::Op;
use spvlab_spirv::{Module, link, mangling};

use crate::{Issue, Place, Session};

impl Session {
    pub fn unit_report(&self, unit: usize) -> UnitReport {
        let (findings, omitted_findings) = self.findings(&self.unit_issues(unit));
        UnitReport {
            kind: self.kind(unit),
            module: self.summary(View::Spirv(unit)),
            findings,
            omitted_findings,
        }
    }

    pub fn report(&self) -> Report {
        let (link_findings, omitted_link_findings) = self.findings(&self.wanted_link_issues());
        Report {
            units: self.unit_indices().map(|unit| self.unit_report(unit)).collect(),
            linked: self.workspace().wants_link().then(|| self.summary(View::Linked)).flatten(),
            link_findings,
            omitted_link_findings,
            symbols: self.symbols(),
        }
    }

    pub(crate) fn wanted_link_issues(&self) -> Vec<Issue> {
        if !self.workspace().wants_link() {
            return Vec::new();
        }
        if let Some(name) = self.compared_definition() {
            let message = format!("each unit defines `{name}`, so they are compared and not linked");
            let note = Diagnostic::new(Severity::Note, Place::Source(0, Span::default()), message);
            return vec![Issue::new(Stage::Link, note.with_note("close Compare to see the linker's errors"))];
        }
        [self.link_issues(), self.validation_issues(View::Linked)].concat()
    }

    /// While Compare is open, units that all define one name and so cannot be linked are versions of
    /// one program, as from spvlab and from llc. This is that name.
    pub(crate) fn compared_definition(&self) -> Option<String> {
        let workspace = self.workspace();
        let is_comparing = workspace.units.len() > 1 && workspace.layout.panes.contains(&Pane::Compare);
        let link = is_comparing.then(|| self.link())?.filter(|link| link.product.is_none())?;
        let names_in = |unit| self.module(View::Spirv(unit)).map_or(Vec::new(), entry_names);
        let mut shared = names_in(0);
        for others in self.unit_indices().skip(1).map(names_in) {
            shared.retain(|name| others.contains(name));
        }
        let exported = link.symbols.iter().find(|symbol| symbol.exports.len() == workspace.units.len());
        shared.into_iter().next().or(exported.map(|symbol| symbol.name.clone()))
    }

    fn summary(&self, view: View) -> Option<Summary> {
        let module = self.module(view)?;
        Some(Summary {
            version: module.version().to_string(),
            bytes: size_of_val(module.words()),
            instructions: module.len(),
            valid: self.is_valid(view),
            entry_points: entry_names(module),
        })
    }

    fn symbols(&self) -> Vec<Symbol> {
        let link = self.workspace().wants_link().then(|| self.link()).flatten();
        let locations =
            |places: &[link::Place]| places.iter().map(|&at| self.location(self.link_input(at))).collect();
        let row = |symbol: &link::Symbol| Symbol {
            name: symbol.name.clone(),
            signature: mangling::signature(&symbol.name),
            exports: locations(&symbol.exports),
            imports: locations(&symbol.imports),
        };
        link.map_or(Vec::new(), |link| link.symbols.iter().map(row).collect())
    }
}

fn entry_names(module: &Module) -> Vec<String> {
    let entry_points = module.globals().filter(|inst| inst.op() == Op::EntryPoint);
    entry_points.map(|entry| entry.string_arg(2).to_string()).collect()
}
