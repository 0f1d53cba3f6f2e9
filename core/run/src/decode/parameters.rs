//! Says what each parameter of a kernel or resource of a shader takes.

use std::rc::Rc;

use spvlab_spirv::grammar::OperandKind;
use spvlab_spirv::spv::{AccessQualifier, Decoration, FunctionParameterAttribute, Op, StorageClass};
use spvlab_spirv::{Id, Inst};

use super::image::Geometry;
use super::types::Shape;
use super::variables::storage_class;
use super::{Decoded, Decoder, Type, refuse};
use crate::{Element, Encoding, Parameter, Role, Scalar, ScalarKind, TexelFormat};

/// An element with more scalars than this is described as plain words.
const MAX_FIELDS: u64 = 64;
/// Each descriptor of an array is a parameter, so an array may be this long.
const MAX_DESCRIPTORS: u64 = 256;

/// What takes one argument.
#[derive(Clone)]
pub struct Target {
    /// A kernel's parameter, or all of a shader's variables with one binding.
    pub ids: Vec<Id>,
    /// In an array of descriptors, the index and the length.
    pub slot: Option<(u64, u64)>,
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
    /// The array type of a shader's variable that holds several descriptors.
    fn descriptor_array(&self, holder: Inst) -> Option<Inst<'m>> {
        let data = self.module.def(self.data_type(holder));
        data.filter(|ty| self.is_shader && matches!(ty.op(), Op::TypeArray | Op::TypeRuntimeArray))
    }

    /// The type of what one argument for a variable or a pointer parameter holds.
    pub fn resource_type(&self, holder: Inst) -> Id {
        self.descriptor_array(holder).map_or_else(|| self.data_type(holder), |array| array.id_arg(0))
    }

    /// One target for `ids`, or one for each descriptor if they are an array.
    pub fn targets(&mut self, ids: Vec<Id>) -> Decoded<Vec<Target>> {
        let definition = self.definition(ids[0])?;
        self.enter(definition);
        let length = match self.descriptor_array(definition) {
            None => return Ok(vec![Target { ids, slot: None }]),
            Some(array) if array.op() == Op::TypeArray => self.required_constant(array.id_arg(1))?,
            Some(_) => return refuse("cannot run an array of descriptors without a length"),
        };
        if length > MAX_DESCRIPTORS {
            return refuse(format!("cannot run an array of more than {MAX_DESCRIPTORS} descriptors"));
        }
        Ok((0..length).map(|index| Target { ids: ids.clone(), slot: Some((index, length)) }).collect())
    }

    pub fn parameter(&self, target: &Target, index: usize) -> Decoded<Parameter> {
        let id = target.ids[0];
        let (data, role) = (self.resource_type(self.definition(id)?), self.role(id)?);
        let words = (Element::packed(Scalar::WORD, 1), 0);
        let (element, count) = match role {
            Role::Value if self.pointer_class(id)?.is_none() => element_of(self.type_of(id)?),
            Role::Value => element_of(self.ty(data)?),
            Role::Buffer { .. } | Role::Local => self.ty(data).map_or(words, element_of),
            Role::Image { format, .. } => (format.element(), 0),
            _ => words,
        };
        let name = self.given_name(id).or_else(|| self.given_name(data).filter(|_| self.is_shader));
        let name = match (name, target.slot) {
            (Some(name), Some((slot, _))) => format!("{name}[{slot}]"),
            (name, _) => name.unwrap_or_else(|| format!("arg{index}")),
        };
        Ok(Parameter { name, role, element, count })
    }

    /// The storage class of a value that is a pointer.
    pub fn pointer_class(&self, value: Id) -> Decoded<Option<StorageClass>> {
        let ty = self.type_declaration(value)?;
        Ok(storage_class(ty).filter(|_| matches!(ty.op(), Op::TypePointer | Op::TypeUntypedPointerKHR)))
    }

    /// Whether a buffer is in memory that nothing can write.
    pub fn is_constant_buffer(&self, id: Id) -> Decoded<bool> {
        let is_block = self.decorations.has(self.resource_type(self.definition(id)?), Decoration::Block);
        let class = self.pointer_class(id)?;
        Ok(class == Some(StorageClass::UniformConstant) || class == Some(StorageClass::Uniform) && is_block)
    }

    fn role(&self, id: Id) -> Decoded<Role> {
        let (data, class) = (self.resource_type(self.definition(id)?), self.pointer_class(id)?);
        let holds_handle = self.is_shader && class == Some(StorageClass::UniformConstant);
        let declared = if holds_handle { self.definition(data)? } else { self.type_declaration(id)? };
        let is_read_only = self.decorations.has(id, Decoration::NonWritable)
            || self.decorations.find(data, Some(0), Decoration::NonWritable).is_some()
            || self.decorations.has_with(
                id,
                Decoration::FuncParamAttr,
                FunctionParameterAttribute::NoWrite as u32,
            );
        Ok(match (declared.op(), class) {
            (Op::TypeImage, _) => self.image_role(id, declared, is_read_only)?,
            (Op::TypeSampledImage, _) => self.image_role(id, self.definition(declared.id_arg(0))?, true)?,
            (Op::TypeSampler, _) => Role::Sampler,
            (Op::TypePipe, _) => {
                Role::Pipe { is_writable: declared.arg(0) != AccessQualifier::ReadOnly as u32 }
            }
            (Op::TypeQueue, _) => Role::Queue,
            (_, None | Some(StorageClass::Function | StorageClass::PushConstant)) => Role::Value,
            (_, Some(StorageClass::Workgroup)) => Role::Local,
            _ => Role::Buffer { is_writable: !is_read_only && !self.is_constant_buffer(id)? },
        })
    }

    fn image_role(&self, image: Id, ty: Inst, is_read_only: bool) -> Decoded<Role> {
        let geometry = Geometry::of(ty)?;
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
        Ok(Role::Image {
            dimensions: geometry.dimensions(),
            is_cube: geometry.is_cube,
            format,
            is_writable: !is_read_only,
        })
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
