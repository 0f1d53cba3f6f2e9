//! Builds the static site and the npm package: the app, the compiler, and the scripts around them.

mod compiler;
mod split;

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use lzma_rust2::{CheckType, XzOptions, XzWriter};
use xshell::{Shell, cmd};

use crate::build::Options;
use crate::{licences, manual, step, tools};

/// Where the steps leave their files for web/bundle.mjs. Trunk.toml names it too.
const STAGE: &str = "target/site";

/// Writes `dist/`, and the npm package's `web/npm/dist/`.
pub fn build(shell: &Shell, options: Options) -> Result<()> {
    tools::require_wasm_target(shell)?;
    tools::require_npm_packages(shell)?;
    tools::TRUNK.require(shell)?;
    tools::WASM_BINDGEN.require(shell)?;
    if !options.dev {
        tools::WASM_OPT.require(shell)?;
    }
    let (stage, release) = (Path::new(STAGE), options.release_flag());
    step("Building the app");
    shell.create_dir(stage)?;
    // Trunk refuses the usual NO_COLOR=1: it wants `true` or `false`.
    cmd!(shell, "trunk build {release...}").env_remove("NO_COLOR").run()?;
    step("Building the compiler");
    compiler::build(shell, stage, options)?;

    step("Bundling the site");
    for (module, name) in [("spvlab-app_bg", "app"), ("first", "compiler-first"), ("rest", "compiler-rest")] {
        let wasm = shell.read_binary_file(stage.join(format!("{module}.wasm")))?;
        shell.write_file(stage.join(format!("assets/{name}.wasm.xz")), pack(&wasm, options)?)?;
    }
    cmd!(shell, "node web/bundle.mjs {stage} {release...}").run()?;
    cmd!(shell, "node web/npm/build.mjs {stage}").run()?;
    manual::build(shell)?;
    licences::write_for_site(shell, Path::new("dist"))
}

/// xz leaves three quarters of what gzip does, and static hosts seldom offer anything better than gzip.
fn pack(wasm: &[u8], options: Options) -> Result<Vec<u8>> {
    let mut xz = XzOptions::with_preset(if options.dev { 0 } else { 6 });
    // The format's default assumes units of four bytes, which wasm does not have.
    xz.lzma_options.pb = 0;
    xz.check_type = CheckType::Crc32;
    let mut writer = XzWriter::new(Vec::new(), xz)?;
    writer.write_all(wasm)?;
    Ok(writer.finish()?)
}
