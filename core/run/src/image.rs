//! The layout of images, the encoding of their texels, and where a sampler looks.

use std::fmt;

use crate::machine::{mask, sign_extend};
use crate::numeric::float;
use crate::{Element, Scalar, ScalarKind};

/// How one channel is stored. Each has a width of 8, 16 or 32 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Float,
    Signed,
    Unsigned,
    /// A signed integer that stands for -1 to 1.
    SignedNormalised,
    /// An unsigned integer that stands for 0 to 1.
    UnsignedNormalised,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TexelFormat {
    /// 1 for R, up to 4 for RGBA.
    pub channels: u8,
    pub encoding: Encoding,
    pub width: u8,
}

const CHANNEL_NAMES: [&str; 4] = ["r", "rg", "rgb", "rgba"];
const ENCODING_NAMES: [(Encoding, &str); 5] = [
    (Encoding::Float, "f"),
    (Encoding::Signed, "i"),
    (Encoding::Unsigned, "ui"),
    (Encoding::SignedNormalised, "snorm"),
    (Encoding::UnsignedNormalised, ""),
];

impl fmt::Display for TexelFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let channels = CHANNEL_NAMES[usize::from(self.channels.clamp(1, 4)) - 1];
        write!(f, "{channels}{}{}", self.width, ENCODING_NAMES[self.encoding as usize].1)
    }
}

impl TexelFormat {
    /// Reads a name of SPIR-V's Image Format in any case, such as `Rgba8Snorm` or `r32ui`.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let (channels, rest) = name.split_at(name.find(|letter: char| letter.is_ascii_digit())?);
        let suffix = rest.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let format = Self {
            channels: CHANNEL_NAMES.iter().position(|&known| known == channels)? as u8 + 1,
            encoding: ENCODING_NAMES.iter().find(|&&(_, known)| known == suffix)?.0,
            width: rest.strip_suffix(suffix)?.parse().ok()?,
        };
        format.is_valid().then_some(format)
    }

    /// In bytes.
    pub fn size(self) -> u64 {
        u64::from(self.channels) * u64::from(self.width / 8)
    }

    pub fn element(self) -> Element {
        let kind = match self.encoding {
            Encoding::Float => ScalarKind::Float,
            Encoding::Signed | Encoding::SignedNormalised => ScalarKind::Signed,
            Encoding::Unsigned | Encoding::UnsignedNormalised => ScalarKind::Unsigned,
        };
        Element::packed(Scalar { kind, width: self.width }, self.channels.into())
    }

    pub(crate) fn is_valid(self) -> bool {
        (1..=4).contains(&self.channels)
            && (matches!(self.width, 16 | 32) || (self.width == 8 && self.encoding != Encoding::Float))
    }

    pub(crate) fn is_integer(self) -> bool {
        matches!(self.encoding, Encoding::Signed | Encoding::Unsigned)
    }

    /// The value of a channel.
    pub fn decode(self, bits: u64) -> f64 {
        let (signed, largest) = (sign_extend(bits, self.width) as f64, mask(self.width));
        match self.encoding {
            Encoding::Float => float::decode(bits, self.width),
            Encoding::Signed => signed,
            Encoding::Unsigned => bits as f64,
            Encoding::SignedNormalised => (signed / (largest >> 1) as f64).max(-1.0),
            Encoding::UnsignedNormalised => bits as f64 / largest as f64,
        }
    }

    /// The channel nearest to a value.
    pub(crate) fn encode(self, value: f64) -> u64 {
        let (unsigned, signed) = (mask(self.width) as f64, (mask(self.width) >> 1) as f64);
        let integer = match self.encoding {
            Encoding::Float => return float::encode(value, self.width),
            Encoding::Signed => value.clamp(-signed - 1.0, signed),
            Encoding::Unsigned => value.clamp(0.0, unsigned),
            Encoding::SignedNormalised => value.clamp(-1.0, 1.0) * signed,
            Encoding::UnsignedNormalised => value.clamp(0.0, 1.0) * unsigned,
        };
        libm::rint(integer) as i64 as u64 & mask(self.width)
    }

    /// SPIR-V's Image Channel Data Type.
    pub(crate) fn data_type(self) -> u64 {
        let first = match self.encoding {
            Encoding::SignedNormalised => 0,
            Encoding::UnsignedNormalised => 2,
            Encoding::Signed => 7,
            Encoding::Unsigned => 10,
            Encoding::Float => 12,
        };
        first + u64::from(self.width / 16)
    }

    /// SPIR-V's Image Channel Order.
    pub(crate) fn order(self) -> u64 {
        match self.channels {
            1 => 0,
            2 => 2,
            channels => u64::from(channels) + 1,
        }
    }
}

