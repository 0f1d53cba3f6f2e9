//! The module's outline: its target, types, variables, aliases and functions.

use super::names::write_text_name;
use super::numbering::{Label, Locals};
use super::types::ellipsis;
use super::{Printer, put};
use crate::ir::{
    ConstId, Details, DllStorage, Function, Global, GlobalId, GlobalKind, Linkage, ParamId, Symbol,
    ThreadLocal, Type, UnnamedAddr, Value, Variable, Visibility,
};

impl Printer<'_> {
    pub(super) fn whole(&mut self) {
        let module = self.module;
        self.quoted_line("source_filename = ", module.source_filename);
        self.quoted_line("target datalayout = ", module.data_layout.map(|(text, _)| text));
        self.quoted_line("target triple = ", module.triple.map(|(text, _)| text));
        module.assembly.iter().for_each(|&(line, _)| self.quoted_line("module asm ", Some(line)));
        self.paragraph();
        self.struct_definitions();
        for &(name, selection) in &module.comdats {
            self.text("$");
            write_text_name(&mut self.out, &module.names[name]);
            put!(self, " = comdat {}\n", selection.keyword());
        }
        self.paragraph();
        module.order.iter().for_each(|&id| self.global(id));
        self.paragraph();
        self.group_definitions();
        self.paragraph();
        self.metadata_definitions();
        self.out.truncate(self.out.trim_end().len());
        self.text("\n");
    }

    fn quoted_line(&mut self, start: &str, text: Option<Symbol>) {
        if let Some(text) = text {
            self.text(start);
            self.string(text);
            self.text("\n");
        }
    }

    fn struct_definitions(&mut self) {
        for (id, ty) in self.module.types.iter() {
            let (Type::Struct { fields, packed, opaque, .. }, Some(name)) = (ty, self.structs.get(&id))
            else {
                continue;
            };
            put!(self, "%{name} = type ");
            if *opaque {
                self.text("opaque")
            } else {
                self.type_writer().write_fields(fields, *packed)
            }
            self.text("\n");
        }
    }

    fn global(&mut self, id: GlobalId) {
        let (global, details) = (&self.module.globals[id], &self.module.details[id]);
        match &global.kind {
            GlobalKind::Function(function) => return self.function(id, function),
            GlobalKind::Variable(variable) => {
                self.qualified_name(id, variable.initializer.is_none());
                self.variable(global, variable);
            }
            GlobalKind::Alias(target) => self.alias(id, "alias ", *target),
            GlobalKind::IFunc(resolver) => self.alias(id, "ifunc ", *resolver),
        }
        self.properties(", ", global, details);
        self.attachments(", ", global.attachments);
        if let GlobalKind::Variable(variable) = &global.kind {
            self.group_reference(variable.attributes);
        }
        self.text("\n");
    }

    fn linkage(&mut self, id: GlobalId, shows_external: bool) {
        let (linkage, details) = (self.module.globals[id].linkage, self.module.details[id]);
        let is_local = matches!(linkage, Linkage::Private | Linkage::Internal);
        self.word((shows_external || linkage != Linkage::External).then(|| linkage.keyword()));
        self.word(details.dso_local.then_some("dso_local"));
        self.word(details.visibility.filter(|_| !is_local).map(Visibility::keyword));
        self.word(details.dll_storage.filter(|_| !is_local).map(DllStorage::keyword));
    }

    fn qualified_name(&mut self, id: GlobalId, is_declaration: bool) {
        let details = self.module.details[id];
        self.label("@", self.globals[id]);
        self.text(" = ");
        self.linkage(id, is_declaration);
        match details.thread_local {
            Some(ThreadLocal::GeneralDynamic) => self.text("thread_local "),
            Some(model) => put!(self, "thread_local({}) ", model.keyword()),
            None => {}
        }
        self.word(details.unnamed_addr.map(UnnamedAddr::keyword));
    }

    fn variable(&mut self, global: &Global, variable: &Variable) {
        if global.space != 0 {
            put!(self, "addrspace({}) ", global.space);
        }
        self.word(variable.externally_initialized.then_some("externally_initialized"));
        self.text(if variable.constant { "constant " } else { "global " });
        match variable.initializer {
            Some(initializer) => self.typed_constant(initializer),
            None => self.ty(global.value_type),
        }
    }

    fn alias(&mut self, id: GlobalId, keyword: &str, target: ConstId) {
        self.qualified_name(id, false);
        self.text(keyword);
        self.ty(self.module.globals[id].value_type);
        self.text(", ");
        self.typed_constant(target);
    }

    fn properties(&mut self, separator: &str, global: &Global, details: &Details) {
        let quoted = |printer: &mut Self, keyword: &str, text: Option<Symbol>| {
            if let Some(text) = text {
                put!(printer, "{separator}{keyword} ");
                printer.string(text);
            }
        };
        quoted(self, "section", global.section);
        quoted(self, "partition", details.partition);
        quoted(self, "code_model", details.code_model);
        if let Some(comdat) = details.comdat {
            put!(self, "{separator}comdat($");
            write_text_name(&mut self.out, &self.module.names[comdat]);
            self.text(")");
        }
        if let Some(align) = global.align {
            put!(self, "{separator}align {}", align.bytes());
        }
        quoted(self, "gc", details.collector);
        for (keyword, data) in
            [("prefix", details.prefix), ("prologue", details.prologue), ("personality", details.personality)]
        {
            if let Some(data) = data {
                put!(self, "{separator}{keyword} ");
                self.typed_constant(data);
            }
        }
    }

    fn function(&mut self, id: GlobalId, function: &Function) {
        let (global, details, body) = (&self.module.globals[id], &self.module.details[id], &function.body);
        self.locals = Locals::new(&self.module.names, body);
        self.paragraph();
        if function.is_declaration() {
            self.text("declare");
            self.attachments(" ", global.attachments);
        } else {
            self.text("define");
        }
        self.text(" ");
        self.linkage(id, false);
        self.signature(id, function);
        details.unnamed_addr.inspect(|kind| put!(self, " {}", kind.keyword()));
        if global.space != 0 {
            put!(self, " addrspace({})", global.space);
        }
        self.group_reference(function.attributes.function);
        self.properties(" ", global, details);
        if !function.is_declaration() {
            self.attachments(" ", global.attachments);
            self.text(" {\n");
            for (position, &block) in body.order.iter().enumerate() {
                let label = self.locals.label(Value::Block(block));
                if position > 0 || !matches!(label, Label::Number(_)) {
                    self.label(if position > 0 { "\n" } else { "" }, label);
                    self.text(":\n");
                }
                body.blocks[block].insts.iter().for_each(|&inst| self.instruction(body, inst));
            }
            self.text("}");
        }
        self.text("\n\n");
    }

    fn signature(&mut self, id: GlobalId, function: &Function) {
        let ty = self.module.globals[id].value_type;
        let Type::Function { result, params, variadic } = &self.module.types[ty] else { return self.ty(ty) };
        self.before_result(function.convention, function.attributes.result);
        self.ty(*result);
        self.label(" @", self.globals[id]);
        self.text("(");
        self.commas(params.iter().enumerate(), |printer, (position, &ty)| {
            printer.ty(ty);
            printer.attributes(function.attributes.param(position), false);
            if !function.is_declaration() {
                printer.label(" %", printer.locals.label(Value::Param(ParamId::at(position))));
            }
        });
        put!(self, "{})", ellipsis(*variadic, params.len()));
    }
}
