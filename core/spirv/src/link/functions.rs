//! Copies functions. Calls whose callee was declared with other types get casts, and a kernel that
//! another unit calls gets a wrapper, since SPIR-V lets nothing call an entry point.

use rustc_hash::{FxHashMap, FxHashSet};
use spvlab_diagnostics::Origin;

use super::mapper::Mapper;
use super::symbols::Resolution;
use super::unit::{Entity, Function, Unit};
use crate::spv::{MemoryAccess, Op, StorageClass};
use crate::{Draft, Id, Inst, InstIndex, Stream, Version};

const CAST: &str = "the callee is defined with another type than this unit declares";
const WRAPPER: &str = "another unit calls this kernel, and an entry point cannot be called";

/// The entry point that stands in for each kernel that is called.
pub(super) type Wrappers = FxHashMap<Entity, Id>;

pub(super) fn copy(
    units: &[Unit<'_>],
    resolution: &Resolution,
    version: Version,
    mapper: &mut Mapper,
    draft: &mut Draft,
) -> Wrappers {
    let sizes = units.iter().map(|unit| (unit.module.len(), unit.module.words().len()));
    let (insts, words) = sizes.fold((0, 0), |total, size| (total.0 + size.0, total.1 + size.1));
    draft.functions.reserve(insts, words);
    let (body, called, pointers) = Default::default();
    let mut copier = Copier { units, resolution, version, mapper, draft, body, called, pointers };
    for unit in units {
        let kept = unit.functions.iter().filter(|function| resolution.keeps(unit.entity(function.id)));
        kept.for_each(|function| copier.function(unit, function));
    }
    let mut wrappers = Wrappers::default();
    for unit in units {
        for kernel in unit.modes(Op::EntryPoint).map(|entry| unit.entity(entry.id_arg(1))) {
            if let Some(function) = copier.called.take(&kernel).and_then(|_| unit.module.def(kernel.id)) {
                wrappers.insert(kernel, copier.wrapper(unit, function, kernel));
            }
        }
        unit.trailing.iter().for_each(|&inst| copier.mapper.copy(unit, inst, &mut copier.draft.functions));
    }
    wrappers
}

struct Copier<'a, 'm> {
    units: &'a [Unit<'m>],
    resolution: &'a Resolution,
    version: Version,
    mapper: &'a mut Mapper,
    draft: &'a mut Draft,
    /// What follows the current function's first label, so that variables can still go before it.
    body: Stream,
    /// The definitions that are called through a declaration.
    called: FxHashSet<Entity>,
    /// A `Function` pointer type for each type that is converted through memory.
    pointers: FxHashMap<Id, Id>,
}

