//! Gives images, samplers, events, queues and pipes their types where the IR has only `ptr`, as
//! clang's had before version 17. This is the one place where inference decides meaning.

use rustc_hash::FxHashMap;
use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{
    Body, CallSite, CastOp, ConstKind, Function, GlobalId, GlobalKind, InstId, MetadataId, Module, Opcode,
    Type, TypeId, Value,
};
use spvlab_llvm::print::type_to_string;

use super::classes::Classes;

use crate::builtins::{Builtins, Callee, Handle};
use crate::queries::result_type;

pub(crate) const PASS_NAME: &str = "handle-types";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    Value(GlobalId, Value),
    Result(GlobalId),
    /// What lies behind an alloca, a parameter or another pointer of one function.
    Behind(GlobalId, Value),
    Global(GlobalId),
    Field(TypeId, u64),
}

#[derive(Default)]
struct Places {
    nodes: FxHashMap<Place, u32>,
    classes: Classes,
}

impl Places {
    fn node(&mut self, place: Place) -> u32 {
        *self.nodes.entry(place).or_insert_with(|| self.classes.add())
    }

    fn join(&mut self, a: Place, b: Place) {
        if !matches!(a, Place::Value(_, Value::Const(_))) {
            let (a, b) = (self.node(a), self.node(b));
            self.classes.join(a, b);
        }
    }

    fn handle(&self, place: Place) -> Option<TypeId> {
        self.classes.label_of(*self.nodes.get(&place)?)
    }
}

/// Says whether it changed the module.
pub(crate) fn assign_types(module: &mut Module, builtins: &Builtins) -> Result<bool, Diagnostic> {
    let stated: Vec<_> =
        module.functions().flat_map(|(id, function)| stated_by_signature(module, id, function)).collect();
    let mut seeds: Vec<_> =
        stated.into_iter().map(|(place, handle)| (place, handle.intern(module))).collect();
    if builtins.take_untyped_handles(module) {
        for (id, function) in module.functions() {
            stated_by_builtins(module, builtins, id, &function.body, &mut seeds);
        }
    }
    if seeds.is_empty() {
        return Ok(false);
    }
    let mut places = Places::default();
    for (id, function) in module.functions() {
        function
            .body
            .inst_ids()
            .for_each(|inst| connect(module, builtins, id, &function.body, inst, &mut places));
    }
    for (place, handle) in seeds {
        let node = places.node(place);
        places.classes.label(node).get_or_insert(handle);
    }
    for id in module.order.clone() {
        module.edit_body(id, |module, body| retype(module, id, body, &places)).transpose()?;
    }
    Ok(true)
}

/// What a handle could be written as: a pointer, or the `i32` of an old sampler.
fn is_stand_in(module: &Module, ty: TypeId) -> bool {
    ty == TypeId::I32 || module.types.is_pointer(ty)
}

/// Typed pointers and kernel argument metadata name the handles among the parameters.
fn stated_by_signature(module: &Module, id: GlobalId, function: &Function) -> Vec<(Place, Handle)> {
    let list = |kind| {
        module.attached(module.globals[id].attachments, kind).map_or(&[][..], |it| module.metadata_items(it))
    };
    let [types, accesses, qualifiers] =
        ["kernel_arg_base_type", "kernel_arg_access_qual", "kernel_arg_type_qual"].map(list);
    let types = if types.is_empty() { list("kernel_arg_type") } else { types };
    let named = |pointee: Option<TypeId>, access| match module.types[pointee?] {
        Type::Struct { name, opaque: true, .. } => Handle::named(module.names.text(name), access),
        _ => None,
    };
    let params =
        function.body.params.iter().enumerate().filter(|(_, (_, declared))| is_stand_in(module, declared.ty));
    let params = params.filter_map(|(position, (param, declared))| {
        let text = |list: &[Option<MetadataId>]| module.metadata_string((*list.get(position)?)?);
        let access = Handle::access_named(text(accesses).unwrap_or_default());
        let is_pipe = text(qualifiers).is_some_and(|words| words.contains("pipe"));
        let source_type =
            if is_pipe { Some("pipe") } else { text(types).filter(|name| name.ends_with("_t")) };
        let handle = named(declared.pointee, access).or_else(|| Handle::named(source_type?, access))?;
        (declared.ty != TypeId::I32 || handle == Handle::SAMPLER)
            .then_some((Place::Value(id, Value::Param(param)), handle))
    });
    params.chain(named(function.result_pointee, 0).map(|handle| (Place::Result(id), handle))).collect()
}

