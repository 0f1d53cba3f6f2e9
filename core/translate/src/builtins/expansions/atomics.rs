//! The atomic functions of OpenCL C that are more than one instruction.

use spvlab_llvm::ir::{Access, Align, Flags, InstId, IntPredicate, Opcode, Ordering, RmwOp, TypeId, Value};
use spvlab_spirv::spv::Op;

use crate::Target;
use crate::builtins::lowering::ByType;
use crate::passes::atomics::has_float_instruction;
use crate::passes::{Builder, callee};
use crate::queries::{as_alloca, base_pointer};

/// The operation of a float atomic whose extension is not allowed.
pub fn missing_operation(target: &Target, [float, integer, _]: ByType<Op>, ty: TypeId) -> Option<RmwOp> {
    let op = match float {
        Op::AtomicFAddEXT if integer == Op::AtomicISub => RmwOp::FSub,
        Op::AtomicFAddEXT => RmwOp::FAdd,
        Op::AtomicFMinEXT => RmwOp::FMin,
        Op::AtomicFMaxEXT => RmwOp::FMax,
        _ => return None,
    };
    let is_float = matches!(ty, TypeId::HALF | TypeId::FLOAT | TypeId::DOUBLE);
    (is_float && !has_float_instruction(target, op, ty)).then_some(op)
}

/// An `atomicrmw`, which a later pass builds from a compare-exchange loop.
pub fn read_modify_write(builder: &mut Builder, op: RmwOp, ty: TypeId, arguments: &[Value]) -> Option<Value> {
    let &[pointer, value] = arguments.first_chunk()?;
    let types = &builder.module.types;
    let fits = types.is_pointer(builder.type_of(pointer))
        && builder.type_of(value) == ty
        && types.float_kind(ty).is_some();
    // The strongest order and the widest scope are right for whatever the call asks.
    let access = Access { ordering: Some(Ordering::SeqCst), ..Access::default() };
    fits.then(|| builder.push(Opcode::AtomicRmw { op, access }, ty, &[pointer, value]))
}

/// The emitter always writes the old value to `expected`. But a success may hand that memory to
/// another work-item, as in a push onto a list, so a private copy takes its place.
pub fn with_private_expected(
    builder: &mut Builder,
    call: InstId,
    mut arguments: Vec<Value>,
) -> Option<Value> {
    let &[_, expected, desired] = arguments.first_chunk()?;
    let (ty, result, types) = (builder.type_of(desired), builder.body[call].ty, &builder.module.types);
    let is_number = types.int_bits(ty).is_some() || types.float_kind(ty).is_some();
    let fits = is_number
        && types.is_pointer(builder.type_of(expected))
        && types.int_bits(result).is_some()
        && types.lanes(result).is_none();
    if !fits || as_alloca(builder.body, base_pointer(builder.body, expected)).is_some() {
        return None;
    }
    let name = format!("{}.private", builder.module.global_name(callee(builder.module, builder.body, call)?));
    let align = Align::of(builder.target.layout.align(types, ty));
    let copy = |builder: &mut Builder, from, to| {
        let value = builder.load(ty, from, align, Flags::empty());
        builder.store(value, to, align, Flags::empty());
    };
    arguments[1] = builder.variable(ty);
    copy(builder, expected, arguments[1]);
    let exchanged = builder.call_named(&name, result, &arguments);
    let failed = builder.compare(IntPredicate::Eq, exchanged, 0);
    builder.when(failed, None, &mut |builder| {
        copy(builder, arguments[1], expected);
        None
    });
    Some(exchanged)
}
