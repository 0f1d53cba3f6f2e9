//! An entry point lists, once each, the module-scope variables that its call tree uses.
//!
//! It finds the uses apart from the code that derives interfaces, whose result it has to judge.

use std::mem;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use spvlab_graph::{Graph, reached_targets};

use super::ids::Reference;
use super::vulkan;
use crate::spv::{Decoration, Op, StorageClass};
use crate::validate::facts::{EntryPoint, Facts, Role};
use crate::validate::report::{Check, Cite, section};
use crate::validate::site::Site;
use crate::{Id, InstIndex, Version};

/// For each entry point, the variables that its call tree uses, each with the first use in the module.
fn used_variables(facts: &Facts<'_>, references: &[Reference]) -> Vec<Vec<(Id, InstIndex)>> {
    if facts.entry_points.is_empty() || !references.iter().any(|it| facts.role(it.used) == Role::Global) {
        return vec![Vec::new(); facts.entry_points.len()];
    }
    let mut nodes = IndexSet::<Id, FxBuildHasher>::default();
    let mut node = |id: Id| nodes.insert_full(id).0 as u32;
    let edges: Vec<_> = references.iter().map(|it| (node(it.user), node(it.used))).collect();
    let sources: Vec<_> = facts.entry_points.iter().map(|entry| node(entry.function)).collect();
    let mut is_seen = vec![false; nodes.len()];
    let (variables, targets): (Vec<_>, Vec<_>) = (references.iter().zip(&edges))
        .filter(|&(it, &(_, used))| {
            !mem::replace(&mut is_seen[used as usize], true) && facts.is_variable(it.used)
        })
        .map(|(it, &(_, used))| ((it.used, it.at), used))
        .unzip();
    let reached = reached_targets(&Graph::from_edges(nodes.len(), &edges), &sources, &targets);
    reached
        .into_iter()
        .map(|positions| positions.into_iter().map(|at| variables[at as usize]).collect())
        .collect()
}

pub(super) fn check<'v>(facts: &'v Facts<'v>, references: &[Reference]) {
    for (entry, used) in facts.entry_points.iter().zip(used_variables(facts, references)) {
        let site = facts.site(entry.inst.index(), None);
        let mut listed = entry.interface.to_vec();
        listed.sort_unstable();
        let mut is_sound =
            facts.record(check_list(&site, entry, &listed).and_then(|()| builtin_blocks(&site, &listed)));
        for &(variable, used_at) in &used {
            if must_be_listed(facts, variable) && listed.binary_search(&variable.0).is_err() {
                let (name, entry_name) = (facts.name(variable), entry.inst.string_arg(2).to_string());
                let check = site
                    .fail(format_args!("{entry_name:?} uses {name}, but does not list it in its interface"));
                is_sound &= facts.record(check.see(facts, variable).label(used_at, "it is used here"));
            }
        }
        if is_sound && facts.is_vulkan() {
            listed.dedup();
            vulkan::check_interface(&site, entry, &listed, &used);
        }
    }
}

fn must_be_listed(facts: &Facts<'_>, variable: Id) -> bool {
    let is_stage_data = facts.type_of(variable).points_into(&[StorageClass::Input, StorageClass::Output]);
    facts.is_sound(variable) && (facts.version >= Version::V1_4 || is_stage_data)
}

fn check_list(site: &Site<'_>, entry: &EntryPoint<'_>, sorted: &[u32]) -> Check {
    for operand in site.args.len() - entry.interface.len()..site.args.len() {
        let id = site.id(operand);
        if site.is_sound(id) {
            site.require_definition(operand, site.is_variable(id), "a variable")?;
            site.require_operand(operand, site.role(id) == Role::Global, "at module scope")?;
            site.require_operand(
                operand,
                must_be_listed(site, id),
                "an input or an output before SPIR-V 1.4",
            )?;
        }
    }
    match sorted.array_windows().find(|[first, second]| first == second) {
        Some(&[id, _]) if site.version >= Version::V1_4 => {
            site.fail(format_args!("lists {} twice", site.name(Id(id))))
        }
        _ => Ok(()),
    }
}

/// An entry point has at most one structure of builtins in each direction.
fn builtin_blocks(site: &Site<'_>, sorted: &[u32]) -> Check {
    for class in [StorageClass::Input, StorageClass::Output] {
        let mut blocks = sorted.iter().map(|&id| Id(id)).filter(|&id| {
            let (pointer, data) = (site.type_of(id), site.ty(site.type_of(id).element));
            pointer.points_into(&[class])
                && data.op == Op::TypeStruct
                && site.decorations.has_anywhere(data.id, Decoration::BuiltIn)
        });
        if let Some(first) = blocks.next()
            && let Some(second) = blocks.find(|&other| other != first)
        {
            return site
                .refuse("lists two structures of builtins in one storage class")
                .see(site, first)
                .see(site, second)
                .section(section::UNIVERSAL);
        }
    }
    Ok(())
}
