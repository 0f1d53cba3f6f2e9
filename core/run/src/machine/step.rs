//! The decoded form of a module: steps over scalar registers.
//!
//! Every value of every function has registers of its own, so only a recursive call needs a frame. A vector or
//! an aggregate is a run of registers, and an instruction on it is one step for each.

use super::{Context, Device, Invocation, Stopped};
use crate::numeric::Scalars;

pub type Register = u32;

/// An index into the program's steps.
pub type Position = u32;

/// Computes one scalar. Its result is undefined if any bit of an operand is.
pub type Function = fn(Scalars) -> u64;

/// What a rare instruction does.
pub type Action = Box<dyn Fn(&mut Context) -> Result<(), Stopped>>;

#[derive(Clone, Copy)]
pub struct Binary {
    pub to: Register,
    pub left: Register,
    pub right: Register,
    /// The width of the left operand.
    pub width: u8,
}

/// The scalar at `pointer + offset`.
#[derive(Clone, Copy)]
pub struct Access {
    pub value: Register,
    pub pointer: Register,
    pub offset: u32,
    pub width: u8,
    /// The bits of `pointer` that must be zero.
    pub alignment_mask: u16,
    /// Whether a compiler may be moving padding with this store.
    pub may_be_padding: bool,
}

#[repr(u8)]
pub enum Step {
    Move {
        to: Register,
        from: Register,
    },
    MoveRange {
        to: Register,
        from: Register,
        count: u32,
    },
    Add(Binary),
    Subtract(Binary),
    Multiply(Binary),
    And(Binary),
    Or(Binary),
    Xor(Binary),
    ShiftLeft(Binary),
    ShiftRight(Binary),
    ShiftRightSigned(Binary),
    Equal(Binary),
    NotEqual(Binary),
    Less(Binary),
    AtLeast(Binary),
    LessSigned(Binary),
    AtLeastSigned(Binary),
    /// Integer division or remainder, which is undefined behaviour for some operands.
    Divide {
        kind: Division,
        operands: Binary,
    },
    /// Integer arithmetic whose result is undefined if it wraps.
    WithoutWrap {
        promise: NoWrap,
        operands: Binary,
    },
    Truncate {
        width: u8,
        to: Register,
        from: Register,
    },
    SignExtend {
        from_width: u8,
        width: u8,
        to: Register,
        from: Register,
    },
    Compute {
        width: u8,
        result_width: u8,
        to: Register,
        operands: [Register; 3],
        function: Function,
    },
    Select {
        to: Register,
        condition: Register,
        if_true: Register,
        if_false: Register,
    },
    /// `to = base + index * stride`, with a signed index, in the width of a pointer.
    Index {
        index_width: u8,
        width: u8,
        to: Register,
        base: Register,
        index: Register,
        stride: u64,
    },
    Load(Access),
    Store(Access),
    Jump(Position),
    Branch {
        condition: Register,
        if_true: Position,
        if_false: Position,
    },
    /// The cases are sorted.
    Switch {
        selector: Register,
        default: Position,
        cases: Box<[(u64, Position)]>,
    },
    Call(Position),
    Return,
    Act(Action),
    /// An action that reads shared memory. Invocations that repeat it take turns, as one may be waiting
    /// for another.
    Poll(Action),
    /// Waits for other invocations.
    Meet(Box<Meeting>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Division {
    Unsigned,
    UnsignedRemainder,
    Signed,
    /// Has the sign of the dividend.
    SignedRemainder,
    /// Has the sign of the divisor.
    SignedModulo,
}

#[derive(Clone, Copy)]
pub enum Wrapping {
    Add,
    Subtract,
    Multiply,
    ShiftLeft,
}

/// An operation, and in which readings of its operands it does not wrap.
#[derive(Clone, Copy)]
pub struct NoWrap {
    pub operation: Wrapping,
    pub signed: bool,
    pub unsigned: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    SubGroup,
    WorkGroup,
}

/// What the invocations that have met do together. They are in the order of their local index.
pub type JointAction = Box<dyn Fn(&mut [&mut Invocation], &mut Device) -> Result<(), Stopped>>;

/// A barrier or a group operation.
pub struct Meeting {
    pub scope: Scope,
    /// Whether every invocation of the scope has to come.
    pub needs_all: bool,
    pub action: JointAction,
}
