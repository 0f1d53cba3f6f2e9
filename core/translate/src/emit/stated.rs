//! What a module states about itself in named metadata and in `llvm.global.annotations`.

use spvlab_diagnostics::Origin;
use spvlab_llvm::ir::{ConstKind, MetadataId, Module};
use spvlab_spirv::grammar::OperandKind;
use spvlab_spirv::spv::{Decoration, Op, SourceLanguage};

use super::Emitter;
use super::debug::shortened;
use crate::queries::{global_under, initialiser, table_rows};

impl Emitter<'_> {
    pub(super) fn source_language(&mut self) {
        let pair = |name| {
            let (row, origin) = rows(self.module, name).next()?;
            Some((
                [self.metadata_int(*row.first()?)? as u32, self.metadata_int(*row.get(1)?)? as u32],
                origin,
            ))
        };
        let stated = pair("spirv.Source")
            .filter(|([language, _], _)| OperandKind::SourceLanguage.enumerant(*language).is_some());
        let source = stated.or_else(|| {
            let ([major, minor], origin) = pair("opencl.ocl.version")?;
            let version = major.wrapping_mul(100_000).wrapping_add(minor.wrapping_mul(1000));
            Some(([SourceLanguage::OpenCL_C as u32, version], origin))
        });
        if let Some((operands, origin)) = source {
            self.out.sources.push(Op::Source, &operands, origin);
        }
        for (name, origin) in strings(self.module, "spirv.SourceExtension")
            .chain(strings(self.module, "opencl.used.extensions"))
        {
            self.out.sources.push_string(Op::SourceExtension, &[], shortened(name), &[], origin);
        }
    }

    pub(super) fn stated_requirements(&mut self) {
        for (row, origin) in rows(self.module, "spirv.Capability") {
            let capability = row
                .first()
                .and_then(|&item| OperandKind::Capability.enumerant(self.metadata_int(item)? as u32));
            self.out.capabilities.extend(capability.map(|it| (it.value, origin)));
        }
        for (name, origin) in strings(self.module, "spirv.Extension") {
            self.out.require_extension(name.to_owned(), origin);
        }
    }

    /// `__attribute__((annotate))` on functions and variables.
    pub(super) fn global_annotations(&mut self) {
        let module = self.module;
        for row in table_rows(module, "llvm.global.annotations").filter(|_| self.target.may_use(4)) {
            let [annotated, text] =
                [0, 1].map(|at| row.get(at).and_then(|&member| global_under(module, member)));
            let text = text.and_then(|text| initialiser(module, text));
            if let Some((id, target)) = annotated.and_then(|id| Some((id, self.globals[id]?)))
                && let Some(ConstKind::Bytes(text)) = text.map(|text| &module.constants[text].kind)
            {
                let head = [target.id, Decoration::UserSemantic as u32];
                self.out.annotations.push_string(
                    Op::DecorateString,
                    &head,
                    text,
                    &[],
                    module.globals[id].origin,
                );
            }
        }
    }
}

/// The items of each node of `!name`.
fn rows<'m>(module: &'m Module, name: &str) -> impl Iterator<Item = (&'m [Option<MetadataId>], Origin)> {
    let named = module.named_metadata(name).into_iter();
    named.flat_map(|named| {
        named.nodes.iter().map(|&node| (module.metadata_items(node), Origin::written(named.span)))
    })
}

fn strings<'m>(module: &'m Module, name: &str) -> impl Iterator<Item = (&'m str, Origin)> {
    rows(module, name).flat_map(move |(row, origin)| {
        row.iter().filter_map(move |&item| Some((module.metadata_string(item?)?, origin)))
    })
}
