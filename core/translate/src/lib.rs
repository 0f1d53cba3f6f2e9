//! Translates LLVM IR to SPIR-V for OpenCL and Vulkan.
//!
//! The text is read and verified, [`passes`] make it legal for the [`Target`], the emitter writes
//! a draft, and `spvlab_spirv` derives its capabilities, extensions, version and interfaces.
//!
//! ```
//! use spvlab_translate::{Options, translate};
//!
//! let translation = translate("define spir_kernel void @k() { ret void }", &Options::default());
//! assert_eq!(translation.module.unwrap().words()[0], 0x0723_0203);
//! ```

mod builtins;
mod call_graph;
mod emit;
mod extensions;
mod inference;
pub mod intrinsics;
mod options;
pub mod passes;
mod queries;
mod target;
mod triple;

use spvlab_diagnostics::{Diagnostic, Span, has_errors};
use spvlab_llvm::ir::Module;
use spvlab_spirv::requirements;
use spvlab_spirv::spv::{Capability, Op};
use spvlab_spirv::validate::TargetEnv;

use crate::builtins::Builtins;
pub use crate::emit::shader_intrinsic_names;
pub use crate::extensions::extension_uses;
use crate::inference::handles;
pub use crate::options::Options;
pub use crate::target::{Environment, Target};

/// The module, unless a diagnostic is an error.
#[derive(Debug, Default)]
pub struct Translation {
    pub module: Option<spvlab_spirv::Module>,
    pub diagnostics: Vec<Diagnostic>,
    /// If [`Options::record_passes`] is set: the IR as read, then after each pass that changed it.
    pub passes: Vec<PassResult>,
    /// Where the IR spells SPIR-V out: calls of builtins, and decorations and execution modes in
    /// metadata. If what came from one of these does not validate, the fault is in the IR.
    pub spelt_out: Vec<Span>,
    /// The exports that the IR lets another definition replace, where the module cannot say so.
    pub weak_exports: Vec<String>,
    /// The environment whose rules the module must follow too. A shader library has none yet.
    pub environment: Option<TargetEnv>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PassResult {
    pub name: &'static str,
    pub ir: String,
}

/// The name of the first [`PassResult`].
const INPUT: &str = "input";

/// The names that a [`PassResult`] can have.
pub fn pass_names() -> impl Iterator<Item = &'static str> {
    [INPUT].into_iter().chain(passes::names()).chain([handles::PASS_NAME])
}

/// The OpenCL C builtins by family, with `{a|b}` for alternatives and `{n}` for a number of lanes.
pub fn builtin_names() -> Vec<(&'static str, Vec<String>)> {
    builtins::patterns()
}

/// Does not validate its output: `spvlab_workspace` does, as it does for the linker's.
pub fn translate(text: &str, options: &Options) -> Translation {
    let (mut module, diagnostics) = spvlab_llvm::read(text);
    let mut translation = Translation { diagnostics, ..Translation::default() };
    if !has_errors(&translation.diagnostics)
        && let Err(error) = translate_module(&mut module, options, &mut translation)
    {
        translation.diagnostics.push(error);
    }
    translation
}

fn translate_module(
    module: &mut Module,
    options: &Options,
    result: &mut Translation,
) -> Result<(), Diagnostic> {
    let target = Target::new(module, options, &mut result.diagnostics)?;
    let mut record = |name, module: &Module| {
        if options.record_passes {
            result.passes.push(PassResult { name, ir: spvlab_llvm::print::module(module) });
        }
    };
    record(INPUT, module);

    passes::legalise(module, &target, &mut record)?;
    let builtins = Builtins::find(module, &target);
    if !target.is_vulkan() && handles::assign_types(module, &builtins)? {
        record(handles::PASS_NAME, module);
    }
    let emission = emit::emit(module, &target, &builtins);
    // The IR is the largest thing alive, and finishing the draft can reuse its memory.
    *module = Module::default();
    result.spelt_out = emission.spelt_out;
    result.weak_exports = emission.weak_exports;
    result.diagnostics.extend(emission.diagnostics);
    if !has_errors(&result.diagnostics) {
        match requirements::finish(emission.draft, &target.policy()) {
            Ok(module) => {
                result.environment = vulkan_environment(&module, &target);
                result.module = Some(module);
            }
            Err(errors) => {
                result.diagnostics.extend(errors.into_iter().map(|it| it.map_places(|origin| origin.span)))
            }
        }
    }
    Ok(())
}

fn vulkan_environment(module: &spvlab_spirv::Module, target: &Target) -> Option<TargetEnv> {
    let minor = target.vulkan_minor?;
    let mut capabilities = module.insts().take_while(|inst| inst.op() == Op::Capability);
    let is_library = capabilities.any(|inst| inst.arg(0) == Capability::Linkage as u32);
    format!("vulkan1.{minor}").parse().ok().filter(|_| !is_library)
}
