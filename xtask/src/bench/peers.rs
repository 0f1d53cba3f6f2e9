//! The other tools that do spvlab's jobs, where they are installed.

use std::path::Path;

use anyhow::Result;
use xshell::{Cmd, cmd};

use super::Bench;

/// The releases of LLVM to look for, as in `llc-22`. The newest is taken.
const LLVM_RELEASES: std::ops::RangeInclusive<u32> = 15..=30;

pub struct Peers {
    /// llvm-spirv, and the llvm-as whose bitcode it reads.
    translator: Option<[String; 2]>,
    pub llc: Option<String>,
    pub clang: Option<String>,
}

impl Peers {
    pub fn find() -> Self {
        Self {
            translator: of_one_release(["llvm-spirv", "llvm-as"]),
            llc: of_one_release(["llc"]).map(|[llc]| llc),
            clang: of_one_release(["clang"]).map(|[clang]| clang),
        }
    }

    pub fn translator_name(&self) -> &str {
        self.translator.as_ref().map_or("llvm-spirv", |[name, _]| name)
    }

    pub fn llc_name(&self) -> &str {
        self.llc.as_deref().unwrap_or("llc")
    }
}

fn of_one_release<const COUNT: usize>(programs: [&str; COUNT]) -> Option<[String; COUNT]> {
    let suffixes = LLVM_RELEASES.rev().map(|release| format!("-{release}")).chain([String::new()]);
    suffixes
        .map(|suffix| programs.map(|program| format!("{program}{suffix}")))
        .find(|names| names.iter().all(|name| which::which(name).is_ok()))
}

impl Bench<'_> {
    /// A program of that exact name.
    pub fn peer(&self, program: &str) -> Option<Cmd<'_>> {
        which::which(program).ok().map(|path| self.shell.cmd(path))
    }

    /// llvm-spirv on bitcode that is made now, so that its time leaves out parsing the text.
    pub fn translator_on(&self, input: &Path) -> Result<Option<Cmd<'_>>> {
        let Some([translator, assembler]) = &self.peers.translator else { return Ok(None) };
        let bitcode = self.folder.join("input.bc");
        // If llvm-as refuses the text there is no bitcode, and llvm-spirv shows as failing.
        self.shell.remove_path(&bitcode)?;
        cmd!(self.shell, "{assembler} {input} -o {bitcode}").ignore_status().output()?;
        Ok(Some(self.shell.cmd(translator).arg(bitcode).arg("-o").arg(self.scratch())))
    }

    pub fn llc_on(&self, input: &Path) -> Option<Cmd<'_>> {
        let (llc, output) = (self.peers.llc.as_ref()?, self.scratch());
        Some(cmd!(self.shell, "{llc} -O0 -filetype=obj {input} -o {output}"))
    }
}
