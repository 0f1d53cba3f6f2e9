//! Rewrites a function instruction by instruction, in linear time.

use rustc_hash::FxHashMap;
use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{BlockId, Body, ByForm, EntityRef, GlobalId, InstId, Module, Name, Opcode, Value};

use super::Builder;
use super::limits::MAX_ADDED_INSTRUCTIONS;
use crate::Target;

/// What becomes of an instruction. Whatever was built meanwhile comes before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rewrite {
    /// It stays, perhaps changed in place.
    Keep,
    /// Nothing uses its result.
    Remove,
    /// Its uses get this value. An added instruction without a name also takes over its name.
    Replace(Value),
}

pub type Rule<'r> = &'r mut dyn FnMut(&mut Builder, InstId) -> Result<Rewrite, Diagnostic>;

/// The function of a direct call.
#[inline]
pub fn callee(module: &Module, body: &Body, inst: InstId) -> Option<GlobalId> {
    matches!(body[inst].op, Opcode::Call(_)).then(|| module.as_global(body.operands(inst)[0]))?
}

/// The definitions that have an instruction which is `wanted`, for its [form](ByForm) alone.
pub fn functions_with(module: &Module, mut wanted: impl FnMut(&Body, InstId) -> bool) -> Vec<GlobalId> {
    let mut by_form = ByForm::default();
    let mut has_one = |body: &Body| by_form.any(body, |inst| wanted(body, inst));
    module.functions().filter(|(_, function)| has_one(&function.body)).map(|(id, _)| id).collect()
}

/// Shows `rule` each instruction of these definitions, with a builder that stands for it.
/// Operands that earlier instructions defined are already replaced. The rule may start new
/// blocks: the rest of the old block goes on in the last one. Says whether anything was added,
/// removed or replaced.
pub fn rewrite(
    module: &mut Module,
    target: &Target,
    functions: &[GlobalId],
    reason: &'static str,
    rule: Rule,
) -> Result<bool, Diagnostic> {
    let (mut changed, mut allowance) = (false, MAX_ADDED_INSTRUCTIONS);
    for &function in functions {
        let outcome = Builder::edit(module, target, function, reason, |builder| {
            rewrite_body(builder, rule, &mut allowance)
        });
        changed |= outcome.transpose()?.unwrap_or(false);
    }
    Ok(changed)
}

/// Shows `rule` each call of one of `callees`, with that callee and what the map holds for it.
pub fn rewrite_calls<T: Copy>(
    module: &mut Module,
    target: &Target,
    callees: &FxHashMap<GlobalId, T>,
    reason: &'static str,
    mut rule: impl FnMut(&mut Builder, InstId, GlobalId, T) -> Result<Rewrite, Diagnostic>,
) -> Result<bool, Diagnostic> {
    if callees.is_empty() {
        return Ok(false);
    }
    let called = |module: &Module, body: &Body, inst| callees.get_key_value(&callee(module, body, inst)?);
    let functions = functions_with(module, |body, inst| called(module, body, inst).is_some());
    rewrite(module, target, &functions, reason, &mut |builder, inst| {
        let found = called(builder.module, builder.body, inst);
        found.map_or(Ok(Rewrite::Keep), |(&id, &value)| rule(builder, inst, id, value))
    })
}

