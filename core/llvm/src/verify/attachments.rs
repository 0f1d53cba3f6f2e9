//! Whether metadata suits the instruction that it is attached to.

use spvlab_diagnostics::{Diagnostic, Span};

use super::{Check, Verifier, ensure, fault};
use crate::ir::{Body, CastOp, EntityRef, Field, Inst, Metadata, MetadataId, Module, Opcode, Symbol, Value};

pub struct Memory {
    location_kind: Option<Symbol>,
    /// By the index of the list: whether it holds only what suits any load or store.
    suits_any_access: Vec<bool>,
    /// The first instruction with a faulty `!dbg`, and how many there are.
    faulty_locations: Option<(Span, usize)>,
}

impl Memory {
    pub fn new(module: &Module) -> Self {
        Self {
            location_kind: module.names.find("DILocation"),
            suits_any_access: vec![false; module.metadata.attachments.len()],
            faulty_locations: None,
        }
    }

    pub fn debug_warning(&self) -> Option<Diagnostic> {
        let (span, count) = self.faulty_locations?;
        let others =
            if count > 1 { format!(", like that of {} more instructions", count - 1) } else { String::new() };
        Some(Diagnostic::warning(span, format!("this `!dbg` is not a `DILocation` with a scope{others}")))
    }
}

impl Verifier<'_> {
    #[inline(never)]
    pub(super) fn all_attached(&mut self, body: &Body) {
        for &block in &body.order {
            for inst in body.blocks[block].insts.iter().map(|&id| &body[id]) {
                if inst.location.is_some() || inst.attachments.is_some() {
                    let check = self.attached(inst);
                    self.report(inst.origin.span, check);
                }
            }
        }
    }

    #[inline(never)]
    pub(super) fn attached(&mut self, inst: &Inst) -> Check {
        if inst.location.is_some_and(|location| !self.is_location(location)) {
            self.attachments.faulty_locations.get_or_insert((inst.origin.span, 0)).1 += 1;
        }
        let Some(list) = inst.attachments else { return Ok(()) };
        if self.attachments.suits_any_access[list.index()]
            && matches!(inst.op, Opcode::Load(_) | Opcode::Store(_))
        {
            return Ok(());
        }
        let attachments = &self.module.metadata.attachments[list];
        attachments
            .iter()
            .try_for_each(|&(kind, node)| self.attachment(inst, &self.module.names[kind], node))?;
        self.attachments.suits_any_access[list.index()] = attachments
            .iter()
            .all(|&(kind, _)| matches!(&self.module.names[kind], "tbaa" | "alias.scope" | "noalias"));
        Ok(())
    }

    fn is_location(&self, node: MetadataId) -> bool {
        match &self.module.metadata.nodes[node] {
            Metadata::Record { kind, fields, .. } => {
                Some(*kind) == self.attachments.location_kind
                    && fields.iter().any(|field| matches!(field.1, Field::Node(_)))
            }
            other => matches!(other, Metadata::Missing),
        }
    }

    /// `!{base, access, offset, ...}` or, in old text, a scalar type: `!{name, parent, is_constant?}`.
    fn is_access_tag(&self, node: MetadataId) -> bool {
        let module = self.module;
        let kind = |item: &Option<MetadataId>| item.map(|item| &module.metadata.nodes[item]);
        let is_node = |item| matches!(kind(item), Some(Metadata::Tuple { .. } | Metadata::Missing));
        let int = |item: &Option<MetadataId>| module.as_int(Value::Const(module.metadata_const((*item)?)?));
        match module.metadata_items(node) {
            [base, access, offset, ..] if is_node(base) => is_node(access) && int(offset).is_some(),
            [name, parent, rest @ ..] if matches!(kind(name), Some(Metadata::String(_))) => {
                is_node(parent) && rest.len() <= 1 && rest.iter().all(|flag| matches!(int(flag), Some(0 | 1)))
            }
            _ => matches!(module.metadata.nodes[node], Metadata::Missing),
        }
    }

    fn attachment(&self, inst: &Inst, kind: &str, node: MetadataId) -> Check {
        let types = &self.module.types;
        let is_load = matches!(inst.op, Opcode::Load(_));
        let is_call = matches!(inst.op, Opcode::Call(_) | Opcode::Invoke(_));
        let (suits, subject) = match kind {
            "tbaa" => {
                let writes =
                    matches!(inst.op, Opcode::Store(_) | Opcode::AtomicRmw { .. } | Opcode::CmpXchg { .. });
                (is_load || is_call || writes || matches!(inst.op, Opcode::Host(_)), "an access to memory")
            }
            "fpmath" => (self.is_made_of_floats(inst.ty), "a floating-point result"),
            "range" => {
                ((is_load || is_call) && types.int_bits(inst.ty).is_some(), "a load or call of integers")
            }
            "nonnull" | "align" | "dereferenceable" | "dereferenceable_or_null" => {
                let makes_pointer = is_load || inst.op == Opcode::Cast(CastOp::IntToPtr);
                (makes_pointer && types.is_pointer(inst.ty), "a load of a pointer")
            }
            _ => return Ok(()),
        };
        if !suits {
            return Err(fault!("`!{kind}` can only be attached to {subject}"));
        }
        if kind == "tbaa" {
            return ensure(
                self.is_access_tag(node),
                "`!tbaa` must be an access tag: two types and an offset",
            );
        }
        let bounds = if kind == "range" { self.module.metadata_items(node) } else { &[] };
        let is_bound = |bound: &Option<MetadataId>| {
            let constant = bound.and_then(|bound| self.module.metadata_const(bound));
            constant.is_some_and(|constant| self.module.constants[constant].ty == types.scalar(inst.ty))
        };
        ensure(
            bounds.len() % 2 == 0 && bounds.iter().all(is_bound),
            "`!range` must hold pairs of the result's type",
        )
    }
}
