//! Guesses what each opaque pointer points to, so that the output needs few casts.
//!
//! The guesses serve readability only: emission casts wherever a use disagrees with one.

mod classes;
pub(crate) mod handles;

use spvlab_llvm::ir::{
    AttributeValue, Body, CastOp, EntityRef, Function, GlobalId, InstId, Module, Opcode, SecondaryMap, Type,
    TypeId, Types, Value,
};

use self::classes::Classes;
use crate::Target;
use crate::builtins::{Builtins, Callee};

/// Where a function's nodes are: its result, its parameters, then its instructions.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Scope {
    result: u32,
    insts: u32,
}

impl Scope {
    #[inline]
    fn node(self, value: Value) -> Option<u32> {
        match value {
            Value::Inst(inst) => Some(self.insts + inst.index() as u32),
            Value::Param(param) => Some(self.result + 1 + param.index() as u32),
            Value::Const(_) | Value::Block(_) => None,
        }
    }
}

/// The default knows nothing.
#[derive(Default)]
pub(crate) struct Pointees {
    scopes: SecondaryMap<GlobalId, Scope>,
    classes: Classes,
    /// The allocas of a pointer that are only loaded and stored. The node of such a slot stands for
    /// the pointer in it.
    slots: Vec<bool>,
}

impl Pointees {
    pub fn infer(module: &Module, target: &Target, builtins: &Builtins) -> Self {
        let (mut scopes, mut count) = (SecondaryMap::new(), 0);
        for (id, function) in module.functions() {
            let insts = count + 1 + function.body.params.len() as u32;
            scopes[id] = Scope { result: count, insts };
            count = insts + function.body.insts.len() as u32;
        }
        let pointees = Self { scopes, classes: Classes::new(count), slots: vec![false; count as usize] };
        let mut inference = Inference {
            module,
            target,
            builtins,
            pointees,
            has_lost_slot: false,
            flows: Vec::new(),
            offers: Vec::new(),
        };
        for (id, function) in module.functions() {
            inference.function(id, function);
        }
        let Inference { mut pointees, flows, offers, .. } = inference;
        for (a, b) in flows {
            pointees.classes.join(a, b);
        }
        for (node, pointee) in offers {
            pointees.classes.label(node).get_or_insert(pointee);
        }
        pointees
    }

    pub fn scope(&self, function: GlobalId) -> Scope {
        self.scopes[function]
    }

    pub fn of(&self, scope: Scope, value: Value) -> Option<TypeId> {
        self.classes.label_of(scope.node(value)?)
    }

    pub fn of_result(&self, scope: Scope) -> Option<TypeId> {
        self.classes.label_of(scope.result)
    }

    #[inline]
    pub fn is_slot(&self, scope: Scope, value: Value) -> bool {
        scope.node(value).is_some_and(|node| self.slots.get(node as usize) == Some(&true))
    }

    /// The pointee of the pointer that a slot holds.
    pub fn of_slot(&self, scope: Scope, slot: Value) -> Option<TypeId> {
        self.of(scope, slot).filter(|_| self.is_slot(scope, slot))
    }
}

/// A use is the best evidence. Flows then join pointers that do not disagree, and what is still
/// unknown takes the type of a variable or member that was offered to it.
struct Inference<'m> {
    module: &'m Module,
    target: &'m Target,
    builtins: &'m Builtins,
    pointees: Pointees,
    has_lost_slot: bool,
    flows: Vec<(u32, u32)>,
    offers: Vec<(u32, TypeId)>,
}

