//! Emission: legal IR to a draft of a SPIR-V module, one instruction at a time.
//!
//! Nothing here tracks capabilities, extensions or interfaces: they are derived from the draft.
//! What has no translation is recorded with [`Emitter::refuse`], and emission goes on with a
//! stand-in, so that one run reports every such place.

mod arithmetic;
mod atomics;
mod branches;
mod calls;
mod casts;
mod composites;
mod constants;
mod debug;
mod decorations;
mod function;
mod globals;
mod kernels;
mod loops;
mod memory;
mod modes;
mod opaque;
mod pointers;
mod private_globals;
mod sampled_images;
mod shader;
mod stated;
mod types;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use spvlab_diagnostics::{Diagnostic, Origin, Span};
use spvlab_llvm::ir::{Body, ConstId, GlobalId, MetadataId, Module, SecondaryMap};
use spvlab_spirv::grammar::{Extension, OperandKind, Requirements};
use spvlab_spirv::spv::{AddressingModel, Capability, MemoryModel, Op};
use spvlab_spirv::{Draft, Stream};

pub(crate) use self::atomics::{Scope, Semantics};
use self::function::Frame;
use self::private_globals::PrivateGlobals;
use self::sampled_images::SampledImages;
pub use self::shader::intrinsic_names as shader_intrinsic_names;
use self::types::TypeTable;
pub(crate) use self::types::{Image, SpirvType, Ty};
use crate::Target;
use crate::builtins::Builtins;
use crate::call_graph::Calls;
use crate::inference::Pointees;

/// Later errors are more likely echoes of the first ones than news.
const MAX_DIAGNOSTICS: usize = 100;

/// A SPIR-V value. A pointer's type is the one that it really has, whatever the IR calls it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Typed {
    pub id: u32,
    pub ty: Ty,
}

impl Typed {
    /// The result of an instruction that has none.
    pub const NONE: Self = Self { id: 0, ty: Ty::VOID };
}

pub(crate) struct Emitter<'m> {
    pub module: &'m Module,
    pub target: &'m Target,
    builtins: &'m Builtins,
    pointees: Pointees,
    calls: Calls,
    pub out: Draft,
    /// Goes on everything emitted, types and constants included.
    pub origin: Origin,
    diagnostics: Vec<Diagnostic>,
    types: TypeTable,
    constants: SecondaryMap<ConstId, Option<Typed>>,
    /// Constants by their opcode, type and operands, so that each is declared once.
    declared: FxHashMap<(Op, Ty, SmallVec<[u32; 4]>), u32>,
    /// Constants that depend on specialisation or on the address of a variable.
    specialised: FxHashSet<u32>,
    globals: SecondaryMap<GlobalId, Option<Typed>>,
    private_globals: PrivateGlobals,
    builtin_variables: FxHashMap<(u32, Ty), Typed>,
    strings: FxHashMap<String, u32>,
    pub spec_constants: FxHashMap<(u32, Ty), Typed>,
    sampled_images: SampledImages,
    pub spelt_out: Vec<Span>,
    weak_exports: Vec<String>,
    files: FxHashMap<MetadataId, u32>,
    extended_set: Option<u32>,
    /// Whether the module has these at all, which spares most instructions the question.
    has_nontemporal: bool,
    has_decorations: bool,
    /// Outside a function, operations become `OpSpecConstantOp`.
    in_function: bool,
    frame: Frame<'m>,
    shader: shader::State,
}

pub(crate) struct Emission {
    /// Good only if no diagnostic is an error.
    pub draft: Draft,
    pub diagnostics: Vec<Diagnostic>,
    /// As in [`crate::Translation`].
    pub spelt_out: Vec<Span>,
    pub weak_exports: Vec<String>,
}

pub(crate) fn emit(module: &Module, target: &Target, builtins: &Builtins) -> Emission {
    let (addressing, memory) = match target.pointer_bits {
        _ if target.is_vulkan() => (AddressingModel::Logical, MemoryModel::GLSL450),
        32 => (AddressingModel::Physical32, MemoryModel::OpenCL),
        _ => (AddressingModel::Physical64, MemoryModel::OpenCL),
    };
    let origin = Origin::written(module.triple.map(|(_, span)| span).unwrap_or_default());
    let no_body = Body::default();
    let mut emitter = Emitter {
        module,
        target,
        builtins,
        pointees: if target.is_vulkan() {
            Pointees::default()
        } else {
            Pointees::infer(module, target, builtins)
        },
        out: Draft {
            reasons: module.reasons.clone(),
            model_origin: origin,
            ..Draft::new(addressing, memory)
        },
        calls: Calls::default(),
        origin,
        diagnostics: Vec::new(),
        types: TypeTable::default(),
        constants: SecondaryMap::new(),
        declared: FxHashMap::default(),
        specialised: Default::default(),
        globals: SecondaryMap::new(),
        private_globals: PrivateGlobals::of(module, target),
        builtin_variables: FxHashMap::default(),
        strings: FxHashMap::default(),
        spec_constants: FxHashMap::default(),
        sampled_images: SampledImages::of(module, builtins),
        spelt_out: Vec::new(),
        weak_exports: Vec::new(),
        files: FxHashMap::default(),
        extended_set: None,
        has_nontemporal: module.names.find("nontemporal").is_some(),
        has_decorations: module.names.find("spirv.Decorations").is_some(),
        in_function: false,
        frame: Frame::new(&no_body),
        shader: shader::State::default(),
    };
    emitter.report_untranslatable_globals();
    emitter.source_language();
    emitter.stated_requirements();
    emitter.global_variables();
    emitter.function_definitions();
    if target.is_vulkan() {
        emitter.shader_entry_points();
    } else {
        emitter.kernel_entry_points();
        emitter.global_annotations();
    }
    let Emitter { out: draft, diagnostics, spelt_out, weak_exports, .. } = emitter;
    Emission { draft, diagnostics, spelt_out, weak_exports }
}

