//! Device-side enqueue, as clang calls it.

use spvlab_llvm::ir::Value;
use spvlab_spirv::spv::{Op, StorageClass};

use super::instruction::Role;
use super::{Call, Lowered, Misfit, misfit};
use crate::emit::{Emitter, SpirvType, Ty, Typed};

const MAX_LOCAL_BUFFERS: u32 = 255;

impl Emitter<'_> {
    /// `ndrange_ND(global)`, `(global, local)` or `(offset, global, local)`; in friendly IR
    /// `(global, local, offset)`. Past one dimension, each is a pointer to an array.
    pub(super) fn nd_range(&mut self, dimensions: u64, call: &Call<'_>) -> Lowered {
        let ty = match dimensions {
            1 => self.size_type(),
            len => self.intern(SpirvType::Array { element: self.size_type(), len: Some(len), stride: None }),
        };
        let mut operands = [self.null(ty).id; 3];
        for (operand, &argument) in operands.iter_mut().zip(call.arguments) {
            *operand = self.loaded_unless_value(argument, ty).id;
        }
        if call.arguments.len() == 3 && !call.builtin.name.starts_with("__spirv_") {
            operands.rotate_left(1);
        }
        Ok(self.inst(Op::BuildNDRange, call.result, &operands))
    }

    fn loaded_unless_value(&mut self, argument: Value, ty: Ty) -> Typed {
        if !self.module.types.is_pointer(self.type_of(argument)) {
            return self.coerced(argument, ty);
        }
        let pointer = self.pointer_to(argument, ty);
        self.inst(Op::Load, ty, &[pointer.id])
    }

    /// Clang passes an `ndrange_t` by its address.
    fn range_argument(&mut self, call: &Call<'_>, position: usize) -> Lowered {
        let range = self.argument(call, position)?;
        let Some((_, pointee)) = self.as_pointer(range.ty) else { return Ok(range) };
        Ok(self.inst(Op::Load, pointee, &[range.id]))
    }

    pub(super) fn invoked_function(&mut self, argument: Value) -> Lowered {
        let value = self.value(argument);
        let &SpirvType::FunctionAddress(id) = self.kind(value.ty) else {
            return misfit("takes the block's function by name");
        };
        self.module
            .function(id)
            .map_or_else(|| misfit("takes a function"), |function| Ok(self.function(id, function)))
    }

    /// The invoke function, the block literal, and the literal's size and alignment.
    fn block_operands(&mut self, call: &Call<'_>, position: usize) -> Result<[u32; 4], Misfit> {
        let invoke = self.invoked_function(call.argument(position)?)?;
        let literal = call.argument(position + 1)?;
        let block = self.pointer(literal);
        let [size, align] = match self.extent_of_variable(literal) {
            Some(extent) => extent.map(|bytes| self.word(bytes as u32)),
            None => self.block_header(block),
        };
        Ok([invoke.id, self.repoint(block, Ty::U8).id, size, align])
    }

    /// Every block literal starts with its size and its alignment.
    fn block_header(&mut self, block: Typed) -> [u32; 2] {
        let ty = self.intern(SpirvType::Array { element: Ty::U32, len: Some(2), stride: None });
        let pointer = self.repoint(block, ty);
        let header = self.inst(Op::Load, ty, &[pointer.id]);
        [0, 1].map(|member| self.extract(header, member).id)
    }

    /// `(queue, flags, range, [count, wait list, event,] invoke, block, [count, local sizes])`
    pub(super) fn enqueue_kernel(&mut self, has_events: bool, call: &Call<'_>) -> Lowered {
        let mut operands = vec![
            self.typed_argument(call, 0)?.id,
            self.integer_argument(call, 1, Ty::U32)?.id,
            self.range_argument(call, 2)?.id,
        ];
        if has_events {
            operands.push(self.integer_argument(call, 3, Ty::U32)?.id);
            for position in [4, 5] {
                operands.push(self.id_operand(Role::PointerTo(Op::TypeDeviceEvent), call, position)?.id);
            }
        } else {
            let event = self.intern(SpirvType::Handle(Op::TypeDeviceEvent, None));
            let list = self.pointer_type(StorageClass::Generic, event);
            operands.extend([self.word(0), self.null(list).id, self.null(list).id]);
        }
        let block = if has_events { 6 } else { 3 };
        operands.extend(self.block_operands(call, block)?);
        if call.arguments.len() > block + 2 {
            let count = self.literal_argument(call, block + 2)?;
            operands.extend(self.local_sizes(call.argument(block + 3)?, count)?);
        }
        Ok(self.inst(Op::EnqueueKernel, Ty::U32, &operands))
    }

    /// Clang passes the sizes of local buffers as an array of `size_t`; each is a 32-bit operand.
    fn local_sizes(&mut self, sizes: Value, count: u32) -> Result<Vec<u32>, Misfit> {
        if count > MAX_LOCAL_BUFFERS {
            return Err(Misfit(format!("takes at most {MAX_LOCAL_BUFFERS} local buffers")));
        }
        let first = self.pointer_to(sizes, self.size_type());
        let load = |index| {
            let index = self.word(index);
            let at = self.inst(Op::PtrAccessChain, first.ty, &[first.id, index]);
            let size = self.inst(Op::Load, self.size_type(), &[at.id]);
            self.resize(size, Ty::U32, false).id
        };
        Ok((0..count).map(load).collect())
    }

    /// `(range?, invoke, block)`
    pub(super) fn kernel_query(&mut self, op: Op, call: &Call<'_>) -> Lowered {
        let has_range = matches!(op, Op::GetKernelNDrangeMaxSubGroupSize | Op::GetKernelNDrangeSubGroupCount);
        let mut operands = if has_range { vec![self.range_argument(call, 0)?.id] } else { Vec::new() };
        operands.extend(self.block_operands(call, has_range.into())?);
        Ok(self.inst(op, Ty::U32, &operands))
    }
}
