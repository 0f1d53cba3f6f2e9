//! Which construct each block lies in, and the branches that enter and leave one.

use rustc_hash::FxHashMap;
use spvlab_graph::Dominators;

use super::{Header, Structure};
use crate::spv::Op;
use crate::validate::report::{Check, Cite, section};

const MAX_NESTING: u32 = 1023;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Function,
    Selection,
    Switch,
    Case,
    Loop,
    Continue,
}

/// Constructs are named by their position in `Structure::constructs`, where 0 is the function.
#[derive(Clone, Copy)]
pub(super) struct Construct {
    kind: Kind,
    /// The block it starts at, and the block with the merge instruction.
    start: u32,
    header: u32,
    /// The headers of the loop and the switch that a branch from here may break out of.
    in_loop: Option<u32>,
    in_switch: Option<u32>,
    depth: u32,
}

impl Structure<'_> {
    fn open(&mut self, kind: Kind, start: u32, header: u32, parent: usize) -> usize {
        let mut construct = Construct { kind, start, header, ..self.constructs[parent] };
        match kind {
            Kind::Loop | Kind::Continue => (construct.in_loop, construct.in_switch) = (Some(header), None),
            Kind::Switch => construct.in_switch = Some(header),
            _ => {}
        }
        construct.depth += u32::from(kind != Kind::Case);
        self.constructs.push(construct);
        self.constructs.len() - 1
    }

    pub(super) fn nest(&mut self, order: &[u32], tree: &Dominators) -> Check {
        self.constructs.push(Construct {
            kind: Kind::Function,
            start: 0,
            header: 0,
            in_loop: None,
            in_switch: None,
            depth: 0,
        });
        (self.outer, self.inner) = (vec![0; self.blocks.len()], vec![0; self.blocks.len()]);
        for &node in order {
            let parent = tree.idom(node).unwrap_or(node);
            let (around, within) = (self.outer[parent as usize], self.inner[parent as usize]);
            let outer = match self.headers[parent as usize].filter(|_| parent != node) {
                Some(header) if header.merge == node => around,
                Some(header) if header.continue_target == Some(node) => {
                    self.open(Kind::Continue, node, parent, around)
                }
                Some(_)
                    if self.constructs[within].kind == Kind::Switch
                        && self.branches.graph().predecessors(node).contains(&parent) =>
                {
                    self.open(Kind::Case, node, parent, within)
                }
                _ => within,
            };
            let inner = match self.headers[node as usize] {
                None => outer,
                Some(Header { continue_target: Some(_), .. }) => self.open(Kind::Loop, node, node, outer),
                Some(_) if self.terminator(node).op() == Op::Switch => {
                    self.open(Kind::Switch, node, node, outer)
                }
                Some(_) => self.open(Kind::Selection, node, node, outer),
            };
            (self.outer[node as usize], self.inner[node as usize]) = (outer, inner);
            if self.constructs[outer].depth > MAX_NESTING {
                return self
                    .refuse_branch(node, "{} lies within more than 1023 constructs", node)
                    .section(section::LIMITS);
            }
        }
        Ok(())
    }

    pub(super) fn check_branch(
        &mut self,
        from: u32,
        to: u32,
        back_edge_blocks: &FxHashMap<u32, u32>,
    ) -> Check {
        let (source, target) =
            (self.constructs[self.inner[from as usize]], self.constructs[self.outer[to as usize]]);
        let merges = |header: Option<u32>| header.is_some_and(|header| self.header(header).merge == to);
        let enters_case = target.kind == Kind::Case
            && target.start == to
            && target.header == source.header
            && matches!(source.kind, Kind::Switch | Kind::Case);
        let is_allowed = if back_edge_blocks.get(&to) == Some(&from) {
            from == to
                || source.kind == Kind::Continue && source.header == to
                || self.header(to).continue_target == Some(to)
        } else {
            self.inner[from as usize] == self.outer[to as usize]
                || enters_case
                || merges((source.kind == Kind::Selection).then_some(source.header))
                || merges(source.in_switch)
                || merges(source.in_loop)
                || source.in_loop.is_some_and(|header| self.header(header).continue_target == Some(to))
        };
        if !is_allowed {
            let problem = "the branch to {} is no structured way into or out of a construct";
            let crossed = if source.depth >= target.depth { source } else { target };
            return self
                .refuse_branch(from, problem, to)
                .label(self.before_terminator(crossed.header), "the construct is declared here");
        }
        if enters_case
            && source.kind == Kind::Case
            && self.falls_to.insert(source.start, to).is_some_and(|other| other != to)
        {
            return self.refuse_branch(
                from,
                "a case can fall through to only one other, and {} is a second",
                to,
            );
        }
        Ok(())
    }

    /// A case falls through only to the next one in the switch, possibly by way of the default.
    pub(super) fn check_case_order(&self, switch: u32) -> Check {
        let mut targets = Vec::new();
        self.terminator(switch)
            .for_each_target(|label| targets.extend(self.function.node(self.facts, label)));
        let Some((&default, cases)) = targets.split_first() else { return Ok(()) };
        let falls_to =
            |case: u32| self.falls_to.get(&case).copied().filter(|_| case != self.header(switch).merge);
        let mut entered: Vec<_> = self.successors(switch).iter().filter_map(|&case| falls_to(case)).collect();
        entered.sort_unstable();
        if let Some(&[case, _]) = entered.array_windows().find(|[first, second]| first == second) {
            return self.refuse_branch(switch, "more than one case falls through to {}", case);
        }
        let default_is_listed = cases.contains(&default);
        let mut cases = cases.to_vec();
        cases.dedup();
        for (position, &case) in cases.iter().enumerate() {
            let next = falls_to(case).and_then(|next| {
                if next == default && !default_is_listed { falls_to(next) } else { Some(next) }
            });
            if next.is_some() && next != cases.get(position + 1).copied() {
                return self.refuse_branch(
                    switch,
                    "the case {} falls through to one that is not listed next",
                    case,
                );
            }
        }
        Ok(())
    }
}
