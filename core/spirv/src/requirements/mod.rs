//! Finishes a draft: derives its capabilities, extensions, version and entry-point interfaces from
//! its instructions. The translator and the linker track none of these.

mod interface;
mod needs;
mod scan;

use std::mem;

pub use interface::Interfaces;
use rustc_hash::FxHashSet;
use spvlab_diagnostics::{Diagnostic, Origin};

use self::interface::References;
use self::scan::Scan;
use crate::grammar::{self, ExtensionSet};
use crate::spv::Op;
use crate::{Draft, InstIndex, MAX_ID_BOUND, MAX_INSTRUCTION_WORDS, Module, Stream, Version};

/// Decides between capabilities where either would do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Environment {
    Kernel,
    Shader,
}

/// What a finished module may use.
#[derive(Clone, Copy, Debug)]
pub struct Policy {
    /// If set, the version of the module, and the two bounds are ignored.
    pub exact_version: Option<Version>,
    pub min_version: Version,
    pub max_version: Version,
    pub allowed_extensions: ExtensionSet,
    pub environment: Environment,
}

impl Policy {
    /// Any version, and no extension.
    pub fn new(environment: Environment) -> Self {
        Self {
            exact_version: None,
            min_version: Version::V1_0,
            max_version: Version::LATEST,
            allowed_extensions: ExtensionSet::default(),
            environment,
        }
    }

    /// The lowest version that the module may get.
    pub fn lowest_version(&self) -> Version {
        self.exact_version.unwrap_or(self.min_version)
    }

    /// The highest version that the module may get.
    pub fn highest_version(&self) -> Version {
        self.exact_version.unwrap_or(self.max_version)
    }
}

type Errors = Vec<Diagnostic<Origin>>;

/// Fails if an instruction is too long, or needs a version or an extension that `policy` rules out.
pub fn finish(mut draft: Draft, policy: &Policy) -> Result<Module, Errors> {
    let mut imports = draft.imports.clone();
    let mut scan = Scan::new(&draft, policy.environment);
    let mut module = join_sections(&mut draft)?;
    let mut references = References::new(draft.bound as usize);
    // Most instructions of a function tell nothing new.
    while let Some(index) = module
        .admit_until(
            #[inline(always)]
            |inst| !(scan.ignores(inst) && references.ignores(inst)),
        )
        .map_err(|problem| malformed(&module, &problem))?
    {
        scan.visit(module.inst(index));
        references.visit(module.inst(index));
    }
    let (mut opening, version) = scan.needs.settle(&mut draft, policy)?;
    module.words[1] = version.word();
    let (replaced, shift) = (imports.len(), opening.len());
    opening.append(&mut imports);
    push_modes(&Interfaces { module: &module, references }, &draft, &mut opening);
    refuse_oversized([&opening])?;
    module.replace_opening(replaced, shift, &opening);
    module.reasons = draft.reasons;
    Ok(module)
}

fn malformed(module: &Module, problem: &str) -> Errors {
    let origin = module.origin(InstIndex(module.len() as u32));
    vec![Diagnostic::error(origin, format!("this gives a malformed instruction: {problem}"))]
}

/// The memory model and the entry points.
fn push_modes(interfaces: &Interfaces<'_>, draft: &Draft, out: &mut Stream) {
    let module = interfaces.module;
    out.push(
        Op::MemoryModel,
        &[draft.addressing_model as u32, draft.memory_model as u32],
        draft.model_origin,
    );
    let functions: Vec<_> = draft.entry_points.iter().map(|entry| entry.function).collect();
    for (entry, used) in draft.entry_points.iter().zip(interfaces.of_each(&functions)) {
        let asked =
            entry.interface.iter().copied().filter(|&id| module.def(id).is_some_and(interface::is_listed));
        let mut seen = FxHashSet::default();
        let interface: Vec<u32> = asked.chain(used).filter(|&id| seen.insert(id)).map(|id| id.0).collect();
        out.push_string(
            Op::EntryPoint,
            &[entry.model as u32, entry.function.0],
            &entry.name,
            &interface,
            entry.origin,
        );
    }
}

fn refuse_oversized<'a>(streams: impl IntoIterator<Item = &'a Stream>) -> Result<(), Errors> {
    let error = |&(opcode, length, origin): &(u16, usize, Origin)| {
        let name = grammar::instruction(opcode).map_or("instruction", grammar::Instruction::name);
        let limit = MAX_INSTRUCTION_WORDS;
        Diagnostic::error(
            origin,
            format!("this needs an {name} of {length} words, but SPIR-V allows {limit}"),
        )
    };
    let errors: Errors = streams.into_iter().flat_map(|stream| &stream.oversized).map(error).collect();
    if errors.is_empty() { Ok(()) } else { Err(errors) }
}

/// Moves the draft's streams into a module whose instructions are all pending.
fn join_sections(draft: &mut Draft) -> Result<Module, Errors> {
    let bound = draft.bound;
    if bound > MAX_ID_BOUND {
        let message = format!("the module needs {bound} ids, but SPIR-V allows {MAX_ID_BOUND}");
        return Err(vec![Diagnostic::error(Origin::default(), message)]);
    }
    let [earlier @ .., functions] = draft.sections().map(mem::take);
    refuse_oversized(earlier.iter().chain([&functions]))?;
    let (words, origins) = functions.into_module_parts(&Module::header(Version::V1_0, bound), &earlier);
    Ok(Module::with_origins(words, origins))
}
