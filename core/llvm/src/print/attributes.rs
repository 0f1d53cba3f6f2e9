//! Attributes and calling conventions as text.

use super::{Printer, put};
use crate::ir::{Attribute, AttributeSetId, AttributeValue, CallingConvention};

impl Printer<'_> {
    /// The convention and the result's attributes, each followed by a space.
    pub(super) fn before_result(&mut self, convention: CallingConvention, result: Option<AttributeSetId>) {
        match convention.keyword() {
            _ if convention == CallingConvention::default() => {}
            None => put!(self, "cc {} ", convention.0),
            keyword => self.word(keyword),
        }
        for attribute in &self.module.attributes[result] {
            self.attribute(attribute, false);
            self.text(" ");
        }
    }

    /// Each attribute after a space.
    pub(super) fn attributes(&mut self, set: Option<AttributeSetId>, is_in_group: bool) {
        for attribute in &self.module.attributes[set] {
            self.text(" ");
            self.attribute(attribute, is_in_group);
        }
    }

    fn attribute(&mut self, &Attribute { key: symbol, value }: &Attribute, is_in_group: bool) {
        let names = &self.module.names;
        let key = &names[symbol];
        match value {
            AttributeValue::None => self.text(key),
            AttributeValue::Int(number) if is_in_group && key.starts_with("align") => {
                put!(self, "{key}={number}")
            }
            AttributeValue::Int(number) if key == "align" => put!(self, "align {number}"),
            AttributeValue::Int(number) => put!(self, "{key}({number})"),
            AttributeValue::Other(text) => put!(self, "{key}({})", &names[text]),
            AttributeValue::Type(ty) => {
                put!(self, "{key}(");
                self.ty(ty);
                self.text(")");
            }
            AttributeValue::String(text) => {
                self.string(symbol);
                if !names[text].is_empty() {
                    self.text("=");
                    self.string(text);
                }
            }
        }
    }

    pub(super) fn group_reference(&mut self, set: Option<AttributeSetId>) {
        if let Some(set) = set {
            let (number, _) = self.groups.insert_full(set);
            put!(self, " #{number}");
        }
    }

    pub(super) fn group_definitions(&mut self) {
        for (number, set) in std::mem::take(&mut self.groups).into_iter().enumerate() {
            put!(self, "attributes #{number} = {{");
            self.attributes(Some(set), true);
            self.text(" }\n");
        }
    }
}
