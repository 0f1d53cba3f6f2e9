//! Diagnostics as text for a terminal, of bounded size whatever the input.

use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};

use crate::{Diagnostic, Severity, SourceFile, Span};

/// Later diagnostics are only counted.
pub const MAX_RENDERED: usize = 20;
/// No diagnostic is started once the output has this many bytes.
const MAX_RENDERED_BYTES: usize = 24_000;
const MAX_LABELS: usize = 8;
const MAX_NOTE_LINES: usize = 60;
/// The most bytes shown of one line of a message.
const MAX_MESSAGE_BYTES: usize = 400;
/// Longer lines of source are trimmed.
const QUOTE_WIDTH: usize = 160;
const ELLIPSIS: &str = "...";

/// A span of a file. The default span stands for the whole file, and is not quoted.
#[derive(Clone, Copy, Debug)]
pub struct FileSpan<'a> {
    pub file: SourceFile<'a>,
    pub span: Span,
}

/// Renders the first diagnostics and counts the others, which the iterator is never asked to make.
pub fn render<'a>(
    diagnostics: impl ExactSizeIterator<Item = Diagnostic<FileSpan<'a>>>,
    colour: bool,
) -> String {
    let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
    let renderer = renderer.term_width(QUOTE_WIDTH);
    let mut omitted = diagnostics.len();
    let mut output = String::new();
    for diagnostic in diagnostics.take(MAX_RENDERED) {
        output += &renderer.render(&[group(&diagnostic)]);
        output += "\n\n";
        omitted -= 1;
        if output.len() > MAX_RENDERED_BYTES {
            break;
        }
    }
    if omitted > 0 {
        output += &format!("{omitted} more not shown\n");
    }
    output
}

fn group<'a>(diagnostic: &'a Diagnostic<FileSpan<'_>>) -> Group<'a> {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let mut quotes = vec![Quote::new(diagnostic.place, AnnotationKind::Primary, "")];
    for label in diagnostic.labels.iter().take(MAX_LABELS) {
        if !quotes.iter_mut().any(|quote| quote.mark(label.place, &label.message)) {
            quotes.push(Quote::new(label.place, AnnotationKind::Context, &label.message));
        }
    }
    let notes = diagnostic.notes.iter().map(|note| Level::NOTE.message(printable(note)));
    let help = diagnostic.flag.iter().map(|flag| Level::HELP.message(printable(&format!("pass `{flag}`"))));
    Group::with_title(level.primary_title(printable(&diagnostic.message)))
        .elements(quotes.into_iter().flat_map(Quote::into_elements))
        .elements(notes.chain(help))
}

/// Users' names reach messages: bounds their size, and keeps them from steering the terminal.
fn printable(message: &str) -> String {
    let mut lines: Vec<String> = (message.lines().take(MAX_NOTE_LINES))
        .map(|line| {
            let (shown, rest) = line.split_at(line.floor_char_boundary(MAX_MESSAGE_BYTES));
            shown.replace(char::is_control, "\u{fffd}") + if rest.is_empty() { "" } else { ELLIPSIS }
        })
        .collect();
    lines.extend(message.lines().nth(MAX_NOTE_LINES).map(|_| ELLIPSIS.to_owned()));
    lines.join("\n")
}

/// One line of a file with the places on it. A long line is cut soon after the first place, and the
/// renderer trims its start.
struct Quote<'a> {
    place: FileSpan<'a>,
    line: u32,
    shown: Span,
    marks: Vec<(Span, AnnotationKind, &'a str)>,
}

impl<'a> Quote<'a> {
    fn new(place: FileSpan<'a>, kind: AnnotationKind, message: &'a str) -> Self {
        let line = place.file.lines.line_of(place.span.start);
        let whole = place.file.line_span(line);
        let visible = place.file.slice(whole).trim_start_matches('\u{feff}');
        let end = whole.end.min(place.span.start.saturating_add(QUOTE_WIDTH as u32));
        let shown = Span { start: whole.end - visible.len() as u32, end };
        Self { place, line, shown, marks: vec![(place.span, kind, message)] }
    }

    /// Adds a related place if this quote shows it.
    fn mark(&mut self, place: FileSpan<'_>, message: &'a str) -> bool {
        let start = self.shown.start.max(self.place.span.start.saturating_sub(QUOTE_WIDTH as u32));
        let is_shown = std::ptr::eq(place.file.lines, self.place.file.lines)
            && self.place.span != Span::default()
            && (start..=self.shown.end).contains(&place.span.start);
        if is_shown {
            self.marks.push((place.span, AnnotationKind::Context, message));
        }
        is_shown
    }

    fn into_elements(self) -> Vec<Element<'a>> {
        let FileSpan { file, span } = self.place;
        if span == Span::default() {
            let origin = Origin::path(printable(file.name)).line(1).char_column(1);
            let messages = self.marks.iter().map(|mark| mark.2).filter(|message| !message.is_empty());
            let notes = messages.map(|message| Level::NOTE.message(printable(message)).into());
            return std::iter::once(origin.into()).chain(notes).collect();
        }
        let tail = if self.shown.end < file.line_span(self.line).end { ELLIPSIS } else { "" };
        let offset = |at: u32| file.slice(Span { end: at.min(self.shown.end), ..self.shown }).len();
        let annotations = self.marks.iter().map(|&(span, kind, message)| {
            let annotation = kind.span(offset(span.start)..offset(span.end.max(span.start)));
            annotation.label((!message.is_empty()).then(|| printable(message)))
        });
        let snippet = Snippet::source([file.slice(self.shown), tail].concat()).path(printable(file.name));
        vec![snippet.line_start(self.line as usize).annotations(annotations).into()]
    }
}
