//! Calls that are one instruction. The grammar says what each argument is.

use smallvec::SmallVec;
use spvlab_spirv::grammar::{self, Category, Class, OperandInfo, OperandKind, Quantifier};
use spvlab_spirv::spv::{Decoration, GroupOperation, Op, StorageClass};

use super::{Call, Handle, Lowered, Misfit, misfit};
use crate::emit::{Emitter, Scope, SpirvType, Ty, Typed};

/// What an operand must be, where the IR may have it as something else.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Any,
    Bool,
    Word,
    Handle(Handle),
    PointerTo(Op),
    /// A pointer to the result's type, or else to that of the argument at this position.
    Data(Option<usize>),
    Function,
}

fn role(op: Op, operand: &OperandInfo) -> Role {
    let opcode = grammar::info(op).name();
    match operand.name() {
        _ if matches!(operand.kind, OperandKind::IdScope | OperandKind::IdMemorySemantics) => Role::Word,
        "Predicate" | "Condition" => Role::Bool,
        "Vector" if matches!(op, Op::Any | Op::All) => Role::Bool,
        "Value" | "X" | "Operand" | "Operand 1" | "Operand 2"
            if opcode.contains("Logical") && gives_bool(op) =>
        {
            Role::Bool
        }
        "Pipe" => Role::Handle(Handle::Pipe(0)),
        "Reserve Id" => Role::Handle(Handle::RESERVE_ID),
        "Queue" => Role::Handle(Handle::QUEUE),
        "Sampler" => Role::Handle(Handle::SAMPLER),
        "Event" if op == Op::GroupAsyncCopy => Role::Handle(Handle::EVENT),
        "Event" => Role::Handle(Handle::DEVICE_EVENT),
        "Events List" => Role::PointerTo(Op::TypeEvent),
        "Wait Events" | "Ret Event" => Role::PointerTo(Op::TypeDeviceEvent),
        "Pointer" if op == Op::Store => Role::Data(Some(1)),
        "Pointer" if op == Op::AtomicStore => Role::Data(Some(3)),
        "Pointer" if op == Op::Load || opcode.starts_with("OpAtomic") => Role::Data(None),
        "Invoke" => Role::Function,
        _ => Role::Any,
    }
}

pub(super) fn role_at(op: Op, position: usize) -> Role {
    grammar::info(op).operands().get(position).map_or(Role::Any, |operand| role(op, operand))
}

pub(super) fn result_handle(op: Op) -> Option<Handle> {
    use Op::*;
    Some(match op {
        ReserveReadPipePackets
        | ReserveWritePipePackets
        | GroupReserveReadPipePackets
        | GroupReserveWritePipePackets => Handle::RESERVE_ID,
        ConstantSampler => Handle::SAMPLER,
        GetDefaultQueue => Handle::QUEUE,
        CreateUserEvent => Handle::DEVICE_EVENT,
        GroupAsyncCopy => Handle::EVENT,
        _ => return None,
    })
}

#[rustfmt::skip]
fn gives_bool(op: Op) -> bool {
    use Op::*;
    let info = grammar::info(op);
    (info.class == Class::RelationalAndLogical && op != Select)
        || (info.name().starts_with("OpGroup") && info.name().contains("Logical"))
        || matches!(
            op,
            GroupAll | GroupAny | GroupNonUniformElect | GroupNonUniformAll | GroupNonUniformAny
                | GroupNonUniformAllEqual | GroupNonUniformInverseBallot | GroupNonUniformBallotBitExtract
                | IsValidEvent | IsValidReserveId | AtomicFlagTestAndSet | PtrEqual | PtrNotEqual
        )
}

/// The operands of an instruction so far, and the position of the next argument.
struct Filling<'a> {
    op: Op,
    call: &'a Call<'a>,
    position: usize,
    words: Vec<u32>,
}