fn stated_by_builtins(
    module: &Module,
    builtins: &Builtins,
    id: GlobalId,
    body: &Body,
    seeds: &mut Vec<(Place, TypeId)>,
) {
    for inst in body.inst_ids().filter(|&inst| matches!(body[inst].op, Opcode::Call(_))) {
        let callee = module.as_global(body.operands(inst)[0]).map(|callee| builtins.callee(callee));
        let Some(Callee::Builtin(builtin)) = callee else { continue };
        let arguments = module.arguments(body, inst).iter().copied().zip(builtin.handles());
        for (value, handle) in arguments.chain([(Value::Inst(inst), builtin.result_handle)]) {
            if let Some(handle) = handle
                && !matches!(value, Value::Const(_))
                && is_stand_in(module, body.type_of(value, &module.constants))
            {
                seeds.push((Place::Value(id, value), handle));
            }
        }
    }
}

/// Joins the places between which an instruction moves a value.
fn connect(
    module: &Module,
    builtins: &Builtins,
    id: GlobalId,
    body: &Body,
    inst: InstId,
    places: &mut Places,
) {
    let (operands, result) = (body.operands(inst), Value::Inst(inst));
    let mut moves = |value: Value, place| {
        if is_stand_in(module, body.type_of(value, &module.constants)) {
            places.join(Place::Value(id, value), place);
        }
    };
    match body[inst].op {
        Opcode::Load(_) => moves(result, behind(module, id, body, operands[0])),
        Opcode::Store(_) => moves(operands[0], behind(module, id, body, operands[1])),
        Opcode::Ret => operands.iter().for_each(|&value| moves(value, Place::Result(id))),
        op if only_moves(op) => operands.iter().for_each(|&value| moves(value, Place::Value(id, result))),
        Opcode::Call(_) => {
            let callee = module
                .as_global(operands[0])
                .filter(|&callee| matches!(builtins.callee(callee), Callee::Function));
            let Some((callee, function)) = callee.and_then(|callee| Some((callee, module.function(callee)?)))
            else {
                return;
            };
            moves(result, Place::Result(callee));
            for (&argument, param) in module.arguments(body, inst).iter().zip(function.body.params.keys()) {
                moves(argument, Place::Value(callee, Value::Param(param)));
            }
        }
        _ => {}
    }
}

fn only_moves(op: Opcode) -> bool {
    matches!(
        op,
        Opcode::Phi | Opcode::Select | Opcode::Freeze | Opcode::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast)
    )
}

/// The memory that a pointer reaches. One field of all objects of a struct type is one place.
fn behind(module: &Module, id: GlobalId, body: &Body, mut pointer: Value) -> Place {
    const MAX_STEPS: usize = 16;
    for _ in 0..MAX_STEPS {
        let Value::Inst(inst) = pointer else { break };
        let operands = body.operands(inst);
        match body[inst].op {
            Opcode::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast) => {}
            Opcode::GetElementPtr { source } if source != TypeId::I8 => {
                let (mut ty, mut field) = (source, None);
                for index in operands.iter().skip(2).map(|&index| module.as_int(index).unwrap_or(0)) {
                    if matches!(module.types[ty], Type::Struct { .. }) {
                        field = Some(Place::Field(ty, index));
                    }
                    ty = module.types.member(ty, index).unwrap_or(ty);
                }
                if let Some(field) = field {
                    return field;
                }
            }
            _ => break,
        }
        pointer = operands[0];
    }
    module.as_global(pointer).map_or(Place::Behind(id, pointer), Place::Global)
}

