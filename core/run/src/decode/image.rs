//! Reading, sampling, writing and querying images. An image's handle is the address of its texels.

use spvlab_spirv::spv::{Dim, ImageOperands, Op};
use spvlab_spirv::{Id, Inst};

use super::{Decoded, Decoder, Operand, refuse};
use crate::machine::{Context, Stopped, Use, Value, sign_extend};
use crate::numeric::float;
use crate::{Addressing, Encoding, ImageLayout, Sampler, ScalarKind};

/// The dimensions of an `OpTypeImage`, without and with its layers.
pub fn dimensions(ty: Inst) -> Decoded<(usize, usize)> {
    let (own, layers) = match (ty.op(), ty.args()) {
        (Op::TypeImage, &[_, dim, _, arrayed, 0, ..]) => match Dim::from_u32(dim) {
            Some(Dim::Dim1D | Dim::DimBuffer) => (1, arrayed.min(1)),
            Some(Dim::Dim2D | Dim::DimRect) => (2, arrayed.min(1)),
            Some(Dim::Dim3D) => (3, 0),
            _ => return refuse("cannot run cube or subpass images"),
        },
        _ => return refuse("cannot run multisampled images"),
    };
    Ok((own, own + layers as usize))
}

/// An image as an instruction finds it.
#[derive(Clone, Copy)]
struct Image {
    address: u64,
    layout: ImageLayout,
}

/// Four channels, and whether any bit that went into them was undefined.
type Texel = ([f64; 4], u64);

impl Image {
    fn find(context: &mut Context, handle: Operand) -> Result<Self, Stopped> {
        let address = context.decide(handle.first, "which image is used");
        let object = context.device.memory.object_at(address);
        let image = object.image.map(|layout| Self { address: object.address, layout });
        image.ok_or_else(|| context.stop("the image is none of the launch's arguments"))
    }

    fn texel_address(self, context: &mut Context, at: [i64; 3], reports_outside: bool) -> Option<u64> {
        let offset = self.layout.offset_of(at);
        if offset.is_none() && reports_outside {
            let ([x, y, z], [width, height, depth]) = (at, self.layout.size);
            context.warn(&|| {
                format!("out-of-bounds texel ({x}, {y}, {z}) of an image of {width}x{height}x{depth}")
            });
        }
        Some(self.address + offset?)
    }

    fn channel_addresses(self, texel: u64) -> impl Iterator<Item = Value> {
        let format = self.layout.format;
        (0..format.channels)
            .map(move |channel| Value::defined(texel + u64::from(channel * (format.width / 8))))
    }

    /// Outside the image it gives the border colour, which is zero. A missing alpha channel is one.
    fn read(self, context: &mut Context, at: [i64; 3], reports_outside: bool) -> Result<Texel, Stopped> {
        let format = self.layout.format;
        let (mut channels, mut undefined) = ([0.0, 0.0, 0.0, f64::from(format.channels < 4)], 0);
        if let Some(texel) = self.texel_address(context, at, reports_outside) {
            for (channel, address) in channels.iter_mut().zip(self.channel_addresses(texel)) {
                let stored = context.device.load(context.thread, address, format.width, Use::Read)?;
                (*channel, undefined) = (format.decode(stored.bits), undefined | stored.undefined);
            }
        }
        Ok((channels, undefined))
    }

    fn sample(
        self,
        context: &mut Context,
        sampler: Sampler,
        taps: [[(i64, f64); 2]; 3],
    ) -> Result<Texel, Stopped> {
        let (mut sum, mut undefined) = ([-0.0; 4], 0);
        for corner in 0..8 {
            let corner = [0, 1, 2].map(|axis| taps[axis][corner >> axis & 1]);
            let weight: f64 = corner.iter().map(|&(_, weight)| weight).product();
            if weight != 0.0 {
                let texel =
                    self.read(context, corner.map(|(at, _)| at), sampler.addressing == Addressing::None)?;
                sum.iter_mut().zip(texel.0).for_each(|(sum, channel)| *sum += weight * channel);
                undefined |= texel.1;
            }
        }
        Ok((sum, undefined))
    }

    fn check_kind(self, context: &mut Context, texel: Vector) {
        if texel.is_float == self.layout.format.is_integer() {
            let (ours, its) = if texel.is_float { ("floats", "integers") } else { ("integers", "floats") };
            context.warn(&|| format!("this accesses {ours} in an image that holds {its}"));
        }
    }
}

/// A coordinate or a texel.
#[derive(Clone, Copy)]
struct Vector {
    operand: Operand,
    is_float: bool,
}

impl Vector {
    fn number(self, bits: u64, is_signed: bool) -> f64 {
        match (self.is_float, is_signed) {
            (true, _) => float::decode(bits, self.operand.width),
            (false, true) => sign_extend(bits, self.operand.width) as f64,
            (false, false) => bits as f64,
        }
    }

    fn coordinate(self, context: &mut Context, dimensions: usize) -> [f64; 3] {
        [0, 1, 2].map(|axis| match axis < dimensions {
            true => self.number(context.decide(self.operand.lane(axis as u32), "a coordinate"), true),
            false => 0.0,
        })
    }

    fn receive(self, context: &mut Context, (channels, undefined): Texel) {
        let width = self.operand.width;
        for (register, channel) in self.operand.registers().zip(channels) {
            let bits = if self.is_float { float::encode(channel, width) } else { channel as i64 as u64 };
            context.set(register, Value::derived(bits, undefined, width));
        }
    }
}

