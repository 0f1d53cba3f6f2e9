//! Entry points and their execution modes.

use rustc_hash::FxHashMap;

use super::environments;
use crate::decorations::Applied;
use crate::grammar::{Category, OperandKind};
use crate::spv::{BuiltIn, Capability, Decoration, ExecutionMode as Mode, ExecutionModel, Op};
use crate::validate::facts::{EntryPoint, Facts, Stages};
use crate::validate::report::{Check, Cite, enumerant_alternatives, fail, section};
use crate::validate::site::Site;
use crate::{Id, Inst, InstIndex};

const MAX_MODES: usize = 255;

pub(super) fn check(site: &Site<'_>) -> Check {
    match site.op {
        Op::EntryPoint => entry_point(site),
        Op::ExecutionMode | Op::ExecutionModeId => execution_mode(site).section(section::EXECUTION_MODE),
        Op::Capability => environments::check_capability(site),
        Op::MemoryModel => environments::check_memory_model(site),
        _ => Ok(()),
    }
}

fn entry_point(site: &Site<'_>) -> Check {
    let Some(function) = site.function(site.id(1)) else { return site.wrong_definition(1, "a function") };
    let returned = site.ty(function.return_type);
    site.require(
        matches!(returned.op, Op::TypeVoid | Op::Nop | Op::TypeFunction),
        "needs a function that returns void",
    )
    .see(site, function.id)?;
    let is_kernel = site.args[0] == ExecutionModel::Kernel as u32;
    let check = site.require(
        is_kernel || site.ty(function.signature).members.is_empty(),
        "needs a function without parameters",
    );
    if site.is_vulkan() { check.vuid("None-04633") } else { check }.see(site, function.id)
}

fn stages_of(mode: Mode) -> Stages {
    use Mode::*;
    match mode {
        Invocations
        | InputPoints
        | InputLines
        | InputLinesAdjacency
        | InputTrianglesAdjacency
        | OutputLineStrip
        | OutputTriangleStrip => Stages::GEOMETRY,
        SpacingEqual
        | SpacingFractionalEven
        | SpacingFractionalOdd
        | VertexOrderCw
        | VertexOrderCcw
        | PointMode
        | Quads
        | Isolines => Stages::TESSELLATION,
        Triangles => Stages::GEOMETRY | Stages::TESSELLATION,
        OutputVertices => Stages::GEOMETRY | Stages::TESSELLATION | Stages::MESH,
        OutputPoints => Stages::GEOMETRY | Stages::MESH,
        OutputLinesEXT | OutputTrianglesEXT | OutputPrimitivesEXT => Stages::MESH,
        PixelCenterInteger
        | OriginUpperLeft
        | OriginLowerLeft
        | EarlyFragmentTests
        | DepthReplacing
        | DepthGreater
        | DepthLess
        | DepthUnchanged
        | PostDepthCoverage
        | StencilRefReplacingEXT
        | PixelInterlockOrderedEXT
        | PixelInterlockUnorderedEXT
        | SampleInterlockOrderedEXT
        | SampleInterlockUnorderedEXT
        | RequireFullQuadsKHR => Stages::FRAGMENT,
        LocalSize | LocalSizeId => Stages::WORKGROUPS | Stages::KERNEL,
        LocalSizeHint | LocalSizeHintId | VecTypeHint | ContractionOff => Stages::KERNEL,
        _ => Stages::all(),
    }
}

fn execution_mode(site: &Site<'_>) -> Check {
    let function = site.function(site.id(0)).filter(|function| function.is_entry_point);
    let Some(function) = function else {
        return site.require_definition(0, site.has_lost_entry_point, "named by an OpEntryPoint");
    };
    let Some(item) = OperandKind::ExecutionMode.enumerant(site.args[1]) else { return Ok(()) };
    let takes_ids = item.operands().iter().any(|parameter| parameter.kind.category() == Category::Id);
    site.require(takes_ids || site.op == Op::ExecutionMode, "is only for modes that take ids")?;
    site.require(
        !takes_ids || site.op == Op::ExecutionModeId,
        "cannot hold a mode that takes ids; OpExecutionModeId can",
    )?;
    let Some(mode) = Mode::from_u32(item.value) else { return Ok(()) };
    let first_constant = if mode == Mode::FPFastMathDefault { 3 } else { 2 };
    if takes_ids {
        (first_constant..site.args.len()).try_for_each(|operand| site.require_constant(operand))?;
    }
    if let Some(entry) = site.entry_point_among(function.stages.without(stages_of(mode))) {
        let model = OperandKind::ExecutionModel.enumerant_name(entry.model);
        return site.fail(format_args!("{} is not for a {model} entry point", item.name()));
    }
    let size = |&size: &u32| if takes_ids { site.module.constant_int(Id(size)) } else { Some(size.into()) };
    match mode {
        Mode::LocalSize | Mode::LocalSizeId => {
            site.require(
                site.args[2..].iter().all(|axis| size(axis) != Some(0)),
                "gives an empty workgroup",
            )?;
            let is_too_old = matches!(site.api, crate::validate::Api::Vulkan { version } if version < (1, 3));
            site.require(!(takes_ids && is_too_old), "needs Vulkan 1.3 for LocalSizeId")
                .vulkan("maintenance4")
        }
        Mode::OriginLowerLeft => {
            site.require(!site.is_vulkan(), "cannot be OriginLowerLeft").vuid("OriginLowerLeft-04653")
        }
        Mode::PixelCenterInteger => {
            site.require(!site.is_vulkan(), "cannot be PixelCenterInteger").vuid("PixelCenterInteger-04654")
        }
        _ => Ok(()),
    }
}

