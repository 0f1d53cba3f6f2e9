//! Atomic instructions and barriers.

use super::scopes;
use crate::spv::Capability::AtomicFloat16VectorNV;
use crate::spv::{Capability, Op, StorageClass};
use crate::validate::Api;
use crate::validate::facts::{Scalars, Type};
use crate::validate::report::{Check, Cite, section};
use crate::validate::site::Site;
use crate::validate::want::*;

pub(super) fn check(site: &Site<'_>) -> Check {
    const NAMED_BARRIER: Want = Want::Kind(Op::TypeNamedBarrier);
    match site.op {
        Op::ControlBarrier | Op::ControlBarrierArriveINTEL | Op::ControlBarrierWaitINTEL => {
            site.check_signature(&[ANY, Want::ExecutionScope, Want::MemoryScope])?;
            scopes::barrier_stages(site)?;
            scopes::semantics(site, 2, 1)
        }
        Op::MemoryBarrier => site.want(0, Want::MemoryScope).and_then(|()| scopes::semantics(site, 1, 0)),
        Op::NamedBarrierInitialize => site.check_signature(&[NAMED_BARRIER, INT32]),
        Op::MemoryNamedBarrier => {
            site.check_signature(&[ANY, NAMED_BARRIER, Want::MemoryScope])?;
            scopes::semantics(site, 2, 1)
        }

        _ => atomic(site),
    }
}

fn atomic(site: &Site<'_>) -> Check {
    use Op::*;
    let data = if site.op == AtomicStore { site.type_at(3) } else { site.result };
    let takes_vectors = site.has(AtomicFloat16VectorNV) && site.fits(data, FLOATS.bits(16));
    let is_comparing = matches!(site.op, AtomicCompareExchange | AtomicCompareExchangeWeak);
    match site.op {
        AtomicFAddEXT | AtomicFMinEXT | AtomicFMaxEXT | AtomicExchange if takes_vectors && data.lanes > 1 => {
            Ok(())
        }
        AtomicFAddEXT | AtomicFMinEXT | AtomicFMaxEXT => {
            site.want_result(FLOAT).and_then(|()| float_width(site))
        }
        AtomicLoad | AtomicExchange => site.want_result(NUMBERS.lanes(1)),
        AtomicStore => site.want(3, NUMBERS.lanes(1)),
        AtomicFlagTestAndSet => site.want_result(BOOL),
        AtomicFlagClear => Ok(()),
        _ => site.want_result(INT),
    }?;
    match site.op {
        AtomicFlagTestAndSet | AtomicFlagClear => {
            site.want(0, Want::Kind(TypePointer)).and_then(|()| site.want_pointee(0, INT32))
        }
        AtomicStore if site.pointer_at(0)?.op == TypePointer => site.require_type(3, site.type_at(0).element),
        AtomicStore => Ok(()),
        _ => site.want_pointee(0, SAME),
    }?;
    storage_class(site)?;
    integer_width(site, data)?;
    site.want(1, Want::MemoryScope)?;
    let first_value = if is_comparing { 4 } else { 3 };
    (2..first_value).try_for_each(|operand| scopes::semantics(site, operand, 1))?;
    (first_value..site.args.len()).try_for_each(|operand| site.require_type(operand, data.id))
}

fn integer_width(site: &Site<'_>, data: &Type<'_>) -> Check {
    if Scalars::INT.includes(data.scalar) && data.width == 64 {
        site.require_capability(&[Capability::Int64Atomics], "for 64-bit integers")?;
    }
    Ok(())
}

fn float_width(site: &Site<'_>) -> Check {
    use Capability::*;
    let [add, min_max] = match site.result.width {
        16 => [AtomicFloat16AddEXT, AtomicFloat16MinMaxEXT],
        32 => [AtomicFloat32AddEXT, AtomicFloat32MinMaxEXT],
        64 => [AtomicFloat64AddEXT, AtomicFloat64MinMaxEXT],
        _ => return Ok(()),
    };
    let enabling = site.inst.info().requirements().capabilities();
    if !enabling.iter().any(|&capability| site.features.enables(capability)) {
        return Ok(());
    }
    let needed = if site.op == Op::AtomicFAddEXT { add } else { min_max };
    site.tolerate(site.require_capability(&[needed], "for this width").warning())
}

fn storage_class(site: &Site<'_>) -> Check {
    use StorageClass::*;
    const IN_SHADERS: [StorageClass; 6] =
        [Uniform, StorageBuffer, PhysicalStorageBuffer, Workgroup, Image, TaskPayloadWorkgroupEXT];
    const IN_KERNELS: [StorageClass; 4] = [Function, Workgroup, CrossWorkgroup, Generic];
    match site.api {
        Api::Vulkan { .. } => site.require_storage(0, &IN_SHADERS).vuid("None-04686"),
        Api::OpenCl { version: (1, 2), .. } => site.require_storage(0, &IN_KERNELS[..3]).opencl(),
        Api::OpenCl { .. } => site.require_storage(0, &IN_KERNELS).opencl(),
        Api::Universal
            if site.type_at(0).points_into(&IN_SHADERS) || site.type_at(0).points_into(&[AtomicCounter]) =>
        {
            Ok(())
        }
        Api::Universal if site.is_shader() && !site.type_at(0).points_into(&IN_KERNELS[1..]) => {
            site.require_storage(0, &IN_SHADERS).section(section::SHADER)
        }
        Api::Universal => site.require_storage(0, &IN_KERNELS).section(section::UNIVERSAL),
    }
}
