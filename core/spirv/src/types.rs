//! Types spelt out for people: `ptr<CrossWorkgroup, struct pair { u8, array<f32, 4> }>`.

use std::fmt::Write;

use crate::grammar::{Class, OperandKind};
use crate::layout::Layouts;
use crate::names::Names;
use crate::spv::{FPEncoding, Op};
use crate::{Id, Inst, Module, NumberType};

/// Deeper parts, and whatever follows this much text, are written as `…`.
const MAX_DEPTH: usize = 6;
const MAX_LENGTH: usize = 160;

/// Structs show their members. An id that is no type is shown as its number.
pub fn spell(module: &Module, ty: Id) -> String {
    spell_with(module, &Names::default(), ty)
}

/// Like [`spell`], with the names of structs, which tell those with equal members apart.
pub fn spell_with(module: &Module, names: &Names, ty: Id) -> String {
    let mut speller = Speller { module, names, enclosing: Vec::new(), out: String::new() };
    speller.part(ty);
    speller.out
}

/// The spelling with the size and alignment, and then a line with the offset of each member.
pub fn layout_table(module: &Module, names: &Names, ty: Id) -> String {
    Layouts::new(module).describe(names, ty)
}

struct Speller<'a> {
    module: &'a Module,
    names: &'a Names,
    enclosing: Vec<Id>,
    out: String,
}

impl Speller<'_> {
    fn part(&mut self, id: Id) {
        if let Some(value) = self.module.constant_int(id) {
            return self.write(value);
        }
        match self.module.def(id).filter(|it| it.info().class == Class::TypeDeclaration) {
            Some(_) if self.enclosing.len() > MAX_DEPTH || self.out.len() > MAX_LENGTH => self.write('…'),
            Some(ty) if !self.enclosing.contains(&id) => {
                self.enclosing.push(id);
                self.ty(id, ty);
                self.enclosing.pop();
            }
            _ => self.write(format_args!("%{}", self.names.of(id))),
        }
    }

    fn ty(&mut self, id: Id, ty: Inst<'_>) {
        if let Some(number) = self.module.number_type(id) {
            return self.number(number);
        }
        match ty.op() {
            Op::TypeVector | Op::TypeMatrix => {
                self.write(format_args!(
                    "{}{}",
                    if ty.op() == Op::TypeVector { "vec" } else { "mat" },
                    ty.arg(1)
                ));
                self.list("<", &ty.args()[..1], ">");
            }
            Op::TypeStruct => {
                let name = self.names.get(id).filter(|name| !name.starts_with("_struct_"));
                self.write(format_args!(
                    "struct {}",
                    name.map(|name| format!("%{name} ")).unwrap_or_default()
                ));
                self.list("{ ", ty.args(), " }");
            }
            Op::TypeFunction => {
                self.list("fn(", &ty.args()[1..], ") -> ");
                self.part(ty.id_arg(0));
            }
            Op::TypePointer | Op::TypeUntypedPointerKHR => self.constructor("ptr", ty),
            Op::TypeArray | Op::TypeRuntimeArray => self.constructor("array", ty),
            Op::TypeVoid => self.write("void"),
            Op::TypeBool => self.write("bool"),
            _ => self.constructor(&ty.info().name()["OpType".len()..], ty),
        }
    }

    fn number(&mut self, number: NumberType) {
        match number {
            NumberType::Int { width, signed } => {
                self.write(format_args!("{}{width}", if signed { 'i' } else { 'u' }))
            }
            NumberType::Float { width, encoding: None } => self.write(format_args!("f{width}")),
            NumberType::Float { encoding: Some(it), .. } if it == FPEncoding::BFloat16KHR as u32 => {
                self.write("bf16")
            }
            NumberType::Float { encoding: Some(it), .. } => {
                self.write(OperandKind::FPEncoding.enumerant_name(it))
            }
        }
    }

    /// `name<operand, operand>`
    fn constructor(&mut self, name: &str, ty: Inst<'_>) {
        self.write(name);
        for operand in ty.operands() {
            self.write(if operand.at == 0 { "<" } else { ", " });
            match operand.enumerants().next() {
                Some(enumerant) => self.write(enumerant.name()),
                None if operand.is_id() => self.part(operand.id()),
                None if operand.kind == OperandKind::LiteralString => self.write(operand.string()),
                None => self.write(operand.word()),
            }
        }
        self.write(if ty.args().is_empty() { "" } else { ">" });
    }

    fn list(&mut self, open: &str, parts: &[u32], close: &str) {
        self.write(open);
        for (at, &part) in parts.iter().enumerate() {
            self.write(if at == 0 { "" } else { ", " });
            self.part(Id(part));
            if self.out.ends_with('…') {
                break;
            }
        }
        self.write(close);
    }

    fn write(&mut self, text: impl std::fmt::Display) {
        write!(self.out, "{text}").expect("writing to a string");
    }
}
