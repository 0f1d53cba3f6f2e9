//! Interned strings.

use std::hash::Hasher;
use std::ops::Index;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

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
        let text_of = |symbol: Symbol| &text.as_bytes()[ranges[symbol].0 as usize..ranges[symbol].1 as usize];
        let entry = table.entry(
            hash(name.as_bytes()),
            |&known| text_of(known) == name.as_bytes(),
            |&known| hash(text_of(known)),
        );
        *entry
            .or_insert_with(|| {
                let start = text.len() as u32;
                text.push_str(name);
                ranges.push((start, text.len() as u32))
            })
            .get()
    }

    pub fn find(&self, name: &str) -> Option<Symbol> {
        self.table.find(hash(name.as_bytes()), |&known| &self[known] == name).copied()
    }

    /// Most names differ in length, which this compares first.
    #[inline(always)]
    pub fn is(&self, symbol: Symbol, name: &str) -> bool {
        let (start, end) = self.ranges[symbol];
        (end - start) as usize == name.len() && &self[symbol] == name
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

#[inline]
fn hash(name: &[u8]) -> u64 {
    let mut hasher = FxHasher::default();
    hasher.write(name);
    hasher.finish()
}

impl Index<Symbol> for Names {
    type Output = str;

    #[inline]
    fn index(&self, symbol: Symbol) -> &str {
        let (start, end) = self.ranges[symbol];
        &self.text[start as usize..end as usize]
    }
}
