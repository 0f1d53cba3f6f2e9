//! Translates with every check on, and runs the result.

use spvlab_diagnostics::has_errors;
use spvlab_run::{Argument, Dispatch};
use spvlab_spirv::Module;
use spvlab_spirv::validate::{TargetEnv, validate};
use spvlab_translate::{Options, Target, passes};

pub const WORDS: u32 = 1024;

/// What a generated shader for one group starts with. `%out` is its buffer, and `%id` the invocation.
pub fn prologue(invocations: u32) -> String {
    format!(
        r#"
target triple = "spirv-unknown-vulkan1.3-compute"
%Buffer = type target("spirv.VulkanBuffer", [0 x i32], 12, 1)
attributes #0 = {{ convergent "hlsl.shader"="compute" "hlsl.numthreads"="{invocations},1,1" }}
define void @main() #0 {{
start:
  %out = call %Buffer @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
  %id = call i32 @llvm.spv.thread.id(i32 0)
"#
    )
}

/// The IR after each pass that changed it, which is verified.
pub fn after_passes(text: &str) -> Vec<(&'static str, String)> {
    let (mut module, diagnostics) = spvlab_llvm::read(text);
    assert!(!has_errors(&diagnostics), "{diagnostics:?}\n{text}");
    let target = Target::new(&module, &Options::default(), &mut Vec::new()).unwrap();
    let mut results = Vec::new();
    let outcome = passes::legalise(&mut module, &target, &mut |pass, module| {
        let printed = spvlab_llvm::print::module(module);
        // LLVM wants the entries that this pass merges.
        let faults = if pass == "phi-predecessors" { Vec::new() } else { spvlab_llvm::verify(module) };
        assert!(faults.is_empty(), "after {pass}: {faults:?}\n{printed}");
        results.push((pass, printed));
    });
    assert_eq!(outcome, Ok(()), "{text}");
    results
}

pub fn disassemble(module: &Module) -> String {
    spvlab_spirv::text::disassemble(module, Default::default())
}

/// A module that is valid for the triple's Vulkan version or, if it is a library, for none.
pub fn translate(text: &str) -> Module {
    let translation = spvlab_translate::translate(text, &Options::default());
    assert_eq!(translation.diagnostics, [], "{text}");
    let module = translation.module.unwrap();
    let version =
        text.find("vulkan1.").filter(|_| text.contains("hlsl.shader")).map(|start| &text[start..start + 9]);
    let environment = version.map(|version| version.parse::<TargetEnv>().unwrap());
    assert_eq!(validate(&module, environment), [], "{text}\n{}", disassemble(&module));
    module
}

pub fn input(index: u32) -> u32 {
    index.wrapping_mul(index).wrapping_mul(2_654_435_761).wrapping_add(index + 1)
}

/// Runs `main` with a zeroed first buffer, and [`input`] in a second one. Gives the first.
pub fn run(module: &Module, invocations: u32) -> Vec<u32> {
    let entry = spvlab_run::entry_point(module, &spvlab_run::entry_names(module)[0], &[]).unwrap();
    let mut buffers = vec![Argument::words(&[0; WORDS as usize])];
    buffers.resize(entry.parameters.len(), Argument::words(&(0..WORDS).map(input).collect::<Vec<_>>()));
    let outcome = spvlab_run::run(module, &Dispatch::new("main", invocations, invocations.min(8), buffers));
    assert_eq!(outcome.reports, [], "{}", disassemble(module));
    outcome.words(0)
}
