//! Searches that look at sixteen bytes of text at once.

use super::Parser;

pub type Piece = wide::u8x16;

pub const WIDTH: usize = size_of::<Piece>();

/// All ones in each byte that equals `byte`.
#[inline(always)]
pub fn equal(text: Piece, byte: u8) -> Piece {
    text.simd_eq(Piece::splat(byte))
}

#[inline(always)]
fn within(text: Piece, first: u8, last: u8) -> Piece {
    let offsets = text - Piece::splat(first);
    offsets.min(Piece::splat(last - first)).simd_eq(offsets)
}

/// The position of the first marked byte, or [`WIDTH`].
#[inline(always)]
fn first(marks: Piece) -> usize {
    (marks.to_bitmask() | 1 << WIDTH).trailing_zeros() as usize
}

#[inline(always)]
pub fn outside_names(text: Piece) -> Piece {
    let letters = within(text | Piece::splat(b'a' ^ b'A'), b'a', b'z');
    !(letters | within(text, b'0', b'9') | within(text, b'-', b'.') | equal(text, b'_') | equal(text, b'$'))
}

impl Parser<'_> {
    /// Where `mark` first marks a byte from `start` on, or else the end of the text.
    #[inline(always)]
    pub(super) fn search(&self, mut start: usize, mark: impl Fn(Piece) -> Piece) -> usize {
        while let Some(&bytes) = self.chunk(start, WIDTH).and_then(<[u8]>::first_chunk) {
            let marks = mark(Piece::from_array(bytes)).to_bitmask();
            if marks != 0 {
                return start + marks.trailing_zeros() as usize;
            }
            start += WIDTH;
        }
        let left = self.text.len().saturating_sub(start);
        start + first(mark(Piece::from_array(self.last_bytes(start)))).min(left)
    }

    /// Filled up with zeros.
    #[cold]
    #[inline(never)]
    fn last_bytes(&self, start: usize) -> [u8; WIDTH] {
        std::array::from_fn(|at| self.byte_at(start + at))
    }
}
