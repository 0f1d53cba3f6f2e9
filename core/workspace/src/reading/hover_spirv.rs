//! Hovers in SPIR-V: ids, opcodes, enumerants, and why an instruction is there.

use spvlab_model::View;
use spvlab_model::protocol::Hover;
use spvlab_spirv::grammar::{self, ExtSet, Instruction, OperandInfo, OperandKind, Quantifier, Requirements};
use spvlab_spirv::names::Names;
use spvlab_spirv::requirements::Interfaces;
use spvlab_spirv::spv::Op;
use spvlab_spirv::{Id, Inst, InstIndex, mangling, types};

use super::words::Word;
use super::{Document, add_fact, quote_line};
use crate::{Place, Session};

const SPECIFICATIONS: &str = "https://registry.khronos.org/SPIR-V/specs/unified1";
const INTERFACE_REASON: &str =
    "the entry point lists this variable because it, or a function that it calls, uses it";

impl Session {
    pub(super) fn describe_spirv(&self, document: &Document<'_>, word: Word<'_>, hover: &mut Hover) {
        let inst = self.inst_at(document.view, word.span.start);
        hover.why = inst.and_then(|inst| self.why(document.view, inst));
        if let Some(definition) = document.entity(word).and_then(|entity| entity.definition) {
            hover.code = quote_line(document.file, definition.word.span.start);
            if let Some(defining) = self.inst_at(document.view, definition.word.span.start)
                && let Some(disassembly) = self.disassembly(document.view)
            {
                describe_definition(defining, disassembly.names(), hover);
                if let Some(user) = inst.and_then(|entry_point| interface_user(entry_point, defining)) {
                    hover.why = Some(self.with_line(INTERFACE_REASON, self.as_written(document.view, user)));
                }
            }
        } else if let Some(info) = grammar::instruction_named(word.text) {
            describe_opcode(info, hover);
        } else if let Some(inst) = inst {
            describe_operand(inst, word.text, hover);
        }
    }

    /// In a disassembly, or in a unit of assembly that has no errors.
    fn inst_at(&self, view: View, offset: u32) -> Option<Inst<'_>> {
        let module = &self.product(view)?.module;
        let index: InstIndex = match view {
            View::Source(_) => {
                module.insts().take_while(|inst| inst.origin().span.start <= offset).last()?.index()
            }
            View::Spirv(_) | View::Linked => self.disassembly(view)?.inst_at(offset)?,
        };
        Some(module.inst(index))
    }

    /// The reason for an instruction that nobody wrote, and the line that made it necessary.
    fn why(&self, view: View, inst: Inst<'_>) -> Option<String> {
        let reason = inst.module().reasons().text(inst.origin().reason?);
        Some(self.origin(view, inst.index()).map_or(reason.to_owned(), |cause| self.with_line(reason, cause)))
    }

    fn with_line(&self, reason: &str, cause: Place) -> String {
        let (view, file, span) = self.resolve(cause);
        let line = file.lines.line_of(span.start);
        format!("{reason}\n{}:{line}: {}", self.name_of(view), quote_line(file, span.start))
    }
}

/// An instruction that makes `entry_point`, if it is one, list the variable.
fn interface_user(entry_point: Inst<'_>, variable: Inst<'_>) -> Option<InstIndex> {
    if entry_point.op() != Op::EntryPoint {
        return None;
    }
    Interfaces::new(entry_point.module()).user(entry_point.id_arg(1), variable.result_id()?)
}

