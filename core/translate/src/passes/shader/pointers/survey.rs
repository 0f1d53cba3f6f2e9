//! Lists every use of memory in a module, and refuses what needs real addresses.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use spvlab_diagnostics::{Diagnostic, Span};
use spvlab_llvm::ir::{Body, CastOp, ConstKind, GlobalId, InstId, Module, Opcode, TypeId, Value};

use super::objects::{Indexing, Object, Root};
use super::{Addresses, Offset, derives_pointer};
use crate::Target;
use crate::passes::callee;
use crate::passes::shader::resources::{OpaqueTypes, Resource, ResourceCall, as_element_pointer};
use crate::passes::shader::shape::Shapes;
use crate::queries::is_undefined;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Read,
    Write,
    /// An atomic load or store: one part, of any type.
    Indivisible,
    /// A pointer to one part of the very type.
    Pointer,
}

/// An operand that points into an object.
pub struct Use {
    pub inst: InstId,
    pub slot: usize,
    pub span: Span,
    pub need: Need,
    pub ty: TypeId,
    pub place: Option<Place>,
    /// The field of a buffer's struct that `offset` counts from.
    pub field: Option<usize>,
    pub offset: Offset,
}

/// An object, by its position, and the value through which the function reaches it.
#[derive(Clone, Copy)]
pub struct Place {
    pub object: usize,
    pub base: Value,
}

pub struct Survey<'a> {
    target: &'a Target,
    opaque: &'a OpaqueTypes,
    pub shapes: Shapes,
    pub objects: IndexMap<Root, Object, FxBuildHasher>,
    /// In the order of functions and instructions.
    pub uses: Vec<Use>,
}

/// The function being read.
pub struct Scope<'a> {
    pub module: &'a Module,
    pub function: GlobalId,
    pub body: &'a Body,
    pub addresses: &'a mut Addresses,
}

impl<'a> Survey<'a> {
    pub fn new(target: &'a Target, opaque: &'a OpaqueTypes) -> Self {
        Self { target, opaque, shapes: Shapes::default(), objects: IndexMap::default(), uses: Vec::new() }
    }

    pub fn read(&mut self, scope: &mut Scope) -> Result<(), Diagnostic> {
        for inst in scope.body.inst_ids() {
            self.read_instruction(scope, inst)?;
        }
        Ok(())
    }

    fn read_instruction(&mut self, scope: &mut Scope, inst: InstId) -> Result<(), Diagnostic> {
        let (module, body) = (scope.module, scope.body);
        let (op, operands) = (body[inst].op, body.operands(inst));
        let type_of = |slot: usize| body.type_of(operands[slot], &module.constants);
        let is_opaque = |ty| self.opaque.contains(module, ty);
        let (slot, ty, need) = match op {
            Opcode::Load(access) => {
                (0, body[inst].ty, access.ordering.map_or(Need::Read, |_| Need::Indivisible))
            }
            Opcode::Store(access) => {
                (1, type_of(0), access.ordering.map_or(Need::Write, |_| Need::Indivisible))
            }
            Opcode::AtomicRmw { .. } | Opcode::CmpXchg { .. } => (0, type_of(1), Need::Pointer),
            Opcode::Call(_) => return self.read_call(scope, inst),
            Opcode::Alloca { .. } if operands.is_empty() => {
                return self
                    .register(scope, Value::Inst(inst), None)
                    .map(drop)
                    .ok_or_else(|| refusal(body, inst));
            }
            Opcode::ICmp(_) if module.types.is_pointer(type_of(0)) => return Ok(()),
            _ if derives_pointer(op) && module.types.is_pointer(body[inst].ty) => return Ok(()),
            _ if is_opaque(body[inst].ty) || (0..operands.len()).any(|slot| is_opaque(type_of(slot))) => {
                return Err(refusal(body, inst));
            }
            _ => return Ok(()),
        };
        if is_opaque(ty) {
            return Err(refusal(body, inst));
        }
        self.add_use(scope, inst, slot, Some(ty), need)
    }

    fn read_call(&mut self, scope: &mut Scope, call: InstId) -> Result<(), Diagnostic> {
        let (module, body) = (scope.module, scope.body);
        let error = |message: &str| Diagnostic::error(body[call].origin.span, message);
        let Some(function) = callee(module, body, call) else {
            return Err(error("a shader cannot call through a pointer"));
        };
        match ResourceCall::of(module, body, call) {
            Some(kind) if kind.makes_handle() => return Ok(()),
            Some(_) => {
                let registered = self.register(scope, body.operands(call)[1], None);
                return registered.map(drop).ok_or_else(|| error("this handle does not come from a binding"));
            }
            None if self.opaque.contains(module, body[call].ty) => return Err(refusal(body, call)),
            None => {}
        }
        for (position, &argument) in module.arguments(body, call).iter().enumerate() {
            let ty = body.type_of(argument, &module.constants);
            if module.types.is_pointer(ty) && !module.global_name(function).starts_with("llvm.") {
                self.add_use(scope, call, position + 1, None, Need::Pointer)?;
            } else if self.opaque.contains(module, ty) {
                return Err(refusal(body, call));
            }
        }
        Ok(())
    }

