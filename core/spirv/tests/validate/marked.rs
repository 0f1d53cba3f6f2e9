//! The data files get exactly the findings that their lines are marked with.

use std::fmt::Write;

use crate::cases;

/// A mark is `; error: TEXT` or `; warning: TEXT`, with a part of the message or of its note.
fn marks(line: &str) -> impl Iterator<Item = (&str, &str)> {
    let comments = line.split("; ").skip(1).filter_map(|comment| comment.trim().split_once(": "));
    comments.filter(|(severity, _)| matches!(*severity, "error" | "warning"))
}

#[test]
fn each_line_gets_the_findings_it_is_marked_with() {
    let mut report = String::new();
    for case in cases() {
        let mut findings = case.findings();
        assert!(findings.iter().all(|finding| finding.notes.len() == 1), "{} lacks a citation", case.name);
        for (number, line) in case.text.lines().enumerate() {
            for (severity, text) in marks(line) {
                let found = findings.iter().position(|finding| {
                    case.line_of(finding.place) == number
                        && finding.is_error() == (severity == "error")
                        && (finding.message.contains(text) || finding.notes[0].contains(text))
                });
                match found {
                    Some(position) => drop(findings.remove(position)),
                    None => writeln!(report, "{}: missed: {line}", case.name).unwrap(),
                }
            }
        }
        for finding in findings {
            let line = case.text.lines().nth(case.line_of(finding.place)).unwrap_or_default();
            writeln!(report, "{}: unexpected: {line}\n    {}", case.name, finding.message).unwrap();
        }
    }
    assert!(report.is_empty(), "{report}");
}
