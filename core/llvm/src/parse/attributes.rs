//! Attributes and attribute groups.
//!
//! Groups are defined at the end of the text, so a set holds `#N` as an attribute of its own until
//! everything has been read.

use rustc_hash::FxHashMap;
use spvlab_diagnostics::{Diagnostic, Span};

use super::table::NameTable;
use super::{Parser, Result};
use crate::attribute_rules::{Argument, Rule, Subject, rule};
use crate::ir::{Attribute, AttributeSetId, AttributeValue, EntityRef, GlobalKind, Name, Symbol, TypeId};
use crate::limits::MAX_ATTRIBUTES;

const GROUP_KEY: &str = "#";

pub struct State {
    /// The answers of [`rule`].
    rules: NameTable<Option<Option<Rule>>>,
    groups: FxHashMap<u32, Vec<Attribute>>,
    /// The attribute that stands for `#N`.
    group_uses: NameTable<Option<Attribute>>,
    first_uses: Vec<(u32, Span)>,
    scratch: Vec<Attribute>,
    /// The last set of a value, and of a function.
    last_sets: [Option<AttributeSetId>; 2],
}

impl State {
    pub fn new(text: &str) -> Self {
        Self {
            rules: NameTable::new(text),
            groups: FxHashMap::default(),
            group_uses: NameTable::new(text),
            first_uses: Vec::new(),
            scratch: Vec::new(),
            last_sets: [None; 2],
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// A parameter or result, with what its typed pointer pointed to.
    Value(Option<TypeId>),
    Function,
}

impl Parser<'_> {
    /// The attributes of a result or, right after its type, of a parameter.
    #[inline]
    pub(super) fn value_attributes(&mut self) -> Result<Option<AttributeSetId>> {
        if !self.next.is_ascii_lowercase() && self.next != b'"' {
            return Ok(None);
        }
        self.attribute_set(Place::Value(self.pointee()))
    }

    /// The attributes of a function, call or global variable.
    pub(super) fn function_attributes(&mut self) -> Result<Option<AttributeSetId>> {
        self.attribute_set(Place::Function)
    }

    fn attribute_set(&mut self, place: Place) -> Result<Option<AttributeSetId>> {
        self.attributes.scratch.clear();
        while let Some(attribute) = self.attribute(place)? {
            self.attributes.scratch.push(attribute);
        }
        let State { scratch, last_sets, .. } = &mut self.attributes;
        let last_set = &mut last_sets[usize::from(place == Place::Function)];
        if scratch.is_empty() {
            return Ok(None);
        }
        if self.module.attributes[*last_set] != **scratch {
            *last_set = self.module.attributes.intern(scratch);
        }
        Ok(*last_set)
    }

    /// `'#' number | string ('=' string)? | keyword argument?`
    #[inline(always)]
    fn attribute(&mut self, place: Place) -> Result<Option<Attribute>> {
        match self.next {
            b'a'..=b'z' => self.keyword_attribute(place),
            b'#' if place == Place::Function && self.byte_at(self.position + 1).is_ascii_digit() => {
                self.group_use().map(Some)
            }
            b'"' => {
                let key = self.string()?;
                let value = if self.eat(b'=') { self.string()? } else { self.module.names.intern("") };
                Ok(Some(Attribute { key, value: AttributeValue::String(value) }))
            }
            _ => Ok(None),
        }
    }

    #[inline(always)]
    fn keyword_attribute(&mut self, place: Place) -> Result<Option<Attribute>> {
        let word = self.word();
        let key = self.symbol(self.position, self.position + word.len());
        let Some(rule) = *self.attributes.rules.entry(Name::Text(key)).get_or_insert_with(|| rule(word))
        else {
            return Ok(None);
        };
        let misplaced = match (place, rule.subject) {
            (_, Subject::FunctionOrPointer | Subject::FunctionOrPointers | Subject::FunctionOrValue) => None,
            (Place::Value(_), Subject::Function) => Some("a function, not a parameter or result"),
            (Place::Value(_), _) | (Place::Function, Subject::Function) => None,
            (Place::Function, _) => Some("a parameter or result, not a function"),
        };
        if let Some(subject) = misplaced {
            return Err(self.error(self.next_span(), format!("`{word}` describes {subject}")));
        }
        self.take(word);
        let value = match (rule.argument, place) {
            (Argument::None, _) => AttributeValue::None,
            (Argument::Int, _) => AttributeValue::Int(self.int_argument(word)?),
            (Argument::Type, Place::Value(Some(pointee))) if self.next != b'(' => {
                AttributeValue::Type(pointee)
            }
            (Argument::Type, _) => {
                self.expect(b'(')?;
                let ty = self.any_type()?;
                self.expect(b')')?;
                AttributeValue::Type(ty)
            }
            (Argument::OptionalText, _) if self.next != b'(' => AttributeValue::None,
            (Argument::Text | Argument::OptionalText, _) => AttributeValue::Other(self.parenthesized_text()?),
        };
        Ok(Some(Attribute { key, value }))
    }

    /// `'(' number ')' | '='? number`
    fn int_argument(&mut self, keyword: &str) -> Result<u64> {
        let is_parenthesized = self.eat(b'(');
        if !is_parenthesized {
            self.eat(b'=');
        }
        let value = if keyword.starts_with("align") { self.alignment()?.bytes() } else { self.unsigned()? };
        if is_parenthesized {
            self.expect(b')')?;
        }
        Ok(value)
    }

    /// What stands between a parenthesis and its partner on the same line.
    pub(super) fn parenthesized_text(&mut self) -> Result<Symbol> {
        self.expect(b'(')?;
        let (start, mut depth) = (self.end, 1usize);
        for end in start.. {
            match self.byte_at(end) {
                b'(' => depth += 1,
                b')' if depth == 1 => {
                    self.advance_to(end + 1);
                    return Ok(self.module.names.intern(self.text[start..end].trim_ascii()));
                }
                b')' => depth -= 1,
                b'\n' | b'\r' | b';' | b'%' | b'@' | 0 => {
                    self.advance_to(end);
                    break;
                }
                _ => {}
            }
        }
        Err(self.expected("`)`"))
    }

    fn group_number(&mut self) -> Result<u32> {
        if self.next != b'#' || !self.byte_at(self.position + 1).is_ascii_digit() {
            return Err(self.expected("an attribute group such as `#0`"));
        }
        self.bump();
        self.unsigned32()
    }

    fn group_use(&mut self) -> Result<Attribute> {
        let start = self.position;
        let number = self.group_number()?;
        let span = self.span_from(start);
        Ok(*self.attributes.group_uses.entry(Name::Number(number)).get_or_insert_with(|| {
            self.attributes.first_uses.push((number, span));
            Attribute { key: self.module.names.intern(GROUP_KEY), value: AttributeValue::Int(number.into()) }
        }))
    }

    /// `'attributes' '#' number '=' '{' attribute* '}'`
    pub(super) fn attribute_group(&mut self) -> Result {
        let number = self.group_number()?;
        self.attributes.groups.entry(number).or_default();
        self.expect(b'=')?;
        self.expect(b'{')?;
        while !self.eat(b'}') {
            let attribute = if self.next == b'#' { None } else { self.attribute(Place::Function)? };
            let attribute = attribute.ok_or_else(|| self.expected("an attribute or `}`"))?;
            self.attributes.groups.entry(number).or_default().push(attribute);
        }
        Ok(())
    }

    /// Replaces each `#N` by the group's attributes.
    pub(super) fn finish_attributes(&mut self) {
        self.warn_of_missing_groups();
        let Some(group_key) = self.module.names.find(GROUP_KEY) else { return };
        let mut expanded = Vec::new();
        let count = self.module.attributes.iter().len();
        for index in 0..count {
            let set = &mut self.attributes.scratch;
            set.clear();
            for attribute in &self.module.attributes[Some(AttributeSetId::new(index))] {
                match attribute.value {
                    AttributeValue::Int(number) if attribute.key == group_key => {
                        set.extend(self.attributes.groups.get(&(number as u32)).into_iter().flatten());
                    }
                    _ => set.push(*attribute),
                }
                if set.len() > MAX_ATTRIBUTES {
                    let used = self
                        .attributes
                        .first_uses
                        .iter()
                        .find(|used| attribute.value == AttributeValue::Int(used.0.into()));
                    let message =
                        format!("a function or call has more attributes than the limit of {MAX_ATTRIBUTES}");
                    self.error(used.map(|used| used.1).unwrap_or_default(), message);
                    return;
                }
            }
            expanded.push(self.module.attributes.intern(set));
        }
        let expand = |set: &mut Option<AttributeSetId>| *set = set.and_then(|id| expanded[id.index()]);
        self.module.call_sites.values_mut().for_each(|site| expand(&mut site.attributes.function));
        for global in self.module.globals.values_mut() {
            match &mut global.kind {
                GlobalKind::Function(function) => expand(&mut function.attributes.function),
                GlobalKind::Variable(variable) => expand(&mut variable.attributes),
                GlobalKind::Alias(_) | GlobalKind::IFunc(_) => {}
            }
        }
    }

    fn warn_of_missing_groups(&mut self) {
        let State { first_uses, groups, .. } = &self.attributes;
        let mut missing = first_uses.iter().filter(|(number, _)| !groups.contains_key(number));
        let Some(&(number, span)) = missing.next() else { return };
        let message = match missing.count() {
            0 => format!("the attribute group `#{number}` is not defined, and counts as empty"),
            more => {
                format!("the attribute group `#{number}` and {more} more are not defined, and count as empty")
            }
        };
        self.warnings.push(Diagnostic::warning(span, message));
    }
}
