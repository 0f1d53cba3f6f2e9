//! Builds the addresses, loads and stores that a plan calls for.

use smallvec::SmallVec;
use spvlab_llvm::ir::{Access, Flags, InstId, Opcode, Type, TypeId, Value};

use super::Offset;
use super::objects::{Indexing, Object, Root, Storage};
use super::plan::{Piece, Plan};
use crate::passes::Builder;
use crate::passes::shader::editing::call_overloaded;
use crate::passes::shader::resources::{GET_POINTER, HANDLE_FROM_BINDING, as_element_pointer, space};
use crate::passes::shader::shape::{Kind, Shape};

/// Stands for the load or store `inst`, which reaches `object` through `base`.
pub struct Accessor<'a> {
    pub object: &'a Object,
    pub base: Value,
    pub field: Option<usize>,
    pub inst: InstId,
}

/// An array in a uniform buffer has a stride of at least 16 bytes, so its words come in fours.
fn has_rows(object: &Object) -> bool {
    object.storage == Storage::Uniform && object.words.is_some()
}

/// Makes the handle again, as the type that its buffer is declared with. A handle is no value in
/// SPIR-V, so it must not be in use across blocks.
pub fn fresh_handle(builder: &mut Builder, object: &Object, handle: Value) -> Value {
    let Value::Inst(call) = handle else { return handle };
    let operands: SmallVec<[Value; 6]> = builder.body.operands(call).into();
    let old_type = builder.body[call].ty;
    let Some(words) = &object.words else { return builder.copy(call, old_type, &operands) };
    let mut ty = builder.module.types[old_type].clone();
    if let Type::Target { types, .. } = &mut ty {
        types[0] = words.source;
        if has_rows(object) {
            let row = builder.module.types.vector(TypeId::I32, 4);
            types[0] = builder.module.types.array(row, words.size.div_ceil(16));
        }
    }
    let ty = builder.module.types.intern(ty);
    call_overloaded(builder, HANDLE_FROM_BINDING, &[ty], ty, &operands[1..])
}

