//! "Export as lit test": a unit with `RUN:` lines, and `CHECK:` lines for today's output.

use rustc_hash::FxHashSet;
use spvlab_diagnostics::Span;
use spvlab_model::View;
use spvlab_model::flags::shell_line;
use spvlab_spirv::Module;
use spvlab_spirv::text::{self, Style};

use crate::Session;
use crate::input::Input;
use crate::reading::words::{Language, Words};

/// FileCheck takes minutes over a long pattern with variables, so only the start of a long line is checked.
const MAX_CHECKED_WORDS: usize = 24;

/// What lit or FileCheck would act on, wherever it stands in the file.
const DIRECTIVES: [&str; 9] =
    ["RUN:", "CHECK:", "CHECK-", "XFAIL:", "REQUIRES:", "UNSUPPORTED:", "DEFINE:", "ALLOW_RETRIES:", "END."];

impl Session {
    /// `None` unless the unit is LLVM IR. If it is refused, the test expects that and the first error.
    pub fn lit_test(&self, unit: usize) -> Option<String> {
        let Input::LlvmIr(code) = Input::detect(&self.workspace().units[unit], &mut Vec::new()) else {
            return None;
        };
        let lit_line = |words: &[String]| shell_line(words).replace('%', "%%").replace(['\r', '\n'], " ");
        let flags = lit_line(&[vec!["-S".to_owned()], self.workspace().options.flags()].concat());
        let mut test = match self.module(View::Spirv(unit)).filter(|_| self.is_valid(View::Spirv(unit))) {
            Some(module) => format!(
                "; RUN: spvlab translate {flags} %s | FileCheck %s\n\
                 ; RUN: %if spirv-tools %{{ llc {} -filetype=obj %s -o - | spirv-val %}}\n\n{}",
                lit_line(&self.llc_flags(unit)),
                check_lines(module)
            ),
            None => {
                let error =
                    self.unit_issues(unit).into_iter().find(|issue| issue.is_error())?.diagnostic.message;
                let expected = literal(error.lines().next().unwrap_or_default());
                format!(
                    "; RUN: not spvlab translate {flags} %s 2>&1 | FileCheck %s\n\n; CHECK: error: {expected}\n"
                )
            }
        };
        test.push('\n');
        let body = code.lines().map(str::trim_end).skip_while(|line| line.is_empty());
        body.filter_map(without_directives).for_each(|line| test.extend([&line, "\n"]));
        Some(test)
    }
}

/// Drops a comment that holds a directive, and hides one in a string behind an escape.
fn without_directives(line: &str) -> Option<String> {
    let has_directive = |text: &str| DIRECTIVES.iter().any(|directive| text.contains(directive));
    if !has_directive(line) {
        return Some(line.to_owned());
    }
    let words = Words::new(line, Span::new(0, line.len()), Language::LlvmIr);
    let (mut code, mut end) = (String::new(), 0);
    for word in words {
        code += &line[end..word.span.start as usize];
        end = word.span.end as usize;
        code += &match word.text.ends_with('"') && has_directive(word.text) {
            true => word.text.replace(':', "\\3A").replace('.', "\\2E"),
            false => word.text.to_owned(),
        };
    }
    (end > 0).then_some(code)
}

/// One `CHECK:` for each instruction, with a variable for each id so that renumbering does no harm.
fn check_lines(module: &Module) -> String {
    let assembly = text::disassemble(module, Style::default());
    let mut variables = FxHashSet::default();
    let mut checks = String::new();
    for line in assembly.lines() {
        let words = Words::new(line, Span::new(0, line.len()), Language::Assembly);
        let (mut pattern, mut end) = (String::new(), None);
        for word in words.take(MAX_CHECKED_WORDS) {
            if end.replace(word.span.end).is_some_and(|end| end < word.span.start) {
                pattern.push(' ');
            }
            pattern += &match word.text.strip_prefix('%') {
                Some(id) if id.bytes().all(|byte| byte.is_ascii_digit()) => {
                    let definition = if variables.insert(id) { ":[0-9]+" } else { "" };
                    format!("%[[V{id}{definition}]]")
                }
                _ => literal(word.text),
            };
        }
        checks.extend(end.map(|_| format!("; CHECK: {pattern}\n")));
    }
    checks
}

/// Text that FileCheck matches as it stands, and in which neither it nor lit finds a directive.
fn literal(text: &str) -> String {
    let has_directive = DIRECTIVES.iter().any(|directive| text.contains(directive));
    let mut pattern = String::new();
    for character in text.chars() {
        match character {
            '[' | '{' => pattern += &format!("{{{{\\{character}}}}}"),
            ':' | '.' if has_directive => pattern += &format!("{{{{[{character}]}}}}"),
            _ => pattern.push(character),
        }
    }
    pattern
}
