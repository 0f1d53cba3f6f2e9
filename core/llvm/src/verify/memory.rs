//! Instructions that address, allocate or access memory.

use super::{Check, Fault, Verifier, ensure, fault};
use crate::ir::{Access, Body, ConstKind, Ordering, RmwOp, Type, TypeId, Value};

impl Verifier<'_> {
    #[inline]
    fn require_address(&self, pointer: TypeId) -> Check {
        self.require(self.module.types.is_pointer(pointer), "the address", "a pointer", pointer)
    }

    pub(super) fn alloca(&self, allocated: TypeId, ty: TypeId, count: Option<TypeId>) -> Check {
        self.require_sized("what is allocated", allocated)?;
        self.require_address(ty)?;
        let count = count.unwrap_or(TypeId::I32);
        self.require(matches!(self.module.types[count], Type::Int(_)), "the count", "an integer", count)
    }

    #[inline(always)]
    pub(super) fn load(&self, access: Access, ty: TypeId, pointer: TypeId) -> Check {
        self.require_address(pointer)?;
        self.require_sized("what is loaded", ty)?;
        access.ordering.map_or(Ok(()), |_| self.atomic_transfer(access, ty, Ordering::Release))
    }

    #[inline(always)]
    pub(super) fn store(&self, access: Access, ty: TypeId, pointer: TypeId) -> Check {
        self.require_address(pointer)?;
        self.require_sized("what is stored", ty)?;
        access.ordering.map_or(Ok(()), |_| self.atomic_transfer(access, ty, Ordering::Acquire))
    }

    #[inline(never)]
    fn atomic_transfer(&self, access: Access, ty: TypeId, meaningless: Ordering) -> Check {
        refuse_orderings(access.ordering, &[meaningless, Ordering::AcqRel])?;
        ensure(access.align.is_some(), "an atomic load or store needs an explicit `align`")?;
        self.require_atomic(ty)
    }

    fn require_atomic(&self, ty: TypeId) -> Check {
        let types = &self.module.types;
        let bits = match types[types.scalar(ty)] {
            Type::Int(bits) => bits,
            Type::Float(kind) => kind.bits(),
            Type::Pointer { .. } => 64,
            _ => return self.require(false, "an atomic value", "made of integers, floats or pointers", ty),
        };
        let bits = u64::from(bits) * u64::from(types.lanes(ty).unwrap_or(1));
        self.require(bits >= 8 && bits.is_power_of_two(), "an atomic value", "a power of two bytes wide", ty)
    }

    pub(super) fn fence(&self, access: Access) -> Check {
        refuse_orderings(access.ordering, &[Ordering::Unordered, Ordering::Monotonic])
    }

    pub(super) fn compare_exchange(
        &self,
        access: Access,
        on_failure: Ordering,
        pointer: TypeId,
        ty: TypeId,
    ) -> Check {
        self.require_address(pointer)?;
        refuse_orderings(access.ordering, &[Ordering::Unordered])?;
        refuse_orderings(Some(on_failure), &[Ordering::Unordered, Ordering::Release, Ordering::AcqRel])?;
        let holds = matches!(self.module.types[ty], Type::Int(_) | Type::Pointer { .. });
        self.require(holds, "the compared value", "an integer or a pointer", ty)?;
        self.require_atomic(ty)
    }

    pub(super) fn read_modify_write(&self, op: RmwOp, access: Access, pointer: TypeId, ty: TypeId) -> Check {
        let types = &self.module.types;
        self.require_address(pointer)?;
        refuse_orderings(access.ordering, &[Ordering::Unordered])?;
        let (holds, kind) = match op {
            RmwOp::Xchg => (types.lanes(ty).is_none(), "a scalar"),
            RmwOp::FAdd | RmwOp::FSub | RmwOp::FMax | RmwOp::FMin | RmwOp::FMaximum | RmwOp::FMinimum => {
                (types.float_kind(ty).is_some(), "floating-point")
            }
            _ => (matches!(types[ty], Type::Int(_)), "an integer"),
        };
        self.require(holds, "the operand", kind, ty)?;
        self.require_atomic(ty)
    }

    pub(super) fn element_pointer(
        &self,
        body: &Body,
        source: TypeId,
        ty: TypeId,
        base: TypeId,
        indices: &[Value],
    ) -> Check {
        let types = &self.module.types;
        self.require(types.address_space(base).is_some(), "the base", "a pointer", base)?;
        let (mut indexed, mut shape) = (source, base);
        for (position, &index) in indices.iter().enumerate() {
            let index_type = body.type_of(index, &self.module.constants);
            self.require(types.int_bits(index_type).is_some(), "an index", "an integer", index_type)?;
            if types.lanes(index_type).is_some() {
                let holds = types.lanes(shape).is_none() || self.is_same_shape(shape, index_type);
                self.require(holds, "an index", "as long as the other vectors", index_type)?;
                shape = index_type;
            }
            if position == 0 {
                self.require_sized("what is indexed", source)?;
            } else {
                indexed = self.indexed_member(indexed, index, index_type)?;
            }
        }
        let holds = ty == base && shape == base
            || types.scalar(ty) == types.scalar(base) && self.is_same_shape(ty, shape);
        self.require(holds, "the result", "a pointer like the base", ty)
    }

    fn indexed_member(&self, ty: TypeId, index: Value, index_type: TypeId) -> Result<TypeId, Fault> {
        let types = &self.module.types;
        if !matches!(types[ty], Type::Struct { .. }) {
            return types.member(ty, 0).ok_or_else(|| fault!("`{}` has no members to index", self.show(ty)));
        }
        let field = self.uniform_int(index).filter(|_| types.scalar(index_type) == TypeId::I32);
        let field = field.ok_or("the index of a struct's field must be an `i32` constant")?;
        types.member(ty, field).ok_or_else(|| fault!("`{}` has no field {field}", self.show(ty)))
    }

    /// An integer constant, or the one that fills a vector.
    fn uniform_int(&self, value: Value) -> Option<u64> {
        match self.module.const_kind(value)? {
            ConstKind::Int(bits) => Some(*bits),
            ConstKind::Null => Some(0),
            ConstKind::Splat(lane) => self.module.as_int(Value::Const(*lane)),
            ConstKind::Aggregate(lanes) if lanes.iter().all(|lane| *lane == lanes[0]) => {
                self.module.as_int(Value::Const(*lanes.first()?))
            }
            _ => None,
        }
    }
}

fn refuse_orderings(ordering: Option<Ordering>, refused: &[Ordering]) -> Check {
    match ordering {
        Some(ordering) if refused.contains(&ordering) => {
            Err(fault!("the ordering cannot be `{}` here", ordering.keyword()))
        }
        Some(_) => Ok(()),
        None => ensure(false, "an atomic instruction needs an ordering"),
    }
}
