//! Options of translation, validation and linking, spelt as their flags spell them.

use serde::{Deserialize, Serialize};

use crate::is_default;

/// How LLVM IR is translated and how modules are validated. A value that means nothing gets a finding.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Options {
    /// `--target`: replaces each module's triple.
    #[serde(skip_serializing_if = "is_default")]
    pub target: Option<String>,
    /// `--spirv-max-version`, such as `1.4`.
    #[serde(skip_serializing_if = "is_default")]
    pub max_version: Option<String>,
    /// `--spirv-ext`: `+NAME`, `-NAME`, `+all` or `-all`. Later entries win.
    #[serde(skip_serializing_if = "is_default")]
    pub extensions: Vec<String>,
    /// `--spirv-allow-unknown-intrinsics`: the allowed prefixes. An empty list allows all.
    #[serde(skip_serializing_if = "is_default")]
    pub allow_unknown_intrinsics: Option<Vec<String>>,
    /// `--target-env`: the environment whose rules the validator adds, such as `opencl2.2`.
    #[serde(skip_serializing_if = "is_default")]
    pub target_env: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LinkOptions {
    /// `--create-library`: exports stay exported.
    #[serde(skip_serializing_if = "is_default")]
    pub create_library: bool,
    /// `--allow-partial-linkage`: imports may stay unresolved.
    #[serde(skip_serializing_if = "is_default")]
    pub allow_partial_linkage: bool,
    /// `--strict`: refuses what spirv-link refuses.
    #[serde(skip_serializing_if = "is_default")]
    pub strict: bool,
    /// `--use-highest-version`: a strict link takes inputs of several versions, as any other does.
    #[serde(skip_serializing_if = "is_default")]
    pub use_highest_version: bool,
    /// `--allow-pointer-mismatch`: a strict link takes differing pointer parameters, as any other does.
    #[serde(skip_serializing_if = "is_default")]
    pub allow_pointer_mismatch: bool,
}
