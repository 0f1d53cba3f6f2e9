//! The signatures of LLVM's target-independent intrinsics.
//!
//! A signature is a result, a colon, and a letter for each parameter. `!` after a parameter means
//! that its argument must be a literal. One type, `T`, is free:
//!
//! | letter | type | letter | type |
//! |---|---|---|---|
//! | `i` | `T`, of integers | `b` | `i1`, as many as `T` has lanes |
//! | `f` | `T`, of floats | `j`, `g`, `r` | integers, floats, pointers, as many as `T` has lanes |
//! | `q` | `T`, of pointers | `e` | the element of the vector `T` |
//! | `t` | `T`, of any kind | `o`, `2`, `x` | `{ T, b }`, `{ T, T }`, `{ T, j }` |
//! | `1`, `8`, `4`, `6` | `i1`, `i8`, `i32`, `i64` | `n`, `p` | any one integer, any one pointer |
//! | `v`, `m`, `d` | `void`, `metadata`, `double` | `k` | any integers |

use crate::ir::{Type, TypeId, Types};

/// The name without `llvm.` and without type suffixes, if the verifier knows its signature.
pub fn base_name(name: &str) -> Option<&str> {
    lookup(name).map(|(base, _)| base)
}

#[derive(Clone, Copy)]
pub(crate) struct Signature(&'static str);

pub(crate) fn lookup(name: &str) -> Option<(&str, Signature)> {
    const MOST_WORDS: usize = 5;
    let name = name.strip_prefix("llvm.")?;
    let ends = (0..name.len()).filter(|&at| name.as_bytes()[at] == b'.').chain([name.len()]).take(MOST_WORDS);
    ends.filter_map(|end| Some((&name[..end], Signature(letters(&name[..end])?)))).last()
}

#[rustfmt::skip]
fn letters(base: &str) -> Option<&'static str> {
    if let Some(operation) = base.strip_prefix("experimental.constrained.") {
        return constrained_letters(operation);
    }
    Some(match base {
        "memcpy" | "memcpy.inline" | "memmove" => "v:ppn1!",
        "memset" | "memset.inline" => "v:p8n1!",
        "memcpy.element.unordered.atomic" | "memmove.element.unordered.atomic" => "v:ppn4!",
        "memset.element.unordered.atomic" => "v:p8n4!",
        "lifetime.start" | "lifetime.end" | "stackrestore" => "v:p",
        "stacksave" => "p:",
        "invariant.start" => "p:6!p",
        "invariant.end" => "v:p6!p",
        "launder.invariant.group" | "strip.invariant.group" | "threadlocal.address" => "q:q",
        "ptrmask" => "q:qj",
        "prefetch" => "v:p4!4!4!",
        "objectsize" => "n:p1!1!1!",
        "masked.load" | "masked.expandload" => "t:pbt",
        "masked.store" | "masked.compressstore" => "v:tpb",
        "masked.gather" => "t:rbt",
        "masked.scatter" => "v:trb",

        "bswap" | "bitreverse" | "ctpop" => "i:i",
        "abs" | "ctlz" | "cttz" => "i:i1!",
        "smax" | "smin" | "umax" | "umin" | "sadd.sat" | "uadd.sat" | "ssub.sat" | "usub.sat" | "sshl.sat"
        | "ushl.sat" | "expect" | "clmul" => "i:ii",
        "fshl" | "fshr" => "i:iii",
        "scmp" | "ucmp" => "j:ii",
        "sadd.with.overflow" | "uadd.with.overflow" | "ssub.with.overflow" | "usub.with.overflow"
        | "smul.with.overflow" | "umul.with.overflow" => "o:ii",
        "smul.fix" | "umul.fix" | "sdiv.fix" | "udiv.fix" | "smul.fix.sat" | "umul.fix.sat" | "sdiv.fix.sat"
        | "udiv.fix.sat" => "i:ii4!",

        "fabs" | "canonicalize" | "arithmetic.fence" => "f:f",
        _ if is_rounding(base) || is_elementary(base) => "f:f",
        "pow" | "atan2" | "copysign" | "minnum" | "maxnum" | "minimum" | "maximum" | "minimumnum"
        | "maximumnum" => "f:ff",
        "fma" | "fmuladd" => "f:fff",
        "powi" | "ldexp" => "f:fk",
        "frexp" => "x:f",
        "modf" | "sincos" | "sincospi" => "2:f",
        "lround" | "llround" | "lrint" | "llrint" | "fptosi.sat" | "fptoui.sat" => "j:f",
        "fptrunc.round" => "g:fm",
        "is.fpclass" => "b:f4!",
        "convert.to.fp16" => "n:f",
        "convert.from.fp16" => "f:n",

        "vector.reduce.add" | "vector.reduce.mul" | "vector.reduce.and" | "vector.reduce.or"
        | "vector.reduce.xor" | "vector.reduce.smax" | "vector.reduce.smin" | "vector.reduce.umax"
        | "vector.reduce.umin" => "e:i",
        "vector.reduce.fmax" | "vector.reduce.fmin" | "vector.reduce.fmaximum" | "vector.reduce.fminimum" => "e:f",
        "vector.reduce.fadd" | "vector.reduce.fmul" => "e:ef",
        "vector.reverse" | "ssa.copy" => "t:t",
        "stepvector" => "i:",

        "trap" | "debugtrap" | "donothing" | "sideeffect" => "v:",
        "ubsantrap" => "v:8!",
        "assume" => "v:1",
        "expect.with.probability" => "i:iid!",
        "is.constant" => "1:t",
        "annotation" => "i:ipp4",
        "var.annotation" => "v:ppp4p",
        "ptr.annotation" => "q:qpp4p",
        "experimental.noalias.scope.decl" => "v:m",
        _ => return None,
    })
}

