//! Copying and filling memory. SPIR-V has only a copy between ranges that do not overlap.

use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{
    Align, Attribute, AttributeValue, Body, CastOp, ConstKind, Flags, GlobalKind, IntPredicate, Linkage,
    Module, Opcode, TypeId, Value, Variable,
};

use super::{Call, Expanded};
use crate::passes::{Builder, Rewrite, add_global};
use crate::queries::argument_align;

/// The longest range of zeros that one store writes.
const MAX_STORED_BYTES: u64 = 64;
/// The longest range that is filled from a constant or moved through a variable. Longer ones take a loop.
const MAX_BUFFERED_BYTES: u64 = 4096;

const CONSTANT_SPACE: u32 = 2;
const GENERIC_SPACE: u32 = 4;

/// The `align` attribute of an argument.
pub fn stated_align(builder: &Builder, call: &Call, position: usize) -> Option<Align> {
    let Opcode::Call(site) = builder.body[call.inst].op else { return None };
    argument_align(builder.module, site, position)
}

pub fn volatility(builder: &Builder, is_volatile: Value) -> Flags {
    if builder.module.as_int(is_volatile) == Some(0) { Flags::empty() } else { Flags::VOLATILE }
}

/// A pointer, and how it is aligned.
type Place = (Value, Align);

fn place(builder: &Builder, call: &Call, position: usize) -> Place {
    (call.arguments[position], stated_align(builder, call, position).unwrap_or(Align(0)))
}

/// Calls `llvm.memcpy` with the length and the volatility of `call`.
fn copy_between(builder: &mut Builder, call: &Call, destination: Place, source: Place) {
    let length = builder.resize(call.arguments[2], builder.target.pointer_bits, false);
    let arguments = [destination.0, source.0, length, call.arguments[3]];
    let [to, from, size] =
        [destination.0, source.0, length].map(|value| builder.mangle(builder.type_of(value)));
    let copy = builder.call_named(&format!("llvm.memcpy.{to}.{from}.{size}"), TypeId::VOID, &arguments);
    let key = builder.module.names.intern("align");
    let params = [destination.1, source.1].map(|align| {
        builder.module.attributes.intern(&[Attribute { key, value: AttributeValue::Int(align.bytes()) }])
    });
    builder.set_argument_attributes(copy, params.into());
}

/// Whether the emitter takes a copy of this length. SPIR-V forbids a constant zero.
pub fn is_plain_length(module: &Module, body: &Body, length: Value) -> bool {
    module.as_int(length) != Some(0)
        && matches!(module.types.int_bits(body.type_of(length, &module.constants)), Some(8 | 16 | 32 | 64))
}

/// For a length that is not plain.
pub fn copy(builder: &mut Builder, call: &Call) -> Result<Rewrite, Diagnostic> {
    if builder.module.as_int(call.arguments[2]) != Some(0) {
        copy_between(builder, call, place(builder, call, 0), place(builder, call, 1));
    }
    Ok(Rewrite::Remove)
}

pub fn copy_overlapping(builder: &mut Builder, call: &Call) -> Result<Rewrite, Diagnostic> {
    let (destination, source) = (place(builder, call, 0), place(builder, call, 1));
    let spaces =
        [destination.0, source.0].map(|pointer| builder.module.types.address_space(builder.type_of(pointer)));
    let may_overlap = spaces[0] == spaces[1]
        || (spaces.contains(&Some(GENERIC_SPACE)) && !spaces.contains(&Some(CONSTANT_SPACE)));
    match builder.module.as_int(call.arguments[2]) {
        Some(0) => {}
        _ if !may_overlap => copy_between(builder, call, destination, source),
        Some(length @ ..=MAX_BUFFERED_BYTES) => {
            let bytes = builder.module.types.array(TypeId::I8, length);
            let buffer = (builder.variable(bytes), Align(0));
            copy_between(builder, call, buffer, source);
            copy_between(builder, call, destination, buffer);
        }
        _ => {
            let space = if spaces[0] == spaces[1] { spaces[0] } else { None };
            let ty = builder.module.types.pointer(space.unwrap_or(GENERIC_SPACE));
            let [to, from] =
                [destination.0, source.0].map(|pointer| builder.cast(CastOp::AddrSpaceCast, pointer, ty));
            call_loop(
                builder,
                call,
                "moves bytes between ranges that may overlap, for `llvm.memmove`",
                [to, from],
                move_bytes,
            );
        }
    }
    Ok(Rewrite::Remove)
}

/// Calls a helper that gets these two arguments and the length.
fn call_loop(
    builder: &mut Builder,
    call: &Call,
    reason: &'static str,
    [pointer, second]: [Value; 2],
    define: fn(&mut Builder, [Value; 3], Flags),
) {
    let length = builder.resize(call.arguments[2], builder.target.pointer_bits, false);
    let flags = volatility(builder, call.arguments[3]);
    let suffix = if flags.is_empty() { "" } else { ".volatile" };
    let name = format!("{}.{}{suffix}", call.name, builder.mangle(builder.type_of(pointer)));
    builder.call_helper(&name, reason, TypeId::VOID, &[pointer, second, length], &mut |builder, params| {
        define(builder, [params[0], params[1], params[2]], flags);
        None
    });
}