impl Emitter<'_> {
    #[inline]
    pub fn fresh_id(&mut self) -> u32 {
        self.out.fresh_id().0
    }

    #[inline]
    fn code(&mut self) -> &mut Stream {
        &mut self.frame.code
    }

    /// Emits an instruction that has a result.
    pub fn inst(&mut self, op: Op, ty: Ty, operands: &[u32]) -> Typed {
        if !self.in_function {
            return self.constant_operation(op, ty, operands);
        }
        let (type_id, id, origin) = (self.type_id(ty), self.fresh_id(), self.origin);
        self.code().push_parts(op, &[type_id, id], operands, origin);
        Typed { id, ty }
    }

    /// Emits an instruction that has no result.
    pub fn effect(&mut self, op: Op, operands: &[u32]) -> Typed {
        let origin = self.origin;
        self.code().push_parts(op, &[], operands, origin);
        Typed::NONE
    }

    /// Emits an instruction of the target's extended set: OpenCL.std or GLSL.std.450.
    pub fn extended(&mut self, number: u32, ty: Ty, operands: &[u32]) -> Typed {
        let set = self.extended_set.unwrap_or_else(|| {
            let id = self.fresh_id();
            let name = if self.target.is_vulkan() { "GLSL.std.450" } else { "OpenCL.std" };
            let origin =
                self.added("The target decides which extended instruction set this operation is in.");
            self.out.imports.push_string(Op::ExtInstImport, &[id], name, &[], origin);
            *self.extended_set.insert(id)
        });
        let (type_id, id, origin) = (self.type_id(ty), self.fresh_id(), self.origin);
        self.code().push_parts(Op::ExtInst, &[type_id, id, set, number], operands, origin);
        Typed { id, ty }
    }

    /// The origin of an instruction that the current one makes necessary.
    pub fn added(&mut self, reason: &'static str) -> Origin {
        self.origin.because(self.out.reasons.intern(reason))
    }

    /// Gives everything that `emit` emits this answer to "why is this here?".
    pub fn because<T>(&mut self, reason: &'static str, emit: impl FnOnce(&mut Self) -> T) -> T {
        let origin = self.added(reason);
        self.at(origin, emit)
    }

    pub fn at<T>(&mut self, origin: Origin, emit: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.origin, origin);
        let result = emit(self);
        self.origin = outer;
        result
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        let repeated =
            self.diagnostics.iter().any(|earlier| earlier.place == diagnostic.place && earlier.is_error());
        let room = self.diagnostics.len() < MAX_DIAGNOSTICS
            || (diagnostic.is_error() && !self.diagnostics.iter().any(Diagnostic::is_error));
        if !repeated && room {
            self.diagnostics.push(diagnostic);
        }
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.origin.span, message)
    }

    pub fn refuse(&mut self, message: impl Into<String>) {
        self.report(self.error(message));
    }

    pub fn warn(&mut self, message: impl Into<String>) {
        self.report(Diagnostic::warning(self.origin.span, message));
    }

    /// Refuses `what` unless the extension is allowed, and names the flag that allows it.
    pub fn need_extension(&mut self, extension: &str, what: &str) -> bool {
        let allowed = self.target.allows(extension);
        if !allowed {
            let error = self.error(format!("{what} needs the extension {extension}"));
            self.report(error.with_flag(format!("--spirv-ext=+{extension}")));
        }
        allowed
    }

    /// Whether the target's versions and extensions permit an instruction or enumerant.
    pub fn permits(&self, requirements: &Requirements) -> bool {
        let allowed = |extension: &Extension| self.target.allows(extension.name());
        let in_reach = |needs: &Requirements| {
            needs.version().is_some_and(|first| first <= self.target.max_version)
                || needs.extensions().iter().any(allowed)
        };
        let foreign = if self.target.is_vulkan() { Capability::Kernel } else { Capability::Shader } as u32;
        let capability_in_reach = |&capability: &u32| {
            let needs = OperandKind::Capability.enumerant(capability).map(|it| it.requirements());
            capability != foreign
                && needs.is_some_and(|it| in_reach(it) && !it.capabilities().contains(&foreign))
        };
        let capabilities = requirements.capabilities();
        let only_by_capability = requirements.version().is_none() && requirements.extensions().is_empty();
        (only_by_capability || in_reach(requirements))
            && (capabilities.is_empty() || capabilities.iter().any(capability_in_reach))
    }
}