fn retype(module: &mut Module, id: GlobalId, body: &mut Body, places: &Places) -> Result<(), Diagnostic> {
    for (param, declared) in body.params.iter_mut() {
        declared.ty = places.handle(Place::Value(id, Value::Param(param))).unwrap_or(declared.ty);
    }
    let result = places.handle(Place::Result(id)).unwrap_or(result_type(module, id));
    module.globals[id].value_type =
        with_types(module, module.globals[id].value_type, result, body.params.values().map(|it| it.ty));
    body.inst_ids()
        .collect::<Vec<_>>()
        .into_iter()
        .try_for_each(|inst| retype_instruction(module, id, body, inst, places))
}

fn retype_instruction(
    module: &mut Module,
    id: GlobalId,
    body: &mut Body,
    inst: InstId,
    places: &Places,
) -> Result<(), Diagnostic> {
    let handle = |value| places.handle(Place::Value(id, value));
    let (own, operands) = (handle(Value::Inst(inst)), body.operands(inst).to_vec());
    body[inst].ty = own.unwrap_or(body[inst].ty);
    let mut constants_become = own;
    match body[inst].op {
        Opcode::Alloca { allocated, align } if is_stand_in(module, allocated) && own.is_none() => {
            let allocated = places.handle(Place::Behind(id, Value::Inst(inst))).unwrap_or(allocated);
            body[inst].op = Opcode::Alloca { allocated, align };
        }
        Opcode::Cast(CastOp::AddrSpaceCast) if own.is_some() => body[inst].op = Opcode::Cast(CastOp::Bitcast),
        Opcode::Load(_) => {
            let Some(initializer) = own.and(constant_behind(module, operands[0])) else { return Ok(()) };
            body[inst].op = Opcode::Cast(CastOp::Bitcast);
            body.set_operands(inst, &[initializer]);
        }
        Opcode::Store(_) => constants_become = places.handle(behind(module, id, body, operands[1])),
        Opcode::Ret => constants_become = places.handle(Place::Result(id)),
        Opcode::Call(site) => {
            let types: Vec<_> =
                module.arguments(body, inst).iter().map(|&it| body.type_of(it, &module.constants)).collect();
            let site = module.call_sites[site].clone();
            let signature = with_types(module, site.signature, body[inst].ty, types.into_iter());
            body[inst].op = Opcode::Call(module.call_sites.push(CallSite { signature, ..site }));
            return Ok(());
        }
        op if only_moves(op) => {}
        _ => {
            return operands
                .into_iter()
                .find_map(handle)
                .or(own)
                .map_or(Ok(()), |handle| Err(misuse(module, body, inst, handle)));
        }
    }
    if let Some(handle) = constants_become {
        retype_constants(module, body.operands_mut(inst), handle);
    }
    Ok(())
}

/// A function type like `old`, with these types in the place of its own.
fn with_types(
    module: &mut Module,
    old: TypeId,
    result: TypeId,
    params: impl Iterator<Item = TypeId>,
) -> TypeId {
    let Type::Function { params: ref fixed, variadic, .. } = module.types[old] else { return old };
    let params = params.take(fixed.len()).collect();
    module.types.intern(Type::Function { result, params, variadic })
}

/// The value of a sampler that is a program-scope constant.
fn constant_behind(module: &Module, pointer: Value) -> Option<Value> {
    match &module.globals[module.as_global(pointer)?].kind {
        GlobalKind::Variable(variable) if variable.constant => {
            variable.initializer.map(Value::Const).filter(|&value| module.as_int(value).is_some())
        }
        _ => None,
    }
}

fn retype_constants(module: &mut Module, operands: &mut [Value], handle: TypeId) {
    for operand in operands {
        if let Value::Const(constant) = *operand
            && is_stand_in(module, module.constants[constant].ty)
            && let kind @ (ConstKind::Null | ConstKind::Undef | ConstKind::Poison | ConstKind::Int(_)) =
                module.constants[constant].kind.clone()
        {
            *operand = Value::Const(module.constants.intern(handle, kind));
        }
    }
}

fn misuse(module: &Module, body: &Body, inst: InstId, handle: TypeId) -> Diagnostic {
    let message =
        format!("`{}` cannot be applied to a `{}`", body[inst].op.keyword(), type_to_string(module, handle));
    Diagnostic::error(body[inst].origin.span, message).with_note(
        "a builtin or the kernel's metadata gives the value this type, which is not an address or a number",
    )
}
