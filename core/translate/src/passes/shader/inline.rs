//! Inlines the functions through which pointers or handles would pass, and drops those that
//! nothing calls. Any other function stays a function.

use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{
    Access, AttributeValue, Block, BlockId, Body, EntityRef, GlobalId, GlobalKind, Inst, InstId, Linkage,
    Module, Opcode, TypeId, Value,
};

use super::calls::{callee_name, convergence_token};
use super::editing::{Insertions, definitions, inherited, substitute};
use super::linkage::{CallGraph, Roots, names_library};
use super::resources::OpaqueTypes;
use crate::Target;
use crate::passes::control_flow::order_blocks;
use crate::passes::rewrite::{Replacements, repoint_phis};
use crate::passes::{Builder, Pass, callee};
use crate::queries::global_under;
use crate::queries::{CONSTRUCTORS, in_running_order};

pub const INLINE: Pass = Pass { name: "inline", run };

/// Inlining can double a module's size with each level of calls.
const MAX_INLINED_INSTRUCTIONS: usize = 2_000_000;

fn run(module: &mut Module, target: &Target) -> Result<bool, Diagnostic> {
    let roots = Roots::of(module, target);
    let constructed = call_constructors(module, target, &roots)?;
    let graph = CallGraph::new(module);
    let reachable = graph.with_callees(&roots.all());
    graph.refuse_recursion(module, &reachable)?;

    let mut inlined = functions_to_inline(module, &graph);
    // SPIR-V lets nothing call an entry point.
    roots.entries.iter().for_each(|entry| inlined[entry.index()] = true);
    let mut is_root = vec![false; inlined.len()];
    roots.all().iter().for_each(|root| is_root[root.index()] = true);

    let (kept, mut dropped): (Vec<_>, Vec<_>) = (definitions(module).into_iter())
        .partition(|id| is_root[id.index()] || (reachable[id.index()] && !inlined[id.index()]));
    let any_inlined = definitions(module).iter().any(|&id| inlined[id.index()] && graph.is_called(id));
    let mut budget = MAX_INLINED_INSTRUCTIONS;
    for function in kept {
        if !is_root[function.index()] {
            module.globals[function].linkage = Linkage::Internal;
            module.details[function].visibility = None;
        }
        let reason = "a function that passes pointers or handles is inlined";
        let inline = |builder: &mut Builder| Inliner::new(&inlined, &mut budget).run(builder);
        if any_inlined {
            Builder::edit(module, target, function, reason, inline).transpose()?;
        }
    }
    dropped.sort_unstable();
    module.retain_globals(|id| dropped.binary_search(&id).is_err());
    Ok(constructed || any_inlined || !dropped.is_empty())
}

/// A global that holds a handle becomes a local, so whatever uses one joins its entry point.
fn functions_to_inline(module: &Module, graph: &CallGraph) -> Vec<bool> {
    let opaque = OpaqueTypes::new(module);
    let holds_handle = |operand: &Value| match *operand {
        Value::Const(constant) => global_under(module, constant).is_some_and(|global| {
            let global = &module.globals[global];
            matches!(global.kind, GlobalKind::Variable(_)) && opaque.contains(module, global.value_type)
        }),
        _ => false,
    };
    let users =
        module.functions().filter(|(_, function)| function.body.all_operands().iter().any(holds_handle));
    let mut inlined = graph.with_callers(&users.map(|(id, _)| id).collect::<Vec<_>>());
    for id in definitions(module) {
        inlined[id.index()] |= opaque.contains(module, module.globals[id].value_type);
    }
    inlined
}

/// Constructors bind the resources. Clang calls them from a library's entry points only.
fn call_constructors(module: &mut Module, target: &Target, roots: &Roots) -> Result<bool, Diagnostic> {
    let constructors: Vec<_> = in_running_order(module, CONSTRUCTORS).into_iter().map(|(_, id)| id).collect();
    if constructors.is_empty() {
        return Ok(false);
    }
    if !roots.exports.is_empty() {
        refuse_effects(module, &constructors)?;
    }
    let callers = if names_library(target) { roots.exports.clone() } else { roots.all() };
    for function in callers {
        Builder::edit(module, target, function, "the module's constructors run first", |builder| {
            let mut insertions = Insertions::default();
            let first = builder.body.blocks[builder.block()].insts[0];
            for &constructor in constructors.iter().filter(|&&constructor| constructor != function) {
                insertions.before(builder, first, |builder| builder.call(constructor, TypeId::VOID, &[]));
            }
            insertions.apply(builder.body);
        });
    }
    let list = module.find_global(CONSTRUCTORS);
    module.retain_globals(|id| Some(id) != list);
    Ok(true)
}

