//! From a symbol to its row of the table. A name must match in full, suffixes and all.

use spvlab_spirv::grammar::{self, Class, ExtSet, Item, OperandKind};
use spvlab_spirv::mangling;
use spvlab_spirv::spv::{FPRoundingMode, GroupOperation, Op};

use super::Lowering;
use super::float8::Conversion;
use super::table::{
    ATOMIC_OPERATIONS, BUILTINS, GROUP_ARITHMETIC, GROUP_OPERATIONS, GROUPS, INTRINSICS, ORDERED_ATOMICS,
};
use crate::passes::shader::calls::is_overload_of;

/// What the end of a name adds to its row.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Suffixes {
    pub unsigned_result: bool,
    pub saturated: bool,
    pub rounding: Option<FPRoundingMode>,
}

const ROUNDINGS: [(&str, FPRoundingMode); 4] = [
    ("_rte", FPRoundingMode::RTE),
    ("_rtz", FPRoundingMode::RTZ),
    ("_rtp", FPRoundingMode::RTP),
    ("_rtn", FPRoundingMode::RTN),
];
const SCALARS: [&str; 7] = ["char", "short", "int", "long", "half", "float", "double"];
const LANES: [&str; 6] = ["", "2", "3", "4", "8", "16"];

/// The name to look up, and the mangled parameters. A short unmangled name such as `step` or `min`
/// is left to the user's own functions.
pub(super) fn base_name(symbol: &str) -> Option<(String, Vec<mangling::Type>)> {
    if let Some(demangled) = mangling::demangle(symbol) {
        return Some((demangled.name, demangled.params));
    }
    if let Some(name) = of_intrinsic(symbol) {
        return Some((name.to_owned(), Vec::new()));
    }
    let name = symbol.split('.').next()?;
    (name.contains('_') || matches!(name, "printf" | "barrier")).then(|| (name.to_owned(), Vec::new()))
}

/// The builtin that an `llvm.spv.*` intrinsic stands for in a kernel.
pub(super) fn of_intrinsic(symbol: &str) -> Option<&'static str> {
    let name = symbol.strip_prefix("llvm.spv.")?;
    INTRINSICS.iter().find(|(known, _)| is_overload_of(name, known)).map(|&(_, builtin)| builtin)
}

pub(super) fn resolve(name: &str) -> Option<(Lowering, Suffixes)> {
    if let Some(name) = name.strip_prefix("__builtin_spirv_") {
        return Some((Lowering::Float8(Conversion::named(name)?), Suffixes::default()));
    }
    if let Some(name) = name.strip_prefix("__spirv_ocl_") {
        let (name, postfixes) = name.split_once("_R").unwrap_or((name, ""));
        let name = name.trim_end_matches('_');
        let exact = extended(name).map(|item| (Lowering::Extended([item; 3]), split_suffixes(postfixes).1));
        return exact.or_else(|| opencl(name));
    }
    match name.strip_prefix("__spirv_") {
        Some(name) => friendly(name),
        // Clang calls what takes any type, such as `to_global` and `read_pipe`, by a name with underscores.
        None => {
            opencl(name).or_else(|| Some((find(BUILTINS, name.strip_prefix("__")?)?, Suffixes::default())))
        }
    }
}

fn find<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|(known, _)| *known == name).map(|&(_, row)| row)
}

fn extended(name: &str) -> Option<&'static Item> {
    ExtSet::OpenClStd.instruction_named(name)
}

/// Takes `_sat` and a rounding mode off the end.
fn split_suffixes(name: &str) -> (&str, Suffixes) {
    let rounded = ROUNDINGS.iter().find_map(|&(suffix, mode)| Some((name.strip_suffix(suffix)?, mode)));
    let name = rounded.map_or(name, |(name, _)| name);
    let stem = name.strip_suffix("_sat");
    let suffixes = Suffixes {
        unsigned_result: false,
        saturated: stem.is_some(),
        rounding: rounded.map(|(_, mode)| mode),
    };
    (stem.unwrap_or(name), suffixes)
}

/// The name without its number of lanes, and whether it had one.
fn without_lanes(name: &str) -> Option<(&str, bool)> {
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    LANES.contains(&&name[stem.len()..]).then_some((stem, stem.len() < name.len()))
}

