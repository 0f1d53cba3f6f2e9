//! Building composites, and taking them apart.

use rustc_hash::FxHashSet;

use crate::Id;
use crate::spv::Op;
use crate::validate::facts::Type;
use crate::validate::report::{Check, Cite};
use crate::validate::site::Site;
use crate::validate::want::*;

pub(super) const MAX_INDEXES: usize = 255;
const VECTOR: Want = Want::Kind(Op::TypeVector);
/// The component of `OpVectorShuffle` that has no source.
const UNDEFINED_COMPONENT: u32 = u32::MAX;

pub(super) fn check(site: &Site<'_>) -> Check {
    match site.op {
        Op::CompositeExtract => site.require_result_type(indexed_part(site, 0)?),
        Op::CompositeInsert => {
            site.want(1, SAME)?;
            site.require_type(0, indexed_part(site, 1)?)
        }
        Op::VectorExtractDynamic => {
            site.check_signature(&[ANY, VECTOR, INT])?;
            site.require_result_type(site.type_at(0).element)
        }
        Op::VectorInsertDynamic => site.check_signature(&[VECTOR, SAME, COMPONENT, INT]),
        Op::VectorShuffle => shuffle(site),
        Op::CompositeConstruct if site.result.op == Op::TypeVector => concatenation(site),
        Op::CompositeConstruct if site.result.op == Op::TypeCooperativeMatrixKHR => {
            site.require_count(site.args.len(), 1, "constituents")?;
            site.require_type(0, site.result.element)
        }
        Op::CompositeConstruct => constituents(site),
        Op::CompositeConstructReplicateEXT => replicated(site),
        Op::CopyObject => {
            site.want(0, SAME)?;
            site.require_result(site.result.op != Op::TypeVoid, "the type of a value")
        }
        Op::CopyLogical => {
            site.require_operand(0, site.type_at(0).id != site.result.id, "of another type than the result")?;
            let matches = match_logically(site, site.type_at(0).id, site.result.id);
            site.require_operand(0, matches, "of a type with the same structure as the result's")
        }
        Op::Transpose => transpose(site),
        _ => Ok(()),
    }
}

/// The type that the literal indexes after the operand `composite` lead to.
fn indexed_part(site: &Site<'_>, composite: usize) -> Check<Id> {
    let indexes = &site.args[composite + 1..];
    site.require(!indexes.is_empty(), "needs at least one index")?;
    site.require_at_most(indexes.len(), MAX_INDEXES, "indexes")?;
    let mut ty = site.type_at(composite);
    site.require_operand(composite, ty.is_composite(), "a composite")?;
    for &index in indexes {
        let index = u64::from(index);
        match ty.part(index).filter(|_| ty.length.is_none_or(|length| index < length)) {
            Some(part) => ty = site.facts.ty(part),
            None => return refuse_index(site, ty, index),
        }
    }
    Ok(ty.id)
}

#[cold]
pub(super) fn refuse_index<T>(site: &Site<'_>, ty: &Type<'_>, index: u64) -> Check<T> {
    let spelling = site.spell(ty.id);
    match ty.length {
        Some(length) => site.fail(format_args!("has the index {index}, but {spelling} has {length} parts")),
        None => site.fail(format_args!("has an index into {spelling}, which is no composite")),
    }
    .see(site, ty.id)
}

fn shuffle(site: &Site<'_>) -> Check {
    site.check_signature(&[VECTOR, VECTOR, VECTOR])?;
    for operand in 0..2 {
        if site.type_at(operand).element != site.result.element {
            return site.wrong_operand(operand, &format!("a vector of {}", site.spell(site.result.element)));
        }
    }
    let components = &site.args[2..];
    site.require_count(components.len(), site.result.lanes.into(), "components")?;
    let available = site.type_at(0).lanes.saturating_add(site.type_at(1).lanes);
    match components.iter().find(|&&component| component >= available && component != UNDEFINED_COMPONENT) {
        Some(component) => {
            site.fail(format_args!("selects component {component}, but there are {available}"))
        }
        None => Ok(()),
    }
}

fn concatenation(site: &Site<'_>) -> Check {
    site.require(site.args.len() >= 2, "needs at least two constituents for a vector")?;
    let mut lanes = 0_usize;
    for operand in 0..site.args.len() {
        let part = site.type_at(operand);
        if part.component() != site.result.element {
            return site
                .wrong_operand(operand, &format!("{} or a vector of it", site.spell(site.result.element)));
        }
        lanes = lanes.saturating_add(part.lanes as usize);
    }
    site.require_count(lanes, site.result.lanes.into(), "components")
}

/// One operand for each part of the result.
pub(super) fn constituents(site: &Site<'_>) -> Check {
    let result = site.result;
    site.require_result(result.is_composite() && result.op != Op::TypeRuntimeArray, "a composite")?;
    if let Some(length) = result.length {
        let check = site.require_count(site.args.len(), length, "constituents").see(site, result.id);
        let has_odd_length = || {
            result.is_array()
                && site.module.def(result.id).is_some_and(|array| site.type_of(array.id_arg(1)).width != 32)
        };
        site.tolerate(check.warning_if(site.op != Op::CompositeConstruct && has_odd_length()))?;
    }
    (0..site.args.len()).try_for_each(|at| site.require_type(at, result.part(at as u64).unwrap_or_default()))
}

pub(super) fn replicated(site: &Site<'_>) -> Check {
    site.require_result(site.result.is_composite(), "a composite")?;
    match site.result.op {
        Op::TypeStruct => site.result.members.iter().try_for_each(|&member| site.require_type(0, Id(member))),
        _ => site.require_type(0, site.result.element),
    }
}

fn transpose(site: &Site<'_>) -> Check {
    const MATRIX: Want = Want::Kind(Op::TypeMatrix);
    site.check_signature(&[MATRIX, MATRIX])?;
    let (source, result) = (site.type_at(0), site.result);
    let (source_column, result_column) = (site.ty(source.element), site.ty(result.element));
    let is_turned = source_column.element == result_column.element
        && (source.length, source_column.length) == (result_column.length, result.length);
    site.require_operand(0, is_turned, "the result's type with rows and columns exchanged")
}

/// Whether two aggregates differ in nothing but the identity and decorations of their types.
fn match_logically(site: &Site<'_>, first: Id, second: Id) -> bool {
    let mut pending = vec![(first, second)];
    let mut seen = FxHashSet::default();
    while let Some((first, second)) = pending.pop() {
        if first == second || !seen.insert((first, second)) {
            continue;
        }
        let length_id = |ty| site.module.def(ty).map(|array| array.arg(1));
        let (one, other) = (site.ty(first), site.ty(second));
        match (one.op, other.op) {
            (Op::TypeArray, Op::TypeArray) if length_id(first) == length_id(second) => {
                pending.push((one.element, other.element));
            }
            (Op::TypeStruct, Op::TypeStruct) if one.length == other.length => {
                pending.extend(one.members.iter().zip(other.members).map(|(&a, &b)| (Id(a), Id(b))));
            }
            _ => return false,
        }
    }
    true
}
