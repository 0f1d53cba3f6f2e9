//! `cargo xtask grammar`: the SPIR-V grammar tables, which are generated from SPIRV-Headers and committed.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::{step, tools};

const HEADERS_VERSION: &str = "1.4.350.0";
const TABLES: &str = "core/spirv/src/grammar/generated.rs";

#[derive(clap::Args)]
pub struct Options {
    /// The folder include/spirv of SPIRV-Headers [default: the pinned release, installed with micromamba]
    headers: Option<PathBuf>,
}

pub fn run(shell: &Shell, options: Options) -> Result<()> {
    Ok(shell.write_file(TABLES, generate(shell, options.headers)?)?)
}

pub fn check(shell: &Shell) -> Result<()> {
    if which::which("micromamba").is_err() {
        eprintln!("The grammar tables are not checked: that needs micromamba on PATH.");
        return Ok(());
    }
    step("Grammar tables");
    let is_current = shell.read_file(TABLES)?.lines().eq(generate(shell, None)?.lines());
    ensure!(is_current, "{TABLES} is out of date: run `cargo xtask grammar`");
    Ok(())
}

fn generate(shell: &Shell, headers: Option<PathBuf>) -> Result<String> {
    let headers = headers.map_or_else(|| pinned_headers(shell), |given| Ok(std::path::absolute(given)?))?;
    Ok(cmd!(shell, "cargo run --quiet -p spvlab-spirv --example generate_grammar -- {headers}").read()?
        + "\n")
}

fn pinned_headers(shell: &Shell) -> Result<PathBuf> {
    let (home, _lock) = tools::claim_folder(&format!("spirv-headers-{HEADERS_VERSION}"))?;
    let headers = home.join("include/spirv");
    if !headers.exists() {
        shell.remove_path(&home)?;
        cmd!(shell, "micromamba create --yes --prefix {home} -c conda-forge spirv-headers={HEADERS_VERSION}")
            .run()?;
    }
    Ok(headers)
}
