//! One input, sorted into the parts that the linker treats differently.

use std::cell::OnceCell;
use std::ops::Range;

use rustc_hash::FxHashMap;
use spvlab_diagnostics::{Diagnostic, Span};

use super::{Diagnostics, Place};
use crate::grammar::Class;
use crate::layout::Layouts;
use crate::names::Names;
use crate::spv::{Decoration, Op};
use crate::{Id, Inst, InstIndex, Module, types};

/// Decoration groups are spelt out, which multiplies their sizes. A unit may grow to this many.
const MAX_DECORATIONS: usize = 1 << 22;

/// An id of one of the units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Entity {
    pub unit: u16,
    pub id: Id,
}

impl Entity {
    pub fn unit<'u, 'm>(self, units: &'u [Unit<'m>]) -> &'u Unit<'m> {
        &units[usize::from(self.unit)]
    }
}

/// One decoration of one target, whether it is applied directly or through a group.
#[derive(Clone, Copy)]
pub(super) struct Annotation<'m> {
    pub target: Id,
    pub member: Option<u32>,
    pub inst: Inst<'m>,
}

impl<'m> Annotation<'m> {
    fn direct(inst: Inst<'m>) -> Self {
        Self { target: inst.id_arg(0), member: names_member(inst).then(|| inst.arg(1)), inst }
    }

    /// The decoration and its parameters.
    pub fn words(&self) -> &'m [u32] {
        &self.inst.args()[1 + usize::from(names_member(self.inst))..]
    }

    pub fn is(&self, decoration: Decoration) -> bool {
        self.member.is_none() && self.words()[0] == decoration as u32
    }

    pub fn has_ids(&self) -> bool {
        self.inst.operands().skip(1).any(|operand| operand.is_id())
    }
}

fn names_member(inst: Inst<'_>) -> bool {
    matches!(inst.op(), Op::MemberDecorate | Op::MemberDecorateString | Op::MemberDecorateIdEXT)
}

pub(super) struct Function {
    pub id: Id,
    /// With the line information that comes just before it.
    pub insts: Range<u32>,
    pub has_body: bool,
}

pub(super) struct Unit<'m> {
    pub number: u16,
    pub module: &'m Module,
    /// Capabilities, extensions, the memory model, entry points and execution modes.
    pub modes: Vec<Inst<'m>>,
    /// Imports, strings, sources, types, constants, variables and debug information.
    pub globals: Vec<Inst<'m>>,
    pub names: Vec<Inst<'m>>,
    /// Sorted by target.
    pub annotations: Vec<Annotation<'m>>,
    pub functions: Vec<Function>,
    /// Non-semantic instructions between and after the functions.
    pub trailing: Vec<Inst<'m>>,
    /// The `OpLine` in force at a global variable.
    pub lines: FxHashMap<Id, Inst<'m>>,
    layouts: OnceCell<Layouts<'m>>,
    id_names: OnceCell<Names>,
}

impl<'m> Unit<'m> {
    pub fn new(module: &'m Module, number: u16, diagnostics: &mut Diagnostics) -> Self {
        let (modes, globals, names, annotations, functions, trailing, lines, layouts, id_names) =
            Default::default();
        let mut unit = Self {
            number,
            module,
            modes,
            globals,
            names,
            annotations,
            functions,
            trailing,
            lines,
            layouts,
            id_names,
        };
        let group_uses = unit.sort_instructions();
        unit.annotations.sort_by_key(|annotation| annotation.target);
        if let Err(inst) = unit.expand_groups(&group_uses) {
            let message = format!("decoration groups give this unit more than {MAX_DECORATIONS} decorations");
            diagnostics.push(Diagnostic::error(unit.place(inst), message));
        }
        unit
    }

