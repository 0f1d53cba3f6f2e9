//! Metadata as text. Only nodes that something refers to are numbered and printed.

use super::numbering::Label;
use super::{Printer, put};
use crate::ir::{AttachmentsId, ConstKind, Field, Metadata, MetadataId, Symbol};

impl Printer<'_> {
    fn is_missing(&self, node: MetadataId) -> bool {
        match self.module.metadata.nodes[node] {
            Metadata::Const(constant) => {
                matches!(self.module.constants[constant].kind, ConstKind::Global(id) if self.globals[id] == Label::Removed)
            }
            ref other => matches!(other, Metadata::Missing),
        }
    }

    /// A node as an operand.
    pub(super) fn metadata(&mut self, node: Option<MetadataId>) {
        let Some(node) = node else { return self.text("null") };
        match &self.module.metadata.nodes[node] {
            Metadata::Const(_) if self.is_missing(node) => self.text("null"),
            Metadata::Const(constant) => self.typed_constant(*constant),
            Metadata::String(text) => {
                self.text("!");
                self.string(*text);
            }
            Metadata::Record { kind, fields, .. }
                if matches!(&self.module.names[*kind], "DIExpression")
                    && !fields.iter().any(|field| matches!(field.1, Field::Node(_))) =>
            {
                self.record(*kind, fields);
            }
            Metadata::Missing | Metadata::Tuple { .. } | Metadata::Record { .. } => {
                let (number, _) = self.nodes.insert_full(node);
                put!(self, "!{number}");
            }
        }
    }

    fn tuple(&mut self, open: &str, items: &[Option<MetadataId>]) {
        self.text(open);
        self.commas(items, |printer, &item| printer.metadata(item));
        self.text("}");
    }

    fn record(&mut self, kind: Symbol, fields: &[(Symbol, Field)]) {
        let (module, names) = (self.module, &self.module.names);
        put!(self, "!{}(", &names[kind]);
        self.commas(fields, |printer, &(label, field)| {
            let label = &names[label];
            printer.out.extend([label, if label.is_empty() { "" } else { ": " }]);
            match field {
                Field::Null => printer.text("null"),
                Field::Node(node) if label == "operands" => printer.tuple("{", module.metadata_items(node)),
                Field::Node(node) => printer.metadata(Some(node)),
                Field::Int(number) => put!(printer, "{number}"),
                Field::String(text) => printer.string(text),
                // The name that clang 19 and earlier gave to what LLVM 22 reads only by its new one.
                Field::Word(text) if &names[text] == "DW_CC_LLVM_OpenCLKernel" => {
                    printer.text("DW_CC_LLVM_DeviceKernel")
                }
                Field::Word(text) => printer.text(&names[text]),
            }
        });
        self.text(")");
    }

    pub(super) fn attachment(&mut self, separator: &str, kind: &str, node: MetadataId) {
        if !self.is_missing(node) {
            put!(self, "{separator}!{kind} ");
            self.metadata(Some(node));
        }
    }

    pub(super) fn attachments(&mut self, separator: &str, list: Option<AttachmentsId>) {
        let module = self.module;
        for &(kind, node) in list.iter().flat_map(|&list| &module.metadata.attachments[list]) {
            self.attachment(separator, &module.names[kind], node);
        }
    }

    pub(super) fn metadata_definitions(&mut self) {
        let module = self.module;
        for named in &module.metadata.named {
            let nodes: Vec<_> =
                named.nodes.iter().filter(|&&node| !self.is_missing(node)).map(|&node| Some(node)).collect();
            put!(self, "!{} = ", &module.names[named.name]);
            self.tuple("!{", &nodes);
            self.text("\n");
        }
        self.paragraph();
        // Printing a node numbers those that it refers to, so the list grows on the way.
        let mut number = 0;
        while let Some(&node) = self.nodes.get_index(number) {
            let node = &module.metadata.nodes[node];
            let is_distinct = matches!(
                node,
                Metadata::Tuple { distinct: true, .. } | Metadata::Record { distinct: true, .. }
            );
            put!(self, "!{number} = {}", if is_distinct { "distinct " } else { "" });
            match node {
                Metadata::Record { kind, fields, .. } => self.record(*kind, fields),
                Metadata::Tuple { items, .. } => self.tuple("!{", items),
                Metadata::Missing | Metadata::String(_) | Metadata::Const(_) => self.text("!{}"),
            }
            self.text("\n");
            number += 1;
        }
    }
}
