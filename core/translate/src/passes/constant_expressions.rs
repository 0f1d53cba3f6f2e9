//! Turns the constant expressions that functions use into instructions. None can trap, so each is
//! computed once, in the entry block.

use rustc_hash::FxHashMap;
use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{Body, CastOp, ConstId, ConstKind, EntityRef, InstId, Module, Opcode, Value};

use super::{Builder, Pass, constants, functions_with};
use crate::Target;

pub const PASS: Pass = Pass { name: "constant-expressions", run };

fn run(module: &mut Module, target: &Target) -> Result<bool, Diagnostic> {
    let Some(computed) =
        constants::containing(module, |_, kind| matches!(kind, ConstKind::Expression { .. }))
    else {
        return Ok(false);
    };
    let mut expander = Expander { computed, made: FxHashMap::default() };
    let functions = functions_with(module, |body, inst| expander.is_used_by(body, inst));
    for &function in &functions {
        expander.made.clear();
        let reason = "computes a constant expression, which SPIR-V has only in initialisers";
        Builder::edit(module, target, function, reason, |builder| expander.expand_function(builder));
    }
    Ok(!functions.is_empty())
}

struct Expander {
    /// For each constant, whether it contains an expression.
    computed: Vec<bool>,
    made: FxHashMap<ConstId, Value>,
}

impl Expander {
    #[inline]
    fn is_computed(&self, value: Value) -> bool {
        matches!(value, Value::Const(id) if self.computed.get(id.index()) == Some(&true))
    }

    #[inline(always)]
    fn is_used_by(&self, body: &Body, inst: InstId) -> bool {
        body.operands(inst).iter().any(|&operand| self.is_computed(operand))
    }

    fn expand_function(&mut self, builder: &mut Builder) {
        let body = &*builder.body;
        let mut later_users = Vec::new();
        for &block in &body.order[1..] {
            for &inst in &body.blocks[block].insts {
                if self.is_used_by(body, inst) {
                    later_users.push(inst);
                }
            }
        }
        let entry = builder.block();
        for inst in std::mem::take(&mut builder.body.blocks[entry].insts) {
            if builder.body[inst].op.is_terminator() {
                later_users.iter().for_each(|&user| self.expand_operands(builder, user));
            }
            if self.is_used_by(builder.body, inst) {
                self.expand_operands(builder, inst);
            }
            builder.place(inst);
        }
    }

    fn expand_operands(&mut self, builder: &mut Builder, inst: InstId) {
        for position in 0..builder.body.operands(inst).len() {
            let operand = builder.body.operands(inst)[position];
            if self.is_computed(operand) {
                builder.stand_for(inst);
                let is_callee = position == 0 && matches!(builder.body[inst].op, Opcode::Call(_));
                let direct = is_callee.then(|| function_behind_casts(builder.module, operand)).flatten();
                builder.body.operands_mut(inst)[position] =
                    direct.unwrap_or_else(|| self.expand(builder, operand));
            }
        }
    }

    fn expand(&mut self, builder: &mut Builder, value: Value) -> Value {
        let (Value::Const(id), true) = (value, self.is_computed(value)) else { return value };
        if let Some(&made) = self.made.get(&id) {
            return made;
        }
        let constant = builder.module.constants[id].clone();
        let parts: Vec<Value> = constants::parts(&constant.kind)
            .iter()
            .map(|&part| self.expand(builder, Value::Const(part)))
            .collect();
        let made = match constant.kind {
            ConstKind::Expression { op, flags, .. } => builder.push_flagged(op, flags, constant.ty, &parts),
            ConstKind::Splat(_) => builder.splat(constant.ty, parts[0]),
            _ => builder.assemble(constant.ty, &parts),
        };
        self.made.insert(id, made);
        made
    }
}

fn function_behind_casts(module: &Module, mut callee: Value) -> Option<Value> {
    while let ConstKind::Expression {
        op: Opcode::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast),
        operands,
        ..
    } = module.const_kind(callee)?
    {
        callee = Value::Const(operands[0]);
    }
    module.function(module.as_global(callee)?).map(|_| callee)
}