fn rewrite_body(builder: &mut Builder, rule: Rule, allowance: &mut usize) -> Result<bool, Diagnostic> {
    let old_count = builder.body.insts.len();
    let mut replacements = Replacements::default();
    let mut split_blocks = Vec::new();
    let mut removed = false;
    let mut insts = Vec::new();
    for block in std::mem::take(&mut builder.body.order) {
        insts.clear();
        insts.append(&mut builder.body.blocks[block].insts);
        builder.start_block(block);
        for &inst in &insts {
            replacements.apply(builder.body.operands_mut(inst));
            builder.stand_for(inst);
            match rule(builder, inst)? {
                Rewrite::Keep => _ = builder.place(inst),
                Rewrite::Remove => removed = true,
                Rewrite::Replace(value) => {
                    pass_name_on(builder.body, inst, value);
                    replacements.insert(inst, value);
                }
            }
            if builder.body.insts.len() - old_count > *allowance {
                let message =
                    format!("legalising needs more than {MAX_ADDED_INSTRUCTIONS} instructions, the limit");
                return Err(builder.error(message));
            }
        }
        if builder.block() != block {
            split_blocks.push((block, builder.block()));
        }
    }
    replacements.apply(builder.body.all_operands_mut());
    repoint_phis(builder.body, &split_blocks, old_count);
    let added = builder.body.insts.len() - old_count;
    *allowance -= added;
    let changed = added > 0 || removed || !replacements.is_empty();
    if changed {
        remove_unused_additions(builder.body);
    }
    Ok(changed)
}

fn pass_name_on(body: &mut Body, old: InstId, value: Value) {
    if let Value::Inst(new) = value
        && body[new].origin.reason.is_some()
        && body[new].name == Name::None
        && matches!(body[old].name, Name::Text(_))
    {
        body[new].name = body[old].name;
    }
}

#[derive(Default)]
pub(super) struct Replacements(Vec<Option<Value>>);

impl Replacements {
    pub fn insert(&mut self, inst: InstId, value: Value) {
        if self.0.len() <= inst.index() {
            self.0.resize(inst.index() + 1, None);
        }
        self.0[inst.index()] = Some(value);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains(&self, inst: InstId) -> bool {
        matches!(self.0.get(inst.index()), Some(Some(_)))
    }

    #[inline]
    pub fn apply(&self, operands: &mut [Value]) {
        if self.is_empty() {
            return;
        }
        for operand in operands {
            while let Value::Inst(inst) = *operand
                && let Some(&Some(value)) = self.0.get(inst.index())
            {
                *operand = value;
            }
        }
    }
}

/// The edges that left the first block of each pair now leave the second.
pub(super) fn repoint_phis(body: &mut Body, split_blocks: &[(BlockId, BlockId)], old_count: usize) {
    if split_blocks.is_empty() {
        return;
    }
    let mut last_part: Vec<BlockId> = body.blocks.keys().collect();
    for &(first, last) in split_blocks {
        last_part[first.index()] = last;
    }
    for inst in (0..old_count).map(InstId::new) {
        if body[inst].op == Opcode::Phi {
            for operand in body.operands_mut(inst) {
                if let Value::Block(block) = operand {
                    *block = last_part[block.index()];
                }
            }
        }
    }
}

/// Drops what passes added and nothing uses. What the user wrote stays, used or not.
fn remove_unused_additions(body: &mut Body) {
    let mut uses = vec![0u32; body.insts.len()];
    for &operand in body.inst_ids().flat_map(|inst| body.operands(inst)) {
        if let Value::Inst(used) = operand {
            uses[used.index()] += 1;
        }
    }
    for position in (0..body.order.len()).rev() {
        let block = body.order[position];
        let mut insts = std::mem::take(&mut body.blocks[block].insts);
        insts.reverse();
        insts.retain(|&inst| {
            let unused =
                uses[inst.index()] == 0 && body[inst].origin.reason.is_some() && is_pure(body[inst].op);
            for &operand in if unused { body.operands(inst) } else { &[] } {
                if let Value::Inst(used) = operand {
                    uses[used.index()] -= 1;
                }
            }
            !unused
        });
        insts.reverse();
        body.blocks[block].insts = insts;
    }
}

fn is_pure(op: Opcode) -> bool {
    use Opcode::{
        Binary, Cast, ExtractElement, ExtractValue, FCmp, FNeg, Freeze, GetElementPtr, ICmp, InsertElement,
        InsertValue, Select, ShuffleVector,
    };
    matches!(op, Binary(_) | Cast(_) | ICmp(_) | FCmp(_) | FNeg | Freeze | Select | GetElementPtr { .. })
        || matches!(op, ExtractElement | InsertElement | ShuffleVector | ExtractValue | InsertValue)
}
