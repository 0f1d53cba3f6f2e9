//! Makes a unit's module: translates IR, assembles text, or reads a binary.

use std::cell::OnceCell;

use spvlab_diagnostics::{Diagnostic, Span, has_errors};
use spvlab_model::{Kind, Options, Unit};
use spvlab_spirv::validate::{TargetEnv, validate};
use spvlab_spirv::{InstIndex, Module, binary, text};

use crate::disassembly::Disassembly;
use crate::input::{Input, decode_hex_dump};
use crate::options;

/// A module, and what has been worked out about it so far.
pub(crate) struct Product {
    pub module: Module,
    validation: OnceCell<Vec<Diagnostic<InstIndex>>>,
    pub disassembly: OnceCell<Disassembly>,
}

impl Product {
    pub fn new(module: Module) -> Self {
        Self { module, validation: OnceCell::new(), disassembly: OnceCell::new() }
    }

    /// A product is dropped when the options change, so `environment` is the same on every call.
    pub fn validation(&self, environment: Option<TargetEnv>) -> &[Diagnostic<InstIndex>] {
        self.validation.get_or_init(|| validate(&self.module, environment))
    }
}

/// Nothing here depends on the unit's name or position, so a build outlives a change of either.
pub(crate) struct Build {
    pub kind: Kind,
    /// After errors, only a damaged binary has one: the part that could be read.
    pub product: Option<Product>,
    pub diagnostics: Vec<Diagnostic>,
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
        let kind = input.kind();
        let (module, found) =
            module_of(input, options, assembling).unwrap_or_else(|error| (None, vec![*error]));
        diagnostics.extend(found);
        Self { kind, product: module.map(Product::new), diagnostics }
    }

    /// The product, unless it is only a part of what was given.
    pub fn whole(&self) -> Option<&Product> {
        self.product.as_ref().filter(|_| !has_errors(&self.diagnostics))
    }
}

type Made = (Option<Module>, Vec<Diagnostic>);

fn module_of(input: Input<'_>, options: &Options, assembling: Assembling) -> Result<Made, Box<Diagnostic>> {
    let bad_option = |message: String| Diagnostic::error(Span::default(), message);
    let environment = options::for_validator(options).map_err(bad_option)?;
    Ok(match input {
        Input::LlvmIr(code) => {
            let options = options::for_translator(options).map_err(bad_option)?;
            let translation = crate::pending::translate(&code, &options);
            (translation.module, translation.diagnostics)
        }
        Input::Assembly(code) => assemble(&code, environment, assembling),
        Input::Binary(bytes) => read(bytes),
        Input::HexDump(code) => read(&decode_hex_dump(&code)?),
        Input::Unusable(explanation) => return Err(explanation.into()),
    })
}

fn assemble(code: &str, environment: Option<TargetEnv>, assembling: Assembling) -> Made {
    let (preserve_numeric_ids, header_wins) = match assembling {
        Assembling::AsWritten => (true, code.contains("; Version:")),
        Assembling::LikeSpirvAs { preserve_numeric_ids } => (preserve_numeric_ids, false),
    };
    let version = environment.filter(|_| !header_wins).map(TargetEnv::highest_version);
    let (module, diagnostics) = text::assemble(code, text::AssembleOptions { preserve_numeric_ids, version });
    ((!has_errors(&diagnostics)).then_some(module), diagnostics)
}

fn read(bytes: &[u8]) -> Made {
    let (module, errors) = binary::read(bytes);
    (Some(module), errors.into_iter().map(|error| error.map_places(|_| Span::default())).collect())
}
