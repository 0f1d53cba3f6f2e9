//! Reading, writing and querying images.

mod cube;
mod sample;
mod texels;

use spvlab_spirv::grammar::{self, OperandKind};
use spvlab_spirv::spv::{Dim, ImageOperands, Op};
use spvlab_spirv::{Id, Inst};

use self::texels::{Image, Vector};
use super::{Decoded, Decoder, refuse};
use crate::machine::{Context, Step, Value};
use crate::{ImageLayout, ScalarKind};

/// What an `OpTypeImage` says about coordinates. Layers, faces or samples are the dimension after the axes.
#[derive(Clone, Copy)]
pub struct Geometry {
    axes: usize,
    is_arrayed: bool,
    pub is_cube: bool,
    is_multisampled: bool,
}

impl Geometry {
    pub fn of(ty: Inst) -> Decoded<Self> {
        let (Op::TypeImage, &[_, dim, _, arrayed, multisampled, ..]) = (ty.op(), ty.args()) else {
            return refuse(format!("{} is no image type", ty.info().name()));
        };
        let (is_arrayed, is_multisampled) = (arrayed != 0, multisampled != 0);
        let axes = match Dim::from_u32(dim) {
            _ if is_arrayed && is_multisampled => {
                return refuse("cannot run multisampled images with layers");
            }
            Some(Dim::Dim1D | Dim::DimBuffer) => 1,
            Some(Dim::Dim2D | Dim::DimRect | Dim::DimCube) => 2,
            Some(Dim::Dim3D) if !is_arrayed && !is_multisampled => 3,
            _ => return refuse(format!("cannot run this {} image", OperandKind::Dim.enumerant_name(dim))),
        };
        Ok(Self { axes, is_arrayed, is_cube: dim == Dim::DimCube as u32, is_multisampled })
    }

    pub fn dimensions(self) -> usize {
        self.axes + usize::from(self.is_arrayed || self.is_cube || self.is_multisampled)
    }
}

/// The operands that name one texel without a sampler.
#[derive(Clone, Copy)]
struct Place {
    geometry: Geometry,
    coordinate: Vector,
    offset: Option<Vector>,
    sample: Option<Vector>,
}

impl Place {
    fn texel(self, context: &mut Context) -> [i64; 3] {
        let mut at = self.coordinate.coordinate(context, self.geometry.dimensions());
        if let Some(offset) = self.offset {
            at.iter_mut().zip(offset.coordinate(context, self.geometry.axes)).for_each(|(at, by)| *at += by);
        }
        if self.geometry.is_multisampled {
            at[self.geometry.axes] = self.sample.map_or(0.0, |sample| sample.coordinate(context, 1)[0]);
        }
        [0, 1, 2].map(|axis| libm::floor(at[axis]) as i64)
    }
}

impl Decoder<'_> {
    pub fn image(&mut self, op: Op) -> Option<Decoded> {
        let sampling = Op::ImageSampleImplicitLod as u32..=Op::ImageSampleProjDrefExplicitLod as u32;
        Some(match op {
            _ if sampling.contains(&(op as u32)) => self.sample_image(),
            Op::ImageGather | Op::ImageDrefGather => self.gather_image(op),
            Op::ImageRead | Op::ImageFetch => self.read_image(),
            Op::ImageWrite => self.write_image(),
            Op::ImageTexelPointer => self.texel_pointer(),
            Op::ImageQuerySize | Op::ImageQuerySizeLod => self.query_image(|layout, geometry, lane| {
                let faces = if geometry.is_cube && lane == 2 { cube::FACES } else { 1 };
                (layout.size[lane.min(2)] / faces).into()
            }),
            Op::ImageQuerySamples => self.query_image(|layout, _, _| layout.size[2].into()),
            Op::ImageQueryFormat => self.query_image(|layout, _, _| layout.format.data_type()),
            Op::ImageQueryOrder => self.query_image(|layout, _, _| layout.format.order()),
            Op::ImageQueryLevels => self.query_image(|_, _, _| 1),
            _ => return None,
        })
    }

    fn vector(&mut self, id: Id) -> Decoded<Vector> {
        Ok(Vector {
            operand: self.operand(id)?,
            is_float: self.type_of(id)?.component().kind == ScalarKind::Float,
        })
    }

    /// Of the first operand, which is an image, has one or points to one.
    fn geometry(&self) -> Decoded<Geometry> {
        let ty = self.type_declaration(self.id(0)?)?;
        Geometry::of(match ty.op() {
            Op::TypeSampledImage => self.definition(ty.id_arg(0))?,
            Op::TypePointer => self.definition(ty.id_arg(1))?,
            _ => ty,
        })
    }

    /// The parameter of the first of `wanted` that the mask of image operands at `mask_at` has.
    fn image_operand(&mut self, mask_at: usize, wanted: ImageOperands) -> Decoded<Option<Vector>> {
        let mut at = mask_at + 1;
        for bit in grammar::mask_bits(self.literal(mask_at).unwrap_or(0)) {
            if wanted.bits() & bit != 0 {
                return self.vector(self.id(at)?).map(Some);
            }
            at += OperandKind::ImageOperands.enumerant(bit).map_or(0, |item| item.operands().len());
        }
        Ok(None)
    }

    fn place(&mut self, mask_at: usize) -> Decoded<Place> {
        Ok(Place {
            geometry: self.geometry()?,
            coordinate: self.vector(self.id(1)?)?,
            offset: self.image_operand(mask_at, ImageOperands::CONST_OFFSET | ImageOperands::OFFSET)?,
            sample: self.image_operand(mask_at, ImageOperands::SAMPLE)?,
        })
    }

    fn read_image(&mut self) -> Decoded {
        let (handle, place, to) = (self.arg(0)?, self.place(2)?, self.vector(self.current.result)?);
        self.act(move |context| {
            let (image, at) = (Image::find(context, handle)?, place.texel(context));
            image.check_kind(context, to);
            let texel = image.read(context, at, true)?;
            to.receive(context, texel);
            Ok(())
        })
    }

    fn write_image(&mut self) -> Decoded {
        let (handle, place, texel) = (self.arg(0)?, self.place(3)?, self.vector(self.id(2)?)?);
        self.act(move |context| {
            let (image, at) = (Image::find(context, handle)?, place.texel(context));
            image.check_kind(context, texel);
            image.write(context, at, texel)
        })
    }

    fn texel_pointer(&mut self) -> Decoded {
        let place = Place { sample: Some(self.vector(self.id(2)?)?), ..self.place(3)? };
        let (variable, to) = (self.arg(0)?, self.result()?);
        self.access_lanes(Step::Load, to, variable, 1)?;
        self.act(move |context| {
            let (image, at) = (Image::find(context, to)?, place.texel(context));
            let address = image.texel_address(context, at, true);
            context.set(to.first, Value::defined(address.unwrap_or(0)));
            Ok(())
        })
    }

    /// `query` gives each lane of the result.
    fn query_image(&mut self, query: fn(ImageLayout, Geometry, usize) -> u64) -> Decoded {
        let (to, handle, geometry) = (self.result()?, self.arg(0)?, self.geometry()?);
        self.act(move |context| {
            let layout = Image::find(context, handle)?.layout;
            for (lane, register) in to.registers().enumerate() {
                context.set(register, Value::derived(query(layout, geometry, lane), 0, to.width));
            }
            Ok(())
        })
    }
}
