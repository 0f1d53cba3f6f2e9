//! What emission does differently for Vulkan.

use spvlab_llvm::ir::{BlockId, Function, GlobalId, TypeId, Variable};
use spvlab_spirv::spv::StorageClass;

use super::function::Operation;
use super::{Emitter, SpirvType, Typed};

#[derive(Default)]
pub(super) struct State {}

impl Emitter<'_> {
    fn refuse_shader(&mut self) -> Typed {
        self.refuse("this has no translation for Vulkan");
        Typed::NONE
    }

    pub(super) fn shader_storage_class(&mut self, _space: u32) -> StorageClass {
        StorageClass::Function
    }

    pub(super) fn shader_handle_type(&mut self, _ty: TypeId) -> Option<SpirvType> {
        None
    }

    /// Called at a variable's first use.
    pub(super) fn shader_variable(&mut self, _id: GlobalId, _variable: &Variable) -> Typed {
        self.refuse_shader()
    }

    pub(super) fn is_shader_entry_point(&self, _function: &Function) -> bool {
        false
    }

    /// Called after all functions.
    pub(super) fn shader_entry_points(&mut self) {
        self.refuse_shader();
    }

    /// Called right before a block's terminator.
    pub(super) fn structured_merge(&mut self, _block: BlockId) {}

    /// Asked first about each instruction but phis and terminators. `None` leaves it to the shared code.
    pub(super) fn shader_operation(&mut self, _operation: &Operation<'_>) -> Option<Typed> {
        None
    }
}
