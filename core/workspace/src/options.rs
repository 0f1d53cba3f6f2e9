//! The workspace's options, which are text, in the terms of each stage.

use spvlab_model::protocol::Choices;
use spvlab_model::{LinkOptions, Options};
use spvlab_spirv::Version;
use spvlab_spirv::grammar::Extension;
use spvlab_spirv::link;
use spvlab_spirv::validate::TargetEnv;

pub(crate) const KERNEL_TARGET: &str = "spirv64-unknown-unknown";
pub(crate) const VULKAN_TARGET: &str = "spirv-unknown-vulkan1.3-compute";
const TARGETS: [&str; 3] = [KERNEL_TARGET, "spirv32-unknown-unknown", VULKAN_TARGET];

/// Reads a value of `--spirv-max-version`.
pub fn check_version(text: &str) -> Result<Version, String> {
    Version::parse(text)
        .ok_or_else(|| format!("`{text}` is not a SPIR-V version from 1.0 to {}", Version::LATEST))
}

/// Reads a value of `--target-env`.
pub fn check_target_env(text: &str) -> Result<TargetEnv, String> {
    text.parse()
}

/// Unless a highest version is given, it is the highest that the environment takes.
pub(crate) fn for_translator(options: &Options) -> Result<spvlab_translate::Options, String> {
    let unknown_intrinsics = match &options.allow_unknown_intrinsics {
        Some(prefixes) if prefixes.is_empty() => vec![String::new()],
        prefixes => prefixes.clone().unwrap_or_default(),
    };
    let max_version = options.max_version.as_deref().map(check_version).transpose()?;
    Ok(spvlab_translate::Options {
        triple: options.target.clone(),
        max_version: max_version.or(for_validator(options)?.map(TargetEnv::highest_version)),
        extensions: options.extensions.clone(),
        unknown_intrinsics,
        record_passes: false,
    })
}

pub(crate) fn for_validator(options: &Options) -> Result<Option<TargetEnv>, String> {
    options.target_env.as_deref().map(check_target_env).transpose()
}

pub(crate) fn for_linker(options: LinkOptions) -> link::Options {
    let LinkOptions {
        create_library,
        allow_partial_linkage,
        strict,
        use_highest_version,
        allow_pointer_mismatch,
    } = options;
    link::Options {
        create_library,
        allow_partial_linkage,
        strict,
        use_highest_version,
        allow_pointer_mismatch,
    }
}

pub(crate) fn choices() -> Choices {
    Choices {
        targets: TARGETS.map(str::to_owned).into(),
        versions: (0..=Version::LATEST.minor).map(|minor| Version::new(1, minor).to_string()).collect(),
        extensions: Extension::all().map(|extension| extension.name().to_owned()).collect(),
        target_envs: TargetEnv::ALL.map(|environment| environment.name().to_owned()).into(),
    }
}
