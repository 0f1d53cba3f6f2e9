//! Margins that come along with copied code: line numbers, a diff's `+` and a quotation's `>`.

use super::syntax::Syntax;

/// The text with its margin blanked, if every line has one and code is left.
pub(super) fn blanked(text: &str) -> Option<String> {
    let first = text.trim_start().bytes().next()?;
    let after_margin: fn(&str) -> Option<&str> = match first {
        b'0'..=b'9' => after_number,
        b'+' => |line| line.strip_prefix('+'),
        b'>' => |line| line.strip_prefix('>'),
        _ => return None,
    };
    let mut code = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let rest = if line.trim().is_empty() { line } else { after_margin(line.trim_start())? };
        code.extend(std::iter::repeat_n(' ', line.len() - rest.len()));
        code += rest;
    }
    matches!(Syntax::of(&code), Some(Syntax::LlvmIr | Syntax::Assembly | Syntax::Markdown)).then_some(code)
}

/// As `cat -n`, `grep -n` and compilers' messages write it: `12 `, `12:` or `12 |`.
fn after_number(line: &str) -> Option<&str> {
    let rest = line.trim_start_matches(|digit: char| digit.is_ascii_digit());
    let after_mark = rest.strip_prefix(':').or_else(|| rest.trim_start_matches(' ').strip_prefix('|'));
    let after_space = rest.chars().next().is_none_or(char::is_whitespace).then_some(rest);
    after_mark.or(after_space).filter(|_| rest.len() < line.len())
}
