//! Numbers the ids of assembly in the order of their first appearance, as `spirv-as` does.

use rustc_hash::{FxHashMap, FxHashSet};

use super::lexer::Lexer;
use crate::names::Names;
use crate::{Id, MAX_ID_BOUND};

pub(super) struct Ids<'s> {
    by_name: FxHashMap<&'s str, Id>,
    /// The numbers that the source uses as names, if those are to be kept.
    preserved: FxHashSet<u32>,
    next: u32,
    pub bound: u32,
    pub names: Names,
}

fn numeric(name: &str) -> Option<u32> {
    name.parse().ok().filter(|&number| number != 0 && !name.starts_with('+'))
}

impl<'s> Ids<'s> {
    pub fn new(source: &'s str, preserve_numeric: bool) -> Self {
        let mut preserved = FxHashSet::default();
        let mut lexer = Lexer::new(source);
        while preserve_numeric && !lexer.is_at_end() {
            preserved.extend(lexer.take().text.strip_prefix('%').and_then(numeric));
        }
        let by_name = FxHashMap::with_capacity_and_hasher(source.len() / 128, Default::default());
        Self { by_name, preserved, next: 1, bound: 1, names: Names::default() }
    }

    /// `name` is without its `%`.
    #[inline]
    pub fn get(&mut self, name: &'s str) -> Result<Id, String> {
        match self.by_name.get(name) {
            Some(&id) => Ok(id),
            None => self.add(name),
        }
    }

    fn add(&mut self, name: &'s str) -> Result<Id, String> {
        if name.is_empty() || !name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
            return Err("an id is `%` followed by letters, digits and `_`".to_owned());
        }
        let kept = (!self.preserved.is_empty()).then(|| numeric(name)).flatten();
        let id = kept.unwrap_or_else(|| {
            while self.preserved.contains(&self.next) {
                self.next += 1;
            }
            self.next += 1;
            self.next - 1
        });
        if id >= MAX_ID_BOUND {
            return Err(format!("ids must be below {MAX_ID_BOUND}"));
        }
        self.bound = self.bound.max(id + 1);
        self.by_name.insert(name, Id(id));
        self.names.set(Id(id), name);
        Ok(Id(id))
    }
}
