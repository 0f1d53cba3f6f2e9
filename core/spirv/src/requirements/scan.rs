//! One pass over a module's instructions for what they need: first what the grammar states, then
//! what only the specification's prose does.

use super::Environment;
use super::needs::{Cause, Needs};
use crate::grammar::{self, Category, Class, ExtSet, OperandKind};
use crate::spv::{AccessQualifier, Capability, Dim, FPEncoding, GroupOperation, ImageFormat, ImageOperands};
use crate::spv::{MemoryModel, Op, OpenclStd100Op, Scope, StorageClass};
use crate::{Draft, Id, Inst, Module, NumberType, Version};

/// Flags for the scalar types that a type holds, not counting those behind pointers.
const HOLDS_8_BITS: u8 = 1;
const HOLDS_16_BITS: u8 = 2;
const HOLDS_HALF: u8 = 4;
const HOLDS_BFLOAT: u8 = 8;

/// `need!(scan, inst, "what it is", A | B)` records that `inst` needs capability A or B.
macro_rules! need {
    ($scan:expr, $inst:expr, $what:expr, $($capability:ident)|+) => {
        $scan.needs.any_of(&[$(crate::spv::Capability::$capability as u32),+], Cause::new($what, $inst.origin()))
    };
}

pub(super) fn scan(module: &Module, draft: &Draft, environment: Environment) -> Needs {
    let mut scan = Scan {
        module,
        is_kernel: environment == Environment::Kernel,
        has_vulkan_memory_model: draft.memory_model == MemoryModel::Vulkan,
        holds: vec![0; module.id_limit()],
        needs: Needs::default(),
    };
    scan.modes(draft);
    for inst in module.insts() {
        scan.stated(inst);
        scan.unstated(inst);
    }
    scan.needs
}

struct Scan<'m> {
    module: &'m Module,
    is_kernel: bool,
    has_vulkan_memory_model: bool,
    /// The `HOLDS_` flags of each type.
    holds: Vec<u8>,
    needs: Needs,
}

impl<'m> Scan<'m> {
    fn modes(&mut self, draft: &Draft) {
        let origin = draft.model_origin;
        self.needs.enumerant(OperandKind::AddressingModel, draft.addressing_model as u32, origin);
        self.needs.enumerant(OperandKind::MemoryModel, draft.memory_model as u32, origin);
        for entry in &draft.entry_points {
            self.needs.enumerant(OperandKind::ExecutionModel, entry.model as u32, entry.origin);
        }
        if draft.entry_points.is_empty() {
            self.needs
                .any_of(&[Capability::Linkage as u32], Cause::new("a module without entry points", origin));
        }
    }

    #[inline]
    fn stated(&mut self, inst: Inst<'_>) {
        let info = inst.info();
        self.needs.grammar(info.requirements(), || Cause::new(info.name(), inst.origin()));
        if inst.plain_ids().is_none() {
            self.stated_for_operands(inst);
        }
    }

    fn stated_for_operands(&mut self, inst: Inst<'_>) {
        for operand in inst.operands() {
            match operand.kind.category() {
                Category::ValueEnum => self.needs.enumerant(operand.kind, operand.word(), inst.origin()),
                Category::BitEnum => grammar::mask_bits(operand.word())
                    .for_each(|bit| self.needs.enumerant(operand.kind, bit, inst.origin())),
                _ => {}
            }
        }
    }

    #[inline]
    fn unstated(&mut self, inst: Inst<'m>) {
        if let Some(ty) = inst.result_type() {
            if self.holds(ty) & HOLDS_HALF != 0 {
                need!(self, inst, "a 16-bit floating-point value", Float16);
            }
            if !self.is_kernel {
                self.variable_pointer(inst, ty);
            }
        }
        match inst.info().class {
            Class::TypeDeclaration => self.type_declaration(inst),
            Class::Atomic | Class::Barrier => self.atomic_or_barrier(inst),
            Class::Image => self.image_access(inst),
            Class::NonUniform => self.non_uniform(inst),
            Class::Extension => self.extended(inst),
            _ => self.other(inst),
        }
    }

    #[inline]
    fn holds(&self, ty: Id) -> u8 {
        self.holds.get(ty.index()).copied().unwrap_or(0)
    }

