//! Interned types. Equal ids are equal types; a named struct equals only itself.

use std::ops::Index;

use rustc_hash::FxHashMap;

use super::instruction::keywords;
use super::{Name, PrimaryMap, Symbol, TypeId};

keywords!(FloatKind {
    Half = "half", BFloat = "bfloat", Float = "float", Double = "double",
    X86Fp80 = "x86_fp80", Fp128 = "fp128", PpcFp128 = "ppc_fp128",
});

impl FloatKind {
    pub fn bits(self) -> u32 {
        match self {
            Self::Half | Self::BFloat => 16,
            Self::Float => 32,
            Self::Double => 64,
            Self::X86Fp80 => 80,
            Self::Fp128 | Self::PpcFp128 => 128,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Type {
    Void,
    Label,
    Metadata,
    Token,
    X86Amx,
    Int(u32),
    Float(FloatKind),
    Pointer {
        space: u32,
    },
    Vector {
        element: TypeId,
        len: u32,
        scalable: bool,
    },
    Array {
        element: TypeId,
        len: u64,
    },
    /// `name` is [`Name::None`] for a literal struct. An opaque struct has no fields.
    Struct {
        packed: bool,
        opaque: bool,
        name: Name,
        fields: Box<[TypeId]>,
    },
    Function {
        variadic: bool,
        result: TypeId,
        params: Box<[TypeId]>,
    },
    Target {
        name: Symbol,
        types: Box<[TypeId]>,
        ints: Box<[u32]>,
    },
}

macro_rules! common_types {
    ($($index:literal $name:ident = $ty:expr;)*) => {
        impl TypeId {
            $(pub const $name: Self = Self::at($index);)*
        }

        impl Default for Types {
            fn default() -> Self {
                let mut types = Self { list: PrimaryMap::new(), interned: FxHashMap::default(), pointers: [None; 16], target_layouts: Vec::new() };
                $(types.intern($ty);)*
                types
            }
        }
    };
}

common_types! {
    0 VOID = Type::Void;
    1 LABEL = Type::Label;
    2 METADATA = Type::Metadata;
    3 I1 = Type::Int(1);
    4 I8 = Type::Int(8);
    5 I16 = Type::Int(16);
    6 I32 = Type::Int(32);
    7 I64 = Type::Int(64);
    8 HALF = Type::Float(FloatKind::Half);
    9 FLOAT = Type::Float(FloatKind::Float);
    10 DOUBLE = Type::Float(FloatKind::Double);
    11 PTR = Type::Pointer { space: 0 };
}

#[derive(Clone, Debug)]
pub struct Types {
    list: PrimaryMap<TypeId, Type>,
    interned: FxHashMap<Type, TypeId>,
    /// The pointer types of the low address spaces, which are asked for all the time.
    pointers: [Option<TypeId>; 16],
    /// The names of target types that do not lie in memory as a pointer does.
    pub(crate) target_layouts: Vec<(Symbol, TargetLayout)>,
}

/// How a target extension type lies in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TargetLayout {
    Pointer,
    /// `spirv.Padding`: as many bytes as its parameter says.
    Padding,
    /// `spirv.Type`: its parameters are an opcode, a size and an alignment.
    Stated,
}

impl Types {
    pub fn intern(&mut self, ty: Type) -> TypeId {
        *self.interned.entry(ty).or_insert_with_key(|ty| self.list.push(ty.clone()))
    }

    /// A new opaque struct, distinct from every other type.
    pub fn declare_struct(&mut self, name: Name) -> TypeId {
        self.list.push(Type::Struct { name, fields: Box::default(), packed: false, opaque: true })
    }

    /// Gives a struct from [`Self::declare_struct`] its body.
    pub fn define_struct(&mut self, id: TypeId, fields: Box<[TypeId]>, packed: bool) {
        if let Type::Struct { name, .. } = self.list[id] {
            self.list[id] = Type::Struct { name, fields, packed, opaque: false };
        }
    }

    pub(crate) fn target_layout(&self, name: Symbol) -> TargetLayout {
        self.target_layouts
            .iter()
            .find(|entry| entry.0 == name)
            .map_or(TargetLayout::Pointer, |entry| entry.1)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (TypeId, &Type)> {
        self.list.iter()
    }

    #[inline]
    pub fn int(&mut self, bits: u32) -> TypeId {
        match bits {
            1 => TypeId::I1,
            8 => TypeId::I8,
            16 => TypeId::I16,
            32 => TypeId::I32,
            64 => TypeId::I64,
            _ => self.intern(Type::Int(bits)),
        }
    }

    #[inline]
    pub fn pointer(&mut self, space: u32) -> TypeId {
        if let Some(&Some(known)) = self.pointers.get(space as usize) {
            return known;
        }
        let ty = self.intern(Type::Pointer { space });
        if let Some(slot) = self.pointers.get_mut(space as usize) {
            *slot = Some(ty);
        }
        ty
    }

    pub fn vector(&mut self, element: TypeId, len: u32) -> TypeId {
        self.intern(Type::Vector { element, len, scalable: false })
    }

    pub fn array(&mut self, element: TypeId, len: u64) -> TypeId {
        self.intern(Type::Array { element, len })
    }

    pub fn literal_struct(&mut self, fields: &[TypeId], packed: bool) -> TypeId {
        self.intern(Type::Struct { name: Name::None, fields: fields.into(), packed, opaque: false })
    }

    pub fn function(&mut self, result: TypeId, params: &[TypeId]) -> TypeId {
        self.intern(Type::Function { result, params: params.into(), variadic: false })
    }

    /// `scalar`, or a vector of it if `shape` is a vector.
    pub fn shaped_like(&mut self, shape: TypeId, scalar: TypeId) -> TypeId {
        match self[shape] {
            Type::Vector { len, scalable, .. } => {
                self.intern(Type::Vector { element: scalar, len, scalable })
            }
            _ => scalar,
        }
    }

    /// A vector's element; any other type is its own scalar.
    #[inline]
    pub fn scalar(&self, ty: TypeId) -> TypeId {
        match self[ty] {
            Type::Vector { element, .. } => element,
            _ => ty,
        }
    }

    #[inline]
    pub fn lanes(&self, ty: TypeId) -> Option<u32> {
        match self[ty] {
            Type::Vector { len, .. } => Some(len),
            _ => None,
        }
    }

    /// The width of an integer, or of a vector's integer elements.
    #[inline]
    pub fn int_bits(&self, ty: TypeId) -> Option<u32> {
        match self[self.scalar(ty)] {
            Type::Int(bits) => Some(bits),
            _ => None,
        }
    }

    /// The kind of a float, or of a vector's float elements.
    #[inline]
    pub fn float_kind(&self, ty: TypeId) -> Option<FloatKind> {
        match self[self.scalar(ty)] {
            Type::Float(kind) => Some(kind),
            _ => None,
        }
    }

    /// The address space of a pointer, or of a vector's pointer elements.
    #[inline]
    pub fn address_space(&self, ty: TypeId) -> Option<u32> {
        match self[self.scalar(ty)] {
            Type::Pointer { space } => Some(space),
            _ => None,
        }
    }

    #[inline]
    pub fn is_pointer(&self, ty: TypeId) -> bool {
        matches!(self[ty], Type::Pointer { .. })
    }

    #[inline]
    pub fn is_aggregate(&self, ty: TypeId) -> bool {
        matches!(self[ty], Type::Array { .. } | Type::Struct { .. })
    }

    /// How many lanes, elements or fields the type has.
    #[inline]
    pub fn member_count(&self, ty: TypeId) -> Option<u64> {
        match &self[ty] {
            Type::Vector { len, .. } => Some(u64::from(*len)),
            Type::Array { len, .. } => Some(*len),
            Type::Struct { fields, .. } => Some(fields.len() as u64),
            _ => None,
        }
    }

    /// The type that `index` selects. Only a struct's index is checked against its bounds.
    #[inline]
    pub fn member(&self, ty: TypeId, index: u64) -> Option<TypeId> {
        match &self[ty] {
            Type::Vector { element, .. } | Type::Array { element, .. } => Some(*element),
            Type::Struct { fields, .. } => fields.get(usize::try_from(index).ok()?).copied(),
            _ => None,
        }
    }
}

impl Index<TypeId> for Types {
    type Output = Type;

    #[inline]
    fn index(&self, id: TypeId) -> &Type {
        &self.list[id]
    }
}
