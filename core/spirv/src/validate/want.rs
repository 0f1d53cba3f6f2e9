//! Patterns of types, from which the tables of signatures are written.

use super::facts::{Scalars, Type};
use super::report::{Check, alternatives};
use super::rules::scopes;
use super::site::Site;
use crate::grammar;
use crate::spv::Op;

/// The type that a pattern refers to.
#[derive(Clone, Copy)]
pub(super) enum Model {
    Result,
    FirstOperand,
}

/// A number of bits or of components.
#[derive(Clone, Copy)]
pub(super) enum Size {
    Any,
    Exactly(u8),
    Between(u8, u8),
    /// Two or more.
    Several,
    Like(Model),
    HalfOfResult,
    /// The width of a pointer.
    Address,
}

/// Scalars and vectors.
#[derive(Clone, Copy)]
pub(super) struct Numbers {
    scalars: Scalars,
    width: Size,
    lanes: Size,
}

#[derive(Clone, Copy)]
pub(super) enum Want {
    Anything,
    Numbers(Numbers),
    Same(Model),
    ComponentOf(Model),
    /// A type that this opcode declares.
    Kind(Op),
    Pointer,
    ExecutionScope,
    MemoryScope,
}

/// What the result type must be, and then each operand.
pub(super) type Signature = &'static [Want];

const fn numbers(scalars: Scalars) -> Want {
    Want::Numbers(Numbers { scalars, width: Size::Any, lanes: Size::Any })
}

pub(super) const ANY: Want = Want::Anything;
pub(super) const SAME: Want = Want::Same(Model::Result);
pub(super) const SAME_AS_FIRST: Want = Want::Same(Model::FirstOperand);
pub(super) const COMPONENT: Want = Want::ComponentOf(Model::Result);
pub(super) const COMPONENT_OF_FIRST: Want = Want::ComponentOf(Model::FirstOperand);
pub(super) const VOID: Want = Want::Kind(Op::TypeVoid);
pub(super) const BOOLS: Want = numbers(Scalars::BOOL);
pub(super) const INTS: Want = numbers(Scalars::INT);
pub(super) const UNSIGNEDS: Want = numbers(Scalars::UNSIGNED);
pub(super) const FLOATS: Want = numbers(Scalars::FLOAT);
pub(super) const NUMBERS: Want = numbers(Scalars::NUMBER);
pub(super) const VALUES: Want = numbers(Scalars::ALL);
pub(super) const BOOL: Want = BOOLS.lanes(1);
pub(super) const INT: Want = INTS.lanes(1);
pub(super) const UNSIGNED: Want = UNSIGNEDS.lanes(1);
pub(super) const FLOAT: Want = FLOATS.lanes(1);
pub(super) const INT32: Want = INT.bits(32);
pub(super) const FLOAT32: Want = FLOAT.bits(32);
pub(super) const SIZE_T: Want = INT.width(Size::Address);

impl Want {
    pub const fn width(self, width: Size) -> Self {
        match self {
            Self::Numbers(numbers) => Self::Numbers(Numbers { width, ..numbers }),
            other => other,
        }
    }

    pub const fn count(self, lanes: Size) -> Self {
        match self {
            Self::Numbers(numbers) => Self::Numbers(Numbers { lanes, ..numbers }),
            other => other,
        }
    }

    pub const fn bits(self, bits: u8) -> Self {
        self.width(Size::Exactly(bits))
    }

    pub const fn lanes(self, lanes: u8) -> Self {
        self.count(Size::Exactly(lanes))
    }

    pub const fn vector(self) -> Self {
        self.count(Size::Several)
    }

    /// With as many components as the result.
    pub const fn per_lane(self) -> Self {
        self.count(Size::Like(Model::Result))
    }

    /// With the result's number of components and their width.
    pub const fn like_result(self) -> Self {
        self.per_lane().width(Size::Like(Model::Result))
    }
}

impl<'v> Site<'v> {
    /// Operands that are absent pass.
    pub fn check_signature(&self, signature: Signature) -> Check {
        if !self.fits(self.result, signature[0]) {
            return self.want_result(signature[0]);
        }
        for (operand, &want) in signature[1..].iter().take(self.args.len()).enumerate() {
            if !self.fits(self.type_at(operand), want) {
                self.examine(operand, want)?;
            }
        }
        Ok(())
    }

    #[inline]
    pub fn want(&self, operand: usize, want: Want) -> Check {
        if self.fits(self.type_at(operand), want) { Ok(()) } else { self.examine(operand, want) }
    }

