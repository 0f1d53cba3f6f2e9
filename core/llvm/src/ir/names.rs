//! Interned strings.

use std::hash::BuildHasher;
use std::ops::Index;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::{PrimaryMap, Symbol};

/// What the text called a value, block or global.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Name {
    /// No result, or made by a pass.
    #[default]
    None,
    Number(u32),
    Text(Symbol),
}

#[derive(Clone, Debug, Default)]
pub struct Names {
    text: String,
    ranges: PrimaryMap<Symbol, (u32, u32)>,
    table: HashTable<Symbol>,
}

impl Names {
    pub fn intern(&mut self, name: &str) -> Symbol {
        let Self { text, ranges, table } = self;
        let text_of = |symbol: Symbol| &text[ranges[symbol].0 as usize..ranges[symbol].1 as usize];
        let entry = table.entry(hash(name), |&known| text_of(known) == name, |&known| hash(text_of(known)));
        *entry
            .or_insert_with(|| {
                let start = text.len() as u32;
                text.push_str(name);
                ranges.push((start, text.len() as u32))
            })
            .get()
    }

    pub fn find(&self, name: &str) -> Option<Symbol> {
        self.table.find(hash(name), |&known| &self[known] == name).copied()
    }

    /// The name's text; empty for a numbered or missing name.
    #[inline]
    pub fn text(&self, name: Name) -> &str {
        match name {
            Name::Text(symbol) => &self[symbol],
            Name::None | Name::Number(_) => "",
        }
    }
}

fn hash(name: &str) -> u64 {
    FxBuildHasher.hash_one(name)
}

impl Index<Symbol> for Names {
    type Output = str;

    #[inline]
    fn index(&self, symbol: Symbol) -> &str {
        let (start, end) = self.ranges[symbol];
        &self.text[start as usize..end as usize]
    }
}
