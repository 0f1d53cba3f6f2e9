//! Rendered diagnostics: their look, and their bounds.

use expect_test::expect;
use spvlab_diagnostics::{Diagnostic, FileSpan, LineIndex, SourceFile, Span, render};

fn rendered(text: &str, diagnostics: Vec<Diagnostic>) -> String {
    let file = SourceFile { name: "a.ll", text, lines: &LineIndex::new(text) };
    render(diagnostics.into_iter().map(|each| each.map_places(|span| FileSpan { file, span })), false)
}

fn span_of(text: &str, word: &str) -> Span {
    let start = text.find(word).unwrap();
    Span::new(start, start + word.len())
}

#[test]
fn labels_notes_and_the_flag_are_shown() {
    let text = "%größe = add i32 1, 2\r\n\r\n  ret i64 %größe\r\n";
    let diagnostic = Diagnostic::error(span_of(text, "i64"), "wrong type")
        .with_label(span_of(text, "ret"), "returned here")
        .with_label(span_of(text, "i32"), "defined here")
        .with_note("first\nsecond \u{1b}[31m")
        .with_flag("--strict");
    let whole = Diagnostic::warning(Span::default(), "no triple");
    expect![[r#"
        error: wrong type
         --> a.ll:3:7
          |
        3 |   ret i64 %größe
          |   --- ^^^
          |   |
          |   returned here
          |
         ::: a.ll:1:14
          |
        1 | %größe = add i32 1, 2
          |              --- defined here
          |
          = note: first
                  second �[31m
          = help: pass `--strict`

        warning: no triple
        --> a.ll:1:1

    "#]]
    .assert_eq(&rendered(text, vec![diagnostic, whole]));
}

#[test]
fn a_long_line_is_trimmed_and_keeps_its_column() {
    let text = format!("{}needle{}", "é".repeat(500_000), "x".repeat(500_000));
    let output = rendered(&text, vec![Diagnostic::error(span_of(&text, "needle"), text.clone())]);
    assert!(output.contains("a.ll:1:500001") && output.contains("éneedlex"), "{output}");
    assert!(output.len() < 1500);
}

#[test]
fn later_diagnostics_are_counted() {
    let output = rendered("x", vec![Diagnostic::error(Span::new(0, 1), "bad"); 10_000]);
    assert_eq!(output.matches("error: bad").count(), 20);
    assert!(output.ends_with("9980 more not shown\n"));
}

#[test]
fn any_span_of_any_text_renders() {
    let mut random = fastrand::Rng::with_seed(1);
    let pieces = ["a", "é", "大", "🦀", "\t", "\n", "\r\n", "\r", "\u{feff}", "\0", &"wide ".repeat(30)];
    for _ in 0..1500 {
        let text: String = (0..random.usize(..12)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let mut span = || Span::new(random.usize(..text.len() + 3), random.usize(..text.len() + 3));
        let diagnostic = Diagnostic::error(span(), "bad").with_label(span(), "related");
        assert!(rendered(&text, vec![diagnostic]).contains("a.ll:"));
    }
}
