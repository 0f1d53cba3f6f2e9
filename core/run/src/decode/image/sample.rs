//! Sampling and gathering. Images have one level, so a level of detail changes nothing.

use spvlab_spirv::spv::{ImageOperands, Op};

use super::texels::{Image, Texel, Vector};
use super::{Geometry, cube};
use crate::decode::{Decoded, Decoder, Operand};
use crate::machine::{Context, Stopped};
use crate::{Addressing, Sampler};

/// The corners of a footprint in the order in which a gather gives them. Bit `n` picks the far side of axis `n`.
const GATHERED_CORNERS: [usize; 4] = [0b10, 0b11, 0b01, 0b00];

/// The operands of a sampling instruction.
#[derive(Clone, Copy)]
struct Sampling {
    /// The image, and then the sampler.
    pair: Operand,
    geometry: Geometry,
    coordinate: Vector,
    is_projective: bool,
    /// The depth that texels are compared with.
    reference: Option<Vector>,
    offset: Option<Vector>,
}

/// Where one execution of it looks.
struct Lookup {
    image: Image,
    sampler: Sampler,
    /// The axes of `at` that the sampler filters along.
    axes: usize,
    at: [f64; 3],
    layer: i64,
    face: Option<usize>,
    reference: Option<f64>,
}

impl Sampling {
    fn start(self, context: &mut Context, to: Vector) -> Result<Lookup, Stopped> {
        let (image, Geometry { axes, is_arrayed, is_cube, .. }) =
            (Image::find(context, self.pair)?, self.geometry);
        image.check_kind(context, to);
        let mut sampler = Sampler::from_bits(context.decide(self.pair.lane(1), "which sampler is used"));
        let given = axes + usize::from(is_cube);
        let lanes =
            self.coordinate.coordinate(context, given + usize::from(is_arrayed || self.is_projective));
        let divisor = if self.is_projective { lanes[given] } else { 1.0 };
        let (mut at, mut face) = ([0, 1, 2].map(|axis| lanes[axis] / divisor), None);
        let mut layers = if is_arrayed { image.layout.size[axes] } else { 1 };
        if is_cube {
            let (hit, [s, t]) = cube::project(at);
            (at, face, layers) = ([s, t, 0.0], Some(hit), (layers / cube::FACES).max(1));
            (sampler.is_normalised, sampler.addressing) = (true, Addressing::Clamp);
        }
        let layer =
            if is_arrayed { (libm::rint(lanes[given]) as i64).clamp(0, i64::from(layers) - 1) } else { 0 };
        let reference = self.reference.map(|reference| reference.coordinate(context, 1)[0] / divisor);
        Ok(Lookup { image, sampler, axes, at, layer, face, reference })
    }
}

impl Lookup {
    /// One corner of the footprint, and its weight.
    fn corner(&self, corner: usize, offset: [f64; 4]) -> ([i64; 3], f64) {
        let (mut texel, mut weight) = ([0; 3], 1.0);
        for (axis, own) in texel.iter_mut().enumerate().take(self.axes) {
            let taps = self.sampler.taps(self.at[axis], offset[axis], self.image.layout.size[axis]);
            let (at, share) = taps[corner >> axis & 1];
            (*own, weight) = (at, weight * share);
        }
        if let Some(face) = self.face {
            let (face, [x, y]) = cube::fold(face, [texel[0], texel[1]], self.image.layout.size[0]);
            texel = [x, y, self.layer * i64::from(cube::FACES) + face as i64];
        } else if self.axes < 3 {
            texel[self.axes] = self.layer;
        }
        (texel, weight)
    }

    /// A comparison gives 1 where the reference is at most the texel's depth.
    fn read(&self, context: &mut Context, at: [i64; 3]) -> Result<Texel, Stopped> {
        let (channels, undefined) =
            self.image.read(context, at, self.sampler.addressing == Addressing::None)?;
        Ok((self.reference.map_or(channels, |reference| [f64::from(reference <= channels[0]); 4]), undefined))
    }

    fn filter(&self, context: &mut Context, offset: [f64; 4]) -> Result<Texel, Stopped> {
        let (mut sum, mut undefined) = ([-0.0; 4], 0);
        let corners = (0..1 << self.axes).map(|corner| self.corner(corner, offset));
        for (at, weight) in corners.filter(|&(_, weight)| weight != 0.0) {
            let texel = self.read(context, at)?;
            sum.iter_mut().zip(texel.0).for_each(|(sum, channel)| *sum += weight * channel);
            undefined |= texel.1;
        }
        Ok((sum, undefined))
    }
}

fn offset_of(context: &mut Context, offset: Option<Vector>) -> [f64; 4] {
    offset.map_or([0.0; 4], |offset| offset.coordinate(context, 3))
}

impl Decoder<'_> {
    /// `mask_at` is the position of the image operands.
    fn sampling(&mut self, compares: bool, mask_at: usize) -> Decoded<Sampling> {
        Ok(Sampling {
            pair: self.arg(0)?,
            geometry: self.geometry()?,
            coordinate: self.vector(self.id(1)?)?,
            is_projective: self.current.name.contains("Proj"),
            reference: compares.then(|| self.vector(self.id(2)?)).transpose()?,
            offset: self.image_operand(mask_at, ImageOperands::CONST_OFFSET | ImageOperands::OFFSET)?,
        })
    }

    pub fn sample_image(&mut self) -> Decoded {
        let compares = self.current.name.contains("Dref");
        let (sampling, to) =
            (self.sampling(compares, 2 + usize::from(compares))?, self.vector(self.current.result)?);
        self.act(move |context| {
            let offset = offset_of(context, sampling.offset);
            let texel = sampling.start(context, to)?.filter(context, offset)?;
            to.receive(context, texel);
            Ok(())
        })
    }

    /// With an offset for each texel, each is the first corner of a footprint of its own.
    pub fn gather_image(&mut self, op: Op) -> Decoded {
        let (sampling, to) =
            (self.sampling(op == Op::ImageDrefGather, 3)?, self.vector(self.current.result)?);
        let channel = if op == Op::ImageGather { self.arg(2)? } else { self.number(0, 32)? }.first;
        let offsets = self.image_operand(3, ImageOperands::CONST_OFFSETS | ImageOperands::OFFSETS)?;
        self.act(move |context| {
            let (mut lookup, mut gathered) = (sampling.start(context, to)?, Texel::default());
            let channel = context.decide(channel, "which channel is gathered") as usize & 3;
            lookup.sampler.is_linear = true;
            for (lane, corner) in GATHERED_CORNERS.into_iter().enumerate() {
                let own = offsets.map(|all| Vector { operand: all.operand.slice(2 * lane as u64, 2), ..all });
                let offset = offset_of(context, own.or(sampling.offset));
                let texel =
                    lookup.read(context, lookup.corner(if own.is_some() { 0 } else { corner }, offset).0)?;
                (gathered.0[lane], gathered.1) = (texel.0[channel], gathered.1 | texel.1);
            }
            to.receive(context, gathered);
            Ok(())
        })
    }
}
