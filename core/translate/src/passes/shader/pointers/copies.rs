//! Expands `memcpy`, `memmove` and `memset` into loads and stores of the types that are there.

use std::rc::Rc;

use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{
    Access, Body, CastOp, Flags, GlobalId, InstId, IntPredicate, Module, Opcode, TypeId, Value,
};

use super::locate::{Miss, locate};
use super::objects::{Indexing, Root};
use super::offset::{Facts, gcd};
use super::{Addresses, Offset};
use crate::Target;
use crate::passes::shader::calls::callee_name;
use crate::passes::shader::editing::definitions;
use crate::passes::shader::resources::as_element_pointer;
use crate::passes::shader::shape::{Kind, Packing, Shape, Shapes};
use crate::passes::{Builder, Pass, Rewrite, rewrite};

pub const COPIES: Pass = Pass { name: "memory-copies", run };

/// A longer copy that is not one load and one store becomes a loop.
const MAX_UNROLLED_BYTES: u64 = 256;

fn run(module: &mut Module, target: &Target) -> Result<bool, Diagnostic> {
    let mut changed = false;
    for function in definitions(module) {
        changed |= expand_copies(module, target, function)?;
    }
    Ok(changed)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Operation {
    Copy,
    Move,
    Set,
}

fn operation(name: &str) -> Option<Operation> {
    match name.strip_prefix("llvm.mem")?.split('.').next()? {
        "cpy" => Some(Operation::Copy),
        "move" => Some(Operation::Move),
        "set" => Some(Operation::Set),
        _ => None,
    }
}

/// Leaves the calls whose pointers are not yet known to lead into objects.
pub fn expand_copies(module: &mut Module, target: &Target, function: GlobalId) -> Result<bool, Diagnostic> {
    let has_transfer =
        |body: &Body| body.inst_ids().any(|inst| operation(callee_name(module, body, inst)).is_some());
    if !module.function(function).is_some_and(|function| has_transfer(&function.body)) {
        return Ok(false);
    }
    let mut sides = Sides { function, addresses: Addresses::default(), shapes: Shapes::default() };
    let reason = "a shader copies and fills memory by loads and stores";
    rewrite(module, target, &[function], reason, &mut |builder, inst| {
        Ok(Transfer::of(builder, &mut sides, inst).map_or(Rewrite::Keep, |transfer| {
            transfer.expand(builder);
            Rewrite::Remove
        }))
    })
}

struct Sides {
    function: GlobalId,
    addresses: Addresses,
    shapes: Shapes,
}

struct Side {
    pointer: Value,
    shape: Option<Rc<Shape>>,
    offset: Offset,
    is_buffer: bool,
}

impl Sides {
    fn of(&mut self, builder: &Builder, pointer: Value) -> Option<Side> {
        let (module, body) = (&*builder.module, &*builder.body);
        let address = self.addresses.of(module, body, builder.target, pointer);
        let root = Root::of(module, self.function, body, address.base)?;
        let element = as_element_pointer(module, body, address.base);
        let shape = root.content(module, body).and_then(|content| {
            let packing = if element.is_some() { Packing::Buffer } else { Packing::Variable };
            let shape = self.shapes.of(module, &builder.target.layout, content, packing);
            let member = match (element, Indexing::of(module, &shape)) {
                (None, _) | (_, Indexing::Whole) => return Some(shape),
                (_, Indexing::Element) => 0,
                (Some((_, index)), Indexing::Field) => shape.field_at(module.as_int(index)?)?,
            };
            Some(shape.member(member)?.0.clone()).filter(|member| member.size > 1)
        });
        Some(Side { pointer, shape, offset: address.offset, is_buffer: element.is_some() })
    }
}

impl Side {
    /// The type and size of the largest `allowed` part that starts at `start` and ends by `end`.
    fn part(&self, start: u64, end: u64, allowed: fn(&Shape) -> bool) -> Result<(TypeId, u64), Miss> {
        let (shape, offset) = (self.shape.as_ref().ok_or(Miss::Ambiguous)?, self.offset.plus(start));
        if offset.is_constant() && offset.constant as u64 >= shape.size {
            return Err(Miss::Ambiguous);
        }
        let fits = |shape: &Shape, rest: &Offset| {
            rest.is_zero() && shape.size <= end - start && shape.is_plain && allowed(shape)
        };
        let place = locate(shape, &offset, false, &fits)?;
        if fits(place.shape, &place.rest) {
            Ok((place.shape.source, place.shape.size))
        } else {
            Err(Miss::Ambiguous)
        }
    }
}

struct Transfer {
    operation: Operation,
    destination: Side,
    /// Missing for `memset`.
    source: Option<Side>,
    byte: Value,
    len: Value,
    flags: Flags,
}

impl Transfer {
    fn of(builder: &Builder, sides: &mut Sides, call: InstId) -> Option<Self> {
        let operation = operation(callee_name(builder.module, builder.body, call))?;
        let &[destination, second, len, volatile] = builder.module.arguments(builder.body, call) else {
            return None;
        };
        let source = if operation == Operation::Set { None } else { Some(sides.of(builder, second)?) };
        let flags = if builder.known(volatile) == Some(1) { Flags::VOLATILE } else { Flags::empty() };
        Some(Self {
            operation,
            destination: sides.of(builder, destination)?,
            source,
            byte: second,
            len,
            flags,
        })
    }

    fn expand(&self, builder: &mut Builder) {
        let Some(pieces) = builder.known(self.len).and_then(|len| self.pieces(builder, len)) else {
            return self.expand_to_loop(builder);
        };
        let batch = if self.operation == Operation::Move { pieces.len().max(1) } else { 1 };
        for pieces in pieces.chunks(batch) {
            let read = |&(start, ty): &(u64, TypeId)| {
                self.read(builder, ty, &|builder, pointer| builder.offset_address(pointer, start))
            };
            for (value, &(start, _)) in pieces.iter().map(read).collect::<Vec<_>>().into_iter().zip(pieces) {
                let pointer = builder.offset_address(self.destination.pointer, start);
                self.write(builder, value, pointer);
            }
        }
    }

    /// The offset and the type of each load and store; `None` if there would be too many.
    fn pieces(&self, builder: &mut Builder, len: u64) -> Option<Vec<(u64, TypeId)>> {
        let has_buffer =
            self.destination.is_buffer || self.source.as_ref().is_some_and(|source| source.is_buffer);
        let is_zero = self.source.is_none() && builder.known(self.byte) == Some(0);
        let (mut pieces, mut start, mut unrolled) = (Vec::new(), 0, 0);
        while start < len {
            let (ty, size) = self.piece(builder, start, len, is_zero);
            pieces.extend(ty.map(|ty| (start, ty)));
            unrolled += if has_buffer { size } else { size.min(4) };
            start += size;
            if unrolled > MAX_UNROLLED_BYTES {
                return None;
            }
        }
        Some(pieces)
    }

    /// No type for a byte that is padding on both sides.
    fn piece(&self, builder: &mut Builder, start: u64, len: u64, is_zero: bool) -> (Option<TypeId>, u64) {
        let parts = |allowed| {
            let written = self.destination.part(start, len, allowed);
            (written, self.source.as_ref().map_or(written, |source| source.part(start, len, allowed)))
        };
        let found = match parts(|_| true) {
            (Ok(written), Ok(read)) if written == read && (self.source.is_some() || is_zero) => Some(written),
            (Err(Miss::NoData), Err(Miss::NoData)) => return (None, 1),
            _ => {
                let (written, read) = parts(|shape| matches!(shape.kind, Kind::Scalar(_)));
                written.or(read).ok()
            }
        };
        let (ty, size) = found.unwrap_or_else(|| {
            let size = 1 << (start | 4).trailing_zeros().min((len - start).ilog2());
            (builder.module.types.int(8 * size as u32), size)
        });
        (Some(ty), size)
    }

    fn expand_to_loop(&self, builder: &mut Builder) {
        let sides = [Some(&self.destination), self.source.as_ref()].into_iter().flatten();
        let whole = 1 << Facts::of_value(builder.module, builder.body, self.len).zeros.min(2);
        let size = sides.fold(whole, |size, side| {
            gcd(gcd(size, side.offset.step()), side.offset.constant.unsigned_abs())
        });
        let word = builder.module.types.int(8 * size as u32);
        let len = builder.resize(self.len, 32, false);
        let count = builder.lshr(len, size.trailing_zeros());
        let backwards = self.source.as_ref().filter(|_| self.operation == Operation::Move).map(|source| {
            let source = builder.cast(
                CastOp::AddrSpaceCast,
                source.pointer,
                builder.type_of(self.destination.pointer),
            );
            builder.push(Opcode::ICmp(IntPredicate::Ugt), TypeId::I1, &[self.destination.pointer, source])
        });
        builder.for_each_index(count, &mut |builder, mut index| {
            if let Some(backwards) = backwards {
                let from_end = builder.not(index);
                let from_end = builder.add(count, from_end);
                index = builder.select(backwards, from_end, index);
            }
            let value =
                self.read(builder, word, &|builder, pointer| builder.element_address(word, pointer, index));
            let pointer = builder.element_address(word, self.destination.pointer, index);
            self.write(builder, value, pointer);
        });
    }

    fn read(
        &self,
        builder: &mut Builder,
        ty: TypeId,
        advance: &dyn Fn(&mut Builder, Value) -> Value,
    ) -> Value {
        if let Some(source) = &self.source {
            let pointer = advance(builder, source.pointer);
            return builder.push_flagged(Opcode::Load(Access::default()), self.flags, ty, &[pointer]);
        }
        if builder.known(self.byte) == Some(0) {
            return builder.zero(ty);
        }
        let bits = builder.target.layout.bits(&builder.module.types, ty) as u32;
        let byte = builder.resize(self.byte, bits, false);
        let in_every_byte = builder.int(builder.type_of(byte), 0x0101_0101_0101_0101);
        let filled = builder.mul(byte, in_every_byte);
        builder.bitcast(filled, ty)
    }

    fn write(&self, builder: &mut Builder, value: Value, pointer: Value) {
        builder.push_flagged(Opcode::Store(Access::default()), self.flags, TypeId::VOID, &[value, pointer]);
    }
}
