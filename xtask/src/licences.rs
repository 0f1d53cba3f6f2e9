//! The licences that travel with each package: spvlab's own, and those of all that is compiled into it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use xshell::{Shell, cmd};

use crate::tools::WASM_TARGET;

pub const OWN: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];
pub const THIRD_PARTY: &str = "THIRD-PARTY-LICENSES.txt";

const PREFACE: &str = "\
spvlab is under the MIT licence or the Apache License 2.0, at your option: see LICENSE-MIT and LICENSE-APACHE.
This package also holds the work of others, which is listed below with its licences.

The Rust standard library is copyright The Rust Project Contributors, under MIT OR Apache-2.0.
On Linux, the command line may hold parts of the GNU C Library, copyright the Free Software Foundation, under
LGPL-2.1-or-later (https://www.gnu.org/software/libc/). To use another copy of it, build spvlab from its source.
";
const GRAMMAR: &str = "Tables made from the grammar files of KhronosGroup/SPIRV-Headers (MIT)";
const GRAMMAR_HOLDERS: &str = "The Khronos Group Inc. and contributors";
/// The npm packages that are bundled into the page. The others only build and test it.
const BUNDLED_PACKAGES: &str = "[name^=@codemirror/], [name^=@codemirror/] *, #xz-decompress";

/// A crate as `cargo metadata` gives it, or an npm package as `npm query` does.
#[derive(Deserialize)]
struct Library {
    name: String,
    version: String,
    license: Option<String>,
    #[serde(default)]
    authors: Vec<String>,
    /// The manifest of a crate, or the folder of an npm package.
    #[serde(alias = "manifest_path")]
    path: PathBuf,
}

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Library>,
}

pub fn write_for_site(shell: &Shell, folder: &Path) -> Result<()> {
    let mut libraries = crates(shell, &["--workspace", "--exclude=spvlab", "--exclude=xtask"], WASM_TARGET)?;
    let bundled = cmd!(shell, "npm query {BUNDLED_PACKAGES}").read()?;
    libraries.extend(serde_json::from_str::<Vec<Library>>(&bundled)?);
    write(shell, folder, &libraries)
}

pub fn write_for_command_line(shell: &Shell, folder: &Path, target: &str) -> Result<()> {
    write(shell, folder, &crates(shell, &["--package=spvlab"], target)?)
}

/// Others' crates whose code ends up in the chosen packages.
fn crates(shell: &Shell, selection: &[&str], target: &str) -> Result<Vec<Library>> {
    let tree = cmd!(shell, "cargo tree {selection...} --target {target} --edges normal,no-proc-macro");
    let tree = tree.args(["--prefix=none", "--no-dedupe", "--color=never"]).read()?;
    // The line of a crate of our own goes on with its folder, and so matches none.
    let used: BTreeSet<&str> = tree.lines().collect();
    let metadata = cmd!(shell, "cargo metadata --format-version 1 --filter-platform {target}").read()?;
    let mut crates = serde_json::from_str::<Metadata>(&metadata)?.packages;
    crates.retain(|library| used.contains(format!("{} v{}", library.name, library.version).as_str()));
    for library in &mut crates {
        library.path.pop();
    }
    Ok(crates)
}

/// A text that several libraries share stands once.
fn write(shell: &Shell, folder: &Path, libraries: &[Library]) -> Result<()> {
    let mut users =
        BTreeMap::from([(mit_text(shell, GRAMMAR_HOLDERS)?, BTreeSet::from([GRAMMAR.to_owned()]))]);
    for library in libraries {
        let Library { name, version, license, .. } = library;
        let license = license.as_deref().with_context(|| format!("{name} names no licence"))?;
        for text in texts(shell, library, license)? {
            users.entry(text).or_default().insert(format!("{name} {version} ({license})"));
        }
    }
    let rule = "=".repeat(80);
    let section = |(text, users): (String, BTreeSet<String>)| {
        format!("\n{rule}\n{}\n{rule}\n\n{text}\n", Vec::from_iter(users).join("\n"))
    };
    let sections: BTreeSet<String> = users.into_iter().map(section).collect();
    shell.write_file(folder.join(THIRD_PARTY), PREFACE.to_owned() + &String::from_iter(sections))?;
    OWN.iter().try_for_each(|file| Ok(shell.copy_file(file, folder)?))
}

/// The library's licence and notice files or, if it was published without any, the text that it names.
fn texts(shell: &Shell, library: &Library, license: &str) -> Result<Vec<String>> {
    let mut files = shell.read_dir(&library.path)?;
    files.retain(|file| file.is_file() && is_licence_file(file));
    if !files.is_empty() {
        return files.iter().map(|file| Ok(tidy(&shell.read_file(file)?))).collect();
    }
    let name = &library.name;
    if offers(license, "Apache-2.0") {
        return Ok(vec![tidy(&shell.read_file("LICENSE-APACHE")?)]);
    }
    ensure!(offers(license, "MIT"), "{name} is under {license}, but comes without that licence's text");
    let holders = match &library.authors[..] {
        [] => format!("the authors of {name}"),
        authors => authors.join(", "),
    };
    Ok(vec![mit_text(shell, &holders)?])
}

fn is_licence_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
    ["LICENSE", "LICENCE", "UNLICENSE", "COPYING", "COPYRIGHT", "NOTICE"]
        .iter()
        .any(|it| name.starts_with(it))
}

/// Whether keeping to `choice` alone satisfies an SPDX expression. An exception only adds permissions.
fn offers(expression: &str, choice: &str) -> bool {
    !expression.contains(" AND ")
        && expression
            .split(" OR ")
            .flat_map(|it| it.split('/'))
            .any(|it| it.split(" WITH ").next() == Some(choice))
}

fn mit_text(shell: &Shell, holders: &str) -> Result<String> {
    let own = shell.read_file("LICENSE-MIT")?;
    let terms = own.find("Permission is hereby granted").context("LICENSE-MIT is not the MIT licence")?;
    Ok(format!("Copyright (c) {holders}\n\n{}", tidy(&own[terms..])))
}

fn tidy(text: &str) -> String {
    text.replace('\r', "").trim_matches('\n').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_licence_is_offered_only_if_it_is_enough_by_itself() {
        assert!(offers("MIT OR Apache-2.0", "Apache-2.0") && offers("MIT/Apache-2.0", "MIT"));
        assert!(!offers("(MIT OR Apache-2.0) AND Unicode-3.0", "MIT"));
        assert!(offers("Apache-2.0 WITH LLVM-exception", "Apache-2.0") && !offers("MIT-0", "MIT"));
    }
}
