//! Decorations, from attributes and from `spirv.Decorations` metadata.

use spvlab_llvm::ir::{
    Align, AttachmentsId, AttributeSetId, AttributeValue, ConstKind, Function, GlobalId, MetadataId, Value,
};
use spvlab_spirv::encode_string;
use spvlab_spirv::grammar::{Category, Item, OperandKind};
use spvlab_spirv::spv::{Decoration, FunctionControl, FunctionParameterAttribute as Attribute, Op};

use super::memory::alignment_literal;
use super::{Emitter, Typed};

impl<'m> Emitter<'m> {
    #[inline]
    pub fn decorate(&mut self, target: u32, decoration: Decoration, operands: &[u32]) {
        self.out.annotations.push_parts(Op::Decorate, &[target, decoration as u32], operands, self.origin);
    }

    pub(super) fn alignment(&mut self, target: u32, align: Option<Align>) {
        if let Some(align) = align.filter(|_| !self.target.is_vulkan()) {
            self.decorate(target, Decoration::Alignment, &[alignment_literal(align)]);
        }
    }

    pub(super) fn function_control(&self, function: &Function) -> u32 {
        let mut control = FunctionControl::empty();
        for attribute in &self.module.attributes[function.attributes.function] {
            control |= match (&self.module.names[attribute.key], self.attribute_text(attribute.value)) {
                ("alwaysinline" | "inlinehint", _) => FunctionControl::INLINE,
                ("noinline", _) => FunctionControl::DONT_INLINE,
                ("readnone", _) | ("memory", "none") => FunctionControl::CONST,
                ("readonly", _) | ("memory", "read" | "argmem: read") => FunctionControl::PURE,
                ("optnone", _)
                    if self.target.allows("SPV_EXT_optnone") || self.target.allows("SPV_INTEL_optnone") =>
                {
                    FunctionControl::OPT_NONE_EXT
                }
                _ => continue,
            };
        }
        if control.contains(FunctionControl::DONT_INLINE) {
            control.remove(FunctionControl::INLINE);
        }
        control.bits()
    }

