//! Finds the code in text that was copied from an issue or a chat with its fences.

use spvlab_diagnostics::{Diagnostic, Span};

use super::span_in;
use super::syntax::Syntax;

const MIN_FENCE_LENGTH: usize = 3;

/// The run of backticks or tildes with which a trimmed line opens or closes a code block.
pub(super) fn fence(line: &str) -> Option<&str> {
    let mark = line.chars().next().filter(|first| ['`', '~'].contains(first))?;
    let (run, rest) = line.split_at(line.len() - line.trim_start_matches(mark).len());
    (run.len() >= MIN_FENCE_LENGTH && !rest.contains('`')).then_some(run)
}

struct Block {
    opening: Span,
    code: Span,
}

fn blocks(text: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut lines = text.lines().map(str::trim);
    while let Some((line, run)) = lines.find_map(|line| Some((line, fence(line)?))) {
        let opening = span_in(text, line);
        let closing = lines.find(|line| line.starts_with(run) && fence(line) == Some(line));
        let end = closing.map_or(text.len() as u32, |closing| span_in(text, closing).start);
        blocks.push(Block { opening, code: Span { start: opening.end, end } });
    }
    blocks
}

/// The first block that spvlab can read, or else the first. Another readable block gets a warning.
pub(super) fn code_block(text: &str, warnings: &mut Vec<Diagnostic>) -> Span {
    let blocks = blocks(text);
    let mut readable = blocks.iter().filter(|block| {
        matches!(
            Syntax::of(&text[block.code.range()]),
            Some(Syntax::LlvmIr | Syntax::Assembly | Syntax::HexDump)
        )
    });
    let chosen = readable.next().or(blocks.first());
    warnings.extend(readable.map(|block| {
        Diagnostic::warning(block.opening, "this code block is not read")
            .with_note("a unit holds one module: give each block a unit or a file of its own")
    }));
    chosen.map_or(Span::new(0, text.len()), |block| block.code)
}
