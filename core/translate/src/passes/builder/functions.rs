//! Declares, defines and calls functions.

use smallvec::SmallVec;
use spvlab_diagnostics::Origin;
use spvlab_llvm::ir::{
    AttributeList, AttributeSetId, CallSite, CallingConvention, Flags, FloatKind, Function, Global, GlobalId,
    GlobalKind, Linkage, Module, Name, Opcode, Param, Type, TypeId, Value,
};

use super::Builder;

impl Builder<'_> {
    /// As [`declare`], with the origin of what is added now.
    pub fn declare(&mut self, name: &str, result: TypeId, params: &[TypeId]) -> GlobalId {
        let origin = self.origin();
        declare(self.module, name, origin, result, params)
    }

    pub fn call(&mut self, function: GlobalId, result: TypeId, arguments: &[Value]) -> Value {
        let site = self.module.call_sites.push(CallSite {
            signature: self.module.globals[function].value_type,
            convention: self.module.function(function).map(|callee| callee.convention).unwrap_or_default(),
            attributes: AttributeList::default(),
            bundles: Box::default(),
        });
        let mut operands: SmallVec<[Value; 6]> = arguments.into();
        operands.insert(0, Value::Const(self.module.address_of(function)));
        let flags = self.module.types.float_kind(result).map_or(Flags::empty(), |_| self.fast_math);
        self.push_flagged(Opcode::Call(site), flags, result, &operands)
    }

    /// `call` is one that this builder made.
    pub fn set_argument_attributes(&mut self, call: Value, attributes: Box<[Option<AttributeSetId>]>) {
        if let Value::Inst(call) = call
            && let Opcode::Call(site) = self.body[call].op
        {
            self.module.call_sites[site].attributes.params = attributes;
        }
    }

    /// Calls the declaration `name`, whose parameters have the types of the arguments.
    pub fn call_named(&mut self, name: &str, result: TypeId, arguments: &[Value]) -> Value {
        let function = self.declare_for(name, result, arguments);
        self.call(function, result, arguments)
    }

    /// Calls the internal function `spvlab.NAME`. The first call defines it: `define` gets the
    /// parameters and gives the value to return.
    pub fn call_helper(
        &mut self,
        name: &str,
        reason: &'static str,
        result: TypeId,
        arguments: &[Value],
        define: &mut dyn FnMut(&mut Builder, &[Value]) -> Option<Value>,
    ) -> Value {
        let helper = self.declare_for(&format!("spvlab.{name}"), result, arguments);
        if self.module.globals[helper].linkage == Linkage::External {
            self.module.globals[helper].linkage = Linkage::Internal;
            Builder::edit(self.module, self.target, helper, reason, |builder| {
                let params: Vec<Value> = builder.body.params.keys().map(Value::Param).collect();
                let value = define(builder, &params);
                builder.push(Opcode::Ret, TypeId::VOID, value.as_slice());
            });
        }
        self.call(helper, result, arguments)
    }

    fn declare_for(&mut self, name: &str, result: TypeId, arguments: &[Value]) -> GlobalId {
        let params: SmallVec<[TypeId; 6]> =
            arguments.iter().map(|&argument| self.type_of(argument)).collect();
        self.declare(name, result, &params)
    }

    /// The type as intrinsics' names spell it: `i32`, `v4f32`, `p1`.
    pub fn mangle(&self, ty: TypeId) -> String {
        match self.module.types[ty] {
            Type::Int(bits) => format!("i{bits}"),
            Type::Float(FloatKind::BFloat) => "bf16".to_owned(),
            Type::Float(kind) => format!("f{}", kind.bits()),
            Type::Pointer { space } => format!("p{space}"),
            Type::Vector { element, len, .. } => format!("v{len}{}", self.mangle(element)),
            _ => "any".to_owned(),
        }
    }
}

/// The function of this name and type, declared if need be. If the name is taken by something
/// else, it gets a suffix.
pub fn declare(
    module: &mut Module,
    name: &str,
    origin: Origin,
    result: TypeId,
    params: &[TypeId],
) -> GlobalId {
    let signature = module.types.function(result, params);
    match module.find_global(name) {
        Some(known) if module.globals[known].value_type == signature => return known,
        Some(_) => {
            return declare(module, &format!("{name}.{}", module.globals.len()), origin, result, params);
        }
        None => {}
    }
    let mut function = Function::default();
    if !name.starts_with("llvm.") {
        function.convention = CallingConvention::SPIR_FUNC;
    }
    for &ty in params {
        function.body.params.push(Param { ty, name: Name::None, span: origin.span, pointee: None });
    }
    add_global(module, name, origin, signature, GlobalKind::Function(Box::new(function)))
}

/// An external global in address space 0. `name` is not taken.
pub fn add_global(
    module: &mut Module,
    name: &str,
    origin: Origin,
    value_type: TypeId,
    kind: GlobalKind,
) -> GlobalId {
    let name = Name::Text(module.names.intern(name));
    let (linkage, space, align, section, attachments) = (Linkage::External, 0, None, None, None);
    module.add_global(Global { name, origin, linkage, value_type, space, align, section, attachments, kind })
}
