//! Gives an initial value another type with the same bytes.

use num_bigint::BigUint;
use spvlab_llvm::ir::{ConstId, ConstKind, Module, Type};

use super::member_offset;
use crate::Target;
use crate::passes::shader::shape::{Kind, Shape};

const MAX_INITIALIZER_BYTES: u64 = 1 << 26;

/// `None` if the constant holds an address or is too large.
pub fn reshape(module: &mut Module, target: &Target, constant: ConstId, shape: &Shape) -> Option<ConstId> {
    let size = target.layout.size(&module.types, module.constants[constant].ty).max(shape.size);
    let mut bytes = vec![0; usize::try_from(size).ok().filter(|_| size <= MAX_INITIALIZER_BYTES)?];
    write(module, target, constant, &mut bytes, 0)?;
    Some(read(module, shape, &bytes))
}

/// Sets the constant's bits, from bit `start` of `bytes` on.
fn write(
    module: &mut Module,
    target: &Target,
    constant: ConstId,
    bytes: &mut [u8],
    start: u64,
) -> Option<()> {
    let ty = module.constants[constant].ty;
    let number = match &module.constants[constant].kind {
        ConstKind::Null | ConstKind::Undef | ConstKind::Poison => return Some(()),
        &ConstKind::Int(bits) | &ConstKind::Float(bits) => BigUint::from(bits),
        ConstKind::WideInt(bits) => bits.clone(),
        _ => {
            for index in 0..module.types.member_count(ty)? {
                let (member, offset) = member_offset(module, target, ty, index);
                let is_lane = matches!(module.types[ty], Type::Vector { .. });
                let distance =
                    if is_lane { index * target.layout.bits(&module.types, member) } else { 8 * offset };
                let member = module.const_member(constant, index)?;
                write(module, target, member, bytes, start + distance)?;
            }
            return Some(());
        }
    };
    let shifted = (number << (start % 8)).to_bytes_le();
    bytes[(start / 8) as usize..].iter_mut().zip(shifted).for_each(|(byte, bits)| *byte |= bits);
    Some(())
}

fn read(module: &mut Module, shape: &Shape, bytes: &[u8]) -> ConstId {
    let kind = match shape.kind {
        Kind::Scalar(ty) => {
            let bits =
                bytes[..shape.size as usize].iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte));
            if module.types.float_kind(ty).is_some() { ConstKind::Float(bits) } else { ConstKind::Int(bits) }
        }
        Kind::Sequence { ref element, len, stride, .. } => ConstKind::Aggregate(
            (0..len).map(|index| read(module, element, &bytes[(index * stride) as usize..])).collect(),
        ),
        Kind::Struct(ref fields) => ConstKind::Aggregate(
            fields.iter().map(|field| read(module, &field.shape, &bytes[field.offset as usize..])).collect(),
        ),
    };
    let ty = shape.declared_type(&mut module.types);
    module.constants.intern(ty, kind)
}