    fn attribute_text(&self, value: AttributeValue) -> &'m str {
        match value {
            AttributeValue::Other(text) | AttributeValue::String(text) => &self.module.names[text],
            _ => "",
        }
    }

    pub(super) fn decorate_signature(
        &mut self,
        id: GlobalId,
        function: &Function,
        target: u32,
        params: &[Typed],
    ) {
        let attachments = self.module.globals[id].attachments;
        let listed = |kind| {
            self.module.attached(attachments, kind).map_or(&[][..], |list| self.module.metadata_items(list))
        };
        let (decorations, qualifiers) =
            (listed("spirv.ParameterDecorations"), listed("kernel_arg_type_qual"));
        let names = listed("kernel_arg_name");
        self.parameter_attributes(target, function.attributes.result, false);
        self.decorations_from_metadata(target, attachments);
        for ((position, param), declared) in params.iter().enumerate().zip(function.body.params.values()) {
            let is_pointer = self.as_pointer(param.ty).is_some();
            let text = |list: &[Option<MetadataId>]| self.module.metadata_string((*list.get(position)?)?);
            let (qualifier, name) = (text(qualifiers), text(names));
            self.at(spvlab_diagnostics::Origin { span: declared.span, ..self.origin }, |this| {
                this.parameter_attributes(param.id, function.attributes.param(position), is_pointer);
                if let Some(&Some(list)) = decorations.get(position) {
                    this.decoration_list(param.id, list);
                } else if is_pointer && qualifier.is_some_and(|words| words.contains("volatile")) {
                    this.decorate(param.id, Decoration::Volatile, &[]);
                }
                if let Some(name) = name.filter(|_| this.module.names.text(declared.name).is_empty()) {
                    this.name_text(param.id, name);
                }
            });
        }
    }

    fn parameter_attributes(&mut self, target: u32, set: Option<AttributeSetId>, is_pointer: bool) {
        let module = self.module;
        for attribute in &module.attributes[set] {
            let attribute = match (&module.names[attribute.key], attribute.value) {
                ("zeroext", _) => Attribute::Zext,
                ("signext", _) => Attribute::Sext,
                _ if !is_pointer => continue,
                ("byval", _) => Attribute::ByVal,
                ("sret", _) => Attribute::Sret,
                ("noalias", _) => Attribute::NoAlias,
                ("nocapture", _) => Attribute::NoCapture,
                ("captures", value) if self.attribute_text(value) == "none" => Attribute::NoCapture,
                ("readonly", _) => Attribute::NoWrite,
                ("readnone", _) => Attribute::NoReadWrite,
                ("align", AttributeValue::Int(bytes)) if bytes > 0 => {
                    self.alignment(target, Some(Align::of(bytes)));
                    continue;
                }
                _ => continue,
            };
            self.decorate(target, Decoration::FuncParamAttr, &[attribute as u32]);
        }
    }

    pub(super) fn decorations_from_metadata(&mut self, target: u32, attachments: Option<AttachmentsId>) {
        if let Some(list) = self.module.attached(attachments, "spirv.Decorations") {
            self.decoration_list(target, list);
        }
    }

    /// Linkage, built-ins and constness follow from the IR itself, so their nodes would repeat it.
    fn decoration_list(&mut self, target: u32, list: MetadataId) {
        const IMPLIED: [u32; 3] =
            [Decoration::LinkageAttributes as u32, Decoration::BuiltIn as u32, Decoration::Constant as u32];
        for &node in self.module.metadata_items(list).iter().flatten() {
            let items = self.module.metadata_items(node);
            if let Some((takes_ids, words)) = self.enumerant_from_metadata(OperandKind::Decoration, items)
                && !IMPLIED.contains(&words[0])
            {
                self.decorate_once(if takes_ids { Op::DecorateId } else { Op::Decorate }, target, &words);
            }
        }
    }

    /// The decorations of one id are written together, so a repeat is among the last few.
    fn decorate_once(&mut self, op: Op, target: u32, words: &[u32]) {
        const RECENT_WORDS: usize = 256;
        let written = self.out.annotations.words();
        let recent = &written[written.len().saturating_sub(RECENT_WORDS)..];
        let header = (words.len() as u32 + 2) << 16 | op as u32;
        let may_repeat = words.len() > 1
            && words[0] != Decoration::Alignment as u32
            && words[0] != Decoration::FPFastMathMode as u32;
        let compared = if may_repeat { words } else { &words[..1] };
        let wanted = [&[header, target], compared].concat();
        if !recent.windows(wanted.len()).any(|found| found == wanted) {
            self.out.annotations.push_parts(op, &[target], words, self.origin);
        }
    }

    /// Whether a decoration or execution mode has id operands, and its words, from its number and
    /// operands as metadata. One that the target does not permit is left out with a warning.
    pub(super) fn enumerant_from_metadata(
        &mut self,
        kind: OperandKind,
        items: &[Option<MetadataId>],
    ) -> Option<(bool, Vec<u32>)> {
        let (&number, operands) = items.split_first()?;
        let number = self.metadata_int(number)?;
        let Some(enumerant) = u32::try_from(number).ok().and_then(|number| kind.enumerant(number)) else {
            self.warn(format!("{} {number} is unknown, and is left out", kind.name()));
            return None;
        };
        if !self.permits(enumerant.requirements()) {
            self.warn(format!(
                "{} is left out: the target, its versions and its extensions lack it",
                enumerant.name()
            ));
            return None;
        }
        self.spelt_out.push(self.origin.span);
        let takes_ids = enumerant.operands().iter().any(|operand| operand.kind.category() == Category::Id);
        Some((takes_ids, self.enumerant_words(enumerant, operands)))
    }

    fn enumerant_words(&mut self, enumerant: &Item, operands: &[Option<MetadataId>]) -> Vec<u32> {
        let mut words = vec![enumerant.value];
        for (position, &operand) in operands.iter().enumerate() {
            let expected = enumerant.operands().get(position).or(enumerant.operands().last());
            let Some((operand, expected)) = operand.zip(expected) else { break };
            if let Some(text) = self.module.metadata_string(operand) {
                encode_string(text.as_bytes(), &mut words);
            } else if let Some(constant) = self.module.metadata_const(operand) {
                words.push(match &self.module.constants[constant].kind {
                    ConstKind::Undef | ConstKind::Poison | ConstKind::Null
                        if expected.name().contains("Type") =>
                    {
                        let ty = self.lower(self.module.constants[constant].ty);
                        self.type_id(ty)
                    }
                    _ if expected.kind.category() == Category::Id => self.constant(constant).id,
                    ConstKind::Int(bits) | ConstKind::Float(bits) => *bits as u32,
                    _ => 0,
                });
            }
        }
        words
    }

    pub(super) fn metadata_int(&self, node: Option<MetadataId>) -> Option<u64> {
        self.module.as_int(Value::Const(self.module.metadata_const(node?)?))
    }
}
