//! Every intrinsic that has a translation.

use spvlab_spirv::spv::{GlslStd450Op as Glsl, Op, OpenclStd100Op as Cl};

use super::row::Domain::{Any, BitInstructions, Int32, Int32Exponent, NoSignedZeros, NotDouble};
use super::row::Expansion::{Bitwise, Effect, Emitter, Value};
use super::row::{Expansion, Row};
use super::{
    arithmetic, bits, constrained, float, float_class, hints, masked, matrix, memory, predicated, vector,
};

pub fn rows() -> impl Iterator<Item = &'static Row> {
    [INTEGERS, FLOATS, VECTORS, MEMORY, HINTS].into_iter().flatten()
}

/// The row with the longest name that `name` starts with, up to a dot.
pub fn find(name: &str) -> Option<&'static Row> {
    longest_match(rows(), name)
}

/// The same among the `llvm.spv.*` that make one value of a vector of a length that the target lacks.
pub fn find_shader_reduction(name: &str) -> Option<&'static Row> {
    longest_match(SHADER_REDUCTIONS.iter(), name)
}

fn longest_match(rows: impl Iterator<Item = &'static Row>, name: &str) -> Option<&'static Row> {
    let starts_name = |row: &&Row| {
        matches!(name.as_bytes().get(row.name.len()), None | Some(b'.')) && name.starts_with(row.name)
    };
    rows.filter(starts_name).max_by_key(|row| row.name.len())
}

const fn row(name: &'static str, signature: &'static str, expansion: Expansion) -> Row {
    Row::new(name, signature, expansion)
}

/// Both targets have it on every floating-point type.
const fn basic(name: &'static str, opencl: Cl, vulkan: Glsl) -> Row {
    row(name, "F:F", Expansion::None).opencl(opencl, Any).vulkan(vulkan, Any)
}

/// Vulkan lacks it on `double`.
const fn transcendental(name: &'static str, signature: &'static str, opencl: Cl, vulkan: Glsl) -> Row {
    row(name, signature, Expansion::None).opencl(opencl, Any).vulkan(vulkan, NotDouble)
}

const fn dropped(name: &'static str) -> Row {
    row(name, ":*", Effect(hints::drop))
}

/// Gives back its first argument.
const fn identity(name: &'static str) -> Row {
    row(name, "T:T*", Bitwise(|_, call| Ok(call.arguments[0])))
}

#[rustfmt::skip]
const INTEGERS: &[Row] = &[
    row("abs", "I:Ic", Value(arithmetic::absolute)).opencl(Cl::s_abs, Any).vulkan(Glsl::SAbs, Any),
    row("smax", "I:II", Value(arithmetic::extremum)).opencl(Cl::s_max, Any).vulkan(Glsl::SMax, Any),
    row("smin", "I:II", Value(arithmetic::extremum)).opencl(Cl::s_min, Any).vulkan(Glsl::SMin, Any),
    row("umax", "I:II", Value(arithmetic::extremum)).opencl(Cl::u_max, Any).vulkan(Glsl::UMax, Any),
    row("umin", "I:II", Value(arithmetic::extremum)).opencl(Cl::u_min, Any).vulkan(Glsl::UMin, Any),
    row("scmp", "i:II", Value(arithmetic::three_way)),
    row("ucmp", "i:II", Value(arithmetic::three_way)),
    row("sadd.with.overflow", "Ib:II", Value(arithmetic::with_overflow)),
    row("uadd.with.overflow", "Ib:II", Value(arithmetic::with_overflow)),
    row("ssub.with.overflow", "Ib:II", Value(arithmetic::with_overflow)),
    row("usub.with.overflow", "Ib:II", Value(arithmetic::with_overflow)),
    row("smul.with.overflow", "Ib:II", Value(arithmetic::with_overflow)),
    row("umul.with.overflow", "Ib:II", Value(arithmetic::with_overflow)),
    row("sadd.sat", "I:II", Value(arithmetic::saturating)).opencl(Cl::s_add_sat, Any),
    row("uadd.sat", "I:II", Value(arithmetic::saturating)).opencl(Cl::u_add_sat, Any),
    row("ssub.sat", "I:II", Value(arithmetic::saturating)).opencl(Cl::s_sub_sat, Any),
    row("usub.sat", "I:II", Value(arithmetic::saturating)).opencl(Cl::u_sub_sat, Any),
    row("sshl.sat", "I:II", Value(arithmetic::saturating)),
    row("ushl.sat", "I:II", Value(arithmetic::saturating)),
    row("smul.fix", "I:IIc", Value(arithmetic::fixed_point)),
    row("umul.fix", "I:IIc", Value(arithmetic::fixed_point)),
    row("sdiv.fix", "I:IIc", Value(arithmetic::fixed_point)),
    row("udiv.fix", "I:IIc", Value(arithmetic::fixed_point)),
    row("smul.fix.sat", "I:IIc", Value(arithmetic::fixed_point)),
    row("umul.fix.sat", "I:IIc", Value(arithmetic::fixed_point)),
    row("sdiv.fix.sat", "I:IIc", Value(arithmetic::fixed_point)),
    row("udiv.fix.sat", "I:IIc", Value(arithmetic::fixed_point)),
    row("ctpop", "I:I", Value(bits::population)).core(Op::BitCount, Any, Int32),
    row("ctlz", "I:Ic", Value(|builder, call| Ok(bits::leading_zeros(builder, call.arguments[0])))).opencl(Cl::clz, Any),
    row("cttz", "I:Ic", Value(bits::trailing_zeros)).opencl(Cl::ctz, Any),
    row("bitreverse", "I:I", Value(bits::reverse)).core(Op::BitReverse, BitInstructions, Int32),
    row("bswap", "I:I", Value(bits::reverse)),
    row("fshl", "I:III", Value(bits::funnel_shift)),
    row("fshr", "I:III", Value(bits::funnel_shift)),
    row("clmul", "I:II", Value(bits::carryless_multiply)),
];

#[rustfmt::skip]
const FLOATS: &[Row] = &[
    row("fabs", "F:F", Bitwise(float::with_sign)).opencl(Cl::fabs, Any).vulkan(Glsl::FAbs, Any),
    row("copysign", "F:FF", Bitwise(float::with_sign)).opencl(Cl::copysign, Any),
    row("canonicalize", "F:F", Value(float::canonicalize)),
    row("is.fpclass", "b:Fc", Bitwise(float_class::test)),
    basic("sqrt", Cl::sqrt, Glsl::Sqrt),
    basic("floor", Cl::floor, Glsl::Floor),
    basic("ceil", Cl::ceil, Glsl::Ceil),
    basic("trunc", Cl::trunc, Glsl::Trunc),
    basic("rint", Cl::rint, Glsl::RoundEven),
    basic("nearbyint", Cl::rint, Glsl::RoundEven),
    basic("roundeven", Cl::rint, Glsl::RoundEven),
    row("round", "F:F", Value(float::round_half_away)).opencl(Cl::round, Any),
    row("lround", "i:F", Value(float::round_to_integer)),
    row("llround", "i:F", Value(float::round_to_integer)),
    row("lrint", "i:F", Value(float::round_to_integer)),
    row("llrint", "i:F", Value(float::round_to_integer)),
    row("fma", "F:FFF", Bitwise(constrained::fused_multiply_add)).opencl(Cl::fma, Any).vulkan(Glsl::Fma, Any),
    row("fmuladd", "F:FFF", Bitwise(float::multiply_then_add)).opencl(Cl::fma, Any).vulkan(Glsl::Fma, Any),
    row("minnum", "F:FF", Value(float::extremum)).opencl(Cl::fmin, NoSignedZeros).vulkan(Glsl::NMin, NoSignedZeros),
    row("maxnum", "F:FF", Value(float::extremum)).opencl(Cl::fmax, NoSignedZeros).vulkan(Glsl::NMax, NoSignedZeros),
    row("minimum", "F:FF", Value(float::extremum)),
    row("maximum", "F:FF", Value(float::extremum)),
    row("minimumnum", "F:FF", Value(float::extremum)),
    row("maximumnum", "F:FF", Value(float::extremum)),
    transcendental("sin", "F:F", Cl::sin, Glsl::Sin),
    transcendental("cos", "F:F", Cl::cos, Glsl::Cos),
    transcendental("tan", "F:F", Cl::tan, Glsl::Tan),
    transcendental("asin", "F:F", Cl::asin, Glsl::Asin),
    transcendental("acos", "F:F", Cl::acos, Glsl::Acos),
    transcendental("atan", "F:F", Cl::atan, Glsl::Atan),
    transcendental("atan2", "F:FF", Cl::atan2, Glsl::Atan2),
    transcendental("sinh", "F:F", Cl::sinh, Glsl::Sinh),
    transcendental("cosh", "F:F", Cl::cosh, Glsl::Cosh),
    transcendental("tanh", "F:F", Cl::tanh, Glsl::Tanh),
    transcendental("pow", "F:FF", Cl::pow, Glsl::Pow),
    transcendental("exp", "F:F", Cl::exp, Glsl::Exp),
    transcendental("exp2", "F:F", Cl::exp2, Glsl::Exp2),
    transcendental("log", "F:F", Cl::log, Glsl::Log),
    transcendental("log2", "F:F", Cl::log2, Glsl::Log2),
    row("exp10", "F:F", Value(float::power_of_ten)).opencl(Cl::exp10, Any),
    row("log10", "F:F", Value(float::logarithm_to_ten)).opencl(Cl::log10, Any),
    row("powi", "F:Fn", Value(float::integer_power)).opencl(Cl::pown, Int32Exponent),
    row("ldexp", "F:Fi", Value(float::scale)).opencl(Cl::ldexp, Int32Exponent),
    row("frexp", "Fi:F", Value(float::split_exponent)),
    row("modf", "FF:F", Value(float::split_fraction)),
    row("sincos", "FF:F", Value(float::sine_and_cosine)),
    row("sincospi", "FF:F", Value(float::sine_and_cosine_of_half_turns)),
    row("fptosi.sat", "i:F", Value(float::to_integer_saturating)),
    row("fptoui.sat", "i:F", Value(float::to_integer_saturating)),
    row("fptrunc.round", "f:F_", Bitwise(constrained::truncate_rounding)),
    row("convert.to.fp16", "i:F", Value(float::to_half_bits)),
    row("convert.from.fp16", "F:i", Value(float::from_half_bits)),
    row("experimental.constrained", "_:_*", Bitwise(constrained::expand)),
    row("get.rounding", "n:", Value(|builder, call| Ok(builder.int(call.result, constrained::TO_NEAREST)))),
    row("arithmetic.fence", "F:F", Bitwise(hints::arithmetic_fence)),
];

#[rustfmt::skip]
const VECTORS: &[Row] = &[
    row("vector.reduce.add", "e:X", Value(vector::reduce)),
    row("vector.reduce.mul", "e:X", Value(vector::reduce)),
    row("vector.reduce.and", "e:X", Value(vector::reduce)),
    row("vector.reduce.or", "e:X", Value(vector::reduce)),
    row("vector.reduce.xor", "e:X", Value(vector::reduce)),
    row("vector.reduce.smax", "e:X", Value(vector::reduce)),
    row("vector.reduce.smin", "e:X", Value(vector::reduce)),
    row("vector.reduce.umax", "e:X", Value(vector::reduce)),
    row("vector.reduce.umin", "e:X", Value(vector::reduce)),
    row("vector.reduce.fadd", "e:eY", Bitwise(vector::reduce)),
    row("vector.reduce.fmul", "e:eY", Bitwise(vector::reduce)),
    row("vector.reduce.fmax", "e:Y", Value(vector::reduce)),
    row("vector.reduce.fmin", "e:Y", Value(vector::reduce)),
    row("vector.reduce.fmaximum", "e:Y", Value(vector::reduce)),
    row("vector.reduce.fminimum", "e:Y", Value(vector::reduce)),
    row("vector.partial.reduce.add", "X:Xv", Value(vector::partial_reduce)),
    row("vector.partial.reduce.fadd", "Y:Yv", Bitwise(vector::partial_reduce)),
    row("vector.extract", "v:Vc", Bitwise(vector::extract)),
    row("vector.insert", "V:Vvc", Bitwise(vector::insert)),
    row("vector.reverse", "V:V", Bitwise(vector::reverse)),
    row("vector.splice", "V:VVc", Bitwise(vector::splice)),
    row("vector.splice.left", "V:VVc", Bitwise(vector::splice)),
    row("vector.splice.right", "V:VVc", Bitwise(vector::splice)),
    row("vector.interleave2", "v:VV", Bitwise(vector::interleave)),
    row("vector.deinterleave2", "vv:V", Bitwise(vector::deinterleave)),
    row("stepvector", "X:", Value(vector::steps)),
    row("get.active.lane.mask", "_:II", Value(masked::active_lanes)),
    row("experimental.cttz.elts", "n:Xc", Value(masked::trailing_zero_lanes)),
    row("experimental.vector.compress", "V:VbV", Bitwise(masked::compress)),
    row("experimental.vector.extract.last.active", "e:Vbe", Bitwise(masked::last_active)),
    row("experimental.vector.match", "b:Xvb", Value(masked::matching_lanes)),
    row("vp", "_:__*", Effect(predicated::expand)),
    row("matrix.transpose", "V:Vcc", Bitwise(matrix::transpose)),
    row("matrix.multiply", "v:Vvccc", Bitwise(matrix::multiply)),
    row("matrix.column.major.load", "V:pnccc", Value(matrix::load)),
    row("matrix.column.major.store", ":Vpnccc", Effect(matrix::store)),
];

#[rustfmt::skip]
const MEMORY: &[Row] = &[
    row("memcpy", ":ppnc", Effect(memory::copy)),
    row("memcpy.inline", ":ppnc", Effect(memory::copy)),
    row("memmove", ":ppnc", Effect(memory::copy_overlapping)),
    row("memset", ":pnnc", Effect(memory::fill)),
    row("memset.inline", ":pnnc", Effect(memory::fill)),
    row("experimental.memset.pattern", ":p_nc", Effect(memory::fill_with_pattern)),
    row("masked.load", "V:pbV", Effect(masked::access)),
    row("masked.store", ":Vpb", Effect(masked::access)),
    row("masked.gather", "V:qbV", Effect(masked::access)),
    row("masked.scatter", ":Vqb", Effect(masked::access)),
    row("masked.expandload", "V:pbV", Effect(masked::access)),
    row("masked.compressstore", ":Vpb", Effect(masked::access)),
    row("ptrmask", "q:qI", Value(memory::mask_pointer)),
    row("load.relative", "p:pn", Value(memory::load_relative)),
    row("lifetime.start", ":*", Emitter),
    row("lifetime.end", ":*", Emitter),
    row("stacksave", "p:", Emitter),
    row("stackrestore", ":p", Emitter),
    row("trap", ":", Emitter),
    row("debugtrap", ":", Emitter),
    row("ubsantrap", ":*", Emitter),
];

#[rustfmt::skip]
const HINTS: &[Row] = &[
    row("assume", ":n", Effect(hints::assume)),
    row("expect", "I:II", Effect(hints::expect)),
    identity("expect.with.probability"),
    identity("annotation"),
    identity("ptr.annotation"),
    identity("ssa.copy"),
    identity("launder.invariant.group"),
    identity("strip.invariant.group"),
    identity("threadlocal.address"),
    dropped("var.annotation"),
    dropped("codeview.annotation"),
    dropped("donothing"),
    dropped("sideeffect"),
    dropped("fake.use"),
    dropped("prefetch"),
    dropped("pcmarker"),
    dropped("pseudoprobe"),
    dropped("invariant.end"),
    dropped("experimental.noalias.scope.decl"),
    row("invariant.start", "_:*", Bitwise(|builder, call| Ok(builder.poison(call.result)))),
    row("experimental.convergence", "_:", Effect(hints::convergence_token)),
    row("is.constant", "n:_", Bitwise(hints::is_constant)),
    row("objectsize", "n:pc*", Value(hints::object_size)),
    row("readcyclecounter", "n:", Value(hints::read_clock)),
    row("readsteadycounter", "n:", Value(hints::read_clock)),
    row("frameaddress", "p:c", Value(hints::unknown_address)),
    row("returnaddress", "p:c", Value(hints::unknown_address)),
    row("allow.runtime.check", "n:*", Value(hints::always)),
    row("allow.ubsan.check", "n:*", Value(hints::always)),
    row("experimental.widenable.condition", "n:", Value(hints::always)),
];

#[rustfmt::skip]
const SHADER_REDUCTIONS: &[Row] = &[
    row("all", "n:V", Bitwise(vector::test_lanes)),
    row("any", "n:V", Bitwise(vector::test_lanes)),
    row("fdot", "e:YY", Bitwise(vector::dot)),
    row("sdot", "e:XX", Bitwise(vector::dot)),
    row("udot", "e:XX", Bitwise(vector::dot)),
];
