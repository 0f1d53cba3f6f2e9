//! Recognises the same recursive type in different units.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::globals::{is_mergeable, write_decorations};
use super::unit::Unit;
use crate::Id;

/// A type that reaches more words than this is not merged. That costs a cast, and no more.
const MAX_KEY_WORDS: usize = 4096;

/// Spells out everything that the forward-declared `pointer` reaches, with ids numbered in the
/// order of the walk. Types with equal keys are the same, and the same of their parts are declared
/// forward, so all of those merge as well.
pub(super) fn key(unit: &Unit<'_>, pointer: Id, forward: &FxHashSet<Id>) -> Option<Vec<u32>> {
    let mut reached = IndexSet::<Id, FxBuildHasher>::from_iter([pointer]);
    let mut key = Vec::new();
    let mut next = 0;
    while let Some(&id) = reached.get_index(next) {
        let inst = unit.module.def(id).filter(|&inst| is_mergeable(unit, inst) && !inst.is_variable())?;
        if key.len() + inst.words().len() > MAX_KEY_WORDS || inst.continuations().next().is_some() {
            return None;
        }
        key.extend([inst.words()[0], forward.contains(&id).into()]);
        key.extend(inst.result_type().map(|ty| reached.insert_full(ty).0 as u32));
        let start = key.len();
        key.extend_from_slice(inst.args());
        inst.for_each_id(|at, part| key[start + at] = reached.insert_full(part).0 as u32);
        write_decorations(unit, id, &mut key);
        next += 1;
    }
    Some(key)
}
