//! `cargo xtask hot-functions`: writes the linker script that puts a translation's code together.
//!
//! Linux maps a program 64 KB at a time, and a translation runs something from nearly every such piece
//! unless its functions are neighbours. A stale script costs only speed.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use regex_lite::Regex;
use xshell::{Shell, cmd};

use crate::tools::{Source, Tool};
use crate::{build, step, target_folder};

const VALGRIND: Tool = Tool { program: "valgrind", version: "3.27.1", sources: &[Source::Conda("valgrind")] };
const SCRIPT: &str = "cli/hot-functions.ld";
const HEADING: &str = "/* Written by `cargo xtask hot-functions`. */";
/// Its start-up, allocator and copying are spread all over it.
const C_LIBRARY: &str = "*libc.a:*(.text .text.*)";

/// Folders of IR. What the first group runs comes first, and the program reads it as it starts.
const GROUPS: [&[&str]; 2] = [
    &["benches/samples", "static/examples", "web/worker/ordinary", "core/translate/tests/kernels/programs"],
    &["benches/shaders", "core/translate/tests/shaders/programs"],
];
/// What fewer of a group's inputs run is left where it is.
const LEAST_USERS: usize = 2;

pub fn run(shell: &Shell) -> Result<()> {
    if which::which(VALGRIND.program).is_err() {
        VALGRIND.require(shell)?;
    }
    build::command_line(shell, build::Options::default())?;
    step("Translating the samples under callgrind");
    let [kernels, shaders] = GROUPS.map(|folders| commonest_first(shell, folders));
    Ok(shell.write_file(SCRIPT, script(&kernels?, &shaders?)?)?)
}

/// A symbol's hash tells the instances of a generic function apart, but changes with the compiler and the
/// dependencies. So all instances follow those that ran.
fn script(first: &[String], second: &[String]) -> Result<String> {
    let hash = Regex::new(r"17h[0-9a-f]{16}E.*")?;
    let own = Regex::new(r"^_ZN\d+spvlab")?;
    let any_instance = |symbol: &String| hash.replace(symbol, "17h*").into_owned();
    let exact = |symbol: &String| if own.is_match(symbol) { any_instance(symbol) } else { symbol.clone() };
    let mut placed = BTreeSet::new();
    let mut lines = |patterns: Vec<String>| -> String {
        let new = patterns.into_iter().filter(|pattern| placed.insert(pattern.clone()));
        new.map(|pattern| format!("*(.text*.{pattern})\n")).collect()
    };
    let hottest = lines(first.iter().map(exact).collect());
    let others =
        lines(second.iter().map(exact).chain(first.iter().chain(second).map(any_instance)).collect());
    Ok(format!(
        "{HEADING}\nSECTIONS {{ .text.hot : {{\nspvlab_hot_start = .;\n{hottest}spvlab_hot_end = .;\n\
         {others}{C_LIBRARY}\n}} }} INSERT BEFORE .text;\n"
    ))
}

fn commonest_first(shell: &Shell, folders: &[&str]) -> Result<Vec<String>> {
    let mut users = BTreeMap::<String, usize>::new();
    for folder in folders {
        for input in ir_files(shell, Path::new(folder))? {
            for symbol in functions_run(shell, &input)? {
                *users.entry(symbol).or_default() += 1;
            }
        }
    }
    let mut common: Vec<_> = users.into_iter().filter(|&(_, count)| count >= LEAST_USERS).collect();
    common.sort_by_key(|&(_, count)| Reverse(count.ilog2()));
    Ok(common.into_iter().map(|(symbol, _)| symbol).collect())
}

fn ir_files(shell: &Shell, folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in shell.read_dir(folder)? {
        if path.is_dir() {
            files.extend(ir_files(shell, &path)?);
        } else if path.extension().is_some_and(|extension| extension == "ll") {
            files.push(path);
        }
    }
    Ok(files)
}

/// The mangled names of the Rust functions.
fn functions_run(shell: &Shell, input: &Path) -> Result<BTreeSet<String>> {
    let scratch = shell.create_temp_dir()?;
    let (profile, output) = (scratch.path().join("profile"), scratch.path().join("out.spv"));
    let program = target_folder(shell).join("release/spvlab");
    let callgrind = ["--quiet", "--tool=callgrind", "--demangle=no", "--compress-strings=no"];
    cmd!(
        shell,
        "valgrind {callgrind...} --callgrind-out-file={profile} {program} translate {input} -o {output}"
    )
    .quiet()
    .ignore_stderr()
    .ignore_status()
    .run()?;
    let symbol = Regex::new(r"(?m)^fn=(_(?:ZN|R)[\w$.]+)")?;
    Ok(symbol.captures_iter(&shell.read_file(profile)?).map(|found| found[1].to_owned()).collect())
}
