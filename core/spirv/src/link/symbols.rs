//! Decides which definition each imported or exported name means.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use spvlab_diagnostics::{Diagnostic, Label};

use super::unit::{Entity, Unit};
use super::{Diagnostics, Options, Place};
use crate::grammar::Class;
use crate::nearest::nearest;
use crate::spv::{Decoration, ExecutionModel, LinkageType, Op, StorageClass};
use crate::{Inst, LiteralString, mangling};

/// An unresolved symbol shows this many of its users in each unit.
const MAX_USERS: usize = 3;
/// Only this many unresolved symbols get a near match, as each takes a look at every name.
const MAX_SEARCHES: usize = 20;

/// A name that some unit exports or imports.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    pub name: String,
    /// The definitions, with the one that was chosen first. A kernel counts if nothing else has its name.
    pub exports: Vec<Place>,
    pub imports: Vec<Place>,
}

/// A declaration, or a second copy of a definition, gives way to `definition`.
#[derive(Clone, Copy)]
pub(super) struct Binding {
    pub definition: Entity,
    /// A position in `Resolution::symbols`.
    pub symbol: usize,
}

pub(super) type Bindings = IndexMap<Entity, Binding, FxBuildHasher>;

#[derive(Default)]
pub(super) struct Resolution {
    pub symbols: Vec<Symbol>,
    pub bindings: Bindings,
    /// Imports that nothing uses and nothing exports.
    pub unused: FxHashSet<Entity>,
}

impl Resolution {
    /// Whether the linked module has `entity` itself.
    pub fn keeps(&self, entity: Entity) -> bool {
        !self.bindings.contains_key(&entity) && !self.unused.contains(&entity)
    }
}

#[derive(Default)]
struct Candidates {
    strong: Vec<Entity>,
    link_once: Vec<Entity>,
    kernel: Option<Entity>,
    imports: Vec<Entity>,
}

type Table<'m> = IndexMap<LiteralString<'m>, Candidates, FxBuildHasher>;

fn collect<'m>(units: &[Unit<'m>], weak_exports: &[&[String]]) -> Table<'m> {
    let mut table = Table::default();
    let mut seen = FxHashSet::default();
    for (number, unit) in units.iter().enumerate() {
        let weak: FxHashSet<&String> = weak_exports.get(number).copied().into_iter().flatten().collect();
        for linkage in unit.annotations.iter().filter(|it| it.is(Decoration::LinkageAttributes)) {
            let (entity, words) = (unit.entity(linkage.target), linkage.words());
            let is_linkable =
                unit.module.def(entity.id).is_some_and(|it| it.op() == Op::Function || it.is_variable());
            // A builtin is imported from the device, not from another unit.
            if !is_linkable
                || unit.decoration(entity.id, Decoration::BuiltIn).is_some()
                || !seen.insert(entity)
            {
                continue;
            }
            let name = LiteralString::at_start_of(&words[1..]);
            let is_weak = !weak.is_empty() && weak.contains(&name.to_string());
            let candidates = table.entry(name).or_default();
            match LinkageType::from_u32(words[words.len() - 1]) {
                Some(LinkageType::Import) => candidates.imports.push(entity),
                Some(LinkageType::LinkOnceODR) => candidates.link_once.push(entity),
                _ if is_weak => candidates.link_once.push(entity),
                _ => candidates.strong.push(entity),
            }
        }
    }
    for unit in units {
        for entry in unit.modes(Op::EntryPoint).filter(|it| it.arg(0) == ExecutionModel::Kernel as u32) {
            let kernel = unit.entity(entry.id_arg(1));
            if let Some(candidates) = table.get_mut(&entry.string_arg(2))
                && unit.module.def(kernel.id).is_some_and(|it| it.op() == Op::Function)
                && !seen.contains(&kernel)
            {
                candidates.kernel.get_or_insert(kernel);
            }
        }
    }
    table
}

