//! Gives every value of an illegal type another type: in signatures, variables, constants and
//! instructions. One old value is one new value, so whatever only carries values needs no rule.

use rustc_hash::FxHashMap;
use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{
    AttributeList, Body, ConstId, ConstKind, Flags, GlobalId, InstId, Module, Name, Opcode, Type, TypeId,
    Types, Value,
};

use super::type_set::{TypeSet, named_type_mut};
use super::{Builder, Rewrite, constants, rewrite};
use crate::Target;
use crate::queries::initialiser;

/// How one family of types is replaced.
pub struct Lowering {
    pub reason: &'static str,
    pub is_illegal: fn(&Types, &Target, TypeId) -> bool,
    pub replacement: fn(&mut Types, &Target, TypeId) -> TypeId,
    /// A constant of an illegal type, in the replacement type. `None` if it depends on an address.
    pub constant: fn(&mut Module, ConstId, TypeId) -> Option<ConstId>,
    /// The result of an instruction that computes with an illegal type. `None` keeps the
    /// instruction, with its new operands and type.
    pub operation: fn(&mut Builder, &Operation) -> Result<Option<Value>, Diagnostic>,
}

pub struct Operation<'a> {
    pub inst: InstId,
    pub op: Opcode,
    pub old_type: TypeId,
    pub new_type: TypeId,
    /// Already in their new types.
    pub operands: &'a [Value],
    pub old_operand_types: &'a [TypeId],
}

pub fn retype(module: &mut Module, target: &Target, lowering: &Lowering) -> Result<bool, Diagnostic> {
    let is_illegal = |ty| (lowering.is_illegal)(&module.types, target, ty);
    let Some(affected) = TypeSet::containing(&module.types, &is_illegal) else { return Ok(false) };
    let mut retyper =
        Retyper { lowering, target, affected, types: FxHashMap::default(), constants: FxHashMap::default() };
    let mut changed = false;
    for id in constants::variables(module) {
        changed |= retyper.variable(module, id)?;
    }
    let is_affected = |id: GlobalId, body: &Body| {
        retyper.affected.contains(module.globals[id].value_type)
            || body.inst_ids().any(|inst| retyper.affected.is_introduced_by(module, body, inst))
    };
    let functions: Vec<GlobalId> = module
        .functions()
        .filter(|(id, function)| is_affected(*id, &function.body))
        .map(|(id, _)| id)
        .collect();
    retyper.functions(module, &functions)?;
    Ok(changed || !functions.is_empty())
}

/// A struct like `original`, with other fields. A named one gets a name of its own.
pub fn struct_like(
    module: &mut Module,
    original: TypeId,
    fields: &[TypeId],
    packed: bool,
    suffix: &str,
) -> TypeId {
    let Type::Struct { name: Name::Text(name), .. } = module.types[original] else {
        return module.types.literal_struct(fields, packed);
    };
    let mut name = format!("{}.{suffix}", &module.names[name]);
    while module.names.find(&name).is_some() {
        name.push('_');
    }
    let ty = module.types.declare_struct(Name::Text(module.names.intern(&name)));
    module.types.define_struct(ty, fields.into(), packed);
    ty
}

/// The same members in an array or struct of type `ty`.
pub fn with_members(module: &mut Module, constant: ConstId, ty: TypeId) -> Option<ConstId> {
    let kind = match &module.constants[constant].kind {
        kind @ (ConstKind::Null | ConstKind::Undef | ConstKind::Poison) => kind.clone(),
        _ => {
            let members =
                (0..module.types.member_count(ty)?).map(|index| module.const_member(constant, index));
            ConstKind::Aggregate(members.collect::<Option<_>>()?)
        }
    };
    Some(module.constants.intern(ty, kind))
}

struct Retyper<'a> {
    lowering: &'a Lowering,
    target: &'a Target,
    affected: TypeSet,
    types: FxHashMap<TypeId, TypeId>,
    constants: FxHashMap<ConstId, ConstId>,
}

const UNKNOWN_BITS: &str = "a constant of a type that SPIR-V lacks cannot depend on an address";

