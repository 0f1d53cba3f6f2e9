//! Eight bytes of text in one integer. Words and numbers vary in length, so a loop over their bytes
//! would end in a mispredicted branch.

/// The first byte is the lowest.
#[derive(Clone, Copy)]
pub struct EightBytes(u64);

const fn repeated(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}

impl EightBytes {
    #[inline(always)]
    pub fn new(bytes: [u8; 8]) -> Self {
        Self(u64::from_le_bytes(bytes))
    }

    /// How many of the first bytes lie between two ASCII characters, both included.
    #[inline(always)]
    pub fn run_within(self, first: u8, last: u8) -> usize {
        // Each sum sets a byte's top bit, and no sum carries into the next byte.
        let ascii = self.0 & repeated(0x7f);
        let (from_first, past_last) = (ascii + repeated(0x80 - first), ascii + repeated(0x7f - last));
        let outside = (!from_first | past_last | self.0) & repeated(0x80);
        outside.trailing_zeros() as usize / 8
    }

    /// The value and the number of the first digits, if there are one to four, as in most names.
    #[inline(always)]
    pub fn short_number(self) -> Option<(u32, usize)> {
        // A sum may carry into the next byte, but only after one that is no digit.
        let values = self.0 ^ repeated(b'0');
        let others = (values.wrapping_add(repeated(0x80 - 10)) | values) & repeated(0x80);
        let bits = others.trailing_zeros() & !7;
        let digits = (values as u32).checked_shl(32u32.wrapping_sub(bits))?;
        let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff;
        Some((pairs.wrapping_mul(100 << 16 | 1) >> 16, bits as usize / 8))
    }

    /// The value of the first `length` bytes, which are one to eight digits.
    #[inline(always)]
    pub fn decimal(self, length: usize) -> u64 {
        // The shift adds leading zeros. Each product then joins neighbours: digits, pairs and fours.
        let digits = (self.0 << (64 - 8 * length)) & repeated(0x0f);
        let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
        let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
        fours.wrapping_mul(10_000 << 32 | 1) >> 32
    }
}

#[test]
fn it_agrees_with_a_loop_over_the_bytes() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let bytes =
            [(); 8].map(|()| if random.u8(..6) == 0 { random.u8(..) } else { random.u8(b'0'..=b'9') });
        let length = bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
        assert_eq!(EightBytes::new(bytes).run_within(b'0', b'9'), length);
        if let Ok(value) = str::from_utf8(&bytes[..length]).unwrap().parse() {
            assert_eq!(EightBytes::new(bytes).decimal(length), value);
        }
        let short =
            (1..=4).contains(&length).then(|| (EightBytes::new(bytes).decimal(length) as u32, length));
        assert_eq!(EightBytes::new(bytes).short_number(), short);
    }
}
