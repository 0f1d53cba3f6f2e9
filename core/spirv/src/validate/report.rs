//! The outcome of a check, and how a failed one cites its rule.

use std::fmt;

use spvlab_diagnostics::{Diagnostic, Severity};

use super::facts::Facts;
use crate::grammar::{Class, ExtSet, OperandKind};
use crate::names::Names;
use crate::{Id, Inst, InstIndex, types};

pub(super) type Finding = Diagnostic<InstIndex>;
pub(super) type Check<T = ()> = Result<T, Box<Finding>>;

pub(super) const ONLY_SPIRV_VAL: &str = "the specification allows this, but spirv-val refuses it";

/// The parts of the SPIR-V specification that are not about one instruction.
pub(super) mod section {
    pub const PHYSICAL_LAYOUT: &str = "2.3, Physical Layout of a SPIR-V Module and Instruction";
    pub const LAYOUT: &str = "2.4, Logical Layout of a Module";
    pub const TYPES: &str = "2.8, Types and Variables";
    pub const STRUCTURE: &str = "2.11, Structured Control Flow";
    pub const UNIVERSAL: &str = "2.16.1, Universal Validation Rules";
    pub const SHADER: &str = "2.16.2, Validation Rules for Shader Capabilities";
    pub const KERNEL: &str = "2.16.3, Validation Rules for Kernel Capabilities";
    pub const LIMITS: &str = "2.17, Universal Limits";
    pub const MEMORY_LAYOUT: &str = "2.18.1, Memory Layout";
    pub const VERSIONS: &str = "2.22, Unified Specification";
    pub const EXECUTION_MODE: &str = "3.2.5, Execution Mode";
    pub const IMAGE_OPERANDS: &str = "3.2.13, Image Operands";
    pub const DECORATION: &str = "3.2.19, Decoration";
    pub const SEMANTICS: &str = "3.2.24, Memory Semantics <id>";
    pub const MEMORY_OPERANDS: &str = "3.2.25, Memory Operands";
    pub const SCOPE: &str = "3.2.26, Scope <id>";
    pub const CAPABILITY: &str = "3.2.30, Capability";
}

#[cold]
pub(super) fn fail<T>(place: InstIndex, message: fmt::Arguments<'_>) -> Check<T> {
    Err(Box::new(Diagnostic::error(place, message.to_string())))
}

/// Adds to a failed check, and leaves a passed one as it is. The first citation stands.
pub(super) trait Cite: Sized {
    fn amend(self, change: impl FnOnce(&mut Finding)) -> Self;

    #[inline]
    fn section(self, section: &str) -> Self {
        self.amend(|finding| cite(finding, "SPIR-V specification, ", section))
    }

    /// Takes the end of a `StandaloneSpirv` identifier, such as `None-04633`.
    #[inline]
    fn vuid(self, identifier: &str) -> Self {
        self.amend(|finding| cite(finding, "Vulkan specification, VUID-StandaloneSpirv-", identifier))
    }

    #[inline]
    fn vulkan(self, place: &str) -> Self {
        self.amend(|finding| cite(finding, "Vulkan specification, ", place))
    }

    #[inline]
    fn opencl(self) -> Self {
        self.amend(|finding| cite(finding, "OpenCL SPIR-V environment specification", ""))
    }

    /// For what the specification allows and spirv-val refuses.
    #[inline]
    fn stricter(self) -> Self {
        self.amend(|finding| cite(finding, ONLY_SPIRV_VAL, ""))
    }

    /// For what the specification forbids and spirv-val lets pass.
    #[inline]
    fn warning(self) -> Self {
        self.amend(|finding| finding.severity = Severity::Warning)
    }

    /// Where spirv-val enforces a rule only in some cases.
    #[inline]
    fn warning_if(self, passes_spirv_val: bool) -> Self {
        if passes_spirv_val { self.warning() } else { self }
    }

    #[inline]
    fn label(self, place: InstIndex, message: &str) -> Self {
        self.amend(|finding| add_label(finding, place, message))
    }

    /// Points at the definition of `id`.
    #[inline]
    fn see(self, facts: &Facts<'_>, id: Id) -> Self {
        self.amend(|finding| facts.label_definition(finding, id))
    }
}

impl<T> Cite for Check<T> {
    #[inline]
    fn amend(mut self, change: impl FnOnce(&mut Finding)) -> Self {
        if let Err(finding) = &mut self {
            change(finding);
        }
        self
    }
}

#[cold]
fn cite(finding: &mut Finding, document: &str, place: &str) {
    if finding.notes.is_empty() {
        finding.notes.push([document, place].concat());
    }
}

#[cold]
fn add_label(finding: &mut Finding, place: InstIndex, message: &str) {
    if place != finding.place {
        finding.labels.push(spvlab_diagnostics::Label { place, message: message.to_owned() });
    }
}

