//! The manual, and the documentation tools that the widget is tested in.

use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::step;
use crate::tools::{self, Source, Tool};

const MDBOOK: Tool = Tool {
    program: "mdbook",
    version: "0.5.2",
    sources: &[Source::Conda("mdbook"), Source::Crate("mdbook")],
};
const REQUIREMENTS: &str = "tests/browser/requirements.txt";

/// Writes `dist/manual`, and leaves mdBook on the shell's `PATH`.
pub fn build(shell: &Shell) -> Result<()> {
    MDBOOK.require(shell)?;
    step("Building the manual");
    Ok(cmd!(shell, "mdbook build").run()?)
}

/// Puts Sphinx and MkDocs on the shell's `PATH`, in a Python environment for each set of requirements.
pub fn require_python_tools(shell: &Shell) -> Result<()> {
    let mut requirements = DefaultHasher::new();
    shell.read_file(REQUIREMENTS)?.hash(&mut requirements);
    let (home, _lock) = tools::claim_folder(&format!("python-{:x}", requirements.finish()))?;
    let complete = home.join("complete");
    if !complete.exists() {
        step(&format!("Installing Sphinx and MkDocs into {} (once)", home.display()));
        cmd!(shell, "python3 -m venv --clear {home}").run().context(
            "Python 3.9 or later is needed, with its venv module: on Debian, `sudo apt-get install python3-venv`",
        )?;
        cmd!(shell, "{home}/bin/python -m pip install --quiet --requirement {REQUIREMENTS}").run()?;
        shell.write_file(complete, "")?;
    }
    tools::put_on_path(shell, home.join("bin"))
}
