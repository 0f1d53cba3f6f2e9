//! Terminators, and the phis that they feed.

use smallvec::SmallVec;
use spvlab_llvm::ir::{BlockId, ConstKind, EntityRef, InstId, Opcode, Value};
use spvlab_spirv::spv::Op;

use super::{Emitter, Ty, Typed};
use crate::queries::{self, incoming};

/// A phi's operands are made where they are valid, at the end of each predecessor, which may come
/// before or after the phi. They are written into the phi when the function is complete.
#[derive(Default)]
pub(super) struct Phis {
    /// One entry for each operand pair of each phi, in the order of the function.
    edges: Vec<Edge>,
    /// For each block, the last edge that leaves it.
    last_from: Vec<Option<u32>>,
    /// How many edges belong to phis that are already emitted.
    emitted: usize,
}

#[derive(Clone, Copy)]
struct Edge {
    phi: InstId,
    value: Value,
    /// The previous edge from the same block.
    previous: Option<u32>,
    /// The value's id, and the position of its word in the code.
    id: u32,
    word: Option<usize>,
}

impl Emitter<'_> {
    /// Gives each phi its id and type. A phi of images stands for a variable until its block begins.
    pub(super) fn plan_phis(&mut self) {
        let body = self.frame.body;
        let mut phis = std::mem::take(&mut self.frame.phis);
        phis.edges.clear();
        phis.emitted = 0;
        phis.last_from.clear();
        phis.last_from.resize(body.blocks.len(), None);
        for &block in &body.order {
            for phi in queries::phis(body, block) {
                self.origin = body[phi].origin;
                let ty =
                    self.with_pointee(body[phi].ty, self.pointees.of(self.frame.scope, Value::Inst(phi)));
                self.frame.values[phi.index()] = Typed { id: self.fresh_id(), ty };
                let variable = self.is_image_or_sampler(ty).then(|| self.stand_in_variable(ty).id);
                for (value, from) in incoming(body, phi) {
                    let previous = phis.last_from[from.index()].replace(phis.edges.len() as u32);
                    phis.edges.push(Edge { phi, value, previous, id: variable.unwrap_or(0), word: None });
                }
            }
        }
        self.frame.phis = phis;
    }

    pub(super) fn stand_in_variable(&mut self, ty: Ty) -> Typed {
        self.because("SPIR-V can choose between such values only through memory.", |this| {
            this.local_variable(ty)
        })
    }

    /// Emits the phis that open `block`, and returns how many there are.
    pub(super) fn phis(&mut self, block: BlockId) -> usize {
        let body = self.frame.body;
        let insts = &body.blocks[block].insts;
        let count = queries::phis(body, block).count();
        let mut loads = Vec::new();
        for &phi in &insts[..count] {
            self.origin = body[phi].origin;
            let Typed { id, ty } = self.frame.values[phi.index()];
            let mut words: SmallVec<[u32; 8]> = smallvec::smallvec![self.type_id(ty), id];
            self.name(id, body[phi].name);
            let first = self.frame.phis.emitted;
            self.frame.phis.emitted += body.operands(phi).len() / 2;
            if self.is_image_or_sampler(ty) {
                loads.push(([words[0], id, self.frame.phis.edges[first].id], self.origin));
                continue;
            }
            let start = self.frame.code.words().len() + 1;
            for (edge, (_, from)) in self.frame.phis.edges[first..].iter_mut().zip(incoming(body, phi)) {
                edge.word = Some(start + words.len());
                words.extend([0, self.frame.labels[from.index()]]);
            }
            if words.len() >= spvlab_spirv::MAX_INSTRUCTION_WORDS {
                self.refuse("this phi has more operands than one SPIR-V instruction can hold");
            }
            self.effect(Op::Phi, &words);
        }
        for (words, origin) in loads {
            self.code().push(Op::Load, &words, origin);
        }
        count
    }

    fn feed_phis(&mut self, block: BlockId) {
        let mut next = self.frame.phis.last_from[block.index()];
        while let Some(at) = next {
            let Edge { phi, value, previous, id: variable, .. } = self.frame.phis.edges[at as usize];
            let ty = self.frame.values[phi.index()].ty;
            self.at(self.frame.body[phi].origin, |this| {
                let value = this.coerced(value, ty).id;
                if this.is_image_or_sampler(ty) {
                    this.effect(Op::Store, &[variable, value]);
                } else {
                    this.frame.phis.edges[at as usize].id = value;
                }
            });
            next = previous;
        }
    }

    pub(super) fn fill_phis(&mut self) {
        let words = self.frame.code.words_mut();
        for edge in &self.frame.phis.edges {
            if let Some(word) = edge.word.and_then(|at| words.get_mut(at)) {
                *word = edge.id;
            }
        }
    }

    pub(super) fn terminator(&mut self, block: BlockId, inst: InstId) {
        self.feed_phis(block);
        let body = self.frame.body;
        let (op, operands): (Op, SmallVec<[u32; 8]>) = match (body[inst].op, body.operands(inst)) {
            (Opcode::Ret, []) => (Op::Return, SmallVec::new()),
            (Opcode::Ret, &[value]) => {
                (Op::ReturnValue, smallvec::smallvec![self.coerced(value, self.frame.result).id])
            }
            (Opcode::Br, &[_, target, other]) if target == other => (Op::Branch, self.ids(&[target])),
            (Opcode::Br, operands @ [_]) => (Op::Branch, self.ids(operands)),
            (Opcode::Br, operands) => (Op::BranchConditional, self.ids(operands)),
            (Opcode::Switch, operands) => (Op::Switch, self.switch_operands(operands)),
            (Opcode::Unreachable, _) => (Op::Unreachable, SmallVec::new()),
            (op, _) => return self.refuse_host_instruction(op),
        };
        if self.target.is_vulkan() {
            self.structured_merge(block);
        } else {
            self.loop_control(block, inst);
        }
        self.effect(op, &operands);
    }

    #[inline(always)]
    pub fn ids(&mut self, values: &[Value]) -> SmallVec<[u32; 8]> {
        let mut ids = SmallVec::new();
        for &value in values {
            ids.push(self.value(value).id);
        }
        ids
    }

    fn switch_operands(&mut self, operands: &[Value]) -> SmallVec<[u32; 8]> {
        let selector = self.value(operands[0]);
        let mut words = self.ids(&operands[..2]);
        for case in operands[2..].chunks_exact(2) {
            words.extend(match self.module.const_kind(case[0]) {
                Some(ConstKind::WideInt(value)) => self.literal(selector.ty, &value.to_u32_digits()),
                Some(&ConstKind::Int(bits)) => self.literal(selector.ty, &[bits as u32, (bits >> 32) as u32]),
                _ => continue,
            });
            words.push(self.value(case[1]).id);
        }
        words
    }
}
