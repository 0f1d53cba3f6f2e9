//! What building the workspace found, as data for the page.

use spvlab_model::protocol::{Finding, Report, Summary, Symbol, UnitReport};
use spvlab_model::{Stamp, VERSION, View, Workspace};
use spvlab_spirv::link;
use spvlab_spirv::mangling;
use spvlab_spirv::spv::Op;
use xxhash_rust::xxh64::Xxh64;

use crate::issue::errors_first;
use crate::{Issue, Session};

/// The most findings that are listed for one unit, for the link, or for a task.
pub const MAX_FINDINGS: usize = 200;

/// The header word that names the producer, and so changes with each release.
const GENERATOR_WORD: usize = 2;

impl Session {
    /// The first findings, errors before the others, and how many more there are.
    pub fn findings(&self, issues: &[Issue]) -> (Vec<Finding>, usize) {
        let listed = errors_first(issues).take(MAX_FINDINGS).map(|issue| self.finding(issue));
        (listed.collect(), issues.len().saturating_sub(MAX_FINDINGS))
    }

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
        [self.link_issues(), self.validation_issues(View::Linked)].concat()
    }

    fn summary(&self, view: View) -> Option<Summary> {
        let module = self.module(view)?;
        let entry_points = module.globals().filter(|inst| inst.op() == Op::EntryPoint);
        Some(Summary {
            version: module.version().to_string(),
            bytes: size_of_val(module.words()),
            instructions: module.len(),
            valid: self.is_valid(view),
            entry_points: entry_points.map(|entry| entry.string_arg(2).to_string()).collect(),
        })
    }

    fn symbols(&self) -> Vec<Symbol> {
        let link = self.workspace().wants_link().then(|| self.link()).flatten();
        let locations =
            |places: &[link::Place]| places.iter().map(|&at| self.location(self.link_input(at))).collect();
        let is_function = |at: &link::Place| {
            self.module(View::Spirv(at.unit.into()))
                .is_some_and(|module| module.inst(at.inst).op() != Op::Variable)
        };
        let row = |symbol: &link::Symbol| Symbol {
            name: symbol.name.clone(),
            signature: mangling::signature(&symbol.name),
            is_function: symbol.exports.iter().chain(&symbol.imports).any(is_function),
            exports: locations(&symbol.exports),
            imports: locations(&symbol.imports),
        };
        link.map_or(Vec::new(), |link| link.symbols.iter().map(row).collect())
    }

    /// The workspace as it is shared.
    pub fn stamped_workspace(&self) -> Workspace {
        Workspace { stamp: Some(self.stamp()), ..self.workspace().clone() }
    }

    /// Identifies today's output. `docs/permalinks.md` specifies the digest.
    pub fn stamp(&self) -> Stamp {
        let linked = self.workspace().wants_link().then_some(View::Linked);
        let mut hasher = Xxh64::new(0);
        for view in self.unit_indices().map(View::Spirv).chain(linked) {
            let mut words = self.module(view).map_or(Vec::new(), |module| module.words().to_vec());
            if let Some(generator) = words.get_mut(GENERATOR_WORD) {
                *generator = 0;
            }
            let prefix = [u32::from(self.is_valid(view)), words.len() as u32];
            prefix.iter().chain(&words).for_each(|word| hasher.update(&word.to_le_bytes()));
        }
        Stamp { version: VERSION.to_owned(), digest: format!("{:016x}", hasher.digest()) }
    }
}