/// Texels follow each other row by row. Layers, a cube's faces or samples are the dimension after the image's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImageLayout {
    pub size: [u32; 3],
    pub format: TexelFormat,
}

impl ImageLayout {
    /// The offset of a texel, if the image has it.
    pub(crate) fn offset_of(&self, coordinate: [i64; 3]) -> Option<u64> {
        let index = coordinate.into_iter().zip(self.size).rev().try_fold(0, |index, (at, size)| {
            (0..i64::from(size)).contains(&at).then(|| index * u64::from(size) + at as u64)
        })?;
        Some(index * self.format.size())
    }
}

/// What a sampler does with a coordinate outside the image, in the order of SPIR-V's Sampler Addressing Mode.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Addressing {
    None,
    #[default]
    ClampToEdge,
    /// Gives the border colour.
    Clamp,
    Repeat,
    MirroredRepeat,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sampler {
    pub addressing: Addressing,
    /// Whether coordinates run from 0 to 1.
    pub is_normalised: bool,
    pub is_linear: bool,
}

impl Sampler {
    /// A sampler in a register has the bits of OpenCL C's sampler constants.
    pub(crate) fn pack(addressing: u32, is_normalised: bool, is_linear: bool) -> u64 {
        u64::from(is_normalised) | u64::from(addressing & 7) << 1 | if is_linear { 0x20 } else { 0x10 }
    }

    pub(crate) fn bits(self) -> u64 {
        Self::pack(self.addressing as u32, self.is_normalised, self.is_linear)
    }

    pub(crate) fn from_bits(bits: u64) -> Self {
        let addressing = match bits >> 1 & 7 {
            1 => Addressing::ClampToEdge,
            2 => Addressing::Clamp,
            3 => Addressing::Repeat,
            4 => Addressing::MirroredRepeat,
            _ => Addressing::None,
        };
        Self { addressing, is_normalised: bits & 1 != 0, is_linear: bits & 0x20 != 0 }
    }

    /// The two texels along one axis that a coordinate reads, `offset` texels on, and their weights.
    pub(crate) fn taps(self, coordinate: f64, offset: f64, size: u32) -> [(i64, f64); 2] {
        let scale = if self.is_normalised { f64::from(size) } else { 1.0 };
        let position =
            f64::from((coordinate * scale) as f32) + offset - if self.is_linear { 0.5 } else { 0.0 };
        let (first, size) = (libm::floor(position), i64::from(size));
        let weight = if self.is_linear { position - first } else { 0.0 };
        let address = |texel: i64| match self.addressing {
            // A linear filter touches texels past the edge even for a coordinate inside.
            Addressing::None if self.is_linear && (-1..=size).contains(&texel) => texel.clamp(0, size - 1),
            Addressing::None | Addressing::Clamp => texel,
            Addressing::ClampToEdge => texel.clamp(0, size - 1),
            Addressing::Repeat => texel.rem_euclid(size),
            Addressing::MirroredRepeat => texel.rem_euclid(2 * size).min((!texel).rem_euclid(2 * size)),
        };
        [(address(first as i64), 1.0 - weight), (address((first as i64).saturating_add(1)), weight)]
    }
}
