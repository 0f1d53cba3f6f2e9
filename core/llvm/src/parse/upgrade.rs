//! Intrinsics as older versions of LLVM wrote them, brought to the form of LLVM 22, and those that
//! the text calls without declaring them.

use rustc_hash::{FxHashMap, FxHashSet};
use spvlab_diagnostics::Span;

use super::Parser;
use super::calls::Argument;
use super::symbols::State;
use crate::ir::{
    Attribute, AttributeList, AttributeValue, CallSite, CallSiteId, CallingConvention, CastOp, EntityRef,
    Function, Global, GlobalId, GlobalKind, InstId, Name, Opcode, Param, Type, TypeId, Value,
};
use crate::verify::wrong_intrinsic_signature;

/// The beginnings of names, after `llvm.`, and what has taken their place.
const RENAMED: &[(&str, &str)] = &[
    ("experimental.vector.reduce.v2.", "vector.reduce."),
    ("experimental.vector.reduce.", "vector.reduce."),
    ("experimental.vector.extract.v", "vector.extract.v"),
    ("experimental.vector.insert.", "vector.insert."),
    ("experimental.vector.reverse.", "vector.reverse."),
    ("experimental.vector.splice.", "vector.splice."),
    ("experimental.vector.interleave2.", "vector.interleave2."),
    ("experimental.vector.deinterleave2.", "vector.deinterleave2."),
    ("experimental.stepvector.", "stepvector."),
    ("invariant.group.barrier", "launder.invariant.group"),
    ("flt.rounds", "get.rounding"),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Intrinsic {
    Debug,
    Lifetime,
    BitCount,
    ObjectSize,
    Annotation,
    Copy,
    Fill,
    MaskedRead,
    MaskedWrite,
    Unchanged,
}

impl Intrinsic {
    pub fn named(name: &str) -> Option<Self> {
        let mut parts = name.strip_prefix("llvm.")?.split('.');
        Some(match (parts.next()?, parts.next().unwrap_or_default()) {
            ("dbg", "value" | "declare" | "assign" | "label" | "addr") => Self::Debug,
            ("lifetime", _) => Self::Lifetime,
            ("ctlz" | "cttz", _) => Self::BitCount,
            ("objectsize", _) => Self::ObjectSize,
            ("var" | "ptr", "annotation") => Self::Annotation,
            ("memcpy" | "memmove", _) => Self::Copy,
            ("memset", _) => Self::Fill,
            ("masked", "load" | "gather") => Self::MaskedRead,
            ("masked", "store" | "scatter") => Self::MaskedWrite,
            _ => Self::Unchanged,
        })
    }
}

/// One name without a declaration may be called with several signatures, each a function of its own.
#[derive(Default)]
pub struct Undeclared {
    variants: FxHashMap<(GlobalId, TypeId), GlobalId>,
    in_order: Vec<(GlobalId, GlobalId)>,
}

impl Parser<'_> {
    /// The name that has replaced `name`, if one has.
    pub(super) fn current_name(&mut self, name: Name) -> Option<Name> {
        let rest = self.module.names.text(name).strip_prefix("llvm.")?;
        let current =
            RENAMED.iter().find_map(|(old, new)| Some(format!("llvm.{new}{}", rest.strip_prefix(old)?)))?;
        Some(Name::Text(self.module.names.intern(&current)))
    }

    /// Rewrites `calls.arguments` if they are those of an old form, and says whether they were.
    fn upgrade_arguments(&mut self, intrinsic: Intrinsic) -> bool {
        match (intrinsic, self.calls.arguments.len()) {
            (Intrinsic::Lifetime, 2) => _ = self.calls.arguments.remove(0),
            (Intrinsic::BitCount, 1) | (Intrinsic::ObjectSize, 3) => self.append_zero(TypeId::I1),
            (Intrinsic::ObjectSize, 2) => (0..2).for_each(|_| self.append_zero(TypeId::I1)),
            (Intrinsic::Annotation, 4) => self.append_zero(self.calls.arguments[1].ty),
            (Intrinsic::Copy, 5) => self.move_alignment_argument(3, &[0, 1]),
            (Intrinsic::Fill, 5) => self.move_alignment_argument(3, &[0]),
            (Intrinsic::MaskedRead, 4) => self.move_alignment_argument(1, &[0]),
            (Intrinsic::MaskedWrite, 4) => self.move_alignment_argument(2, &[1]),
            _ => return false,
        }
        true
    }

    fn append_zero(&mut self, ty: TypeId) {
        let value = Value::Const(self.module.zero(ty));
        self.calls.arguments.push(Argument { value, ty, attributes: None });
    }

    /// Turns the argument at `position` into an `align` attribute of each of `pointers`.
    fn move_alignment_argument(&mut self, position: usize, pointers: &[usize]) {
        let bytes = self.module.as_int(self.calls.arguments.remove(position).value);
        let Some(bytes) = bytes.filter(|bytes| bytes.is_power_of_two()) else { return };
        let key = self.module.names.intern("align");
        for &pointer in pointers {
            let attributes = &mut self.calls.arguments[pointer].attributes;
            let mut set = self.module.attributes[*attributes].to_vec();
            set.retain(|attribute| attribute.key != key);
            set.push(Attribute { key, value: AttributeValue::Int(bytes) });
            *attributes = self.module.attributes.intern(&set);
        }
    }

    pub(super) fn upgrade_call(&mut self, intrinsic: Intrinsic) -> bool {
        let is_upgraded = self.upgrade_arguments(intrinsic);
        if is_upgraded && intrinsic == Intrinsic::Lifetime {
            self.calls.old_lifetime_markers.push(self.body.insts.next_key());
        }
        is_upgraded
    }

    /// Rewrites the parameters just read, if they are those of an intrinsic's old form.
    pub(super) fn upgrade_declaration(&mut self, name: Name) {
        if Intrinsic::named(self.module.names.text(name)).is_some_and(|found| self.upgrade_arguments(found)) {
            let span = self.span_from(self.end);
            self.body.params =
                self.calls.arguments.iter().map(|argument| unnamed(argument.ty, span)).collect();
            self.locals.forget_names();
        }
    }

    /// Points each old lifetime marker at the `alloca` behind its casts, or removes it.
    pub(super) fn upgrade_lifetime_markers(&mut self) {
        let mut removed = FxHashSet::default();
        while let Some(marker) = self.calls.old_lifetime_markers.pop() {
            if !self.retarget_marker(marker) && self.body[marker].ty == TypeId::VOID {
                removed.insert(marker);
            }
        }
        if !removed.is_empty() {
            self.body
                .blocks
                .values_mut()
                .for_each(|block| block.insts.retain(|inst| !removed.contains(inst)));
        }
    }

    fn retarget_marker(&mut self, marker: InstId) -> bool {
        let (Opcode::Call(site), &[callee, pointer, ..]) = (self.body[marker].op, self.body.operands(marker))
        else {
            return true;
        };
        let (Some(alloca), Some(callee)) = (self.alloca_behind(pointer), self.module.as_global(callee))
        else {
            return false;
        };
        let (ty, span) = (self.body[alloca].ty, self.body[marker].origin.span);
        if ty != self.body.type_of(pointer, &self.module.constants) {
            let which = if self.module.global_name(callee).contains(".start") { "start" } else { "end" };
            let name = format!("llvm.lifetime.{which}.p{}", self.module.types.address_space(ty).unwrap_or(0));
            let signature = self.module.types.function(TypeId::VOID, &[ty]);
            let callee = self.intrinsic_named(&name, signature, span);
            let site = CallSite { signature, ..self.module.call_sites[site].clone() };
            self.body[marker].op = Opcode::Call(self.module.call_sites.push(site));
            self.body.operands_mut(marker)[0] = Value::Const(self.module.address_of(callee));
        }
        self.body.operands_mut(marker)[1] = Value::Inst(alloca);
        true
    }

    fn alloca_behind(&self, mut pointer: Value) -> Option<InstId> {
        const MOST_CASTS: usize = 16;
        for _ in 0..MOST_CASTS {
            let Value::Inst(inst) = pointer else { return None };
            let operands = self.body.operands(inst);
            let is_zero = |&index: &Value| self.module.as_int(index) == Some(0);
            pointer = match self.body[inst].op {
                Opcode::Alloca { .. } => return Some(inst),
                Opcode::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast) => operands[0],
                Opcode::GetElementPtr { .. } if operands[1..].iter().all(is_zero) => operands[0],
                _ => return None,
            };
        }
        None
    }

    /// The global of this name. It gets `signature` unless the text declares it.
    fn intrinsic_named(&mut self, name: &str, signature: TypeId, span: Span) -> GlobalId {
        let name = Name::Text(self.module.names.intern(name));
        let id = self.global_named(name, span, self.layout.program_space);
        if self.symbols.entries[id.index()].state == State::Used {
            self.module.globals[id].value_type = signature;
        }
        id
    }

    /// Remembers the signature of a call to an intrinsic that has no declaration so far.
    pub(super) fn note_intrinsic_call(
        &mut self,
        callee: GlobalId,
        site: CallSiteId,
        operand: usize,
        span: Span,
    ) {
        let (signature, known) =
            (self.module.call_sites[site].signature, self.module.globals[callee].value_type);
        if known == signature || self.symbols.entries[callee.index()].state != State::Used {
            return;
        }
        if !matches!(self.module.types[known], Type::Function { .. }) {
            self.module.globals[callee].value_type = signature;
            return;
        }
        let variant =
            self.calls.undeclared.variants.get(&(callee, signature)).copied().unwrap_or_else(|| {
                let name =
                    format!("{}.{}", self.module.global_name(callee), self.calls.undeclared.variants.len());
                let variant = self.intrinsic_named(&name, signature, span);
                self.calls.undeclared.variants.insert((callee, signature), variant);
                self.calls.undeclared.in_order.push((callee, variant));
                variant
            });
        self.forms.is_unrepeatable = true;
        self.body.pool[operand] = Value::Const(self.module.address_of(variant));
    }

    pub(super) fn declare_missing_intrinsics(&mut self) {
        for (callee, variant) in std::mem::take(&mut self.calls.undeclared.in_order) {
            let entry = &self.symbols.entries[callee.index()];
            let (declared, called) = (&self.module.globals[callee], &self.module.globals[variant]);
            if entry.state == State::Defined
                && entry.intrinsic != Some(Intrinsic::Debug)
                && declared.value_type != called.value_type
            {
                let error =
                    wrong_intrinsic_signature(&self.module, callee, called.value_type, called.origin.span);
                self.symbols.entries[variant.index()].state = State::Broken;
                self.report(error);
            }
        }
        for id in self.module.globals.keys() {
            if self.symbols.entries[id.index()].state == State::Used {
                self.declare(id, self.module.globals[id].value_type, Default::default(), Default::default());
            }
        }
    }

    /// Makes a global that was only used a declaration, if `signature` is a function type.
    pub(super) fn declare(
        &mut self,
        id: GlobalId,
        signature: TypeId,
        convention: CallingConvention,
        attributes: AttributeList,
    ) {
        let Type::Function { params, .. } = &self.module.types[signature] else { return };
        let used = self.module.globals[id].clone();
        let span = used.origin.span;
        let mut function = Function { convention, attributes, ..Function::default() };
        function.body.params = params.iter().map(|&ty| unnamed(ty, span)).collect();
        let kind = GlobalKind::Function(Box::new(function));
        _ = self.define_global(Global { value_type: signature, kind, ..used }, span);
    }
}

fn unnamed(ty: TypeId, span: Span) -> Param {
    Param { ty, name: Name::None, span, pointee: None }
}
