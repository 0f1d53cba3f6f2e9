//! `cargo xtask test`: the linters and every test, the cheapest first.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::tools::{self, WASM_TARGET};
use crate::{build, grammar, manual, package, site, step};

/// The tests give the command line only small inputs, so it need not be fast.
const COMMAND_LINE: build::Options = build::Options { dev: true };

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    build: build::Options,
    /// Run one part alone
    part: Option<Part>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    /// rustfmt, clippy, Biome, tsc and actionlint
    Lint,
    /// cargo test
    Rust,
    /// The site in Chromium and Firefox
    Browser,
    /// The JavaScript API, and each package installed outside the checkout
    Packages,
}

pub fn run(shell: &Shell, options: Options) -> Result<()> {
    let wanted = |part| options.part.is_none_or(|only| only == part);
    // A missing browser is named now, not after the builds.
    let needs_site = wanted(Part::Browser) || wanted(Part::Packages);
    if needs_site {
        tools::CHROMIUM.require(shell)?;
    }
    if wanted(Part::Browser) {
        tools::FIREFOX.require(shell)?;
        manual::require_python_tools(shell)?;
    }
    if wanted(Part::Lint) {
        lint(shell)?;
        grammar::check(shell)?;
    }
    if wanted(Part::Rust) {
        step("Rust tests");
        cmd!(shell, "cargo test --workspace").run()?;
    }
    if needs_site {
        site::build(shell, options.build)?;
        build::command_line(shell, COMMAND_LINE)?;
    }
    if wanted(Part::Browser) {
        step("Browser tests");
        cmd!(shell, "npm test").run()?;
    }
    if wanted(Part::Packages) {
        let packages = package::write(shell, COMMAND_LINE)?;
        step("Package tests");
        cmd!(shell, "npm run test:packages").env("SPVLAB_PACKAGES", packages).run()?;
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
    let packages = ["--package=spvlab-app", "--package=spvlab-worker"];
    cmd!(shell, "cargo clippy {packages...} --target {WASM_TARGET} --all-targets -- -D warnings").run()?;
    cmd!(shell, "npm run lint").run()?;
    // Without micromamba it would take a Go toolchain, which is too much to ask for one file.
    if which::which("actionlint").or_else(|_| which::which("micromamba")).is_err() {
        eprintln!("The workflow is not checked: that needs actionlint or micromamba on PATH.");
        return Ok(());
    }
    tools::ACTIONLINT.require(shell)?;
    Ok(cmd!(shell, "actionlint .github/workflows/pages.yml").run()?)
}
