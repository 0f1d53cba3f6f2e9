//! Scalars that know which of their bits are undefined, and the operations that track them bit by bit.

/// The low `width` bits, for a width from 1 to 64.
#[inline(always)]
pub fn mask(width: u8) -> u64 {
    u64::MAX >> (64u8.wrapping_sub(width) & 63)
}

#[inline(always)]
pub fn sign_extend(bits: u64, width: u8) -> i64 {
    let spare = 64u8.wrapping_sub(width) & 63;
    ((bits << spare) as i64) >> spare
}

/// The content of a register. Both fields are zero above the width of the scalar's type.
///
/// An undefined bit still has a value, so that a run can go on after it has been reported.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Value {
    pub bits: u64,
    pub undefined: u64,
}

impl Value {
    #[inline(always)]
    pub fn defined(bits: u64) -> Self {
        Self { bits, undefined: 0 }
    }

    #[inline(always)]
    pub fn undefined(width: u8) -> Self {
        Self { bits: 0, undefined: mask(width) }
    }

    /// A result that is undefined as a whole if any bit of its inputs was.
    #[inline(always)]
    pub fn derived(bits: u64, undefined_inputs: u64, width: u8) -> Self {
        Self { bits: bits & mask(width), undefined: if undefined_inputs == 0 { 0 } else { mask(width) } }
    }

    /// A sum, difference or product, where an undefined bit spoils only the bits above it.
    #[inline(always)]
    pub fn carried(bits: u64, undefined_inputs: u64, width: u8) -> Self {
        let undefined = undefined_inputs | undefined_inputs.wrapping_neg();
        Self { bits: bits & mask(width), undefined: undefined & mask(width) }
    }

    #[inline(always)]
    pub fn is_defined(self) -> bool {
        self.undefined == 0
    }

    #[inline(always)]
    pub fn add(self, other: Self, width: u8) -> Self {
        Self::carried(self.bits.wrapping_add(other.bits), self.undefined | other.undefined, width)
    }

    #[inline(always)]
    pub fn subtract(self, other: Self, width: u8) -> Self {
        Self::carried(self.bits.wrapping_sub(other.bits), self.undefined | other.undefined, width)
    }

    /// The low zeros of each factor are low zeros of the product, whatever the other factor holds.
    #[inline(always)]
    pub fn multiply(self, other: Self, width: u8) -> Self {
        let undefined = self.undefined.wrapping_mul(other.bits | other.undefined)
            | other.undefined.wrapping_mul(self.bits | self.undefined);
        Self::carried(self.bits.wrapping_mul(other.bits), undefined, width)
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        let may_be_set = (self.bits | self.undefined) & (other.bits | other.undefined);
        Self { bits: self.bits & other.bits, undefined: (self.undefined | other.undefined) & may_be_set }
    }

    #[inline(always)]
    pub fn or(self, other: Self) -> Self {
        let surely_set = (self.bits & !self.undefined) | (other.bits & !other.undefined);
        Self { bits: self.bits | other.bits, undefined: (self.undefined | other.undefined) & !surely_set }
    }

    #[inline(always)]
    pub fn xor(self, other: Self) -> Self {
        Self { bits: self.bits ^ other.bits, undefined: self.undefined | other.undefined }
    }

    /// SPIR-V leaves the result of a shift by the width or more undefined.
    #[inline(always)]
    pub fn shifted(self, amount: Self, width: u8, shift: impl Fn(u64, u32) -> u64) -> Self {
        let count = amount.bits as u32 & 63;
        let in_range = amount.is_defined() && amount.bits < u64::from(width);
        let undefined = if in_range { shift(self.undefined, count) } else { u64::MAX };
        Self { bits: shift(self.bits, count) & mask(width), undefined: undefined & mask(width) }
    }

    /// One defined bit that differs decides the comparison.
    #[inline(always)]
    pub fn differs(self, other: Self) -> Self {
        let (difference, undefined) = (self.bits ^ other.bits, self.undefined | other.undefined);
        let undecided = undefined != 0 && difference & !undefined == 0;
        Self { bits: u64::from(difference != 0), undefined: u64::from(undecided) }
    }

    /// Unsigned. The comparison is defined if it comes out the same for all that the operands may hold.
    #[inline(always)]
    pub fn less(self, other: Self) -> Self {
        let bits = u64::from(self.bits < other.bits);
        if self.undefined | other.undefined == 0 {
            return Self::defined(bits);
        }
        let always = self.bits | self.undefined < other.bits & !other.undefined;
        let sometimes = self.bits & !self.undefined < other.bits | other.undefined;
        Self { bits, undefined: u64::from(always != sometimes) }
    }

    #[inline(always)]
    pub fn flipped(self, bits: u64) -> Self {
        Self { bits: self.bits ^ bits, ..self }
    }

    #[inline(always)]
    pub fn select(self, if_true: Self, if_false: Self) -> Self {
        let mut chosen = if self.bits != 0 { if_true } else { if_false };
        if !self.is_defined() {
            chosen.undefined = if_true.undefined | if_false.undefined | (if_true.bits ^ if_false.bits);
        }
        chosen
    }

    #[inline(always)]
    pub fn truncated(self, width: u8) -> Self {
        Self { bits: self.bits & mask(width), undefined: self.undefined & mask(width) }
    }

    /// All 64 bits, from a signed scalar of this width.
    #[inline(always)]
    pub fn sign_extended(self, width: u8) -> Self {
        let extend = |bits| sign_extend(bits, width) as u64;
        Self { bits: extend(self.bits), undefined: extend(self.undefined) }
    }
}
