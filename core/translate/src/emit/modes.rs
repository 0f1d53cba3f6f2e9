//! The execution modes of entry points.

use rustc_hash::FxHashMap;
use spvlab_diagnostics::Origin;
use spvlab_llvm::ir::{GlobalId, MetadataId};
use spvlab_spirv::grammar::OperandKind;
use spvlab_spirv::spv::{ExecutionMode, Op};

use super::Emitter;
use crate::queries::{CONSTRUCTORS, DESTRUCTORS, global_under, in_running_order};

pub(super) struct Mode {
    takes_ids: bool,
    /// The mode's number, then its operands.
    words: Vec<u32>,
}

impl Mode {
    pub fn new(mode: ExecutionMode, literals: impl IntoIterator<Item = u32>) -> Self {
        Self { takes_ids: false, words: [mode as u32].into_iter().chain(literals).collect() }
    }

    /// A mode whose first operand names a type or a width may be given once for each.
    fn repeats(&self, earlier: &Self) -> bool {
        let is_per_type = self.takes_ids
            || (self.words.len() == 2 && self.words[0] > ExecutionMode::LocalSizeHintId as u32);
        earlier.words[0] == self.words[0] && (!is_per_type || earlier.words.get(1) == self.words.get(1))
    }
}

pub(super) fn has_mode(modes: &[Mode], wanted: ExecutionMode) -> bool {
    modes.iter().any(|mode| mode.words[0] == wanted as u32)
}

impl Emitter<'_> {
    /// Of modes that repeat each other, the first counts.
    pub(super) fn execution_modes(&mut self, entry: u32, modes: &[Mode]) {
        for (at, mode) in modes.iter().enumerate() {
            if mode.words[0] == ExecutionMode::LocalSize as u32 && mode.words.contains(&0) {
                self.refuse("this kernel requires a work-group size of zero");
            }
            if !modes[..at].iter().any(|earlier| mode.repeats(earlier)) {
                let op = if mode.takes_ids { Op::ExecutionModeId } else { Op::ExecutionMode };
                self.out.execution_modes.push_parts(op, &[entry], &mode.words, self.origin);
            }
        }
    }

    /// The modes of `!spirv.ExecutionMode`, and those of global constructors and destructors.
    pub(super) fn stated_modes(&mut self) -> FxHashMap<GlobalId, Vec<Mode>> {
        let module = self.module;
        let mut modes = FxHashMap::<_, Vec<_>>::default();
        if let Some(named) = module.named_metadata("spirv.ExecutionMode") {
            self.origin = Origin::written(named.span);
            for &node in &named.nodes {
                if let Some((&Some(target), rest)) = module.metadata_items(node).split_first()
                    && let Some(function) = self.function_in(target)
                {
                    let mode = self.enumerant_from_metadata(OperandKind::ExecutionMode, rest);
                    modes
                        .entry(function)
                        .or_default()
                        .extend(mode.map(|(takes_ids, words)| Mode { takes_ids, words }));
                }
            }
        }
        for (table, mode) in
            [(CONSTRUCTORS, ExecutionMode::Initializer), (DESTRUCTORS, ExecutionMode::Finalizer)]
        {
            for (_, function) in in_running_order(module, table) {
                modes.entry(function).or_default().push(Mode::new(mode, []));
            }
        }
        modes
    }

    /// A function, given directly or through its `!spirv.EntryPoint` node.
    fn function_in(&self, node: MetadataId) -> Option<GlobalId> {
        let mut nodes = [node].into_iter().chain(self.module.metadata_items(node).iter().flatten().copied());
        nodes.find_map(|node| global_under(self.module, self.module.metadata_const(node)?))
    }
}
