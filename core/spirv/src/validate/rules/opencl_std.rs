//! The operands of the OpenCL.std extended instructions.

use crate::spv::{Op, OpenclStd100Op as Instruction, StorageClass};
use crate::validate::facts::Holds;
use crate::validate::report::{Check, Cite};
use crate::validate::site::Site;
use crate::validate::want::*;

const POINTER: Want = Want::Pointer;
const HALF: Want = FLOAT.bits(16);
const INT32_PER_LANE: Want = INTS.bits(32).per_lane();
const WIDE_FLOATS: Want = FLOATS.width(Size::Between(32, 64));
const GEOMETRIC: Want = FLOATS.count(Size::Between(1, 4));
const VECTOR: Want = NUMBERS.vector();

const WRITABLE: [StorageClass; 4] =
    [StorageClass::Function, StorageClass::Workgroup, StorageClass::CrossWorkgroup, StorageClass::Generic];
const READABLE: [StorageClass; 5] =
    [WRITABLE[0], WRITABLE[1], WRITABLE[2], WRITABLE[3], StorageClass::UniformConstant];

fn signature(instruction: Instruction) -> Signature {
    use Instruction::*;
    match instruction {
        fract | modf | sincos | frexp | lgamma_r => &[FLOATS, SAME, POINTER],
        remquo => &[FLOATS, SAME, SAME, POINTER],
        ilogb => const { &[INTS.bits(32), FLOATS.per_lane()] },
        ldexp | pown | rootn => &[FLOATS, SAME, INT32_PER_LANE],
        nan => const { &[FLOATS, INTS.like_result()] },
        cross => const { &[FLOATS.count(Size::Between(3, 4)), SAME, SAME] },
        distance | fast_distance | length | fast_length => &[FLOAT, GEOMETRIC, SAME_AS_FIRST],
        normalize | fast_normalize => &[GEOMETRIC, SAME],
        u_upsample | s_upsample => {
            const { &[INTS.width(Size::Between(16, 64)), INTS.per_lane().width(Size::HalfOfResult), SAME_AS_FIRST] }
        }
        s_mad24 | u_mad24 | s_mul24 | u_mul24 => const { &[INTS.bits(32), SAME, SAME, SAME] },
        bitselect => &[NUMBERS, SAME, SAME, SAME],
        select => const { &[NUMBERS, SAME, SAME, INTS.like_result()] },
        vloadn => &[VECTOR, SIZE_T, POINTER],
        vstoren => &[VOID, VECTOR, SIZE_T, POINTER],
        vload_half => &[FLOAT, SIZE_T, POINTER],
        vload_halfn | vloada_halfn => const { &[FLOATS.vector(), SIZE_T, POINTER] },
        vstore_half | vstore_half_r => const { &[VOID, WIDE_FLOATS.lanes(1), SIZE_T, POINTER] },
        vstore_halfn | vstore_halfn_r | vstorea_halfn | vstorea_halfn_r => {
            const { &[VOID, WIDE_FLOATS.vector(), SIZE_T, POINTER] }
        }
        shuffle => const { &[VECTOR, VECTOR, INTS.like_result()] },
        shuffle2 => const { &[VECTOR, VECTOR, SAME_AS_FIRST, INTS.like_result()] },
        printf => &[INT32, POINTER],
        prefetch => &[VOID, POINTER, SIZE_T],
        _ if instruction as u32 >= s_abs as u32 => &[INTS, SAME, SAME, SAME],
        _ => &[FLOATS, SAME, SAME, SAME],
    }
}

pub(super) fn check(site: &Site<'_>, number: u32) -> Check {
    use Instruction::*;
    let Some(instruction) = Instruction::from_u32(number) else { return Ok(()) };
    site.check_signature(signature(instruction))?;
    if site.declared_kinds.any(Holds::ENCODED_FLOAT) {
        site.require_result(!site.result.holds.any(Holds::ENCODED_FLOAT), "in an IEEE 754 format")?;
    }
    let last = site.args.len().saturating_sub(1);
    match instruction {
        fract | modf | sincos => memory(site, last, &WRITABLE, SAME),
        frexp | lgamma_r | remquo => memory(site, last, &WRITABLE, INT32_PER_LANE),
        distance | fast_distance | length | fast_length => {
            site.require_result_type(site.type_at(0).component())
        }
        vloadn | vstoren if site.type_at(usize::from(instruction == vstoren) + 1).op != Op::TypePointer => {
            site.refuse("needs a typed pointer").stricter()
        }
        vloadn => memory(site, 1, &READABLE, COMPONENT).and_then(|()| vector_length(site)),
        vstoren => memory(site, 2, &WRITABLE, COMPONENT_OF_FIRST),
        vload_half => memory(site, 1, &READABLE, HALF),
        vload_halfn | vloada_halfn => memory(site, 1, &READABLE, HALF).and_then(|()| vector_length(site)),
        vstore_half | vstore_half_r | vstore_halfn | vstore_halfn_r | vstorea_halfn | vstorea_halfn_r => {
            memory(site, 2, &WRITABLE, HALF)
        }
        shuffle | shuffle2 => {
            let source = site.type_at(0);
            site.require_result(site.result.lanes != 3, "a vector of 2, 4, 8 or 16")?;
            site.require_operand(0, source.lanes != 3, "a vector of 2, 4, 8 or 16")?;
            site.require_operand(
                0,
                source.element == site.result.element,
                "a vector of the result's components",
            )
        }
        printf => format(site),
        prefetch => memory(site, 0, &[StorageClass::CrossWorkgroup], NUMBERS),
        _ => Ok(()),
    }
}

fn memory(site: &Site<'_>, operand: usize, classes: &[StorageClass], pointee: Want) -> Check {
    site.require_storage(operand, classes)?;
    site.want_pointee(operand, pointee)
}

fn vector_length(site: &Site<'_>) -> Check {
    site.require_result(site.args[2] == site.result.lanes, "a vector of as many components as n says")
}

fn format(site: &Site<'_>) -> Check {
    let is_relaxed = site.has_extension("SPV_EXT_relaxed_printf_string_address_space");
    site.require_storage(0, if is_relaxed { &READABLE } else { &[StorageClass::UniformConstant] })?;
    let text = site.ty(site.type_at(0).element);
    let character = if text.op == Op::TypeArray { site.ty(text.element) } else { text };
    site.require_operand(
        0,
        !text.exists() || site.fits(character, INT.bits(8)),
        "a pointer to 8-bit integers",
    )
}
