//! The one immutable description of what we translate for, made from the triple and the options.

use spvlab_diagnostics::{Diagnostic, Span};
use spvlab_llvm::ir::Module;
use spvlab_llvm::layout::DataLayout;
use spvlab_spirv::Version;
use spvlab_spirv::grammar::ExtensionSet;
use spvlab_spirv::requirements::Policy;

use crate::Options;
use crate::extensions::allowed_extensions;
use crate::triple::Triple;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Environment {
    OpenCl,
    Vulkan,
}

#[derive(Debug)]
pub struct Target {
    pub environment: Environment,
    pub triple: String,
    pub pointer_bits: u32,
    pub layout: DataLayout,
    /// The output's version lies in this range. Both ends are equal if the triple names a version.
    pub min_version: Version,
    pub max_version: Version,
    /// The minor version of Vulkan 1 that the triple names.
    pub vulkan_minor: Option<u8>,
    extensions: ExtensionSet,
    unknown_intrinsics: Vec<String>,
}

impl Target {
    /// Warnings go to `warnings`; an unusable triple or data layout is the error.
    pub fn new(
        module: &Module,
        options: &Options,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let (text, span) = match (&options.triple, module.triple) {
            (Some(triple), _) => (triple.as_str(), Span::default()),
            (None, Some((triple, span))) if !module.names[triple].is_empty() => (&module.names[triple], span),
            (None, _) => ("spir64", Span::default()),
        };
        let triple = Triple::parse(text).map_err(|error| error.map_places(|()| span))?;
        let (min_version, max_version) =
            triple.versions(options.max_version).map_err(|message| Diagnostic::error(span, message))?;
        Ok(Self {
            environment: triple.environment,
            triple: text.to_owned(),
            pointer_bits: triple.pointer_bits,
            layout: layout(module, text, &triple, warnings)?,
            min_version,
            max_version,
            vulkan_minor: triple.vulkan_minor,
            extensions: allowed_extensions(&options.extensions, warnings),
            unknown_intrinsics: options.unknown_intrinsics.clone(),
        })
    }

    pub fn is_vulkan(&self) -> bool {
        self.environment == Environment::Vulkan
    }

    pub fn allows(&self, extension: &str) -> bool {
        self.extensions != ExtensionSet::default() && self.extensions.contains_named(extension)
    }

    pub fn policy(&self) -> Policy {
        use spvlab_spirv::requirements::Environment::{Kernel, Shader};
        Policy {
            min_version: self.min_version,
            max_version: self.max_version,
            allowed_extensions: self.extensions,
            ..Policy::new(if self.is_vulkan() { Shader } else { Kernel })
        }
    }

    pub fn allows_unknown_intrinsic(&self, name: &str) -> bool {
        self.unknown_intrinsics.iter().any(|prefix| name.starts_with(prefix))
    }

    /// Whether the output may be raised to SPIR-V 1.`minor`.
    pub fn may_use(&self, minor: u8) -> bool {
        self.max_version >= Version::new(1, minor)
    }

    /// Whether the output is at least SPIR-V 1.`minor` anyway.
    pub fn guarantees(&self, minor: u8) -> bool {
        self.min_version >= Version::new(1, minor)
    }

    pub fn is_legal_int(&self, bits: u32) -> bool {
        matches!(bits, 1 | 8 | 16 | 32 | 64)
            || (bits == 4 && self.allows("SPV_INTEL_int4"))
            || (!self.is_vulkan()
                && bits <= MAX_ARBITRARY_PRECISION_BITS
                && self.allows("SPV_ALTERA_arbitrary_precision_integers"))
    }

    pub fn is_legal_lanes(&self, lanes: u32) -> bool {
        matches!(lanes, 2..=4) || (matches!(lanes, 8 | 16) && !self.is_vulkan())
    }
}

/// Wider integers are split into words even where arbitrary precision is allowed.
const MAX_ARBITRARY_PRECISION_BITS: u32 = 4096;

/// The module's layout, with the triple's pointer size.
fn layout(
    module: &Module,
    text: &str,
    triple: &Triple,
    warnings: &mut Vec<Diagnostic>,
) -> Result<DataLayout, Diagnostic> {
    let Some((written, span)) = module.data_layout.filter(|&(text, _)| !module.names[text].is_empty()) else {
        let mut layout = DataLayout::for_triple(text);
        layout.set_pointer_bits(triple.pointer_bits);
        return Ok(layout);
    };
    let mut layout = DataLayout::parse(&module.names[written]).map_err(|why| Diagnostic::error(span, why))?;
    if layout.big_endian {
        return Err(Diagnostic::error(span, "a big-endian data layout has no translation")
            .with_note("SPIR-V bitcasts put the low bits in the first lane, as little-endian targets do"));
    }
    let (written, wanted) = (layout.pointer_bits(0), triple.pointer_bits);
    if written != wanted && triple.environment == Environment::OpenCl {
        let message =
            format!("the data layout has {written}-bit pointers; the triple's {wanted} bits are used");
        warnings.push(Diagnostic::warning(span, message));
    }
    layout.set_pointer_bits(wanted);
    Ok(layout)
}