    /// Without a type, the pointer must be to a whole variable.
    fn add_use(
        &mut self,
        scope: &mut Scope,
        inst: InstId,
        slot: usize,
        ty: Option<TypeId>,
        need: Need,
    ) -> Result<(), Diagnostic> {
        let span = scope.body[inst].origin.span;
        let pointer = scope.body.operands(inst)[slot];
        let (place, field, mut offset) = self.resolve(scope, pointer, ty).ok_or_else(|| {
            Diagnostic::error(span, "this pointer is not known to lead into a variable or a buffer")
                .with_note(NO_ADDRESSES)
        })?;
        if let Opcode::Load(access)
        | Opcode::Store(access)
        | Opcode::AtomicRmw { access, .. }
        | Opcode::CmpXchg { access, .. } = scope.body[inst].op
        {
            offset.assume_aligned(access.align.map_or(1, |align| align.bytes().min(16)));
        }
        let object = place.map(|place| &mut self.objects[place.object]);
        let whole = object.as_ref().filter(|object| offset.is_zero() && !object.is_explicit());
        let Some(ty) = ty.or(whole.map(|object| object.shape.source)) else {
            return Err(Diagnostic::error(
                span,
                "a function of another module can be given only whole variables",
            ));
        };
        object.into_iter().for_each(|object| object.uses.push(self.uses.len()));
        self.uses.push(Use { inst, slot, span, need, ty, place, field, offset });
        Ok(())
    }

    /// The object, which a null or undefined pointer lacks, the field and the offset.
    pub fn resolve(
        &mut self,
        scope: &mut Scope,
        pointer: Value,
        ty: Option<TypeId>,
    ) -> Option<(Option<Place>, Option<usize>, Offset)> {
        let (module, body) = (scope.module, scope.body);
        let mut address = scope.addresses.of(module, body, self.target, pointer);
        if is_undefined(module, address.base) || module.const_kind(address.base) == Some(&ConstKind::Null) {
            return Some((None, None, address.offset));
        }
        let object = self.register(scope, address.base, ty)?;
        let mut field = None;
        if let Some((_, index)) = as_element_pointer(module, body, address.base) {
            let shape = &self.objects[object].shape;
            match Indexing::of(module, shape) {
                Indexing::Element => address.offset.add_index(module, body, index, shape.member(0)?.1, None),
                Indexing::Field => field = Some(shape.field_at(module.as_int(index)?)?),
                Indexing::Whole => {}
            }
        }
        Some((Some(Place { object, base: address.base }), field, address.offset))
    }

    /// A parameter that does not say what it points to is taken to point to `accessed`.
    pub fn register(&mut self, scope: &Scope, base: Value, accessed: Option<TypeId>) -> Option<usize> {
        let root = Root::of(scope.module, scope.function, scope.body, base)?;
        self.objects.get_index_of(&root).or_else(|| {
            let content = root.content(scope.module, scope.body).or(accessed)?;
            let is_handle = Resource::of(scope.module, content).is_some();
            let object = Object::new(scope.module, self.target, &mut self.shapes, root, content);
            (!is_handle || matches!(root, Root::Variable(..)))
                .then(|| self.objects.insert_full(root, object).0)
        })
    }
}

const NO_ADDRESSES: &str = "a shader has no addresses: each access must name its variable or buffer";

/// Says why an instruction on a pointer or a handle has no translation.
fn refusal(body: &Body, inst: InstId) -> Diagnostic {
    let message = match body[inst].op {
        Opcode::Store(_) | Opcode::AtomicRmw { .. } | Opcode::CmpXchg { .. } => {
            "a pointer or a handle escapes to memory here"
        }
        Opcode::Load(_) => "a pointer or a handle cannot be loaded from memory whose content is not known",
        Opcode::Cast(CastOp::IntToPtr) => "an integer cannot become a pointer",
        Opcode::Cast(CastOp::PtrToInt | CastOp::PtrToAddr) => "a pointer cannot become an integer",
        Opcode::Alloca { .. } => "a variable's size must be a constant",
        Opcode::Ret => "a pointer or a handle escapes as the result of an exported function",
        Opcode::Call(_) => "a pointer or a handle cannot pass through this call",
        Opcode::Phi | Opcode::Select => "this chooses a pointer or a handle whose origin is not known",
        _ => "a pointer or a handle cannot be part of another value",
    };
    Diagnostic::error(body[inst].origin.span, message).with_note(NO_ADDRESSES)
}
