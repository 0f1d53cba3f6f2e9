//! SPIR-V types: interned when first thought of, declared when first used.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use spvlab_llvm::ir::{FloatKind, Name, SecondaryMap, Type, TypeId};
use spvlab_llvm::print::type_to_string;
use spvlab_spirv::spv::{Decoration, Dim, FPEncoding, Op, StorageClass};

use super::Emitter;

/// SPIR-V's universal limits.
const MAX_STRUCT_MEMBERS: usize = 16_383;
const MAX_PARAMETERS: usize = 255;
const MAX_TYPE_DEPTH: u32 = 255;
/// Members of nested structs, counted as if spelt out. Consumers walk types as trees.
const MAX_NESTED_MEMBERS: u32 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Ty(u32);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub(crate) enum SpirvType {
    Void,
    Bool,
    /// Kernels have unsigned integers only.
    Int {
        bits: u32,
        signed: bool,
    },
    Float(FloatKind),
    Float8(FPEncoding),
    Vector(Ty, u32),
    /// Without a length, a runtime array. A stride is explicit layout.
    Array {
        element: Ty,
        len: Option<u64>,
        stride: Option<u32>,
    },
    Struct {
        name: Name,
        fields: Box<[Ty]>,
        layout: StructLayout,
    },
    Opaque(Name),
    Pointer(StorageClass, Ty),
    Function(Ty, Box<[Ty]>),
    Image(Image),
    SampledImage(Ty),
    /// A type whose operands are all literals: a sampler, event, queue or pipe.
    Handle(Op, Option<u32>),
    /// The component, then scope, rows, columns and use.
    CooperativeMatrix(Ty, [u32; 4]),
    /// Never declared: the address of a function, until a use shows whether a pointer is needed.
    FunctionAddress(spvlab_llvm::ir::GlobalId),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum StructLayout {
    Natural,
    Packed,
    /// The offset of each member, and whether the struct is an interface block.
    Explicit {
        offsets: Box<[u32]>,
        block: bool,
    },
}

/// The operands of `OpTypeImage`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Image {
    pub texel: Ty,
    pub dim: u32,
    pub depth: u32,
    pub arrayed: u32,
    pub multisampled: u32,
    pub sampled: u32,
    pub format: u32,
    pub access: Option<u32>,
}

impl Image {
    pub fn new(texel: Ty, operands: [u32; 6], access: Option<u32>) -> Self {
        let [dim, depth, arrayed, multisampled, sampled, format] = operands;
        Self { texel, dim, depth, arrayed, multisampled, sampled, format, access }
    }

