//! Types as a whole: none may contain itself or be nested too deeply.

use spvlab_diagnostics::{Diagnostic, Span};

use super::{Check, Verifier};
use crate::ir::{EntityRef, Module, Type, TypeId};
use crate::limits::MAX_NESTING;
use crate::print::type_to_string;

/// A type's is the greatest of its members'.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sizing {
    Fixed,
    Scalable,
    Unsized,
}

#[derive(Clone, Copy)]
enum Visit {
    Unseen,
    Open,
    Done { depth: u32, sizing: Sizing },
}

fn part(ty: &Type, position: usize) -> Option<TypeId> {
    match ty {
        Type::Vector { element, .. } | Type::Array { element, .. } => (position == 0).then_some(*element),
        Type::Struct { fields: parts, .. } | Type::Target { types: parts, .. } => {
            parts.get(position).copied()
        }
        Type::Function { result, params, .. } => {
            params.get(position).copied().or((position == params.len()).then_some(*result))
        }
        _ => None,
    }
}

/// The sizing of each type, by its index.
pub fn sizing(module: &Module) -> Result<Vec<Sizing>, Diagnostic> {
    let mut visits = vec![Visit::Unseen; module.types.iter().len()];
    let mut path = Vec::new();
    for (root, _) in module.types.iter() {
        path.push((root, 0));
        while let Some((ty, position)) = path.last_mut() {
            let ty = *ty;
            if let Visit::Done { .. } = visits[ty.index()] {
                path.pop();
                continue;
            }
            visits[ty.index()] = Visit::Open;
            match part(&module.types[ty], *position) {
                Some(part) if matches!(visits[part.index()], Visit::Open) => {
                    let cycle = path.iter().map(|step| step.0).skip_while(|&step| step != part);
                    return Err(blame(module, cycle, "contains itself"));
                }
                Some(part) => {
                    *position += 1;
                    path.push((part, 0));
                }
                None => visits[ty.index()] = finish(module, ty, &visits)?,
            }
        }
    }
    Ok(visits
        .iter()
        .map(|visit| if let Visit::Done { sizing, .. } = visit { *sizing } else { Sizing::Unsized })
        .collect())
}

fn finish(module: &Module, ty: TypeId, visits: &[Visit]) -> Result<Visit, Diagnostic> {
    let (mut depth, mut of_parts) = (0, Sizing::Fixed);
    for part in (0..).map_while(|position| part(&module.types[ty], position)) {
        if let Visit::Done { depth: below, sizing } = visits[part.index()] {
            (depth, of_parts) = (depth.max(below + 1), of_parts.max(sizing));
        }
    }
    if depth > MAX_NESTING {
        let chain = std::iter::successors(Some(ty), |&ty| deepest_part(&module.types[ty], visits));
        return Err(blame(
            module,
            chain,
            &format!("makes types nest deeper than the limit of {MAX_NESTING} levels"),
        ));
    }
    let sizing = match module.types[ty] {
        Type::Void | Type::Label | Type::Metadata | Type::Token => Sizing::Unsized,
        Type::Function { .. } | Type::Struct { opaque: true, .. } => Sizing::Unsized,
        Type::Vector { scalable: true, .. } => Sizing::Scalable,
        Type::Target { .. } => Sizing::Fixed,
        _ => of_parts,
    };
    Ok(Visit::Done { depth, sizing })
}

fn deepest_part(ty: &Type, visits: &[Visit]) -> Option<TypeId> {
    let depth = |part: &TypeId| if let Visit::Done { depth, .. } = visits[part.index()] { depth } else { 0 };
    (0..).map_while(|position| part(ty, position)).max_by_key(depth)
}

/// An error at the first of `types` that has a definition.
fn blame(module: &Module, mut types: impl Iterator<Item = TypeId>, fault: &str) -> Diagnostic {
    match types.find_map(|ty| Some((ty, definition(module, ty)?))) {
        Some((ty, span)) => Diagnostic::error(span, format!("`{}` {fault}", type_to_string(module, ty))),
        None => Diagnostic::error(Span::default(), format!("a type {fault}")),
    }
}

pub fn definition(module: &Module, ty: TypeId) -> Option<Span> {
    let is_struct = matches!(module.types[ty], Type::Struct { .. });
    module.type_spans.iter().take_while(|_| is_struct).find(|entry| entry.0 == ty).map(|entry| entry.1)
}

impl Verifier<'_> {
    #[inline]
    pub(super) fn require_sized(&self, what: &str, ty: TypeId) -> Check {
        self.require(self.sizing[ty.index()] != Sizing::Unsized, what, "a type with a size", ty)
    }
}
