//! A phi or a select of pointers or handles becomes one of integers: which object, which
//! descriptor, which element, and how far from there. Each use then builds its own pointer, and
//! branches if there are several objects.

mod webs;

use rustc_hash::FxHashMap;
use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{CastOp, Flags, GlobalId, InstId, IntPredicate, Module, Opcode, TypeId, Value};

use self::webs::{Alternative, Coordinates, DESCRIPTOR, ELEMENT, SELECTOR, STEPS, Webs};
use super::{Addresses, derives_pointer};
use crate::Target;
use crate::passes::shader::editing::{Insertions, definitions};
use crate::passes::shader::resources::{
    Binding, INDEX_OPERAND, NON_UNIFORM_INDEX, OpaqueTypes, Resource, as_element_pointer,
};
use crate::passes::shader::unused;
use crate::passes::{Builder, Pass, Rewrite, rewrite};
use crate::queries::incoming;

pub const CHOICES: Pass = Pass { name: "pointer-choices", run };

const REASON: &str = "a shader cannot choose between pointers or handles, so it chooses between indices";

/// Each use of a choice is copied for each alternative.
const MAX_INSTRUCTIONS: usize = 2_000_000;

fn run(module: &mut Module, target: &Target) -> Result<bool, Diagnostic> {
    let mut changed = false;
    for function in definitions(module) {
        changed |= resolve_choices(module, target, function)?;
    }
    Ok(changed)
}

/// Leaves the choices among values that are not yet known to lead into objects.
pub fn resolve_choices(module: &mut Module, target: &Target, function: GlobalId) -> Result<bool, Diagnostic> {
    // A choice of handles turns into a choice of pointers into their buffers.
    let handles = resolve(module, target, function, |module, ty| Resource::of(module, ty).is_some())?;
    let pointers = resolve(module, target, function, |module, ty| module.types.is_pointer(ty))?;
    if handles || pointers {
        module.edit_body(function, |module, body| {
            unused::remove_instructions(module, body, &OpaqueTypes::default())
        });
    }
    Ok(handles || pointers)
}

fn resolve(
    module: &mut Module,
    target: &Target,
    function: GlobalId,
    is_chosen: fn(&Module, TypeId) -> bool,
) -> Result<bool, Diagnostic> {
    let mut addresses = Addresses::default();
    let webs = Webs::find(module, target, function, is_chosen, &mut addresses);
    if webs.choices().next().is_none() {
        return Ok(false);
    }
    let mut resolver = Resolver { webs, addresses, coordinates: FxHashMap::default() };
    Builder::edit(module, target, function, REASON, |builder| resolver.add_coordinates(builder));
    let mut changed = false;
    rewrite(module, target, &[function], REASON, &mut |builder, inst| {
        let op = builder.body[inst].op;
        let passes_it_on =
            derives_pointer(op) || op.is_terminator() || matches!(op, Opcode::Phi | Opcode::Select);
        if passes_it_on || resolver.chosen_operand(builder, inst, builder.body.operands(inst)).is_none() {
            return Ok(Rewrite::Keep);
        }
        if builder.body.insts.len() > MAX_INSTRUCTIONS {
            return Err(builder.error(format!("branching on the objects that pointers lead into exceeds the limit of {MAX_INSTRUCTIONS} instructions")));
        }
        changed = true;
        let result = resolver.dispatch(builder, inst, builder.body.operands(inst).to_vec());
        Ok(if builder.body[inst].ty == TypeId::VOID { Rewrite::Remove } else { Rewrite::Replace(result) })
    })?;
    Ok(changed)
}

struct Resolver {
    webs: Webs,
    addresses: Addresses,
    coordinates: FxHashMap<InstId, Coordinates>,
}

impl Resolver {
    /// Puts a phi or select of each needed coordinate before each choice.
    fn add_coordinates(&mut self, builder: &mut Builder) {
        let mut insertions = Insertions::default();
        let choices: Vec<InstId> = self.webs.choices().collect();
        for &choice in &choices {
            builder.stand_for(choice);
            let op = builder.body[choice].op;
            let create = |needed: bool| {
                needed.then(|| Value::Inst(builder.create(op, Flags::empty(), TypeId::I32, &[])))
            };
            self.coordinates.insert(choice, self.webs.of(choice).needs().map(create));
        }
        for choice in choices {
            builder.stand_for(choice);
            let mut operands = [(); 4].map(|()| builder.body.operands(choice).to_vec());
            let mut known = FxHashMap::default();
            for (slot, value, anchor) in inputs(builder, choice) {
                let coordinates = *known.entry((value, anchor)).or_insert_with(|| {
                    insertions.before(builder, anchor, |builder| self.coordinates_of(builder, choice, value))
                });
                operands
                    .iter_mut()
                    .zip(coordinates)
                    .for_each(|(operands, coordinate)| operands[slot] = coordinate);
            }
            for (coordinate, operands) in self.coordinates[&choice].into_iter().zip(operands) {
                if let Some(Value::Inst(coordinate)) = coordinate {
                    builder.body.set_operands(coordinate, &operands);
                    insertions.before(builder, choice, |builder| builder.place(coordinate));
                }
            }
        }
        insertions.apply(builder.body);
    }

