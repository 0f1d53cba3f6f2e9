//! Takes operand bundles, which bind a call to a convergence token, off calls.

use rustc_hash::FxHashMap;
use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{Body, CallSite, CallSiteId, InstId, Module, Opcode};

use super::calls::callee_name;
use crate::Target;
use crate::passes::{Builder, Pass, Rewrite, functions_with, rewrite};

/// From clang 23 on, naming an element of a resource is bound to a token too. It involves no other
/// invocation, and later passes move it to its uses.
pub const RESOURCE_TOKENS: Pass = Pass { name: "resource-tokens", run };

fn run(module: &mut Module, target: &Target) -> Result<bool, Diagnostic> {
    let functions = functions_with(module, |body, inst| is_bound_resource_call(module, body, inst));
    let mut remover = BundleRemover::default();
    rewrite(module, target, &functions, "is bound to no token", &mut |builder, inst| {
        if is_bound_resource_call(builder.module, builder.body, inst) {
            remover.remove(builder, inst);
        }
        Ok(Rewrite::Keep)
    })?;
    Ok(remover.has_removed())
}

fn site_with_bundles(module: &Module, body: &Body, inst: InstId) -> Option<CallSiteId> {
    let Opcode::Call(site) = body[inst].op else { return None };
    (!module.call_sites[site].bundles.is_empty()).then_some(site)
}

fn is_bound_resource_call(module: &Module, body: &Body, inst: InstId) -> bool {
    site_with_bundles(module, body, inst).is_some()
        && callee_name(module, body, inst).starts_with("llvm.spv.resource.")
}

#[derive(Default)]
pub struct BundleRemover {
    plain_sites: FxHashMap<CallSiteId, CallSiteId>,
}

impl BundleRemover {
    /// Does nothing to an instruction that has no bundle.
    pub fn remove(&mut self, builder: &mut Builder, inst: InstId) {
        let Some(site) = site_with_bundles(builder.module, builder.body, inst) else { return };
        let arguments = builder.module.arguments(builder.body, inst).len();
        let operands = builder.body.operands(inst)[..=arguments].to_vec();
        let sites = &mut builder.module.call_sites;
        let add_plain = || sites.push(CallSite { bundles: Box::default(), ..sites[site].clone() });
        builder.body[inst].op = Opcode::Call(*self.plain_sites.entry(site).or_insert_with(add_plain));
        builder.body.set_operands(inst, &operands);
    }

    pub fn has_removed(&self) -> bool {
        !self.plain_sites.is_empty()
    }
}