impl Emitter<'_> {
    pub(super) fn scoped_call(
        &mut self,
        op: Op,
        scope: Scope,
        operation: Option<GroupOperation>,
        call: &Call<'_>,
    ) -> Lowered {
        let leading: SmallVec<[u32; 2]> =
            [self.word(scope as u32)].into_iter().chain(operation.map(|it| it as u32)).collect();
        self.instruction_call(op, &leading, call)
    }

    /// `leading` are the first operands, one word each; the arguments are the rest.
    pub(super) fn instruction_call(&mut self, op: Op, leading: &[u32], call: &Call<'_>) -> Lowered {
        let words = match op {
            Op::SampledImage => {
                let (image, sampler) = (self.argument(call, 0)?, self.sampler_argument(call, 1)?);
                return Ok(self.sampled_image_value(image, sampler, call.result));
            }
            Op::GenericCastToPtrExplicit | Op::GenericCastToPtr | Op::PtrCastToGeneric => {
                return self.explicit_cast(op, call);
            }
            Op::AccessChain | Op::InBoundsAccessChain => return self.access_chain_call(op, call),
            Op::GroupAsyncCopy => {
                let scope = self.integer_argument(call, 0, Ty::U32)?;
                return self.async_copy_from(scope.id, 1, call);
            }
            Op::PtrDiff | Op::PtrEqual | Op::PtrNotEqual => {
                let left = self.typed_argument(call, 0)?;
                vec![left.id, self.coerced(call.argument(1)?, left.ty).id]
            }
            _ => self.grammar_operands(op, leading, call)?,
        };
        let info = grammar::info(op);
        match (info.has_result(), info.has_result_type()) {
            (false, _) => Ok(self.effect(op, &words)),
            (true, false) => misfit("is a declaration, which a call cannot stand for"),
            _ if call.result == Ty::VOID => misfit("has a result"),
            _ if info.class == Class::ConstantCreation || op == Op::ConstantPipeStorage => {
                Ok(self.declare(op, call.result, &words))
            }
            _ if gives_bool(op) => {
                let ty = self.shaped_like(call.result, Ty::BOOL);
                let truth = self.inst(op, ty, &words);
                Ok(self.truth_value(truth, call.result))
            }
            _ => {
                let result = self.inst(op, call.result, &words);
                Ok(self.with_suffixes(result, call))
            }
        }
    }

    pub(super) fn with_suffixes(&mut self, result: Typed, call: &Call<'_>) -> Typed {
        let suffixes = call.builtin.suffixes;
        if suffixes.saturated {
            self.decorate(result.id, Decoration::SaturatedConversion, &[]);
        }
        if let Some(mode) = suffixes.rounding {
            self.decorate(result.id, Decoration::FPRoundingMode, &[mode as u32]);
        }
        result
    }

    fn grammar_operands(&mut self, op: Op, leading: &[u32], call: &Call<'_>) -> Result<Vec<u32>, Misfit> {
        let mut filling = Filling { op, call, position: 0, words: leading.to_vec() };
        for operand in &grammar::info(op).operands()[leading.len()..] {
            let left = call.arguments.len().saturating_sub(filling.position);
            let times = match operand.quantifier {
                Quantifier::One => 1,
                Quantifier::Optional => left.min(1),
                Quantifier::Any => left,
            };
            (0..times).try_for_each(|_| self.push_operand(operand, &mut filling))?;
        }
        if filling.position < call.arguments.len() {
            return Err(Misfit(format!(
                "takes {} arguments, not {}",
                filling.position,
                call.arguments.len()
            )));
        }
        Ok(filling.words)
    }

    fn push_operand(&mut self, operand: &OperandInfo, filling: &mut Filling<'_>) -> Result<(), Misfit> {
        let (at, category) = (filling.position, operand.kind.category());
        filling.position += 1;
        if category == Category::Id {
            filling.words.push(self.id_operand(role(filling.op, operand), filling.call, at)?.id);
            return Ok(());
        }
        let literal = self.literal_argument(filling.call, at)?;
        filling.words.push(literal);
        let values: Vec<u32> = match category {
            Category::BitEnum => grammar::mask_bits(literal).collect(),
            Category::ValueEnum => vec![literal],
            _ => Vec::new(),
        };
        for value in values {
            let unknown = || {
                Misfit(format!(
                    "takes a {} as argument {}, and {literal} is none",
                    operand.kind.name(),
                    at + 1
                ))
            };
            for parameter in operand.kind.enumerant(value).ok_or_else(unknown)?.operands() {
                self.push_operand(parameter, filling)?;
            }
        }
        Ok(())
    }

    pub(super) fn id_operand(&mut self, role: Role, call: &Call<'_>, position: usize) -> Lowered {
        let argument = call.argument(position)?;
        let pointee = match role {
            Role::Any | Role::Handle(_) => return self.typed_argument(call, position),
            Role::Word => return self.integer_argument(call, position, Ty::U32),
            Role::Function => return self.invoked_function(argument),
            Role::Bool => return self.argument(call, position).map(|value| self.is_nonzero(value)),
            Role::PointerTo(op) => self.intern(SpirvType::Handle(op, None)),
            Role::Data(Some(stored)) => self.typed_argument(call, stored)?.ty,
            Role::Data(None) if matches!(call.result, Ty::VOID | Ty::BOOL) => Ty::U32,
            Role::Data(None) => call.result,
        };
        Ok(self.pointer_to(argument, pointee))
    }

    fn access_chain_call(&mut self, op: Op, call: &Call<'_>) -> Lowered {
        let base = self.pointer(call.argument(0)?);
        let indices = &call.arguments[1..];
        let operands = [&[base.id], &self.ids(indices)[..]].concat();
        Ok(self.chain(op, base, self.pointee_of(base), indices, &operands))
    }

    /// A cast to or from the generic storage class keeps the pointee.
    fn explicit_cast(&mut self, op: Op, call: &Call<'_>) -> Lowered {
        let Some((class, _)) = self.as_pointer(call.result) else { return misfit("returns a pointer") };
        let pointer = self.generic_argument(call)?;
        // In a module whose `ptr` is generic, this is still a cast to private memory.
        let class = if class == StorageClass::Generic && op != Op::PtrCastToGeneric {
            StorageClass::Function
        } else {
            class
        };
        let ty = self.pointer_type(class, self.pointee_of(pointer));
        Ok(match op {
            Op::GenericCastToPtrExplicit => self.inst(op, ty, &[pointer.id, class as u32]),
            _ => self.convert(pointer, ty),
        })
    }

    /// The first argument as a generic pointer.
    pub(super) fn generic_argument(&mut self, call: &Call<'_>) -> Lowered {
        let pointer = self.pointer(call.argument(0)?);
        let generic = self.pointer_type(StorageClass::Generic, self.pointee_of(pointer));
        Ok(self.convert(pointer, generic))
    }
}
