//! The type, direction and stages of each builtin.

use rustc_hash::FxHashMap;

use crate::Id;
use crate::decorations::Applied;
use crate::grammar::OperandKind;
use crate::spv::{BuiltIn, Capability, Decoration, ExecutionMode, Op, StorageClass};
use crate::validate::facts::{EntryPoint, Stages, Type};
use crate::validate::report::{Check, Cite, fail};
use crate::validate::rules::decorations::Subject;
use crate::validate::site::Site;
use crate::validate::want::*;

#[derive(Clone, Copy)]
enum Data {
    Plain(Want),
    /// Of this length, or of any if it is 0.
    Array(Want, u8),
}

struct Rule {
    data: Data,
    /// The stages that read it and those that write it.
    inputs: Stages,
    outputs: Stages,
    /// The numbers of the VUIDs about its stages, its storage class and its type.
    identifiers: [u16; 3],
}

impl Rule {
    /// Whether stages pass it on. Its variable may then have one for each vertex, and spirv-val looks at its
    /// type only where it is used.
    fn is_passed_on(&self) -> bool {
        self.outputs.any(Stages::MESH)
    }
}

const INT3: Want = INTS.bits(32).lanes(3);
const fn floats(lanes: u8) -> Data {
    Data::Plain(FLOATS.bits(32).lanes(lanes))
}

fn rule(builtin: BuiltIn) -> Option<Rule> {
    use BuiltIn::*;
    use Stages as S;
    const WORD: Data = Data::Plain(INT32);
    let (none, all, fragment) = (S::NONE, S::all(), S::FRAGMENT);
    let after_vertex = S::TESSELLATION | S::GEOMETRY;
    let before_fragment = S::VERTEX | after_vertex | S::MESH;
    let layered = before_fragment - S::TESSELLATION_CONTROL;
    let input = |data, stages, first: u16| (data, stages, none, [first, first + 1, first + 2]);
    let (data, inputs, outputs, identifiers) = match builtin {
        Position => (floats(4), after_vertex, before_fragment, [4318, 4319, 4321]),
        PointSize => (floats(1), after_vertex, before_fragment, [4314, 4315, 4317]),
        ClipDistance => {
            (Data::Array(FLOAT32, 0), after_vertex | fragment, before_fragment, [4187, 4188, 4191])
        }
        CullDistance => {
            (Data::Array(FLOAT32, 0), after_vertex | fragment, before_fragment, [4196, 4197, 4200])
        }
        PrimitiveId => (WORD, after_vertex | fragment | S::HITS, S::GEOMETRY | S::MESH, [4330, 4334, 4337]),
        Layer => (WORD, fragment, layered, [4272, 4274, 4276]),
        ViewportIndex => (WORD, fragment, layered, [4404, 4406, 4408]),
        TessLevelOuter => {
            (Data::Array(FLOAT32, 4), S::TESSELLATION_EVALUATION, S::TESSELLATION_CONTROL, [4390, 4391, 4393])
        }
        TessLevelInner => {
            (Data::Array(FLOAT32, 2), S::TESSELLATION_EVALUATION, S::TESSELLATION_CONTROL, [4394, 4395, 4397])
        }
        SampleMask => (Data::Array(INT32, 0), fragment, fragment, [4357, 4358, 4359]),
        FragDepth => (floats(1), none, fragment, [4213, 4214, 4215]),
        FragStencilRefEXT => (Data::Plain(INT), none, fragment, [4223, 4224, 4225]),
        WorkgroupSize => (Data::Plain(INT3), S::WORKGROUPS, none, [4425, 4426, 4427]),
        InstanceId => input(WORD, S::HITS, 4254),
        InvocationId => input(WORD, S::TESSELLATION_CONTROL | S::GEOMETRY, 4257),
        TessCoord => input(floats(3), S::TESSELLATION_EVALUATION, 4387),
        PatchVertices => input(WORD, S::TESSELLATION, 4308),
        FragCoord => input(floats(4), fragment, 4210),
        PointCoord => input(floats(2), fragment, 4311),
        FrontFacing => input(Data::Plain(BOOL), fragment, 4229),
        SampleId => input(WORD, fragment, 4354),
        SamplePosition => input(floats(2), fragment, 4360),
        HelperInvocation => input(Data::Plain(BOOL), fragment, 4239),
        FullyCoveredEXT => input(Data::Plain(BOOL), fragment, 4232),
        ShadingRateKHR => input(WORD, fragment, 4490),
        BaryCoordKHR => input(floats(3), fragment, 4154),
        BaryCoordNoPerspKHR => input(floats(3), fragment, 4160),
        NumWorkgroups => input(Data::Plain(INT3), S::WORKGROUPS, 4296),
        WorkgroupId => input(Data::Plain(INT3), S::WORKGROUPS, 4422),
        LocalInvocationId => input(Data::Plain(INT3), S::WORKGROUPS, 4281),
        GlobalInvocationId => input(Data::Plain(INT3), S::WORKGROUPS, 4236),
        LocalInvocationIndex => input(WORD, S::WORKGROUPS, 4284),
        NumSubgroups => input(WORD, S::WORKGROUPS, 4293),
        SubgroupId => input(WORD, S::WORKGROUPS, 4367),
        SubgroupSize => input(WORD, all, 4381),
        SubgroupLocalInvocationId => input(WORD, all, 4379),
        SubgroupEqMask | SubgroupGeMask | SubgroupGtMask | SubgroupLeMask | SubgroupLtMask => input(
            Data::Plain(INTS.bits(32).lanes(4)),
            all,
            4369 + 2 * (builtin as u16 - SubgroupEqMask as u16),
        ),
        VertexIndex => input(WORD, S::VERTEX, 4398),
        InstanceIndex => input(WORD, S::VERTEX, 4263),
        BaseVertex => input(WORD, S::VERTEX, 4184),
        BaseInstance => input(WORD, S::VERTEX, 4181),
        DrawIndex => input(WORD, S::VERTEX | S::TASK | S::MESH, 4207),
        DeviceIndex => input(WORD, all, 4204),
        ViewIndex => input(WORD, all - S::COMPUTE, 4401),
        LaunchIdKHR => input(Data::Plain(INT3), S::RAYS, 4266),
        LaunchSizeKHR => input(Data::Plain(INT3), S::RAYS, 4269),
        _ => return None,
    };
    Some(Rule { data, inputs, outputs, identifiers })
}

