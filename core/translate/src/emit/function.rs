//! Functions: their signatures, their blocks, and the values inside them.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use spvlab_llvm::ir::{BlockId, Body, EntityRef, Flags, Function, GlobalId, InstId, Opcode, TypeId, Value};
use spvlab_spirv::Stream;
use spvlab_spirv::spv::{Op, StorageClass};

use super::branches::Phis;
use super::debug::Line;
use super::loops::LoopHint;
use super::{Emitter, SpirvType, Ty, Typed};
use crate::inference::Scope;
use crate::queries::{is_undefined, result_type};

/// Clearing a table takes as long as it is large, so one long block must not slow all later ones.
const USUAL_CASTS: usize = 28;

/// An instruction or a constant expression.
pub(crate) struct Operation<'a> {
    pub op: Opcode,
    pub flags: Flags,
    pub ty: TypeId,
    pub operands: &'a [Value],
    pub inst: Option<InstId>,
}

/// The function being emitted. Its buffers are kept for the next one.
pub(super) struct Frame<'m> {
    pub body: &'m Body,
    pub scope: Scope,
    pub result: Ty,
    params: Vec<Typed>,
    pub values: Vec<Typed>,
    pub labels: Vec<u32>,
    label: u32,
    /// Variables, which open the entry block wherever they were asked for.
    variables: Stream,
    pub code: Stream,
    /// Pointer casts that the current block has made.
    pub casts: FxHashMap<(u32, Ty), Typed>,
    pub phis: Phis,
    pub loop_hints: FxHashMap<BlockId, LoopHint>,
    pub line: Option<Line>,
    /// SPIR-V has no `freeze`. So a function with one uses zero for `OpUndef`, which may differ at each
    /// use, and leaves out the flags that make poison.
    pub freezes: bool,
}

impl<'m> Frame<'m> {
    pub fn new(body: &'m Body) -> Self {
        Self {
            body,
            scope: Scope::default(),
            result: Ty::VOID,
            params: Vec::new(),
            values: Vec::new(),
            labels: Vec::new(),
            label: 0,
            variables: Stream::default(),
            code: Stream::default(),
            casts: FxHashMap::default(),
            phis: Phis::default(),
            loop_hints: FxHashMap::default(),
            line: None,
            freezes: false,
        }
    }
}

impl<'m> Emitter<'m> {
    pub(super) fn function_definitions(&mut self) {
        let definitions = || self.module.functions().filter(|(_, function)| !function.is_declaration());
        let instructions: usize = definitions().map(|(_, function)| function.body.insts.len()).sum();
        self.out.functions.reserve(instructions * 3 / 2, instructions * 8);
        for (id, function) in definitions() {
            self.origin = self.module.globals[id].origin;
            self.define_function(id, function);
        }
    }

    /// A function's id and type. An import is declared at its first use.
    pub fn function(&mut self, id: GlobalId, function: &Function) -> Typed {
        if let Some(known) = self.globals[id] {
            return known;
        }
        let global = &self.module.globals[id];
        self.at(global.origin, |this| {
            let signature = Typed { ty: this.signature(id, function), id: this.fresh_id() };
            this.globals[id] = Some(signature);
            if function.is_declaration() {
                let mut header = Stream::default();
                this.function_header(id, function, signature, &mut header);
                this.linkage(signature.id, id, true);
                header.push(Op::FunctionEnd, &[], this.origin);
                this.out.declarations.append(&mut header);
            }
            signature
        })
    }

    fn signature(&mut self, id: GlobalId, function: &Function) -> Ty {
        let scope = self.pointees.scope(id);
        let result = result_type(self.module, id);
        let result = self.with_pointee(result, self.pointees.of_result(scope));
        let params = function.body.params.iter().map(|(param, &declared)| {
            let by_value = self.module.attribute(function.attributes.param(param.index()), "byval").is_some();
            let stated = declared.pointee.filter(|_| self.target.is_vulkan());
            let ty = self.with_pointee(declared.ty, self.pointees.of(scope, Value::Param(param)).or(stated));
            match self.as_pointer(ty) {
                Some((_, pointee)) if by_value && declared.ty == TypeId::PTR => {
                    self.pointer_type(StorageClass::Function, pointee)
                }
                // The host can pass no generic pointer, and what it passes as a `ptr` is a buffer.
                Some((StorageClass::Generic, pointee))
                    if declared.ty == TypeId::PTR && function.convention.is_kernel() =>
                {
                    self.pointer_type(StorageClass::CrossWorkgroup, pointee)
                }
                _ => ty,
            }
        });
        let params = params.collect();
        self.intern(SpirvType::Function(result, params))
    }

