//! Global variables, and the storage class of each address space.

use spvlab_diagnostics::Diagnostic;
use spvlab_graph::{Components, Graph};
use spvlab_llvm::ir::{
    ConstId, ConstKind, EntityRef, GlobalId, GlobalKind, Linkage, Module, Value, Variable,
};
use spvlab_spirv::grammar::OperandKind;
use spvlab_spirv::spv::{Decoration, LinkageType, Op, StorageClass};

use super::private_globals::PrivateGlobals;
use super::{Emitter, SpirvType, Ty, Typed};

pub(super) fn variable(module: &Module, id: GlobalId) -> Option<&Variable> {
    match &module.globals[id].kind {
        GlobalKind::Variable(variable) => Some(variable),
        _ => None,
    }
}

/// The variables that are data of the program, as opposed to notes for LLVM.
pub(super) fn variables(module: &Module) -> impl Iterator<Item = (GlobalId, &Variable)> {
    let is_note = |id: GlobalId| {
        module.global_name(id).starts_with("llvm.")
            || module.globals[id].section.is_some_and(|section| &module.names[section] == "llvm.metadata")
    };
    module.order.iter().filter(move |&&id| !is_note(id)).filter_map(|&id| Some((id, variable(module, id)?)))
}

/// The `BuiltIn` that a variable named `__spirv_BuiltIn...` stands for.
pub(super) fn builtin_of(module: &Module, id: GlobalId) -> Option<u32> {
    let name = module.global_name(id).strip_prefix("__spirv_BuiltIn")?;
    Some(OperandKind::BuiltIn.enumerant_named(name)?.value)
}

/// The globals whose addresses a variable's initialiser holds.
pub(super) fn referenced_globals(module: &Module, id: GlobalId) -> impl Iterator<Item = GlobalId> {
    let mut pending: Vec<ConstId> = variable(module, id).and_then(|it| it.initializer).into_iter().collect();
    std::iter::from_fn(move || {
        loop {
            match &module.constants[pending.pop()?].kind {
                ConstKind::Global(global) => return Some(*global),
                ConstKind::Splat(lane) => pending.push(*lane),
                ConstKind::Aggregate(operands)
                | ConstKind::Expression { operands, .. }
                | ConstKind::Wrapper { operands, .. } => pending.extend_from_slice(operands),
                _ => {}
            }
        }
    })
}

