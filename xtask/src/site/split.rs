//! Cuts a wasm module into a first part, which can run alone, and the rest, which completes it.
//!
//! The first part has all the data. It calls into the rest through a table, where a call traps until the
//! rest has filled the table. The rest is instantiated with the first part's exports as its imports `first`.
//! A function is known by its index in the whole module.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use walrus::ir::{GlobalSet, Value};
use walrus::passes::gc;
use walrus::{
    ConstExpr, ElementItems, ElementKind, ExportItem, Function, FunctionKind, GlobalKind, ImportKind,
    ImportedFunction, Module, RefType, ValType,
};

const FIRST: &str = "first";
const TABLE: &str = "rest";
/// Which of their functions run depends on the size of the input, so the first part has all that it can call.
const CONTAINERS: [&str; 4] = ["smallvec::", "alloc::raw_vec::", "alloc::vec::Vec<", "hashbrown::raw::"];
/// The same goes for functions of up to this many instructions, which cost little more than a call to the rest.
const MAX_SMALL_SIZE: u64 = 64;
const ZERO: ConstExpr = ConstExpr::Value(Value::I32(0));

/// The module with an exported global `ran INDEX` for each function, which that function sets to 1.
pub fn tracing(whole: &[u8]) -> Result<Vec<u8>> {
    let mut module = Module::from_buffer(whole)?;
    for (id, function) in module.funcs.iter_local_mut() {
        let global = module.globals.add_local(ValType::I32, true, false, ZERO);
        module.exports.add(&format!("ran {}", id.index()), global);
        function.builder_mut().func_body().const_at(0, Value::I32(1)).instr_at(1, GlobalSet { global });
    }
    Ok(module.emit_wasm())
}

/// The module without the exports whose names have those prefixes, and without all that only they need.
pub fn without(whole: &[u8], prefixes: &[&str]) -> Result<Vec<u8>> {
    let mut module = Module::from_buffer(whole)?;
    let is_unused = |name: &str| prefixes.iter().any(|prefix| name.starts_with(prefix));
    let unused = module.exports.iter().filter(|export| is_unused(&export.name)).map(|export| export.id());
    Vec::from_iter(unused).into_iter().for_each(|id| module.exports.delete(id));
    gc::run(&mut module);
    Ok(module.emit_wasm())
}

/// The first part, which has the functions that `ran`, and the rest.
pub fn in_two(whole: &[u8], ran: &BTreeSet<usize>) -> Result<(Vec<u8>, Vec<u8>)> {
    let (mut first, mut rest) = (Module::from_buffer(whole)?, Module::from_buffer(whole)?);
    let kept = keep_only(&mut first, ran);
    let entries = call_through_table(&mut first, &kept);
    import_from_first(&mut rest, &kept);
    fill_table(&mut rest, &entries);
    gc::run(&mut rest);
    export_to_rest(&mut first, &rest);
    Ok((first.emit_wasm(), rest.emit_wasm()))
}

/// Empties the other functions, and drops those that nothing refers to any more. Gives the ones left whole.
fn keep_only(first: &mut Module, ran: &BTreeSet<usize>) -> BTreeSet<usize> {
    let is_kept = |function: &Function| {
        let name = function.name.as_deref().unwrap_or_default();
        let is_small = matches!(&function.kind, FunctionKind::Local(local) if local.size() <= MAX_SMALL_SIZE);
        is_small
            || ran.contains(&function.id().index())
            || CONTAINERS.iter().any(|prefix| name.starts_with(prefix))
    };
    let kept = BTreeSet::from_iter(first.funcs.iter().filter(|it| is_kept(it)).map(|it| it.id().index()));
    for (_, function) in first.funcs.iter_local_mut().filter(|(id, _)| !kept.contains(&id.index())) {
        function.block_mut(function.entry_block()).clear();
    }
    // What no kept function uses may still be the rest's to import.
    let shared = Vec::from_iter(shareable(first).into_values().filter(|item| !is_local(first, *item)));
    let roots: Vec<_> = shared.into_iter().map(|item| first.exports.add("", item)).collect();
    gc::run(first);
    roots.into_iter().for_each(|root| first.exports.delete(root));
    first.funcs.iter().map(|function| function.id().index()).filter(|index| kept.contains(index)).collect()
}