/// The sections of 3.3, in order.
const INSTRUCTION_SECTIONS: [Class; 26] = {
    use Class::*;
    [
        Miscellaneous,
        Debug,
        Annotation,
        Extension,
        ModeSetting,
        TypeDeclaration,
        ConstantCreation,
        Memory,
        Function,
        Image,
        Conversion,
        Composite,
        Arithmetic,
        Bit,
        RelationalAndLogical,
        Derivative,
        ControlFlow,
        Atomic,
        Primitive,
        Barrier,
        Group,
        DeviceSideEnqueue,
        Pipe,
        NonUniform,
        Tensor,
        Graph,
    ]
};

/// The name of the opcode, or of the extended instruction.
pub(super) fn instruction_name(inst: Inst<'_>) -> &'static str {
    let extended = inst.ext_inst().and_then(|(set, number)| set.instruction(number));
    extended.map_or(inst.info().name(), |item| item.name())
}

fn instruction_citation(inst: Inst<'_>) -> String {
    let document = match inst.ext_inst() {
        Some((ExtSet::OpenClStd, _)) => "OpenCL.std",
        Some((ExtSet::GlslStd450, _)) => "GLSL.std.450",
        Some((ExtSet::OpenClDebugInfo, _)) => "OpenCL.DebugInfo.100",
        Some((ExtSet::ShaderDebugInfo, _)) => "NonSemantic.Shader.DebugInfo.100",
        _ => {
            let known = INSTRUCTION_SECTIONS.iter().position(|&class| class == inst.info().class);
            let number = known.unwrap_or(INSTRUCTION_SECTIONS.len()) + 1;
            return format!("SPIR-V specification, 3.3.{number}, {}", inst.info().name());
        }
    };
    format!("{document} specification, {}", instruction_name(inst))
}

/// `a`, `a or b`, `a, b or c`.
pub(super) fn alternatives(names: &mut dyn Iterator<Item = &str>) -> String {
    match names.collect::<Vec<_>>().split_last() {
        Some((last, rest @ [_, ..])) => format!("{} or {last}", rest.join(", ")),
        Some((last, _)) => (*last).to_owned(),
        None => String::new(),
    }
}

pub(super) fn enumerant_alternatives(kind: OperandKind, values: impl IntoIterator<Item = u32>) -> String {
    alternatives(&mut values.into_iter().map(|value| kind.enumerant_name(value)))
}

impl Facts<'_> {
    /// Keeps the finding of a failed check, and tells whether the check gave no error.
    #[inline]
    pub fn record(&self, check: Check) -> bool {
        check.map_or_else(|finding| self.keep(*finding), |()| true)
    }

    /// Keeps a warning and lets the check go on; an error still ends it.
    #[inline]
    pub fn tolerate(&self, check: Check) -> Check {
        match check {
            Err(finding) if !finding.is_error() => {
                self.keep(*finding);
                Ok(())
            }
            other => other,
        }
    }

    #[cold]
    fn keep(&self, mut finding: Finding) -> bool {
        if finding.notes.is_empty() && finding.place.index() < self.module.len() {
            finding.notes.push(instruction_citation(self.module.inst(finding.place)));
        }
        let harmless = !finding.is_error();
        self.findings.borrow_mut().push(finding);
        harmless
    }

    /// A missing capability, extension or version is reported once, where it is first needed.
    pub fn is_first_mention(&self, lack: String) -> bool {
        self.lacks.borrow_mut().insert(lack)
    }

    fn names(&self) -> &Names {
        self.names.get_or_init(|| Names::new(self.module))
    }

    /// As the disassembler prints it.
    #[cold]
    pub fn name(&self, id: Id) -> String {
        format!("%{}", self.names().of(id))
    }

    #[cold]
    pub fn spell(&self, ty: Id) -> String {
        types::spell_with(self.module, self.names(), ty)
    }

    /// Spells two different types so that they can be told apart.
    #[cold]
    pub fn contrast(&self, first: Id, second: Id) -> [String; 2] {
        match [first, second].map(|ty| self.spell(ty)) {
            [one, other] if one == other => [first, second].map(|ty| format!("{one} ({})", self.name(ty))),
            spellings => spellings,
        }
    }

    /// What `id` is, to follow "is": the type of a value, or else the opcode that defines it.
    #[cold]
    pub fn describe(&self, id: Id) -> String {
        match self.module.def(id) {
            Some(def) if def.ext_inst().is_some_and(|(set, _)| set.is_debug_info()) => {
                format!("a {}", instruction_name(def))
            }
            Some(def) => format!("an {}", def.info().name()),
            None => "not defined".to_owned(),
        }
    }

    #[cold]
    fn label_definition(&self, finding: &mut Finding, id: Id) {
        if let Some(place) = self.module.def_index(id) {
            add_label(finding, place, &format!("{} is defined here", self.name(id)));
        }
    }
}
