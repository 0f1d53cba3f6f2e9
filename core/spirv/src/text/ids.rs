//! Numbers the ids of assembly in the order of their first appearance, as `spirv-as` does.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::lexer::Lexer;
use crate::names::Names;
use crate::{Id, MAX_ID_BOUND};

pub(super) struct Ids {
    /// Most names are numbers, and those below `dense_limit` need no hashing. 0 marks a free one.
    by_number: Vec<u32>,
    dense_limit: u32,
    by_name: HashTable<Id>,
    /// The numbers that the source uses as names, if those are to be kept.
    preserved: FxHashSet<u32>,
    next: u32,
    pub bound: u32,
    pub names: Names,
}

/// A positive number without leading zeros. One of ten digits or more gives `u32::MAX`.
#[inline(always)]
fn numeric(name: &str) -> Option<u32> {
    let [b'1'..=b'9', ..] = name.as_bytes() else { return None };
    let mut number = 0u32;
    for byte in name.bytes() {
        if !byte.is_ascii_digit() {
            return None;
        }
        number = number.wrapping_mul(10).wrapping_add(u32::from(byte - b'0'));
    }
    Some(if name.len() < 10 { number } else { u32::MAX })
}

impl Ids {
    pub fn new(source: &str, preserve_numeric: bool) -> Self {
        let mut preserved = FxHashSet::default();
        let mut lexer = Lexer::new(source);
        while preserve_numeric && !lexer.is_at_end() {
            preserved.extend(lexer.take().text.strip_prefix('%').and_then(numeric));
        }
        let (by_number, by_name, names) = Default::default();
        Self { by_number, dense_limit: source.len() as u32 / 8, by_name, preserved, next: 1, bound: 1, names }
    }

    /// `name` is without its `%`.
    #[inline(always)]
    pub fn get(&mut self, name: &str) -> Result<Id, String> {
        let number = numeric(name);
        let known = match number.filter(|&number| number < self.dense_limit) {
            Some(number) => self.by_number.get(number as usize).filter(|&&id| id != 0).map(|&id| Id(id)),
            None => self
                .by_name
                .find(FxBuildHasher.hash_one(name), |&id| self.names.get(id) == Some(name))
                .copied(),
        };
        known.map_or_else(|| self.add(name, number), Ok)
    }

    fn add(&mut self, name: &str, number: Option<u32>) -> Result<Id, String> {
        let is_word = || name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if number.is_none() && (name.is_empty() || !is_word()) {
            return Err("an id is `%` followed by letters, digits and `_`".to_owned());
        }
        let id = Id(number.filter(|_| !self.preserved.is_empty()).unwrap_or_else(|| self.next_free()));
        if id.0 >= MAX_ID_BOUND {
            return Err(format!("ids must be below {MAX_ID_BOUND}"));
        }
        self.bound = self.bound.max(id.0 + 1);

        if let Some(number) = number.filter(|&number| number < self.dense_limit).map(|number| number as usize)
        {
            if number >= self.by_number.len() {
                self.by_number.resize(number + 1024, 0);
            }
            self.by_number[number] = id.0;
            self.names.set_number(id, number as u32);
        } else {
            self.names.set(id, name);
            let hash = |&id: &Id| FxBuildHasher.hash_one(self.names.get(id).unwrap_or_default());
            self.by_name.insert_unique(hash(&id), id, hash);
        }
        Ok(id)
    }

    fn next_free(&mut self) -> u32 {
        while self.preserved.contains(&self.next) {
            self.next += 1;
        }
        self.next += 1;
        self.next - 1
    }
}
