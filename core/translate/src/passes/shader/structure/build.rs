//! Lays the tree out as SPIR-V's constructs. A merge is a call just before its block's terminator.

use rustc_hash::FxHashMap;
use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{BlockId, EntityRef, InstId, IntPredicate, Opcode, TypeId, Value};

use super::repair::Variable;
use super::tree::{Loop, Tree, Way};
use super::{MAX_NESTING, hints, too_deep};
use crate::passes::Builder;
use crate::passes::shader::calls::{LOOP_MERGE, SELECTION_MERGE};

/// Rewrites all branches and the order of blocks. Gives the variable that says where one is going.
pub fn lay_out(builder: &mut Builder, tree: &Tree) -> Result<Variable, Diagnostic> {
    let destination = Variable::new(builder, TypeId::I32, "destination");
    builder.body.order.clear();
    let leaves_at_top = |&&node: &&u32| tree.loop_of(node).is_some_and(|headed| headed.leaves_at_top);
    let mut add_preheader = |&header: &u32| {
        builder.stand_for(builder.body.blocks[block_of(header)].insts[0]);
        (header, builder.add_block())
    };
    let preheaders = tree.nodes().iter().filter(leaves_at_top).map(&mut add_preheader).collect();
    let mut layout = Layout { builder, tree, destination, preheaders, loop_ends: FxHashMap::default() };
    let mut pending = vec![Task::Subtree(tree.entry(), Context { next: None, depth: 0 })];
    while let Some(task) = pending.pop() {
        match task {
            Task::Block(block) => layout.builder.body.order.push(block),
            Task::Subtree(node, context) => layout.subtree(node, context, &mut pending)?,
        }
    }
    Ok(destination)
}

/// Tasks wait on a stack, so each construct is planned from its end to its start.
enum Task {
    Block(BlockId),
    Subtree(u32, Context),
}

#[derive(Clone, Copy)]
struct Context {
    /// Where a path goes that runs off the end.
    next: Option<BlockId>,
    depth: u32,
}

impl Context {
    fn within(self, merge: Option<BlockId>) -> Self {
        Self { next: merge, depth: self.depth + 1 }
    }
}

#[derive(Clone, Copy)]
struct LoopEnds {
    merge: BlockId,
    continue_target: BlockId,
    /// One of the other two.
    break_target: BlockId,
}

struct Layout<'a, 'b> {
    builder: &'a mut Builder<'b>,
    tree: &'a Tree,
    destination: Variable,
    /// For the loops that are left at their top.
    preheaders: FxHashMap<u32, BlockId>,
    loop_ends: FxHashMap<u32, LoopEnds>,
}

fn block_of(node: u32) -> BlockId {
    BlockId::new(node as usize)
}

impl Layout<'_, '_> {
    fn subtree(
        &mut self,
        node: u32,
        mut context: Context,
        pending: &mut Vec<Task>,
    ) -> Result<(), Diagnostic> {
        let block = block_of(node);
        let Some(branch) = self.builder.body.terminator(block) else { return Ok(()) };
        self.builder.stand_for(branch);
        if context.depth > MAX_NESTING {
            return Err(too_deep(self.builder.origin().span));
        }
        let headed = self.tree.loop_of(node);
        if let Some(headed) = headed {
            self.plan_loop(node, headed, context, pending);
            context = context.within(None);
        }
        self.builder.body.order.push(block);
        let join = self.plan_sequence(&self.tree[node].joins, context, pending);
        self.builder.body.blocks[block].insts.pop();
        let merge = match self.builder.body[branch].op {
            Opcode::Br => self.plan_branch(node, branch, join, context, pending),
            Opcode::Switch => Some(self.plan_switch(node, branch, join, context, pending)),
            _ => None,
        };
        self.builder.switch_to(block);
        if headed.is_some_and(|headed| !headed.leaves_at_top) {
            self.add_loop_merge(node, merge.is_some());
        }
        if let Some(merge) = merge {
            self.add_selection_merge(
                merge,
                hints::selection_control(self.builder.module, &self.builder.body[branch]),
            );
        }
        self.builder.place(branch);
        Ok(())
    }

    /// The block through which the subtree of `node` is entered.
    fn entrance(&self, node: u32) -> BlockId {
        self.preheaders.get(&node).copied().unwrap_or(block_of(node))
    }

    /// Starts a loop with `top`, which leaves it if the last round ended in a break.
    fn add_exit_test(&mut self, header: u32, headed: &Loop, top: BlockId) {
        self.builder.start_block(self.entrance(header));
        let round = self.builder.int(TypeId::I32, headed.end_number.into());
        self.destination.store(self.builder, round);
        self.builder.jump(top);
        self.builder.start_block(top);
        let has_left = self.test_destination(IntPredicate::Ugt, headed.end_number);
        self.add_loop_merge(header, false);
        self.builder.branch(has_left, self.loop_ends[&header].merge, block_of(header));
    }

