//! Instructions being written, each with its origin.

use spvlab_diagnostics::Origin;

use crate::spv::Op;

/// The word count of an instruction has 16 bits.
pub const MAX_INSTRUCTION_WORDS: usize = 0xffff;

/// The room in a joined module for the instructions that are derived afterwards.
pub(crate) const SPARE: usize = 512;

/// Operands are plain words here, and include the result type and the result id.
#[derive(Clone, Debug, Default)]
pub struct Stream {
    words: Vec<u32>,
    origins: Vec<Origin>,
    /// Instructions that were left out, with their lengths. `requirements::finish` reports them.
    pub(crate) oversized: Vec<(u16, usize, Origin)>,
}

impl Stream {
    #[inline]
    pub fn push(&mut self, op: Op, operands: &[u32], origin: Origin) {
        self.push_parts(op, &[], operands, origin);
    }

    /// Pushes an instruction whose operands are `head` and then `tail`.
    #[inline(always)]
    pub fn push_parts(&mut self, op: Op, head: &[u32], tail: &[u32], origin: Origin) {
        let length = 1 + head.len() + tail.len();
        if length > MAX_INSTRUCTION_WORDS {
            return self.leave_out(op as u16, length, origin);
        }
        let first = first_word(op as u16, length);
        match *head {
            [] => self.words.push(first),
            [one, two] => self.words.extend_from_slice(&[first, one, two]),
            _ => self.words.extend([first].iter().chain(head)),
        }
        // Nearly all instructions have a few operands, for which a call of `memcpy` costs more than the copy.
        for &word in tail {
            self.words.push(word);
        }
        self.origins.push(origin);
    }

    /// Pushes an instruction with the first `count` of `operands`. All are copied, which is quicker than fewer.
    #[inline(always)]
    pub fn push_first<const N: usize>(&mut self, op: Op, operands: [u32; N], count: usize, origin: Origin) {
        let end = self.words.len() + 1 + count;
        self.words.push(first_word(op as u16, 1 + count));
        self.words.extend_from_slice(&operands);
        self.words.truncate(end);
        self.origins.push(origin);
    }

    /// Pushes an instruction whose operands are `head`, a string and `tail`.
    pub fn push_string(
        &mut self,
        op: Op,
        head: &[u32],
        text: impl AsRef<[u8]>,
        tail: &[u32],
        origin: Origin,
    ) {
        self.push_with(op as u16, origin, |words| {
            words.extend_from_slice(head);
            encode_string(text.as_ref(), words);
            words.extend_from_slice(tail);
        });
    }

    /// Pushes an instruction whose operands `write` appends.
    #[inline]
    pub fn push_with(&mut self, opcode: u16, origin: Origin, write: impl FnOnce(&mut Vec<u32>)) {
        let start = self.words.len();
        self.words.push(0);
        write(&mut self.words);
        let length = self.words.len() - start;
        if length <= MAX_INSTRUCTION_WORDS {
            self.words[start] = first_word(opcode, length);
            self.origins.push(origin);
        } else {
            self.words.truncate(start);
            self.leave_out(opcode, length, origin);
        }
    }

    #[cold]
    fn leave_out(&mut self, opcode: u16, length: usize, origin: Origin) {
        self.oversized.push((opcode, length, origin));
    }

    /// Moves the instructions of `other` here, and leaves it empty with its capacity.
    pub fn append(&mut self, other: &mut Stream) {
        self.words.append(&mut other.words);
        self.origins.append(&mut other.origins);
        self.oversized.append(&mut other.oversized);
    }

    /// Puts `header` and the instructions of `earlier` in front, within this stream's own buffers.
    pub(crate) fn into_module_parts(mut self, header: &[u32], earlier: &[Stream]) -> (Vec<u32>, Vec<Origin>) {
        let words: Vec<_> = [header].into_iter().chain(earlier.iter().map(Stream::words)).collect();
        prepend(&mut self.words, &words);
        prepend(&mut self.origins, &earlier.iter().map(Stream::origins).collect::<Vec<_>>());
        (self.words, self.origins)
    }

    /// Keeps the capacity.
    pub fn clear(&mut self) {
        self.words.clear();
        self.origins.clear();
        self.oversized.clear();
    }

    pub fn reserve(&mut self, instructions: usize, words: usize) {
        self.origins.reserve(instructions);
        self.words.reserve(words);
    }

    /// The number of instructions.
    #[inline]
    pub fn len(&self) -> usize {
        self.origins.len()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.origins.is_empty()
    }

    #[inline]
    pub fn words(&self) -> &[u32] {
        &self.words
    }

    /// For filling in an operand that was not known when it was pushed.
    #[inline]
    pub fn words_mut(&mut self) -> &mut [u32] {
        &mut self.words
    }

    pub fn origins(&self) -> &[Origin] {
        &self.origins
    }

    /// Each instruction's words, starting with its word count and opcode.
    pub fn iter(&self) -> impl Iterator<Item = (&[u32], Origin)> {
        let mut rest = self.words.as_slice();
        self.origins.iter().map(move |&origin| {
            let words;
            (words, rest) = rest.split_at((rest[0] >> 16) as usize);
            (words, origin)
        })
    }
}

#[inline]
fn first_word(opcode: u16, length: usize) -> u32 {
    (length as u32) << 16 | u32::from(opcode)
}

fn prepend<T: Copy + Default>(items: &mut Vec<T>, parts: &[&[T]]) {
    let (old_length, added) = (items.len(), parts.iter().map(|part| part.len()).sum::<usize>());
    items.reserve_exact(added + SPARE);
    items.resize(old_length + added, T::default());
    items.copy_within(..old_length, added);
    parts.iter().fold(0, |at, part| {
        items[at..at + part.len()].copy_from_slice(part);
        at + part.len()
    });
}

/// Appends a literal string. It ends at the first zero byte of `text`, as a reader would have it.
pub fn encode_string(text: &[u8], words: &mut Vec<u32>) {
    let (whole, rest) =
        text[..text.iter().position(|&byte| byte == 0).unwrap_or(text.len())].as_chunks::<4>();
    words.extend(whole.iter().map(|&chunk| u32::from_le_bytes(chunk)));
    words.push(rest.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte)));
}
