//! Structured control flow: constructs nest, and branches enter and leave them in the allowed ways.
//!
//! The constructs are read off the dominator tree of the structural graph, which has an edge from
//! each header to its merge block and continue target, so every branch is judged in constant time.

mod constructs;

use rustc_hash::FxHashMap;
use spvlab_graph::{Dominators, Graph};

use self::constructs::Construct;
use super::branches::Branches;
use crate::spv::Op;
use crate::validate::facts::{Block, Facts, Function};
use crate::validate::report::{Check, Cite, fail, section};
use crate::{Inst, InstIndex};

#[derive(Clone, Copy, Default)]
struct Header {
    merge: u32,
    continue_target: Option<u32>,
}

struct Structure<'v> {
    facts: &'v Facts<'v>,
    function: &'v Function,
    blocks: &'v [Block],
    branches: &'v Branches,
    headers: Vec<Option<Header>>,
    constructs: Vec<Construct>,
    /// For each block, the construct that a branch to it arrives in, and the one its own branches start in.
    outer: Vec<usize>,
    inner: Vec<usize>,
    /// The case that each case falls through to.
    falls_to: FxHashMap<u32, u32>,
}

/// Gives the first error only, since one wrong edge or merge changes all that lies around it.
pub(super) fn check<'v>(facts: &'v Facts<'v>, function: &'v Function, branches: &'v Branches) -> Check {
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

    fn successors(&self, node: u32) -> &'v [u32] {
        self.branches.graph().successors(node)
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
            self.successors(node).iter().copied().chain(declared)
        });
        let (order, tree) = (structural.reverse_post_order(0), Dominators::new(&structural, 0));
        self.check_declarations(&order, &tree)?;
        let back_edge_blocks = self.find_back_edges(&order, &tree)?;
        self.check_selections(&order)?;
        self.nest(&order, &tree)?;
        for &from in &order {
            for &to in self.successors(from) {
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
                self.successors(node).iter().find(|&&case| is_switch && !tree.dominates(node, case))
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
            for &to in self.successors(from).iter().filter(|&&to| is_passed[to as usize]) {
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
            let (op, targets) = (self.terminator(node).op(), self.successors(node));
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
}
