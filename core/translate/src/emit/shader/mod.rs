//! What emission does differently for Vulkan. The shader passes have left only exactly typed
//! pointers, handles that come straight from their bindings, and structured control flow.

mod cooperation;
mod images;
mod intrinsics;
mod math;
mod resources;
mod stages;
mod table;
mod variables;

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use spvlab_llvm::ir::{BinaryOp, BlockId, Flags, GlobalId, Opcode, SecondaryMap, Value};
use spvlab_spirv::spv::{Decoration, LoopControl, Op};

use self::table::Row;
pub use self::table::intrinsic_names;
use super::function::Operation;
use super::{Emitter, Ty, Typed};
use crate::passes::shader::calls::{LOOP_MERGE, SELECTION_MERGE, callee_name};
use crate::passes::shader::resources::Binding;
use crate::passes::shader::shape::Shapes;

#[derive(Default)]
pub(super) struct State {
    /// For each function that has been called, its row if it has one.
    rows: SecondaryMap<GlobalId, Option<Option<&'static Row>>>,
    entries: OnceCell<Vec<GlobalId>>,
    shapes: Shapes,
    bindings: FxHashMap<Binding, Typed>,
    /// Blocks that exist only because their one member cannot be a block itself.
    wrappers: FxHashSet<Ty>,
    /// The pointers into descriptors that invocations may choose differently.
    non_uniform: FxHashSet<u32>,
    flat_inputs: FxHashSet<u32>,
    writes_depth: bool,
}

impl Emitter<'_> {
    /// Asked first about each instruction but phis and terminators. `None` leaves it to the shared code.
    pub(super) fn shader_operation(&mut self, operation: &Operation<'_>) -> Option<Typed> {
        match operation.op {
            Opcode::Call(_) => self.shader_call(operation),
            Opcode::GetElementPtr { .. } => {
                Some(self.member_pointer(operation.operands[0], operation.operands.get(2..)?))
            }
            Opcode::Binary(BinaryOp::SRem) => {
                Some(self.signed_remainder(operation.operands[0], operation.operands[1]))
            }
            Opcode::Binary(op @ (BinaryOp::FAdd | BinaryOp::FSub | BinaryOp::FMul))
                if !operation.flags.intersects(Flags::CONTRACT | Flags::REASSOC) =>
            {
                let result = self.binary(op, operation);
                self.because("The IR does not let this operation be fused with another.", |this| {
                    this.decorate(result.id, Decoration::NoContraction, &[]);
                });
                Some(result)
            }
            _ => None,
        }
    }

    fn member_pointer(&mut self, base: Value, path: &[Value]) -> Typed {
        let base = self.value(base);
        let path: SmallVec<[_; 4]> =
            path.iter().map(|&index| (self.value(index).id, self.module.as_int(index))).collect();
        self.content_chain(base, &path)
    }

    /// An access chain into what a variable holds, past the block that may wrap it.
    /// Each index comes with its value if it is a constant.
    fn content_chain(&mut self, base: Typed, path: &[(u32, Option<u64>)]) -> Typed {
        let mut pointee = self.pointee_of(base);
        let mut operands: SmallVec<[u32; 6]> = smallvec::smallvec![base.id];
        let wrapper = self.shader.wrappers.contains(&pointee).then(|| (self.word(0), Some(0)));
        for &(index, constant) in wrapper.iter().chain(path) {
            pointee = self.member(pointee, constant.unwrap_or(0)).unwrap_or(pointee);
            operands.push(index);
        }
        let ty = self.pointer_type(self.class_of(base), pointee);
        let pointer = self.inst(Op::AccessChain, ty, &operands);
        self.follow_uniformity(base, pointer)
    }

    /// Called right before a block's terminator.
    pub(super) fn structured_merge(&mut self, block: BlockId) {
        let (module, body) = (self.module, self.frame.body);
        let Some(&call) = body.blocks[block].insts.iter().nth_back(1) else { return };
        let (op, label_count) = match callee_name(module, body, call) {
            LOOP_MERGE => (Op::LoopMerge, 2),
            SELECTION_MERGE => (Op::SelectionMerge, 1),
            _ => return,
        };
        let (labels, controls) = module.arguments(body, call).split_at(label_count);
        let mut operands = self.ids(labels);
        operands.extend(
            controls.iter().filter_map(|&control| module.as_int(control)).map(|control| control as u32),
        );
        if op == Op::LoopMerge && operands[2] != LoopControl::PARTIAL_COUNT.bits() {
            operands.pop();
        }
        self.at(body[call].origin, |this| this.effect(op, &operands));
    }
}
