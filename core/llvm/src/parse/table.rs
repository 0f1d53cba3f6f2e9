//! A map from names that hashes nothing in the common case.

use rustc_hash::FxHashMap;

use crate::ir::{EntityRef, Name};

pub struct NameTable<T> {
    by_symbol: Vec<T>,
    by_number: Vec<T>,
    /// Numbers from `dense_limit` on, which a text of this length reaches only by skipping.
    by_large_number: FxHashMap<u32, T>,
    dense_limit: usize,
}

impl<T: Clone + Default> NameTable<T> {
    pub fn new(text: &str) -> Self {
        Self {
            by_symbol: Vec::new(),
            by_number: Vec::new(),
            by_large_number: FxHashMap::default(),
            dense_limit: text.len() / 16,
        }
    }

    #[inline(always)]
    pub fn get(&self, name: Name) -> Option<&T> {
        match name {
            Name::Number(number) => self.by_number.get(number as usize).or_else(|| self.get_large(number)),
            Name::Text(symbol) => self.by_symbol.get(symbol.index()),
            Name::None => None,
        }
    }

    #[cold]
    #[inline(never)]
    fn get_large(&self, number: u32) -> Option<&T> {
        self.by_large_number.get(&number)
    }

    /// A name that was never set has the default value.
    #[inline]
    pub fn entry(&mut self, name: Name) -> &mut T {
        match name {
            Name::Number(number) if (number as usize) < self.by_number.len() => {
                &mut self.by_number[number as usize]
            }
            Name::Text(symbol) if symbol.index() < self.by_symbol.len() => {
                &mut self.by_symbol[symbol.index()]
            }
            _ => self.new_entry(name),
        }
    }

    #[cold]
    #[inline(never)]
    fn new_entry(&mut self, name: Name) -> &mut T {
        const STEP: usize = 64;
        let (list, index, limit) = match name {
            Name::Text(symbol) => (&mut self.by_symbol, symbol.index(), usize::MAX),
            Name::Number(number) if (number as usize) < self.dense_limit => {
                (&mut self.by_number, number as usize, self.dense_limit)
            }
            Name::Number(number) => return self.by_large_number.entry(number).or_default(),
            Name::None => unreachable!("the text spells every name that is looked up"),
        };
        list.resize(limit.min(index + STEP), T::default());
        &mut list[index]
    }
}