/// Makes each emptied function call its place in the table. Gives those functions in the order of their places.
fn call_through_table(first: &mut Module, kept: &BTreeSet<usize>) -> Vec<usize> {
    let moved: Vec<_> = first.funcs.iter_local_mut().filter(|(id, _)| !kept.contains(&id.index())).collect();
    let table = first.tables.add_local(false, moved.len() as u64, None, RefType::FUNCREF);
    first.exports.add(TABLE, table);
    let mut entries = Vec::new();
    for (id, function) in moved {
        let (arguments, signature) = (function.args.clone(), function.ty());
        let mut body = function.builder_mut().func_body();
        for argument in arguments {
            body.local_get(argument);
        }
        body.i32_const(entries.len() as i32).call_indirect(signature, table);
        entries.push(id.index());
    }
    entries
}

fn is_local(module: &Module, item: ExportItem) -> bool {
    matches!(item, ExportItem::Function(id) if matches!(module.funcs.get(id).kind, FunctionKind::Local(_)))
}

/// The name by which the two parts share an item.
fn name(item: ExportItem) -> String {
    match item {
        ExportItem::Function(id) => id.index().to_string(),
        ExportItem::Table(id) => format!("table {}", id.index()),
        ExportItem::Memory(id) => format!("memory {}", id.index()),
        ExportItem::Global(id) => format!("global {}", id.index()),
        ExportItem::Tag(id) => format!("tag {}", id.index()),
    }
}

fn shareable(module: &Module) -> BTreeMap<String, ExportItem> {
    let items = (module.funcs.iter().map(|function| function.id().into()))
        .chain(module.tables.iter().map(|table| table.id().into()))
        .chain(module.memories.iter().map(|memory| memory.id().into()))
        .chain(module.globals.iter().map(|global| global.id().into()));
    items.map(|item| (name(item), item)).collect()
}

/// Leaves the rest nothing of its own but the functions that are not kept.
fn import_from_first(rest: &mut Module, kept: &BTreeSet<usize>) {
    (rest.imports, rest.exports, rest.data, rest.elements, rest.start) = Default::default();
    for (name, item) in shareable(rest) {
        let mut import = |kind: ImportKind| rest.imports.add(FIRST, &name, kind);
        match item {
            ExportItem::Function(id) => {
                let function = rest.funcs.get_mut(id);
                if kept.contains(&id.index()) || matches!(function.kind, FunctionKind::Import(_)) {
                    let imported = ImportedFunction { import: import(id.into()), ty: function.ty() };
                    function.kind = FunctionKind::Import(imported);
                }
            }
            ExportItem::Table(id) => {
                let table = rest.tables.get_mut(id);
                (table.import, table.elem_segments) = (Some(import(id.into())), Default::default());
            }
            ExportItem::Memory(id) => {
                let memory = rest.memories.get_mut(id);
                (memory.import, memory.data_segments) = (Some(import(id.into())), Default::default());
            }
            ExportItem::Global(id) => rest.globals.get_mut(id).kind = GlobalKind::Import(import(id.into())),
            ExportItem::Tag(_) => unreachable!("no tag is shareable"),
        }
    }
}

fn fill_table(rest: &mut Module, entries: &[usize]) {
    let (table, _) = rest.add_import_table(FIRST, TABLE, false, entries.len() as u64, None, RefType::FUNCREF);
    let ids = Vec::from_iter(rest.funcs.iter().map(|function| function.id()));
    let functions = ElementItems::Functions(entries.iter().map(|&index| ids[index]).collect());
    rest.elements.add(ElementKind::Active { table, offset: ZERO }, functions);
}

fn export_to_rest(first: &mut Module, rest: &Module) {
    let items = shareable(first);
    for import in rest.imports.iter().filter(|import| import.name != TABLE) {
        first.exports.add(&import.name, items[&import.name]);
    }
}
