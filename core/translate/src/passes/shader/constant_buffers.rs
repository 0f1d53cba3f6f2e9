//! Clang declares each member of a `cbuffer` as a global of its own, and `!hlsl.cbs` lists them
//! after the global that holds the buffer's handle. Here they become pointers into the buffer.

use rustc_hash::FxHashMap;
use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{GlobalId, Inst, Module, Opcode, Type, TypeId, Value};

use super::editing::{call_overloaded, edit_each, replace_globals};
use super::resources::{GET_POINTER, Resource, ResourceCall, space};
use super::shape::padding_bytes;
use crate::Target;
use crate::passes::{Builder, Pass};

pub const CONSTANT_BUFFERS: Pass = Pass { name: "constant-buffers", run };

const LIST: &str = "hlsl.cbs";

/// A call that makes a handle from constants.
struct HandleCall {
    inst: Inst,
    operands: Vec<Value>,
}

fn run(module: &mut Module, target: &Target) -> Result<bool, Diagnostic> {
    let members = members(module);
    if members.is_empty() {
        return Ok(false);
    }
    let handles = stored_handles(module);
    let reason = "a member of a constant buffer is reached through the buffer's binding";
    edit_each(module, target, reason, &mut |builder| {
        replace_globals(builder, &mut |builder, global| {
            let Some(&(buffer, field)) = members.get(&global) else { return Ok(None) };
            let handle = handles.get(&buffer).ok_or_else(|| {
                let name = builder.module.global_name(buffer);
                builder
                    .error(format!("nothing stores the handle of a binding in the constant buffer `@{name}`"))
            })?;
            Ok(Some(member_pointer(builder, handle, field)))
        })
    })?;
    let list = module.names.find(LIST);
    module.metadata.named.retain(|named| Some(named.name) != list);
    Ok(true)
}

fn member_pointer(builder: &mut Builder, call: &HandleCall, field: usize) -> Value {
    let handle = builder.push(call.inst.op, call.inst.ty, &call.operands);
    let (pointer, field) =
        (builder.module.types.pointer(space::UNIFORM), builder.int(TypeId::I32, field as i64));
    call_overloaded(builder, GET_POINTER, &[pointer, call.inst.ty], pointer, &[handle, field])
}

/// Each member's buffer, and its field there.
fn members(module: &Module) -> FxHashMap<GlobalId, (GlobalId, usize)> {
    let mut members = FxHashMap::default();
    for &list in module.named_metadata(LIST).map_or(&[][..], |named| &named.nodes) {
        let mut globals = (module.metadata_items(list).iter())
            .map(|&item| module.as_global(Value::Const(module.metadata_const(item?)?)));
        let Some(buffer) = globals.next().flatten() else { continue };
        if let Some(Resource::Buffer { content, .. }) =
            Resource::of(module, module.globals[buffer].value_type)
            && let Type::Struct { fields, .. } = &module.types[content]
        {
            let fields = (0..fields.len()).filter(|&field| padding_bytes(module, fields[field]).is_none());
            members
                .extend(globals.zip(fields).filter_map(|(member, field)| Some((member?, (buffer, field)))));
        }
    }
    members
}

fn stored_handles(module: &Module) -> FxHashMap<GlobalId, HandleCall> {
    let mut handles = FxHashMap::default();
    for (_, function) in module.functions() {
        let body = &function.body;
        for store in body.inst_ids().filter(|&inst| matches!(body[inst].op, Opcode::Store(_))) {
            if let &[Value::Inst(call), pointer] = body.operands(store)
                && let Some(global) = module.as_global(pointer)
                && ResourceCall::of(module, body, call).is_some_and(ResourceCall::makes_handle)
                && body.operands(call).iter().all(|operand| matches!(operand, Value::Const(_)))
            {
                handles
                    .insert(global, HandleCall { inst: body[call], operands: body.operands(call).to_vec() });
            }
        }
    }
    handles
}