// __spirv_BuiltIn{Name} | __spirv_{Opcode}{_R{Type}}{_sat}{_rounding}
fn friendly(name: &str) -> Option<(Lowering, Suffixes)> {
    if let Some(variable) = name.strip_prefix("BuiltIn") {
        let builtin = OperandKind::BuiltIn.enumerant_named(variable)?.value;
        let row = BUILTINS
            .iter()
            .map(|&(_, row)| row)
            .find(|row| matches!(row, Lowering::Variable(it, _) if *it == builtin));
        return Some((row.unwrap_or(Lowering::Variable(builtin, 0)), Suffixes::default()));
    }
    let (name, suffixes) = split_suffixes(name);
    let (opcode, postfix) = name.split_once('_').unwrap_or((name, ""));
    let instruction = grammar::instruction_named(&format!("Op{opcode}"))?;
    let lowering = match instruction.op {
        Op::SpecConstant => Lowering::SpecConstant,
        Op::SpecConstantComposite => Lowering::SpecConstantComposite,
        Op::BuildNDRange => Lowering::NdRange(postfix.trim_end_matches('D').parse().unwrap_or(1).clamp(1, 3)),
        Op::LessOrGreater => Lowering::Instruction(Op::FOrdNotEqual),
        Op::AtomicCompareExchangeWeak => Lowering::Instruction(Op::AtomicCompareExchange),
        Op::UntypedAccessChainKHR => Lowering::Instruction(Op::AccessChain),
        op @ (Op::ConstantSampler | Op::ConstantPipeStorage) => Lowering::Instruction(op),
        Op::Variable => return None,
        op if is_callable(instruction.class) => Lowering::Instruction(op),
        _ => return None,
    };
    Some((lowering, suffixes))
}

/// Whether instructions of this class stand inside a block and leave it unbroken.
fn is_callable(class: Class) -> bool {
    use Class::*;
    !matches!(
        class,
        Debug
            | Annotation
            | Extension
            | ModeSetting
            | TypeDeclaration
            | ConstantCreation
            | Function
            | ControlFlow
    )
}

fn opencl(name: &str) -> Option<(Lowering, Suffixes)> {
    let plain = find(BUILTINS, name)
        .or_else(|| math(name))
        .or_else(|| atomic(name))
        .or_else(|| group_arithmetic(name))
        .or_else(|| packed_dot(name))
        .or_else(|| intel(name));
    if let Some(lowering) = plain {
        return Some((lowering, Suffixes::default()));
    }
    let (stem, mut suffixes) = split_suffixes(name);
    let (stem, is_vector) = without_lanes(stem)?;
    if let Some(scalar) = stem.strip_prefix("convert_") {
        suffixes.unsigned_result = scalar.starts_with('u');
        return SCALARS.contains(&scalar.trim_start_matches('u')).then_some((Lowering::Convert, suffixes));
    }
    // The aligned forms differ from the others only for vectors.
    let stem = match stem {
        "vload" | "vstore" | "vload_half" | "vstore_half" => stem,
        "vloada_half" | "vstorea_half" if is_vector => stem,
        "vloada_half" => "vload_half",
        "vstorea_half" => "vstore_half",
        _ => return None,
    };
    let (lanes, rounding) =
        (if is_vector { "n" } else { "" }, if suffixes.rounding.is_some() { "_r" } else { "" });
    Some((Lowering::Extended([extended(&[stem, lanes, rounding].concat())?; 3]), suffixes))
}

fn math(name: &str) -> Option<Lowering> {
    if name.starts_with('v') || name.starts_with("s_") || name.starts_with("u_") {
        return None;
    }
    let float = extended(match name {
        "max" => "fmax_common",
        "min" => "fmin_common",
        "clamp" => "fclamp",
        "abs" => "fabs",
        _ => name,
    });
    let [signed, unsigned] = ["s_", "u_"].map(|sign| extended(&[sign, name].concat()).or(float));
    Some(Lowering::Extended([float.or(signed)?, signed?, unsigned?]))
}

fn atomic(name: &str) -> Option<Lowering> {
    let operation = name.strip_prefix("atomic_").or(name.strip_prefix("atom_"))?;
    if let Some(ops) = find(ATOMIC_OPERATIONS, operation) {
        return Some(Lowering::Atomic { ops, ordered: false });
    }
    let operation = operation.strip_suffix("_explicit").unwrap_or(operation);
    match operation.strip_prefix("fetch_") {
        Some(operation) => Some(Lowering::Atomic { ops: find(ATOMIC_OPERATIONS, operation)?, ordered: true }),
        None => find(ORDERED_ATOMICS, operation),
    }
}

fn group_arithmetic(name: &str) -> Option<Lowering> {
    let (rest, scope, uniform) = GROUPS
        .iter()
        .find_map(|&(prefix, scope, uniform)| Some((name.strip_prefix(prefix)?, scope, uniform)))?;
    let (rest, operation) =
        GROUP_OPERATIONS.iter().find_map(|&(prefix, it)| Some((rest.strip_prefix(prefix)?, it)))?;
    let &(_, by_all, by_some) = GROUP_ARITHMETIC.iter().find(|(known, ..)| *known == rest)?;
    let ops = if uniform && operation != GroupOperation::ClusteredReduce { by_all } else { by_some };
    Some(Lowering::GroupArithmetic(ops, scope, operation))
}