impl<'m> Copier<'_, 'm> {
    fn function(&mut self, unit: &Unit<'m>, function: &Function) {
        let mut insts = unit.module.insts_from(InstIndex(function.insts.start)).take(function.insts.len());
        let out = if function.has_body { &mut self.draft.functions } else { &mut self.draft.declarations };
        for inst in insts.by_ref() {
            self.mapper.copy(unit, inst, out);
            if inst.op() == Op::Label {
                break;
            }
        }
        insts.for_each(|inst| self.instruction(unit, inst));
        self.draft.functions.append(&mut self.body);
    }

    #[inline]
    fn instruction(&mut self, unit: &Unit<'m>, inst: Inst<'m>) {
        if inst.op() == Op::FunctionCall
            && let Some(binding) = self.resolution.bindings.get(&unit.entity(inst.id_arg(0)))
        {
            return self.call(unit, inst, binding.definition);
        }
        if self.has_one_target(inst) {
            let target = self.mapper.map(unit.entity(inst.id_arg(1)));
            return self.body.push(Op::Branch, &[target.0], self.mapper.origin(unit, inst));
        }
        let next = || unit.module.insts_from(inst.index()).nth(1);
        if inst.op() == Op::SelectionMerge && next().is_some_and(|branch| self.has_one_target(branch)) {
            return;
        }
        match self.replacement(unit, inst) {
            Some(op) => self.mapper.copy_as(unit, inst, op, &mut self.body),
            None => self.mapper.copy(unit, inst, &mut self.body),
        }
    }

    /// Whether `inst` is a conditional branch with two equal labels, which the version forbids.
    #[inline]
    fn has_one_target(&self, inst: Inst<'m>) -> bool {
        inst.op() == Op::BranchConditional && inst.arg(1) == inst.arg(2) && self.version >= Version::V1_6
    }

    /// An opcode of the same meaning, where a higher version or merged types rule out the original.
    #[inline]
    fn replacement(&self, unit: &Unit<'m>, inst: Inst<'m>) -> Option<Op> {
        let linked = |ty: Option<Id>| self.mapper.get(unit.entity(ty?));
        match inst.op() {
            Op::AtomicCompareExchangeWeak if self.version >= Version::V1_4 => Some(Op::AtomicCompareExchange),
            Op::LessOrGreater if self.version >= Version::V1_6 => Some(Op::FOrdNotEqual),
            Op::CopyLogical if linked(inst.result_type()) == linked(unit.module.type_of(inst.id_arg(0))) => {
                Some(Op::CopyObject)
            }
            _ => None,
        }
    }

    fn call(&mut self, unit: &Unit<'m>, call: Inst<'m>, callee: Entity) {
        let owner = callee.unit(self.units);
        let function = |unit: &Unit<'m>, id| unit.module.def(id).filter(|inst| inst.op() == Op::Function);
        let (Some(declaration), Some(definition)) =
            (function(unit, call.id_arg(0)), function(owner, callee.id))
        else {
            return;
        };
        self.called.insert(callee);
        let types = unit.signature(declaration).iter().zip(owner.signature(definition));
        let mut types =
            types.map(|(&declared, &defined)| (unit.entity(Id(declared)), owner.entity(Id(defined))));
        let (Some((wanted, returned)), Some(result)) = (types.next(), call.result_id()) else { return };
        let mut operands = Vec::new();
        self.mapper.write_operands(unit, call, &mut operands);
        for (argument, (declared, defined)) in operands[3..].iter_mut().zip(types) {
            if self.mapper.map(declared) != self.mapper.map(defined) {
                let (converted, origin) = (self.mapper.fresh(), self.mapper.because(unit, call, CAST));
                self.convert(Id(*argument), declared, converted, defined, origin);
                *argument = converted.0;
            }
        }
        let (result, returned_type) = (self.mapper.keep(unit.entity(result)), self.mapper.map(returned));
        let value = if self.mapper.map(wanted) == returned_type { result } else { self.mapper.fresh() };
        operands[..2].copy_from_slice(&[returned_type.0, value.0]);
        self.body.push(Op::FunctionCall, &operands, self.mapper.origin(unit, call));
        if value != result {
            let origin = self.mapper.because(unit, call, CAST);
            self.convert(value, returned, result, wanted, origin);
        }
    }

    /// Defines `result` as the bytes of `value`. `OpBitcast` takes no aggregate, so those go through memory.
    fn convert(&mut self, value: Id, from: Entity, result: Id, to: Entity, origin: Origin) {
        let (source, target) = (self.mapper.map(from), self.mapper.map(to));
        let unit = from.unit(self.units);
        if !unit.module.def(from.id).is_some_and(|ty| matches!(ty.op(), Op::TypeStruct | Op::TypeArray)) {
            return self.body.push(Op::Bitcast, &[target.0, result.0, value.0], origin);
        }
        let alignment = unit.layouts().of(from.id).map_or(1, |layout| layout.alignment as u32);
        let (variable, view) = (self.mapper.fresh(), self.mapper.fresh());
        let (source_pointer, target_pointer) =
            (self.pointer_to(source, origin), self.pointer_to(target, origin));
        self.draft.functions.push(
            Op::Variable,
            &[source_pointer.0, variable.0, StorageClass::Function as u32],
            origin,
        );
        self.body.push(Op::Store, &[variable.0, value.0], origin);
        self.body.push(Op::Bitcast, &[target_pointer.0, view.0, variable.0], origin);
        self.body.push(
            Op::Load,
            &[target.0, result.0, view.0, MemoryAccess::ALIGNED.bits(), alignment],
            origin,
        );
    }

    fn pointer_to(&mut self, pointee: Id, origin: Origin) -> Id {
        *self.pointers.entry(pointee).or_insert_with(|| {
            let pointer = self.mapper.fresh();
            self.draft.globals.push(
                Op::TypePointer,
                &[pointer.0, StorageClass::Function as u32, pointee.0],
                origin,
            );
            pointer
        })
    }

    /// Writes a function that passes its parameters on to `kernel`.
    fn wrapper(&mut self, unit: &Unit<'m>, function: Inst<'m>, kernel: Entity) -> Id {
        let origin = self.mapper.because(unit, function, WRAPPER);
        let out = &mut self.draft.functions;
        let [wrapper, label, result] = [(); 3].map(|()| self.mapper.fresh());
        let mut header = Vec::new();
        self.mapper.write_operands(unit, function, &mut header);
        header[1] = wrapper.0;
        out.push(Op::Function, &header, origin);
        let mut call = vec![header[0], result.0, self.mapper.map(kernel).0];
        for parameter in function.parameters() {
            let (ty, twin) = (self.mapper.map(unit.entity(Id(parameter.words()[1]))), self.mapper.fresh());
            self.mapper.twins.extend(parameter.result_id().map(|id| (unit.entity(id), twin)));
            out.push(Op::FunctionParameter, &[ty.0, twin.0], origin);
            call.push(twin.0);
        }
        out.push(Op::Label, &[label.0], origin);
        out.push(Op::FunctionCall, &call, origin);
        out.push(Op::Return, &[], origin);
        out.push(Op::FunctionEnd, &[], origin);
        wrapper
    }
}
