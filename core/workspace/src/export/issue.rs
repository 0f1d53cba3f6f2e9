//! "Copy as issue": a repro as GitHub-flavoured Markdown.

use spvlab_model::permalink::{FILE_EXTENSION, GITHUB_COMMENT_LIMIT};
use spvlab_model::{Kind, VERSION, View};

use crate::Session;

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
        let sources = self.sources(&names);
        let findings = format!(
            "**With spvlab**\n\n{}\n{}**The same with the upstream tools**\n\n{}",
            fenced("sh", &self.own_commands(&names)),
            self.diagnostics_section(),
            fenced("sh", &self.upstream_commands(&names))
        );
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
            return "It reports no diagnostics.\n\n".to_owned();
        }
        fenced("", self.render(&issues, false).trim_end()) + "\n"
    }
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
