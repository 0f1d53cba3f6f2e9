//! SPIR-V runs a module's initialisers in any order, and its finalisers too. So constructors or
//! destructors whose priorities differ are called in turn by one new function.

use spvlab_llvm::ir::{CallingConvention, ConstKind, GlobalId, Module, Opcode, TypeId};

use super::builder::declare;
use super::{Builder, Pass, constants};
use crate::Target;
use crate::queries::{CONSTRUCTORS, DESTRUCTORS, in_running_order};

pub const PASS: Pass = Pass {
    name: "constructors",
    run: |module, target| {
        Ok([CONSTRUCTORS, DESTRUCTORS].map(|table| merge(module, target, table)) != [None; 2])
    },
};

const REASON: &str = "calls constructors or destructors in the order of their priorities";

/// `None` if the table stays. A shader calls its constructors itself.
fn merge(module: &mut Module, target: &Target, table: &str) -> Option<()> {
    let entries = in_running_order(module, table);
    let (&(priority, first), &(last_priority, _)) = (entries.first()?, entries.last()?);
    if priority == last_priority || target.is_vulkan() {
        return None;
    }
    let name = format!("spvlab.in.order.{}", module.global_name(first));
    let table = module.find_global(table)?;
    let caller = declare(module, &name, module.globals[table].origin, TypeId::VOID, &[]);
    module.function_mut(caller)?.convention = CallingConvention::SPIR_KERNEL;
    Builder::edit(module, target, caller, REASON, |builder| {
        for &(_, function) in &entries {
            builder.call(function, TypeId::VOID, &[]);
        }
        builder.push(Opcode::Ret, TypeId::VOID, &[]);
    });
    list_alone(module, table, priority, caller);
    Some(())
}

fn list_alone(module: &mut Module, table: GlobalId, priority: u64, function: GlobalId) {
    let members =
        [module.int_const(TypeId::I32, priority), module.address_of(function), module.zero(TypeId::PTR)];
    let row_type = module.types.literal_struct(&members.map(|member| module.constants[member].ty), false);
    let row = module.constants.intern(row_type, ConstKind::Aggregate(members.into()));
    let rows = module.constants.intern(module.types.array(row_type, 1), ConstKind::Aggregate([row].into()));
    constants::set_initialiser(module, table, rows);
}
