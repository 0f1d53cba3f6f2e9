//! Builds `web/worker` once, and makes four modules of it: the page's two parts and the npm package's two files.

use std::path::Path;

use anyhow::Result;
use xshell::{Shell, cmd};

use super::split;
use crate::build::Options;
use crate::target_folder;
use crate::tools::WASM_TARGET;

/// LLVM inlines nearly any function that has one caller, so code that seldom runs would ride along in the
/// first part. That bonus has no option, so these make an instruction cost twenty times as much,
/// and raise the thresholds to match. The one for `#[inline]` gives up some speed for size.
const INLINING: [&str; 4] = [
    "inline-instr-cost=100",
    "inline-call-penalty=500",
    "inline-threshold=1000",
    "inlinehint-threshold=3500",
];
/// The IR reader looks at sixteen bytes at once.
const VECTORS: &str = "-Ctarget-feature=+simd128";
const EMPTY_MODULE: &[u8] = b"\0asm\x01\0\0\0";

/// Writes `spvlab-worker.js`, and `first`, `rest`, `compiler` and `runner`, each with `.wasm`.
pub fn build(shell: &Shell, stage: &Path, options: Options) -> Result<()> {
    let whole = compile(shell, stage, options)?;
    let (first, rest) = if options.dev {
        (whole.clone(), EMPTY_MODULE.to_vec())
    } else {
        shell.write_file(stage.join("tracing.wasm"), split::tracing(&whole)?)?;
        let ran = cmd!(shell, "node web/worker/ordinary/trace.mjs {stage}").read()?;
        split::in_two(&whole, &serde_json::from_str(&ran)?)?
    };
    let for_package = |unused| if options.dev { Ok(whole.clone()) } else { split::without(&whole, unused) };
    let modules = [
        ("first", first),
        ("rest", rest),
        ("compiler", for_package(&["session_", "run"])?),
        ("runner", for_package(&["session_", "runner_", "job_", "readPermalink"])?),
    ];
    for (name, wasm) in modules {
        let file = stage.join(format!("{name}.wasm"));
        shell.write_file(&file, wasm)?;
        if !options.dev {
            // Its inlining leaves fewer bytes, but they pack worse and run no faster.
            cmd!(shell, "wasm-opt -Os --skip-pass=inlining-optimizing {file} --output {file}").run()?;
        }
    }
    Ok(())
}

fn compile(shell: &Shell, stage: &Path, options: Options) -> Result<Vec<u8>> {
    let (profile, folder) = if options.dev { ("dev", "debug") } else { ("worker", "worker") };
    let inlining = INLINING.map(|option| format!("-Cllvm-args=-{option}"));
    let flags: Vec<_> = inlining.iter().map(String::as_str).chain([VECTORS]).collect();
    let tuning = (!options.dev).then(|| format!("--config=target.{WASM_TARGET}.rustflags={flags:?}"));
    cmd!(shell, "cargo build --package spvlab-worker --target {WASM_TARGET} --profile {profile} {tuning...}")
        .run()?;
    let built = target_folder(shell).join(format!("{WASM_TARGET}/{folder}/spvlab_worker.wasm"));
    cmd!(
        shell,
        "wasm-bindgen {built} --target web --no-typescript --out-dir {stage} --out-name spvlab-worker"
    )
    .run()?;
    Ok(shell.read_binary_file(stage.join("spvlab-worker_bg.wasm"))?)
}