    /// The lowered type, pointing to `pointee` if it is a pointer and that is known.
    pub(super) fn with_pointee(&mut self, ty: TypeId, pointee: Option<TypeId>) -> Ty {
        let canonical = self.lower(ty);
        match (self.as_pointer(canonical), pointee) {
            (Some((class, _)), Some(pointee)) => {
                let pointee = self.lower(pointee);
                self.pointer_type(class, pointee)
            }
            _ => canonical,
        }
    }

    pub(super) fn result_and_params(&self, function: Ty) -> (Ty, SmallVec<[Ty; 8]>) {
        match self.kind(function) {
            SpirvType::Function(result, params) => (*result, SmallVec::from_slice(params)),
            _ => (Ty::VOID, SmallVec::new()),
        }
    }

    /// Writes `OpFunction` and the parameters, with their names and decorations.
    pub(super) fn function_header(
        &mut self,
        id: GlobalId,
        function: &Function,
        signature: Typed,
        into: &mut Stream,
    ) -> Vec<Typed> {
        let (result, params) = self.result_and_params(signature.ty);
        let operands =
            [self.type_id(result), signature.id, self.function_control(function), self.type_id(signature.ty)];
        into.push(Op::Function, &operands, self.origin);
        self.name(signature.id, self.module.globals[id].name);
        let params: Vec<_> = params.iter().map(|&ty| Typed { id: self.fresh_id(), ty }).collect();
        for (param, declared) in params.iter().zip(function.body.params.values()) {
            let origin = spvlab_diagnostics::Origin { span: declared.span, ..self.origin };
            into.push(Op::FunctionParameter, &[self.type_id(param.ty), param.id], origin);
            self.at(origin, |this| this.name(param.id, declared.name));
        }
        if !self.target.is_vulkan() {
            self.decorate_signature(id, function, signature.id, &params);
        }
        params
    }

    fn define_function(&mut self, id: GlobalId, function: &'m Function) {
        let (body, header_origin) = (&function.body, self.origin);
        let signature = self.function(id, function);
        if !self.is_entry_point(function) {
            self.linkage(signature.id, id, false);
        }
        let mut text = std::mem::take(&mut self.out.functions);
        self.function_line(id, &mut text);
        self.frame.params = self.function_header(id, function, signature, &mut text);
        self.enter(id, body, signature.ty);
        for &block in &body.order {
            self.block(block);
        }
        self.fill_phis();
        self.unreachable_merge_blocks();
        let entry = body.order[0];
        text.push(Op::Label, &[self.frame.labels[entry.index()]], body.blocks[entry].origin);
        text.append(&mut self.frame.variables);
        text.append(&mut self.frame.code);
        text.push(Op::FunctionEnd, &[], header_origin);
        self.out.functions = text;
        self.in_function = false;
    }

    fn enter(&mut self, id: GlobalId, body: &'m Body, signature: Ty) {
        self.in_function = true;
        self.frame.body = body;
        self.frame.scope = self.pointees.scope(id);
        self.frame.result = self.result_and_params(signature).0;
        // One that a pass has removed counts too.
        self.frame.freezes = body.insts.values().any(|inst| matches!(inst.op, Opcode::Freeze));
        if !self.target.is_vulkan() {
            self.calls.note(self.module, id, body);
        }
        self.frame.values.clear();
        self.frame.values.resize(body.insts.len(), Typed::NONE);
        self.frame.labels.clear();
        self.frame.labels.resize(body.blocks.len(), 0);
        for &block in &body.order {
            self.frame.labels[block.index()] = self.fresh_id();
        }
        self.plan_phis();
        self.plan_loops();
    }

    /// The label of the block being emitted.
    pub fn block_label(&self) -> u32 {
        self.frame.label
    }

    #[inline(never)]
    fn block(&mut self, block: BlockId) {
        let body = self.frame.body;
        let (label, contents) = (self.frame.labels[block.index()], &body.blocks[block]);
        self.frame.label = label;
        self.origin = contents.origin;
        self.name(label, contents.name);
        if block != body.order[0] {
            self.effect(Op::Label, &[label]);
            self.frame.line = None;
        }
        if !self.frame.casts.is_empty() {
            self.frame.casts.clear();
            self.frame.casts.shrink_to(USUAL_CASTS);
        }
        let phis = self.phis(block);
        let Some((&last, insts)) = contents.insts[phis..].split_last() else { return };
        for &id in insts {
            let inst = &body[id];
            self.origin = inst.origin;
            self.line(inst.location);
            let first_new_id = self.out.bound;
            let (flags, ty, operands) = (inst.flags, inst.ty, body.operands(id));
            let operation = || Operation { op: inst.op, flags, ty, operands, inst: Some(id) };
            let value = match inst.op {
                Opcode::Load(access) => self.load(access, &operation()),
                Opcode::Store(access) => self.store(access, &operation()),
                _ => self.operation(&operation()),
            };
            self.frame.values[id.index()] = value;
            if value.id >= first_new_id {
                self.name(value.id, inst.name);
            }
            if self.has_decorations && value.id != 0 {
                self.decorations_from_metadata(value.id, inst.attachments);
            }
        }
        self.origin = body[last].origin;
        self.line(body[last].location);
        self.terminator(block, last);
    }

