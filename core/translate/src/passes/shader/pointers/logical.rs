//! Leaves each access with an address of its own: one typed `getelementptr` from its object.

use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{
    ConstKind, EntityRef, GlobalId, GlobalKind, InstId, IntPredicate, Module, Opcode, ParamId, TypeId, Value,
};

use super::Addresses;
use super::access::{Accessor, fresh_handle};
use super::initializers::reshape;
use super::objects::{Object, Root};
use super::plan::Plan;
use super::survey::{Need, Scope, Survey, Use};
use crate::Target;
use crate::passes::callee;
use crate::passes::shader::editing::{call_overloaded, definitions, inherited};
use crate::passes::shader::resources::{OpaqueTypes, ResourceCall};
use crate::passes::shader::unused;
use crate::passes::{Builder, Pass, Rewrite, rewrite};

pub const LOGICAL: Pass = Pass { name: "logical-pointers", run };

const REASON: &str = "a shader reaches memory only by the fields and elements of its type";

fn run(module: &mut Module, target: &Target) -> Result<bool, Diagnostic> {
    let opaque = OpaqueTypes::new(module);
    let functions = definitions(module);
    let mut survey = Survey::new(target, &opaque);
    let mut ends = Vec::with_capacity(functions.len());
    for &function in &functions {
        module.edit_body(function, |module, body| unused::remove_instructions(module, body, &opaque));
        let Some(body) = module.function(function).map(|function| &function.body) else { continue };
        survey.read(&mut Scope { module, function, body, addresses: &mut Addresses::default() })?;
        ends.push(survey.uses.len());
    }
    let plans = settle(module, target, &mut survey)?;
    let mut uses = std::mem::take(&mut survey.uses).into_iter().zip(plans);

    let (mut changed, mut start) = (false, 0);
    for (&function, end) in functions.iter().zip(ends) {
        let mut uses = uses.by_ref().take(end - std::mem::replace(&mut start, end)).peekable();
        let mut addresses = Addresses::default();
        changed |= rewrite(module, target, &[function], REASON, &mut |builder, inst| {
            let mut outcome = None;
            while let Some((access, plan)) = uses.next_if(|(access, _)| access.inst == inst) {
                outcome = Some(rewrite_use(builder, &survey, &access, &plan)?);
            }
            outcome.map_or_else(|| rewrite_other(builder, &mut survey, function, &mut addresses, inst), Ok)
        })?;
        module.edit_body(function, |module, body| unused::remove_instructions(module, body, &opaque));
    }
    for object in survey.objects.values() {
        changed |= declare(module, target, object)?;
    }
    Ok(changed)
}

/// Gives a plan for each use. One through a null pointer touches nothing.
fn settle(module: &mut Module, target: &Target, survey: &mut Survey) -> Result<Vec<Plan>, Diagnostic> {
    let mut plans: Vec<Plan> = survey.uses.iter().map(|_| Plan::Bytes(Vec::new())).collect();
    for object in survey.objects.values_mut() {
        let settled = object.settle(module, target, &mut survey.shapes, &survey.uses)?;
        object.uses.iter().zip(settled).for_each(|(&position, plan)| plans[position] = plan);
    }
    Ok(plans)
}

fn rewrite_use(
    builder: &mut Builder,
    survey: &Survey,
    access: &Use,
    plan: &Plan,
) -> Result<Rewrite, Diagnostic> {
    let inst = access.inst;
    let Some(place) = access.place else {
        return Ok(match builder.body[inst].ty {
            TypeId::VOID => Rewrite::Remove,
            ty => Rewrite::Replace(builder.poison(ty)),
        });
    };
    let accessor =
        Accessor { object: &survey.objects[place.object], base: place.base, field: access.field, inst };
    match (plan, builder.body[inst].op) {
        (Plan::Direct(path), op) => {
            let (old, new) = (builder.body.operands(inst)[access.slot], accessor.address(builder, path));
            if access.need == Need::Pointer && matches!(op, Opcode::Call(_)) {
                pass_to_import(builder, access, new)?;
            }
            inherit(builder, old, new, place.base);
            builder.body.operands_mut(inst)[access.slot] = new;
            Ok(Rewrite::Keep)
        }
        (_, Opcode::Load(_)) => Ok(Rewrite::Replace(accessor.load(builder, plan, access.ty))),
        _ => {
            accessor.store(builder, plan, builder.body.operands(inst)[0]);
            Ok(Rewrite::Remove)
        }
    }
}

/// A new address stands for the text of the one that it replaces.
fn inherit(builder: &mut Builder, old: Value, new: Value, base: Value) {
    if let (Value::Inst(old_inst), Value::Inst(new_inst)) = (old, new)
        && new != base
    {
        let old = builder.body[old_inst];
        let new = &mut builder.body[new_inst];
        (new.origin, new.location, new.name) = (old.origin, old.location, inherited(old.name));
    }
}

