//! Floating-point types that the target lacks. Their values are carried as integers. Arithmetic on
//! `bfloat` is done in `float`, which has more than twice the precision and so gives the same results.

use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{
    Body, CastOp, ConstId, FloatKind, FloatPredicate, InstId, IntPredicate, Module, Opcode, Type, TypeId,
    Types, Value,
};

use super::retype::{Lowering, Operation, retype};
use super::{Builder, Pass, Rewrite, constants, functions_with, rewrite};
use crate::Target;
use crate::intrinsics::{Rounding, as_bits, narrow};

pub const BFLOAT_ARITHMETIC: Pass = Pass { name: "bfloat-arithmetic", run: promote_arithmetic };
pub const AS_INTEGERS: Pass =
    Pass { name: "floats-as-integers", run: |module, target| retype(module, target, &LOWERING) };

pub fn is_illegal(types: &Types, target: &Target, ty: TypeId) -> bool {
    match types[ty] {
        Type::Float(FloatKind::BFloat) => !target.allows("SPV_KHR_bfloat16"),
        Type::Float(kind) => kind.bits() > 64,
        _ => false,
    }
}

fn is_bfloat(types: &Types, ty: TypeId) -> bool {
    types.float_kind(ty) == Some(FloatKind::BFloat)
}

fn promote_arithmetic(module: &mut Module, target: &Target) -> Result<bool, Diagnostic> {
    let is_native = target.allows("SPV_KHR_bfloat16") && target.allows("SPV_INTEL_bfloat16_arithmetic");
    if is_native || !module.types.iter().any(|(ty, _)| is_bfloat(&module.types, ty)) {
        return Ok(false);
    }
    let functions = functions_with(module, |body, inst| computes_in_bfloat(module, target, body, inst));
    rewrite(
        module,
        target,
        &functions,
        "computes in `float` what the target cannot in `bfloat`",
        &mut |builder, inst| {
            let is_missing = computes_in_bfloat(builder.module, builder.target, builder.body, inst);
            Ok(if is_missing { Rewrite::Replace(promote(builder, inst)) } else { Rewrite::Keep })
        },
    )
}

fn computes_in_bfloat(module: &Module, target: &Target, body: &Body, inst: InstId) -> bool {
    let computes = match body[inst].op {
        Opcode::Cast(CastOp::Bitcast) => false,
        Opcode::Cast(_) => !target.allows("SPV_KHR_bfloat16"),
        op => matches!(op, Opcode::Binary(_) | Opcode::FCmp(_) | Opcode::FNeg),
    };
    computes && {
        let sides = [body[inst].ty, body.type_of(body.operands(inst)[0], &module.constants)];
        let is_basic = matches!(body[inst].op, Opcode::Cast(_)) && sides.contains(&TypeId::FLOAT);
        sides.iter().any(|&ty| is_bfloat(&module.types, ty)) && !is_basic
    }
}

fn promote(builder: &mut Builder, inst: InstId) -> Value {
    let (op, ty) = (builder.body[inst].op, builder.body[inst].ty);
    let floats = builder.module.types.shaped_like(ty, TypeId::FLOAT);
    let mut operands = builder.body.operands(inst).to_vec();
    for operand in &mut operands {
        if is_bfloat(&builder.module.types, builder.type_of(*operand)) {
            *operand = builder.cast(CastOp::FpExt, *operand, floats);
        }
    }
    if !is_bfloat(&builder.module.types, ty) {
        return builder.copy(inst, ty, &operands);
    }
    let result = match op {
        Opcode::Cast(cast) => {
            let precise = if cast == CastOp::FpTrunc {
                operands[0]
            } else {
                integer_to_odd(builder, cast, operands[0])
            };
            narrow(builder, precise, floats, Rounding::Odd)
        }
        _ => builder.copy(inst, floats, &operands),
    };
    builder.cast(CastOp::FpTrunc, result, ty)
}

/// An integer of at most 64 bits as a float, with one sticky bit in place of those that do not fit.
fn integer_to_odd(builder: &mut Builder, cast: CastOp, mut value: Value) -> Value {
    const SPARE_BITS: u32 = 64 - f64::MANTISSA_DIGITS;
    let bits = builder.bits_of(value);
    if bits > f64::MANTISSA_DIGITS {
        let spare = builder.mask(builder.type_of(value), 0, SPARE_BITS);
        let lost = builder.and(value, spare);
        let carried = builder.add(lost, spare);
        let (marked, kept) = (builder.or(value, carried), builder.not(spare));
        let sticky = builder.and(marked, kept);
        let word = builder.resize(value, 32, false);
        let restored = builder.resize(word, bits, cast == CastOp::SiToFp);
        let is_exact = builder.compare(IntPredicate::Eq, restored, value);
        value = builder.select(is_exact, value, sticky);
    }
    builder.cast(cast, value, if bits > f32::MANTISSA_DIGITS { TypeId::DOUBLE } else { TypeId::FLOAT })
}

const LOWERING: Lowering = Lowering {
    reason: "works on the bits of a floating-point type that the target lacks",
    is_illegal,
    replacement: |types, _, ty| types.int(types.float_kind(ty).map_or(0, FloatKind::bits)),
    constant: as_integer_constant,
    operation,
};

fn as_integer_constant(module: &mut Module, constant: ConstId, ty: TypeId) -> Option<ConstId> {
    let bits = constants::bits(&module.constants[constant].kind)?;
    Some(module.wide_int_const(ty, bits))
}

fn operation(builder: &mut Builder, operation: &Operation) -> Result<Option<Value>, Diagnostic> {
    let (value, types) = (operation.operands[0], &builder.module.types);
    let kinds = [operation.old_type, operation.old_operand_types[0]].map(|ty| types.float_kind(ty));
    Ok(Some(match (operation.op, kinds) {
        (Opcode::Freeze, _) => return Ok(None),
        (Opcode::Cast(CastOp::Bitcast), _) => builder.bitcast(value, operation.new_type),
        (Opcode::Cast(CastOp::FpExt), [Some(FloatKind::Float), _]) => {
            let word = builder.resize(value, 32, false);
            let bits = builder.shl(word, 16);
            builder.bitcast(bits, TypeId::FLOAT)
        }
        (Opcode::Cast(CastOp::FpTrunc), [_, Some(FloatKind::Float)]) => round_to_bfloat(builder, value),
        (Opcode::FNeg, [Some(kind @ (FloatKind::Fp128 | FloatKind::X86Fp80)), _]) => {
            let sign = builder.mask(operation.new_type, kind.bits() - 1, kind.bits());
            builder.xor(value, sign)
        }
        _ => {
            let widest =
                kinds.into_iter().flatten().max_by_key(|kind| kind.bits()).map_or("", FloatKind::keyword);
            return Err(
                builder.error(format!("arithmetic on `{widest}` has no translation: SPIR-V lacks the type"))
            );
        }
    }))
}

/// To nearest, ties to even. A NaN stays one by getting its quiet bit.
fn round_to_bfloat(builder: &mut Builder, value: Value) -> Value {
    let bits = as_bits(builder, value);
    let upper = builder.lshr(bits, 16);
    let is_odd = builder.and(upper, 1);
    let half = builder.add(is_odd, 0x7fff);
    let raised = builder.add(bits, half);
    let (rounded, quiet) = (builder.lshr(raised, 16), builder.or(upper, 0x40));
    let is_nan = builder.compare_floats(FloatPredicate::Uno, value, value);
    let word = builder.select(is_nan, quiet, rounded);
    builder.resize(word, 16, false)
}
