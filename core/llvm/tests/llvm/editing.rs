//! Printing and verifying modules that a pass has edited.

use expect_test::expect;
use spvlab_llvm::ir::{Body, Module, Name};
use spvlab_llvm::{print, verify};

use crate::read_valid;

fn edited(edit: impl FnOnce(&mut Body)) -> Module {
    let mut module = read_valid(
        "@unused = global i8 0
        define i8 @f(i8 %x.1) {
          %x = add i8 %x.1, 1
          %7 = mul i8 %x, %x
          ret i8 %7
        }",
    );
    let unused = module.find_global("unused");
    module.retain_globals(|id| Some(id) != unused);
    assert_eq!(module.find_global("unused"), None);
    module.edit_body(module.order[0], |_, body| edit(body));
    module
}

#[test]
fn copies_get_names_of_their_own() {
    let module = edited(|body| {
        let (block, first) = (body.order[0], body.inst_ids().next().unwrap());
        let copies = [body.insts.push(body[first]), body.insts.push(body[first])];
        body[copies[1]].name = Name::None;
        body.blocks[block].insts.splice(1..1, copies);
    });
    assert_eq!(verify(&module), []);
    expect![[r#"
        define i8 @f(i8 %x.1) {
          %x = add i8 %x.1, 1
          %x.2 = add i8 %x.1, 1
          %1 = add i8 %x.1, 1
          %2 = mul i8 %x, %x
          ret i8 %2
        }
    "#]]
    .assert_eq(&print::module(&module));
}

#[test]
fn a_removed_value_in_use_is_found_and_shown() {
    let module = edited(|body| _ = body.blocks[body.order[0]].insts.remove(0));
    assert_eq!(verify(&module).len(), 1);
    assert!(print::module(&module).contains("mul i8 %<removed>, %<removed>"));
}

#[test]
fn missing_operands_are_found_and_shown() {
    let module = edited(|body| body.set_operands(body.blocks[body.order[0]].insts[1], &[]));
    assert_eq!(verify(&module)[0].message, "`mul` cannot take these 0 operands");
    assert!(print::module(&module).contains("%1 = mul \n"));
}
