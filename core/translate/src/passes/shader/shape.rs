//! An object's type as SPIR-V can declare it, with the place of each part among its bytes.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use spvlab_llvm::ir::{FloatKind, Module, Type, TypeId, Types};
use spvlab_llvm::layout::DataLayout;

/// The `len` of an array that goes on to the end of its buffer.
pub const UNBOUNDED: u64 = u64::MAX;

#[derive(Debug)]
pub struct Shape {
    pub kind: Kind,
    /// The type that this was made from.
    pub source: TypeId,
    /// Whether `source` can be declared as it is.
    pub is_plain: bool,
    /// Up to the last byte that holds data.
    pub size: u64,
}

#[derive(Debug)]
pub enum Kind {
    /// A number, a pointer or a handle.
    Scalar(TypeId),
    Sequence {
        element: Rc<Shape>,
        len: u64,
        stride: u64,
        is_vector: bool,
    },
    /// Without padding and empty members.
    Struct(Vec<Field>),
}

#[derive(Debug)]
pub struct Field {
    pub offset: u64,
    /// In the source type.
    pub position: usize,
    pub shape: Rc<Shape>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Packing {
    /// By the data layout.
    Variable,
    /// By the data layout, and an array of no elements is unbounded.
    Buffer,
    /// As clang lays out a constant buffer: in a packed struct, a vector of three takes the room of
    /// three. The addresses in its IR still follow the data layout.
    ConstantBuffer,
}

pub fn padding_bytes(module: &Module, ty: TypeId) -> Option<u64> {
    match &module.types[ty] {
        Type::Target { name, ints, .. } if &module.names[*name] == "spirv.Padding" => {
            Some((*ints.first()?).into())
        }
        _ => None,
    }
}

impl Shape {
    fn scalar(ty: TypeId, source: TypeId, size: u64) -> Self {
        Self { kind: Kind::Scalar(ty), source, is_plain: ty == source, size }
    }

    fn sequence(source: TypeId, element: Rc<Shape>, len: u64, stride: u64, is_vector: bool) -> Self {
        let size = (len - 1).saturating_mul(stride).saturating_add(element.size);
        Self {
            source,
            is_plain: element.is_plain,
            size,
            kind: Kind::Sequence { element, len, stride, is_vector },
        }
    }

    /// Whether this is a scalar or a vector, which is the same type under every layout.
    pub fn is_numeric(&self) -> bool {
        matches!(self.kind, Kind::Scalar(_) | Kind::Sequence { is_vector: true, .. })
    }

    /// A struct's field, or any element of a sequence, with its offset or the stride.
    pub fn member(&self, index: usize) -> Option<(&Rc<Shape>, u64)> {
        match &self.kind {
            Kind::Scalar(_) => None,
            Kind::Sequence { element, stride, .. } => Some((element, *stride)),
            Kind::Struct(fields) => fields.get(index).map(|field| (&field.shape, field.offset)),
        }
    }

    /// The index of the field that stands for this one of the source type.
    pub fn field_at(&self, position: u64) -> Option<usize> {
        let Kind::Struct(fields) = &self.kind else { return None };
        fields.binary_search_by_key(&position, |field| field.position as u64).ok()
    }

    /// The type with just these parts.
    pub fn declared_type(&self, types: &mut Types) -> TypeId {
        match &self.kind {
            _ if self.is_plain => self.source,
            Kind::Scalar(ty) => *ty,
            Kind::Sequence { element, len, is_vector, .. } => {
                let element = element.declared_type(types);
                match *len {
                    len if *is_vector => types.vector(element, len as u32),
                    len => types.array(element, if len == UNBOUNDED { 0 } else { len }),
                }
            }
            Kind::Struct(fields) => {
                let fields: Vec<TypeId> =
                    fields.iter().map(|field| field.shape.declared_type(types)).collect();
                types.literal_struct(&fields, false)
            }
        }
    }
}

#[derive(Default)]
pub struct Shapes(FxHashMap<(TypeId, Packing), Rc<Shape>>);

impl Shapes {
    pub fn of(&mut self, module: &Module, layout: &DataLayout, ty: TypeId, packing: Packing) -> Rc<Shape> {
        Measurer { known: self, module, layout, packing }.shape(ty)
    }
}

struct Measurer<'a> {
    known: &'a mut Shapes,
    module: &'a Module,
    layout: &'a DataLayout,
    packing: Packing,
}

