//! The text of an operation without the names of its local values, found without reading it.

use spvlab_diagnostics::Span;
use wide::u64x2;

use super::Parser;
use super::sixteen_bytes::{Piece, WIDTH, equal};
use crate::ir::Name;

/// It also bounds the look ahead where many statements share a line.
const MOST_PIECES: usize = 32;
const STRETCH: usize = 4 * WIDTH;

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

/// By a number of bytes: what keeps them, and what marks the next.
static CUTS: [(Piece, Piece); WIDTH] = {
    let (mut cuts, mut kept, mut length) = ([(Piece::ZERO, Piece::ZERO); _], [0; WIDTH], 0);
    while length < WIDTH {
        let mut mark = [0; WIDTH];
        mark[length] = u8::MAX;
        cuts[length] = (Piece::from_array(kept), Piece::from_array(mark));
        kept[length] = u8::MAX;
        length += 1;
    }
    cuts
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

/// A bit for each `%`, `!` and line feed.
#[inline(always)]
fn stops(stretch: &[u8; STRETCH]) -> u64 {
    let bits = |at: usize| {
        let text = Piece::from_array(stretch.as_chunks().0[at]);
        u64::from((equal(text, b'%') | equal(text, b'!') | equal(text, b'\n')).to_bitmask()) << (at * WIDTH)
    };
    bits(0) | bits(1) | bits(2) | bits(3)
}

impl Parser<'_> {
    /// Sets `spelling` to that at the cursor. Fails if it is too long, has a quoted name or is near the text's end.
    #[inline(never)]
    pub(super) fn spell(&mut self) -> Option<()> {
        let (mut position, mut sum, mut pieces, mut names) = (self.position, u64x2::ZERO, 0, 0);
        // With the stops of a whole stretch found at once, no piece has to wait for the one before.
        for start in (self.position..).step_by(STRETCH).take(MOST_PIECES * WIDTH / STRETCH) {
            let mut marks = stops(self.chunk(start, STRETCH)?.first_chunk()?);
            while marks != 0 {
                let stop = start + marks.trailing_zeros() as usize;
                marks &= marks - 1;
                let text = loop {
                    let text = Piece::from_array(*self.chunk(position, WIDTH)?.first_chunk()?);
                    if stop - position < WIDTH {
                        break text;
                    }
                    (*self.spelling.pieces.get_mut(pieces)?, sum) = (text, mixed(sum, text));
                    (pieces, position) = (pieces + 1, position + WIDTH);
                };
                let (kept, mark) = CUTS[stop - position];
                let mut piece = text & kept | mark;
                if self.byte_at(stop) != b'%' {
                    let spelling = &mut self.spelling;
                    *spelling.pieces.get_mut(pieces)? = piece;
                    (spelling.piece_count, spelling.name_count) = (pieces + 1, names);
                    (spelling.hash, spelling.end) = (hash_of(mixed(sum, piece)), stop);
                    return Some(());
                }
                let (name, end) = self.plain_name_at(stop + 1)?;
                if matches!(name, Name::Text(_)) && self.is_type_name(name) {
                    // The name is spelt like any other text, from the next piece on.
                    (piece, position) = (text & (kept | mark), stop + 1);
                } else {
                    self.spelling.names[names % MOST_PIECES] = (name, Span::new(stop, end));
                    (names, position) = (names + 1, end);
                }
                (*self.spelling.pieces.get_mut(pieces)?, sum) = (piece, mixed(sum, piece));
                pieces += 1;
            }
        }
        None
    }
}