impl Inference<'_> {
    /// Few variables that could be slots are not, so a second walk is seldom needed.
    fn function(&mut self, id: GlobalId, function: &Function) {
        let (body, scope) = (&function.body, self.pointees.scope(id));
        for &inst in body.order.first().map_or(&[][..], |&entry| &body.blocks[entry].insts) {
            if let Opcode::Alloca { allocated, .. } = body[inst].op {
                self.pointees.slots[scope.insts as usize + inst.index()] =
                    self.module.types.is_pointer(allocated) && body.operands(inst).is_empty();
            }
        }
        let (flows, offers) = (self.flows.len(), self.offers.len());
        self.walk(function, scope);
        if std::mem::take(&mut self.has_lost_slot) {
            self.flows.truncate(flows);
            self.offers.truncate(offers);
            self.pointees.classes.forget(scope.result..scope.insts + body.insts.len() as u32);
            self.walk(function, scope);
        }
    }

    /// Changes the classes of this function's nodes only.
    #[inline(never)]
    fn walk(&mut self, function: &Function, scope: Scope) {
        let (module, body) = (self.module, &function.body);
        *self.pointees.classes.label(scope.result) = function.result_pointee.filter(|&ty| self.is_plain(ty));
        for (param, declared) in
            body.params.iter().filter(|(_, declared)| module.types.is_pointer(declared.ty))
        {
            let stated = module.attributes[function.attributes.param(param.index())].iter().find_map(|it| {
                match it.value {
                    AttributeValue::Type(ty) => Some(ty),
                    _ => None,
                }
            });
            let node = scope.result + 1 + param.index() as u32;
            *self.pointees.classes.label(node) = stated.or(declared.pointee.filter(|&ty| self.is_plain(ty)));
            if stated.is_some() {
                self.pointees.classes.pin(node);
            }
        }
        for &block in &body.order {
            for &inst in &body.blocks[block].insts {
                self.instruction(body, scope, inst);
            }
        }
    }

    /// A typed pointer's pointee has not been legalised, so only numbers are taken from it.
    fn is_plain(&self, ty: TypeId) -> bool {
        let types = &self.module.types;
        types.lanes(ty).is_none_or(|lanes| self.target.is_legal_lanes(lanes))
            && [TypeId::I16, TypeId::I32, TypeId::I64, TypeId::HALF, TypeId::FLOAT, TypeId::DOUBLE]
                .contains(&types.scalar(ty))
    }

    /// The node of `address`, if that is a slot for a `ty`. Any other use ends a slot.
    #[inline(always)]
    fn slot(&mut self, body: &Body, scope: Scope, address: Value, ty: Option<TypeId>) -> Option<u32> {
        let Value::Inst(inst) = address else { return None };
        let node = scope.insts + inst.index() as u32;
        if !self.pointees.slots[node as usize] {
            return None;
        }
        if matches!(body[inst].op, Opcode::Alloca { allocated, .. } if Some(allocated) == ty) {
            return Some(node);
        }
        (self.pointees.slots[node as usize], self.has_lost_slot) = (false, true);
        None
    }

    #[inline(always)]
    fn instruction(&mut self, body: &Body, scope: Scope, inst: InstId) {
        let ty = body[inst].ty;
        match (body[inst].op, body.operands(inst)) {
            (Opcode::Load(_), &[address]) => match self.slot(body, scope, address, Some(ty)) {
                Some(slot) => self.pointees.classes.join(slot, scope.insts + inst.index() as u32),
                None => self.used_as(body, scope, address, ty),
            },
            (Opcode::Store(_), &[value, address]) => {
                let ty = body.type_of(value, &self.module.constants);
                self.slot(body, scope, value, None);
                match self.slot(body, scope, address, Some(ty)) {
                    Some(slot) => self.flow(body, scope, value, slot),
                    None => self.used_as(body, scope, address, ty),
                }
            }
            (Opcode::Alloca { .. } | Opcode::Binary(_) | Opcode::Br | Opcode::FCmp(_), _) => {}
            (_, operands) => {
                operands.iter().for_each(|&operand| _ = self.slot(body, scope, operand, None));
                self.other_instruction(body, scope, inst);
            }
        }
    }

    #[inline(always)]
    fn other_instruction(&mut self, body: &Body, scope: Scope, inst: InstId) {
        let (module, node) = (self.module, scope.insts + inst.index() as u32);
        let operands = || body.operands(inst);
        let type_of = |value| body.type_of(value, &module.constants);
        match body[inst].op {
            Opcode::AtomicRmw { .. } | Opcode::CmpXchg { .. } => {
                self.used_as(body, scope, operands()[0], type_of(operands()[1]))
            }
            Opcode::GetElementPtr { source } if is_byte_step(module, source, operands()) => {
                self.flow(body, scope, operands()[0], node)
            }
            Opcode::GetElementPtr { source } => self.used_as(body, scope, operands()[0], source),
            Opcode::Phi
            | Opcode::Select
            | Opcode::Freeze
            | Opcode::Cast(CastOp::AddrSpaceCast | CastOp::Bitcast)
                if module.types.is_pointer(body[inst].ty) =>
            {
                operands().iter().for_each(|&operand| self.flow(body, scope, operand, node));
            }
            Opcode::Ret => {
                operands().iter().for_each(|&operand| self.flow(body, scope, operand, scope.result))
            }
            Opcode::Call(_) => self.call(body, scope, inst),
            _ => {}
        }
    }

    fn call(&mut self, body: &Body, scope: Scope, inst: InstId) {
        let Some(id) = self.module.as_global(body.operands(inst)[0]) else { return };
        let arguments = self.module.arguments(body, inst);
        match (self.builtins.callee(id), self.module.function(id)) {
            (Callee::Builtin(builtin), _) => {
                for (&argument, pointee) in arguments.iter().zip(builtin.pointees()) {
                    if let Some(pointee) = pointee {
                        self.used_as(body, scope, argument, pointee);
                    }
                }
            }
            (Callee::Function, Some(function)) => {
                let callee = self.pointees.scope(id);
                for (&argument, param) in
                    arguments.iter().take(function.body.params.len()).zip(callee.result + 1..)
                {
                    self.flow(body, scope, argument, param);
                }
                self.flow(body, scope, Value::Inst(inst), callee.result);
            }
            _ => {}
        }
    }

    /// The pointee of a variable or of a typed access chain.
    #[inline]
    fn fixed_pointee(&self, body: &Body, value: Value) -> Option<TypeId> {
        let module = self.module;
        let Value::Inst(inst) = value else {
            return module
                .as_global(value)
                .filter(|&id| module.function(id).is_none())
                .map(|id| module.globals[id].value_type);
        };
        match body[inst].op {
            Opcode::Alloca { allocated, .. } => Some(allocated),
            Opcode::GetElementPtr { source } if !is_byte_step(module, source, body.operands(inst)) => {
                let member =
                    |ty, &index| module.types.member(ty, module.as_int(index).unwrap_or(0)).unwrap_or(ty);
                Some(body.operands(inst).iter().skip(2).fold(source, member))
            }
            _ => None,
        }
    }

    /// A struct says more than the access to its first member that may have come before.
    #[inline(always)]
    fn used_as(&mut self, body: &Body, scope: Scope, pointer: Value, pointee: TypeId) {
        if matches!(pointer, Value::Inst(inst) if matches!(body[inst].op, Opcode::Alloca { .. })) {
            return;
        }
        self.label_by_use(scope, pointer, pointee);
    }

    fn label_by_use(&mut self, scope: Scope, pointer: Value, pointee: TypeId) {
        let (types, classes) = (&self.module.types, &mut self.pointees.classes);
        let Some(node) = scope.node(pointer).filter(|&node| !classes.is_pinned(node)) else { return };
        let label = classes.label(node);
        if label
            .is_none_or(|known| !types.is_aggregate(known) && matches!(types[pointee], Type::Struct { .. }))
        {
            *label = Some(pointee);
        }
    }

    fn flow(&mut self, body: &Body, scope: Scope, value: Value, to: u32) {
        if self.module.types.is_pointer(body.type_of(value, &self.module.constants)) {
            match self.fixed_pointee(body, value) {
                Some(pointee) => self.offers.push((to, pointee)),
                None => self.flows.extend(scope.node(value).map(|node| (node, to))),
            }
        }
    }
}

/// The step of a `getelementptr` over `i8` or `[N x i8]`, which says nothing of what lies there.
pub(crate) fn byte_stride(types: &Types, source: TypeId) -> Option<u64> {
    match types[source] {
        Type::Int(8) => Some(1),
        Type::Array { element: TypeId::I8, len } => Some(len),
        _ => None,
    }
}

fn is_byte_step(module: &Module, source: TypeId, operands: &[Value]) -> bool {
    operands.len() == 2 && byte_stride(&module.types, source).is_some()
}
