//! Group functions whose arguments are not simply the operands of one instruction.

use spvlab_spirv::spv::Op;

use super::{Call, Lowered, misfit};
use crate::emit::{Emitter, Scope, SpirvType, Ty};

impl Emitter<'_> {
    /// The local id comes as one argument for each dimension.
    pub(super) fn broadcast(&mut self, scope: Scope, call: &Call<'_>) -> Lowered {
        let (value, first) = (self.argument(call, 0)?, self.argument(call, 1)?);
        let id = match call.arguments.len() - 1 {
            1 => first,
            dimensions @ (2 | 3) => {
                let ty = self.vector_type(first.ty, dimensions as u32);
                let ids: Vec<_> =
                    call.arguments[1..].iter().map(|&id| self.coerced(id, first.ty).id).collect();
                self.inst(Op::CompositeConstruct, ty, &ids)
            }
            _ => return misfit("takes a local id of at most three dimensions"),
        };
        let scope = self.word(scope as u32);
        Ok(self.inst(Op::GroupBroadcast, call.result, &[scope, value.id, id.id]))
    }

    pub(super) fn async_copy(&mut self, call: &Call<'_>) -> Lowered {
        let scope = self.word(Scope::Workgroup as u32);
        self.async_copy_from(scope, 0, call)
    }

    /// `(destination, source, count, stride?, event)` from the argument `first` on. The count is in
    /// elements, so the element type is the one in the name, whatever the pointers seem to point to.
    pub(super) fn async_copy_from(&mut self, scope: u32, first: usize, call: &Call<'_>) -> Lowered {
        let destination = self.numeric_pointer(call, first)?;
        let source = self.pointer_to(call.argument(first + 1)?, self.pointee_of(destination));
        let count = self.integer_argument(call, first + 2, self.size_type())?;
        let is_strided = call.arguments.len() > first + 4;
        let stride = match is_strided {
            true => self.integer_argument(call, first + 3, count.ty)?,
            false => self.int(count.ty, 1),
        };
        let ty = self.intern(SpirvType::Handle(Op::TypeEvent, None));
        let event = self.coerced(call.argument(first + 3 + usize::from(is_strided))?, ty);
        Ok(self.inst(
            Op::GroupAsyncCopy,
            ty,
            &[scope, destination.id, source.id, count.id, stride.id, event.id],
        ))
    }

    pub(super) fn block_prefetch(&mut self, bytes: u32, call: &Call<'_>) -> Lowered {
        let operands = [self.numeric_pointer(call, 0)?.id, self.word(bytes)];
        Ok(self.effect(Op::SubgroupBlockPrefetchINTEL, &operands))
    }

    /// `intel_sub_group_block_read` and `_write`, of a buffer or of an image.
    pub(super) fn block_access(&mut self, buffer: Op, image: Op, call: &Call<'_>) -> Lowered {
        let first = self.argument(call, 0)?;
        if matches!(self.kind(first.ty), SpirvType::Image(_)) {
            return self.instruction_call(image, &[], call);
        }
        let data = if call.result == Ty::VOID { Some(self.argument(call, 1)?) } else { None };
        let pointer =
            self.pointer_to(call.argument(0)?, self.scalar(data.map_or(call.result, |data| data.ty)));
        Ok(match data {
            Some(data) => self.effect(buffer, &[pointer.id, data.id]),
            None => self.inst(buffer, call.result, &[pointer.id]),
        })
    }
}
