//! A module being written, section by section, by the translator or the linker.

use std::borrow::Cow;

use spvlab_diagnostics::{Origin, Reasons};

use crate::spv::{AddressingModel, Capability, ExecutionModel, MemoryModel};
use crate::{Id, Stream};

#[derive(Clone, Debug)]
pub struct EntryPoint {
    pub model: ExecutionModel,
    pub function: Id,
    pub name: String,
    /// Variables to list even if unused, such as a shader's unwritten outputs. Used ones are added.
    pub interface: Vec<Id>,
    pub origin: Origin,
}

/// [`crate::requirements::finish`] derives the rest: capabilities, extensions, version and interfaces.
#[derive(Clone, Debug)]
pub struct Draft {
    /// The next free id.
    pub bound: u32,
    pub reasons: Reasons,
    pub addressing_model: AddressingModel,
    pub memory_model: MemoryModel,
    /// The origin of `OpMemoryModel`.
    pub model_origin: Origin,
    /// Values of `Capability` to declare whether or not an instruction needs them.
    pub capabilities: Vec<(u32, Origin)>,
    /// Extensions to declare whether or not an instruction needs them.
    pub extensions: Vec<(Cow<'static, str>, Origin)>,
    pub entry_points: Vec<EntryPoint>,
    /// `OpExtInstImport`.
    pub imports: Stream,
    pub execution_modes: Stream,
    /// `OpString` and `OpSource` with its kin.
    pub sources: Stream,
    /// `OpName` and `OpMemberName`, then `OpModuleProcessed`.
    pub names: Stream,
    pub annotations: Stream,
    /// Types, constants and global variables.
    pub globals: Stream,
    /// Functions without a body, which must come before those with one.
    pub declarations: Stream,
    pub functions: Stream,
}

impl Draft {
    pub fn new(addressing_model: AddressingModel, memory_model: MemoryModel) -> Self {
        Self {
            bound: 1,
            reasons: Reasons::default(),
            addressing_model,
            memory_model,
            model_origin: Origin::default(),
            capabilities: Vec::new(),
            extensions: Vec::new(),
            entry_points: Vec::new(),
            imports: Stream::default(),
            execution_modes: Stream::default(),
            sources: Stream::default(),
            names: Stream::default(),
            annotations: Stream::default(),
            globals: Stream::default(),
            declarations: Stream::default(),
            functions: Stream::default(),
        }
    }

    #[inline]
    pub fn fresh_id(&mut self) -> Id {
        self.bound += 1;
        Id(self.bound - 1)
    }

    /// For what no instruction shows. Asking again does no harm.
    pub fn require_capability(&mut self, capability: Capability, origin: Origin) {
        self.capabilities.push((capability as u32, origin));
    }

    /// For what no instruction shows. The policy must allow it. Asking again does no harm.
    pub fn require_extension(&mut self, name: impl Into<Cow<'static, str>>, origin: Origin) {
        self.extensions.push((name.into(), origin));
    }

    /// The streams in the order of a module's layout.
    pub(crate) fn sections(&mut self) -> [&mut Stream; 8] {
        [
            &mut self.imports,
            &mut self.execution_modes,
            &mut self.sources,
            &mut self.names,
            &mut self.annotations,
            &mut self.globals,
            &mut self.declarations,
            &mut self.functions,
        ]
    }
}
