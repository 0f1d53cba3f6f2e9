//! Global variables, aliases, and the properties that functions share with them.

use spvlab_diagnostics::Origin;

use super::metadata::Attachments;
use super::{Parser, Result};
use crate::ir::{
    Details, DllStorage, Global, GlobalKind, Linkage, Name, ThreadLocal, UnnamedAddr, Variable, Visibility,
};

const KINDS: &[&str] = &["global", "constant", "alias", "ifunc"];

impl Parser<'_> {
    /// `linkage? preemption? visibility? dll_storage?`
    pub(super) fn linkage(&mut self, details: &mut Details) -> Option<Linkage> {
        let linkage = self.eat_keyword(Linkage::from_keyword);
        details.dso_local = !self.eat_word("dso_preemptable") && self.eat_word("dso_local");
        details.visibility = self.eat_keyword(Visibility::from_keyword);
        details.dll_storage = self.eat_keyword(DllStorage::from_keyword);
        linkage
    }

    /// `name '=' linkage thread_local? unnamed_addr? (variable | alias) (',' property)* attribute*`
    pub(super) fn global_definition(&mut self) -> Result {
        let start = self.position;
        let name = self.name()?;
        let name_span = self.span_from(start);
        self.expect(b'=')?;
        let mut details = Details::default();
        let linkage = self.linkage(&mut details);
        details.thread_local = self.thread_local()?;
        details.unnamed_addr = self.eat_keyword(UnnamedAddr::from_keyword);
        let mut global = Global::placeholder(name, name_span, 0);
        global.linkage = linkage.unwrap_or(Linkage::External);
        if self.at_word("alias") || self.at_word("ifunc") {
            self.alias(&mut global)?;
        } else {
            self.variable(&mut global, matches!(linkage, Some(Linkage::External | Linkage::ExternWeak)))?;
        }
        let mut attachments = Attachments::new();
        while self.eat(b',') {
            if self.next == b'!' {
                attachments.push(self.attachment()?);
            } else if !self.property(&mut global, &mut details)? {
                // What sanitizers should do with the variable is of no use without them.
                self.keyword("a property such as `align`", |word| word.contains("sanitize_").then_some(()))?;
            }
        }
        if let GlobalKind::Variable(variable) = &mut global.kind {
            variable.attributes = self.function_attributes()?;
        }
        global.attachments = self.intern_attachments(&attachments);
        global.origin = Origin::written(self.span_from(start));
        let id = self.define_global(global, name_span)?;
        self.module.details[id] = details;
        Ok(())
    }

    /// `('thread_local' ('(' model ')')?)?`
    fn thread_local(&mut self) -> Result<Option<ThreadLocal>> {
        if !self.eat_word("thread_local") {
            return Ok(None);
        }
        if !self.eat(b'(') {
            return Ok(Some(ThreadLocal::GeneralDynamic));
        }
        let model = self.keyword("a model such as `localexec`", ThreadLocal::from_keyword)?;
        self.expect(b')')?;
        Ok(Some(model))
    }

    /// `addrspace? 'externally_initialized'? ('global' | 'constant') type constant?`
    fn variable(&mut self, global: &mut Global, is_declaration: bool) -> Result {
        global.space = self.address_space()?.unwrap_or(0);
        let externally_initialized = self.eat_word("externally_initialized");
        let constant = self.eat_word("constant");
        if !constant && !self.eat_word("global") {
            return Err(self.expected_one_of("`global` or `constant`", &[KINDS, Linkage::KEYWORDS]));
        }
        global.value_type = self.ty()?;
        let initializer = if is_declaration { None } else { Some(self.constant(global.value_type)?) };
        global.kind = GlobalKind::Variable(Variable {
            initializer,
            constant,
            externally_initialized,
            attributes: None,
        });
        Ok(())
    }

    /// `('alias' | 'ifunc') type ',' (type constant | expression)`
    fn alias(&mut self, global: &mut Global) -> Result {
        let is_alias = self.next == b'a';
        self.take(self.word());
        global.value_type = self.any_type()?;
        self.expect(b',')?;
        let start = self.position;
        let target = match self.word() {
            "bitcast" | "getelementptr" | "addrspacecast" | "inttoptr" => self.expression(None)?,
            _ => self.typed_constant()?,
        };
        let ty = self.module.constants[target].ty;
        let space = self.module.types.address_space(ty).filter(|_| self.module.types.is_pointer(ty));
        global.space = space.ok_or_else(|| self.misplaced_type(ty, start, "the target of an alias"))?;
        global.kind = if is_alias { GlobalKind::Alias(target) } else { GlobalKind::IFunc(target) };
        Ok(())
    }

    /// Reads a section, alignment, comdat or the like if one comes next.
    pub(super) fn property(&mut self, global: &mut Global, details: &mut Details) -> Result<bool> {
        let start = self.position;
        match () {
            () if self.eat_word("align") => global.align = Some(self.alignment()?),
            () if self.eat_word("section") => global.section = Some(self.string()?),
            () if self.eat_word("partition") => details.partition = Some(self.string()?),
            () if self.eat_word("code_model") => details.code_model = Some(self.string()?),
            () if self.eat_word("gc") => details.collector = Some(self.string()?),
            () if self.eat_word("prefix") => details.prefix = Some(self.typed_constant()?),
            () if self.eat_word("prologue") => details.prologue = Some(self.typed_constant()?),
            () if self.eat_word("personality") => details.personality = Some(self.typed_constant()?),
            () if self.eat_word("comdat") => self.comdat_use(global.name, details, start)?,
            () => return Ok(false),
        }
        Ok(true)
    }

    /// `('(' '$' name ')')?`
    fn comdat_use(&mut self, own_name: Name, details: &mut Details, start: usize) -> Result {
        let name = match own_name {
            Name::Text(name) if self.next != b'(' => name,
            _ => {
                self.expect(b'(')?;
                if self.next != b'$' {
                    return Err(self.expected("a comdat such as `$name`"));
                }
                let name = self.text_name(self.position + 1)?;
                self.expect(b')')?;
                name
            }
        };
        self.symbols.comdat_uses.push((name, self.span_from(start)));
        details.comdat = Some(name);
        Ok(())
    }
}
