//! Which types may lie in memory as they are, and what lies there in place of the others.

use rustc_hash::FxHashMap;
use spvlab_llvm::ir::{EntityRef, Module, Type, TypeId, Types};

use crate::Target;
use crate::passes::is_illegal;
use crate::passes::retype::struct_like;

/// A type is plain if it is legal, holds no `i1`, and has by OpenCL's rules the size and offsets
/// that the data layout gives it.
pub struct StoredTypes<'t> {
    pub target: &'t Target,
    /// For each type that was asked about, its alignment in OpenCL if it is plain.
    alignments: Vec<Option<Option<u64>>>,
    replacements: FxHashMap<TypeId, TypeId>,
    /// Where the fields of a struct went, if padding was put between them.
    moved_fields: FxHashMap<TypeId, Vec<u64>>,
}

impl<'t> StoredTypes<'t> {
    pub fn new(target: &'t Target) -> Self {
        Self {
            target,
            alignments: Vec::new(),
            replacements: FxHashMap::default(),
            moved_fields: FxHashMap::default(),
        }
    }

    #[inline]
    pub fn is_plain(&mut self, types: &Types, ty: TypeId) -> bool {
        self.plain_alignment(types, ty).is_some()
    }

    #[inline(always)]
    pub fn plain_alignment(&mut self, types: &Types, ty: TypeId) -> Option<u64> {
        match self.alignments.get(ty.index()) {
            Some(&Some(known)) => known,
            _ => self.measure_first_time(types, ty),
        }
    }

    #[cold]
    fn measure_first_time(&mut self, types: &Types, ty: TypeId) -> Option<u64> {
        let alignment = self.measure(types, ty);
        self.alignments.resize(self.alignments.len().max(ty.index() + 1), None);
        *self.alignments[ty.index()].insert(alignment)
    }

    fn measure(&mut self, types: &Types, ty: TypeId) -> Option<u64> {
        let (target, layout) = (self.target, &self.target.layout);
        let size = layout.size(types, ty);
        match &types[ty] {
            _ if types.scalar(ty) == TypeId::I1 || is_illegal(types, target, ty) => None,
            // Whoever takes integers of arbitrary precision lays them out as LLVM does.
            _ if types.int_bits(ty).is_some_and(|bits| !matches!(bits, 8 | 16 | 32 | 64)) => {
                Some(layout.align(types, ty))
            }
            Type::Int(_) | Type::Float(_) | Type::Vector { .. } => {
                Some(size).filter(|&size| size == layout.store_size(types, ty).next_power_of_two())
            }
            Type::Array { len: 0, .. } => None,
            Type::Array { element, .. } => self.plain_alignment(types, *element),
            Type::Struct { fields, packed, .. } => self.struct_alignment(types, ty, fields, *packed),
            _ => Some(size.max(1)),
        }
    }

    /// The alignment of a struct of these fields, if OpenCL lays them out as the data layout does those of `model`.
    fn struct_alignment(
        &mut self,
        types: &Types,
        model: TypeId,
        fields: &[TypeId],
        packed: bool,
    ) -> Option<u64> {
        let layout = &self.target.layout;
        let (mut end, mut greatest) = (0u64, 1);
        for (index, &field) in fields.iter().enumerate() {
            let alignment =
                self.plain_alignment(types, field).map(|alignment| if packed { 1 } else { alignment })?;
            let offset = end.checked_next_multiple_of(alignment).unwrap_or(u64::MAX);
            if offset != layout.field_offset(types, model, index) {
                return None;
            }
            (end, greatest) = (offset.saturating_add(layout.size(types, field)), greatest.max(alignment));
        }
        (end.checked_next_multiple_of(greatest).unwrap_or(u64::MAX) == layout.size(types, model))
            .then_some(greatest)
    }

    /// As [`Self::of`], but an array of length zero, which stands for one of unknown length, gets one element.
    pub fn of_object(&mut self, module: &mut Module, ty: TypeId) -> TypeId {
        match module.types[ty] {
            Type::Array { element, len: 0 } => {
                let element = self.of(module, element);
                module.types.array(element, 1)
            }
            _ => self.of(module, ty),
        }
    }

