//! Flags that several commands share.

use std::path::PathBuf;

use clap::Args;
use spvlab_workspace::model::{LinkOptions, Options, Workspace, flags};
use spvlab_workspace::{check_target_env, check_version};

#[derive(Args)]
pub struct Output {
    /// The file to write, or `-` for standard output
    #[arg(id = "output", short, long, value_name = "FILE", default_value = "-")]
    pub path: PathBuf,
}

#[derive(Args)]
pub struct Environment {
    /// Adds an environment's rules, such as opencl2.2, vulkan1.3 or spv1.4
    #[arg(long, value_name = "ENV", value_parser = |text: &str| check_target_env(text).map(|_| text.to_owned()))]
    pub target_env: Option<String>,
}

#[derive(Args)]
pub struct Translation {
    #[command(flatten)]
    environment: Environment,
    /// Replaces the IR's triple. A version in it, as in spirv64v1.4, is the exact output version
    #[arg(long, alias = "mtriple", value_name = "TRIPLE")]
    target: Option<String>,
    /// The highest SPIR-V version that the output may have
    #[arg(long, value_name = "VERSION", value_parser = |text: &str| check_version(text).map(|_| text.to_owned()))]
    spirv_max_version: Option<String>,
    /// Allows or forbids extensions, in order: +NAME, -NAME, +all or -all
    #[arg(long, value_name = "+A,-B", allow_hyphen_values = true)]
    spirv_ext: Vec<String>,
    /// Keeps unknown intrinsics as imports: those with these prefixes, or else all
    #[arg(long, value_name = "PREFIXES", num_args = 0.., require_equals = true, value_delimiter = ',')]
    spirv_allow_unknown_intrinsics: Option<Vec<String>>,
}

impl Translation {
    /// A workspace with these options and no units.
    pub fn workspace(self) -> Workspace {
        let mut options = Options {
            target: self.target,
            max_version: self.spirv_max_version,
            extensions: Vec::new(),
            allow_unknown_intrinsics: self.spirv_allow_unknown_intrinsics,
            target_env: self.environment.target_env,
        };
        self.spirv_ext.iter().for_each(|value| flags::add_extensions(value, &mut options));
        Workspace { options, ..Workspace::default() }
    }
}

#[derive(Args)]
pub struct Linking {
    /// Keeps the exports, so that the result can be linked again
    #[arg(long)]
    create_library: bool,
    /// Lets imports stay unresolved
    #[arg(long)]
    allow_partial_linkage: bool,
    /// Refuses what spirv-link refuses
    #[arg(long)]
    strict: bool,
    /// With --strict, takes inputs of several versions, as a link otherwise does
    #[arg(long)]
    use_highest_version: bool,
    /// With --strict, takes pointer parameters of differing types, as a link otherwise does
    #[arg(long)]
    allow_pointer_mismatch: bool,
}

impl Linking {
    pub fn options(self) -> LinkOptions {
        let Self {
            create_library,
            allow_partial_linkage,
            strict,
            use_highest_version,
            allow_pointer_mismatch,
        } = self;
        LinkOptions {
            create_library,
            allow_partial_linkage,
            strict,
            use_highest_version,
            allow_pointer_mismatch,
        }
    }
}
