//! Types with their layout: the one that decorations give, or else OpenCL C's.

use std::rc::Rc;

use spvlab_spirv::spv::{Decoration, FPEncoding, Op};
use spvlab_spirv::{Id, Inst};

use super::{Decoded, Decoder, Refusal, refuse};
use crate::{Scalar, ScalarKind};

/// The specification's limit on nested structs, which we apply to all composites.
const MAX_NESTING: u32 = 255;
/// Far above any budget, and low enough that a sum of sizes cannot overflow.
const MAX_SIZE: u64 = 1 << 44;

pub struct Type {
    pub shape: Shape,
    pub size: u64,
    pub alignment: u64,
    /// The registers that a value takes.
    pub scalars: u64,
    depth: u32,
}

pub enum Shape {
    Scalar(Scalar),
    /// A vector, matrix or array. A runtime array has a count of zero.
    Sequence {
        element: Rc<Type>,
        count: u64,
        stride: u64,
        is_vector: bool,
    },
    /// Also void and opaque types, which have no members.
    Struct(Vec<Part>),
}

/// A member or element.
#[derive(Clone)]
pub struct Part {
    pub ty: Rc<Type>,
    pub offset: u64,
    /// The registers before it.
    pub first_scalar: u64,
}

impl Type {
    fn scalar(kind: ScalarKind, width: u8) -> Self {
        let scalar = Scalar { kind, width };
        let size = scalar.size() as u64;
        Self { shape: Shape::Scalar(scalar), size, alignment: size, scalars: 1, depth: 0 }
    }

    fn sequence(element: Rc<Type>, count: u64, stride: u64, is_vector: bool) -> Self {
        Self {
            size: count.saturating_mul(stride),
            alignment: element.alignment,
            scalars: count.saturating_mul(element.scalars),
            depth: element.depth + 1,
            shape: Shape::Sequence { element, count, stride, is_vector },
        }
    }

    /// Members without an offset follow the one before them.
    fn structure(members: Vec<(Rc<Type>, Option<u64>)>, is_packed: bool) -> Self {
        let (mut size, mut alignment, mut scalars, mut depth) = (0u64, 1, 0, 0);
        let mut is_explicit = false;
        let mut parts = Vec::new();
        for (ty, offset) in members {
            let own_alignment = if is_packed { 1 } else { ty.alignment };
            is_explicit |= offset.is_some();
            let offset = offset.unwrap_or(size.next_multiple_of(own_alignment));
            (size, alignment) = (size.max(offset + ty.size), alignment.max(own_alignment));
            depth = depth.max(ty.depth + 1);
            parts.push(Part { first_scalar: scalars, offset, ty: ty.clone() });
            scalars += ty.scalars;
        }
        let size = if is_explicit { size } else { size.next_multiple_of(alignment) };
        Self { shape: Shape::Struct(parts), size, alignment, scalars, depth }
    }

    /// The same matrix, or array of matrices, in the layout that a struct gives its member.
    fn with_matrix_stride(self: &Rc<Self>, matrix_stride: u64, is_row_major: bool) -> Rc<Self> {
        let &Shape::Sequence { ref element, count, stride, is_vector: false } = &self.shape else {
            return self.clone();
        };
        Rc::new(match &element.shape {
            &Shape::Sequence { element: ref component, count: rows, is_vector: true, .. } if is_row_major => {
                let column = Self::sequence(component.clone(), rows, matrix_stride, true);
                Self { size: column.size, ..Self::sequence(Rc::new(column), count, component.size, false) }
            }
            Shape::Sequence { is_vector: true, .. } => {
                Self::sequence(element.clone(), count, matrix_stride, false)
            }
            _ => {
                Self::sequence(element.with_matrix_stride(matrix_stride, is_row_major), count, stride, false)
            }
        })
    }

    pub fn part(&self, index: u64) -> Decoded<Part> {
        let part = match &self.shape {
            Shape::Scalar(_) => None,
            Shape::Sequence { element, count, stride, .. } => (index < *count).then(|| Part {
                ty: element.clone(),
                offset: index * stride,
                first_scalar: index * element.scalars,
            }),
            Shape::Struct(parts) => usize::try_from(index).ok().and_then(|index| parts.get(index)).cloned(),
        };
        part.map_or_else(|| refuse(format!("the type has no member {index}")), Ok)
    }

    /// The first scalar, which is the only kind in a vector or matrix.
    pub fn component(&self) -> Scalar {
        match &self.shape {
            Shape::Scalar(scalar) => *scalar,
            Shape::Sequence { element, .. } => element.component(),
            Shape::Struct(parts) => parts.first().map_or(Scalar::BYTE, |part| part.ty.component()),
        }
    }

    pub fn is_aggregate(&self) -> bool {
        matches!(self.shape, Shape::Struct(_) | Shape::Sequence { is_vector: false, .. })
    }

    /// Visits each scalar with its offset, in the order of registers.
    pub fn for_each_scalar(&self, offset: u64, visit: &mut dyn FnMut(u64, Scalar)) {
        match &self.shape {
            _ if self.scalars == 0 => {}
            Shape::Scalar(scalar) => visit(offset, *scalar),
            Shape::Sequence { element, count, stride, .. } => {
                (0..*count).for_each(|index| element.for_each_scalar(offset + index * stride, visit));
            }
            Shape::Struct(parts) => {
                parts.iter().for_each(|part| part.ty.for_each_scalar(offset + part.offset, visit))
            }
        }
    }

