//! Entry points and their execution modes, from the attributes that clang gives them.

use spvlab_llvm::ir::{AttributeValue, Function, GlobalId, TypeId};
use spvlab_spirv::spv::{ExecutionMode, ExecutionModel};
use spvlab_spirv::{EntryPoint, Id};

use crate::emit::Emitter;
use crate::emit::modes::Mode;
use crate::passes::shader::{names_library, stage_of};
use crate::queries::result_type;

fn model_of(stage: &str) -> Option<ExecutionModel> {
    match stage {
        "compute" => Some(ExecutionModel::GLCompute),
        "vertex" => Some(ExecutionModel::Vertex),
        "pixel" => Some(ExecutionModel::Fragment),
        _ => None,
    }
}

impl<'m> Emitter<'m> {
    pub(in crate::emit) fn is_shader_entry_point(&self, function: &Function) -> bool {
        stage_of(self.module, function).is_some()
    }

    fn entries(&self) -> &[GlobalId] {
        self.shader.entries.get_or_init(|| {
            let is_entry = |(_, function): &(_, &Function)| {
                !function.is_declaration() && self.is_shader_entry_point(function)
            };
            self.module.functions().filter(is_entry).map(|(id, _)| id).collect()
        })
    }

    pub(super) fn is_library(&self) -> bool {
        names_library(self.target) || self.entries().is_empty()
    }

    /// The entry point being emitted or, within another function, all that may call it.
    fn current_entries(&self) -> Vec<&'m Function> {
        let entries = || self.entries().iter().filter_map(|&id| self.module.function(id));
        let own = entries().find(|function| std::ptr::eq(&function.body, self.frame.body));
        own.map_or_else(|| entries().collect(), |own| vec![own])
    }

    pub(super) fn is_in_fragment_shader(&self) -> bool {
        let model = |function| stage_of(self.module, function).and_then(model_of);
        self.current_entries().into_iter().any(|function| model(function) == Some(ExecutionModel::Fragment))
    }

    fn attribute_string(&self, function: &Function, key: &str) -> Option<&'m str> {
        match self.module.attribute(function.attributes.function, key)? {
            AttributeValue::String(text) => Some(&self.module.names[text]),
            _ => None,
        }
    }

    fn workgroup_size(&self, function: &Function) -> Option<[u32; 3]> {
        let sizes = self.attribute_string(function, "hlsl.numthreads")?.split(',');
        let sizes = sizes.map(|size| size.trim().parse().ok().filter(|&size| size > 0));
        sizes.collect::<Option<Vec<u32>>>()?.try_into().ok()
    }

    pub(super) fn common_workgroup_size(&mut self) -> [u32; 3] {
        let mut sizes: Vec<_> =
            self.current_entries().iter().filter_map(|function| self.workgroup_size(function)).collect();
        sizes.dedup();
        if sizes.len() != 1 {
            self.refuse(
                "the workgroup's size is known only where the entry points agree on one `hlsl.numthreads`",
            );
        }
        sizes.first().copied().unwrap_or([1; 3])
    }

    /// Called after all functions.
    pub(in crate::emit) fn shader_entry_points(&mut self) {
        let mut stated = self.stated_modes();
        for id in self.entries().to_vec() {
            let Some(function) = self.module.function(id) else { continue };
            let stage = stage_of(self.module, function).unwrap_or_default();
            self.origin = self.module.globals[id].origin;
            let Some(model) = model_of(stage) else {
                self.refuse(format!(
                    "the stage `{stage}` has no translation: `compute`, `vertex` and `pixel` have"
                ));
                continue;
            };
            if !function.body.params.is_empty() || result_type(self.module, id) != TypeId::VOID {
                self.refuse("a shader's entry point has no parameters and no result");
            }
            let entry = self.function(id, function).id;
            let mut modes = self.shader_modes(function, model);
            modes.extend(stated.remove(&id).unwrap_or_default());
            self.execution_modes(entry, &modes);
            let name = self.module.global_name(id).to_owned();
            self.out.entry_points.push(EntryPoint {
                model,
                function: Id(entry),
                name,
                interface: Vec::new(),
                origin: self.origin,
            });
        }
    }

    fn shader_modes(&mut self, function: &Function, model: ExecutionModel) -> Vec<Mode> {
        let mut modes = Vec::new();
        match (model, self.workgroup_size(function)) {
            (ExecutionModel::GLCompute, Some(size)) => modes.push(Mode::new(ExecutionMode::LocalSize, size)),
            (ExecutionModel::GLCompute, None) => {
                self.refuse("a compute shader needs an attribute like `\"hlsl.numthreads\"=\"8,1,1\"`")
            }
            (ExecutionModel::Fragment, _) => {
                modes.push(Mode::new(ExecutionMode::OriginUpperLeft, []));
                modes.extend(self.shader.writes_depth.then(|| Mode::new(ExecutionMode::DepthReplacing, [])));
            }
            _ => {}
        }
        if self.attribute_string(function, "enable-maximal-reconvergence") == Some("true")
            && self.need_extension("SPV_KHR_maximal_reconvergence", "maximal reconvergence")
        {
            modes.push(Mode::new(ExecutionMode::MaximallyReconvergesKHR, []));
        }
        modes
    }
}