impl Decoder<'_> {
    pub fn image(&mut self, op: Op) -> Option<Decoded> {
        Some(match op {
            Op::ImageRead | Op::ImageFetch => self.read_image(),
            Op::ImageSampleExplicitLod => self.sample_image(),
            Op::ImageWrite => self.write_image(),
            Op::ImageTexelPointer => self.texel_pointer(),
            Op::ImageQuerySize | Op::ImageQuerySizeLod => {
                self.query_image(|layout, lane| layout.size[lane.min(2)].into())
            }
            Op::ImageQueryFormat => self.query_image(|layout, _| layout.format.data_type()),
            Op::ImageQueryOrder => self.query_image(|layout, _| layout.format.order()),
            Op::ImageQueryLevels | Op::ImageQuerySamples => self.query_image(|_, _| 1),
            _ => return None,
        })
    }

    fn vector(&mut self, id: Id) -> Decoded<Vector> {
        Ok(Vector {
            operand: self.operand(id)?,
            is_float: self.type_of(id)?.component().kind == ScalarKind::Float,
        })
    }

    /// The first two operands, and the image's dimensions. Images have one level, so a level of detail among
    /// the image operands at `operands_at` changes nothing.
    fn image_and_coordinate(&mut self, operands_at: usize) -> Decoded<(Operand, Vector, (usize, usize))> {
        let offsets = ImageOperands::CONST_OFFSET
            | ImageOperands::OFFSET
            | ImageOperands::CONST_OFFSETS
            | ImageOperands::OFFSETS;
        if self.literal(operands_at).is_ok_and(|operands| operands & offsets.bits() != 0) {
            return refuse(format!("cannot run {} with an offset", self.current.name));
        }
        let ty = self.type_declaration(self.id(0)?)?;
        let ty = match ty.op() {
            Op::TypeSampledImage => self.definition(ty.id_arg(0))?,
            Op::TypePointer => self.definition(ty.id_arg(1))?,
            _ => ty,
        };
        Ok((self.arg(0)?, self.vector(self.id(1)?)?, dimensions(ty)?))
    }

    fn read_image(&mut self) -> Decoded {
        let ((handle, coordinate, (_, dimensions)), to) =
            (self.image_and_coordinate(2)?, self.vector(self.current.result)?);
        self.act(move |context| {
            let (image, at) = (Image::find(context, handle)?, coordinate.coordinate(context, dimensions));
            image.check_kind(context, to);
            let texel = image.read(context, at.map(|at| libm::floor(at) as i64), true)?;
            to.receive(context, texel);
            Ok(())
        })
    }

    fn sample_image(&mut self) -> Decoded {
        let ((pair, coordinate, (own, all)), to) =
            (self.image_and_coordinate(2)?, self.vector(self.current.result)?);
        self.act(move |context| {
            let (image, at) = (Image::find(context, pair)?, coordinate.coordinate(context, all));
            let sampler = Sampler::from_bits(context.decide(pair.lane(1), "which sampler is used"));
            image.check_kind(context, to);
            let taps = [0, 1, 2].map(|axis| match image.layout.size[axis] {
                size if axis < own => sampler.taps(at[axis], size),
                layers => [((libm::rint(at[axis]) as i64).clamp(0, i64::from(layers) - 1), 1.0), (0, 0.0)],
            });
            let texel = image.sample(context, sampler, taps)?;
            to.receive(context, texel);
            Ok(())
        })
    }

    fn write_image(&mut self) -> Decoded {
        let ((handle, coordinate, (_, dimensions)), texel) =
            (self.image_and_coordinate(3)?, self.vector(self.id(2)?)?);
        self.act(move |context| {
            let (image, at) = (Image::find(context, handle)?, coordinate.coordinate(context, dimensions));
            image.check_kind(context, texel);
            let Some(address) = image.texel_address(context, at.map(|at| at as i64), true) else {
                return Ok(());
            };
            let format = image.layout.format;
            for (address, lane) in image.channel_addresses(address).zip(0..) {
                let value = context.get(texel.operand.lane(lane));
                let bits = format.encode(texel.number(value.bits, format.encoding == Encoding::Signed));
                let stored = Value::derived(bits, value.undefined, format.width);
                context.device.store(context.thread, address, format.width, stored, Use::Write)?;
            }
            Ok(())
        })
    }

    fn texel_pointer(&mut self) -> Decoded {
        let ((variable, coordinate, (_, dimensions)), to) = (self.image_and_coordinate(3)?, self.result()?);
        self.access_lanes(crate::machine::Step::Load, to, variable, 1)?;
        self.act(move |context| {
            let (image, at) = (Image::find(context, to)?, coordinate.coordinate(context, dimensions));
            let address = image.texel_address(context, at.map(|at| at as i64), true);
            context.set(to.first, Value::defined(address.unwrap_or(0)));
            Ok(())
        })
    }

    fn query_image(&mut self, query: fn(ImageLayout, usize) -> u64) -> Decoded {
        let (to, handle) = (self.result()?, self.arg(0)?);
        self.act(move |context| {
            let layout = Image::find(context, handle)?.layout;
            to.registers()
                .enumerate()
                .for_each(|(lane, to)| context.set(to, Value::defined(query(layout, lane))));
            Ok(())
        })
    }
}
