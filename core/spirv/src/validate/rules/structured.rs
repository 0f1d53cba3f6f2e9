//! Structured control flow: constructs nest, and branches enter and leave them in the allowed ways.
//!
//! The constructs are read off the dominator tree of the structural graph, which has an edge from
//! each header to its merge block and continue target, so every branch is judged in constant time.

use rustc_hash::FxHashMap;
use spvlab_graph::{Dominators, Graph};

use super::control_flow::for_each_target;
use crate::spv::Op;
use crate::validate::facts::{Block, Facts, Function};
use crate::validate::report::{Check, Cite, fail, section};
use crate::{Inst, InstIndex};

const MAX_NESTING: u32 = 1023;

#[derive(Clone, Copy, Default)]
struct Header {
    merge: u32,
    continue_target: Option<u32>,
}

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
struct Construct {
    kind: Kind,
    /// The block it starts at, and the block with the merge instruction.
    start: u32,
    header: u32,
    /// The headers of the loop and the switch that a branch from here may break out of.
    in_loop: Option<u32>,
    in_switch: Option<u32>,
    depth: u32,
}

struct Structure<'v> {
    facts: &'v Facts<'v>,
    function: &'v Function,
    blocks: &'v [Block],
    branches: &'v Graph,
    headers: Vec<Option<Header>>,
    constructs: Vec<Construct>,
    /// For each block, the construct that a branch to it arrives in, and the one its own branches start in.
    outer: Vec<usize>,
    inner: Vec<usize>,
    /// The case that each case falls through to.
    falls_to: FxHashMap<u32, u32>,
}

/// Gives the first error only, since one wrong edge or merge changes all that lies around it.
pub(super) fn check<'v>(facts: &'v Facts<'v>, function: &'v Function, branches: &'v Graph) -> Check {
    let blocks = function.blocks(facts);
    let (constructs, outer, inner, falls_to) = Default::default();
    let mut structure = Structure {
        facts,
        function,
        blocks,
        branches,
        headers: Vec::new(),
        constructs,
        outer,
        inner,
        falls_to,
    };
    let is_readable = structure.read_headers().section(section::STRUCTURE)?;
    if is_readable && facts.is_shader() { structure.check().section(section::STRUCTURE) } else { Ok(()) }
}