/// Modes of which an entry point of these stages has at most one, and whether it must have one.
const CHOICES: [(Stages, bool, &[Mode]); 10] = {
    use Mode::*;
    [
        (Stages::FRAGMENT, true, &[OriginUpperLeft, OriginLowerLeft]),
        (Stages::FRAGMENT, false, &[DepthGreater, DepthLess, DepthUnchanged]),
        (Stages::TESSELLATION, false, &[SpacingEqual, SpacingFractionalEven, SpacingFractionalOdd]),
        (Stages::TESSELLATION, false, &[Triangles, Quads, Isolines]),
        (Stages::TESSELLATION, false, &[VertexOrderCw, VertexOrderCcw]),
        (
            Stages::GEOMETRY,
            true,
            &[InputPoints, InputLines, InputLinesAdjacency, Triangles, InputTrianglesAdjacency],
        ),
        (Stages::GEOMETRY, true, &[OutputPoints, OutputLineStrip, OutputTriangleStrip]),
        (Stages::MESH, true, &[OutputPoints, OutputLinesEXT, OutputTrianglesEXT]),
        (Stages::MESH, true, &[OutputVertices]),
        (Stages::MESH, true, &[OutputPrimitivesEXT]),
    ]
};

pub(super) fn check_module<'v>(facts: &'v Facts<'v>) {
    if facts.entry_points.is_empty() && !facts.has_any(&[Capability::Linkage, Capability::GraphARM]) {
        let place = facts.features.model_declaration.unwrap_or_default();
        let check =
            fail(place, format_args!("the module needs an OpEntryPoint, or else the capability Linkage"));
        facts.record(check.section(section::UNIVERSAL));
    }
    let is_size =
        |it: &Applied<'_>| it.is(Decoration::BuiltIn) && it.value() == BuiltIn::WorkgroupSize as u32;
    let needs_local_size = facts.is_vulkan() && !facts.decorations.all().iter().any(is_size);
    let mut names = FxHashMap::<_, InstIndex>::default();
    for entry in &facts.entry_points {
        let (site, name) = (facts.site(entry.inst.index(), None), entry.inst.string_arg(2));
        if let Some(first) = names.insert((entry.model, name), entry.inst.index()) {
            facts.record(
                site.fail(format_args!("repeats the name {:?}", name.to_string()))
                    .label(first, "it is already used here"),
            );
        } else if facts.function(entry.function).is_some() {
            facts.record(required_modes(&site, entry, needs_local_size));
        }
    }
    for modes in facts.modes.values() {
        facts.record(repeated_modes(facts, modes));
    }
}

fn required_modes(site: &Site<'_>, entry: &EntryPoint<'_>, needs_local_size: bool) -> Check {
    let count =
        |modes: &[Mode]| modes.iter().filter(|&&mode| site.mode(entry.function, mode).is_some()).count();
    for (_, is_required, modes) in CHOICES.into_iter().filter(|&(stages, ..)| stages.any(entry.stage)) {
        if count(modes) > 1 || is_required && count(modes) == 0 {
            let names =
                enumerant_alternatives(OperandKind::ExecutionMode, modes.iter().map(|&mode| mode as u32));
            let amount = if is_required { "needs exactly" } else { "can have only" };
            return site.fail(format_args!("{amount} one execution mode {names}")).section(section::SHADER);
        }
    }
    let lacks_size = needs_local_size
        && entry.stage.any(Stages::WORKGROUPS)
        && count(&[Mode::LocalSize, Mode::LocalSizeId]) == 0;
    site.require(!lacks_size, "needs a LocalSize or LocalSizeId mode, or a WorkgroupSize constant")
        .vuid("None-10685")
}

fn repeated_modes<'v>(facts: &'v Facts<'v>, modes: &[Inst<'_>]) -> Check {
    use Mode::*;
    let key = |inst: &Inst<'_>| match Mode::from_u32(inst.arg(1)) {
        Some(
            DenormPreserve
            | DenormFlushToZero
            | SignedZeroInfNanPreserve
            | RoundingModeRTE
            | RoundingModeRTZ
            | FPFastMathDefault
            | RoundingModeRTPINTEL
            | RoundingModeRTNINTEL
            | FloatingPointModeALTINTEL
            | FloatingPointModeIEEEINTEL,
        ) => (inst.arg(1), inst.arg(2)),
        _ => (inst.arg(1), 0),
    };
    for (position, inst) in modes.iter().enumerate() {
        let site = facts.site(inst.index(), None);
        site.require_at_most(position + 1, MAX_MODES, "modes on one entry point")?;
        if let Some(first) = modes[..position].iter().find(|earlier| key(earlier) == key(inst)) {
            let name = OperandKind::ExecutionMode.enumerant_name(inst.arg(1));
            return site
                .fail(format_args!("sets {name} a second time"))
                .label(first.index(), "it is first set here");
        }
    }
    Ok(())
}
