//! Types as text.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::names::{write_name, write_string};
use crate::ir::{Module, Name, Type, TypeId};

pub struct TypeWriter<'a> {
    pub out: &'a mut String,
    pub module: &'a Module,
    /// The structs that are printed under another name than their own.
    pub renamed: &'a FxHashMap<TypeId, String>,
    /// No further type is begun once `out` is longer.
    pub limit: usize,
}

impl TypeWriter<'_> {
    pub fn bounded(module: &Module, ty: TypeId, limit: usize) -> String {
        let mut out = String::new();
        TypeWriter { out: &mut out, module, renamed: &FxHashMap::default(), limit }.write(ty);
        out
    }

    pub fn write(&mut self, ty: TypeId) {
        if self.out.len() > self.limit {
            return;
        }
        match &self.module.types[ty] {
            Type::Void => self.out.push_str("void"),
            Type::Label => self.out.push_str("label"),
            Type::Metadata => self.out.push_str("metadata"),
            Type::Token => self.out.push_str("token"),
            Type::X86Amx => self.out.push_str("x86_amx"),
            Type::Int(bits) => _ = write!(self.out, "i{bits}"),
            Type::Float(kind) => self.out.push_str(kind.keyword()),
            Type::Pointer { space: 0 } => self.out.push_str("ptr"),
            Type::Pointer { space } => _ = write!(self.out, "ptr addrspace({space})"),
            Type::Vector { element, len, scalable } => {
                _ = write!(self.out, "<{}{len} x ", if *scalable { "vscale x " } else { "" });
                self.write(*element);
                self.out.push('>');
            }
            Type::Array { element, len } => {
                _ = write!(self.out, "[{len} x ");
                self.write(*element);
                self.out.push(']');
            }
            Type::Struct { .. } if let Some(name) = self.renamed.get(&ty) => _ = write!(self.out, "%{name}"),
            Type::Struct { name: Name::None, fields, packed, .. } => self.write_fields(fields, *packed),
            Type::Struct { name, .. } => {
                self.out.push('%');
                write_name(self.out, &self.module.names, *name);
            }
            Type::Function { result, params, variadic } => {
                self.write(*result);
                self.out.push_str(" (");
                self.write_list(params);
                self.out.push_str(ellipsis(*variadic, params.len()));
                self.out.push(')');
            }
            Type::Target { name, types, ints } => {
                self.out.push_str("target(");
                write_string(self.out, &self.module.names[*name]);
                self.out.push_str(if types.is_empty() { "" } else { ", " });
                self.write_list(types);
                ints.iter().for_each(|int| _ = write!(self.out, ", {int}"));
                self.out.push(')');
            }
        }
    }

    pub fn write_fields(&mut self, fields: &[TypeId], packed: bool) {
        let padding = if fields.is_empty() { "" } else { " " };
        _ = write!(self.out, "{}{padding}", if packed { "<{" } else { "{" });
        self.write_list(fields);
        _ = write!(self.out, "{padding}{}", if packed { "}>" } else { "}" });
    }

    fn write_list(&mut self, types: &[TypeId]) {
        for (position, &ty) in types.iter().enumerate() {
            self.out.push_str(if position > 0 { ", " } else { "" });
            self.write(ty);
        }
    }
}

/// What follows `count` parameters.
pub fn ellipsis(variadic: bool, count: usize) -> &'static str {
    match (variadic, count) {
        (false, _) => "",
        (true, 0) => "...",
        (true, _) => ", ...",
    }
}
