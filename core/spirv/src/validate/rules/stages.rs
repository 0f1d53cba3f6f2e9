//! Instructions that belong to certain stages: derivatives, primitives, meshes and rays.

use super::scopes;
use crate::grammar::Class;
use crate::spv::{Op, Scope};
use crate::validate::facts::Stages;
use crate::validate::report::{Check, Cite};
use crate::validate::site::Site;
use crate::validate::want::*;

const UINT32: Want = UNSIGNED.bits(32);
const VECTOR3: Want = FLOATS.bits(32).lanes(3);
const SCENE: Want = Want::Kind(Op::TypeAccelerationStructureKHR);

fn rule(op: Op) -> Option<(Stages, Signature)> {
    use Op::*;
    let casting = Stages::RAY_GENERATION | Stages::CLOSEST_HIT | Stages::MISS;
    Some(match op {
        Kill
        | TerminateInvocation
        | DemoteToHelperInvocation
        | BeginInvocationInterlockEXT
        | EndInvocationInterlockEXT => (Stages::FRAGMENT, &[ANY]),
        IsHelperInvocationEXT => (Stages::FRAGMENT, &[BOOL]),
        EmitVertex | EndPrimitive | EmitStreamVertex | EndStreamPrimitive => (Stages::GEOMETRY, &[ANY, INT]),
        SetMeshOutputsEXT => (Stages::MESH, &[ANY, UINT32, UINT32]),
        EmitMeshTasksEXT => (Stages::TASK, &[ANY, UINT32, UINT32, UINT32]),
        IgnoreIntersectionKHR | TerminateRayKHR => (Stages::ANY_HIT, &[ANY]),
        ReportIntersectionKHR => (Stages::INTERSECTION, &[BOOL, FLOAT32, UINT32]),
        ExecuteCallableKHR => (casting | Stages::CALLABLE, &[ANY, UINT32, Want::Pointer]),
        TraceRayKHR => (
            casting,
            &[
                ANY,
                SCENE,
                INT32,
                INT32,
                INT32,
                INT32,
                INT32,
                VECTOR3,
                FLOAT32,
                VECTOR3,
                FLOAT32,
                Want::Pointer,
            ],
        ),
        RayQueryInitializeKHR => {
            (Stages::all(), &[ANY, ANY, SCENE, INT32, INT32, VECTOR3, FLOAT32, VECTOR3, FLOAT32])
        }
        RayQueryProceedKHR => (Stages::all(), &[BOOL]),
        _ => return None,
    })
}

pub(super) fn check(site: &Site<'_>) -> Check {
    if site.inst.info().class == Class::Derivative {
        site.check_signature(const { &[FLOATS.bits(32), SAME] })?;
        return require_derivatives(site);
    }
    if let Some((stages, signature)) = rule(site.op) {
        site.check_signature(signature)?;
        site.require_stages(stages, "")?;
    }
    match site.op {
        Op::EmitStreamVertex | Op::EndStreamPrimitive => site.require_constant(0),
        Op::ReadClockKHR => clock(site),
        _ if site.inst.info().name().starts_with("OpRayQuery") => {
            site.want_pointee(0, Want::Kind(Op::TypeRayQueryKHR))
        }
        _ => Ok(()),
    }
}

pub(super) fn require_derivatives(site: &Site<'_>) -> Check {
    site.require_stages(Stages::FRAGMENT | Stages::WORKGROUPS, "takes derivatives, so it ")?;
    site.require(
        !site.stages().any(Stages::WITHOUT_DERIVATIVES),
        "takes derivatives, so outside a fragment shader its entry point needs a derivative group mode",
    )
}

fn clock(site: &Site<'_>) -> Check {
    let is_clock =
        site.fits(site.result, UNSIGNED.bits(64)) || site.fits(site.result, UNSIGNEDS.bits(32).lanes(2));
    site.require_result(is_clock, "a 64-bit unsigned integer, or a vector of two 32-bit ones")?;
    match scopes::scope(site, 0)? {
        None | Some(Scope::Subgroup | Scope::Device) => Ok(()),
        Some(_) if site.is_vulkan() => {
            site.refuse("needs Subgroup or Device scope").vuid("OpReadClockKHR-04652")
        }
        Some(scope) => site
            .require(
                scope == Scope::Workgroup || !site.is_opencl(),
                "needs Subgroup, Workgroup or Device scope",
            )
            .opencl(),
    }
}