// dot{_acc_sat}_4x8packed_{uu_uint|ss_int|us_int|su_int}
fn packed_dot(name: &str) -> Option<Lowering> {
    let (stem, signs) = name.split_once("_4x8packed_")?;
    let accumulates = find(&[("dot", false), ("dot_acc_sat", true)], stem)?;
    let unsigned = [
        ("uu_uint", [true, true]),
        ("ss_int", [false, false]),
        ("us_int", [true, false]),
        ("su_int", [false, true]),
    ];
    Some(Lowering::IntegerDot { accumulates, packed_unsigned: Some(find(&unsigned, signs)?) })
}

// intel_sub_group_block_{read|write|prefetch}{_uc|_us|_ui|_ul}{n}
// | intel_convert_bfloat16{n}_as_ushort{n} | intel_convert_as_bfloat16{n}_float{n}
fn intel(name: &str) -> Option<Lowering> {
    let name = name.strip_prefix("intel_")?;
    let (stem, _) = without_lanes(name)?;
    let lanes = &name[stem.len()..];
    if stem == format!("convert_bfloat16{lanes}_as_ushort") {
        return Some(Lowering::Instruction(Op::ConvertFToBF16INTEL));
    } else if stem == format!("convert_as_bfloat16{lanes}_float") {
        return Some(Lowering::Instruction(Op::ConvertBF16ToFINTEL));
    }
    let sized = [("_uc", 1), ("_us", 2), ("_ui", 4), ("_ul", 8)]
        .iter()
        .find_map(|&(element, bytes)| Some((stem.strip_suffix(element)?, bytes)));
    let (stem, bytes) = sized.unwrap_or((stem, 4));
    let (buffer, image) = match stem {
        "sub_group_block_prefetch" => {
            return Some(Lowering::BlockPrefetch(bytes * lanes.parse().unwrap_or(1)));
        }
        "sub_group_block_read" => (Op::SubgroupBlockReadINTEL, Op::SubgroupImageBlockReadINTEL),
        "sub_group_block_write" => (Op::SubgroupBlockWriteINTEL, Op::SubgroupImageBlockWriteINTEL),
        _ => return None,
    };
    Some(Lowering::BlockAccess { buffer, image })
}

/// The OpenCL C names that resolve, by family, with `{a|b}` for alternatives and `{n}` for lanes.
pub(crate) fn patterns() -> Vec<(&'static str, Vec<String>)> {
    fn either<'a>(names: impl Iterator<Item = &'a str>) -> String {
        format!("{{{}}}", names.collect::<Vec<_>>().join("|"))
    }
    let instructions = ExtSet::OpenClStd.instructions().iter();
    let mut math_names: Vec<_> =
        instructions.map(|item| item.name().trim_start_matches("s_").trim_start_matches("u_")).collect();
    math_names.retain(|name| math(name).is_some() && !name.ends_with("_common") && *name != "fclamp");
    math_names.sort_unstable();
    math_names.dedup();
    let rounding = either(ROUNDINGS.iter().map(|it| it.0).chain([""]));
    let operations = either(ATOMIC_OPERATIONS.iter().map(|it| it.0));
    let families = vec![
        format!("convert_{{u|}}{}{{n}}{{_sat|}}{rounding}", either(SCALARS.into_iter())),
        "vload{_half|a_half|}{n}".to_owned(),
        format!("vstore{{_half|a_half|}}{{n}}{rounding}"),
        format!("{{atomic|atom}}_{operations}"),
        format!("atomic_fetch_{operations}{{_explicit|}}"),
        format!("atomic_{}{{_explicit|}}", either(ORDERED_ATOMICS.iter().map(|it| it.0))),
        [
            either(GROUPS.iter().map(|it| it.0)),
            either(GROUP_OPERATIONS.iter().map(|it| it.0)),
            either(GROUP_ARITHMETIC.iter().map(|it| it.0)),
        ]
        .concat(),
        "dot{_acc_sat|}_4x8packed_{uu_uint|ss_int|us_int|su_int}".to_owned(),
        "intel_sub_group_block_{read|write|prefetch}{_uc|_us|_ui|_ul|}{n}".to_owned(),
        "__builtin_spirv_{Clamp|}Convert{FP16|BF16}To{E4M3|E5M2}{EXT|INTEL}".to_owned(),
        "__builtin_spirv_Convert{E4M3|E5M2}To{FP16|BF16}EXT".to_owned(),
        "intel_convert_bfloat16{n}_as_ushort{n}".to_owned(),
        "intel_convert_as_bfloat16{n}_float{n}".to_owned(),
    ];
    vec![
        ("Functions of OpenCL.std", math_names.into_iter().map(str::to_owned).collect()),
        ("Families", families),
        ("Other functions", BUILTINS.iter().map(|(name, _)| (*name).to_owned()).collect()),
        (
            "Intrinsics that stand for one of them",
            INTRINSICS.iter().map(|(name, _)| format!("llvm.spv.{name}")).collect(),
        ),
    ]
}
