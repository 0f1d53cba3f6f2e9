//! Takes vectors, arrays and structs apart and puts them together.

use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{ConstId, ConstKind, Opcode, TypeId, Value};

use super::Builder;

/// Computes one lane of a result from that lane of each operand.
pub type LaneRule<'r> = &'r mut dyn FnMut(&mut Builder, &[Value]) -> Result<Value, Diagnostic>;

impl Builder<'_> {
    /// A lane, element or field. Looks through constants and through the insertions that built `whole`.
    pub fn member(&mut self, mut whole: Value, index: u64) -> Value {
        // A chain that is longer than the value has members is not worth following.
        for _ in 0..self.module.types.member_count(self.type_of(whole)).unwrap_or(0) {
            let Some((before, position, inserted)) = self.as_insertion(whole) else { break };
            if position == index {
                return inserted;
            }
            whole = before;
        }
        self.extract(whole, index)
    }

    fn extract(&mut self, whole: Value, index: u64) -> Value {
        if let Value::Const(constant) = whole
            && let Some(member) = self.module.const_member(constant, index)
        {
            return Value::Const(member);
        }
        let types = &self.module.types;
        let ty = self.type_of(whole);
        let op = if types.is_aggregate(ty) { Opcode::ExtractValue } else { Opcode::ExtractElement };
        let Some(member) = types.member(ty, index) else { return whole };
        let key = (self.block, whole, index);
        if let Some(&extracted) = self.extracted.get(&key) {
            return extracted;
        }
        let index = self.int(TypeId::I32, index as i64);
        let extracted = self.push(op, member, &[whole, index]);
        self.extracted.insert(key, extracted);
        extracted
    }

    /// Every lane, element or field; a scalar is its own only member.
    pub fn members(&mut self, mut whole: Value) -> Vec<Value> {
        let count = self.module.types.member_count(self.type_of(whole)).unwrap_or(1);
        let mut found = vec![None; count as usize];
        for _ in 0..count {
            let Some((before, position, inserted)) = self.as_insertion(whole) else { break };
            if position < count {
                found[position as usize].get_or_insert(inserted);
            }
            whole = before;
        }
        (0..).zip(found).map(|(index, member)| member.unwrap_or_else(|| self.extract(whole, index))).collect()
    }

    /// The old value, the position and the new member, if `value` replaces one whole member.
    fn as_insertion(&self, value: Value) -> Option<(Value, u64, Value)> {
        let Value::Inst(inst) = value else { return None };
        match (self.body[inst].op, self.body.operands(inst)) {
            (Opcode::InsertElement | Opcode::InsertValue, &[before, inserted, position]) => {
                Some((before, self.module.as_int(position)?, inserted))
            }
            _ => None,
        }
    }

    /// `whole` with another lane, element or field.
    pub fn with_member(&mut self, whole: Value, index: u64, member: Value) -> Value {
        let ty = self.type_of(whole);
        let op = if self.module.types.is_aggregate(ty) { Opcode::InsertValue } else { Opcode::InsertElement };
        let index = self.int(TypeId::I32, index as i64);
        self.push(op, ty, &[whole, member, index])
    }

    /// The inverse of [`Self::members`].
    pub fn assemble(&mut self, ty: TypeId, members: &[Value]) -> Value {
        if self.module.types.member_count(ty).is_none() {
            return members[0];
        }
        let constants: Option<Box<[ConstId]>> =
            members.iter().map(|&member| self.as_literal(member)).collect();
        if let Some(constants) = constants {
            return Value::Const(self.module.constants.intern(ty, ConstKind::Aggregate(constants)));
        }
        let mut whole = self.poison(ty);
        for (index, &member) in (0..).zip(members) {
            if self.module.const_kind(member) != Some(&ConstKind::Poison) {
                whole = self.with_member(whole, index, member);
            }
        }
        whole
    }

    /// A constant that holds no address.
    fn as_literal(&self, value: Value) -> Option<ConstId> {
        use ConstKind::{Float, Int, Null, Poison, Undef, WideInt};
        let Value::Const(constant) = value else { return None };
        matches!(self.module.constants[constant].kind, Int(_) | WideInt(_) | Float(_) | Null | Undef | Poison)
            .then_some(constant)
    }

    /// `scalar` in every lane of `shape`, or itself if `shape` is not a vector.
    pub fn splat(&mut self, shape: TypeId, scalar: Value) -> Value {
        let ty = self.module.types.shaped_like(shape, self.type_of(scalar));
        self.assemble(ty, &vec![scalar; self.module.types.lanes(shape).unwrap_or(1) as usize])
    }

    /// Builds a value of type `ty` lane by lane. `lane` gets that lane of each vector operand,
    /// and each other operand as it is.
    pub fn map_lanes(&mut self, ty: TypeId, operands: &[Value], lane: LaneRule) -> Result<Value, Diagnostic> {
        let columns: Vec<Vec<Value>> = operands.iter().map(|&operand| self.members(operand)).collect();
        let count = columns.iter().map(Vec::len).max().unwrap_or(1);
        let mut row = Vec::new();
        let mut lanes = Vec::with_capacity(count);
        for index in 0..count {
            row.clear();
            row.extend(columns.iter().map(|column| column[index.min(column.len() - 1)]));
            lanes.push(lane(self, &row)?);
        }
        Ok(self.assemble(ty, &lanes))
    }
}
