//! Where the bytes of a type lie, by OpenCL's rules.

use rustc_hash::FxHashMap;

use super::unit::Unit;
use crate::spv::{AddressingModel, Decoration, Op};
use crate::{Id, Inst, Module};

/// A listing of members stops after this many, and goes this deep.
const MAX_MEMBERS: usize = 32;
const MAX_DEPTH: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub size: u64,
    pub alignment: u64,
    /// Ends in an array without a real length, as `extern int table[]` does, so more may follow.
    pub is_open: bool,
}

/// A type, or a member at some depth within it.
pub(super) struct Member {
    pub offset: u64,
    pub depth: usize,
    pub ty: Id,
}

/// Types without a size, such as images, have no layout.
pub(super) struct Layouts<'m> {
    module: &'m Module,
    by_type: FxHashMap<Id, Layout>,
    offsets: FxHashMap<Id, Vec<u64>>,
}

impl Layout {
    fn scalar(bytes: u64) -> Option<Self> {
        let size = bytes.checked_next_power_of_two()?;
        Some(Self { size, alignment: size, is_open: false })
    }
}

impl<'m> Layouts<'m> {
    pub fn new(unit: &Unit<'m>) -> Self {
        let is_narrow = unit.modes(Op::MemoryModel).any(|it| it.arg(0) == AddressingModel::Physical32 as u32);
        let pointer = Layout::scalar(if is_narrow { 4 } else { 8 });
        let mut layouts =
            Self { module: unit.module, by_type: FxHashMap::default(), offsets: FxHashMap::default() };
        for &ty in &unit.globals {
            let id = if ty.op() == Op::TypeForwardPointer {
                ty.id_arg(0)
            } else {
                ty.result_id().unwrap_or_default()
            };
            let layout = match ty.op() {
                Op::TypePointer | Op::TypeForwardPointer | Op::TypeUntypedPointerKHR => pointer,
                Op::TypeStruct => {
                    layouts.structure(id, ty, unit.decoration(id, Decoration::CPacked).is_some())
                }
                _ => layouts.plain(ty),
            };
            layouts.by_type.extend(layout.map(|layout| (id, layout)));
        }
        layouts
    }

    pub fn of(&self, ty: Id) -> Option<Layout> {
        self.by_type.get(&ty).copied()
    }

    fn plain(&self, ty: Inst<'_>) -> Option<Layout> {
        match ty.op() {
            Op::TypeBool => Layout::scalar(1),
            Op::TypeInt | Op::TypeFloat => Layout::scalar(ty.arg(0).div_ceil(8).into()),
            Op::TypeVector => Layout::scalar(self.of(ty.id_arg(0))?.size.checked_mul(ty.arg(1).into())?),
            Op::TypeArray => {
                let (element, length) = (self.of(ty.id_arg(0))?, self.module.constant_int(ty.id_arg(1))?);
                // SPIR-V has no empty array, so producers write one of a single element.
                Some(Layout { size: element.size.checked_mul(length)?, is_open: length <= 1, ..element })
            }
            Op::TypeRuntimeArray => Some(Layout { size: 0, is_open: true, ..self.of(ty.id_arg(0))? }),
            Op::TypeOpaque => Some(Layout { size: 0, alignment: 1, is_open: true }),
            _ => None,
        }
    }

    fn structure(&mut self, id: Id, ty: Inst<'_>, is_packed: bool) -> Option<Layout> {
        let mut whole = Layout { size: 0, alignment: 1, is_open: true };
        let mut offsets = Vec::new();
        for &member in ty.args() {
            let member = self.of(Id(member))?;
            let alignment = if is_packed { 1 } else { member.alignment };
            let offset = whole.size.checked_next_multiple_of(alignment)?;
            offsets.push(offset);
            let size = offset.checked_add(member.size)?;
            whole = Layout { size, alignment: whole.alignment.max(alignment), is_open: member.is_open };
        }
        self.offsets.insert(id, offsets);
        Some(Layout { size: whole.size.checked_next_multiple_of(whole.alignment)?, ..whole })
    }

    /// The first members of a struct, nested ones included; or else the type itself.
    pub fn members(&self, ty: Id) -> Vec<Member> {
        let mut members = Vec::new();
        self.add_members(ty, 0, 0, &mut members);
        if members.is_empty() {
            members.push(Member { offset: 0, depth: 0, ty });
        }
        members
    }

    fn add_members(&self, parent: Id, base: u64, depth: usize, members: &mut Vec<Member>) {
        let (Some(offsets), Some(parent)) = (self.offsets.get(&parent), self.module.def(parent)) else {
            return;
        };
        for (&offset, &ty) in offsets.iter().zip(parent.args()) {
            if members.len() == MAX_MEMBERS || depth == MAX_DEPTH {
                return;
            }
            let offset = base.saturating_add(offset);
            members.push(Member { offset, depth, ty: Id(ty) });
            self.add_members(Id(ty), offset, depth + 1, members);
        }
    }
}

/// A type laid out member by member, with offsets.
pub(super) fn describe(unit: &Unit<'_>, ty: Id) -> String {
    let Some(layout) = unit.layouts().of(ty) else { return unit.spell(ty) };
    let mut text = format!("{}: {} bytes, aligned to {}", unit.spell(ty), layout.size, layout.alignment);
    let members = unit.layouts().members(ty);
    for member in members.iter().filter(|member| member.ty != ty) {
        let size = unit.layouts().of(member.ty).map_or(0, |layout| layout.size);
        let (indent, spelling) = ("  ".repeat(member.depth), unit.spell(member.ty));
        text += &format!("\n  offset {:>3}, size {size:>3}: {indent}{spelling}", member.offset);
    }
    if members.len() == MAX_MEMBERS {
        text += "\n  …";
    }
    text
}
