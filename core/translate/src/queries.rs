//! Small questions about IR that both the passes and the emitter ask.

use spvlab_llvm::ir::{
    Align, AttributeValue, BlockId, Body, CallSiteId, CastOp, ConstId, ConstKind, FloatKind, GlobalId,
    GlobalKind, InstId, Module, Opcode, Ordering, Type, TypeId, Value,
};

pub const CONSTRUCTORS: &str = "llvm.global_ctors";
pub const DESTRUCTORS: &str = "llvm.global_dtors";

pub fn result_type(module: &Module, function: GlobalId) -> TypeId {
    match module.types[module.globals[function].value_type] {
        Type::Function { result, .. } => result,
        _ => TypeId::VOID,
    }
}

pub fn initialiser(module: &Module, id: GlobalId) -> Option<ConstId> {
    match &module.globals[id].kind {
        GlobalKind::Variable(variable) => variable.initializer,
        _ => None,
    }
}

#[inline]
pub fn is_undefined(module: &Module, value: Value) -> bool {
    matches!(module.const_kind(value), Some(ConstKind::Undef | ConstKind::Poison))
}

/// The global that `pointer` points into, through constant expressions.
pub fn global_under(module: &Module, mut pointer: ConstId) -> Option<GlobalId> {
    while let ConstKind::Expression { op: Opcode::GetElementPtr { .. } | Opcode::Cast(_), operands, .. } =
        &module.constants[pointer].kind
    {
        pointer = operands[0];
    }
    module.as_global(Value::Const(pointer))
}

/// The pointer that `pointer` is a cast of, or else itself.
pub fn without_casts(body: &Body, mut pointer: Value) -> Value {
    while let Value::Inst(inst) = pointer
        && let Opcode::Cast(CastOp::AddrSpaceCast | CastOp::Bitcast) = body[inst].op
    {
        pointer = body.operands(inst)[0];
    }
    pointer
}

/// The pointer that casts and `getelementptr`s derive `pointer` from.
pub fn base_pointer(body: &Body, mut pointer: Value) -> Value {
    loop {
        match without_casts(body, pointer) {
            Value::Inst(inst) if matches!(body[inst].op, Opcode::GetElementPtr { .. }) => {
                pointer = body.operands(inst)[0];
            }
            base => return base,
        }
    }
}

/// The type and the alignment of the `alloca` that `value` is.
pub fn as_alloca(body: &Body, value: Value) -> Option<(TypeId, Option<Align>)> {
    let Value::Inst(inst) = value else { return None };
    let Opcode::Alloca { allocated, align } = body[inst].op else { return None };
    Some((allocated, align))
}

pub fn phis(body: &Body, block: BlockId) -> impl Iterator<Item = InstId> + '_ {
    body.blocks[block].insts.iter().copied().take_while(|&inst| matches!(body[inst].op, Opcode::Phi))
}

/// A phi's values, each with the block that it comes from.
pub fn incoming(body: &Body, phi: InstId) -> impl Iterator<Item = (Value, BlockId)> + '_ {
    body.operands(phi).chunks_exact(2).filter_map(|entry| match *entry {
        [value, Value::Block(from)] => Some((value, from)),
        _ => None,
    })
}

/// The `align` attribute of a call's argument.
pub fn argument_align(module: &Module, site: CallSiteId, position: usize) -> Option<Align> {
    match module.attribute(module.call_sites[site].attributes.param(position), "align")? {
        AttributeValue::Int(bytes @ 1..) => Some(Align::of(bytes)),
        _ => None,
    }
}

/// The weakest ordering that serves both outcomes of a `cmpxchg`.
pub fn covering_ordering(on_success: Ordering, on_failure: Ordering) -> Ordering {
    match (on_success, on_failure) {
        (Ordering::Release, Ordering::Acquire) => Ordering::AcqRel,
        _ => on_success.max(on_failure),
    }
}

/// The bits of `value`, rounded to a type of at most 64 bits.
pub fn float_bits(kind: FloatKind, value: f64) -> u64 {
    match kind {
        FloatKind::Half => half::f16::from_f64(value).to_bits().into(),
        FloatKind::BFloat => half::bf16::from_f64(value).to_bits().into(),
        FloatKind::Float => (value as f32).to_bits().into(),
        _ => value.to_bits(),
    }
}

/// The members of each struct in the array that initialises `@name`.
pub fn table_rows<'m>(module: &'m Module, name: &str) -> impl Iterator<Item = &'m [ConstId]> {
    let members = |id: ConstId| match &module.constants[id].kind {
        ConstKind::Aggregate(members) => &members[..],
        _ => &[],
    };
    let table = module.find_global(name).and_then(|id| initialiser(module, id));
    table.map_or(&[][..], members).iter().map(move |&row| members(row))
}

/// The priorities and functions of [`CONSTRUCTORS`] or [`DESTRUCTORS`], in the order in which they run.
pub fn in_running_order(module: &Module, table: &str) -> Vec<(u64, GlobalId)> {
    let entry = |row: &[ConstId]| {
        let function = global_under(module, *row.get(1)?).filter(|&id| module.function(id).is_some())?;
        Some((module.as_int(Value::Const(row[0]))?, function))
    };
    let mut entries: Vec<_> = table_rows(module, table).filter_map(entry).collect();
    entries.sort_by_key(|&(priority, _)| priority);
    if table == DESTRUCTORS {
        entries.reverse();
    }
    entries
}
