//! Interned constants.

use std::ops::Index;

use indexmap::IndexSet;
use num_bigint::BigUint;
use rustc_hash::FxBuildHasher;

use super::{ConstId, EntityRef, Flags, GlobalId, MetadataId, Name, Opcode, Symbol, TypeId};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Constant {
    pub ty: TypeId,
    pub kind: ConstKind,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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
