//! The result of `OpSampledImage` can only be used by image instructions in its own block. Elsewhere
//! it is made again, and one that is stored, chosen or passed travels as its image and its sampler.

use rustc_hash::{FxHashMap, FxHashSet};
use spvlab_llvm::ir::{Body, InstId, Module, Name, Opcode, Type, TypeId, Value};
use spvlab_spirv::spv::Op;

use super::types::StructLayout;
use super::{Emitter, SpirvType, Ty, Typed};
use crate::builtins::{Builtins, Callee};
use crate::passes::callee;
use crate::queries::{as_alloca, without_casts};

#[derive(Default)]
pub(super) struct SampledImages {
    /// The block, image and sampler of each `OpSampledImage` that the IR spells out.
    made: FxHashMap<u32, (u32, Typed, Typed)>,
    /// The types whose values are pairs.
    paired: FxHashSet<TypeId>,
}

impl SampledImages {
    pub fn of(module: &Module, builtins: &Builtins) -> Self {
        let Some(sampled) = module.names.find("spirv.SampledImage") else { return Self::default() };
        let types =
            module.types.iter().filter(|(_, ty)| matches!(ty, Type::Target { name, .. } if *name == sampled));
        let any_instruction = |holds: &dyn Fn(&Body, InstId) -> bool| {
            module
                .functions()
                .any(|(_, function)| function.body.inst_ids().any(|inst| holds(&function.body, inst)))
        };
        let is_paired = |&ty: &TypeId| {
            any_instruction(&|body, inst| passes_on(module, builtins, body, inst, ty))
                && !is_fixed_by_declarations(module, builtins, ty)
                && !any_instruction(&|body, inst| counts_on_size(module, body, inst, ty))
        };
        Self { made: FxHashMap::default(), paired: types.map(|(ty, _)| ty).filter(is_paired).collect() }
    }
}

/// Whether a builtin's result of type `ty` goes to something that is no builtin.
fn passes_on(module: &Module, builtins: &Builtins, body: &Body, user: InstId, ty: TypeId) -> bool {
    let is_builtin =
        |inst| callee(module, body, inst).is_some_and(|id| matches!(builtins.callee(id), Callee::Builtin(_)));
    let is_made =
        |operand: &Value| matches!(*operand, Value::Inst(made) if body[made].ty == ty && is_builtin(made));
    !is_builtin(user) && body.operands(user).iter().any(is_made)
}

/// Whether the host or another unit passes a `ty`, or an aggregate has room for just one handle.
fn is_fixed_by_declarations(module: &Module, builtins: &Builtins, ty: TypeId) -> bool {
    let is_member = module.types.iter().any(|(_, outer)| match outer {
        Type::Struct { fields, .. } => fields.contains(&ty),
        Type::Array { element, .. } => *element == ty,
        _ => false,
    });
    is_member
        || module.functions().any(|(id, function)| {
            let is_import = function.is_declaration() && matches!(builtins.callee(id), Callee::Function);
            (is_import || function.convention.is_kernel())
                && function.body.params.values().any(|param| param.ty == ty)
        })
}

/// Whether an instruction takes a `ty` to be in other memory than its own variable, or treats that as bytes.
fn counts_on_size(module: &Module, body: &Body, inst: InstId, ty: TypeId) -> bool {
    let is_variable =
        |pointer| as_alloca(body, without_casts(body, pointer)).is_some_and(|(held, _)| held == ty);
    match (body[inst].op, body.operands(inst)) {
        (Opcode::Load(_), &[pointer]) => (body[inst].ty == ty) != is_variable(pointer),
        (Opcode::Store(_), &[value, pointer]) => {
            is_variable(value) || (body.type_of(value, &module.constants) == ty) != is_variable(pointer)
        }
        _ if is_variable(Value::Inst(inst)) => false,
        _ if callee(module, body, inst)
            .is_some_and(|id| module.global_name(id).starts_with("llvm.lifetime")) =>
        {
            false
        }
        (_, operands) => operands.iter().copied().any(is_variable),
    }
}

impl Emitter<'_> {
    /// What stands for `sampled`, which `ty` names, if its values are pairs.
    pub(super) fn pair_for(&mut self, ty: TypeId, sampled: &SpirvType) -> Option<SpirvType> {
        let &SpirvType::SampledImage(image) = sampled else { return None };
        self.sampled_images.paired.contains(&ty).then(|| SpirvType::Struct {
            name: Name::None,
            fields: [image, self.sampler_type()].into(),
            layout: StructLayout::Natural,
        })
    }

    pub fn sampled_image(&mut self, image: Typed, sampler: Typed) -> Typed {
        let ty = self.intern(SpirvType::SampledImage(image.ty));
        self.inst(Op::SampledImage, ty, &[image.id, sampler.id])
    }

    /// A sampled image that the IR holds as a value of type `ty`.
    pub fn sampled_image_value(&mut self, image: Typed, sampler: Typed, ty: Ty) -> Typed {
        if self.is_pair(ty) {
            return self
                .because("SPIR-V cannot store or pass on a sampled image, so its parts travel.", |this| {
                    this.inst(Op::CompositeConstruct, ty, &[image.id, sampler.id])
                });
        }
        let sampled = self.sampled_image(image, sampler);
        self.sampled_images.made.insert(sampled.id, (self.block_label(), image, sampler));
        sampled
    }

    fn is_pair(&self, ty: Ty) -> bool {
        self.source_type(ty).is_some_and(|source| self.sampled_images.paired.contains(&source))
    }

    /// The value itself, unless it is a pair or a sampled image from another block.
    pub fn usable_here(&mut self, value: Typed) -> Typed {
        let made = self
            .sampled_images
            .made
            .get(&value.id)
            .copied()
            .filter(|&(block, ..)| block != self.block_label());
        if made.is_none() && !self.is_pair(value.ty) {
            return value;
        }
        self.because("A sampled image must be made in the block that uses it.", |this| match made {
            Some((_, image, sampler)) => this.sampled_image(image, sampler),
            None => {
                let [image, sampler] = [0, 1].map(|member| this.extract(value, member));
                this.sampled_image(image, sampler)
            }
        })
    }
}
