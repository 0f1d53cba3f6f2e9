//! Pointer types. Each use asks for the type that it needs and gets a cast if the value has
//! another, so a poor guess at a pointee costs an instruction and nothing else.

use smallvec::SmallVec;
use spvlab_llvm::ir::{ConstKind, Flags, GlobalId, Type, TypeId, Value};
use spvlab_spirv::spv::{Op, StorageClass};

use super::function::Operation;
use super::{Emitter, SpirvType, Ty, Typed};
use crate::inference::byte_stride;
use crate::queries::as_alloca;

pub(super) const FUNCTION_POINTERS: &str = "SPV_INTEL_function_pointers";

impl Emitter<'_> {
    /// `value` as exactly the type `wanted`.
    #[inline]
    pub fn coerced(&mut self, value: Value, wanted: Ty) -> Typed {
        if matches!(value, Value::Const(_))
            && let Some(constant) = self.constant_of_type(value, wanted)
        {
            return constant;
        }
        let value = self.value(value);
        if value.ty == wanted { value } else { self.convert(value, wanted) }
    }

    /// Null and undefined values are made at the wanted type, and so is a sampler given as a number.
    fn constant_of_type(&mut self, value: Value, wanted: Ty) -> Option<Typed> {
        match self.module.const_kind(value)? {
            ConstKind::Undef | ConstKind::Poison if !self.frame.freezes => Some(self.undefined(wanted)),
            ConstKind::Null | ConstKind::Undef | ConstKind::Poison => Some(self.null(wanted)),
            &ConstKind::Int(bits) if *self.kind(wanted) == SpirvType::Handle(Op::TypeSampler, None) => {
                Some(self.sampler_constant(bits))
            }
            _ => None,
        }
    }

    pub fn convert(&mut self, value: Typed, wanted: Ty) -> Typed {
        match (self.kind(value.ty), self.as_pointer(wanted)) {
            _ if value.ty == wanted => value,
            (&SpirvType::FunctionAddress(function), Some(_)) => self.function_pointer(function, wanted),
            (SpirvType::Pointer(..), Some((class, pointee))) => {
                let pointer = self.with_class(value, class);
                self.repoint(pointer, pointee)
            }
            (SpirvType::Int { .. } | SpirvType::Bool, None) if self.is_scalar_integer(wanted) => {
                self.resize(value, wanted, false)
            }
            _ => {
                self.refuse("this value is used as two types that SPIR-V cannot convert between");
                self.undefined(wanted)
            }
        }
    }

    fn is_scalar_integer(&self, ty: Ty) -> bool {
        matches!(self.kind(ty), SpirvType::Int { .. } | SpirvType::Bool)
    }

    /// `value` as a pointer, with the pointee and storage class that it has.
    #[inline]
    pub fn pointer(&mut self, value: Value) -> Typed {
        let pointer = self.value(value);
        if self.as_pointer(pointer.ty).is_some() {
            return pointer;
        }
        let class =
            self.module.types.address_space(self.type_of(value)).map(|space| self.storage_class(space));
        let ty = self.pointer_type(class.unwrap_or(StorageClass::Generic), Ty::U8);
        self.convert(pointer, ty)
    }

    /// `value` as a pointer to `pointee`, in the storage class that it has.
    #[inline(always)]
    pub fn pointer_to(&mut self, value: Value, pointee: Ty) -> Typed {
        if let Value::Inst(_) = value
            && let pointer = self.value(value)
            && self.as_pointer(pointer.ty).is_some_and(|(_, has)| has == pointee)
        {
            return pointer;
        }
        self.converted_pointer(value, pointee)
    }

    #[inline(never)]
    fn converted_pointer(&mut self, value: Value, pointee: Ty) -> Typed {
        if let Value::Const(constant) = value
            && !matches!(self.module.constants[constant].kind, ConstKind::Global(_))
            && let Some(space) = self.module.types.address_space(self.module.constants[constant].ty)
        {
            let class = self.storage_class(space);
            let ty = self.pointer_type(class, pointee);
            if let Some(constant) = self.constant_of_type(value, ty) {
                return constant;
            }
        }
        let pointer = self.pointer(value);
        self.repoint(pointer, pointee)
    }

    /// The same for atomics and extended instructions, which know device and host memory only as global.
    pub fn core_pointer_to(&mut self, value: Value, pointee: Ty) -> Typed {
        let pointer = self.pointer_to(value, pointee);
        match self.class_of(pointer) {
            StorageClass::DeviceOnlyALTERA | StorageClass::HostOnlyALTERA => {
                self.with_class(pointer, StorageClass::CrossWorkgroup)
            }
            _ => pointer,
        }
    }

    pub fn class_of(&self, pointer: Typed) -> StorageClass {
        self.as_pointer(pointer.ty).map_or(StorageClass::Function, |(class, _)| class)
    }

    pub fn pointee_of(&self, pointer: Typed) -> Ty {
        self.as_pointer(pointer.ty).map_or(Ty::U8, |(_, pointee)| pointee)
    }

    /// A type that two pointers of one address space can both have.
    pub fn common_pointer_type(&mut self, left: Value, right: Value) -> Ty {
        let pointer = self.pointer(if matches!(left, Value::Const(_)) { right } else { left });
        let canonical = self.lower(self.type_of(left));
        let class = self.as_pointer(canonical).map_or(self.class_of(pointer), |(class, _)| class);
        self.pointer_type(class, self.pointee_of(pointer))
    }

    #[inline]
    pub fn repoint(&mut self, pointer: Typed, pointee: Ty) -> Typed {
        if self.pointee_of(pointer) == pointee { pointer } else { self.cast_pointee(pointer, pointee) }
    }

    fn cast_pointee(&mut self, pointer: Typed, pointee: Ty) -> Typed {
        let ty = self.pointer_type(self.class_of(pointer), pointee);
        if let Some(&made) = self.frame.casts.get(&(pointer.id, ty)).filter(|_| self.in_function) {
            return made;
        }
        let made = match self.leading_depth(self.pointee_of(pointer), pointee) {
            Some(depth) => self.because("This use wants a pointer to the first member.", |this| {
                let mut operands = vec![this.word(0); depth + 1];
                operands[0] = pointer.id;
                this.inst(this.access_chain(true, false), ty, &operands)
            }),
            None => {
                self.because("This use wants a pointer to another type than the value points to.", |this| {
                    if this.target.is_vulkan() {
                        this.refuse("logical SPIR-V cannot cast a pointer to another pointee type");
                    }
                    this.inst(Op::Bitcast, ty, &[pointer.id])
                })
            }
        };
        if self.in_function {
            self.frame.casts.insert((pointer.id, ty), made);
        }
        made
    }

    /// How many first members lead from `outer` to `inner`.
    fn leading_depth(&self, outer: Ty, inner: Ty) -> Option<usize> {
        let is_indexed = |ty: Ty| self.lanes(ty) == 1 || self.target.is_vulkan();
        std::iter::successors(Some(outer), |&ty| self.member(ty, 0).filter(|_| is_indexed(ty)))
            .position(|ty| ty == inner)
    }

    fn with_class(&mut self, pointer: Typed, class: StorageClass) -> Typed {
        if self.class_of(pointer) == class {
            return pointer;
        }
        self.because("This use wants a pointer of another storage class.", |this| {
            this.generic_cast(pointer, class).unwrap_or_else(|| {
                let (ty, size) = (this.pointer_type(class, this.pointee_of(pointer)), this.size_type());
                let address = this.inst(Op::ConvertPtrToU, size, &[pointer.id]);
                this.inst(Op::ConvertUToPtr, ty, &[address.id])
            })
        })
    }

    /// Casts to or from the generic storage class, if the other one is part of it.
    pub(super) fn generic_cast(&mut self, pointer: Typed, to: StorageClass) -> Option<Typed> {
        use StorageClass::{CrossWorkgroup, DeviceOnlyALTERA, Function, Generic, HostOnlyALTERA, Workgroup};
        let op = match (self.class_of(pointer), to) {
            (from, _) if from == to => return Some(pointer),
            (Function | Workgroup | CrossWorkgroup, Generic) => Op::PtrCastToGeneric,
            (Generic, Function | Workgroup | CrossWorkgroup) => Op::GenericCastToPtr,
            (DeviceOnlyALTERA | HostOnlyALTERA, CrossWorkgroup) => Op::PtrCastToCrossWorkgroupALTERA,
            (CrossWorkgroup, DeviceOnlyALTERA | HostOnlyALTERA) => Op::CrossWorkgroupCastToPtrALTERA,
            (DeviceOnlyALTERA | HostOnlyALTERA, Generic) | (Generic, DeviceOnlyALTERA | HostOnlyALTERA) => {
                let global = self.generic_cast(pointer, CrossWorkgroup)?;
                return self.generic_cast(global, to);
            }
            _ => return None,
        };
        let ty = self.pointer_type(to, self.pointee_of(pointer));
        Some(self.inst(op, ty, &[pointer.id]))
    }

    /// A block literal holds its function's address, but clang always calls the function by name.
    fn function_pointer(&mut self, id: GlobalId, wanted: Ty) -> Typed {
        let is_block = self.module.global_name(id).contains("_block_invoke");
        let function =
            self.module.function(id).filter(|_| !is_block || self.target.allows(FUNCTION_POINTERS));
        let Some(function) =
            function.filter(|_| self.need_extension(FUNCTION_POINTERS, "a function's address"))
        else {
            return self.null(wanted);
        };
        let (function, class) =
            (self.function(id, function), self.storage_class(self.module.globals[id].space));
        let ty = self.pointer_type(class, function.ty);
        let pointer = self.declare(Op::ConstantFunctionPointerINTEL, ty, &[function.id]);
        self.convert(pointer, wanted)
    }

    fn access_chain(&self, in_bounds: bool, with_element: bool) -> Op {
        match (in_bounds && !self.target.is_vulkan(), with_element) {
            (true, true) => Op::InBoundsPtrAccessChain,
            (true, false) => Op::InBoundsAccessChain,
            (false, true) => Op::PtrAccessChain,
            (false, false) => Op::AccessChain,
        }
    }

    pub(super) fn element_pointer(&mut self, source: TypeId, operation: &Operation<'_>) -> Typed {
        let (base, indices) = (operation.operands[0], &operation.operands[1..]);
        let Some((&element, members)) = indices.split_first() else { return self.pointer(base) };
        let in_bounds = operation.flags.contains(Flags::INBOUNDS);
        if members.is_empty()
            && let Some(stride) = byte_stride(&self.module.types, source)
            && let Some(typed) = self.offset_pointer(base, stride, element, operation)
        {
            return typed;
        }
        let mut pointee = self.lower(source);
        if let Some(array) = self.array_variable_of(base, pointee) {
            let operands = [&[array.id][..], &self.ids(indices)].concat();
            return self.chain(self.access_chain(in_bounds, false), array, pointee, members, &operands);
        }
        if !self.is_sized(pointee) {
            pointee = Ty::U8;
        }
        let base = self.pointer_to(base, pointee);
        let with_element = members.is_empty() || self.module.as_int(element) != Some(0);
        let mut operands = self.ids(if with_element { indices } else { members });
        operands.insert(0, base.id);
        self.chain(self.access_chain(in_bounds, with_element), base, pointee, members, &operands)
    }

    fn is_sized(&self, ty: Ty) -> bool {
        !matches!(self.kind(ty), SpirvType::Opaque(_) | SpirvType::Function(..))
    }

    /// `base`, if it is a whole variable that holds an array of `element`.
    fn array_variable_of(&mut self, base: Value, element: Ty) -> Option<Typed> {
        let is_variable = self.module.as_global(base).is_some() || as_alloca(self.frame.body, base).is_some();
        let pointer = is_variable.then(|| self.pointer(base))?;
        matches!(*self.kind(self.pointee_of(pointer)), SpirvType::Array { element: found, .. } if found == element)
            .then_some(pointer)
    }

    /// An access chain whose result points to the member of `outer` that `members` select.
    pub fn chain(&mut self, op: Op, base: Typed, outer: Ty, members: &[Value], operands: &[u32]) -> Typed {
        let select =
            |ty, &index: &Value| self.member(ty, self.module.as_int(index).unwrap_or(0)).unwrap_or(ty);
        let ty = self.pointer_type(self.class_of(base), members.iter().fold(outer, select));
        self.inst(op, ty, operands)
    }

    /// Turns a step counted in bytes back into elements and members, where it fits them.
    fn offset_pointer(
        &mut self,
        base: Value,
        stride: u64,
        count: Value,
        operation: &Operation<'_>,
    ) -> Option<Typed> {
        let (types, layout) = (&self.module.types, &self.target.layout);
        let in_bounds = operation.flags.contains(Flags::INBOUNDS);
        let (pointer, wanted) = (self.pointer(base), self.inferred_pointee(operation));
        let held =
            self.source_type(self.pointee_of(pointer)).filter(|_| self.is_sized(self.pointee_of(pointer)));
        let Some(offset) = self.module.as_signed(count).and_then(|count| count.checked_mul(stride as i64))
        else {
            let element =
                [held, wanted].into_iter().flatten().find(|&ty| layout.size(types, ty) == stride)?;
            let element = self.lower(element);
            let operands = [self.repoint(pointer, element).id, self.value(count).id];
            return Some(self.chain(self.access_chain(in_bounds, true), pointer, element, &[], &operands));
        };
        let fitting = |outer: TypeId, wanted| Some((outer, self.path_to_offset(outer, offset, wanted)?));
        let (outer, (element, members, found)) = (held.and_then(|held| fitting(held, wanted)))
            .or_else(|| held.and_then(|held| fitting(held, None)))
            .or_else(|| wanted.and_then(|wanted| fitting(wanted, None)))?;
        let (outer, found) = (self.lower(outer), self.lower(found));
        let mut operands: SmallVec<[u32; 8]> = smallvec::smallvec![self.repoint(pointer, outer).id];
        let with_element = element != 0 || members.is_empty();
        if with_element {
            operands.push(self.int(self.size_type(), element as u64).id);
        }
        operands.extend(members.into_iter().map(|member| self.word(member)));
        let ty = self.pointer_type(self.class_of(pointer), found);
        Some(self.inst(self.access_chain(in_bounds, with_element), ty, &operands))
    }

    /// The element of an array of `outer`, and the members within it, that start at `offset` and
    /// have the type `wanted`; without `wanted`, the outermost that start there.
    fn path_to_offset(
        &self,
        outer: TypeId,
        offset: i64,
        wanted: Option<TypeId>,
    ) -> Option<(i64, SmallVec<[u32; 4]>, TypeId)> {
        let (types, layout) = (&self.module.types, &self.target.layout);
        let size = i64::try_from(layout.size(types, outer)).ok().filter(|&size| size > 0)?;
        let (mut ty, mut rest, mut members) = (outer, offset.rem_euclid(size) as u64, SmallVec::new());
        while rest != 0 || wanted.is_some_and(|wanted| wanted != ty) {
            let (member, start) = match &types[ty] {
                Type::Array { element, len } => {
                    let stride = layout.size(types, *element);
                    let member = rest.checked_div(stride).filter(|member| member < len)?;
                    (member, member * stride)
                }
                Type::Struct { fields, .. } => {
                    let starts = (0..fields.len()).map(|field| layout.field_offset(types, ty, field));
                    (0..).zip(starts).take_while(|&(_, start)| start <= rest).last()?
                }
                _ => return None,
            };
            members.push(i32::try_from(member).ok()? as u32);
            (ty, rest) = (types.member(ty, member)?, rest - start);
        }
        Some((offset.div_euclid(size), members, ty))
    }
}
