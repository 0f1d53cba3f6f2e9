//! Gives variables their stored types, and constants the same bytes in those types.

use num_bigint::BigUint;
use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{Align, ConstId, ConstKind, EntityRef, Module, Opcode, TypeId, Value};

use super::StoredTypes;
use crate::passes::constants;
use crate::queries::initialiser;

pub fn retype_variables(module: &mut Module, stored: &mut StoredTypes) -> Result<bool, Diagnostic> {
    let walks_other_type = |_, kind: &ConstKind| matches!(kind, ConstKind::Expression { op: Opcode::GetElementPtr { source }, .. } if !stored.is_plain(&module.types, *source));
    let has_such_address = constants::containing(module, walks_other_type).unwrap_or_default();
    let mut changed = false;
    for id in constants::variables(module) {
        let old_type = module.globals[id].value_type;
        let ty = stored.of_object(module, old_type);
        if ty != old_type {
            let usual = Align::of(stored.target.layout.align(&module.types, old_type));
            let global = &mut module.globals[id];
            (global.value_type, global.align, changed) = (ty, global.align.or(Some(usual)), true);
        }
        let Some(old) = initialiser(module, id) else { continue };
        let addressed = with_byte_offsets(module, stored, &has_such_address, old);
        let new = stored_constant(module, stored, addressed).ok_or_else(|| {
            let message = "the initialiser keeps an address in an integer or vector that SPIR-V lacks";
            Diagnostic::error(module.globals[id].origin.span, message)
        })?;
        let new = if module.constants[new].ty == ty { new } else { module.zero(ty) };
        constants::set_initialiser(module, id, new);
        changed |= new != old;
    }
    Ok(changed)
}

/// Makes the marked `getelementptr`s inside a constant count bytes.
fn with_byte_offsets(
    module: &mut Module,
    stored: &mut StoredTypes,
    marked: &[bool],
    constant: ConstId,
) -> ConstId {
    if marked.get(constant.index()) != Some(&true) {
        return constant;
    }
    let constant = constants::map_parts(module, constant, &mut |module, part| {
        with_byte_offsets(module, stored, marked, part)
    });
    let ty = module.constants[constant].ty;
    if let ConstKind::Expression { op: Opcode::GetElementPtr { source }, flags, operands } =
        module.constants[constant].kind.clone()
        && !stored.is_plain(&module.types, source)
        && let Some(offset) = byte_offset(module, stored, source, &operands[1..])
    {
        let offset_type = module.types.int(stored.target.pointer_bits);
        let operands = Box::new([operands[0], module.int_const(offset_type, offset)]);
        let op = Opcode::GetElementPtr { source: TypeId::I8 };
        return module.constants.intern(ty, ConstKind::Expression { op, flags, operands });
    }
    constant
}

fn byte_offset(
    module: &mut Module,
    stored: &StoredTypes,
    source: TypeId,
    indices: &[ConstId],
) -> Option<u64> {
    let (mut current, mut offset) = (module.types.array(source, 0), 0u64);
    for &index in indices {
        let index = module.as_signed(Value::Const(index))? as u64;
        offset = offset.wrapping_add(stored.offset(&module.types, current, index));
        current = module.types.member(current, index)?;
    }
    Some(offset)
}

/// The constant in its stored type. `None` if that needs the bits of an address.
pub fn stored_constant(module: &mut Module, stored: &mut StoredTypes, constant: ConstId) -> Option<ConstId> {
    let old_type = module.constants[constant].ty;
    let ty = stored.of(module, old_type);
    if ty == old_type {
        return Some(constant);
    }
    match &module.constants[constant].kind {
        ConstKind::Null => return Some(module.zero(ty)),
        kind @ (ConstKind::Undef | ConstKind::Poison) => {
            return Some(module.constants.intern(ty, kind.clone()));
        }
        _ => {}
    }
    if !module.types.is_aggregate(old_type) && !stored.has_lanes_as_elements(&module.types, old_type) {
        let bits = packed_bits(module, stored, constant)?;
        return Some(as_words(module, ty, bits));
    }
    let mut members = vec![None; module.types.member_count(ty)? as usize];
    for index in 0..module.types.member_count(old_type)? {
        let member = module.const_member(constant, index)?;
        members[stored.position(old_type, index) as usize] = Some(stored_constant(module, stored, member)?);
    }
    let or_padding = |(index, member): (u64, Option<ConstId>)| {
        member.or_else(|| module.types.member(ty, index).map(|padding| module.zero(padding)))
    };
    let members = (0..).zip(members).map(or_padding).collect::<Option<_>>()?;
    Some(module.constants.intern(ty, ConstKind::Aggregate(members)))
}

/// The bits of a number, or of all lanes of a vector.
fn packed_bits(module: &mut Module, stored: &StoredTypes, constant: ConstId) -> Option<BigUint> {
    let ty = module.constants[constant].ty;
    let Some(count) = module.types.lanes(ty) else {
        return constants::bits(&module.constants[constant].kind);
    };
    let width = stored.target.layout.bits(&module.types, module.types.scalar(ty));
    (0..count).rev().try_fold(BigUint::ZERO, |higher, index| {
        let lane = module.const_member(constant, index.into())?;
        Some(higher << width | constants::bits(&module.constants[lane].kind)?)
    })
}

/// `ty` is an integer or an array of integers.
fn as_words(module: &mut Module, ty: TypeId, bits: BigUint) -> ConstId {
    let (Some(count), Some(word)) = (module.types.member_count(ty), module.types.member(ty, 0)) else {
        return module.wide_int_const(ty, bits);
    };
    let width = module.types.int_bits(word).unwrap_or(8) as usize / 8;
    let mut bytes = bits.to_bytes_le();
    bytes.resize(count as usize * width, 0);
    let words =
        bytes.chunks(width).map(|bytes| module.wide_int_const(word, BigUint::from_bytes_le(bytes))).collect();
    module.constants.intern(ty, ConstKind::Aggregate(words))
}
