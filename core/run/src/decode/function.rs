//! Functions and calls.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use spvlab_graph::{Components, Graph};
use spvlab_spirv::spv::{Decoration, FunctionParameterAttribute, Op};
use spvlab_spirv::{Id, Inst, InstIndex};

use super::{Decoded, Decoder, Operand, refuse};
use crate::machine::{Position, Step};

/// A function pointer is its function's number above this address, which is in no object.
const FIRST_FUNCTION_ADDRESS: u64 = 0x1000;

/// A decoded function.
pub struct Callee {
    pub steps: Range<Position>,
    pub parameters: Vec<Operand>,
}

#[derive(Default)]
pub struct Functions {
    /// A function's number is its place here. Until all are decoded, a call step holds that number.
    reached: IndexSet<Id, FxBuildHasher>,
    decoded: Vec<Callee>,
    /// The caller's number, the callee's, and the instruction.
    calls: Vec<(u32, u32, InstIndex)>,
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
        let rest = self.module.insts_from(self.definition(function)?.index()).skip(1);
        let header = rest.take_while(|inst| !matches!(inst.op(), Op::Label | Op::FunctionEnd));
        Ok(header.filter(|inst| inst.op() == Op::FunctionParameter).filter_map(Inst::result_id).collect())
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
        self.refuse_recursion()?;
        let callees = std::mem::take(&mut self.functions.decoded);
        for step in &mut self.program.steps {
            if let Step::Call(target) = step {
                *target = callees[*target as usize].steps.start;
            }
        }
        Ok(self.functions.table.get_or_init(|| callees)[entry as usize].steps.start)
    }

    /// Adds steps that every invocation runs before its entry point.
    fn prepend_initialisation(&mut self, variable: Inst<'m>) -> Decoded {
        self.enter(variable);
        self.program.preludes.push(self.position());
        self.initialise(variable)?;
        self.emit(Step::Return)
    }

    fn refuse_recursion(&mut self) -> Decoded {
        let edges: Vec<_> =
            self.functions.calls.iter().map(|&(caller, callee, _)| (caller, callee)).collect();
        let components = Components::new(&Graph::from_edges(self.functions.reached.len(), &edges));
        for &(caller, callee, source) in &self.functions.calls {
            if components.component_of(caller) == components.component_of(callee) {
                self.current.source = source;
                let name = self.quoted(self.functions.reached[callee as usize]);
                return refuse(format!("cannot run recursion, which SPIR-V forbids: {name} calls itself"));
            }
        }
        Ok(())
    }

    /// A function's first block, unless it is only declared.
    fn first_label(&self, function: Id) -> Decoded<Inst<'m>> {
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
        let mut parameters = Vec::new();
        for parameter in self.parameters(function)? {
            self.enter(self.definition(parameter)?);
            parameters.push(self.result()?);
            if self.is_by_value(parameter) {
                self.copy_pointee(parameter)?;
            }
        }
        self.body(first_label)?;
        Ok(Callee { steps: start..self.position(), parameters })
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
        let copy = self.own_variable(size, name.into(), None)?.first;
        self.act(move |context| {
            context.device.copy(context.thread, context.get(copy), context.get(pointer), size)?;
            context.set(pointer, context.get(copy));
            Ok(())
        })
    }

    pub fn call(&mut self) -> Decoded {
        let function = self.id(0)?;
        self.first_label(function)?;
        for (parameter, at) in self.parameters(function)?.into_iter().zip(1..) {
            let (to, from) = (self.operand(parameter)?, self.arg(at)?);
            self.copy(to, from)?;
        }
        let (caller, callee) = (self.functions.decoded.len() as u32, self.reach(function));
        self.functions.calls.push((caller, callee, self.current.source));
        self.emit(Step::Call(callee))?;
        self.receive_result()
    }

    fn receive_result(&mut self) -> Decoded {
        if self.type_of(self.current.result)?.scalars == 0 {
            return Ok(());
        }
        let (to, from) = (self.result()?, self.returned(self.current.result)?);
        self.copy(to, from)
    }

    pub fn call_indirectly(&mut self) -> Decoded {
        let (pointer, table) = (self.arg(0)?.first, self.functions.table.clone());
        let arguments = (1..self.current.args.len()).map(|at| self.arg(at)).collect::<Decoded<Vec<_>>>()?;
        self.act(move |context| {
            let number = context.decide(pointer, "a call").wrapping_sub(FIRST_FUNCTION_ADDRESS);
            let Some(callee) = table.get().and_then(|table| table.get(usize::try_from(number).ok()?)) else {
                return Err(context.stop("call through a pointer that points to no function"));
            };
            if context
                .thread
                .calls
                .iter()
                .chain([&context.thread.position])
                .any(|call| callee.steps.contains(call))
            {
                return Err(context.stop("cannot run recursion: this calls a function that has not returned"));
            }
            for (parameter, argument) in callee.parameters.iter().zip(&arguments) {
                parameter
                    .registers()
                    .zip(argument.registers())
                    .for_each(|(to, from)| context.set(to, context.get(from)));
            }
            context.call = Some(callee.steps.start);
            Ok(())
        })?;
        self.receive_result()
    }
}
