//! The text of an operation without the names of its local values, found without reading it.

use std::num::NonZeroU16;

use spvlab_diagnostics::Span;
use wide::u64x2;

use super::Parser;
use super::sixteen_bytes::{Piece, WIDTH, equal};
use crate::ir::Name;

/// It also bounds the look ahead where many statements share a line.
const MOST_PIECES: usize = 32;

/// Runs from an opcode to the end of its line, or to the `!` of an attachment.
#[derive(Default)]
pub struct Spelling {
    /// Each is full, or ends at a `%` or at the end. A local's `%` and the end show as a byte that UTF-8 lacks.
    pieces: [Piece; MOST_PIECES],
    piece_count: usize,
    /// Those that were left out.
    names: [(Name, Span); MOST_PIECES],
    pub name_count: usize,
    pub hash: u64,
    pub end: usize,
}

impl Spelling {
    #[inline(always)]
    pub fn name(&self, position: usize) -> &(Name, Span) {
        &self.names[position % MOST_PIECES]
    }

    #[inline(always)]
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces[..self.piece_count]
    }
}

/// By a number of bytes: what keeps one more than that.
static THROUGH: [Piece; WIDTH] = {
    let (mut masks, mut bytes, mut length) = ([Piece::MAX; _], [0; WIDTH], 0);
    while length < WIDTH {
        bytes[length] = u8::MAX;
        masks[length] = Piece::from_array(bytes);
        length += 1;
    }
    masks
};

/// Depends on the order of the pieces, and is quick enough to keep up with the search for them.
#[inline(always)]
fn mixed(sum: u64x2, piece: Piece) -> u64x2 {
    sum + sum + bytemuck::cast::<Piece, u64x2>(piece)
}

#[inline(always)]
fn hash_of(sum: u64x2) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    let [low, high] = sum.to_array();
    let product = u128::from(low) * u128::from(high ^ GOLDEN_RATIO);
    product as u64 ^ (product >> 64) as u64
}

impl Parser<'_> {
    /// Sets `spelling` to that at the cursor. Fails if it is too long, has a quoted name or ends the text.
    #[inline(never)]
    pub(super) fn spell(&mut self) -> Option<()> {
        let (mut position, mut sum, mut names) = (self.position, u64x2::ZERO, 0);
        for index in 0..MOST_PIECES {
            let bytes = self.chunk(position, WIDTH)?.first_chunk()?;
            let text = Piece::from_array(*bytes);
            let stops = equal(text, b'%') | equal(text, b'!') | equal(text, b'\n');
            let Some(marks) = NonZeroU16::new(stops.to_bitmask() as u16) else {
                (self.spelling.pieces[index], sum, position) = (text, mixed(sum, text), position + WIDTH);
                continue;
            };
            let length = marks.trailing_zeros() as usize;
            let (mut piece, stop) = ((text | stops) & THROUGH[length], position + length);
            if bytes[length] != b'%' {
                let spelling = &mut self.spelling;
                (spelling.pieces[index], spelling.piece_count, spelling.name_count) =
                    (piece, index + 1, names);
                (spelling.hash, spelling.end) = (hash_of(mixed(sum, piece)), stop);
                return Some(());
            }
            let (name, end) = self.plain_name_at(stop + 1)?;
            if matches!(name, Name::Text(_)) && self.is_type_name(name) {
                // The name is spelt like any other text, from the next piece on.
                (piece, position) = (text & THROUGH[length], stop + 1);
            } else {
                self.spelling.names[names % MOST_PIECES] = (name, Span::new(stop, end));
                (names, position) = (names + 1, end);
            }
            (self.spelling.pieces[index], sum) = (piece, mixed(sum, piece));
        }
        None
    }
}