    /// A block can head only one construct, so a selection moves to a block of its own.
    fn add_loop_merge(&mut self, header: u32, has_selection: bool) {
        let (ends, builder) = (self.loop_ends[&header], &mut *self.builder);
        let branches = self.tree.latches(header).filter_map(|latch| builder.body.terminator(block_of(latch)));
        let hint = branches
            .filter_map(|branch| hints::loop_control(builder.module, builder.target, &builder.body[branch]))
            .next();
        let [control, count] = hint.unwrap_or_default().map(|number| builder.int(TypeId::I32, number.into()));
        builder.call_named(
            LOOP_MERGE,
            TypeId::VOID,
            &[Value::Block(ends.merge), Value::Block(ends.continue_target), control, count],
        );
        if has_selection {
            let body = builder.add_block();
            builder.jump(body);
            builder.start_block(body);
        }
    }

    fn add_selection_merge(&mut self, merge: BlockId, control: u32) {
        let control = self.builder.int(TypeId::I32, control.into());
        self.builder.call_named(SELECTION_MERGE, TypeId::VOID, &[Value::Block(merge), control]);
    }

    /// Goes on in a new block, which comes before all that is planned so far.
    fn plan_block(&mut self, pending: &mut Vec<Task>) -> BlockId {
        let block = self.builder.add_block();
        self.builder.switch_to(block);
        pending.push(Task::Block(block));
        block
    }

    /// An empty block, as each construct needs a merge block of its own.
    fn plan_passage(&mut self, next: Option<BlockId>, pending: &mut Vec<Task>) -> BlockId {
        let block = self.plan_block(pending);
        match next {
            Some(next) => self.builder.jump(next),
            None => _ = self.builder.push(Opcode::Unreachable, TypeId::VOID, &[]),
        }
        block
    }

    fn test_destination(&mut self, predicate: IntPredicate, number: u32) -> Value {
        let destination = self.destination.load(self.builder);
        self.builder.compare(predicate, destination, number)
    }

    /// Subtrees that follow each other, each behind its guard. Gives the block that starts them.
    fn plan_sequence(
        &mut self,
        sequence: &[u32],
        context: Context,
        pending: &mut Vec<Task>,
    ) -> Option<BlockId> {
        let mut start = None;
        for &node in sequence.iter().rev() {
            if !self.tree[node].is_guarded {
                pending.push(Task::Subtree(node, Context { next: start.or(context.next), ..context }));
                start = Some(self.entrance(node));
                continue;
            }
            let merge = start.unwrap_or_else(|| self.plan_passage(context.next, pending));
            pending.push(Task::Subtree(node, context.within(Some(merge))));
            start = Some(self.plan_block(pending));
            let is_meant = self.test_destination(IntPredicate::Eq, self.tree[node].number);
            self.add_selection_merge(merge, 0);
            self.builder.branch(is_meant, self.entrance(node), merge);
        }
        start
    }

    /// Plans the continue target and all that follows the loop.
    fn plan_loop(&mut self, header: u32, headed: &Loop, context: Context, pending: &mut Vec<Task>) {
        let onward = context.next.filter(|_| headed.reach > 0);
        let mut merge = self.plan_sequence(&headed.exits, context, pending);
        if let Some(outer) = self.tree.loops.around(header) {
            let (ends, end_number) =
                (self.loop_ends[&outer], self.tree.loop_of(outer).map_or(0, |outer| outer.end_number));
            let relays = [
                (headed.continues_outer, IntPredicate::Eq, ends.continue_target),
                (headed.breaks_outer, IntPredicate::Ugt, ends.break_target),
            ];
            for (_, predicate, target) in relays.into_iter().filter(|&(is_needed, ..)| is_needed) {
                let otherwise = merge.or(onward);
                merge = Some(self.plan_block(pending));
                match otherwise {
                    Some(otherwise) => {
                        let is_meant = self.test_destination(predicate, end_number);
                        self.builder.branch(is_meant, target, otherwise);
                    }
                    None => self.builder.jump(target),
                }
            }
        }
        let merge = merge.unwrap_or_else(|| self.plan_passage(onward, pending));
        let top = if headed.leaves_at_top { self.builder.add_block() } else { block_of(header) };
        // Invocations need not have met in a continue construct, so it holds no code.
        let continue_target = self.plan_passage(Some(top), pending);
        let break_target = if headed.leaves_at_top { continue_target } else { merge };
        self.loop_ends.insert(header, LoopEnds { merge, continue_target, break_target });
        if headed.leaves_at_top {
            self.add_exit_test(header, headed, top);
        }
    }

    /// The first block on the way from `node` to `target`.
    fn first_step(&self, node: u32, target: u32, next: Option<BlockId>) -> BlockId {
        let ends = || self.tree.loops.innermost(node).map(|header| self.loop_ends[&header]);
        let step = match self.tree.way(node, target) {
            Way::Arm => None,
            Way::Continue => ends().map(|ends| ends.continue_target),
            Way::Break(_) => ends().map(|ends| ends.break_target),
            Way::Fall(_) => next,
        };
        step.unwrap_or(self.entrance(target))
    }

