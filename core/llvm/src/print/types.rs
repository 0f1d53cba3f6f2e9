//! Types, names and strings as text.

use std::fmt::Write;

use crate::ir::{Module, Name, Type, TypeId};

pub fn write_type(out: &mut String, module: &Module, ty: TypeId) {
    let list = |out: &mut String, types: &[TypeId]| {
        for (position, &ty) in types.iter().enumerate() {
            out.push_str(if position > 0 { ", " } else { "" });
            write_type(out, module, ty);
        }
    };
    match &module.types[ty] {
        Type::Void => out.push_str("void"),
        Type::Label => out.push_str("label"),
        Type::Metadata => out.push_str("metadata"),
        Type::Token => out.push_str("token"),
        Type::X86Amx => out.push_str("x86_amx"),
        Type::Int(bits) => _ = write!(out, "i{bits}"),
        Type::Float(kind) => out.push_str(kind.keyword()),
        Type::Pointer { space: 0 } => out.push_str("ptr"),
        Type::Pointer { space } => _ = write!(out, "ptr addrspace({space})"),
        Type::Vector { element, len, scalable } => {
            _ = write!(out, "<{}{len} x ", if *scalable { "vscale x " } else { "" });
            write_type(out, module, *element);
            out.push('>');
        }
        Type::Array { element, len } => {
            _ = write!(out, "[{len} x ");
            write_type(out, module, *element);
            out.push(']');
        }
        Type::Struct { name: Name::Text(name), .. } => _ = write!(out, "%{}", &module.names[*name]),
        Type::Struct { name: Name::Number(number), .. } => _ = write!(out, "%{number}"),
        Type::Struct { fields, packed, .. } => {
            out.push_str(if *packed { "<{ " } else { "{ " });
            list(out, fields);
            out.push_str(if *packed { " }>" } else { " }" });
        }
        Type::Function { result, params, .. } => {
            write_type(out, module, *result);
            out.push_str(" (");
            list(out, params);
            out.push(')');
        }
        Type::Target { name, types, ints } => {
            _ = write!(
                out,
                "target(\"{}\"{}",
                &module.names[*name],
                if types.is_empty() { "" } else { ", " }
            );
            list(out, types);
            ints.iter().for_each(|int| _ = write!(out, ", {int}"));
            out.push(')');
        }
    }
}
