//! The instructions of OpenCL.std.

use smallvec::SmallVec;
use spvlab_llvm::ir::{CastOp, FloatKind, GlobalId, Opcode, Value};
use spvlab_spirv::grammar::Item;
use spvlab_spirv::spv::{Op, StorageClass};

use super::lowering::ByType;
use super::{Call, Lowered, Misfit, misfit};
use crate::emit::{Emitter, SpirvType, Ty, Typed};

const RELAXED_PRINTF: &str = "SPV_EXT_relaxed_printf_string_address_space";

impl Emitter<'_> {
    pub(super) fn extended_call(&mut self, choices: ByType<&'static Item>, call: &Call<'_>) -> Lowered {
        let instruction = self.by_type(choices, call)?;
        match instruction.name() {
            "printf" => self.printf(instruction.value, call),
            "prefetch" => {
                let operands =
                    [self.numeric_pointer(call, 0)?.id, self.integer_argument(call, 1, self.size_type())?.id];
                self.extended(instruction.value, Ty::VOID, &operands);
                Ok(Typed::NONE)
            }
            name if name.starts_with("vload") => self.vector_load(instruction, call),
            name if name.starts_with("vstore") => self.vector_store(instruction, call),
            _ if self.is_bfloat(call.result) => self.bfloat_math(instruction, call),
            _ => self.math(instruction, call),
        }
    }

    fn is_bfloat(&self, ty: Ty) -> bool {
        *self.kind(self.scalar(ty)) == SpirvType::Float(FloatKind::BFloat)
    }

    /// OpenCL.std has no `bfloat`, so the function is computed in `float`.
    fn bfloat_math(&mut self, instruction: &Item, call: &Call<'_>) -> Lowered {
        let values: Vec<_> = call.arguments.iter().map(|&argument| self.value(argument)).collect();
        if instruction.name() == "fma" && self.target.allows("SPV_KHR_fma") {
            return self.math(instruction, call);
        } else if matches!(instruction.name(), "fma" | "nextafter" | "select" | "bitselect")
            || values.len() != instruction.operands().len()
            || values.iter().any(|value| self.as_pointer(value.ty).is_some())
        {
            return misfit("is not defined for `bfloat`");
        }
        let (floats, words) =
            (self.shaped_like(call.result, Ty::F32), self.shaped_like(call.result, Ty::U32));
        Ok(self.because("OpenCL.std has no `bfloat`, so this is computed in `float`.", |this| {
            let widen = |value| match this.splat(value, this.lanes(floats)) {
                value if this.is_bfloat(value.ty) => this.inst(Op::FConvert, floats, &[value.id]).id,
                value => this.resize(value, words, true).id,
            };
            let operands: Vec<_> = values.into_iter().map(widen).collect();
            let wide = this.extended(instruction.value, floats, &operands);
            this.inst(Op::FConvert, call.result, &[wide.id])
        }))
    }

    /// OpenCL C lets a scalar stand for a vector of it, as in `fmax(float4, float)`.
    fn math(&mut self, instruction: &Item, call: &Call<'_>) -> Lowered {
        let (name, count) = (instruction.name(), instruction.operands().len());
        if call.arguments.len() != count {
            return Err(Misfit(format!("takes {count} arguments, not {}", call.arguments.len())));
        }
        let output = match name {
            "fract" | "modf" | "sincos" => Some(call.result),
            "frexp" | "lgamma_r" | "remquo" => Some(self.shaped_like(call.result, Ty::U32)),
            _ => None,
        };
        let mut operands = SmallVec::<[u32; 4]>::new();
        for (position, &argument) in call.arguments.iter().enumerate() {
            operands.push(match output.filter(|_| position + 1 == count) {
                Some(output) => self.core_pointer_to(argument, output).id,
                None => {
                    let value = self.value(argument);
                    self.splat(value, self.lanes(call.result)).id
                }
            });
        }
        let result = match name {
            "fma" if self.target.allows("SPV_KHR_fma") => self.inst(Op::FmaKHR, call.result, &operands),
            _ => self.extended(instruction.value, call.result, &operands),
        };
        Ok(self.with_suffixes(result, call))
    }

    /// A pointer to numbers: to those that the name says, or to bytes if it points to no numbers.
    pub(super) fn numeric_pointer(&mut self, call: &Call<'_>, position: usize) -> Lowered {
        let pointer = self.typed_argument(call, position)?;
        let is_numeric = self
            .as_pointer(pointer.ty)
            .is_some_and(|(_, it)| self.is_float(it) || self.int_bits(it).is_some());
        let pointee = if is_numeric { self.pointee_of(pointer) } else { Ty::U8 };
        Ok(self.core_pointer_to(call.argument(position)?, pointee))
    }

    /// The offset and the pointer of a vector load or store, which stand from `position` on.
    fn vector_address(
        &mut self,
        instruction: &Item,
        data: Ty,
        position: usize,
        call: &Call<'_>,
    ) -> Result<[u32; 2], Misfit> {
        let element = match instruction.name().contains("half") {
            true => self.intern(SpirvType::Float(FloatKind::Half)),
            false => self.scalar(data),
        };
        let offset = self.integer_argument(call, position, self.size_type())?;
        Ok([offset.id, self.core_pointer_to(call.argument(position + 1)?, element).id])
    }

    fn vector_load(&mut self, instruction: &Item, call: &Call<'_>) -> Lowered {
        let [offset, pointer] = self.vector_address(instruction, call.result, 0, call)?;
        let operands = [offset, pointer, self.lanes(call.result)];
        Ok(self.extended(instruction.value, call.result, &operands[..instruction.operands().len()]))
    }

    fn vector_store(&mut self, instruction: &Item, call: &Call<'_>) -> Lowered {
        let data = self.argument(call, 0)?;
        let [offset, pointer] = self.vector_address(instruction, data.ty, 1, call)?;
        let mut operands = vec![data.id, offset, pointer];
        if instruction.name().ends_with("_r") {
            operands.push(match call.builtin.suffixes.rounding {
                Some(mode) => mode as u32,
                None => self.literal_argument(call, 3)?,
            });
        }
        self.extended(instruction.value, Ty::VOID, &operands);
        Ok(Typed::NONE)
    }

    fn printf(&mut self, number: u32, call: &Call<'_>) -> Lowered {
        let format = self.format_string(call.argument(0)?)?;
        let mut operands = vec![self.repoint(format, Ty::U8).id];
        for &argument in &call.arguments[1..] {
            let is_pointer = self.module.types.is_pointer(self.type_of(argument));
            operands.push(
                if is_pointer { self.core_pointer_to(argument, Ty::U8) } else { self.value(argument) }.id,
            );
        }
        let printed = self.extended(number, Ty::U32, &operands);
        Ok(self.resize(printed, call.result, true))
    }

    /// The format must be in constant memory. A literal that is elsewhere gets a copy there.
    fn format_string(&mut self, format: Value) -> Lowered {
        if !self.module.types.is_pointer(self.type_of(format)) {
            return misfit("takes a pointer to its format");
        }
        let pointer = self.pointer(format);
        if self.class_of(pointer) == StorageClass::UniformConstant {
            return Ok(pointer);
        }
        let literal = self.variable_behind(format).filter(|_| !self.target.allows(RELAXED_PRINTF));
        let reason = "The format of `printf` must be in the constant address space.";
        if let Some(copy) =
            literal.and_then(|literal| self.because(reason, |this| this.constant_copy(literal)))
        {
            return Ok(copy);
        }
        if self.need_extension(RELAXED_PRINTF, "a format outside the constant address space") {
            self.out.require_extension(RELAXED_PRINTF, self.origin);
        }
        Ok(pointer)
    }

    /// The global variable whose start a pointer is.
    fn variable_behind(&self, mut pointer: Value) -> Option<GlobalId> {
        while let Some((op, operands)) = self.definition(pointer) {
            let stays = operands.iter().skip(1).all(|&index| self.module.as_int(index) == Some(0));
            let keeps_address = matches!(
                op,
                Opcode::Cast(CastOp::AddrSpaceCast | CastOp::Bitcast) | Opcode::GetElementPtr { .. }
            );
            pointer = *operands.first().filter(|_| stays && keeps_address)?;
        }
        self.module.as_global(pointer)
    }
}
