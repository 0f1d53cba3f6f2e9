//! Metadata nodes, attachments and debug records.
//!
//! Debug records say where source variables live. They are read and their values checked, but they
//! are not kept: they must never change the code, and no pass would keep them true.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use spvlab_diagnostics::{Diagnostic, Span};

use super::table::NameTable;
use super::{Parser, Result};
use crate::ir::{Attachment, AttachmentsId, Field, Metadata, MetadataId, Name, NamedMetadata, Symbol};

pub type Attachments = SmallVec<[Attachment; 8]>;

pub struct State {
    by_number: NameTable<Option<MetadataId>>,
    /// Each numbered node, and where it first came up.
    numbered: Vec<(MetadataId, Span)>,
    named: NameTable<Option<usize>>,
    lists: FxHashMap<Box<[Attachment]>, AttachmentsId>,
    /// The `!{}` that stands in for a value of a function, and for every node of a debug record.
    empty: Option<MetadataId>,
    pub is_discarding: bool,
}

impl State {
    pub fn new(text: &str) -> Self {
        Self {
            by_number: NameTable::new(text),
            numbered: Vec::new(),
            named: NameTable::new(text),
            lists: FxHashMap::default(),
            empty: None,
            is_discarding: false,
        }
    }
}

impl Parser<'_> {
    /// `'!' number '=' 'distinct'? node | '!' name '=' '!{' nodes '}'`
    pub(super) fn metadata_definition(&mut self) -> Result {
        let start = self.position;
        if !self.byte_at(start + 1).is_ascii_digit() {
            return self.named_metadata();
        }
        let id = self.numbered_node()?;
        let span = self.span_from(start);
        self.expect(b'=')?;
        if !matches!(self.module.metadata.nodes[id], Metadata::Missing) {
            return Err(self.error(span, format!("`{}` is defined twice", &self.text[span.range()])));
        }
        // Set first, so that a node with a typo does not also count as missing.
        self.module.metadata.nodes[id] = Metadata::Tuple { items: Box::default(), distinct: false };
        let distinct = self.eat_word("distinct");
        self.module.metadata.nodes[id] = self.node_body(distinct)?;
        Ok(())
    }

    fn named_metadata(&mut self) -> Result {
        let start = self.position;
        let name = self.metadata_name()?;
        self.expect(b'=')?;
        self.expect(b'!')?;
        self.expect(b'{')?;
        let mut nodes = Vec::new();
        self.list(b'}', |parser| parser.node().map(|node| nodes.push(node)))?;
        let span = self.span_from(start);
        let named = &mut self.module.metadata.named;
        let index = *self.metadata.named.entry(Name::Text(name)).get_or_insert_with(|| {
            named.push(NamedMetadata { name, nodes: Vec::new(), span });
            named.len() - 1
        });
        named[index].nodes.append(&mut nodes);
        Ok(())
    }

    /// `'!' name`. Escapes such as `\20` stay as they are written.
    fn metadata_name(&mut self) -> Result<Symbol> {
        let start = self.position + 1;
        let mut end = self.name_end(start);
        while self.byte_at(end) == b'\\' {
            end = self.name_end(end + 1);
        }
        if self.next != b'!' || end == start || self.byte_at(start).is_ascii_digit() {
            return Err(self.expected("a name such as `!dbg`"));
        }
        self.advance_to(end);
        Ok(self.symbol(start, end))
    }

    fn numbered_node(&mut self) -> Result<MetadataId> {
        let start = self.position;
        let number = self.name()?;
        let span = self.span_from(start);
        Ok(*self.metadata.by_number.entry(number).get_or_insert_with(|| {
            let id = self.module.metadata.nodes.push(Metadata::Missing);
            self.metadata.numbered.push((id, span));
            id
        }))
    }

    /// `'!' number`, or a node written in place.
    fn node(&mut self) -> Result<MetadataId> {
        if self.next == b'!' && self.byte_at(self.position + 1).is_ascii_digit() {
            return self.numbered_node();
        }
        let node = self.nested(|parser| parser.node_body(false))?;
        Ok(self.add_node(node))
    }

    fn add_node(&mut self, node: Metadata) -> MetadataId {
        if self.metadata.is_discarding { self.empty_node() } else { self.module.metadata.nodes.push(node) }
    }

    fn empty_node(&mut self) -> MetadataId {
        let empty =
            || self.module.metadata.nodes.push(Metadata::Tuple { items: Box::default(), distinct: false });
        *self.metadata.empty.get_or_insert_with(empty)
    }

    /// `'!{' items '}' | '!' kind '(' fields ')'`
    fn node_body(&mut self, distinct: bool) -> Result<Metadata> {
        let rest = &self.text[self.position..];
        if rest.starts_with("!DI") || rest.starts_with("!GenericDINode") {
            let kind = self.metadata_name()?;
            self.expect(b'(')?;
            let mut fields = SmallVec::<[_; 16]>::new();
            self.list(b')', |parser| parser.labelled_field().map(|field| fields.push(field)))?;
            return Ok(Metadata::Record { kind, fields: fields[..].into(), distinct });
        }
        if !rest.strip_prefix('!').is_some_and(|rest| rest.trim_ascii_start().starts_with('{')) {
            return Err(self.expected("a metadata node"));
        }
        self.bump();
        self.tuple(distinct)
    }

    fn tuple(&mut self, distinct: bool) -> Result<Metadata> {
        self.expect(b'{')?;
        let mut items = SmallVec::<[_; 16]>::new();
        self.list(b'}', |parser| {
            items.push(if parser.eat_word("null") { None } else { Some(parser.metadata()?) });
            Ok(())
        })?;
        Ok(Metadata::Tuple { items: items[..].into(), distinct })
    }

    /// `'!' string | node | type value`
    pub(super) fn metadata(&mut self) -> Result<MetadataId> {
        let node = if self.next != b'!' {
            let ty = self.ty()?;
            if self.next == b'%' && self.locals.is_in_function {
                self.operand(ty)?;
                return Ok(self.empty_node());
            }
            Metadata::Const(self.constant(ty)?)
        } else if self.byte_at(self.position + 1) == b'"' {
            Metadata::String(self.string_at(self.position + 1)?)
        } else {
            return self.node();
        };
        Ok(self.add_node(node))
    }

    /// `(label ':')? field`
    fn labelled_field(&mut self) -> Result<(Symbol, Field)> {
        let (start, mut end) = (self.position, self.name_end(self.position));
        if self.byte_at(end) == b':' {
            self.advance_to(end + 1)
        } else {
            end = start
        }
        Ok((self.symbol(start, end), self.field()?))
    }

    fn field(&mut self) -> Result<Field> {
        let first = self.next;
        Ok(match first {
            b'"' => Field::String(self.string()?),
            b'0'..=b'9' | b'-' | b'A'..=b'Z' => self.words_field()?,
            b'a'..=b'z' if self.eat_word("null") => Field::Null,
            b'a'..=b'z' if !self.at_type_word() => self.words_field()?,
            b'{' if self.text[self.position + 1..].trim_ascii_start().starts_with(['!', '}', 'n']) => {
                let tuple = self.nested(|parser| parser.tuple(false))?;
                Field::Node(self.add_node(tuple))
            }
            _ => Field::Node(self.metadata()?),
        })
    }

    /// `word ('|' word)*`, where a word may be a number.
    fn words_field(&mut self) -> Result<Field> {
        let (start, is_negative) = (self.position, self.next == b'-');
        let first_digit = start + usize::from(is_negative);
        let (magnitude, digits_end) = self.digits(first_digit);
        loop {
            let end = self.name_end(self.position.max(digits_end));
            if end == self.position {
                return Err(self.expected("a value"));
            }
            self.advance_to(end);
            if !self.eat(b'|') {
                break;
            }
        }
        Ok(match i64::try_from(magnitude) {
            Ok(number) if digits_end == self.end => Field::Int(if is_negative { -number } else { number }),
            _ => Field::Word(self.symbol(start, self.end)),
        })
    }

    /// `'!' kind node`
    pub(super) fn attachment(&mut self) -> Result<Attachment> {
        Ok((self.metadata_name()?, self.node()?))
    }

    /// `attachment*`, as on a function.
    pub(super) fn attachments_in_a_row(&mut self, list: &mut Attachments) -> Result {
        while self.next == b'!' {
            list.push(self.attachment()?);
        }
        Ok(())
    }

    /// `attachment (',' attachment)*`, as the location and all others.
    pub(super) fn instruction_attachments(&mut self) -> Result<(Option<MetadataId>, Option<AttachmentsId>)> {
        let (mut location, mut others) = (None, Attachments::new());
        loop {
            if self.eat_word("!dbg") {
                location = Some(self.node()?);
            } else {
                others.push(self.attachment()?);
            }
            if !self.eat(b',') {
                return Ok((location, self.intern_attachments(&others)));
            }
        }
    }

    pub(super) fn intern_attachments(&mut self, list: &[Attachment]) -> Option<AttachmentsId> {
        if list.is_empty() {
            return None;
        }
        self.metadata.lists.get(list).copied().or_else(|| {
            let id = self.module.metadata.attachments.push(list.into());
            self.metadata.lists.insert(list.into(), id);
            Some(id)
        })
    }

    /// `'#dbg_' kind '(' metadata (',' metadata)* ')'`
    pub(super) fn debug_record(&mut self) -> Result {
        let end = self.name_end(self.position + 1);
        let kind = self.text[self.position..end].strip_prefix("#dbg_");
        if !matches!(kind, Some("value" | "declare" | "assign" | "label" | "declare_value")) {
            return Err(self.expected("an instruction or a debug record"));
        }
        self.advance_to(end);
        self.expect(b'(')?;
        self.metadata.is_discarding = true;
        let result = self.list(b')', |parser| parser.metadata().map(drop));
        self.metadata.is_discarding = false;
        result
    }

    pub(super) fn finish_metadata(&mut self) {
        let nodes = &self.module.metadata.nodes;
        let mut missing =
            self.metadata.numbered.iter().filter(|(id, _)| matches!(nodes[*id], Metadata::Missing));
        let Some(&(_, span)) = missing.next() else { return };
        let name = &self.text[span.range()];
        let message = match missing.count() {
            0 => format!("the metadata node `{name}` is not defined, and is ignored"),
            more => format!("the metadata node `{name}` and {more} more are not defined, and are ignored"),
        };
        self.warnings.push(Diagnostic::warning(span, message));
    }
}
