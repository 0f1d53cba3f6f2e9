//! Finds the tools that the tasks need, and installs the missing ones into a per-user cache.

use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use xshell::{Shell, cmd};

use crate::{project_root, step};

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";
const OLDEST_NODE: u32 = 20;

pub const TRUNK: Tool =
    Tool { program: "trunk", version: "0.21.14", sources: &[Source::Conda("trunk"), Source::Crate("trunk")] };
/// The same version as the `wasm-bindgen` library, which `web/app/Cargo.toml` pins.
pub const WASM_BINDGEN: Tool =
    Tool { program: "wasm-bindgen", version: "0.2.132", sources: &[Source::Crate("wasm-bindgen-cli")] };
pub const WASM_OPT: Tool = Tool {
    program: "wasm-opt",
    version: "121",
    sources: &[Source::Conda("binaryen"), Source::Npm("binaryen")],
};
pub const ACTIONLINT: Tool =
    Tool { program: "actionlint", version: "1.7.12", sources: &[Source::Conda("actionlint")] };

/// A program at a pinned version.
pub struct Tool {
    pub program: &'static str,
    pub version: &'static str,
    /// Tried in order, so the ready-built come first.
    pub sources: &'static [Source],
}

/// A registry, and the tool's package there.
pub enum Source {
    /// Used only where micromamba is installed.
    Conda(&'static str),
    Crate(&'static str),
    Npm(&'static str),
}

impl Tool {
    /// Puts the pinned version on the shell's `PATH`.
    pub fn require(&self, shell: &Shell) -> Result<()> {
        if self.is_pinned_version(shell, Path::new(self.program)) {
            return Ok(());
        }
        let (home, _lock) = claim_folder(&format!("{}-{}", self.program, self.version))?;
        let programs = home.join("bin");
        if !self.is_pinned_version(shell, &programs.join(self.program)) {
            self.install(shell, &home)?;
        }
        put_on_path(shell, programs)
    }

    fn is_pinned_version(&self, shell: &Shell, program: &Path) -> bool {
        let answer = cmd!(shell, "{program} --version").ignore_stderr().read();
        answer.is_ok_and(|text| {
            text.split_whitespace().any(|word| word.trim_start_matches('v') == self.version)
        })
    }

    fn install(&self, shell: &Shell, home: &Path) -> Result<()> {
        let Self { program, version, .. } = *self;
        step(&format!("Installing {program} {version} into {} (once)", home.display()));
        for source in self.sources {
            shell.remove_path(home)?;
            let command = match *source {
                Source::Conda(_) if which::which("micromamba").is_err() => continue,
                Source::Conda(package) => {
                    cmd!(shell, "micromamba create --yes --prefix {home} -c conda-forge {package}={version}")
                }
                // Optimising these tools takes far longer than it would ever save.
                Source::Crate(package) => cmd!(
                    shell,
                    "cargo install {package}@{version} --bin {program} --locked --debug --root {home}"
                )
                .env("CARGO_PROFILE_DEV_DEBUG", "false"),
                Source::Npm(package) => {
                    cmd!(shell, "npm install --global --prefix {home} {package}@{version}")
                }
            };
            match command.run() {
                Ok(()) => return Ok(()),
                Err(error) => eprintln!("{error}"),
            }
        }
        bail!("could not install {program} {version}: mend the cause above, or put that version on PATH")
    }
}

/// A tool's folder in the cache, and a lock on it, as two checkouts may want the tool at once.
pub fn claim_folder(name: &str) -> Result<(PathBuf, File)> {
    let folder = cache()?.join(name);
    let lock = File::create(folder.with_added_extension("lock"))?;
    lock.lock()?;
    Ok((folder, lock))
}

pub fn put_on_path(shell: &Shell, programs: PathBuf) -> Result<()> {
    let path = shell.var_os("PATH").unwrap_or_default();
    shell.set_var("PATH", env::join_paths([programs].into_iter().chain(env::split_paths(&path)))?);
    Ok(())
}

/// `$SPVLAB_CACHE`, or `spvlab` in the user's cache folder.
fn cache() -> Result<PathBuf> {
    let folder = (env::var_os("SPVLAB_CACHE").map(PathBuf::from))
        .or_else(|| Some(PathBuf::from(env::var_os("XDG_CACHE_HOME")?).join("spvlab")))
        .or_else(|| Some(env::home_dir()?.join(".cache/spvlab")))
        .context("there is no home folder: set SPVLAB_CACHE to a folder for tools")?;
    fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    Ok(std::path::absolute(folder)?)
}

pub fn require_wasm_target(shell: &Shell) -> Result<()> {
    let libraries = cmd!(shell, "rustc --print target-libdir --target {WASM_TARGET}").read()?;
    if Path::new(&libraries).exists() {
        return Ok(());
    }
    step("Installing Rust's WebAssembly target");
    let command = cmd!(shell, "rustup target add {WASM_TARGET}");
    command.run().with_context(|| format!("Rust's WebAssembly target is missing: run `{command}`"))
}

pub fn require_linters(shell: &Shell) -> Result<()> {
    let runs = |task: &str| cmd!(shell, "cargo {task} --version").ignore_stderr().read().is_ok();
    if runs("fmt") && runs("clippy") {
        return Ok(());
    }
    step("Installing rustfmt and clippy");
    let command = cmd!(shell, "rustup component add rustfmt clippy");
    command.run().with_context(|| format!("rustfmt or clippy is missing: run `{command}`"))
}

pub fn require_npm_packages(shell: &Shell) -> Result<()> {
    let version = cmd!(shell, "node --version").read().unwrap_or_default();
    let major = version.trim_start_matches('v').split('.').next().and_then(|major| major.parse().ok());
    if major < Some(OLDEST_NODE) {
        bail!("Node.js {OLDEST_NODE} or later is needed: install it from https://nodejs.org");
    }
    let changed = |file| fs::metadata(project_root().join(file)).and_then(|file| file.modified()).ok();
    if changed("node_modules/.package-lock.json") < changed("package-lock.json") {
        step("Installing the npm packages");
        cmd!(shell, "npm ci --ignore-scripts --prefer-offline").run()?;
    }
    Ok(())
}

pub const CHROMIUM: Browser = Browser {
    variable: "SPVLAB_CHROMIUM",
    programs: &[
        "chromium",
        "chromium-browser",
        "google-chrome",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        "/Applications/Chromium.app/Contents/MacOS/Chromium",
    ],
    debian_package: "chromium",
    homebrew_cask: "google-chrome",
};
pub const FIREFOX: Browser = Browser {
    variable: "SPVLAB_FIREFOX",
    programs: &["firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox"],
    debian_package: "firefox-esr",
    homebrew_cask: "firefox",
};

/// A stock browser. Installing one takes the system's package manager, so that is left to the user.
pub struct Browser {
    variable: &'static str,
    programs: &'static [&'static str],
    debian_package: &'static str,
    homebrew_cask: &'static str,
}

impl Browser {
    /// Sets the variable that tells the tests where the browser is, unless the user has.
    pub fn require(&self, shell: &Shell) -> Result<()> {
        let found = || self.programs.iter().find_map(|program| which::which(program).ok());
        let Some(program) = shell.var_os(self.variable).map(PathBuf::from).or_else(found) else {
            let command = if cfg!(target_os = "macos") {
                format!("brew install --cask {}", self.homebrew_cask)
            } else {
                format!("sudo apt-get install {}", self.debian_package)
            };
            bail!("a browser is missing: run `{command}`, or set {} to its program", self.variable);
        };
        shell.set_var(self.variable, program);
        Ok(())
    }
}
