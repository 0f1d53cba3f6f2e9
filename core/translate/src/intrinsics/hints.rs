//! Hints to an optimiser, and questions that a target may leave unanswered.

use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{ConstKind, Flags, TypeId, Value};
use spvlab_spirv::spv::Scope;

use super::{Call, Expanded, has_legal_lanes, spirv_call};
use crate::passes::{Builder, Rewrite};

const EXPECT_ASSUME: &str = "SPV_KHR_expect_assume";

pub fn drop(_: &mut Builder, _: &Call) -> Result<Rewrite, Diagnostic> {
    Ok(Rewrite::Remove)
}

pub fn assume(builder: &mut Builder, _: &Call) -> Result<Rewrite, Diagnostic> {
    Ok(if builder.target.allows(EXPECT_ASSUME) { Rewrite::Keep } else { Rewrite::Remove })
}

pub fn expect(builder: &mut Builder, call: &Call) -> Result<Rewrite, Diagnostic> {
    let [value] = call.take();
    let stays = builder.target.allows(EXPECT_ASSUME)
        && builder.target.is_legal_int(builder.bits_of(value))
        && has_legal_lanes(builder, call.result);
    Ok(if stays { Rewrite::Keep } else { Rewrite::Replace(value) })
}

/// Vulkan's structuriser reads the tokens. In a kernel nothing does, and only bundles use them.
pub fn convergence_token(builder: &mut Builder, call: &Call) -> Result<Rewrite, Diagnostic> {
    Ok(if builder.target.is_vulkan() { Rewrite::Keep } else { Rewrite::Replace(builder.zero(call.result)) })
}

/// Without the extension, the fenced operation gives up the freedom to merge with its uses.
pub fn arithmetic_fence(builder: &mut Builder, call: &Call) -> Expanded {
    let [value] = call.take();
    let is_computed = builder.module.types.float_kind(call.result).is_some_and(|kind| kind.bits() <= 64);
    if builder.target.allows("SPV_EXT_arithmetic_fence")
        && is_computed
        && has_legal_lanes(builder, call.result)
    {
        return Ok(spirv_call(builder, "ArithmeticFenceEXT", call.result, &[value]));
    }
    if let Value::Inst(fenced) = value {
        builder.body[fenced].flags -= Flags::REASSOC | Flags::CONTRACT;
    }
    Ok(value)
}

pub fn is_constant(builder: &mut Builder, call: &Call) -> Expanded {
    let kind = builder.module.const_kind(call.arguments[0]);
    let is_manifest = !matches!(kind, None | Some(ConstKind::Global(_) | ConstKind::Expression { .. }));
    Ok(builder.int(call.result, is_manifest.into()))
}

/// The answer for an unknown size, which is always allowed.
pub fn object_size(builder: &mut Builder, call: &Call) -> Expanded {
    let wants_minimum = builder.module.as_int(call.arguments[1]) != Some(0);
    Ok(builder.int(call.result, if wants_minimum { 0 } else { -1 }))
}

pub fn always(builder: &mut Builder, call: &Call) -> Expanded {
    Ok(builder.int(call.result, 1))
}

/// LangRef makes it zero on a target without a clock.
pub fn read_clock(builder: &mut Builder, call: &Call) -> Expanded {
    if !builder.target.allows("SPV_KHR_shader_clock") {
        return Ok(builder.int(call.result, 0));
    }
    let scope = if call.name == "readcyclecounter" { Scope::Subgroup } else { Scope::Device };
    let scope = builder.int(TypeId::I32, scope as i64);
    Ok(spirv_call(builder, "ReadClockKHR", call.result, &[scope]))
}

/// LangRef makes it null where it cannot be identified.
pub fn unknown_address(builder: &mut Builder, call: &Call) -> Expanded {
    Ok(builder.zero(call.result))
}
