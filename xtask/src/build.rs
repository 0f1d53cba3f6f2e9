//! `cargo xtask build`: the command line and the static site.

use std::path::Path;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{licences, manual, step, tools};

#[derive(Clone, Copy, Default, clap::Args)]
#[group(skip)]
pub struct Options {
    /// Skip optimisation: quick to rebuild, but large and slow to run
    #[arg(long)]
    pub dev: bool,
}

impl Options {
    /// Cargo's name for the folder of these builds.
    pub fn profile(self) -> &'static str {
        if self.dev { "debug" } else { "release" }
    }

    fn release_flag(self) -> Option<&'static str> {
        (!self.dev).then_some("--release")
    }
}

pub fn run(shell: &Shell, options: Options) -> Result<()> {
    site(shell, options)?;
    command_line(shell, options)
}

pub fn command_line(shell: &Shell, options: Options) -> Result<()> {
    step("Building the command line");
    let release = options.release_flag();
    Ok(cmd!(shell, "cargo build --package spvlab {release...}").run()?)
}

/// Writes `dist/`, and the npm package's `web/npm/dist/`.
pub fn site(shell: &Shell, options: Options) -> Result<()> {
    tools::require_wasm_target(shell)?;
    tools::require_npm_packages(shell)?;
    tools::TRUNK.require(shell)?;
    tools::WASM_BINDGEN.require(shell)?;
    if !options.dev {
        tools::WASM_OPT.require(shell)?;
    }
    step("Building the site");
    let release = options.release_flag();
    // Trunk refuses the usual NO_COLOR=1: it wants `true` or `false`.
    cmd!(shell, "trunk build {release...}").env_remove("NO_COLOR").run()?;
    manual::build(shell)?;
    licences::write_for_site(shell, Path::new("dist"))
}
