//! Loads, stores, copies and access chains.

use std::rc::Rc;

use spvlab_spirv::Id;
use spvlab_spirv::spv::{Decoration, MemoryAccess, Op};

use super::types::Shape;
use super::{Decoded, Decoder, Operand, Refusal, Type};
use crate::machine::{Access, Space, Step, sign_extend, size_in_memory};

/// Objects are aligned to this, so no greater alignment can be checked.
const MAX_ALIGNMENT: u64 = 4096;

pub fn alignment_mask(alignment: u64) -> u16 {
    (1 << alignment.clamp(1, MAX_ALIGNMENT).trailing_zeros()) - 1
}

impl Decoder<'_> {
    pub fn memory(&mut self, op: Op) -> Option<Decoded> {
        Some(match op {
            Op::Load => self.load(),
            Op::Store => self.store(),
            Op::AccessChain | Op::InBoundsAccessChain => self.access_chain(false, false),
            Op::PtrAccessChain | Op::InBoundsPtrAccessChain => self.access_chain(false, true),
            Op::UntypedAccessChainKHR | Op::UntypedInBoundsAccessChainKHR => self.access_chain(true, false),
            Op::UntypedPtrAccessChainKHR | Op::UntypedInBoundsPtrAccessChainKHR => {
                self.access_chain(true, true)
            }
            Op::Variable | Op::UntypedVariableKHR => self.initialise(self.module.inst(self.current.source)),
            Op::CopyMemory => self.copy_memory(false),
            Op::CopyMemorySized => self.copy_memory(true),
            Op::PtrDiff => self.pointer_difference(),
            Op::ArrayLength => self.array_length(false),
            Op::UntypedArrayLengthKHR => self.array_length(true),
            Op::SizeOf => self.size_of_pointee(),
            Op::VariableLengthArrayINTEL => self.variable_length_array(false),
            Op::UntypedVariableLengthArrayINTEL => self.variable_length_array(true),
            Op::SaveMemoryINTEL | Op::RestoreMemoryINTEL => Ok(()),
            _ => return None,
        })
    }

    /// The alignment that the memory operands at `at` promise.
    fn promised_alignment(&self, at: usize) -> Option<u64> {
        let &[flags, alignment, ..] = self.current.args.get(at..)? else { return None };
        (flags & MemoryAccess::ALIGNED.bits() != 0).then_some(alignment.into())
    }

    /// One access for each scalar of `value`. Without a promise, a kernel's scalars have their own alignment.
    fn accesses(&mut self, pointer: Id, value: Id, promised: Option<u64>) -> Decoded<Vec<Access>> {
        let ty = self.type_of(value)?;
        let ty = self
            .pointees
            .get(&pointer)
            .filter(|known| self.is_shader && known.scalars == ty.scalars)
            .cloned()
            .unwrap_or(ty);
        let natural = if self.is_shader || ty.is_aggregate() { 1 } else { ty.component().size() as u64 };
        let (pointer, value) = (self.operand(pointer)?.first, self.operand(value)?);
        let alignment_mask = alignment_mask(promised.unwrap_or(natural));
        let access = |(value, (offset, scalar)): (u32, (u64, crate::Scalar))| {
            let offset = u32::try_from(offset).map_err(|_| Refusal::OutOfMemory)?;
            let alignment_mask = if offset == 0 { alignment_mask } else { 0 };
            Ok(Access {
                value,
                pointer,
                offset,
                width: scalar.width,
                alignment_mask,
                may_be_padding: ty.is_aggregate(),
            })
        };
        value.registers().zip(ty.fields()).map(access).collect()
    }

    fn load(&mut self) -> Decoded {
        let accesses = self.accesses(self.id(0)?, self.current.result, self.promised_alignment(1))?;
        accesses.into_iter().try_for_each(|access| self.emit(Step::Load(access)))
    }

    /// Compilers copy memory byte by byte, and store three lanes as four.
    fn store(&mut self) -> Decoded {
        let mut accesses = self.accesses(self.id(0)?, self.id(1)?, self.promised_alignment(2))?;
        match &mut accesses[..] {
            [byte] if byte.width == 8 => byte.may_be_padding = self.definition(self.id(1)?)?.op() == Op::Load,
            [_, _, _, fourth] => fourth.may_be_padding = true,
            _ => {}
        }
        accesses.into_iter().try_for_each(|access| self.emit(Step::Store(access)))
    }

    /// Loads or stores lanes that follow each other without padding.
    pub fn access_lanes(
        &mut self,
        step: fn(Access) -> Step,
        value: Operand,
        pointer: Operand,
        alignment: u64,
    ) -> Decoded {
        self.lanes(value, &|register, lane| {
            step(Access {
                value: register,
                pointer: pointer.first,
                offset: lane * size_in_memory(value.width) as u32,
                width: value.width,
                alignment_mask: if lane == 0 { alignment_mask(alignment) } else { 0 },
                may_be_padding: false,
            })
        })
    }

    pub fn index(&mut self, to: Operand, base: Operand, index: Operand, stride: u64) -> Decoded {
        let (index_width, width) = (index.width, to.width);
        self.lanes(to, &|to, lane| Step::Index {
            index_width,
            width,
            to,
            base: base.lane(lane),
            index: index.lane(lane),
            stride,
        })
    }

    /// The pointee that the first operand has or, in the untyped form of an instruction, names. The pointer
    /// is then the first operand in either form.
    fn take_pointee(&mut self, is_untyped: bool) -> Decoded<Rc<Type>> {
        let first = self.id(0)?;
        if !is_untyped {
            return self.pointee(first);
        }
        self.current.args = &self.current.args[1..];
        self.ty(first)
    }

    fn stride_of(&self, pointer: Id, pointee_size: u64) -> u64 {
        let declared = self
            .module
            .type_of(pointer)
            .and_then(|ty| self.decorations.value(ty, None, Decoration::ArrayStride));
        declared.map_or(pointee_size, u64::from)
    }

    fn access_chain(&mut self, is_untyped: bool, has_element: bool) -> Decoded {
        let mut ty = self.take_pointee(is_untyped)?;
        let (to, mut base, mut offset) = (self.result()?, self.arg(0)?, 0u64);
        let mut indices = 1..self.current.args.len();
        if self.buffer_tables.contains(&self.id(0)?)
            && let Some(at) = indices.next()
        {
            let index = self.arg(at)?;
            self.index(to, base, index, size_of::<u64>() as u64)?;
            self.access_lanes(Step::Load, to, to, 1)?;
            (base, ty) = (to, ty.part(0)?.ty);
        }
        for at in indices {
            let index = self.id(at)?;
            let stride;
            (stride, ty) = match &ty.shape {
                _ if has_element && at == 1 => (self.stride_of(self.id(0)?, ty.size), ty.clone()),
                Shape::Sequence { element, stride, .. } => (*stride, element.clone()),
                _ => {
                    let part = ty.part(self.required_constant(index)?)?;
                    (offset, ty) = (offset.wrapping_add(part.offset), part.ty);
                    continue;
                }
            };
            if let Some(bits) = self.known(index) {
                let index = sign_extend(bits, self.type_of(index)?.component().width);
                offset = offset.wrapping_add((index as u64).wrapping_mul(stride));
            } else {
                let index = self.operand(index)?;
                self.index(to, base, index, stride)?;
                base = to;
            }
        }
        if self.is_shader {
            self.pointees.insert(self.current.result, ty);
        }
        if offset == 0 && base == to {
            return Ok(());
        }
        let offset = self.number(offset, to.width)?;
        self.binary(&Step::Add, to, base, offset)
    }

    fn copy_memory(&mut self, is_sized: bool) -> Decoded {
        let [target, source] = self.args(0)?;
        let size = match is_sized {
            true => self.arg(2)?,
            false => self.number(self.pointee(self.id(0)?).or(self.pointee(self.id(1)?))?.size, 64)?,
        };
        // A first set of memory operands covers the source too, unless a second follows.
        let first = 2 + usize::from(is_sized);
        let target_alignment = self.promised_alignment(first);
        let second = first + 1 + usize::from(target_alignment.is_some());
        let source_alignment =
            if second < self.current.args.len() { self.promised_alignment(second) } else { target_alignment };
        let masks =
            [target_alignment, source_alignment].map(|alignment| alignment_mask(alignment.unwrap_or(1)));
        self.act(move |context| {
            let (pointers, size) = (
                [target, source].map(|pointer| context.get(pointer.first)),
                context.decide(size.first, "a size"),
            );
            for (pointer, mask) in pointers.into_iter().zip(masks).filter(|_| size > 0) {
                context.device.check_alignment(context.thread, pointer, mask);
            }
            context.device.copy(context.thread, pointers[0], pointers[1], size)
        })
    }

    fn pointer_difference(&mut self) -> Decoded {
        let stride = self.stride_of(self.id(0)?, self.pointee(self.id(0)?).map_or(1, |ty| ty.size));
        let (to, [left, right], stride) = (self.result()?, self.args(0)?, self.number(stride.max(1), 64)?);
        self.compute(
            |s| (sign_extend(s.a.wrapping_sub(s.b), s.width) / s.c as i64) as u64,
            to,
            [left, right, stride],
        )
    }

    fn array_length(&mut self, is_untyped: bool) -> Decoded {
        let array = self.take_pointee(is_untyped)?.part(self.literal(1)?.into())?;
        let Shape::Sequence { stride: stride @ 1.., .. } = array.ty.shape else { return self.unsupported() };
        let (pointer, offset) = (self.arg(0)?.first, array.offset);
        self.give(move |context| {
            let address = context.decide(pointer, "an address");
            let object = context.device.memory.object_at(address);
            let room =
                (object.address + object.bytes.len() as u64).saturating_sub(address.saturating_add(offset));
            Ok(room / stride)
        })
    }

    fn size_of_pointee(&mut self) -> Decoded {
        let to = self.result()?;
        let size = self.number(self.pointee(self.id(0)?)?.size, to.width)?;
        self.copy(to, size)
    }

    /// Each execution takes new memory from the budget.
    fn variable_length_array(&mut self, is_untyped: bool) -> Decoded {
        let element =
            if is_untyped { self.take_pointee(true)? } else { self.pointee(self.current.result)? }.size;
        let length = self.arg(0)?.first;
        let name: Rc<str> = format!("array {}", self.quoted(self.current.result)).into();
        self.give(move |context| {
            let size = context.decide(length, "a size").saturating_mul(element);
            context.allocate(Space::Private, size, name.clone())
        })
    }
}
