//! The inputs and outputs of a graphics stage have locations that do not overlap.

use rustc_hash::FxHashMap;

use crate::Id;
use crate::spv::{Decoration, Op, StorageClass};
use crate::validate::facts::{EntryPoint, Scalars, Stages, Type};
use crate::validate::report::{Check, Cite};
use crate::validate::site::Site;

/// No implementation has this many locations, so overlaps are looked for only below it.
const LOCATION_LIMIT: u64 = 4096;

/// Locations are counted apart for each direction, blend index, and per patch or per vertex.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Space {
    is_output: bool,
    is_patch: bool,
    index: u32,
}

/// What a variable has of one component of a location.
#[derive(Clone, Copy)]
struct Claim {
    variable: Id,
    /// Whether the specification gives it the component, and whether spirv-val does.
    is_specified: bool,
    is_enforced: bool,
}

type Taken = FxHashMap<(Space, u64), Claim>;

/// Where a variable or a member of its block starts.
struct Start {
    location: u64,
    component: u64,
    is_member: bool,
}

pub(super) fn check(site: &Site<'_>, entry: &EntryPoint<'_>, listed: &[Id]) {
    let mut taken = Taken::default();
    for &id in listed
        .iter()
        .filter(|&&id| site.type_of(id).points_into(&[StorageClass::Input, StorageClass::Output]))
    {
        let variable = site.facts.site_of(id);
        let check = site.tolerate(interpolation(&variable, entry.stage));
        site.record(check.and_then(|()| assign(&variable, entry.stage, &mut taken)));
    }
}

fn interpolation(variable: &Site<'_>, stage: Stages) -> Check {
    use Decoration::*;
    let (id, is_input) = (variable.result_id(), variable.result.points_into(&[StorageClass::Input]));
    let is_interpolated =
        [Flat, NoPerspective, Centroid, Sample].iter().any(|&kind| variable.decorations.has(id, kind));
    let data = variable.ty(variable.result.element);
    match (stage, is_input) {
        (Stages::FRAGMENT, false) => variable
            .require(!is_interpolated, "is a fragment output, so it is not interpolated")
            .vuid("Flat-06201"),
        (Stages::VERTEX, true) => variable
            .require(!is_interpolated, "is a vertex input, so it is not interpolated")
            .vuid("Flat-06202"),
        (Stages::FRAGMENT, true)
            if Scalars::INT.includes(data.scalar) || data.lanes != 0 && data.width == 64 =>
        {
            let is_flat = variable.decorations.has(id, Flat) || variable.decorations.has(id, PerVertexKHR);
            variable
                .require(is_flat, "is a fragment input of integers or doubles, so it must be Flat")
                .vuid("Flat-04744")
                .warning_if(data.scalar == Scalars::FLOAT && data.lanes > 1)
        }
        _ => Ok(()),
    }
}

/// Whether the variable is an array with one element for each vertex.
fn is_per_vertex(variable: &Site<'_>, stage: Stages) -> bool {
    let has = |kind| variable.decorations.has(variable.result_id(), kind);
    let is_input = variable.result.points_into(&[StorageClass::Input]);
    match stage {
        Stages::TESSELLATION_CONTROL => !has(Decoration::Patch),
        Stages::TESSELLATION_EVALUATION => is_input && !has(Decoration::Patch),
        Stages::GEOMETRY => is_input,
        Stages::FRAGMENT => is_input && has(Decoration::PerVertexKHR),
        Stages::MESH => !is_input,
        _ => false,
    }
}

fn assign(variable: &Site<'_>, stage: Stages, taken: &mut Taken) -> Check {
    let (id, decorations) = (variable.result_id(), &variable.decorations);
    let mut data = variable.ty(variable.result.element);
    if is_per_vertex(variable, stage) {
        variable
            .require(
                data.is_array() || stage != Stages::MESH,
                "is a mesh shader's output, so it must be an array",
            )
            .vulkan("Mesh Shader Output")?;
        data = if data.is_array() { variable.ty(data.element) } else { data };
    }
    let index = decorations.value(id, None, Decoration::Index);
    variable
        .require(
            index.is_none() || stage == Stages::FRAGMENT || !stage.any(Stages::GRAPHICS),
            "can have an Index only as a fragment output",
        )
        .vulkan("Fragment Output Interface")?;
    let location = decorations.value(id, None, Decoration::Location);
    if decorations.has(id, Decoration::BuiltIn) || decorations.has_anywhere(data.id, Decoration::BuiltIn) {
        return builtin_block(variable, data);
    }
    if !stage.any(Stages::GRAPHICS) {
        return Ok(());
    }
    let is_output = variable.result.points_into(&[StorageClass::Output]);
    let index = index.unwrap_or(0);
    let space = Space { is_output, is_patch: decorations.has(id, Decoration::Patch), index };
    let mut place = |location: u32, target: Id, member: Option<u32>, ty: &Type<'_>| {
        let component = decorations.value(target, member, Decoration::Component).unwrap_or(0);
        let start =
            Start { location: location.into(), component: component.into(), is_member: member.is_some() };
        claims(variable, ty, &start)?
            .into_iter()
            .try_for_each(|(slot, claim)| take(variable, space, slot, claim, taken))
    };
    match location {
        Some(location) => {
            let has_inner = decorations.has_anywhere(data.innermost, Decoration::Location);
            variable
                .require(!has_inner, "has a Location, so its members cannot have one")
                .vuid("Location-04918")?;
            place(location, id, None, data)
        }
        None if decorations.has(data.id, Decoration::Block) => {
            (0..).zip(data.members).try_for_each(|(member, &ty)| {
                match decorations.value(data.id, Some(member), Decoration::Location) {
                    Some(location) => place(location, data.id, Some(member), variable.ty(Id(ty))),
                    None => variable
                        .fail(format_args!("has no Location, so its member {member} needs one"))
                        .vuid("Location-04919"),
                }
            })
        }
        None => variable
            .refuse("is an input or output, so it needs a Location")
            .vuid(if data.op == Op::TypeStruct { "Location-04917" } else { "Location-04916" }),
    }
}

