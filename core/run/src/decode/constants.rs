//! Constants. Only those that the entry point reaches get registers.

use spvlab_spirv::grammar;
use spvlab_spirv::spv::{Decoration, Op};
use spvlab_spirv::{Id, Inst};

use super::types::Shape;
use super::{Decoded, Decoder, Operand, Type, refuse};
use crate::Sampler;
use crate::machine::{Invocation, Step, Value, execute};

/// Receives the offset, width and value of each scalar of a constant.
type Sink<'s, 'm> = &'s mut dyn FnMut(&mut Decoder<'m>, u64, u8, Value);

/// Whether the value is known without running a function. An `OpSpecConstantOp` is computed like an
/// instruction, and has its registers from then on.
pub fn is_constant(inst: Inst) -> bool {
    let name = inst.info().name();
    (name.starts_with("OpConstant")
        || name.starts_with("OpSpecConstant")
        || matches!(name, "OpUndef" | "OpPoisonKHR"))
        && inst.op() != Op::SpecConstantOp
}

impl<'m> Decoder<'m> {
    /// The bits of a scalar that is known before the run.
    pub fn known(&mut self, id: Id) -> Option<u64> {
        let definition =
            self.module.def(id).filter(|&inst| is_constant(inst) || inst.op() == Op::SpecConstantOp)?;
        let ty = self.type_of(id).ok().filter(|ty| ty.scalars == 1)?;
        let mut found = None;
        self.visit_constant(definition, &ty, 0, &mut |_, _, _, value| found = Some(value)).ok()?;
        found.filter(|value| value.is_defined()).map(|value| value.bits)
    }

    pub fn required_constant(&mut self, id: Id) -> Decoded<u64> {
        self.known(id).map_or_else(|| refuse(format!("{id} has to be a constant")), Ok)
    }

    pub fn constant_operand(&mut self, id: Id, ty: &Type) -> Decoded<Operand> {
        let operand = self.registers_for(ty)?;
        let mut registers = operand.registers();
        self.visit_constant(self.definition(id)?, ty, 0, &mut |decoder, _, _, value| {
            registers
                .next()
                .into_iter()
                .for_each(|register| decoder.program.registers[register as usize] = value);
        })?;
        Ok(operand)
    }

    pub fn visit_constant(
        &mut self,
        constant: Inst<'m>,
        ty: &Type,
        offset: u64,
        sink: Sink<'_, 'm>,
    ) -> Decoded {
        let (id, args) = (constant.result_id().unwrap_or_default(), constant.args());
        let is_undefined = constant.op() == Op::Undef || constant.info().name() == "OpPoisonKHR";
        match (constant.op(), &ty.shape) {
            _ if ty.scalars == 0 => {}
            (op, _) if is_undefined || op == Op::ConstantNull => {
                ty.for_each_scalar(offset, &mut |offset, scalar| {
                    let value = if is_undefined { Value::undefined(scalar.width) } else { Value::default() };
                    sink(self, offset, scalar.width, value);
                })
            }
            (Op::SpecConstantOp, _) => {
                let computed = self.values.get(&id).cloned();
                let mut registers = computed
                    .unwrap_or_else(|| refuse(format!("{id} is used before it is defined")))?
                    .registers();
                ty.for_each_scalar(offset, &mut |offset, scalar| {
                    let value = registers.next().map(|register| self.program.registers[register as usize]);
                    sink(self, offset, scalar.width, value.unwrap_or_default());
                });
            }
            (Op::ConstantComposite | Op::SpecConstantComposite, _) => {
                for (&member, index) in args.iter().zip(0..) {
                    let part = ty.part(index)?;
                    self.visit_constant(self.definition(Id(member))?, &part.ty, offset + part.offset, sink)?;
                }
            }
            (Op::ConstantCompositeReplicateEXT | Op::SpecConstantCompositeReplicateEXT, _) => {
                for part in (0..).map_while(|index| ty.part(index).ok()) {
                    self.visit_constant(self.definition(Id(args[0]))?, &part.ty, offset + part.offset, sink)?;
                }
            }
            (_, Shape::Scalar(scalar)) => {
                let bits = self.scalar_constant(constant)?;
                sink(self, offset, scalar.width, Value::defined(bits).truncated(scalar.width));
            }
            _ => return refuse(format!("cannot run {} of this type", constant.info().name())),
        }
        Ok(())
    }

    fn scalar_constant(&mut self, constant: Inst<'m>) -> Decoded<u64> {
        let id = constant.result_id().unwrap_or_default();
        let spec_id = self.decorations.value(id, None, Decoration::SpecId);
        if let Some(&(_, bits)) = self.specialisations.iter().find(|(given, _)| Some(*given) == spec_id) {
            return Ok(bits);
        }
        Ok(match (constant.op(), constant.args()) {
            (Op::ConstantTrue | Op::SpecConstantTrue, _) => 1,
            (Op::ConstantFalse | Op::SpecConstantFalse, _) => 0,
            (Op::Constant | Op::SpecConstant, words) => {
                words.iter().take(2).rfold(0, |high, &low| high << 32 | u64::from(low))
            }
            (Op::ConstantSampler, &[addressing, normalised, filter]) => {
                Sampler::pack(addressing, normalised != 0, filter != 0)
            }
            (Op::ConstantFunctionPointerINTEL, &[function]) => self.function_pointer(Id(function)),
            (Op::Variable | Op::UntypedVariableKHR, _) => self.shared_variable(constant)?,
            _ => return refuse(format!("cannot run {} as a constant", constant.info().name())),
        })
    }

    /// Decodes an `OpSpecConstantOp` as the instruction that it holds, and runs that at once.
    pub fn evaluate(&mut self, inst: Inst<'m>) {
        self.enter(inst);
        let own_variables = self.program.own_variables.len();
        let held = grammar::instruction(inst.arg(0) as u16).unwrap_or(inst.info());
        (self.current.name, self.current.args) = (held.name(), &inst.args()[1..]);
        let decoded = match held.op {
            Op::FunctionCall | Op::FunctionPointerCallINTEL => self.unsupported(),
            op => self.instruction(op).and_then(|()| self.emit(Step::Return)),
        };
        let outcome = decoded.and_then(|()| {
            let mut invocation = Invocation {
                registers: std::mem::take(&mut self.program.registers),
                ..Invocation::default()
            };
            let ran = execute(&self.program.steps, &mut invocation, &mut self.device, &mut { i64::MAX });
            self.program.registers = invocation.registers;
            if ran.is_ok() && own_variables == self.program.own_variables.len() {
                self.result()
            } else {
                self.unsupported()
            }
        });
        self.values.insert(self.current.result, outcome);
        self.program.steps.clear();
        self.device.reports.sources.clear();
    }
}
