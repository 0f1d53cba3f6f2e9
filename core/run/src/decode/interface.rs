//! Reads an entry point's signature from the module.

use std::collections::BTreeMap;
use std::rc::Rc;

use spvlab_spirv::grammar::OperandKind;
use spvlab_spirv::spv::{
    AccessQualifier, BuiltIn, Decoration, ExecutionMode, ExecutionModel, FunctionParameterAttribute, Op,
    StorageClass,
};
use spvlab_spirv::{Id, Inst, Module};

use super::globals::storage_class;
use super::types::Shape;
use super::{Decoded, Decoder, Type, image, refuse};
use crate::{
    Constant, Element, Encoding, EntryPoint, Limits, Parameter, Report, Role, Scalar, ScalarKind, TexelFormat,
};

/// An element with more scalars than this is described as plain words.
const MAX_FIELDS: u64 = 64;

fn entry_instructions(module: &Module) -> impl Iterator<Item = Inst<'_>> {
    module.globals().filter(|inst| inst.op() == Op::EntryPoint)
}

pub fn entry_names(module: &Module) -> Vec<String> {
    entry_instructions(module).map(|entry| entry.string_arg(2).to_string()).collect()
}

/// An entry point's signature under these specialisation constants, or the reason that it cannot be run.
pub fn entry_point(module: &Module, name: &str, constants: &[(u32, u64)]) -> Result<EntryPoint, Box<Report>> {
    let mut decoder = Decoder::new(module, constants, Limits::default());
    let described = decoder.find_entry(name).and_then(|entry| decoder.describe(entry));
    described.map(|(entry, _)| entry).map_err(|refusal| decoder.report(refusal))
}

/// Strips the arrays and one-member structs around what a buffer holds, and counts what they hold.
fn element_of(whole: Rc<Type>) -> (Element, u64) {
    let (mut ty, mut size, mut count) = (whole.clone(), whole.size, 1u64);
    loop {
        ty = match &ty.shape {
            Shape::Struct(parts) if parts.len() == 1 && parts[0].offset == 0 => parts[0].ty.clone(),
            Shape::Sequence { element, count: length, stride, is_vector: false } if count == 1 => {
                (size, count) = (*stride, *length);
                element.clone()
            }
            _ => break,
        };
    }
    let is_open_ended =
        matches!(&ty.shape, Shape::Struct(parts) if parts.last().is_some_and(|last| last.ty.size == 0));
    let fields = if ty.scalars <= MAX_FIELDS && !is_open_ended { ty.fields() } else { Vec::new() };
    if !fields.is_empty() && fields.iter().all(|&(offset, scalar)| offset + scalar.size() as u64 <= size) {
        return (Element { size, fields }, count);
    }
    let unit = if size % 4 == 0 { Scalar::WORD } else { Scalar::BYTE };
    (Element::packed(unit, 1), whole.size / unit.size() as u64)
}

