//! Links modules from any producer.
//!
//! `symbols` decides which definition each name means, and `reconcile` whether each declaration
//! can stand for it. The rest copies the units into one draft, which `requirements` finishes.

mod functions;
mod globals;
mod mapper;
mod preamble;
mod reconcile;
mod recursive;
mod symbols;
mod unit;

use spvlab_diagnostics::{Diagnostic, Origin, has_errors};
pub use symbols::Symbol;

use self::mapper::Mapper;
use self::unit::Unit;
use crate::grammar::ExtensionSet;
use crate::requirements::{self, Environment, Policy};
use crate::spv::MemoryModel;
use crate::{InstIndex, Module, Version};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Keeps the exports, so that the result can be linked again.
    pub create_library: bool,
    /// Keeps the imports that no unit defines.
    pub allow_partial_linkage: bool,
    /// Refuses what `spirv-link` refuses.
    pub strict: bool,
    /// Under `strict`, accepts units of different versions.
    pub use_highest_version: bool,
    /// Under `strict`, accepts pointer parameters with different pointees.
    pub allow_pointer_mismatch: bool,
}

/// An instruction of one of the inputs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Place {
    pub unit: u16,
    pub inst: InstIndex,
}

#[derive(Clone, Debug, Default)]
pub struct Linked {
    /// `None` after an error, and for no inputs. Each origin names its unit. Where that unit has no
    /// origins, the span counts instructions: `n..n + 1` stands for its instruction `n`.
    pub module: Option<Module>,
    pub diagnostics: Vec<Diagnostic<Place>>,
    /// Filled even if the link fails.
    pub symbols: Vec<Symbol>,
}

type Diagnostics = Vec<Diagnostic<Place>>;

/// Neither the inputs nor the result are validated. Invalid inputs give an error or an invalid result.
pub fn link(modules: &[&Module], options: &Options) -> Linked {
    link_with_weak_exports(modules, &[], options)
}

/// As [`link`], given for each module the names that it exports but lets another definition replace.
/// `strict` ignores them, as they are no part of the modules.
pub fn link_with_weak_exports(modules: &[&Module], weak_exports: &[&[String]], options: &Options) -> Linked {
    let weak_exports = if options.strict { &[] } else { weak_exports };
    let mut linked = Linked::default();
    if modules.len() > usize::from(u16::MAX) {
        let message = format!("at most {} units can be linked", u16::MAX);
        linked.diagnostics.push(Diagnostic::error(Place::default(), message));
        return linked;
    }
    let index = |(module, number)| Unit::new(module, number, &mut linked.diagnostics);
    let units: Vec<_> = modules.iter().copied().zip(0..).map(index).collect();
    let resolution = symbols::resolve(&units, weak_exports, options, &mut linked.diagnostics);
    linked.module = merge(&units, &resolution, options, &mut linked.diagnostics);
    linked.symbols = resolution.symbols;
    linked
}

fn merge(
    units: &[Unit<'_>],
    resolution: &symbols::Resolution,
    options: &Options,
    diagnostics: &mut Diagnostics,
) -> Option<Module> {
    let mut draft = preamble::common_models(units, diagnostics)?;
    let version = preamble::common_version(units, options, diagnostics);
    let mut mapper = Mapper::new(units, &resolution.bindings);
    globals::merge(units, resolution, &mut mapper, &mut draft, diagnostics);
    let alignments = reconcile::check(units, resolution, &mapper, &draft, options, diagnostics);
    let wrappers = functions::copy(units, resolution, version, &mut mapper, &mut draft);
    preamble::entry_points(units, &wrappers, &mut mapper, &mut draft, diagnostics);
    if has_errors(diagnostics) {
        return None;
    }
    // Without an entry point, exports are all that a module has to offer.
    let keeps_exports = options.create_library || draft.entry_points.is_empty();
    preamble::declarations(units, &mut mapper, &mut draft);
    preamble::names(units, &mut mapper, &mut draft);
    preamble::annotations(units, keeps_exports, &alignments, &mut mapper, &mut draft);
    mapper.close(&mut draft);
    let policy = policy(draft.memory_model, version);
    let locate = |error: Diagnostic<Origin>| error.map_places(|origin| place_of(units, origin));
    requirements::finish(draft, &policy)
        .map_err(|errors| diagnostics.extend(errors.into_iter().map(locate)))
        .ok()
}

fn policy(memory_model: MemoryModel, version: Version) -> Policy {
    let environment =
        if memory_model == MemoryModel::OpenCL { Environment::Kernel } else { Environment::Shader };
    Policy { min_version: version, allowed_extensions: ExtensionSet::all(), ..Policy::new(environment) }
}

fn place_of(units: &[Unit<'_>], origin: Origin) -> Place {
    let unit = &units[usize::from(origin.unit)];
    let inst = unit.module.insts().find(|&inst| unit.span_of(inst) == origin.span);
    Place { unit: origin.unit, inst: inst.map(|inst| inst.index()).unwrap_or_default() }
}