    fn type_of(&self, value: Id) -> Option<Inst<'m>> {
        self.module.def(self.module.type_of(value)?)
    }

    fn is(&self, ty: Option<Id>, op: Op) -> bool {
        ty.and_then(|ty| self.module.def(ty)).is_some_and(|ty| ty.op() == op)
    }

    fn since(&mut self, version: Version, what: &'static str, inst: Inst<'_>) {
        self.needs.feature(Some(version), None, Cause::new(what, inst.origin()));
    }

    fn type_declaration(&mut self, ty: Inst<'_>) {
        let Some(id) = ty.result_id() else { return };
        let mut holds = 0;
        match ty.op() {
            Op::TypeInt | Op::TypeFloat => holds = self.number(ty, id),
            Op::TypePointer => self.narrow_storage(ty),
            Op::TypeImage => self.image_type(ty),
            Op::TypeSampler if self.is_kernel => need!(self, ty, "a sampler", ImageBasic),
            Op::TypeFunction => {}
            Op::TypeArray => holds = self.holds(ty.id_arg(0)),
            _ => ty.for_each_id(|_, part| holds |= self.holds(part)),
        }
        self.holds[id.index()] = holds;
        match ty.op() {
            Op::TypeVector => self.vector(ty),
            Op::TypeCooperativeMatrixKHR if holds & HOLDS_BFLOAT != 0 => {
                need!(self, ty, "a cooperative matrix of bfloat16", BFloat16CooperativeMatrixKHR);
            }
            _ => {}
        }
    }

    /// Returns the type's `HOLDS_` flags.
    fn number(&mut self, ty: Inst<'_>, id: Id) -> u8 {
        let Some(number) = self.module.number_type(id) else { return 0 };
        let mut holds = 0;
        match number {
            NumberType::Int { width, .. } => match width {
                4 => need!(self, ty, "a 4-bit integer", ArbitraryPrecisionIntegersALTERA | Int4TypeINTEL),
                8 => need!(self, ty, "an 8-bit integer", Int8),
                16 => need!(self, ty, "a 16-bit integer", Int16),
                32 => {}
                64 => need!(self, ty, "a 64-bit integer", Int64),
                _ => need!(self, ty, "an integer of this width", ArbitraryPrecisionIntegersALTERA),
            },
            NumberType::Float { width: 16, encoding: None } => {
                holds = HOLDS_HALF;
                need!(self, ty, "a 16-bit floating-point type", Float16Buffer | Float16);
            }
            NumberType::Float { width: 64, .. } => need!(self, ty, "a 64-bit floating-point type", Float64),
            NumberType::Float { encoding, .. } if encoding == Some(FPEncoding::BFloat16KHR as u32) => {
                holds = HOLDS_BFLOAT;
            }
            NumberType::Float { .. } => {}
        }
        match number.width() {
            8 => holds | HOLDS_8_BITS,
            16 => holds | HOLDS_16_BITS,
            _ => holds,
        }
    }

    fn vector(&mut self, ty: Inst<'_>) {
        match ty.arg(1) {
            2..=4 => {}
            8 | 16 => need!(self, ty, "a vector of 8 or 16 components", Vector16 | LongVectorEXT),
            _ => need!(self, ty, "a vector of this length", VectorAnyINTEL | LongVectorEXT),
        }
        if self.is(Some(ty.id_arg(0)), Op::TypePointer) {
            need!(self, ty, "a vector of pointers", MaskedGatherScatterINTEL);
        }
    }

    fn narrow_storage(&mut self, pointer: Inst<'_>) {
        use StorageClass::*;
        let holds = if self.is_kernel { 0 } else { self.holds(pointer.id_arg(1)) };
        let class = StorageClass::from_u32(pointer.arg(0));
        if holds & HOLDS_8_BITS != 0 {
            let what = "8-bit data in this storage class";
            match class {
                Some(StorageBuffer | PhysicalStorageBuffer) => {
                    need!(self, pointer, what, StorageBuffer8BitAccess)
                }
                Some(Uniform) => need!(self, pointer, what, UniformAndStorageBuffer8BitAccess),
                Some(PushConstant) => need!(self, pointer, what, StoragePushConstant8),
                _ => {}
            }
        }
        if holds & HOLDS_16_BITS != 0 {
            let what = "16-bit data in this storage class";
            match class {
                Some(StorageBuffer | PhysicalStorageBuffer) => {
                    need!(self, pointer, what, StorageBuffer16BitAccess)
                }
                Some(Uniform) => need!(self, pointer, what, UniformAndStorageBuffer16BitAccess),
                Some(PushConstant) => need!(self, pointer, what, StoragePushConstant16),
                Some(Input | Output) => need!(self, pointer, what, StorageInputOutput16),
                _ => {}
            }
        }
    }

    fn variable_pointer(&mut self, inst: Inst<'_>, ty: Id) {
        use Op::*;
        if matches!(inst.op(), Select | Phi | FunctionCall | PtrAccessChain | Load | ConstantNull)
            && let Some(pointer) = self.module.def(ty).filter(|ty| ty.op() == TypePointer)
        {
            let what = "a pointer that is chosen at run time";
            match StorageClass::from_u32(pointer.arg(0)) {
                Some(StorageClass::StorageBuffer) => need!(self, inst, what, VariablePointersStorageBuffer),
                Some(StorageClass::Workgroup) => need!(self, inst, what, VariablePointers),
                _ => {}
            }
        }
    }

    fn image_type(&mut self, ty: Inst<'_>) {
        let (arrayed, multisampled, access) = (ty.arg(3) != 0, ty.arg(4) != 0, ty.args().get(7).copied());
        if self.is_kernel {
            need!(self, ty, "an image", ImageBasic);
        }
        if access == Some(AccessQualifier::ReadWrite as u32) {
            need!(self, ty, "a read-write image", ImageReadWrite);
        }
        let is_storage = ty.arg(5) == 2 || access.is_some_and(|it| it != AccessQualifier::ReadOnly as u32);
        match (Dim::from_u32(ty.arg(1)), is_storage) {
            (Some(Dim::Dim1D), true) => need!(self, ty, "a writable 1D image", Image1D),
            (Some(Dim::DimBuffer), true) => need!(self, ty, "a writable buffer image", ImageBuffer),
            (Some(Dim::DimRect), true) => need!(self, ty, "a writable rectangle image", ImageRect),
            (Some(Dim::DimCube), true) if arrayed => need!(self, ty, "a writable cube array", ImageCubeArray),
            (Some(Dim::DimCube), false) if arrayed => need!(self, ty, "a cube array", SampledCubeArray),
            _ => {}
        }
        if multisampled && ty.arg(5) == 2 && ty.arg(1) != Dim::DimSubpassData as u32 {
            need!(self, ty, "a multisampled storage image", StorageImageMultisample);
            if arrayed {
                need!(self, ty, "an array of multisampled storage images", ImageMSArray);
            }
        }
    }

    fn image_access(&mut self, inst: Inst<'_>) {
        if self.is_kernel {
            if self.uses_mipmaps(inst) {
                need!(self, inst, "a level of detail", ImageMipmap);
            }
            return;
        }
        let lacks_format = self.type_of(inst.id_arg(0)).is_some_and(|image| {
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
    fn uses_mipmaps(&self, inst: Inst<'_>) -> bool {
        let is_zero = |&id: &u32| {
            let constant =
                self.module.def(Id(id)).filter(|it| matches!(it.op(), Op::Constant | Op::ConstantNull));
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

    fn atomic_or_barrier(&mut self, inst: Inst<'_>) {
        let stored = (inst.op() == Op::AtomicStore).then(|| self.module.type_of(inst.id_arg(3))).flatten();
        let number = inst.result_type().or(stored).and_then(|ty| self.module.number_type(ty));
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
        let is_device = |scope: Id| self.module.constant_int(scope) == Some(Scope::Device as u64);
        if self.has_vulkan_memory_model
            && inst.operands().any(|operand| operand.kind == OperandKind::IdScope && is_device(operand.id()))
        {
            need!(self, inst, "the Device scope", VulkanMemoryModelDeviceScope);
        }
    }

    fn non_uniform(&mut self, inst: Inst<'_>) {
        let arithmetic = Op::GroupNonUniformIAdd as u32..=Op::GroupNonUniformLogicalXor as u32;
        match inst.op() {
            op if arithmetic.contains(&(op as u32))
                && inst.arg(1) <= GroupOperation::ExclusiveScan as u32 =>
            {
                need!(self, inst, inst.info().name(), GroupNonUniformArithmetic);
            }
            Op::GroupNonUniformBroadcast | Op::GroupNonUniformQuadBroadcast
                if self
                    .module
                    .def(inst.id_arg(2))
                    .is_some_and(|it| it.info().class != Class::ConstantCreation) =>
            {
                self.since(Version::V1_5, "a broadcast from a lane that is not constant", inst);
            }
            _ => {}
        }
    }

    fn extended(&mut self, inst: Inst<'_>) {
        if let Some((set, number)) = inst.ext_inst() {
            if let Some(item) = set.instruction(number) {
                self.needs.grammar(item.requirements(), || Cause::new(item.name(), inst.origin()));
            }
            if (set, number) == (ExtSet::OpenClStd, OpenclStd100Op::printf as u32)
                && let Some(format) = self.type_of(inst.id_arg(2))
                && format.args().first().is_some_and(|&class| class != StorageClass::UniformConstant as u32)
            {
                let cause = Cause::new("a format string outside constant memory", inst.origin());
                self.needs.feature(None, Some("SPV_EXT_relaxed_printf_string_address_space"), cause);
            }
        } else if inst.result_id().and_then(|id| self.module.ext_set(id)).is_some_and(ExtSet::is_non_semantic)
        {
            let cause = Cause::new("a non-semantic instruction set", inst.origin());
            self.needs.feature(Some(Version::V1_6), Some("SPV_KHR_non_semantic_info"), cause);
        }
    }

    #[inline]
    fn other(&mut self, inst: Inst<'_>) {
        match inst.op() {
            Op::Select => self.select(inst),
            Op::Bitcast => self.bitcast(inst),
            Op::CopyMemory | Op::CopyMemorySized
                if inst.operands().filter(|operand| operand.kind == OperandKind::MemoryAccess).count()
                    > 1 =>
            {
                self.since(Version::V1_4, "a copy with two memory operands", inst);
            }
            Op::SpecConstantOp => {
                if let Some(inner) = grammar::instruction(inst.arg(0) as u16) {
                    self.needs.grammar(inner.requirements(), || Cause::new(inner.name(), inst.origin()));
                }
                if inst.arg(0) == Op::UConvert as u32 && !self.is_kernel {
                    self.since(Version::V1_4, "UConvert in a specialisation constant", inst);
                }
            }
            Op::SDot | Op::UDot | Op::SUDot | Op::SDotAccSat | Op::UDotAccSat | Op::SUDotAccSat => {
                self.dot(inst)
            }
            Op::Dot if inst.result_type().is_some_and(|ty| self.holds(ty) & HOLDS_BFLOAT != 0) => {
                need!(self, inst, "a dot product of bfloat16", BFloat16DotProductKHR);
            }
            _ => {}
        }
    }

    fn select(&mut self, inst: Inst<'_>) {
        match inst.result_type().and_then(|ty| self.module.def(ty)).map(Inst::op) {
            Some(Op::TypeStruct | Op::TypeArray | Op::TypeMatrix) => {
                self.since(Version::V1_4, "a selection between composites", inst);
            }
            Some(Op::TypeVector) if self.is(self.module.type_of(inst.id_arg(0)), Op::TypeBool) => {
                self.since(Version::V1_4, "a selection between vectors by one condition", inst);
            }
            _ => {}
        }
    }

    fn bitcast(&mut self, inst: Inst<'_>) {
        let (to, from) = (inst.result_type(), self.module.type_of(inst.id_arg(0)));
        let joins = |vector, pointer| self.is(vector, Op::TypeVector) && self.is(pointer, Op::TypePointer);
        if joins(to, from) || joins(from, to) {
            self.since(Version::V1_5, "a bitcast between a pointer and a vector", inst);
        }
    }

    fn dot(&mut self, inst: Inst<'_>) {
        match self.type_of(inst.id_arg(0)).filter(|ty| ty.op() == Op::TypeVector) {
            None => need!(self, inst, "a dot product of packed bytes", DotProductInput4x8BitPacked),
            Some(vector) if vector.arg(1) == 4 && self.holds(vector.id_arg(0)) & HOLDS_8_BITS != 0 => {
                need!(self, inst, "a dot product of four bytes", DotProductInput4x8Bit | DotProductInputAll);
            }
            Some(_) => need!(self, inst, "a dot product of integer vectors", DotProductInputAll),
        }
    }
}
