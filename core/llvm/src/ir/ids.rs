//! One id type for each kind of entity. `Option` of an id is as small as the id.

use std::num::NonZeroU32;

pub use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident),* $(,)?) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(NonZeroU32);

        impl $name {
            #[inline]
            pub const fn at(index: usize) -> Self {
                Self(NonZeroU32::MIN.saturating_add(index as u32))
            }
        }

        impl EntityRef for $name {
            #[inline]
            fn new(index: usize) -> Self {
                Self::at(index)
            }

            #[inline]
            fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{}({})", stringify!($name), self.index())
            }
        }
    )*};
}

ids! {
    /// An interned string.
    Symbol,
    TypeId,
    ConstId,
    /// A global variable, function or alias.
    GlobalId,
    /// A parameter, by its position.
    ParamId,
    BlockId,
    InstId,
    CallSiteId,
    AttributeSetId,
    MetadataId,
    /// A list of metadata attachments.
    AttachmentsId,
}
