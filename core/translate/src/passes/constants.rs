//! Walks and rebuilds nested constants.

use num_bigint::BigUint;
use spvlab_llvm::ir::{ConstId, ConstKind, EntityRef, GlobalId, GlobalKind, Module};

/// The constants that this one is made of.
pub fn parts(kind: &ConstKind) -> &[ConstId] {
    match kind {
        ConstKind::Aggregate(parts) | ConstKind::Expression { operands: parts, .. } => parts,
        ConstKind::Splat(lane) => std::slice::from_ref(lane),
        _ => &[],
    }
}

fn parts_mut(kind: &mut ConstKind) -> &mut [ConstId] {
    match kind {
        ConstKind::Aggregate(parts) | ConstKind::Expression { operands: parts, .. } => parts,
        ConstKind::Splat(lane) => std::slice::from_mut(lane),
        _ => &mut [],
    }
}

/// For each constant, whether it or a part of it is `wanted`. `None` if none is.
pub fn containing(module: &Module, mut wanted: impl FnMut(ConstId, &ConstKind) -> bool) -> Option<Vec<bool>> {
    let (first, _) = module.constants.iter().find(|&(id, constant)| wanted(id, &constant.kind))?;
    let mut contains = vec![false; first.index()];
    // Parts are interned before the whole.
    for (id, constant) in module.constants.iter().skip(first.index()) {
        contains.push(
            wanted(id, &constant.kind) || parts(&constant.kind).iter().any(|part| contains[part.index()]),
        );
    }
    Some(contains)
}

/// The same constant, with each part replaced.
pub fn map_parts(
    module: &mut Module,
    constant: ConstId,
    map: &mut dyn FnMut(&mut Module, ConstId) -> ConstId,
) -> ConstId {
    let mut whole = module.constants[constant].clone();
    for part in parts_mut(&mut whole.kind) {
        *part = map(module, *part);
    }
    module.constants.intern(whole.ty, whole.kind)
}

/// The bits of a scalar number; zero for `undef` and `poison`. `None` if they depend on an address.
pub fn bits(kind: &ConstKind) -> Option<BigUint> {
    match kind {
        &(ConstKind::Int(bits) | ConstKind::Float(bits)) => Some(bits.into()),
        ConstKind::WideInt(bits) => Some(bits.clone()),
        &ConstKind::WideFloat([low, high]) => Some(BigUint::from(high) << 64u8 | BigUint::from(low)),
        ConstKind::Null | ConstKind::Undef | ConstKind::Poison => Some(BigUint::ZERO),
        _ => None,
    }
}

/// The variable also takes the constant's type.
pub fn set_initialiser(module: &mut Module, id: GlobalId, constant: ConstId) {
    let global = &mut module.globals[id];
    if let GlobalKind::Variable(variable) = &mut global.kind {
        (variable.initializer, global.value_type) = (Some(constant), module.constants[constant].ty);
    }
}

/// The variables that reach the output: `llvm.used` and its kin only speak to LLVM.
pub fn variables(module: &Module) -> Vec<GlobalId> {
    let is_variable = |&id: &GlobalId| {
        matches!(module.globals[id].kind, GlobalKind::Variable(_))
            && !module.global_name(id).starts_with("llvm.")
    };
    module.order.iter().copied().filter(is_variable).collect()
}