    /// How many numbers give its size, apart from the number of layers.
    pub fn extents(self) -> u32 {
        match Dim::from_u32(self.dim) {
            Some(Dim::Dim1D | Dim::DimBuffer) => 1,
            Some(Dim::Dim3D) => 3,
            _ => 2,
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Facts {
    /// 0 until the type is declared.
    id: u32,
    /// An IR type that lowers to this one.
    source: Option<TypeId>,
    depth: u32,
    nested_members: u32,
    /// The pointer to this type that was last asked for.
    pointer: Option<(StorageClass, Ty)>,
}

pub(super) struct TypeTable {
    interned: IndexSet<SpirvType, FxBuildHasher>,
    facts: Vec<Facts>,
    lowered: SecondaryMap<TypeId, Option<Ty>>,
}

impl Ty {
    pub const VOID: Self = Self(0);
    pub const BOOL: Self = Self(1);
    pub const U8: Self = Self(2);
    pub const U32: Self = Self(3);
    pub const U64: Self = Self(4);
    pub const F32: Self = Self(5);
}

impl Default for TypeTable {
    fn default() -> Self {
        let int = |bits| SpirvType::Int { bits, signed: false };
        let common = [
            (SpirvType::Void, TypeId::VOID),
            (SpirvType::Bool, TypeId::I1),
            (int(8), TypeId::I8),
            (int(32), TypeId::I32),
            (int(64), TypeId::I64),
            (SpirvType::Float(FloatKind::Float), TypeId::FLOAT),
        ];
        Self {
            facts: common
                .iter()
                .map(|&(_, source)| Facts { source: Some(source), ..Facts::default() })
                .collect(),
            interned: common.into_iter().map(|(ty, _)| ty).collect(),
            lowered: SecondaryMap::new(),
        }
    }
}

impl Emitter<'_> {
    pub fn intern(&mut self, ty: SpirvType) -> Ty {
        let (index, new) = self.types.interned.insert_full(ty);
        if new {
            let members = match &self.types.interned[index] {
                SpirvType::Struct { fields, .. } => fields,
                SpirvType::Array { element, .. } => std::slice::from_ref(element),
                _ => &[],
            };
            let mut facts = Facts::default();
            for member in members.iter().map(|member| &self.types.facts[member.0 as usize]) {
                facts.depth = facts.depth.max(member.depth + 1);
                facts.nested_members =
                    facts.nested_members.saturating_add(member.nested_members).saturating_add(1);
            }
            self.types.facts.push(facts);
        }
        Ty(index as u32)
    }

    #[inline]
    pub fn kind(&self, ty: Ty) -> &SpirvType {
        &self.types.interned[ty.0 as usize]
    }

    /// The IR type that `ty` was lowered from, whose layout it has.
    pub fn source_type(&self, ty: Ty) -> Option<TypeId> {
        self.types.facts[ty.0 as usize].source
    }

    /// The canonical type for an IR type: its pointers point to bytes.
    #[inline(always)]
    pub fn lower(&mut self, ty: TypeId) -> Ty {
        match self.types.lowered[ty] {
            Some(lowered) => lowered,
            None => self.lower_anew(ty),
        }
    }

    #[inline(never)]
    fn lower_anew(&mut self, ty: TypeId) -> Ty {
        let lowered = self.describe(ty).map(|described| self.intern(described)).unwrap_or_else(|| {
            self.refuse(format!("SPIR-V has no type like `{}`", type_to_string(self.module, ty)));
            Ty::U8
        });
        self.types.facts[lowered.0 as usize].source.get_or_insert(ty);
        *self.types.lowered[ty].insert(lowered)
    }

    fn describe(&mut self, ty: TypeId) -> Option<SpirvType> {
        let module = self.module;
        Some(match module.types[ty] {
            Type::Void => SpirvType::Void,
            Type::Int(1) => SpirvType::Bool,
            Type::Int(bits) if self.target.is_legal_int(bits) => SpirvType::Int { bits, signed: false },
            Type::Float(kind) if kind.bits() <= 64 => SpirvType::Float(kind),
            Type::Pointer { space } => SpirvType::Pointer(self.storage_class(space), Ty::U8),
            Type::Vector { element, len, scalable: false } => SpirvType::Vector(self.lower(element), len),
            Type::Array { element, len } => {
                SpirvType::Array { element: self.lower(element), len: Some(len), stride: None }
            }
            Type::Struct { name, opaque: true, .. } => SpirvType::Opaque(name),
            Type::Struct { name, ref fields, packed, .. } => SpirvType::Struct {
                name,
                fields: fields.iter().map(|&field| self.lower(field)).collect(),
                layout: if packed && !self.target.is_vulkan() {
                    StructLayout::Packed
                } else {
                    StructLayout::Natural
                },
            },
            Type::Function { result, ref params, .. } => SpirvType::Function(
                self.lower(result),
                params.iter().map(|&param| self.lower(param)).collect(),
            ),
            Type::Target { .. } if self.target.is_vulkan() => self.shader_handle_type(ty)?,
            Type::Target { name, ref types, ref ints } => {
                let opaque = self.opaque_type(&module.names[name], types, ints)?;
                self.pair_for(ty, &opaque).unwrap_or(opaque)
            }
            _ => return None,
        })
    }

    pub fn int_type(&mut self, bits: u32) -> Ty {
        self.intern(SpirvType::Int { bits, signed: false })
    }

    /// The integer as wide as a pointer.
    pub fn size_type(&self) -> Ty {
        if self.target.pointer_bits == 32 { Ty::U32 } else { Ty::U64 }
    }

    pub fn pointer_type(&mut self, class: StorageClass, pointee: Ty) -> Ty {
        if let Some((known, pointer)) = self.types.facts[pointee.0 as usize].pointer
            && known == class
        {
            return pointer;
        }
        let pointer = self.intern(SpirvType::Pointer(class, pointee));
        self.types.facts[pointee.0 as usize].pointer = Some((class, pointer));
        pointer
    }

    /// `scalar` itself for one lane.
    pub fn vector_type(&mut self, scalar: Ty, lanes: u32) -> Ty {
        if lanes == 1 { scalar } else { self.intern(SpirvType::Vector(scalar, lanes)) }
    }

    /// `scalar`, or a vector of it if `shape` is a vector.
    pub fn shaped_like(&mut self, shape: Ty, scalar: Ty) -> Ty {
        self.vector_type(scalar, self.lanes(shape))
    }

    /// 1 for anything but a vector.
    #[inline]
    pub fn lanes(&self, ty: Ty) -> u32 {
        if let SpirvType::Vector(_, lanes) = *self.kind(ty) { lanes } else { 1 }
    }

    #[inline]
    pub fn scalar(&self, ty: Ty) -> Ty {
        if let SpirvType::Vector(scalar, _) = *self.kind(ty) { scalar } else { ty }
    }

    /// The width of an integer, or of a vector's integer components.
    pub fn int_bits(&self, ty: Ty) -> Option<u32> {
        if let SpirvType::Int { bits, .. } = *self.kind(self.scalar(ty)) { Some(bits) } else { None }
    }

    pub fn is_float(&self, ty: Ty) -> bool {
        matches!(self.kind(self.scalar(ty)), SpirvType::Float(_))
    }

    #[inline]
    pub fn is_bool(&self, ty: Ty) -> bool {
        self.scalar(ty) == Ty::BOOL
    }

    #[inline]
    pub fn as_pointer(&self, ty: Ty) -> Option<(StorageClass, Ty)> {
        if let SpirvType::Pointer(class, pointee) = *self.kind(ty) { Some((class, pointee)) } else { None }
    }

    /// The type of a composite's member. Only a struct's index is checked against its bounds.
    pub fn member(&self, ty: Ty, index: u64) -> Option<Ty> {
        match self.kind(ty) {
            SpirvType::Vector(element, _)
            | SpirvType::Array { element, .. }
            | SpirvType::CooperativeMatrix(element, _) => Some(*element),
            SpirvType::Struct { fields, .. } => fields.get(usize::try_from(index).ok()?).copied(),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn type_id(&mut self, ty: Ty) -> u32 {
        match self.types.facts[ty.0 as usize].id {
            0 => self.declare_type(ty),
            id => id,
        }
    }

    #[inline(never)]
    fn declare_type(&mut self, ty: Ty) -> u32 {
        let kind = self.kind(ty).clone();
        let (op, operands) = match self.exceeded_limit(ty) {
            None => self.type_operands(&kind),
            Some(limit) => {
                self.refuse(format!("this type exceeds the limit of {limit}"));
                (Op::TypeStruct, Vec::new())
            }
        };
        let id = self.fresh_id();
        self.types.facts[ty.0 as usize].id = id;
        match kind {
            SpirvType::Opaque(name) => {
                self.out.globals.push_string(op, &[id], self.module.names.text(name), &[], self.origin);
            }
            _ => self.out.globals.push_parts(op, &[id], &operands, self.origin),
        }
        self.decorate_type(id, &kind);
        id
    }

    pub(super) fn is_too_large(&self, ty: Ty) -> bool {
        self.exceeded_limit(ty).is_some()
    }

    fn exceeded_limit(&self, ty: Ty) -> Option<String> {
        let facts = self.types.facts[ty.0 as usize];
        match self.kind(ty) {
            _ if facts.depth > MAX_TYPE_DEPTH => Some(format!("{MAX_TYPE_DEPTH} levels of nesting")),
            _ if facts.nested_members > MAX_NESTED_MEMBERS => {
                Some(format!("{MAX_NESTED_MEMBERS} nested members"))
            }
            SpirvType::Struct { fields, .. } if fields.len() > MAX_STRUCT_MEMBERS => {
                Some(format!("{MAX_STRUCT_MEMBERS} members"))
            }
            SpirvType::Function(_, params) if params.len() > MAX_PARAMETERS => {
                Some(format!("{MAX_PARAMETERS} parameters"))
            }
            _ => None,
        }
    }

    fn type_operands(&mut self, kind: &SpirvType) -> (Op, Vec<u32>) {
        match *kind {
            SpirvType::Void | SpirvType::FunctionAddress(_) => (Op::TypeVoid, vec![]),
            SpirvType::Bool => (Op::TypeBool, vec![]),
            SpirvType::Int { bits, signed } => (Op::TypeInt, vec![bits, signed.into()]),
            SpirvType::Float(FloatKind::BFloat) => (Op::TypeFloat, vec![16, FPEncoding::BFloat16KHR as u32]),
            SpirvType::Float(kind) => (Op::TypeFloat, vec![kind.bits()]),
            SpirvType::Float8(encoding) => (Op::TypeFloat, vec![8, encoding as u32]),
            SpirvType::Vector(scalar, lanes) => (Op::TypeVector, vec![self.type_id(scalar), lanes]),
            SpirvType::Array { element, len: None, .. } => {
                (Op::TypeRuntimeArray, vec![self.type_id(element)])
            }
            SpirvType::Array { element, len: Some(len), .. } => {
                let length_type = if i32::try_from(len).is_ok() { Ty::U32 } else { Ty::U64 };
                (Op::TypeArray, vec![self.type_id(element), self.int(length_type, len).id])
            }
            SpirvType::Struct { ref fields, .. } => {
                (Op::TypeStruct, fields.iter().map(|&field| self.type_id(field)).collect())
            }
            SpirvType::Opaque(_) => (Op::TypeOpaque, vec![]),
            SpirvType::Pointer(class, pointee) => {
                (Op::TypePointer, vec![class as u32, self.type_id(pointee)])
            }
            SpirvType::Function(result, ref params) => {
                (Op::TypeFunction, [result].iter().chain(params).map(|&ty| self.type_id(ty)).collect())
            }
            SpirvType::Image(Image { texel, dim, depth, arrayed, multisampled, sampled, format, access }) => {
                let operands = [self.type_id(texel), dim, depth, arrayed, multisampled, sampled, format];
                (Op::TypeImage, operands.into_iter().chain(access).collect())
            }
            SpirvType::SampledImage(image) => (Op::TypeSampledImage, vec![self.type_id(image)]),
            SpirvType::Handle(op, literal) => (op, literal.into_iter().collect()),
            SpirvType::CooperativeMatrix(component, shape) => {
                let mut operands = vec![self.type_id(component)];
                operands.extend(shape.map(|value| self.word(value)));
                (Op::TypeCooperativeMatrixKHR, operands)
            }
        }
    }

    fn decorate_type(&mut self, id: u32, kind: &SpirvType) {
        match kind {
            SpirvType::Array { stride: Some(stride), .. } => {
                self.decorate(id, Decoration::ArrayStride, &[*stride])
            }
            SpirvType::Struct { name, layout, .. } => {
                self.name(id, *name);
                match layout {
                    StructLayout::Natural => {}
                    StructLayout::Packed => self.decorate(id, Decoration::CPacked, &[]),
                    StructLayout::Explicit { offsets, block } => {
                        if *block {
                            self.decorate(id, Decoration::Block, &[]);
                        }
                        for (member, &offset) in (0..).zip(offsets) {
                            let operands = [id, member, Decoration::Offset as u32, offset];
                            self.out.annotations.push(Op::MemberDecorate, &operands, self.origin);
                        }
                    }
                }
            }
            _ => {}
        }
    }
}
