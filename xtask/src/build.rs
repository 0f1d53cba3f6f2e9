//! `cargo xtask build`: the command line and the static site.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{site, step};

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

    pub fn release_flag(self) -> Option<&'static str> {
        (!self.dev).then_some("--release")
    }
}

pub fn run(shell: &Shell, options: Options) -> Result<()> {
    site::build(shell, options)?;
    command_line(shell, options)
}

pub fn command_line(shell: &Shell, options: Options) -> Result<()> {
    step("Building the command line");
    let release = options.release_flag();
    Ok(cmd!(shell, "cargo build --package spvlab {release...}").run()?)
}
