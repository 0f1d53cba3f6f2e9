//! The keywords of LLVM IR that completion offers and hovers link to.

use spvlab_llvm::ir::{BinaryOp, CastOp};

const LANGUAGE_REFERENCE: &str = "https://llvm.org/docs/LangRef.html";

const OTHER_INSTRUCTIONS: &str = "ret br switch unreachable fneg extractelement insertelement shufflevector \
    extractvalue insertvalue alloca load store fence cmpxchg atomicrmw getelementptr icmp fcmp phi select freeze call";

pub(super) const TYPES: &str = "void ptr i1 i8 i16 i32 i64 half bfloat float double label target";

pub(super) const MODIFIERS: &str = "define declare global constant type internal private external linkonce_odr \
    spir_kernel spir_func addrspace align inbounds volatile atomic syncscope monotonic acquire release acq_rel \
    seq_cst nuw nsw exact fast contract byval sret zeroinitializer poison undef null true false";

pub(super) fn instructions() -> impl Iterator<Item = &'static str> {
    BinaryOp::KEYWORDS.iter().chain(CastOp::KEYWORDS).copied().chain(OTHER_INSTRUCTIONS.split(' '))
}

/// The section of the language reference on an instruction.
pub(super) fn link(keyword: &str) -> Option<String> {
    let to = if CastOp::KEYWORDS.contains(&keyword) { "-to" } else { "" };
    instructions()
        .any(|known| known == keyword)
        .then(|| format!("{LANGUAGE_REFERENCE}#{keyword}{to}-instruction"))
}
