//! The text of an operation without the names of its local values, found without reading it.

use spvlab_diagnostics::Span;

use super::Parser;
use super::sixteen_bytes::{Piece, WIDTH, equal, first};
use crate::ir::{EntityRef, Name};

/// It also bounds the look ahead where many statements share a line.
const MOST_PIECES: usize = 24;

/// Runs from an opcode to the end of its line, or to the `!` of an attachment.
#[derive(Default)]
pub struct Spelling {
    /// Each ends at a name, at the end, or when it is full. The first two show as a byte that UTF-8 lacks.
    pieces: [Piece; MOST_PIECES + 1],
    piece_count: usize,
    /// Those that were left out.
    pub names: [(Name, Span); MOST_PIECES],
    pub name_count: usize,
    pub hash: u64,
    pub end: usize,
}

impl Spelling {
    #[inline(always)]
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces[..self.piece_count]
    }
}

/// By a number of bytes: what keeps one more than that.
static THROUGH: [Piece; WIDTH + 1] = {
    let (mut masks, mut bytes, mut length) = ([Piece::MAX; _], [0; WIDTH], 0);
    while length < WIDTH {
        bytes[length] = u8::MAX;
        masks[length] = Piece::from_array(bytes);
        length += 1;
    }
    masks
};

/// The bytes up to the first `%`, `!` or line feed, then [`u8::MAX`] in its place, and how many they are.
#[inline(always)]
fn first_piece(bytes: &[u8; WIDTH]) -> (Piece, usize) {
    let text = Piece::from_array(*bytes);
    let stops = equal(text, b'%') | equal(text, b'!') | equal(text, b'\n');
    let length = first(stops);
    ((text | stops) & THROUGH[length], length)
}

#[inline(always)]
fn mixed(hash: u64, piece: Piece) -> u64 {
    const SEED: u64 = 0x9e37_79b9_7f4a_7c15;
    let bits = u128::from_le_bytes(piece.to_array());
    let product = u128::from(hash ^ bits as u64) * u128::from((bits >> 64) as u64 ^ SEED);
    product as u64 ^ (product >> 64) as u64
}

impl Parser<'_> {
    /// Sets `spelling` to that at the cursor. Fails if it is too long, has a quoted name or ends the text.
    #[inline(never)]
    pub(super) fn spell(&mut self) -> Option<()> {
        let (mut position, mut hash, mut pieces, mut names) = (self.position, 0, 0, 0);
        while pieces < MOST_PIECES {
            let bytes: &[u8; WIDTH] = self.chunk(position, WIDTH)?.try_into().ok()?;
            let (piece, length) = first_piece(bytes);
            (self.spelling.pieces[pieces], hash) = (piece, mixed(hash, piece));
            (pieces, position) = (pieces + 1, position + length);
            match bytes.get(length) {
                None => continue,
                Some(b'%') => {}
                Some(_) => {
                    let spelling = &mut self.spelling;
                    (spelling.piece_count, spelling.name_count) = (pieces, names);
                    (spelling.hash, spelling.end) = (hash, position);
                    return Some(());
                }
            }
            let (name, end) = self.plain_name_at(position + 1)?;
            match name {
                Name::Text(symbol) if self.is_type_name(name) => {
                    let piece = Piece::from_array((!(symbol.index() as u128)).to_le_bytes());
                    (self.spelling.pieces[pieces], hash) = (piece, mixed(hash, piece));
                    pieces += 1;
                }
                _ => {
                    self.spelling.names[names] = (name, Span::new(position, end));
                    names += 1;
                }
            }
            position = end;
        }
        None
    }
}
