//! Variables, loads, stores and copies.

use spvlab_llvm::ir::{Access, Align, Flags, InstId, Type, TypeId, Value};
use spvlab_spirv::spv::{MemoryAccess, Op, StorageClass};

use super::function::Operation;
use super::{Emitter, SpirvType, Ty, Typed};
use crate::queries::{as_alloca, is_undefined, without_casts};

pub(super) const VARIABLE_LENGTH_ARRAYS: &str = "SPV_INTEL_variable_length_array";

impl Emitter<'_> {
    pub(super) fn alloca(
        &mut self,
        allocated: TypeId,
        align: Option<Align>,
        operation: &Operation<'_>,
    ) -> Typed {
        if !self.target.is_vulkan()
            && let Some(space) = self.module.types.address_space(operation.ty).filter(|&space| space != 0)
            && self.storage_class(space) != StorageClass::Generic
        {
            let error =
                self.error(format!("an `alloca` is private memory, which address space {space} is not"));
            self.report(
                error.with_note("in OpenCL, 0 is private, 1 global, 2 constant, 3 local and 4 generic"),
            );
        }
        let content =
            operation.inst.and_then(|inst| self.pointees.of_slot(self.frame.scope, Value::Inst(inst)));
        let element = self.with_pointee(allocated, content);
        let variable = match operation.operands.first().map(|&count| (count, self.module.as_int(count))) {
            None | Some((_, Some(0 | 1))) => self.local_variable(element),
            Some((_, len @ Some(_))) => {
                let array = self.intern(SpirvType::Array { element, len, stride: None });
                self.local_variable(array)
            }
            Some((count, None)) => {
                self.need_extension(VARIABLE_LENGTH_ARRAYS, "an `alloca` of a size that is not constant");
                let (ty, count) = (self.pointer_type(StorageClass::Function, element), self.value(count));
                self.inst(Op::VariableLengthArrayINTEL, ty, &[count.id])
            }
        };
        self.alignment(variable.id, align);
        variable
    }

    /// The size and the alignment of the variable that `pointer` is the address of, if it holds a struct.
    pub fn extent_of_variable(&self, pointer: Value) -> Option<[u64; 2]> {
        let (module, layout, variable) =
            (self.module, &self.target.layout, without_casts(self.frame.body, pointer));
        let global =
            module.as_global(variable).map(|id| (module.globals[id].value_type, module.globals[id].align));
        let (ty, align) = global.or_else(|| as_alloca(self.frame.body, variable))?;
        let align = align.map_or_else(|| layout.align(&module.types, ty), Align::bytes);
        matches!(module.types[ty], Type::Struct { .. }).then(|| [layout.size(&module.types, ty), align])
    }

    /// The type in memory at `address`: canonical, unless that is a variable which never escapes.
    #[inline(always)]
    fn stored_type(&mut self, address: Value, ty: TypeId) -> (Ty, bool) {
        if self.pointees.is_slot(self.frame.scope, address) {
            let slot = self.value(address);
            (self.pointee_of(slot), true)
        } else {
            (self.lower(ty), false)
        }
    }

    #[inline(always)]
    pub(super) fn load(&mut self, access: Access, operation: &Operation<'_>) -> Typed {
        let (address, is_pointer) = (operation.operands[0], self.module.types.is_pointer(operation.ty));
        let (ty, is_slot) = if is_pointer {
            self.stored_type(address, operation.ty)
        } else {
            (self.lower(operation.ty), false)
        };
        let loaded = if access.ordering.is_some() {
            self.atomic_load(address, ty, access)
        } else {
            let pointer = self.pointer_to(address, ty);
            let ([mask, align], count) = self.memory_operands(access.align, operation);
            let words = [self.type_id(ty), self.fresh_id(), pointer.id, mask, align];
            self.frame.code.push_first(Op::Load, words, 3 + count, self.origin);
            Typed { id: words[1], ty }
        };
        if is_slot || !is_pointer {
            return loaded;
        }
        let inferred = self.with_pointee(operation.ty, self.inferred_pointee(operation));
        self.convert(loaded, inferred)
    }

    #[inline(always)]
    pub(super) fn store(&mut self, access: Access, operation: &Operation<'_>) -> Typed {
        let (value, address) = (operation.operands[0], operation.operands[1]);
        let (ty, _) = self.stored_type(address, self.type_of(value));
        let value = self.coerced(value, ty);
        if access.ordering.is_some() {
            return self.atomic_store(address, value, access);
        }
        let pointer = self.pointer_to(address, ty);
        let pointer = self.writable(pointer);
        let ([mask, align], count) = self.memory_operands(access.align, operation);
        self.frame.code.push_first(Op::Store, [pointer.id, value.id, mask, align], 2 + count, self.origin);
        Typed::NONE
    }

    pub(super) fn is_read_only(&self, pointer: Typed) -> bool {
        use StorageClass::{CodeSectionINTEL, Input, UniformConstant};
        matches!(self.class_of(pointer), UniformConstant | Input | CodeSectionINTEL)
    }

    pub(super) fn writable(&mut self, pointer: Typed) -> Typed {
        if self.is_read_only(pointer) {
            self.refuse("this writes to constant memory");
        }
        pointer
    }

    /// The memory operands mask and its parameter, and how many of the two are needed.
    #[inline(always)]
    pub(super) fn memory_operands(
        &self,
        align: Option<Align>,
        operation: &Operation<'_>,
    ) -> ([u32; 2], usize) {
        let is_nontemporal =
            |inst: InstId| self.module.attached(self.frame.body[inst].attachments, "nontemporal").is_some();
        let mut mask = MemoryAccess::empty();
        mask.set(MemoryAccess::VOLATILE, operation.flags.contains(Flags::VOLATILE));
        if self.has_nontemporal && operation.inst.is_some_and(is_nontemporal) {
            mask |= MemoryAccess::NONTEMPORAL;
        }
        match align {
            Some(align) if !self.target.is_vulkan() => {
                ([(mask | MemoryAccess::ALIGNED).bits(), alignment_literal(align)], 2)
            }
            _ => ([mask.bits(), 0], usize::from(!mask.is_empty())),
        }
    }

    /// `llvm.memcpy`, with the alignment of each side.
    pub(super) fn copy_memory(
        &mut self,
        arguments: &[Value],
        aligns: [Option<Align>; 2],
        operation: &Operation<'_>,
    ) {
        let &[target, source, size, ..] = arguments else { return };
        if self.module.as_int(size) == Some(0) || is_undefined(self.module, size) {
            return;
        }
        let mut flags = Flags::empty();
        flags.set(
            Flags::VOLATILE,
            arguments.last().and_then(|&last| self.module.as_int(last)) == Some(1) && arguments.len() > 3,
        );
        let align = aligns[0].min(aligns[1]).or(Some(Align(0)));
        let (operands, count) = self.memory_operands(align, &Operation { flags, ..*operation });
        let (target, source) = (self.pointer(target), self.pointer(source));
        let ids = [self.writable(target).id, source.id, self.value(size).id];
        self.frame.code.push_parts(Op::CopyMemorySized, &ids, &operands[..count], self.origin);
    }
}

/// A smaller alignment is true too, so one past 32 bits is capped.
pub(super) fn alignment_literal(align: Align) -> u32 {
    1 << align.0.min(31)
}
