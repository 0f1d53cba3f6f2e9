//! Names the cause where errors come from how a text was copied, and not from what it says.

use spvlab_diagnostics::{Diagnostic, Span};
use spvlab_model::Options;

use super::syntax::Syntax;
use crate::options::VULKAN_TARGET;

/// How many bytes of an error's line are looked at, on each side of it.
const REACH: usize = 400;

const COLOUR: &str =
    "the text holds a terminal's colour codes: make it again without colour, as with `--no-color`";
const DEMANGLED: &str =
    "this name seems demangled: in Compiler Explorer, turn off demangling and copy the IR again";
const CURLY_QUOTES: &str = "a word processor or a chat has curled the quotes: replace each with `\"`";
const DIFF_MARK: &str = "this line seems to come from a diff: copy the file itself";
const NO_FUNCTION: &str = "instructions need a function around them: `define void @f() { ... }`";
const NO_CODE: &str = "no line here reads as LLVM IR or SPIR-V. Source code is compiled first, as with \
                       `clang -target spir64 -S -emit-llvm in.cl -o in.ll`";
const NO_TRIPLE: &str = "this seems to be a shader, but it has no `target triple`. If it was copied from Compiler Explorer, turn \
     off the filters and copy it again: its entry points are named in the attributes";

/// Adds the cause to the first error. Later errors that show the same damage are dropped.
pub(crate) fn name_cause(text: &str, options: &Options, diagnostics: &mut Vec<Diagnostic>) {
    let Some(first) = diagnostics.iter_mut().find(|found| found.is_error()) else { return };
    let place = first.place;
    if let Some(cause) = damage_at(text, place) {
        first.notes.push(cause.to_owned());
        diagnostics.retain(|found| found.place == place || damage_at(text, found.place) != Some(cause));
    } else if options.target.is_none() && text.contains("@llvm.spv.") && !text.contains("target triple") {
        first.notes.push(NO_TRIPLE.to_owned());
        first.flag = Some(format!("--target={VULKAN_TARGET}"));
    } else if first.notes.is_empty() {
        first.notes.extend(missing_context(text, place).map(str::to_owned));
    }
}

/// An error's line, in the parts before and after its start.
fn line_around(text: &str, error: Span) -> Option<(&str, &str)> {
    let (before, after) = text.split_at_checked(error.start as usize)?;
    let before = &before[before.floor_char_boundary(before.len().saturating_sub(REACH))..];
    Some((before.rsplit('\n').next()?, after[..after.floor_char_boundary(REACH)].split('\n').next()?))
}

/// None of these can be undone: colours and quotes may lie inside strings, and `@f(int)(i32 %x)`
/// has lost the mangled name.
fn damage_at(text: &str, error: Span) -> Option<&'static str> {
    let (before, after) = line_around(text, error).filter(|_| error != Span::default())?;
    let line = [before, after].concat();
    let parameters = line.split_once('@').and_then(|(_, named)| named.split_once(")("));
    Some(match () {
        _ if line.contains("\u{1b}[") => COLOUR,
        _ if after.chars().take(2).any(|mark| matches!(mark, '“' | '”')) => CURLY_QUOTES,
        _ if before.is_empty() && after.starts_with(['+', '-']) => DIFF_MARK,
        _ if parameters.is_some_and(|(signature, _)| !signature.contains(" to ")) => DEMANGLED,
        _ => return None,
    })
}

fn missing_context(text: &str, error: Span) -> Option<&'static str> {
    let (before, _) = line_around(text, error)?;
    let is_result = before.trim_start().starts_with('%') && before.trim_end().ends_with('=');
    match Syntax::of(text) {
        None => Some(NO_CODE),
        Some(Syntax::LlvmIr) if is_result && !text.contains("define") => Some(NO_FUNCTION),
        _ => None,
    }
}
