//! Calls of `llvm.spv.*`: the dispatch, and built-in inputs.

use spvlab_llvm::ir::Value;
use spvlab_spirv::spv::{BuiltIn, GlslStd450Op as Glsl, GroupOperation, Op};

use super::table::{self, Lowering};
use crate::emit::function::Operation;
use crate::emit::{Emitter, Scope, Ty, Typed};
use crate::passes::shader::can_demote;

impl Emitter<'_> {
    /// `None` for any other call.
    pub(super) fn shader_call(&mut self, operation: &Operation<'_>) -> Option<Typed> {
        let (module, call) = (self.module, operation.inst?);
        let callee = module.as_global(operation.operands[0])?;
        let name = module.global_name(callee);
        let row = (*self.shader.rows[callee].get_or_insert_with(|| table::find(name)))?;
        let arguments = module.arguments(self.frame.body, call);
        let is_handle = matches!(row.lowering, Lowering::Handle | Lowering::ElementPointer);
        let result = if is_handle { Ty::U32 } else { self.lower(operation.ty) };
        let Some(arguments) = arguments.get(..row.arguments) else {
            self.refuse(format!("`{name}` takes {} arguments", row.arguments));
            return Some(self.undefined(Ty::U32));
        };
        if !matches!(row.lowering, Lowering::Nothing) {
            self.spelt_out.push(self.origin.span);
        }
        Some(match row.lowering {
            Lowering::Handle => self.handle(Value::Inst(call)),
            lowering => self.lower_intrinsic(lowering, arguments, result),
        })
    }

    fn lower_intrinsic(&mut self, lowering: Lowering, arguments: &[Value], result: Ty) -> Typed {
        match lowering {
            Lowering::Extended(op) => {
                let operands = self.ids(arguments);
                self.extended(op as u32, result, &operands)
            }
            Lowering::Core(op) => {
                let operands = self.ids(arguments);
                self.inst(op, result, &operands)
            }
            Lowering::Derivative(op) => self.derivative(op, arguments[0], result),
            Lowering::Input(builtin) => self.read_input(builtin, arguments.first().copied(), result),
            Lowering::WorkgroupSize => self.read_workgroup_size(arguments[0], result),
            Lowering::GlobalSize => {
                let count = self.read_input(BuiltIn::NumWorkgroups, Some(arguments[0]), result);
                let size = self.read_workgroup_size(arguments[0], result);
                self.inst(Op::IMul, result, &[count.id, size.id])
            }
            Lowering::Zero => self.null(result),
            Lowering::FirstArgument => self.value(arguments[0]),
            Lowering::Nothing | Lowering::Handle => Typed::NONE,
            Lowering::Wave(op) => self.wave(op, arguments, result),
            Lowering::WaveReduce(on_integers, on_floats) => {
                self.wave_arithmetic([on_integers, on_floats], GroupOperation::Reduce, arguments[0])
            }
            Lowering::WavePrefix(on_integers, on_floats) => {
                self.wave_arithmetic([on_integers, on_floats], GroupOperation::ExclusiveScan, arguments[0])
            }
            Lowering::WaveCountBits(operation) => self.wave_count(operation, arguments, result),
            Lowering::WaveAllEqual => self.wave_all_equal(arguments[0]),
            Lowering::QuadSwap(direction) => self.quad_swap(arguments[0], direction),
            Lowering::Fence(memory) => {
                let operands = self.memory_order(memory);
                self.effect(Op::MemoryBarrier, &operands)
            }
            Lowering::Barrier(memory) => {
                let (group, [scope, semantics]) =
                    (self.word(Scope::Workgroup as u32), self.memory_order(memory));
                self.effect(Op::ControlBarrier, &[group, scope, semantics])
            }
            Lowering::Discard => self.discard(),
            Lowering::Saturate => {
                let operands =
                    [self.value(arguments[0]).id, self.null(result).id, self.float(result, 1.0).id];
                self.extended(Glsl::NClamp as u32, result, &operands)
            }
            Lowering::Sign => self.sign_of(arguments[0], result),
            Lowering::Test(op) => self.test_lanes(op, arguments[0]),
            Lowering::Dot => self.dot_of(arguments, result),
            Lowering::PackedDot { signed } => self.add_packed_dot(arguments, signed),
            Lowering::FindBit(op) => self.find_bit(op, arguments[0], result),
            Lowering::ElementPointer => self.resource_pointer(arguments[0], arguments[1]),
            Lowering::Length => self.resource_length(arguments[0]),
            Lowering::UpdateCounter => self.update_counter(arguments[0], arguments[1]),
            Lowering::ReadTexel => self.read_texel(arguments[0], arguments[1], result),
            Lowering::WriteTexel => self.write_texel(arguments[0], arguments[1], arguments[2]),
        }
    }

    /// After `OpKill`, the block's own `unreachable` needs a block to be in.
    fn discard(&mut self) -> Typed {
        if can_demote(self.target) {
            return self.effect(Op::DemoteToHelperInvocation, &[]);
        }
        self.effect(Op::Kill, &[]);
        let label = self.fresh_id();
        self.effect(Op::Label, &[label])
    }

    fn read_input(&mut self, builtin: BuiltIn, dimension: Option<Value>, result: Ty) -> Typed {
        let ty = self.vector_type(Ty::U32, if dimension.is_some() { 3 } else { 1 });
        let variable = self.builtin_variable(builtin as u32, ty);
        self.flatten_input(variable);
        let whole = self.inst(Op::Load, ty, &[variable.id]);
        match dimension {
            Some(dimension) => self.component(whole, dimension, result),
            None => self.resize(whole, result, false),
        }
    }

    fn read_workgroup_size(&mut self, dimension: Value, result: Ty) -> Typed {
        let (ty, sizes) =
            (self.vector_type(Ty::U32, 3), self.common_workgroup_size().map(|size| self.word(size)));
        let whole = self.composite_constant(ty, &sizes);
        self.component(whole, dimension, result)
    }

    fn component(&mut self, whole: Typed, dimension: Value, result: Ty) -> Typed {
        let component = match self.module.as_int(dimension) {
            Some(dimension @ 0..3) => self.extract(whole, dimension as u32),
            _ => {
                let dimension = self.value(dimension);
                self.inst(Op::VectorExtractDynamic, Ty::U32, &[whole.id, dimension.id])
            }
        };
        self.resize(component, result, false)
    }
}
