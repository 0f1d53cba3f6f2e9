//! Conversions between numbers, between pointers, and of bits.

use spvlab_spirv::spv::{Decoration, Op, StorageClass};

use super::variables::storage_class;
use super::{Decoded, Decoder, Operand};
use crate::machine::{Function, Space, Step, Value};
use crate::numeric::Scalars;
use crate::numeric::float::{self, Rounding};

/// SPIR-V's FP Rounding Mode for rounding to nearest and toward zero.
pub const NEAREST: u64 = 0;
const TOWARD_ZERO: u64 = 1;

/// Converts between floats, in the rounding mode that `b` holds.
pub fn convert_float(s: Scalars) -> u64 {
    float::encode_rounded(float::decode(s.a, s.width), s.result_width, Rounding::from_mode(s.b))
}

/// A float out of range saturates whether it is asked to or not, and NaN gives zero.
fn float_to_integer(s: Scalars) -> i128 {
    Rounding::from_mode(s.b).to_integer(float::decode(s.a, s.width)) as i128
}

fn integer_to_float(s: Scalars, value: i128) -> u64 {
    float::from_integer(value, s.result_width, Rounding::from_mode(s.b))
}

fn quantise_to_half(s: Scalars) -> u64 {
    let half = float::encode(float::decode(s.a, s.width), 16);
    let is_subnormal = half & 0x7c00 == 0;
    s.float(float::decode(if is_subnormal { half & 0x8000 } else { half }, 16))
}

impl Decoder<'_> {
    pub fn conversion(&mut self, op: Op) -> Option<Decoded> {
        let saturates = || self.decorations.has(self.current.result, Decoration::SaturatedConversion);
        Some(match op {
            Op::ConvertFToU => self.rounded(TOWARD_ZERO, |s| s.saturate_unsigned(float_to_integer(s))),
            Op::ConvertFToS => self.rounded(TOWARD_ZERO, |s| s.saturate_signed(float_to_integer(s))),
            Op::ConvertUToF => self.rounded(NEAREST, |s| integer_to_float(s, s.a.into())),
            Op::ConvertSToF => self.rounded(NEAREST, |s| integer_to_float(s, s.signed()[0])),
            Op::FConvert => self.rounded(NEAREST, convert_float),
            Op::QuantizeToF16 => self.lanewise(quantise_to_half),
            Op::UConvert if saturates() => self.lanewise(|s| s.saturate_unsigned(s.a.into())),
            Op::SConvert if saturates() => self.lanewise(|s| s.saturate_signed(s.signed()[0])),
            Op::SatConvertSToU => self.lanewise(|s| s.saturate_unsigned(s.signed()[0])),
            Op::SatConvertUToS => self.lanewise(|s| s.saturate_signed(s.a.into())),
            Op::UConvert | Op::ConvertPtrToU | Op::ConvertUToPtr => self.resize(false),
            Op::SConvert => self.resize(true),
            Op::Bitcast | Op::PtrCastToGeneric | Op::GenericCastToPtr => self.bitcast(),
            Op::PtrCastToCrossWorkgroupALTERA | Op::CrossWorkgroupCastToPtrALTERA => self.bitcast(),
            Op::GenericCastToPtrExplicit => self.checked_cast(),
            Op::GenericPtrMemSemantics => self.by_space(|_, space| match space {
                Space::Global | Space::Constant => 0x200,
                Space::Local => 0x100,
                Space::Private => 0,
            }),
            _ => return None,
        })
    }

    fn rounded(&mut self, default_mode: u64, function: Function) -> Decoded {
        let mode = self.decorations.value(self.current.result, None, Decoration::FPRoundingMode);
        let (to, from, mode) =
            (self.result()?, self.arg(0)?, self.number(mode.map_or(default_mode, u64::from), 32)?);
        self.compute(function, to, [from, mode, mode])
    }

    fn resize(&mut self, is_signed: bool) -> Decoded {
        let (to, source) = (self.result()?, self.arg(0)?);
        let (width, from_width) = (to.width, source.width);
        self.lanes(to, &|to, lane| match (is_signed, source.lane(lane)) {
            (true, from) => Step::SignExtend { from_width, width, to, from },
            (false, from) => Step::Truncate { width, to, from },
        })
    }

    /// The first lane holds the lowest bits.
    pub fn bitcast(&mut self) -> Decoded {
        let (to, from) = (self.result()?, self.arg(0)?);
        if to.width == from.width {
            return self.copy(to, from);
        }
        self.act(move |context| {
            for lane in 0..to.count {
                let value =
                    gather_bits(context.registers, from, u64::from(lane) * u64::from(to.width), to.width);
                context.set(to.lane(lane), value);
            }
            Ok(())
        })
    }

    fn checked_cast(&mut self) -> Decoded {
        let wanted = match storage_class(self.type_declaration(self.current.result)?) {
            Some(StorageClass::Workgroup) => Space::Local,
            Some(StorageClass::Function) => Space::Private,
            _ => Space::Global,
        };
        self.by_space(move |address, space| if space == wanted { address } else { 0 })
    }

    /// The current instruction, as a function of a pointer and the space that it points into.
    fn by_space(&mut self, function: impl Fn(u64, Space) -> u64 + 'static) -> Decoded {
        let (to, pointer) = (self.result()?, self.arg(0)?.first);
        self.act(move |context| {
            let pointer = context.get(pointer);
            let bits = function(pointer.bits, context.device.memory.object_at(pointer.bits).space);
            context.set(to.first, Value::derived(bits, pointer.undefined, to.width));
            Ok(())
        })
    }
}

/// `width` bits of a vector, from bit `start` on.
fn gather_bits(registers: &[Value], vector: Operand, start: u64, width: u8) -> Value {
    let (mut value, mut filled) = (Value::default(), 0);
    while filled < u64::from(width) {
        let (lane, skipped) =
            ((start + filled) / u64::from(vector.width), (start + filled) % u64::from(vector.width));
        let piece = registers[vector.lane(lane as u32) as usize];
        value.bits |= piece.bits >> skipped << filled;
        value.undefined |= piece.undefined >> skipped << filled;
        filled += u64::from(vector.width) - skipped;
    }
    value.truncated(width)
}
