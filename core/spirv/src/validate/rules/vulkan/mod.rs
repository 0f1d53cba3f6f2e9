//! Vulkan's rules for resources, stage interfaces and builtins.

mod builtins;
mod locations;
mod resources;

pub(super) use resources::{check_decoration, check_module, check_variable};

use crate::spv::StorageClass;
use crate::validate::facts::{EntryPoint, Stages};
use crate::validate::report::{Check, Cite};
use crate::validate::site::Site;
use crate::{Id, InstIndex};

/// `listed` are the entry point's variables, and `used` those that its call tree uses, with a use of each.
pub(super) fn check_interface(
    site: &Site<'_>,
    entry: &EntryPoint<'_>,
    listed: &[u32],
    used: &[(Id, InstIndex)],
) {
    let listed: Vec<_> = listed.iter().map(|&id| Id(id)).filter(|&id| site.is_sound(id)).collect();
    let used: Vec<_> = used.iter().map(|&(id, _)| id).filter(|&id| site.is_sound(id)).collect();
    builtins::check_interface(site, entry, &listed, &used);
    locations::check(site, entry, &listed);
    for &variable in &used {
        site.record(used_variable(site, entry, variable));
    }
    let mut push_constants =
        used.iter().filter(|&&id| site.type_of(id).points_into(&[StorageClass::PushConstant]));
    if let Some(&second) = push_constants.nth(1) {
        site.record(
            site.refuse("can use only one block of push constants")
                .see(site, second)
                .vuid("OpEntryPoint-06674"),
        );
    }
}

fn used_variable(site: &Site<'_>, entry: &EntryPoint<'_>, id: Id) -> Check {
    use StorageClass::*;
    let variable = site.facts.site_of(id);
    let (stages, rule) = match variable.result.storage {
        Some(Output) => (Stages::GRAPHICS | Stages::MESH | Stages::TASK, "None-04644"),
        Some(Workgroup) => (Stages::WORKGROUPS, "None-04645"),
        Some(RayPayloadKHR) => {
            (Stages::RAY_GENERATION | Stages::CLOSEST_HIT | Stages::MISS, "RayPayloadKHR-04698")
        }
        _ => return Ok(()),
    };
    variable
        .require(stages.any(entry.stage), "has a storage class that its entry point's stage lacks")
        .label(entry.inst.index(), "the entry point is here")
        .vuid(rule)
}