impl<'m> Decoder<'m> {
    pub fn find_entry(&self, name: &str) -> Decoded<Inst<'m>> {
        let found = entry_instructions(self.module).find(|entry| entry.string_arg(2) == name);
        found.map_or_else(|| refuse(format!("the module has no entry point `{}`", name.escape_debug())), Ok)
    }

    /// The signature, and for each parameter the ids that take its argument.
    pub fn describe(&mut self, entry: Inst<'m>) -> Decoded<(EntryPoint, Vec<Vec<Id>>)> {
        self.enter(entry);
        let (name, function) = (entry.string_arg(2).to_string(), entry.id_arg(1));
        let targets = match ExecutionModel::from_u32(entry.arg(0)) {
            Some(ExecutionModel::Kernel) => {
                self.parameters(function)?.into_iter().map(|id| vec![id]).collect()
            }
            Some(ExecutionModel::GLCompute) => self.bindings(),
            _ => {
                let model = OperandKind::ExecutionModel.enumerant_name(entry.arg(0));
                return refuse(format!("cannot run a {model} shader: only kernels and compute shaders run"));
            }
        };
        let mut parameters = Vec::new();
        for (index, ids) in targets.iter().enumerate() {
            self.enter(self.definition(ids[0])?);
            parameters.push(self.parameter(ids[0], index)?);
        }
        self.enter(entry);
        let entry = EntryPoint {
            name,
            is_shader: self.is_shader,
            parameters,
            local_size: self.local_size(function)?,
            sub_group_size: self.execution_mode(function, ExecutionMode::SubgroupSize).map(|size| size[0]),
            dimensions: self.dimensions_read(),
            constants: self.module.globals().filter_map(|inst| self.specialisation_constant(inst)).collect(),
        };
        Ok((entry, targets))
    }

    /// A shader's resources by set and binding, and then its push constants.
    fn bindings(&self) -> Vec<Vec<Id>> {
        let mut bindings = BTreeMap::<_, Vec<_>>::new();
        for variable in
            self.module.globals().filter(|inst| matches!(inst.op(), Op::Variable | Op::UntypedVariableKHR))
        {
            let id = variable.result_id().unwrap_or_default();
            let set = self.decorations.value(id, None, Decoration::DescriptorSet).unwrap_or(0);
            if storage_class(variable) == Some(StorageClass::PushConstant) {
                bindings.entry((u32::MAX, u32::MAX)).or_default().push(id);
            } else if let Some(binding) = self.decorations.value(id, None, Decoration::Binding) {
                bindings.entry((set, binding)).or_default().push(id);
            }
        }
        bindings.into_values().collect()
    }

    fn execution_mode(&self, function: Id, mode: ExecutionMode) -> Option<&'m [u32]> {
        let mut modes =
            self.module.globals().filter(|inst| matches!(inst.op(), Op::ExecutionMode | Op::ExecutionModeId));
        modes.find_map(|inst| inst.args().strip_prefix(&[function.0, mode as u32]))
    }

    /// A constant decorated as the work-group size wins over the execution modes.
    fn local_size(&mut self, function: Id) -> Decoded<Option<[u32; 3]>> {
        let is_size = |id| self.decorations.has_with(id, Decoration::BuiltIn, BuiltIn::WorkgroupSize as u32);
        let mut composites = self
            .module
            .globals()
            .filter(|inst| matches!(inst.op(), Op::ConstantComposite | Op::SpecConstantComposite));
        let constant = composites.find(|inst| inst.result_id().is_some_and(is_size)).map(Inst::args);
        if let Some(&[x, y, z]) = constant.or(self.execution_mode(function, ExecutionMode::LocalSizeId)) {
            let mut size = |id| self.required_constant(Id(id)).map(|size| size as u32);
            return Ok(Some([size(x)?, size(y)?, size(z)?]));
        }
        Ok(self.execution_mode(function, ExecutionMode::LocalSize).and_then(|size| size.try_into().ok()))
    }

    /// The highest component that is taken from an invocation's or a group's id.
    fn dimensions_read(&mut self) -> usize {
        let module = self.module;
        let component = |inst: Inst| {
            let (mut vector, index) = match (inst.op(), inst.args()) {
                (Op::CompositeExtract, &[vector, index]) => (Id(vector), index.into()),
                (Op::AccessChain | Op::InBoundsAccessChain | Op::VectorExtractDynamic, &[vector, index]) => {
                    (Id(vector), module.constant_int(Id(index))?)
                }
                _ => return None,
            };
            vector =
                module.def(vector).filter(|load| load.op() == Op::Load).map_or(vector, |load| load.id_arg(0));
            let builtin = BuiltIn::from_u32(self.decorations.value(vector, None, Decoration::BuiltIn)?)?;
            matches!(builtin, BuiltIn::GlobalInvocationId | BuiltIn::LocalInvocationId | BuiltIn::WorkgroupId)
                .then_some(index)
        };
        module.insts().filter_map(component).max().unwrap_or(0).min(2) as usize + 1
    }

    fn specialisation_constant(&mut self, inst: Inst) -> Option<Constant> {
        let id = inst.result_id()?;
        let spec_id = self.decorations.value(id, None, Decoration::SpecId)?;
        let name = self.given_name(id).unwrap_or_else(|| format!("constant {spec_id}"));
        Some(Constant { spec_id, name, scalar: self.type_of(id).ok()?.component(), bits: self.known(id)? })
    }

    fn parameter(&self, id: Id, index: usize) -> Decoded<Parameter> {
        let (definition, mut declared) = (self.definition(id)?, self.type_declaration(id)?);
        let is_pointer = matches!(declared.op(), Op::TypePointer | Op::TypeUntypedPointerKHR);
        let class = storage_class(declared).filter(|_| is_pointer);
        let content = if is_pointer { self.variable_type(definition) } else { self.type_of(id) };
        let pointee = if declared.op() == Op::TypePointer { declared.id_arg(1) } else { Id::default() };
        if self.is_shader && class == Some(StorageClass::UniformConstant) {
            declared = self.definition(pointee)?;
        }
        let is_read_only = self.decorations.has(id, Decoration::NonWritable)
            || self.decorations.find(pointee, Some(0), Decoration::NonWritable).is_some()
            || self.decorations.has_with(
                id,
                Decoration::FuncParamAttr,
                FunctionParameterAttribute::NoWrite as u32,
            );
        let is_array = self
            .module
            .def(pointee)
            .is_some_and(|ty| matches!(ty.op(), Op::TypeArray | Op::TypeRuntimeArray));
        let role = match (declared.op(), class) {
            _ if self.is_shader && is_array => return refuse("cannot run an array of descriptors"),
            (Op::TypeImage, _) => self.image_role(id, declared, is_read_only)?,
            (Op::TypeSampledImage, _) => self.image_role(id, self.definition(declared.id_arg(0))?, true)?,
            (Op::TypeSampler, _) => Role::Sampler,
            (Op::TypePipe, _) => {
                Role::Pipe { is_writable: declared.arg(0) != AccessQualifier::ReadOnly as u32 }
            }
            (Op::TypeQueue, _) => Role::Queue,
            (_, None | Some(StorageClass::Function | StorageClass::PushConstant)) => Role::Value,
            (_, Some(StorageClass::Workgroup)) => Role::Local,
            (_, Some(StorageClass::UniformConstant)) => Role::Buffer { is_writable: false },
            (_, Some(StorageClass::Uniform)) if self.decorations.has(pointee, Decoration::Block) => {
                Role::Buffer { is_writable: false }
            }
            _ => Role::Buffer { is_writable: !is_read_only },
        };
        let (element, count) = match role {
            Role::Value => element_of(content?),
            Role::Buffer { .. } | Role::Local => {
                content.map_or((Element::packed(Scalar::WORD, 1), 0), element_of)
            }
            Role::Image { format, .. } => (format.element(), 0),
            _ => (Element::packed(Scalar::WORD, 1), 0),
        };
        let name = self.given_name(id).or_else(|| self.given_name(pointee).filter(|_| self.is_shader));
        Ok(Parameter { name: name.unwrap_or_else(|| format!("arg{index}")), role, element, count })
    }

    fn image_role(&self, image: Id, ty: Inst, is_read_only: bool) -> Decoded<Role> {
        let dimensions = image::dimensions(ty)?.1;
        let is_read_only =
            is_read_only || ty.arg(5) == 1 || ty.args().get(7) == Some(&(AccessQualifier::ReadOnly as u32));
        let suiting = || {
            let encoding = match self.texel_kind(image, ty) {
                ScalarKind::Float => Encoding::Float,
                ScalarKind::Signed => Encoding::Signed,
                _ => Encoding::Unsigned,
            };
            TexelFormat { channels: if ty.arg(2) == 1 { 1 } else { 4 }, encoding, width: 32 }
        };
        let format =
            TexelFormat::named(OperandKind::ImageFormat.enumerant_name(ty.arg(6))).unwrap_or_else(suiting);
        Ok(Role::Image { dimensions, format, is_writable: !is_read_only })
    }

    /// A kernel's image type does not say what its texels are, so an access decides: one to this very image if
    /// there is any, and else one to an image of its type.
    fn texel_kind(&self, image: Id, ty: Inst) -> ScalarKind {
        let accesses = self.module.insts().filter_map(|inst| {
            let texel = match inst.op() {
                Op::ImageRead | Op::ImageSampleExplicitLod => inst.result_id()?,
                Op::ImageWrite => inst.id_arg(2),
                _ => return None,
            };
            let pair = self.module.def(inst.id_arg(0)).filter(|pair| pair.op() == Op::SampledImage);
            Some((pair.unwrap_or(inst).id_arg(0), texel))
        });
        let of_its_type = accesses.filter(|&(accessed, _)| self.module.type_of(accessed) == ty.result_id());
        let accessed = || self.type_of(of_its_type.min_by_key(|&(accessed, _)| accessed != image)?.1).ok();
        let declared = self.ty(ty.id_arg(0)).ok().filter(|sampled| sampled.scalars > 0);
        declared.or_else(accessed).map_or(ScalarKind::Float, |texel| texel.component().kind)
    }
}