    /// The coordinates of `value` among the alternatives of `choice`.
    fn coordinates_of(&mut self, builder: &mut Builder, choice: InstId, value: Value) -> [Value; 4] {
        let web = self.webs.of(choice);
        let mut address = self.addresses.of(builder.module, builder.body, builder.target, value);
        let mut coordinates: Coordinates = [None; 4];
        if let Some(&earlier) = as_inst(address.base).and_then(|base| self.coordinates.get(&base)) {
            coordinates = earlier;
        } else if let Some(position) = web.position_of(builder.module, builder.body, &address) {
            address.offset.constant = 0;
            let element = as_element_pointer(builder.module, builder.body, address.base);
            let binding =
                Binding::of(builder.module, builder.body, element.map_or(address.base, |(handle, _)| handle));
            coordinates[SELECTOR] = Some(builder.int(TypeId::I32, position as i64));
            coordinates[DESCRIPTOR] = binding.map(|(_, call)| builder.body.operands(call)[INDEX_OPERAND]);
            coordinates[ELEMENT] = element.map(|(_, index)| builder.resize(index, 32, false));
        }
        let mut coordinates =
            coordinates.map(|coordinate| coordinate.unwrap_or_else(|| builder.int(TypeId::I32, 0)));
        if let Some(steps) = address.offset.divided_by(web.stride) {
            let steps = steps.build(builder);
            coordinates[STEPS] = builder.add(coordinates[STEPS], steps);
        }
        coordinates
    }

    /// The first operand that comes from a choice, with that choice. A pointer that is stored stays.
    fn chosen_operand(
        &mut self,
        builder: &Builder,
        inst: InstId,
        operands: &[Value],
    ) -> Option<(usize, InstId)> {
        let first = usize::from(matches!(builder.body[inst].op, Opcode::Store(_)));
        (first..operands.len()).find_map(|slot| {
            as_inst(operands[slot])?;
            let base = as_inst(
                self.addresses.of(builder.module, builder.body, builder.target, operands[slot]).base,
            )?;
            self.coordinates.contains_key(&base).then_some((slot, base))
        })
    }

    /// Copies `inst` for each alternative of each chosen operand, and gives the result.
    fn dispatch(&mut self, builder: &mut Builder, inst: InstId, mut operands: Vec<Value>) -> Value {
        let ty = builder.body[inst].ty;
        let Some((slot, choice)) = self.chosen_operand(builder, inst, &operands) else {
            return builder.copy(inst, ty, &operands);
        };
        let (web, coordinates) = (self.webs.of(choice), self.coordinates[&choice]);
        let (alternatives, stride) = (web.alternatives().collect::<Vec<_>>(), web.stride);
        let offset = self.addresses.of(builder.module, builder.body, builder.target, operands[slot]).offset;
        let operand_type = builder.type_of(operands[slot]);
        let mut take = |builder: &mut Builder, alternative: Alternative| {
            let start = rebuild(builder, alternative, coordinates, stride);
            let pointer = offset.apply_to(builder, start);
            operands[slot] = builder.cast(CastOp::AddrSpaceCast, pointer, operand_type);
            self.dispatch(builder, inst, operands.clone())
        };
        let Some(selector) = coordinates[SELECTOR] else { return take(builder, alternatives[0]) };

        let (blocks, after): (Vec<_>, _) =
            (alternatives.iter().map(|_| builder.add_block()).collect(), builder.add_block());
        if let [first, second] = blocks[..] {
            let is_first = builder.compare(IntPredicate::Eq, selector, 0);
            builder.branch(is_first, first, second);
        } else {
            let mut cases = vec![selector, Value::Block(blocks[0])];
            (1..blocks.len()).for_each(|case| {
                cases.extend([builder.int(TypeId::I32, case as i64), Value::Block(blocks[case])])
            });
            builder.push(Opcode::Switch, TypeId::VOID, &cases);
        }
        let mut results = Vec::new();
        for (block, alternative) in blocks.into_iter().zip(alternatives) {
            builder.start_block(block);
            results.push((take(builder, alternative), builder.block()));
            builder.jump(after);
        }
        builder.start_block(after);
        if ty == TypeId::VOID { results[0].0 } else { builder.phi(&results) }
    }
}

fn as_inst(value: Value) -> Option<InstId> {
    if let Value::Inst(inst) = value { Some(inst) } else { None }
}

/// Each value that a choice may take: its slot, itself, and the instruction that it is ready before.
fn inputs(builder: &Builder, choice: InstId) -> Vec<(usize, Value, InstId)> {
    let body = &*builder.body;
    if body[choice].op == Opcode::Select {
        return [1, 2].map(|slot| (slot, body.operands(choice)[slot], choice)).to_vec();
    }
    let entries = incoming(body, choice).enumerate();
    entries.filter_map(|(entry, (value, from))| Some((2 * entry, value, body.terminator(from)?))).collect()
}

/// The pointer or handle that the coordinates mean, if they mean this alternative.
fn rebuild(builder: &mut Builder, alternative: Alternative, coordinates: Coordinates, stride: u64) -> Value {
    let mut base = alternative.sample;
    let element = as_element_pointer(builder.module, builder.body, base);
    if let Some((binding, call)) =
        Binding::of(builder.module, builder.body, element.map_or(base, |(handle, _)| handle))
    {
        let mut operands = builder.body.operands(call).to_vec();
        operands[INDEX_OPERAND] = match coordinates[DESCRIPTOR].filter(|_| binding.is_array()) {
            Some(index) => builder.call_named(NON_UNIFORM_INDEX, TypeId::I32, &[index]),
            None => builder.int(TypeId::I32, 0),
        };
        base = builder.copy(call, binding.handle_type, &operands);
    }
    if let (Some((_, written)), Value::Inst(call)) = (element, alternative.sample) {
        let chosen = coordinates[ELEMENT].filter(|_| alternative.chooses_element);
        let index = chosen.map_or(written, |index| builder.resize(index, builder.bits_of(written), false));
        base = builder.copy(call, builder.body[call].ty, &[builder.body.operands(call)[0], base, index]);
    }
    let start = builder.offset_address(base, alternative.start as u64);
    let Some(steps) = coordinates[STEPS] else { return start };
    let step = builder.module.types.array(TypeId::I8, stride);
    builder.element_address(step, start, steps)
}