/// `builtin` is a `BuiltIn` decoration.
#[cold]
fn refuse(builtin: &Applied<'_>, identifier: u16, problem: &str) -> Check {
    let name = OperandKind::BuiltIn.enumerant_name(builtin.value());
    fail(builtin.at, format_args!("the builtin {name} {problem}"))
        .vulkan(&format!("VUID-{name}-{name}-{identifier:05}"))
}

fn fits(site: &Site<'_>, ty: &Type<'_>, data: Data) -> bool {
    match data {
        Data::Plain(want) => site.fits(ty, want),
        Data::Array(want, length) => {
            ty.op == Op::TypeArray
                && site.fits(site.ty(ty.element), want)
                && (length == 0 || ty.length == Some(length.into()))
        }
    }
}

fn wrong_type(site: &Site<'_>, builtin: &Applied<'_>, rule: &Rule, actual: Id) -> Check {
    let wanted = match rule.data {
        Data::Plain(want) => site.describe_want(want),
        Data::Array(want, 0) => format!("an array, each element {}", site.describe_want(want)),
        Data::Array(want, length) => format!("an array of {length}, each {}", site.describe_want(want)),
    };
    refuse(builtin, rule.identifiers[2], &format!("must be {wanted}, but it is {}", site.spell(actual)))
        .see(site, builtin.target)
}

fn check_type(site: &Site<'_>, builtin: &Applied<'_>, rule: &Rule, data: &Type<'_>) -> Check {
    let may_be_arrayed = builtin.member.is_none() && rule.is_passed_on() && data.is_array();
    if !data.exists()
        || fits(site, data, rule.data)
        || may_be_arrayed && fits(site, site.ty(data.element), rule.data)
    {
        return Ok(());
    }
    wrong_type(site, builtin, rule, data.id)
}

/// What holds whatever the stage.
pub(super) fn check_declaration(subject: &Subject<'_>) -> Check {
    let (site, builtin) = (&subject.target, subject.decoration);
    let kind = BuiltIn::from_u32(builtin.value());
    subject
        .require(kind != Some(BuiltIn::VertexId), "cannot be VertexId; Vulkan has VertexIndex")
        .vulkan("Built-In Variables")?;
    let Some(rule) = kind.and_then(rule) else { return Ok(()) };
    let data = site.ty(subject.data());
    site.tolerate(check_type(site, builtin, &rule, data).warning_if(rule.is_passed_on()))?;
    if matches!(kind, Some(BuiltIn::TessLevelOuter | BuiltIn::TessLevelInner)) {
        let is_patch = site.decorations.find(builtin.target, builtin.member, Decoration::Patch).is_some();
        subject.require(is_patch, "needs Patch beside it").vuid("TessLevelInner-10880")?;
    }
    if site.result.is_pointer() { direction(site, builtin, &rule, Stages::all()) } else { Ok(()) }
}

