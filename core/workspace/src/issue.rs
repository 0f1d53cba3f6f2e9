//! Diagnostics of every stage, placed in the workspace's texts.

use rustc_hash::FxHashSet;
use spvlab_diagnostics::{Diagnostic, Label, Span, has_errors};
use spvlab_model::protocol::Stage;
use spvlab_model::{Kind, View};
use spvlab_spirv::validate::{is_harmless, validate};
use spvlab_spirv::{InstIndex, Module, link};

use crate::{Session, options};

const MISUSE_NOTE: &str =
    "this line asks for a SPIR-V instruction, so its operands and types must be ones that SPIR-V allows";
const BUG_NOTE: &str = "spvlab made this invalid module, which is a bug in spvlab. Please report it with a link \
                        from `spvlab share` or the playground's \"Copy as issue\"";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// In a unit's text. The default span is the whole unit.
    Source(usize, Span),
    /// In the disassembly that a view shows.
    Inst(View, InstIndex),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Issue {
    pub stage: Stage,
    pub diagnostic: Diagnostic<Place>,
    /// Our own output is invalid.
    pub spvlab_bug: bool,
}

impl Issue {
    pub fn new(stage: Stage, diagnostic: Diagnostic<Place>) -> Self {
        Self { stage, diagnostic, spvlab_bug: false }
    }

    pub fn is_error(&self) -> bool {
        self.diagnostic.is_error()
    }
}

impl Session {
    /// What reading or translating a unit found.
    pub(crate) fn build_issues(&self, unit: usize) -> Vec<Issue> {
        let build = self.build(unit);
        let stage = if build.kind == Kind::LlvmIr { Stage::Translate } else { Stage::Read };
        let placed = |found: &Diagnostic| found.clone().map_places(|span| Place::Source(unit, span));
        build.diagnostics.iter().map(|found| Issue::new(stage, placed(found))).collect()
    }

    /// What the linker found, without the validator's view of its output.
    pub(crate) fn link_issues(&self) -> Vec<Issue> {
        let found = self.link().into_iter().flat_map(|link| link.diagnostics.iter().cloned());
        let placed = found.map(|found| found.map_places(|at| self.link_input(at)));
        placed.map(|diagnostic| Issue::new(Stage::Link, diagnostic)).collect()
    }

    fn validation(&self, view: View) -> &[Diagnostic<InstIndex>] {
        let environment = options::for_validator(&self.workspace().options).unwrap_or_default();
        self.module(view).and(self.product(view)).map_or(&[], |product| product.validation(environment))
    }

    pub(crate) fn is_valid(&self, view: View) -> bool {
        self.module(view).is_some() && !has_errors(self.validation(view))
    }

    /// The module, if it has no error but those that leave its meaning clear.
    pub(crate) fn meaningful_module(&self, view: View) -> Option<&Module> {
        let mut errors = self.validation(view).iter().filter(|found| found.is_error());
        self.module(view).filter(|module| errors.all(|error| is_harmless(module, error)))
    }

    pub(crate) fn validation_issues(&self, view: View) -> Vec<Issue> {
        let found = self.validation(view);
        let is_faulty = !found.is_empty() && !self.breaks_only_chosen_rules(view);
        let of_ir = view.unit().filter(|_| is_faulty).map(|unit| &self.build(unit).spelt_out);
        let spelt_out: FxHashSet<_> = of_ir.into_iter().flatten().collect();
        let place = |found: &Diagnostic<InstIndex>| match self.origin(view, found.place) {
            Some(Place::Source(_, span)) if spelt_out.contains(&span) => {
                self.locate(Stage::Translate, view, found.clone().with_note(MISUSE_NOTE))
            }
            _ => self.locate(Stage::Validate, view, found.clone()),
        };
        let mut issues: Vec<_> = found.iter().map(place).collect();
        // Errors that follow from a misused builtin are no fault of ours either.
        if !issues.iter().any(|issue| issue.is_error() && issue.stage == Stage::Translate)
            && let Some(first) = issues.iter_mut().find(|issue| issue.is_error())
            && is_faulty
            && self.is_made_from_good_input(view)
        {
            first.spvlab_bug = true;
            first.diagnostic.notes.push(BUG_NOTE.to_owned());
        }
        issues
    }

    /// Whether a module is valid but for the rules of an environment that the user chose, or that its units
    /// meet only once they are linked.
    fn breaks_only_chosen_rules(&self, view: View) -> bool {
        self.product(view).is_some_and(|made| {
            let own = view.unit().and(made.environment);
            let is_chosen = self.workspace().options.target_env.is_some() || own != made.environment;
            is_chosen && !has_errors(&validate(&made.module, own))
        })
    }

    fn is_made_from_good_input(&self, view: View) -> bool {
        match view.unit() {
            Some(unit) => self.kind(unit) == Kind::LlvmIr,
            None => self.unit_indices().all(|unit| self.is_valid(View::Spirv(unit))),
        }
    }

    /// What an instruction came from: a text or, through the linker, an instruction of a binary.
    pub(crate) fn origin(&self, view: View, inst: InstIndex) -> Option<Place> {
        let origin = self.product(view)?.module.origin(inst);
        let unit = view.unit().unwrap_or(origin.unit.into());
        match self.product(View::Spirv(unit))?.module.has_origins() {
            _ if origin.span == Span::default() => None,
            true => Some(Place::Source(unit, origin.span)),
            false => Some(Place::Inst(View::Spirv(unit), InstIndex(origin.span.start))),
        }
    }

    /// The instruction's origin if it has one, or else the instruction.
    pub(crate) fn as_written(&self, view: View, inst: InstIndex) -> Place {
        self.origin(view, inst).unwrap_or(Place::Inst(view, inst))
    }

    pub(crate) fn link_input(&self, place: link::Place) -> Place {
        self.as_written(View::Spirv(place.unit.into()), place.inst)
    }

    /// Places a diagnostic about the instructions of the module that `view` shows. A validator's is
    /// about the SPIR-V and points back at the source; any other is about the source.
    pub fn locate(&self, stage: Stage, view: View, diagnostic: Diagnostic<InstIndex>) -> Issue {
        let (inst, source) = (Place::Inst(view, diagnostic.place), self.as_written(view, diagnostic.place));
        let is_assembly = view.unit().is_some_and(|unit| self.kind(unit) == Kind::SpirvAssembly);
        let is_about_source = is_assembly || stage != Stage::Validate;
        let mut placed = diagnostic
            .map_places(|at| if is_about_source { self.as_written(view, at) } else { Place::Inst(view, at) });
        if source != inst && !is_assembly {
            let (place, message) =
                if is_about_source { (inst, "in SPIR-V") } else { (source, "comes from here") };
            placed.labels.insert(0, Label { place, message: message.to_owned() });
        }
        Issue::new(stage, placed)
    }
}
