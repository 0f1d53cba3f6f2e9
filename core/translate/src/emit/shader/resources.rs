//! Descriptors and buffers. A handle's value is a pointer to its descriptor.

use rustc_hash::FxHashMap;
use spvlab_llvm::ir::{ConstKind, GlobalKind, InstId, Name, Type, TypeId, Value};
use spvlab_spirv::spv::{Capability, Decoration, Dim, Op, StorageClass};

use crate::emit::types::StructLayout;
use crate::emit::{Emitter, Scope, SpirvType, Ty, Typed};
use crate::passes::shader::calls::{callee_name, is_overload_of};
use crate::passes::shader::resources::{Binding, INDEX_OPERAND, NON_UNIFORM_INDEX, Resource};
use crate::passes::shader::shape::{Kind, Packing, Shape, UNBOUNDED};

/// How many instructions may lie between `nonuniformindex` and the index that it is about.
const NON_UNIFORM_DEPTH: u32 = 4;

impl Emitter<'_> {
    pub(super) fn handle(&mut self, handle: Value) -> Typed {
        let found = Binding::of(self.module, self.frame.body, handle);
        let Some(((binding, call), resource)) =
            found.and_then(|found| Some((found, Resource::of(self.module, found.0.handle_type)?)))
        else {
            self.refuse("only buffers, images and samplers have bindings");
            return self.undefined(Ty::U32);
        };
        let variable = match self.shader.bindings.get(&binding) {
            Some(&known) => known,
            None => self.binding_variable(binding, resource, call),
        };
        if !binding.is_array() {
            return variable;
        }
        let index = self.frame.body.operands(call)[INDEX_OPERAND];
        let index_id = self.value(index).id;
        let descriptor = self.content_chain(variable, &[(index_id, None)]);
        let (dynamic, non_uniform) = indexing_capabilities(resource);
        if self.is_non_uniform(index, NON_UNIFORM_DEPTH) {
            let origin = self.added("Invocations may choose different descriptors of this kind.");
            self.out.require_capability(non_uniform, origin);
            self.mark_non_uniform(descriptor);
        } else if self.module.as_int(index).is_none() {
            let origin = self.added("A variable index chooses a descriptor of this kind.");
            self.out.require_capability(dynamic, origin);
        }
        descriptor
    }

    fn binding_variable(&mut self, binding: Binding, resource: Resource, call: InstId) -> Typed {
        let (class, mut stored) = match resource {
            Resource::Buffer { content, uniform: true, .. } => {
                (StorageClass::Uniform, self.block_type(content, Packing::ConstantBuffer))
            }
            Resource::Buffer { content, .. } => {
                (StorageClass::StorageBuffer, self.block_type(content, Packing::Buffer))
            }
            _ => (StorageClass::UniformConstant, self.lower(binding.handle_type)),
        };
        if binding.is_array() {
            stored = self.intern(SpirvType::Array {
                element: stored,
                len: binding.count.map(u64::from),
                stride: None,
            });
        }
        if binding.count.is_none() {
            let origin = self.added("This array of descriptors has no bound.");
            self.out.require_capability(Capability::RuntimeDescriptorArray, origin);
        }
        let variable = self.module_variable(class, stored, None);
        self.decorate(variable.id, Decoration::DescriptorSet, &[binding.set]);
        self.decorate(variable.id, Decoration::Binding, &[binding.number]);
        if matches!(resource, Resource::Buffer { uniform: false, writable: false, .. }) {
            self.decorate(variable.id, Decoration::NonWritable, &[]);
        }
        let is_counter = matches!(resource, Resource::Buffer { content: TypeId::I32, .. });
        self.name_resource(variable, call, if is_counter { ".counter" } else { "" });
        self.shader.bindings.insert(binding, variable);
        variable
    }

    fn name_resource(&mut self, variable: Typed, call: InstId, suffix: &str) {
        let module = self.module;
        let name =
            self.frame.body.operands(call).get(INDEX_OPERAND + 1).and_then(|&name| module.as_global(name));
        if let Some(GlobalKind::Variable(name)) = name.map(|name| &module.globals[name].kind)
            && let Some(ConstKind::Bytes(name)) = name.initializer.map(|text| &module.constants[text].kind)
        {
            let name = name.split(|&byte| byte == 0).next().unwrap_or_default();
            self.name_text(variable.id, &[&String::from_utf8_lossy(name), suffix].concat());
        }
    }

    fn is_non_uniform(&self, index: Value, depth: u32) -> bool {
        let (Value::Inst(inst), 1.., body) = (index, depth, self.frame.body) else { return false };
        is_overload_of(callee_name(self.module, body, inst), NON_UNIFORM_INDEX)
            || body.operands(inst).iter().take(4).any(|&operand| self.is_non_uniform(operand, depth - 1))
    }

    fn mark_non_uniform(&mut self, value: Typed) {
        self.shader.non_uniform.insert(value.id);
        self.decorate(value.id, Decoration::NonUniform, &[]);
    }

    /// What comes from a descriptor that is not uniform must say so too.
    pub(super) fn follow_uniformity(&mut self, source: Typed, derived: Typed) -> Typed {
        if self.shader.non_uniform.contains(&source.id) {
            self.mark_non_uniform(derived);
        }
        derived
    }

    /// The struct with `Block` and an explicit layout that holds `content`, or is it.
    pub(super) fn block_type(&mut self, content: TypeId, packing: Packing) -> Ty {
        let shape = self.shader.shapes.of(self.module, &self.target.layout, content, packing);
        let known = &mut FxHashMap::default();
        if matches!(shape.kind, Kind::Struct(_)) {
            return self.explicit_type(&shape, true, known);
        }
        let layout = StructLayout::Explicit { offsets: [0].into(), block: true };
        let fields = [self.explicit_type(&shape, false, known)].into();
        // The name keeps it apart from a block with the same member that the IR has itself.
        let wrapper = self.intern(SpirvType::Struct { name: Name::Number(u32::MAX), fields, layout });
        self.shader.wrappers.insert(wrapper);
        wrapper
    }

    fn explicit_type(&mut self, shape: &Shape, block: bool, known: &mut FxHashMap<TypeId, Ty>) -> Ty {
        if let Some(&ty) = known.get(&shape.source) {
            return ty;
        }
        let ty = match shape.kind {
            Kind::Scalar(scalar) => self.lower(scalar),
            Kind::Sequence { is_vector: true, .. } => self.lower(shape.source),
            Kind::Sequence { ref element, len, stride, .. } => {
                let element = self.explicit_type(element, false, known);
                self.intern(SpirvType::Array {
                    element,
                    len: (len != UNBOUNDED).then_some(len),
                    stride: Some(stride as u32),
                })
            }
            Kind::Struct(ref members) => {
                let name = if let Type::Struct { name, .. } = self.module.types[shape.source] {
                    name
                } else {
                    Name::None
                };
                let fields =
                    members.iter().map(|field| self.explicit_type(&field.shape, false, known)).collect();
                let offsets = members.iter().map(|field| field.offset as u32).collect();
                self.intern(SpirvType::Struct {
                    name,
                    fields,
                    layout: StructLayout::Explicit { offsets, block },
                })
            }
        };
        known.insert(shape.source, ty);
        ty
    }

    pub(super) fn resource_pointer(&mut self, handle: Value, index: Value) -> Typed {
        let descriptor = self.value(handle);
        let Some(Resource::Buffer { content, .. }) = Resource::of(self.module, self.type_of(handle)) else {
            return self.texel_pointer(descriptor, index);
        };
        let shape = self.shader.shapes.of(self.module, &self.target.layout, content, Packing::Buffer);
        let step = match self.module.as_int(index).and_then(|position| shape.field_at(position)) {
            Some(field) => Some((self.word(field as u32), Some(field as u64))),
            None => {
                matches!(self.module.types[content], Type::Array { .. }).then(|| (self.value(index).id, None))
            }
        };
        self.content_chain(descriptor, step.as_slice())
    }

    pub(super) fn resource_length(&mut self, handle: Value) -> Typed {
        let descriptor = self.value(handle);
        let block = self.pointee_of(descriptor);
        let SpirvType::Struct { fields, .. } = self.kind(block) else { return self.image_width(descriptor) };
        let last = fields.len().saturating_sub(1) as u32;
        match fields.last().map(|&field| self.kind(field)) {
            Some(&SpirvType::Array { len: Some(len), .. }) => self.int(Ty::U32, len),
            _ => self.inst(Op::ArrayLength, Ty::U32, &[descriptor.id, last]),
        }
    }

    /// An increment gives the old count, and a decrement the new one: either is the element meant.
    pub(super) fn update_counter(&mut self, handle: Value, change: Value) -> Typed {
        let descriptor = self.value(handle);
        let counter = self.content_chain(descriptor, &[]);
        let Some(change) = self.module.as_signed(change) else {
            self.refuse("a counter changes by a constant");
            return self.undefined(Ty::U32);
        };
        let [scope, relaxed, addend] = [Scope::Device as u32, 0, change as u32].map(|word| self.word(word));
        let old = self.inst(Op::AtomicIAdd, Ty::U32, &[counter.id, scope, relaxed, addend]);
        if change < 0 { self.inst(Op::IAdd, Ty::U32, &[old.id, addend]) } else { old }
    }
}

/// For an index that is the same in all invocations, and for one that is not.
fn indexing_capabilities(resource: Resource) -> (Capability, Capability) {
    use Capability::*;
    const BUFFER: u32 = Dim::DimBuffer as u32;
    match resource {
        Resource::Buffer { uniform: true, .. } => {
            (UniformBufferArrayDynamicIndexing, UniformBufferArrayNonUniformIndexing)
        }
        Resource::Buffer { .. } => (StorageBufferArrayDynamicIndexing, StorageBufferArrayNonUniformIndexing),
        Resource::Image { operands: [BUFFER, .., 2, _], .. } => {
            (StorageTexelBufferArrayDynamicIndexing, StorageTexelBufferArrayNonUniformIndexing)
        }
        Resource::Image { operands: [BUFFER, ..], .. } => {
            (UniformTexelBufferArrayDynamicIndexing, UniformTexelBufferArrayNonUniformIndexing)
        }
        Resource::Image { operands: [.., 2, _], .. } => {
            (StorageImageArrayDynamicIndexing, StorageImageArrayNonUniformIndexing)
        }
        Resource::Image { .. } | Resource::Sampler => {
            (SampledImageArrayDynamicIndexing, SampledImageArrayNonUniformIndexing)
        }
    }
}