impl Measurer<'_> {
    fn shape(&mut self, ty: TypeId) -> Rc<Shape> {
        if let Some(known) = self.known.0.get(&(ty, self.packing)) {
            return known.clone();
        }
        let shape = Rc::new(self.measure(ty));
        self.known.0.insert((ty, self.packing), shape.clone());
        shape
    }

    fn measure(&mut self, ty: TypeId) -> Shape {
        let types = &self.module.types;
        let size = self.layout.store_size(types, ty);
        let empty = || Shape { kind: Kind::Struct(Vec::new()), source: ty, is_plain: false, size: 0 };
        match types[ty] {
            Type::Vector { element, len, .. } if self.is_scalar(element) => match len {
                1 => Shape::scalar(element, ty, size),
                2..=4 => Shape::sequence(ty, self.shape(element), len.into(), size / u64::from(len), true),
                _ => self.as_array(ty, element, size),
            },
            Type::Array { element, len } => {
                let (stride, element) = (self.layout.size(types, element), self.shape(element));
                let len = if len == 0 && self.packing != Packing::Variable { UNBOUNDED } else { len };
                if len == 0 || element.size == 0 {
                    empty()
                } else {
                    Shape::sequence(ty, element, len, stride, false)
                }
            }
            Type::Struct { ref fields, packed, .. } => self.measure_struct(ty, fields, packed),
            _ if size == 0 || padding_bytes(self.module, ty).is_some() => empty(),
            _ if self.is_scalar(ty) => Shape::scalar(ty, ty, size),
            _ => {
                let word = [TypeId::I8, TypeId::I16, TypeId::I32, TypeId::I64]
                    [size.trailing_zeros().min(3) as usize];
                if size <= 8 && size.is_power_of_two() {
                    Shape::scalar(word, ty, size)
                } else {
                    self.as_array(ty, word, size)
                }
            }
        }
    }

    fn is_scalar(&self, ty: TypeId) -> bool {
        match self.module.types[ty] {
            Type::Int(bits) => matches!(bits, 8 | 16 | 32 | 64),
            Type::Float(kind) => !matches!(kind, FloatKind::X86Fp80 | FloatKind::Fp128 | FloatKind::PpcFp128),
            Type::Pointer { .. } | Type::Target { .. } => true,
            _ => false,
        }
    }

    fn as_array(&mut self, source: TypeId, scalar: TypeId, size: u64) -> Shape {
        let element = self.shape(scalar);
        let stride = element.size;
        Shape { is_plain: false, ..Shape::sequence(source, element, size / stride, stride, false) }
    }

    fn measure_struct(&mut self, ty: TypeId, members: &[TypeId], packed: bool) -> Shape {
        if let Some((element, len, stride)) = self.as_padded_array(members) {
            return Shape { is_plain: false, ..Shape::sequence(ty, self.shape(element), len, stride, false) };
        }
        let types = &self.module.types;
        let mut fields = Vec::with_capacity(members.len());
        let mut end = 0u64;
        for (position, &member) in members.iter().enumerate() {
            let is_tight = packed && self.packing == Packing::ConstantBuffer;
            let offset = if is_tight { end } else { self.layout.field_offset(types, ty, position) };
            end = offset.saturating_add(self.layout.store_size(types, member));
            let shape = self.shape(member);
            fields.extend((shape.size > 0).then_some(Field { offset, position, shape }));
        }
        let size = fields.last().map_or(0, |last| last.offset.saturating_add(last.shape.size));
        let is_plain = fields.len() == members.len() && fields.iter().all(|field| field.shape.is_plain);
        Shape { kind: Kind::Struct(fields), source: ty, is_plain, size }
    }

    /// Clang writes an array whose last element has no padding as `<{ [n x <{ T, padding }>], T }>`.
    fn as_padded_array(&mut self, members: &[TypeId]) -> Option<(TypeId, u64, u64)> {
        let types = &self.module.types;
        let &[all_but_last, last] = members else { return None };
        let Type::Array { element: padded, len } = types[all_but_last] else { return None };
        let Type::Struct { fields, .. } = &types[padded] else { return None };
        let is_padded = matches!(fields[..], [first, padding] if first == last && padding_bytes(self.module, padding).is_some());
        (is_padded && self.shape(last).size > 0)
            .then(|| (last, len.saturating_add(1), self.layout.size(types, padded)))
    }
}
