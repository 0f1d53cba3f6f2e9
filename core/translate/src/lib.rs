//! Translates LLVM IR to SPIR-V for OpenCL and Vulkan.

pub mod intrinsics;
mod options;
pub mod passes;
mod target;
mod triple;

pub use options::Options;
pub use target::{Environment, Target};

use spvlab_diagnostics::Diagnostic;

/// The module, unless a diagnostic is an error.
#[derive(Debug, Default)]
pub struct Translation {
    pub module: Option<spvlab_spirv::Module>,
    pub diagnostics: Vec<Diagnostic>,
    /// If [`Options::record_passes`] is set: the IR as read, then after each pass that changed it.
    pub passes: Vec<PassResult>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PassResult {
    pub name: &'static str,
    pub ir: String,
}
