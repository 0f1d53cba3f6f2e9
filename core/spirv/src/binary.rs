//! Reads SPIR-V binaries of either byte order.

use spvlab_diagnostics::Diagnostic;

use crate::module::HEADER_WORDS;
use crate::spv::MAGIC_NUMBER;
use crate::{Module, Version};

/// Reading stops after this many damaged instructions.
const MAX_ERRORS: usize = 10;

/// A place in a binary, in words from its start. The message names it too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WordOffset(pub usize);

/// Whether `bytes` start with the magic number, in either byte order.
pub fn is_binary(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC_NUMBER.to_le_bytes()) || bytes.starts_with(&MAGIC_NUMBER.to_be_bytes())
}

/// Gives the instructions that could be read, and an error for each piece that was left out.
pub fn read(bytes: &[u8]) -> (Module, Vec<Diagnostic<WordOffset>>) {
    let (chunks, rest) = bytes.as_chunks::<4>();
    let words = if bytes.starts_with(&MAGIC_NUMBER.to_be_bytes()) {
        chunks.iter().map(|&chunk| u32::from_be_bytes(chunk)).collect()
    } else {
        chunks.iter().map(|&chunk| u32::from_le_bytes(chunk)).collect()
    };
    let (module, mut errors) = read_words(words);
    if !rest.is_empty() && is_binary(bytes) {
        errors.push(error(chunks.len(), &format!("the last word has only {} of its 4 bytes", rest.len())));
    }
    (module, errors)
}

/// Like [`read`], for words in the machine's own order.
pub fn read_words(words: Vec<u32>) -> (Module, Vec<Diagnostic<WordOffset>>) {
    if let Err(error) = check_header(&words) {
        return (Module::with_pending(Module::header(Version::V1_0, 1).to_vec()), vec![error]);
    }
    let mut module = Module::with_pending(words);
    let mut errors = Vec::new();
    let mut skipped = 0;
    while let Err(problem) = module.admit_pending() {
        let (start, total) = (module.pending_offset, module.words.len());
        let mut found = error(start + skipped, &problem);
        let mut end = start + (module.words[start] >> 16) as usize;
        if end == start || errors.len() + 1 == MAX_ERRORS {
            found = found.with_note(format!("the {} words from here on were not read", total - start));
            end = total;
        }
        skipped += module.words.drain(start..end.min(total)).len();
        errors.push(found);
    }
    (module, errors)
}

fn check_header(words: &[u32]) -> Result<(), Diagnostic<WordOffset>> {
    match *words {
        [first, ..] if first != MAGIC_NUMBER => {
            Err(error(0, &format!("{first:#010x} is not the magic number of SPIR-V, {MAGIC_NUMBER:#010x}")))
        }
        _ if words.len() < HEADER_WORDS => Err(error(words.len(), "the module ends inside its header")),
        [_, word, ..] if !(Version::V1_0.word()..=Version::LATEST.word()).step_by(256).any(|v| v == word) => {
            Err(error(1, &format!("{word:#010x} is no version from 1.0 to {}", Version::LATEST)))
        }
        _ => Ok(()),
    }
}

fn error(offset: usize, problem: &str) -> Diagnostic<WordOffset> {
    Diagnostic::error(WordOffset(offset), format!("at word {offset}: {problem}"))
}
