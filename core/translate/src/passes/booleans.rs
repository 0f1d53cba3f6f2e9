//! SPIR-V's `bool` is no number: arithmetic on `i1` becomes logic, and an `i1` that is used as a
//! number is extended first.

use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::BinaryOp::{AShr, Add, And, LShr, Mul, Or, SDiv, SRem, Shl, Sub, UDiv, URem, Xor};
use spvlab_llvm::ir::IntPredicate::{self, Eq, Ne, Sgt, Sle, Slt, Uge, Ugt, Ult};
use spvlab_llvm::ir::{Body, CastOp, InstId, Module, Opcode, TypeId, Value};

use super::{Builder, Needs, Rewrite, Step, Survey, integers, rewrite};

pub const PASS: Step = Step::Surveyed("booleans", run);

fn run(module: &mut Module, survey: &mut Survey) -> Result<bool, Diagnostic> {
    let (target, functions) = (survey.target, survey.functions_with(module, Needs::BOOLEANS));
    rewrite(
        module,
        target,
        &functions,
        "stands for arithmetic on `i1`, which SPIR-V lacks",
        &mut |builder, inst| {
            Ok(if uses_as_number(builder.module, builder.body, inst) {
                lower(builder, inst)
            } else {
                Rewrite::Keep
            })
        },
    )?;
    Ok(!functions.is_empty())
}

#[inline(always)]
pub fn uses_as_number(module: &Module, body: &Body, inst: InstId) -> bool {
    let is_boolean =
        |&value: &Value| module.types.scalar(body.type_of(value, &module.constants)) == TypeId::I1;
    match body[inst].op {
        Opcode::Binary(And | Or | Xor) | Opcode::ICmp(Eq | Ne) => false,
        Opcode::Binary(_)
        | Opcode::Cast(CastOp::FpToUi | CastOp::FpToSi | CastOp::PtrToInt | CastOp::Bitcast) => {
            is_boolean(&Value::Inst(inst))
        }
        Opcode::ICmp(_) => is_boolean(&body.operands(inst)[0]),
        op => {
            let Some((first, _)) = integers::counting_operands(op) else { return false };
            body.operands(inst)[first..].iter().any(is_boolean)
        }
    }
}

fn lower(builder: &mut Builder, inst: InstId) -> Rewrite {
    let (op, ty, operands) =
        (builder.body[inst].op, builder.body[inst].ty, builder.body.operands(inst).to_vec());
    Rewrite::Replace(match (op, &operands[..]) {
        (Opcode::Binary(Add | Sub), &[left, right]) => builder.xor(left, right),
        (Opcode::Binary(Mul), &[left, right]) => builder.and(left, right),
        // The only divisor is true, and the only shift is by nothing.
        (Opcode::Binary(UDiv | SDiv | Shl | LShr | AShr), &[value, _])
        | (Opcode::Cast(CastOp::Bitcast), &[value]) => value,
        (Opcode::Binary(URem | SRem), _) => builder.int(ty, 0),
        (Opcode::ICmp(predicate), &[left, right]) => compare(builder, predicate, left, right),
        (Opcode::Cast(cast @ (CastOp::FpToUi | CastOp::FpToSi | CastOp::PtrToInt)), &[value]) => {
            let words = builder.int_type(ty, 32);
            let number = builder.cast(cast, value, words);
            builder.resize(number, 1, false)
        }
        _ => {
            let (first, signed) = integers::counting_operands(op).unwrap_or_default();
            for (position, &operand) in operands.iter().enumerate().skip(first) {
                if builder.bits_of(operand) == 1 {
                    builder.body.operands_mut(inst)[position] = builder.resize(operand, 32, signed);
                }
            }
            return Rewrite::Keep;
        }
    })
}

/// Read as signed, true is -1 and so the lesser.
fn compare(builder: &mut Builder, predicate: IntPredicate, left: Value, right: Value) -> Value {
    let (set, clear) = if matches!(predicate, Ugt | Uge | Slt | Sle) { (left, right) } else { (right, left) };
    let is_clear = builder.not(clear);
    match predicate {
        Ugt | Ult | Sgt | Slt => builder.and(set, is_clear),
        _ => builder.or(set, is_clear),
    }
}
