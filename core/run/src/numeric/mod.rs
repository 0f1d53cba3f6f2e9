//! Arithmetic on the bits of scalars. Everything here gives the same bits on every host.

pub mod float;
pub mod math;

use crate::machine::{mask, sign_extend};

/// The integer of this width and signedness that is nearest to `value`.
pub fn saturate(value: i128, width: u8, is_signed: bool) -> u64 {
    let largest = i128::from(mask(width) >> u8::from(is_signed));
    value.clamp(if is_signed { -largest - 1 } else { 0 }, largest) as u64
}

/// The operands of a scalar operation. Those that it lacks repeat its last.
#[derive(Clone, Copy)]
pub struct Scalars {
    pub a: u64,
    pub b: u64,
    pub c: u64,
    /// The width of `a`.
    pub width: u8,
    pub result_width: u8,
}

impl Scalars {
    #[inline]
    pub fn floats(self) -> [f64; 3] {
        [self.a, self.b, self.c].map(|bits| float::decode(bits, self.width))
    }

    pub fn signed(self) -> [i128; 3] {
        [self.a, self.b, self.c].map(|bits| sign_extend(bits, self.width).into())
    }

    pub fn unsigned(self) -> [i128; 3] {
        [self.a, self.b, self.c].map(i128::from)
    }

    /// Two operands of one width, which the result has too.
    pub fn pair(a: u64, b: u64, width: u8) -> Self {
        Self { a, b, c: b, width, result_width: width }
    }

    /// The float nearest to `value`. A double has more than twice the digits of a float, so the basic
    /// operations are correctly rounded although they are rounded twice.
    #[inline]
    pub fn float(self, value: f64) -> u64 {
        float::encode(value, self.result_width)
    }

    #[inline]
    pub fn map(self, function: impl Fn(f64) -> f64) -> u64 {
        self.float(function(float::decode(self.a, self.width)))
    }

    #[inline]
    pub fn map2(self, function: impl Fn(f64, f64) -> f64) -> u64 {
        self.float(function(float::decode(self.a, self.width), float::decode(self.b, self.width)))
    }

    #[inline]
    pub fn test(self, predicate: impl Fn(f64, f64) -> bool) -> u64 {
        predicate(float::decode(self.a, self.width), float::decode(self.b, self.width)).into()
    }

    pub fn saturate_signed(self, value: i128) -> u64 {
        saturate(value, self.result_width, true)
    }

    pub fn saturate_unsigned(self, value: i128) -> u64 {
        saturate(value, self.result_width, false)
    }

    pub fn unsigned_high_product(self) -> u64 {
        ((u128::from(self.a) * u128::from(self.b)) >> self.width) as u64
    }

    pub fn signed_high_product(self) -> u64 {
        let [a, b, _] = self.signed();
        ((a * b) >> self.width) as u64
    }

    pub fn signed_minimum(self) -> u64 {
        sign_extend(self.a, self.width).min(sign_extend(self.b, self.width)) as u64
    }

    pub fn signed_maximum(self) -> u64 {
        sign_extend(self.a, self.width).max(sign_extend(self.b, self.width)) as u64
    }

    pub fn float_sum(self) -> u64 {
        self.map2(|x, y| x + y)
    }

    pub fn float_product(self) -> u64 {
        self.map2(|x, y| x * y)
    }

    pub fn sign_bit(self) -> u64 {
        1 << (self.width - 1)
    }

    /// `a * b + c`, rounded once.
    pub fn fused_multiply_add(self) -> u64 {
        if self.width == 32 {
            let [a, b, c] = [self.a, self.b, self.c].map(|bits| f32::from_bits(bits as u32));
            return self.float(libm::fmaf(a, b, c).into());
        }
        let [a, b, c] = self.floats();
        self.float(libm::fma(a, b, c))
    }
}
