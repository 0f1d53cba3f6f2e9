//! Checks a call's types against a row's signature, so that expansions can rely on them.
//!
//! A signature is `RESULT:ARGUMENTS`, with a letter for each type. A capital stands for the one type
//! that the call is overloaded on.
//!
//! | letter | type |
//! |---|---|
//! | `I`, `F`, `T` | an integer, a float or anything; the first two may be vectors |
//! | `V`, `X`, `Y` | a vector of anything, of integers or of floats |
//! | `i`, `f`, `b`, `q` | integers, floats, `i1`s or pointers, in as many lanes as the capital has |
//! | `e`, `v` | the capital's element, and a vector of it of any length |
//! | `n`, `c`, `p` | a scalar integer, a constant one, a scalar pointer |
//! | `_`, `*` | anything, and any further arguments |
//!
//! A result of two letters is a struct, and one of none is `void`.

use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{Type, TypeId, Types};

use super::Call;
use crate::passes::Builder;

/// How many arguments a native instruction takes: all but the trailing constants.
pub fn leading_arguments(signature: &str) -> usize {
    let (_, arguments) = signature.split_once(':').unwrap_or_default();
    arguments.trim_end_matches(['c', '*']).len()
}

pub fn check(builder: &Builder, signature: &str, call: &Call) -> Result<(), Diagnostic> {
    let types: Vec<TypeId> = call.arguments.iter().map(|&argument| builder.type_of(argument)).collect();
    let (_, letters) = signature.split_once(':').unwrap_or_default();
    let is_constant = |(letter, &argument)| letter != b'c' || builder.module.as_int(argument).is_some();
    if fits(&builder.module.types, signature, call.result, &types)
        && letters.bytes().zip(call.arguments).all(is_constant)
    {
        return Ok(());
    }
    Err(builder.error(format!("`llvm.{}` does not take these arguments or give this result", call.name)))
}

pub fn fits(types: &Types, signature: &str, result: TypeId, arguments: &[TypeId]) -> bool {
    let (result_letters, letters) = signature.split_once(':').unwrap_or_default();
    let required = letters.trim_end_matches('*');
    let results = match (&types[result], result_letters.len()) {
        (_, 1) => std::slice::from_ref(&result),
        (Type::Void, 0) => &[],
        (Type::Struct { fields, .. }, 2) if fields.len() == 2 => &fields[..],
        _ => return false,
    };
    let pairs = || required.bytes().zip(arguments).chain(result_letters.bytes().zip(results));
    let overload = pairs().find(|(letter, _)| letter.is_ascii_uppercase()).map_or(result, |(_, &ty)| ty);
    (arguments.len() == required.len() || (arguments.len() > required.len() && letters.ends_with('*')))
        && pairs().all(|(letter, &ty)| letter_fits(types, letter, ty, overload))
}

fn letter_fits(types: &Types, letter: u8, ty: TypeId, overload: TypeId) -> bool {
    let (is_int, is_float) = (types.int_bits(ty).is_some(), types.float_kind(ty).is_some());
    let is_vector = types.lanes(ty).is_some();
    let has_same_lanes = types.lanes(ty) == types.lanes(overload);
    match letter {
        b'A'..=b'Z' if ty != overload => false,
        b'I' => is_int,
        b'F' => is_float,
        b'V' => is_vector,
        b'X' => is_vector && is_int,
        b'Y' => is_vector && is_float,
        b'i' => has_same_lanes && is_int,
        b'f' => has_same_lanes && is_float,
        b'b' => has_same_lanes && types.int_bits(ty) == Some(1),
        b'q' => has_same_lanes && types.address_space(ty).is_some(),
        b'e' => ty == types.scalar(overload),
        b'v' => is_vector && types.scalar(ty) == types.scalar(overload),
        b'n' | b'c' => is_int && !is_vector,
        b'p' => types.is_pointer(ty),
        _ => true,
    }
}
