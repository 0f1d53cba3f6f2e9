//! Arithmetic, bit, relational and logical instructions.

use crate::Version;
use crate::spv::{Capability, Op};
use crate::validate::facts::Type;
use crate::validate::report::{Check, Cite};
use crate::validate::site::Site;
use crate::validate::want::*;

#[inline]
fn signature(op: Op) -> Option<Signature> {
    use Op::*;
    const LIKE_RESULT: Want = INTS.like_result();
    const INTS_PER_LANE: Want = INTS.per_lane();
    const FLOATS_PER_LANE: Want = FLOATS.per_lane();
    const AS_WIDE_AS_FIRST: Want = INTS_PER_LANE.width(Size::Like(Model::FirstOperand));
    const FLOAT_VECTOR: Want = FLOATS.vector();
    const BOOL_VECTOR: Want = BOOLS.vector();
    Some(match op {
        FAdd | FSub | FMul | FDiv | FRem | FMod | FNegate | FmaKHR => &[FLOATS, SAME, SAME, SAME],
        UDiv | UMod => &[UNSIGNEDS, SAME, SAME],
        IAdd | ISub | IMul | SDiv | SRem | SMod | SNegate | BitwiseOr | BitwiseXor | BitwiseAnd | Not => {
            &[INTS, LIKE_RESULT, LIKE_RESULT]
        }
        ShiftRightLogical | ShiftRightArithmetic | ShiftLeftLogical => &[INTS, LIKE_RESULT, INTS_PER_LANE],
        VectorTimesScalar => &[FLOAT_VECTOR, SAME, COMPONENT],
        IEqual | INotEqual | UGreaterThan | SGreaterThan | UGreaterThanEqual | SGreaterThanEqual
        | ULessThan | SLessThan | ULessThanEqual | SLessThanEqual => {
            &[BOOLS, INTS_PER_LANE, AS_WIDE_AS_FIRST]
        }
        FOrdEqual
        | FUnordEqual
        | FOrdNotEqual
        | FUnordNotEqual
        | FOrdLessThan
        | FUnordLessThan
        | FOrdGreaterThan
        | FUnordGreaterThan
        | FOrdLessThanEqual
        | FUnordLessThanEqual
        | FOrdGreaterThanEqual
        | FUnordGreaterThanEqual
        | LessOrGreater
        | Ordered
        | Unordered
        | IsNan
        | IsInf
        | IsFinite
        | IsNormal
        | SignBitSet => &[BOOLS, FLOATS_PER_LANE, SAME_AS_FIRST],
        LogicalEqual | LogicalNotEqual | LogicalOr | LogicalAnd | LogicalNot => &[BOOLS, SAME, SAME],
        Any | All => &[BOOL, BOOL_VECTOR],
        _ => return None,
    })
}

#[inline]
pub(super) fn check(site: &Site<'_>) -> Check {
    use Op::*;
    if let Some(signature) = signature(site.op) {
        return site.check_signature(signature);
    }
    match site.op {
        Select => select(site),
        Dot => {
            site.check_signature(const { &[FLOAT, FLOATS.vector(), SAME_AS_FIRST] })?;
            site.require_result_type(site.type_at(0).element)
        }
        BitFieldInsert => bit_field(site, &[INTS, SAME, SAME, INT, INT]),
        BitFieldSExtract | BitFieldUExtract | BitReverse => bit_field(site, &[INTS, SAME, INT, INT]),
        BitCount => bit_field(site, const { &[INTS, INTS.per_lane()] }),
        IAddCarry | ISubBorrow | UMulExtended => two_halves(site, UNSIGNEDS),
        SMulExtended => two_halves(site, INTS),
        MatrixTimesScalar | VectorTimesMatrix | MatrixTimesVector | MatrixTimesMatrix | OuterProduct => {
            matrix_product(site)
        }
        SDot | UDot | SUDot | SDotAccSat | UDotAccSat | SUDotAccSat => integer_dot(site),
        _ => Ok(()),
    }
}

fn select(site: &Site<'_>) -> Check {
    let (result, takes_composites) = (site.result, site.version >= Version::V1_4);
    match result.op {
        Op::TypePointer | Op::TypeUntypedPointerKHR if site.features.is_logical() => {
            site.require_capability(
                &[Capability::VariablePointersStorageBuffer],
                "to choose between pointers",
            )?;
        }
        Op::TypeImage | Op::TypeSampler | Op::TypeSampledImage => {
            site.require_capability(
                &[Capability::BindlessTextureNV],
                "to choose between images or samplers",
            )?;
        }
        Op::TypeArray | Op::TypeMatrix | Op::TypeStruct => {
            site.require_result(takes_composites, "a scalar, a vector or a pointer before SPIR-V 1.4")?;
        }
        _ => site
            .require_result(result.lanes != 0 || result.is_pointer(), "a scalar, a composite or a pointer")?,
    }
    if !(takes_composites && site.type_at(0).op == Op::TypeBool) {
        site.want(0, if result.op == Op::TypeVector { BOOLS.per_lane() } else { BOOL })?;
    }
    site.check_signature(&[ANY, ANY, SAME, SAME])
}

