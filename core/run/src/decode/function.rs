//! Functions: which are reached, their parameters and their variables.

use std::cell::OnceCell;
use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use spvlab_spirv::spv::{Decoration, FunctionParameterAttribute, Op};
use spvlab_spirv::{Id, Inst};

use super::call::Cycles;
use super::{Decoded, Decoder, Operand, refuse};
use crate::machine::{Frame, OwnVariable, Position, Register, Step};

/// A function pointer is its function's number above this address, which is in no object.
pub const FIRST_FUNCTION_ADDRESS: u64 = 0x1000;

/// A decoded function.
pub struct Callee {
    pub start: Position,
    pub parameters: Vec<Operand>,
    /// Whether the module takes its address.
    pub has_pointer: bool,
    /// Empty unless it is recursive.
    pub frame: Frame,
}

#[derive(Default)]
pub struct Functions {
    /// A function's number is its place here. Until all are decoded, a call step holds that number.
    reached: IndexSet<Id, FxBuildHasher>,
    decoded: Vec<Callee>,
    pub cycles: Cycles,
    /// The function being decoded, its variables, and the registers of those whose addresses it passes on.
    pub current: Id,
    pub variables: Vec<OwnVariable>,
    escaping: Rc<[Register]>,
    /// All functions with one return type hand their result over in the same registers.
    results: FxHashMap<Id, Operand>,
    /// Set when all are decoded, for the steps that choose a function as they run.
    pub table: Rc<OnceCell<Vec<Callee>>>,
}

impl<'m> Decoder<'m> {
    /// The number of a function, which will be decoded.
    pub fn reach(&mut self, function: Id) -> u32 {
        self.functions.reached.insert_full(function).0 as u32
    }

    pub fn function_pointer(&mut self, function: Id) -> u64 {
        FIRST_FUNCTION_ADDRESS + u64::from(self.reach(function))
    }

    pub fn parameters(&self, function: Id) -> Decoded<Vec<Id>> {
        Ok(self.definition(function)?.parameters().filter_map(Inst::result_id).collect())
    }

    /// The registers in which a function hands over this value.
    pub fn returned(&mut self, value: Id) -> Decoded<Operand> {
        let ty = self.type_declaration(value)?.result_id().unwrap_or_default();
        if let Some(&operand) = self.functions.results.get(&ty) {
            return Ok(operand);
        }
        let operand = self.registers_for(&*self.ty(ty)?)?;
        self.functions.results.insert(ty, operand);
        Ok(operand)
    }

    /// Decodes the entry point and all that it reaches, and returns its position.
    pub fn decode_program(&mut self, entry: Id) -> Decoded<Position> {
        self.functions.cycles = Cycles::new(self.module);
        let entry = self.reach(entry);
        let mut own_variables = Vec::new();
        loop {
            if let Some(&function) = self.functions.reached.get_index(self.functions.decoded.len()) {
                let callee = self.function(function)?;
                self.functions.decoded.push(callee);
            } else if let Some(variable) = self.uninitialised.pop() {
                self.enter(variable);
                match self.addresses.contains_key(&self.current.result) {
                    true => self.initialise(variable)?,
                    false => own_variables.push(variable),
                }
            } else if own_variables.is_empty() {
                break;
            } else {
                own_variables.drain(..).try_for_each(|variable| self.prepend_initialisation(variable))?;
            }
        }
        let callees = std::mem::take(&mut self.functions.decoded);
        for step in &mut self.program.steps {
            if let Step::Call(target) = step {
                *target = callees[*target as usize].start;
            }
        }
        Ok(self.functions.table.get_or_init(|| callees)[entry as usize].start)
    }

    /// Adds steps that every invocation runs before its entry point.
    fn prepend_initialisation(&mut self, variable: Inst<'m>) -> Decoded {
        self.enter(variable);
        self.program.preludes.push(self.position());
        self.initialise(variable)?;
        self.emit(Step::Return)
    }

    /// A function's first block, unless it is only declared.
    pub fn first_label(&self, function: Id) -> Decoded<Inst<'m>> {
        let definition = self.definition(function)?;
        let end = self
            .module
            .insts_from(definition.index())
            .find(|inst| matches!(inst.op(), Op::Label | Op::FunctionEnd));
        end.filter(|end| end.op() == Op::Label && definition.op() == Op::Function).map_or_else(
            || {
                refuse(format!(
                    "function {} has no body: link the module that defines it",
                    self.quoted(function)
                ))
            },
            Ok,
        )
    }

    fn function(&mut self, function: Id) -> Decoded<Callee> {
        self.enter(self.definition(function)?);
        let (start, first_label) = (self.position(), self.first_label(function)?);
        let (first_register, mut parameters) = (self.program.registers.len() as Register, Vec::new());
        self.functions.current = function;
        self.functions.variables.clear();
        for parameter in self.parameters(function)? {
            self.enter(self.definition(parameter)?);
            parameters.push(self.result()?);
            if self.is_by_value(parameter) {
                self.copy_pointee(parameter)?;
            }
        }
        let escaping = if self.is_shader { Vec::new() } else { escaping_variables(first_label) };
        self.functions.escaping =
            escaping.into_iter().map(|id| Ok(self.operand(id)?.first)).collect::<Decoded<_>>()?;
        self.body(first_label)?;
        let mut frame = Frame::default();
        if self.functions.cycles.is_recursive(function) {
            frame.registers.extend(parameters.iter().flat_map(|parameter| parameter.registers()));
            frame.registers.extend(first_register..self.program.registers.len() as Register);
            frame.variables = std::mem::take(&mut self.functions.variables);
        }
        Ok(Callee { start, parameters, has_pointer: self.functions.cycles.has_pointer(function), frame })
    }

    pub fn is_by_value(&self, parameter: Id) -> bool {
        self.decorations.has_with(
            parameter,
            Decoration::FuncParamAttr,
            FunctionParameterAttribute::ByVal as u32,
        )
    }

    /// Makes a pointer parameter point to a copy of its own.
    fn copy_pointee(&mut self, parameter: Id) -> Decoded {
        let (pointer, size) = (self.operand(parameter)?.first, self.pointee(parameter)?.size);
        let name = format!("parameter {}", self.quoted(parameter));
        let copy = self.function_variable(size, name.into())?.first;
        self.act(move |context| {
            context.device.copy(context.thread, context.get(copy), context.get(pointer), size)?;
            context.set(pointer, context.get(copy));
            Ok(())
        })
    }

    /// Ends the variables whose addresses may outlive the function.
    pub fn leave(&mut self) -> Decoded {
        let registers = self.functions.escaping.clone();
        if !registers.is_empty() {
            self.act(move |context| {
                for &register in registers.iter() {
                    context.device.memory.object_at_mut(context.get(register).bits).end();
                }
                context.device.extra_steps += registers.len() as u64 / 8;
                Ok(())
            })?;
        }
        self.emit(Step::Return)
    }
}

/// A function's variables that are used otherwise than as the pointer of a load or a store.
fn escaping_variables(first_label: Inst) -> Vec<Id> {
    let (mut contained, mut escaping) = (FxHashSet::default(), Vec::new());
    for inst in
        first_label.module().insts_from(first_label.index()).take_while(|inst| inst.op() != Op::FunctionEnd)
    {
        contained.extend(inst.result_id().filter(|_| inst.is_variable()));
        let is_access = matches!(inst.op(), Op::Load | Op::Store);
        inst.for_each_id(|at, id| {
            escaping.extend((!(is_access && at == 0) && contained.remove(&id)).then_some(id))
        });
    }
    escaping
}