    /// For an operand that does not fit: a scope, or else an error.
    #[inline(never)]
    fn examine(&self, operand: usize, want: Want) -> Check {
        match want {
            Want::ExecutionScope => scopes::execution_scope(self, operand),
            Want::MemoryScope => scopes::memory_scope(self, operand),
            Want::Same(model) => self.require_type(operand, self.model(model).id),
            _ => self.wrong_operand(operand, &self.describe_want(want)),
        }
    }

    #[inline]
    pub fn want_result(&self, want: Want) -> Check {
        if self.fits(self.result, want) { Ok(()) } else { self.wrong_result(&self.describe_want(want)) }
    }

    /// An untyped pointer may point to anything.
    pub fn want_pointee(&self, operand: usize, want: Want) -> Check {
        let pointer = self.pointer_at(operand)?;
        if pointer.op != Op::TypePointer || self.fits(self.ty(pointer.element), want) {
            return Ok(());
        }
        self.wrong_operand(operand, &format!("a pointer to {}", self.describe_want(want)))
    }

    /// Scopes are more than types, and never fit.
    #[inline(always)]
    pub fn fits(&self, ty: &Type<'_>, want: Want) -> bool {
        match want {
            Want::Anything => true,
            Want::Numbers(Numbers { scalars, width, lanes }) => {
                scalars.includes(ty.scalar)
                    && self.has_size(ty.width, width, |model| model.width)
                    && self.has_size(ty.lanes, lanes, |model| model.lanes)
            }
            Want::Same(model) => ty.id == self.model(model).id,
            Want::ComponentOf(model) => ty.id == self.model(model).component(),
            Want::Kind(op) => ty.op == op,
            Want::Pointer => ty.is_pointer(),
            Want::ExecutionScope | Want::MemoryScope => false,
        }
    }

    #[inline]
    fn model(&self, model: Model) -> &'v Type<'v> {
        match model {
            Model::Result => self.result,
            Model::FirstOperand => self.type_at(0),
        }
    }

    #[inline(always)]
    fn has_size(&self, actual: u32, size: Size, measure: fn(&Type<'_>) -> u32) -> bool {
        match size {
            Size::Any => true,
            Size::Like(model) => actual == measure(self.model(model)),
            Size::Exactly(exact) => actual == u32::from(exact),
            _ => self.bounds(size, measure).contains(&actual),
        }
    }

    fn bounds(&self, size: Size, measure: fn(&Type<'_>) -> u32) -> std::ops::RangeInclusive<u32> {
        let exact = match size {
            Size::Any => return 0..=u32::MAX,
            Size::Several => return 2..=u32::MAX,
            Size::Between(low, high) => return low.into()..=high.into(),
            Size::Exactly(exact) => exact.into(),
            Size::Like(model) => measure(self.model(model)),
            Size::HalfOfResult => measure(self.result) / 2,
            Size::Address => self.features.pointer_width(),
        };
        exact..=exact
    }

    #[cold]
    pub fn describe_want(&self, want: Want) -> String {
        match want {
            Want::Numbers(numbers) => self.describe_numbers(numbers),
            Want::Same(model) => self.spell(self.model(model).id),
            Want::ComponentOf(model) => self.spell(self.model(model).component()),
            Want::Kind(op) => format!("an {}", grammar::info(op).name()),
            Want::Pointer => "a pointer".to_owned(),
            Want::Anything | Want::ExecutionScope | Want::MemoryScope => "a value".to_owned(),
        }
    }

    fn describe_numbers(&self, numbers: Numbers) -> String {
        let width = match self.bounds(numbers.width, |model| model.width).into_inner() {
            (_, u32::MAX) => String::new(),
            (low, high) if low == high => format!("{low}-bit "),
            (low, high) => format!("{low}- to {high}-bit "),
        };
        let form = match self.bounds(numbers.lanes, |model| model.lanes).into_inner() {
            (0, u32::MAX) => "scalar or vector".to_owned(),
            (_, u32::MAX) => "vector".to_owned(),
            (1, 1) => "scalar".to_owned(),
            (low, high) if low == high => format!("vector of {low}"),
            (1, high) => format!("scalar or vector of at most {high}"),
            (low, high) => format!("vector of {low} to {high}"),
        };
        let text = format!("{width}{} {form}", alternatives(&mut numbers.scalars.names()));
        format!("{} {text}", if text.starts_with(['i', 'u', '8']) { "an" } else { "a" })
    }
}
