//! Interned constants.

use std::ops::Index;

use indexmap::IndexSet;
use num_bigint::BigUint;
use rustc_hash::FxBuildHasher;

use super::{
    ConstId, EntityRef, Flags, GlobalId, MetadataId, Module, Name, Opcode, Symbol, Type, TypeId, Value,
};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Constant {
    pub ty: TypeId,
    pub kind: ConstKind,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum ConstKind {
    /// A scalar integer of any width whose bits, read as unsigned, fit 64.
    Int(u64),
    /// Any other scalar integer, as unsigned.
    WideInt(BigUint),
    /// The bits of a scalar float of at most 64 bits, in its own format.
    Float(u64),
    /// The low and high bits of a wider float.
    WideFloat([u64; 2]),
    /// `null`, `none` or `zeroinitializer`; never a scalar integer or float.
    Null,
    Undef,
    Poison,
    /// The members of a struct, array or vector.
    Aggregate(Box<[ConstId]>),
    /// An array of `i8`, written `c"..."`.
    Bytes(Box<[u8]>),
    /// A vector with this in every lane.
    Splat(ConstId),
    /// The address of a global.
    Global(GlobalId),
    /// Operands are as for the instruction.
    Expression {
        op: Opcode,
        flags: Flags,
        operands: Box<[ConstId]>,
    },
    BlockAddress {
        function: GlobalId,
        block: Name,
    },
    /// `dso_local_equivalent`, `no_cfi` or `ptrauth`, by its keyword.
    Wrapper {
        keyword: Symbol,
        operands: Box<[ConstId]>,
    },
    /// Everything from the word `asm` to the constraints, as written.
    InlineAsm(Symbol),
    /// A `metadata` argument of an intrinsic.
    Metadata(MetadataId),
}

#[derive(Clone, Debug, Default)]
pub struct Constants(IndexSet<Constant, FxBuildHasher>);

impl Constants {
    #[inline]
    pub fn intern(&mut self, ty: TypeId, kind: ConstKind) -> ConstId {
        ConstId::new(self.0.insert_full(Constant { ty, kind }).0)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (ConstId, &Constant)> {
        self.0.iter().enumerate().map(|(index, constant)| (ConstId::new(index), constant))
    }
}

impl Index<ConstId> for Constants {
    type Output = Constant;

    #[inline]
    fn index(&self, id: ConstId) -> &Constant {
        &self.0[id.index()]
    }
}

impl Module {
    /// `bits`, cut or zero-extended to an integer type, in every lane if `ty` is a vector.
    pub fn int_const(&mut self, ty: TypeId, bits: u64) -> ConstId {
        let unused = 64u32.saturating_sub(self.types.int_bits(ty).unwrap_or(64));
        self.splat(ty, ConstKind::Int(bits & (u64::MAX >> unused)))
    }

    /// As [`Self::int_const`], for a value of any size.
    pub fn wide_int_const(&mut self, ty: TypeId, mut bits: BigUint) -> ConstId {
        let width = self.types.int_bits(ty).unwrap_or(64);
        if bits.bits() > u64::from(width) {
            bits &= (BigUint::from(1u8) << width) - 1u8;
        }
        self.splat(ty, u64::try_from(&bits).map_or(ConstKind::WideInt(bits), ConstKind::Int))
    }

    /// As [`Self::int_const`], but sign-extended.
    pub fn signed_const(&mut self, ty: TypeId, value: i64) -> ConstId {
        match self.types.int_bits(ty) {
            Some(width @ 65..) if value < 0 => {
                self.wide_int_const(ty, (BigUint::from(1u8) << width) - value.unsigned_abs())
            }
            _ => self.int_const(ty, value as u64),
        }
    }

    /// The scalar `lane`, in every lane if `ty` is a vector.
    pub fn splat(&mut self, ty: TypeId, lane: ConstKind) -> ConstId {
        let scalar = self.types.scalar(ty);
        let lane = self.constants.intern(scalar, lane);
        if scalar == ty { lane } else { self.constants.intern(ty, ConstKind::Splat(lane)) }
    }

    /// The constant of this type whose bits are all clear.
    pub fn zero(&mut self, ty: TypeId) -> ConstId {
        let kind = match self.types[ty] {
            Type::Int(_) => ConstKind::Int(0),
            Type::Float(kind) if kind.bits() <= 64 => ConstKind::Float(0),
            Type::Float(_) => ConstKind::WideFloat([0, 0]),
            _ => ConstKind::Null,
        };
        self.constants.intern(ty, kind)
    }

    /// A lane, element or field of a constant. `None` past the end, and for an expression.
    pub fn const_member(&mut self, constant: ConstId, index: u64) -> Option<ConstId> {
        let Constant { ty, kind } = &self.constants[constant];
        self.types.member_count(*ty).filter(|&count| index < count)?;
        let member = self.types.member(*ty, index)?;
        let kind = match kind {
            ConstKind::Aggregate(members) => return Some(members[index as usize]),
            ConstKind::Splat(lane) => return Some(*lane),
            ConstKind::Null => return Some(self.zero(member)),
            ConstKind::Bytes(bytes) => ConstKind::Int(bytes[index as usize].into()),
            ConstKind::Undef | ConstKind::Poison => kind.clone(),
            _ => return None,
        };
        Some(self.constants.intern(member, kind))
    }

    /// A scalar integer constant read as signed, if that fits 64 bits.
    pub fn as_signed(&self, value: Value) -> Option<i64> {
        let Value::Const(constant) = value else { return None };
        let Constant { ty, kind } = &self.constants[constant];
        match (kind, self.types.int_bits(*ty)?) {
            (&ConstKind::Int(bits), width @ ..=64) => Some((bits << (64 - width)) as i64 >> (64 - width)),
            (&ConstKind::Int(bits), _) => i64::try_from(bits).ok(),
            (ConstKind::WideInt(bits), width) => {
                let magnitude = u64::try_from((BigUint::from(1u8) << width) - bits).ok()?;
                0i64.checked_sub_unsigned(magnitude)
            }
            _ => None,
        }
    }
}
