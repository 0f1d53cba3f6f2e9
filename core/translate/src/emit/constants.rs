//! Constants, each declared once.

use smallvec::SmallVec;
use spvlab_llvm::ir::{ConstId, ConstKind, Value};
use spvlab_spirv::spv::Op;

use super::function::Operation;
use super::{Emitter, SpirvType, Ty, Typed};

impl Emitter<'_> {
    #[inline]
    pub(super) fn constant(&mut self, id: ConstId) -> Typed {
        match self.constants[id] {
            Some(known) => known,
            None => {
                let in_function = std::mem::replace(&mut self.in_function, false);
                let declared = self.constant_anew(id);
                self.in_function = in_function;
                *self.constants[id].insert(declared)
            }
        }
    }

    fn constant_anew(&mut self, id: ConstId) -> Typed {
        let constant = &self.module.constants[id];
        if let ConstKind::Global(global) = constant.kind {
            return self.address(global);
        }
        let ty = self.lower(constant.ty);
        match &constant.kind {
            ConstKind::Int(bits) if self.is_image_or_sampler(ty) => self.sampler_constant(*bits),
            ConstKind::Int(bits) | ConstKind::Float(bits) => self.int(ty, *bits),
            ConstKind::WideInt(value) => self.number(ty, &value.to_u32_digits()),
            ConstKind::Null => self.null(ty),
            ConstKind::Undef | ConstKind::Poison => self.undefined(ty),
            ConstKind::Bytes(bytes) => {
                let members: Vec<_> = bytes.iter().map(|&byte| self.int(Ty::U8, byte.into()).id).collect();
                self.composite_constant(ty, &members)
            }
            ConstKind::Splat(lane) => {
                let lane = self.constant(*lane).id;
                self.composite_constant(ty, &vec![lane; self.lanes(ty) as usize])
            }
            ConstKind::Aggregate(members) => {
                let members: Vec<_> =
                    members.iter().map(|&member| self.operand(Value::Const(member)).id).collect();
                self.composite_constant(ty, &members)
            }
            ConstKind::Expression { op, flags, operands } => {
                let operands: SmallVec<[_; 4]> =
                    operands.iter().map(|&operand| Value::Const(operand)).collect();
                self.operation(&Operation {
                    op: *op,
                    flags: *flags,
                    ty: constant.ty,
                    operands: &operands,
                    inst: None,
                })
            }
            ConstKind::Wrapper { operands, .. } if operands.len() == 1 => self.constant(operands[0]),
            kind => {
                self.refuse(match kind {
                    ConstKind::InlineAsm(_) => "SPIR-V has no inline assembly",
                    ConstKind::BlockAddress { .. } => "SPIR-V cannot take the address of a block",
                    _ => "SPIR-V has no constant of this kind",
                });
                self.undefined(ty)
            }
        }
    }

    /// Declares a constant unless an equal one exists.
    pub fn declare(&mut self, op: Op, ty: Ty, operands: &[u32]) -> Typed {
        let key = (op, ty, SmallVec::from_slice(operands));
        if let Some(&id) = self.declared.get(&key) {
            return Typed { id, ty };
        }
        let declared = self.declare_anew(op, ty, operands);
        self.declared.insert(key, declared.id);
        declared
    }

    pub fn declare_anew(&mut self, op: Op, ty: Ty, operands: &[u32]) -> Typed {
        let (type_id, id) = (self.type_id(ty), self.fresh_id());
        self.out.globals.push_parts(op, &[type_id, id], operands, self.origin);
        use Op::{
            SpecConstant, SpecConstantComposite, SpecConstantFalse, SpecConstantOp, SpecConstantTrue,
            Variable,
        };
        if matches!(
            op,
            SpecConstant
                | SpecConstantComposite
                | SpecConstantFalse
                | SpecConstantOp
                | SpecConstantTrue
                | Variable
        ) {
            self.specialised.insert(id);
        }
        Typed { id, ty }
    }

    pub fn is_specialised(&self, id: u32) -> bool {
        self.specialised.contains(&id)
    }

    /// An operation on constants, for an initialiser.
    pub(super) fn constant_operation(&mut self, op: Op, ty: Ty, operands: &[u32]) -> Typed {
        match op {
            Op::CompositeConstruct => self.composite_constant(ty, operands),
            _ => self.declare(Op::SpecConstantOp, ty, &[&[op as u32], operands].concat()),
        }
    }

    pub fn composite_constant(&mut self, ty: Ty, members: &[u32]) -> Typed {
        let specialised = members.iter().any(|member| self.specialised.contains(member));
        self.declare(if specialised { Op::SpecConstantComposite } else { Op::ConstantComposite }, ty, members)
    }

    /// A number or boolean with these low bits, in every lane if `ty` is a vector.
    pub fn int(&mut self, ty: Ty, bits: u64) -> Typed {
        match *self.kind(ty) {
            SpirvType::Bool => {
                self.declare(if bits & 1 == 1 { Op::ConstantTrue } else { Op::ConstantFalse }, ty, &[])
            }
            SpirvType::Vector(..) if bits == 0 => self.null(ty),
            SpirvType::Vector(scalar, lanes) => {
                let lane = self.int(scalar, bits).id;
                self.composite_constant(ty, &vec![lane; lanes as usize])
            }
            _ => self.number(ty, &[bits as u32, (bits >> 32) as u32]),
        }
    }

    /// The id of a 32-bit constant.
    pub fn word(&mut self, value: u32) -> u32 {
        self.declare(Op::Constant, Ty::U32, &[value]).id
    }

    /// An integer, or each integer lane, with every bit set.
    pub fn all_ones(&mut self, ty: Ty) -> Typed {
        let words = vec![u32::MAX; self.int_bits(ty).unwrap_or(32).div_ceil(32) as usize];
        let lane = self.number(self.scalar(ty), &words);
        match self.lanes(ty) {
            1 => lane,
            lanes => self.composite_constant(ty, &vec![lane.id; lanes as usize]),
        }
    }

    fn number(&mut self, ty: Ty, digits: &[u32]) -> Typed {
        let words = self.literal(ty, digits);
        self.declare(Op::Constant, ty, &words)
    }

    /// The words of a literal of this type, from its 32-bit digits, lowest first.
    pub fn literal(&self, ty: Ty, digits: &[u32]) -> SmallVec<[u32; 4]> {
        let bits = match *self.kind(ty) {
            SpirvType::Int { bits, .. } => bits,
            SpirvType::Float(kind) => kind.bits(),
            _ => 32,
        };
        let digit = |at: u32| {
            digits.get(at as usize / 32).unwrap_or(&0) & u32::MAX >> 32u32.saturating_sub(bits - at)
        };
        (0..bits).step_by(32).map(digit).collect()
    }

    pub fn null(&mut self, ty: Ty) -> Typed {
        match self.kind(ty) {
            SpirvType::Bool | SpirvType::Int { .. } | SpirvType::Float(_) => self.int(ty, 0),
            _ if self.has_null(ty) => self.declare(Op::ConstantNull, ty, &[]),
            _ => self.undefined(ty),
        }
    }

    fn has_null(&self, ty: Ty) -> bool {
        match self.kind(ty) {
            SpirvType::Array { element, .. } => self.has_null(*element),
            SpirvType::Struct { fields, .. } => {
                !self.is_too_large(ty) && fields.iter().all(|&field| self.has_null(field))
            }
            SpirvType::Handle(op, _) => {
                matches!(op, Op::TypeEvent | Op::TypeDeviceEvent | Op::TypeReserveId | Op::TypeQueue)
            }
            SpirvType::Image(_) | SpirvType::SampledImage(_) | SpirvType::Opaque(_) => false,
            _ => true,
        }
    }

    pub fn undefined(&mut self, ty: Ty) -> Typed {
        if ty == Ty::VOID { Typed::NONE } else { self.declare(Op::Undef, ty, &[]) }
    }

    /// An OpenCL C sampler literal: bit 0 normalises coordinates, bits 1 to 3 are the addressing
    /// mode, and bit 5 asks for linear filtering.
    pub fn sampler_constant(&mut self, bits: u64) -> Typed {
        let ty = self.sampler_type();
        let bits = bits as u32;
        self.declare(Op::ConstantSampler, ty, &[bits >> 1 & 7, bits & 1, bits >> 5 & 1])
    }
}
