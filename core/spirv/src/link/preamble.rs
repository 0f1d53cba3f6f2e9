//! Joins the opening sections: models, capabilities, entry points, names and decorations.

use rustc_hash::{FxHashMap, FxHashSet};
use spvlab_diagnostics::Diagnostic;

use super::functions::Wrappers;
use super::mapper::Mapper;
use super::reconcile::Alignments;
use super::symbols::display;
use super::unit::{Annotation, Entity, Unit};
use super::{Diagnostics, Options, Place};
use crate::grammar::OperandKind;
use crate::spv::{AddressingModel, Capability, Decoration, ExecutionModel, LinkageType, MemoryModel, Op};
use crate::{Draft, EntryPoint, Id, Stream, Version};

const ALIGNED: &str = "another unit declares this variable with a greater alignment";

/// An empty draft with the addressing and memory model that all units must share.
pub(super) fn common_models(units: &[Unit<'_>], diagnostics: &mut Diagnostics) -> Option<Draft> {
    let errors_before = diagnostics.len();
    let first = units.first()?.modes(Op::MemoryModel).next();
    for unit in units {
        let Some(own) = unit.modes(Op::MemoryModel).next() else {
            let place = Place { unit: unit.number, ..Place::default() };
            diagnostics.push(Diagnostic::error(place, "this unit has no OpMemoryModel"));
            continue;
        };
        let Some(first) = first else { continue };
        for (at, kind, what) in
            [(0, OperandKind::AddressingModel, "addressing"), (1, OperandKind::MemoryModel, "memory")]
        {
            let [own_name, first_name] = [own, first].map(|inst| kind.enumerant_name(inst.arg(at)));
            if own_name != first_name {
                let message =
                    format!("this unit has the {what} model {own_name}, but the first has {first_name}");
                let error =
                    Diagnostic::error(unit.place(own), message).with_note("build all units for one target");
                diagnostics.push(error.with_label(units[0].place(first), format!("{first_name} here")));
            }
        }
    }
    let first = first.filter(|_| diagnostics.len() == errors_before)?;
    let mut draft =
        Draft::new(AddressingModel::from_u32(first.arg(0))?, MemoryModel::from_u32(first.arg(1))?);
    draft.model_origin.span = units[0].span_of(first);
    Some(draft)
}

pub(super) fn common_version(
    units: &[Unit<'_>],
    options: &Options,
    diagnostics: &mut Diagnostics,
) -> Version {
    let Some(highest) = units.iter().max_by_key(|unit| unit.module.version()) else { return Version::V1_0 };
    let version = highest.module.version();
    if options.strict
        && !options.use_highest_version
        && let Some(lower) = units.iter().find(|unit| unit.module.version() < version)
    {
        let start = |unit: &Unit<'_>| Place { unit: unit.number, ..Place::default() };
        let message = format!("this unit is SPIR-V {}, but another is {version}", lower.module.version());
        let error =
            Diagnostic::error(start(lower), message).with_label(start(highest), format!("SPIR-V {version}"));
        diagnostics.push(error.with_flag("--use-highest-version"));
    }
    version
}

/// Keeps every capability and extension but `Linkage`, which is derived if it is still needed.
pub(super) fn declarations(units: &[Unit<'_>], mapper: &mut Mapper, draft: &mut Draft) {
    for unit in units {
        for inst in unit.modes(Op::Capability).filter(|inst| inst.arg(0) != Capability::Linkage as u32) {
            draft.capabilities.push((inst.arg(0), mapper.origin(unit, inst)));
        }
        for inst in unit.modes(Op::Extension) {
            draft.require_extension(inst.string_arg(0).to_string(), mapper.origin(unit, inst));
        }
    }
}

pub(super) fn entry_points(
    units: &[Unit<'_>],
    wrappers: &Wrappers,
    mapper: &mut Mapper,
    draft: &mut Draft,
    diagnostics: &mut Diagnostics,
) {
    let function =
        |mapper: &mut Mapper, entity: Entity| wrappers.get(&entity).copied().unwrap_or(mapper.map(entity));
    let mut seen = FxHashMap::default();
    for unit in units {
        for &inst in &unit.modes {
            match inst.op() {
                Op::Capability | Op::Extension | Op::MemoryModel => {}
                Op::EntryPoint => {
                    let name = inst.string_arg(2);
                    if let Some(first) = seen.insert((inst.arg(0), name), unit.place(inst)) {
                        let message =
                            format!("there are two entry points named {}", display(&name.to_string()));
                        diagnostics.push(
                            Diagnostic::error(unit.place(inst), message).with_label(first, "the other"),
                        );
                    }
                    let Some(model) = ExecutionModel::from_u32(inst.arg(0)) else { continue };
                    let listed = inst.interface().iter();
                    draft.entry_points.push(EntryPoint {
                        model,
                        function: function(mapper, unit.entity(inst.id_arg(1))),
                        name: name.to_string(),
                        interface: listed.filter_map(|&id| mapper.get(unit.entity(Id(id)))).collect(),
                        origin: mapper.origin(unit, inst),
                    });
                }
                Op::ExecutionMode | Op::ExecutionModeId => {
                    let entry = function(mapper, unit.entity(inst.id_arg(0)));
                    let out = &mut draft.execution_modes;
                    mapper.copy_edited(unit, inst, inst.info().opcode, out, |operands| operands[0] = entry.0);
                }
                _ => {
                    let message = format!("{} cannot be linked", inst.info().name());
                    diagnostics.push(Diagnostic::error(unit.place(inst), message));
                }
            }
        }
    }
}

/// The linked ids that take the names and decorations of `entity`. Where several things became
/// one, only the copy that was kept has a say.
fn heirs(mapper: &Mapper, entity: Entity) -> impl Iterator<Item = Id> + use<> {
    let own = mapper.get(entity).filter(|_| mapper.is_kept(entity));
    own.into_iter().chain(mapper.twins.get(&entity).copied())
}

pub(super) fn names(units: &[Unit<'_>], mapper: &mut Mapper, draft: &mut Draft) {
    let (mut processes, mut seen) = (Stream::default(), FxHashSet::default());
    for unit in units {
        for &inst in &unit.names {
            if inst.op() == Op::ModuleProcessed {
                if seen.insert(inst.args()) {
                    mapper.copy(unit, inst, &mut processes);
                }
                continue;
            }
            for heir in heirs(mapper, unit.entity(inst.id_arg(0))) {
                draft.names.push_parts(inst.op(), &[heir.0], &inst.args()[1..], mapper.origin(unit, inst));
            }
        }
    }
    draft.names.append(&mut processes);
}

pub(super) fn annotations(
    units: &[Unit<'_>],
    keeps_exports: bool,
    alignments: &Alignments,
    mapper: &mut Mapper,
    draft: &mut Draft,
) {
    for unit in units {
        for annotation in &unit.annotations {
            let target = unit.entity(annotation.target);
            let is_export = annotation.is(Decoration::LinkageAttributes)
                && annotation.words().last() != Some(&(LinkageType::Import as u32));
            let is_raised = annotation.is(Decoration::Alignment) && alignments.contains_key(&target);
            if !is_raised && (keeps_exports || !is_export) {
                heirs(mapper, target)
                    .for_each(|heir| annotate(unit, annotation, heir, mapper, &mut draft.annotations));
            }
        }
        for &inst in unit.globals.iter().filter(|inst| inst.is_variable()) {
            let variable = unit.entity(inst.result_id().unwrap_or_default());
            if let Some(&alignment) = alignments.get(&variable) {
                let operands = [mapper.map(variable).0, Decoration::Alignment as u32, alignment];
                draft.annotations.push(Op::Decorate, &operands, mapper.because(unit, inst, ALIGNED));
            }
        }
    }
}

fn annotate(unit: &Unit<'_>, annotation: &Annotation<'_>, target: Id, mapper: &mut Mapper, out: &mut Stream) {
    let inst = annotation.inst;
    let op = match (inst.op(), annotation.member) {
        (Op::Decorate, Some(_)) => Op::MemberDecorate,
        (Op::DecorateString, Some(_)) => Op::MemberDecorateString,
        (op, _) => op,
    };
    out.push_with(op as u16, mapper.origin(unit, inst), |words| {
        words.push(target.0);
        words.extend(annotation.member);
        words.extend_from_slice(annotation.words());
        let end = words.len();
        inst.for_each_id(|at, id| {
            if at > 0 {
                words[end - (inst.args().len() - at)] = mapper.map(unit.entity(id)).0;
            }
        });
    });
}
