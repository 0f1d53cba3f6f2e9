//! spvlab's commands beside the peers that do the same jobs.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::{Cmd, cmd};

use super::inputs::{self, Input, UNITS};
use super::measure::Cost;
use super::{Bench, committed, table};

/// llc's time and memory grow with the square of a module: 5 MB took it 41 s and 6 GiB.
const LARGEST_INPUT_OF_LLC: u64 = 1_100_000;

fn heading(title: &str, peers: &[&str]) {
    table::heading(title, &[&["input", "spvlab"], peers, &["faster", "less memory"]].concat());
}

/// A peer's cell in a table.
pub fn outcome(cost: Option<Cost>) -> String {
    cost.map_or("not run".into(), |cost| if cost.succeeded() { cost.to_string() } else { "fails".into() })
}

/// Prints a row. Its ratios are to the fastest peer that can do the job.
fn race<const PEERS: usize>(
    bench: &Bench,
    label: &str,
    ours: Cmd,
    peers: [Option<Cmd>; PEERS],
) -> Result<()> {
    let (shown, installed) = (ours.to_string(), peers.each_ref().map(Option::is_some));
    let costs = bench.costs([ours].into_iter().chain(peers.into_iter().flatten()).collect())?;
    let (ours, mut theirs) = (costs[0], costs[1..].iter().copied());
    ensure!(ours.succeeded(), "`{shown}` failed");
    let able = theirs.clone().filter(Cost::succeeded);
    let fastest = able.min_by(|left, right| left.milliseconds.total_cmp(&right.milliseconds));
    let ratios = fastest.map(|peer| {
        [table::ratio(peer.milliseconds, ours.milliseconds), table::ratio(peer.mebibytes, ours.mebibytes)]
    });
    let peers = installed.map(|is_installed| outcome(is_installed.then(|| theirs.next()).flatten()));
    table::row([label.into(), ours.to_string()].into_iter().chain(peers).chain(ratios.unwrap_or_default()));
    Ok(())
}

pub fn translate(bench: &Bench) -> Result<()> {
    heading("Translating kernels", &[bench.peers.translator_name(), bench.peers.llc_name()]);
    for Input { path, label, bytes } in &bench.inputs {
        let llc = bench.llc_on(path).filter(|_| *bytes <= LARGEST_INPUT_OF_LLC);
        let llc = llc.map(|llc| llc.arg("-mtriple=spirv64-unknown-unknown"));
        race(bench, label, bench.translation(path), [bench.translator_on(path)?, llc])?;
    }
    heading("Translating shaders", &[bench.peers.llc_name()]);
    for path in bench.shell.read_dir(committed("shaders"))? {
        let Input { path, label, .. } = Input::given(path)?;
        race(bench, &label, bench.translation(&path), [bench.llc_on(&path)])?;
    }
    Ok(())
}

/// Translates `input` to a file of that name in the benchmark's folder.
fn module(bench: &Bench, input: &Path) -> Result<PathBuf> {
    let module = bench.folder.join(input.with_extension("spv").file_name().unwrap_or_default());
    bench.spvlab("translate").arg(input).arg("-o").arg(&module).run()?;
    Ok(module)
}

pub fn tools(bench: &Bench) -> Result<()> {
    heading("Validating, disassembling, assembling and linking", &["SPIRV-Tools"]);
    let tool = |name: &str, label: &str, inputs: &[PathBuf]| {
        let output = if name == "val" { vec![] } else { vec!["-o".into(), bench.scratch()] };
        let peer = bench.peer(&format!("spirv-{name}")).map(|peer| peer.args(inputs).args(&output));
        race(bench, &format!("`{name}`: {label}"), bench.spvlab(name).args(inputs).args(&output), [peer])
    };
    for Input { path, label, .. } in bench.smallest_and_largest() {
        let binary = [module(bench, path)?];
        let text = bench.folder.join("input.spvasm");
        bench.spvlab("dis").args(&binary).arg("-o").arg(&text).run()?;
        tool("val", label, &binary)?;
        tool("dis", label, &binary)?;
        tool("as", label, &[text])?;
    }
    let units = inputs::units(&bench.folder)?;
    let modules: Vec<PathBuf> = units.iter().map(|unit| module(bench, unit)).collect::<Result<_>>()?;
    tool("link", "2 modules", &modules[..2])?;
    tool("link", &format!("{UNITS} modules"), &modules)
}

pub fn interpreter(bench: &Bench) -> Result<()> {
    let Some(clang) = &bench.peers.clang else {
        eprintln!("The interpreter is not measured: its kernels need clang on PATH.");
        return Ok(());
    };
    heading("Running kernels", &["Oclgrind"]);
    let shell = bench.shell;
    // A simulation names its source relative to the working folder.
    let _folder = shell.push_dir(committed("kernels"));
    for name in ["matrix", "reduction", "collatz"] {
        let ir = bench.folder.join(name).with_extension("ll");
        cmd!(shell, "{clang} -cl-std=CL1.2 -target spir64 -O2 -S -emit-llvm {name}.cl -o {ir}")
            .quiet()
            .run()?;
        let flags = shell.read_file(format!("{name}.flags"))?;
        let ours = bench.spvlab("run").arg(module(bench, &ir)?).args(flags.split_whitespace());
        let peer = bench.peer("oclgrind-kernel").map(|peer| {
            peer.args(["--num-threads", "1", "--data-races", "--uninitialized", &format!("{name}.sim")])
        });
        race(bench, name, ours.args(["--dump", "0=/dev/null"]), [peer])?;
    }
    Ok(())
}
