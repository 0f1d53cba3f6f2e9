//! Reads an entry point's signature from the module.

use std::collections::BTreeMap;

use spvlab_spirv::grammar::OperandKind;
use spvlab_spirv::spv::{BuiltIn, Decoration, ExecutionMode, ExecutionModel, Op, StorageClass};
use spvlab_spirv::{Id, Inst, Module};

use super::parameters::Target;
use super::variables::storage_class;
use super::{Decoded, Decoder, refuse};
use crate::{Constant, EntryPoint, Limits, Report};

fn entry_instructions(module: &Module) -> impl Iterator<Item = Inst<'_>> {
    module.globals().filter(|inst| inst.op() == Op::EntryPoint)
}

pub fn entry_names(module: &Module) -> Vec<String> {
    entry_instructions(module).map(|entry| entry.string_arg(2).to_string()).collect()
}

/// An entry point's signature under these specialisation constants, or the reason that it cannot be run.
pub fn entry_point(module: &Module, name: &str, constants: &[(u32, u64)]) -> Result<EntryPoint, Box<Report>> {
    let mut decoder = Decoder::new(module, constants, Limits::default());
    let described = decoder.find_entry(name).and_then(|entry| decoder.describe(entry));
    described.map(|(entry, _)| entry).map_err(|refusal| decoder.report(refusal))
}

impl<'m> Decoder<'m> {
    pub fn find_entry(&self, name: &str) -> Decoded<Inst<'m>> {
        let found = entry_instructions(self.module).find(|entry| entry.string_arg(2) == name);
        found.map_or_else(|| refuse(format!("the module has no entry point `{}`", name.escape_debug())), Ok)
    }

    /// The signature, and for each parameter what takes its argument.
    pub fn describe(&mut self, entry: Inst<'m>) -> Decoded<(EntryPoint, Vec<Target>)> {
        self.enter(entry);
        let (name, function) = (entry.string_arg(2).to_string(), entry.id_arg(1));
        let holders: Vec<_> = match ExecutionModel::from_u32(entry.arg(0)) {
            Some(ExecutionModel::Kernel) => {
                self.parameters(function)?.into_iter().map(|id| vec![id]).collect()
            }
            Some(ExecutionModel::GLCompute) => self.bindings(),
            _ => {
                let model = OperandKind::ExecutionModel.enumerant_name(entry.arg(0));
                return refuse(format!("cannot run a {model} shader: only kernels and compute shaders run"));
            }
        };
        let (mut parameters, mut targets) = (Vec::new(), Vec::new());
        for ids in holders {
            for target in self.targets(ids)? {
                parameters.push(self.parameter(&target, parameters.len())?);
                targets.push(target);
            }
        }
        self.enter(entry);
        let entry = EntryPoint {
            name,
            is_shader: self.is_shader,
            parameters,
            local_size: self.local_size(function)?,
            sub_group_size: self.execution_mode(function, ExecutionMode::SubgroupSize).map(|size| size[0]),
            dimensions: self.dimensions_read(),
            constants: self.module.globals().filter_map(|inst| self.specialisation_constant(inst)).collect(),
        };
        Ok((entry, targets))
    }

    /// A shader's resources by set and binding, and then its push constants.
    fn bindings(&self) -> Vec<Vec<Id>> {
        let mut bindings = BTreeMap::<_, Vec<_>>::new();
        for variable in self.module.globals().filter(|inst| inst.is_variable()) {
            let id = variable.result_id().unwrap_or_default();
            let set = self.decorations.value(id, None, Decoration::DescriptorSet).unwrap_or(0);
            if storage_class(variable) == Some(StorageClass::PushConstant) {
                bindings.entry((u32::MAX, u32::MAX)).or_default().push(id);
            } else if let Some(binding) = self.decorations.value(id, None, Decoration::Binding) {
                bindings.entry((set, binding)).or_default().push(id);
            }
        }
        bindings.into_values().collect()
    }

    fn execution_mode(&self, function: Id, mode: ExecutionMode) -> Option<&'m [u32]> {
        let mut modes =
            self.module.globals().filter(|inst| matches!(inst.op(), Op::ExecutionMode | Op::ExecutionModeId));
        modes.find_map(|inst| inst.args().strip_prefix(&[function.0, mode as u32]))
    }

    /// A constant decorated as the work-group size wins over the execution modes.
    fn local_size(&mut self, function: Id) -> Decoded<Option<[u32; 3]>> {
        let is_size = |id| self.decorations.has_with(id, Decoration::BuiltIn, BuiltIn::WorkgroupSize as u32);
        let mut composites = self
            .module
            .globals()
            .filter(|inst| matches!(inst.op(), Op::ConstantComposite | Op::SpecConstantComposite));
        let constant = composites.find(|inst| inst.result_id().is_some_and(is_size)).map(Inst::args);
        if let Some(&[x, y, z]) = constant.or(self.execution_mode(function, ExecutionMode::LocalSizeId)) {
            let mut size = |id| self.required_constant(Id(id)).map(|size| size as u32);
            return Ok(Some([size(x)?, size(y)?, size(z)?]));
        }
        Ok(self.execution_mode(function, ExecutionMode::LocalSize).and_then(|size| size.try_into().ok()))
    }

    /// The highest component that is taken from an invocation's or a group's id.
    fn dimensions_read(&mut self) -> usize {
        let module = self.module;
        let component = |inst: Inst| {
            let (mut vector, index) = match (inst.op(), inst.args()) {
                (Op::CompositeExtract, &[vector, index]) => (Id(vector), index.into()),
                (Op::AccessChain | Op::InBoundsAccessChain | Op::VectorExtractDynamic, &[vector, index]) => {
                    (Id(vector), module.constant_int(Id(index))?)
                }
                _ => return None,
            };
            vector =
                module.def(vector).filter(|load| load.op() == Op::Load).map_or(vector, |load| load.id_arg(0));
            let builtin = BuiltIn::from_u32(self.decorations.value(vector, None, Decoration::BuiltIn)?)?;
            matches!(builtin, BuiltIn::GlobalInvocationId | BuiltIn::LocalInvocationId | BuiltIn::WorkgroupId)
                .then_some(index)
        };
        module.insts().filter_map(component).max().unwrap_or(0).min(2) as usize + 1
    }

    fn specialisation_constant(&mut self, inst: Inst) -> Option<Constant> {
        let id = inst.result_id()?;
        let spec_id = self.decorations.value(id, None, Decoration::SpecId)?;
        let name = self.given_name(id).unwrap_or_else(|| format!("constant {spec_id}"));
        Some(Constant { spec_id, name, scalar: self.type_of(id).ok()?.component(), bits: self.known(id)? })
    }
}
