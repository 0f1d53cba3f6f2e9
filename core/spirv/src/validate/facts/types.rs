//! A summary of each type, made bottom-up so that no rule has to walk a type.

use super::Facts;
use crate::spv::{Capability, Op, StorageClass};
use crate::{Id, Inst};

/// A set of the kinds of scalar.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::validate) struct Scalars(u8);

impl Scalars {
    const NONE: Self = Self(0);
    pub const UNSIGNED: Self = Self(1);
    pub const SIGNED: Self = Self(2);
    pub const INT: Self = Self(3);
    pub const FLOAT: Self = Self(4);
    pub const NUMBER: Self = Self(7);
    pub const BOOL: Self = Self(8);
    pub const ALL: Self = Self(15);

    #[inline]
    pub fn includes(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> {
        let integer = if self.includes(Self::SIGNED) { "integer" } else { "unsigned integer" };
        let all = [(Self::INT, integer), (Self::FLOAT, "floating-point"), (Self::BOOL, "Boolean")];
        all.into_iter().filter(move |&(kind, _)| self.includes(kind)).map(|(_, name)| name)
    }
}

bitflags::bitflags! {
    /// What a type is or contains, without looking behind pointers.
    #[derive(Clone, Copy)]
    pub(in crate::validate) struct Holds: u16 {
        const BOOL = 1;
        const INT8 = 1 << 1;
        const INT16 = 1 << 2;
        const FLOAT16 = 1 << 3;
        /// A floating-point type in another format than IEEE 754's.
        const ENCODED_FLOAT = 1 << 4;
        const MATRIX = 1 << 5;
        const RUNTIME_ARRAY = 1 << 6;
        const OPAQUE = 1 << 7;
        /// Something that has no null value.
        const NOT_NULLABLE = 1 << 8;
        const STORAGE_BUFFER_POINTER = 1 << 9;
        const WORKGROUP_POINTER = 1 << 10;
        /// A pointer into any other storage class but `PhysicalStorageBuffer`.
        const OTHER_POINTER = 1 << 11;
        /// A type whose rules are those of an extension, even behind a pointer.
        const FOREIGN = 1 << 12;
    }
}

impl Holds {
    pub const LOGICAL_POINTER: Self =
        Self::STORAGE_BUFFER_POINTER.union(Self::WORKGROUP_POINTER).union(Self::OTHER_POINTER);

    #[inline]
    pub fn any(self, others: Self) -> bool {
        self.intersects(others)
    }
}

/// The members and elements of a composite are declared before it, or are pointers, so a walk down
/// a composite always ends.
#[derive(Clone, Copy)]
pub(in crate::validate) struct Type<'m> {
    pub id: Id,
    pub op: Op,
    /// What a scalar or a vector is made of.
    pub scalar: Scalars,
    pub holds: Holds,
    /// The bits of a scalar or of a vector's components. For other composites, of the widest inside.
    pub width: u32,
    /// 1 for a scalar, a vector's number of components, and otherwise 0.
    pub lanes: u32,
    /// A component, column, element, pointee, return type, sampled type or image.
    pub element: Id,
    /// The type itself, or what is left when all levels of array are taken off.
    pub innermost: Id,
    /// The number of components, columns, elements or members, where it is known.
    pub length: Option<u64>,
    /// A structure's members, a function's parameters, or an image's operands after the first.
    pub members: &'m [u32],
    pub storage: Option<StorageClass>,
    /// How many structures lie within each other here.
    pub depth: u32,
}

impl<'m> Type<'m> {
    pub const NONE: Self = Self {
        id: Id(0),
        op: Op::Nop,
        scalar: Scalars::NONE,
        holds: Holds::empty(),
        width: 0,
        lanes: 0,
        element: Id(0),
        innermost: Id(0),
        length: None,
        members: &[],
        storage: None,
        depth: 0,
    };

    pub(super) fn declared_by(inst: Inst<'m>, facts: &Facts<'m>) -> Self {
        let (id, args) = (inst.result_id().unwrap_or_default(), inst.args());
        let mut ty = Self { id, op: inst.op(), innermost: id, ..Self::NONE };
        match inst.op() {
            Op::TypeBool | Op::TypeInt | Op::TypeFloat => ty.describe_scalar(args),
            Op::TypeVector | Op::TypeMatrix | Op::TypeArray | Op::TypeRuntimeArray => {
                ty.describe_sequence(args, facts);
            }
            Op::TypeStruct => {
                (ty.members, ty.length) = (args, Some(args.len() as u64));
                args.iter().for_each(|&member| ty.include(Id(member), facts));
                ty.depth += 1;
            }
            Op::TypePointer | Op::TypeUntypedPointerKHR => ty.describe_pointer(args, facts),
            Op::TypeFunction => {
                (ty.element, ty.members, ty.holds) = (Id(args[0]), &args[1..], Holds::NOT_NULLABLE);
            }
            Op::TypeImage | Op::TypeSampledImage => {
                (ty.element, ty.members) = (Id(args[0]), &args[1..]);
                ty.holds = Holds::OPAQUE | Holds::NOT_NULLABLE;
            }
            Op::TypeCooperativeMatrixKHR => (ty.element, ty.holds) = (Id(args[0]), Holds::FOREIGN),
            Op::TypeVoid => ty.holds = Holds::NOT_NULLABLE,
            Op::TypeEvent | Op::TypeDeviceEvent | Op::TypeReserveId | Op::TypeQueue => {
                ty.holds = Holds::OPAQUE
            }
            Op::TypeSampler
            | Op::TypeOpaque
            | Op::TypePipe
            | Op::TypePipeStorage
            | Op::TypeNamedBarrier
            | Op::TypeAccelerationStructureKHR
            | Op::TypeRayQueryKHR => ty.holds = Holds::OPAQUE | Holds::NOT_NULLABLE,
            _ => ty.holds = Holds::FOREIGN,
        }
        ty
    }