/// The declaration learns what its parameter points to.
fn pass_to_import(builder: &mut Builder, access: &Use, pointer: Value) -> Result<(), Diagnostic> {
    let ty = builder.type_of(pointer);
    let import =
        callee(builder.module, builder.body, access.inst).and_then(|id| builder.module.function_mut(id));
    let param = import.and_then(|import| import.body.params.get_mut(ParamId::new(access.slot - 1)));
    match param.is_some_and(|param| param.ty == ty && *param.pointee.get_or_insert(access.ty) == access.ty) {
        true => Ok(()),
        false => Err(builder
            .error("a function of another module must be given variables of one type for each parameter")),
    }
}

fn rewrite_other(
    builder: &mut Builder,
    survey: &mut Survey,
    function: GlobalId,
    addresses: &mut Addresses,
    inst: InstId,
) -> Result<Rewrite, Diagnostic> {
    let mut scope = Scope { module: builder.module, function, body: builder.body, addresses };
    match (builder.body[inst].op, builder.body.operands(inst)) {
        (Opcode::ICmp(predicate), &[left, right])
            if builder.module.types.is_pointer(builder.type_of(left)) =>
        {
            let [Some(left), Some(right)] =
                [left, right].map(|side| survey.resolve(&mut scope, side, Some(TypeId::I8)))
            else {
                return Err(builder.error("only pointers into variables and buffers can be compared"));
            };
            let [left_key, right_key] =
                [&left, &right].map(|side| (side.0.map(|place| place.object), side.1));
            let [left, right] = match left_key == right_key {
                true => [left.2, right.2].map(|offset| offset.build(builder)),
                false => [left_key > right_key, left_key < right_key]
                    .map(|rank| builder.int(TypeId::I32, rank.into())),
            };
            Ok(Rewrite::Replace(builder.compare(as_signed(predicate), left, right)))
        }
        (Opcode::Call(_), &[_, handle, ..]) => match ResourceCall::of(builder.module, builder.body, inst) {
            Some(call @ (ResourceCall::Length | ResourceCall::OtherUse)) => {
                let object = survey.register(&scope, handle, None).map(|object| &survey.objects[object]);
                Ok(object.map_or(Rewrite::Keep, |object| use_handle(builder, object, inst, call)))
            }
            _ => Ok(Rewrite::Keep),
        },
        _ => Ok(Rewrite::Keep),
    }
}

/// Offsets are signed where addresses are not.
fn as_signed(predicate: IntPredicate) -> IntPredicate {
    match predicate {
        IntPredicate::Ugt => IntPredicate::Sgt,
        IntPredicate::Uge => IntPredicate::Sge,
        IntPredicate::Ult => IntPredicate::Slt,
        IntPredicate::Ule => IntPredicate::Sle,
        other => other,
    }
}

fn use_handle(builder: &mut Builder, object: &Object, inst: InstId, call: ResourceCall) -> Rewrite {
    let handle = fresh_handle(builder, object, builder.body.operands(inst)[1]);
    let word = object.words.as_ref().and_then(|words| words.member(0));
    match (call, word, object.shape.member(0)) {
        (ResourceCall::Length, Some((_, word_size)), Some((_, stride))) => {
            let (name, ty) = ("llvm.spv.resource.getdimensions.x", builder.type_of(handle));
            let words = call_overloaded(builder, name, &[ty], TypeId::I32, &[handle]);
            let bytes = builder.mul(words, word_size as u32);
            Rewrite::Replace(builder.udiv(bytes, stride.max(1) as u32))
        }
        _ => {
            builder.body.operands_mut(inst)[1] = handle;
            Rewrite::Keep
        }
    }
}

/// Gives a variable the type that its accesses now assume, and says whether that is another.
fn declare(module: &mut Module, target: &Target, object: &Object) -> Result<bool, Diagnostic> {
    let ty = match object.words {
        None if object.is_explicit() => return Ok(false),
        _ => object.declared().declared_type(&mut module.types),
    };
    match object.root {
        Root::Variable(function, inst) => {
            _ = module.edit_body(function, |_, body| {
                if let Opcode::Alloca { allocated, .. } = &mut body[inst].op {
                    *allocated = ty;
                }
            })
        }
        Root::Parameter(function, param) => {
            _ = module.edit_body(function, |_, body| body.params[param].pointee = Some(ty))
        }
        Root::Global(global) if ty != object.shape.source => {
            retype_global(module, target, global, object, ty)?
        }
        Root::Global(_) | Root::Resource(_) => {}
    }
    Ok(ty != object.shape.source)
}

fn retype_global(
    module: &mut Module,
    target: &Target,
    id: GlobalId,
    object: &Object,
    ty: TypeId,
) -> Result<(), Diagnostic> {
    let GlobalKind::Variable(mut variable) = module.globals[id].kind.clone() else { return Ok(()) };
    if let Some(old) = variable.initializer {
        variable.initializer = Some(match module.constants[old].kind {
            ConstKind::Undef | ConstKind::Poison => module.constants.intern(ty, ConstKind::Undef),
            ConstKind::Null => module.zero(ty),
            _ => reshape(module, target, old, object.declared()).ok_or_else(|| {
                Diagnostic::error(
                    module.globals[id].origin.span,
                    "this initial value cannot be read as plain numbers",
                )
            })?,
        });
    }
    (module.globals[id].value_type, module.globals[id].kind) = (ty, GlobalKind::Variable(variable));
    Ok(())
}
