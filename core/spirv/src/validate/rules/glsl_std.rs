//! The operands of the GLSL.std.450 extended instructions.

use crate::Id;
use crate::spv::{GlslStd450Op as Instruction, Op, StorageClass};
use crate::validate::facts::Stages;
use crate::validate::report::Check;
use crate::validate::site::Site;
use crate::validate::want::*;

const NARROW_FLOATS: Want = FLOATS.width(Size::Between(16, 32));
const LIKE_RESULT: Want = INTS.like_result();
const VECTOR2: Want = FLOATS.bits(32).lanes(2);
const VECTOR4: Want = FLOATS.bits(32).lanes(4);
const WORDS2: Want = INTS.bits(32).lanes(2);
const DOUBLE: Want = FLOAT.bits(64);
const MATRIX: Want = Want::Kind(Op::TypeMatrix);
const STRUCTURE: Want = Want::Kind(Op::TypeStruct);

fn signature(instruction: Instruction) -> Signature {
    use Instruction::*;
    match instruction {
        SAbs | SSign | UMin | SMin | UMax | SMax | UClamp | SClamp | FindILsb => {
            &[INTS, LIKE_RESULT, LIKE_RESULT, LIKE_RESULT]
        }
        FindSMsb | FindUMsb => const { &[INTS.bits(32), LIKE_RESULT] },
        Radians | Degrees | Sin | Cos | Tan | Asin | Acos | Atan | Sinh | Cosh | Tanh | Asinh | Acosh
        | Atanh | Atan2 | Pow | Exp | Log | Exp2 | Log2 => &[NARROW_FLOATS, SAME, SAME],
        Determinant => &[FLOAT, MATRIX],
        MatrixInverse => &[MATRIX, SAME],
        Modf | Frexp => &[FLOATS, SAME, Want::Pointer],
        ModfStruct | FrexpStruct => &[STRUCTURE, FLOATS],
        Ldexp => const { &[FLOATS, SAME, INTS.per_lane()] },
        PackSnorm4x8 | PackUnorm4x8 => &[INT32, VECTOR4],
        PackSnorm2x16 | PackUnorm2x16 | PackHalf2x16 => &[INT32, VECTOR2],
        PackDouble2x32 => &[DOUBLE, WORDS2],
        UnpackSnorm4x8 | UnpackUnorm4x8 => &[VECTOR4, INT32],
        UnpackSnorm2x16 | UnpackUnorm2x16 | UnpackHalf2x16 => &[VECTOR2, INT32],
        UnpackDouble2x32 => &[WORDS2, DOUBLE],
        Length | Distance => const { &[FLOAT, FLOATS, SAME_AS_FIRST] },
        Cross => const { &[FLOATS.lanes(3), SAME, SAME] },
        Refract => &[FLOATS, SAME, SAME, FLOAT],
        InterpolateAtCentroid | InterpolateAtSample => const { &[FLOATS.bits(32), Want::Pointer, INT32] },
        InterpolateAtOffset => const { &[FLOATS.bits(32), Want::Pointer, VECTOR2] },
        _ => &[FLOATS, SAME, SAME, SAME],
    }
}

pub(super) fn check(site: &Site<'_>, number: u32) -> Check {
    use Instruction::*;
    let Some(instruction) = Instruction::from_u32(number) else { return Ok(()) };
    site.require(instruction != IMix, "is reserved")?;
    site.check_signature(signature(instruction))?;
    let first = site.type_at(0);
    match instruction {
        Length | Distance => site.require_result_type(first.component()),
        Determinant | MatrixInverse => {
            let column = site.ty(first.element);
            site.require_operand(0, first.length == column.length, "a square matrix")?;
            if instruction == Determinant { site.require_result_type(column.element) } else { Ok(()) }
        }
        Modf => site.want_pointee(1, SAME),
        Frexp => site.want_pointee(1, exponents(site).per_lane()),
        ModfStruct => {
            site.require_result(site.result.members == [first.id.0; 2], "a structure of twice the type of x")
        }
        FrexpStruct => {
            let exponent = exponents(site).count(Size::Like(Model::FirstOperand));
            let fits = matches!(*site.result.members, [one, other] if Id(one) == first.id && site.fits(site.ty(Id(other)), exponent));
            site.require_result(fits, "a structure of the type of x and as many 32-bit integers")
        }
        InterpolateAtCentroid | InterpolateAtSample | InterpolateAtOffset => {
            site.want_pointee(0, SAME)?;
            site.require_storage(0, &[StorageClass::Input])?;
            site.require_stages(Stages::FRAGMENT, "")
        }
        _ => Ok(()),
    }
}

fn exponents(site: &Site<'_>) -> Want {
    INTS.width(Size::Between(if site.has_extension("SPV_AMD_gpu_shader_int16") { 16 } else { 32 }, 32))
}
