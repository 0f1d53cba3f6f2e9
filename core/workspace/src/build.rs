//! Makes a unit's module: translates IR, assembles text, or reads a binary.

use std::cell::OnceCell;

use spvlab_diagnostics::{Diagnostic, Severity, Span, has_errors};
use spvlab_model::{Kind, Options, Unit};
use spvlab_spirv::validate::{TargetEnv, is_harmless, validate};
use spvlab_spirv::{InstIndex, Module, binary, text};

use crate::disassembly::Disassembly;
use crate::input::{Input, decode_hex_dump, name_cause};
use crate::options;

/// A module, and what has been worked out about it so far.
pub(crate) struct Product {
    pub module: Module,
    /// The environment that the module was made for, whose rules hold unless the options name another.
    pub environment: Option<TargetEnv>,
    /// The environment that the module is probably for. Breaking its rules is a warning.
    likely_environment: Option<TargetEnv>,
    /// It holds another producer's instructions, so an error that leaves its meaning clear is a warning.
    is_lenient: bool,
    validation: OnceCell<Vec<Diagnostic<InstIndex>>>,
    pub disassembly: OnceCell<Disassembly>,
}

impl Product {
    pub fn new(module: Module) -> Self {
        let (validation, disassembly) = Default::default();
        Self {
            module,
            environment: None,
            likely_environment: None,
            is_lenient: false,
            validation,
            disassembly,
        }
    }

    /// Vulkan takes no library, so its rules first apply to the link. SPIR-V alone does not tell it from OpenGL.
    pub fn linked(module: Module, units: &[&Build]) -> Self {
        let vulkan = TargetEnv::newest_vulkan_for(&module);
        let foreign = units.iter().filter(|unit| unit.kind != Kind::LlvmIr).count();
        if foreign == units.len() {
            return Self { likely_environment: vulkan, is_lenient: true, ..Self::new(module) };
        }
        let named = units.iter().filter_map(|unit| unit.product.as_ref()?.environment);
        let named = named.filter(|named| named.highest_version() >= module.version());
        let environment = vulkan.and(named.max_by_key(|named| named.name()).or(vulkan));
        Self { environment, is_lenient: foreign > 0, ..Self::new(module) }
    }

    /// A product is dropped when the options change, so `environment` is the same on every call.
    pub fn validation(&self, environment: Option<TargetEnv>) -> &[Diagnostic<InstIndex>] {
        self.validation.get_or_init(|| {
            let environment = environment.or(self.environment);
            let mut found = validate(&self.module, environment);
            let forgiven =
                found.iter_mut().filter(|found| self.is_lenient && is_harmless(&self.module, found));
            forgiven.for_each(|found| found.severity = Severity::Warning);
            match self.likely_environment.filter(|_| environment.is_none() && !has_errors(&found)) {
                Some(likely) => validate(&self.module, Some(likely)).into_iter().map(as_warning).collect(),
                None => found,
            }
        })
    }
}

fn as_warning(found: Diagnostic<InstIndex>) -> Diagnostic<InstIndex> {
    if !found.is_error() {
        return found;
    }
    Diagnostic { severity: Severity::Warning, ..found }
        .with_note("this is an error if the module is for Vulkan")
}

/// Nothing here depends on the unit's name or position, so a build outlives a change of either.
pub(crate) struct Build {
    pub kind: Kind,
    /// After errors, only a damaged binary has one: the part that could be read.
    pub product: Option<Product>,
    pub diagnostics: Vec<Diagnostic>,
    /// The IR that spells SPIR-V out, and so answers for its validity.
    pub spelt_out: Vec<Span>,
    /// The exports whose IR lets another definition replace them.
    pub weak_exports: Vec<String>,
}

/// How assembly gets its ids and version.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Assembling {
    /// `%12` is id 12, and the header comment gives the version: the module is the one that was pasted.
    #[default]
    AsWritten,
    /// As `spirv-as` does it, where the target environment gives the version.
    LikeSpirvAs { preserve_numeric_ids: bool },
}

impl Build {
    pub fn new(unit: &Unit, options: &Options, assembling: Assembling) -> Self {
        let mut diagnostics = Vec::new();
        let input = Input::detect(unit, &mut diagnostics);
        let mut build = Self {
            kind: input.kind(),
            product: None,
            diagnostics,
            spelt_out: Vec::new(),
            weak_exports: Vec::new(),
        };
        if let Err(error) = build.make(input, options, assembling) {
            build.diagnostics.push(error);
        }
        if let (Kind::LlvmIr | Kind::SpirvAssembly, Some(text)) = (build.kind, unit.as_text()) {
            name_cause(text, options, &mut build.diagnostics);
        }
        build
    }

    /// The product, unless it is only a part of what was given.
    pub fn whole(&self) -> Option<&Product> {
        self.product.as_ref().filter(|_| !has_errors(&self.diagnostics))
    }

    fn make(
        &mut self,
        input: Input<'_>,
        options: &Options,
        assembling: Assembling,
    ) -> Result<(), Diagnostic> {
        let bad_option = |message: String| Diagnostic::error(Span::default(), message);
        let environment = options::for_validator(options).map_err(bad_option)?;
        match input {
            Input::LlvmIr(code) => {
                self.translate(&code, &options::for_translator(options).map_err(bad_option)?)
            }
            Input::Assembly(code) => self.assemble(&code, environment, assembling),
            Input::Binary(bytes) => self.read(bytes),
            Input::HexDump(code) => self.read(&decode_hex_dump(&code)?),
            Input::Unusable(explanation) => return Err(explanation),
        }
        Ok(())
    }

    fn translate(&mut self, code: &str, options: &spvlab_translate::Options) {
        let translation = spvlab_translate::translate(code, options);
        self.product = translation
            .module
            .map(|module| Product { environment: translation.environment, ..Product::new(module) });
        self.diagnostics.extend(translation.diagnostics);
        self.spelt_out = translation.spelt_out;
        self.weak_exports = translation.weak_exports;
    }

    fn assemble(&mut self, code: &str, environment: Option<TargetEnv>, assembling: Assembling) {
        let (preserve_numeric_ids, header_wins) = match assembling {
            Assembling::AsWritten => (true, text::version_header(code).is_some()),
            Assembling::LikeSpirvAs { preserve_numeric_ids } => (preserve_numeric_ids, false),
        };
        let version = environment.filter(|_| !header_wins).map(TargetEnv::highest_version);
        let assemble =
            if assembling == Assembling::AsWritten { text::assemble } else { text::assemble_for_output };
        let (module, diagnostics) = assemble(code, text::AssembleOptions { preserve_numeric_ids, version });
        self.product = (!has_errors(&diagnostics)).then(|| Product::new(module));
        self.diagnostics.extend(diagnostics);
    }

    fn read(&mut self, bytes: &[u8]) {
        let (module, errors) = binary::read(bytes);
        self.product = Some(Product::new(module));
        self.diagnostics.extend(errors.into_iter().map(|error| error.map_places(|_| Span::default())));
    }
}
