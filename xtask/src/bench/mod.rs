//! `cargo xtask bench`: the figures of `docs/performance.md`, as Markdown tables on standard output.

mod inputs;
mod javascript;
pub mod measure;
mod peers;
mod races;
mod sample;
mod scaling;
mod table;

use std::path::{self, PathBuf};

use anyhow::Result;
use xshell::{Shell, cmd};

use self::inputs::Input;
use self::peers::Peers;
use crate::{build, project_root, site, step, target_folder};

#[derive(clap::Args)]
pub struct Options {
    /// What to measure
    #[arg(default_value = "all")]
    part: Part,
    /// IR to use instead of the made inputs, in `stages`, `translate`, `tools`, `features`, `node` and `page`
    #[arg(value_name = "FILE.ll")]
    files: Vec<PathBuf>,
    /// How often each command is run
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
    /// Measure the builds that are already there
    #[arg(long)]
    no_build: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    All,
    /// Reading, the passes, emission and validation
    Stages,
    /// Kernels and shaders, beside llvm-spirv and llc
    Translate,
    /// val, link, dis and as, beside SPIRV-Tools
    Tools,
    /// Time and memory for ten times the input
    Growth,
    /// diff, the pass view, permalinks, many units and many errors
    Features,
    /// The interpreter, beside Oclgrind
    Run,
    /// The JavaScript API in Node
    Node,
    /// The playground and the widget in Chromium
    Page,
}

/// What every part works with.
struct Bench<'a> {
    shell: &'a Shell,
    /// Cargo's folder of release builds.
    release: PathBuf,
    /// Holds the made inputs and all outputs.
    folder: PathBuf,
    /// The smallest first.
    inputs: Vec<Input>,
    peers: Peers,
    rounds: u16,
}

type Measurement = fn(&Bench) -> Result<()>;

const PARTS: [(Part, Measurement); 8] = [
    (Part::Stages, scaling::stages),
    (Part::Translate, races::translate),
    (Part::Tools, races::tools),
    (Part::Growth, scaling::growth),
    (Part::Features, scaling::features),
    (Part::Run, races::interpreter),
    (Part::Node, javascript::node),
    (Part::Page, javascript::page),
];

pub fn run(shell: &Shell, options: Options) -> Result<()> {
    let wanted = |part| [Part::All, part].contains(&options.part);
    if !options.no_build {
        build::command_line(shell, build::Options::default())?;
        if wanted(Part::Stages) {
            cmd!(shell, "cargo build --release --package spvlab-translate --example stages").run()?;
        }
        if wanted(Part::Node) || wanted(Part::Page) {
            site::build(shell, build::Options::default())?;
        }
    }
    step("Measuring");
    let target = target_folder(shell);
    let folder = target.join("bench");
    shell.remove_path(&folder)?;
    shell.create_dir(&folder)?;
    let mut inputs = if options.files.is_empty() {
        inputs::repeated_samples(&folder)?
    } else {
        options.files.iter().map(|file| Input::given(path::absolute(file)?)).collect::<Result<_>>()?
    };
    inputs.sort_by_key(|input| input.bytes);
    let (release, peers) = (target.join("release"), Peers::find());
    let bench = Bench { shell, release, folder, inputs, peers, rounds: options.rounds };
    PARTS.iter().filter(|(part, _)| wanted(*part)).try_for_each(|(_, measure)| measure(&bench))
}

impl Bench<'_> {
    fn spvlab(&self, subcommand: &str) -> xshell::Cmd<'_> {
        self.shell.cmd(self.release.join("spvlab")).arg(subcommand).quiet()
    }

    /// `spvlab translate`, with its output thrown away.
    fn translation(&self, input: &path::Path) -> xshell::Cmd<'_> {
        self.spvlab("translate").arg(input).arg("-o").arg(self.scratch())
    }

    /// A file for output that nothing reads.
    fn scratch(&self) -> PathBuf {
        self.folder.join("output")
    }

    /// The first and the last input, or the only one.
    fn smallest_and_largest(&self) -> impl Iterator<Item = &Input> {
        self.inputs.iter().step_by((self.inputs.len() - 1).max(1))
    }
}

/// A committed file or folder of the benchmark.
fn committed(name: &str) -> PathBuf {
    project_root().join("benches").join(name)
}
