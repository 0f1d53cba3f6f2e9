//! The known extensions, and sets of them.

use super::generated::EXTENSION_NAMES;

const COUNT: usize = EXTENSION_NAMES.len();

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Extension(pub(super) u16);

impl Extension {
    /// Sorted by name.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..COUNT as u16).map(Self)
    }

    pub fn named(name: &str) -> Option<Self> {
        EXTENSION_NAMES.binary_search_by(|known| known.text().cmp(name)).ok().map(|at| Self(at as u16))
    }

    pub fn name(self) -> &'static str {
        EXTENSION_NAMES[usize::from(self.0)].text()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ExtensionSet([u64; COUNT.div_ceil(64)]);

impl ExtensionSet {
    pub fn all() -> Self {
        Extension::all().collect()
    }

    pub fn insert(&mut self, extension: Extension) {
        self.0[usize::from(extension.0 / 64)] |= 1 << (extension.0 % 64);
    }

    pub fn remove(&mut self, extension: Extension) {
        self.0[usize::from(extension.0 / 64)] &= !(1 << (extension.0 % 64));
    }

    #[inline]
    pub fn contains(&self, extension: Extension) -> bool {
        self.0[usize::from(extension.0 / 64)] >> (extension.0 % 64) & 1 != 0
    }

    pub fn contains_named(&self, name: &str) -> bool {
        Extension::named(name).is_some_and(|extension| self.contains(extension))
    }
}

impl FromIterator<Extension> for ExtensionSet {
    fn from_iter<I: IntoIterator<Item = Extension>>(extensions: I) -> Self {
        let mut set = Self::default();
        extensions.into_iter().for_each(|extension| set.insert(extension));
        set
    }
}
