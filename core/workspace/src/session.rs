//! A workspace and what has been built from it. Each result is made on first use and kept until an
//! edit touches it.

use std::cell::OnceCell;

use spvlab_diagnostics::{Diagnostic, LineIndex, SourceFile, has_errors};
use spvlab_model::{Filters, Kind, TextEdit, View, Workspace};
use spvlab_spirv::Module;
use spvlab_spirv::link;

use crate::build::{Assembling, Build, Product};
use crate::disassembly::Disassembly;
use crate::options;

/// Methods that take a unit's index panic if there is no such unit; those that take a [`View`] give `None`.
#[derive(Default)]
pub struct Session {
    workspace: Workspace,
    assembling: Assembling,
    units: Vec<UnitCache>,
    /// Holds `None` if a unit has no module.
    link: OnceCell<Option<Link>>,
}

#[derive(Default)]
struct UnitCache {
    build: OnceCell<Build>,
    lines: OnceCell<LineIndex>,
    /// The IR as written, before any pass, and whether it is free of errors.
    ir: OnceCell<(spvlab_llvm::ir::Module, bool)>,
}

pub(crate) struct Link {
    pub product: Option<Product>,
    pub diagnostics: Vec<Diagnostic<link::Place>>,
    pub symbols: Vec<link::Symbol>,
}

impl Session {
    pub fn new(workspace: Workspace) -> Self {
        let mut session = Self::default();
        session.load(workspace);
        session
    }

    /// A session that numbers the ids of assembly as `spirv-as` does, and takes its version from the
    /// target environment. Otherwise assembly keeps its numeric ids and its `; Version:` header.
    pub fn like_spirv_as(workspace: Workspace, preserve_numeric_ids: bool) -> Self {
        Self { assembling: Assembling::LikeSpirvAs { preserve_numeric_ids }, ..Self::new(workspace) }
    }

    pub fn workspace(&self) -> &Workspace {
        &self.workspace
    }

    /// Replaces the workspace, keeping whatever still holds for the new one.
    pub fn load(&mut self, mut workspace: Workspace) {
        let filters = std::mem::replace(&mut workspace.layout.filters, self.workspace.layout.filters);
        let old = std::mem::replace(&mut self.workspace, workspace);
        let new = &self.workspace;
        let mut reusable: Vec<_> = old.units.iter().zip(std::mem::take(&mut self.units)).map(Some).collect();
        reusable.retain(|_| old.options == new.options);
        let mut is_same_link = old.link == new.link && reusable.len() == new.units.len();
        for (index, unit) in new.units.iter().enumerate() {
            let found = (reusable.iter())
                .position(|entry| entry.as_ref().is_some_and(|(old, _)| old.content == unit.content));
            is_same_link &= found == Some(index);
            let cache = found.and_then(|at| reusable[at].take()).map(|(_, cache)| cache);
            self.units.push(cache.unwrap_or_default());
        }
        if !is_same_link {
            self.link.take();
        }
        self.set_filters(filters);
    }

    pub fn edit(&mut self, unit: usize, edits: &[TextEdit]) {
        self.workspace.units[unit].apply(edits);
        self.units[unit] = UnitCache::default();
        self.link.take();
    }

    pub fn set_filters(&mut self, filters: Filters) {
        if std::mem::replace(&mut self.workspace.layout.filters, filters) == filters {
            return;
        }
        let units = self.units.iter_mut().filter_map(|cache| cache.build.get_mut()?.product.as_mut());
        let linked = self.link.get_mut().and_then(|link| link.as_mut()?.product.as_mut());
        units.chain(linked).for_each(|product| product.disassembly = OnceCell::new());
    }

    pub fn kind(&self, unit: usize) -> Kind {
        self.build(unit).kind
    }

    /// A unit's module, for either of its views, or the linked one. It may be invalid.
    pub fn module(&self, view: View) -> Option<&Module> {
        let product = match view.unit() {
            Some(unit) if self.has_unit(unit) => self.build(unit).whole(),
            _ => self.product(view),
        };
        product.map(|product| &product.module)
    }

    pub(crate) fn has_unit(&self, unit: usize) -> bool {
        unit < self.units.len()
    }

    pub(crate) fn unit_indices(&self) -> std::ops::Range<usize> {
        0..self.units.len()
    }

    pub(crate) fn build(&self, unit: usize) -> &Build {
        let make = || Build::new(&self.workspace.units[unit], &self.workspace.options, self.assembling);
        self.units[unit].build.get_or_init(make)
    }

    pub(crate) fn link(&self) -> Option<&Link> {
        let make = || {
            let inputs: Option<Vec<_>> =
                self.unit_indices().map(|unit| self.module(View::Spirv(unit))).collect();
            let inputs = inputs.filter(|inputs| !inputs.is_empty())?;
            let weak: Vec<_> = self.unit_indices().map(|unit| &self.build(unit).weak_exports[..]).collect();
            let link::Linked { module, diagnostics, symbols } =
                link::link_with_weak_exports(&inputs, &weak, &options::for_linker(self.workspace.link));
            let builds: Vec<_> = self.unit_indices().map(|unit| self.build(unit)).collect();
            Some(Link {
                product: module.map(|module| Product::linked(module, &builds)),
                diagnostics,
                symbols,
            })
        };
        self.link.get_or_init(make).as_ref()
    }

    /// Includes what could be read of a damaged binary.
    pub(crate) fn product(&self, view: View) -> Option<&Product> {
        match view.unit() {
            Some(unit) if self.has_unit(unit) => self.build(unit).product.as_ref(),
            Some(_) => None,
            None => self.link()?.product.as_ref(),
        }
    }

    /// Under the workspace's filters.
    pub(crate) fn disassembly(&self, view: View) -> Option<&Disassembly> {
        let product = self.product(view)?;
        Some(
            product
                .disassembly
                .get_or_init(|| Disassembly::new(&product.module, self.workspace.layout.filters)),
        )
    }

    /// A binary's source is empty.
    pub(crate) fn source(&self, unit: usize) -> SourceFile<'_> {
        let written = &self.workspace.units[unit];
        let text = written.as_text().unwrap_or_default();
        SourceFile {
            name: &written.name,
            text,
            lines: self.units[unit].lines.get_or_init(|| LineIndex::new(text)),
        }
    }

    /// The text of a view.
    pub(crate) fn file(&self, view: View) -> Option<SourceFile<'_>> {
        match view {
            View::Source(unit) => self.has_unit(unit).then(|| self.source(unit)),
            View::Spirv(_) | View::Linked => Some(self.disassembly(view)?.file()),
        }
    }

    /// As much of a unit's IR as can be read from `code`, which is that unit's, and whether that is all of it.
    pub(crate) fn ir(&self, unit: usize, code: &str) -> &(spvlab_llvm::ir::Module, bool) {
        self.units[unit].ir.get_or_init(|| {
            let (module, diagnostics) = spvlab_llvm::read(code);
            (module, !has_errors(&diagnostics))
        })
    }
}
