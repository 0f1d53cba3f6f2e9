//! GLSL.std.450.

use spvlab_spirv::spv::{GlslStd450Op as Op, OpenclStd100Op as OpenCl};

use super::TwoResults;
use super::functions::{FREXP, MODF};
use crate::decode::{Decoded, Decoder, Operand};
use crate::machine::{mask, sign_extend};
use crate::numeric::{float, math};
use crate::{Encoding, TexelFormat};

/// The instruction of OpenCL.std that gives a result which GLSL allows.
fn opencl_equivalent(op: Op) -> Option<OpenCl> {
    Some(match op {
        Op::Round | Op::RoundEven => OpenCl::rint,
        Op::Trunc => OpenCl::trunc,
        Op::FAbs => OpenCl::fabs,
        Op::SAbs => OpenCl::s_abs,
        Op::FSign => OpenCl::sign,
        Op::Floor => OpenCl::floor,
        Op::Ceil => OpenCl::ceil,
        Op::Radians => OpenCl::radians,
        Op::Degrees => OpenCl::degrees,
        Op::Sin => OpenCl::sin,
        Op::Cos => OpenCl::cos,
        Op::Tan => OpenCl::tan,
        Op::Asin => OpenCl::asin,
        Op::Acos => OpenCl::acos,
        Op::Atan => OpenCl::atan,
        Op::Sinh => OpenCl::sinh,
        Op::Cosh => OpenCl::cosh,
        Op::Tanh => OpenCl::tanh,
        Op::Asinh => OpenCl::asinh,
        Op::Acosh => OpenCl::acosh,
        Op::Atanh => OpenCl::atanh,
        Op::Atan2 => OpenCl::atan2,
        Op::Pow => OpenCl::pow,
        Op::Exp => OpenCl::exp,
        Op::Log => OpenCl::log,
        Op::Exp2 => OpenCl::exp2,
        Op::Log2 => OpenCl::log2,
        Op::Sqrt => OpenCl::sqrt,
        Op::InverseSqrt => OpenCl::rsqrt,
        Op::FMin | Op::NMin => OpenCl::fmin,
        Op::UMin => OpenCl::u_min,
        Op::SMin => OpenCl::s_min,
        Op::FMax | Op::NMax => OpenCl::fmax,
        Op::UMax => OpenCl::u_max,
        Op::SMax => OpenCl::s_max,
        Op::FClamp | Op::NClamp => OpenCl::fclamp,
        Op::UClamp => OpenCl::u_clamp,
        Op::SClamp => OpenCl::s_clamp,
        Op::FMix => OpenCl::mix,
        Op::Step => OpenCl::step,
        Op::SmoothStep => OpenCl::smoothstep,
        Op::Fma => OpenCl::fma,
        Op::Ldexp => OpenCl::ldexp,
        Op::Length => OpenCl::length,
        Op::Distance => OpenCl::distance,
        Op::Cross => OpenCl::cross,
        Op::Normalize => OpenCl::normalize,
        _ => return None,
    })
}

/// The index of the highest set bit, or -1.
fn highest_bit(bits: u64) -> u64 {
    bits.checked_ilog2().map_or(u64::MAX, u64::from)
}

/// A packed word is a texel of four bytes.
fn packing(encoding: Encoding, channels: u8) -> TexelFormat {
    TexelFormat { channels, encoding, width: 32 / channels }
}

impl Decoder<'_> {
    pub fn glsl(&mut self, op: Op) -> Decoded {
        match op {
            Op::SSign => self.lanewise(|s| s.signed()[0].signum() as u64),
            Op::Fract => self.lanewise(|s| s.map(|x| x - libm::floor(x))),
            Op::FindILsb => self.lanewise(|s| highest_bit(s.a & s.a.wrapping_neg())),
            Op::FindUMsb => self.lanewise(|s| highest_bit(s.a)),
            Op::FindSMsb => self
                .lanewise(|s| highest_bit(sign_extend(s.a, s.width).max(!sign_extend(s.a, s.width)) as u64)),
            Op::Modf => self.with_stored_result(MODF),
            Op::Frexp => self.with_stored_result(FREXP),
            Op::ModfStruct => self.with_struct_result(MODF),
            Op::FrexpStruct => self.with_struct_result(FREXP),
            Op::Determinant => self.vectorwise(|[matrix, ..], _| vec![math::determinant(matrix)]),
            Op::MatrixInverse => self.vectorwise(|[matrix, ..], _| math::inverse(matrix)),
            Op::FaceForward => self.vectorwise(|[normal, incident, reference], _| {
                normal.iter().map(|&x| if math::dot(reference, incident) < 0.0 { x } else { -x }).collect()
            }),
            Op::Reflect => self.vectorwise(|[incident, normal, _], _| {
                incident.iter().zip(normal).map(|(i, n)| i - 2.0 * math::dot(normal, incident) * n).collect()
            }),
            Op::Refract => {
                self.vectorwise(|[incident, normal, eta], _| math::refract(incident, normal, eta[0]))
            }
            Op::PackDouble2x32 | Op::UnpackDouble2x32 => self.bitcast(),
            Op::PackSnorm4x8 => self.pack(packing(Encoding::SignedNormalised, 4)),
            Op::PackUnorm4x8 => self.pack(packing(Encoding::UnsignedNormalised, 4)),
            Op::PackSnorm2x16 => self.pack(packing(Encoding::SignedNormalised, 2)),
            Op::PackUnorm2x16 => self.pack(packing(Encoding::UnsignedNormalised, 2)),
            Op::PackHalf2x16 => self.pack(packing(Encoding::Float, 2)),
            Op::UnpackSnorm4x8 => self.unpack(packing(Encoding::SignedNormalised, 4)),
            Op::UnpackUnorm4x8 => self.unpack(packing(Encoding::UnsignedNormalised, 4)),
            Op::UnpackSnorm2x16 => self.unpack(packing(Encoding::SignedNormalised, 2)),
            Op::UnpackUnorm2x16 => self.unpack(packing(Encoding::UnsignedNormalised, 2)),
            Op::UnpackHalf2x16 => self.unpack(packing(Encoding::Float, 2)),
            _ => match opencl_equivalent(op) {
                Some(op) => self.opencl(op),
                None => self.unsupported(),
            },
        }
    }

    fn with_struct_result(&mut self, (first, second, _): TwoResults) -> Decoded {
        let ((low, high), operands) = (self.result()?.halves(), self.args(0)?);
        let width = self.type_of(self.current.result)?.part(1)?.ty.component().width;
        self.compute(first, low, operands)?;
        self.compute(second, Operand { width, ..high }, operands)
    }

    /// Each channel is undefined on its own, as a compiler may pack one value with an undefined other.
    fn pack(&mut self, format: TexelFormat) -> Decoded {
        let (to, vector) = (self.result()?.first, self.arg(0)?);
        self.act(move |context| {
            let mut word = crate::machine::Value::default();
            for lane in 0..format.channels {
                let (value, shift) = (context.get(vector.lane(lane.into())), lane * format.width);
                word.bits |= format.encode(float::decode(value.bits, vector.width)) << shift;
                word.undefined |= if value.is_defined() { 0 } else { mask(format.width) << shift };
            }
            context.set(to, word);
            Ok(())
        })
    }

    fn unpack(&mut self, format: TexelFormat) -> Decoded {
        self.whole(move |[(word, _), ..], to| {
            let channel = |lane| format.decode(word[0] >> (lane * format.width) & mask(format.width));
            (0..format.channels).map(|lane| float::encode(channel(lane), to.width)).collect()
        })
    }
}
