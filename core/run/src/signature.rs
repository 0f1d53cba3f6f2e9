//! What an entry point takes, in terms that a form or a command line can fill.

use crate::TexelFormat;
use crate::machine::{mask, sign_extend, size_in_memory};
use crate::numeric::float;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EntryPoint {
    pub name: String,
    pub is_shader: bool,
    pub parameters: Vec<Parameter>,
    /// The work-group size that it demands.
    pub local_size: Option<[u32; 3]>,
    pub sub_group_size: Option<u32>,
    /// How many dimensions of the launch its module appears to read.
    pub dimensions: usize,
    /// The module's specialisation constants.
    pub constants: Vec<Constant>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Constant {
    pub spec_id: u32,
    pub name: String,
    pub scalar: Scalar,
    pub bits: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    pub name: String,
    pub role: Role,
    pub element: Element,
    /// The elements that its type holds: all of a value's, and the least that a buffer needs.
    pub count: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Passed by value, or a block of push constants.
    Value,
    Buffer {
        is_writable: bool,
    },
    Local,
    /// Layers, faces or samples count as a dimension. The format is the declared one, or one that suits.
    Image {
        dimensions: usize,
        is_cube: bool,
        format: TexelFormat,
        is_writable: bool,
    },
    Sampler,
    Pipe {
        is_writable: bool,
    },
    /// A device queue, which the run supplies.
    Queue,
}

/// What a buffer is an array of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Element {
    /// Never zero.
    pub size: u64,
    /// The offset and type of each scalar. Never empty.
    pub fields: Vec<(u64, Scalar)>,
}

impl Element {
    /// `count` scalars without padding.
    pub fn packed(scalar: Scalar, count: u64) -> Self {
        let size = scalar.size() as u64;
        Self { size: size * count, fields: (0..count).map(|index| (index * size, scalar)).collect() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScalarKind {
    Bool,
    /// A kernel's integers have no sign, and count as unsigned.
    Unsigned,
    Signed,
    Float,
    /// A pointer, or the handle of an image, an event or the like.
    Pointer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scalar {
    pub kind: ScalarKind,
    /// In bits, from 1 to 64.
    pub width: u8,
}

impl Scalar {
    pub const BYTE: Self = Self { kind: ScalarKind::Unsigned, width: 8 };
    pub const WORD: Self = Self { kind: ScalarKind::Unsigned, width: 32 };

    /// In bytes.
    pub fn size(self) -> usize {
        size_in_memory(self.width)
    }

    /// The number that these bits stand for, rounded if it has more than 53 digits.
    pub fn value(self, bits: u64) -> f64 {
        match self.kind {
            ScalarKind::Float => float::decode(bits, self.width),
            ScalarKind::Signed => self.signed(bits) as f64,
            _ => bits as f64,
        }
    }

    pub fn signed(self, bits: u64) -> i64 {
        sign_extend(bits, self.width)
    }

    /// The bits of the nearest float, or of the integer wrapped to this width.
    pub fn bits(self, value: f64) -> u64 {
        match self.kind {
            ScalarKind::Float => float::encode(value, self.width),
            _ => value as i128 as u64 & mask(self.width),
        }
    }
}