    pub fn fields(&self) -> Vec<(u64, Scalar)> {
        let mut fields = Vec::new();
        self.for_each_scalar(0, &mut |offset, scalar| fields.push((offset, scalar)));
        fields
    }
}

impl Decoder<'_> {
    pub fn ty(&self, id: Id) -> Decoded<Rc<Type>> {
        self.types.get(&id).cloned().unwrap_or_else(|| refuse(format!("{id} is not a type")))
    }

    pub fn type_of(&self, value: Id) -> Decoded<Rc<Type>> {
        self.ty(self.type_declaration(value)?.result_id().unwrap_or_default())
    }

    /// What a pointer points to, in the layout that it has there.
    pub fn pointee(&self, pointer: Id) -> Decoded<Rc<Type>> {
        match (self.pointees.get(&pointer), self.type_declaration(pointer)?) {
            (Some(ty), _) => Ok(ty.clone()),
            (None, ty) if ty.op() == Op::TypePointer => self.ty(ty.id_arg(1)),
            _ => refuse(format!("{} is not a pointer with a pointee type", self.quoted(pointer))),
        }
    }

    /// A type that we cannot run is refused only where something uses it.
    pub fn declare_type(&mut self, inst: Inst) {
        let id = inst.result_id().unwrap_or_else(|| inst.id_arg(0));
        let ty = self.lay_out(inst, id).and_then(|ty| match () {
            () if ty.depth > MAX_NESTING => refuse(format!("types nest more than {MAX_NESTING} deep")),
            () if ty.size.max(ty.scalars) > MAX_SIZE => Err(Refusal::OutOfMemory),
            () => Ok(Rc::new(ty)),
        });
        self.types.insert(id, ty);
    }

    fn lay_out(&mut self, inst: Inst, id: Id) -> Decoded<Type> {
        let handle = Type::scalar(ScalarKind::Pointer, self.device.memory.pointer_width);
        Ok(match (inst.op(), inst.args()) {
            (Op::TypeVoid | Op::TypeOpaque | Op::TypeFunction, _) => Type::structure(Vec::new(), false),
            (Op::TypeBool, _) => Type::scalar(ScalarKind::Bool, 1),
            (Op::TypeInt, &[width @ 1..=64, 0]) => Type::scalar(ScalarKind::Unsigned, width as u8),
            (Op::TypeInt, &[width @ 1..=64, _]) => Type::scalar(ScalarKind::Signed, width as u8),
            (Op::TypeInt, _) => return refuse(format!("cannot run {}-bit integers", inst.arg(0))),
            (Op::TypeFloat, &[width @ (16 | 32 | 64)]) => Type::scalar(ScalarKind::Float, width as u8),
            (Op::TypeFloat, &[16, encoding]) if encoding == FPEncoding::BFloat16KHR as u32 => {
                self.brain_floats.insert(id);
                Type::scalar(ScalarKind::Unsigned, 16)
            }
            (Op::TypeFloat, _) => {
                return refuse("cannot run floats other than half, bfloat16, single and double");
            }
            (Op::TypeVector, &[component, count]) => {
                if self.brain_floats.contains(&Id(component)) {
                    self.brain_floats.insert(id);
                }
                let component = self.ty(Id(component))?;
                let stride = component.size;
                let vector = Type::sequence(component, count.into(), stride, true);
                let padded = vector.size.clamp(1, MAX_SIZE).next_power_of_two();
                if self.is_shader { vector } else { Type { size: padded, alignment: padded, ..vector } }
            }
            (Op::TypeMatrix | Op::TypeArray | Op::TypeRuntimeArray, args) => {
                let element = self.ty(Id(args[0]))?;
                let count = match inst.op() {
                    Op::TypeMatrix => args[1].into(),
                    Op::TypeArray => self.required_constant(Id(args[1]))?,
                    _ => 0,
                };
                let stride =
                    self.decorations.value(id, None, Decoration::ArrayStride).map_or(element.size, u64::from);
                Type::sequence(element, count, stride, false)
            }
            (Op::TypeStruct, args) => {
                let members =
                    args.iter().zip(0..).map(|(&ty, member)| self.lay_out_member(id, member, Id(ty)));
                Type::structure(
                    members.collect::<Decoded<_>>()?,
                    self.decorations.has(id, Decoration::CPacked),
                )
            }
            (Op::TypeSampledImage, _) => Type::structure(vec![(Rc::new(handle), None); 2], false),
            (Op::TypePointer | Op::TypeForwardPointer | Op::TypeUntypedPointerKHR, _)
            | (Op::TypeImage | Op::TypeSampler | Op::TypeEvent | Op::TypeDeviceEvent, _)
            | (Op::TypeQueue | Op::TypePipe | Op::TypeReserveId, _) => handle,
            _ => return refuse(format!("cannot run values of {}", inst.info().name())),
        })
    }

    fn lay_out_member(&self, parent: Id, member: u32, ty: Id) -> Decoded<(Rc<Type>, Option<u64>)> {
        let decoration = |decoration| self.decorations.find(parent, Some(member), decoration);
        let number = |name| Some(u64::from(*decoration(name)?.parameters.first()?));
        let mut ty = self.ty(ty)?;
        if let Some(stride) = number(Decoration::MatrixStride) {
            ty = ty.with_matrix_stride(stride, decoration(Decoration::RowMajor).is_some());
        }
        if ty.size > MAX_SIZE { Err(Refusal::OutOfMemory) } else { Ok((ty, number(Decoration::Offset))) }
    }
}
