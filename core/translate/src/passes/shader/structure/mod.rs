//! Structured control flow for any graph.
//!
//! No block is copied. Each takes its place in a tree, by its dominator and its loops, and the tree
//! is laid out as nested selections and loops. A branch that SPIR-V does not allow records where it
//! is going and leaves construct by construct; whatever it must skip is guarded by a test of that
//! record. Invocations thus meet again before each block that their paths share.

mod build;
mod hints;
mod irreducible;
mod live_out;
mod loops;
mod repair;
mod tree;

use spvlab_diagnostics::{Diagnostic, Span};
use spvlab_llvm::ir::{EntityRef, InstId, Opcode, Type};

use super::bundles::BundleRemover;
use super::calls::{LOOP_MERGE, SELECTION_MERGE, callee_name, is_overload_of};
use super::editing::{edit_each, retain_insts};
use crate::passes::{Builder, Pass};

pub const SINGLE_ENTRY_LOOPS: Pass = Pass {
    name: "single-entry-loops",
    run: |module, target| {
        let reason = "a loop has one entry, which passes on to the block that was meant";
        edit_each(module, target, reason, &mut irreducible::add_dispatchers)
    },
};

pub const STRUCTURE: Pass = Pass {
    name: "structured-control-flow",
    run: |module, target| {
        edit_each(module, target, "Vulkan requires structured control flow", &mut structure)
    },
};

/// The specification's limit is 1023.
const MAX_NESTING: u32 = 1000;

fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::error(span, format!("control flow is nested more than {MAX_NESTING} deep here"))
}

fn structure(builder: &mut Builder) -> Result<bool, Diagnostic> {
    if builder.body.order.len() == 1 {
        return Ok(remove_markers(builder));
    }
    let tree = tree::Tree::new(builder.module, builder.body)?;
    remove_markers(builder);
    let destination = build::lay_out(builder, &tree)?;
    repair::restore_values(builder, destination);
    Ok(true)
}

/// Drops convergence tokens, which the structure now expresses, and the merges of an earlier one.
fn remove_markers(builder: &mut Builder) -> bool {
    let calls: Vec<InstId> =
        builder.body.inst_ids().filter(|&inst| matches!(builder.body[inst].op, Opcode::Call(_))).collect();
    let mut is_marker = vec![false; builder.body.insts.len()];
    let mut bundles = BundleRemover::default();
    for call in calls {
        let name = callee_name(builder.module, builder.body, call);
        is_marker[call.index()] = builder.module.types[builder.body[call].ty] == Type::Token
            || [LOOP_MERGE, SELECTION_MERGE].iter().any(|merge| is_overload_of(name, merge));
        bundles.remove(builder, call);
    }
    retain_insts(builder.body, |inst| !is_marker[inst.index()]) || bundles.has_removed()
}
