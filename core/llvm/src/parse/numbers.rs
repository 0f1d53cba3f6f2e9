//! Integer literals.

use num_bigint::BigUint;

use super::{Failed, Parser, Result};
use crate::ir::{ConstId, EntityRef, Type, TypeId};
use crate::limits::{MAX_LITERAL_DIGITS, MAX_WIDE_LITERAL_BITS};

/// The integers interned last, by a few bits of their value: most literals come again soon.
pub struct SmallInts([Option<(ConstId, TypeId, i64)>; 128]);

impl Default for SmallInts {
    fn default() -> Self {
        Self([None; _])
    }
}

impl Parser<'_> {
    #[inline]
    pub(super) fn int(&mut self, ty: TypeId, value: i64) -> ConstId {
        let slot = (value as usize).wrapping_add(ty.index() * 37) % self.small_ints.0.len();
        match self.small_ints.0[slot] {
            Some((constant, known_type, known)) if (known_type, known) == (ty, value) => constant,
            _ => self.small_ints.0[slot].insert((self.module.signed_const(ty, value), ty, value)).0,
        }
    }

    /// A literal that starts with a digit or a sign. As in LLVM, an integer wraps to its type.
    pub(super) fn number(&mut self, ty: TypeId) -> Result<ConstId> {
        match self.module.types[ty] {
            Type::Int(bits) => {
                let negative = self.next == b'-';
                let first_digit = self.position + usize::from(negative);
                let (magnitude, end) = self.digits(first_digit);
                if end == first_digit || !self.is_token_end(end) {
                    return Err(self.not_a_value_of(ty));
                }
                let Some(magnitude) = i64::try_from(magnitude).ok().filter(|_| bits <= 64 || !negative)
                else {
                    let magnitude = self.big_digits(first_digit, end, 10)?;
                    return self.wide_int(ty, magnitude, negative);
                };
                self.advance_to(end);
                Ok(self.int(ty, if negative { -magnitude } else { magnitude }))
            }
            Type::Float(kind) => self.float(ty, kind),
            _ => Err(self.not_a_value_of(ty)),
        }
    }

    fn big_digits(&mut self, start: usize, end: usize, radix: u32) -> Result<BigUint> {
        let digits = &self.text.as_bytes()[start..end];
        let value = (digits.len() <= MAX_LITERAL_DIGITS).then(|| BigUint::parse_bytes(digits, radix));
        let Some(value) = value.flatten() else {
            return Err(self.expected(&format!("an integer of at most {MAX_LITERAL_DIGITS} digits")));
        };
        self.advance_to(end);
        Ok(value)
    }

    fn wide_int(&mut self, ty: TypeId, magnitude: BigUint, negative: bool) -> Result<ConstId> {
        let width = u64::from(self.module.types.int_bits(ty).unwrap_or(64)).max(magnitude.bits());
        self.wide_literal_bits += if negative { width } else { magnitude.bits() };
        if self.wide_literal_bits > MAX_WIDE_LITERAL_BITS {
            let message =
                format!("the wide integers up to here pass the limit of {MAX_WIDE_LITERAL_BITS} bits");
            return Err(self.error(self.span_from(self.end), message));
        }
        let bits = if negative { (BigUint::from(1u8) << width) - magnitude } else { magnitude };
        Ok(self.module.wide_int_const(ty, bits))
    }

    /// `('u0x' | 's0x') digits`. The highest set bit of the second form is its sign.
    pub(super) fn hex_int(&mut self, ty: TypeId) -> Result<ConstId> {
        let signed = self.next == b's';
        let bits = self.big_digits(self.position + "u0x".len(), self.name_end(self.position), 16)?;
        let negative = signed && bits.bits() > 0;
        let magnitude = if negative { (BigUint::from(1u8) << bits.bits()) - bits } else { bits };
        self.wide_int(ty, magnitude, negative)
    }

    #[cold]
    pub(super) fn not_a_value_of(&mut self, ty: TypeId) -> Failed {
        self.expected(&format!("a value of type `{}`", self.show_type(ty)))
    }
}
