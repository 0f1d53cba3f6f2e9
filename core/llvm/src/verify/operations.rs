//! The types of an operation's operands and result, for instructions and constant expressions alike.

use rustc_hash::FxHashSet;

use super::{Check, Fault, Verifier, ensure, fault};
use crate::ir::{BinaryOp, Body, CastOp, ConstId, ConstKind, Flags, Name, Opcode, Type, TypeId, Value};

const RESULT: &str = "the result";

impl Verifier<'_> {
    /// Everything but calls and `ret`.
    #[inline(always)]
    pub(super) fn operation(
        &self,
        body: &Body,
        op: Opcode,
        flags: Flags,
        ty: TypeId,
        operands: &[Value],
    ) -> Check {
        let type_of = |value: &Value| body.type_of(*value, &self.module.constants);
        match (op, operands) {
            (Opcode::Load(access), [pointer]) => self.load(access, ty, type_of(pointer)),
            (Opcode::Store(access), [value, pointer]) => self.store(access, type_of(value), type_of(pointer)),
            (Opcode::Binary(op), [left, right]) => self.binary(op, ty, type_of(left), type_of(right)),
            (Opcode::Cast(op), [value]) => self.cast(op, type_of(value), ty),
            (Opcode::GetElementPtr { source }, [pointer, indices @ ..]) => {
                self.element_pointer(body, source, ty, type_of(pointer), indices)
            }
            (Opcode::Br, [Value::Block(_)]) => Ok(()),
            (Opcode::Br, [condition, Value::Block(_), Value::Block(_)]) => {
                self.require_type("the condition", TypeId::I1, type_of(condition))
            }
            (Opcode::Alloca { allocated, .. }, [] | [_]) => {
                self.alloca(allocated, ty, operands.first().map(type_of))
            }
            (Opcode::ICmp(_) | Opcode::FCmp(_), [left, right]) => {
                self.compare(op, ty, type_of(left), type_of(right))
            }
            _ => self.rarer_operation(body, op, flags, ty, operands),
        }
    }

    #[inline(never)]
    fn rarer_operation(
        &self,
        body: &Body,
        op: Opcode,
        flags: Flags,
        ty: TypeId,
        operands: &[Value],
    ) -> Check {
        let type_of = |value: &Value| body.type_of(*value, &self.module.constants);
        self.fast_math(flags, ty)?;
        match (op, operands) {
            (Opcode::Phi, _) if operands.len().is_multiple_of(2) => operands.chunks(2).try_for_each(|pair| {
                self.require_type("an incoming block", TypeId::LABEL, type_of(&pair[1]))?;
                self.require_type("an incoming value", ty, type_of(&pair[0]))?;
                ensure(self.module.types[ty] != Type::Token, "a `phi` cannot merge tokens")
            }),
            (Opcode::Select, [condition, if_true, if_false]) => {
                self.select(ty, type_of(condition), [type_of(if_true), type_of(if_false)])
            }
            (Opcode::FNeg, [value]) => self.binary(BinaryOp::FSub, ty, type_of(value), type_of(value)),
            (Opcode::Freeze, [value]) => self.require_type(RESULT, type_of(value), ty),
            (Opcode::ExtractElement, [vector, index]) => {
                self.lane(RESULT, type_of(vector), ty, type_of(index))
            }
            (Opcode::InsertElement, [vector, element, index]) => {
                self.lane("the element", type_of(vector), type_of(element), type_of(index))?;
                self.require_type(RESULT, type_of(vector), ty)
            }
            (Opcode::ShuffleVector, [first, second, mask]) => {
                self.shuffle(ty, type_of(first), type_of(second), *mask)
            }
            (Opcode::ExtractValue, [aggregate, indices @ ..]) => {
                self.require_type(RESULT, self.member(type_of(aggregate), indices)?, ty)
            }
            (Opcode::InsertValue, [aggregate, member, indices @ ..]) => {
                self.require_type("the member", self.member(type_of(aggregate), indices)?, type_of(member))?;
                self.require_type(RESULT, type_of(aggregate), ty)
            }
            (Opcode::Switch, [value, Value::Block(_), cases @ ..]) => self.switch(type_of(value), cases),
            (Opcode::Fence(access), []) => self.fence(access),
            (Opcode::CmpXchg { access, on_failure }, [pointer, expected, new]) => {
                self.require_type("the new value", type_of(expected), type_of(new))?;
                self.compare_exchange(access, on_failure, type_of(pointer), type_of(new))
            }
            (Opcode::AtomicRmw { op, access }, [pointer, value]) => {
                self.require_type(RESULT, type_of(value), ty)?;
                self.read_modify_write(op, access, type_of(pointer), ty)
            }
            (Opcode::Unreachable, []) | (Opcode::Host(_), _) => Ok(()),
            _ => Err(fault!("`{}` cannot take these {} operands", op.keyword(), operands.len())),
        }
    }

    pub(super) fn ret(&self, body: &Body, operands: &[Value], result: TypeId) -> Check {
        let ty = operands.first().map_or(TypeId::VOID, |&value| body.type_of(value, &self.module.constants));
        self.require_type("what this function returns", result, ty)
    }

    /// Whether the type is made of floats of one kind, as fast-math flags ask.
    pub(super) fn is_made_of_floats(&self, ty: TypeId) -> bool {
        match &self.module.types[ty] {
            Type::Array { element, .. } => self.is_made_of_floats(*element),
            Type::Struct { name: Name::None, fields, .. } => fields.first().is_some_and(|&first| {
                fields.iter().all(|&field| field == first) && self.module.types.float_kind(first).is_some()
            }),
            _ => self.module.types.float_kind(ty).is_some(),
        }
    }

    #[inline]
    pub(super) fn fast_math(&self, flags: Flags, ty: TypeId) -> Check {
        let holds = !flags.intersects(Flags::FAST) || self.is_made_of_floats(ty);
        self.require(holds, "a result with fast-math flags", "floating-point", ty)
    }

    #[inline]
    fn binary(&self, op: BinaryOp, ty: TypeId, left: TypeId, right: TypeId) -> Check {
        let types = &self.module.types;
        match op {
            BinaryOp::FAdd | BinaryOp::FSub | BinaryOp::FMul | BinaryOp::FDiv | BinaryOp::FRem => {
                self.require(types.float_kind(left).is_some(), "the operands", "floating-point", left)?;
            }
            _ => self.require(types.int_bits(left).is_some(), "the operands", "integers", left)?,
        }
        self.require_type("the second operand", left, right)?;
        self.require_type(RESULT, left, ty)
    }

    fn compare(&self, op: Opcode, ty: TypeId, left: TypeId, right: TypeId) -> Check {
        let types = &self.module.types;
        let (holds, kind) = match (op, &types[types.scalar(left)]) {
            (Opcode::FCmp(_), scalar) => (matches!(scalar, Type::Float(_)), "floating-point"),
            (_, scalar) => (matches!(scalar, Type::Int(_) | Type::Pointer { .. }), "integers or pointers"),
        };
        self.require(holds, "the operands", kind, left)?;
        self.require_type("the second operand", left, right)?;
        self.require(
            types.scalar(ty) == TypeId::I1 && self.is_same_shape(ty, left),
            RESULT,
            "an `i1` for each lane",
            ty,
        )
    }

    #[inline]
    pub(super) fn is_same_shape(&self, first: TypeId, second: TypeId) -> bool {
        self.shape(first) == self.shape(second)
    }

    #[inline]
    fn shape(&self, ty: TypeId) -> Option<(u32, bool)> {
        match self.module.types[ty] {
            Type::Vector { len, scalable, .. } => Some((len, scalable)),
            _ => None,
        }
    }

    #[inline(never)]
    fn cast(&self, op: CastOp, from: TypeId, to: TypeId) -> Check {
        use Type::{Float, Int, Pointer};
        let types = &self.module.types;
        let lanes = |ty| self.shape(ty).unwrap_or((1, false));
        let bits = |ty| {
            let scalar = types.int_bits(ty).or(types.float_kind(ty).map(|kind| kind.bits()))?;
            Some((u64::from(scalar) * u64::from(lanes(ty).0), lanes(ty).1))
        };
        let is_lane_castable = match (op, &types[types.scalar(from)], &types[types.scalar(to)]) {
            (CastOp::Bitcast, Pointer { space }, Pointer { space: other })
                if space == other && lanes(from) == lanes(to) =>
            {
                return Ok(());
            }
            (CastOp::Bitcast, ..) if bits(from).is_some() && bits(from) == bits(to) => return Ok(()),
            (CastOp::Bitcast, Type::Target { .. }, _) if from == to => return Ok(()),
            (CastOp::Trunc, Int(from), Int(to)) => from > to,
            (CastOp::ZExt | CastOp::SExt, Int(from), Int(to)) => from < to,
            (CastOp::FpTrunc, Float(from), Float(to)) => from.bits() > to.bits(),
            (CastOp::FpExt, Float(from), Float(to)) => from.bits() < to.bits(),
            (CastOp::AddrSpaceCast, Pointer { space }, Pointer { space: other }) => space != other,
            (CastOp::FpToUi | CastOp::FpToSi, Float(_), Int(_))
            | (CastOp::UiToFp | CastOp::SiToFp, Int(_), Float(_))
            | (CastOp::PtrToInt | CastOp::PtrToAddr, Pointer { .. }, Int(_))
            | (CastOp::IntToPtr, Int(_), Pointer { .. }) => true,
            _ => false,
        };
        if is_lane_castable && self.is_same_shape(from, to) {
            return Ok(());
        }
        Err(fault!("`{}` cannot turn `{}` into `{}`", op.keyword(), self.show(from), self.show(to)))
    }

    fn select(&self, ty: TypeId, condition: TypeId, [if_true, if_false]: [TypeId; 2]) -> Check {
        let is_mask = self.module.types.scalar(condition) == TypeId::I1 && self.is_same_shape(condition, ty);
        self.require(
            condition == TypeId::I1 || is_mask,
            "the condition",
            "`i1`, or an `i1` for each lane",
            condition,
        )?;
        ensure(self.module.types[ty] != Type::Token, "a `select` cannot choose between tokens")?;
        self.require_type("the second choice", if_true, if_false)?;
        self.require_type(RESULT, if_true, ty)
    }

    fn require_vector(&self, ty: TypeId) -> Check {
        self.require(self.shape(ty).is_some(), "the first operand", "a vector", ty)
    }

    fn lane(&self, what: &str, vector: TypeId, element: TypeId, index: TypeId) -> Check {
        self.require_vector(vector)?;
        self.require(matches!(self.module.types[index], Type::Int(_)), "the index", "an integer", index)?;
        self.require_type(what, self.module.types.scalar(vector), element)
    }

    fn shuffle(&self, ty: TypeId, first: TypeId, second: TypeId, mask: Value) -> Check {
        let types = &self.module.types;
        self.require_vector(first)?;
        self.require_type("the second operand", first, second)?;
        let Value::Const(mask) = mask else { return ensure(false, "the mask must be a constant") };
        let mask_type = self.module.constants[mask].ty;
        let is_scalable = |ty| self.shape(ty).map(|shape| shape.1);
        let is_mask = types.scalar(mask_type) == TypeId::I32 && is_scalable(mask_type) == is_scalable(first);
        self.require(is_mask, "the mask", "a vector of `i32`", mask_type)?;
        let lanes = 2 * u64::from(types.lanes(first).unwrap_or(0));
        if !self.is_mask_below(mask, lanes) {
            return Err(fault!("each lane of the mask must be a number below {lanes}, or `poison`"));
        }
        let holds = types.scalar(ty) == types.scalar(first) && self.is_same_shape(ty, mask_type);
        self.require(holds, RESULT, "a vector as long as the mask", ty)
    }

    fn is_mask_below(&self, mask: ConstId, lanes: u64) -> bool {
        match &self.module.constants[mask].kind {
            ConstKind::Null | ConstKind::Undef | ConstKind::Poison => true,
            ConstKind::Int(lane) => *lane < lanes,
            ConstKind::Splat(lane) => self.is_mask_below(*lane, lanes),
            ConstKind::Aggregate(members) => members.iter().all(|&lane| self.is_mask_below(lane, lanes)),
            _ => false,
        }
    }

    /// The type that the indices of `extractvalue` or `insertvalue` select.
    fn member(&self, aggregate: TypeId, indices: &[Value]) -> Result<TypeId, Fault> {
        let types = &self.module.types;
        ensure(!indices.is_empty(), "at least one index is needed")?;
        indices.iter().try_fold(aggregate, |ty, &index| {
            let index = self
                .module
                .as_int(index)
                .filter(|&index| types.is_aggregate(ty) && Some(index) < types.member_count(ty));
            index
                .and_then(|index| types.member(ty, index))
                .ok_or_else(|| fault!("`{}` has no such member", self.show(ty)))
        })
    }

    fn switch(&self, ty: TypeId, cases: &[Value]) -> Check {
        self.require(
            matches!(self.module.types[ty], Type::Int(_)),
            "the value of a `switch`",
            "an integer",
            ty,
        )?;
        let mut seen = FxHashSet::default();
        cases.chunks(2).try_for_each(|case| {
            let &[Value::Const(value), Value::Block(_)] = case else {
                return ensure(false, "a case is a constant and a block");
            };
            let constant = &self.module.constants[value];
            ensure(
                matches!(constant.kind, ConstKind::Int(_) | ConstKind::WideInt(_)),
                "a case must be a number",
            )?;
            self.require_type("a case", ty, constant.ty)?;
            match (seen.insert(value), self.module.as_signed(case[0])) {
                (true, _) => Ok(()),
                (false, Some(number)) => Err(fault!("this `switch` has two cases for {number}")),
                (false, None) => ensure(false, "this `switch` has two cases for one number"),
            }
        })
    }
}
