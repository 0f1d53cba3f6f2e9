//! "Copy as issue": a repro as GitHub-flavoured Markdown.

use spvlab_model::flags::shell_line;
use spvlab_model::permalink::{FILE_EXTENSION, GITHUB_COMMENT_LIMIT};
use spvlab_model::{Kind, VERSION, View};

use crate::Session;

const DEFAULT_LLC_TRIPLE: &str = "spirv64-unknown-unknown";

impl Session {
    /// The link, the sources, the diagnostics, and the commands that give the same job to the upstream
    /// tools. Where that is more than an issue holds, the sources and then the link are left out.
    pub fn issue_markdown(&self, link: &str) -> String {
        let workspace = self.workspace();
        let mut heading = String::new();
        if !workspace.title.trim().is_empty() {
            heading += &format!("### {}\n\n", escape(&workspace.title.replace(['\r', '\n'], " ")));
        }
        if !workspace.note.trim().is_empty() {
            heading += &format!("{}\n\n", escape(workspace.note.trim()));
        }
        let destination = link.replace('<', "%3C").replace('>', "%3E").replace(char::is_control, "");
        let link = format!("[Open in spvlab {VERSION}](<{}>)\n\n", destination.replace('\\', "%5C"));
        let attachment =
            format!("The repro is too long for an issue: see the attached `.{FILE_EXTENSION}` file.\n\n");
        let names = workspace.file_names();
        let (sources, findings) =
            (self.sources(&names), self.diagnostics_section() + &self.commands_section(&names));
        let candidates = [[&link, &sources], [&link, &String::new()], [&attachment, &sources]]
            .map(|[link, sources]| [heading.as_str(), link, sources, &findings].concat());
        let fitting =
            candidates.into_iter().find(|markdown| markdown.chars().count() <= GITHUB_COMMENT_LIMIT);
        fitting.unwrap_or_else(|| heading + &attachment + &findings)
    }

    fn sources(&self, names: &[String]) -> String {
        let section = |(unit, name): (usize, &String)| {
            let language = if self.kind(unit) == Kind::LlvmIr { "llvm" } else { "" };
            let (remark, text) = match self.workspace().units[unit].as_text() {
                Some(text) => ("", text.to_owned()),
                None => (", disassembled", self.assembly(View::Spirv(unit)).unwrap_or_default()),
            };
            format!("**{}**{remark}\n\n{}\n", escape(name), fenced(language, &text))
        };
        names.iter().enumerate().map(section).collect()
    }

    fn diagnostics_section(&self) -> String {
        let of_units = self.unit_indices().flat_map(|unit| self.unit_issues(unit));
        let issues: Vec<_> = of_units.chain(self.wanted_link_issues()).collect();
        if issues.is_empty() {
            return "spvlab reports no diagnostics.\n\n".to_owned();
        }
        format!("**Diagnostics from spvlab**\n\n{}\n", fenced("", self.render(&issues, false).trim_end()))
    }

    fn commands_section(&self, names: &[String]) -> String {
        let workspace = self.workspace();
        let environment: Vec<_> = workspace
            .options
            .target_env
            .iter()
            .flat_map(|name| ["--target-env".to_owned(), name.clone()])
            .collect();
        let mut script = String::new();
        let mut binaries = Vec::new();
        for (unit, name) in names.iter().enumerate() {
            let binary =
                if self.kind(unit) == Kind::SpirvBinary { name.clone() } else { format!("{name}.spv") };
            script += &self.commands_for(unit, name, &binary);
            script += &command("spirv-val", &environment, &[&binary]);
            binaries.push(binary);
        }
        if workspace.wants_link() {
            let link_options = spvlab_model::LinkOptions { strict: false, ..workspace.link };
            script +=
                &command("spirv-link", &[link_options.flags(), binaries].concat(), &["-o", "linked.spv"]);
            script += &command("spirv-val", &environment, &["linked.spv"]);
        }
        format!("**The same with the upstream tools**\n\n{}", fenced("sh", &script))
    }

    /// The commands that make `binary` from the unit's file.
    fn commands_for(&self, unit: usize, name: &str, binary: &str) -> String {
        let options = &self.workspace().options;
        match self.kind(unit) {
            Kind::LlvmIr => {
                let (bitcode, from_llc) = (format!("{name}.bc"), format!("{name}.llc.spv"));
                command("llvm-as", &[], &[name, "-o", &bitcode])
                    + &command("llvm-spirv", &options.llvm_spirv_flags(), &[&bitcode, "-o", binary])
                    + &command("llc", &self.llc_flags(unit), &["-filetype=obj", name, "-o", &from_llc])
            }
            Kind::SpirvAssembly => {
                let version = self.module(View::Spirv(unit)).map(|module| format!("spv{}", module.version()));
                let flags: Vec<_> =
                    version.into_iter().flat_map(|name| ["--target-env".to_owned(), name]).collect();
                command("spirv-as", &flags, &["--preserve-numeric-ids", name, "-o", binary])
            }
            Kind::SpirvHexDump => command("spvlab", &[], &["as", name, "-o", binary]),
            Kind::SpirvBinary | Kind::Unusable => String::new(),
        }
    }

    /// llc knows only the `spirv` spellings of a triple, has no maximum version, and spells `+all` without the sign.
    pub(super) fn llc_flags(&self, unit: usize) -> Vec<String> {
        let options = &self.workspace().options;
        let written = self
            .source(unit)
            .text
            .lines()
            .find_map(|line| line.trim_start().strip_prefix("target triple")?.split('"').nth(1));
        let triple = options.target.as_deref().or(written).unwrap_or(DEFAULT_LLC_TRIPLE);
        let (architecture, rest) = triple.split_at(triple.find('-').unwrap_or(triple.len()));
        let architecture = match architecture {
            "spir" => "spirv32",
            "spir64" => "spirv64",
            other => other,
        };
        let version = options.max_version.iter().filter(|_| matches!(architecture, "spirv32" | "spirv64"));
        let version: String = version.map(|version| format!("v{version}")).collect();
        let extensions = options.extension_flag().map(|flag| flag.replace("+all", "all"));
        ["-O0".to_owned(), format!("-mtriple={architecture}{version}{rest}")]
            .into_iter()
            .chain(extensions)
            .collect()
    }
}

fn command(program: &str, flags: &[String], rest: &[&str]) -> String {
    let words = [program].into_iter().chain(flags.iter().map(String::as_str)).chain(rest.iter().copied());
    shell_line(&words.map(str::to_owned).collect::<Vec<_>>()) + "\n"
}

/// A code block whose fence is longer than any run of backticks in it.
fn fenced(language: &str, text: &str) -> String {
    let longest_run = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}\n", text.trim_end_matches(['\r', '\n']))
}

/// CommonMark lets a backslash precede any ASCII punctuation. Indentation would start a code block.
fn escape(text: &str) -> String {
    let escape_line = |line: &str| {
        let mut escaped = String::new();
        for (offset, character) in line.trim().char_indices() {
            let is_inert = ",;?'\"/".contains(character)
                || character == '.' && !line.trim()[..offset].bytes().all(|byte| byte.is_ascii_digit());
            escaped.extend((character.is_ascii_punctuation() && !is_inert).then_some('\\'));
            escaped.push(character);
        }
        escaped
    };
    text.lines().map(escape_line).collect::<Vec<_>>().join("\n")
}
