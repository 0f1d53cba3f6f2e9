//! Finds the types that contain a certain kind of type, and the places that use them.

use spvlab_llvm::ir::{Body, EntityRef, InstId, Module, Opcode, Type, TypeId, Types, Value};

/// A set of the types that existed when it was made.
pub struct TypeSet(Vec<Option<bool>>);

impl TypeSet {
    /// The types that are `wanted`, and the arrays, structs and signatures around them. `None` if there are none.
    pub fn containing(types: &Types, wanted: &dyn Fn(TypeId) -> bool) -> Option<Self> {
        types.iter().find(|&(ty, _)| wanted(ty))?;
        let mut set = Self(vec![None; types.iter().len()]);
        for (ty, _) in types.iter() {
            set.decide(types, ty, wanted);
        }
        Some(set)
    }

    fn decide(&mut self, types: &Types, ty: TypeId, wanted: &dyn Fn(TypeId) -> bool) -> bool {
        if let Some(known) = self.0[ty.index()] {
            return known;
        }
        let mut decide = |inner: &TypeId| self.decide(types, *inner, wanted);
        let contains = wanted(ty)
            || match &types[ty] {
                Type::Array { element, .. } => decide(element),
                Type::Struct { fields, .. } => fields.iter().any(decide),
                Type::Function { result, params, .. } => decide(result) || params.iter().any(decide),
                _ => false,
            };
        *self.0[ty.index()].insert(contains)
    }

    #[inline]
    pub fn contains(&self, ty: TypeId) -> bool {
        self.0.get(ty.index()) == Some(&Some(true))
    }

    /// Whether the instruction brings a value or a name of such a type into its function. Every
    /// other use has a parameter or such an instruction as an operand.
    #[inline]
    pub fn is_introduced_by(&self, module: &Module, body: &Body, inst: InstId) -> bool {
        let is_such_constant =
            |operand: &Value| matches!(*operand, Value::Const(id) if self.contains(module.constants[id].ty));
        self.contains(body[inst].ty)
            || named_type(body[inst].op).is_some_and(|ty| self.contains(ty))
            || body.operands(inst).iter().any(is_such_constant)
    }
}

/// The type that an `alloca` or a `getelementptr` names.
#[inline]
fn named_type(mut op: Opcode) -> Option<TypeId> {
    named_type_mut(&mut op).copied()
}

#[inline]
pub fn named_type_mut(op: &mut Opcode) -> Option<&mut TypeId> {
    match op {
        Opcode::Alloca { allocated: ty, .. } | Opcode::GetElementPtr { source: ty } => Some(ty),
        _ => None,
    }
}
