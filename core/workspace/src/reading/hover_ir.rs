//! Hovers in LLVM IR: definitions, types, and the layout of structs.

use std::fmt::Write;

use spvlab_llvm::ir::{Module, Name, Type, TypeId};
use spvlab_llvm::layout::DataLayout;
use spvlab_llvm::print::type_to_string;
use spvlab_model::protocol::Hover;

use super::references::Mention;
use super::words::Word;
use super::{Document, add_fact, quote_line, vocabulary};
use crate::Session;

const MAX_LAYOUT_ROWS: usize = 64;

impl Session {
    pub(super) fn describe_ir(&self, document: &Document<'_>, word: Word<'_>, hover: &mut Hover) {
        let (Some(entity), Some(unit)) = (document.entity(word), document.view.unit()) else {
            hover.link = vocabulary::link(word.text);
            return;
        };
        let Some(definition) = entity.definition else { return };
        hover.code = quote_line(document.file, definition.word.span.start);
        let (module, is_sound) = self.ir(unit, &document.code);
        let Some(ty) = type_of(document, definition, module) else { return };
        add_fact(hover, "Type", type_to_string(module, ty));
        // Only a verified module is sure to have a layout: a struct may contain itself.
        if *is_sound && let Type::Struct { fields, opaque: false, .. } = &module.types[ty] {
            let layout = self.data_layout(module);
            hover.code += &member_table(module, &layout, ty, fields);
            add_fact(hover, "Size", format!("{} bytes", layout.size(&module.types, ty)));
            add_fact(hover, "Alignment", layout.align(&module.types, ty).to_string());
        }
    }

    /// The layout that translation uses, or for a foreign target the module's own.
    fn data_layout(&self, module: &Module) -> DataLayout {
        let options = crate::options::for_translator(&self.workspace().options).unwrap_or_default();
        let target = spvlab_translate::Target::new(module, &options, &mut Vec::new());
        target.map_or_else(|_| DataLayout::of(module), |target| target.layout)
    }
}

/// The type that a name stands for, or that of its value. For a global, that of what it holds.
fn type_of(document: &Document<'_>, definition: Mention<'_>, module: &Module) -> Option<TypeId> {
    let name = name_of(definition, module)?;
    let at = definition.word.span.start;
    let global_named = |name| module.order.iter().copied().find(|&id| module.globals[id].name == name);
    match (definition.sigil, document.function_around(at)) {
        (b'@', _) => Some(module.globals[global_named(name)?].value_type),
        (b'%', Some(function)) => {
            let function = Mention { word: function.name, ..definition };
            let body = &module.function(global_named(name_of(function, module)?)?)?.body;
            let parameters = body.params.values().map(|parameter| (parameter.name, parameter.ty));
            let mut values = parameters.chain(body.insts.values().map(|inst| (inst.name, inst.ty)));
            values.find(|&(known, _)| known == name).map(|(_, ty)| ty)
        }
        (b'%', None) => {
            let is_named = |ty: &Type| matches!(ty, Type::Struct { name: known, .. } if *known == name);
            module.types.iter().find(|(_, ty)| is_named(ty)).map(|(id, _)| id)
        }
        _ => None,
    }
}

fn name_of(mention: Mention<'_>, module: &Module) -> Option<Name> {
    let number = mention.word.text[1..].parse().ok().map(Name::Number);
    number.or_else(|| module.names.find(mention.name()).map(Name::Text))
}

/// A row for each member, and for the padding after it.
fn member_table(module: &Module, layout: &DataLayout, ty: TypeId, fields: &[TypeId]) -> String {
    let types = &module.types;
    let offset_of = |index| {
        if index < fields.len() { layout.field_offset(types, ty, index) } else { layout.size(types, ty) }
    };
    let mut table = "\n\noffset  size  member".to_owned();
    for (index, &field) in fields.iter().enumerate().take(MAX_LAYOUT_ROWS) {
        let (offset, size) = (offset_of(index), layout.size(types, field));
        let _ = write!(table, "\n{offset:>6}{size:>6}  {index}: {}", type_to_string(module, field));
        let end = offset.saturating_add(size);
        if offset_of(index + 1) > end {
            let _ = write!(table, "\n{end:>6}{:>6}  padding", offset_of(index + 1) - end);
        }
    }
    if fields.len() > MAX_LAYOUT_ROWS {
        let _ = write!(table, "\n... and {} more", fields.len() - MAX_LAYOUT_ROWS);
    }
    table
}
