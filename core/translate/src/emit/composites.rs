//! Vectors and aggregates as values, and `select`.

use smallvec::SmallVec;
use spvlab_llvm::ir::{ConstKind, Value};
use spvlab_spirv::spv::Op;

use super::function::Operation;
use super::{Emitter, SpirvType, Ty, Typed};

/// The component of `OpVectorShuffle` that stands for no lane.
const UNDEFINED_LANE: u32 = u32::MAX;

impl Emitter<'_> {
    pub(super) fn extract_element(&mut self, operation: &Operation<'_>) -> Typed {
        let (vector, index) = (self.value(operation.operands[0]), operation.operands[1]);
        let ty = self.scalar(vector.ty);
        match self.module.as_int(index) {
            Some(lane) if lane < self.lanes(vector.ty).into() => self.extract(vector, lane as u32),
            Some(_) => self.null(ty),
            None => {
                let index = self.value(index);
                self.inst(Op::VectorExtractDynamic, ty, &[vector.id, index.id])
            }
        }
    }

    pub(super) fn insert_element(&mut self, operation: &Operation<'_>) -> Typed {
        let [vector, element] = [0, 1].map(|at| self.value(operation.operands[at]));
        let index = operation.operands[2];
        match self.module.as_int(index) {
            Some(lane) if lane < self.lanes(vector.ty).into() => {
                self.inst(Op::CompositeInsert, vector.ty, &[element.id, vector.id, lane as u32])
            }
            Some(_) => vector,
            None => {
                let index = self.value(index);
                self.inst(Op::VectorInsertDynamic, vector.ty, &[vector.id, element.id, index.id])
            }
        }
    }

    pub(super) fn shuffle(&mut self, operation: &Operation<'_>) -> Typed {
        let ty = self.lower(operation.ty);
        let mut operands = self.ids(&operation.operands[..2]);
        let undefined = if self.frame.freezes || self.target.is_vulkan() { 0 } else { UNDEFINED_LANE };
        let component = |lane| self.module.as_int(Value::Const(lane)).map_or(undefined, |index| index as u32);
        let lanes = 0..self.lanes(ty);
        match self.module.const_kind(operation.operands[2]) {
            Some(ConstKind::Aggregate(mask)) => operands.extend(mask.iter().copied().map(component)),
            Some(ConstKind::Splat(lane)) => operands.extend(lanes.map(|_| component(*lane))),
            Some(ConstKind::Null) => operands.extend(lanes.map(|_| 0)),
            _ => operands.extend(lanes.map(|_| undefined)),
        }
        self.inst(Op::VectorShuffle, ty, &operands)
    }

    pub fn extract(&mut self, composite: Typed, index: u32) -> Typed {
        let ty = self.member(composite.ty, index.into()).unwrap_or(composite.ty);
        self.inst(Op::CompositeExtract, ty, &[composite.id, index])
    }

    fn with_indices(&self, ids: &[u32], indices: &[Value]) -> SmallVec<[u32; 8]> {
        let literals = indices.iter().map(|&index| self.module.as_int(index).unwrap_or(0) as u32);
        ids.iter().copied().chain(literals).collect()
    }

    pub(super) fn extract_value(&mut self, operation: &Operation<'_>) -> Typed {
        let (aggregate, ty) = (self.value(operation.operands[0]), self.lower(operation.ty));
        self.inst(Op::CompositeExtract, ty, &self.with_indices(&[aggregate.id], &operation.operands[1..]))
    }

    pub(super) fn insert_value(&mut self, operation: &Operation<'_>) -> Typed {
        let (aggregate, member) = (self.value(operation.operands[0]), self.operand(operation.operands[1]));
        let operands = self.with_indices(&[member.id, aggregate.id], &operation.operands[2..]);
        self.inst(Op::CompositeInsert, aggregate.ty, &operands)
    }

    /// A scalar in each of `lanes` lanes. A vector stays as it is.
    pub fn splat(&mut self, value: Typed, lanes: u32) -> Typed {
        if lanes == 1 || self.lanes(value.ty) > 1 {
            return value;
        }
        let ty = self.vector_type(value.ty, lanes);
        self.because("SPIR-V wants this scalar operand as a vector.", |this| {
            this.inst(Op::CompositeConstruct, ty, &vec![value.id; lanes as usize])
        })
    }

    pub(super) fn select(&mut self, operation: &Operation<'_>) -> Typed {
        let mut condition = self.value(operation.operands[0]);
        let ty = self.with_pointee(operation.ty, self.inferred_pointee(operation));
        let choices = [1, 2].map(|at| self.coerced(operation.operands[at], ty));
        let selectable = match self.kind(ty) {
            SpirvType::Bool | SpirvType::Int { .. } | SpirvType::Float(_) | SpirvType::Pointer(..) => true,
            SpirvType::Vector(..) => true,
            SpirvType::Array { .. } | SpirvType::Struct { .. } => self.target.may_use(4),
            _ => false,
        };
        if !selectable {
            return self.select_through_memory(condition, choices);
        }
        if !self.target.guarantees(4) {
            condition = self.splat(condition, self.lanes(ty));
        }
        self.inst(Op::Select, ty, &[condition.id, choices[0].id, choices[1].id])
    }

    /// Puts both values in an array, and loads the one that the condition indexes.
    pub fn select_through_memory(&mut self, condition: Typed, [if_true, if_false]: [Typed; 2]) -> Typed {
        let pair = self.intern(SpirvType::Array { element: if_true.ty, len: Some(2), stride: None });
        let variable = self.stand_in_variable(pair);
        let slot_type = self.pointer_type(spvlab_spirv::spv::StorageClass::Function, if_true.ty);
        for (index, value) in [(0, if_false), (1, if_true)] {
            let index = self.word(index);
            let slot = self.inst(Op::AccessChain, slot_type, &[variable.id, index]);
            self.effect(Op::Store, &[slot.id, value.id]);
        }
        let index = self.resize(condition, Ty::U32, false);
        let slot = self.inst(Op::AccessChain, slot_type, &[variable.id, index.id]);
        self.inst(Op::Load, if_true.ty, &[slot.id])
    }
}