impl Emitter<'_> {
    pub(super) fn storage_class(&mut self, space: u32) -> StorageClass {
        if self.target.is_vulkan() {
            return self.shader_storage_class(space);
        }
        let unified_memory = || self.target.allows("SPV_INTEL_usm_storage_classes");
        match space {
            0 if self.private_globals.escape => StorageClass::Generic,
            0 => StorageClass::Function,
            2 => StorageClass::UniformConstant,
            3 => StorageClass::Workgroup,
            4 => StorageClass::Generic,
            5 if unified_memory() => StorageClass::DeviceOnlyALTERA,
            6 if unified_memory() => StorageClass::HostOnlyALTERA,
            1 | 5 | 6 => StorageClass::CrossWorkgroup,
            7 => StorageClass::Input,
            9 => StorageClass::CodeSectionINTEL,
            _ => {
                let error = self.error(format!("address space {space} has no storage class in OpenCL"));
                self.report(error.with_note("0 is private, 1 global, 2 constant, 3 local and 4 generic"));
                StorageClass::CrossWorkgroup
            }
        }
    }

    /// Reports what a module states outside its functions and variables, and SPIR-V cannot.
    pub(super) fn report_untranslatable_globals(&mut self) {
        let module = self.module;
        if let Some(&(_, span)) = module.assembly.iter().find(|&&(line, _)| !module.names[line].is_empty()) {
            self.report(Diagnostic::error(span, "SPIR-V has no inline assembly"));
        }
        for &id in module.order.iter().filter(|&&id| matches!(module.globals[id].kind, GlobalKind::Alias(_)))
        {
            let message = format!("other units cannot import the alias `@{}`", module.global_name(id));
            self.report(
                Diagnostic::warning(module.globals[id].origin.span, message)
                    .with_note("SPIR-V exports a whole variable, under one name"),
            );
        }
    }

    /// Defines each variable after those that its initialiser points to. Imports wait for a use.
    pub(super) fn global_variables(&mut self) {
        let module = self.module;
        if self.target.is_vulkan() {
            return;
        }
        let defined =
            || variables(module).filter(|(_, variable)| variable.initializer.is_some()).map(|(id, _)| id);
        let edges: Vec<_> = defined()
            .flat_map(|id| {
                referenced_globals(module, id).map(move |used| (used.index() as u32, id.index() as u32))
            })
            .collect();
        let mut order: Vec<_> = defined().collect();
        if !edges.is_empty() {
            let components = Components::new(&Graph::from_edges(module.globals.len(), &edges));
            for &id in order.iter().filter(|id| components.is_on_cycle(id.index() as u32)) {
                self.origin = module.globals[id].origin;
                let error = self.error("this variable's initialiser depends on its own address");
                self.report(
                    error.with_note("SPIR-V defines each variable after everything in its initialiser"),
                );
                let ty = self.pointer_type(StorageClass::CrossWorkgroup, Ty::U8);
                self.globals[id] = Some(self.undefined(ty));
            }
            order.sort_by_key(|id| components.component_of(id.index() as u32));
        }
        for id in order {
            self.address(id);
        }
    }

    /// The value of `@name`.
    pub(super) fn address(&mut self, id: GlobalId) -> Typed {
        let global = &self.module.globals[id];
        match &global.kind {
            GlobalKind::Function(_) => Typed { id: 0, ty: self.intern(SpirvType::FunctionAddress(id)) },
            GlobalKind::Variable(variable) => self.globals[id].unwrap_or_else(|| {
                let defined = self.at(global.origin, |this| match this.target.is_vulkan() {
                    true => this.shader_variable(id, variable),
                    false => this.kernel_variable(id, variable),
                });
                *self.globals[id].insert(defined)
            }),
            GlobalKind::Alias(aliasee) => self.constant(*aliasee),
            GlobalKind::IFunc(_) => {
                self.refuse("SPIR-V has no loader that could resolve an ifunc");
                self.undefined(Ty::U8)
            }
        }
    }

    fn kernel_variable(&mut self, id: GlobalId, variable: &Variable) -> Typed {
        let global = &self.module.globals[id];
        let stored = self.lower(global.value_type);
        if let Some(builtin) = builtin_of(self.module, id) {
            return self.builtin_variable(builtin, stored);
        }
        if !variable.constant && self.module.details[id].thread_local.is_some() {
            let error = self.error("OpenCL has no `thread_local` variables");
            self.report(
                error.with_note("all work-items would share this one: use an `alloca` in the kernel"),
            );
        }
        let PrivateGlobals { escape, cast } = self.private_globals;
        let class = match global.space {
            0 if variable.constant && !escape && !cast => StorageClass::UniformConstant,
            0 | 4 => StorageClass::CrossWorkgroup,
            space => self.storage_class(space),
        };
        let initializer = variable.initializer.filter(|_| global.linkage != Linkage::AvailableExternally);
        let initial = initializer.and_then(|initializer| match self.module.constants[initializer].kind {
            ConstKind::Undef | ConstKind::Poison if class == StorageClass::UniformConstant => {
                Some(self.null(stored))
            }
            ConstKind::Undef | ConstKind::Poison => None,
            _ => Some(self.coerced(Value::Const(initializer), stored)),
        });
        let defined = self.module_variable(class, stored, initial);
        self.name(defined.id, global.name);
        self.linkage(defined.id, id, initializer.is_none());
        if variable.constant {
            self.decorate(defined.id, Decoration::Constant, &[]);
        }
        self.alignment(defined.id, global.align);
        self.decorations_from_metadata(defined.id, global.attachments);
        defined
    }

    pub fn module_variable(&mut self, class: StorageClass, stored: Ty, initial: Option<Typed>) -> Typed {
        let ty = self.pointer_type(class, stored);
        let operands: Vec<_> = [class as u32].into_iter().chain(initial.map(|initial| initial.id)).collect();
        self.declare_anew(Op::Variable, ty, &operands)
    }

    /// The one `Input` variable for a `BuiltIn`.
    pub fn builtin_variable(&mut self, builtin: u32, stored: Ty) -> Typed {
        if let Some(&known) = self.builtin_variables.get(&(builtin, stored)) {
            return known;
        }
        let variable = self.because("SPIR-V reads this value from a built-in variable.", |this| {
            let variable = this.module_variable(StorageClass::Input, stored, None);
            let name = format!("__spirv_BuiltIn{}", OperandKind::BuiltIn.enumerant_name(builtin));
            this.name_text(variable.id, &name);
            this.decorate(variable.id, Decoration::BuiltIn, &[builtin]);
            variable
        });
        self.builtin_variables.insert((builtin, stored), variable);
        variable
    }

    /// A copy in the constant address space of a variable that is never written.
    pub fn constant_copy(&mut self, id: GlobalId) -> Option<Typed> {
        let initializer = variable(self.module, id).filter(|variable| variable.constant)?.initializer?;
        let initial = self.operand(Value::Const(initializer));
        let copy = self.module_variable(StorageClass::UniformConstant, initial.ty, Some(initial));
        self.decorate(copy.id, Decoration::Constant, &[]);
        Some(copy)
    }

    /// Decorates an import, or a definition that other units may use.
    pub(super) fn linkage(&mut self, target: u32, id: GlobalId, imported: bool) {
        let name = self.module.global_name(id);
        let linkage = match self.module.globals[id].linkage {
            _ if imported => LinkageType::Import,
            Linkage::Private | Linkage::Internal | Linkage::AvailableExternally => return,
            _ if name.is_empty() => return,
            Linkage::LinkOnceOdr | Linkage::WeakOdr | Linkage::LinkOnce
                if self.target.allows("SPV_KHR_linkonce_odr") =>
            {
                LinkageType::LinkOnceODR
            }
            Linkage::LinkOnceOdr | Linkage::WeakOdr | Linkage::LinkOnce | Linkage::Weak | Linkage::Common => {
                self.weak_exports.push(name.to_owned());
                LinkageType::Export
            }
            _ => LinkageType::Export,
        };
        let head = [target, Decoration::LinkageAttributes as u32];
        self.out.annotations.push_string(Op::Decorate, &head, name, &[linkage as u32], self.origin);
    }
}
