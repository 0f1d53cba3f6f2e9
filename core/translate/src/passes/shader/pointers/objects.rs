//! The variables and buffers that pointers lead into, and the type that each is declared with.

use std::rc::Rc;

use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{
    AttributeValue, Body, EntityRef, GlobalId, GlobalKind, InstId, Module, Opcode, ParamId, Type, TypeId,
    Value,
};

use super::block_layout::is_valid_block;
use super::plan::{Plan, Planner};
use super::survey::{Need, Use};
use crate::Target;
use crate::passes::shader::resources::{Binding, Resource, as_element_pointer, space};
use crate::passes::shader::shape::{Kind, Packing, Shape, Shapes, UNBOUNDED};

/// The size of a uniform buffer that states none: the most that devices commonly allow.
const OPEN_UNIFORM_BYTES: u64 = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Root {
    Variable(GlobalId, InstId),
    Parameter(GlobalId, ParamId),
    Global(GlobalId),
    Resource(Binding),
}

impl Root {
    /// The object that `base`, in this function, is or is an element of.
    pub fn of(module: &Module, function: GlobalId, body: &Body, base: Value) -> Option<Self> {
        match base {
            Value::Inst(inst) if matches!(body[inst].op, Opcode::Alloca { .. }) => {
                Some(Self::Variable(function, inst))
            }
            Value::Param(param) if module.types.is_pointer(body.params[param].ty) => {
                Some(Self::Parameter(function, param))
            }
            Value::Const(_) => module
                .as_global(base)
                .filter(|&global| matches!(module.globals[global].kind, GlobalKind::Variable(_)))
                .map(Self::Global),
            _ => {
                let handle = as_element_pointer(module, body, base).map_or(base, |(handle, _)| handle);
                Binding::of(module, body, handle).map(|(binding, _)| Self::Resource(binding))
            }
        }
    }

    /// `None` for a sampler, and for a parameter that does not say what it points to.
    pub fn content(self, module: &Module, body: &Body) -> Option<TypeId> {
        match self {
            Self::Variable(_, inst) => match body[inst].op {
                Opcode::Alloca { allocated, .. } => Some(allocated),
                _ => None,
            },
            Self::Parameter(function, param) => body.params[param]
                .pointee
                .or_else(|| {
                    let attributes = module.function(function)?.attributes.param(param.index());
                    ["sret", "byval"].iter().find_map(|key| match module.attribute(attributes, key)? {
                        AttributeValue::Type(ty) => Some(ty),
                        _ => None,
                    })
                })
                .or_else(|| indexed_type(module, body, Value::Param(param))),
            Self::Global(global) => Some(module.globals[global].value_type),
            Self::Resource(binding) => match Resource::of(module, binding.handle_type)? {
                Resource::Buffer { content, .. } => Some(content),
                Resource::Image { component, .. } => Some(component),
                Resource::Sampler => None,
            },
        }
    }
}