/// `data` is what the variable holds for one vertex.
fn builtin_block(variable: &Site<'_>, data: &Type<'_>) -> Check {
    if data.op != Op::TypeStruct {
        return Ok(());
    }
    let is_block = variable.decorations.has(data.id, Decoration::Block);
    let has_location = variable.decorations.has(variable.result_id(), Decoration::Location);
    (variable.require(is_block, "holds builtins, so its structure must be a Block").vuid("Location-04919"))
        .and(
            variable
                .require(!has_location, "holds builtins, so it cannot have a Location")
                .vuid("Location-04915"),
        )
        .warning_if(data.id != variable.result.element)
}

/// The components that a value takes, numbered four to a location. spirv-val gives structures whole locations,
/// and counts too few for an inner array of vectors that take two.
fn claims(variable: &Site<'_>, whole: &Type<'_>, start: &Start) -> Check<Vec<(u64, Claim)>> {
    let innermost = variable.ty(whole.innermost);
    let is_inner_array = whole.is_array() && (start.is_member || variable.ty(whole.element).is_array());
    let (mut claims, mut location) = (Vec::new(), start.location);
    let mut pending = vec![(whole.id, 1_u64)];
    let mut steps = 0..16 * LOCATION_LIMIT;
    while let Some((id, times)) =
        pending.pop().filter(|_| location < LOCATION_LIMIT && steps.next().is_some())
    {
        pending.extend((times > 1).then(|| (id, times - 1)));
        let ty = variable.ty(id);
        match ty.op {
            Op::TypeArray | Op::TypeMatrix => pending.push((ty.element, ty.length.unwrap_or(1))),
            Op::TypeStruct => pending.extend(ty.members.iter().rev().map(|&member| (Id(member), 1))),
            _ => {
                let (first, words) = (4 * location + start.component, words_of(variable, ty)?);
                let is_enforced = !(is_inner_array && words > 4) || location == start.location;
                let slots = if innermost.lanes == 0 { words.next_multiple_of(4) } else { words };
                let claim =
                    |word| Claim { variable: variable.result_id(), is_specified: word < words, is_enforced };
                claims.extend((0..slots).map(|word| (first + word, claim(word))));
                location += words.div_ceil(4);
            }
        }
    }
    Ok(claims)
}

fn words_of(variable: &Site<'_>, ty: &Type<'_>) -> Check<u64> {
    let is_address = ty.points_into(&[StorageClass::PhysicalStorageBuffer]);
    variable
        .require(ty.lanes != 0 || is_address, "holds a type that cannot have a location")
        .see(variable, ty.id)
        .vulkan("Location Assignment")?;
    Ok(u64::from(ty.lanes.clamp(1, 16)) * if ty.width == 64 || is_address { 2 } else { 1 })
}

fn take(variable: &Site<'_>, space: Space, slot: u64, claim: Claim, taken: &mut Taken) -> Check {
    let Some(other) = taken.insert((space, slot), claim) else { return Ok(()) };
    let (is_specified, is_enforced) =
        (claim.is_specified && other.is_specified, claim.is_enforced && other.is_enforced);
    if other.is_enforced {
        taken.insert((space, slot), other);
    }
    if !is_specified && !is_enforced {
        return Ok(());
    }
    let (component, location, name) = (slot % 4, slot / 4, variable.name(other.variable));
    let check =
        variable.fail(format_args!("takes component {component} of location {location}, which {name} has"));
    let check = if is_specified { check } else { check.stricter() };
    let rule = if space.is_output { "OpEntryPoint-08722" } else { "OpEntryPoint-08721" };
    variable.tolerate(check.see(variable, other.variable).vuid(rule).warning_if(!is_enforced))
}
