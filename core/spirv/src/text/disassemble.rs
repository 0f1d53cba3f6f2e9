//! Prints a module, or any of its instructions, as `spirv-dis` does.

use super::number;
use crate::grammar::{self, Category, ExtSet, OperandKind};
use crate::names::Names;
use crate::{Id, Inst, Module, Operand};

/// The column of an indented opcode.
const INDENT: &str = "               ";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    pub raw_ids: bool,
    /// The five comment lines with the version, generator, bound and schema.
    pub header: bool,
    /// Lines up the opcodes.
    pub indent: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self { raw_ids: false, header: true, indent: true }
    }
}

pub fn disassemble(module: &Module, style: Style) -> String {
    let disassembler = Disassembler::new(module, style);
    let mut out = String::with_capacity(module.words().len() * 16);
    disassembler.header(module, &mut out);
    module.insts().for_each(|inst| disassembler.instruction(inst, &mut out));
    out
}

/// Prints one instruction at a time, so that a viewer need only render what it shows. It borrows
/// nothing and can be kept beside its module.
#[derive(Clone, Debug)]
pub struct Disassembler {
    names: Names,
    style: Style,
}

impl Disassembler {
    pub fn new(module: &Module, style: Style) -> Self {
        Self::with_names(if style.raw_ids { Names::default() } else { Names::new(module) }, style)
    }

    pub(crate) fn with_names(names: Names, style: Style) -> Self {
        Self { names, style }
    }

    pub fn names(&self) -> &Names {
        &self.names
    }

    /// Appends the header, if the style has one.
    pub fn header(&self, module: &Module, out: &mut String) {
        if !self.style.header {
            return;
        }
        let (tool, tool_version) = ((module.generator() >> 16) as u16, module.generator() as u16);
        let tool = grammar::generator_name(tool).map_or_else(|| format!("Unknown({tool})"), str::to_owned);
        *out += &format!(
            "; SPIR-V\n; Version: {}\n; Generator: {tool}; {tool_version}\n; Bound: {}\n; Schema: {}\n",
            module.version(),
            module.bound(),
            module.words()[4]
        );
    }

    /// Appends the instruction and a line end. Only a string can hold further line ends.
    pub fn instruction(&self, inst: Inst<'_>, out: &mut String) {
        let indent = if self.style.indent { INDENT } else { "" };
        if let Some(id) = inst.result_id() {
            let mut digits = itoa::Buffer::new();
            let name = self.names.spell(id, &mut digits);
            out.push_str(indent.get(name.len() + "% = ".len()..).unwrap_or_default());
            out.push('%');
            out.push_str(name);
            out.push_str(" = ");
        } else {
            out.push_str(indent);
        }
        out.push_str(inst.info().name());
        if let Some(ty) = inst.result_type() {
            self.id(ty, out);
        }
        for operand in inst.operands() {
            if operand.is_id() {
                self.id(operand.id(), out);
            } else {
                out.push(' ');
                write_literal(inst, operand, out);
            }
        }
        out.push('\n');
    }

    #[inline]
    fn id(&self, id: Id, out: &mut String) {
        out.push_str(" %");
        self.names.push_to(out, id);
    }
}

fn write_literal(inst: Inst<'_>, operand: Operand<'_>, out: &mut String) {
    let (kind, word) = (operand.kind, operand.word());
    let name = match kind {
        OperandKind::LiteralString => return write_string(operand, out),
        OperandKind::LiteralFloat => return number::write(out, number::FLOAT, operand.words),
        OperandKind::LiteralContextDependentNumber => {
            return number::write(out, inst.literal_type().unwrap_or(number::WORD), operand.words);
        }
        // `spirv-as` knows the one instruction of `DebugBreak` by its number only.
        OperandKind::LiteralExtInstInteger => (inst.ext_inst().filter(|&(set, _)| set != ExtSet::DebugBreak))
            .and_then(|(set, number)| Some(set.instruction(number)?.name())),
        OperandKind::LiteralSpecConstantOpInteger => {
            grammar::instruction(word as u16).map(|inner| &inner.name()["Op".len()..])
        }
        _ if kind.category() == Category::BitEnum && word != 0 => {
            grammar::mask_bits(word).for_each(|bit| out.extend([kind.enumerant_name(bit), "|"]));
            out.pop();
            return;
        }
        _ => kind.enumerant(word).map(grammar::Item::name),
    };
    match name {
        Some(name) => out.push_str(name),
        None => out.push_str(itoa::Buffer::new().format(word)),
    }
}

fn write_string(operand: Operand<'_>, out: &mut String) {
    let mut escaped = smallvec::SmallVec::<[u8; 128]>::new();
    for byte in operand.string().bytes() {
        if matches!(byte, b'"' | b'\\') {
            escaped.push(b'\\');
        }
        escaped.push(byte);
    }
    out.extend(["\"", &String::from_utf8_lossy(&escaped), "\""]);
}