    /// A plain type of the same size.
    pub fn of(&mut self, module: &mut Module, ty: TypeId) -> TypeId {
        if self.is_plain(&module.types, ty) {
            return ty;
        }
        if let Some(&known) = self.replacements.get(&ty) {
            return known;
        }
        let size = self.target.layout.size(&module.types, ty);
        let replacement = match module.types[ty].clone() {
            Type::Array { len: 0, .. } => module.types.literal_struct(&[], false),
            Type::Array { element, len } => {
                let element = self.of(module, element);
                module.types.array(element, len)
            }
            Type::Struct { fields, packed, .. } => self.of_struct(module, ty, &fields, packed),
            Type::Vector { element, .. } if self.has_lanes_as_elements(&module.types, ty) => {
                let count = size / self.target.layout.size(&module.types, element);
                let element = self.of(module, element);
                module.types.array(element, count)
            }
            _ => self.words(&mut module.types, size),
        };
        self.replacements.insert(ty, replacement);
        replacement
    }

    /// Whether a vector lies in memory as an array does. Other vectors are strings of bits.
    pub fn has_lanes_as_elements(&self, types: &Types, ty: TypeId) -> bool {
        let (layout, element) = (&self.target.layout, types.scalar(ty));
        let size = layout.size(types, element);
        element != ty
            && layout.bits(types, element) == 8 * size
            && layout.size(types, ty).is_multiple_of(size)
    }

    /// One integer, or an array of the widest that fill `size` bytes.
    fn words(&mut self, types: &mut Types, size: u64) -> TypeId {
        let fits = |&(bytes, word): &(u64, TypeId)| size.is_multiple_of(bytes) && self.is_plain(types, word);
        let (bytes, word) = [(8, TypeId::I64), (4, TypeId::I32), (2, TypeId::I16)]
            .into_iter()
            .find(fits)
            .unwrap_or((1, TypeId::I8));
        if size == bytes { word } else { types.array(word, size / bytes) }
    }

    /// The same fields if they fall into place, or else a packed struct with explicit padding.
    fn of_struct(&mut self, module: &mut Module, ty: TypeId, fields: &[TypeId], packed: bool) -> TypeId {
        let fields: Vec<TypeId> = fields.iter().map(|&field| self.of(module, field)).collect();
        let unpadded = module.types.literal_struct(&fields, packed);
        if self.is_plain(&module.types, unpadded)
            && self.struct_alignment(&module.types, ty, &fields, packed).is_some()
        {
            return struct_like(module, ty, &fields, packed, "stored");
        }
        let (layout, types) = (&self.target.layout, &mut module.types);
        let (mut padded, mut positions, mut end) = (Vec::new(), Vec::new(), 0);
        for (index, &field) in fields.iter().enumerate() {
            let offset = layout.field_offset(types, ty, index);
            padded.extend((offset > end).then(|| types.array(TypeId::I8, offset - end)));
            positions.push(padded.len() as u64);
            padded.push(field);
            end = offset.saturating_add(layout.size(types, field));
        }
        let size = layout.size(types, ty);
        padded.extend((size > end).then(|| types.array(TypeId::I8, size - end)));
        self.moved_fields.insert(ty, positions);
        struct_like(module, ty, &padded, true, "stored")
    }

    /// The position of a member in the stored type, once that is made.
    pub fn position(&self, ty: TypeId, index: u64) -> u64 {
        self.moved_fields.get(&ty).map_or(index, |positions| positions[index as usize])
    }

    /// Where a member of a struct, an array or a vector starts, in bytes.
    pub fn offset(&self, types: &Types, ty: TypeId, index: u64) -> u64 {
        match types[ty] {
            Type::Struct { .. } => self.target.layout.field_offset(types, ty, index as usize),
            _ => types
                .member(ty, index)
                .map_or(0, |element| self.target.layout.size(types, element))
                .wrapping_mul(index),
        }
    }
}