    /// Anything but a load, a store, a phi or a terminator.
    #[inline(never)]
    pub(super) fn operation(&mut self, operation: &Operation<'_>) -> Typed {
        if self.target.is_vulkan()
            && let Some(value) = self.shader_operation(operation)
        {
            return value;
        }
        let operands = operation.operands;
        match operation.op {
            Opcode::FNeg => self.negate(operation),
            Opcode::Binary(op) => self.binary(op, operation),
            Opcode::ICmp(predicate) => self.compare_integers(predicate, operation),
            Opcode::FCmp(predicate) => self.compare_floats(predicate, operation),
            Opcode::Cast(op) => self.cast(op, operation),
            Opcode::ExtractElement => self.extract_element(operation),
            Opcode::InsertElement => self.insert_element(operation),
            Opcode::ShuffleVector => self.shuffle(operation),
            Opcode::ExtractValue => self.extract_value(operation),
            Opcode::InsertValue => self.insert_value(operation),
            Opcode::Select => self.select(operation),
            Opcode::Freeze => self.value(operands[0]),
            Opcode::Alloca { allocated, align } => self.alloca(allocated, align, operation),
            Opcode::GetElementPtr { source } => self.element_pointer(source, operation),
            Opcode::Fence(access) => self.fence(access),
            Opcode::CmpXchg { access, on_failure } => self.compare_exchange(access, on_failure, operation),
            Opcode::AtomicRmw { op, access } => self.read_modify_write(op, access, operation),
            Opcode::Call(site) => self.call(site, operation),
            op => {
                self.refuse_host_instruction(op);
                let ty = self.lower(operation.ty);
                self.undefined(ty)
            }
        }
    }

    pub(super) fn refuse_host_instruction(&mut self, op: Opcode) {
        use spvlab_llvm::ir::HostOp::{IndirectBr, VaArg};
        self.refuse(match op {
            Opcode::Host(VaArg) => "SPIR-V has no variadic functions",
            Opcode::Host(IndirectBr) | Opcode::CallBr(_) => "SPIR-V has no computed jumps",
            _ => "SPIR-V has no exceptions: compile with `-fno-exceptions` or `-C panic=abort`",
        });
    }

    /// A value as it was emitted. A pointer may have any pointee and storage class.
    #[inline(always)]
    pub fn value(&mut self, value: Value) -> Typed {
        match value {
            Value::Inst(inst) => self.frame.values[inst.index()],
            _ => self.other_value(value),
        }
    }

    #[inline(never)]
    fn other_value(&mut self, value: Value) -> Typed {
        match value {
            Value::Inst(_) => self.value(value),
            Value::Param(param) => self.frame.params[param.index()],
            Value::Const(constant) if self.frame.freezes && is_undefined(self.module, value) => {
                let ty = self.lower(self.module.constants[constant].ty);
                self.null(ty)
            }
            Value::Const(constant) => self.constant(constant),
            Value::Block(block) => Typed { id: self.frame.labels[block.index()], ty: Ty::VOID },
        }
    }

    /// A value with the canonical type of its IR type.
    pub fn operand(&mut self, value: Value) -> Typed {
        let ty = self.lower(self.type_of(value));
        self.coerced(value, ty)
    }

    #[inline]
    pub fn type_of(&self, value: Value) -> TypeId {
        self.frame.body.type_of(value, &self.module.constants)
    }

    /// The instruction that gives `value`, with its operands.
    pub fn definition(&self, value: Value) -> Option<(Opcode, &'m [Value])> {
        let Value::Inst(inst) = value else { return None };
        Some((self.frame.body[inst].op, self.frame.body.operands(inst)))
    }

    /// The pointee that inference chose for an operation's result.
    #[inline(always)]
    pub(super) fn inferred_pointee(&self, operation: &Operation<'_>) -> Option<TypeId> {
        self.pointees.of(self.frame.scope, Value::Inst(operation.inst?))
    }

    pub fn local_variable(&mut self, stored: Ty) -> Typed {
        let ty = self.pointer_type(StorageClass::Function, stored);
        let (type_id, id) = (self.type_id(ty), self.fresh_id());
        self.frame.variables.push(Op::Variable, &[type_id, id, StorageClass::Function as u32], self.origin);
        Typed { id, ty }
    }
}
