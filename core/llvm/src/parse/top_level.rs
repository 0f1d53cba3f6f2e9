//! The entities of a module.

use super::{Parser, Result};
use crate::ir::{Name, Selection};
use crate::layout::DataLayout;

const ENTITY_WORDS: &[&str] = &["define", "declare", "attributes", "target", "source_filename", "module"];

impl Parser<'_> {
    pub(super) fn entities(&mut self) {
        while !self.at_end() && !self.has_given_up() {
            let (start, earlier_errors) = (self.position, self.errors.len());
            if self.entity().is_err() {
                self.forget_types_from(start);
                self.excuse_global_at(start);
                self.recover(start, earlier_errors, Self::at_entity);
            }
        }
    }

    fn entity(&mut self) -> Result {
        let (start, first) = (self.position, self.next);
        match first {
            b'@' => self.global_definition(),
            b'%' => self.type_definition(),
            b'!' => self.metadata_definition(),
            b'$' => self.comdat_definition(),
            // An entry of a ThinLTO summary, which describes the module and adds nothing to it.
            b'^' if self.at_entity() => {
                self.advance_to(self.line_end(start));
                Ok(())
            }
            _ if self.eat_word("define") => self.function(start, true),
            _ if self.eat_word("declare") => self.function(start, false),
            _ if self.eat_word("attributes") => self.attribute_group(),
            _ if self.eat_word("target") => self.target(),
            _ if self.eat_word("source_filename") => {
                self.expect(b'=')?;
                self.string().map(|name| self.module.source_filename = Some(name))
            }
            _ if self.eat_word("module") => {
                self.expect_word("asm")?;
                let line = (self.string()?, self.span_from(start));
                self.module.assembly.push(line);
                Ok(())
            }
            _ if self.word().starts_with("uselistorder") => self.use_list_order(),
            _ => Err(self.expected_one_of("a definition or declaration", &[ENTITY_WORDS])),
        }
    }

    /// `'target' ('triple' | 'datalayout') '=' string`
    fn target(&mut self) -> Result {
        let is_triple = self.eat_word("triple");
        if !is_triple && !self.eat_word("datalayout") {
            return Err(self.expected("`triple` or `datalayout`"));
        }
        self.expect(b'=')?;
        let start = self.position;
        let (text, span) = (self.string()?, self.span_from(start));
        if is_triple {
            self.module.triple = Some((text, span));
        } else {
            self.layout = DataLayout::parse(&self.module.names[text]).map_err(|why| self.error(span, why))?;
            self.module.data_layout = Some((text, span));
            self.forms.forget();
        }
        Ok(())
    }

    /// `'$' name '=' 'comdat' selection`
    fn comdat_definition(&mut self) -> Result {
        let start = self.position;
        let name = self.text_name(start + 1)?;
        let span = self.span_from(start);
        if let Some(first) = self.symbols.comdats.entry(Name::Text(name)).replace(span) {
            return Err(self.redefined('$', Name::Text(name), span, first));
        }
        self.expect(b'=')?;
        self.expect_word("comdat")?;
        let selection = self.keyword("a selection kind such as `any`", Selection::from_keyword)?;
        self.module.comdats.push((name, selection));
        Ok(())
    }

    /// `('uselistorder' | 'uselistorder_bb') operands ',' '{' numbers '}'`
    ///
    /// This orders lists in LLVM's memory that have no counterpart here.
    pub(super) fn use_list_order(&mut self) -> Result {
        let line = &self.text[self.position..self.line_end(self.position)];
        match line.split(';').next().and_then(|code| code.rfind('}')) {
            Some(brace) => self.advance_to(self.position + brace + 1),
            None => return Err(self.error(self.next_span(), "this directive has no list of indices")),
        }
        Ok(())
    }
}
