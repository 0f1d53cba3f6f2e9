//! Decides which parts of an object a load or a store of some type touches.

use spvlab_llvm::ir::{Module, Type, TypeId};

use super::locate::{Miss, Path, locate, offset_along};
use super::{Offset, member_offset};
use crate::Target;
use crate::passes::shader::shape::{Kind, Shape};

/// An aggregate that is not accessed whole is accessed scalar by scalar.
pub const MAX_SPLIT_BYTES: u64 = 1 << 20;

#[derive(Debug)]
pub enum Plan {
    /// The part has the very type.
    Direct(Path),
    /// The part has another type of as many bits.
    Cast(TypeId, Box<Plan>),
    Members(Vec<Plan>),
    /// The value's bytes lie in these scalars. Any others are in no object.
    Bytes(Vec<Piece>),
}

#[derive(Debug)]
pub struct Piece {
    pub scalar: TypeId,
    pub plan: Plan,
    /// Where the shared bytes start in the scalar and in the value, and how many they are.
    pub in_scalar: u32,
    pub in_value: u32,
    pub len: u32,
}

#[derive(Clone, Copy)]
pub struct Planner<'a> {
    pub module: &'a Module,
    pub target: &'a Target,
    pub shape: &'a Shape,
    /// The bytes from 0 to here must keep what is stored in them, padding included.
    pub kept_bytes: u64,
    /// Aggregates with an explicit layout are other types than those of values.
    pub is_explicit: bool,
    /// Whether part of a scalar may be written by writing all of it back.
    pub may_patch: bool,
    /// If set, `shape` only explains the offsets. The same paths lead through this shape, which
    /// starts this many bytes into the object that the other planner sees.
    pub relaid: Option<(&'a Shape, u64, &'a Planner<'a>)>,
}

impl Planner<'_> {
    /// `None` if the object's type cannot express the access.
    pub fn plan(&self, offset: &Offset, ty: TypeId) -> Option<Plan> {
        let (types, layout) = (&self.module.types, &self.target.layout);
        let bits = (!types.is_aggregate(ty)).then(|| layout.bits(types, ty));
        let is_match = |shape: &Shape, rest: &Offset| match bits {
            _ if !rest.is_zero() => false,
            Some(bits) => shape.is_numeric() && shape.size * 8 == bits,
            None => shape.source == ty && shape.is_plain && !self.is_explicit,
        };
        if let Ok(place) = locate(self.shape, offset, self.relaid.is_some(), &is_match)
            && is_match(place.shape, &place.rest)
        {
            let stored =
                if let Kind::Scalar(scalar) = place.shape.kind { scalar } else { place.shape.source };
            let plan = self.reach(place.path, stored)?;
            return Some(if stored == ty { plan } else { Plan::Cast(stored, Box::new(plan)) });
        }
        let has_whole_lanes = |element| layout.bits(types, element) == 8 * layout.size(types, element);
        match types[ty] {
            Type::Array { .. } | Type::Struct { .. } => self.plan_members(offset, ty),
            Type::Vector { element, .. } if has_whole_lanes(element) => self.plan_members(offset, ty),
            Type::Target { .. } => Some(Plan::Bytes(Vec::new())),
            _ => self.plan_bytes(offset, layout.store_size(types, ty) as u32),
        }
    }

    fn reach(&self, path: Path, ty: TypeId) -> Option<Plan> {
        match self.relaid {
            Some((shape, start, words)) => words.plan(&offset_along(shape, &path).plus(start), ty),
            None => Some(Plan::Direct(path)),
        }
    }

    fn plan_members(&self, offset: &Offset, ty: TypeId) -> Option<Plan> {
        let count = self.module.types.member_count(ty)?;
        if self.target.layout.size(&self.module.types, ty).max(count) > MAX_SPLIT_BYTES {
            return None;
        }
        let plan_member = |index| {
            let (member, start) = member_offset(self.module, self.target, ty, index);
            self.plan(&offset.plus(start), member)
        };
        (0..count).map(plan_member).collect::<Option<_>>().map(Plan::Members)
    }

    fn plan_bytes(&self, offset: &Offset, size: u32) -> Option<Plan> {
        let mut pieces = Vec::new();
        let mut in_value = 0;
        while in_value < size {
            let byte = offset.plus(in_value.into());
            let is_kept =
                self.kept_bytes > 0 && (!byte.is_constant() || (byte.constant as u64) < self.kept_bytes);
            match locate(self.shape, &byte, self.relaid.is_some(), &|_, _| false) {
                Err(Miss::NoData) if !is_kept => in_value += 1,
                Err(_) => return None,
                Ok(place) => {
                    let Kind::Scalar(scalar) = place.shape.kind else { return None };
                    let in_scalar = place.rest.constant as u32;
                    let len = (place.shape.size as u32 - in_scalar).min(size - in_value);
                    if u64::from(len) < place.shape.size && !self.may_patch {
                        return None;
                    }
                    pieces.push(Piece {
                        scalar,
                        plan: self.reach(place.path, scalar)?,
                        in_scalar,
                        in_value,
                        len,
                    });
                    in_value += len;
                }
            }
        }
        Some(Plan::Bytes(pieces))
    }
}
