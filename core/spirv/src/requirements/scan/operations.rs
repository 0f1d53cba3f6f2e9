//! What operations need because of their operands' types and values.

use super::{Cause, HOLDS_8_BITS, HOLDS_BFLOAT, Scan, is_type};
use crate::grammar::{self, Class, ExtSet, OperandKind};
use crate::spv::{Dim, GroupOperation, ImageFormat, ImageOperands, Op, OpenclStd100Op, Scope, StorageClass};
use crate::{Id, Inst, NumberType, Version};

fn operand_type(inst: Inst<'_>, at: usize) -> Option<Inst<'_>> {
    inst.module().def(inst.module().type_of(inst.id_arg(at))?)
}

impl Scan {
    pub(super) fn variable_pointer(&mut self, inst: Inst<'_>, ty: Id) {
        use Op::*;
        if matches!(inst.op(), Select | Phi | FunctionCall | PtrAccessChain | Load | ConstantNull)
            && let Some(pointer) = inst.module().def(ty).filter(|ty| ty.op() == TypePointer)
        {
            let what = "a pointer that is chosen at run time";
            match StorageClass::from_u32(pointer.arg(0)) {
                Some(StorageClass::StorageBuffer) => need!(self, inst, what, VariablePointersStorageBuffer),
                Some(StorageClass::Workgroup) => need!(self, inst, what, VariablePointers),
                _ => {}
            }
        }
    }

    pub(super) fn image_access(&mut self, inst: Inst<'_>) {
        if self.is_kernel {
            if Self::uses_mipmaps(inst) {
                need!(self, inst, "a level of detail", ImageMipmap);
            }
            return;
        }
        let lacks_format = operand_type(inst, 0).is_some_and(|image| {
            image.op() == Op::TypeImage
                && image.arg(6) == ImageFormat::Unknown as u32
                && image.arg(1) != Dim::DimSubpassData as u32
        });
        match inst.op() {
            Op::ImageRead | Op::ImageSparseRead if lacks_format => {
                need!(self, inst, "reading an image of unknown format", StorageImageReadWithoutFormat);
            }
            Op::ImageWrite if lacks_format => {
                need!(self, inst, "writing an image of unknown format", StorageImageWriteWithoutFormat);
            }
            _ => {}
        }
    }

    /// Sampling always names a level, so level 0 does not count.
    fn uses_mipmaps(inst: Inst<'_>) -> bool {
        let is_zero = |&id: &u32| {
            let constant =
                inst.module().def(Id(id)).filter(|it| matches!(it.op(), Op::Constant | Op::ConstantNull));
            constant.is_some_and(|constant| constant.args().iter().all(|&word| word == 0))
        };
        let Some(mask) = inst.operands().find(|operand| operand.kind == OperandKind::ImageOperands) else {
            return inst.op() == Op::ImageQueryLevels;
        };
        let bits = ImageOperands::from_bits_retain(mask.word());
        let is_base_level =
            inst.op() == Op::ImageSampleExplicitLod && inst.args().get(mask.at + 1).is_some_and(is_zero);
        bits.contains(ImageOperands::GRAD) || bits.contains(ImageOperands::LOD) && !is_base_level
    }

    pub(super) fn atomic_or_barrier(&mut self, inst: Inst<'_>) {
        let stored = (inst.op() == Op::AtomicStore).then(|| inst.module().type_of(inst.id_arg(3))).flatten();
        let number = inst.result_type().or(stored).and_then(|ty| inst.module().number_type(ty));
        let name = inst.info().name();
        match (inst.op(), number.map(NumberType::width)) {
            (Op::AtomicFAddEXT, Some(16)) => need!(self, inst, name, AtomicFloat16AddEXT),
            (Op::AtomicFAddEXT, Some(32)) => need!(self, inst, name, AtomicFloat32AddEXT),
            (Op::AtomicFAddEXT, Some(64)) => need!(self, inst, name, AtomicFloat64AddEXT),
            (Op::AtomicFMinEXT | Op::AtomicFMaxEXT, width) => match width {
                Some(16) => need!(self, inst, name, AtomicFloat16MinMaxEXT),
                Some(32) => need!(self, inst, name, AtomicFloat32MinMaxEXT),
                Some(64) => need!(self, inst, name, AtomicFloat64MinMaxEXT),
                _ => need!(self, inst, name, AtomicFloat16VectorNV),
            },
            (Op::AtomicFAddEXT, None) => need!(self, inst, name, AtomicFloat16VectorNV),
            _ if matches!(number, Some(NumberType::Int { width: 64, .. })) => {
                need!(self, inst, "a 64-bit atomic operation", Int64Atomics);
            }
            _ => {}
        }
        let is_device = |scope: Id| inst.module().constant_int(scope) == Some(Scope::Device as u64);
        if self.has_vulkan_memory_model
            && inst.operands().any(|operand| operand.kind == OperandKind::IdScope && is_device(operand.id()))
        {
            need!(self, inst, "the Device scope", VulkanMemoryModelDeviceScope);
        }
    }

    pub(super) fn non_uniform(&mut self, inst: Inst<'_>) {
        let arithmetic = Op::GroupNonUniformIAdd as u32..=Op::GroupNonUniformLogicalXor as u32;
        match inst.op() {
            op if arithmetic.contains(&(op as u32))
                && inst.arg(1) <= GroupOperation::ExclusiveScan as u32 =>
            {
                need!(self, inst, inst.info().name(), GroupNonUniformArithmetic);
            }
            Op::GroupNonUniformBroadcast | Op::GroupNonUniformQuadBroadcast
                if inst
                    .module()
                    .def(inst.id_arg(2))
                    .is_some_and(|it| it.info().class != Class::ConstantCreation) =>
            {
                self.since(Version::V1_5, "a broadcast from a lane that is not constant", inst);
            }
            _ => {}
        }
    }

    pub(super) fn extended(&mut self, inst: Inst<'_>) {
        if let Some((set, number)) = inst.ext_inst() {
            if let Some(item) = set.instruction(number) {
                self.needs.grammar(item.requirements(), || Cause::new(item.name(), inst.origin()));
            }
            if (set, number) == (ExtSet::OpenClStd, OpenclStd100Op::printf as u32)
                && let Some(format) = operand_type(inst, 2)
                && format.args().first().is_some_and(|&class| class != StorageClass::UniformConstant as u32)
            {
                let cause = Cause::new("a format string outside constant memory", inst.origin());
                self.needs.feature(None, Some("SPV_EXT_relaxed_printf_string_address_space"), cause);
            }
        } else if inst
            .result_id()
            .and_then(|id| inst.module().ext_set(id))
            .is_some_and(ExtSet::is_non_semantic)
        {
            let cause = Cause::new("a non-semantic instruction set", inst.origin());
            self.needs.feature(Some(Version::V1_6), Some("SPV_KHR_non_semantic_info"), cause);
        }
    }

    /// For the opcodes whose class has no rule.
    pub(super) fn rule_of(op: Op) -> Option<fn(&mut Self, Inst<'_>)> {
        Some(match op {
            Op::Select => Self::select,
            Op::Bitcast => Self::bitcast,
            Op::CopyMemory | Op::CopyMemorySized => Self::copy,
            Op::SpecConstantOp => Self::constant_operation,
            Op::SDot | Op::UDot | Op::SUDot | Op::SDotAccSat | Op::UDotAccSat | Op::SUDotAccSat => Self::dot,
            Op::Dot => Self::float_dot,
            _ => return None,
        })
    }

    fn copy(&mut self, inst: Inst<'_>) {
        if inst.operands().filter(|operand| operand.kind == OperandKind::MemoryAccess).count() > 1 {
            self.since(Version::V1_4, "a copy with two memory operands", inst);
        }
    }

    fn constant_operation(&mut self, inst: Inst<'_>) {
        if let Some(inner) = grammar::instruction(inst.arg(0) as u16) {
            self.needs.grammar(inner.requirements(), || Cause::new(inner.name(), inst.origin()));
        }
        if inst.arg(0) == Op::UConvert as u32 && !self.is_kernel {
            self.since(Version::V1_4, "UConvert in a specialisation constant", inst);
        }
    }

    fn float_dot(&mut self, inst: Inst<'_>) {
        if inst.result_type().is_some_and(|ty| self.holds(ty) & HOLDS_BFLOAT != 0) {
            need!(self, inst, "a dot product of bfloat16", BFloat16DotProductKHR);
        }
    }

    fn select(&mut self, inst: Inst<'_>) {
        match inst.result_type().and_then(|ty| inst.module().def(ty)).map(Inst::op) {
            Some(Op::TypeStruct | Op::TypeArray | Op::TypeMatrix) => {
                self.since(Version::V1_4, "a selection between composites", inst);
            }
            Some(Op::TypeVector) if is_type(inst, inst.module().type_of(inst.id_arg(0)), Op::TypeBool) => {
                self.since(Version::V1_4, "a selection between vectors by one condition", inst);
            }
            _ => {}
        }
    }

    fn bitcast(&mut self, inst: Inst<'_>) {
        let (to, from) = (inst.result_type(), inst.module().type_of(inst.id_arg(0)));
        let joins = |vector, pointer| {
            is_type(inst, vector, Op::TypeVector) && is_type(inst, pointer, Op::TypePointer)
        };
        if joins(to, from) || joins(from, to) {
            self.since(Version::V1_5, "a bitcast between a pointer and a vector", inst);
        }
    }

    fn dot(&mut self, inst: Inst<'_>) {
        match operand_type(inst, 0).filter(|ty| ty.op() == Op::TypeVector) {
            None => need!(self, inst, "a dot product of packed bytes", DotProductInput4x8BitPacked),
            Some(vector) if vector.arg(1) == 4 && self.holds(vector.id_arg(0)) & HOLDS_8_BITS != 0 => {
                need!(self, inst, "a dot product of four bytes", DotProductInput4x8Bit | DotProductInputAll);
            }
            Some(_) => need!(self, inst, "a dot product of integer vectors", DotProductInputAll),
        }
    }
}
