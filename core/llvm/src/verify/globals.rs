//! Global variables, function headers and aliases.

use spvlab_graph::{Components, Graph};

use super::constants::ADDRESS_OF_INTRINSIC;
use super::types::Sizing;
use super::{Check, Verifier, ensure, fault};
use crate::ir::{
    ConstId, ConstKind, EntityRef, Function, Global, GlobalId, GlobalKind, Linkage, Type, TypeId, Variable,
    Visibility,
};

fn is_declaration(global: &Global) -> bool {
    match &global.kind {
        GlobalKind::Variable(variable) => variable.initializer.is_none(),
        GlobalKind::Function(function) => function.is_declaration(),
        GlobalKind::Alias(_) | GlobalKind::IFunc(_) => false,
    }
}

impl Verifier<'_> {
    pub(super) fn global(&mut self, id: GlobalId, global: &Global) -> Check {
        self.linkage(id, global)?;
        match &global.kind {
            GlobalKind::Variable(variable) => self.variable(global, variable),
            GlobalKind::Function(function) => self.header(id, global.value_type, function),
            GlobalKind::Alias(_) | GlobalKind::IFunc(_) => Ok(()),
        }
    }

    fn linkage(&self, id: GlobalId, global: &Global) -> Check {
        let (is_declaration, is_variable) =
            (is_declaration(global), matches!(global.kind, GlobalKind::Variable(_)));
        let (is_allowed, subject) = match global.linkage {
            Linkage::External => (true, ""),
            Linkage::ExternWeak => (is_declaration, "a definition"),
            _ if is_declaration => (false, "a declaration"),
            Linkage::Common => (is_variable, "a function or alias"),
            Linkage::Appending => (
                is_variable && matches!(self.module.types[global.value_type], Type::Array { .. }),
                "anything but an array",
            ),
            Linkage::Private | Linkage::Internal => (
                matches!(self.module.details[id].visibility, None | Some(Visibility::Default)),
                "what is hidden or protected",
            ),
            _ => (true, ""),
        };
        if is_allowed {
            Ok(())
        } else {
            Err(fault!("{subject} cannot have `{}` linkage", global.linkage.keyword()))
        }
    }

    fn variable(&self, global: &Global, variable: &Variable) -> Check {
        let ty = global.value_type;
        let is_fixed = self.sizing[ty.index()] != Sizing::Scalable && self.module.types[ty] != Type::Token;
        self.require(is_fixed, "a global variable", "of a fixed size", ty)?;
        let Some(initializer) = variable.initializer else { return Ok(()) };
        ensure(!self.is_intrinsic[initializer.index()], ADDRESS_OF_INTRINSIC)?;
        self.require_sized("a variable with an initializer", ty)?;
        self.require_type("the initializer", ty, self.module.constants[initializer].ty)?;
        ensure(
            global.linkage != Linkage::Common || !variable.constant,
            "a `common` variable cannot be constant",
        )
    }

    fn header(&mut self, id: GlobalId, ty: TypeId, function: &Function) -> Check {
        let module = self.module;
        let Type::Function { result, params, variadic } = &module.types[ty] else {
            return self.require(false, "a function's type", "a function type", ty);
        };
        let own_params = function.body.params.values().map(|param| param.ty);
        let is_bare = function.is_declaration() && function.body.params.is_empty();
        ensure(
            is_bare || own_params.eq(params.iter().copied()),
            "the parameters differ from the function's type",
        )?;
        if module.global_name(id).starts_with("llvm.") {
            ensure(function.is_declaration(), "an intrinsic cannot be defined")?;
        } else {
            let is_special =
                |&ty: &TypeId| matches!(module.types[ty], Type::Metadata | Type::Token | Type::Label);
            ensure(
                !params.iter().chain([result]).any(is_special),
                "only an intrinsic can take or return metadata or tokens",
            )?;
        }
        if function.convention.is_kernel() {
            self.require_type("a kernel's result", TypeId::VOID, *result)?;
            ensure(!variadic, "a kernel cannot be variadic")?;
        }
        self.attribute_list(&function.attributes, *result, params.iter().copied())
    }

    /// An alias must come to rest at a definition.
    pub(super) fn aliases(&mut self) {
        let module = self.module;
        let mut edges = Vec::new();
        for &id in &module.order {
            if let GlobalKind::Alias(target) = module.globals[id].kind {
                self.for_each_global(target, &mut |named| {
                    edges.push((id.index() as u32, named.index() as u32))
                });
            }
        }
        if edges.is_empty() {
            return;
        }
        let components = Components::new(&Graph::from_edges(module.globals.len(), &edges));
        let mut reported = None;
        for (alias, named) in edges {
            let [global, target] = [alias, named].map(|node| &module.globals[GlobalId::new(node as usize)]);
            let is_first_of_cycle = components.is_on_cycle(alias)
                && components.members(components.component_of(alias))[0] == alias;
            let check = ensure(!is_first_of_cycle, "this alias leads back to itself")
                .and(ensure(!is_declaration(target), "an alias must point to a definition"));
            if check.is_err() && reported.replace(alias) != Some(alias) {
                self.report(global.origin.span, check);
            }
        }
    }

    fn for_each_global(&self, constant: ConstId, visit: &mut dyn FnMut(GlobalId)) {
        match &self.module.constants[constant].kind {
            ConstKind::Global(id) => visit(*id),
            ConstKind::Splat(lane) => self.for_each_global(*lane, visit),
            ConstKind::Aggregate(parts)
            | ConstKind::Expression { operands: parts, .. }
            | ConstKind::Wrapper { operands: parts, .. } => {
                parts.iter().for_each(|&part| self.for_each_global(part, visit));
            }
            _ => {}
        }
    }
}
