//! An entry point lists, once each, the module-scope variables that its call tree uses.
//!
//! This shares nothing with the code that derives interfaces, whose result it has to judge.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use spvlab_graph::{Components, Graph};

use super::ids::Reference;
use super::vulkan;
use crate::spv::StorageClass;
use crate::validate::facts::{EntryPoint, Facts, Role};
use crate::validate::report::{Check, Cite};
use crate::validate::site::Site;
use crate::{Id, InstIndex, Version};

/// A function that reaches no more variables than this is walked once, however many entry points call it.
const SUMMARY_SIZE: usize = 16;

/// Which functions and module-scope values use which.
struct Uses {
    /// The id of each node, with one place where it is used.
    nodes: Vec<(Id, InstIndex)>,
    node_of: FxHashMap<Id, u32>,
    graph: Graph,
    /// The variables that a node reaches, where they are few.
    summaries: Vec<Option<SmallVec<[u32; 2]>>>,
    /// For each node, the last entry point whose walk has passed it.
    visited_by: Vec<InstIndex>,
}

impl Uses {
    fn new(facts: &Facts<'_>, references: &[Reference]) -> Self {
        let (mut nodes, mut node_of) = (Vec::new(), FxHashMap::default());
        let mut node = |id: Id, at: InstIndex| {
            *node_of.entry(id).or_insert_with(|| {
                nodes.push((id, at));
                nodes.len() as u32 - 1
            })
        };
        let edges: Vec<_> =
            references.iter().map(|it| (node(it.user, it.at), node(it.used, it.at))).collect();
        let graph = Graph::from_edges(nodes.len(), &edges);
        let components = Components::new(&graph);
        let mut uses = Self {
            summaries: vec![None; nodes.len()],
            visited_by: vec![InstIndex(u32::MAX); nodes.len()],
            nodes,
            node_of,
            graph,
        };
        for &node in (0..components.count()).rev().flat_map(|component| components.members(component)) {
            uses.summaries[node as usize] = uses.summarise(facts, node);
        }
        uses
    }

    fn summarise(&self, facts: &Facts<'_>, node: u32) -> Option<SmallVec<[u32; 2]>> {
        let mut variables: SmallVec<_> =
            facts.is_variable(self.nodes[node as usize].0).then_some(node).into_iter().collect();
        for &used in self.graph.successors(node) {
            for &variable in self.summaries[used as usize].as_ref()? {
                if !variables.contains(&variable) {
                    variables.push(variable);
                }
            }
            if variables.len() > SUMMARY_SIZE {
                return None;
            }
        }
        Some(variables)
    }

    fn variables_of(&mut self, facts: &Facts<'_>, entry: &EntryPoint<'_>) -> Vec<(Id, InstIndex)> {
        let mut pending: Vec<_> = self.node_of.get(&entry.function).copied().into_iter().collect();
        let mut variables = Vec::new();
        while let Some(node) = pending.pop() {
            if std::mem::replace(&mut self.visited_by[node as usize], entry.inst.index())
                != entry.inst.index()
            {
                variables.extend(Some(self.nodes[node as usize]).filter(|&(id, _)| facts.is_variable(id)));
                pending
                    .extend(self.summaries[node as usize].as_deref().unwrap_or(self.graph.successors(node)));
            }
        }
        variables.sort_by_key(|&(_, used_at)| used_at);
        variables
    }
}

pub(super) fn check<'v>(facts: &'v Facts<'v>, references: &[Reference]) {
    let uses_variables = references.iter().any(|reference| facts.role(reference.used) == Role::Global);
    let mut uses =
        Uses::new(facts, if uses_variables && !facts.entry_points.is_empty() { references } else { &[] });
    for entry in &facts.entry_points {
        let site = facts.site(entry.inst.index(), None);
        let mut listed = entry.interface.to_vec();
        listed.sort_unstable();
        let mut is_sound = facts.record(check_list(&site, entry, &listed));
        let used = uses.variables_of(facts, entry);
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
