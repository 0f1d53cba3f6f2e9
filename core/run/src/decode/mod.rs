//! Turns the functions that an entry point reaches into steps, once, before anything runs.
//!
//! Each file decodes one family of instructions. Frequent instructions become steps of their own, pure ones
//! a function of scalars, and the rest a closure.

mod arithmetic;
mod atomic;
mod bind;
mod block_order;
mod brain_float;
mod call;
mod composite;
mod constants;
mod control;
mod conversion;
mod emit;
mod enqueue;
mod exchange;
mod extended;
mod function;
mod group;
mod image;
mod interface;
mod memory;
mod names;
mod parameters;
mod pipe;
mod promises;
mod types;
mod variables;

use std::rc::Rc;

pub use bind::{Prepared, prepare};
use emit::Operand;
use function::Functions;
pub use interface::{entry_names, entry_point};
use rustc_hash::{FxHashMap, FxHashSet};
use spvlab_diagnostics::Diagnostic;
use spvlab_spirv::decorations::Decorations;
use spvlab_spirv::spv::{AddressingModel, Capability, Op};
use spvlab_spirv::{Id, Inst, InstIndex, Module};
use types::Type;

use crate::machine::{Device, Kernel, OutOfMemory, Program, Register};
use crate::{Limits, Report};

/// Why a module cannot be run.
#[derive(Clone)]
enum Refusal {
    Because(String),
    OutOfMemory,
}

impl From<OutOfMemory> for Refusal {
    fn from(_: OutOfMemory) -> Self {
        Self::OutOfMemory
    }
}

type Decoded<T = ()> = Result<T, Refusal>;

/// Decodes an instruction if it is one of the family's.
type Family<'m> = fn(&mut Decoder<'m>, Op) -> Option<Decoded>;

fn refuse<T>(message: impl Into<String>) -> Decoded<T> {
    Err(Refusal::Because(message.into()))
}

/// The instruction being decoded, or the operation inside an `OpSpecConstantOp` or `OpExtInst`.
#[derive(Clone, Copy, Default)]
struct Current<'m> {
    source: InstIndex,
    name: &'static str,
    result: Id,
    args: &'m [u32],
}

struct Decoder<'m> {
    module: &'m Module,
    decorations: Decorations<'m>,
    names: names::GivenNames<'m>,
    specialisations: &'m [(u32, u64)],
    is_shader: bool,
    /// Whether a sub-group's invocations wait for each other at the end of each round of a loop.
    reconverges: bool,
    program: Program,
    /// The launch, while it gets its arguments.
    kernel: Kernel,
    device: Device,
    current: Current<'m>,
    types: FxHashMap<Id, Decoded<Rc<Type>>>,
    /// The pointee of each access chain: a matrix has a layout only as the member of a struct.
    pointees: FxHashMap<Id, Rc<Type>>,
    values: FxHashMap<Id, Decoded<Operand>>,
    /// The registers of scalar constants, by their bits and their undefined bits.
    constants: FxHashMap<(u64, u64), Register>,
    /// The addresses of shared variables.
    addresses: FxHashMap<Id, u64>,
    /// The variables that are arrays of buffers. Each holds a table of their addresses.
    buffer_tables: FxHashSet<Id>,
    /// The address that all blocks in workgroup memory share.
    workgroup_block: Option<u64>,
    /// The bfloat16 type and its vectors.
    brain_floats: FxHashSet<Id>,
    /// Variables that have memory and still lack their initial value.
    uninitialised: Vec<Inst<'m>>,
    functions: Functions,
}

