//! Adds instructions and blocks to one function, each stamped with where it came from and why.

mod control;
mod fold;
mod functions;
mod members;
mod operations;

pub use functions::{add_global, declare};
pub use members::LaneRule;
use rustc_hash::FxHashMap;
use spvlab_diagnostics::{Diagnostic, Origin, Reason};
use spvlab_llvm::ir::{
    Align, Block, BlockId, Body, Flags, GlobalId, Inst, InstId, MetadataId, Module, Name, Opcode, TypeId,
    Value,
};

use crate::Target;

/// Appends to the end of the current block. An operation on constants, or one that changes
/// nothing, adds no instruction; [`Builder::push`] always adds one.
pub struct Builder<'a> {
    /// The function's own body is empty here while it is being built.
    pub module: &'a mut Module,
    pub body: &'a mut Body,
    pub target: &'a Target,
    pub function: GlobalId,
    /// The fast-math flags that floating-point operations get.
    pub fast_math: Flags,
    block: BlockId,
    origin: Origin,
    reason: Reason,
    location: Option<MetadataId>,
    /// Put at the top of the entry block when building ends.
    variables: Vec<InstId>,
    /// The members that each block has already taken out of a value.
    extracted: FxHashMap<(BlockId, Value, u64), Value>,
}

impl Builder<'_> {
    /// Lends out a builder at the end of the function's entry block. `reason` answers "why is
    /// this here?" for what is added. `None` if the global is not a function.
    pub fn edit<T>(
        module: &mut Module,
        target: &Target,
        function: GlobalId,
        reason: &'static str,
        edit: impl FnOnce(&mut Builder) -> T,
    ) -> Option<T> {
        let origin = module.globals[function].origin;
        let reason = module.reasons.intern(reason);
        module.edit_body(function, |module, body| {
            if body.order.is_empty() {
                let entry = body.blocks.push(Block { origin: origin.because(reason), ..Block::default() });
                body.order.push(entry);
            }
            let mut builder = Builder {
                block: body.order[0],
                module,
                body,
                target,
                function,
                fast_math: Flags::empty(),
                origin,
                reason,
                location: None,
                variables: Vec::new(),
                extracted: FxHashMap::default(),
            };
            let result = edit(&mut builder);
            let entry = builder.body.order[0];
            builder.body.blocks[entry].insts.splice(..0, builder.variables);
            result
        })
    }

    /// What follows stands for `inst`: it gets its span, its `!dbg` and its fast-math flags.
    #[inline]
    pub fn stand_for(&mut self, inst: InstId) {
        let inst = &self.body[inst];
        (self.origin, self.location) = (inst.origin, inst.location);
        self.fast_math = inst.flags & Flags::FAST;
    }

    /// Changes the reason given for what follows.
    pub fn because(&mut self, reason: &'static str) {
        self.reason = self.module.reasons.intern(reason);
    }

    /// The origin of what is added now.
    #[inline]
    pub fn origin(&self) -> Origin {
        self.origin.because(self.reason)
    }

    /// An error at the instruction that the builder stands for.
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.origin.span, message)
    }

    #[inline]
    pub fn type_of(&self, value: Value) -> TypeId {
        self.body.type_of(value, &self.module.constants)
    }

    /// The width of an integer value or of its lanes; 0 for any other value.
    #[inline]
    pub fn bits_of(&self, value: Value) -> u32 {
        self.module.types.int_bits(self.type_of(value)).unwrap_or(0)
    }

    /// Makes an instruction that is in no block yet.
    pub fn create(&mut self, op: Opcode, flags: Flags, ty: TypeId, operands: &[Value]) -> InstId {
        let operands = self.body.add_operands(operands);
        let (origin, location) = (self.origin(), self.location);
        self.body.insts.push(Inst {
            op,
            flags,
            ty,
            operands,
            name: Name::None,
            origin,
            location,
            attachments: None,
        })
    }

    /// Appends an instruction that is in no block.
    #[inline]
    pub fn place(&mut self, inst: InstId) -> Value {
        self.body.blocks[self.block].insts.push(inst);
        Value::Inst(inst)
    }

    pub fn push(&mut self, op: Opcode, ty: TypeId, operands: &[Value]) -> Value {
        self.push_flagged(op, Flags::empty(), ty, operands)
    }

    pub fn push_flagged(&mut self, op: Opcode, flags: Flags, ty: TypeId, operands: &[Value]) -> Value {
        let inst = self.create(op, flags, ty, operands);
        self.place(inst)
    }

    /// Appends a copy of `inst`, with its flags and attachments, on other operands.
    pub fn copy(&mut self, inst: InstId, ty: TypeId, operands: &[Value]) -> Value {
        let Inst { op, flags, attachments, .. } = self.body[inst];
        let copy = self.create(op, flags, ty, operands);
        self.body[copy].attachments = attachments;
        self.place(copy)
    }

    /// An `alloca` at the top of the entry block.
    pub fn variable(&mut self, allocated: TypeId) -> Value {
        let align = Some(Align::of(self.target.layout.align(&self.module.types, allocated)));
        let inst = self.create(Opcode::Alloca { allocated, align }, Flags::empty(), TypeId::PTR, &[]);
        self.variables.push(inst);
        Value::Inst(inst)
    }
}
