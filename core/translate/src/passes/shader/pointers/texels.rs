//! A texel has no address: loads and stores through `getpointer` become reads and writes of an image.

use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{InstId, Module, Opcode, TypeId, Value};

use super::{Addresses, Offset};
use crate::Target;
use crate::passes::shader::editing::{call_overloaded, definitions};
use crate::passes::shader::resources::{Resource, as_element_pointer};
use crate::passes::{Builder, Pass, Rewrite, rewrite};

pub const TEXELS: Pass = Pass { name: "texels", run };

fn run(module: &mut Module, target: &Target) -> Result<bool, Diagnostic> {
    if !module.types.iter().any(|(ty, _)| matches!(Resource::of(module, ty), Some(Resource::Image { .. }))) {
        return Ok(false);
    }
    let mut changed = false;
    for function in definitions(module) {
        let mut addresses = Addresses::default();
        let reason = "an image is read and written by whole texels of four components";
        changed |= rewrite(module, target, &[function], reason, &mut |builder, inst| {
            rewrite_access(builder, &mut addresses, inst)
        })?;
    }
    Ok(changed)
}

fn rewrite_access(
    builder: &mut Builder,
    addresses: &mut Addresses,
    inst: InstId,
) -> Result<Rewrite, Diagnostic> {
    let (stored, pointer) = match (builder.body[inst].op, builder.body.operands(inst)) {
        (Opcode::Load(access), &[pointer]) if access.ordering.is_none() => (None, pointer),
        (Opcode::Store(access), &[value, pointer]) if access.ordering.is_none() => (Some(value), pointer),
        _ => return Ok(Rewrite::Keep),
    };
    let address = addresses.of(builder.module, builder.body, builder.target, pointer);
    let Some((image, coordinate)) = as_element_pointer(builder.module, builder.body, address.base) else {
        return Ok(Rewrite::Keep);
    };
    let image_type = builder.type_of(image);
    let Some(Resource::Image { component, operands: [.., format], .. }) =
        Resource::of(builder.module, image_type)
    else {
        return Ok(Rewrite::Keep);
    };
    let ty = stored.map_or(builder.body[inst].ty, |value| builder.type_of(value));
    let (first, count) = components(builder, &address.offset, ty, component)
        .ok_or_else(|| builder.error("a texel can be accessed only by whole components"))?;
    let texel_type = builder.module.types.vector(component, 4);
    let part_type = if count == 1 { component } else { builder.module.types.vector(component, count) };
    let read = |builder: &mut Builder| {
        let name = "llvm.spv.resource.load.typedbuffer";
        call_overloaded(builder, name, &[texel_type, image_type], texel_type, &[image, coordinate])
    };
    let Some(value) = stored else {
        let texel = read(builder);
        let part = if count == 4 { texel } else { extract(builder, texel, &first, part_type) };
        return Ok(Rewrite::Replace(builder.bitcast(part, ty)));
    };
    let mut texel = builder.bitcast(value, part_type);
    if count < 4 {
        let covers_texel = first.is_zero() && count >= component_count(format);
        let old = if covers_texel { builder.zero(texel_type) } else { read(builder) };
        texel = insert(builder, old, &first, texel);
    }
    let name = "llvm.spv.resource.store.typedbuffer";
    call_overloaded(builder, name, &[image_type, texel_type], TypeId::VOID, &[image, coordinate, texel]);
    Ok(Rewrite::Remove)
}

/// The first component that an access touches, and how many.
fn components(builder: &Builder, offset: &Offset, ty: TypeId, component: TypeId) -> Option<(Offset, u32)> {
    let (types, layout) = (&builder.module.types, &builder.target.layout);
    let size = layout.size(types, component).max(1);
    let first = offset.divided_by(size)?;
    let count = layout.bits(types, ty) / (8 * size);
    let is_whole = count * 8 * size == layout.bits(types, ty);
    let is_inside = (1..=4).contains(&count)
        && (!first.is_constant() || (0..=4 - count as i64).contains(&first.constant));
    (is_whole && is_inside && !types.is_aggregate(ty)).then_some((first, count as u32))
}

fn extract(builder: &mut Builder, texel: Value, first: &Offset, ty: TypeId) -> Value {
    let count = builder.module.types.lanes(ty).unwrap_or(1);
    let lane = |index: u32| {
        let position = first.plus(index.into()).build(builder);
        builder.push(Opcode::ExtractElement, builder.module.types.scalar(ty), &[texel, position])
    };
    let lanes: Vec<Value> = (0..count).map(lane).collect();
    builder.assemble(ty, &lanes)
}

fn insert(builder: &mut Builder, texel: Value, first: &Offset, part: Value) -> Value {
    (0..).zip(builder.members(part)).fold(texel, |texel, (index, lane)| {
        let position = first.plus(index).build(builder);
        builder.push(Opcode::InsertElement, builder.type_of(texel), &[texel, lane, position])
    })
}

/// By the number of an `ImageFormat`. An unknown format may have all four.
fn component_count(format: u32) -> u32 {
    match format {
        3 | 9 | 14 | 15 | 19 | 20 | 24 | 28 | 29 | 33 | 38..=41 => 1,
        6 | 7 | 12 | 13 | 17 | 18 | 25..=27 | 35..=37 => 2,
        8 => 3,
        _ => 4,
    }
}