impl<'m> Decoder<'m> {
    /// Lays out the module's types and evaluates its specialisation constants.
    fn new(module: &'m Module, specialisations: &'m [(u32, u64)], limits: Limits) -> Self {
        let declares = |op, value| module.globals().any(|inst| inst.op() == op && inst.arg(0) == value);
        let pointer_width =
            if declares(Op::MemoryModel, AddressingModel::Physical32 as u32) { 32 } else { 64 };
        let mut decoder = Self {
            module,
            decorations: Decorations::new(module),
            names: names::given_names(module),
            specialisations,
            is_shader: !declares(Op::Capability, Capability::Kernel as u32),
            reconverges: module.insts().any(|inst| group::acts_on_active_invocations(inst.op())),
            program: Program::default(),
            kernel: Kernel::default(),
            device: Device::new(pointer_width, limits),
            current: Current::default(),
            types: FxHashMap::default(),
            pointees: FxHashMap::default(),
            values: FxHashMap::default(),
            constants: FxHashMap::default(),
            addresses: FxHashMap::default(),
            buffer_tables: FxHashSet::default(),
            workgroup_block: None,
            brain_floats: FxHashSet::default(),
            uninitialised: Vec::new(),
            functions: Functions::default(),
        };
        for inst in module.globals() {
            if inst.op() == Op::SpecConstantOp {
                decoder.evaluate(inst);
            } else if inst.info().name().starts_with("OpType")
                && (inst.result_id().is_some() || inst.op() == Op::TypeForwardPointer)
            {
                decoder.declare_type(inst);
            }
        }
        decoder
    }

    fn enter(&mut self, inst: Inst<'m>) {
        let result = inst.result_id().unwrap_or_default();
        self.current = Current { source: inst.index(), name: inst.info().name(), result, args: inst.args() };
    }

    fn report(&self, refusal: Refusal) -> Box<Report> {
        Box::new(match refusal {
            Refusal::Because(message) => Diagnostic::error(self.current.source, message),
            Refusal::OutOfMemory => {
                let (message, flag) = self.device.limits.memory_refusal();
                Diagnostic::error(self.current.source, message).with_flag(flag)
            }
        })
    }

    fn unsupported<T>(&self) -> Decoded<T> {
        refuse(format!("cannot run {}", self.current.name))
    }

    fn definition(&self, id: Id) -> Decoded<Inst<'m>> {
        self.module.def(id).map_or_else(|| refuse(format!("{id} is not defined")), Ok)
    }

    fn type_declaration(&self, value: Id) -> Decoded<Inst<'m>> {
        let ty = self.definition(value)?.result_type();
        ty.map_or_else(|| refuse(format!("{value} is not a value")), |ty| self.definition(ty))
    }

    /// Any instruction that does not end a block.
    fn instruction(&mut self, op: Op) -> Decoded {
        if self.computes_with_brain_floats(op) { self.in_wider_floats(op) } else { self.by_family(op) }?;
        self.check_fast_math()
    }

    fn by_family(&mut self, op: Op) -> Decoded {
        let families: [Family<'m>; 11] = [
            Self::memory,
            Self::promise,
            Self::arithmetic,
            Self::conversion,
            Self::composite,
            Self::call_or_hint,
            Self::atomic,
            Self::group,
            Self::image,
            Self::pipe,
            Self::enqueue,
        ];
        families.iter().find_map(|family| family(self, op)).unwrap_or_else(|| self.unsupported())
    }

    fn call_or_hint(&mut self, op: Op) -> Option<Decoded> {
        Some(match op {
            Op::FunctionCall => self.call(),
            Op::FunctionPointerCallINTEL => self.call_indirectly(),
            Op::ExtInst | Op::ExtInstWithForwardRefsKHR => self.extended(),
            Op::Undef | Op::SelectionMerge | Op::LoopMerge | Op::LoopControlINTEL => Ok(()),
            Op::UntypedPrefetchKHR | Op::SubgroupBlockPrefetchINTEL => Ok(()),
            // Opcodes that are newer than the enum also appear as `Nop`.
            Op::Nop => match self.current.name {
                "OpNop" | "OpPoisonKHR" => Ok(()),
                "OpFreezeKHR" => self.freeze(),
                _ => return None,
            },
            _ => return None,
        })
    }
}
