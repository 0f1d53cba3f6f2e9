//! A module and its globals.

use rustc_hash::FxHashMap;
use spvlab_diagnostics::{Origin, Reasons, Span};

use super::instruction::keywords;
use super::{
    Align, AttachmentsId, AttributeList, AttributeSetId, AttributeSets, AttributeValue, Body, CallSite,
    CallSiteId, CallingConvention, ConstId, ConstKind, Constants, Details, GlobalId, InstId, MetadataStore,
    Name, Names, Opcode, PrimaryMap, SecondaryMap, Selection, Symbol, TypeId, Types, Value,
};

#[derive(Clone, Debug, Default)]
pub struct Module {
    pub source_filename: Option<Symbol>,
    pub triple: Option<(Symbol, Span)>,
    pub data_layout: Option<(Symbol, Span)>,
    pub names: Names,
    pub types: Types,
    pub constants: Constants,
    pub attributes: AttributeSets,
    pub call_sites: PrimaryMap<CallSiteId, CallSite>,
    pub metadata: MetadataStore,
    pub globals: PrimaryMap<GlobalId, Global>,
    /// The globals that are part of the module, in the order of the text.
    pub order: Vec<GlobalId>,
    pub reasons: Reasons,
    pub details: SecondaryMap<GlobalId, Details>,
    /// The name and selection kind of each `$name = comdat any`.
    pub comdats: Vec<(Symbol, Selection)>,
    /// Each line of `module asm`.
    pub assembly: Vec<(Symbol, Span)>,
    /// Where each named struct was defined.
    pub(crate) type_spans: Vec<(TypeId, Span)>,
    /// Where each constant expression and block address was first written.
    pub(crate) constant_spans: FxHashMap<ConstId, Span>,
    pub(crate) by_name: FxHashMap<Name, GlobalId>,
}

keywords!(Linkage {
    External = "external", Private = "private", Internal = "internal",
    AvailableExternally = "available_externally", LinkOnce = "linkonce", LinkOnceOdr = "linkonce_odr",
    Weak = "weak", WeakOdr = "weak_odr", Common = "common", Appending = "appending", ExternWeak = "extern_weak",
});

#[derive(Clone, Debug)]
pub struct Global {
    pub name: Name,
    /// A variable's line, or a function's header.
    pub origin: Origin,
    pub linkage: Linkage,
    /// What is stored at the address: a function type for a function.
    pub value_type: TypeId,
    pub space: u32,
    pub align: Option<Align>,
    pub section: Option<Symbol>,
    pub attachments: Option<AttachmentsId>,
    pub kind: GlobalKind,
}

#[derive(Clone, Debug)]
pub enum GlobalKind {
    Variable(Variable),
    Function(Box<Function>),
    Alias(ConstId),
    IFunc(ConstId),
}

#[derive(Clone, Debug, Default)]
pub struct Variable {
    pub initializer: Option<ConstId>,
    pub constant: bool,
    pub externally_initialized: bool,
    pub attributes: Option<AttributeSetId>,
}

#[derive(Clone, Debug, Default)]
pub struct Function {
    pub convention: CallingConvention,
    pub attributes: AttributeList,
    /// What a typed pointer result pointed to.
    pub result_pointee: Option<TypeId>,
    pub body: Body,
}

impl Function {
    #[inline]
    pub fn is_declaration(&self) -> bool {
        self.body.order.is_empty()
    }
}

impl Module {
    /// Adds a global at the end of the module. Its name is new or [`Name::None`].
    pub fn add_global(&mut self, global: Global) -> GlobalId {
        let name = global.name;
        let id = self.globals.push(global);
        if name != Name::None {
            self.by_name.insert(name, id);
        }
        self.order.push(id);
        id
    }

    /// Takes the other globals out of the module, which frees their names.
    pub fn retain_globals(&mut self, mut keep: impl FnMut(GlobalId) -> bool) {
        self.order.retain(|&id| {
            let (is_kept, name) = (keep(id), self.globals[id].name);
            if !is_kept && self.by_name.get(&name) == Some(&id) {
                self.by_name.remove(&name);
            }
            is_kept
        });
    }

    pub fn find_global(&self, name: &str) -> Option<GlobalId> {
        self.by_name.get(&Name::Text(self.names.find(name)?)).copied()
    }

    /// Empty for a numbered global.
    #[inline]
    pub fn global_name(&self, id: GlobalId) -> &str {
        self.names.text(self.globals[id].name)
    }

    pub fn address_of(&mut self, id: GlobalId) -> ConstId {
        let ty = self.types.pointer(self.globals[id].space);
        self.constants.intern(ty, ConstKind::Global(id))
    }

    #[inline]
    pub fn function(&self, id: GlobalId) -> Option<&Function> {
        match &self.globals[id].kind {
            GlobalKind::Function(function) => Some(function),
            _ => None,
        }
    }

    /// Every edit of a body starts here, as it outdates what [`super::ByForm`] relies on.
    #[inline]
    pub fn function_mut(&mut self, id: GlobalId) -> Option<&mut Function> {
        let GlobalKind::Function(function) = &mut self.globals[id].kind else { return None };
        function.body.examples = None;
        Some(function)
    }

    /// Definitions and declarations, in the module's order.
    pub fn functions(&self) -> impl Iterator<Item = (GlobalId, &Function)> {
        self.order.iter().filter_map(|&id| Some((id, self.function(id)?)))
    }

    /// Lends out a function's body beside the rest of the module, where it is empty meanwhile.
    pub fn edit_body<T>(
        &mut self,
        id: GlobalId,
        edit: impl FnOnce(&mut Module, &mut Body) -> T,
    ) -> Option<T> {
        let mut body = std::mem::take(&mut self.function_mut(id)?.body);
        let result = edit(self, &mut body);
        self.function_mut(id)?.body = body;
        Some(result)
    }

    pub fn attribute(&self, set: Option<AttributeSetId>, key: &str) -> Option<AttributeValue> {
        self.attributes[set].iter().find(|found| self.names.is(found.key, key)).map(|found| found.value)
    }

    /// The global whose address `value` is.
    #[inline]
    pub fn as_global(&self, value: Value) -> Option<GlobalId> {
        match self.const_kind(value)? {
            ConstKind::Global(id) => Some(*id),
            _ => None,
        }
    }

    /// The bits of a scalar integer constant, as unsigned.
    #[inline]
    pub fn as_int(&self, value: Value) -> Option<u64> {
        match self.const_kind(value)? {
            ConstKind::Int(bits) => Some(*bits),
            _ => None,
        }
    }

    #[inline]
    pub fn const_kind(&self, value: Value) -> Option<&ConstKind> {
        match value {
            Value::Const(id) => Some(&self.constants[id].kind),
            _ => None,
        }
    }

    /// The arguments of a `call`; nothing for any other instruction.
    #[inline]
    pub fn arguments<'b>(&self, body: &'b Body, inst: InstId) -> &'b [Value] {
        let Opcode::Call(site) = body[inst].op else { return &[] };
        self.call_sites[site].split_operands(body[inst].op, &body.operands(inst)[1..]).0
    }
}