fn describe_definition(inst: Inst<'_>, names: &Names, hover: &mut Hover) {
    let (module, Some(id)) = (inst.module(), inst.result_id()) else { return };
    let ty = match inst.op() {
        Op::Function => Some(inst.id_arg(1)),
        _ if inst.info().name().starts_with("OpType") => Some(id),
        _ => inst.result_type(),
    };
    add_fact(hover, "Id", id.0.to_string());
    if inst.op() == Op::TypeStruct {
        hover.code = format!("{}\n\n{}", hover.code, types::layout_table(module, names, id));
    } else if let Some(ty) = ty {
        add_fact(hover, "Type", types::spell_with(module, names, ty));
    }
    let about = |op| module.globals().filter(move |other| other.op() == op && Id(other.arg(0)) == id);
    let decorations = about(Op::Decorate).map(|other| OperandKind::Decoration.enumerant_name(other.arg(1)));
    add_fact(hover, "Decorations", join(decorations));
    if !hover.facts.iter().any(|(name, _)| name == "Signature") {
        let signature = about(Op::Name).find_map(|name| mangling::signature(&name.string_arg(1).to_string()));
        add_fact(hover, "Signature", signature.unwrap_or_default());
    }
}

fn describe_opcode(info: &Instruction, hover: &mut Hover) {
    let result = if info.has_result() { "Result = " } else { "" };
    let result_type = if info.has_result_type() { " <Result Type>" } else { "" };
    hover.code = format!("{result}{}{result_type} {}", info.name(), operand_list(info.operands()))
        .trim_end()
        .to_owned();
    add_fact(hover, "Opcode", info.opcode.to_string());
    describe_requirements(info.requirements(), "Needs a capability", hover);
    hover.link = Some(format!("{SPECIFICATIONS}/SPIRV.html#{}", info.name()));
}

/// An enumerant, or an instruction of an extended set.
fn describe_operand(inst: Inst<'_>, name: &str, hover: &mut Hover) {
    if let Some((set, _)) = inst.ext_inst()
        && let Some(item) = set.instruction_named(name)
    {
        hover.code = format!("{name} {}", operand_list(item.operands()));
        hover.link = match set {
            ExtSet::OpenClStd => {
                Some(format!("{SPECIFICATIONS}/OpenCL.ExtendedInstructionSet.100.html#{name}"))
            }
            ExtSet::OpenClDebugInfo => Some(format!("{SPECIFICATIONS}/OpenCL.DebugInfo.100.html#{name}")),
            ExtSet::GlslStd450 => Some(format!("{SPECIFICATIONS}/GLSL.std.450.html")),
            _ => None,
        };
    } else if let Some((kind, item)) =
        inst.operands().find_map(|operand| Some((operand.kind, operand.kind.enumerant_named(name)?)))
    {
        hover.code = format!("{name} {}", operand_list(item.operands())).trim_end().to_owned();
        add_fact(hover, kind.name(), item.value.to_string());
        let relation = if kind == OperandKind::Capability { "Implies" } else { "Needs a capability" };
        describe_requirements(item.requirements(), relation, hover);
    }
}

fn describe_requirements(requirements: &Requirements, relation: &str, hover: &mut Hover) {
    let capabilities =
        requirements.capabilities().iter().map(|&value| OperandKind::Capability.enumerant_name(value));
    add_fact(hover, relation, join(capabilities));
    let versions = match (requirements.version(), requirements.last_version()) {
        (Some(first), Some(last)) => format!("{first} to {last}"),
        (Some(first), None) => format!("{first} and later"),
        (None, _) => String::new(),
    };
    add_fact(hover, "Versions", versions);
    add_fact(hover, "Extensions", join(requirements.extensions().iter().map(|extension| extension.name())));
}

fn join<'a>(names: impl Iterator<Item = &'a str>) -> String {
    names.collect::<Vec<_>>().join(", ")
}

/// Such as `<Pointer> <Object> [MemoryAccess]`.
pub(super) fn operand_list(operands: &[OperandInfo]) -> String {
    let spell = |operand: &OperandInfo| match operand.quantifier {
        Quantifier::One => format!("<{}>", operand.name()),
        Quantifier::Optional => format!("[{}]", operand.name()),
        Quantifier::Any => format!("[{}]...", operand.name().trim_end_matches([',', '.', ' '])),
    };
    operands.iter().map(spell).collect::<Vec<_>>().join(" ")
}
