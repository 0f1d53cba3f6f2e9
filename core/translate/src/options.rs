//! What a user can ask of the translator.

use spvlab_spirv::Version;

/// The flags of `spvlab translate`. The default takes everything from the module.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Replaces the module's triple. A version in it (`spirv64v1.4`) is the exact output version.
    pub triple: Option<String>,
    pub max_version: Option<Version>,
    /// `+NAME`, `-NAME`, `+all` or `-all`, applied in order.
    pub extensions: Vec<String>,
    /// Unknown intrinsics that start with one of these stay as imports. An empty prefix allows all.
    pub unknown_intrinsics: Vec<String>,
    /// Whether to keep the IR after each pass that changed it.
    pub record_passes: bool,
}
