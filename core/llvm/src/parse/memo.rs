//! What short pieces of the text meant when they were last read.
//!
//! IR repeats a few words and types all the time. Comparing sixteen bytes at once is much cheaper
//! than reading and interning them again.

use super::Parser;

/// The sixteen bytes from some position, with the first as the lowest.
#[derive(Clone, Copy)]
pub struct Window(u128);

const WIDTH: usize = size_of::<Window>();

/// By a number of bytes: what keeps that many.
static MASKS: [u128; WIDTH + 1] = {
    let mut masks = [0; WIDTH + 1];
    let mut length = 1;
    while length <= WIDTH {
        masks[length] = u128::MAX >> (8 * (WIDTH - length));
        length += 1;
    }
    masks
};

impl Parser<'_> {
    /// `None` close to the end of the text.
    #[inline]
    pub(super) fn window(&self, position: usize) -> Option<Window> {
        Some(Window(u128::from_le_bytes(self.chunk(position, WIDTH)?.try_into().ok()?)))
    }
}

impl Window {
    /// Only the first `length` bytes, if there are that many.
    #[inline]
    pub fn cut(self, length: usize) -> Option<Self> {
        Some(Self(self.0 & MASKS.get(length)?))
    }
}

#[derive(Clone, Copy)]
struct Entry<T> {
    text: u128,
    length: u8,
    meaning: Option<T>,
}

/// Holds one piece for each slot; the key, which is part of the piece, chooses the slot.
pub struct Memo<T, const SLOTS: usize>([Entry<T>; SLOTS]);

impl<T: Copy, const SLOTS: usize> Memo<T, SLOTS> {
    pub fn new() -> Self {
        Self([Entry { text: 0, length: 0, meaning: None }; SLOTS])
    }

    #[inline]
    fn slot(Window(key): Window) -> usize {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        ((key as u64 ^ (key >> 64) as u64).wrapping_mul(GOLDEN_RATIO) >> (64 - SLOTS.ilog2())) as usize
    }

    /// The meaning and length of the remembered piece that `window` starts with.
    #[inline]
    pub fn get(&self, key: Window, window: Window) -> Option<(T, usize)> {
        let entry = &self.0[Self::slot(key)];
        let length = usize::from(entry.length);
        if window.cut(length)?.0 == entry.text { Some((entry.meaning?, length)) } else { None }
    }

    /// Remembers the first `length` bytes of `window`, unless it has fewer.
    pub fn set(&mut self, key: Window, window: Window, length: usize, meaning: T) {
        if let Some(Window(text)) = window.cut(length) {
            self.0[Self::slot(key)] = Entry { text, length: length as u8, meaning: Some(meaning) };
        }
    }
}
