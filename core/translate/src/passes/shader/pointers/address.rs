//! Reads a pointer as the value that it was derived from and an offset in bytes.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use spvlab_llvm::ir::{Body, CastOp, ConstKind, Flags, Module, Opcode, Type, TypeId, Value};

use super::Offset;
use crate::Target;

#[derive(Clone, Debug)]
pub struct Address {
    pub base: Value,
    pub offset: Offset,
}

/// Whether a pointer that this gives points into the same object as its first operand.
pub fn derives_pointer(op: Opcode) -> bool {
    matches!(
        op,
        Opcode::GetElementPtr { .. } | Opcode::Cast(CastOp::AddrSpaceCast | CastOp::Bitcast) | Opcode::Freeze
    )
}

/// The type and the offset of a field, element or lane.
pub fn member_offset(module: &Module, target: &Target, ty: TypeId, index: u64) -> (TypeId, u64) {
    let member = module.types.member(ty, index).unwrap_or(ty);
    match module.types[ty] {
        Type::Struct { .. } => (member, target.layout.field_offset(&module.types, ty, index as usize)),
        _ => (member, index.wrapping_mul(target.layout.size(&module.types, member))),
    }
}

/// The addresses in one function.
#[derive(Default)]
pub struct Addresses(FxHashMap<Value, Address>);

impl Addresses {
    pub fn of(&mut self, module: &Module, body: &Body, target: &Target, mut pointer: Value) -> Address {
        let mut chain: SmallVec<[(Value, Derivation); 2]> = SmallVec::new();
        let mut address = loop {
            let Some(derivation) = Derivation::of(module, body, pointer) else {
                break Address { base: pointer, offset: Offset::default() };
            };
            if let Some(known) = self.0.get(&pointer) {
                break known.clone();
            }
            let source = derivation.operands[0];
            chain.push((pointer, derivation));
            pointer = source;
        };
        for (pointer, derivation) in chain.into_iter().rev() {
            derivation.add_to(&mut address.offset, module, body, target);
            self.0.insert(pointer, address.clone());
        }
        address
    }
}

/// An instruction or a constant expression that derives a pointer.
struct Derivation {
    op: Opcode,
    flags: Flags,
    operands: SmallVec<[Value; 4]>,
}

impl Derivation {
    fn of(module: &Module, body: &Body, pointer: Value) -> Option<Self> {
        let derivation = match (pointer, module.const_kind(pointer)) {
            (Value::Inst(inst), _) if derives_pointer(body[inst].op) => {
                Self { op: body[inst].op, flags: body[inst].flags, operands: body.operands(inst).into() }
            }
            (_, Some(&ConstKind::Expression { op, flags, ref operands })) if derives_pointer(op) => {
                Self { op, flags, operands: operands.iter().copied().map(Value::Const).collect() }
            }
            _ => return None,
        };
        module.types.is_pointer(body.type_of(derivation.operands[0], &module.constants)).then_some(derivation)
    }

    /// A subscript of an `inbounds` address is taken to stay within its array, as in any source
    /// language. Optimisers leave no subscripts, so this trusts front ends alone.
    fn add_to(&self, offset: &mut Offset, module: &Module, body: &Body, target: &Target) {
        let (Opcode::GetElementPtr { source: mut ty }, [_, first, subscripts @ ..]) =
            (self.op, &self.operands[..])
        else {
            return;
        };
        offset.add_index(module, body, *first, target.layout.size(&module.types, ty), None);
        for &subscript in subscripts {
            let (element, bound) = match module.types[ty] {
                Type::Array { element, len } => {
                    (element, len.checked_sub(1).filter(|_| self.flags.contains(Flags::INBOUNDS)))
                }
                Type::Vector { element, len, .. } => (element, Some(u64::from(len) - 1)),
                _ => {
                    let (field, start) =
                        member_offset(module, target, ty, module.as_int(subscript).unwrap_or(0));
                    (ty, offset.constant) = (field, offset.constant.wrapping_add_unsigned(start));
                    continue;
                }
            };
            offset.add_index(module, body, subscript, target.layout.size(&module.types, element), bound);
            ty = element;
        }
    }
}