    fn targets(&self, branch: InstId) -> Vec<u32> {
        let as_node = |operand: &Value| {
            if let Value::Block(block) = operand { Some(block.index() as u32) } else { None }
        };
        self.builder.body.operands(branch).iter().filter_map(as_node).collect()
    }

    /// The merge block of a selection whose paths do not meet in a join of its own.
    fn plan_merge(
        &mut self,
        node: u32,
        targets: &[u32],
        context: Context,
        pending: &mut Vec<Task>,
    ) -> BlockId {
        let falls_through = targets.iter().any(|&target| match self.tree.way(node, target) {
            Way::Arm => self.tree[target].falls_through(),
            way => matches!(way, Way::Fall(_)),
        });
        self.plan_passage(context.next.filter(|_| falls_through), pending)
    }

    /// Gives the merge block, if the branch needs one.
    fn plan_branch(
        &mut self,
        node: u32,
        branch: InstId,
        join: Option<BlockId>,
        context: Context,
        pending: &mut Vec<Task>,
    ) -> Option<BlockId> {
        let (tree, mut targets) = (self.tree, self.targets(branch));
        targets.dedup();
        let mut arms: Vec<u32> =
            targets.iter().copied().filter(|&target| tree.way(node, target) == Way::Arm).collect();
        let stays_in_loop = |&target: &u32| matches!(tree.way(node, target), Way::Arm | Way::Fall(_));
        let is_selection = targets.len() == 2 && !arms.is_empty() && targets.iter().all(stays_in_loop);
        let merge = is_selection.then(|| {
            // After an arm that returns, breaks or continues, the other arm need not be nested.
            let closed = arms
                .iter()
                .filter(|&&arm| !tree[arm].falls_through())
                .min_by_key(|&&arm| tree[arm].size())
                .copied();
            match (join, closed) {
                (Some(join), _) => join,
                (None, Some(closed)) if arms.len() == 2 => {
                    let rest = arms.remove(usize::from(arms[0] == closed));
                    pending.push(Task::Subtree(rest, context));
                    self.entrance(rest)
                }
                _ => self.plan_merge(node, &targets, context, pending),
            }
        });
        let inner = if is_selection {
            context.within(merge)
        } else {
            Context { next: join.or(context.next), ..context }
        };
        pending.extend(arms.into_iter().rev().map(|arm| Task::Subtree(arm, inner)));

        let condition = self.builder.body.operands(branch)[0];
        self.builder.switch_to(block_of(node));
        self.record_destination(node, &targets, condition);
        let mut steps: Vec<Value> =
            targets.iter().map(|&target| Value::Block(self.first_step(node, target, inner.next))).collect();
        steps.dedup();
        if steps.len() == 2 {
            steps.insert(0, condition);
        }
        self.builder.body.set_operands(branch, &steps);
        merge
    }

    /// A record that only one of two ways needs does the other no harm.
    fn record_destination(&mut self, node: u32, targets: &[u32], condition: Value) {
        let numbers =
            targets.iter().filter_map(|&target| self.tree.record(node, self.tree.way(node, target)));
        let numbers: Vec<Value> =
            numbers.map(|number| self.builder.int(TypeId::I32, number.into())).collect();
        if let (Some(&if_true), Some(&if_false)) = (numbers.first(), numbers.last()) {
            let number = self.builder.select(condition, if_true, if_false);
            self.destination.store(self.builder, number);
        }
    }

    /// Gives the merge block. A case that only leaves gets a block, unless it just ends the switch.
    fn plan_switch(
        &mut self,
        node: u32,
        branch: InstId,
        join: Option<BlockId>,
        context: Context,
        pending: &mut Vec<Task>,
    ) -> BlockId {
        let mut targets = self.targets(branch);
        targets.rotate_left(1);
        let merge = join.unwrap_or_else(|| self.plan_merge(node, &targets, context, pending));
        let mut cases = FxHashMap::default();
        for &target in targets.iter().rev() {
            cases.entry(block_of(target)).or_insert_with(|| {
                let (way, step) = (self.tree.way(node, target), self.first_step(node, target, Some(merge)));
                if way == Way::Arm {
                    pending.push(Task::Subtree(target, context.within(Some(merge))));
                } else if step != merge || self.tree.record(node, way).is_some() {
                    let case = self.plan_block(pending);
                    self.record_destination(node, &[target], self.builder.body.operands(branch)[0]);
                    self.builder.jump(step);
                    return case;
                }
                step
            });
        }
        for operand in self.builder.body.operands_mut(branch) {
            if let Value::Block(target) = operand {
                *target = cases[target];
            }
        }
        merge
    }
}
