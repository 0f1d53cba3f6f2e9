//! Splits each struct or array that holds handles or pointers into a variable for each part.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{Access, GlobalId, InstId, IntPredicate, Module, Opcode, TypeId, Value};

use super::variables;
use crate::Target;
use crate::passes::shader::pointers::{Addresses, Offset, derives_pointer, locate, member_offset};
use crate::passes::shader::resources::OpaqueTypes;
use crate::passes::shader::shape::{Kind, Packing, Shape, Shapes};
use crate::passes::{Builder, Rewrite, rewrite};

/// An access with a variable index touches every element that it could mean.
const MAX_CANDIDATES: u64 = 1024;

pub fn split_variables(
    module: &mut Module,
    target: &Target,
    function: GlobalId,
    opaque: &OpaqueTypes,
) -> Result<bool, Diagnostic> {
    let mut addresses = Addresses::default();
    let splittable = splittable(module, target, function, opaque, &mut addresses);
    if splittable.is_empty() {
        return Ok(false);
    }
    let mut splitter = Splitter { opaque, parts: FxHashMap::default() };
    let reason = "memory cannot hold handles or pointers, so what holds them is split";
    rewrite(module, target, &[function], reason, &mut |builder, inst| {
        let (op, ty) = (builder.body[inst].op, builder.body[inst].ty);
        let (stored, pointer) = match (op, builder.body.operands(inst)) {
            (Opcode::Load(_), &[pointer]) => (None, pointer),
            (Opcode::Store(_), &[value, pointer]) => (Some(value), pointer),
            (Opcode::ExtractValue, operands)
                if opaque.contains(builder.module, builder.type_of(operands[0])) =>
            {
                let (whole, path) = (operands[0], operands[1..].to_vec());
                let member = |whole, &index: &Value| builder.member(whole, builder.known(index).unwrap_or(0));
                return Ok(Rewrite::Replace(path.iter().fold(whole, member)));
            }
            _ => return Ok(Rewrite::Keep),
        };
        let address = addresses.of(builder.module, builder.body, target, pointer);
        let Some(shape) = splittable.get(&address.base) else { return Ok(Rewrite::Keep) };
        let ty = stored.map_or(ty, |value| builder.type_of(value));
        let loaded = splitter.access(builder, (address.base, shape), &address.offset, ty, stored)?;
        Ok(loaded.map_or(Rewrite::Remove, Rewrite::Replace))
    })
}

/// The variables whose addresses are only loaded from and stored to.
fn splittable(
    module: &Module,
    target: &Target,
    function: GlobalId,
    opaque: &OpaqueTypes,
    addresses: &mut Addresses,
) -> FxHashMap<Value, Rc<Shape>> {
    let mut found = FxHashMap::default();
    let Some(body) = module.function(function).map(|function| &function.body) else { return found };
    let mut shapes = Shapes::default();
    for (variable, ty) in variables(body) {
        if module.types.is_aggregate(ty) && opaque.contains(module, ty) {
            found.insert(Value::Inst(variable), shapes.of(module, &target.layout, ty, Packing::Variable));
        }
    }
    let is_pointer = |&value: &Value| module.types.is_pointer(body.type_of(value, &module.constants));
    let escaping = |inst: InstId| match body[inst].op {
        Opcode::Load(_) => &[][..],
        Opcode::Store(_) => &body.operands(inst)[..1],
        op if derives_pointer(op) => &[],
        _ => body.operands(inst),
    };
    for pointer in body.inst_ids().flat_map(escaping).copied().filter(is_pointer) {
        found.remove(&addresses.of(module, body, target, pointer).base);
    }
    found
}

struct Splitter<'a> {
    opaque: &'a OpaqueTypes,
    /// By the whole variable and the part's offset.
    parts: FxHashMap<(Value, u64), Value>,
}

impl Splitter<'_> {
    /// Stores `stored`, or else loads a value of type `ty` and gives it.
    fn access(
        &mut self,
        builder: &mut Builder,
        whole: (Value, &Shape),
        offset: &Offset,
        ty: TypeId,
        stored: Option<Value>,
    ) -> Result<Option<Value>, Diagnostic> {
        let module = &*builder.module;
        if !module.types.is_aggregate(ty) || !self.opaque.contains(module, ty) {
            return self.access_part(builder, whole, offset, ty, stored);
        }
        let mut loaded = Vec::new();
        for index in 0..module.types.member_count(ty).unwrap_or(0) {
            let (member, start) = member_offset(builder.module, builder.target, ty, index);
            let stored = stored.map(|value| builder.member(value, index));
            loaded.extend(self.access(builder, whole, &offset.plus(start), member, stored)?);
        }
        Ok(stored.is_none().then(|| builder.assemble(ty, &loaded)))
    }

    fn access_part(
        &mut self,
        builder: &mut Builder,
        (variable, shape): (Value, &Shape),
        offset: &Offset,
        ty: TypeId,
        stored: Option<Value>,
    ) -> Result<Option<Value>, Diagnostic> {
        let is_part = |shape: &Shape, _: &Offset| !self.opaque.contains(builder.module, shape.source);
        let size = builder.target.layout.store_size(&builder.module.types, ty);
        let fits = |part: &Shape| size <= builder.target.layout.size(&builder.module.types, part.source);
        let Some(place) = locate(shape, offset, true, &is_part).ok().filter(|place| fits(place.shape)) else {
            return Err(builder
                .error("this access does not match the parts of a variable that holds handles or pointers"));
        };
        let mut loaded = None;
        for (start, is_meant) in candidates(builder, shape, &place.path)? {
            let part =
                *self.parts.entry((variable, start)).or_insert_with(|| builder.variable(place.shape.source));
            let pointer = place.rest.apply_to(builder, part);
            let load = |builder: &mut Builder| builder.push(Opcode::Load(Access::default()), ty, &[pointer]);
            if let Some(value) = stored {
                let old = if builder.known(is_meant).is_some() { value } else { load(builder) };
                let new = builder.select(is_meant, value, old);
                builder.push(Opcode::Store(Access::default()), TypeId::VOID, &[new, pointer]);
            } else {
                let value = load(builder);
                loaded = Some(builder.select(is_meant, value, loaded.unwrap_or(value)));
            }
        }
        Ok(loaded)
    }
}

/// The offset of each part that `path` may lead to, with the condition under which it does.
fn candidates(
    builder: &mut Builder,
    mut shape: &Shape,
    path: &[Offset],
) -> Result<Vec<(u64, Value)>, Diagnostic> {
    let mut found = vec![(0, builder.int(TypeId::I1, 1))];
    for step in path {
        let Some((member, distance)) = shape.member(step.constant as usize) else { break };
        match shape.kind {
            Kind::Sequence { len, .. } if !step.is_constant() => {
                if len.saturating_mul(found.len() as u64) > MAX_CANDIDATES {
                    return Err(builder.error(format!(
                        "a variable index chooses among more than {MAX_CANDIDATES} handles"
                    )));
                }
                let index = step.build(builder);
                for (start, condition) in std::mem::take(&mut found) {
                    for element in 0..len {
                        let is_meant = builder.compare(IntPredicate::Eq, index, element as u32);
                        found.push((start + element * distance, builder.and(condition, is_meant)));
                    }
                }
            }
            Kind::Sequence { .. } => {
                found.iter_mut().for_each(|part| part.0 += step.constant as u64 * distance)
            }
            _ => found.iter_mut().for_each(|part| part.0 += distance),
        }
        shape = member;
    }
    Ok(found)
}