impl<'v> Structure<'v> {
    fn terminator(&self, node: u32) -> Inst<'v> {
        self.facts.module.inst(self.blocks[node as usize].terminator)
    }

    fn before_terminator(&self, node: u32) -> InstIndex {
        InstIndex(self.blocks[node as usize].terminator.0 - 1)
    }

    fn header(&self, node: u32) -> Header {
        self.headers[node as usize].unwrap_or_default()
    }

    /// In `problem`, `{}` stands for the block `subject`.
    #[cold]
    fn refuse<T>(&self, place: InstIndex, problem: &str, subject: u32) -> Check<T> {
        let label = self.blocks[subject as usize].label;
        fail(place, format_args!("{}", problem.replace("{}", &self.facts.name(label)))).see(self.facts, label)
    }

    fn refuse_header<T>(&self, header: u32, problem: &str, subject: u32) -> Check<T> {
        self.refuse(self.before_terminator(header), problem, subject)
    }

    fn refuse_branch<T>(&self, from: u32, problem: &str, to: u32) -> Check<T> {
        self.refuse(self.blocks[from as usize].terminator, problem, to)
    }

    /// False if a merge instruction has an error of its own.
    fn read_headers(&mut self) -> Check<bool> {
        let mut merged_by = FxHashMap::default();
        self.headers = vec![None; self.blocks.len()];
        for node in 0..self.blocks.len() as u32 {
            let inst = self.facts.module.inst(self.before_terminator(node));
            let target = |operand| self.function.node(self.facts, inst.id_arg(operand));
            let header = match inst.op() {
                Op::SelectionMerge => target(0).map(|merge| Header { merge, continue_target: None }),
                Op::LoopMerge => {
                    (target(0).zip(target(1)).filter(|&(merge, next)| merge != next && merge != node))
                        .map(|(merge, next)| Header { merge, continue_target: Some(next) })
                }
                _ => continue,
            };
            let Some(header) = header else { return Ok(false) };
            if let Some(other) = merged_by.insert(header.merge, inst.index()) {
                return self
                    .refuse_header(node, "{} is already the merge block of another header", header.merge)
                    .label(other, "the other header is here");
            }
            self.headers[node as usize] = Some(header);
        }
        Ok(true)
    }

    fn check(&mut self) -> Check {
        let structural = Graph::from_successors(self.blocks.len(), |node| {
            let declared = self.headers[node as usize]
                .into_iter()
                .flat_map(|it| it.continue_target.into_iter().chain([it.merge]));
            self.branches.successors(node).iter().copied().chain(declared)
        });
        let (order, tree) = (structural.reverse_post_order(0), Dominators::new(&structural, 0));
        self.check_declarations(&order, &tree)?;
        let back_edge_blocks = self.find_back_edges(&order, &tree)?;
        self.check_selections(&order)?;
        self.nest(&order, &tree)?;
        for &from in &order {
            for &to in self.branches.successors(from) {
                self.check_branch(from, to, &back_edge_blocks)?;
            }
        }
        self.check_continue_constructs(&order, &structural, &back_edge_blocks)?;
        let mut switches = order.iter().filter(|&&node| self.terminator(node).op() == Op::Switch);
        switches.try_for_each(|&switch| self.check_case_order(switch))
    }

    fn check_declarations(&self, order: &[u32], tree: &Dominators) -> Check {
        for &node in order {
            let Some(Header { merge, continue_target }) = self.headers[node as usize] else { continue };
            if tree.idom(merge) != Some(node) {
                return self.refuse_header(
                    node,
                    "the merge block {} can be reached without passing this header",
                    merge,
                );
            }
            if let Some(next) = continue_target.filter(|&next| !tree.dominates(node, next)) {
                return self.refuse_header(
                    node,
                    "the continue target {} can be reached without passing this header",
                    next,
                );
            }
            let is_switch = self.terminator(node).op() == Op::Switch;
            if let Some(&case) =
                self.branches.successors(node).iter().find(|&&case| is_switch && !tree.dominates(node, case))
            {
                return self.refuse_branch(
                    node,
                    "the case {} can be reached without passing this switch",
                    case,
                );
            }
        }
        Ok(())
    }

    /// The one block that branches back to each loop header.
    fn find_back_edges(&self, order: &[u32], tree: &Dominators) -> Check<FxHashMap<u32, u32>> {
        let mut is_passed = vec![false; self.blocks.len()];
        let mut sources = FxHashMap::default();
        for &from in order {
            is_passed[from as usize] = true;
            for &to in self.branches.successors(from).iter().filter(|&&to| is_passed[to as usize]) {
                let problem = match self.header(to).continue_target {
                    None => "this branches back to {}, which has no OpLoopMerge",
                    Some(_) if sources.insert(to, from).is_some() => {
                        "this is a second back edge of the loop {}"
                    }
                    Some(next) if !tree.dominates(next, from) => {
                        "this branches back to {} without passing its continue target"
                    }
                    Some(_) => continue,
                };
                return self.refuse_branch(from, problem, to);
            }
        }
        match order
            .iter()
            .find(|&&node| self.header(node).continue_target.is_some() && !sources.contains_key(&node))
        {
            Some(&header) => self.refuse_header(header, "the loop {} has no back edge", header),
            None => Ok(sources),
        }
    }

    /// A conditional branch needs no merge of its own if one of its targets is an exit already declared.
    fn check_selections(&self, order: &[u32]) -> Check {
        let mut is_known = vec![false; self.blocks.len()];
        for &node in order {
            let header = self.headers[node as usize];
            for exit in header.into_iter().flat_map(|it| it.continue_target.into_iter().chain([it.merge])) {
                is_known[exit as usize] = true;
            }
            let (op, targets) = (self.terminator(node).op(), self.branches.successors(node));
            if op == Op::Branch {
                continue;
            }
            let new_targets =
                targets.iter().filter(|&&to| !std::mem::replace(&mut is_known[to as usize], true)).count();
            let is_declared = header.is_some_and(|header| header.continue_target.is_none());
            if !is_declared && (op == Op::Switch || new_targets > 1) {
                return self
                    .refuse_branch(node, "the selection in {} needs an OpSelectionMerge", node)
                    .section(section::SHADER);
            }
        }
        Ok(())
    }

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

    fn nest(&mut self, order: &[u32], tree: &Dominators) -> Check {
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
                        && self.branches.predecessors(node).contains(&parent) =>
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

    fn check_branch(&mut self, from: u32, to: u32, back_edge_blocks: &FxHashMap<u32, u32>) -> Check {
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

    /// Every path from a continue target passes the block that branches back.
    fn check_continue_constructs(
        &self,
        order: &[u32],
        structural: &Graph,
        back_edge_blocks: &FxHashMap<u32, u32>,
    ) -> Check {
        let loops = order.iter().filter_map(|&node| {
            Some((node, self.header(node).continue_target?, *back_edge_blocks.get(&node)?))
        });
        let mut post_dominators = None;
        for (header, next, last) in loops.filter(|&(_, next, last)| next != last) {
            let tree = post_dominators.get_or_insert_with(|| {
                let exit = self.blocks.len() as u32;
                let with_exit = Graph::from_successors(self.blocks.len() + 1, |node| {
                    let successors = if node == exit { &[] } else { structural.successors(node) };
                    successors.iter().copied().chain((successors.is_empty() && node != exit).then_some(exit))
                });
                Dominators::new(&with_exit.reversed(), exit)
            });
            if !tree.dominates(last, next) {
                return self.refuse_header(
                    header,
                    "a path from the continue target leaves the loop before {} branches back",
                    last,
                );
            }
        }
        Ok(())
    }

    /// A case falls through only to the next one in the switch, possibly by way of the default.
    fn check_case_order(&self, switch: u32) -> Check {
        let mut targets = Vec::new();
        for_each_target(self.terminator(switch), |label| {
            targets.extend(self.function.node(self.facts, label))
        });
        let Some((&default, cases)) = targets.split_first() else { return Ok(()) };
        let falls_to =
            |case: u32| self.falls_to.get(&case).copied().filter(|_| case != self.header(switch).merge);
        let mut entered: Vec<_> =
            self.branches.successors(switch).iter().filter_map(|&case| falls_to(case)).collect();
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