/// Each call of an exported function runs the constructors anew, which must then go unnoticed.
fn refuse_effects(module: &Module, constructors: &[GlobalId]) -> Result<(), Diagnostic> {
    let reached = CallGraph::new(module).with_callees(constructors);
    for (_, function) in module.functions().filter(|(id, _)| reached[id.index()]) {
        let body = &function.body;
        let is_effect = |&inst: &InstId| {
            matches!(body[inst].op, Opcode::Store(_))
                && body.type_of(body.operands(inst)[1], &module.constants) != TypeId::PTR
        };
        if let Some(store) = body.inst_ids().find(is_effect) {
            let message = "a constructor in a shader library can do no more than bind resources";
            return Err(Diagnostic::error(body[store].origin.span, message)
                .with_note("nothing would run it once, before the exported functions"));
        }
    }
    Ok(())
}

enum Step {
    Start(BlockId),
    Place(InstId),
    /// The terminator just placed is the one that phis know this block by.
    End(BlockId),
}

/// Lays a function out anew, with each inlined call followed at once by the callee's copy.
struct Inliner<'a> {
    inlined: &'a [bool],
    budget: &'a mut usize,
    /// Last first.
    pending: Vec<Step>,
    results: Replacements,
    last_parts: Vec<(BlockId, BlockId)>,
}

impl<'a> Inliner<'a> {
    fn new(inlined: &'a [bool], budget: &'a mut usize) -> Self {
        Self {
            inlined,
            budget,
            pending: Vec::new(),
            results: Replacements::default(),
            last_parts: Vec::new(),
        }
    }

    fn run(mut self, builder: &mut Builder) -> Result<(), Diagnostic> {
        for block in std::mem::take(&mut builder.body.order).into_iter().rev() {
            self.pending.push(Step::End(block));
            self.pending.extend(builder.body.blocks[block].insts.drain(..).rev().map(Step::Place));
            self.pending.push(Step::Start(block));
        }
        while let Some(step) = self.pending.pop() {
            match step {
                Step::Start(block) => builder.start_block(block),
                Step::End(block) => self.last_parts.push((block, builder.block())),
                Step::Place(inst) => match self.inlined_callee(builder, inst) {
                    Some(function) => self.expand(builder, inst, function)?,
                    None => _ = builder.place(inst),
                },
            }
        }
        substitute(builder.body, &self.results);
        repoint_phis(builder.body, &self.last_parts, builder.body.insts.len());
        order_blocks(builder.body);
        Ok(())
    }

    fn inlined_callee(&self, builder: &Builder, call: InstId) -> Option<GlobalId> {
        callee(builder.module, builder.body, call).filter(|&id| {
            self.inlined[id.index()]
                && builder.module.function(id).is_some_and(|found| !found.is_declaration())
        })
    }