/// These take a rounding mode, unless it cannot matter, and a way to treat exceptions.
fn constrained_letters(operation: &str) -> Option<&'static str> {
    Some(match operation {
        "fadd" | "fsub" | "fmul" | "fdiv" | "frem" | "pow" | "atan2" => "f:ffmm",
        "fma" | "fmuladd" => "f:fffmm",
        "minnum" | "maxnum" | "minimum" | "maximum" => "f:ffm",
        "powi" | "ldexp" => "f:fkmm",
        "fptosi" | "fptoui" | "lround" | "llround" => "j:fm",
        "lrint" | "llrint" => "j:fmm",
        "sitofp" | "uitofp" => "g:imm",
        "fptrunc" => "g:fmm",
        "fpext" => "g:fm",
        "fcmp" | "fcmps" => "b:ffmm",
        _ if is_rounding(operation) => "f:fm",
        _ if is_elementary(operation) => "f:fmm",
        _ => return None,
    })
}

fn is_rounding(name: &str) -> bool {
    matches!(name, "floor" | "ceil" | "trunc" | "round" | "roundeven")
}

#[rustfmt::skip]
fn is_elementary(name: &str) -> bool {
    matches!(
        name,
        "sqrt" | "sin" | "cos" | "tan" | "asin" | "acos" | "atan" | "sinh" | "cosh" | "tanh" | "exp" | "exp2"
        | "exp10" | "log" | "log2" | "log10" | "rint" | "nearbyint"
    )
}

impl Signature {
    /// The result's letter, then each parameter's.
    fn letters(self) -> impl Iterator<Item = u8> + Clone {
        self.0.bytes().filter(|letter| !matches!(letter, b':' | b'!'))
    }

    /// The positions of the arguments that must be literals.
    pub fn literals(self) -> impl Iterator<Item = usize> {
        let marks = self.0.bytes().enumerate().filter(|&(_, letter)| letter == b'!');
        marks.enumerate().map(|(earlier, (position, _))| position - earlier - "r:p".len())
    }

    pub fn admits(self, types: &Types, function: TypeId) -> bool {
        let Type::Function { result, params, variadic: false } = &types[function] else { return false };
        let mut pairs = self.letters().zip([result].into_iter().chain(params).copied());
        let free = pairs.clone().find(|(letter, _)| b"ifqt".contains(letter)).map_or(*result, |(_, ty)| ty);
        self.letters().count() == params.len() + 1 && pairs.all(|(letter, ty)| fits(types, letter, ty, free))
    }
}

fn fits(types: &Types, letter: u8, ty: TypeId, free: TypeId) -> bool {
    let is_shaped = types.lanes(ty) == types.lanes(free);
    let is_pair_with = |second: u8| match &types[ty] {
        Type::Struct { fields, .. } => {
            matches!(**fields, [first, other] if first == free && fits(types, second, other, free))
        }
        _ => false,
    };
    match letter {
        b'i' => ty == free && types.int_bits(ty).is_some(),
        b'f' => ty == free && types.float_kind(ty).is_some(),
        b'q' => ty == free && types.address_space(ty).is_some(),
        b't' => ty == free,
        b'b' => is_shaped && types.scalar(ty) == TypeId::I1,
        b'j' => is_shaped && types.int_bits(ty).is_some(),
        b'g' => is_shaped && types.float_kind(ty).is_some(),
        b'r' => is_shaped && types.lanes(ty).is_some() && types.address_space(ty).is_some(),
        b'e' => ty != free && ty == types.scalar(free),
        b'o' => is_pair_with(b'b'),
        b'2' => is_pair_with(b't'),
        b'x' => is_pair_with(b'j'),
        b'n' => matches!(types[ty], Type::Int(_)),
        b'k' => types.int_bits(ty).is_some() && (is_shaped || types.lanes(ty).is_none()),
        b'p' => types.is_pointer(ty),
        b'1' => ty == TypeId::I1,
        b'8' => ty == TypeId::I8,
        b'4' => ty == TypeId::I32,
        b'6' => ty == TypeId::I64,
        b'd' => ty == TypeId::DOUBLE,
        b'm' => ty == TypeId::METADATA,
        _ => ty == TypeId::VOID,
    }
}
