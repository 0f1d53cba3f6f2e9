//! `cargo xtask package`: the site, the npm package, the command line and the crates, ready to publish.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{build, licences, step, target_folder};

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// Each shell, and where under a prefix such as `~/.local` it looks for the script.
const COMPLETIONS: [(&str, &str); 3] = [
    ("bash", "share/bash-completion/completions/spvlab"),
    ("fish", "share/fish/vendor_completions.d/spvlab.fish"),
    ("zsh", "share/zsh/site-functions/_spvlab"),
];

pub fn run(shell: &Shell, options: build::Options) -> Result<()> {
    build::run(shell, options)?;
    let output = write(shell, options)?;
    step("The packages are written");
    shell.read_dir(output)?.iter().for_each(|package| println!("{}", package.display()));
    Ok(())
}

/// Packs the site and the command line that were last built, the latter with `options`. Returns the folder.
pub fn write(shell: &Shell, options: build::Options) -> Result<PathBuf> {
    let target = target_folder(shell);
    let output = target.join("packages");
    shell.remove_path(&output)?;
    shell.create_dir(&output)?;
    let staging = shell.create_temp_dir()?;
    let packer = Packer { shell, staging: staging.path(), output: &output };
    packer.site()?;
    packer.npm()?;
    packer.command_line(&target.join(options.profile()).join("spvlab"))?;
    packer.crates(&target.join("package"))?;
    Ok(output)
}

struct Packer<'a> {
    shell: &'a Shell,
    staging: &'a Path,
    output: &'a Path,
}

impl Packer<'_> {
    fn site(&self) -> Result<()> {
        step("Packing the site");
        let (shell, name) = (self.shell, format!("spvlab-site-{VERSION}"));
        cmd!(shell, "cp -R dist").arg(self.staging.join(&name)).run()?;
        self.archive(&name)
    }

    fn npm(&self) -> Result<()> {
        step("Packing the npm package");
        let Self { shell, output, .. } = *self;
        let folder = shell.create_dir(self.staging.join("npm"))?;
        cmd!(shell, "cp -R web/npm/package.json web/npm/dist {folder}").run()?;
        cmd!(shell, "cp -R dist {folder}/site").run()?;
        shell.copy_file("docs/javascript-api.md", folder.join("README.md"))?;
        for file in licences::OWN.into_iter().chain([licences::THIRD_PARTY]) {
            shell.copy_file(folder.join("site").join(file), &folder)?;
        }
        Ok(cmd!(shell, "npm pack {folder} --loglevel warn --pack-destination {output}").run()?)
    }

    /// Laid out as a prefix, so that unpacking it over one installs it.
    fn command_line(&self, program: &Path) -> Result<()> {
        step("Packing the command line");
        let shell = self.shell;
        let host = cmd!(shell, "rustc --print host-tuple").read()?;
        let name = format!("spvlab-{VERSION}-{host}");
        let prefix = self.staging.join(&name);
        shell.copy_file(program, shell.create_dir(prefix.join("bin"))?)?;
        shell.write_file(
            prefix.join("share/man/man1/spvlab.1"),
            cmd!(shell, "{program} man").output()?.stdout,
        )?;
        for (kind, path) in COMPLETIONS {
            shell.write_file(
                prefix.join(path),
                cmd!(shell, "{program} completions {kind}").output()?.stdout,
            )?;
        }
        licences::write_for_command_line(shell, &shell.create_dir(prefix.join("share/doc/spvlab"))?, &host)?;
        self.archive(&name)
    }

    /// Cargo's verification would compile most crates twice. The tests build them from their archives.
    fn crates(&self, written: &Path) -> Result<()> {
        step("Packing the crates");
        let shell = self.shell;
        shell.remove_path(written)?;
        cmd!(shell, "cargo package --locked --allow-dirty --no-verify --quiet").run()?;
        let mut files = shell.read_dir(written)?;
        files.retain(|file| file.extension().is_some_and(|extension| extension == "crate"));
        files.iter().try_for_each(|file| Ok(shell.copy_file(file, self.output)?))
    }

    fn archive(&self, name: &str) -> Result<()> {
        let Self { shell, staging, output } = *self;
        // Otherwise macOS adds a file of attributes for each file.
        Ok(cmd!(shell, "tar -czf {output}/{name}.tar.gz -C {staging} {name}")
            .env("COPYFILE_DISABLE", "1")
            .run()?)
    }
}