impl Retyper<'_> {
    fn is_illegal(&self, module: &Module, ty: TypeId) -> bool {
        (self.lowering.is_illegal)(&module.types, self.target, ty)
    }

    fn ty(&mut self, module: &mut Module, old: TypeId) -> TypeId {
        if !self.affected.contains(old) {
            return old;
        }
        if let Some(&new) = self.types.get(&old) {
            return new;
        }
        let new = match module.types[old].clone() {
            _ if self.is_illegal(module, old) => {
                (self.lowering.replacement)(&mut module.types, self.target, old)
            }
            Type::Array { element, len } => {
                let element = self.ty(module, element);
                module.types.array(element, len)
            }
            Type::Struct { fields, packed, .. } => {
                let fields: Vec<TypeId> = fields.iter().map(|&field| self.ty(module, field)).collect();
                struct_like(module, old, &fields, packed, "legal")
            }
            Type::Function { result, params, variadic } => {
                let (result, params) =
                    (self.ty(module, result), params.iter().map(|&ty| self.ty(module, ty)).collect());
                module.types.intern(Type::Function { result, params, variadic })
            }
            _ => old,
        };
        self.types.insert(old, new);
        new
    }

    fn constant(&mut self, module: &mut Module, old: ConstId) -> Option<ConstId> {
        let old_type = module.constants[old].ty;
        if !self.affected.contains(old_type) {
            return Some(old);
        }
        if let Some(&new) = self.constants.get(&old) {
            return Some(new);
        }
        let ty = self.ty(module, old_type);
        let new = match module.constants[old].kind.clone() {
            ConstKind::Poison => module.constants.intern(ty, ConstKind::Poison),
            _ if self.is_illegal(module, old_type) => (self.lowering.constant)(module, old, ty)?,
            // A replacement may have bit patterns that stand for no old value, so `undef` picks one.
            ConstKind::Null | ConstKind::Undef => module.zero(ty),
            ConstKind::Aggregate(members) => {
                let members =
                    members.iter().map(|&member| self.constant(module, member)).collect::<Option<_>>()?;
                module.constants.intern(ty, ConstKind::Aggregate(members))
            }
            _ => return None,
        };
        self.constants.insert(old, new);
        Some(new)
    }

    fn variable(&mut self, module: &mut Module, id: GlobalId) -> Result<bool, Diagnostic> {
        let (old_type, span) = (module.globals[id].value_type, module.globals[id].origin.span);
        module.globals[id].value_type = self.ty(module, old_type);
        if let Some(old) = initialiser(module, id) {
            let new = self.constant(module, old).ok_or_else(|| Diagnostic::error(span, UNKNOWN_BITS))?;
            constants::set_initialiser(module, id, new);
        }
        Ok(self.affected.contains(old_type))
    }

    fn functions(&mut self, module: &mut Module, functions: &[GlobalId]) -> Result<(), Diagnostic> {
        let mut old_bodies = Vec::new();
        for &id in functions {
            let Some(function) = module.function(id) else { continue };
            let (old_body, mut attributes) = (function.body.clone(), function.attributes.clone());
            let params: Vec<TypeId> =
                old_body.params.values().map(|param| self.ty(module, param.ty)).collect();
            module.globals[id].value_type =
                self.signature(module, module.globals[id].value_type, &mut attributes);
            let Some(function) = module.function_mut(id) else { continue };
            function.attributes = attributes;
            function.body.params.values_mut().zip(params).for_each(|(param, ty)| param.ty = ty);
            if !function.is_declaration() {
                old_bodies.push((id, old_body));
            }
        }
        let definitions: Vec<GlobalId> = old_bodies.iter().map(|&(id, _)| id).collect();
        let mut remaining = old_bodies.into_iter();
        let mut current = remaining.next();
        rewrite(module, self.target, &definitions, self.lowering.reason, &mut |builder, inst| {
            if current.as_ref().is_some_and(|(id, _)| *id != builder.function) {
                current = remaining.next();
            }
            current.as_ref().map_or(Ok(Rewrite::Keep), |(_, old)| self.instruction(builder, old, inst))
        })?;
        Ok(())
    }

    /// Attributes such as `signext` and `range` describe the old types, and go with them.
    fn signature(&mut self, module: &mut Module, old: TypeId, attributes: &mut AttributeList) -> TypeId {
        if let Type::Function { result, params, .. } = &module.types[old] {
            attributes.result.take_if(|_| self.affected.contains(*result));
            for (set, &ty) in attributes.params.iter_mut().zip(params) {
                set.take_if(|_| self.affected.contains(ty));
            }
        }
        self.ty(module, old)
    }

    fn instruction(
        &mut self,
        builder: &mut Builder,
        old: &Body,
        inst: InstId,
    ) -> Result<Rewrite, Diagnostic> {
        let (mut op, old_type) = (old[inst].op, old[inst].ty);
        if let Some(named) = named_type_mut(&mut op) {
            *named = self.ty(builder.module, *named);
            builder.body[inst].op = op;
        }
        let old_types =
            old.operands(inst).iter().map(|&operand| old.type_of(operand, &builder.module.constants));
        if !self.affected.contains(old_type) && !old_types.clone().any(|ty| self.affected.contains(ty)) {
            return Ok(Rewrite::Keep);
        }
        let old_operand_types: Vec<TypeId> = old_types.collect();
        let mut operands = builder.body.operands(inst).to_vec();
        for operand in &mut operands {
            if let Value::Const(constant) = operand {
                *constant =
                    self.constant(builder.module, *constant).ok_or_else(|| builder.error(UNKNOWN_BITS))?;
            }
        }
        builder.body.operands_mut(inst).copy_from_slice(&operands);
        let new_type = self.ty(builder.module, old_type);
        builder.body[inst].ty = new_type;
        if let Opcode::Call(site) = op {
            let mut site = builder.module.call_sites[site].clone();
            site.signature = self.signature(builder.module, site.signature, &mut site.attributes);
            builder.body[inst].op = Opcode::Call(builder.module.call_sites.push(site));
        }
        if only_carries(op, &old_operand_types) {
            if builder.module.types.float_kind(new_type).is_none() {
                builder.body[inst].flags -= Flags::FAST;
            }
            return Ok(Rewrite::Keep);
        }
        let operation = Operation {
            inst,
            op,
            old_type,
            new_type,
            operands: &operands,
            old_operand_types: &old_operand_types,
        };
        Ok((self.lowering.operation)(builder, &operation)?.map_or(Rewrite::Keep, Rewrite::Replace))
    }
}

fn only_carries(op: Opcode, operand_types: &[TypeId]) -> bool {
    use Opcode::{Call, CallBr, ExtractValue, Host, InsertValue, Invoke, Load, Phi, Ret, Select, Store};
    match op {
        Select => operand_types[0] == TypeId::I1,
        Ret | Phi | ExtractValue | InsertValue | Load(_) | Store(_) | Call(_) | Invoke(_) | CallBr(_)
        | Host(_) => true,
        _ => false,
    }
}
