//! `cargo xtask test`: the linters and every test, the cheapest first.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::tools::{self, WASM_TARGET};
use crate::{build, step};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    build: build::Options,
    /// Run one part alone
    part: Option<Part>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    /// rustfmt, clippy, Biome and tsc
    Lint,
    /// cargo test
    Rust,
    /// The site in Chromium and Firefox
    Browser,
}

pub fn run(shell: &Shell, options: Options) -> Result<()> {
    let wanted = |part| options.part.is_none_or(|only| only == part);
    // A missing browser is named now, not after the builds.
    if wanted(Part::Browser) {
        tools::CHROMIUM.require(shell)?;
        tools::FIREFOX.require(shell)?;
    }
    if wanted(Part::Lint) {
        lint(shell)?;
    }
    if wanted(Part::Rust) {
        step("Rust tests");
        cmd!(shell, "cargo test --workspace").run()?;
    }
    if wanted(Part::Browser) {
        browser(shell, options.build)?;
    }
    Ok(())
}

fn lint(shell: &Shell) -> Result<()> {
    tools::require_linters(shell)?;
    tools::require_wasm_target(shell)?;
    tools::require_npm_packages(shell)?;
    step("Formatting and lints");
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo clippy --workspace --all-targets -- -D warnings").run()?;
    let packages = ["--package=spvlab-app", "--package=spvlab-worker", "--package=spvlab-runner"];
    cmd!(shell, "cargo clippy {packages...} --target {WASM_TARGET} --all-targets -- -D warnings").run()?;
    Ok(cmd!(shell, "npm run lint").run()?)
}

fn browser(shell: &Shell, options: build::Options) -> Result<()> {
    build::site(shell, options)?;
    // The tests only compare the page with the command line, which need not be fast for that.
    build::command_line(shell, build::Options { dev: true })?;
    step("Browser tests");
    Ok(cmd!(shell, "npm test").run()?)
}