    /// Returns the instructions that apply decoration groups.
    fn sort_instructions(&mut self) -> Vec<Inst<'m>> {
        let mut group_uses = Vec::new();
        let mut line: Option<Inst<'m>> = None;
        let mut insts = self.module.insts();
        while let Some(inst) = insts.next() {
            match inst.op() {
                Op::Function => {
                    let index = inst.index().0;
                    let start = line.take().map(|line| line.index().0).filter(|&at| at + 1 == index);
                    let mut has_body = false;
                    let end = insts.find(|inst| {
                        has_body |= inst.op() == Op::Label;
                        inst.op() == Op::FunctionEnd
                    });
                    let end = end.map_or(self.module.len() as u32, |end| end.index().0 + 1);
                    let id = inst.result_id().unwrap_or_default();
                    self.functions.push(Function { id, insts: start.unwrap_or(index)..end, has_body });
                }
                Op::Line => line = Some(inst),
                Op::NoLine => line = None,
                Op::Name | Op::MemberName | Op::ModuleProcessed => self.names.push(inst),
                Op::GroupDecorate | Op::GroupMemberDecorate => group_uses.push(inst),
                Op::DecorationGroup => {}
                Op::Extension => self.modes.push(inst),
                _ if inst.info().class == Class::Annotation => {
                    self.annotations.push(Annotation::direct(inst))
                }
                _ if inst.info().class == Class::ModeSetting => self.modes.push(inst),
                _ if !self.functions.is_empty() => self.trailing.push(inst),
                _ => {
                    self.lines.extend(inst.result_id().filter(|_| inst.is_variable()).zip(line));
                    self.globals.push(inst);
                }
            }
        }
        group_uses
    }

    /// Gives each target its own copies of its groups' decorations. Fails at the use that is too much.
    fn expand_groups(&mut self, group_uses: &[Inst<'m>]) -> Result<(), Inst<'m>> {
        let mut applied = Vec::new();
        for &inst in group_uses {
            let shared = self.annotations_of(inst.id_arg(0));
            let stride = if inst.op() == Op::GroupMemberDecorate { 2 } else { 1 };
            for target in inst.args()[1..].chunks(stride) {
                if applied.len() + shared.len() > MAX_DECORATIONS {
                    return Err(inst);
                }
                let (target, member) = (Id(target[0]), target.get(1).copied());
                applied.extend(shared.iter().map(|shared| Annotation { target, member, inst: shared.inst }));
            }
        }
        self.annotations.append(&mut applied);
        self.annotations.sort_by_key(|annotation| annotation.target);
        Ok(())
    }

    pub fn entity(&self, id: Id) -> Entity {
        Entity { unit: self.number, id }
    }

    pub fn place(&self, inst: Inst<'_>) -> Place {
        Place { unit: self.number, inst: inst.index() }
    }

    /// The place of the definition of `id`.
    pub fn place_of(&self, id: Id) -> Place {
        Place { unit: self.number, inst: self.module.def_index(id).unwrap_or_default() }
    }

    #[inline]
    pub fn span_of(&self, inst: Inst<'_>) -> Span {
        let InstIndex(index) = inst.index();
        if self.module.has_origins() { inst.origin().span } else { Span { start: index, end: index + 1 } }
    }

    pub fn modes(&self, op: Op) -> impl Iterator<Item = Inst<'m>> {
        self.modes.iter().copied().filter(move |inst| inst.op() == op)
    }

    pub fn annotations_of(&self, target: Id) -> &[Annotation<'m>] {
        let from = &self.annotations[self.annotations.partition_point(|it| it.target < target)..];
        &from[..from.iter().take_while(|it| it.target == target).count()]
    }

    /// The parameters of the first such decoration of `target`.
    pub fn decoration(&self, target: Id, decoration: Decoration) -> Option<&'m [u32]> {
        self.annotations_of(target).iter().find(|it| it.is(decoration)).map(|it| &it.words()[1..])
    }

    /// The member and the words of each decoration but the linkage, in an order that compares well.
    pub fn sorted_decorations(&self, target: Id) -> Vec<(Option<u32>, &'m [u32])> {
        let compared = self.annotations_of(target).iter().filter(|it| !it.is(Decoration::LinkageAttributes));
        let mut decorations: Vec<_> = compared.map(|it| (it.member, it.words())).collect();
        decorations.sort_unstable();
        decorations.dedup();
        decorations
    }

    /// The return type and then the parameter types of `function`.
    pub fn signature(&self, function: Inst<'m>) -> &'m [u32] {
        let ty = self.module.def(function.id_arg(1)).filter(|ty| ty.op() == Op::TypeFunction);
        ty.map_or(&function.words()[1..2], Inst::args)
    }

    pub fn layouts(&self) -> &Layouts<'m> {
        self.layouts.get_or_init(|| Layouts::new(self.module))
    }

    pub fn id_names(&self) -> &Names {
        self.id_names.get_or_init(|| Names::new(self.module))
    }

    pub fn spell(&self, ty: Id) -> String {
        types::spell_with(self.module, self.id_names(), ty)
    }
}
