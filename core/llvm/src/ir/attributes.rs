//! Attributes of functions, parameters and global variables.

use std::ops::Index;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{AttributeSetId, EntityRef, Symbol, TypeId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Attribute {
    pub key: Symbol,
    pub value: AttributeValue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AttributeValue {
    /// `nounwind`
    None,
    /// `align 4`, `dereferenceable(8)`
    Int(u64),
    /// `byval(%struct.s)`
    Type(TypeId),
    /// `"key"="value"`, or `"key"` with an empty value
    String(Symbol),
    /// The text between the parentheses of `memory(argmem: read)`
    Other(Symbol),
}

/// The attributes of a function or call.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct AttributeList {
    pub function: Option<AttributeSetId>,
    pub result: Option<AttributeSetId>,
    /// May be shorter than the list of parameters.
    pub params: Box<[Option<AttributeSetId>]>,
}

impl AttributeList {
    #[inline]
    pub fn param(&self, position: usize) -> Option<AttributeSetId> {
        self.params.get(position).copied().flatten()
    }
}

#[derive(Clone, Debug, Default)]
pub struct AttributeSets(IndexSet<Box<[Attribute]>, FxBuildHasher>);

impl AttributeSets {
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (AttributeSetId, &[Attribute])> {
        self.0.iter().enumerate().map(|(index, set)| (AttributeSetId::new(index), &**set))
    }

    /// The empty set is `None`.
    pub fn intern(&mut self, set: &[Attribute]) -> Option<AttributeSetId> {
        let mut index = || self.0.get_index_of(set).unwrap_or_else(|| self.0.insert_full(set.into()).0);
        (!set.is_empty()).then(|| AttributeSetId::new(index()))
    }
}

impl Index<Option<AttributeSetId>> for AttributeSets {
    type Output = [Attribute];

    #[inline]
    fn index(&self, id: Option<AttributeSetId>) -> &[Attribute] {
        id.map_or(&[], |id| &self.0[id.index()])
    }
}
