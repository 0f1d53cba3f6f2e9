//! Variables. Only those that the entry point reaches get memory.

use std::rc::Rc;

use spvlab_spirv::grammar::OperandKind;
use spvlab_spirv::spv::{BuiltIn, Decoration, LinkageType, Op, StorageClass};
use spvlab_spirv::{Id, Inst};

use super::{Decoded, Decoder, Operand, Type, refuse};
use crate::machine::{Builtin, Grid, OwnVariable, Space, Value, size_in_memory};

pub fn storage_class(variable_or_pointer_type: Inst) -> Option<StorageClass> {
    StorageClass::from_u32(*variable_or_pointer_type.args().first()?)
}

fn initialiser(variable: Inst) -> Option<Id> {
    variable.args().get(if variable.op() == Op::Variable { 1 } else { 2 }).copied().map(Id)
}

impl<'m> Decoder<'m> {
    pub fn variable_type(&self, variable: Inst) -> Decoded<Rc<Type>> {
        match (variable.op(), variable.args().get(1)) {
            (Op::UntypedVariableKHR, Some(&ty)) => self.ty(Id(ty)),
            _ => self.pointee(variable.result_id().unwrap_or_default()),
        }
    }

    /// The type that a variable or a pointer parameter holds, or the id 0 if it does not say.
    pub fn data_type(&self, holder: Inst) -> Id {
        let pointer = holder.result_type().and_then(|ty| self.module.def(ty));
        let namer = if holder.op() == Op::UntypedVariableKHR {
            Some(holder)
        } else {
            pointer.filter(|ty| ty.op() == Op::TypePointer)
        };
        Id(namer.and_then(|inst| inst.args().get(1).copied()).unwrap_or(0))
    }

    fn variable_name(&self, variable: Inst) -> Rc<str> {
        format!("variable {}", self.quoted(variable.result_id().unwrap_or_default())).into()
    }

    /// Memory for each invocation, and the register that holds its address.
    fn own_variable(&mut self, size: u64, name: Rc<str>, builtin: Option<(Builtin, u8)>) -> Decoded<Operand> {
        let operand = self.temporary(1, self.device.memory.pointer_width)?;
        self.program.own_variables.push(OwnVariable { register: operand.first, size, name, builtin });
        Ok(operand)
    }

    /// Like [`Self::own_variable`], for each activation of the function being decoded.
    pub fn function_variable(&mut self, size: u64, name: Rc<str>) -> Decoded<Operand> {
        let operand = self.own_variable(size, name, None)?;
        self.functions.variables.extend(self.program.own_variables.last().cloned());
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
        if builtin.is_none() && class == Some(StorageClass::Function) {
            return self.function_variable(ty.size, self.variable_name(variable));
        }
        if builtin.is_none() {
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
    pub fn shared_variable(&mut self, variable: Inst<'m>) -> Decoded<u64> {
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
        let address = match self.is_workgroup_block(variable) {
            true => self.workgroup_block(name)?,
            false => {
                let size = self.variable_type(variable)?.size;
                self.device.memory.allocate(space, size, name)?.address
            }
        };
        self.addresses.insert(id, address);
        self.uninitialised.push(variable);
        Ok(address)
    }

    fn is_workgroup_block(&self, variable: Inst) -> bool {
        let data = self.data_type(variable);
        storage_class(variable) == Some(StorageClass::Workgroup)
            && self.decorations.has(data, Decoration::Block)
    }

    /// All blocks in workgroup memory are views of the same bytes.
    fn workgroup_block(&mut self, name: Rc<str>) -> Decoded<u64> {
        if let Some(address) = self.workgroup_block {
            return Ok(address);
        }
        let blocks =
            self.module.globals().filter(|&inst| inst.is_variable() && self.is_workgroup_block(inst));
        let size = blocks.filter_map(|block| Some(self.variable_type(block).ok()?.size)).max().unwrap_or(0);
        Ok(*self.workgroup_block.insert(self.device.memory.allocate(Space::Local, size, name)?.address))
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
            let defined = initialiser.filter(|constant| constant.op() != Op::Undef);
            let pattern = defined.map(|constant| self.pattern(variable, constant, &ty)).transpose()?;
            self.program.local_variables.push((address, pattern));
            return Ok(());
        }
        let pointer = self.operand(id)?.first;
        self.act(move |context| {
            let object = context.device.memory.object_at_mut(context.get(pointer).bits);
            object.forget_content();
            context.device.extra_steps += object.bytes.len() as u64 / 64;
            Ok(())
        })?;
        let Some(constant) = initialiser else { return Ok(()) };
        let (pattern, size) = (self.pattern(variable, constant, &ty)?, ty.size);
        self.act(move |context| {
            context.device.copy(context.thread, context.get(pointer), Value::defined(pattern), size)
        })
    }

    /// The address of what a variable starts as, each time that it starts.
    fn pattern(&mut self, variable: Inst, constant: Inst<'m>, ty: &Type) -> Decoded<u64> {
        let name = self.variable_name(variable);
        let pattern = self.device.memory.allocate(Space::Constant, ty.size, name)?.address;
        self.write_constant(pattern, Some(constant), ty).map(|()| pattern)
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
            if let Some(offset) = object.offset_of(address + offset, size_in_memory(width) as u64) {
                object.write(offset, width, value);
            }
        })
    }
}