    fn describe_scalar(&mut self, args: &[u32]) {
        (self.width, self.lanes) = (args.first().copied().unwrap_or(0), 1);
        (self.scalar, self.holds) = match (self.op, args) {
            (Op::TypeInt, &[width, signedness]) => {
                let small = [(8, Holds::INT8), (16, Holds::INT16)].into_iter().filter(|it| it.0 == width);
                let scalar = if signedness == 0 { Scalars::UNSIGNED } else { Scalars::SIGNED };
                (scalar, small.map(|(_, holds)| holds).collect())
            }
            (Op::TypeFloat, [16]) => (Scalars::FLOAT, Holds::FLOAT16),
            (Op::TypeFloat, [_]) => (Scalars::FLOAT, Holds::empty()),
            (Op::TypeFloat, _) => (Scalars::FLOAT, Holds::ENCODED_FLOAT),
            _ => (Scalars::BOOL, Holds::BOOL),
        };
    }

    fn describe_sequence(&mut self, args: &[u32], facts: &Facts<'m>) {
        let element = facts.ty(Id(args[0]));
        self.element = Id(args[0]);
        self.length = args.get(1).map(|&count| count.into());
        match self.op {
            Op::TypeVector => (self.scalar, self.lanes) = (element.scalar, args[1]),
            Op::TypeMatrix => self.holds = Holds::MATRIX,
            Op::TypeArray => self.length = facts.module.constant_int(Id(args[1])),
            _ => self.holds = Holds::RUNTIME_ARRAY | Holds::NOT_NULLABLE,
        }
        if self.is_array() {
            self.innermost = if element.exists() { element.innermost } else { self.element };
        }
        self.include(self.element, facts);
        if self.op == Op::TypeVector
            && element.is_pointer()
            && facts.has(Capability::MaskedGatherScatterINTEL)
        {
            self.holds |= Holds::FOREIGN;
        }
    }

    fn describe_pointer(&mut self, args: &[u32], facts: &Facts<'m>) {
        self.storage = StorageClass::from_u32(args[0]);
        self.element = Id(args.get(1).copied().unwrap_or(0));
        self.holds = match self.storage {
            Some(StorageClass::PhysicalStorageBuffer) => Holds::NOT_NULLABLE,
            Some(StorageClass::StorageBuffer) => Holds::STORAGE_BUFFER_POINTER,
            Some(StorageClass::Workgroup) => Holds::WORKGROUP_POINTER,
            _ => Holds::OTHER_POINTER,
        };
        self.holds |= facts.ty(self.element).holds & Holds::FOREIGN;
    }

    /// A part that is neither declared yet nor a pointer has its own error, and leaves a type of no kind.
    fn include(&mut self, part: Id, facts: &Facts<'m>) {
        let inner = facts.ty(part);
        self.holds |= inner.holds;
        self.width = self.width.max(inner.width);
        self.depth = self.depth.max(inner.depth);
        if !inner.exists() && !matches!(facts.op_of(part), Op::TypePointer | Op::TypeUntypedPointerKHR) {
            (self.op, self.element, self.innermost, self.members) = (Op::Nop, Id(0), self.id, &[]);
        }
    }

    #[inline]
    pub fn exists(&self) -> bool {
        self.id != Id(0)
    }

    #[inline]
    pub fn is_pointer(&self) -> bool {
        matches!(self.op, Op::TypePointer | Op::TypeUntypedPointerKHR)
    }

    #[inline]
    pub fn points_into(&self, classes: &[StorageClass]) -> bool {
        self.storage.is_some_and(|class| classes.contains(&class))
    }

    #[inline]
    pub fn is_array(&self) -> bool {
        matches!(self.op, Op::TypeArray | Op::TypeRuntimeArray)
    }

    #[inline]
    pub fn is_scalar(&self) -> bool {
        matches!(self.op, Op::TypeBool | Op::TypeInt | Op::TypeFloat)
    }

    #[inline]
    pub fn is_composite(&self) -> bool {
        self.is_array() || matches!(self.op, Op::TypeVector | Op::TypeMatrix | Op::TypeStruct)
    }

    /// A vector's component, or else the type itself.
    #[inline]
    pub fn component(&self) -> Id {
        if self.op == Op::TypeVector { self.element } else { self.id }
    }

    /// The type of a composite's part. The index matters for a structure only.
    pub fn part(&self, index: u64) -> Option<Id> {
        match self.op {
            Op::TypeStruct => self.members.get(usize::try_from(index).ok()?).map(|&member| Id(member)),
            _ => self.is_composite().then_some(self.element),
        }
    }
}