fn bit_field(site: &Site<'_>, signature: Signature) -> Check {
    site.check_signature(signature)?;
    site.want(0, if site.is_vulkan() { INTS.bits(32) } else { ANY }).vulkan("VUID-RuntimeSpirv-None-10824")
}

fn two_halves(site: &Site<'_>, half: Want) -> Check {
    match (site.result.op, site.result.members) {
        (Op::TypeStruct, &[low, high]) if low == high && site.fits(site.ty(crate::Id(low)), half) => {
            (0..2).try_for_each(|operand| site.require_type(operand, crate::Id(low)))
        }
        _ => site.wrong_result(&format!("a structure of twice {}", site.describe_want(half))),
    }
}

/// The component type, rows and columns of a matrix, or of a vector as one column.
fn shape(site: &Site<'_>, ty: &Type<'_>) -> (crate::Id, u64, u64) {
    let (column, columns) =
        if ty.op == Op::TypeMatrix { (site.ty(ty.element), ty.length) } else { (ty, None) };
    (column.component(), column.lanes.into(), columns.unwrap_or(1))
}

fn matrix_product(site: &Site<'_>) -> Check {
    const MATRIX: Want = Want::Kind(Op::TypeMatrix);
    const VECTOR: Want = FLOATS.vector();
    let [result, left, right] = [site.result, site.type_at(0), site.type_at(1)].map(|ty| shape(site, ty));
    let turned = |(component, rows, columns)| (component, columns, rows);
    let (signature, result, left, right): (Signature, _, _, _) = match site.op {
        Op::MatrixTimesScalar => {
            site.check_signature(&[MATRIX, SAME])?;
            return site.require_type(1, result.0);
        }
        Op::VectorTimesMatrix => (&[VECTOR, VECTOR, MATRIX], turned(result), turned(left), right),
        Op::MatrixTimesVector => (&[VECTOR, MATRIX, VECTOR], result, left, right),
        Op::MatrixTimesMatrix => (&[MATRIX, MATRIX, MATRIX], result, left, right),
        _ => (&[MATRIX, VECTOR, VECTOR], result, left, turned(right)),
    };
    site.check_signature(signature)?;
    if left.0 == right.0 && left.2 == right.1 && result == (left.0, left.1, right.2) {
        return Ok(());
    }
    let [result, left, right] = [site.result, site.type_at(0), site.type_at(1)].map(|ty| site.spell(ty.id));
    site.fail(format_args!("cannot multiply {left} by {right} to give {result}"))
}

fn integer_dot(site: &Site<'_>) -> Check {
    use Capability::{DotProductInput4x8Bit, DotProductInput4x8BitPacked, DotProductInputAll};
    let is_unsigned = matches!(site.op, Op::UDot | Op::UDotAccSat);
    let is_mixed = matches!(site.op, Op::SUDot | Op::SUDotAccSat);
    let accumulates = matches!(site.op, Op::SDotAccSat | Op::UDotAccSat | Op::SUDotAccSat);
    site.want_result(if is_unsigned { UNSIGNED } else { INT })?;
    if accumulates {
        site.want(2, SAME)?;
    }
    site.want(0, INTS)?;
    let factor = site.type_at(0);
    if factor.is_scalar() {
        site.check_signature(&[ANY, INT32, INT32])?;
        let has_format = site.args.len() > 2 + usize::from(accumulates);
        site.require(has_format, "needs a Packed Vector Format to take scalars")?;
        return site.require_capability(&[DotProductInput4x8BitPacked], "to take scalars");
    }
    let second = if is_mixed || is_unsigned { UNSIGNEDS } else { INTS };
    site.want(0, if is_unsigned { UNSIGNEDS } else { ANY })?;
    site.want(1, second.width(Size::Like(Model::FirstOperand)).count(Size::Like(Model::FirstOperand)))?;
    site.require_result(site.result.width >= factor.width, "at least as wide as the vectors' components")?;
    let enabling = [DotProductInputAll, DotProductInput4x8Bit];
    let choices = if (factor.lanes, factor.width) == (4, 8) { 2 } else { 1 };
    site.require_capability(&enabling[..choices], "to take these vectors")
}
