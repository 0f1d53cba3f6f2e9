//! The capabilities, extensions and models that a module declares.

use super::Facts;
use crate::grammar::{Extension, ExtensionSet, OperandKind};
use crate::spv::{AddressingModel, Capability, MemoryModel, Op};
use crate::{Inst, InstIndex};

#[derive(Default)]
pub(in crate::validate) struct Features {
    /// A bit for each capability, whether declared or implied.
    capabilities: Vec<u64>,
    pub extensions: ExtensionSet,
    pub addressing: Option<AddressingModel>,
    pub memory_model: Option<MemoryModel>,
    pub model_declaration: Option<InstIndex>,
}

impl Features {
    pub fn declare(&mut self, inst: Inst<'_>) {
        match inst.op() {
            Op::Capability => self.enable(inst.arg(0)),
            Op::Extension => {
                if let Some(extension) = Extension::named(&inst.string_arg(0).to_string()) {
                    self.extensions.insert(extension);
                }
            }
            _ if self.model_declaration.is_none() => {
                self.addressing = AddressingModel::from_u32(inst.arg(0));
                self.memory_model = MemoryModel::from_u32(inst.arg(1));
                self.model_declaration = Some(inst.index());
            }
            _ => {}
        }
    }

    fn enable(&mut self, declared: u32) {
        let mut pending = vec![declared];
        while let Some(capability) = pending.pop() {
            let word = capability as usize / 64;
            self.capabilities.resize(self.capabilities.len().max(word + 1), 0);
            self.capabilities[word] |= 1 << (capability % 64);
            let item = OperandKind::Capability.enumerant(capability);
            let implied = item.into_iter().flat_map(|item| item.requirements().capabilities());
            pending.extend(implied.filter(|&&implied| !self.enables(implied)));
        }
    }

    #[inline]
    pub fn enables(&self, capability: u32) -> bool {
        self.capabilities.get(capability as usize / 64).is_some_and(|word| word >> (capability % 64) & 1 != 0)
    }

    /// 0 where pointers have no width.
    pub fn pointer_width(&self) -> u32 {
        match self.addressing {
            Some(AddressingModel::Physical32) => 32,
            Some(AddressingModel::Physical64) => 64,
            _ => 0,
        }
    }

    #[inline]
    pub fn is_logical(&self) -> bool {
        self.addressing == Some(AddressingModel::Logical)
    }

    /// Whether some or all storage classes have pointers that are not addresses.
    #[inline]
    pub fn has_logical_pointers(&self) -> bool {
        self.is_logical() || self.addressing == Some(AddressingModel::PhysicalStorageBuffer64)
    }
}

impl Facts<'_> {
    #[inline]
    pub fn has(&self, capability: Capability) -> bool {
        self.features.enables(capability as u32)
    }

    pub fn has_any(&self, capabilities: &[Capability]) -> bool {
        capabilities.iter().any(|&capability| self.has(capability))
    }

    pub fn has_extension(&self, name: &str) -> bool {
        self.features.extensions.contains_named(name)
    }

    #[inline]
    pub fn is_shader(&self) -> bool {
        self.has(Capability::Shader)
    }
}