    fn expand(&mut self, builder: &mut Builder, call: InstId, function: GlobalId) -> Result<(), Diagnostic> {
        builder.stand_for(call);
        let arguments = pass_arguments(builder, call, function)?;
        let token = convergence_token(builder.module, builder.body, call);
        let Some(original) = builder.module.function(function).map(|function| &function.body) else {
            return Ok(());
        };
        *self.budget = self.budget.checked_sub(original.insts.len()).ok_or_else(|| {
            builder.error(format!(
                "inlining this call exceeds the limit of {MAX_INLINED_INSTRUCTIONS} instructions"
            ))
        })?;
        let blocks = copy_body(original, builder.body, &arguments);
        let after = (blocks.len() > 1 || !returns(builder.body, blocks[0])).then(|| builder.add_block());

        let mut steps = Vec::new();
        let mut returned = Vec::new();
        for &block in &blocks {
            steps.extend((block != blocks[0]).then_some(Step::Start(block)));
            for inst in std::mem::take(&mut builder.body.blocks[block].insts) {
                if builder.body[inst].op == Opcode::Ret {
                    let value = builder.body.operands(inst).first();
                    returned.extend(value.into_iter().flat_map(|&value| [value, Value::Block(block)]));
                    let Some(after) = after else { continue };
                    builder.body[inst].op = Opcode::Br;
                    builder.body.set_operands(inst, &[Value::Block(after)]);
                } else if callee_name(builder.module, builder.body, inst)
                    == "llvm.experimental.convergence.entry"
                    && let Some(token) = token
                {
                    self.results.insert(inst, token);
                    continue;
                }
                steps.push(Step::Place(inst));
            }
            steps.extend(after.map(|_| Step::End(block)));
        }
        steps.extend(after.map(Step::Start));

        let ty = builder.body[call].ty;
        let result = match returned[..] {
            [] => builder.poison(if ty == TypeId::VOID { TypeId::I1 } else { ty }),
            [value, _] => value,
            _ => {
                let phi = builder.create(Opcode::Phi, Default::default(), ty, &returned);
                steps.push(Step::Place(phi));
                Value::Inst(phi)
            }
        };
        self.results.insert(call, result);
        self.pending.extend(steps.into_iter().rev());
        Ok(())
    }
}

fn returns(body: &Body, block: BlockId) -> bool {
    body.terminator(block).is_some_and(|last| body[last].op == Opcode::Ret)
}

/// The values of the callee's parameters. A `byval` argument is copied.
fn pass_arguments(builder: &mut Builder, call: InstId, function: GlobalId) -> Result<Vec<Value>, Diagnostic> {
    let module = &*builder.module;
    if !matches!(builder.body[call].op, Opcode::Call(site) if module.call_sites[site].signature == module.globals[function].value_type)
    {
        return Err(
            builder.error(format!("this call's type is not that of `@{}`", module.global_name(function)))
        );
    }
    let mut arguments = module.arguments(builder.body, call).to_vec();
    for (position, argument) in arguments.iter_mut().enumerate() {
        let attributes = builder.module.function(function).and_then(|found| found.attributes.param(position));
        if let Some(AttributeValue::Type(ty)) = builder.module.attribute(attributes, "byval") {
            let (value, copy) =
                (builder.push(Opcode::Load(Access::default()), ty, &[*argument]), builder.variable(ty));
            builder.push(Opcode::Store(Access::default()), TypeId::VOID, &[value, copy]);
            *argument =
                builder.cast(spvlab_llvm::ir::CastOp::AddrSpaceCast, copy, builder.type_of(*argument));
        }
    }
    Ok(arguments)
}

/// Copies the blocks of `original` into the arenas of `body`, and gives them in order.
fn copy_body(original: &Body, body: &mut Body, arguments: &[Value]) -> Vec<BlockId> {
    let (first_inst, first_block) = (body.insts.len(), body.blocks.len());
    let copy_of_inst = |inst: InstId| InstId::new(first_inst + inst.index());
    let copy_of_block = |block: BlockId| BlockId::new(first_block + block.index());
    let mut operands = Vec::new();
    for (id, inst) in &original.insts {
        operands.clear();
        operands.extend(original.operands(id).iter().map(|&operand| match operand {
            Value::Inst(inst) => Value::Inst(copy_of_inst(inst)),
            Value::Block(block) => Value::Block(copy_of_block(block)),
            Value::Param(param) => arguments[param.index()],
            Value::Const(_) => operand,
        }));
        let operands = body.add_operands(&operands);
        body.insts.push(Inst { operands, name: inherited(inst.name), ..*inst });
    }
    for block in original.blocks.values() {
        let insts = block.insts.iter().map(|&inst| copy_of_inst(inst)).collect();
        body.blocks.push(Block { name: inherited(block.name), origin: block.origin, insts });
    }
    original.order.iter().map(|&block| copy_of_block(block)).collect()
}
