//! SPIR-V gives each thing one name. An exported alias of a function becomes a function that calls
//! it, and every other alias is replaced by what it stands for. An internal variable takes over the
//! name of an exported one. An export that fits none of these stays, for the emitter to report.

use spvlab_diagnostics::Diagnostic;
use spvlab_graph::{Components, Graph};
use spvlab_llvm::ir::{
    ConstId, ConstKind, EntityRef, Function, GlobalId, GlobalKind, Linkage, Module, Opcode, Type, TypeId,
    Value,
};

use super::limits::MAX_ALIASEE_PARTS;
use super::{Builder, Pass, constants};
use crate::Target;

pub const PASS: Pass = Pass { name: "aliases", run };

fn aliasee(module: &Module, id: GlobalId) -> Option<ConstId> {
    match module.globals[id].kind {
        GlobalKind::Alias(aliasee) => Some(aliasee),
        _ => None,
    }
}

fn run(module: &mut Module, target: &Target) -> Result<bool, Diagnostic> {
    let aliases: Vec<GlobalId> =
        module.order.iter().copied().filter(|&id| aliasee(module, id).is_some()).collect();
    if aliases.is_empty() {
        return Ok(false);
    }
    let resolved = resolve(module)?;
    let replace = |constant: &mut ConstId| *constant = resolved[constant.index()];
    for id in module.order.clone() {
        match &mut module.globals[id].kind {
            GlobalKind::Variable(variable) => variable.initializer.iter_mut().for_each(replace),
            GlobalKind::Alias(constant) | GlobalKind::IFunc(constant) => replace(constant),
            GlobalKind::Function(_) => {}
        }
        for operand in module.function_mut(id).into_iter().flat_map(|it| it.body.all_operands_mut()) {
            if let Value::Const(constant) = operand {
                replace(constant);
            }
        }
    }
    let mut removed = vec![false; module.globals.len()];
    for alias in aliases {
        removed[alias.index()] = is_local(module.globals[alias].linkage)
            || (forward(module, target, alias).is_none() && lend_name(module, alias));
    }
    module.retain_globals(|id| !removed[id.index()]);
    Ok(true)
}

/// Each constant without aliases. Parts and aliasees are done first.
fn resolve(module: &mut Module) -> Result<Vec<ConstId>, Diagnostic> {
    let target_of = |module: &Module, constant: ConstId| match module.constants[constant].kind {
        ConstKind::Global(id) => Some((id, aliasee(module, id)?)),
        _ => None,
    };
    let count = module.constants.iter().len();
    let graph = Graph::from_successors(count, |node| {
        let constant = ConstId::new(node as usize);
        let parts = constants::parts(&module.constants[constant].kind).iter().copied();
        parts.chain(target_of(module, constant).map(|(_, aliasee)| aliasee)).map(|part| part.index() as u32)
    });
    let components = Components::new(&graph);
    let mut order: Vec<u32> = (0..count as u32).collect();
    order.sort_by_key(|&node| std::cmp::Reverse(components.component_of(node)));

    let mut resolved: Vec<ConstId> = (0..count).map(ConstId::new).collect();
    // How many constants each one is made of, since a chain of aliases can double that at each step.
    let mut sizes = vec![0u32; count];
    for node in order {
        let constant = ConstId::new(node as usize);
        let size =
            graph.successors(node).iter().fold(0u32, |sum, &part| sum.saturating_add(sizes[part as usize]));
        (resolved[constant.index()], sizes[constant.index()]) = match target_of(module, constant) {
            Some((alias, _)) if components.is_on_cycle(node) || size > MAX_ALIASEE_PARTS => {
                let message =
                    format!("the alias stands for more than the limit of {MAX_ALIASEE_PARTS} constants");
                return Err(Diagnostic::error(module.globals[alias].origin.span, message));
            }
            Some((_, aliasee)) => (resolved[aliasee.index()], size),
            None => {
                let replaced = constants::map_parts(module, constant, &mut |_, part| resolved[part.index()]);
                (replaced, size.saturating_add(1))
            }
        };
    }
    Ok(resolved)
}

/// Exports a variable under the name of its alias. Says whether it had no exported name of its own.
fn lend_name(module: &mut Module, alias: GlobalId) -> bool {
    let Some(id) = aliasee(module, alias).and_then(|it| module.as_global(Value::Const(it))) else {
        return false;
    };
    let (name, linkage) = (module.globals[alias].name, module.globals[alias].linkage);
    let global = &mut module.globals[id];
    let takes_name = matches!(global.kind, GlobalKind::Variable(_)) && is_local(global.linkage);
    if takes_name {
        (global.name, global.linkage) = (name, linkage);
    }
    takes_name
}

fn is_local(linkage: Linkage) -> bool {
    matches!(linkage, Linkage::Private | Linkage::Internal)
}

/// Makes the alias a function with the signature of its aliasee, if that is one.
fn forward(module: &mut Module, target: &Target, alias: GlobalId) -> Option<()> {
    let callee = module.as_global(Value::Const(aliasee(module, alias)?))?;
    let (original, signature) = (module.function(callee)?, module.globals[callee].value_type);
    let Type::Function { result, variadic: false, .. } = module.types[signature] else { return None };
    let mut function = Function {
        convention: original.convention,
        attributes: original.attributes.clone(),
        ..Function::default()
    };
    function.body.params = original.body.params.clone();
    let attributes = original.attributes.params.clone();
    module.globals[alias].value_type = signature;
    module.globals[alias].attachments = None;
    module.globals[alias].kind = GlobalKind::Function(Box::new(function));
    Builder::edit(module, target, alias, "exports a function under the name of its alias", |builder| {
        let arguments: Vec<Value> = builder.body.params.keys().map(Value::Param).collect();
        let value = builder.call(callee, result, &arguments);
        builder.set_argument_attributes(value, attributes);
        builder.push(Opcode::Ret, TypeId::VOID, (result != TypeId::VOID).then_some(value).as_slice());
    })
}
