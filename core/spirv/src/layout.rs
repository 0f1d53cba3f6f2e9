//! Where the bytes of a type lie, by OpenCL's rules, or as a shader's decorations say.

use rustc_hash::FxHashMap;

use crate::decorations::Decorations;
use crate::names::Names;
use crate::spv::{AddressingModel, Decoration, Op};
use crate::{Id, Inst, Module, types};

/// A listing of members stops after this many, and goes this deep.
const MAX_MEMBERS: usize = 32;
const MAX_DEPTH: usize = 4;

#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub size: u64,
    pub alignment: u64,
    /// Ends in an array without a real length, as `extern int table[]` does, so more may follow.
    pub is_open: bool,
}

/// A type, or a member at some depth within it.
pub(crate) struct Member {
    pub offset: u64,
    pub depth: usize,
    pub ty: Id,
}

/// Types without a size, such as images, have no layout.
pub(crate) struct Layouts<'m> {
    module: &'m Module,
    by_type: FxHashMap<Id, Layout>,
    offsets: FxHashMap<Id, Vec<u64>>,
    addressing_model: Option<AddressingModel>,
    decorations: Decorations<'m>,
}

impl Layout {
    fn scalar(bytes: u64) -> Option<Self> {
        let size = bytes.checked_next_power_of_two()?;
        Some(Self { size, alignment: size, is_open: false })
    }
}

impl<'m> Layouts<'m> {
    pub fn new(module: &'m Module) -> Self {
        let (by_type, offsets, addressing_model) = Default::default();
        let mut layouts =
            Self { module, by_type, offsets, addressing_model, decorations: Decorations::new(module) };
        module.globals().for_each(|inst| layouts.read(inst));
        layouts
    }

    fn read(&mut self, inst: Inst<'_>) {
        let pointer =
            Layout::scalar(if self.addressing_model == Some(AddressingModel::Physical32) { 4 } else { 8 });
        match (inst.op(), inst.args()) {
            (Op::MemoryModel, &[addressing, _]) => {
                self.addressing_model = AddressingModel::from_u32(addressing)
            }
            (Op::TypeForwardPointer, &[id, _]) => self.by_type.extend(pointer.map(|layout| (Id(id), layout))),
            (op, _) => {
                let id = inst.result_id().unwrap_or_default();
                let layout = match op {
                    Op::TypePointer | Op::TypeUntypedPointerKHR => pointer,
                    Op::TypeStruct => self.structure(id, inst),
                    _ => self.plain(id, inst),
                };
                self.by_type.extend(layout.map(|layout| (id, layout)));
            }
        }
    }

    pub fn of(&self, ty: Id) -> Option<Layout> {
        self.by_type.get(&ty).copied()
    }

    fn plain(&self, id: Id, ty: Inst<'_>) -> Option<Layout> {
        match ty.op() {
            Op::TypeBool => Layout::scalar(1),
            Op::TypeInt | Op::TypeFloat => Layout::scalar(ty.arg(0).div_ceil(8).into()),
            Op::TypeVector if self.addressing_model == Some(AddressingModel::Logical) => {
                let component = self.of(ty.id_arg(0))?;
                Some(Layout { size: component.size.checked_mul(ty.arg(1).into())?, ..component })
            }
            Op::TypeVector => Layout::scalar(self.of(ty.id_arg(0))?.size.checked_mul(ty.arg(1).into())?),
            Op::TypeArray => {
                let (element, length) = (self.of(ty.id_arg(0))?, self.module.constant_int(ty.id_arg(1))?);
                let stride =
                    self.decorations.value(id, None, Decoration::ArrayStride).map_or(element.size, u64::from);
                // SPIR-V has no empty array, so producers write one of a single element.
                Some(Layout { size: stride.checked_mul(length)?, is_open: length <= 1, ..element })
            }
            Op::TypeRuntimeArray => Some(Layout { size: 0, is_open: true, ..self.of(ty.id_arg(0))? }),
            Op::TypeOpaque => Some(Layout { size: 0, alignment: 1, is_open: true }),
            _ => None,
        }
    }

    fn structure(&mut self, id: Id, ty: Inst<'_>) -> Option<Layout> {
        let mut whole = Layout { size: 0, alignment: 1, is_open: true };
        let (mut offsets, is_packed) = (Vec::new(), self.decorations.has(id, Decoration::CPacked));
        for (&member, number) in ty.args().iter().zip(0..) {
            let member = self.of(Id(member))?;
            let alignment = if is_packed { 1 } else { member.alignment };
            let stated = self.decorations.value(id, Some(number), Decoration::Offset).map(u64::from);
            let offset = stated.or(whole.size.checked_next_multiple_of(alignment))?;
            offsets.push(offset);
            let size = offset.checked_add(member.size)?.max(whole.size);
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

    /// A type laid out member by member, with offsets.
    pub fn describe(&self, names: &Names, ty: Id) -> String {
        let spell = |ty| types::spell_with(self.module, names, ty);
        let Some(layout) = self.of(ty) else { return spell(ty) };
        let mut text = format!("{}: {} bytes, aligned to {}", spell(ty), layout.size, layout.alignment);
        let members = self.members(ty);
        for member in members.iter().filter(|member| member.ty != ty) {
            let size = self.of(member.ty).map_or(0, |layout| layout.size);
            let (indent, spelling) = ("  ".repeat(member.depth), spell(member.ty));
            text += &format!("\n  offset {:>3}, size {size:>3}: {indent}{spelling}", member.offset);
        }
        if members.len() == MAX_MEMBERS {
            text += "\n  …";
        }
        text
    }
}
