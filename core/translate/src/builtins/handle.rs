//! The names of images, samplers, events, queues and pipes, in all their spellings.

use spvlab_llvm::ir::{Module, Type, TypeId};
use spvlab_spirv::mangling;
use spvlab_spirv::spv::Dim;

/// A `target("spirv.*")` type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Handle {
    Plain(&'static str),
    /// With its access qualifier.
    Pipe(u32),
    /// The name, the texel type and the other operands of `OpTypeImage`.
    Image(&'static str, TypeId, [u32; 7]),
}

impl Handle {
    pub const SAMPLER: Self = Self::Plain("spirv.Sampler");
    pub const EVENT: Self = Self::Plain("spirv.Event");
    pub const DEVICE_EVENT: Self = Self::Plain("spirv.DeviceEvent");
    pub const QUEUE: Self = Self::Plain("spirv.Queue");
    pub const RESERVE_ID: Self = Self::Plain("spirv.ReserveId");

    /// Reads `ocl_image2d_ro`, `opencl.image2d_ro_t`, `image2d_t`, `spirv.Image._void_1_0_0_0_0_0_0`
    /// and their kin. `access` serves where the name has no access qualifier.
    pub fn named(name: &str, access: u32) -> Option<Self> {
        if let Some(name) = name.strip_prefix("spirv.").or(name.strip_prefix("__spirv_")) {
            return Self::friendly(name);
        }
        let name = name.trim_start_matches("opencl.").trim_start_matches("ocl_").split('.').next()?;
        let name = name.strip_suffix("_t").unwrap_or(name);
        let qualified = ["_ro", "_wo", "_rw"]
            .iter()
            .zip(0..)
            .find_map(|(it, access)| Some((name.strip_suffix(it)?, access)));
        let (name, access) = qualified.unwrap_or((name, access));
        Some(match name.replace('_', "").as_str() {
            "sampler" => Self::SAMPLER,
            "event" => Self::EVENT,
            "clkevent" => Self::DEVICE_EVENT,
            "queue" => Self::QUEUE,
            "reserveid" => Self::RESERVE_ID,
            "pipe" => Self::Pipe(access),
            name => Self::opencl_image(name.strip_prefix("image")?, access)?,
        })
    }

    fn opencl_image(shape: &str, access: u32) -> Option<Self> {
        let dims = [("1dbuffer", Dim::DimBuffer), ("1d", Dim::Dim1D), ("2d", Dim::Dim2D), ("3d", Dim::Dim3D)];
        let (mut rest, dim) =
            dims.into_iter().find_map(|(name, dim)| Some((shape.strip_prefix(name)?, dim)))?;
        let [arrayed, multisampled, depth] = ["array", "msaa", "depth"]
            .map(|word| rest.strip_prefix(word).map(|after| rest = after).is_some().into());
        rest.is_empty().then_some(Self::Image(
            "spirv.Image",
            TypeId::VOID,
            [dim as u32, depth, arrayed, multisampled, 0, 0, access],
        ))
    }

    fn friendly(name: &str) -> Option<Self> {
        let mut words = name.split(['.', '_']).filter(|word| !word.is_empty());
        let image = match words.next()? {
            "Sampler" => return Some(Self::SAMPLER),
            "Event" => return Some(Self::EVENT),
            "DeviceEvent" => return Some(Self::DEVICE_EVENT),
            "Queue" => return Some(Self::QUEUE),
            "ReserveId" => return Some(Self::RESERVE_ID),
            "PipeStorage" => return Some(Self::Plain("spirv.PipeStorage")),
            "Pipe" => return Some(Self::Pipe(words.next()?.parse().ok()?)),
            "Image" => "spirv.Image",
            "SampledImage" => "spirv.SampledImage",
            _ => return None,
        };
        let texel = match words.next()? {
            "float" => TypeId::FLOAT,
            "half" => TypeId::HALF,
            "int" | "uint" => TypeId::I32,
            _ => TypeId::VOID,
        };
        let operands: Vec<u32> = words.take(7).map_while(|word| word.parse().ok()).collect();
        Some(Self::Image(image, texel, operands.try_into().ok()?))
    }

    /// Friendly IR mangles a handle as a pointer to its name; OpenCL C, as the name alone.
    pub fn mangled(param: &mangling::Type, access: u32) -> Option<Self> {
        match param.unqualified() {
            mangling::Type::Named(name) if name.starts_with("ocl_") || name.starts_with("__spirv_") => {
                Self::named(name, access)
            }
            mangling::Type::Pointer(pointee) => match pointee.unqualified() {
                mangling::Type::Named(name) if name.starts_with("__spirv_") => Self::named(name, access),
                _ => None,
            },
            _ => None,
        }
    }

    /// The access qualifier that kernel argument metadata names.
    pub fn access_named(name: &str) -> u32 {
        match name {
            "write_only" => 1,
            "read_write" => 2,
            _ => 0,
        }
    }

    pub fn intern(self, module: &mut Module) -> TypeId {
        let (name, types, ints): (_, &[TypeId], &[u32]) = match &self {
            Self::Plain(name) => (*name, &[], &[]),
            Self::Pipe(access) => ("spirv.Pipe", &[], std::slice::from_ref(access)),
            Self::Image(name, texel, operands) => (*name, std::slice::from_ref(texel), operands),
        };
        let name = module.names.intern(name);
        module.types.intern(Type::Target { name, types: types.into(), ints: ints.into() })
    }
}
