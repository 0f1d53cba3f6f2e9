//! `llvm.vp.*`. Only the lanes that a mask sets and that lie below a length count. The others give
//! poison, so the plain operation serves wherever it cannot trap or touch memory.

use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::BinaryOp::{self, FAdd, SDiv, SRem, UDiv, URem};
use spvlab_llvm::ir::{CastOp, FloatPredicate, IntPredicate, Opcode, TypeId, Value};

use super::{Call, Expanded, masked, metadata_text, signature, vector};
use crate::passes::{Builder, Rewrite};

pub fn expand(builder: &mut Builder, call: &Call) -> Result<Rewrite, Diagnostic> {
    let name = call.member_name(builder);
    let mut words = name.split('.');
    let value = match (words.next().unwrap_or_default(), words.next().unwrap_or_default()) {
        ("load", "ff") | ("cttz", "elts") => {
            Err(builder.error(format!("`llvm.vp.{name}` has no translation")))
        }
        ("load", _) => return access(builder, call, "V:pbn"),
        ("gather", _) => return access(builder, call, "V:qbn"),
        ("store", _) => return access(builder, call, ":Vpbn"),
        ("scatter", _) => return access(builder, call, ":Vqbn"),
        ("reduce", operation) => reduce(builder, call, operation),
        ("select" | "merge", _) => merge(builder, call),
        ("icmp" | "fcmp", _) => compare(builder, call, name.starts_with('f')),
        ("fneg", _) => signature::check(builder, "Y:Ybn", call)
            .map(|()| builder.push(Opcode::FNeg, call.result, &call.arguments[..1])),
        ("roundtozero", _) => call.using_for(builder, "trunc", call.result, data(call)),
        (word, _) => match (BinaryOp::from_keyword(word), CastOp::from_keyword(word)) {
            (Some(op), _) => binary(builder, call, op),
            (_, Some(op)) => convert(builder, call, op),
            _ => call.using_for(builder, &name, call.result, data(call)),
        },
    };
    value.map(Rewrite::Replace)
}

/// The arguments before the mask and the length.
fn data<'a>(call: &Call<'a>) -> &'a [Value] {
    &call.arguments[..call.arguments.len() - 2]
}

/// The lanes that count, by the mask at `position` and the last argument.
fn active(builder: &mut Builder, call: &Call, position: usize) -> Expanded {
    let (mask, length) = (call.arguments[position], call.arguments[call.arguments.len() - 1]);
    let first = builder.int(builder.type_of(length), 0);
    let is_below =
        call.using_for(builder, "get.active.lane.mask", builder.type_of(mask), &[first, length])?;
    Ok(builder.and(mask, is_below))
}

fn access(builder: &mut Builder, call: &Call, signature: &str) -> Result<Rewrite, Diagnostic> {
    signature::check(builder, signature, call)?;
    let mut arguments = data(call).to_vec();
    arguments.push(active(builder, call, arguments.len())?);
    arguments.extend((call.result != TypeId::VOID).then(|| builder.poison(call.result)));
    masked::access(builder, &Call { arguments: &arguments, ..*call })
}

fn reduce(builder: &mut Builder, call: &Call, operation: &str) -> Expanded {
    signature::check(builder, if operation.starts_with('f') { "e:eYbn" } else { "e:eXbn" }, call)?;
    let ([start, terms], active) = (call.take(), active(builder, call, 2)?);
    builder.members(terms).into_iter().zip(builder.members(active)).try_fold(
        start,
        |so_far, (term, counts)| {
            let next = vector::reduce_pair(builder, call, operation, [so_far, term])?;
            Ok(builder.select(counts, next, so_far))
        },
    )
}

/// `vp.select` may give anything in the lanes past its length, so it gives what `vp.merge` does.
fn merge(builder: &mut Builder, call: &Call) -> Expanded {
    signature::check(builder, "V:bVVn", call)?;
    let ([_, if_true, if_false], active) = (call.take(), active(builder, call, 0)?);
    Ok(builder.select(active, if_true, if_false))
}

fn compare(builder: &mut Builder, call: &Call, is_float: bool) -> Expanded {
    signature::check(builder, if is_float { "b:YY_bn" } else { "b:XX_bn" }, call)?;
    let [left, right, predicate] = call.take();
    let word = metadata_text(builder, predicate).unwrap_or_default();
    match (FloatPredicate::from_keyword(word), IntPredicate::from_keyword(word)) {
        (Some(predicate), _) if is_float => Ok(builder.compare_floats(predicate, left, right)),
        (_, Some(predicate)) if !is_float => Ok(builder.compare(predicate, left, right)),
        _ => Err(call.refuse(builder, "without a predicate")),
    }
}

fn binary(builder: &mut Builder, call: &Call, op: BinaryOp) -> Expanded {
    signature::check(builder, if op >= FAdd { "Y:YYbn" } else { "X:XXbn" }, call)?;
    let [left, mut right] = call.take();
    if matches!(op, SDiv | SRem | UDiv | URem) {
        let (active, one) = (active(builder, call, 2)?, builder.int(call.result, 1));
        right = builder.select(active, right, one);
    }
    Ok(builder.binary(op, left, right))
}

fn convert(builder: &mut Builder, call: &Call, op: CastOp) -> Expanded {
    let signature = match op {
        CastOp::Trunc | CastOp::ZExt | CastOp::SExt => "i:Xbn",
        CastOp::FpTrunc | CastOp::FpExt => "f:Ybn",
        CastOp::FpToUi | CastOp::FpToSi => "i:Ybn",
        CastOp::UiToFp | CastOp::SiToFp => "f:Xbn",
        CastOp::PtrToInt => "X:qbn",
        CastOp::IntToPtr => "q:Xbn",
        _ => return Err(call.refuse(builder, "for this cast")),
    };
    signature::check(builder, signature, call)?;
    Ok(builder.cast(op, call.arguments[0], call.result))
}