fn direction(variable: &Site<'_>, builtin: &Applied<'_>, rule: &Rule, stage: Stages) -> Check {
    let (reads, writes) = (rule.inputs.any(stage), rule.outputs.any(stage));
    let problem = match (variable.result.storage, reads, writes) {
        (Some(StorageClass::Input), true, _) | (Some(StorageClass::Output), _, true) => return Ok(()),
        (_, true, true) => "must be an input or an output",
        (_, true, false) => "must be an input here",
        _ => "must be an output here",
    };
    refuse(builtin, rule.identifiers[1], problem).see(variable, variable.result_id())
}

fn builtins_of<'v>(variable: &Site<'v>) -> impl Iterator<Item = &'v Applied<'v>> + use<'v> {
    let (facts, block) = (variable.facts, variable.ty(variable.result.element).innermost);
    let has_builtins = facts.decorations.has_anywhere(block, Decoration::BuiltIn);
    let members = if has_builtins { facts.decorations.all_of(block) } else { &[] };
    let members = members.iter().filter(|it| it.member.is_some());
    facts
        .decorations
        .all_of(variable.result_id())
        .iter()
        .chain(members)
        .filter(|it| it.is(Decoration::BuiltIn))
}

pub(super) fn check_interface(site: &Site<'_>, entry: &EntryPoint<'_>, listed: &[Id], used: &[Id]) {
    let variable = |id: &Id| site.facts.site_of(*id);
    let mut seen = FxHashMap::default();
    for variable in listed.iter().map(variable) {
        for builtin in builtins_of(&variable) {
            let is_input = variable.result.points_into(&[StorageClass::Input]);
            if let Some(rule) =
                BuiltIn::from_u32(builtin.value()).and_then(rule).filter(|_| builtin.member.is_some())
            {
                site.record(direction(&variable, builtin, &rule, Stages::all()));
            }
            if let Some(first) =
                seen.insert((builtin.value(), is_input), builtin).filter(|first| first.key() != builtin.key())
            {
                let name = OperandKind::BuiltIn.enumerant_name(builtin.value());
                let check = site
                    .fail(format_args!("lists the builtin {name} twice"))
                    .label(first.at, "once here")
                    .label(builtin.at, "and once here");
                site.record(check.vuid(if is_input { "OpEntryPoint-09658" } else { "OpEntryPoint-09659" }));
            }
        }
    }
    for variable in used.iter().map(variable) {
        let check = builtins_of(&variable).try_for_each(|builtin| check_use(&variable, builtin, entry));
        site.record(check.label(entry.inst.index(), "the entry point is here"));
    }
}

fn check_use(variable: &Site<'_>, builtin: &Applied<'_>, entry: &EntryPoint<'_>) -> Check {
    let Some((kind, rule)) = BuiltIn::from_u32(builtin.value()).and_then(|kind| Some((kind, rule(kind)?)))
    else {
        return Ok(());
    };
    if !(rule.inputs | rule.outputs).any(entry.stage) {
        let model = OperandKind::ExecutionModel.enumerant_name(entry.model);
        return refuse(builtin, rule.identifiers[0], &format!("does not exist in a {model} entry point"));
    }
    if direction(variable, builtin, &rule, Stages::all()).is_ok() {
        direction(variable, builtin, &rule, entry.stage)?;
    }
    let data = variable.ty(variable.result.element);
    if rule.is_passed_on() {
        let member = builtin.member.and_then(|member| variable.ty(builtin.target).part(member.into()));
        check_type(variable, builtin, &rule, member.map_or(data, |member| variable.ty(member)))?;
    }
    if builtin.member.is_none()
        && fits(variable, variable.ty(data.element), rule.data)
        && data.is_array()
        && !entry.stage.any(Stages::TESSELLATION | Stages::GEOMETRY | Stages::MESH)
    {
        let is_overlooked = matches!(kind, BuiltIn::Layer | BuiltIn::ViewportIndex | BuiltIn::PrimitiveId);
        variable.tolerate(wrong_type(variable, builtin, &rule, data.id).warning_if(is_overlooked))?;
    }
    let is_early = entry.stage.any(Stages::VERTEX | Stages::TESSELLATION_EVALUATION);
    let lacks =
        |capability| is_early && !variable.has_any(&[capability, Capability::ShaderViewportIndexLayerEXT]);
    match kind {
        BuiltIn::FragDepth if variable.mode(entry.function, ExecutionMode::DepthReplacing).is_none() => {
            refuse(builtin, 4216, "needs the execution mode DepthReplacing")
        }
        BuiltIn::Layer if lacks(Capability::ShaderLayer) => {
            refuse(builtin, 4273, "needs the capability ShaderLayer in this stage")
        }
        BuiltIn::ViewportIndex if lacks(Capability::ShaderViewportIndex) => {
            refuse(builtin, 4405, "needs the capability ShaderViewportIndex in this stage")
        }
        _ => Ok(()),
    }
}
