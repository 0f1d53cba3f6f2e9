//! Functions, their parameters, calls and linkage.

use crate::spv::{Decoration, LinkageType, Op};
use crate::validate::facts::Facts;
use crate::validate::report::{Check, Cite, section};
use crate::validate::site::Site;
use crate::{Id, Inst, InstIndex};

pub(super) fn check(site: &Site<'_>) -> Check {
    match site.op {
        Op::Function => header(site),
        Op::FunctionCall => call(site),
        _ => Ok(()),
    }
}

/// The parameters are checked here too, so that a lost one is one error.
fn header(site: &Site<'_>) -> Check {
    let signature = site.ty(site.id(1));
    site.require_definition(1, signature.op == Op::TypeFunction, "an OpTypeFunction")?;
    site.require_result_type(signature.element).see(site, signature.id)?;
    let parameters = site.inst.parameters();
    if site.function.is_some_and(|function| function.is_malformed) {
        return Ok(());
    }
    let declared = signature.members.iter().map(|&ty| Some(Id(ty)));
    if parameters.clone().map(Inst::result_type).eq(declared) {
        return Ok(());
    }
    let count = parameters.clone().count();
    let is_prefix = parameters
        .clone()
        .zip(signature.members)
        .all(|(parameter, &ty)| parameter.result_type() == Some(Id(ty)));
    site.require_count(count, signature.members.len() as u64, "parameters")
        .see(site, signature.id)
        .warning_if(is_prefix && count < signature.members.len())?;
    for (parameter, &declared) in parameters.zip(signature.members) {
        let parameter = site.facts.view(parameter, site.function);
        if parameter.result.exists()
            && !site.record(parameter.require_result_type(Id(declared)).see(site, signature.id))
        {
            site.definition(parameter.result_id()).is_exempt.set(true);
        }
    }
    Ok(())
}

fn call(site: &Site<'_>) -> Check {
    let Some(callee) = site.function(site.id(0)) else { return site.wrong_definition(0, "a function") };
    let signature = site.ty(callee.signature);
    if signature.op != Op::TypeFunction || signature.element != callee.return_type {
        return Ok(());
    }
    site.require_result_type(callee.return_type)
        .and_then(|()| site.require_count(site.args.len() - 1, signature.members.len() as u64, "arguments"))
        .and_then(|()| {
            (1..).zip(signature.members).try_for_each(|(operand, &ty)| site.require_type(operand, Id(ty)))
        })
        .see(site, callee.id)?;
    site.require(!callee.is_entry_point, "cannot call an entry point")
        .see(site, callee.id)
        .section(section::UNIVERSAL)
}

pub(super) fn pointer(site: &Site<'_>) -> Check {
    site.require_definition(0, site.function(site.id(0)).is_some(), "a function")?;
    let is_untyped = site.result.op == Op::TypeUntypedPointerKHR;
    site.require_result(
        is_untyped || site.result.is_pointer() && site.ty(site.result.element).op == Op::TypeFunction,
        "a pointer to a function",
    )
}

pub(super) fn check_linkage<'v>(facts: &'v Facts<'v>) {
    for function in facts.outline.functions.iter().filter(|function| !function.is_malformed) {
        let linkage = facts.decorations.find(function.id, None, Decoration::LinkageAttributes);
        let is_imported = linkage.is_some_and(|linkage| is_import(linkage.parameters));
        let problem = match (function.has_body, is_imported) {
            (false, false) => "has no body, so it needs a LinkageAttributes decoration that imports it",
            (true, true) => "has a body, so it cannot be imported",
            _ if function.is_entry_point && linkage.is_some() => {
                "is an entry point, so it cannot have linkage"
            }
            _ => continue,
        };
        let site = facts.site(InstIndex(function.instructions.start), Some(function));
        let mut check =
            site.fail(format_args!("{} {problem}", facts.name(function.id))).section(section::UNIVERSAL);
        if let Some(linkage) = linkage {
            check = check.label(linkage.at, "its linkage is declared here");
        }
        facts.record(check);
    }
}

/// Takes the parameters of a `LinkageAttributes` decoration.
pub(super) fn is_import(parameters: &[u32]) -> bool {
    parameters.last() == Some(&(LinkageType::Import as u32))
}
