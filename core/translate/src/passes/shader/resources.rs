//! Resource handles: their types, and the intrinsics that make and use them.

use spvlab_llvm::ir::{Body, EntityRef, InstId, Module, Type, TypeId, Value};

use super::calls::{callee_name, is_overload_of};

pub const HANDLE_FROM_BINDING: &str = "llvm.spv.resource.handlefrombinding";
pub const GET_POINTER: &str = "llvm.spv.resource.getpointer";
pub const NON_UNIFORM_INDEX: &str = "llvm.spv.resource.nonuniformindex";

/// LLVM's address spaces for Vulkan.
pub mod space {
    pub const WORKGROUP: u32 = 3;
    pub const INPUT: u32 = 7;
    pub const OUTPUT: u32 = 8;
    pub const PRIVATE: u32 = 10;
    pub const STORAGE_BUFFER: u32 = 11;
    pub const UNIFORM: u32 = 12;
    pub const PUSH_CONSTANT: u32 = 13;
}

/// The number of the `Uniform` storage class in a buffer's type.
const UNIFORM_CLASS: u32 = 2;

#[derive(Clone, Copy, Debug)]
pub enum Resource {
    Buffer {
        content: TypeId,
        uniform: bool,
        writable: bool,
    },
    /// `operands` are those of `OpTypeImage` after the sampled type.
    Image {
        component: TypeId,
        signed: bool,
        operands: [u32; 6],
    },
    Sampler,
}

impl Resource {
    pub fn of(module: &Module, handle: TypeId) -> Option<Self> {
        let Type::Target { name, types, ints } = &module.types[handle] else { return None };
        match (&module.names[*name], &types[..], &ints[..]) {
            ("spirv.VulkanBuffer", &[content], &[class, writable]) => {
                Some(Self::Buffer { content, uniform: class == UNIFORM_CLASS, writable: writable != 0 })
            }
            (name @ ("spirv.Image" | "spirv.SignedImage"), &[component], ints) => {
                Some(Self::Image { component, signed: name != "spirv.Image", operands: *ints.first_chunk()? })
            }
            ("spirv.Sampler", ..) => Some(Self::Sampler),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResourceCall {
    /// `set, binding, array size, index, name`
    Handle,
    /// `order, set, array size, index, name`
    ImplicitHandle,
    /// `buffer, binding, set`
    Counter,
    /// `buffer, order, set`
    ImplicitCounter,
    /// `handle, index`
    Pointer,
    /// `handle`
    Length,
    /// `handle, ...`
    OtherUse,
}

impl ResourceCall {
    /// `None` also for a call with too few arguments.
    pub fn of(module: &Module, body: &Body, inst: InstId) -> Option<Self> {
        const CALLS: [(&str, ResourceCall, usize); 9] = [
            ("getpointer", ResourceCall::Pointer, 2),
            ("handlefrombinding", ResourceCall::Handle, 4),
            ("handlefromimplicitbinding", ResourceCall::ImplicitHandle, 4),
            ("counterhandlefrombinding", ResourceCall::Counter, 3),
            ("counterhandlefromimplicitbinding", ResourceCall::ImplicitCounter, 3),
            ("getdimensions.x", ResourceCall::Length, 1),
            ("updatecounter", ResourceCall::OtherUse, 2),
            ("load.typedbuffer", ResourceCall::OtherUse, 2),
            ("store.typedbuffer", ResourceCall::OtherUse, 3),
        ];
        let name = callee_name(module, body, inst).strip_prefix("llvm.spv.resource.")?;
        let &(_, call, arguments) = CALLS.iter().find(|(known, ..)| is_overload_of(name, known))?;
        (module.arguments(body, inst).len() >= arguments).then_some(call)
    }

    pub fn makes_handle(self) -> bool {
        matches!(self, Self::Handle | Self::ImplicitHandle | Self::Counter | Self::ImplicitCounter)
    }
}

/// A descriptor, or an array of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Binding {
    pub set: u32,
    pub number: u32,
    /// 1 for a single descriptor; `None` for an array without a bound.
    pub count: Option<u32>,
    pub handle_type: TypeId,
}

/// The position of the descriptor's index among the operands of a call that makes a handle.
pub const INDEX_OPERAND: usize = 4;

impl Binding {
    /// The binding and the call, if `handle` comes straight from a binding that constants name.
    pub fn of(module: &Module, body: &Body, handle: Value) -> Option<(Self, InstId)> {
        let Value::Inst(call) = handle else { return None };
        ResourceCall::of(module, body, call).filter(|&kind| kind == ResourceCall::Handle)?;
        let constant = |position: usize| Some(module.as_int(body.operands(call)[position])? as u32);
        let count = descriptor_count(constant(3)?);
        Some((Self { set: constant(1)?, number: constant(2)?, count, handle_type: body[call].ty }, call))
    }

    pub fn is_array(self) -> bool {
        self.count != Some(1)
    }
}

pub fn descriptor_count(array_size: u32) -> Option<u32> {
    (array_size != 0 && array_size != u32::MAX).then_some(array_size)
}

/// The handle and the index, if `pointer` is a call of `getpointer`.
pub fn as_element_pointer(module: &Module, body: &Body, pointer: Value) -> Option<(Value, Value)> {
    let Value::Inst(call) = pointer else { return None };
    ResourceCall::of(module, body, call).filter(|&kind| kind == ResourceCall::Pointer)?;
    Some((body.operands(call)[1], body.operands(call)[2]))
}

/// For each type, whether it is or holds a pointer or a handle: no shader can keep those in memory.
#[derive(Default)]
pub struct OpaqueTypes(Vec<Option<bool>>);

impl OpaqueTypes {
    pub fn new(module: &Module) -> Self {
        let mut table = Self(vec![None; module.types.iter().len()]);
        for (ty, _) in module.types.iter() {
            table.classify(module, ty);
        }
        table
    }

    fn classify(&mut self, module: &Module, ty: TypeId) -> bool {
        if let Some(known) = self.0[ty.index()] {
            return known;
        }
        self.0[ty.index()] = Some(false);
        let opaque = match &module.types[ty] {
            Type::Pointer { .. } => true,
            Type::Target { .. } => Resource::of(module, ty).is_some(),
            &Type::Array { element, .. } | &Type::Vector { element, .. } => self.classify(module, element),
            Type::Struct { fields, .. } => fields.iter().any(|&field| self.classify(module, field)),
            Type::Function { result, params, .. } => {
                params.iter().chain([result]).any(|&part| self.classify(module, part))
            }
            _ => false,
        };
        *self.0[ty.index()].insert(opaque)
    }

    /// Of the types made since [`Self::new`], only pointers and handles themselves count.
    #[inline]
    pub fn contains(&self, module: &Module, ty: TypeId) -> bool {
        let known = self.0.get(ty.index()).copied().flatten();
        known.unwrap_or_else(|| module.types.is_pointer(ty) || Resource::of(module, ty).is_some())
    }
}