/// Goes backwards if the destination lies after the source.
fn move_bytes(builder: &mut Builder, [destination, source, length]: [Value; 3], flags: Flags) {
    let goes_forwards = builder.compare(IntPredicate::Ult, destination, source);
    let last = builder.sub(length, 1);
    builder.for_each_index(length, &mut |builder, step| {
        let from_end = builder.sub(last, step);
        let index = builder.select(goes_forwards, step, from_end);
        let [to, from] =
            [destination, source].map(|pointer| builder.element_address(TypeId::I8, pointer, index));
        let byte = builder.load(TypeId::I8, from, Align(0), flags);
        builder.store(byte, to, Align(0), flags);
    });
}

pub fn fill(builder: &mut Builder, call: &Call) -> Result<Rewrite, Diagnostic> {
    let [pointer, byte, length, is_volatile] = call.take();
    let (destination, byte) = (place(builder, call, 0), builder.resize(byte, 8, false));
    match (builder.module.as_int(byte), builder.module.as_int(length)) {
        (_, Some(0)) => {}
        (Some(0), Some(length @ ..=MAX_STORED_BYTES)) => {
            let bytes = builder.module.types.array(TypeId::I8, length);
            let zeros = builder.zero(bytes);
            builder.store(zeros, pointer, destination.1, volatility(builder, is_volatile));
        }
        (Some(byte), Some(length @ ..=MAX_BUFFERED_BYTES)) => {
            let source = constant_bytes(builder, byte as u8, length, destination.1.min(Align(4)));
            copy_between(builder, call, destination, source);
        }
        _ => call_loop(
            builder,
            call,
            "fills a range of bytes, for `llvm.memset`",
            [pointer, byte],
            |builder, params, flags| {
                store_repeatedly(builder, params, Align(0), flags);
            },
        ),
    }
    Ok(Rewrite::Remove)
}

fn constant_bytes(builder: &mut Builder, byte: u8, length: u64, align: Align) -> Place {
    let ty = builder.module.types.array(TypeId::I8, length);
    let mut name = format!("spvlab.bytes.{length}x{byte}");
    let known = builder.module.find_global(&name);
    let global = known.filter(|&known| builder.module.globals[known].value_type == ty).unwrap_or_else(|| {
        if known.is_some() {
            name = format!("{name}.{}", builder.module.globals.len());
        }
        let kind =
            if byte == 0 { ConstKind::Null } else { ConstKind::Bytes(vec![byte; length as usize].into()) };
        let initializer = Some(builder.module.constants.intern(ty, kind));
        let variable = GlobalKind::Variable(Variable { initializer, constant: true, ..Variable::default() });
        let origin = builder.origin();
        let id = add_global(builder.module, &name, origin, ty, variable);
        let global = &mut builder.module.globals[id];
        (global.linkage, global.space) = (Linkage::Private, CONSTANT_SPACE);
        id
    });
    let stated = &mut builder.module.globals[global].align;
    *stated = (*stated).max(Some(align));
    (Value::Const(builder.module.address_of(global)), align)
}

fn store_repeatedly(builder: &mut Builder, [pointer, value, count]: [Value; 3], align: Align, flags: Flags) {
    builder.for_each_index(count, &mut |builder, index| {
        let address = builder.element_address(builder.type_of(value), pointer, index);
        builder.store(value, address, align, flags);
    });
}

pub fn fill_with_pattern(builder: &mut Builder, call: &Call) -> Result<Rewrite, Diagnostic> {
    let [pointer, pattern, count, is_volatile] = call.take();
    let size = builder.target.layout.size(&builder.module.types, builder.type_of(pattern));
    let align = place(builder, call, 0).1.min(Align::of(size.max(1)));
    let count = builder.resize(count, builder.target.pointer_bits, false);
    store_repeatedly(builder, [pointer, pattern, count], align, volatility(builder, is_volatile));
    Ok(Rewrite::Remove)
}

/// Moves the pointer by what the mask clears, so that it still points into its own object.
pub fn mask_pointer(builder: &mut Builder, call: &Call) -> Expanded {
    let [pointer, mask] = call.take();
    let address = builder.cast(CastOp::PtrToInt, pointer, builder.type_of(mask));
    let masked = builder.and(address, mask);
    let distance = builder.sub(masked, address);
    Ok(builder.element_address(TypeId::I8, pointer, distance))
}

pub fn load_relative(builder: &mut Builder, call: &Call) -> Expanded {
    let [table, offset] = call.take();
    let entry = builder.element_address(TypeId::I8, table, offset);
    let distance = builder.load(TypeId::I32, entry, Align(2), Flags::empty());
    let address = builder.element_address(TypeId::I8, table, distance);
    Ok(builder.cast(CastOp::AddrSpaceCast, address, call.result))
}