impl Accessor<'_> {
    pub fn address(&self, builder: &mut Builder, path: &[Offset]) -> Value {
        let mut indices: SmallVec<[Value; 4]> = path.iter().map(|index| index.build(builder)).collect();
        let declared = &**self.object.declared();
        let element = as_element_pointer(builder.module, builder.body, self.base);
        let (Root::Resource(_), Some((handle, written_index))) = (self.object.root, element) else {
            let ty = declared.declared_type(&mut builder.module.types);
            return descend(builder, ty, self.base, &indices);
        };
        let (index, part) = match (Indexing::of(builder.module, declared), &declared.kind) {
            (Indexing::Element, Kind::Sequence { element, .. }) => (indices.remove(0), &**element),
            (Indexing::Field, Kind::Struct(fields)) => {
                (written_index, &*fields[self.field.unwrap_or(0)].shape)
            }
            _ => (written_index, declared),
        };
        let handle = fresh_handle(builder, self.object, handle);
        if has_rows(self.object) {
            let (row, lane) = (builder.lshr(index, 2), builder.and(index, 3));
            let (pointer, ty) =
                (self.element_pointer(builder, handle, row), builder.module.types.vector(TypeId::I32, 4));
            return descend(builder, ty, pointer, &[lane]);
        }
        let pointer = self.element_pointer(builder, handle, index);
        let ty = Shape::declared_type(part, &mut builder.module.types);
        descend(builder, ty, pointer, &indices)
    }

    fn element_pointer(&self, builder: &mut Builder, handle: Value, index: Value) -> Value {
        if let Value::Inst(call) = self.base
            && self.object.words.is_none()
            && builder.type_of(index) == builder.type_of(builder.body.operands(call)[2])
        {
            return builder.copy(
                call,
                builder.body[call].ty,
                &[builder.body.operands(call)[0], handle, index],
            );
        }
        let is_uniform = self.object.storage == Storage::Uniform;
        let ty =
            builder.module.types.pointer(if is_uniform { space::UNIFORM } else { space::STORAGE_BUFFER });
        call_overloaded(builder, GET_POINTER, &[ty, builder.type_of(handle)], ty, &[handle, index])
    }

    /// Only an atomic access, which is never split, keeps its alignment.
    fn access(&self, builder: &Builder) -> (Access, Flags) {
        let inst = &builder.body[self.inst];
        let (Opcode::Load(access) | Opcode::Store(access)) = inst.op else { return Default::default() };
        (Access { align: access.align.filter(|_| access.ordering.is_some()), ..access }, inst.flags)
    }

    pub fn load(&self, builder: &mut Builder, plan: &Plan, ty: TypeId) -> Value {
        match plan {
            Plan::Direct(path) => {
                let (pointer, (access, flags)) = (self.address(builder, path), self.access(builder));
                builder.push_flagged(Opcode::Load(access), flags, ty, &[pointer])
            }
            Plan::Cast(stored, plan) => {
                let value = self.load(builder, plan, *stored);
                builder.bitcast(value, ty)
            }
            Plan::Members(plans) => {
                let load_member = |(index, plan)| {
                    self.load(builder, plan, builder.module.types.member(ty, index).unwrap_or(ty))
                };
                let members: Vec<Value> = (0..).zip(plans).map(load_member).collect();
                builder.assemble(ty, &members)
            }
            Plan::Bytes(pieces) if pieces.is_empty() => builder.poison(ty),
            Plan::Bytes(pieces) => self.load_bytes(builder, pieces, ty),
        }
    }

    fn load_bytes(&self, builder: &mut Builder, pieces: &[Piece], ty: TypeId) -> Value {
        let bits = bits_of(builder, ty);
        let int = builder.module.types.int(bits);
        let mut value = builder.int(int, 0);
        for piece in pieces {
            let scalar = self.load(builder, &piece.plan, piece.scalar);
            let scalar = as_integer(builder, scalar);
            let moved = move_bytes(builder, scalar, piece.in_scalar, bits, piece.in_value);
            value = builder.or(value, moved);
        }
        builder.bitcast(value, ty)
    }

    pub fn store(&self, builder: &mut Builder, plan: &Plan, value: Value) {
        match plan {
            Plan::Direct(path) => {
                let (pointer, (access, flags)) = (self.address(builder, path), self.access(builder));
                builder.push_flagged(Opcode::Store(access), flags, TypeId::VOID, &[value, pointer]);
            }
            Plan::Cast(stored, plan) => {
                let value = builder.bitcast(value, *stored);
                self.store(builder, plan, value);
            }
            Plan::Members(plans) => {
                for (plan, member) in plans.iter().zip(builder.members(value)) {
                    self.store(builder, plan, member);
                }
            }
            Plan::Bytes(pieces) if pieces.is_empty() => {}
            Plan::Bytes(pieces) => {
                let value = as_integer(builder, value);
                pieces.iter().for_each(|piece| self.store_piece(builder, piece, value));
            }
        }
    }

    fn store_piece(&self, builder: &mut Builder, piece: &Piece, value: Value) {
        let bits = bits_of(builder, piece.scalar);
        let mut scalar = move_bytes(builder, value, piece.in_value, bits, piece.in_scalar);
        if 8 * piece.len < bits {
            let written = ((1u64 << (8 * piece.len)) - 1) << (8 * piece.in_scalar);
            let others = builder.int(builder.type_of(scalar), !written as i64);
            let old = self.load(builder, &piece.plan, piece.scalar);
            let old = as_integer(builder, old);
            let kept = builder.and(old, others);
            scalar = builder.or(kept, scalar);
        }
        let scalar = builder.bitcast(scalar, piece.scalar);
        self.store(builder, &piece.plan, scalar);
    }
}

fn descend(builder: &mut Builder, source: TypeId, pointer: Value, indices: &[Value]) -> Value {
    if indices.is_empty() {
        return pointer;
    }
    let operands: SmallVec<[Value; 6]> =
        [pointer, builder.int(TypeId::I32, 0)].iter().chain(indices).copied().collect();
    builder.push_flagged(
        Opcode::GetElementPtr { source },
        Flags::INBOUNDS,
        builder.type_of(pointer),
        &operands,
    )
}

fn bits_of(builder: &Builder, ty: TypeId) -> u32 {
    builder.target.layout.bits(&builder.module.types, ty) as u32
}

fn as_integer(builder: &mut Builder, value: Value) -> Value {
    let bits = bits_of(builder, builder.type_of(value));
    let ty = builder.module.types.int(bits);
    builder.bitcast(value, ty)
}

/// The bytes of `value` from `from` on, placed at `to` in an integer of `bits`.
fn move_bytes(builder: &mut Builder, value: Value, from: u32, bits: u32, to: u32) -> Value {
    let value = builder.lshr(value, 8 * from);
    let value = builder.resize(value, bits, false);
    builder.shl(value, 8 * to)
}
