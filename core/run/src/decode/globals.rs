//! Constants and variables. Only those that the entry point reaches get registers or memory.

use std::rc::Rc;

use spvlab_spirv::grammar::{self, OperandKind};
use spvlab_spirv::spv::{BuiltIn, Decoration, LinkageType, Op, StorageClass};
use spvlab_spirv::{Id, Inst};

use super::types::Shape;
use super::{Decoded, Decoder, Operand, Type, refuse};
use crate::Sampler;
use crate::machine::{Builtin, Grid, Invocation, OwnVariable, Space, Step, Value, execute};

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

pub fn storage_class(variable_or_pointer_type: Inst) -> Option<StorageClass> {
    StorageClass::from_u32(*variable_or_pointer_type.args().first()?)
}

fn initialiser(variable: Inst) -> Option<Id> {
    variable.args().get(if variable.op() == Op::Variable { 1 } else { 2 }).copied().map(Id)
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

    fn visit_constant(&mut self, constant: Inst<'m>, ty: &Type, offset: u64, sink: Sink<'_, 'm>) -> Decoded {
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

    pub fn variable_type(&self, variable: Inst) -> Decoded<Rc<Type>> {
        match (variable.op(), variable.args().get(1)) {
            (Op::UntypedVariableKHR, Some(&ty)) => self.ty(Id(ty)),
            _ => self.pointee(variable.result_id().unwrap_or_default()),
        }
    }

    fn variable_name(&self, variable: Inst) -> Rc<str> {
        format!("variable {}", self.quoted(variable.result_id().unwrap_or_default())).into()
    }

    /// Memory for each invocation, and the register that holds its address.
    pub fn own_variable(
        &mut self,
        size: u64,
        name: Rc<str>,
        builtin: Option<(Builtin, u8)>,
    ) -> Decoded<Operand> {
        let operand = self.temporary(1, self.device.memory.pointer_width)?;
        self.program.own_variables.push(OwnVariable { register: operand.first, size, name, builtin });
        Ok(operand)
    }

    pub fn variable_operand(&mut self, variable: Inst<'m>) -> Decoded<Operand> {
        let id = variable.result_id().unwrap_or_default();
        let builtin = self.decorations.value(id, None, Decoration::BuiltIn);
        let class = storage_class(variable);
        if builtin.is_none() && !matches!(class, Some(StorageClass::Function | StorageClass::Private)) {
            let address = self.shared_variable(variable)?;
            return self.number(address, self.device.memory.pointer_width);
        }
        let ty = self.variable_type(variable)?;
        let builtin = builtin.map(|builtin| self.builtin(builtin)).transpose()?;
        if builtin.is_none() && class == Some(StorageClass::Private) {
            self.uninitialised.push(variable);
        }
        self.own_variable(
            ty.size,
            self.variable_name(variable),
            builtin.map(|builtin| (builtin, ty.component().width)),
        )
    }

    fn builtin(&self, number: u32) -> Decoded<Builtin> {
        let builtin = match BuiltIn::from_u32(number) {
            Some(BuiltIn::SubgroupSize) if self.is_shader => Some(BuiltIn::SubgroupMaxSize),
            other => other,
        };
        let unknown =
            || refuse(format!("cannot run the builtin {}", OperandKind::BuiltIn.enumerant_name(number)));
        builtin.and_then(Grid::builtin).map_or_else(unknown, Ok)
    }

    /// The address of a variable that is the same for all invocations.
    fn shared_variable(&mut self, variable: Inst<'m>) -> Decoded<u64> {
        let id = variable.result_id().unwrap_or_default();
        if let Some(&address) = self.addresses.get(&id) {
            return Ok(address);
        }
        let name = self.variable_name(variable);
        let space = match storage_class(variable) {
            Some(StorageClass::Workgroup) => Space::Local,
            _ if self.decorations.has_with(id, Decoration::LinkageAttributes, LinkageType::Import as u32) => {
                return refuse(format!("{name} is imported: link the module that defines it"));
            }
            Some(
                StorageClass::CrossWorkgroup | StorageClass::DeviceOnlyALTERA | StorageClass::HostOnlyALTERA,
            ) => Space::Global,
            Some(StorageClass::UniformConstant) if !self.decorations.has(id, Decoration::Binding) => {
                Space::Constant
            }
            _ => {
                let class = OperandKind::StorageClass.enumerant_name(variable.arg(0));
                return refuse(format!("cannot run this use of {name}, whose storage class is {class}"));
            }
        };
        let size = self.variable_type(variable)?.size;
        let address = self.device.memory.allocate(space, size, name)?.address;
        self.addresses.insert(id, address);
        self.uninitialised.push(variable);
        Ok(address)
    }

    /// Gives a variable its initial value: a shared one now, and an invocation's own one by steps.
    pub fn initialise(&mut self, variable: Inst<'m>) -> Decoded {
        let id = variable.result_id().unwrap_or_default();
        let initialiser = initialiser(variable).map(|constant| self.definition(constant)).transpose()?;
        let ty = self.variable_type(variable)?;
        if let Some(&address) = self.addresses.get(&id) {
            if self.device.memory.object_at(address).space != Space::Local {
                return self.write_constant(address, initialiser, &ty);
            }
            let is_zeroed = initialiser.is_some_and(|constant| constant.op() == Op::ConstantNull);
            self.program.local_variables.push((address, is_zeroed));
            return Ok(());
        }
        let pointer = self.operand(id)?.first;
        if initialiser.is_none() {
            return self.act(move |context| {
                let object = context.device.memory.object_at_mut(context.get(pointer).bits);
                object.forget_content();
                context.device.extra_steps += object.bytes.len() as u64 / 64;
                Ok(())
            });
        }
        let (name, size) = (self.variable_name(variable), ty.size);
        let pattern = self.device.memory.allocate(Space::Constant, size, name)?.address;
        self.write_constant(pattern, initialiser, &ty)?;
        self.act(move |context| {
            context.device.copy(context.thread, context.get(pointer), Value::defined(pattern), size)
        })
    }

    /// Padding, and a variable without an initialiser, are zero.
    fn write_constant(&mut self, address: u64, constant: Option<Inst<'m>>, ty: &Type) -> Decoded {
        self.device.memory.object_at_mut(address).undefined.fill(0);
        let Some(constant) = constant.filter(|constant| constant.op() != Op::ConstantNull) else {
            return Ok(());
        };
        // Overlapping members could otherwise hold more scalars than the budget has paid for.
        self.device.memory.budget.spend(ty.scalars.saturating_sub(ty.size))?;
        self.visit_constant(constant, ty, 0, &mut |decoder, offset, width, value| {
            let object = decoder.device.memory.object_at_mut(address);
            if let Some(offset) =
                object.offset_of(address + offset, crate::machine::size_in_memory(width) as u64)
            {
                object.write(offset, width, value);
            }
        })
    }
}