/// The composite type whose members some `getelementptr` selects from `pointer`.
fn indexed_type(module: &Module, body: &Body, pointer: Value) -> Option<TypeId> {
    body.inst_ids().find_map(|inst| match (body[inst].op, body.operands(inst)) {
        (Opcode::GetElementPtr { source }, &[base, first, _, ..])
            if base == pointer && module.as_int(first) == Some(0) =>
        {
            Some(source)
        }
        _ => None,
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Private,
    Workgroup,
    /// Its type is agreed with someone else: an input, an output, a parameter or a texel.
    Fixed,
    Buffer,
    Uniform,
    PushConstant,
}

pub struct Object {
    pub root: Root,
    pub storage: Storage,
    /// What the IR's offsets mean.
    pub shape: Rc<Shape>,
    /// The same parts where they are in memory.
    placed: Rc<Shape>,
    /// The array that the object is declared as, if its own type will not do.
    pub words: Option<Rc<Shape>>,
    /// Positions in the list of uses.
    pub uses: Vec<usize>,
}

impl Object {
    pub fn new(module: &Module, target: &Target, shapes: &mut Shapes, root: Root, content: TypeId) -> Self {
        let storage = match root {
            Root::Variable(..) => Storage::Private,
            Root::Parameter(..) => Storage::Fixed,
            Root::Global(global) => match module.globals[global].space {
                space::WORKGROUP => Storage::Workgroup,
                space::INPUT | space::OUTPUT => Storage::Fixed,
                space::STORAGE_BUFFER => Storage::Buffer,
                space::UNIFORM => Storage::Uniform,
                space::PUSH_CONSTANT => Storage::PushConstant,
                _ => Storage::Private,
            },
            Root::Resource(binding) => match Resource::of(module, binding.handle_type) {
                Some(Resource::Buffer { uniform: true, .. }) => Storage::Uniform,
                Some(Resource::Buffer { .. }) => Storage::Buffer,
                _ => Storage::Fixed,
            },
        };
        let packings = match storage {
            Storage::Buffer => [Packing::Buffer; 2],
            Storage::Uniform => [Packing::Buffer, Packing::ConstantBuffer],
            _ => [Packing::Variable; 2],
        };
        let [shape, placed] = packings.map(|packing| shapes.of(module, &target.layout, content, packing));
        Self { root, storage, shape, placed, words: None, uses: Vec::new() }
    }

    pub fn declared(&self) -> &Rc<Shape> {
        self.words.as_ref().unwrap_or(&self.shape)
    }

    pub fn is_explicit(&self) -> bool {
        matches!(self.storage, Storage::Buffer | Storage::Uniform | Storage::PushConstant)
    }

    /// Picks the first type that expresses all uses, and plans them. Gives the plans in order.
    pub fn settle(
        &mut self,
        module: &mut Module,
        target: &Target,
        shapes: &mut Shapes,
        uses: &[Use],
    ) -> Result<Vec<Plan>, Diagnostic> {
        let mut failed = 0;
        let is_raw = matches!(self.shape.kind, Kind::Sequence { stride: 1, len: UNBOUNDED, .. });
        let is_valid = || !is_raw && is_valid_block(&self.placed, self.storage == Storage::Uniform, target);
        if !self.is_explicit() || is_valid() {
            match self.plan_all(module, target, uses) {
                Ok(plans) => return Ok(plans),
                Err(position) => failed = position,
            }
        }
        for word in self.word_types() {
            let size = target.layout.size(&module.types, word);
            let bytes = match (self.placed.size, self.storage) {
                (UNBOUNDED, Storage::Uniform) => OPEN_UNIFORM_BYTES,
                (UNBOUNDED, _) => 0,
                _ => target.layout.size(&module.types, self.shape.source).max(1),
            };
            let array = module.types.array(word, bytes.div_ceil(size));
            self.words = Some(shapes.of(module, &target.layout, array, Packing::Buffer));
            if let Ok(plans) = self.plan_all(module, target, uses) {
                return Ok(plans);
            }
        }
        let span = self.uses.get(failed).map(|&position| uses[position].span).unwrap_or_default();
        let ty = spvlab_llvm::print::type_to_string(module, self.shape.source);
        Err(Diagnostic::error(span, format!("no path through `{ty}` leads to what this accesses")).with_note(
            "a shader has no addresses, and reaches memory only by the fields and elements of its type",
        ))
    }

    /// Widest first, as narrow words need optional features.
    fn word_types(&self) -> Vec<TypeId> {
        match self.storage {
            Storage::Fixed => Vec::new(),
            Storage::Uniform => vec![TypeId::I32],
            _ => {
                let own = only_scalar(&self.shape).filter(|&scalar| scalar != TypeId::I8);
                own.into_iter()
                    .chain([TypeId::I32, TypeId::FLOAT, TypeId::I16, TypeId::I8, TypeId::I64])
                    .collect()
            }
        }
    }

    /// The error is the position, among this object's uses, of one that cannot be planned.
    fn plan_all(&self, module: &Module, target: &Target, uses: &[Use]) -> Result<Vec<Plan>, usize> {
        let plan = |(position, &index): (usize, &usize)| {
            let access = &uses[index];
            let plan = self.plan(module, target, access).filter(|plan| match (access.need, plan) {
                (Need::Read | Need::Write, _) | (_, Plan::Direct(_)) => true,
                (need, plan) => need == Need::Indivisible && matches!(plan, Plan::Cast(..)),
            });
            plan.ok_or(position)
        };
        self.uses.iter().enumerate().map(plan).collect()
    }

    fn plan(&self, module: &Module, target: &Target, access: &Use) -> Option<Plan> {
        let is_shared = matches!(self.storage, Storage::Workgroup | Storage::Buffer);
        let planner = Planner {
            module,
            target,
            shape: self.declared(),
            kept_bytes: match self.storage {
                Storage::Fixed => 0,
                _ if self.words.is_some() => 0,
                _ => target.layout.size(&module.types, self.shape.source).max(self.shape.size),
            },
            is_explicit: self.is_explicit(),
            may_patch: access.need == Need::Read || !is_shared,
            relaid: None,
        };
        let (shape, _) = part(&self.shape, access.field)?;
        let (placed, start) = part(&self.placed, access.field)?;
        match self.words {
            None => Planner { shape, ..planner }.plan(&access.offset, access.ty),
            Some(_) if is_laid_out_alike(shape, placed) => {
                planner.plan(&access.offset.plus(start), access.ty)
            }
            Some(_) => Planner { shape, relaid: Some((placed, start, &planner)), ..planner }
                .plan(&access.offset, access.ty),
        }
    }
}

/// A field and its offset, or else the whole.
fn part(shape: &Shape, field: Option<usize>) -> Option<(&Shape, u64)> {
    field.map_or(Some((shape, 0)), |field| shape.member(field).map(|(member, offset)| (&**member, offset)))
}

fn is_laid_out_alike(first: &Shape, second: &Shape) -> bool {
    std::ptr::eq(first, second)
        || match (&first.kind, &second.kind) {
            (Kind::Sequence { element: first, .. }, Kind::Sequence { element: second, .. }) => {
                is_laid_out_alike(first, second)
            }
            (Kind::Struct(first), Kind::Struct(second)) => {
                (first.iter().zip(second)).all(|(first, second)| {
                    first.offset == second.offset && is_laid_out_alike(&first.shape, &second.shape)
                })
            }
            _ => true,
        }
}

/// The scalar of an array, or of nested arrays and vectors.
fn only_scalar(mut shape: &Shape) -> Option<TypeId> {
    loop {
        match &shape.kind {
            Kind::Scalar(scalar) => return Some(*scalar),
            Kind::Sequence { element, .. } => shape = element,
            Kind::Struct(_) => return None,
        }
    }
}

/// What the index of `getpointer` selects.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Indexing {
    Element,
    Field,
    /// Nothing within the object: it is a buffer's only value, or the texel at that index.
    Whole,
}

impl Indexing {
    pub fn of(module: &Module, content: &Shape) -> Self {
        match (&module.types[content.source], &content.kind) {
            (_, Kind::Struct(_)) => Self::Field,
            (Type::Array { .. }, _) => Self::Element,
            _ => Self::Whole,
        }
    }
}
