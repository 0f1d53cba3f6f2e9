//! Texels and coordinates while a run reads and writes them. An image's handle is the address of its texels.

use crate::decode::Operand;
use crate::machine::{Context, Stopped, Use, Value, sign_extend};
use crate::numeric::float;
use crate::{Encoding, ImageLayout};

/// An image as an instruction finds it.
#[derive(Clone, Copy)]
pub struct Image {
    address: u64,
    pub layout: ImageLayout,
}

/// Four channels, and whether any bit that went into them was undefined.
pub type Texel = ([f64; 4], u64);

impl Image {
    pub fn find(context: &mut Context, handle: Operand) -> Result<Self, Stopped> {
        let address = context.decide(handle.first, "which image is used");
        let object = context.device.memory.object_at(address);
        let image = object.image.map(|layout| Self { address: object.address, layout });
        image.ok_or_else(|| context.stop("the image is none of the launch's arguments"))
    }

    pub fn texel_address(self, context: &mut Context, at: [i64; 3], reports_outside: bool) -> Option<u64> {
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
    pub fn read(self, context: &mut Context, at: [i64; 3], reports_outside: bool) -> Result<Texel, Stopped> {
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

    pub fn write(self, context: &mut Context, at: [i64; 3], texel: Vector) -> Result<(), Stopped> {
        let Some(address) = self.texel_address(context, at, true) else { return Ok(()) };
        let format = self.layout.format;
        for (address, lane) in self.channel_addresses(address).zip(0..) {
            let value = context.get(texel.operand.lane(lane));
            let bits = format.encode(texel.number(value.bits, format.encoding == Encoding::Signed));
            let stored = Value::derived(bits, value.undefined, format.width);
            context.device.store(context.thread, address, format.width, stored, Use::Write)?;
        }
        Ok(())
    }

    pub fn check_kind(self, context: &mut Context, texel: Vector) {
        if texel.is_float == self.layout.format.is_integer() {
            let (ours, its) = if texel.is_float { ("floats", "integers") } else { ("integers", "floats") };
            context.warn(&|| format!("this accesses {ours} in an image that holds {its}"));
        }
    }
}

/// A coordinate or a texel.
#[derive(Clone, Copy)]
pub struct Vector {
    pub operand: Operand,
    pub is_float: bool,
}

impl Vector {
    fn number(self, bits: u64, is_signed: bool) -> f64 {
        match (self.is_float, is_signed) {
            (true, _) => float::decode(bits, self.operand.width),
            (false, true) => sign_extend(bits, self.operand.width) as f64,
            (false, false) => bits as f64,
        }
    }

    /// The first `count` lanes, and zeros.
    pub fn coordinate(self, context: &mut Context, count: usize) -> [f64; 4] {
        [0, 1, 2, 3].map(|lane| match lane < count {
            true => self.number(context.decide(self.operand.lane(lane as u32), "a coordinate"), true),
            false => 0.0,
        })
    }

    pub fn receive(self, context: &mut Context, (channels, undefined): Texel) {
        let width = self.operand.width;
        for (register, channel) in self.operand.registers().zip(channels) {
            let bits = if self.is_float { float::encode(channel, width) } else { channel as i64 as u64 };
            context.set(register, Value::derived(bits, undefined, width));
        }
    }
}
