//! Kernels as entry points, with their execution modes.

use spvlab_llvm::ir::{Function, GlobalId, MetadataId, Name, Type};
use spvlab_spirv::grammar::OperandKind;
use spvlab_spirv::spv::{ExecutionMode, ExecutionModel, Op};
use spvlab_spirv::{EntryPoint, Id, Stream};

use super::{Emitter, Ty, Typed};
use crate::call_graph::CallGraph;

use super::modes::{Mode, has_mode};

/// Kernel metadata whose integers are the operands of an execution mode, and how many it takes.
const SIZE_MODES: &[(&str, ExecutionMode, usize)] = &[
    ("reqd_work_group_size", ExecutionMode::LocalSize, 3),
    ("work_group_size_hint", ExecutionMode::LocalSizeHint, 3),
    ("max_work_group_size", ExecutionMode::MaxWorkgroupSizeINTEL, 3),
    ("intel_reqd_sub_group_size", ExecutionMode::SubgroupSize, 1),
    ("reqd_sub_group_size", ExecutionMode::SubgroupSize, 1),
    ("max_global_work_dim", ExecutionMode::MaxWorkDimINTEL, 1),
    ("num_simd_work_items", ExecutionMode::NumSIMDWorkitemsINTEL, 1),
];

impl Emitter<'_> {
    pub(super) fn is_entry_point(&self, function: &Function) -> bool {
        match self.target.is_vulkan() {
            true => self.is_shader_entry_point(function),
            false => function.convention.is_kernel(),
        }
    }

    pub(super) fn kernel_entry_points(&mut self) {
        let mut stated = self.stated_modes();
        let calls = CallGraph::new(self.module, self.builtins, &self.calls);
        for (id, function) in self.module.functions().filter(|(_, function)| !function.is_declaration()) {
            self.origin = self.module.globals[id].origin;
            if calls.is_recursive(id) {
                self.warn("this function is recursive, which OpenCL does not support");
            }
            let mut modes = stated.remove(&id).unwrap_or_default();
            let runs_itself =
                has_mode(&modes, ExecutionMode::Initializer) || has_mode(&modes, ExecutionMode::Finalizer);
            if !self.is_entry_point(function) && !runs_itself {
                continue;
            }
            modes.extend(self.attribute_modes(id));
            let entry = self.entry_function(id, function, calls.is_called(id));
            self.execution_modes(entry, &modes);
            let states_fusing = has_mode(&modes, ExecutionMode::FPFastMathDefault)
                || has_mode(&modes, ExecutionMode::ContractionOff);
            if calls.forbids_fusing(id) && !states_fusing {
                let origin = self
                    .added("This kernel can reach a multiply and an add that the IR does not let it fuse.");
                self.out.execution_modes.push(
                    Op::ExecutionMode,
                    &[entry, ExecutionMode::ContractionOff as u32],
                    origin,
                );
            }
            self.argument_strings(id);
            self.out.entry_points.push(EntryPoint {
                model: ExecutionModel::Kernel,
                function: Id(entry),
                name: self.kernel_name(id),
                interface: Vec::new(),
                origin: self.origin,
            });
        }
    }

    /// An entry point needs a name, so `@0` is called `__unnamed_0`.
    fn kernel_name(&self, id: GlobalId) -> String {
        match self.module.globals[id].name {
            Name::Number(number) => format!("__unnamed_{number}"),
            _ => self.module.global_name(id).to_owned(),
        }
    }

    /// The kernel itself, or a wrapper if it is also called or exported.
    fn entry_function(&mut self, id: GlobalId, function: &Function, is_called: bool) -> u32 {
        let kernel = self.function(id, function);
        let (result, _) = self.result_and_params(kernel.ty);
        if result != Ty::VOID {
            self.refuse("a global constructor or destructor returns nothing");
        }
        if self.is_entry_point(function) && !is_called {
            return kernel.id;
        }
        self.because("An entry point cannot be called or exported, so the kernel gets a wrapper.", |this| {
            let (wrapper, mut text) = (Typed { id: this.fresh_id(), ..kernel }, Stream::default());
            let params = this.function_header(id, function, wrapper, &mut text);
            let arguments: Vec<_> = params.iter().map(|param| param.id).collect();
            text.push(Op::Label, &[this.fresh_id()], this.origin);
            text.push_parts(
                Op::FunctionCall,
                &[this.type_id(result), this.fresh_id(), kernel.id],
                &arguments,
                this.origin,
            );
            text.push(Op::Return, &[], this.origin);
            text.push(Op::FunctionEnd, &[], this.origin);
            this.out.functions.append(&mut text);
            wrapper.id
        })
    }

    fn attribute_modes(&self, id: GlobalId) -> Vec<Mode> {
        let module = self.module;
        let items =
            |kind| Some(module.metadata_items(module.attached(module.globals[id].attachments, kind)?));
        let mut modes = Vec::new();
        for &(kind, mode, count) in SIZE_MODES {
            let Some(sizes) = items(kind).filter(|sizes| !sizes.is_empty()) else { continue };
            if OperandKind::ExecutionMode
                .enumerant(mode as u32)
                .is_some_and(|it| self.permits(it.requirements()))
            {
                let size = |at| sizes.get(at).and_then(|&size| self.metadata_int(size)).unwrap_or(1) as u32;
                modes.push(Mode::new(mode, (0..count).map(size)));
            }
        }
        let hint = items("vec_type_hint").and_then(|items| self.vector_type_hint((*items.first()?)?));
        modes.extend(hint.map(|hint| Mode::new(ExecutionMode::VecTypeHint, [hint])));
        modes
    }

    /// The component's code in the low half, and the number of components in the high half.
    fn vector_type_hint(&self, sample: MetadataId) -> Option<u32> {
        let types = &self.module.types;
        let ty = self.module.constants[self.module.metadata_const(sample)?].ty;
        let code = match types[types.scalar(ty)] {
            Type::Int(bits @ (8 | 16 | 32 | 64)) => bits.ilog2() - 3,
            Type::Float(kind) if kind.bits() <= 64 => kind.bits().ilog2(),
            _ => return None,
        };
        Some(types.lanes(ty).unwrap_or(0) << 16 | code)
    }

    /// SPIR-V has no instruction for the source types of arguments. Runtimes that answer
    /// `clGetKernelArgInfo` read them from strings of this form.
    fn argument_strings(&mut self, id: GlobalId) {
        let module = self.module;
        for kind in ["kernel_arg_type", "kernel_arg_type_qual"] {
            let Some(list) = module.attached(module.globals[id].attachments, kind) else { continue };
            let values = module.metadata_items(list).iter().map(|item| module.metadata_string((*item)?));
            if let Some(values) =
                values.collect::<Option<Vec<_>>>().filter(|values| values.iter().any(|it| !it.is_empty()))
            {
                let text = format!("{kind}.{}.{},", self.kernel_name(id), values.join(","));
                self.because("Runtimes read the kernel's argument metadata from this string.", |this| {
                    this.string(&text)
                });
            }
        }
    }
}
