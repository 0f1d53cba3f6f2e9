//! Carries what is known of the entry points down the call graph.

use spvlab_graph::{Components, Graph};

use super::{Facts, Role, Stages};
use crate::spv::ExecutionMode;

impl Facts<'_> {
    /// Gives each function the stages that reach it, and finds those that are recursive.
    pub(super) fn trace_calls(&mut self) {
        for entry in &self.entry_points {
            let groups = [ExecutionMode::DerivativeGroupQuadsKHR, ExecutionMode::DerivativeGroupLinearKHR];
            let lacks_derivatives = entry.stage.any(Stages::WORKGROUPS)
                && groups.iter().all(|&mode| self.mode(entry.function, mode).is_none());
            self.has_lost_entry_point |= self.role(entry.function) != Role::Function;
            if self.role(entry.function) == Role::Function {
                let position = self.definition(entry.function).block as usize;
                let function = &mut self.outline.functions[position];
                function.is_entry_point = true;
                function.stages |= entry.stage;
                function.stages |= if lacks_derivatives { Stages::WITHOUT_DERIVATIVES } else { Stages::NONE };
            }
        }

        let calls = self.outline.calls.iter().filter(|&&(_, callee)| self.role(callee) == Role::Function);
        let edges: Vec<_> = calls.map(|&(caller, callee)| (caller, self.definition(callee).block)).collect();
        let functions = &mut self.outline.functions;
        let graph = Graph::from_edges(functions.len(), &edges);
        let components = Components::new(&graph);
        for members in (0..components.count()).map(|component| components.members(component)) {
            let sources = members.iter().flat_map(|&member| graph.predecessors(member)).chain(members);
            let stages = sources.map(|&source| functions[source as usize].stages).collect();
            for &member in members {
                functions[member as usize].stages = stages;
                functions[member as usize].is_recursive = components.is_on_cycle(member);
            }
        }
    }
}
