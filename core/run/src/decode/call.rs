//! Calls: direct, through a pointer, and recursive.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};
use spvlab_graph::{Components, Graph};
use spvlab_spirv::spv::Op;
use spvlab_spirv::{Id, Module};

use super::function::FIRST_FUNCTION_ADDRESS;
use super::{Decoded, Decoder, Operand};
use crate::machine::{Context, Step, Value};

/// In the call graph, this stands between the calls through pointers and the functions that have a pointer.
const ANY_POINTER: Id = Id(0);

/// Which functions lead back to which.
#[derive(Default)]
pub struct Cycles {
    nodes: IndexSet<Id, FxBuildHasher>,
    /// For each node, the number of the cycle that it lies on.
    cycle: Vec<Option<u32>>,
    /// The functions that have a pointer.
    pointed_to: FxHashSet<Id>,
}

impl Cycles {
    pub fn new(module: &Module) -> Self {
        let (mut nodes, mut edges, mut function) = (IndexSet::default(), Vec::new(), ANY_POINTER);
        let mut pointed_to = FxHashSet::default();
        for inst in module.insts() {
            function = inst.result_id().filter(|_| inst.op() == Op::Function).unwrap_or(function);
            let ends = match inst.op() {
                Op::FunctionCall => [function, inst.id_arg(0)],
                Op::FunctionPointerCallINTEL => [function, ANY_POINTER],
                Op::ConstantFunctionPointerINTEL => [ANY_POINTER, inst.id_arg(0)],
                _ => continue,
            };
            pointed_to.extend((ends[0] == ANY_POINTER).then_some(ends[1]));
            edges.push(ends.map(|id| nodes.insert_full(id).0 as u32).into());
        }
        let components = Components::new(&Graph::from_edges(nodes.len(), &edges));
        let cycle = |node| components.is_on_cycle(node).then(|| components.component_of(node));
        Self { cycle: (0..nodes.len() as u32).map(cycle).collect(), nodes, pointed_to }
    }

    fn of(&self, function: Id) -> Option<u32> {
        self.cycle[self.nodes.get_index_of(&function)?]
    }

    pub fn has_pointer(&self, function: Id) -> bool {
        self.pointed_to.contains(&function)
    }

    pub fn is_recursive(&self, function: Id) -> bool {
        self.of(function).is_some()
    }
}

fn values(context: &Context, operand: Operand) -> Vec<Value> {
    operand.registers().map(|register| context.get(register)).collect()
}

fn assign(context: &mut Context, operand: Operand, values: Vec<Value>) {
    context.device.extra_steps += values.len() as u64 / 8;
    operand.registers().zip(values).for_each(|(register, value)| context.set(register, value));
}

impl Decoder<'_> {
    pub fn call(&mut self) -> Decoded {
        let function = self.id(0)?;
        self.first_label(function)?;
        if self.may_return_here(function) {
            let address = self.function_pointer(function);
            let pointer = self.number(address, 64)?;
            return self.call_address(pointer, true);
        }
        for (parameter, at) in self.parameters(function)?.into_iter().zip(1..) {
            let (to, from) = (self.operand(parameter)?, self.arg(at)?);
            self.copy(to, from)?;
        }
        let callee = self.reach(function);
        self.emit(Step::Call(callee))?;
        self.handover()?.map_or(Ok(()), |(to, from)| self.copy(to, from))
    }

    pub fn call_indirectly(&mut self) -> Decoded {
        let pointer = self.arg(0)?;
        self.call_address(pointer, self.may_return_here(ANY_POINTER))
    }

    /// Whether calling `callee` may enter the current function again.
    fn may_return_here(&self, callee: Id) -> bool {
        let cycles = &self.functions.cycles;
        cycles.is_recursive(callee) && cycles.of(callee) == cycles.of(self.functions.current)
    }

    /// The registers of the call's result and those that the callee leaves it in, if there is one.
    fn handover(&mut self) -> Decoded<Option<(Operand, Operand)>> {
        if self.type_of(self.current.result)?.scalars == 0 {
            return Ok(None);
        }
        Ok(Some((self.result()?, self.returned(self.current.result)?)))
    }

    fn call_address(&mut self, pointer: Operand, is_recursive: bool) -> Decoded {
        let arguments = (1..self.current.args.len()).map(|at| self.arg(at)).collect::<Decoded<Vec<_>>>()?;
        let (caller, handover) = (self.reach(self.functions.current) as usize, self.handover()?);
        let (table, is_direct) = (self.functions.table.clone(), self.current.name == "OpFunctionCall");
        self.act(move |context| {
            let number = context.decide(pointer.first, "a call").wrapping_sub(FIRST_FUNCTION_ADDRESS);
            let table = table.get().map_or(&[][..], Vec::as_slice);
            let callee = usize::try_from(number).ok().and_then(|number| table.get(number));
            let Some(callee) = callee.filter(|callee| is_direct || callee.has_pointer) else {
                return Err(context.stop("call through a pointer that points to no function"));
            };
            let passed: Vec<_> = arguments.iter().map(|&argument| values(context, argument)).collect();
            if is_recursive {
                context.put_aside(&table[caller].frame)?;
            }
            callee
                .parameters
                .iter()
                .zip(passed)
                .for_each(|(&parameter, values)| assign(context, parameter, values));
            context.call = Some(callee.start);
            Ok(())
        })?;
        let table = self.functions.table.clone();
        self.act(move |context| {
            let result = handover.map(|(to, from)| (to, values(context, from)));
            table
                .get()
                .filter(|_| is_recursive)
                .into_iter()
                .for_each(|table| context.take_back(&table[caller].frame));
            result.into_iter().for_each(|(to, values)| assign(context, to, values));
            Ok(())
        })
    }
}
