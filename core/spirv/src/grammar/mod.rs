//! The Khronos grammar of SPIR-V and its extended instruction sets, as constant tables.
//!
//! Opcodes are looked up here, enumerants through their [`OperandKind`], and extended instructions
//! through their [`ExtSet`].

mod ext_set;
mod extension;
#[rustfmt::skip]
mod generated;
mod rows;

pub use ext_set::ExtSet;
pub use extension::{Extension, ExtensionSet};
pub use generated::{Class, OperandKind};
use generated::{GENERATORS, INSTRUCTION_SPELLINGS, INSTRUCTIONS};
pub use rows::{Instruction, Item, OperandInfo, Requirements};

use crate::spv::Op;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    Id,
    Literal,
    ValueEnum,
    /// A mask.
    BitEnum,
    /// A pair of two other kinds.
    Composite,
}

/// How often an operand occurs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantifier {
    One,
    Optional,
    Any,
}

const OPCODE_LIMIT: usize = INSTRUCTIONS[INSTRUCTIONS.len() - 1].opcode as usize + 1;

/// Each opcode's position in `INSTRUCTIONS`.
static POSITIONS: [u16; OPCODE_LIMIT] = {
    let mut positions = [u16::MAX; OPCODE_LIMIT];
    let mut at = 0;
    while at < INSTRUCTIONS.len() {
        positions[INSTRUCTIONS[at].opcode as usize] = at as u16;
        at += 1;
    }
    positions
};

/// Sorted by opcode.
#[inline]
pub fn instructions() -> &'static [Instruction] {
    &INSTRUCTIONS
}

#[inline]
pub fn instruction(opcode: u16) -> Option<&'static Instruction> {
    row(opcode).map(|(_, info)| info)
}

/// With its position in [`instructions`].
#[inline(always)]
pub(crate) fn row(opcode: u16) -> Option<(u16, &'static Instruction)> {
    let position = *POSITIONS.get(usize::from(opcode))?;
    Some((position, INSTRUCTIONS.get(usize::from(position))?))
}

#[inline]
pub fn info(op: Op) -> &'static Instruction {
    instruction(op as u16).expect("the tables are at least as new as the enum")
}

/// `name` has its prefix, as in `OpLoad`. Finds aliases too.
pub fn instruction_named(name: &str) -> Option<&'static Instruction> {
    INSTRUCTION_SPELLINGS[0].find_spelling(name).map(|at| &INSTRUCTIONS[at])
}

/// The registered vendor and tool for the upper half of a header's generator word.
pub fn generator_name(tool: u16) -> Option<&'static str> {
    GENERATORS.iter().find(|(number, _)| *number == tool).map(|(_, name)| name.text())
}

/// The set bits of a mask, lowest first, which is the order of their parameters.
#[inline]
pub fn mask_bits(mut mask: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = mask & mask.wrapping_neg();
        mask ^= bit;
        (bit != 0).then_some(bit)
    })
}
