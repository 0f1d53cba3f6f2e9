//! Sums the indices of a long chain of `getelementptr`, so that no access has to repeat them all.

use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{Body, CastOp, EntityRef, InstId, Module, Opcode, TypeId, Value};

use super::{Addresses, derives_pointer};
use crate::Target;
use crate::passes::shader::editing::definitions;
use crate::passes::{Builder, Pass, Rewrite, rewrite};

pub const CHAINS: Pass = Pass { name: "address-chains", run };

const MAX_VARIABLE_INDICES: usize = 16;

fn run(module: &mut Module, target: &Target) -> Result<bool, Diagnostic> {
    let mut changed = false;
    for function in definitions(module) {
        if module.function(function).is_some_and(|function| has_long_chain(&function.body)) {
            let mut addresses = Addresses::default();
            let reason = "the indices of a long chain of addresses are summed once";
            changed |= rewrite(module, target, &[function], reason, &mut |builder, inst| {
                Ok(shorten(builder, &mut addresses, inst).map_or(Rewrite::Keep, Rewrite::Replace))
            })?;
        }
    }
    Ok(changed)
}

fn has_long_chain(body: &Body) -> bool {
    let mut counts = vec![0; body.insts.len()];
    body.inst_ids().filter(|&inst| derives_pointer(body[inst].op)).any(|inst| {
        let operands = body.operands(inst);
        let before = if let Value::Inst(base) = operands[0] { counts[base.index()] } else { 0 };
        counts[inst.index()] =
            before + operands[1..].iter().filter(|index| !matches!(index, Value::Const(_))).count();
        counts[inst.index()] > MAX_VARIABLE_INDICES
    })
}

fn shorten(builder: &mut Builder, addresses: &mut Addresses, inst: InstId) -> Option<Value> {
    let ty = builder.body[inst].ty;
    if !matches!(builder.body[inst].op, Opcode::GetElementPtr { .. }) || !builder.module.types.is_pointer(ty)
    {
        return None;
    }
    let mut address = addresses.of(builder.module, builder.body, builder.target, Value::Inst(inst));
    if address.offset.terms.len() <= MAX_VARIABLE_INDICES {
        return None;
    }
    let (constant, step) = (std::mem::take(&mut address.offset.constant), address.offset.step());
    let steps = address.offset.divided_by(step)?.build(builder);
    let (start, element) =
        (builder.offset_address(address.base, constant as u64), builder.module.types.array(TypeId::I8, step));
    let pointer = builder.element_address(element, start, steps);
    Some(builder.cast(CastOp::AddrSpaceCast, pointer, ty))
}
