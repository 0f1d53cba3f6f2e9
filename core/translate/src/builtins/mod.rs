//! OpenCL C builtins and SPIR-V friendly calls. Every spelling of a builtin reaches one
//! [`Lowering`] through `names.rs`; the other files emit one family each.

mod atomics;
mod call;
mod conversions;
mod dot;
mod enqueue;
pub(crate) mod expansions;
mod extended;
mod float8;
mod groups;
mod handle;
mod images;
mod instruction;
mod lowering;
mod names;
mod relational;
mod samplers;
mod specialisation;
mod synchronisation;
mod table;
mod work_item;

use spvlab_llvm::ir::{AttributeList, AttributeValue, EntityRef, GlobalId, Module, Type, TypeId};
use spvlab_spirv::mangling;

use self::call::{Call, Lowered, Misfit, misfit};
pub(crate) use self::handle::Handle;
use self::lowering::Lowering;
use self::names::Suffixes;
pub(crate) use self::names::patterns;
use crate::Target;
use crate::intrinsics::{self, Native};
use crate::queries::result_type;

/// What a call of a global means.
#[derive(Default)]
pub(crate) enum Callee {
    /// A function of this unit or of another.
    #[default]
    Function,
    Builtin(Box<Builtin>),
    /// An intrinsic that is one instruction, on this many of its arguments.
    Native(Native, usize),
    Intrinsic,
}

pub(crate) struct Builtins(Vec<Callee>);

pub(crate) struct Builtin {
    name: String,
    lowering: Lowering,
    suffixes: Suffixes,
    /// One for each parameter, without the `sret` one.
    params: Vec<Parameter>,
    /// The type that an `sret` parameter receives.
    returns_through: Option<TypeId>,
    pub result_handle: Option<TypeId>,
}

/// What a builtin's name says of a parameter, beyond its IR type.
#[derive(Clone, Copy, Default)]
struct Parameter {
    unsigned: bool,
    pointee: Option<TypeId>,
    handle: Option<TypeId>,
    /// The type that a `byval` pointer passes.
    by_value: Option<TypeId>,
}

impl Builtins {
    /// Only declarations can be builtins: a function that the unit defines is its own.
    pub fn find(module: &mut Module, target: &Target) -> Self {
        let mut callees: Vec<Callee> =
            std::iter::repeat_with(Callee::default).take(module.globals.len()).collect();
        let declarations = module.functions().filter(|(_, function)| function.is_declaration());
        for id in declarations.map(|(id, _)| id).collect::<Vec<_>>() {
            let name = module.global_name(id);
            callees[id.index()] = match name.starts_with("llvm.")
                && (target.is_vulkan() || names::of_intrinsic(name).is_none())
            {
                true => intrinsics::native(name, target)
                    .map_or(Callee::Intrinsic, |(it, count)| Callee::Native(it, count)),
                false => Builtin::declared(module, target, id)
                    .map_or(Callee::Function, |it| Callee::Builtin(it.into())),
            };
        }
        Self(callees)
    }

    #[inline]
    pub fn callee(&self, id: GlobalId) -> &Callee {
        &self.0[id.index()]
    }

    /// Whether a builtin takes or gives a handle that its declaration does not type as one.
    pub fn take_untyped_handles(&self, module: &Module) -> bool {
        module.functions().any(|(id, function)| {
            let Callee::Builtin(builtin) = self.callee(id) else { return false };
            let params = function.body.params.values().map(|param| param.ty).zip(builtin.handles());
            (params.chain([(result_type(module, id), builtin.result_handle)]))
                .any(|(ty, handle)| handle.is_some() && !matches!(module.types[ty], Type::Target { .. }))
        })
    }
}

