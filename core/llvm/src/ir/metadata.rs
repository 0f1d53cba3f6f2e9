//! Metadata nodes, and their attachment to instructions and globals.

use spvlab_diagnostics::Span;

use super::{AttachmentsId, ConstId, MetadataId, Module, PrimaryMap, Symbol};

#[derive(Clone, Debug)]
pub enum Metadata {
    /// Referred to, but cut away from the text.
    Missing,
    String(Symbol),
    Const(ConstId),
    /// `!{...}`; `None` is `null`.
    Tuple {
        items: Box<[Option<MetadataId>]>,
        distinct: bool,
    },
    /// `!DILocation(line: 1, ...)`; a field without a label has an empty name.
    Record {
        kind: Symbol,
        fields: Box<[(Symbol, Field)]>,
        distinct: bool,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum Field {
    Null,
    Node(MetadataId),
    Int(i64),
    String(Symbol),
    /// Keywords, flags and numbers past 64 bits, as written.
    Word(Symbol),
}

/// The kind's name and the node, as in `!llvm.loop !4`.
pub type Attachment = (Symbol, MetadataId);

#[derive(Clone, Debug)]
pub struct NamedMetadata {
    pub name: Symbol,
    pub nodes: Vec<MetadataId>,
    pub span: Span,
}

#[derive(Clone, Debug, Default)]
pub struct MetadataStore {
    pub nodes: PrimaryMap<MetadataId, Metadata>,
    pub attachments: PrimaryMap<AttachmentsId, Box<[Attachment]>>,
    pub named: Vec<NamedMetadata>,
}

impl Module {
    #[inline]
    pub fn attached(&self, attachments: Option<AttachmentsId>, kind: &str) -> Option<MetadataId> {
        let list = &self.metadata.attachments[attachments?];
        list.iter().find(|(name, _)| self.names.is(*name, kind)).map(|&(_, node)| node)
    }

    pub fn named_metadata(&self, name: &str) -> Option<&NamedMetadata> {
        self.metadata.named.iter().find(|named| &self.names[named.name] == name)
    }

    /// A tuple's items; nothing for any other node.
    pub fn metadata_items(&self, node: MetadataId) -> &[Option<MetadataId>] {
        match &self.metadata.nodes[node] {
            Metadata::Tuple { items, .. } => items,
            _ => &[],
        }
    }

    pub fn metadata_string(&self, node: MetadataId) -> Option<&str> {
        match self.metadata.nodes[node] {
            Metadata::String(text) => Some(&self.names[text]),
            _ => None,
        }
    }

    pub fn metadata_const(&self, node: MetadataId) -> Option<ConstId> {
        match self.metadata.nodes[node] {
            Metadata::Const(constant) => Some(constant),
            _ => None,
        }
    }

    pub fn metadata_field(&self, node: MetadataId, name: &str) -> Option<Field> {
        let Metadata::Record { fields, .. } = &self.metadata.nodes[node] else { return None };
        fields.iter().find(|(label, _)| self.names.is(*label, name)).map(|&(_, field)| field)
    }
}
