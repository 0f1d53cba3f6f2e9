//! Where an invocation cannot be demoted to a helper, `discard` ends it, and so ends its block.

use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{Module, Opcode, TypeId};

use super::calls::callee_name;
use crate::Target;
use crate::passes::control_flow::order_blocks;
use crate::passes::{Pass, Rewrite, functions_with, rewrite};

pub const DISCARDS: Pass = Pass { name: "discards", run };

const DISCARD: &str = "llvm.spv.discard";

pub fn can_demote(target: &Target) -> bool {
    target.may_use(6) || target.allows("SPV_EXT_demote_to_helper_invocation")
}

fn run(module: &mut Module, target: &Target) -> Result<bool, Diagnostic> {
    if can_demote(target) {
        return Ok(false);
    }
    let functions = functions_with(module, |body, inst| callee_name(module, body, inst) == DISCARD);
    let changed =
        rewrite(module, target, &functions, "nothing runs after `OpKill`", &mut |builder, inst| {
            if callee_name(builder.module, builder.body, inst) != DISCARD {
                return Ok(Rewrite::Keep);
            }
            builder.place(inst);
            builder.push(Opcode::Unreachable, TypeId::VOID, &[]);
            let rest = builder.add_block();
            builder.start_block(rest);
            Ok(Rewrite::Remove)
        })?;
    for function in functions {
        module.edit_body(function, |_, body| order_blocks(body));
    }
    Ok(changed)
}
