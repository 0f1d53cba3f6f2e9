//! The `target("spirv.*")` types of kernels.

use spvlab_llvm::ir::TypeId;
use spvlab_spirv::grammar;
use spvlab_spirv::spv::Op;

use super::{Emitter, Image, SpirvType, Ty};

impl Emitter<'_> {
    pub(super) fn opaque_type(&mut self, name: &str, types: &[TypeId], ints: &[u32]) -> Option<SpirvType> {
        let element = types.first().map_or(Ty::VOID, |&element| self.lower(element));
        Some(match (name.strip_prefix("spirv.")?, ints) {
            ("Image" | "SignedImage", _) => SpirvType::Image(image(element, ints)?),
            ("SampledImage", _) => {
                SpirvType::SampledImage(self.intern(SpirvType::Image(image(element, ints)?)))
            }
            ("Pipe", &[access]) => SpirvType::Handle(Op::TypePipe, Some(access)),
            ("CooperativeMatrixKHR", &[scope, rows, columns, usage]) => {
                SpirvType::CooperativeMatrix(element, [scope, rows, columns, usage])
            }
            (name, []) => {
                let declaration = grammar::instruction_named(&format!("OpType{name}"))?;
                let is_handle = declaration.operands().is_empty() && !matches!(name, "Void" | "Bool");
                is_handle.then_some(SpirvType::Handle(declaration.op, None))?
            }
            _ => return None,
        })
    }

    pub fn sampler_type(&mut self) -> Ty {
        self.intern(SpirvType::Handle(Op::TypeSampler, None))
    }

    /// Images and samplers can be neither null nor chosen by `OpPhi` or `OpSelect`.
    pub(super) fn is_image_or_sampler(&self, ty: Ty) -> bool {
        matches!(
            self.kind(ty),
            SpirvType::Image(_) | SpirvType::SampledImage(_) | SpirvType::Handle(Op::TypeSampler, _)
        )
    }
}

fn image(texel: Ty, ints: &[u32]) -> Option<Image> {
    let (&operands, access) = ints.split_first_chunk()?;
    Some(Image::new(texel, operands, Some(*access.first().unwrap_or(&0))))
}
