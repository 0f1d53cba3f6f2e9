//! One scan that finds out which functions need which passes.

use spvlab_llvm::ir::{Access, Body, ByForm, EntityRef, GlobalId, InstId, Module, Opcode};

use super::memory::{self, StoredTypes};
use super::{allocas, atomics, bitcasts, booleans, switches};
use crate::Target;
use crate::intrinsics::Callees;

bitflags::bitflags! {
    #[derive(Clone, Copy, Default)]
    pub struct Needs: u8 {
        const ALLOCAS = 1 << 0;
        const ATOMICS = 1 << 1;
        const INTRINSICS = 1 << 2;
        const MEMORY_LAYOUT = 1 << 3;
        const BITCASTS = 1 << 4;
        const SWITCHES = 1 << 5;
        const BOOLEANS = 1 << 6;
    }
}

/// A pass creates a need only by adding instructions, so a function is scanned again only if it grew.
pub struct Survey<'t> {
    pub target: &'t Target,
    pub callees: Callees,
    pub stored: StoredTypes<'t>,
    /// For each global, how many instructions it had when it was scanned, and what they needed.
    findings: Vec<(usize, Needs)>,
    is_current: bool,
    /// What any function needs or needed.
    all: Needs,
}

impl<'t> Survey<'t> {
    pub fn new(target: &'t Target) -> Self {
        let (callees, stored) = (Callees::default(), StoredTypes::new(target));
        Self { target, callees, stored, findings: Vec::new(), is_current: false, all: Needs::empty() }
    }

    pub fn note_change(&mut self) {
        self.is_current = false;
    }

    pub fn functions_with(&mut self, module: &Module, need: Needs) -> Vec<GlobalId> {
        if !std::mem::replace(&mut self.is_current, true) {
            self.update(module);
        }
        let candidates = if self.all.intersects(need) { &module.order[..] } else { &[] };
        candidates.iter().copied().filter(|id| self.findings[id.index()].1.intersects(need)).collect()
    }

    fn update(&mut self, module: &Module) {
        self.callees.update(module, self.target);
        self.findings.resize(module.globals.len(), (0, Needs::empty()));
        let mut by_form = ByForm::default();
        for (id, function) in module.functions() {
            let body = &function.body;
            if self.findings[id.index()].0 != body.insts.len() {
                let mut needs = Needs::empty();
                let needless = |is_in_entry| if is_in_entry { Needs::ALLOCAS } else { Needs::empty() };
                by_form.survey(
                    body,
                    #[inline(always)]
                    |inst| self.needs_of(module, body, inst),
                    |found, is_in_entry| needs |= found - needless(is_in_entry),
                );
                self.findings[id.index()] = (body.insts.len(), needs);
                self.all |= needs;
            }
        }
    }

    /// Asks each pass only about the opcodes that it rewrites. Inlined here, their tests shrink to a
    /// few loads.
    #[inline(always)]
    fn needs_of(&mut self, module: &Module, body: &Body, inst: InstId) -> Needs {
        use Opcode::{
            Alloca, AtomicRmw, Binary, Call, Cast, CmpXchg, ExtractElement, GetElementPtr, ICmp,
            InsertElement, Load, Store, Switch,
        };
        let target = self.target;
        macro_rules! ask {
            (MEMORY_LAYOUT) => { ask!(MEMORY_LAYOUT if memory::type_needing_work(module, &mut self.stored, body, inst).is_some()) };
            (ATOMICS) => { ask!(ATOMICS if atomics::is_missing(module, target, body, inst)) };
            (BOOLEANS) => { ask!(BOOLEANS if booleans::uses_as_number(module, body, inst)) };
            ($need:ident if $holds:expr) => { if $holds { Needs::$need } else { Needs::empty() } };
        }
        match &body[inst].op {
            Load(Access { ordering: None, .. }) => ask!(MEMORY_LAYOUT),
            Store(Access { ordering: None, .. }) => ask!(MEMORY_LAYOUT),
            Load(_) | Store(_) | CmpXchg { .. } | AtomicRmw { .. } => ask!(MEMORY_LAYOUT) | ask!(ATOMICS),
            GetElementPtr { .. } => ask!(MEMORY_LAYOUT) | ask!(BOOLEANS),
            Alloca { .. } => {
                ask!(MEMORY_LAYOUT) | ask!(BOOLEANS) | ask!(ALLOCAS if allocas::is_fixed(body, inst))
            }
            Call(_) => ask!(INTRINSICS if self.callees.needs_work(module, body, inst)),
            Switch => ask!(SWITCHES if switches::is_unfit(module, body, inst)),
            Cast(_) => ask!(BOOLEANS) | ask!(BITCASTS if bitcasts::is_missing(module, target, body, inst)),
            Binary(_) | ICmp(_) | ExtractElement | InsertElement => ask!(BOOLEANS),
            _ => Needs::empty(),
        }
    }
}