pub(super) fn resolve(
    units: &[Unit<'_>],
    weak_exports: &[&[String]],
    options: &Options,
    diagnostics: &mut Diagnostics,
) -> Resolution {
    let mut resolution = Resolution::default();
    let place = |entity: &Entity| entity.unit(units).place_of(entity.id);
    let mut open = Vec::new();
    let table = collect(units, weak_exports);
    for (symbol, (name, candidates)) in table.iter().enumerate() {
        let mut definitions = [candidates.strong.as_slice(), &candidates.link_once].concat();
        if definitions.is_empty() && !options.strict {
            definitions.extend(candidates.kernel);
        }
        let (name, exports) = (name.to_string(), definitions.iter().map(place).collect::<Vec<_>>());
        if candidates.strong.len() > 1 {
            diagnostics.push(defined_twice(&name, &exports[..candidates.strong.len()]));
        }
        resolution.symbols.push(Symbol {
            name,
            exports,
            imports: candidates.imports.iter().map(place).collect(),
        });
        if definitions.is_empty() && !options.allow_partial_linkage {
            open.push((symbol, candidates));
            continue;
        }
        // Open imports of one name become the first of them.
        let mut all = definitions.iter().chain(&candidates.imports);
        if let Some(&definition) = all.next() {
            let bound = all.filter(|entity| !candidates.strong.contains(entity));
            resolution.bindings.extend(bound.map(|&entity| (entity, Binding { definition, symbol })));
        }
    }
    if !open.is_empty() {
        refuse_or_drop(units, &open, options, &mut resolution, diagnostics);
    }
    resolution
}

/// A name in backticks, followed by its signature if it is mangled.
pub(super) fn display(name: &str) -> String {
    match mangling::signature(name) {
        Some(signature) => format!("`{}` ({signature})", name.escape_debug()),
        None => format!("`{}`", name.escape_debug()),
    }
}

fn defined_twice(name: &str, definitions: &[Place]) -> Diagnostic<Place> {
    let error = Diagnostic::error(definitions[1], format!("{} is defined more than once", display(name)))
        .with_label(definitions[0], "first defined here")
        .with_note("keep one definition, or give them internal or LinkOnceODR linkage")
        .with_note("a unit that is translated apart keeps `linkonce_odr` only with `--spirv-ext=+SPV_KHR_linkonce_odr`");
    definitions[2..]
        .iter()
        .take(MAX_USERS)
        .fold(error, |error, &place| error.with_label(place, "and again here"))
}

fn refuse_or_drop(
    units: &[Unit<'_>],
    open: &[(usize, &Candidates)],
    options: &Options,
    resolution: &mut Resolution,
    diagnostics: &mut Diagnostics,
) {
    let users = users(units, open.iter().flat_map(|(_, candidates)| &candidates.imports));
    let mut searches = 0..MAX_SEARCHES;
    for &(symbol, candidates) in open {
        resolution.unused.extend(candidates.imports.iter().filter(|import| users[import].is_empty()));
        let used = candidates.imports.iter().position(|import| !users[import].is_empty());
        let Some(import) = used.or(options.strict.then_some(0)) else { continue };
        let Symbol { name, imports, .. } = &resolution.symbols[symbol];
        let mut error = Diagnostic::error(imports[import], format!("no unit defines {}", display(name)));
        for &user in candidates.imports.iter().flat_map(|import| &users[import]).take(3 * MAX_USERS) {
            error = error.with_label(user, "used here");
        }
        if let Some(kernel) = candidates.kernel {
            let label = "this kernel has the name but is not exported; without --strict it is called";
            error = error.with_label(kernel.unit(units).place_of(kernel.id), label);
        } else if searches.next().is_some() {
            error.labels.extend(suggestion(units, name, &resolution.symbols));
        }
        if used.is_none() {
            error = error.with_note("nothing uses it, so without --strict it is dropped");
        }
        diagnostics.push(error.with_flag("--allow-partial-linkage"));
    }
}

/// The first few instructions that use each of `imports`.
fn users<'a>(units: &[Unit<'_>], imports: impl Iterator<Item = &'a Entity>) -> FxHashMap<Entity, Vec<Place>> {
    let mut users: FxHashMap<_, _> = imports.map(|&import| (import, Vec::new())).collect();
    let importers: FxHashSet<u16> = users.keys().map(|import| import.unit).collect();
    let only_describes =
        |inst: &Inst<'_>| matches!(inst.info().class, Class::Debug | Class::Annotation | Class::ModeSetting);
    for unit in units.iter().filter(|unit| importers.contains(&unit.number)) {
        for inst in unit.module.insts().filter(|inst| !only_describes(inst)) {
            inst.for_each_id(|_, id| {
                if let Some(found) = users.get_mut(&unit.entity(id)).filter(|found| found.len() < MAX_USERS) {
                    found.push(unit.place(inst));
                }
            });
        }
    }
    users
}

/// Points at what may have been meant to define `name`.
fn suggestion(units: &[Unit<'_>], name: &str, symbols: &[Symbol]) -> Option<Label<Place>> {
    if let Some(place) = units.iter().find_map(|unit| unexported(unit, name)) {
        return Some(Label {
            place,
            message: "this has the name, but its unit does not export it".to_owned(),
        });
    }
    let near = near_match(name, symbols)?;
    Some(Label { place: near.exports[0], message: format!("did you mean {}?", display(&near.name)) })
}

/// A function or global variable that has this `OpName` and no linkage.
fn unexported(unit: &Unit<'_>, name: &str) -> Option<Place> {
    let named = unit.names.iter().filter(|inst| inst.op() == Op::Name && inst.string_arg(1) == name);
    let mut definitions = named.map(|inst| inst.id_arg(0)).filter(|&id| {
        let is_global = |it: Inst<'_>| it.is_variable() && it.arg(0) != StorageClass::Function as u32;
        unit.module.def(id).is_some_and(|it| it.op() == Op::Function || is_global(it))
    });
    definitions
        .find(|&id| unit.decoration(id, Decoration::LinkageAttributes).is_none())
        .map(|id| unit.place_of(id))
}

/// A definition of another overload of the same function, or else of a name that is spelt alike.
fn near_match<'s>(name: &str, symbols: &'s [Symbol]) -> Option<&'s Symbol> {
    let base = |name: &str| {
        let signature = mangling::signature(name);
        signature.as_deref().and_then(|it| it.split('(').next()).unwrap_or(name).to_owned()
    };
    let mut defined = symbols.iter().filter(|symbol| !symbol.exports.is_empty());
    let wanted = base(name);
    defined.clone().find(|symbol| symbol.name.contains(&wanted) && base(&symbol.name) == wanted).or_else(
        || {
            let alike = nearest(name, &mut defined.clone().map(|symbol| symbol.name.as_str()))?;
            defined.find(|symbol| symbol.name == alike)
        },
    )
}
