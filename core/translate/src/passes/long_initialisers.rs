//! An instruction holds at most 65,535 words, so a longer constant array is cut into arrays of arrays.
//! The bytes stay where they are, and accesses keep their own types.

use rustc_hash::FxHashMap;
use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{ConstId, ConstKind, EntityRef, Module, Opcode, Type, TypeId, Value};
use spvlab_spirv::MAX_INSTRUCTION_WORDS;

use super::retype::struct_like;
use super::type_set::TypeSet;
use super::{Pass, Rewrite, constants, functions_with, rewrite};
use crate::Target;
use crate::queries::initialiser;

/// The opcode, the type and the result take three words.
const MAX_ELEMENTS: u64 = MAX_INSTRUCTION_WORDS as u64 - 3;
const ROW_LENGTH: u64 = 32_768;

pub const PASS: Pass = Pass { name: "long-initialisers", run };

fn run(module: &mut Module, target: &Target) -> Result<bool, Diagnostic> {
    let is_long = |ty| matches!(module.types[ty], Type::Array { len, .. } if len > MAX_ELEMENTS);
    let Some(affected) = TypeSet::containing(&module.types, &is_long).filter(|_| !target.is_vulkan()) else {
        return Ok(false);
    };
    let is_long_list = |id: ConstId, kind: &ConstKind| {
        matches!(kind, ConstKind::Aggregate(_) | ConstKind::Bytes(_)) && is_long(module.constants[id].ty)
    };
    let Some(too_long) = constants::containing(module, is_long_list) else { return Ok(false) };
    let is_too_long = |constant: ConstId| too_long.get(constant.index()) == Some(&true);
    let mut cutter = Cutter { affected, types: FxHashMap::default() };

    for id in constants::variables(module) {
        if let Some(old) = initialiser(module, id).filter(|old| is_too_long(*old)) {
            let new = cutter.constant(module, old);
            constants::set_initialiser(module, id, new);
        }
    }
    let stored = |op, operands: &[Value]| match (op, operands) {
        (Opcode::Store(_), &[Value::Const(constant), _]) => {
            Some(constant).filter(|&constant| is_too_long(constant))
        }
        _ => None,
    };
    let functions = functions_with(module, |body, inst| stored(body[inst].op, body.operands(inst)).is_some());
    rewrite(
        module,
        target,
        &functions,
        "stores a constant that is too long for one instruction",
        &mut |builder, inst| {
            if let Some(old) = stored(builder.body[inst].op, builder.body.operands(inst)) {
                builder.body.operands_mut(inst)[0] = Value::Const(cutter.constant(builder.module, old));
            }
            Ok(Rewrite::Keep)
        },
    )?;
    Ok(true)
}

struct Cutter {
    affected: TypeSet,
    types: FxHashMap<TypeId, TypeId>,
}

impl Cutter {
    /// A long array becomes a struct of its full rows and, if there is one, the rest.
    fn ty(&mut self, module: &mut Module, old: TypeId) -> TypeId {
        if let Some(&new) = self.types.get(&old).or(Some(&old).filter(|_| !self.affected.contains(old))) {
            return new;
        }
        let new = match module.types[old].clone() {
            Type::Array { element, len } => {
                let element = self.ty(module, element);
                if len <= MAX_ELEMENTS {
                    module.types.array(element, len)
                } else {
                    let row = module.types.array(element, ROW_LENGTH);
                    let mut fields = vec![module.types.array(row, len / ROW_LENGTH)];
                    fields.extend(
                        (len % ROW_LENGTH > 0).then(|| module.types.array(element, len % ROW_LENGTH)),
                    );
                    module.types.literal_struct(&fields, false)
                }
            }
            Type::Struct { fields, packed, .. } => {
                let fields: Vec<TypeId> = fields.iter().map(|&field| self.ty(module, field)).collect();
                struct_like(module, old, &fields, packed, "rows")
            }
            _ => old,
        };
        self.types.insert(old, new);
        new
    }

    fn constant(&mut self, module: &mut Module, old: ConstId) -> ConstId {
        let old_type = module.constants[old].ty;
        let ty = self.ty(module, old_type);
        if ty == old_type {
            return old;
        }
        if let kind @ (ConstKind::Null | ConstKind::Undef | ConstKind::Poison) = &module.constants[old].kind {
            return module.constants.intern(ty, kind.clone());
        }
        let count = module.types.member_count(old_type).unwrap_or(0);
        let members: Vec<ConstId> = (0..count).filter_map(|index| module.const_member(old, index)).collect();
        let mut members: Vec<ConstId> =
            members.into_iter().map(|member| self.constant(module, member)).collect();
        if count > MAX_ELEMENTS && matches!(module.types[old_type], Type::Array { .. }) {
            let mut rows: Vec<ConstId> =
                members.chunks(ROW_LENGTH as usize).map(|row| array_of(module, row)).collect();
            members = rows.split_off((count / ROW_LENGTH) as usize);
            members.insert(0, array_of(module, &rows));
        }
        module.constants.intern(ty, ConstKind::Aggregate(members.into()))
    }
}

fn array_of(module: &mut Module, elements: &[ConstId]) -> ConstId {
    let ty = module.types.array(module.constants[elements[0]].ty, elements.len() as u64);
    module.constants.intern(ty, ConstKind::Aggregate(elements.into()))
}