impl Builtin {
    fn declared(module: &mut Module, target: &Target, id: GlobalId) -> Option<Self> {
        let Recognised { name, mangled, lowering, suffixes } = recognise(module.global_name(id), target)?;
        let function = module.function(id)?;
        let returns_through = passed_type(module, &function.attributes, 0, "sret");
        let positions = usize::from(returns_through.is_some())..function.body.params.len();
        let by_value: Vec<_> =
            positions.map(|at| passed_type(module, &function.attributes, at, "byval")).collect();
        let count = by_value.len();
        let access = u32::from(name.contains("write") || name.contains("Write"));
        let params = (0..count).map(|position| {
            let mangled = mangled.get(position);
            let handle = mangled.and_then(|it| Handle::mangled(it, access));
            let handle = handle.or_else(|| lowering.parameter_handle(position, count, access));
            Parameter {
                unsigned: mangled.is_some_and(mangling::Type::is_unsigned),
                pointee: mangled.filter(|_| handle.is_none()).and_then(|it| pointee(module, it)),
                handle: handle.map(|handle| handle.intern(module)),
                by_value: by_value[position],
            }
        });
        let params = params.collect();
        let result_handle = lowering.result_handle().map(|handle| handle.intern(module));
        Some(Self { name, lowering, suffixes, params, returns_through, result_handle })
    }

    fn per_argument<T>(&self, get: impl Fn(&Parameter) -> Option<T>) -> impl Iterator<Item = Option<T>> {
        self.returns_through.map(|_| None).into_iter().chain(self.params.iter().map(get))
    }

    /// What each argument points to, if the name says so.
    pub fn pointees(&self) -> impl Iterator<Item = Option<TypeId>> {
        self.per_argument(|param| param.pointee)
    }

    /// The handle type of each argument that is one.
    pub fn handles(&self) -> impl Iterator<Item = Option<TypeId>> {
        self.per_argument(|param| param.handle)
    }
}

/// What the symbol of a builtin says.
struct Recognised {
    name: String,
    mangled: Vec<mangling::Type>,
    lowering: Lowering,
    suffixes: Suffixes,
}

fn recognise(symbol: &str, target: &Target) -> Option<Recognised> {
    let (name, mangled) = names::base_name(symbol)?;
    let is_core_instruction = name.starts_with("__spirv_") && !name.starts_with("__spirv_ocl_");
    if (target.is_vulkan() && !is_core_instruction)
        || (!name.starts_with("__") && mangled.iter().any(is_users_type))
    {
        return None;
    }
    let (lowering, suffixes) = names::resolve(&name)?;
    Some(Recognised { name, mangled, lowering, suffixes })
}

/// Whether a symbol has the name of a builtin.
pub(crate) fn is_known(symbol: &str) -> bool {
    names::base_name(symbol).is_some_and(|(name, _)| names::resolve(&name).is_some())
}

/// The type in a parameter's `sret` or `byval` attribute.
fn passed_type(module: &Module, attributes: &AttributeList, position: usize, key: &str) -> Option<TypeId> {
    match module.attribute(attributes.param(position), key)? {
        AttributeValue::Type(ty) => Some(ty),
        _ => None,
    }
}

/// A C++ overload of a builtin's name, such as `max(const Point&, const Point&)`, is no builtin.
fn is_users_type(param: &mangling::Type) -> bool {
    const OPENCL: [&str; 8] =
        ["ocl_", "memory_", "__spirv_", "ndrange_t", "intel_", "clk_", "cl_", "kernel_"];
    matches!(param, mangling::Type::Reference(_))
        || matches!(param.innermost(), mangling::Type::Named(name) if !OPENCL.iter().any(|it| name.starts_with(it)))
}

fn pointee(module: &mut Module, param: &mangling::Type) -> Option<TypeId> {
    let mangling::Type::Pointer(pointee) = param.unqualified() else { return None };
    let (element, lanes) = match pointee.unqualified() {
        mangling::Type::Vector(lanes @ (2 | 3 | 4 | 8 | 16), element) => {
            (element.unqualified(), Some(*lanes))
        }
        other => (other, None),
    };
    let mangling::Type::Builtin(name) = element else {
        return Handle::mangled(element, 0).map(|handle| handle.intern(module));
    };
    let scalar = match name.trim_start_matches("unsigned ").trim_start_matches("signed ") {
        "char" => TypeId::I8,
        "short" => TypeId::I16,
        "int" => TypeId::I32,
        "long" | "long long" => TypeId::I64,
        "half" | "_Float16" => TypeId::HALF,
        "float" => TypeId::FLOAT,
        "double" => TypeId::DOUBLE,
        _ => return None,
    };
    Some(lanes.map_or(scalar, |lanes| module.types.vector(scalar, lanes)))
}
