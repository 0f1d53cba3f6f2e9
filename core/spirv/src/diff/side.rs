//! One of the two modules, with fingerprints of its globals that no id or order affects.

use std::hash::{BuildHasher, Hash};

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::grammar::Class;
use crate::spv::{Decoration, Op};
use crate::{Id, Inst, Module};

/// A fingerprint takes in the operands of operands, this many levels deep.
const DEPTH: usize = 8;

/// The ways to recognise a global or a function, the most exacting first.
#[derive(Clone, Copy)]
pub(super) enum Trait {
    /// Its content with all names and decorations.
    Everything,
    /// Its linkage name, entry-point name or `OpName`.
    Name,
    Content,
}

/// By id; 0 for what is local to a function.
type Fingerprints = Vec<usize>;

pub(super) struct Side<'m> {
    pub module: &'m Module,
    /// All that is outside functions.
    pub globals: Vec<Inst<'m>>,
    pub functions: IndexMap<Id, Vec<Inst<'m>>, FxBuildHasher>,
    names: FxHashMap<Id, usize>,
    everything: Fingerprints,
    content: Fingerprints,
}

fn hash(value: impl Hash) -> usize {
    FxBuildHasher.hash_one(value) as usize
}

fn lookup(fingerprints: &[usize], id: Id) -> usize {
    fingerprints.get(id.index()).copied().unwrap_or(0)
}

/// Hashes `inst` without its result, with `of` in place of each id.
fn fingerprint(inst: Inst<'_>, of: impl Fn(Id) -> usize) -> usize {
    let start = hash((inst.info().opcode, inst.result_type().map(&of)));
    inst.operands().fold(start, |so_far, operand| match operand.is_id() {
        true => hash((so_far, of(operand.id()))),
        false => hash((so_far, operand.words)),
    })
}

impl<'m> Side<'m> {
    pub fn new(module: &'m Module) -> Self {
        let (globals, functions, names, everything, content) = Default::default();
        let mut side = Self { module, globals, functions, names, everything, content };
        let mut current = None;
        for inst in module.insts() {
            current = inst.result_id().filter(|_| inst.op() == Op::Function).or(current);
            match current {
                Some(function) => side.functions.entry(function).or_default().push(inst),
                None => side.globals.push(inst),
            }
            current = current.filter(|_| inst.op() != Op::FunctionEnd);
        }
        side.collect_names();
        side.everything = side.refine(&side.descriptions());
        side.content = side.refine(&vec![0; module.id_limit()]);
        side
    }

    pub fn defined_ids(&self) -> impl Iterator<Item = Id> {
        self.module.insts().filter_map(Inst::result_id)
    }

    /// The globals that have ids, and then the functions.
    pub fn declared_ids(&self) -> impl DoubleEndedIterator<Item = Id> {
        self.globals.iter().filter_map(|inst| inst.result_id()).chain(self.functions.keys().copied())
    }

    pub fn recognise(&self, id: Id, by: Trait) -> Option<usize> {
        match by {
            Trait::Everything => Some(lookup(&self.everything, id)),
            Trait::Name => self.names.get(&id).copied(),
            Trait::Content => Some(lookup(&self.content, id)),
        }
    }

    /// What an instruction of a function is aligned by: all but the ids of locals and of callees.
    pub fn shape(&self, inst: Inst<'_>) -> usize {
        fingerprint(inst, |id| if self.functions.contains_key(&id) { 0 } else { lookup(&self.content, id) })
    }

    /// A linkage name or an entry point's name outranks an `OpName`.
    fn collect_names(&mut self) {
        for &inst in &self.globals {
            let (target, at) = match inst.op() {
                Op::EntryPoint => (inst.id_arg(1), 2),
                Op::Name if !self.names.contains_key(&inst.id_arg(0)) => (inst.id_arg(0), 1),
                Op::Decorate if inst.arg(1) == Decoration::LinkageAttributes as u32 => (inst.id_arg(0), 2),
                _ => continue,
            };
            let kind = self.module.def(target).map(|definition| definition.info().opcode);
            self.names.insert(target, hash((kind, inst.op() == Op::EntryPoint, inst.string_arg(at))));
        }
    }

    /// For each id, a sum over its names, decorations, entry points and execution modes.
    fn descriptions(&self) -> Fingerprints {
        let mut sums = vec![0usize; self.module.id_limit()];
        let describes = |inst: &&Inst<'_>| {
            matches!(inst.info().class, Class::Debug | Class::Annotation | Class::ModeSetting)
        };
        for &inst in self.globals.iter().filter(describes) {
            let description = fingerprint(inst, |_| 0);
            inst.for_each_id(|_, id| {
                if let Some(sum) = sums.get_mut(id.index()) {
                    *sum = sum.wrapping_add(description);
                }
            });
        }
        sums
    }

    /// Mixes each global's `own` value with what it is built from. Functions come last and once,
    /// as bodies are long.
    fn refine(&self, own: &[usize]) -> Fingerprints {
        let mut current = own.to_vec();
        for _ in 0..DEPTH {
            let defined = self.globals.iter().filter_map(|&inst| Some((inst.result_id()?, inst)));
            let mix = |(id, inst): (Id, _)| {
                (id, hash((own[id.index()], fingerprint(inst, |id| lookup(&current, id)))))
            };
            let next: Vec<_> = defined.map(mix).collect();
            next.into_iter().for_each(|(id, fingerprint)| current[id.index()] = fingerprint);
        }
        let of_body = |body: &[Inst<'_>]| {
            body.iter().fold(0, |so_far, &inst| hash((so_far, fingerprint(inst, |id| lookup(&current, id)))))
        };
        let functions: Vec<_> =
            self.functions.iter().map(|(id, body)| (id, hash((own[id.index()], of_body(body))))).collect();
        functions.into_iter().for_each(|(id, fingerprint)| current[id.index()] = fingerprint);
        current
    }
}
