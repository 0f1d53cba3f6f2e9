//! Global variables: private and workgroup memory, push constants, inputs and outputs.

use spvlab_llvm::ir::{
    ConstKind, FloatKind, GlobalId, MetadataId, Module, TypeId, Value, Variable, Visibility,
};
use spvlab_spirv::grammar::OperandKind;
use spvlab_spirv::spv::{BuiltIn, Decoration, Op, StorageClass};

use crate::emit::{Emitter, SpirvType, Ty, Typed};
use crate::passes::shader::resources::space;
use crate::passes::shader::shape::Packing;

impl Emitter<'_> {
    pub(in crate::emit) fn shader_storage_class(&mut self, space: u32) -> StorageClass {
        match space {
            0 => StorageClass::Function,
            space::WORKGROUP => StorageClass::Workgroup,
            space::INPUT => StorageClass::Input,
            space::OUTPUT => StorageClass::Output,
            space::PRIVATE => StorageClass::Private,
            space::STORAGE_BUFFER => StorageClass::StorageBuffer,
            space::UNIFORM => StorageClass::Uniform,
            space::PUSH_CONSTANT => StorageClass::PushConstant,
            _ => {
                let error = self.error(format!("address space {space} has no storage class in Vulkan"));
                self.report(error.with_note(
                    "0 is function, 3 workgroup, 7 input, 8 output, 10 private, 11 storage buffer, 12 uniform and 13 push constant",
                ));
                StorageClass::Private
            }
        }
    }

    /// Called at a variable's first use.
    pub(in crate::emit) fn shader_variable(&mut self, id: GlobalId, variable: &Variable) -> Typed {
        let global = &self.module.globals[id];
        let class =
            if global.space == 0 { StorageClass::Private } else { self.shader_storage_class(global.space) };
        let stored = self.stored_in(class, global.value_type);
        // An entry point may have each built-in input once, and an intrinsic may read this one too.
        let input =
            self.stated_builtin(id).filter(|_| class == StorageClass::Input).map(|builtin| (builtin, stored));
        if let Some(&known) = input.and_then(|input| self.builtin_variables.get(&input)) {
            return known;
        }
        let initial = self.initial_value(class, variable);
        let defined = self.module_variable(class, stored, initial);
        self.builtin_variables.extend(input.map(|input| (input, defined)));
        self.name(defined.id, global.name);
        let decorations = self.stated_decorations(defined, id);
        match class {
            StorageClass::Input | StorageClass::Output => self.complete_interface(defined, &decorations),
            StorageClass::Private if variable.initializer.is_none() => self.linkage(defined.id, id, true),
            StorageClass::Private
                if self.is_library() && self.module.details[id].visibility != Some(Visibility::Hidden) =>
            {
                self.linkage(defined.id, id, false);
            }
            _ => {}
        }
        defined
    }

    fn stored_in(&mut self, class: StorageClass, ty: TypeId) -> Ty {
        match class {
            StorageClass::PushConstant => self.block_type(ty, Packing::Variable),
            StorageClass::StorageBuffer | StorageClass::Uniform => {
                let error = self.error("this variable belongs to no buffer");
                self.report(error.with_note(
                    "a buffer is reached through a handle, or its members are listed in `!hlsl.cbs`",
                ));
                self.lower(ty)
            }
            _ => self.lower(ty),
        }
    }

    /// Clang gives `groupshared` variables a zero that HLSL does not promise.
    fn initial_value(&mut self, class: StorageClass, variable: &Variable) -> Option<Typed> {
        let initializer = variable.initializer?;
        match (class, &self.module.constants[initializer].kind) {
            (_, ConstKind::Undef | ConstKind::Poison) => None,
            (StorageClass::Private | StorageClass::Output, _) => {
                Some(self.operand(Value::Const(initializer)))
            }
            (_, ConstKind::Null | ConstKind::Int(0) | ConstKind::Float(0)) => None,
            _ => {
                self.refuse(format!("a variable in {class:?} storage cannot have an initial value"));
                None
            }
        }
    }

    /// Writes the decorations in `!spirv.Decorations`, and gives the words of each.
    fn stated_decorations(&mut self, variable: Typed, id: GlobalId) -> Vec<Vec<u32>> {
        let module = self.module;
        let write = |items| {
            let (takes_ids, words) = self.enumerant_from_metadata(OperandKind::Decoration, items)?;
            let op = if takes_ids { Op::DecorateId } else { Op::Decorate };
            self.out.annotations.push_parts(op, &[variable.id], &words, self.origin);
            Some(words)
        };
        decoration_nodes(module, id).filter_map(write).collect()
    }

    fn stated_builtin(&self, id: GlobalId) -> Option<u32> {
        decoration_nodes(self.module, id).find_map(|items| match *items {
            [decoration, builtin] if self.metadata_int(decoration)? == Decoration::BuiltIn as u64 => {
                Some(self.metadata_int(builtin)? as u32)
            }
            _ => None,
        })
    }

    fn complete_interface(&mut self, variable: Typed, decorations: &[Vec<u32>]) {
        let has = |decoration: Decoration| decorations.iter().any(|words| words[0] == decoration as u32);
        if !has(Decoration::Location) && !has(Decoration::BuiltIn) {
            self.refuse("an input or output needs a `Location` or a `BuiltIn` in its `!spirv.Decorations`");
        }
        self.shader.writes_depth |= decorations
            .iter()
            .any(|words| words[..] == [Decoration::BuiltIn as u32, BuiltIn::FragDepth as u32]);
        if self.class_of(variable) == StorageClass::Input {
            if has(Decoration::Flat) {
                self.shader.flat_inputs.insert(variable.id);
            }
            self.flatten_input(variable);
        }
    }

    pub(super) fn flatten_input(&mut self, input: Typed) {
        if !self.can_interpolate(self.pointee_of(input))
            && self.is_in_fragment_shader()
            && self.shader.flat_inputs.insert(input.id)
        {
            self.because("Integers and doubles cannot be interpolated.", |this| {
                this.decorate(input.id, Decoration::Flat, &[])
            });
        }
    }

    fn can_interpolate(&self, ty: Ty) -> bool {
        match self.kind(ty) {
            SpirvType::Int { .. } | SpirvType::Float(FloatKind::Double) => false,
            &SpirvType::Vector(element, _) | &SpirvType::Array { element, .. } => {
                self.can_interpolate(element)
            }
            SpirvType::Struct { fields, .. } => fields.iter().all(|&field| self.can_interpolate(field)),
            _ => true,
        }
    }
}

/// The items of each node in a variable's `!spirv.Decorations`.
fn decoration_nodes(module: &Module, id: GlobalId) -> impl Iterator<Item = &[Option<MetadataId>]> {
    let list = module.attached(module.globals[id].attachments, "spirv.Decorations");
    list.map_or(&[][..], |list| module.metadata_items(list))
        .iter()
        .flatten()
        .map(|&node| module.metadata_items(node))
}
